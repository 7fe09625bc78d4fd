"""A first, sound place for each loose node: a height between its neighbours', and a free column near them."""

from collections import defaultdict
from itertools import count

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.geometry import Positions, X, Y
from goscl_gui.diagram.grid import APART, GRID
from goscl_gui.diagram.layouts.layers import COLUMN
from goscl_gui.diagram.layouts.outline import Outline
from goscl_gui.kernels.drawing.annealer import Nodes

LEAST_DROP = 40.0
"""That an edge of a loose node descends."""

_ANY_DROP = 1e-9
_LEVELS_AROUND = range(-round(APART / GRID), round(APART / GRID) + 1)
"""The steps of the grid, up and down, within which a node is in another's way."""

Cell = tuple[int, int]
"""A place, counted in COLUMNs across and in steps of the grid down."""


def first_heights(outline: Outline, known: Floats, row: float) -> Floats:
    """Give the nodes whose heights are NaN one between their neighbours', and lower the known ones that must yield.

    `row` is the usual drop of an edge.
    """
    heights = known.tolist()
    is_new = np.isnan(known).tolist()
    floors, steps_to_floor = _floors(outline, heights, is_new)
    has_moved = is_new.copy()
    for node, uppers in enumerate(outline.uppers):
        is_squeezed = any(
            heights[node] - heights[upper] < (LEAST_DROP if has_moved[upper] else _ANY_DROP) for upper in uppers
        )
        if not (is_new[node] or is_squeezed):
            continue
        ceiling = max((heights[upper] for upper in uppers), default=-np.inf)
        if not is_new[node]:
            # A short drop, so that few of the nodes below have to yield in turn.
            height = ceiling + row * 2 / 3
        elif uppers:
            even_drop = (floors[node] - ceiling) / (steps_to_floor[node] + 1)
            height = ceiling + min(max(even_drop, LEAST_DROP), row)
        elif floors[node] < np.inf:
            height = floors[node] - row * steps_to_floor[node]
        else:
            height = np.nanmin(known)
        heights[node] = GRID * round(height / GRID)
        has_moved[node] = True
    return np.array(heights)


def _floors(outline: Outline, heights: list[float], is_new: list[bool]) -> tuple[list[float], list[int]]:
    """Return for each node the height of the highest known node below it, and the most edges that lead to one."""
    floors = [np.inf] * outline.size
    steps = [1] * outline.size
    for node in reversed(range(outline.size)):
        floor = floors[node] if is_new[node] else heights[node]
        if floor == np.inf:
            continue
        steps_from_above = steps[node] + 1 if is_new[node] else 1
        for upper in outline.uppers[node]:
            floors[upper] = min(floors[upper], floor)
            steps[upper] = max(steps[upper], steps_from_above)
    return floors, steps


def give_free_columns(outline: Outline, positions: Positions, nodes: Nodes) -> None:
    """Set the x of each of `nodes`, which have their heights, to a free column near its old one or its neighbours'."""
    kept = np.delete(positions, nodes, axis=0)
    taken = _cells_near(kept, levels=np.round(positions[nodes, Y] / GRID))
    # Nodes that want the same cell go on where the last of them stopped.
    attempts_made: defaultdict[Cell, int] = defaultdict(int)
    for node, neighbours in _neighbours(outline, nodes).items():
        guides = positions[[node] if np.isfinite(positions[node, X]) else neighbours, X]
        guides = guides[np.isfinite(guides)]
        wanted = guides.mean() if len(guides) else kept[:, X].max(initial=0)
        home = round(wanted / COLUMN)
        level = round(positions[node, Y] / GRID)
        for attempt in count(attempts_made[home, level]):
            column = home + _zigzag(attempt)
            if (column, level) not in taken:
                break
        attempts_made[home, level] = attempt
        taken.update((column, level + step) for step in _LEVELS_AROUND)
        positions[node, X] = column * COLUMN


def _neighbours(outline: Outline, nodes: Nodes) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {node: [] for node in nodes.tolist()}
    owners, others = outline.links
    is_theirs = np.isin(owners, nodes)
    for node, other in zip(owners[is_theirs].tolist(), others[is_theirs].tolist(), strict=True):
        neighbours[node].append(other)
    return neighbours


def _cells_near(points: Positions, levels: Floats) -> set[Cell]:
    """Return the cells, at these levels, that any of the points comes near. The middle of any other is clear."""
    around = np.array([(across, step * GRID) for across in (-APART, APART) for step in _LEVELS_AROUND])
    cells = np.round((points[:, None] + around) / (COLUMN, GRID)).reshape(-1, 2).astype(np.int64)
    cells = cells[np.isin(cells[:, Y], levels.astype(np.int64))]
    return set(zip(cells[:, X].tolist(), cells[:, Y].tolist(), strict=True))


def _zigzag(attempt: int) -> int:
    """Go outwards from 0, to either side in turn.

    >>> [_zigzag(attempt) for attempt in range(5)]
    [0, 1, -1, 2, -2]
    """
    distance = (attempt + 1) // 2
    return distance if attempt % 2 else -distance
