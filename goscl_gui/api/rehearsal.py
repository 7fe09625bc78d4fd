"""Small runs of every feature, which between them call every kernel. `preparation` compiles the kernels by them.

They must not load Qt, which the nodes of a cluster may lack.
"""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

import goscl_gui as goscl

if TYPE_CHECKING:
    from goscl_gui.diagram.graph import Diagram


def _diagram(context: "goscl.Context") -> "Diagram":
    from goscl_gui.diagram.views.request import Request, choose
    from goscl_gui.diagram.views.view import View

    return choose(Request(context, View())).diagram


def _picture() -> None:
    from goscl_gui.analysis.outcomes.typed import outcome_of_numbers
    from goscl_gui.diagram.composition import compose
    from goscl_gui.diagram.contents import Contents
    from goscl_gui.diagram.drag import Drag
    from goscl_gui.diagram.scene import Subject
    from goscl_gui.kernels.context.coded_cells import CodedColumn
    from goscl_gui.kernels.context.tall_incidence import Strip, TallIncidence
    from goscl_gui.kernels.drawing.raster import draw_discs, draw_lines

    diagram = _diagram(goscl.load("sample:panels"))
    positions = np.full((len(diagram), 2), 100.0).cumsum(axis=0)
    contents = Contents(diagram)
    compose(Subject(contents, positions), measure=lambda text, kind: float(len(text)))
    contents.means(np.zeros(len(diagram.context.objects)))
    outcome = outcome_of_numbers(np.arange(len(diagram.context.objects)), len(diagram.context.objects))
    outcome.of_concepts(diagram.concepts)
    outcome.of_bits(diagram.context.incidence, diagram.context.top.rows)
    diagram.above([0])
    for context in (diagram.context, goscl.Context.from_array(np.eye(3).repeat(1000, axis=0))):
        context.incidence.take(np.arange(1))
        context.successors(context.top)
        context.predecessors(context.bottom)
    assert diagram.context.table is not None
    diagram.context.table.take(np.zeros(1, np.int32))
    cells = CodedColumn(np.zeros(1, np.int32), np.ones(1, np.int32), np.arange(2), diagram.context.incidence)
    TallIncidence(2, [Strip(cells, 2)]).row(0)
    Drag(diagram, positions, 0)
    pixels = np.zeros((1, 1, 4), np.uint8)
    draw_lines(np.zeros((0, 4)), np.zeros(0, np.bool_), 1, (1, 1), np.zeros(3), pixels)
    draw_discs(np.zeros((0, 3)), np.zeros((0, 3, 3)), 1.0, pixels)


def _layout() -> None:
    from goscl_gui.diagram.layouts.positions import lay_out

    for size in (3, 4):
        lay_out(_diagram(goscl.Context.from_array(np.eye(size) if size > 3 else 1 - np.eye(size))))


def _engine() -> None:
    goscl.build(goscl.Context.from_array(np.eye(3)))
    goscl.estimate(goscl.Context.from_array(1 - np.eye(24)))


def _analysis() -> None:
    from goscl_gui.analysis.stability import stability_of
    from goscl_gui.kernels.context.irreducible import irreducible

    context = goscl.Context.from_array(2 * np.eye(3))
    stability_of(context.top)
    goscl.rules(context, 0, 0.5)
    goscl.rules(context, conclusion={"1": 1})
    goscl.similar(context, like="1").results()
    irreducible(context.incidence, np.arange(3))


def _lattice() -> None:
    from goscl_gui.analysis.stability import most_stable
    from goscl_gui.document.outputs.lattice_files import write_lattice
    from goscl_gui.kernels.search.tree_check import is_search_tree

    context = goscl.Context.from_array(2 * np.eye(3))
    lattice = goscl.build(context, "merge", merge_levels=1)
    most_stable(lattice, 2)
    is_search_tree(context.incidence, lattice.depths[:-1], lattice.generators[:-1], lattice.supports[:-1])
    lattice.index(context.top)
    with tempfile.TemporaryDirectory() as folder:
        write_lattice(lattice, Path(folder, "lattice.json"))


def _findings() -> None:
    # The last column is too rare to have a bitmap.
    rows = np.arange(400)
    columns = np.column_stack((rows % 2 == 0, rows % 3 == 0, rows < 2))
    goscl.findings(goscl.Context.from_array(columns), np.where(rows < 2, 100.0, rows % 6), min_support=1, raw=True)


def _cells() -> None:
    from goscl_gui.kernels.cells.text_numbers import TextNumbers

    known = TextNumbers()
    for text in (b"a long cell", b"a long cell", b"", b"short", b"another long cell"):
        known.number(np.frombuffer(text, np.uint8), np.array([0, len(text)]))


PARTS = {
    "engine": _engine,
    "lattice": _lattice,
    "analysis": _analysis,
    "picture": _picture,
    "findings": _findings,
    "layout": _layout,
    "cells": _cells,
}
"""Each runs in one process. Those that take longest to compile come first."""
