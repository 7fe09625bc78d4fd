"""Small runs of every feature, which leave its kernels in the cache. `preparing` starts this as a script."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np

import goscl_gui as goscl
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.view import View
from goscl_gui.kernels.jit.cache import is_prepared, mark_prepared


def _diagram(context: goscl.Context) -> Diagram:
    return choose(Request(context, View())).diagram


def _picture() -> None:
    from goscl_gui.analysis.outcomes.typed import outcome_of_numbers
    from goscl_gui.diagram.composition import compose
    from goscl_gui.diagram.contents import Contents
    from goscl_gui.diagram.drag import Drag
    from goscl_gui.diagram.scene import Subject
    from goscl_gui.render.fonts import fonts_at_hand, measuring
    from goscl_gui.render.screen.image import load_kernels

    diagram = _diagram(goscl.load("sample:panels"))
    positions = np.full((len(diagram), 2), 100.0).cumsum(axis=0)
    with fonts_at_hand():
        compose(Subject(contents := Contents(diagram), positions), measuring())
    contents.means(np.zeros(len(diagram.context.objects)))
    outcome = outcome_of_numbers(np.arange(len(diagram.context.objects)), len(diagram.context.objects))
    outcome.of_concepts(diagram.concepts)
    outcome.of_bits(diagram.context.incidence, diagram.context.top.rows)
    diagram.above([0])
    for context in (diagram.context, goscl.Context.from_array(np.eye(3).repeat(1000, axis=0))):
        context.incidence.take(np.arange(1))
        context.successors(context.top)
        context.predecessors(context.bottom)
    Drag(diagram, positions, 0)
    load_kernels()


def _layout() -> None:
    from goscl_gui.diagram.layouts.positions import lay_out

    for size in (3, 4):
        lay_out(_diagram(goscl.Context.from_array(np.eye(size) if size > 3 else 1 - np.eye(size))))


def _engine() -> None:
    goscl.build(goscl.Context.from_array(np.eye(3)))
    goscl.estimate(goscl.Context.from_array(1 - np.eye(24)))


def _analysis() -> None:
    from goscl_gui.analysis.stability import most_stable, stability_of
    from goscl_gui.document.lattice_files import write_lattice
    from goscl_gui.kernels.context.irreducible import irreducible
    from goscl_gui.kernels.search.tree_check import is_search_tree

    context = goscl.Context.from_array(2 * np.eye(3))
    stability_of(context.top)
    goscl.rules(context, 0, 0.5)
    goscl.rules(context, conclusion={"1": 1})
    goscl.similar(context, like="1").results()
    lattice = goscl.build(context, "merge", merge_levels=1)
    most_stable(lattice, 2)
    is_search_tree(context.incidence, lattice.depths[:-1], lattice.generators[:-1], lattice.supports[:-1])
    lattice.index(context.top)
    irreducible(context.incidence, np.arange(3))
    with tempfile.TemporaryDirectory() as folder:
        write_lattice(lattice, Path(folder, "lattice.json"))


PARTS = {"picture": _picture, "layout": _layout, "engine": _engine, "analysis": _analysis}


def _purpose(part: str) -> str:
    return f"{part} of the window of {goscl.__version__}"


def is_rehearsed(part: str) -> bool:
    """Say whether the cache holds every kernel that one of the PARTS uses."""
    return is_prepared(_purpose(part))


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for part in sys.argv[1:]:
        PARTS[part]()
        mark_prepared(_purpose(part))
