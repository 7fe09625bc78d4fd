"""Editing and saving a tall and a wide table in the real window.

    QT_QPA_PLATFORM=offscreen python benchmarks/editing.py [ROWS] [COLUMNS]

For each step it prints the seconds until the document has changed, the seconds until all jobs are done, and the
longest time for which the window's thread did not answer.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from goscl_gui.document.document import Document
from goscl_gui.document.opening import Opened
from goscl_gui.gui.application import configure
from goscl_gui.gui.assembly import make_window
from goscl_gui.gui.editing.grid import Grid
from goscl_gui.gui.editing.scale_dialog import ScaleDialog
from goscl_gui.model.scales import Binary, Interval, Nominal
from goscl_gui.model.table import Column, Table


def tall(height):
    random = np.random.default_rng(0)
    numbers = [f"{k / 1000:.3f}" for k in range(height)]
    columns = (
        Column.from_codes(0, "mass", numbers, random.permutation(height).astype(np.int32), Interval((10.0, 100.0))),
        Column.from_codes(1, "fur", ["", "X"], random.integers(0, 2, height, np.int32), Binary()),
        Column.from_codes(2, "colour", list("abcde"), random.integers(0, 5, height, np.int32), Nominal()),
    )
    return Table(np.arange(height, dtype=np.int32), columns, tuple(f"g{g}" for g in range(height)))


def wide(width, height=20_000):
    random, binary, ones = np.random.default_rng(0), Binary(), np.ones(2, np.int32)
    rows = np.sort(random.integers(0, height // 2, (width, 2), np.int32) * 2 + np.arange(2, dtype=np.int32))
    columns = tuple(Column(m, f"m{m}", binary, ("", "X"), rows[m], ones) for m in range(width))
    return Table(np.arange(height, dtype=np.int32), columns)


def measure(window, name, step):
    before = window.store.document if window.store.is_open else None
    start, changed = time.perf_counter(), None
    step()
    last = time.perf_counter()
    stall, idle = last - start, 0
    while idle < 5:
        time.sleep(0.002)
        QApplication.processEvents()
        now = time.perf_counter()
        stall, last, idle = max(stall, now - last), now, 0 if window.jobs.running else idle + 1
        if changed is None and window.store.is_open and window.store.document is not before:
            changed = now - start
    print(f"{name:24}{f'{changed:.2f}' if changed else '':>8}{last - start:8.2f}{1000 * stall:8.0f} ms", flush=True)


def run(window, table, path):
    grid, action = window.findChild(Grid), lambda id: window.commands[id].trigger

    def scroll():
        for bar in (grid.verticalScrollBar(), grid.horizontalScrollBar()):
            bar.setValue(bar.maximum() // 2)

    def save():
        action("save.as")()
        dialog = next(d for d in window.findChildren(QFileDialog) if d.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    print(f"\n{table.height:,} × {len(table.columns):,}".ljust(25) + "  edited    done   stall")
    for name, step in {
        "open": lambda: window.open_with("Opening", lambda job: Opened(Document(table), "table")),
        "show the grid": action("tab.table"),
        "scroll": scroll,
        "select all": grid.selectAll,
        "go to a cell": lambda: grid.setCurrentIndex(grid.model().index(5, 1)),
        "toggle a cross": lambda: QTest.keyClick(grid, Qt.Key.Key_Space),
        "type a value": lambda: grid.model().setData(grid.model().index(5, 0), "1"),
        "undo": action("undo"),
        "add an object": action("table.object.add"),
        "move an object": action("table.object.up"),
        "remove an object": action("table.object.remove"),
        "add an attribute": action("table.attribute.add"),
        "go to the first column": lambda: grid.setCurrentIndex(grid.model().index(5, 0)),
        "open the scale editor": action("table.scale"),
        "close it": lambda: next(d for d in window.findChildren(ScaleDialog) if d.isVisible()).reject(),
        "save": save,
        "open the project": lambda: window.open_requested.emit(str(path)),
    }.items():
        measure(window, name, step)
    print(f"The project has {path.stat().st_size / 1e6:.1f} MB.")


def main():
    height, width = [*map(int, sys.argv[1:]), *(1_000_000, 100_000)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOSCL_DATA_DIR"] = folder
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        application = QApplication([])
        configure(application)
        window = make_window()
        window.show()
        run(window, tall(height), Path(folder) / "tall.goscl")
        run(window, wide(width), Path(folder) / "wide.goscl")
        window.close()


if __name__ == "__main__":
    main()
