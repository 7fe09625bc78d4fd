"""The Help menu: how to read a diagram, the shortcuts, and About."""

import sys

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from goscl_gui import __version__
from goscl_gui.document.open_document import Opened, open_source
from goscl_gui.document.shown import Shown
from goscl_gui.gui.canvas.canvas import Canvas
from goscl_gui.gui.canvas.mouse_and_keys import Handling
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell import command_palette
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job, Jobs
from goscl_gui.gui.state.store import Store, show_in_job
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.icons import application_icon
from goscl_gui.gui.widgets.questions import ask, page, present, versions
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.sources.read import ReadOptions
from goscl_gui.wording import counted

_GUIDE = """
<p><b>Each node is a concept:</b> some objects, with all the conditions that they share. Here the objects are
five comic panels.</p>
<p><b>Read upwards for conditions.</b> A node has those written at it, and at every node that a rising path reaches.</p>
<p><b>Read downwards for objects.</b> It has those written at it, and at every node that a falling path reaches.</p>
<p><b>Lower means more specific.</b> <i>high</i> hangs below <i>balloon</i>, so every high panel has a balloon.</p>
<p><b>Filled halves</b> mark where a condition (upper half) or an object (lower half) enters the lattice.</p>
<p><b>In a part of a lattice,</b> a dashed edge skips hidden concepts. A number beside a node counts its hidden
neighbours; click it to add them.</p>
"""
_GESTURES = (
    ("Focus", "Go to a concept", "Click, or arrow keys and Enter"),
    ("Focus", "Take back the last condition", "Backspace"),
    ("Focus", "Filter the conditions", "Type; Enter takes the first, Esc clears"),
    ("Focus", "Pin the concept at the cursor", "Space"),
    ("Diagram", "Select a concept", "Click, or arrow keys"),
    ("Diagram", "Select several", f"{'⌘' if sys.platform == 'darwin' else 'Ctrl+'}click, or Space and arrow keys"),
    ("Diagram", "Select none", "Esc"),
    ("Diagram", "Add hidden neighbours", "Double-click, or Enter"),
    ("Diagram", "Move a node", "Drag, or Shift+arrow keys"),
    ("Diagram", "Move a label, or pan", "Drag"),
    ("Diagram", "Zoom at the pointer", "Wheel or pinch"),
    ("Attributes", "Tick or untick", "Space"),
    ("Attributes", "Edit the scale", "Double-click, or Enter"),
    ("Cells", "Set or clear crosses", "Click, Space or X"),
    ("Cells", "Type a value", "Type, F2 or Enter"),
    ("Lists", "Sort by a column", "Its header, or the Menu key"),
    ("Bookmarks", "Edit, remove", "F2, Del"),
    ("Similar", "Mark as relevant, or not", "+, −"),
    ("Similar", "Next round", "Space"),
)
_CREDITS = (
    "It builds generalized one-sided concept lattices after P. Butka, J. Pócs and J. Pócsová, and finds neighbours "
    "by the LOA algorithm of C. Demko and K. Bertet, on bit sets after C. Guérin, K. Bertet and A. Revel."
)


def install(window: Window) -> None:
    """Add the Help menu's actions to the window."""
    window.commands.add(
        ActionSpec(
            "help.reading", "&How to Read This Diagram", "Help", 0, lambda: _guide(window), ("F1",), needs_table=False
        ),
        ActionSpec("help.keys", "&Shortcuts", "Help", 1, lambda: _shortcuts(window), ("Ctrl+/",), needs_table=False),
        ActionSpec(
            command_palette.ID,
            "Find a &Command…",
            "Help",
            2,
            lambda: present(command_palette.CommandPalette(window)),
            ("Ctrl+Shift+P",),
            "Type a few letters of anything that the program can do",
            needs_table=False,
        ),
        ActionSpec("help.about", "&About", "Help", 100, lambda: _about(window), needs_table=False),
    )


def _guide(window: Window) -> None:
    body = QHBoxLayout(content := QWidget())
    body.setContentsMargins(0, 0, 0, 0)
    dialog = page(window, "How to Read This Diagram", 940, 560, content)
    jobs = Jobs(dialog)
    jobs.failed.connect(window.show_error)
    store = Store(jobs, dialog)
    canvas = Canvas(store, jobs)
    reading = named(plain_label(bold=True), "Reading")
    Handling(canvas)
    side = QWidget()
    side.setFixedWidth(sized(370))
    column = QVBoxLayout(side)
    column.addWidget(QLabel(_GUIDE, wordWrap=True))
    column.addSpacing(12)
    column.addWidget(reading)
    column.addStretch()
    body.addWidget(canvas, 1)
    body.addWidget(side)

    def read_out() -> None:
        concept = store.selected
        if concept is None:
            reading.setText("Try it: click a node.")
        else:
            objects = f"{counted(concept.support, 'panel')} ({', '.join(concept.extent) or 'none'})"
            reading.setText(f"This concept has {objects}. Conditions: {', '.join(concept.phrases) or 'none'}.")

    def load(job: Job) -> tuple[Opened, Shown]:
        opened = open_source("sample:panels", ReadOptions())
        return opened, show_in_job(opened.document, None, None, job)

    store.selection_changed.connect(read_out)
    dialog.finished.connect(lambda: window.jobs.drop("guide"))
    dialog.finished.connect(jobs.close)
    window.closing.connect(dialog.reject)
    window.jobs.start("guide", load, lambda loaded: store.open(*loaded), needs=FIRST_PICTURE)
    present(dialog)


def _shortcuts(window: Window) -> None:
    rows = list(_GESTURES)
    for spec in window.commands.in_menu_order():
        if spec.shortcuts:
            keys = spec.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)
            rows.append((spec.menu.partition("/")[0], spec.text.replace("&", "").rstrip("…"), keys))
    view = RowsView("Shortcuts")
    tips = {
        "Where": "The menu that has it, or the part of the window in which it works",
        "To do this": "What happens",
        "Use": "The keys, or what to do with the mouse",
    }
    view.rows.fill(list(tips), len(rows), lambda row, column: rows[row][column], tips=tips)
    view.stretch(1)
    present(page(window, "Shortcuts", 680, 600, view))


def _about(window: Window) -> None:
    box = ask(window, f"goscl-gui {__version__}\n\n{_CREDITS}\n\n{versions()}", {}, "Close")
    box.setIconPixmap(application_icon().pixmap(56))
