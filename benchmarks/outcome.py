"""Time an outcome on a million rows: its figures for all objects, for conditions and for neighbours."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

import goscl_gui as goscl
from goscl_gui.analysis.outcomes.typed import outcome_of_numbers


def report(what: str, work: Callable[[], object]) -> None:
    """Print the time of a second call, since the first may load kernels."""
    work()
    start = perf_counter()
    work()
    print(f"{what:40} {1000 * (perf_counter() - start):8.1f} ms")


def main() -> None:
    context = goscl.Context.from_array(np.random.default_rng(1).integers(0, 4, (1_000_000, 10)))
    height = len(context.objects)
    outcome = outcome_of_numbers(np.random.default_rng(0).random(height) < 0.3, height)
    successors = context.successors(context.top)[:50]
    rows = context.top.rows
    print(context)
    report("the figure of all objects", lambda: outcome.of_rows(rows))
    report("that of every condition", lambda: outcome.of_bits(context.incidence, rows))
    report(f"those of {len(successors)} successors of the top", lambda: outcome.of_concepts(successors).lifts)


if __name__ == "__main__":
    main()
