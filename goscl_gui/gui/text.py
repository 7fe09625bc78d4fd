"""Showing text, much of it the user's, so that Qt never takes it for markup."""

from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QWidget

Widget = TypeVar("Widget", bound=QWidget)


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


def label_for(text: str, control: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(control)
    return label


def tooltip(text: str) -> str:
    """Return a tooltip that reads exactly as `text`."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>'


def menu_text(text: str) -> str:
    """Return the text for a menu entry or button that reads exactly as `text`, with no mnemonic."""
    return text.replace("&", "&&")
