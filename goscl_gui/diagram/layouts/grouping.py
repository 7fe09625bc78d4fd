"""Setting out the new neighbours of a node as one group, in staggered rows, in the nearest room that is free."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.dragging import GRID
from goscl_gui.diagram.graph import Diagram, Flags, Positions
from goscl_gui.diagram.layouts.outline import Outline, label_rooms

Nodes = NDArray[np.int64]
Rooms = NDArray[np.float64]

_ROW, _CLEAR_ROW, _LEAST_DROP = 100.0, 110.0, 70.0
"""From one row of a group to the next, to the nodes that are not in it, and to a neighbour above or below."""
_LEAST_PITCH, _BESIDE_LABEL, _WIDEST = 150.0, 70.0, 900.0
_ROOM_FOR_HIDDEN = 380.0
_LARGEST = 16
_FLATTEST = 2.0
_SHIFTS = 50.0 * np.arange(-24, 25)
_DISTANCES = np.arange(_LEAST_DROP + 20, 1500, 30)
_COST_OF_SHIFT = 2.2


def place_groups(diagram: Diagram, outline: Outline, positions: Positions, nodes: Nodes, rooms: Rooms) -> Flags:
    """Fill in the positions of those new `nodes` for which there is room, and flag them."""
    placed, rooms = np.zeros(outline.size, np.bool_), rooms.copy()
    for hub, members in _groups(outline, nodes):
        if members[0] > hub:
            rooms[members] = label_rooms(diagram, members, hub)
        # A concept that was jumped to leaves room above it for the hidden ones that its edges skip.
        is_far = not diagram.covers[np.isin(diagram.edges[:, 1], members)].any()
        drop = _ROOM_FOR_HIDDEN if is_far and not np.isin(diagram.edges[:, 0], members).any() else _LEAST_DROP
        groups = [members]
        while groups:
            group = groups.pop()
            if (places := _nearest_room(outline, positions, hub, group, rooms, drop)) is not None:
                positions[group], placed[group] = places, True
            elif len(group) > 1:
                groups += np.array_split(group, 2)
    return placed


def _groups(outline: Outline, nodes: Nodes) -> Iterator[tuple[int, Nodes]]:
    """Yield kept nodes, each with some of its new neighbours, all on one side of it and joined to no new node."""
    links = np.vstack((outline.edges, outline.edges[:, ::-1]))
    links = links[np.isin(links[:, 1], nodes)]
    links = links[~np.isin(links[:, 1], links[np.isin(links[:, 0], nodes), 1])]
    has_lowers = np.bincount(outline.edges[:, 0], minlength=outline.size) > 0
    while len(links):
        # Of nodes with equally many new neighbours, the more specific is the one that was expanded.
        hub = outline.size - 1 - int(np.bincount(links[:, 0], minlength=outline.size)[::-1].argmax())
        members = nodes[np.isin(nodes, links[links[:, 0] == hub, 1])]
        links = links[~np.isin(links[:, 1], members)]
        # A node that must fit above another would hold back those that are free to hang lower.
        below, held = members > hub, has_lowers[members]
        for part in (members[below & ~held], members[below & held], members[~below]):
            if len(part):
                yield from ((hub, group) for group in np.array_split(part, ceil(len(part) / _LARGEST)))


def _nearest_room(
    outline: Outline, positions: Positions, hub: int, group: Nodes, rooms: Rooms, drop: float
) -> Positions | None:
    uppers, lowers = outline.edges.T
    ceiling = positions[uppers[np.isin(lowers, group)], 1].max(initial=-np.inf) + drop
    floor = positions[lowers[np.isin(uppers, group)], 1].min(initial=np.inf) - _LEAST_DROP
    pitch = max(2 * float(np.quantile(rooms[group], 0.75)) + _BESIDE_LABEL, _LEAST_PITCH)
    rows = min(ceil((len(group) - 1) * pitch / _WIDEST), 3) or 1
    down = 1 if group[0] > hub else -1

    # Nodes lie on evenly spaced rays from the hub, so that the edges to one row pass between the nodes of the others.
    shift, distance = (grid.reshape(-1, 1) for grid in np.meshgrid(_SHIFTS, _DISTANCES))
    turns = np.arange(len(group))
    drops = distance + _ROW * (turns % rows)
    rays = (shift + (turns - turns.mean()) * pitch / rows) / (distance + _ROW * (rows - 1) / 3)
    xs, ys = positions[hub, 0] + rays * drops, positions[hub, 1] + down * drops
    # A fan that is close to its hub would be much narrower in its first row than in its last.
    fits = (abs(rays).max(1) <= _FLATTEST) & (distance[:, 0] >= 1.8 * _ROW * (rows - 1))
    fits &= (ys.min(1) >= ceiling) & (ys.max(1) <= floor)
    margin = pitch / 2
    boxes = np.column_stack((xs.min(1) - margin, ys.min(1) - _CLEAR_ROW, xs.max(1) + margin, ys.max(1) + _CLEAR_ROW))
    others = np.delete(np.column_stack((positions, rooms)), hub, axis=0)
    x, y, room = others[(others[:, 1] > boxes[:, 1].min()) & (others[:, 1] < boxes[:, 3].max())].T
    costs = np.hypot(_COST_OF_SHIFT * shift, distance).ravel()
    tries = np.flatnonzero(fits)[np.argsort(costs[fits], kind="stable")]
    for batch in np.split(tries, range(64, len(tries), 64)):
        left, top, right, bottom = boxes[batch].T[..., None]
        free = batch[~((x + room > left) & (x - room < right) & (y > top) & (y < bottom)).any(axis=1)]
        if len(free):
            places = GRID * np.round(np.column_stack((xs[free[0]], ys[free[0]])) / GRID)
            return places[_ranks(outline, positions, group)]
    return None


def _ranks(outline: Outline, positions: Positions, group: Nodes) -> Nodes:
    """Number the nodes from left to right by where their neighbours are, which spares crossings."""
    links = np.vstack((outline.edges, outline.edges[:, ::-1]))
    links = links[np.isin(links[:, 0], group)]
    pulls = [positions[links[links[:, 0] == node, 1], 0].mean() for node in group]
    return np.argsort(np.argsort(pulls, kind="stable"))
