"""What the scale editor says of the outcome below a histogram: its colours, and the cuts that it suggests."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, Outcome
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.inks import ink_of
from goscl_gui.gui.widgets.text import ELIDE, named, one_line, plain_label
from goscl_gui.render.ink import Ink
from goscl_gui.render.outcome_colours import category_colour
from goscl_gui.wording import cut_short

_EXPLORATORY = "Findings on cuts chosen by the outcome are exploratory: confirm them on new data."
_LONGEST_NAME = 30
_SWATCH = 10
_GAP = 5
_BETWEEN_ENTRIES = 14


def key_of(outcome: Outcome, ink: Ink) -> list[tuple[str, str]]:
    """Return the words and the colour of each entry. For a rate or categories, they are the parts of a bar."""
    if outcome.kind == CATEGORIES:
        names = list(outcome.categories)
        if len(names) > len(ink.categories):
            names[len(ink.categories) - 1 :] = ["others"]
        return [(name, category_colour(ink, place)) for place, name in enumerate(names)]
    if outcome.kind == MEAN:
        return [(f"{outcome.name} above its mean", ink.diverging[-1]), ("below", ink.diverging[0])]
    return [(outcome.name, ink.diverging[-1]), ("the others", ink.diverging[1])]


class _Key(QWidget):
    """A line of swatches with their words."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self._outcome = outcome
        self.setToolTip("The outcome's colours. A grey part of a bar has no outcome.")

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        entries = key_of(self._outcome, ink_of(self))
        left = 0
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            for place, (words, colour) in enumerate(entries):
                room = (self.width() - left) // (len(entries) - place) - _SWATCH - _GAP
                text = metrics.elidedText(one_line(words), ELIDE, room)
                painter.fillRect(left, (self.height() - _SWATCH) // 2, _SWATCH, _SWATCH, QColor(colour))
                left += _SWATCH + _GAP
                painter.drawText(self.rect().adjusted(left, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
                left += metrics.horizontalAdvance(text) + _BETWEEN_ENTRIES


class OutcomeKey(QWidget):
    """The key to a histogram that is split by the outcome, with the offer of cuts."""

    added = Signal()
    """The suggested cuts should join the others."""
    taken = Signal()
    """They should replace the others."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self._name = cut_short(one_line(outcome.name), _LONGEST_NAME)
        self.offer = named(plain_label(), "Suggested cuts")
        self._buttons = (
            button("Add The&m", self.added.emit, "Keep the present cuts, and add the suggested ones"),
            button("Use &Instead", self.taken.emit, "Put the suggested cuts in the place of the present ones"),
        )
        row = QHBoxLayout()
        row.addWidget(self.offer, 1)
        for each in self._buttons:
            row.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(_Key(outcome))
        column.addLayout(row)
        column.addWidget(plain_label(_EXPLORATORY, muted=True))

    def suggest(self, cuts: str) -> None:
        """Offer some cuts, as they are written, or none."""
        none = f"No cut sets {self._name} apart by more than chance would."
        self.offer.setText(f"Cuts that suit {self._name} (▲): {cuts}" if cuts else none)
        for each in self._buttons:
            each.setVisible(bool(cuts))
