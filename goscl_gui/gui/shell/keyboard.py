"""Where the focus goes, and which keys are the window's even while text is being typed."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from goscl_gui.gui.shell.actions import Actions
from goscl_gui.gui.shell.workspace import Panel, Workspace

_Key = QKeySequence.StandardKey
_EDITING_KEYS = _Key.Cut, _Key.Copy, _Key.Paste, _Key.SelectAll, _Key.Undo, _Key.Redo


def tab_on(window: QWidget, parts: Sequence[QWidget], forwards: bool) -> bool:
    """Move the focus as the Tab key should, through one part after another. Tell whether it was in any."""
    stops = []
    widget = window.nextInFocusChain()
    while widget is not None and widget is not window:
        if _takes_tab(widget) and widget.focusProxy() is None:
            stops.append(widget)
        widget = widget.nextInFocusChain()
    stops = list(dict.fromkeys(stop for part in parts for stop in stops if part.isAncestorOf(stop)))
    if (focus := window.focusWidget()) not in stops:
        return False
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(focus) + (1 if forwards else -1)) % len(stops)].setFocus(reason)
    return True


def turn_to_panel(workspace: Workspace, by: int) -> None:
    """Move the focus on to the main control of another panel, or of the tab in front."""
    page = workspace.tabs.currentWidget()
    assert page is not None
    focus = workspace.window().focusWidget()
    panes = [part.content if isinstance(part, Panel) else page for part in workspace.parts()]
    panes = [pane for pane in panes if pane is page or (pane.isVisible() and pane.focusProxy())]
    place = next((k + by for k, pane in enumerate(panes) if pane.isAncestorOf(focus)), panes.index(page))
    panes[place % len(panes)].setFocus(Qt.FocusReason.TabFocusReason)


def _takes_tab(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.isVisible() and widget.isEnabled()


class ScopedKeys(QObject):
    """Takes an action's keys away while the focus is outside its scope.

    A native menu bar needs this: that of macOS fires any enabled entry whose key is pressed, wherever the focus is.
    """

    def __init__(self, window: QWidget, commands: Actions) -> None:
        super().__init__(window)
        self._commands = commands
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self) -> None:
        focus = QApplication.focusWidget()
        for spec in self._commands.specs.values():
            if spec.scope is not None:
                action = self._commands[spec.id]
                scopes = [widget for widget in action.associatedObjects() if isinstance(widget, QWidget)]
                is_within = focus is not None and any(scope.isAncestorOf(focus) for scope in scopes)
                action.setShortcuts(spec.shortcuts if is_within else [])


class ShortcutsFirst(QObject):
    """Lets shortcuts such as Ctrl+E and Ctrl+K work in text fields, which on Linux claim them as Emacs does."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.modifiers() == Qt.KeyboardModifier.ControlModifier
            and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            and not any(map(event.matches, _EDITING_KEYS))
        )

    def _watch(self) -> None:
        if isinstance(field := QApplication.focusWidget(), QLineEdit | QAbstractSpinBox):
            field.installEventFilter(self)
