"""Fitting conditions into a cell, so that a line or a text ends between two of them and not within one."""

import re
from collections.abc import Callable

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from goscl_gui.gui.lists.rows import Index, RowsView

_SIGN = re.compile(r" ([<>≤≥=]) ")
_GLUE = "\N{NO-BREAK SPACE}"
_AROUND_TEXT = 8


def with_whole_conditions(sentence: str) -> str:
    """Keep a line from breaking at a condition's sign."""
    return _SIGN.sub(rf"{_GLUE}\1{_GLUE}", sentence)


def breaking_at_commas(text: str, metrics: QFontMetrics, width: int) -> str:
    """Keep each listed condition on one line. One that is too wide for that keeps its sign with its value."""

    def glued(condition: str) -> str:
        if metrics.horizontalAdvance(f"{condition},") < width:
            return condition.replace(" ", _GLUE)
        return _SIGN.sub(rf" \1{_GLUE}", condition)

    return ", ".join(map(glued, text.split(", ")))


def first_conditions(text: str, fits: Callable[[str], bool]) -> str:
    """Return as many of the listed conditions as fit, and at least one.

    A column's name may hold commas too, so a text with signs is never cut before the first of them.

    >>> first_conditions("a = 1, b = 2, c = 3, d = 4", lambda text: len(text) < 20)
    'a = 1, b = 2, …'
    >>> first_conditions("All in all, is it good? = yes, b = 2", lambda text: len(text) < 20)
    'All in all, is it good? = yes, …'
    """
    if fits(text):
        return text
    sign = _SIGN.search(text)
    kept = ""
    for comma in re.compile(", ").finditer(text, sign.end() if sign else 0):
        longer = f"{text[: comma.end()]}…"
        if kept and not fits(longer):
            break
        kept = longer
    return kept or text


class ConditionsLast(QStyledItemDelegate):
    """For a view whose last column lists conditions or values. Cutting out the middle would join halves of two."""

    def __init__(self, view: RowsView) -> None:
        super().__init__(view)
        self._view = view

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.column() == self._view.rows.columnCount() - 1:
            metrics = option.fontMetrics
            width = self._view.columnWidth(index.column()) - _AROUND_TEXT
            option.text = first_conditions(option.text, lambda text: metrics.horizontalAdvance(text) <= width)
