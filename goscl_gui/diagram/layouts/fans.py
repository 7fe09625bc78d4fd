"""Setting out the new neighbours of a node as one group, in staggered rows, in the nearest room that is free."""

from collections.abc import Iterator
from itertools import product
from math import ceil, hypot

import numpy as np
from numpy.typing import NDArray

from goscl_gui.diagram.graph import Diagram, Flags, Positions
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.layouts.outline import Outline, label_rooms
from goscl_gui.diagram.layouts.quality import edge_distances
from goscl_gui.kernels.incidence import Indices

Nodes = NDArray[np.int64]
Rooms = NDArray[np.float64]
Group = tuple[int, Nodes]
"""A node that stays, the hub, with nodes to place on one side of it."""

_ROW, _CLEAR_ROW, _LEAST_DROP = 100.0, 110.0, 70.0
"""From one row of a group to the next, to the nodes that are not in it, and to a neighbour above or below."""
_LEAD = 180.0
"""From its hub to a fan, for each further row. Any closer, its first row would be much narrower than its last."""
_LEAST_PITCH, _BESIDE_LABEL, _WIDEST = 150.0, 70.0, 900.0
_ROOM_FOR_HIDDEN = 380.0
_LEAST_FAN, _LARGEST = 3, 16
_FLATTEST = 2.0
_SHIFTS = 50.0 * np.arange(-24, 25)
_DISTANCES = np.arange(_LEAST_DROP + 20, 1500, 30)
_COST_OF_SHIFT = 2.2
_CLEAR_OF_EDGE, _COST_OF_GRAZE = 32.0, 700.0
_MOST_WEIGHED, _MOST_EDGES, _MOST_LIFTED = 160, 300, 3
_STEPS = 40.0 * np.array(sorted(product(range(-20, 21), range(26)), key=lambda step: hypot(*step)))
"""By which an expanded node may move out of a crowd, the shortest first."""


def place_groups(diagram: Diagram, outline: Outline, positions: Positions, nodes: Nodes, rooms: Rooms) -> Flags:
    """Fill in the positions of those new `nodes` for which there is room, and flag them.

    The expanded node and a few below it may move too. One of those that finds no room is left without a position.
    """
    placed, rooms = np.zeros(outline.size, np.bool_), rooms.copy()
    found = list(_groups(outline, nodes))
    for hub, members in found:
        if members[0] > hub:
            rooms[members] = label_rooms(diagram, members, hub)
    if found and len(outline.edges) <= _MOST_EDGES:
        found = _make_way(diagram, positions, found, rooms)
    for hub, members in found:
        # A concept that was jumped to leaves room above it for the hidden ones that its edges skip.
        is_far = not diagram.covers[np.isin(diagram.edges[:, 1], members)].any()
        drop = _ROOM_FOR_HIDDEN if is_far and not np.isin(diagram.edges[:, 0], members).any() else _LEAST_DROP
        drop = drop if members[0] in nodes else _LEAD
        groups = [members]
        while groups:
            group = groups.pop()
            if (places := _nearest_room(outline, positions, hub, group, rooms, drop)) is not None:
                positions[group], placed[group] = places, True
            elif len(group) > 1:
                groups += np.array_split(group, 2)
    return placed


def _groups(outline: Outline, nodes: Nodes) -> Iterator[Group]:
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


def _fan(rooms: Rooms) -> tuple[float, int]:
    """Return the distance between neighbours in a row, and the number of rows, for nodes that want these rooms."""
    pitch = max(2 * float(np.quantile(rooms, 0.75)) + _BESIDE_LABEL, _LEAST_PITCH)
    return pitch, min(ceil((len(rooms) - 1) * pitch / _WIDEST), 3) or 1


def _make_way(diagram: Diagram, positions: Positions, groups: list[Group], rooms: Rooms) -> list[Group]:
    """Take the first hub out of a crowd, and lift the few nodes below it if they would be in the way of its fan.

    Return the groups, which then place those nodes again: in the fan, or below it.
    """
    hub, is_known = groups[0][0], ~np.isnan(positions[:, 0])
    down, below = [members for other, members in groups if other == hub and members[0] > hub], diagram.below([hub])
    lower = np.flatnonzero(below & is_known)[1:]
    if len(lower) > _MOST_LIFTED or not _LEAST_FAN <= sum(map(len, down)) <= _LARGEST:
        return groups
    new, is_next = np.concatenate(down), np.isin(lower, diagram.lowers(hub))
    fan = np.append(new, lower[is_next])
    step = _out_of_crowd(diagram, positions, hub, np.flatnonzero(is_known & ~below), rooms, rooms[fan])
    is_squeezed = (positions[diagram.below(new.tolist()), 1] - positions[hub, 1] < _ROOM_FOR_HIDDEN).any()
    if not (step.any() or is_squeezed):
        return groups
    positions[hub] += step
    positions[lower] = np.nan
    return [(hub, fan), *groups[len(down) :], *((hub, node) for node in lower[~is_next, None])]


def _out_of_crowd(
    diagram: Diagram, positions: Positions, hub: int, others: Nodes, rooms: Rooms, fan: Rooms
) -> Positions:
    """Return the least step after which none of the `others` lies in a fan of nodes that want these rooms."""
    pitch, rows = _fan(fan)
    half = (len(fan) - 1) * pitch / rows / 2
    first = max(_LEAD * (rows - 1), half / _FLATTEST, _DISTANCES[0])
    x, y = np.moveaxis(positions[others] - positions[hub] - _STEPS[:, None], 2, 0)
    reach = np.minimum(y / first, 1) * (half + pitch / 4) + rooms[others]
    in_fan = (y > 0) & (y < first + _ROW * (rows - 1) + _CLEAR_ROW) & (abs(x) < reach)
    beside = (abs(x) < rooms[others] + rooms[hub] + _BESIDE_LABEL) & (abs(y) < _LEAST_DROP)
    too_flat = np.isin(others, diagram.uppers(hub)) & (abs(x) > -_FLATTEST * y)
    steps = _STEPS[~(in_fan | beside | too_flat).any(axis=1)][:_MOST_WEIGHED]
    # The edges of a fan can pass one node on either side.
    if in_fan[0].sum() <= 1 or not len(steps):
        return _STEPS[0]
    edges = diagram.edges[np.isin(diagram.edges, [*others, hub]).all(axis=1)]
    grazes = _grazes(edges, positions, np.array([hub]), positions[hub] + steps[:, None])
    return steps[np.argmin(np.hypot(*steps.T) + _COST_OF_GRAZE * grazes)]


def _grazes(edges: Indices, positions: Positions, nodes: Nodes, places: Positions) -> Rooms:
    """Weigh, for each choice of `places` for these nodes, how nearly they or their edges touch foreign ones."""
    points = np.tile(positions @ (1, 1j), (len(places), 1))
    points[:, nodes] = places @ (1, 1j)
    known = np.flatnonzero(~np.isnan(points[0]))
    edges = edges[np.isin(edges, known).all(axis=1)]
    own, total = np.isin(edges, nodes).any(axis=1), np.zeros(len(places))
    for lines, dots in ((edges[own], known), (edges[~own], nodes)):
        distances = edge_distances(points, lines, dots)
        total += np.maximum(1 - distances / _CLEAR_OF_EDGE, 0).sum(axis=(1, 2))
    return total


def _nearest_room(
    outline: Outline, positions: Positions, hub: int, group: Nodes, rooms: Rooms, drop: float
) -> Positions | None:
    uppers, lowers = outline.edges.T
    ceiling = positions[uppers[np.isin(lowers, group)], 1].max(initial=-np.inf) + drop
    floor = np.fmin.reduce(positions[lowers[np.isin(uppers, group)], 1], initial=np.inf) - _LEAST_DROP
    pitch, rows = _fan(rooms[group])
    down = 1 if group[0] > hub else -1

    # Nodes lie on evenly spaced rays from the hub, so that the edges to one row pass between the nodes of the others.
    shift, distance = (grid.reshape(-1, 1) for grid in np.meshgrid(_SHIFTS, _DISTANCES))
    turns = np.arange(len(group))
    drops = distance + _ROW * (turns % rows)
    rays = (shift + (turns - turns.mean()) * pitch / rows) / (distance + _ROW * (rows - 1) / 3)
    xs, ys = positions[hub, 0] + rays * drops, positions[hub, 1] + down * drops
    fits = (abs(rays).max(1) <= _FLATTEST) & (distance[:, 0] >= _LEAD * (rows - 1))
    fits &= (ys.min(1) >= ceiling) & (ys.max(1) <= floor)
    margin = pitch / 2
    boxes = np.column_stack((xs.min(1) - margin, ys.min(1) - _CLEAR_ROW, xs.max(1) + margin, ys.max(1) + _CLEAR_ROW))
    others = np.delete(np.column_stack((positions, rooms)), hub, axis=0)
    x, y, room = others[(others[:, 1] > boxes[:, 1].min()) & (others[:, 1] < boxes[:, 3].max())].T
    costs = np.hypot(_COST_OF_SHIFT * shift, distance).ravel()
    tries = np.flatnonzero(fits)[np.argsort(costs[fits], kind="stable")]
    # A few nodes can dodge edges. A fan cannot, and its nodes step aside one by one afterwards.
    wanted = _MOST_WEIGHED if len(group) <= _LEAST_FAN and len(outline.edges) <= _MOST_EDGES else 1
    free = tries[:0]
    for batch in np.split(tries, range(64, len(tries), 64)):
        left, top, right, bottom = boxes[batch].T[..., None]
        free = np.append(free, batch[~((x + room > left) & (x - room < right) & (y > top) & (y < bottom)).any(axis=1)])
        if len(free) >= wanted:
            break
    if not len(free):
        return None
    free = free[:wanted]
    places = GRID * np.round(np.stack((xs[free], ys[free]), axis=2) / GRID)[:, _ranks(outline, positions, group)]
    if len(free) == 1:
        return places[0]
    return places[np.argmin(costs[free] + _COST_OF_GRAZE * _grazes(outline.edges, positions, group, places))]


def _ranks(outline: Outline, positions: Positions, group: Nodes) -> Nodes:
    """Number the nodes from left to right by where their neighbours are, which spares crossings."""
    links = np.vstack((outline.edges, outline.edges[:, ::-1]))
    links = links[np.isin(links[:, 0], group) & ~np.isnan(positions[links[:, 1], 0])]
    pulls = [positions[links[links[:, 0] == node, 1], 0].mean() for node in group]
    return np.argsort(np.argsort(pulls, kind="stable"))
