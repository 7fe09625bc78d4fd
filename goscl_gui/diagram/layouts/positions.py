"""The layouts by name: how much work each may do, and which result is kept."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from functools import partial
from threading import Event

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Diagram, Positions
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.diagram.layouts.additive import Basis, additive
from goscl_gui.diagram.layouts.layered import layered
from goscl_gui.diagram.layouts.new_nodes import fit_in, misplaced, unplaced
from goscl_gui.diagram.layouts.outline import MOST_LABELLED, ROOM, Outline, canonical_order, label_rooms, outline_of
from goscl_gui.diagram.layouts.quality import measure
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.layouts.sketch import Check, tests_per_node
from goscl_gui.diagram.layouts.untangled import nudged, untangled
from goscl_gui.errors import InputError
from goscl_gui.kernels.crowding import close_pairs

MOST_ANNEALED = 1000
"""Larger diagrams, and those with more than five times as many edges, are placed without a search."""

_MOST_FITTED = 150
_TINY = 14
"""Up to this size a start costs next to nothing, and each blemish shows."""
_THREADS = 2
_TALLEST_PART = 900

Start = Callable[[Check], Positions]


def lay_out(diagram: Diagram, layout: str = "auto", check: Check = lambda: None) -> Positions:
    """Place every node. `check` is called often, on the caller's thread, and may raise to cancel."""
    if layout not in LAYOUTS:
        raise InputError(f"There is no layout “{layout}”. Choose from {', '.join(LAYOUTS)}.")
    positions = np.zeros((len(diagram), 2))
    if len(diagram) > 1:
        order = canonical_order(diagram, np.arange(len(diagram)))
        outline = outline_of(diagram, order)
        check()
        rooms = label_rooms(diagram, order) if outline.size <= MOST_LABELLED else np.full(outline.size, ROOM)
        searched = outline.size <= MOST_ANNEALED and len(outline.edges) <= 5 * MOST_ANNEALED
        positions[order] = (_search if searched else _construct)(outline, rooms, layout, check)
        if not outline.has_bottom and outline.size <= MOST_LABELLED:
            positions[:, 1] = np.round(positions[:, 1] * _room_for_labels(positions))
    return positions


def _room_for_labels(positions: Positions) -> float:
    """Return how much to heighten a small part of a lattice, whose nodes bear many labels, staying on the grid."""
    width, height = np.ptp(positions, axis=0)
    row = max(float(np.gcd.reduce(positions[:, 1].astype(np.int64))), GRID)
    stretch = min(min(width, _TALLEST_PART) / max(height, 1), 2)
    return max(row, stretch * row // GRID * GRID) / row


def extend_layout(
    diagram: Diagram, positions: Positions, layout: str = "auto", check: Check = lambda: None
) -> Positions:
    """Place the nodes whose positions are NaN, and move the others as little as a sound diagram allows.

    A sound drawing is returned as it is. One that is mostly new is laid out afresh, around the nodes that it had.
    """
    loose = unplaced(positions) | misplaced(diagram, positions)
    if not loose.any():
        return positions
    kept = len(diagram) - loose.sum()
    if loose.sum() <= min(4 * kept, max(_MOST_FITTED, kept // 5)) and kept > 1:
        return fit_in(diagram, positions, loose, layout == "layered", check)
    fresh = lay_out(diagram, layout, check)
    return fresh + GRID * np.round((positions - fresh)[~loose].mean(0) / GRID) if kept else fresh


def _construct(outline: Outline, rooms: NDArray[np.float64], layout: str, check: Check) -> Positions:
    if layout in ("additive", "auto"):
        basis = Basis(outline)
        if layout == "additive" or basis.is_distributive:
            return additive(basis, rooms, 0, 0, check)
    return layered(outline, check)


def _search(outline: Outline, rooms: NDArray[np.float64], layout: str, check: Check) -> Positions:
    # Work is counted in tests of pairs, never by the clock, so that every machine draws the same picture.
    pricing = outline.size * tests_per_node(outline)
    work = min(25 * outline.size**2 * pricing, 1.4e7 * outline.size, 9e8 if outline.size <= 150 else 4.5e9)
    # A whole lattice is likely to be printed, while a part of one should answer a click at once.
    work *= 3 if outline.has_bottom else 0.6
    count = 2 * int(np.clip(work / pricing / 1200, 1, 6))
    # Long search buys symmetry, which a tangled part cannot have, and few crossings besides.
    is_browsed = not outline.has_bottom and outline.is_small_tangle
    if outline.size <= _TINY:
        work, count = 2 * work, 2 * count
    elif is_browsed:
        work, count = 0.55 * work, min(count, 8)
    basis = Basis(outline)
    sums = [partial(additive, basis, rooms, work / count, seed) for seed in range(count)]
    free = [
        partial(untangled, outline, rooms, work / count, seed, keep_layers=layout == "layered") for seed in range(count)
    ]
    if layout == "additive":
        return _best(outline, rooms, sums, check)
    if layout == "auto" and basis.is_distributive:
        return nudged(outline, _best(outline, rooms, sums, check), work / 5, check)
    # Few lattices look best additive or plainly layered, but those need little search.
    if layout == "auto" and outline.size <= 300:
        seeds = range(2 if is_browsed or outline.size > 70 else 4)
        free += [partial(additive, basis, rooms, work / 24, seed) for seed in seeds]
    if layout != "untangled":
        free.append(partial(layered, outline))
    return _best(outline, rooms, free, check)


def _best(outline: Outline, rooms: NDArray[np.float64], starts: Sequence[Start], check: Check) -> Positions:
    abandoned = Event()

    def check_abandoned() -> None:
        if abandoned.is_set():
            raise CancelledError

    def run(start: Start) -> tuple[float, Positions]:
        positions = start(check_abandoned)
        # Annealing only prices crowding, and a huge layer can have more of it than there is work to mend.
        if len(close_pairs(positions, APART, 1)):
            positions = layered(outline, check_abandoned)
        return measure(outline, rooms, positions).score, positions

    with ThreadPoolExecutor(_THREADS, "layout") as pool:
        futures = [pool.submit(run, start) for start in starts]
        try:
            while wait(futures, timeout=0.02).not_done:
                check()
        finally:
            abandoned.set()
    return min((future.result() for future in futures), key=lambda found: found[0])[1]
