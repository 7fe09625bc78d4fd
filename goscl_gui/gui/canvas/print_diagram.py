"""File › Print."""

import sys
from pathlib import Path

from PySide6.QtGui import QPageLayout

from goscl_gui.errors import GosclError
from goscl_gui.gui.canvas.export_dialog import SheetMaker
from goscl_gui.gui.shell.window import OUTPUT, Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE
from goscl_gui.gui.widgets.file_dialogs import suggested_path
from goscl_gui.gui.widgets.questions import present
from goscl_gui.render.export.printer import print_on
from goscl_gui.render.export.sheet import Sheet


def print_diagram(window: Window, make: SheetMaker) -> None:
    """Ask for a printer, with the paper turned to suit the diagram, and print on one page."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    def ask(sheet: Sheet) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            if sys.platform in ("win32", "darwin"):
                # There Qt would open no dialog, and say nothing.
                window.show_error(GosclError("No printer is installed. Add one, or export the diagram as a PDF."))
                return
            # The dialog offers to print to a file, for which it suggests no name under Wayland.
            printer.setOutputFileName(str(suggested_path(f"{Path(window.store.title).stem}.pdf")))
        printer.setDocName(window.store.title)
        if sheet.width > sheet.height:
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)

        def send(result: int) -> None:
            if result:
                place = Path(printer.outputFileName()).name or "the printer"
                window.jobs.start(
                    f"{OUTPUT}{id(printer)}",
                    lambda job: print_on(printer, sheet),
                    lambda _: window.say(f"The diagram has gone to {place}."),
                    text="Printing",
                )

        dialog = QPrintDialog(printer, window)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        dialog.finished.connect(send)
        present(dialog)

    window.jobs.start("print", lambda job: make("light", job), ask, text="Preparing to print", needs=FIRST_PICTURE)
