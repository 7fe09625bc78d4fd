"""The search for a good drawing: how much work it may do, and which of its starts is kept.

Work is counted in tests of a pair of nodes or edges, never by the clock, so that every machine draws the same picture.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from threading import Event
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.cancellation import PATIENCE, cancelled_by, checkpoint
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.grid import APART
from goscl_gui.diagram.layouts.layers import in_layers
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.diagram.layouts.quality import measure
from goscl_gui.diagram.layouts.sketch import tests_per_node
from goscl_gui.diagram.views.view import READABLE
from goscl_gui.kernels.drawing.close_points import close_pairs

MOST_ANNEALED = 1000
_MOST_ANNEALED_EDGES = 5000
"""Larger diagrams are placed without a search."""

_SWEEPS_PER_PAIR = 25
"""A sweep prices every node once. A search would like so many for each pair of nodes, but the next three cap it."""
_MOST_WORK_PER_NODE = 1.4e7
_MOST_WORK_IF_READABLE = 9e8
_MOST_WORK = 4.5e9

_FACTOR_FOR_WHOLE = 3
_FACTOR_FOR_PART = 0.6
"""A whole lattice is likely to be printed, while a part of one should answer a click at once."""
_FACTOR_FOR_BROWSED = 0.55
_MOST_STARTS_FOR_BROWSED = 8
"""A long search buys symmetry, which a tangled part cannot have, and few crossings besides."""
_MOST_TRIED_OFTEN = 40
_MOST_TRIED_BRIEFLY = 80
_FEW_STARTS = 4
"""A small diagram has a best drawing, which one start in many finds. Between these sizes a start has all the work
that it can use, and all end about equally well."""
_TINY = 14
"""Up to this size a start costs next to nothing, and each blemish shows, so there are twice as many."""

_THREADS = 2
_SWEEPS_PER_ROUND = 1200
_MOST_ROUNDS = 6
"""A round is one start on each thread."""

Start = Callable[[], Positions]
"""One try at a drawing."""


class Effort(NamedTuple):
    """How much work a search may do, in how many starts."""

    work: float
    starts: int

    @property
    def work_per_start(self) -> float:
        return self.work / self.starts


def is_searchable(outline: Outline) -> bool:
    """Tell whether an outline is small enough for a search."""
    return outline.size <= MOST_ANNEALED and len(outline.edges) <= _MOST_ANNEALED_EDGES


def effort_for(outline: Outline) -> Effort:
    """Decide how hard to search."""
    sweep = outline.size * tests_per_node(outline)
    ceiling = _MOST_WORK_IF_READABLE if outline.size <= READABLE else _MOST_WORK
    work = min(_SWEEPS_PER_PAIR * outline.size**2 * sweep, _MOST_WORK_PER_NODE * outline.size, ceiling)
    work *= _FACTOR_FOR_WHOLE if outline.has_bottom else _FACTOR_FOR_PART
    starts = _THREADS * int(np.clip(work / sweep / _SWEEPS_PER_ROUND, 1, _MOST_ROUNDS))
    if outline.size <= _TINY:
        return Effort(2 * work, 2 * starts)
    if outline.is_browsed:
        return Effort(_FACTOR_FOR_BROWSED * work, min(starts, _MOST_STARTS_FOR_BROWSED))
    if _MOST_TRIED_OFTEN < outline.size <= _MOST_TRIED_BRIEFLY and starts > _FEW_STARTS:
        return Effort(work / starts * _FEW_STARTS, _FEW_STARTS)
    return Effort(work, starts)


def best_of(starts: Sequence[Start], outline: Outline, rooms: Floats) -> Positions:
    """Run starts on threads, and return the drawing with the best score."""
    abandoned = Event()

    def check_abandoned() -> None:
        if abandoned.is_set():
            raise CancelledError

    def run(start: Start) -> tuple[float, Positions]:
        with cancelled_by(check_abandoned):
            positions = start()
            # Annealing only prices crowding, and a huge layer can have more of it than there is work to mend.
            if len(close_pairs(positions, APART, 1)):
                positions = in_layers(outline)
        return measure(outline, rooms, positions).score, positions

    with ThreadPoolExecutor(_THREADS, "layout") as pool:
        futures = [pool.submit(run, start) for start in starts]
        try:
            while wait(futures, timeout=PATIENCE).not_done:
                checkpoint()
        finally:
            abandoned.set()
    scores, drawings = zip(*(future.result() for future in futures), strict=True)
    return drawings[scores.index(min(scores))]
