"""The geometry of a nested diagram, from which the screen and every export are drawn."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from goscl_gui.arrays import Floats
from goscl_gui.diagram.cards.routes import Route, route_edges
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.geometry import BOTTOM, LEFT, RIGHT, TOP, Boxes, Positions, Y, box_around
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.labels.forms import Wording, labelled
from goscl_gui.diagram.labels.lines import ATTRIBUTE, LINE_HEIGHT, Measure
from goscl_gui.diagram.labels.placement import Wish
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.nested.frames import Heading, heading, in_rows
from goscl_gui.diagram.nested.inset import Inset, fit_inset
from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.scene import RADIUS, Scene, Subject

FAINT_RADIUS = 3.0
PADDING = 9.0

_LEAST_WIDTH = 130.0
_MOST_NAMED_OBJECTS = 50
"""In a larger table the automatic labels are counts."""
_GAP_BESIDE_KEY = 36.0
_TALLEST_KEY = 1.8
"""A key of more than so many times the height of the top box stands beside all boxes."""


@dataclass(frozen=True, eq=False)
class Plan:
    """A box for each outer node, the copies inside, and a key that names the inner nodes' conditions."""

    nesting: Nesting
    scene: Scene
    """Of the realised nodes. Those of boxes that are not drawn have no place."""
    outer_nodes: list[int]
    """Those that are drawn; `boxes`, `headings` and `points` have an entry for each."""
    boxes: Boxes
    headings: list[Heading]
    points: np.ndarray
    """For each box, the place of each inner node. A bottom box without objects shows only the last; others are NaN."""
    inner: Diagram
    outer_edges: list[tuple[int, int]]
    key: Scene | None
    key_box: Floats | None

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The outer and the inner node of each node of the scene."""
        return [self.nesting.pair_of[concept] for concept in self.scene.diagram.concepts]

    @cached_property
    def routes(self) -> list[Route]:
        """The way of each outer edge round the boxes."""
        return route_edges(self.boxes, np.array(self.outer_edges, np.int32).reshape(-1, 2))

    @cached_property
    def bounds(self) -> Floats:
        """The box around all boxes, the key and the outer edges."""
        ways = [(x, y, x, y) for route in self.routes for x, y in route]
        key = [] if self.key_box is None else [self.key_box]
        return box_around(np.vstack((self.boxes, *key, *ways)))


def plan_of(nesting: Nesting, subject: Subject, measure: Measure, opened: int | None = None) -> Plan:
    """Lay out a nesting, whose realised concepts are the subject's. An `opened` outer node is drawn alone."""
    style = subject.style
    outer = _drawn(nesting.outer.diagram, subject)
    inner = _drawn(nesting.inner.diagram, subject)
    outer_nodes = list(range(len(outer))) if opened is None else [opened]
    pairs = [nesting.pair_of[concept] for concept in subject.diagram.concepts]
    node_at = {pair: node for node, pair in enumerate(pairs)}
    mode = style.labels
    if mode == "auto":
        mode = "reduced" if len(nesting.context.objects) <= _MOST_NAMED_OBJECTS else "counts"

    inner_contents = Contents(inner)
    layout = lay_out(nesting.inner.diagram, style.layout)[: len(inner)]
    conditions = [] if mode == "none" else _condition_wishes(inner_contents, style.lines, measure)
    wishes = _copy_wishes(subject, mode, pairs, outer_nodes, measure)
    if opened is not None:
        wishes = [[*conditions, *wishes[0]]]
    radii = np.full((len(nesting.outer), len(nesting.inner)), FAINT_RADIUS)
    radii[tuple(zip(*pairs, strict=True))] = subject.radii
    inset = fit_inset(layout, inner.edges, radii[outer_nodes, : len(inner)], wishes)

    width = _width(inset)
    outer_contents = Contents(outer)
    is_full = mode != "reduced" or opened is not None
    headings = [heading(outer_contents, node, style, is_full, width - 2 * PADDING, measure) for node in outer_nodes]
    heights = [_height(inset, len(each.new) + len(each.other)) for each in headings]
    # A bottom without objects has just one concept, which needs no room for a copy.
    ends_bare = len(outer_nodes) > 1 and outer.supports[-1] == 0
    if ends_bare:
        heights[-1] -= inset.points[-1, Y] - subject.radii[-1] - inset.bounds[TOP]
    boxes = in_rows(lay_out(nesting.outer.diagram, "layered")[outer_nodes], width, heights)
    points = np.array([inset.points + _corner(box, inset) for box in boxes])
    if ends_bare:
        points[-1, :-1] = np.nan

    positions = np.full((len(pairs), 2), np.nan)
    labels = []
    for place, outer_node in enumerate(outer_nodes):
        for inner_node in range(len(inner)):
            if (outer_node, inner_node) in node_at:
                positions[node_at[outer_node, inner_node]] = points[place, inner_node]
        labels += [
            label._replace(node=node_at[outer_node, label.node])
            for label in inset.labels[place]
            if label.kind != ATTRIBUTE
        ]
    scene = Scene(replace(subject, positions=positions), 1, labels, inset.left_out)
    outer_edges = [(upper, lower) for upper, lower in outer.edges.tolist()] if opened is None else []
    plan = Plan(nesting, scene, outer_nodes, boxes, headings, points, inner, outer_edges, None, None)
    if opened is not None:
        names = [label for label in inset.labels[0] if label.kind == ATTRIBUTE]
        return replace(plan, key=Scene(Subject(inner_contents, points[0]), 1, names, 0))
    return _with_key(plan, inner_contents, layout, conditions) if conditions else plan


def _drawn(diagram: Diagram, subject: Subject) -> Diagram:
    """Leave a part's empty bottom out if the subject does."""
    return diagram if subject.diagram.supports[-1] == 0 else diagram.without_empty_bottom


def _condition_wishes(contents: Contents, lines: int, measure: Measure) -> list[Wish]:
    """Word each inner node's own conditions. One that has none, but which a single phrase names, gets that."""
    reduced = Wording(contents, "reduced", lines, 1, measure)
    full = Wording(contents, "full", lines, 1, measure)
    wishes = []
    for node, has_own in enumerate(labelled(contents, "reduced")[ATTRIBUTE].tolist()):
        if has_own:
            wishes.append(Wish(node, ATTRIBUTE, reduced.forms(node, ATTRIBUTE)))
        elif contents.diagram.supports[node] and contents.conditions(node, full=True).total == 1:
            wishes.append(Wish(node, ATTRIBUTE, full.forms(node, ATTRIBUTE)))
    return wishes


def _copy_wishes(
    subject: Subject, mode: str, pairs: list[tuple[int, int]], outer_nodes: list[int], measure: Measure
) -> list[list[Wish]]:
    """Word the objects, counts and figures in each box, for its inner nodes."""
    wording = Wording(subject.contents, mode, subject.style.lines, 1, measure, subject.figures, subject.style.noun)
    wishes: dict[int, list[Wish]] = {node: [] for node in outer_nodes}
    for kind, has_label in labelled(subject.contents, mode, subject.figures).items():
        for node in np.flatnonzero(has_label).tolist():
            outer_node, inner_node = pairs[node]
            if kind != ATTRIBUTE and outer_node in wishes and subject.diagram.supports[node] > 0:
                wishes[outer_node].append(Wish(inner_node, kind, wording.forms(node, kind)))
    return list(wishes.values())


def _width(inset: Inset) -> float:
    return max(float(inset.bounds[RIGHT] - inset.bounds[LEFT]) + 2 * PADDING, _LEAST_WIDTH)


def _height(inset: Inset, heading_lines: int) -> float:
    return float(inset.bounds[BOTTOM] - inset.bounds[TOP]) + heading_lines * LINE_HEIGHT + 3 * PADDING


def _corner(box: Floats, inset: Inset) -> Positions:
    """Return where an inset's (0, 0) lies in a box, at whose bottom it stands in the middle."""
    across = (box[LEFT] + box[RIGHT] - inset.bounds[LEFT] - inset.bounds[RIGHT]) / 2
    return np.array((across, box[BOTTOM] - PADDING - inset.bounds[BOTTOM]))


def _with_key(plan: Plan, contents: Contents, layout: Positions, conditions: list[Wish]) -> Plan:
    """Put the key at the top left, as close to the boxes as it can come."""
    inset = fit_inset(layout, plan.inner.edges, np.full((1, len(layout)), RADIUS), [conditions], like=plan.points[0])
    width = _width(inset)
    height = _height(inset, heading_lines=1)
    # It may rise above the top box, which keeps it out of the wider rows below.
    bottom = float(plan.boxes[0, BOTTOM])
    right = float(plan.boxes[0, LEFT]) - _GAP_BESIDE_KEY
    if height > _TALLEST_KEY * bottom:
        bottom = height
        right = float(plan.bounds[LEFT]) - _GAP_BESIDE_KEY
    top = min(bottom - height, 0)
    box = np.array((right - width, top, right, top + height))
    key = Scene(Subject(contents, inset.points + _corner(box, inset)), 1, inset.labels[0], inset.left_out)
    return replace(plan, key=key, key_box=box)
