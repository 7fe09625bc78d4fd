"""From one diagram to the next: where each node starts, and where the camera ends."""

from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.graph import Positions
from goscl_gui.diagram.scene import Scene
from goscl_gui.diagram.views import CHOSEN
from goscl_gui.document.showing import Shown
from goscl_gui.kernels.extents import Numbers
from goscl_gui.render.camera import Camera, framing

_MOST_TRACED = 300


class Transition(NamedTuple):
    origins: Positions
    camera: Camera | None
    """None if the new diagram is to be fitted."""
    loses_nodes: bool


def transition(
    before: Shown, seen: Positions, shown: Shown, printed: Scene, camera: Camera, room: Numbers, anchor: int | None
) -> Transition:
    """Plan the way from `before`, whose nodes are `seen` at some positions. The node `anchor` stays put on screen."""
    if before.diagram is shown.diagram:
        places = np.arange(len(seen))
    else:
        place_of = {name: place for place, name in enumerate(before.document.visible)}
        places = np.array([place_of.get(name, -1) for name in shown.document.visible])
    kept, positions = places >= 0, shown.positions
    origins, new = np.where(kept[:, None], seen[places], positions), np.flatnonzero(~kept)
    sources = [] if anchor is None or not kept[anchor] else [anchor]
    for node in new.tolist() if len(new) <= _MOST_TRACED else ():
        # A new node grows out of the selected one, or else out of a neighbour that was there.
        near = [*shown.diagram.uppers(node).tolist()[::-1], *shown.diagram.lowers(node).tolist()]
        source = anchor if anchor in near and kept[anchor] else next((other for other in near if kept[other]), None)
        if source is not None:
            origins[node] = origins[source]
            sources.append(source)

    was, now, loses_nodes = before.document, shown.document, bool(kept.sum() < len(seen))
    stayed = int((kept & (origins == positions).all(axis=1)).sum())
    another_view = now.view != was.view and now.view.kind != CHOSEN
    another_table = shown.context is not before.context and 2 * stayed < max(len(seen), len(positions))
    if another_view or another_table or now.style.layout != was.style.layout or not kept.any():
        return Transition(origins, None, loses_nodes)
    if before.diagram is not shown.diagram and sources:
        camera = camera.moved(*(camera.zoom * (origins[sources[0]] - positions[sources[0]])))
    if len(new):
        return Transition(
            origins, framing(printed, room, np.union1d(new, sources).astype(np.int64), camera), loses_nodes
        )
    points = camera.seen(positions)
    lost = loses_nodes and not ((points > room[:2]) & (points < room[2:])).all(axis=1).any()
    return Transition(origins, None if lost else camera, loses_nodes)
