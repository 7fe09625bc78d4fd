"""Showing text, much of it the user's, so that Qt never takes it for markup."""

from collections.abc import Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit, QWidget

Widget = TypeVar("Widget", bound=QWidget)

ELIDE = Qt.TextElideMode.ElideMiddle
"""Long names often differ only at the end, and that is also where a condition has its value."""
_LONGEST_LINE, _LONGEST_TIP = 300, 2000


def named(widget: Widget, name: str) -> Widget:
    """Give a control the name that screen readers speak."""
    widget.setAccessibleName(name)
    return widget


def plain_label(
    text: str = "", *, muted: bool = False, bold: bool = False, scale: float = 1, wrap: bool = True
) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    font = label.font()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    if muted:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


class Paragraphs(QPlainTextEdit):
    """Text to read and copy. It is as high as its lines, and scrolls if there are more than `most`."""

    def __init__(self, name: str, most: int) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._most, self._head = most, ""

    def show_text(self, text: str) -> None:
        self.setPlainText(text)
        self._head = "\n".join(text.splitlines()[: self._most + 1])
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        margin, metrics, line = round(self.document().documentMargin()), self.fontMetrics(), self.cursorRect().height()
        room = QRect(0, 0, self.width() - 2 * margin, 0)
        count = round(metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._head).height() / metrics.lineSpacing())
        self.setFixedHeight(count * line + 2 * margin + 2 if count <= self._most else self._most * line + margin + 1)


def label_for(text: str, control: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(control)
    return label


def one_line(text: str) -> str:
    return " ".join(text[:_LONGEST_LINE].splitlines())


def tooltip(text: str) -> str:
    """Return a tooltip that reads exactly as `text`, or as its beginning."""
    return f'<p style="white-space: pre-wrap">{escape(text[:_LONGEST_TIP])}</p>'


def menu_text(text: str) -> str:
    """Return the text for a menu entry or button that reads exactly as `text`, with no mnemonic."""
    return text.replace("&", "&&")


def with_mnemonics(texts: Sequence[str]) -> list[str]:
    """Give each of our own texts a letter that no other has: the one it names if that is free, else an initial.

    >>> with_mnemonics(["Save", "Don't Save", "&Skip"])
    ['S&ave', "&Don't Save", '&Skip']
    """
    marked, taken = list(texts), set()
    for number in sorted(range(len(texts)), key=lambda k: ("&" not in texts[k], len(texts[k]))):
        wish, text = texts[number].find("&"), texts[number].replace("&", "")
        places = sorted(range(len(text)), key=lambda i: (i != wish, text[i].islower()))
        place = next((i for i in places if text[i].isalnum() and text[i].lower() not in taken), None)
        if place is not None:
            taken.add(text[place].lower())
            text = f"{text[:place]}&{text[place:]}"
        marked[number] = text
    return marked
