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

from goscl_gui.gui.projects.recent import recent_files
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.icons import application_icon
from goscl_gui.gui.widgets.text import named, plain_label, tooltip
from goscl_gui.sources.samples import SAMPLES

_PROMISE = (
    "A concept lattice shows every group of objects that some conditions single out in a table, "
    "and how those groups nest, from the most general at the top to the most specific at the bottom."
)
_BUTTONS = (("open", "Open a Table…"), ("generate", "Generate a Table…"), ("new", "New Table"))
_WIDTH = 820
_ACROSS = 3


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
        column.addWidget(plain_label("Recent files", bold=True))
        column.addLayout(_cards(window, [(path.name, str(path.parent), str(path)) for path in paths], lines=1))
        column.addSpacing(6)
    column.addWidget(plain_label("Or try a sample", bold=True))
    column.addLayout(_cards(window, [(sample.title, sample.description, sample.source) for sample in SAMPLES], lines=3))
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
    row.addWidget(plain_label("Concept lattices of any table", bold=True, scale=2), 1)
    return row


def _buttons(window: Window) -> QHBoxLayout:
    row = QHBoxLayout()
    for id, text in _BUTTONS:
        button = QPushButton(text, autoDefault=True)
        button.setMinimumSize(sized(150), sized(36))
        button.clicked.connect(lambda _=False, id=id: window.commands[id].trigger())
        row.addWidget(button)
    row.addWidget(plain_label("or drop a file here", muted=True), 1)
    return row


def _cards(window: Window, entries: list[tuple[str, str, str]], lines: int) -> QGridLayout:
    """Return a button for each title, description and source, with room for so many lines of description."""
    grid = QGridLayout()
    for number, (title, description, source) in enumerate(entries):
        card = named(QPushButton(autoDefault=True), title)
        card.setAccessibleDescription(description)
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        card.setFixedHeight((lines + 1) * card.fontMetrics().lineSpacing() + 26)
        card.setCursor(Qt.CursorShape.PointingHandCursor)
        card.clicked.connect(lambda _=False, source=source: window.open_requested.emit(source))
        column = QVBoxLayout(card)
        column.setSpacing(3)
        for label in (plain_label(title, bold=True), plain_label(description, muted=True)):
            if lines == 1:
                room = sized(_WIDTH) // _ACROSS - 40
                label.setText(label.fontMetrics().elidedText(label.text(), Qt.TextElideMode.ElideMiddle, room))
                card.setToolTip(tooltip(source))
            column.addWidget(label)
        column.addStretch()
        grid.addWidget(card, *divmod(number, _ACROSS))
    for place in range(_ACROSS):
        grid.setColumnStretch(place, 1)
    return grid
