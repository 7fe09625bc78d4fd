"""Showing text, much of it the user's, so that Qt never takes it for markup, and never lays out a huge one.

Qt shapes all of a text, however little of it is seen, so a cell of 100,000 letters costs a tenth of a second each time.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import QLocale, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)

ELIDE = Qt.TextElideMode.ElideMiddle
"""Long names often differ only at the end, and that is also where a condition has its value."""
LONGEST_LINE = 400
"""More letters than a row of a table or a list has room for."""
_LONGEST_NAME = 120
_LONGEST_PARAGRAPH = 2000
_LONG_QUOTATION = re.compile(rf"“[^“”]{{{_LONGEST_NAME},}}”")
_LONG_WORD = re.compile(rf"\S{{{_LONGEST_NAME},}}")
_UNLIMITED = 2**31 - 1


def named(widget: Widget, name: str) -> Widget:
    """Give a control the name that screen readers speak."""
    widget.setAccessibleName(name)
    return widget


def unlimited(field: QLineEdit) -> QLineEdit:
    """Let a field hold a text of any length. Qt would drop all after 32,767 letters, and say nothing."""
    field.setMaxLength(_UNLIMITED)
    return field


class _PlainLabel(QLabel):
    def setText(self, text: str) -> None:
        super().setText(abridged(text))


def plain_label(
    text: str = "", *, muted: bool = False, bold: bool = False, scale: float = 1, wrap: bool = True
) -> QLabel:
    """Return a label for any text, which it shows `abridged`."""
    label = _PlainLabel(abridged(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    font = label.font()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    if muted:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


class WrappedText(QPlainTextEdit):
    """A box of text that never scrolls sideways.

    Qt offers that for a space at a line's end, and its two scroll bars may then summon and dismiss each other forever.
    """

    def __init__(self, name: str, text: str = "", *, is_read_only: bool = False) -> None:
        super().__init__(text, readOnly=is_read_only, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Paragraphs(WrappedText):
    """Text to read and copy. It is as high as its lines, and scrolls if there are more than `most`."""

    def __init__(self, name: str, most: int) -> None:
        super().__init__(name, is_read_only=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._most = most
        self._head = ""

    def show_text(self, text: str) -> None:
        text = abridged(text)
        self.setPlainText(text)
        self._head = "\n".join(text.splitlines()[: self._most + 1])
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        margin = round(self.document().documentMargin())
        metrics = self.fontMetrics()
        line = self.cursorRect().height()
        room = QRect(0, 0, self.width() - 2 * margin, 0)
        count = round(metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._head).height() / metrics.lineSpacing())
        self.setFixedHeight(count * line + 2 * margin + 2 if count <= self._most else self._most * line + margin + 1)


class OneLineDelegate(QStyledItemDelegate):
    """Shows the items of a list as `one_line` does, and edits them whole."""

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return one_line(str(value))

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        return unlimited(QLineEdit(parent))


def label_for(text: str, control: QWidget) -> QLabel:
    """Return a label whose mnemonic leads to a control."""
    label = QLabel(text)
    label.setBuddy(control)
    return label


def _without_middle(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    end = most // 3
    return f"{text[: most - end - 1]}…{text[-end:]}"


def one_line(text: str) -> str:
    """Return a name or a cell as a row shows it: on one line and, if it is very long, without its middle."""
    return " ".join(_without_middle(text, LONGEST_LINE).splitlines())


def abridged(text: str) -> str:
    """Return a message without the middle of each overlong quotation, line and word, so that its sense remains.

    >>> message = abridged(f"The cell “{'very ' * 25_000}long” is no number.")
    >>> len(message), message[-24:]
    (143, 'very long” is no number.')
    """
    text = _LONG_QUOTATION.sub(lambda found: _without_middle(found[0], _LONGEST_NAME), text)
    text = "\n".join(_without_middle(line, _LONGEST_PARAGRAPH) for line in text.split("\n"))
    return _LONG_WORD.sub(lambda found: _without_middle(found[0], _LONGEST_NAME), text)


def tooltip(text: str) -> str:
    """Return a tooltip that reads exactly as `text`, or as its beginning and its end."""
    return f'<p style="white-space: pre-wrap">{escape(abridged(_without_middle(text, _LONGEST_PARAGRAPH)))}</p>'


def menu_text(text: str) -> str:
    """Return the text for a menu entry or button that reads exactly as `text`, with no mnemonic."""
    return text.replace("&", "&&")


def with_mnemonics(texts: Sequence[str]) -> list[str]:
    """Give each of our own texts a letter that no other has: the one it names if that is free, else an initial.

    A text whose letters are all taken gets one from another text that can move on to a further one.

    >>> with_mnemonics(["Save", "Don't Save", "&Skip"]), with_mnemonics(["&On", "O"])
    (['S&ave', "&Don't Save", '&Skip'], ['O&n', '&O'])
    """
    choices = [_mnemonic_places(text) for text in texts]
    owners: dict[str, int] = {}

    def find_letter(number: int, tried: set[str]) -> bool:
        for letter in sorted(choices[number], key=owners.__contains__):
            if letter not in tried:
                tried.add(letter)
                if letter not in owners or find_letter(owners[letter], tried):
                    owners[letter] = number
                    return True
        return False

    for number in sorted(range(len(texts)), key=lambda k: ("&" not in texts[k], len(texts[k]))):
        find_letter(number, set())
    marked = [text.replace("&", "") for text in texts]
    for letter, number in owners.items():
        place = choices[number][letter]
        marked[number] = f"{marked[number][:place]}&{marked[number][place:]}"
    return marked


def _mnemonic_places(text: str) -> dict[str, int]:
    """Return the best place of each of a text's letters, the most wanted letter first."""
    wish = text.find("&")
    plain = text.replace("&", "")
    places: dict[str, int] = {}
    for place in sorted(range(len(plain)), key=lambda i: (i != wish, plain[i].islower())):
        if plain[place].isalnum():
            places.setdefault(plain[place].lower(), place)
    return places
