"""Fitting new nodes into a drawing, and mending it, while the rest stays where it is."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Diagram, Flags, Positions
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.diagram.layouts.fans import place_groups
from goscl_gui.diagram.layouts.layered import COLUMN, ROW, on_grid
from goscl_gui.diagram.layouts.outline import ROOM, Outline, canonical_order, label_rooms
from goscl_gui.diagram.layouts.sketch import WINDOW, Check, Sketch, prices_for, tests_per_node
from goscl_gui.kernels.annealing import BOTTOM, LEFT, RIGHT, TOP, Moves
from goscl_gui.kernels.crowding import close_pairs

_DROP, _SIDESTEP = 40.0, 30.0
_MOST_LABELLED = 150


def unplaced(positions: Positions) -> Flags:
    return ~(np.isfinite(positions[:, 0]) & np.isfinite(positions[:, 1]))


def misplaced(diagram: Diagram, positions: Positions) -> Flags:
    """Flag the placed nodes that are not below all their predecessors, or that lie on an earlier node."""
    placed = np.flatnonzero(~unplaced(positions))
    flags = np.zeros(len(diagram), np.bool_)
    flags[diagram.edges[positions[diagram.edges[:, 1], 1] <= positions[diagram.edges[:, 0], 1], 1]] = True
    # A pile of nodes has more pairs than are asked for at once.
    while len(pairs := close_pairs(positions[placed], APART - 1, len(placed))):
        flags[placed[pairs[:, 1]]] = True
        placed = placed[~flags[placed]]
    return flags


def fit_in(diagram: Diagram, positions: Positions, loose: Flags, keep_rows: bool, check: Check) -> Positions:
    """Place the `loose` nodes, new or misplaced, and push down those that leave them no room."""
    outline, new = Outline(len(diagram), diagram.edges), unplaced(positions)
    positions = np.where(new[:, None], np.nan, positions)
    row, rooms = _usual_drop(diagram, positions), _rooms_near(diagram, positions, loose)
    grouped = np.zeros(len(diagram), np.bool_)
    # Between a top and a bottom, new nodes belong in the midst of the others.
    if not (keep_rows or outline.has_bottom) and (new == loose).all():
        grouped = place_groups(diagram, outline, positions, canonical_order(diagram, np.flatnonzero(new)), rooms)
    heights = _heights(outline, positions[:, 1], row)
    grouped &= heights == positions[:, 1]
    loose = loose | (heights != positions[:, 1])
    positions[:, 1] = heights
    nodes = canonical_order(diagram, np.flatnonzero(loose))
    check()
    _spread(outline, positions, nodes[~grouped[nodes]])
    sketch = Sketch(outline, rooms)
    sketch.put(positions)

    reach = on_grid(min(200 + 130 * len(nodes) ** 0.5, 1200))
    bounds = sketch.positions[:, [0, 0, 1, 1]]
    has_lowers, has_uppers = (np.bincount(ends, minlength=len(diagram))[nodes] > 0 for ends in diagram.edges.T)
    bounds[nodes, LEFT] -= reach
    bounds[nodes, RIGHT] += reach
    if not keep_rows:
        bounds[nodes, TOP] -= reach / 2 * (has_lowers & new[nodes])
        bounds[nodes, BOTTOM] += reach / 2 * has_uppers
    # A group keeps its rows. Its nodes only step aside where an edge would run through a node.
    bounds[grouped] = sketch.positions[grouped][:, [0, 0, 1, 1]] + (-_SIDESTEP, _SIDESTEP, 0, 0)
    step = row if keep_rows else on_grid(row / 2)
    moves = Moves(nodes, (bounds / GRID).astype(np.float32, order="C"), 2.0, step / GRID, _DROP / GRID)
    usual = prices_for(outline, WINDOW[1] / GRID)
    prices = usual._replace(crossing=0.4, near=4.0, reach=3.5, margin=1.1, slope=0.5, mirror=0.0)
    prices = prices._replace(width=12 / (WINDOW[1] / GRID) ** 2, height=12 / (WINDOW[1] / GRID) ** 2)
    pricing = len(nodes) * tests_per_node(outline)
    work = min(700 * pricing, max(3e7, 150 * pricing), 3e8)
    if len(scattered := nodes[~grouped[nodes]]):
        sketch.anneal(prices, moves._replace(movable=scattered), 2.0, work * len(scattered) / len(nodes), 0, check)
    if grouped.any():
        prices, moves = prices._replace(margin=0.8), moves._replace(column=1.0)
    sketch.clear_edges(prices, moves, work * 0.7, check)

    annealed = positions.copy()
    annealed[nodes] = sketch.positions[nodes]
    # Annealing only prices crowding, and sees kept nodes rounded to the grid; the start is sound by construction.
    return positions if misplaced(diagram, annealed).any() else annealed


def _rooms_near(diagram: Diagram, positions: Positions, loose: Flags) -> NDArray[np.float64]:
    """Return half the width that each node wants. Only those around the loose ones have their labels measured."""
    around = positions[diagram.edges[loose[diagram.edges].any(axis=1)].ravel()]
    around = around[~unplaced(around)]
    distances = np.hypot(*(positions - (around.mean(0) if len(around) else 0)).T)
    nearest = np.argsort(np.where(loose, 0, distances), kind="stable")[:_MOST_LABELLED]
    rooms = np.full(len(diagram), ROOM)
    rooms[nearest] = label_rooms(diagram, nearest)
    return rooms


def _usual_drop(diagram: Diagram, positions: Positions) -> float:
    drops = np.diff(positions[diagram.edges, 1]).ravel()
    drops = drops[drops > 0]
    # In a small drawing a long drop is a staggered fan; in a large one it is the distance between layers.
    most = 120 if len(diagram) <= _MOST_LABELLED else np.inf
    return on_grid(float(np.clip(np.median(drops), ROW, most))) if len(drops) else ROW


def _heights(outline: Outline, known: NDArray[np.float64], row: float) -> NDArray[np.float64]:
    """Give new nodes a height between their neighbours', and lower the known ones that have to yield."""
    heights, new = known.tolist(), np.isnan(known).tolist()
    # For a new node: the height of the highest known node below it, and how many edges lead there at most.
    floors, steps = [np.inf] * outline.size, [1] * outline.size
    for node in reversed(range(outline.size)):
        floor, step = (floors[node], steps[node] + 1) if new[node] else (heights[node], 1)
        for upper in outline.uppers[node] if floor < np.inf else ():
            floors[upper], steps[upper] = min(floors[upper], floor), max(steps[upper], step)
    moved = new.copy()
    for node, uppers in enumerate(outline.uppers):
        ceiling = max(map(heights.__getitem__, uppers), default=-np.inf)
        if not new[node]:
            if any(heights[node] - heights[upper] < (_DROP if moved[upper] else 1e-9) for upper in uppers):
                heights[node], moved[node] = GRID * round((ceiling + row * 2 / 3) / GRID), True
            continue
        if uppers:
            height = ceiling + min(max((floors[node] - ceiling) / (steps[node] + 1), _DROP), row)
        else:
            height = floors[node] - row * steps[node] if floors[node] < np.inf else np.nanmin(known)
        heights[node] = GRID * round(height / GRID)
    return np.array(heights)


def _spread(outline: Outline, positions: Positions, nodes: NDArray[np.int64]) -> None:
    """Give each of `nodes`, which have their heights, a free place near its neighbours."""
    kept = np.delete(positions, nodes, axis=0)
    neighbours: dict[int, list[int]] = {node: [] for node in nodes.tolist()}
    for node, other in np.vstack(
        [ends[np.isin(ends[:, 0], nodes)] for ends in (outline.edges, outline.edges[:, ::-1])]
    ):
        neighbours[node].append(other)
    # A node takes every cell that it comes near, so the middle of a cell that is left is clear of all nodes.
    cell = np.array([COLUMN, GRID])
    around = np.array([(dx, dy) for dx in (-COLUMN / 3, COLUMN / 3) for dy in np.arange(-2, 3) * GRID])
    cells = np.round((kept[:, None] + around) / cell).reshape(-1, 2).astype(np.int64)
    cells = cells[np.isin(cells[:, 1], np.round(positions[nodes, 1] / GRID).astype(np.int64))]
    taken = set(zip(*cells.T.tolist(), strict=True))
    tried: dict[tuple[int, int], int] = {}
    for node, others in neighbours.items():
        xs = positions[[node] if np.isfinite(positions[node, 0]) else others, 0]
        xs = xs[np.isfinite(xs)]
        home = round((xs.mean() if len(xs) else kept[:, 0].max(initial=0)) / COLUMN)
        level = round(positions[node, 1] / GRID)
        for attempt in count(tried.get((home, level), 0)):
            column = home + (attempt + 1) // 2 * (1 if attempt % 2 else -1)
            if (column, level) not in taken:
                break
        tried[home, level] = attempt
        taken.update((column, level + dy) for dy in range(-2, 3))
        positions[node, 0] = column * COLUMN
