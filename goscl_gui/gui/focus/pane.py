"""What clicks and keys do in the Focus view."""

from collections import deque
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QToolTip

from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.path import Path
from goscl_gui.document.edits.focus import as_diagram, show_successors_only, toggle_pin
from goscl_gui.gui.focus.cursor import ARROWS, next_spot, with_role
from goscl_gui.gui.focus.glide import on_screen
from goscl_gui.gui.focus.surface import FocusSurface
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.glossary import glossed
from goscl_gui.gui.widgets.text import menu_text, one_line, tooltip
from goscl_gui.render.focus.draft import REFINEMENT, Command, Spot
from goscl_gui.wording import cut_short

_Key = Qt.Key
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_STEP_BACK = (_Key.Key_Backspace, _Key.Key_Delete)
_OWN_KEYS = (*ARROWS, *_ENTER, *_STEP_BACK, _Key.Key_Space, _Key.Key_Escape)
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_IN_CONTEXT_MENU = ("only", "bookmark", "export.objects", "expand.down", "expand.up", "focus.toggle")
_LONGEST_MENU_TEXT = 60


class FocusPane(FocusSurface):
    """The Focus view. A click follows whatever is under it, and the arrow keys move a cursor that Enter follows."""

    def __init__(self, window: Window) -> None:
        super().__init__(window.store, window.jobs)
        self._commands = window.commands
        self._waiting: deque[tuple[int, str]] = deque()
        """Keys, each with its text, that were pressed for a picture that is still being made."""
        self._is_taking_keys = False
        self.foot.filter.installEventFilter(self)
        self.foot.successors_only.clicked.connect(self._switch)
        window.jobs.changed.connect(self._take_keys)

    def follow(self, spot: Spot) -> None:
        """Do what a click on a spot does."""
        effect = spot.effect
        if isinstance(effect, Path):
            self.store.focus_on(effect.conditions)
        elif isinstance(effect, Folds):
            self.unfold(effect)
        elif effect is Command.PIN:
            self.pin()
        elif effect is Command.SHOW_DIAGRAM:
            self.store.reshape("Show as a Diagram", as_diagram)

    def pin(self, spot: Spot | None = None) -> None:
        """Pin or unpin the concept of a spot, or else the selected one."""
        selected = self.store.selected
        if spot is not None and spot.node is not None:
            path = spot.node.path
            self.store.reshape("Pin or Unpin", lambda shown: toggle_pin(shown, path.concept))
        elif selected is not None:
            self.store.reshape("Pin or Unpin", lambda shown: toggle_pin(shown, selected))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if event.button() == Qt.MouseButton.BackButton:
            self._commands["back"].trigger()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self._commands["forward"].trigger()
        elif event.button() == Qt.MouseButton.LeftButton and spot is not None:
            self.cursor_spot = None
            self.follow(spot)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has put another concept under the pointer, which nobody has chosen.
        spot = self.spot_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton or (spot is not None and isinstance(spot.effect, Folds)):
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        self._hover(None if spot is None or spot.effect is None else spot)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        spot = self.spot_at(event.pos().toPointF())
        at = event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.easel.painting is not None:
            spot = self.cursor_spot or self.easel.painting.picture.card
            at = self.mapToGlobal(self.centre_of(spot))
        self._offer(spot, at)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        spot = self.spot_at(event.pos().toPointF())
        if spot is None or self.easel.painting is None:
            QToolTip.hideText()
        else:
            area = on_screen(spot.box, self.easel.painting).toRect()
            QToolTip.showText(event.globalPos(), tooltip(glossed(self.easel.painting.picture.tip(spot))), self, area)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_letter = event.text().isprintable() and bool(event.text().strip())
        if event.modifiers() & _COMMAND_KEYS or not (is_letter or event.key() in _OWN_KEYS):
            return
        self._waiting.append((event.key(), event.text()))
        self._take_keys()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Hand Down, Enter and Escape over from the filter."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() not in (_Key.Key_Down, _Key.Key_Escape, *_ENTER) or event.modifiers() & _COMMAND_KEYS:
            return False
        self.setFocus()
        self.cursor_spot = None
        self.keyPressEvent(event)
        return True

    def _take_keys(self) -> None:
        """Act on the keys that wait, for as long as the picture is the one that they were meant for."""
        if self._is_taking_keys or not self._waiting:
            return
        if self.store.shown.focus is None or not self.isVisible():
            self._waiting.clear()
        self._is_taking_keys = True
        try:
            while self._waiting and (self._is_letter(self._waiting[0][0]) or not self.easel.is_busy):
                if self._is_letter(self._waiting[0][0]) and self.store.is_changing:
                    break
                self._take_key(*self._waiting.popleft())
        finally:
            self._is_taking_keys = False

    @staticmethod
    def _is_letter(key: int) -> bool:
        return key not in _OWN_KEYS

    def _take_key(self, key: int, text: str) -> None:
        if self._is_letter(key):
            self.foot.filter.setFocus()
            self.foot.filter.setText(self.foot.filter.text() + text)
            return
        assert self.easel.painting is not None
        picture = self.easel.painting.picture
        path = self.easel.painting.refinements.focus.path
        self.finish_moving()
        if key in ARROWS:
            self.cursor_spot = next_spot(picture, self.cursor_spot, key)
        elif key in _ENTER:
            matches = with_role(picture, REFINEMENT) if self.store.folds.typed else []
            if spot := self.cursor_spot or next(iter(matches), None):
                self.follow(spot)
        elif key in _STEP_BACK:
            self.store.focus_on(path.conditions[:-1])
        elif key == _Key.Key_Space:
            self.pin(self.cursor_spot)
        else:
            self.cursor_spot = None
            self.foot.filter.clear()
            self.unfold(Folds(successors_only=self.store.folds.successors_only))
        self.setAccessibleDescription(picture.tip(self.cursor_spot or picture.card))

    def _hover(self, spot: Spot | None) -> None:
        if spot is not self.hovered:
            self.hovered = spot
            self.update()
        self.setCursor(Qt.CursorShape.ArrowCursor if spot is None else Qt.CursorShape.PointingHandCursor)

    def _switch(self, wanted: bool) -> None:
        self.store.edit("Next Steps Only", lambda document: show_successors_only(document, wanted))

    def _offer(self, spot: Spot | None, at: QPoint) -> None:
        """Show the context menu: what can be done with another concept, or else with the focus."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        focus = self.store.shown.focus
        if spot is not None and spot.node is not None and spot.effect is not None:
            menu.addAction("&Go There", partial(self.follow, spot))
            menu.addAction("&Pin or Unpin", partial(self.pin, spot))
        elif focus is not None:
            menu.addActions([self._commands[id] for id in ("focus.pin", *_IN_CONTEXT_MENU)])
            menu.addSeparator()
            # Every chosen condition can be removed here, also one whose chip has no room.
            for condition, phrase in zip(focus.path.chosen, focus.path.phrases, strict=True):
                text = menu_text(cut_short(one_line(f"Remove {phrase}"), _LONGEST_MENU_TEXT))
                menu.addAction(text, partial(self.store.focus_on, focus.path.without(condition).conditions))
        menu.popup(at)
