"""Making a scene: choosing its spread, and wording and placing its labels."""

from math import inf, log

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.geometry import BOTTOM, RIGHT, TOP, span, squares, zoom_to_fill_window
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.labels.forms import Wording, labelled
from goscl_gui.diagram.labels.lines import ATTRIBUTE, TEXT_SIZE, Measure
from goscl_gui.diagram.labels.placement import Label, Placement, Surroundings, Wish, place_labels
from goscl_gui.diagram.labels.spots import FAR, NEAR
from goscl_gui.diagram.scene import CONTROL_HEIGHT, CONTROL_WIDTH, MOST_FITTED, Scene, Subject, shrinkage

_SPREADS = (0.72, 0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.4, 3.0, 4.0)
"""Those that are tried for every printed scene."""
_CLOSE_SPREAD = 0.6
"""This is tried too unless size or numbers make nodes large."""
_CLOSEST_SPREADS = (0.42, 0.5)
_MANY_NODES = 150
"""Few of more than so many nodes have labels, so they may close up further, which leaves the text larger in print."""
_LONGEST_SIDE = 16_000.0
"""A diagram of more than MOST_FITTED nodes is shrunk to this."""

_LEGIBLE_NODES = 70
_LEGIBLE_TEXT = 10.0
"""With a diagram of up to so many nodes filling the window, text should be at least so many pixels high."""
_LEAST_LEGIBLE_SPREAD = 0.3

# A printed scene has the spread at which these costs and that of its average label add up to least.
_COST_OF_SPREAD = 7.0
_COST_OF_OUTGROWING = 4
_COST_OF_MISSING_LABEL = 200.0
_COST_OF_ILLEGIBLE_TEXT = 100.0
_MOST_COUNTED_FLAWS = 9

_CLUTTER = 11.0
"""Zoomed out, labels that only count objects are dropped once the average label costs more than this."""
_MOST_IN_SIGHT = 1200
"""The most labels of one kind on the screen."""
_SPREAD_FOR_CONTROLS = 0.35
_SPREAD_FOR_LEADERS = 0.3
"""Below these spreads there is no room for either."""

_GAP_AROUND_NODE = 1
_RADIUS_WITH_CONTROLS = CONTROL_HEIGHT - 2
"""Labels stand off from a node with controls as if it were this large."""
_DETAIL_DIGITS = 9
"""Rounding to these lets the printed spread count as a detail of exactly 1."""


def has_controls(diagram: Diagram, spread: float) -> bool:
    """Tell whether each node has controls for adding its hidden neighbours."""
    return spread >= _SPREAD_FOR_CONTROLS and not diagram.is_whole


def compose(subject: Subject, measure: Measure) -> Scene:
    """Make the scene that is printed: spread just as far as its labels need. Cards and nestings need neither."""
    if subject.nesting is not None:
        return Scene(subject, spread=1, labels=[], left_out=0)
    if subject.deck is not None:
        # The window's thread draws these, and should find them made.
        _ = subject.routes
        return Scene(subject, spread=1, labels=[], left_out=0)
    wishes = wishes_of(subject, measure)
    best = None
    best_cost = inf
    for spread, cost_of_spread in _spreads(subject).items():
        if cost_of_spread >= best_cost:
            break
        placement = place_labels(wishes, _surroundings(subject, spread), FAR)
        cost = cost_of_spread + _cost_of_labels(placement)
        if cost < best_cost:
            best = Scene(subject, spread, placement.labels, placement.left_out)
            best_cost = cost
    assert best is not None
    return best


def label_at_spread(subject: Subject, wishes: list[Wish], spread: float, room: Floats) -> tuple[Scene, float]:
    """Make a printed scene at a given spread, with its labels inside a box. Return it with the cost of those."""
    placement = place_labels(wishes, _surroundings(subject, spread, room), FAR)
    return Scene(subject, spread, placement.labels, placement.left_out), _cost_of_labels(placement)


def compose_zoomed(
    printed: Scene,
    measure: Measure,
    spread: float,
    in_sight: Flags,
    room: Floats | None = None,
    favoured: Flags | None = None,
) -> Scene:
    """Label the nodes in sight at another spread, in more detail if it is wider, and inside `room` if given.

    If not all labels fit, those of the `favoured` nodes go first.
    """
    subject = printed.subject
    detail = round(spread / printed.spread, _DETAIL_DIGITS)
    is_zoomed_out = detail < 1
    if spread < _SPREAD_FOR_LEADERS:
        reach = NEAR
    elif is_zoomed_out:
        reach = FAR / 2
    else:
        reach = FAR
    surroundings = _surroundings(subject, spread, room)
    wishes = wishes_of(subject, measure, detail, in_sight)

    # Where room is short, a label that only counts objects is not worth the clutter, least of all a faded one.
    if is_zoomed_out and favoured is not None:
        wishes = [wish for wish in wishes if favoured[wish.node] or not wish.is_tally]
    placement = place_labels(wishes, surroundings, reach)
    if is_zoomed_out and placement.cost > _CLUTTER:
        wishes = [wish for wish in wishes if not wish.is_tally]
        placement = place_labels(wishes, surroundings, reach)
    if placement.left_out and favoured is not None:
        wishes.sort(key=lambda wish: not favoured[wish.node])
        placement = place_labels(wishes, surroundings, reach)

    def is_worth_showing(label: Label) -> bool:
        was_moved = (label.node, label.kind) in subject.offsets
        if not label.leader or label.kind == ATTRIBUTE or was_moved:
            return True
        # Among nodes that are mere dots, only a condition is worth the doubt about which of them it belongs to.
        if reach == NEAR:
            return False
        return not (is_zoomed_out and label.lines[0].is_note)

    labels = [label for label in placement.labels if is_worth_showing(label)]
    by_kind = labelled(subject.contents, subject.style.labels, subject.figures)
    wanted = sum(int((has_label & in_sight).sum()) for has_label in by_kind.values())
    return Scene(subject, spread, labels, left_out=wanted - len(labels))


def _spreads(subject: Subject) -> dict[float, float]:
    """Return the spreads to try, ascending, each with its cost, which ascends too."""
    nodes = len(subject.positions)
    if nodes > MOST_FITTED:
        return {min(1.0, _LONGEST_SIDE / float(span(subject.positions).max())): 0}

    filling = zoom_to_fill_window(subject.positions)
    widest_legible = inf
    if nodes <= _LEGIBLE_NODES:
        widest_legible = max(filling * TEXT_SIZE / _LEGIBLE_TEXT, _LEAST_LEGIBLE_SPREAD)
    spreads = {*_SPREADS, min(widest_legible, max(_SPREADS))}
    if subject.size is None and subject.numbers is None:
        spreads.add(_CLOSE_SPREAD)
        if nodes > _MANY_NODES:
            spreads.update(_CLOSEST_SPREADS)

    costs = {}
    for spread in sorted(spreads):
        # Growing costs far more once the diagram has outgrown the window.
        costs[spread] = _COST_OF_SPREAD * log(spread * max(spread / filling, 1) ** _COST_OF_OUTGROWING)
        if spread > widest_legible:
            costs[spread] += _COST_OF_ILLEGIBLE_TEXT
    return costs


def _cost_of_labels(placement: Placement) -> float:
    flaws = min(placement.flawed, _MOST_COUNTED_FLAWS)
    return placement.cost + flaws**0.5 + _COST_OF_MISSING_LABEL * placement.left_out


def wishes_of(
    subject: Subject,
    measure: Measure,
    detail: float = 1,
    in_sight: Flags | None = None,
) -> list[Wish]:
    """Word the labels of all nodes, or of those in sight. Conditions come first, and so get the best places."""
    style = subject.style
    wording = Wording(subject.contents, style.labels, style.lines, detail, measure, subject.figures, style.noun)
    wishes = []
    for kind, has_label in labelled(subject.contents, subject.style.labels, subject.figures).items():
        nodes = np.flatnonzero(has_label)
        if in_sight is not None:
            nodes = nodes[in_sight[nodes]][:_MOST_IN_SIGHT]
        for node in nodes.tolist():
            checkpoint()
            wishes.append(Wish(node, kind, wording.forms(node, kind), subject.offsets.get((node, kind))))
    return wishes


def _surroundings(subject: Subject, spread: float, room: Floats | None = None) -> Surroundings:
    radii = subject.radii * shrinkage(spread)
    obstacles = squares(radii + _GAP_AROUND_NODE)
    if has_controls(subject.diagram, spread):
        obstacles[:, RIGHT] += CONTROL_WIDTH
        obstacles[:, BOTTOM] = np.maximum(obstacles[:, BOTTOM], CONTROL_HEIGHT)
        obstacles[:, TOP] = -obstacles[:, BOTTOM]
        radii = np.maximum(radii, _RADIUS_WITH_CONTROLS)
    return Surroundings(subject.positions * spread, radii, obstacles, subject.diagram.edges, room)
