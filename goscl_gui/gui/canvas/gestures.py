"""What a drag on the canvas does: pan, steer by the minimap, or move a node or a label."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from goscl_gui.diagram.drag import Drag
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.document.edits.appearance import move_label, move_nodes
from goscl_gui.gui.canvas.canvas import Canvas


class Gesture:
    """From a press to its release: a click, unless the pointer goes far enough to make it a drag."""

    def __init__(self, start: QPointF) -> None:
        self.start = start
        self.is_drag = False
        self.click: Callable[[], object] = lambda: None
        self.move: Callable[[QPointF], object] = lambda point: None
        self.drop: Callable[[], object] = lambda: None


def pan(canvas: Canvas, gesture: Gesture) -> None:
    """Have a drag move the whole picture."""
    last = gesture.start

    def move(point: QPointF) -> None:
        nonlocal last
        canvas.shift_by(point.x() - last.x(), point.y() - last.y())
        last = point

    gesture.move = move


def steer(canvas: Canvas, gesture: Gesture) -> None:
    """Keep in the middle of the canvas what the pointer is at on the minimap."""
    minimap = canvas.minimap

    def move(point: QPointF) -> None:
        assert canvas.frame is not None and minimap is not None
        shift = QPointF(canvas.rect().center()) - minimap.to_canvas(canvas.frame).map(point)
        canvas.shift_by(shift.x(), shift.y())

    gesture.move = move
    move(gesture.start)


def grab_node(canvas: Canvas, gesture: Gesture, node: int, mode: str, snaps: bool, point: QPointF) -> None:
    """Have a drag move a node, and the nodes that go with it in this mode."""
    canvas.finish_moving()
    frame = canvas.frame
    if frame is None or not canvas.stage.is_editable:
        return
    start = canvas.store.shown.positions
    held = frame.camera.position(gesture.start.x(), gesture.start.y())
    drag = Drag(frame.scene.diagram, start, node, mode, frame.scene.subject.deck)
    moving = np.zeros(len(start), np.bool_)
    moving[drag.moving] = True
    positions = start

    def move(point: QPointF) -> None:
        nonlocal positions
        assert canvas.frame is not None
        dx, dy = canvas.frame.camera.position(point.x(), point.y()) - held
        positions = drag.to(dx, dy, snaps)
        # A card may push others aside, which the still image of the rest does not show.
        only_they_move = np.array_equal(positions[~moving], start[~moving])
        canvas.preview(moving if only_they_move else None, positions=positions)

    def drop() -> None:
        if canvas.stage.is_editable and not np.array_equal(positions, start):
            canvas.preview(positions=positions)
            canvas.store.edit("Move Node", lambda document: move_nodes(document, positions))
        else:
            canvas.end_preview()

    gesture.move = move
    gesture.drop = drop
    move(point)


def grab_label(canvas: Canvas, gesture: Gesture, label: Label, point: QPointF) -> None:
    """Have a drag move a label."""
    frame = canvas.frame
    if frame is None or not canvas.stage.is_editable:
        return
    others = [other for other in frame.scene.labels if (other.node, other.kind) != (label.node, label.kind)]
    moving = np.arange(len(frame.positions)) == label.node
    moved = label

    def move(point: QPointF) -> None:
        nonlocal moved
        shift = (point - gesture.start) / frame.figure.scale
        moved = label._replace(x=label.x + shift.x(), y=label.y + shift.y(), leader=True)
        canvas.preview(moving, scene=replace(frame.scene, labels=[*others, moved]), positions=frame.positions)

    def drop() -> None:
        canvas.end_preview()
        if canvas.stage.is_editable:
            canvas.preview(scene=replace(frame.scene, labels=[*others, moved]))
            centre = moved.x + moved.width / 2, moved.y + moved.height / 2
            canvas.store.edit("Move Label", lambda document: move_label(document, label.node, label.kind, centre))

    gesture.move = move
    gesture.drop = drop
    move(point)
