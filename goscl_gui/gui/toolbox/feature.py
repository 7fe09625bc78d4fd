"""The Exploration and Structure panels, and the actions that make a table from others."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from goscl_gui.document.document import Document
from goscl_gui.document.edits.constructions import CONSTRUCTIONS, complement
from goscl_gui.document.open_document import Opened, open_source
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.toolbox.exploration_panel import ExplorationPanel
from goscl_gui.gui.toolbox.structure_panel import StructurePanel
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_open
from goscl_gui.sources.formats.registry import READABLE
from goscl_gui.sources.read import ReadOptions

_SHARE_OF_WIDTH = 0.25
_MENU = "Table/Make a Ne&w Table"
_COMBINATIONS = {
    "apposition": ("Add Columns of Another (Apposition)…", "Put a table of the same objects beside this one"),
    "subposition": ("Add Rows of Another (Subposition)…", "Put a table of the same attributes below this one"),
    "product": ("Direct Product with Another…", "Pairs of objects and of conditions, crossed where either table is"),
}


def install(window: Window) -> None:
    """Add the panels and the actions."""
    side = Qt.DockWidgetArea.RightDockWidgetArea
    exploration = window.add_dock(ExplorationPanel(window), "Exploration", side, shown=False, share=_SHARE_OF_WIDTH)
    measures = StructurePanel(window)
    structure = window.add_dock(measures, "Structure", side, shown=False, share=_SHARE_OF_WIDTH)

    def explore() -> None:
        exploration.bring_up()
        exploration.content.setFocus()

    def measure() -> None:
        structure.bring_up()
        measures.start_over()

    def resume() -> None:
        if window.store.document.exploration is not None:
            exploration.bring_up()

    window.store.opened.connect(resume)
    window.commands.add(
        ActionSpec(
            "structure",
            "Structure",
            "Tools",
            620,
            measure,
            tip="Height, width, modularity and distributivity, and a concept's minimal generators",
        ),
        ActionSpec(
            "exploration",
            "Attribute &Exploration",
            "Tools",
            630,
            explore,
            tip="Complete the table by answering whether its rules always hold",
        ),
        ActionSpec(
            "make.complement",
            "Complement",
            _MENU,
            320,
            partial(_open_made, window, _complement),
            tip="Each object gets just the conditions that it lacked",
        ),
        *(
            ActionSpec(f"make.{how}", text, _MENU, 321, partial(_ask_for_other, window, how), tip=tip)
            for how, (text, tip) in _COMBINATIONS.items()
        ),
    )


def _complement(document: Document, title: str) -> Opened:
    return Opened(Document(complement(document)), f"Complement of {title}")


def _ask_for_other(window: Window, how: str) -> None:
    make, sign = CONSTRUCTIONS[how]

    def combine(path: Path, document: Document, title: str) -> Opened:
        other = open_source(path, ReadOptions(), with_lattice=False)
        return Opened(Document(make(document, other.document)), f"{title} {sign} {path.stem}", notes=other.notes)

    suffixes = (*(suffix for format in READABLE for suffix in format.suffixes), ".goscl")
    kinds = {"Tables and projects": suffixes, "All files": ()}
    ask_file_to_open(window, "The Other Table", kinds, lambda path, kind: _open_made(window, partial(combine, path)))


def _open_made(window: Window, make: Callable[[Document, str], Opened]) -> None:
    """Open a table that is made from the present document and its title, once all edits have reached that."""

    def start() -> None:
        document = window.store.document
        title = Path(window.store.title).stem
        window.open_with("Making the table", lambda job: make(document, title))

    window.store.when_edited(start)
