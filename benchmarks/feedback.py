"""Precision of relevance feedback with a simulated user, against nearest rows by Jaccard similarity.

    python benchmarks/feedback.py TABLE CLASS_COLUMN [--rounds 5] [--shown 5] [--examples 200]

The class column is hidden. The user starts from a random object and seeks its class; each round shows objects not
seen before, and the user marks every one. The baseline shows the next nearest rows to the example, and learns nothing.
"""

import argparse
from dataclasses import replace
from statistics import median
from time import perf_counter

import numpy as np

from goscl_gui.analysis.feedback import Feedback
from goscl_gui.document.open_document import open_source
from goscl_gui.kernels.analysis.bit_weights import shared_weights
from goscl_gui.model.context import Context
from goscl_gui.sources.read import ReadOptions


def nearest_by_jaccard(context: Context, example: int) -> np.ndarray:
    incidence, sizes = context.incidence, np.diff(context.incidence.starts)
    shared = shared_weights(incidence, incidence.row(example), np.ones(incidence.width))
    order = np.argsort(-shared / np.maximum(sizes + sizes[example] - shared, 1), kind="stable")
    return order[order != example]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table")
    parser.add_argument("column", help="the class column")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--shown", type=int, default=5, help="objects in each round")
    parser.add_argument("--examples", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    random = np.random.default_rng(options.seed)
    table = open_source(options.table, ReadOptions()).document.table
    # Both methods break ties by row, and files are often sorted by class.
    table = table.take(random.permutation(table.height).astype(np.int32))
    hidden = next((column for column in table.columns if column.name == options.column), None)
    if hidden is None:
        parser.error(f"the columns are: {', '.join(column.name for column in table.columns)}")
    classes = hidden.all_codes(table.height)
    context = Context.from_table(replace(table, columns=tuple(c for c in table.columns if c is not hidden)))
    examples = np.flatnonzero(np.diff(context.incidence.starts))[: options.examples].tolist()

    hits, possible, seconds = np.zeros((2, options.rounds)), 0, []
    for example in examples:
        wanted, search = classes == classes[example], Feedback.like(context, example)
        nearest = nearest_by_jaccard(context, example)
        for turn in range(options.rounds):
            start = perf_counter()
            marks = {match.row: bool(wanted[match.row]) for match in search.results(options.shown)}
            search = search.with_marks({**search.marks, **marks})
            seconds.append(perf_counter() - start)
            seen = turn * options.shown
            hits[:, turn] += sum(marks.values()), wanted[nearest[seen : seen + options.shown]].sum()
        possible += min(wanted.sum() - 1, options.rounds * options.shown)

    precision = hits / (len(examples) * options.shown)
    print(f"{context}, {len(examples)} examples, {options.shown} objects a round")
    print(f"{'round':<10}" + "".join(f"{turn + 1:>7}" for turn in range(options.rounds)) + f"{'mean':>7}")
    for name, row in zip(("feedback", "Jaccard"), precision, strict=True):
        print(f"{name:<10}" + "".join(f"{value:>7.3f}" for value in (*row, row.mean())))
    print(f"best possible mean, as classes run out: {possible / (len(examples) * options.rounds * options.shown):.3f}")
    print(f"median time of a round: {1000 * median(seconds):.1f} ms")


if __name__ == "__main__":
    main()
