"""Actions as rows of data. Menu, toolbar, context menu and shortcut share one QAction for each."""

import sys
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton, QWidget

from goscl_gui.gui.shell.toolbar import Toolbar
from goscl_gui.gui.widgets.icons import icon, paint_stock_icons
from goscl_gui.gui.widgets.text import with_mnemonics

MENUS = ("&File", "&Edit", "&Table", "&Lattice", "&Go", "&View", "&Style", "T&ools", "&Help")

Keys = str | QKeySequence.StandardKey

_KEYS_ON_A_MAC = {
    "Ctrl+M": "Ctrl+Shift+J",  # ⌘M minimises the window.
    "Alt+Left": "Ctrl+[",  # ⌥ with an arrow key moves by a word.
    "Alt+Right": "Ctrl+]",
}


@dataclass(frozen=True)
class ActionSpec:
    """An action's text, place in the menus, keys, and what it does."""

    id: str
    text: str
    menu: str
    """Such as "View", or "Style/Layout" for a submenu, which stands where its first action would."""
    rank: int
    """Orders a menu. A separator stands between different hundreds."""
    run: Callable[[], object]
    keys: tuple[Keys, ...] = ()
    tip: str = ""
    icon: str = ""
    toolbar: int | None = None
    """Its rank in the toolbar, if it is there."""
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    exclusive: bool = False
    """Whether it is one of its menu's alternatives, of which at most one is checked."""
    needs_table: bool = True
    """If so, it is disabled until a table is open, and `enabled` and `checked` are not called till then."""
    scope: QWidget | None = None
    """The keys work only while the focus is within this widget, as plain keys such as Delete should."""

    @property
    def shortcuts(self) -> list[QKeySequence]:
        """All ways to press its keys on this system, the usual one first."""
        return list(dict.fromkeys(key for keys in self.keys for key in bindings(keys)))


def bindings(keys: Keys) -> list[QKeySequence]:
    """Return the ways to press these keys. Backspace counts as Delete, which is what a Mac's keyboard calls it."""
    if isinstance(keys, str):
        if sys.platform == "darwin":
            keys = _KEYS_ON_A_MAC.get(keys, keys)
        return [QKeySequence(each) for each in dict.fromkeys((keys, keys.replace("Delete", "Backspace")))]
    return QKeySequence.keyBindings(keys)


class _Ranked:
    """Keeps a menu or toolbar in order of rank, whatever the order in which it is filled."""

    def __init__(self, widget: QMenu | QToolBar) -> None:
        self._widget = widget
        self._entries: list[tuple[float, QAction]] = []

    def insert(self, rank: float, action: QAction) -> None:
        group = rank // 100 * 100
        if not any(other // 100 * 100 == group for other, _ in self._entries):
            separator = QAction(self._widget)
            separator.setSeparator(True)
            self._place(group, separator)
        self._place(rank, action)
        for place, (_, entry) in enumerate(self._entries):
            if entry.isSeparator():
                entry.setVisible(place > 0)

    def _place(self, rank: float, action: QAction) -> None:
        place = bisect_right(self._entries, rank, key=lambda entry: entry[0])
        if place < len(self._entries):
            self._widget.insertAction(self._entries[place][1], action)
        else:
            self._widget.addAction(action)
        self._entries.insert(place, (rank, action))


class Actions:
    """The window's actions by their ids, and the menus and the toolbar that show them."""

    def __init__(self, window: QMainWindow, toolbar: Toolbar, has_table: Callable[[], bool]) -> None:
        self._window = window
        self._toolbar = toolbar
        self._has_table = has_table
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}
        self._ranked = {name: _Ranked(menu) for name, menu in self._menus.items()}
        self._ranked_tools = _Ranked(toolbar)
        self._tools: list[tuple[QAction, Callable[[], bool]]] = []
        self._tool_icons: dict[QToolButton, str] = {}
        self._alternatives: dict[str, QActionGroup] = {}
        self.after_typing: Callable[[Callable[[], object]], object] = lambda call: call()
        """Calls its argument once a half-typed cell is in the table, and not at all if the cell is refused."""
        self._of_table: set[str] = set()
        """The menus whose entries need a table."""
        self.specs: dict[str, ActionSpec] = {}
        self._actions: dict[str, QAction] = {}

    def __getitem__(self, id: str) -> QAction:
        return self._actions[id]

    def add(self, *specs: ActionSpec) -> None:
        for spec in specs:
            action = QAction(spec.text, self._window, checkable=spec.checked is not None, statusTip=spec.tip)
            action.setShortcuts(spec.shortcuts)
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            tip = spec.tip or action.iconText()
            action.setToolTip(f"{tip} ({shortcut})" if shortcut else tip)
            action.setIconVisibleInMenu(False)
            action.triggered.connect(lambda _=False, spec=spec: self._run(spec))
            if spec.exclusive:
                if spec.menu not in self._alternatives:
                    self._alternatives[spec.menu] = QActionGroup(self._window)
                action.setActionGroup(self._alternatives[spec.menu])
            if spec.scope is not None:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                spec.scope.addAction(action)
            self.specs[spec.id] = spec
            self._actions[spec.id] = action
            if spec.needs_table:
                self._of_table.add(spec.menu)
            self.menu(spec.menu, spec.rank)
            self._ranked[spec.menu].insert(spec.rank, action)
            if spec.toolbar is not None:
                self._ranked_tools.insert(spec.toolbar, action)

    def menu(self, path: str, rank: int = 0) -> QMenu:
        """Return a menu; a submenu that does not exist yet is made, at this rank."""
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            menu = self._menus[path] = QMenu(title, self.menu(parent, rank))
            self._ranked[path] = _Ranked(menu)
            self._ranked[parent].insert(rank, menu.menuAction())
        return self._menus[path]

    def add_tool(self, widget: QWidget, rank: int, applies: Callable[[], bool] = lambda: True) -> None:
        """Put a widget in the toolbar, to be seen while a table is open and it `applies`."""
        action = self._toolbar.addWidget(widget)
        self._toolbar.removeAction(action)
        self._ranked_tools.insert(rank, action)
        self._tools.append((action, applies))

    def add_menu_tool(self, path: str, tip: str, rank: int, applies: Callable[[], bool] = lambda: True) -> None:
        """Put a button in the toolbar that opens a menu. It has that menu's title, and the icon of that name."""
        title = path.rpartition("/")[2]
        button = self._toolbar.menu_button(title, self.menu(path))
        button.setToolTip(tip)
        self._tool_icons[button] = title.lower()
        self.add_tool(button, rank, applies)

    def in_menu_order(self) -> list[ActionSpec]:
        titles = list(self._menus)
        return sorted(self.specs.values(), key=lambda spec: (titles.index(spec.menu.partition("/")[0]), spec.rank))

    def assign_mnemonics(self) -> None:
        for menu in self._menus.values():
            entries = [action for action in menu.actions() if not action.isSeparator()]
            for action, text in zip(entries, with_mnemonics([action.text() for action in entries]), strict=True):
                action.setText(text)

    def refresh(self) -> None:
        has_table = self._has_table()
        for spec in self.specs.values():
            action = self._actions[spec.id]
            usable = has_table or not spec.needs_table
            action.setEnabled(usable and bool(spec.enabled()))
            if spec.checked is not None:
                action.setChecked(usable and spec.checked())
        for path, menu in self._menus.items():
            if "/" in path:
                menu.setEnabled(has_table or path not in self._of_table)
        for action, applies in self._tools:
            action.setVisible(has_table and applies())

    def paint_icons(self) -> None:
        """Draw the icons in the colours of the present theme."""
        for spec in self.specs.values():
            if spec.icon:
                self._actions[spec.id].setIcon(icon(spec.icon))
        for button, name in self._tool_icons.items():
            button.setIcon(icon(name))
        paint_stock_icons(self._window)

    def _run(self, spec: ActionSpec) -> None:
        self.after_typing(spec.run)
        self.refresh()
