"""The controls beside a node: one pill for each direction that adds hidden neighbours, and one that collapses."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.diagram.composition import has_controls
from goscl_gui.diagram.geometry import BOTTOM, LEFT, RIGHT, TOP, Boxes, boxes_at, overlap, squares
from goscl_gui.diagram.graph import ABOVE, BELOW
from goscl_gui.diagram.labels.lines import COUNT, TEXT_SIZE, Measure
from goscl_gui.diagram.scene import CONTROL_HEIGHT
from goscl_gui.render.cards.card_figure import CardFigure
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.shapes import Box, Shape, Stroke, Text

_MOST_NODES = 300
"""With more nodes in sight, only the hovered and the selected ones have controls."""

# The lengths of a control at the printed size.
_GAP_TO_NODE = 2.5
_GAP_TO_AXIS = 0.5
"""From the height of the node's centre to the control above it, and to the one below."""
_GAP_BETWEEN = 2
_HEIGHT = CONTROL_HEIGHT - _GAP_TO_AXIS
_WIDTH_WITHOUT_DIGITS = 13.0
_DIGIT_WIDTH = 5.3
_COLLAPSER_WIDTH = 21
_ARROW_CENTRE = 6
_ARROW_HALF_WIDTH = 2.7
_ARROW_HALF_HEIGHT = 1.6
_ARROW_LINE = 1.2
_ARROW_OVERLAP = 0.3
"""The arrow's two strokes run on by so many pixels, which closes its tip."""
_MINUS_FROM_ARROW = 5
_MINUS_FROM_END = 4
_MINUS_LINE = 1.3
_NUMBER_LEFT = 10.0
_NUMBER_BELOW_MIDDLE = 3.4
_NUMBER_SIZE = 9.5

_SIZE_ON_CARD = 1.22
_INSET_ON_CARD = 2
"""A card's controls are larger, and lie on its upper and lower frame, so far from the corners."""

_SLACK_ACROSS = 1
_SLACK_DOWN = 0.5
"""The pixels by which a click may miss."""

# How much of their colours the parts keep.
_FILL = 0.2
_FADED_FILL = 0.1
_FADED_SIGN = 0.75

_standing: "WeakKeyDictionary[Frame, list[Control]]" = WeakKeyDictionary()


class Control(NamedTuple):
    """A pill with an arrow, and a number or a minus sign. (x, y) is its top left corner, in pixels."""

    node: int
    downwards: bool
    hidden: int
    """How many neighbours a click may add; 0 for the control that collapses."""
    x: float
    y: float
    width: float
    height: float
    says_more: bool = False
    """Whether it reads "12 more", since other neighbours on that side are shown."""

    def holds(self, x: float, y: float) -> bool:
        """Tell whether a click at this pixel is on it."""
        across = self.x - _SLACK_ACROSS <= x <= self.x + self.width + _SLACK_ACROSS
        return across and self.y - _SLACK_DOWN <= y <= self.y + self.height + _SLACK_DOWN

    def shapes(self, ink: Ink, measure: Measure, hot: bool = False, is_lit: bool = True) -> Iterator[Shape]:
        """Draw it. A `hot` one is under the pointer."""
        fill, colour = _colours(ink, hot, is_lit)
        yield Box(self.x, self.y, self.width, self.height, fill, corner=self.height / 2)

        scale = self.height / _HEIGHT
        middle = self.y + self.height / 2
        centre = self.x + _ARROW_CENTRE * scale
        to_tip = (_ARROW_HALF_HEIGHT if self.downwards else -_ARROW_HALF_HEIGHT) * scale
        for side in (-1, 1):
            start = centre + side * _ARROW_HALF_WIDTH * scale
            end = centre - side * _ARROW_OVERLAP
            yield Stroke(start, middle - to_tip, end, middle + to_tip, colour, _ARROW_LINE * scale)

        if self.hidden:
            text = _words(self.hidden, self.says_more)
            width = measure(text, COUNT) * _NUMBER_SIZE / TEXT_SIZE * scale
            baseline = middle + _NUMBER_BELOW_MIDDLE * scale
            yield Text(self.x + _NUMBER_LEFT * scale, baseline, width, text, colour, _NUMBER_SIZE * scale)
        else:
            start = centre + _MINUS_FROM_ARROW * scale
            end = self.x + self.width - _MINUS_FROM_END * scale
            yield Stroke(start, middle, end, middle, colour, _MINUS_LINE * scale)


def briefly(count: int) -> str:
    """Write a count in three signs or so.

    >>> briefly(999), briefly(3400), briefly(250_000), briefly(2_000_000)
    ('999', '3k', '.2M', '2M')
    """
    if count < 1000:
        return str(count)
    if count < 100_000:
        return f"{count // 1000}k"
    if count < 1_000_000:
        return f".{count // 100_000}M"
    return f"{count // 1_000_000}M"


def nodes_with_controls(frame: Frame) -> np.ndarray:
    """Return the nodes in sight if there is room for their controls, and else none."""
    nodes = np.flatnonzero(frame.in_sight() & frame.drawn)
    has_room = has_controls(frame.scene.diagram, frame.camera.zoom / frame.text_scale)
    return nodes if has_room and len(nodes) <= _MOST_NODES else np.empty(0, np.intp)


def standing_controls(frame: Frame) -> list[Control]:
    """Return the controls that all nodes in sight have, if there is room. A card has only the one for successors."""
    if frame not in _standing:
        nodes = nodes_with_controls(frame)
        expanders = _expanders(frame, nodes.tolist())
        if frame.cards is None:
            _standing[frame] = _uncrowded(expanders, frame.figure, nodes)
        else:
            _standing[frame] = [control for control in expanders if control.downwards]
    return _standing[frame]


def active_controls(frame: Frame, nodes: list[int]) -> list[Control]:
    """Return the controls of hovered or selected nodes, which always have them, and can be collapsed too."""
    expanders = [] if frame.scene.diagram.is_whole else _expanders(frame, nodes)
    collapsers = [control for node in nodes for control in _collapsers(frame, node, expanders)]
    if frame.cards is not None or not nodes:
        return expanders + collapsers
    # Labels keep clear only of standing controls, which therefore stay where they are.
    are_standing = len(nodes_with_controls(frame)) > 0
    placed = expanders if are_standing else []
    for control in collapsers if are_standing else expanders + collapsers:
        placed.append(_clear_of_labels(frame, control, placed))
    return placed


def control_shapes(frame: Frame, controls: list[Control], measure: Measure, hot: Control | None = None) -> list[Shape]:
    """Draw controls, of which the `hot` one is under the pointer."""
    shapes: list[Shape] = []
    for control in controls:
        is_lit = frame.cards is not None or frame.figure.is_lit(control.node)
        shapes += control.shapes(frame.ink, measure, control == hot, is_lit)
    return shapes


def card_control(cards: CardFigure, node: int, downwards: bool, hidden: int) -> Control:
    """Return a card's control. One that expands lies at its right, and one that collapses at its left."""
    says_more = downwards and len(cards.subject.diagram.lowers(node)) > 0
    scale = _SIZE_ON_CARD * cards.scale
    width = scale * _width(hidden, says_more)
    height = scale * _HEIGHT
    box = cards.box(node)
    inset = _INSET_ON_CARD * cards.scale
    x = box.right - inset - width if hidden else box.x + inset
    middle = box.bottom if downwards else box.y
    return Control(node, downwards, hidden, x, middle - height / 2, width, height, says_more)


def _expanders(frame: Frame, nodes: list[int]) -> list[Control]:
    """Return the controls of those nodes whose hidden neighbours have been counted."""
    hidden = frame.scene.diagram.count_hidden(nodes, look_up=False).tolist()
    return [
        _control(frame, node, side == BELOW, counts[side])
        for node, counts in zip(nodes, hidden, strict=True)
        for side in (ABOVE, BELOW)
        if counts[side] > 0
    ]


def _uncrowded(controls: list[Control], figure: Figure, nodes: np.ndarray) -> list[Control]:
    """Leave out the controls that would cover one of the nodes, or an earlier control."""
    boxes = _boxes(controls)
    node_boxes = boxes_at(figure.points[nodes], squares(figure.radii[nodes]))
    covers_node = overlap(boxes[:, None], node_boxes).any(axis=1)
    covers_earlier = np.tril(overlap(boxes[:, None], boxes), -1).any(axis=1)
    return [controls[number] for number in np.flatnonzero(~(covers_node | covers_earlier))]


def _boxes(controls: list[Control]) -> Boxes:
    return np.array([(c.x, c.y, c.x + c.width, c.y + c.height) for c in controls]).reshape(-1, 4)


def _clear_of_labels(frame: Frame, control: Control, placed: list[Control]) -> Control:
    """Move a control sideways, to the nearest place at which it covers no label and no other control."""
    figure = frame.figure
    scene = frame.scene
    labels = boxes_at(figure.points[scene.label_nodes], figure.scale * scene.label_boxes)
    taken = np.concatenate([labels, _boxes(placed)])
    in_line = taken[(taken[:, TOP] < control.y + control.height) & (taken[:, BOTTOM] > control.y)]
    centre, _ = figure.points[control.node].tolist()
    distance = float(figure.radii[control.node]) + _GAP_TO_NODE * frame.text_scale
    gap = _GAP_BETWEEN * frame.text_scale

    right = control.x
    for box in in_line[np.argsort(in_line[:, LEFT])].tolist():
        if box[LEFT] < right + control.width and box[RIGHT] > right:
            right = box[RIGHT] + gap
    left = centre - distance - control.width
    for box in in_line[np.argsort(-in_line[:, RIGHT])].tolist():
        if box[LEFT] < left + control.width and box[RIGHT] > left:
            left = box[LEFT] - gap - control.width
    is_right_nearer = right == control.x or right - centre <= centre - (left + control.width)
    return control._replace(x=right if is_right_nearer else left)


def _collapsers(frame: Frame, node: int, expanders: list[Control]) -> Iterator[Control]:
    """Yield a node's controls for collapsing, each to the right of the one that expands the same way."""
    diagram = frame.scene.diagram
    for downwards, neighbours in ((False, diagram.uppers(node)), (True, diagram.lowers(node))):
        if len(neighbours):
            beside = [other for other in expanders if other.node == node and other.downwards == downwards]
            taken = sum(other.width + _GAP_BETWEEN * frame.text_scale for other in beside)
            control = _control(frame, node, downwards, hidden=0)
            yield control if frame.cards else control._replace(x=control.x + taken)


def _control(frame: Frame, node: int, downwards: bool, hidden: int) -> Control:
    if frame.cards is not None:
        return card_control(frame.cards, node, downwards, hidden)
    scale = frame.text_scale
    x, y = frame.figure.points[node].tolist()
    distance = float(frame.figure.radii[node]) + _GAP_TO_NODE * scale
    top = _GAP_TO_AXIS if downwards else -CONTROL_HEIGHT
    return Control(node, downwards, hidden, x + distance, y + scale * top, scale * _width(hidden), scale * _HEIGHT)


def _words(hidden: int, says_more: bool) -> str:
    return f"{briefly(hidden)} more" if says_more else briefly(hidden)


def _width(hidden: int, says_more: bool = False) -> float:
    return _WIDTH_WITHOUT_DIGITS + _DIGIT_WIDTH * len(_words(hidden, says_more)) if hidden else _COLLAPSER_WIDTH


def _colours(ink: Ink, hot: bool, is_lit: bool) -> tuple[str, str]:
    """Return the colour of a pill, and that of the signs on it."""
    if hot:
        return ink.attribute, ink.paper
    if is_lit:
        return ink.faded(ink.upper_half, _FILL), ink.attribute
    return ink.faded(ink.upper_half, _FADED_FILL), ink.faded(ink.attribute, _FADED_SIGN)
