"""The files that were opened or saved last."""

from pathlib import Path

from PySide6.QtCore import QSettings

from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.file_dialogs import remember_folder
from goscl_gui.gui.widgets.text import menu_text

_KEY = "recent"
_MOST = 10


def recent_files() -> list[Path]:
    """Return the recent files, the latest first. Some may be gone."""
    stored = QSettings().value(_KEY) or []
    return [Path(str(name)) for name in (stored if isinstance(stored, list) else [stored])]


def remember(path: Path) -> None:
    """Put a file first among the recent ones."""
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue(_KEY, list(map(str, paths))[:_MOST])
    remember_folder(path.parent)


def install(window: Window) -> None:
    """Add the menu of recent files to the window."""
    menu = window.commands.menu("File/Open &Recent", 20)
    store = window.store

    def fill() -> None:
        menu.clear()
        paths = recent_files()
        for number, path in enumerate(paths, 1):
            action = menu.addAction(f"&{number % 10}  {menu_text(f'{path.name}  —  {path.parent.name}')}")
            action.setStatusTip(str(path))
            action.triggered.connect(lambda _=False, path=path: window.open_requested.emit(str(path)))
        menu.addSeparator()
        clear = menu.addAction("Clear the List" if paths else "No Recent Files")
        clear.setEnabled(bool(paths))
        clear.triggered.connect(lambda: QSettings().remove(_KEY))

    menu.aboutToShow.connect(fill)
    store.renamed.connect(lambda: remember(store.path) if store.path else None)
    fill()
