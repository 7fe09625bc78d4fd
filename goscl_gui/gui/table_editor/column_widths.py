"""How wide the grid's columns are. Where they do not fit, their names wrap, and then those above crosses are turned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtGui import QFontMetrics

from goscl_gui.gui.table_editor.header import MARGIN, wrapped
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.text import one_line
from goscl_gui.model.short_names import short_names
from goscl_gui.model.table import Column

_MEASURED_CELLS = 20
_MEASURED_TEXTS = 3
_WIDEST = 220
_PADDING = 20
_ARROW_ROOM = 14
_WRAPPED_LINES = 3
_TURNED_LINES = 2
_LONGEST_TURNED = 150
_STEP = 6
"""By which a width is tried larger."""


class Fit(NamedTuple):
    """The widths of some columns, and what their header needs."""

    widths: list[int]
    turned: frozenset[int]
    """The places of the columns whose names read upwards."""
    thickness: int


def width_for(texts: Sequence[str], metrics: QFontMetrics) -> int:
    """Return a width that holds each of these texts on one line, within reason."""
    longest = sorted(texts, key=len)[-_MEASURED_TEXTS:]
    return min(sized(_WIDEST), _PADDING + max(metrics.horizontalAdvance(one_line(text)) for text in longest))


def fit_columns(
    columns: Sequence[Column], metrics: QFontMetrics, room: int, set_by_user: Mapping[int, int], has_arrows: bool
) -> Fit:
    """Return the plainest layout that fits into `room`, or else the narrowest. `set_by_user` has widths under ids."""
    short = short_names([column.name for column in columns])
    names = [one_line(short.get(column.name, column.name)) for column in columns]
    of_cells = [_width_of_cells(column, metrics, has_arrows) for column in columns]

    def finished(widths: list[int], turned: frozenset[int] = frozenset()) -> Fit:
        widths = [set_by_user.get(column.id, width) for column, width in zip(columns, widths, strict=True)]
        heights = [2 * metrics.height()]
        for place, (name, width) in enumerate(zip(names, widths, strict=True)):
            if place in turned:
                heights.append(_narrowest(name, metrics, _TURNED_LINES, sized(_LONGEST_TURNED)))
            else:
                heights.append((len(wrapped(name, metrics, width - 2 * MARGIN, _WRAPPED_LINES)) + 1) * metrics.height())
        return Fit(widths, turned, max(heights) + 2 * MARGIN)

    plain = finished([max(cells, width_for([name], metrics)) for name, cells in zip(names, of_cells, strict=True)])
    if sum(plain.widths) <= room:
        return plain
    of_names = [_narrowest(name, metrics, _WRAPPED_LINES, sized(_WIDEST)) + 2 * MARGIN for name in names]
    widths = list(map(max, of_cells, of_names))
    if sum((in_lines := finished(widths)).widths) <= room:
        return in_lines
    turned = [place for place, c in enumerate(columns) if c.scale.is_classical and c.id not in set_by_user]
    for place in turned:
        widths[place] = _TURNED_LINES * metrics.height() + MARGIN
    return finished(widths, frozenset(turned))


def _width_of_cells(column: Column, metrics: QFontMetrics, has_arrows: bool) -> int:
    of_kind = metrics.horizontalAdvance(column.scale.title) + 2 * MARGIN
    width = max(of_kind, width_for(column.values[:_MEASURED_CELLS], metrics))
    return width + _ARROW_ROOM if has_arrows and not column.scale.is_classical else width


def _narrowest(name: str, metrics: QFontMetrics, lines: int, most: int) -> int:
    """Return about the least width, up to `most`, at which a name fits on so many lines."""
    for width in range(metrics.horizontalAdvance(name) // lines, most, _STEP):
        needed = max(map(metrics.horizontalAdvance, wrapped(name, metrics, width, lines)))
        if needed <= width:
            return needed
    return most
