"""The seconds that each feature takes through the command and through Python.

    python benchmarks/scripts.py [FILE]...

Without files it makes mixed tables of 300, 100,000 and 1,000,000 rows, and one of a million rows that nearly
all differ. A command's time includes its start and the reading of the table. Lattices are built at a support of 1%,
and those of the last table at 25%.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

from tables import print_table, seconds, small_to_large, varied_table

import goscl_gui as goscl

COMMANDS = (
    "info",
    "neighbours",
    "build --min-support S",
    "build --min-support S -o concepts.csv",
    "build --min-support S -o project.goscl",
    "draw -o diagram.svg",
    "draw -o diagram.pdf",
    "rules",
    "findings",
    "convert -o table.csv",
    "convert -o table.mtx",
)


def support_for(path):
    return "25%" if "varied" in str(path) else "1%"


def command(line, path, folder):
    name, *options = [support_for(path) if word == "S" else word for word in line.split()]
    call = [sys.executable, "-m", "goscl_gui.cli.main", name, str(path.resolve()), *options]
    start = perf_counter()
    failed = subprocess.run(call, cwd=folder, capture_output=True).returncode
    return f"{perf_counter() - start:.2f}{' (refused)' if failed else ''}"


def calls(path, folder):
    """Yield each call's name and a function that makes it. What lies between is not timed."""
    yield "load", partial(goscl.load, path)
    context = goscl.load(path)
    yield "successors", lambda: list(context.successors(context.top))
    concept = context.successors(context.top)[0]
    yield "predecessors", lambda: list(context.predecessors(context.bottom)[:20])
    yield "concept", partial(context.concept, objects=[context.objects[-1]])
    yield "extent", lambda: concept.extent
    yield "estimate", partial(goscl.estimate, context)
    yield "build", partial(goscl.build, context, min_support=support_for(path))
    lattice = goscl.build(context, min_support=support_for(path))
    yield "stability", partial(goscl.stability, lattice)
    yield "draw", partial(goscl.draw, context, Path(folder, "diagram.svg"))
    yield "rules", partial(goscl.rules, context)
    yield "findings", partial(goscl.findings, context)
    yield "similar", lambda: goscl.similar(context, like=context.objects[0]).results()


def main():
    with tempfile.TemporaryDirectory() as folder:
        paths, cells = list(map(Path, sys.argv[1:])) or [*small_to_large(folder), varied_table(folder, 1_000_000)], {}
        subprocess.run([sys.executable, "-m", "goscl_gui.cli.main", "prepare"], capture_output=True, check=True)
        # Loads the kernels and the libraries, which a program does once.
        for _, call in calls("sample:panels", folder):
            call()
        for path in paths:
            for line in COMMANDS:
                cells.setdefault(f"`goscl {line}`", []).append(command(line, path, folder))
            for name, call in calls(path, folder):
                cells.setdefault(f"`{name}` in Python", []).append(f"{seconds(call):.3f}")
        print_table(paths, cells)


if __name__ == "__main__":
    main()
