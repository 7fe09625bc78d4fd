"""Making a scene: choosing its spread, and wording and placing its labels."""

from math import inf, log

import numpy as np

from goscl_gui.diagram.contents import Check
from goscl_gui.diagram.graph import Diagram, Flags
from goscl_gui.diagram.labels.forms import Wording, labelled
from goscl_gui.diagram.labels.lines import ATTRIBUTE, TEXT_SIZE, Measure
from goscl_gui.diagram.labels.placement import FAR, NEAR, Label, Placement, Request, place_labels
from goscl_gui.diagram.scene import (
    CONTROL_HEIGHT,
    CONTROL_WIDTH,
    MOST_FITTED,
    Scene,
    Subject,
    shrinkage,
)
from goscl_gui.kernels.extents import Numbers

_SPREADS = (0.6, 0.72, 0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.4, 3.0, 4.0)
_MANY_NODES, _CLOSE_SPREADS = 150, (0.42, 0.5)
"""Few of so many nodes have labels, so they may close up, which leaves the text larger on the page."""
_COST_OF_SPREAD, _COST_OF_FLAWS, _COST_OF_MISSING = 4.0, 1.0, 200.0
_LEGIBLE_NODES, _LEGIBLE_TEXT, _WINDOW = 70, 10.0, (1400.0, 900.0)
_LEAST_SPREAD, _LONGEST = 0.3, 16_000.0
_CLUTTER = 2.4
_MOST_IN_SIGHT, _MOST_STEPS = 1200, 60
_SPREAD_FOR_CONTROLS, _SPREAD_FOR_LEADERS = 0.35, 0.3
Steps = tuple[tuple[int, int], ...]
"""Edges, as (upper, lower)."""


def has_controls(diagram: Diagram, spread: float) -> bool:
    return spread >= _SPREAD_FOR_CONTROLS and not diagram.is_whole


def compose(subject: Subject, measure: Measure, check: Check = lambda: None) -> Scene:
    """Make the scene that is printed: spread just as far as its labels need."""
    requests = _requests(subject, measure, 1, None, (), check)
    best: tuple[float, Scene] | None = None
    for spread, price in _spreads(subject).items():
        if best is not None and price >= best[0]:
            break
        placement = _place(subject, requests, spread, FAR, None, check)
        price += (
            placement.cost + _COST_OF_FLAWS * min(placement.flawed, 9) ** 0.5 + _COST_OF_MISSING * placement.left_out
        )
        if best is None or price < best[0]:
            best = price, Scene(subject, spread, placement.labels, placement.left_out)
    assert best is not None
    return best[1]


def compose_zoomed(
    printed: Scene,
    measure: Measure,
    spread: float,
    in_sight: Flags,
    room: Numbers | None = None,
    favoured: Flags | None = None,
    steps: Steps = (),
    check: Check = lambda: None,
) -> Scene:
    """Label the nodes in sight at another spread, in more detail if it is wider, and inside `room` if given.

    If not all labels fit, those of the `favoured` nodes go first. The lower node of each of the `steps` is labelled
    with what it adds to the upper.
    """
    subject, detail = printed.subject, round(spread / printed.spread, 9)
    reach = NEAR if spread < _SPREAD_FOR_LEADERS else FAR / 2 if detail < 1 else FAR
    requests = _requests(subject, measure, detail, in_sight, steps, check)
    # Where room is short, a label that only counts objects is not worth the clutter, least of all a faded one.
    if detail < 1 and favoured is not None:
        requests = [request for request in requests if favoured[request.node] or not request.is_tally]
    placement = _place(subject, requests, spread, reach, room, check)
    if detail < 1 and placement.cost > _CLUTTER:
        requests = [request for request in requests if not request.is_tally]
        placement = _place(subject, requests, spread, reach, room, check)
    if placement.left_out and favoured is not None:
        requests.sort(key=lambda request: not favoured[request.node])
        placement = _place(subject, requests, spread, reach, room, check)

    def is_plain(label: Label) -> bool:
        if not label.leader or label.kind == ATTRIBUTE or (label.node, label.kind) in subject.offsets:
            return True
        # Among nodes that are mere dots, only a condition is worth the doubt about which of them it belongs to.
        return reach > NEAR and not (detail < 1 and label.lines[0].is_note)

    labels = list(filter(is_plain, placement.labels))
    wanted = sum(int((flags & in_sight).sum()) for flags in labelled(subject.contents, subject.style.labels).values())
    return Scene(subject, spread, labels, wanted + len(steps) - len(labels))


def unnamed_steps(subject: Subject, node: int) -> Steps:
    """Return the edges down from a node of a partial diagram to those that bear no condition of their own."""
    diagram, named = subject.diagram, labelled(subject.contents, subject.style.labels).get(ATTRIBUTE)
    if named is None or diagram.is_whole:
        return ()
    lowers = diagram.lowers(node)
    return tuple(
        (node, lower) for lower in lowers[~named[lowers] & (diagram.supports[lowers] > 0)][:_MOST_STEPS].tolist()
    )


def _spreads(subject: Subject) -> dict[float, float]:
    """Return the spreads to try, ascending, each with its price."""
    span = np.maximum(np.ptp(subject.positions, axis=0), 1)
    if len(subject.positions) > MOST_FITTED:
        return {min(1.0, _LONGEST / float(span.max())): 0}
    fit = float((_WINDOW / span).min())
    is_small = len(subject.positions) <= _LEGIBLE_NODES
    legible = max(fit * TEXT_SIZE / _LEGIBLE_TEXT, _LEAST_SPREAD) if is_small else inf
    spreads = {*(_SPREADS if subject.size is None else _SPREADS[1:]), min(legible, _SPREADS[-1])}
    if len(subject.positions) > _MANY_NODES and subject.size is None:
        spreads.update(_CLOSE_SPREADS)
    # Growing costs double once the diagram has outgrown a window. Only a missing label is worse than text that
    # is then too small to read.
    return {
        spread: _COST_OF_SPREAD * log(spread * max(spread / fit, 1)) + _COST_OF_MISSING / 2 * (spread > legible)
        for spread in sorted(spreads)
    }


def _requests(
    subject: Subject, measure: Measure, detail: float, in_sight: Flags | None, steps: Steps, check: Check
) -> list[Request]:
    wording = Wording(subject.contents, subject.style.labels, subject.style.lines, detail, measure)
    requests = []
    for kind, flags in labelled(subject.contents, subject.style.labels).items():
        nodes = np.flatnonzero(flags) if in_sight is None else np.flatnonzero(flags & in_sight)[:_MOST_IN_SIGHT]
        for node in nodes.tolist():
            check()
            requests.append(Request(node, kind, wording.forms(node, kind), subject.offsets.get((node, kind))))
        if kind == ATTRIBUTE:
            requests += [
                Request(node, kind, wording.step(upper, node), subject.offsets.get((node, kind)))
                for upper, node in steps
            ]
    return requests


def _place(
    subject: Subject, requests: list[Request], spread: float, reach: float, room: Numbers | None, check: Check
) -> Placement:
    radii = subject.radii * shrinkage(spread)
    obstacles = (radii[:, None] + 1) * (-1, -1, 1, 1)
    if has_controls(subject.diagram, spread):
        obstacles[:, 2] += CONTROL_WIDTH
        obstacles[:, 3] = np.maximum(obstacles[:, 3], CONTROL_HEIGHT)
        obstacles[:, 1] = -obstacles[:, 3]
        radii = np.maximum(radii, CONTROL_HEIGHT - 2)
    return place_labels(
        requests, subject.positions * spread, radii, obstacles, subject.diagram.edges, reach, room, check
    )
