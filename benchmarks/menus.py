"""Every menu entry on large tables, with its dialogs accepted as they come: the time, and the longest stall.

    python benchmarks/menus.py [FILE]...

Without files it makes mixed tables of 300, 100,000 and 1,000,000 rows, and one of 100,000 columns. Cells are in
milliseconds, as in window.py. An entry that edits is undone, which counts for its stall. Work that lasts over
twenty seconds is cancelled.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit
from session import BACKGROUND, session
from tables import print_table, small_to_large, wide_table

from goscl_gui.gui.table_editor.grid import Grid

# These put another table in the place of the one that is measured.
LEFT_OUT = "quit", "new", "open", "clipboard", "sample.", "generate", "import.documents", "print"
PATIENCE = 20


def finish(user, folder, ignoring):
    """Accept each dialog that comes, until no job is left."""
    start, dialogs = perf_counter(), 0
    while user.dialog() or user.window.jobs.running.keys() - set(ignoring):
        user.spin(0.002)
        dialog = user.dialog()
        if perf_counter() - start > PATIENCE:
            for key in user.window.jobs.running:
                user.window.jobs.cancel(key)
        if dialog is None or (user.window.jobs.running.keys() - set(BACKGROUND) and perf_counter() - start < PATIENCE):
            continue
        if (dialogs := dialogs + 1) > 3:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            path = Path(tempfile.mkdtemp(dir=folder), "saved") if saving else next(Path(folder).glob("*/*.toml"), None)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            (dialog.accept if path else dialog.reject)()
        else:
            if isinstance(dialog, QInputDialog):
                dialog.setTextValue("another name")
            QTest.keyClick(dialog, Qt.Key.Key_Return)


def uses(user, folder, path):
    """Yield each feature's name, a function that uses it, and the jobs that it need not wait for."""
    store, commands, grid = user.store, user.window.commands, user.window.findChild(Grid)

    def choose(id, ignoring):
        user.choose(id)
        finish(user, folder, ignoring)

    yield "open", partial(user.open, path), BACKGROUND
    for id in [id for id in commands.specs if not id.startswith(LEFT_OUT)]:
        user.choose("tab.table" if id.startswith("table.") else "tab.rules" if "rules" in id else "tab.diagram")
        if id.startswith("table."):
            grid.setFocus()
            grid.setCurrentIndex(grid.model().index(5, min(5, len(store.document.table.columns) - 2)))
        store.select(store.shown.diagram.concepts[1:3][: 1 + (id in ("join", "meet"))])
        user.wait()
        if commands[id].isEnabled():
            ignoring = set(BACKGROUND) - {id}
            yield id, partial(choose, id, ignoring), ignoring
    user.choose("tab.table")
    yield "select all cells", grid.selectAll, BACKGROUND
    yield "type a cell", partial(grid.model().setData, grid.model().index(5, 2), "1"), BACKGROUND
    yield "open the project", partial(user.open, store.path), BACKGROUND


def main():
    with tempfile.TemporaryDirectory() as folder, session() as user:
        paths, cells = list(map(Path, sys.argv[1:])) or [*small_to_large(folder), wide_table(folder, 100_000)], {}
        stack = user.store.undo_stack

        def undo_all():
            finish(user, folder, BACKGROUND)
            while stack.canUndo():
                stack.undo()

        for column, path in enumerate(paths):
            for name, use, ignoring in uses(user, folder, path):
                took, stall = user.timed(use, ignoring)
                stall = max(stall, user.timed(undo_all)[1] if stack.canUndo() or user.dialog() else 0)
                cells.setdefault(name, [""] * len(paths))[column] = f"{1000 * took:,.0f} ({1000 * stall:.0f})"
        print_table(paths, cells)


if __name__ == "__main__":
    main()
