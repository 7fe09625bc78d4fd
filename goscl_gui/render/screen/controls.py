"""The controls at a node: how many neighbours are hidden, and collapsing."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.diagram.composition import has_controls
from goscl_gui.diagram.graph import ABOVE, BELOW
from goscl_gui.diagram.labels.lines import COUNT, TEXT_SIZE, Measure
from goscl_gui.diagram.scene import CONTROL_HEIGHT
from goscl_gui.render.figure import Figure
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import Box, Shape, Stroke, Text

_TEXT, _SIGN = 9.5, 11.5
_MOST_NODES = 300
_standing: "WeakKeyDictionary[Frame, list[Control]]" = WeakKeyDictionary()


class Control(NamedTuple):
    node: int
    downwards: bool
    hidden: int
    """How many neighbours a click may add; 0 for the control that collapses."""
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x - 1 <= x <= self.x + self.width + 1 and self.y - 0.5 <= y <= self.y + self.height + 0.5

    def shapes(self, figure: Figure, measure: Measure, hot: bool = False) -> Iterator[Shape]:
        ink, scale = figure.ink, self.height / (CONTROL_HEIGHT - 0.5)
        faded = figure.lit is not None and not figure.lit[self.node]
        colour = ink.paper if hot else ink.faded(ink.attribute, 0.75) if faded else ink.attribute
        fill = ink.attribute if hot else ink.faded(ink.upper_half, 0.1 if faded else 0.2)
        yield Box(self.x, self.y, self.width, self.height, fill, 1, self.height / 2)
        middle = self.y + self.height / 2
        x, tip = self.x + 6 * scale, (1.6 if self.downwards else -1.6) * scale
        for side in (-1, 1):
            yield Stroke(x + side * 2.7 * scale, middle - tip, x - side * 0.3, middle + tip, colour, 1.2 * scale)
        if not self.hidden:
            yield Stroke(x + 5 * scale, middle, self.x + self.width - 4 * scale, middle, colour, 1.3 * scale)
            return
        text = briefly(self.hidden)
        width = measure(text, COUNT) * _TEXT / TEXT_SIZE * scale
        yield Text(self.x + (_SIGN - 1.5) * scale, middle + 3.4 * scale, width, text, colour, _TEXT * scale)


def briefly(count: int) -> str:
    """
    >>> briefly(999), briefly(3400), briefly(250_000), briefly(2_000_000)
    ('999', '3k', '.2M', '2M')
    """
    if count < 100_000:
        return str(count) if count < 1000 else f"{count // 1000}k"
    return f"{count // 10**6}M" if count >= 10**6 else f".{count // 10**5}M"


def nodes_with_controls(frame: Frame) -> np.ndarray:
    nodes = np.flatnonzero(frame.in_sight() & (True if frame.omitted is None else ~frame.omitted))
    has_room = has_controls(frame.scene.diagram, frame.camera.zoom / frame.text_scale)
    return nodes if has_room and len(nodes) <= _MOST_NODES else nodes[:0]


def standing_controls(frame: Frame) -> list[Control]:
    """Return the controls that all nodes in sight have, if there is room for them."""
    if frame not in _standing:
        nodes = nodes_with_controls(frame)
        _standing[frame] = _clear(_expanders(frame.figure, nodes.tolist(), frame.text_scale), frame.figure, nodes)
    return _standing[frame]


def active_controls(frame: Frame, nodes: list[int]) -> list[Control]:
    """Return the controls of hovered or selected nodes, which always have them, and can be collapsed too."""
    controls = [] if frame.scene.diagram.is_whole else _expanders(frame.figure, nodes, frame.text_scale)
    return controls + [c for node in nodes for c in _collapsers(frame.figure, node, frame.text_scale, controls)]


def control_shapes(frame: Frame, controls: list[Control], measure: Measure, hot: Control | None = None) -> list[Shape]:
    return [shape for control in controls for shape in control.shapes(frame.figure, measure, control == hot)]


def _expanders(figure: Figure, nodes: list[int], scale: float) -> list[Control]:
    """Return the controls of those nodes whose hidden neighbours have been counted."""
    hidden = figure.subject.diagram.count_hidden(nodes, look_up=False).tolist()
    return [
        _control(figure, node, side == BELOW, counts[side], scale)
        for node, counts in zip(nodes, hidden, strict=True)
        for side in (ABOVE, BELOW)
        if counts[side] > 0
    ]


def _clear(controls: list[Control], figure: Figure, nodes: np.ndarray) -> list[Control]:
    """Leave out the controls that would cover one of the nodes, or an earlier control."""
    boxes = np.array([(c.x, c.y, c.x + c.width, c.y + c.height) for c in controls]).reshape(-1, 4)
    discs = np.tile(figure.points[nodes], 2) + figure.radii[nodes, None] * (-1, -1, 1, 1)
    left, top, right, bottom = np.vstack((discs, boxes)).T
    covers = (boxes[:, :1] < right) & (boxes[:, 1:2] < bottom) & (boxes[:, 2:3] > left) & (boxes[:, 3:] > top)
    return list(compress(controls, ~np.tril(covers, len(nodes) - 1).any(axis=1)))


def _collapsers(figure: Figure, node: int, scale: float, beside: list[Control]) -> list[Control]:
    """Return a node's controls for collapsing, each to the right of any that is there already."""
    diagram, controls = figure.subject.diagram, []
    for downwards, neighbours in ((False, diagram.uppers(node)), (True, diagram.lowers(node))):
        if len(neighbours):
            control = _control(figure, node, downwards, 0, scale)
            taken = [other.width + 2 * scale for other in beside if other[:2] == control[:2]]
            controls.append(control._replace(x=control.x + sum(taken)))
    return controls


def _control(figure: Figure, node: int, downwards: bool, hidden: int, scale: float) -> Control:
    (x, y), radius = figure.points[node].tolist(), float(figure.radii[node]) + 2.5 * scale
    width = scale * (_SIGN + 1.5 + 5.3 * len(briefly(hidden)) if hidden else 21)
    top = y + scale * (0.5 if downwards else -CONTROL_HEIGHT)
    return Control(node, downwards, hidden, x + radius, top, width, scale * (CONTROL_HEIGHT - 0.5))
