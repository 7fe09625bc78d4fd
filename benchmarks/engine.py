"""Building beside pyfim, a C miner that only counts the concepts; also LOA's delay and the estimate's error.

    python benchmarks/engine.py [FILE | FILE:MIN_SUPPORT | FOLDER]...

Needs `pip install pyfim`. Both programs start from a table in memory, take turns, and keep their best time.
To leave AVX-512 unused, set NUMBA_CPU_NAME=haswell and NUMBA_CPU_FEATURES=+avx2,+bmi2,+fma.
"""

import argparse
import random
from itertools import chain, pairwise
from statistics import geometric_mean

import fim
import numpy as np
import tables
from tables import seconds

import goscl_gui as goscl


def race(case, repeats):
    """Return the lattice, and the seconds of the quicker miner, of the diagram and of the concepts alone."""
    table = goscl.Context.from_array(case.matrix).incidence
    items = table.bits.tolist()
    baskets = [items[start:end] for start, end in pairwise(table.starts.tolist())]

    def build(edges):
        return goscl.build(goscl.Context.from_array(case.matrix), workers=2, min_support=case.min_support, edges=edges)

    def mine(miner):
        return sum(miner(baskets, target="c", supp=-max(case.min_support, 1), report="#").values())

    lattice = build(True)
    # pyfim may leave out the top and the bottom.
    assert 0 <= len(lattice) - mine(fim.fpgrowth) <= 2, case.name
    runs = lambda: mine(fim.fpgrowth), lambda: mine(fim.eclat), lambda: build(True), lambda: build(False)
    *miners, diagram, concepts = np.min([[seconds(run) for run in runs] for _ in range(repeats)], axis=0)
    return lattice, min(miners), diagram, concepts


def browse(context):
    """Return LOA's 99th percentile on random walks down the lattice, and its worse time at the two ends."""
    ends = max(seconds(lambda: context.successors(context.top)), seconds(lambda: context.predecessors(context.bottom)))
    choose, delays, concept = random.Random(1).choice, [], context.top
    while len(delays) < 400:
        delays += [seconds(lambda c=concept, step=step: step(c)) for step in (context.successors, context.predecessors)]
        concept = choose(below) if len(below := context.successors(concept)) > 1 else context.top
    return np.percentile(delays, 99), ends


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("more", nargs="*")
    parser.add_argument("--only", action="store_true", help="leave out the generated tables")
    parser.add_argument("--short", action="store_true", help="generate tables of 10,000 to 100,000 concepts")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    browse(goscl.Context.from_array(np.eye(3)))
    goscl.estimate(goscl.Context.from_array(~np.eye(22, dtype=bool)))
    print("| table | concepts | covers | pyfim | diagram | concepts alone | LOA p99 | LOA ends | estimate |")
    print("| --- |" + " ---: |" * 8)
    gains = []
    generated = tables.short_builds() if arguments.short else tables.generated()
    for case in chain(() if arguments.only else generated, *map(tables.from_file, arguments.more)):
        lattice, miner, diagram, concepts = race(case, arguments.repeats)
        gains.append((miner / diagram, miner / concepts))
        usual, ends = browse(context := goscl.Context.from_array(case.matrix))
        took = seconds(lambda: goscl.estimate(context, case.min_support))  # noqa: B023
        print(
            f"| {case.name} | {len(lattice):,} | {len(lattice.edges):,} | {1000 * miner:.0f} ms "
            f"| {1000 * diagram:.0f} ms, {gains[-1][0]:.1f}× | {1000 * concepts:.0f} ms, {gains[-1][1]:.1f}× "
            f"| {1000 * usual:.1f} ms | {1000 * ends:.0f} ms "
            f"| {goscl.estimate(context, case.min_support) / len(lattice):.2f}× in {1000 * took:.0f} ms |",
            flush=True,
        )
    diagram, concepts = map(geometric_mean, zip(*gains, strict=True))
    print(f"| geometric mean | | | | {diagram:.1f}× | {concepts:.1f}× | | | |")


if __name__ == "__main__":
    main()
