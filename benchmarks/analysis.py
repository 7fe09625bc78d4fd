"""Times of rules, stability and a round of relevance feedback on one table.

python benchmarks/analysis.py TABLE [--min-support S] [--conclusion COND]
"""

import argparse
from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

import goscl_gui as goscl
from goscl_gui.analysis.concept_list import intent_sizes, order_by
from goscl_gui.analysis.feedback import Feedback
from goscl_gui.analysis.stability import PRECISION, most_stable


def run(context: goscl.Context, support: str, conclusion: str | None, show: Callable[[str], object]) -> None:
    def timed(name: str, work: Callable[[], Any], word: Callable[[Any], str] = lambda result: "") -> Any:
        start = perf_counter()
        result = work()
        show(f"{name:<34}{1000 * (perf_counter() - start):>10,.1f} ms  {word(result)}")
        return result

    search = Feedback.like(context, int(np.argmax(np.diff(context.incidence.starts))))
    search = search.with_marks({match.row: match.row % 3 > 0 for match in search.results(30)})
    timed("feedback round after 30 marks", lambda: [search.path(match) for match in search.results()[:1]])
    timed("stability of the top", lambda: goscl.stability(context.top), str)
    timed("rules, support chosen", lambda: goscl.rules(context), repr)
    if conclusion:
        timed("premises of the conclusion", lambda: goscl.rules(context, conclusion=conclusion), repr)
    timed(f"implications at support {support}", lambda: goscl.rules(context, support), repr)
    lattice = goscl.build(context, min_support=support)
    timed("30 most stable", lambda: most_stable(lattice, 30), lambda _: repr(lattice))
    stabilities = timed(
        "stability of all",
        lambda: goscl.stability(lattice),
        lambda found: f"{np.mean(found.high <= found.low + PRECISION):.0%} exact",
    )
    timed("sorting by stability", lambda: order_by(lattice, stabilities, True))
    timed("intent sizes", lambda: intent_sizes(lattice, lambda done: None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table")
    parser.add_argument("--min-support", default="0")
    parser.add_argument("--conclusion")
    options = parser.parse_args()
    # Loads the kernels, so that no figure includes that.
    run(goscl.load("sample:panels"), "0", "balloon", lambda line: None)
    run(goscl.load(options.table), options.min_support, options.conclusion, print)


if __name__ == "__main__":
    main()
