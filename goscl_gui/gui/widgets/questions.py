"""Dialogs that ask or tell something. None blocks: each calls back, so no event loop ever nests."""

import platform
import traceback
from collections.abc import Callable, Mapping
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QVBoxLayout, QWidget

from goscl_gui import __version__
from goscl_gui.errors import GosclError
from goscl_gui.gui.state.jobs import CancelledError
from goscl_gui.gui.widgets.controls import size_dialog
from goscl_gui.gui.widgets.icons import paint_stock_icons
from goscl_gui.gui.widgets.text import abridged, with_mnemonics


def present(dialog: QDialog) -> None:
    """Open a dialog over its parent, without Qt's dated pictures on its buttons, and delete it when it closes."""
    for box in dialog.findChildren(QDialogButtonBox):
        for button in box.buttons():
            button.setIcon(QIcon())
        if row := box.layout():
            for first, second in pairwise(sorted(box.buttons(), key=row.indexOf)):
                dialog.setTabOrder(first, second)
    paint_stock_icons(dialog)
    dialog.finished.connect(dialog.deleteLater)
    # The print dialog's own `open` insists on a slot to call.
    QDialog.open(dialog)


def page(parent: QWidget, title: str, width: int, height: int, content: QWidget) -> QDialog:
    """Return a dialog that is only for reading."""
    dialog = QDialog(parent)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    dialog.setWindowTitle(title)
    size_dialog(dialog, width, height)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(content, 1)
    column.addWidget(buttons)
    return dialog


def ask(
    parent: QWidget,
    text: str,
    choices: Mapping[str, Callable[[], object]],
    dismiss: str = "Cancel",
    icon: QMessageBox.Icon = QMessageBox.Icon.Question,
    details: str = "",
) -> QMessageBox:
    """Show a message with a button for each choice, the first being the default, and one that does nothing."""
    box = QMessageBox(icon, QGuiApplication.applicationDisplayName(), abridged(text), parent=parent)
    # Before it opens, since macOS would otherwise get a native alert, which cannot show them.
    box.setDetailedText(abridged(details))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    labels = with_mnemonics([abridged(label) for label in choices])
    buttons = [box.addButton(label, QMessageBox.ButtonRole.AcceptRole) for label in labels]
    calls = dict(zip(buttons, choices.values(), strict=True))
    escape = box.addButton(dismiss, QMessageBox.ButtonRole.RejectRole)
    box.setEscapeButton(escape)
    box.setDefaultButton(next(iter(calls), escape))
    box.finished.connect(lambda: next((call for b, call in calls.items() if b is box.clickedButton()), lambda: None)())
    present(box)
    return box


def explained(parent: QWidget, error: Exception, otherwise: str = "") -> str:
    """Return a foreseen error's message, to show in place of a result. Any other gets `show_error`."""
    if isinstance(error, GosclError):
        return str(error)
    show_error(parent, error)
    return otherwise


def versions() -> str:
    """Name what a report of a fault should."""
    from importlib.metadata import version

    libraries = ", ".join(f"{name} {version(name)}" for name in ("PySide6-Essentials", "numba", "numpy"))
    return f"Python {platform.python_version()} on {platform.system()}, {libraries}"


def show_error(parent: QWidget, error: BaseException) -> None:
    """Show an error's message or, if it was not foreseen, an apology with details to copy."""
    if isinstance(error, CancelledError):
        return
    if isinstance(error, GosclError):
        ask(parent, str(error), {}, "OK", QMessageBox.Icon.Warning)
        return
    details = f"goscl-gui {__version__}\n{versions()}\n{''.join(traceback.format_exception(error))}"
    # A fault in painting or in a timer repeats, and must not bury the window in dialogs.
    if not any(box.detailedText() and box.isVisible() for box in parent.findChildren(QMessageBox)):
        text = "Something went wrong that should not have. Your work is still here, and you can save it."
        copy = {"Copy Details": lambda: QGuiApplication.clipboard().setText(details)}
        ask(parent, text, copy, "Close", QMessageBox.Icon.Critical, details)
