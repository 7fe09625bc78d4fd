"""The page that greets the user before any table is open."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.gui.projects.recent import recent_files
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.icons import application_icon
from goscl_gui.gui.widgets.text import named, plain_label, tooltip
from goscl_gui.gui.widgets.theme import is_dark
from goscl_gui.sources.samples import SAMPLES, Sample

_PROMISE = "Open a spreadsheet, and see which groups its rows form, how those nest, and which of them stand out."
_BUTTONS = (("open", "Open a Table…"), ("generate", "Generate a Table…"), ("new", "New Table"))
_WIDTH = 980
_ACROSS = 4
_GAP = 10
_MARGINS = 26
_PICTURE_HEIGHT = 104


def install(window: Window) -> None:
    """Give the window the page that it shows while no table is open."""
    sheet = QWidget()
    sheet.setMaximumWidth(sized(_WIDTH))
    column = QVBoxLayout(sheet)
    column.setSpacing(12)
    column.addStretch(2)
    column.addLayout(_heading())
    column.addWidget(plain_label(_PROMISE, scale=1.15))
    column.addSpacing(6)
    column.addLayout(_buttons(window))
    column.addSpacing(14)
    if paths := recent_files()[:_ACROSS]:
        column.addWidget(plain_label("Recent projects and tables", bold=True))
        column.addLayout(_grid(_recent_card(window, path) for path in paths))
        column.addSpacing(6)
    column.addWidget(plain_label("Or try a sample", bold=True))
    column.addLayout(_grid(_sample_card(window, sample) for sample in SAMPLES))
    column.addStretch(3)

    centred = QWidget()
    QHBoxLayout(centred).addWidget(sheet)
    page = QScrollArea(widgetResizable=True)
    page.setFrameShape(QScrollArea.Shape.NoFrame)
    page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    page.setWidget(centred)
    window.pages.setCurrentIndex(window.pages.addWidget(page))


def _heading() -> QHBoxLayout:
    row = QHBoxLayout()
    emblem = QLabel()
    emblem.setPixmap(application_icon().pixmap(56))
    row.addWidget(emblem)
    row.addWidget(plain_label("The groups in any table, as a concept lattice", bold=True, scale=1.8), 1)
    return row


def _buttons(window: Window) -> QHBoxLayout:
    row = QHBoxLayout()
    for id, text in _BUTTONS:
        button = QPushButton(text, autoDefault=True)
        if id == "open":
            button.setObjectName("primary")
        button.setMinimumSize(sized(150), sized(36))
        button.clicked.connect(lambda _=False, id=id: window.commands[id].trigger())
        row.addWidget(button)
    row.addWidget(plain_label("or drop a file here", muted=True), 1)
    return row


def _card(window: Window, title: str, description: str, source: str) -> tuple[QPushButton, QVBoxLayout]:
    """Return a button that opens a source, and the empty column that fills it."""
    card = named(QPushButton(autoDefault=True), title)
    card.setObjectName("card")
    card.setAccessibleDescription(description)
    card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    card.clicked.connect(lambda: window.open_requested.emit(source))
    column = QVBoxLayout(card)
    column.setSpacing(3)
    return card, column


def _recent_card(window: Window, path: Path) -> QPushButton:
    card, column = _card(window, path.name, str(path.parent), str(path))
    card.setToolTip(tooltip(str(path)))
    card.setFixedHeight(2 * card.fontMetrics().lineSpacing() + _MARGINS)
    room = sized(_WIDTH) // _ACROSS - _MARGINS - _GAP
    for label in (plain_label(path.name, bold=True), plain_label(str(path.parent), muted=True)):
        label.setText(label.fontMetrics().elidedText(label.text(), Qt.TextElideMode.ElideMiddle, room))
        column.addWidget(label)
    return card


def _sample_card(window: Window, sample: Sample) -> QPushButton:
    card, column = _card(window, sample.title, sample.description, sample.source)
    card.setFixedHeight(_PICTURE_HEIGHT + 3 * card.fontMetrics().lineSpacing() + _MARGINS)
    column.addWidget(_Picture(sample))
    column.addWidget(plain_label(sample.title, bold=True))
    column.addWidget(plain_label(sample.description, muted=True))
    column.addStretch()
    return card


def _grid(cards: Iterable[QWidget]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(_GAP)
    for number, card in enumerate(cards):
        grid.addWidget(card, *divmod(number, _ACROSS))
    for place in range(_ACROSS):
        grid.setColumnStretch(place, 1)
    return grid


class _Picture(QWidget):
    """A sample's picture, light or dark as the theme is."""

    def __init__(self, sample: Sample) -> None:
        super().__init__()
        self.setFixedHeight(_PICTURE_HEIGHT)
        self._sample = sample

    def paintEvent(self, event: QPaintEvent) -> None:
        # Qt keeps the pixmaps of files in a cache.
        picture = QPixmap(str(self._sample.picture(is_dark(self.palette()))))
        sharpness = self.devicePixelRatioF()
        fitted = picture.scaled(
            self.size() * sharpness, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        fitted.setDevicePixelRatio(sharpness)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), picture.copy(0, 0, 1, 1).toImage().pixelColor(0, 0))
            self.style().drawItemPixmap(painter, self.rect(), Qt.AlignmentFlag.AlignCenter, fitted)
