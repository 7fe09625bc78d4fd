"""Sorting new nodes into groups, each of which hangs from one kept node, and making way for the first of them."""

from collections.abc import Iterator
from itertools import product
from math import ceil, hypot
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import Positions, X, Y, lengths
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.growth import fans
from goscl_gui.diagram.layouts.outline import Outline, label_rooms
from goscl_gui.kernels.drawing.annealer import Nodes

_LARGEST_GROUP = 16
_ROOM_FOR_HIDDEN = 380.0
"""A concept that was jumped to hangs so far down, which leaves room for the hidden ones that its edges skip."""
_MOST_LIFTED = 3
"""An expanded node makes way only if at most so many placed nodes lie below it."""
_STAYING = np.zeros(2)
_STEPS = 40.0 * np.array(sorted(product(range(-20, 21), range(26)), key=lambda step: hypot(*step)))
"""By which an expanded node may move sideways and down, out of a crowd. The shortest, which is none, comes first."""


class Group(NamedTuple):
    """A node that is placed, the hub, with nodes to place on one side of it."""

    hub: int
    members: Nodes

    @property
    def hangs_down(self) -> bool:
        return bool(self.members[0] > self.hub)


def place_groups(diagram: Diagram, outline: Outline, positions: Positions, nodes: Nodes, rooms: Floats) -> Flags:
    """Fill in the positions of those new `nodes` for which there is room, and flag them.

    The expanded node and a few below it may move too. One of those that finds no room is left without a position.
    """
    groups = list(_groups(outline, nodes))
    # Successors are labelled with all that they add to the hub, also what is written higher up.
    rooms = rooms.copy()
    for group in groups:
        if group.hangs_down:
            rooms[group.members] = label_rooms(diagram, group.members, group.hub)
    if groups and len(outline.edges) <= fans.MOST_EDGES_TO_DODGE:
        groups = _make_way(diagram, positions, groups, rooms)

    is_placed = np.zeros(outline.size, np.bool_)
    for group in groups:
        drop = _least_drop(diagram, group.members, is_new=group.members[0] in nodes)
        # A group for which there is no room is tried again in halves.
        parts = [group.members]
        while parts:
            part = parts.pop()
            places = fans.nearest_free_fan(outline, positions, group.hub, part, rooms, drop)
            if places is not None:
                positions[part] = places
                is_placed[part] = True
            elif len(part) > 1:
                parts += np.array_split(part, 2)
    return is_placed


def _groups(outline: Outline, new: Nodes) -> Iterator[Group]:
    """Yield kept nodes, each with some of its new neighbours, all on one side of it and joined to no new node."""
    hubs, members = outline.links
    joined_to_new = members[np.isin(hubs, new)]
    is_open = np.isin(members, np.setdiff1d(new, joined_to_new))
    hubs = hubs[is_open]
    members = members[is_open]
    while len(hubs):
        # Of nodes with equally many new neighbours, the more specific is the one that was expanded.
        counts = np.bincount(hubs)
        hub = int(np.flatnonzero(counts == counts.max())[-1])
        neighbours = new[np.isin(new, members[hubs == hub])]
        is_open = ~np.isin(members, neighbours)
        hubs = hubs[is_open]
        members = members[is_open]

        # A node that must fit above another would hold back those that are free to hang lower.
        is_below = neighbours > hub
        is_held = outline.lower_counts[neighbours] > 0
        for alike in (neighbours[is_below & ~is_held], neighbours[is_below & is_held], neighbours[~is_below]):
            if len(alike):
                for part in np.array_split(alike, ceil(len(alike) / _LARGEST_GROUP)):
                    yield Group(hub, part)


def _least_drop(diagram: Diagram, members: Nodes, is_new: bool) -> float:
    """Return how far some nodes must hang below all that is above them."""
    if not is_new:
        return fans.LEAD
    uppers, lowers = diagram.edges.T
    was_jumped_to = not diagram.covers[np.isin(lowers, members)].any()
    has_lowers = np.isin(uppers, members).any()
    return _ROOM_FOR_HIDDEN if was_jumped_to and not has_lowers else fans.LEAST_DROP


def _make_way(diagram: Diagram, positions: Positions, groups: list[Group], rooms: Floats) -> list[Group]:
    """Take the first hub out of a crowd, and lift the few nodes below it if they would be in the way of its fan.

    Return the groups, which then place those nodes again: in the fan, or below it.
    """
    hub = groups[0].hub
    # These come first among the groups.
    hanging = [group.members for group in groups if group.hub == hub and group.hangs_down]
    is_placed = ~np.isnan(positions[:, X])
    is_below = diagram.below([hub])
    lifted = np.setdiff1d(np.flatnonzero(is_below & is_placed), [hub])
    if len(lifted) > _MOST_LIFTED or not fans.FEW_NODES <= sum(map(len, hanging)) <= _LARGEST_GROUP:
        return groups

    new = np.concatenate(hanging)
    is_successor = np.isin(lifted, diagram.lowers(hub))
    fan = np.append(new, lifted[is_successor])
    others = np.flatnonzero(is_placed & ~is_below)
    step = _step_out_of_crowd(diagram, positions, Group(hub, fan), others, rooms)
    drops_below_fan = positions[diagram.below(new.tolist()), Y] - positions[hub, Y]
    is_squeezed = (drops_below_fan < _ROOM_FOR_HIDDEN).any()
    if not (step.any() or is_squeezed):
        return groups

    positions[hub] += step
    positions[lifted] = np.nan
    deeper = [Group(hub, np.array([node])) for node in lifted[~is_successor]]
    return [Group(hub, fan), *groups[len(hanging) :], *deeper]


def _step_out_of_crowd(diagram: Diagram, positions: Positions, group: Group, others: Nodes, rooms: Floats) -> Floats:
    """Return the least step of a hub after which none of the `others` lies in its fan, or close beside it."""
    hub = group.hub
    # A row for each step, and a column for each of the others: where it lies from the hub.
    offsets = positions[others] - positions[hub] - _STEPS[:, None]
    across = abs(offsets[..., X])
    down = offsets[..., Y]

    in_fan = fans.shape_for(rooms[group.members]).holds(across, down, rooms[others])
    # The edges of a fan can pass one node on either side.
    if in_fan[0].sum() <= 1:
        return _STAYING
    beside = (across < rooms[others] + rooms[hub] + fans.BESIDE_LABEL) & (abs(down) < fans.LEAST_DROP)
    edge_too_flat = np.isin(others, diagram.uppers(hub)) & (across > -fans.FLATTEST * down)
    steps = _STEPS[~(in_fan | beside | edge_too_flat).any(axis=1)][: fans.MOST_WEIGHED]
    if len(steps) == 0:
        return _STAYING

    edges = diagram.edges[np.isin(diagram.edges, [*others, hub]).all(axis=1)]
    grazing = fans.cost_of_grazes(edges, positions, np.array([hub]), positions[hub] + steps[:, None])
    return steps[np.argmin(lengths(steps) + grazing)]
