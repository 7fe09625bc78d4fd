"""Peak memory and time of building and writing, as the table grows tenfold. Linux only.

python benchmarks/memory.py
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import tables
from tables import seconds

import goscl_gui as goscl
from goscl_gui.document.outputs.lattice_files import write_lattice

CASES = {
    "dense 200 × 42": (tables.crosses, 200, 42, 0.45),
    "dense 200 × 62": (tables.crosses, 200, 62, 0.45),
    "ordinal 100,000 × 12": (tables.ordinal, 100_000, 12, 0.9),
    "ordinal 1,000,000 × 12": (tables.ordinal, 1_000_000, 12, 0.9),
}


def resident(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(field))


def measured(work):
    """Return the seconds that work takes, and the megabytes by which memory peaks above its level before."""
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    return f"{seconds(work):.2f} s, {(resident('VmHWM') - before) / 1e6:.0f} MB"


def run(name):
    make, *shape = CASES[name]
    context, built = goscl.Context.from_array(make(*shape)), []
    with tempfile.TemporaryDirectory() as folder:
        small = goscl.Context.from_array(tables.crosses(200, 32, 0.45))
        goscl.estimate(small)
        write_lattice(goscl.build(small, min_support=30), Path(folder, "warm.json"))
        build = measured(lambda: built.append(goscl.build(context, workers=2)))
        concepts, covers = len(built[0]), len(built[0].edges)
        writes = [
            measured(lambda s=suffix: write_lattice(built[0], Path(folder, f"out.{s}"))) if concepts < 2e6 else ""
            for suffix in ("csv", "json")
        ]
    allowance = f"{(64 * concepts + 24 * covers) / 1e6:.0f} MB"
    return f"| {name} | {concepts:,} | {covers:,} | {build} | {allowance} | {' | '.join(writes)} |"


if __name__ == "__main__":
    print("| table | concepts | covers | build | 64 B a concept + 24 B a cover | to .csv | to .json |")
    print("| --- |" + " ---: |" * 6)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        print(*pool.map(run, CASES), sep="\n")
