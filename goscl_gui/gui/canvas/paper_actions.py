"""Numbered concepts with their list, and maths in LaTeX."""

from functools import partial
from pathlib import Path

from goscl_gui.analysis.listings.paper import numbered_concepts
from goscl_gui.document.edits.appearance import restyle
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.sources.list_files import LIST_FORMATS, write_list

_LATEX = ".tex"


def install(window: Window) -> None:
    """Add the actions."""
    store = window.store

    def is_on(field: str) -> bool:
        return bool(getattr(store.document.style, field))

    def switch(field: str) -> None:
        wanted = not is_on(field)
        store.edit(f"Change {field.title()}", lambda document: restyle(document, **{field: wanted}))

    def has_nodes() -> bool:
        return store.shown.focus is None

    window.commands.add(
        ActionSpec(
            "labels.numbers",
            "Number the Concepts",
            "Style/Labels",
            311,
            partial(switch, "numbers"),
            tip="Write a number in each node. File › Export has the list that matches.",
            enabled=has_nodes,
            checked=partial(is_on, "numbers"),
        ),
        ActionSpec(
            "export.numbered",
            "Numbered Concepts…",
            "File/Export",
            900,
            lambda: store.when_drawn(partial(_export_list, window)),
            tip="List the diagram's concepts under their numbers, for LaTeX or a spreadsheet",
            enabled=has_nodes,
        ),
        ActionSpec(
            "export.maths",
            "Maths in LaTeX",
            "File/Export",
            901,
            partial(switch, "maths"),
            tip="In diagrams and lists for LaTeX, set what stands between dollar signs, such as $x_1$, as a formula",
            checked=partial(is_on, "maths"),
        ),
    )


def _export_list(window: Window) -> None:
    shown = window.store.shown

    def work(path: Path, job: Job) -> None:
        listing = numbered_concepts(shown.diagram.concepts, shown.outcome)
        write_list(path, listing, has_maths=shown.document.style.maths)

    def write(path: Path, kind: str) -> None:
        window.export("the concepts", path, partial(work, path))

    kinds = {LIST_FORMATS[suffix]: (suffix,) for suffix in (_LATEX, *LIST_FORMATS)}
    ask_file_to_write(window, "Export Numbered Concepts", kinds, "concepts", write)
