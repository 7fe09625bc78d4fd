"""How long each job stays deaf to Cancel, on tables of awkward shapes.

    python benchmarks/cancellation.py [--where] [--jobs WORD,…] [SHAPE]...

Each cell gives a job's longest gap between two checks, and in brackets its whole time, in CPU seconds. A job that
lasts is cancelled, marked +, and the time that it takes to end counts as a gap. `--where` also tells between
which lines each gap of over a quarter of a second lies. No gap should be over half a second.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from time import process_time

import numpy as np
import pandas as pd
from tables import print_table, varied_table, wide_table

import goscl_gui as goscl
from goscl_gui.analysis.structure.shape import MAX_CONCEPTS
from goscl_gui.building.forecast import cheap_iceberg, forecast
from goscl_gui.building.lattice_size import estimate, least_support
from goscl_gui.building.options import BuildOptions
from goscl_gui.cancellation import cancelled_by, checkpoint
from goscl_gui.diagram.composition import compose
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.views.view import View
from goscl_gui.document.edits import clarify_reduce
from goscl_gui.document.edits.appearance import subject_of
from goscl_gui.document.open_document import open_source
from goscl_gui.document.outputs.lattice_files import WRITERS, write_lattice
from goscl_gui.document.outputs.report import report_on_document
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import context_of, settle
from goscl_gui.errors import GosclError
from goscl_gui.render.export.page import Page
from goscl_gui.render.export.registry import FORMATS, export
from goscl_gui.render.export.scene_sheet import SceneSheet
from goscl_gui.render.fonts import fonts_at_hand, measuring
from goscl_gui.render.ink import ink_named
from goscl_gui.sources.read import ReadOptions
from goscl_gui.sources.write import write_table

SECONDS_BEFORE_CANCEL = 3
WORTH_LOCATING = 0.25
NODES, CONCEPTS = 5000, 50_000
MOST_COLUMNS = 16


def matrix_file(folder, name, matrix):
    path = Path(folder, f"{name}.csv")
    pd.DataFrame(matrix).add_prefix("c").to_csv(path, index=False)
    return path


def normal(rows, columns):
    return np.random.default_rng(0).normal(size=(rows, columns)).round(4)


def crosses(rows, columns, share):
    return (np.random.default_rng(0).random((rows, columns)) < share).astype(np.int8)


SHAPES = {
    "genes": lambda folder: matrix_file(folder, "200 × 2,000 numbers", normal(200, 2000)),
    "flat": lambda folder: matrix_file(folder, "12 × 5,000 numbers", normal(12, 5000)),
    "dense": lambda folder: matrix_file(folder, "2,000 × 60 crosses", crosses(2000, 60, 0.7)),
    "wide": lambda folder: matrix_file(folder, "100 × 100,000 crosses", crosses(100, 100_000, 0.3)),
    "baskets": lambda folder: wide_table(folder, 100_000),
    "tall": lambda folder: varied_table(folder, 1_000_000),
    "staircase": lambda folder: matrix_file(folder, "staircase of 5,000", np.tri(5000, dtype=np.int8)),
    "contranominal": lambda folder: matrix_file(folder, "contranominal 3,000", 1 - np.eye(3000, dtype=np.int8)),
}


class CancelledError(Exception):
    pass


class Stopwatch:
    """A check that notes the longest gap between its calls, and cancels the job after a while."""

    def __init__(self, patience):
        self.start = self._last = process_time()
        self._patience = patience
        self._last_place = "the start"
        self.longest = 0.0
        self.places = ""

    def note(self, place):
        now = process_time()
        if now - self._last > self.longest:
            self.longest = now - self._last
            self.places = f"from {self._last_place} to {place}"
        self._last = now
        self._last_place = place

    def __call__(self):
        frame = sys._getframe(1)
        while frame.f_code.co_name in ("checkpoint", "report", "spans", "interruptibly", "<lambda>"):
            frame = frame.f_back
        self.note((frame.f_code.co_qualname, frame.f_lineno))
        if self._last - self.start > self._patience:
            raise CancelledError


def report(fraction):
    """Check for Cancel, as a job of the window does whenever it tells its progress."""
    checkpoint()


def first_object(context):
    return context.concept([context.objects[0]])


def rule_of_first_object(context):
    phrases = first_object(context).phrases
    return f"{', '.join(phrases[:3])} -> {phrases[-1]}"


def measurable_lattice(document):
    """Build the lattice of as many of the first columns as leave it small enough to be measured."""
    ids = [column.id for column in document.table.attributes]
    contexts = (context_of(replace(document, unticked=frozenset(ids[kept:]))) for kept in range(MOST_COLUMNS, 0, -1))
    return goscl.build(next(each for each in contexts if estimate(each, 0, MAX_CONCEPTS).concepts < MAX_CONCEPTS))


def first_question(context):
    return goscl.exploration(context).question


def jobs(path, folder):
    """Yield each job's name and a function that prepares it, which is not watched, and returns its work."""
    document = cache(lambda: open_source(path, ReadOptions()).document)
    context = cache(lambda: context_of(document()))
    lattice = cache(lambda: goscl.build(context(), min_support=least_support(context(), CONCEPTS)))
    iceberg = cache(lambda: document().viewing(View("iceberg", least_support(context(), NODES))))
    shown = cache(lambda: settle(iceberg()))
    sheet = cache(lambda: labelled(shown()))
    project = Path(folder, "project.goscl")

    def labelled(shown):
        scene = compose(subject_of(shown), measuring())
        return SceneSheet(scene, "", ink_named("light"), measuring())

    def exported(sheet, suffix):
        if FORMATS[suffix].is_report:
            sheet.report = report_on_document(shown(), "", False)
        export(sheet, Path(folder, f"d{suffix}"), Page())

    def neighbours(context):
        return context.successors(context.top)[:20], context.predecessors(context.bottom)[:20]

    def saved():
        save_project(project, shown().document, lattice())
        return project

    yield "load", lambda: partial(open_source, path, ReadOptions(), report)
    yield "encode", lambda: partial(context_of, document())
    yield "LOA at both ends", lambda: partial(neighbours, context())
    yield "estimate", lambda: partial(goscl.estimate, context())
    yield "find a cheap iceberg", lambda: partial(cheap_iceberg, context())
    yield "foresee a merge", lambda: partial(forecast, context(), BuildOptions("merge"))
    for method in ("fast", "incremental", "merge"):
        yield f"build, {method}", lambda method=method: partial(goscl.build, context(), method, memory="8GB")
    for kind in ("auto", "iceberg", "stable", "aoc"):
        yield f"show {kind}", lambda kind=kind: partial(settle, document().viewing(View(kind)))
    yield "name and lay out a large iceberg", lambda: partial(settle, iceberg())
    for layout in LAYOUTS:
        yield (
            f"lay out, {layout}",
            lambda key=layout: partial(settle, shown().document.laid_out(key), shown()),
        )
    yield "show it after an edit", lambda: partial(settle, replace(shown().document, unticked={1}))
    yield "label it", lambda: partial(labelled, shown())
    for suffix in FORMATS:
        yield f"diagram as {suffix}", lambda end=suffix: partial(exported, sheet(), end)
    yield "rules", lambda: partial(goscl.rules, context(), None, 0.9)
    yield "rules as .csv", lambda: partial(goscl.rules(context()).to_csv, Path(folder, "rules.csv"))
    yield (
        "rules for a conclusion",
        lambda: partial(goscl.rules, context(), conclusion=[context().vocabulary.condition(1)]),
    )
    yield "toolbox: proper premises", lambda: partial(goscl.rules, context(), premises="proper")
    yield "toolbox: check a rule", lambda: partial(goscl.check, context(), rule_of_first_object(context()))
    yield "toolbox: generators", lambda: partial(context().generators, first_object(context()))
    yield "toolbox: structure", lambda: partial(goscl.structure, measurable_lattice(document()))
    yield "toolbox: arrows", lambda: context().arrows
    yield "toolbox: reducible", lambda: partial(goscl.reducible, context())
    yield "toolbox: complement", lambda: partial(goscl.complement, context())
    yield "toolbox: first question", lambda: partial(first_question, context())
    yield "toolbox: show nested", lambda: partial(settle, document().viewing(View("nested")))
    yield "findings, main groups", lambda: partial(goscl.findings, context())
    yield "findings for an outcome", lambda: partial(goscl.findings, context(), normal(len(context().objects), 1)[:, 0])
    yield "stability", lambda: partial(goscl.stability, lattice())
    yield "similar objects", lambda: partial(goscl.similar(context(), like=context().objects[1]).results)
    for edit in (clarify_reduce.clarify, clarify_reduce.reduce):
        yield edit.__name__, lambda edit=edit: partial(edit, shown().document)
    for suffix in WRITERS:
        yield (
            f"lattice as {suffix}",
            lambda end=suffix: partial(write_lattice, lattice(), Path(folder, f"l{end}"), report),
        )
    for suffix in (".csv", ".cxt", ".mtx"):
        yield (
            f"table as {suffix}",
            lambda end=suffix: partial(write_table, document().table, Path(folder, f"t{end}"), None, report),
        )
    yield "save", lambda: partial(save_project, project, shown().document, lattice())
    yield "open the project", lambda: partial(load_project, saved())


def wanted_jobs(path, folder, words):
    return ((name, prepare) for name, prepare in jobs(path, folder) if any(word in name for word in words))


def watched(name, work):
    """Run a job, and return its stopwatch and its cell of the table. Loading is never cut short."""
    watch, ending = Stopwatch(np.inf if name == "load" else SECONDS_BEFORE_CANCEL), ""
    try:
        with cancelled_by(watch):
            work()
    except CancelledError:
        ending = "+"
    except GosclError:
        ending = ", refused"
    watch.note("the end")
    return watch, f"{watch.longest:.2f} ({process_time() - watch.start:.1f}{ending})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shapes", nargs="*", default=SHAPES, help=f"some of {', '.join(SHAPES)}")
    parser.add_argument("--jobs", default="", help="only the jobs with one of these words in their names")
    parser.add_argument("--where", action="store_true")
    arguments = parser.parse_args()
    words = arguments.jobs.split(",")
    paths = []
    cells = {}
    with tempfile.TemporaryDirectory() as folder, fonts_at_hand():
        # Loads the kernels and the libraries, which a program does once.
        for name, prepare in wanted_jobs(matrix_file(folder, "small", crosses(30, 12, 0.6)), folder, words):
            watched(name, prepare())
        for shape in arguments.shapes:
            paths.append(SHAPES[shape](folder))
            for name, prepare in wanted_jobs(paths[-1], folder, words):
                watch, cell = watched(name, prepare())
                cells.setdefault(name, []).append(cell)
                if arguments.where and watch.longest > WORTH_LOCATING:
                    print(f"{shape}, {name}: {cell} {watch.places}", file=sys.stderr)
    print_table(paths, cells)


if __name__ == "__main__":
    main()
