"""The page that greets the user before any table is open."""

from PySide6.QtCore import Qt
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

from goscl_gui.gui.icons import application_icon
from goscl_gui.gui.text import named, plain_label
from goscl_gui.gui.window import Window
from goscl_gui.sources.samples import SAMPLES, Sample

_PROMISE = (
    "A concept lattice shows every group of objects that some conditions single out in a table, "
    "and how those groups nest, from the most general at the top to the most specific at the bottom."
)
_BUTTONS = (("open", "Open a Table…"), ("generate", "Generate a Table…"), ("new", "New Table"))
_WIDTH = 820


def install(window: Window) -> None:
    sheet = QWidget()
    sheet.setMaximumWidth(_WIDTH)
    column = QVBoxLayout(sheet)
    column.setSpacing(12)
    column.addStretch(2)
    column.addLayout(_heading())
    column.addWidget(plain_label(_PROMISE, scale=1.15))
    column.addSpacing(6)
    column.addLayout(_buttons(window))
    column.addSpacing(14)
    column.addWidget(plain_label("Or try a sample", bold=True))
    cards = QGridLayout()
    for number, sample in enumerate(SAMPLES):
        cards.addWidget(_card(window, sample), *divmod(number, 3))
    column.addLayout(cards)
    column.addStretch(3)

    centred = QWidget()
    QHBoxLayout(centred).addWidget(sheet)
    page = QScrollArea(widgetResizable=True)
    page.setFrameShape(QScrollArea.Shape.NoFrame)
    page.setWidget(centred)
    window.pages.setCurrentIndex(window.pages.addWidget(page))


def _heading() -> QHBoxLayout:
    row, emblem = QHBoxLayout(), QLabel()
    emblem.setPixmap(application_icon().pixmap(56))
    row.addWidget(emblem)
    row.addWidget(plain_label("Concept lattices of any table", bold=True, scale=2), 1)
    return row


def _buttons(window: Window) -> QHBoxLayout:
    row = QHBoxLayout()
    for id, text in _BUTTONS:
        button = QPushButton(text, autoDefault=True)
        button.setMinimumSize(150, 36)
        button.clicked.connect(lambda _=False, id=id: window.commands[id].trigger())
        row.addWidget(button)
    row.addWidget(plain_label("or drop a file here", muted=True), 1)
    return row


def _card(window: Window, sample: Sample) -> QPushButton:
    card = named(QPushButton(autoDefault=True), sample.title)
    card.setAccessibleDescription(sample.description)
    card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    card.setFixedHeight(5 * card.fontMetrics().lineSpacing() + 22)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    card.clicked.connect(lambda: window.open_requested.emit(sample.source))
    column = QVBoxLayout(card)
    column.setSpacing(3)
    column.addWidget(plain_label(sample.title, bold=True))
    column.addWidget(plain_label(sample.description, muted=True))
    column.addStretch()
    return card
