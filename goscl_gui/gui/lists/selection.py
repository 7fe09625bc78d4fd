"""What is selected in a list that allows several rows."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtWidgets import QAbstractItemView

T = TypeVar("T")


def selected_spans(view: QAbstractItemView) -> list[range]:
    """Return the runs of selected rows."""
    selection = view.selectionModel().selection()
    return [range(selection.at(k).top(), selection.at(k).bottom() + 1) for k in range(selection.count())]


def selected_items(view: QAbstractItemView, items: Sequence[T]) -> list[T]:
    """Return the items of the selected rows, that of the current row first; with none selected, that one alone."""
    rows = sorted({row for span in selected_spans(view) for row in span})
    current = view.currentIndex().row()
    if not rows or current in rows:
        rows = [current, *(row for row in rows if row != current)]
    return [items[row] for row in rows if 0 <= row < len(items)]
