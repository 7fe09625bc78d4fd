"""From one diagram to the next: where each node starts, and where the camera ends."""

from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import LEFT, RIGHT, TOP, Positions, Y
from goscl_gui.diagram.scene import Scene
from goscl_gui.diagram.views.view import CHOSEN
from goscl_gui.document.shown import Shown
from goscl_gui.gui.canvas.backdrop import Picture
from goscl_gui.render.screen.camera import LEAST_CARD_ZOOM, READABLE_CARD_ZOOM, Camera, framing

_MOST_TRACED = 300
_PATH_IN_SIGHT = 2
"""When the picture has to scroll, so many cards above the expanded one stay in sight, if there is room."""


class Route(NamedTuple):
    """A move that is under way."""

    origins: Positions
    positions: Positions
    start: Camera
    goal: Camera
    ghost: Picture | None
    """The picture of nodes that have gone, which fades."""


class Transition(NamedTuple):
    """Where each node of a new diagram starts to move from, and where the camera ends."""

    origins: Positions
    camera: Camera | None
    """None if the new diagram is to be fitted."""
    loses_nodes: bool


def transition(
    before: Shown, seen: Positions, shown: Shown, printed: Scene, camera: Camera, room: Floats, anchor: int | None
) -> Transition:
    """Plan the way from `before`, whose nodes are `seen` at some positions. The node `anchor` stays put on screen."""
    if before.diagram is shown.diagram:
        places = np.arange(len(seen))
    else:
        place_of = {name: place for place, name in enumerate(before.document.visible)}
        places = np.array([place_of.get(name, -1) for name in shown.document.visible])
    kept = places >= 0
    positions = shown.positions
    origins = np.where(kept[:, None], seen[places], positions)
    new = np.flatnonzero(~kept)
    sources = [] if anchor is None or not kept[anchor] else [anchor]
    for node in new.tolist() if len(new) <= _MOST_TRACED else ():
        # A new node grows out of the selected one, or else out of a neighbour that was there.
        near = [*shown.diagram.uppers(node).tolist()[::-1], *shown.diagram.lowers(node).tolist()]
        source = anchor if anchor in near and kept[anchor] else next((other for other in near if kept[other]), None)
        if source is not None:
            origins[node] = origins[source]
            sources.append(source)

    was = before.document
    now = shown.document
    loses_nodes = bool(kept.sum() < len(seen))
    stayed = int((kept & (origins == positions).all(axis=1)).sum())
    another_view = now.view != was.view and now.view.kind != CHOSEN
    another_table = shown.context is not before.context and 2 * stayed < max(len(seen), len(positions))
    another_look = now.style.layout != was.style.layout or now.has_cards != was.has_cards
    if another_view or another_table or another_look or not kept.any():
        return Transition(origins, None, loses_nodes)
    if before.diagram is not shown.diagram and sources:
        camera = camera.moved(*(camera.zoom * (origins[sources[0]] - positions[sources[0]])))
    if len(new):
        nodes = np.union1d(new, sources).astype(np.int64)
        if shown.deck is None:
            return Transition(origins, framing(printed, room, nodes, camera), loses_nodes)
        expanded = np.flatnonzero(shown.deck.is_expanded)
        main = int(expanded[-1] if len(expanded) and shown.deck.is_offered[new].all() else new[-1])
        goal = _showing_cards(printed, room, nodes, main, camera)
        if goal.zoom == camera.zoom and goal.y < camera.y and shown.deck.is_expanded[main]:
            goal = _with_room_below(printed, room, main, goal)
        return Transition(origins, goal, loses_nodes)
    lost = loses_nodes and not _within(room, camera.seen(positions)).any()
    return Transition(origins, None if lost else camera, loses_nodes)


def _within(room: Floats, points: Positions) -> Flags:
    return np.logical_and(points > room[:2], points < room[2:]).sum(axis=1) == 2


def _with_room_below(printed: Scene, room: Floats, node: int, camera: Camera) -> Camera:
    """Scroll on until the last steps to a card are at the top, so that the next few expansions need not scroll."""
    subject = printed.subject
    tops = subject.positions[:, Y] + subject.card_boxes[:, TOP]
    for _ in range(_PATH_IN_SIGHT):
        node = max(subject.diagram.uppers(node).tolist(), key=tops.__getitem__, default=node)
    return camera._replace(y=min(camera.y, float(room[TOP] - camera.zoom * tops[node])))


def _showing_cards(printed: Scene, room: Floats, nodes: np.ndarray, main: int, start: Camera) -> Camera:
    """Bring cards into sight, moving the `main` one as little as that allows. Zoom out only while they can be read."""
    centre = start.seen(printed.subject.positions[main]).tolist()
    if start.zoom < LEAST_CARD_ZOOM:
        start = start.zoomed(READABLE_CARD_ZOOM, *centre)
    camera = framing(printed, room, nodes, start)
    if camera.zoom == start.zoom:
        return camera
    least = min(READABLE_CARD_ZOOM, start.zoom)
    if camera.zoom >= least:
        return framing(printed, room, nodes, start.zoomed(camera.zoom, *centre))
    middle = (room[LEFT] + room[RIGHT]) / 2
    return framing(printed, room, np.array([main]), camera.zoomed(least, middle, room[TOP]))
