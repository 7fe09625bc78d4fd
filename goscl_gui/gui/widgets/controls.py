"""The controls that dialogs and panels have in common."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontInfo, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QDialogButtonBox, QMenu, QPushButton, QWidget

from goscl_gui.gui.shell.actions import Keys, bindings
from goscl_gui.gui.widgets.text import one_line
from goscl_gui.model.cells.notation import Notation

_USUAL_FONT = 12
_SPELLINGS = {
    Notation(): "Numbers like 1,234.5",
    Notation(","): "Numbers like 1.234,5",
    Notation(dates="ymd"): "Dates like 2024-12-31",
    Notation(dates="dmy"): "Dates like 31/12/2024",
    Notation(dates="mdy"): "Dates like 12/31/2024",
    Notation(dates="time"): "Times like 23:59",
}


def sized(pixels: int) -> int:
    """Enlarge a length that holds text as much as the system's font is larger than usual."""
    return round(pixels * max(QFontInfo(QApplication.font()).pixelSize() / _USUAL_FONT, 1))


def size_dialog(dialog: QDialog, width: int, height: int) -> None:
    """Give a dialog this size in the usual font, as far as there is room."""
    room = dialog.screen().availableSize() * 0.9
    if parent := dialog.parentWidget():
        room = room.expandedTo(parent.window().size())
    dialog.resize(QSize(sized(width), sized(height)).boundedTo(room))


def dialog_buttons(dialog: QDialog, verb: str = "OK") -> tuple[QDialogButtonBox, QPushButton]:
    """Return a box that accepts or cancels the dialog, and in it the button that accepts, which Enter presses."""
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    accepting = box.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box, accepting


def button(text: str, call: Callable[[], object], tip: str = "") -> QPushButton:
    """Return a button that calls a function, and that Enter does not press."""
    made = QPushButton(text, autoDefault=False)
    made.setToolTip(tip)
    made.clicked.connect(lambda: call())
    return made


def context_menu(widget: QWidget, buttons: Iterable[QPushButton]) -> QMenu:
    """Return a menu for one showing, which begins with what some buttons beside the widget do."""
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for each in buttons:
        menu.addAction(each.text(), each.click).setEnabled(each.isEnabled())
    menu.addSeparator()
    return menu


def bind(widget: QWidget, keys: Iterable[Keys], call: Callable[[], object]) -> None:
    """Call when one of these keys is pressed with the focus on this very widget."""
    shortcut = QShortcut(widget)
    shortcut.setKeys([key for each in keys for key in bindings(each)])
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(call)


def check_box(text: str, checked: bool = False) -> QCheckBox:
    """Return a check box that is ticked or not."""
    made = QCheckBox(text)
    made.setChecked(checked)
    return made


class Chooser(QComboBox):
    """A drop-down list that calls `chosen` with a value when the user picks it, and never when the program does."""

    def __init__(self, name: str, chosen: Callable[[Any], object], length: int = 10) -> None:
        super().__init__(minimumContentsLength=length, placeholderText="Automatic")
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._titles: dict[Any, str] = {}
        self.activated.connect(lambda place: chosen(list(self._titles)[place]))

    def offer(self, titles: Mapping[Any, str], current: Any) -> None:
        """List these values by their titles, and `current` too if it is not among them."""
        offered = {**titles} if current in titles or current is None else {**titles, current: str(current)}
        if offered != self._titles:
            self._titles = offered
            self.clear()
            self.addItems([one_line(title) for title in offered.values()])
        self.setCurrentIndex(list(offered).index(current) if current in offered else -1)


class SpellingChooser(Chooser):
    """Chooses how a column writes its numbers or dates."""

    def __init__(self, chosen: Callable[[Notation], object]) -> None:
        super().__init__("Spelling", chosen, 18)

    def show_notation(self, notation: Notation | None) -> None:
        self.offer(_SPELLINGS, Notation(dates=notation.dates) if notation and notation.dates else notation)
