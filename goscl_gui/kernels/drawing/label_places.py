"""Choosing a form and a place for each label, so that no two overlap: a greedy local search over fixed spots.

Nodes are numbered from left to right, and each has two slots for a label: 2 × node above it and 2 × node + 1 below.
"""

import math

from goscl_gui.arrays import Floats
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine

LEFT, TOP, RIGHT, BOTTOM = range(4)
"""The columns of a box."""
LABEL_ABOVE, LABEL_BELOW, NODE_ITSELF = range(3)
BOXES_PER_NODE = 3
WIDTH, HEIGHT = range(2)
"""The columns of a size."""
_X, _Y, _RADIUS = range(3)
"""The columns of a node's disc."""
_X1, _Y1, _X2, _Y2 = range(4)
"""The columns of a segment."""
_FIRST, _END = range(2)
"""The columns of a range of nodes."""
_COST, _DIRECTION_X, _DIRECTION_Y, _GAP, _ANCHOR_X, _ANCHOR_Y = range(6)
"""The columns of a spot."""
_FORM, _SPOT, _HAS_LEADER = range(3)
"""The columns of a choice."""

NO_PLACE = 1e4
"""The cost of a label that fits nowhere."""
_GAP_X = 7.0
_GAP_Y = 6.0
"""Labels of different nodes keep this far apart, lest they read as one list."""
_MARGIN = 9.0
"""A label is in doubt unless every other node is this much further off than its own."""
_COST_OF_DOUBT = 9.0
_COST_OF_CUT_LEADER = 16.0
_MOST_DOUBT_WITHOUT_LEADER = 0.6
_LONGEST_GAP_WITHOUT_LEADER = 12
_COST_OF_EDGE = 7.0
_COST_OF_EDGE_LENGTH = 0.06
"""For each edge through a label, and each pixel of it in there."""
_LEADING = 2
"""The blank space above and below a label's letters, through which edges pass for free."""
_FULL_EDGE_COST = 13.0
_FURTHER_EDGE_COST = 6.0
_HALF_OF_FURTHER_AT = 40
"""Edges count in full at first. Then their cost levels off below that of a smaller form, so that no name is cut short
just to dodge edges."""
_TINY = 1e-9
"""Keeps a divisor from being 0."""
_CLEARLY = 1e-3
"""A distance beyond all rounding."""


@inlined
def _inside(x1: float, y1: float, x2: float, y2: float, left: float, top: float, right: float, bottom: float) -> float:
    """Return the length of the part of a segment that lies in a box, by Liang and Barsky's clipping."""
    # Most segments are wholly to one side, which takes no division to see.
    gap_across = max(left - max(x1, x2), min(x1, x2) - right)
    gap_down = max(top - max(y1, y2), min(y1, y2) - bottom)
    if max(gap_across, gap_down) > _CLEARLY:
        return 0.0
    dx = x2 - x1 + _TINY
    dy = y2 - y1 + _TINY
    at_left = (left - x1) / dx
    at_right = (right - x1) / dx
    at_top = (top - y1) / dy
    at_bottom = (bottom - y1) / dy
    enter = max(max(min(at_left, at_right), min(at_top, at_bottom)), 0.0)
    leave = min(min(max(at_left, at_right), max(at_top, at_bottom)), 1.0)
    return (leave - enter) * math.sqrt(dx * dx + dy * dy) if leave > enter else 0.0


@subroutine
def _distance(x: float, y: float, left: float, top: float, right: float, bottom: float) -> float:
    dx = max(max(left - x, x - right), 0.0)
    dy = max(max(top - y, y - bottom), 0.0)
    return math.sqrt(dx * dx + dy * dy)


@inlined
def _cost_of_edges(crossed: float) -> float:
    return min(crossed, _FULL_EDGE_COST) + _FURTHER_EDGE_COST * crossed / (crossed + _HALF_OF_FURTHER_AT)


@kernel
def place(
    slots: Indices,
    spans: Indices,
    sizes: Floats,
    losses: Floats,
    spots: Floats,
    reach: float,
    points: Floats,
    segments: Floats,
    boxes: Floats,
    near: Indices,
    chosen: Indices,
    costs: Floats,
) -> None:
    """Give each label in turn its cheapest free place, the others staying where they are.

    Label i belongs in `slots[i]`. Its form f has the size `sizes[i, f]` and costs `losses[i, f]`. Only the nodes
    in the range `spans[i]`, and their labels, can be in its way.

    `spots` come by ascending cost. From the node's centre, go in the spot's direction by the radius plus the gap, and
    put the label's anchor there, which is given in shares of its width and height. That is for a label above, and is
    mirrored for one below. `points` has the disc of each node.

    `boxes` has BOXES_PER_NODE rows for each node, where a label is NaN while there is none. Labels that the user has
    put somewhere follow. `near` is scratch. The results are the label's box, `chosen[i]` and `costs[i]`.
    """
    boxes_of_nodes = BOXES_PER_NODE * len(points)
    for i in range(len(slots)):
        node = slots[i] // 2
        side = slots[i] % 2
        own = BOXES_PER_NODE * node + side
        x = points[node, _X]
        y = points[node, _Y]
        radius = points[node, _RADIUS]

        # `near` lists the boxes that the label can reach, and then the segments.
        wide = high = 0.0
        for form in range(sizes.shape[1]):
            wide = max(wide, sizes[i, form, WIDTH] + reach)
            high = max(high, sizes[i, form, HEIGHT] + reach)
        near_boxes = 0
        in_range = (BOXES_PER_NODE * spans[i, _FIRST], BOXES_PER_NODE * spans[i, _END])
        for first, end in (in_range, (boxes_of_nodes, len(boxes))):
            for k in range(first, end):
                beside = boxes[k, LEFT] < x + wide and boxes[k, RIGHT] > x - wide
                if beside and boxes[k, TOP] < y + high and boxes[k, BOTTOM] > y - high and k != own:
                    near[near_boxes] = k
                    near_boxes += 1
        near_end = near_boxes
        for k in range(len(segments)):
            line = segments[k]
            if _inside(line[_X1], line[_Y1], line[_X2], line[_Y2], x - wide, y - high, x + wide, y + high) > 0:
                near[near_end] = k
                near_end += 1

        best = NO_PLACE
        for form in range(sizes.shape[1]):
            width = sizes[i, form, WIDTH]
            height = sizes[i, form, HEIGHT]
            for spot in range(len(spots)):
                cost = losses[i, form] + spots[spot, _COST]
                if cost >= best:
                    break
                away = radius + spots[spot, _GAP]
                left = x + spots[spot, _DIRECTION_X] * away - spots[spot, _ANCHOR_X] * width
                rise = spots[spot, _DIRECTION_Y] * away - spots[spot, _ANCHOR_Y] * height
                top = y + rise if side == LABEL_BELOW else y - rise - height
                right = left + width
                bottom = top + height
                distance = _distance(x, y, left, top, right, bottom)
                # A leader would end at the label's nearest point.
                tip_x = min(max(x, left), right)
                tip_y = min(max(y, top), bottom)

                doubt = 0.0
                for j in range(near_boxes):
                    box = boxes[near[j]]
                    owner = near[j] // BOXES_PER_NODE
                    is_node = near[j] % BOXES_PER_NODE == NODE_ITSELF and near[j] < boxes_of_nodes
                    may_touch = is_node or owner == node
                    gap_x = 0.0 if may_touch else _GAP_X
                    gap_y = 0.0 if may_touch else _GAP_Y
                    beside = left < box[RIGHT] + gap_x and right > box[LEFT] - gap_x
                    if beside and top < box[BOTTOM] + gap_y and bottom > box[TOP] - gap_y:
                        cost = NO_PLACE
                        break
                    if is_node and owner == node:
                        continue
                    if is_node:
                        other = _distance(points[owner, _X], points[owner, _Y], left, top, right, bottom)
                        doubt = max(doubt, min(1.0, (distance + _MARGIN - other) / _MARGIN))
                    if _inside(x, y, tip_x, tip_y, box[LEFT], box[TOP], box[RIGHT], box[BOTTOM]) > 0:
                        cost += _COST_OF_CUT_LEADER
                cost += _COST_OF_DOUBT * doubt
                if cost >= best:
                    continue

                crossed = 0.0
                for j in range(near_boxes, near_end):
                    line = segments[near[j]]
                    length = _inside(
                        line[_X1], line[_Y1], line[_X2], line[_Y2], left, top + _LEADING, right, bottom - _LEADING
                    )
                    if length > 0:
                        crossed += _COST_OF_EDGE + _COST_OF_EDGE_LENGTH * length
                        if cost + _cost_of_edges(crossed) >= best:
                            break
                cost += _cost_of_edges(crossed)
                if cost < best:
                    best = cost
                    boxes[own, LEFT] = left
                    boxes[own, TOP] = top
                    boxes[own, RIGHT] = right
                    boxes[own, BOTTOM] = bottom
                    chosen[i, _FORM] = form
                    chosen[i, _SPOT] = spot
                    is_far = distance > radius + _LONGEST_GAP_WITHOUT_LEADER
                    chosen[i, _HAS_LEADER] = is_far or doubt > _MOST_DOUBT_WITHOUT_LEADER
        costs[i] = best
