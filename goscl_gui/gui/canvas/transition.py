"""From one diagram to the next: where each node starts, and where the camera ends."""

from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.scene import MOST_FITTED, Scene
from goscl_gui.diagram.views.view import CHOSEN
from goscl_gui.document.shown import Shown
from goscl_gui.gui.canvas.backdrop import Picture
from goscl_gui.render.screen.camera import Camera, framing

_MOST_TRACED = 300
_READABLE_ZOOM = 0.4
_ROOMY_ZOOM = 0.55
_MOST_SHRINKING = 0.5
_BESIDE_GROUP = 50
_AROUND_NODE = 45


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
    if another_view or another_table or now.style.layout != was.style.layout or not kept.any():
        return Transition(origins, None, loses_nodes)
    saw_all = bool(_within(room, camera.seen(seen)).all())
    if before.diagram is not shown.diagram and sources:
        camera = camera.moved(*(camera.zoom * (origins[sources[0]] - positions[sources[0]])))
    if len(new):
        goal = _showing(printed, room, np.union1d(new, sources).astype(np.int64), camera, saw_all)
        return Transition(origins, goal, loses_nodes)
    lost = loses_nodes and not _within(room, camera.seen(positions)).any()
    return Transition(origins, None if lost else camera, loses_nodes)


def _within(room: Floats, points: Positions) -> Flags:
    return np.logical_and(points > room[:2], points < room[2:]).sum(axis=1) == 2


def _showing(printed: Scene, room: Floats, nodes: np.ndarray, start: Camera, saw_all: bool) -> Camera:
    """Bring nodes into sight, with the whole diagram or else all above them, if labels can still be read then."""
    if printed.diagram.is_whole or len(printed.points) > MOST_FITTED:
        return framing(printed, room, nodes, start)
    # The printed scene lacks the labels that say what each successor adds, which may stick out at the sides.
    inner = room + min(_BESIDE_GROUP, (room[2] - room[0]) / 8) * np.array((1, 0, -1, 0))
    # Whoever has zoomed in on a part does not want to be taken far out again.
    least = max(min(_READABLE_ZOOM, start.zoom), 0 if saw_all else _MOST_SHRINKING * start.zoom)
    for wider in (None, np.flatnonzero(printed.diagram.above(nodes.tolist()))):
        camera = framing(printed, room, wider, start)
        if camera.zoom >= least:
            aside = framing(printed, inner, nodes, camera)
            return aside if aside.zoom == camera.zoom else camera
    if _MOST_SHRINKING * _ROOMY_ZOOM < start.zoom < _ROOMY_ZOOM:
        start = start.zoomed(_ROOMY_ZOOM, *start.seen(printed.subject.positions[nodes[0]]).tolist())
    camera = framing(printed, inner, nodes, start)
    # Room that is spare below the diagram goes to what is out of sight above.
    _, heights = camera.seen(printed.subject.positions).T
    spare = min(room[3] - _AROUND_NODE - heights.max(), room[1] + _AROUND_NODE - heights.min())
    return camera.moved(0, max(spare, 0))
