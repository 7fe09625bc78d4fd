"""Choosing a form and a place for each label, so that no two overlap.

Boxes are rows of (left, top, right, bottom). Nodes are numbered from left to right, and each has two slots
for a label: 2 × node above it and 2 × node + 1 below.
"""

import math

from goscl_gui.arrays import Floats
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import kernel, subroutine

NO_PLACE = 1e4
_GAP_X, _GAP_Y = 7.0, 6.0
_MARGIN = 9.0
_CROSSED = 1.05
_CROSSED_LENGTH = 0.017
_DOUBT = 5.0
_LEADER_CUT = 8.0


@subroutine
def _inside(x1: float, y1: float, x2: float, y2: float, left: float, top: float, right: float, bottom: float) -> float:
    """Return the length of the part of a segment that lies in a box."""
    dx, dy = x2 - x1 + 1e-9, y2 - y1 + 1e-9
    a = (left - x1) / dx
    b = (right - x1) / dx
    c = (top - y1) / dy
    d = (bottom - y1) / dy
    enter = max(max(min(a, b), min(c, d)), 0.0)
    leave = min(min(max(a, b), max(c, d)), 1.0)
    return (leave - enter) * math.sqrt(dx * dx + dy * dy) if leave > enter else 0.0


@subroutine
def _distance(x: float, y: float, left: float, top: float, right: float, bottom: float) -> float:
    dx = max(max(left - x, x - right), 0.0)
    dy = max(max(top - y, y - bottom), 0.0)
    return math.sqrt(dx * dx + dy * dy)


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
    from `spans[i, 0]` to before `spans[i, 1]`, and their labels, can be in its way.

    A row of `spots`, by ascending cost, is (cost, x, y, gap, across, up): from the node's centre go (x, y)
    times its radius plus the gap, and put there the point of the label that is `across` its width and `up` its
    height. That is for a label above, and is mirrored for one below. `points` has rows (x, y, radius).

    `boxes` has three rows for each node: its labels (NaN while there is none) and the node itself. Labels that
    the user has put somewhere follow. `chosen[i]` becomes the form, the spot, and whether a leader is needed.
    """
    for i in range(len(slots)):
        node = slots[i] >> 1
        downwards = slots[i] & 1
        own = 3 * node + downwards
        x = points[node, 0]
        y = points[node, 1]
        radius = points[node, 2]
        wide = high = 0.0
        for f in range(sizes.shape[1]):
            wide = max(wide, sizes[i, f, 0] + reach)
            high = max(high, sizes[i, f, 1] + reach)
        count = 0
        for part in range(2):
            for k in range(3 * len(points) if part else 3 * spans[i, 0], len(boxes) if part else 3 * spans[i, 1]):
                beside = boxes[k, 0] < x + wide and boxes[k, 2] > x - wide
                if beside and boxes[k, 1] < y + high and boxes[k, 3] > y - high and k != own:
                    near[count] = k
                    count += 1
        last = count
        for k in range(len(segments)):
            s = segments[k]
            if _inside(s[0], s[1], s[2], s[3], x - wide, y - high, x + wide, y + high) > 0:
                near[last] = k
                last += 1

        best = NO_PLACE
        for f in range(sizes.shape[1]):
            for spot in range(len(spots)):
                cost = losses[i, f] + spots[spot, 0]
                if cost >= best:
                    break
                away = radius + spots[spot, 3]
                width = sizes[i, f, 0]
                height = sizes[i, f, 1]
                left = x + spots[spot, 1] * away - spots[spot, 4] * width
                rise = spots[spot, 2] * away - spots[spot, 5] * height
                top = y + rise if downwards else y - rise - height
                right, bottom = left + width, top + height
                distance = _distance(x, y, left, top, right, bottom)
                doubt = 0.0
                tip_x, tip_y = min(max(x, left), right), min(max(y, top), bottom)
                for j in range(count):
                    k = near[j]
                    b = boxes[k]
                    is_node = k % 3 == 2 and k < 3 * len(points)
                    # Labels of different nodes keep a gap, lest they read as one list.
                    gap_x, gap_y = (0.0, 0.0) if is_node or k // 3 == node else (_GAP_X, _GAP_Y)
                    if left < b[2] + gap_x and right > b[0] - gap_x and top < b[3] + gap_y and bottom > b[1] - gap_y:
                        cost = NO_PLACE
                        break
                    if k // 3 != node or not is_node:
                        if is_node:
                            other = _distance(points[k // 3, 0], points[k // 3, 1], left, top, right, bottom)
                            doubt = max(doubt, min(1.0, (distance + _MARGIN - other) / _MARGIN))
                        if _inside(x, y, tip_x, tip_y, b[0], b[1], b[2], b[3]) > 0:
                            cost += _LEADER_CUT
                cost += _DOUBT * doubt
                crossed = 0.0
                for j in range(count, last if cost < best else count):
                    s = segments[near[j]]
                    length = _inside(s[0], s[1], s[2], s[3], left, top + 2, right, bottom - 2)
                    if length > 0:
                        crossed += _CROSSED + _CROSSED_LENGTH * length
                # This levels off below the loss of a smaller form: no name is cut short just to dodge edges.
                cost += min(crossed, 3.0) + 3.8 * crossed / (crossed + 20)
                if cost < best:
                    best = cost
                    boxes[own, 0] = left
                    boxes[own, 1] = top
                    boxes[own, 2] = right
                    boxes[own, 3] = bottom
                    chosen[i, 0] = f
                    chosen[i, 1] = spot
                    chosen[i, 2] = doubt > 0.6 or distance > radius + 12
        costs[i] = best
