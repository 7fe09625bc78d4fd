"""The spots around a node at which a label may stand, and what each costs.

They are given for a label of conditions, which belongs above its node. For one of objects they are mirrored.
"""

from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.labels.lines import CENTRED, FLUSH_LEFT, FLUSH_RIGHT

NEAR = 12.0
FAR = 130.0
"""How far from its node a label may be put: without a leader, and at most."""

FOOT, WAIST, HEAD = 0.0, 0.5, 1.0
"""Heights within a label. One that is held by its HEAD hangs on the wrong side of its node."""


class Spot(NamedTuple):
    """From the node's centre, go (x, y) times its radius plus the gap, and hold the label there.

    y counts upwards. The fields are in the order in which `kernels.drawing.label_places.place` takes them.
    """

    cost: float
    x: float
    y: float
    gap: float
    across: float
    """The share of the label's width that lies to the left of where it is held."""
    up: float = FOOT
    """The share of its height that lies below there."""


_COST_OF_LEFT = 0.05
"""Of two spots that are mirror images, the right one is taken."""
_SHIFT = 0.3
"""The share of its width by which a label above a node may slide off its centre."""

_COST_OF_GAP = {18.0: 2.4, 25.0: 2.8, 32.0: 3.2, 41.0: 3.7, 50.0: 4.3, 62.0: 5.1, 75.0: 6.0, 100.0: 8.5, FAR: 12.0}
"""For the rings of spots that need a leader."""
_RING_DEGREES = (*range(-150, 181, 30), 15, 45, 75, 105, 135, 165)
_COST_OF_SIDEWAYS = 0.5
_COST_OF_WRONG_SIDE = 6


def _centred_spots() -> list[Spot]:
    return [
        Spot(cost=0.0, x=0.0, y=1.0, gap=2.0, across=CENTRED),
        Spot(cost=0.15, x=0.0, y=1.0, gap=6.0, across=CENTRED),
        Spot(cost=0.7, x=0.0, y=1.0, gap=11.0, across=CENTRED),
        Spot(cost=7.0, x=0.0, y=-1.0, gap=2.0, across=CENTRED, up=HEAD),
    ]


def _side_spots(is_left: bool) -> list[Spot]:
    side = -1 if is_left else 1
    near_end = FLUSH_RIGHT if is_left else FLUSH_LEFT
    extra = _COST_OF_LEFT if is_left else 0.0
    return [
        Spot(cost=0.6 + extra, x=side * 0.75, y=0.66, gap=4.0, across=near_end),
        Spot(cost=0.8 + extra, x=side, y=0.0, gap=5.0, across=near_end),
        Spot(cost=0.9 + extra, x=0.0, y=1.0, gap=6.0, across=CENTRED - side * _SHIFT),
        Spot(cost=1.0 + extra, x=side * 0.3, y=1.0, gap=6.0, across=near_end),
        Spot(cost=1.2 + extra, x=side, y=-0.55, gap=6.0, across=near_end),
        Spot(cost=1.8 + extra, x=side, y=0.0, gap=6.0, across=near_end, up=WAIST),
        Spot(cost=1.3 + extra, x=side * 0.5, y=0.87, gap=10.0, across=near_end),
        Spot(cost=1.4 + extra, x=side * 0.9, y=0.3, gap=11.0, across=near_end),
        Spot(cost=2.0 + extra, x=side, y=0.0, gap=11.0, across=near_end, up=WAIST),
        Spot(cost=4.5 + extra, x=side, y=0.0, gap=6.0, across=near_end, up=HEAD),
    ]


def _ring_spot(gap: float, degrees: int) -> Spot:
    x = np.cos(np.radians(degrees))
    y = np.sin(np.radians(degrees))
    if abs(degrees) == 90:
        across = CENTRED
    elif x < 0:
        across = FLUSH_RIGHT
    else:
        across = FLUSH_LEFT
    cost = _COST_OF_GAP[gap] + _COST_OF_SIDEWAYS * abs(x)
    if degrees in (0, 180):
        return Spot(cost, x, y, gap, across, WAIST)
    if degrees < 0:
        return Spot(cost + _COST_OF_WRONG_SIDE, x, y, gap, across, HEAD)
    return Spot(cost, x, y, gap, across, FOOT)


_SPOTS = sorted(
    [
        *_centred_spots(),
        *_side_spots(is_left=False),
        *_side_spots(is_left=True),
        *(_ring_spot(gap, degrees) for gap in _COST_OF_GAP for degrees in _RING_DEGREES),
    ]
)


def spots_within(reach: float) -> list[Spot]:
    """Return the spots that are at most `reach` from a node's rim, the cheapest first."""
    return [spot for spot in _SPOTS if spot.gap <= reach]
