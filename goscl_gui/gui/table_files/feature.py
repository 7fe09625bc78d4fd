"""The actions that bring a table in and write it out."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from goscl_gui.document.document import Document
from goscl_gui.document.outputs.table_export import table_to_export
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.table_files import new_data
from goscl_gui.gui.table_files.generate_dialog import GenerateDialog
from goscl_gui.gui.table_files.opener import FileDrops, ask_to_open, open_clipboard, open_file
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.questions import present
from goscl_gui.sources.formats.registry import WRITABLE, WRITABLE_SUFFIXES
from goscl_gui.sources.samples import SAMPLES
from goscl_gui.sources.write import write_table


def install(window: Window) -> None:
    """Add the actions that open, generate and export tables to the window."""
    window.open_requested.connect(lambda source: open_file(window, source))
    FileDrops(window)
    new_data.install(window)
    always = partial(ActionSpec, needs_table=False)
    window.commands.add(
        always(
            "clipboard",
            "New from &Clipboard",
            "File",
            5,
            lambda: open_clipboard(window),
            ("Ctrl+Shift+V",),
            "Open the cells that were copied in a spreadsheet",
        ),
        always(
            "open",
            "&Open…",
            "File",
            10,
            lambda: ask_to_open(window),
            (QKeySequence.StandardKey.Open,),
            "Open a table or a project",
        ),
        *(
            always(
                f"sample.{sample.name}",
                sample.title,
                "File/Open Sample",
                30,
                partial(open_file, window, sample.source),
                tip=sample.description,
            )
            for sample in SAMPLES
        ),
        always(
            "generate",
            "&Generate…",
            "File",
            40,
            lambda: present(GenerateDialog(window)),
            ("Ctrl+G",),
            "Make a random table, or a standard scale",
        ),
        ActionSpec(
            "export.table",
            "Export &Table…",
            "File/Export",
            220,
            lambda: _ask_to_export(window),
            tip="Write the table for a spreadsheet or another FCA tool",
        ),
    )


def _ask_to_export(window: Window) -> None:
    formats = {format.title: format for format in WRITABLE}

    def export(path: Path, kind: str) -> None:
        chosen = formats[kind]
        # A suffix that was typed outweighs the kind of file in the list.
        name = chosen.name if path.suffix.lower() in chosen.suffixes else None

        def work(document: Document, job: Job) -> tuple[str, ...]:
            table, notes = table_to_export(document)
            return notes + write_table(table, path, name, lambda fraction: job.report(fraction=fraction))

        window.export_document("the table", path, work)

    kinds = {title: format.suffixes[:1] for title, format in formats.items()}
    suggestion = f"{Path(window.store.title).stem} table"
    ask_file_to_write(window, "Export Table", kinds, suggestion, export, also=WRITABLE_SUFFIXES)
