"""How long each feature takes through the window, and the longest stall of the event loop meanwhile.

    python benchmarks/window.py [FILE]...

Without files it makes mixed tables of 300, 100,000 and 1,000,000 rows. A cell of the result is the time until
the answer is on screen, and in brackets the longest stall, both in milliseconds. At the end fifty tables are
opened in turn, to see whether memory grows. Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import psutil
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from session import session
from tables import mixed_table, print_table, small_to_large

from goscl_gui.gui.browser.inspector import Inspector


def steps(user, path):
    """Yield each feature's name and a function that uses it. What lies between is not timed."""
    store, pages = user.store, user.window.findChild(Inspector).pages

    def action(id):
        return lambda: user.choose(id)

    yield "open", lambda: user.open(path)
    yield "focus to diagram", action("focus.toggle" if store.shown.focus else "zoom.fit")
    user.store.select([store.context.top])
    yield "grow the top", action("expand.down")
    concept = store.shown.diagram.concepts[min(3, len(store.shown.diagram) - 1)]
    point = user.canvas.centre_of(concept)
    yield "click a node", lambda: QTest.mouseClick(user.canvas, Qt.MouseButton.LeftButton, pos=point)
    yield "add successors", action("expand.down")
    yield "go to a neighbour", lambda: user.find("More specific").chosen.emit(0)
    yield "add predecessors", action("expand.up")
    yield "list its objects", lambda: pages.setCurrentIndex(1)
    yield "sort them", lambda: user.find("Objects").sortByColumn(1, Qt.SortOrder.DescendingOrder)
    yield "compare columns", lambda: pages.setCurrentIndex(2)
    pages.setCurrentIndex(0)
    yield "collapse", action("collapse.up")
    yield "undo", action("undo")
    phrase = store.shown.diagram.concepts[-1].phrases[0]
    yield "suggest", lambda: user.search(phrase[:3], enter=False)
    yield "search", lambda: user.search(phrase)
    yield "back", action("back")
    yield "colour by support", action("colour.support")
    yield "only these objects", action("only")
    yield "all objects", action("everyone")
    for view in ("iceberg", "stable", "auto"):
        yield f"show {view}", action(f"show.{view}")
    for tab in ("concepts", "rules", "table"):
        yield f"{tab} tab", action(f"tab.{tab}")
    yield "add an object", action("table.object.add")
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Escape)
    yield "scale editor", action("table.scale")
    user.dialog().reject()
    user.choose("tab.diagram")
    unticked = frozenset({store.document.table.attributes[0].id})
    yield "untick a column", lambda: store.edit("Untick", lambda document: replace(document, unticked=unticked))
    for dialog in ("export.diagram", "build"):
        yield f"{dialog.partition('.')[0]} dialog", action(dialog)
        user.dialog().reject()


def main():
    with tempfile.TemporaryDirectory() as folder, session() as user:
        paths, cells = list(map(Path, sys.argv[1:])) or small_to_large(folder), {}
        for path in paths:
            for name, use in steps(user, path):
                took, stall = user.timed(use)
                cells.setdefault(name, []).append(f"{1000 * took:,.0f} ({1000 * stall:.0f})")
        print_table(paths, cells)
        sizes = []
        for turn in range(0 if sys.argv[1:] else 60):
            user.open(mixed_table(folder, 5000 + turn))
            user.wait()
            sizes.append(psutil.Process().memory_info().rss / 1e6)
        if sizes:
            print(f"\nMemory after 10 tables: {sizes[9]:.0f} MB; after 50 more: {sizes[-1]:.0f} MB")


if __name__ == "__main__":
    main()
