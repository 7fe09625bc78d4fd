"""Mouse, touch and keys on the canvas."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QSettings, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGestureEvent, QMenu, QPinchGesture, QToolTip

from goscl_gui.diagram.arrow_keys import walk
from goscl_gui.diagram.drag import MODES, Drag
from goscl_gui.diagram.grid import GRID
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.views.view import FINDINGS
from goscl_gui.document.edits.appearance import move_nodes
from goscl_gui.document.edits.visible_concepts import collapse, expand
from goscl_gui.gui.canvas.canvas import Canvas
from goscl_gui.gui.canvas.gestures import Gesture, grab_label, grab_node, pan, steer
from goscl_gui.gui.canvas.tips import control_tip, label_tip, node_tip
from goscl_gui.gui.shell.actions import Actions
from goscl_gui.gui.widgets.text import tooltip
from goscl_gui.model.concept import Concept
from goscl_gui.render.screen.controls import Control
from goscl_gui.render.screen.frame import Frame

_Key = Qt.Key
_Type = QEvent.Type
_Modifier = Qt.KeyboardModifier
_Cursor = Qt.CursorShape
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_SEVERAL = _Modifier.ControlModifier | _Modifier.ShiftModifier
_ZOOM_OF_NOTCH = 1.2
_PAGE = 0.6


class Handling(QObject):
    """Turns the canvas's events into selections, gestures and moves of the camera."""

    def __init__(self, canvas: Canvas, commands: Actions | None = None) -> None:
        """Without the window's `commands` there is no context menu and no copying."""
        super().__init__(canvas)
        self._canvas = canvas
        self._store = canvas.store
        self._commands = commands
        mode = QSettings().value("drag/mode")
        self.mode = str(mode) if mode in MODES else MODES[0]
        self.snaps = bool(QSettings().value("drag/snap", True, bool))
        self._gesture: Gesture | None = None
        self._pinned: set[Concept] = set()
        """The concepts that stay selected while the arrow keys walk on."""
        self._handlers: dict[QEvent.Type, Callable[[Frame, Any], object]] = {
            _Type.MouseButtonPress: self._press,
            _Type.MouseButtonDblClick: self._double_click,
            _Type.MouseMove: self._move,
            _Type.MouseButtonRelease: self._release,
            _Type.Leave: lambda frame, event: canvas.hover(None),
            _Type.Wheel: self._wheel,
            _Type.NativeGesture: self._native_gesture,
            _Type.Gesture: self._pinch,
            _Type.KeyPress: self._key,
            _Type.ContextMenu: self._context_menu,
            _Type.ToolTip: self._tip,
        }
        # This is for touch screens. On macOS it would take over the trackpad's own gestures, and misplace them.
        if sys.platform != "darwin":
            canvas.grabGesture(Qt.GestureType.PinchGesture)
        canvas.installEventFilter(self)
        canvas.stage.staged.connect(self._follow_stage)

    def choose(self, mode: str, snaps: bool) -> None:
        self.mode = mode
        self.snaps = snaps
        QSettings().setValue("drag/mode", mode)
        QSettings().setValue("drag/snap", snaps)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        handler = self._handlers.get(event.type())
        if handler is None or self._canvas.frame is None or handler(self._canvas.frame, event) is False:
            return False
        event.accept()
        return True

    def _follow_stage(self, before: Any) -> None:
        # A gesture names nodes by their numbers, which mean nothing in another diagram.
        if before is None or self._canvas.stage.shown is None or before.diagram is not self._canvas.stage.shown.diagram:
            self._gesture = None
            self._pinned = set()

    def _hit(self, frame: Frame, point: QPointF) -> tuple[Control | None, int | None, Label | None]:
        x, y = point.x(), point.y()
        if self._on_minimap(frame, point):
            return None, None, None
        node = frame.node_at(x, y)
        within = node is not None and np.hypot(*(frame.figure.points[node] - (x, y))) <= frame.figure.radii[node] + 1
        control = None if within else next((c for c in self._canvas.controls if c.holds(x, y)), None)
        if control is not None:
            return control, control.node, None
        label = frame.label_at(x, y) if node is None else None
        return None, node if label is None else label.node, label

    def _on_minimap(self, frame: Frame, point: QPointF) -> bool:
        return self._canvas.minimap is not None and self._canvas.minimap.place(frame).contains(point)

    def _press(self, frame: Frame, event: QMouseEvent) -> None:
        if self._gesture is not None or event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            return
        canvas = self._canvas
        point = event.position()
        is_left = event.button() == Qt.MouseButton.LeftButton
        gesture = self._gesture = Gesture(point)
        control, node, label = self._hit(frame, point) if is_left else (None, None, None)
        several = bool(event.modifiers() & _SEVERAL)
        if is_left and self._on_minimap(frame, point):
            steer(canvas, gesture)
        elif control is not None:
            gesture.click = lambda: self._operate(frame, control.node, control.downwards, control.hidden > 0)
        elif node is not None:
            gesture.click = lambda: self._click_node(frame, node, several)
            if label is None:
                gesture.move = partial(grab_node, canvas, gesture, node, self.mode, self.snaps)
            else:
                gesture.move = partial(grab_label, canvas, gesture, label)
        else:
            pan(canvas, gesture)
            if is_left and not several:
                gesture.click = lambda: self._store.select(())

    def _double_click(self, frame: Frame, event: QMouseEvent) -> None:
        control, node, _ = self._hit(frame, event.position())
        if control is None and node is not None and event.button() == Qt.MouseButton.LeftButton:
            self._operate(frame, node, True, True)
        elif control is None or control.hidden:
            # The control that collapses may just have taken the place of the one that was clicked.
            self._press(frame, event)

    def _move(self, frame: Frame, event: QMouseEvent) -> None:
        gesture = self._gesture
        point = event.position()
        if gesture is not None and not event.buttons():
            # The release went elsewhere, such as to a dialog that opened.
            self._release(frame, event)
        elif gesture is None:
            control, node, _ = self._hit(frame, point)
            self._canvas.hover(node, control)
            self._canvas.setCursor(_Cursor.ArrowCursor if node is None else _Cursor.PointingHandCursor)
        elif gesture.is_drag or (point - gesture.start).manhattanLength() >= QApplication.startDragDistance() / 2:
            gesture.is_drag = True
            self._canvas.setCursor(_Cursor.ClosedHandCursor)
            gesture.move(point)

    def _release(self, frame: Frame, event: QMouseEvent) -> None:
        if self._gesture is not None and not event.buttons():
            gesture = self._gesture
            self._gesture = None
            self._canvas.unsetCursor()
            (gesture.drop if gesture.is_drag else gesture.click)()

    def _click_node(self, frame: Frame, node: int, several: bool) -> None:
        deck = frame.scene.subject.deck
        if deck is not None and not several and self._store.shown.document.view.kind == FINDINGS:
            self._store.focus_on(deck.faces[node].description.conditions)
        else:
            self._select(frame, node, several)

    def _select(self, frame: Frame, node: int, several: bool = False) -> None:
        concept = frame.scene.diagram.concepts[node]
        selection = self._store.selection if several else ()
        self._store.select([c for c in selection if c != concept] if concept in selection else [*selection, concept])

    def _operate(self, frame: Frame, node: int, downwards: bool, expands: bool) -> None:
        concept = frame.scene.diagram.concepts[node]
        edit = expand if expands else collapse
        self._store.select([concept])
        self._store.reshape(
            "Expand" if expands else "Collapse",
            lambda shown: edit(shown, [concept] if concept.context is shown.context else [], downwards),
        )

    def _wheel(self, frame: Frame, event: QWheelEvent) -> None:
        # Two fingers on a trackpad scroll, as they do everywhere; a wheel zooms.
        scrolls = event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers() & _Modifier.ControlModifier
        if scrolls:
            step = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self._canvas.shift_by(step.x(), step.y())
        elif abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            self._canvas.shift_by(event.angleDelta().x() / 2, 0)
        else:
            self._canvas.zoom_by(_ZOOM_OF_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def _native_gesture(self, frame: Frame, event: QNativeGestureEvent) -> None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._canvas.zoom_by(1 + event.value(), event.position())
        elif event.gestureType() == Qt.NativeGestureType.SmartZoomNativeGesture:
            self._canvas.fit()

    def _pinch(self, frame: Frame, event: QGestureEvent) -> None:
        pinch = event.gesture(Qt.GestureType.PinchGesture)
        # The event that ends a pinch repeats its last factor.
        if isinstance(pinch, QPinchGesture) and pinch.state() != Qt.GestureState.GestureFinished:
            self._abandon()
            self._canvas.zoom_by(pinch.scaleFactor(), self._canvas.mapFromGlobal(pinch.centerPoint()))

    def _abandon(self) -> None:
        self._gesture = None
        self._canvas.end_preview()

    def _key(self, frame: Frame, event: QKeyEvent) -> bool:
        canvas = self._canvas
        key = _Key(event.key())
        nodes = self._canvas.selected_nodes
        modifiers = event.modifiers() & ~_Modifier.KeypadModifier
        if self._gesture is not None:
            if key == _Key.Key_Escape:
                self._abandon()
        elif key in _ARROWS and modifiers == _Modifier.ShiftModifier and nodes:
            self._nudge(nodes[-1], *_ARROWS[key])
        elif event.matches(QKeySequence.StandardKey.Copy) and self._commands is not None:
            self._commands["copy.diagram"].trigger()
        elif modifiers:
            return False
        elif key in _ARROWS:
            node = walk(frame.scene.diagram, frame.scene.subject.positions, nodes[-1], *_ARROWS[key]) if nodes else 0
            concept = frame.scene.diagram.concepts[node]
            self._pinned.intersection_update(self._store.selection)
            self._store.select([*(c for c in self._store.selection if c in self._pinned and c != concept), concept])
            canvas.reveal(node)
        elif key == _Key.Key_Space and nodes:
            self._pinned ^= {frame.scene.diagram.concepts[nodes[-1]]}
        elif key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self._canvas.shift_by(0, _PAGE * frame.height * (1 if key == _Key.Key_PageUp else -1))
        elif key in (_Key.Key_Return, _Key.Key_Enter) and nodes:
            self._operate(frame, nodes[-1], True, True)
        elif key == _Key.Key_Escape:
            self._pinned.clear()
            self._store.select(())
        else:
            return False
        return True

    def _nudge(self, node: int, dx: int, dy: int) -> None:
        if self._canvas.stage.is_editable:
            shown = self._store.shown
            positions = Drag(shown.diagram, shown.positions, node, self.mode, shown.deck).to(GRID * dx, GRID * dy)
            if not np.array_equal(positions, shown.positions):
                self._store.edit("Move Node", lambda document: move_nodes(document, positions))

    def _context_menu(self, frame: Frame, event: QContextMenuEvent) -> None:
        canvas = self._canvas
        commands = self._commands
        nodes = self._canvas.selected_nodes
        at = event.pos()
        if commands is None:
            return
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            node = nodes[-1] if nodes else None
            at = at if node is None else canvas.centre_of(frame.scene.diagram.concepts[node])
        else:
            node = self._hit(frame, QPointF(at))[1]
        if node is not None and node not in nodes:
            self._select(frame, node)
        menu = QMenu(canvas)
        menu.aboutToHide.connect(menu.deleteLater)
        specs = [s for s in commands.specs.values() if s.scope is canvas and node is not None]
        specs.sort(key=lambda spec: spec.rank)
        for spec, before in zip(specs, specs[:1] + specs, strict=False):
            if spec.rank // 100 != before.rank // 100:
                menu.addSeparator()
            menu.addAction(commands[spec.id])
        if not specs:
            menu.addActions([commands[id] for id in ("zoom.fit", "layout.again", "copy.diagram", "export.diagram")])
        menu.popup(canvas.mapToGlobal(at))

    def _tip(self, frame: Frame, event: QHelpEvent) -> None:
        control, node, label = self._hit(frame, QPointF(event.pos()))
        subject = frame.scene.subject
        if node is None:
            QToolTip.hideText()
            return
        if control is not None:
            text = control_tip(control)
        elif label is not None:
            text = label_tip(subject, label)
        else:
            text = node_tip(subject, node)
        QToolTip.showText(event.globalPos(), tooltip(text), self._canvas)
