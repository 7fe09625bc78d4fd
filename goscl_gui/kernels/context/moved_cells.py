"""Moving the listed cells of some columns to other rows, or dropping them."""

from typing import NamedTuple

import numpy as np

from goscl_gui.kernels.context.incidence import Indices, Starts
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import ahead, pointer


class ListedCells(NamedTuple):
    """The cells of column m are `rows[starts[m]:starts[m + 1]]`, with the `codes` at the same places."""

    starts: Starts
    rows: Indices
    codes: Indices


class Moved(NamedTuple):
    """The cells that stay, whose codes leave out the values that no longer occur."""

    cells: ListedCells
    sizes: Indices
    """How many values each column still has, with its filler."""
    new_codes: Indices
    """For each value of each column in turn. It is 0 for the filler, and for those that are gone."""


@kernel
def _move(cells: ListedCells, value_starts: Starts, places: Indices, moved: Moved) -> None:
    rows = pointer(moved.cells.rows)
    codes = pointer(moved.cells.codes)
    count = 0
    for m in range(len(moved.sizes)):
        first = count
        for i in range(cells.starts[m], cells.starts[m + 1]):
            place = pointer(places)[pointer(cells.rows)[i]]
            rows[count] = place
            codes[count] = pointer(cells.codes)[i]
            count += place >= 0
        moved.cells.starts[m + 1] = count

        new_codes = ahead(pointer(moved.new_codes), value_starts[m])
        for i in range(first, count):
            new_codes[codes[i]] = 1
        last_code = 0
        for code in range(1, value_starts[m + 1] - value_starts[m]):
            last_code += new_codes[code]
            new_codes[code] *= last_code
        moved.sizes[m] = last_code + 1
        for i in range(first, count):
            codes[i] = new_codes[codes[i]]


def moved_cells(cells: ListedCells, value_starts: Starts, places: Indices, keeps_order: bool) -> Moved:
    """Move row g to `places[g]`, or drop it where that is −1. `value_starts` sums up the columns' numbers of values."""
    starts = np.zeros_like(cells.starts)
    room = ListedCells(starts, np.empty_like(cells.rows), np.empty_like(cells.codes))
    moved = Moved(room, np.empty(len(starts) - 1, np.int32), np.zeros(value_starts[-1], np.int32))
    _move(cells, value_starts, places, moved)
    rows = room.rows[: starts[-1]]
    codes = room.codes[: starts[-1]]
    if keeps_order:
        return moved._replace(cells=ListedCells(starts, rows.copy(), codes.copy()))
    order = np.argsort(np.repeat(np.arange(len(starts) - 1) * len(places), np.diff(starts)) + rows)
    return moved._replace(cells=ListedCells(starts, rows[order], codes[order]))
