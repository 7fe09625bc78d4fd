"""Time a step of growing a diagram of cards: from Add More Specific to the painted image, without a window.

Usage: python benchmarks/cards.py [TABLE ...]
"""

import sys
from statistics import median
from time import perf_counter

import numpy as np

from goscl_gui.diagram.composition import compose
from goscl_gui.diagram.views.view import CHOSEN, View
from goscl_gui.document.edits.appearance import subject_of
from goscl_gui.document.edits.visible_concepts import expand
from goscl_gui.document.open_document import open_source
from goscl_gui.document.shown import Shown, settle
from goscl_gui.render.fonts import fonts_at_hand, measuring
from goscl_gui.render.ink import INKS
from goscl_gui.render.screen.camera import framing
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.screen.image import image_of
from goscl_gui.sources.read import ReadOptions

STEPS = 12
WIDTH = 1360
HEIGHT = 940
RANK_OF_NEXT = 2
"""Each step goes on from the third largest successor."""


def paint(shown: Shown) -> None:
    """Make the scene and the image that the canvas would."""
    scene = compose(subject_of(shown), measuring())
    camera = framing(scene, np.array([0.0, 0.0, WIDTH, HEIGHT]))
    image_of(Frame(scene, shown.positions, camera, 1, WIDTH, HEIGHT, 1, INKS["light"]))


def walk(top: Shown) -> list[float]:
    """Return the seconds that each step takes."""
    shown = top
    concept = top.context.top
    seconds = []
    for _ in range(STEPS):
        started = perf_counter()
        shown = settle(expand(shown, [concept], downwards=True), shown)
        paint(shown)
        seconds.append(perf_counter() - started)
        lowers = shown.diagram.lowers(shown.diagram.node_of[concept])
        if len(lowers) == 0:
            break
        concept = shown.diagram.concepts[lowers[: RANK_OF_NEXT + 1][-1]]
    return seconds


def main(tables: list[str]) -> None:
    """Print the times for each table."""
    with fonts_at_hand():
        for table in tables:
            top = settle(open_source(table, ReadOptions()).document.viewing(View(CHOSEN)))
            # The first walk loads the kernels.
            walk(top)
            seconds = walk(top)
            print(f"{table}: {len(seconds)} steps, median {median(seconds):.3f} s, longest {max(seconds):.3f} s")


if __name__ == "__main__":
    main(sys.argv[1:] or ["sample:huge"])
