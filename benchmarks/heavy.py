"""The seconds that heavy tables take: a million rows that differ, and twelve rows of 50,000 numbers.

    python benchmarks/heavy.py [--folder FOLDER] [--steps WORD,…]

Each row gives the time by the clock and the CPU time. Loading is timed in a new process, as is pyarrow's reader,
once the libraries are imported. Making the tables takes longer than the rest; `--folder` keeps them for the next run.
Run `goscl prepare` first, or compiling is timed too.
"""

import argparse
import subprocess
import sys
import tempfile
import warnings
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from cancellation import matrix_file, normal
from tables import varied_table

import goscl_gui as goscl
from goscl_gui.document.edits.cells import fill_cells
from goscl_gui.document.edits.rows_and_columns import add_rows
from goscl_gui.document.open_document import open_source
from goscl_gui.document.shown import context_of
from goscl_gui.sources.read import ReadOptions

ROWS = 1_000_000
TWO_SIDED_NUMBERS = {"when": {"sides": "both"}, "amount": {"sides": "both"}}
"""With only “yes” counting in the answers, these give an iceberg at 1% of 88,915 concepts, and not 230 million."""
TIMER = """
from time import perf_counter, process_time
start = perf_counter(), process_time()
{work}
print(f"| {name} | {{perf_counter() - start[0]:.2f}} | {{process_time() - start[1]:.2f}} |", flush=True)
"""
LIBRARIES = "chardet, pyarrow.compute, pyarrow.csv"
# chardet imports most of itself at its first call.
OURS = f"import goscl_gui, {LIBRARIES}; chardet.detect(b'a'); read = goscl_gui.load; read('sample:panels')"
ARROWS = "from pyarrow.csv import read_csv as read"


def timed(name, work):
    """Do some work, and print its row."""
    exec(TIMER.format(name=name, work="result = work()"), {"work": work})


def timed_afresh(name, imports, path):
    """Have a new process read a file, and print its row."""
    program = imports + TIMER.format(name=name, work=f"result = read({str(path)!r})")
    subprocess.run([sys.executable, "-P", "-W", "ignore", "-c", program], check=True)


def steps(path):
    """Yield each step's name and a function that prepares it, which is not timed, and returns its work."""
    document = cache(lambda: open_source(path, ReadOptions()).document)
    context = cache(lambda: context_of(document()))
    one_sided = cache(lambda: goscl.load(path, {"columns": TWO_SIDED_NUMBERS}, sides="one"))

    def stability(context, support):
        return partial(goscl.stability, goscl.build(context, min_support=support))

    def edited(edit, *arguments):
        context()
        return lambda: context_of(edit(document(), *arguments))

    def typed(name, text):
        column = document().table.labelled_columns()[name]
        return edited(fill_cells, [5], [column.id], text)

    def unticked(document):
        return replace(document, unticked=frozenset({document.table.attributes[-1].id}))

    def predecessors(context):
        return list(context.predecessors(context.bottom)[:20])

    yield "the bottom's predecessors", lambda: partial(predecessors, context())
    yield "estimate", lambda: partial(goscl.estimate, context())
    yield "stability of the iceberg at 25%", lambda: stability(context(), "25%")
    yield "one-sided answers: estimate", lambda: partial(goscl.estimate, one_sided())
    yield "one-sided answers: stability of the iceberg at 1%", lambda: stability(one_sided(), "1%")
    yield "edit: type a number, and encode", lambda: typed("amount", "12.3456")
    yield "edit: type a date, and encode", lambda: typed("when", "31.12.1999 23:59")
    yield "edit: add an object, and encode", lambda: edited(add_rows, 1)
    yield "edit: untick a column, and encode", lambda: edited(unticked)


def kept(folder, name, make):
    """Return a table's file, which is made only if the folder lacks it."""
    path = Path(folder, f"{name}.csv")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path if path.exists() else make()


def main():
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--steps", default="", help="only the steps with one of these words in their names")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")

    def is_wanted(name):
        return any(word in name for word in arguments.steps.split(","))

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or scratch
        tall = kept(folder, f"{ROWS:,} varied rows", lambda: varied_table(folder, ROWS))
        flat = kept(folder, "flat", lambda: matrix_file(folder, "flat", normal(12, 50_000)))
        print("| step | seconds | CPU seconds |\n| --- | ---: | ---: |", flush=True)
        for shape, path in (("a million varied rows", tall), ("12 × 50,000 numbers", flat)):
            if is_wanted(f"load {shape}"):
                timed_afresh(f"load {shape}", OURS, path)
                timed_afresh("pyarrow reads them", ARROWS, path)
        for name, prepare in steps(tall):
            if is_wanted(name):
                timed(name, prepare())


if __name__ == "__main__":
    main()
