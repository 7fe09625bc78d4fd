"""The import preview's buttons that read a file in another way."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.text import menu_text, tooltip
from goscl_gui.model.inference.doubt import Remedy, remedies_of
from goscl_gui.wording import cut_short

_MOST_BUTTONS = 4
_MOST_FOR_A_NOTE = 2
_LONGEST_TITLE = 44


class RemedyButtons(QWidget):
    """A button for each of the first remedies that some notes offer. It is hidden while there are none."""

    def __init__(self, chosen: Callable[[Remedy], object]) -> None:
        super().__init__()
        self._chosen = chosen
        self._buttons: list[QPushButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addStretch()
        # Long titles must not widen the dialog.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def offer(self, notes: Iterable[object]) -> None:
        """Show the remedies of these notes or errors, in their order."""
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        offered = {remedy.title: (remedy, note) for note in notes for remedy in remedies_of(note)[:_MOST_FOR_A_NOTE]}
        self._buttons = []
        for remedy, note in list(offered.values())[:_MOST_BUTTONS]:
            new = button(menu_text(cut_short(remedy.title, _LONGEST_TITLE)), partial(self._chosen, remedy))
            new.setToolTip(tooltip(str(note)))
            new.setAutoDefault(False)
            self._row.insertWidget(len(self._buttons), new)
            self._buttons.append(new)
        self.setVisible(bool(self._buttons))
