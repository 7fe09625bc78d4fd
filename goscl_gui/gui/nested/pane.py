"""What clicks and keys do in a nested diagram."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from goscl_gui.diagram.geometry import X, lengths, overlap
from goscl_gui.diagram.nested.plan import Plan
from goscl_gui.gui.nested.surface import NestedSurface
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.text import tooltip
from goscl_gui.wording import counted_as, listing

_Key = Qt.Key
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_COST_OF_STRAYING = 2
"""An arrow key goes to the nearest node in its direction, and a step aside counts so many times."""
_REACH = 13.0
"""How far from a node's centre a click still means it."""
_ZOOM_PER_WHEEL_UNIT = 1.0018
_MOST_PHRASES = 12
_IN_CONTEXT_MENU = ("only", "bookmark", "export.objects")


class NestedPane(NestedSurface):
    """A click selects a concept, a double click zooms into its box and out again, and a drag pans."""

    def __init__(self, window: Window) -> None:
        super().__init__(window.store, window.jobs)
        self._commands = window.commands
        self._grip: QPointF | None = None
        self._has_panned = False

    def box_at(self, point: QPointF) -> int | None:
        """Return the outer node whose box holds a point of the widget."""
        if self.plan is None:
            return None
        hits = np.flatnonzero(overlap(self.plan.boxes, np.tile(self._in_plan(point), 2)))
        return self.plan.outer_nodes[hits[0]] if len(hits) else None

    def pair_at(self, point: QPointF) -> tuple[int, int] | None:
        """Return the outer and the inner node at a point of the widget."""
        outer = self.box_at(point)
        if self.plan is None or outer is None:
            return None
        distances = lengths(self.plan.points[self.plan.outer_nodes.index(outer)] - self._in_plan(point))
        return (outer, int(np.nanargmin(distances))) if np.nanmin(distances) <= _REACH else None

    def tip_at(self, point: QPointF) -> str:
        """Say what the node or the box at a point stands for."""
        plan = self.plan
        outer = self.box_at(point)
        if plan is None or outer is None:
            return ""
        nesting = plan.nesting
        subject = plan.scene.subject
        noun = subject.style.noun
        box = nesting.outer.diagram.concepts[outer]
        pair = self.pair_at(point)
        if pair is None:
            return f"{_named(box.phrases, noun)}\n{counted_as(box.support, noun)}"
        support = int(nesting.supports[pair])
        _, inner = pair
        lines = [_named([*box.phrases, *nesting.inner.diagram.concepts[inner].phrases], noun)]
        lines.append(counted_as(support, noun))
        if pair not in plan.pairs:
            reason = "All of them meet further conditions" if support else "Nothing meets these conditions"
            lines.append(f"{reason}, so this is no concept (an unrealised node).")
        elif subject.figures is not None:
            lines.append(subject.figures.sentence(plan.pairs.index(pair)))
        return "\n".join(lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        self._has_panned = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        shift = event.position() - self._grip
        if self._has_panned or shift.manhattanLength() >= QApplication.startDragDistance():
            self._has_panned = True
            self._grip = event.position()
            self.pan_by(shift)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and not self._has_panned:
            self._select_at(event.position())
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.open_box(self.box_at(event.position()) if self.opened is None else None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(_ZOOM_PER_WHEEL_UNIT ** event.angleDelta().y(), event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._select_at(event.pos().toPointF())
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self._commands[id] for id in _IN_CONTEXT_MENU])
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        tip = self.tip_at(event.pos().toPointF())
        QToolTip.showText(event.globalPos(), tip and tooltip(tip), self)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plan = self.plan
        if plan is None:
            return
        selected = self.store.selected
        node = None if selected is None else plan.scene.diagram.node_of.get(selected)
        key = _Key(event.key())
        if key in _ARROWS:
            self.store.select([plan.scene.diagram.concepts[_next_node(plan, node, _ARROWS[key])]])
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Escape) and self.opened is not None:
            self.open_box(None)
        elif key == _Key.Key_Escape:
            self.store.select([])
        elif key in (_Key.Key_Return, _Key.Key_Enter) and node is not None:
            outer, _ = plan.pairs[node]
            self.open_box(outer)

    def _select_at(self, point: QPointF) -> None:
        if self.plan is not None:
            pair = self.pair_at(point)
            self.store.select(concept for concept, own in self.plan.nesting.pair_of.items() if own == pair)

    def _in_plan(self, point: QPointF) -> np.ndarray:
        back, _ = self.camera.inverted()
        at = back.map(point)
        return np.array((at.x(), at.y()))


def _named(phrases: Sequence[str], noun: str) -> str:
    return listing(phrases, _MOST_PHRASES) or f"All {noun}"


def _next_node(plan: Plan, node: int | None, direction: tuple[int, int]) -> int:
    """Return the drawn node that an arrow key leads to. From none, that is the highest."""
    points = plan.scene.points
    is_drawn = ~np.isnan(points[:, X])
    if node is None or not is_drawn[node]:
        return int(is_drawn.argmax())
    across, down = direction
    ahead = (points - points[node]) @ (across, down)
    aside = np.abs((points - points[node]) @ (down, across))
    costs = np.where(ahead > 0, ahead + _COST_OF_STRAYING * aside, np.inf)
    return int(costs.argmin()) if np.isfinite(costs.min()) else node
