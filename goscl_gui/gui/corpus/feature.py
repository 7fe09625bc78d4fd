"""File > Import Documents."""

from pathlib import Path

from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.questions import present


def import_documents(window: Window, source: Path | None = None) -> None:
    """Open the Import Documents dialog, on a folder or an archive if one is given."""
    from goscl_gui.gui.corpus.dialog import DocumentsDialog

    present(dialog := DocumentsDialog(window))
    if source is not None:
        window.entitle(source.name)
        dialog.rejected.connect(window.entitle)
        dialog.read(source)


def install(window: Window) -> None:
    """Add File > Import Documents to the window."""
    tip = "Make a table of terms from a folder or archive of text files"
    window.commands.add(
        ActionSpec(
            "import.documents",
            "Import &Documents…",
            "File",
            60,
            lambda: import_documents(window),
            tip=tip,
            needs_table=False,
        )
    )
