"""Adding up an outcome over many sets of objects at once.

Row g adds `amounts[g]` to the place `slots[g]` of each set's totals. A negative slot marks a missing outcome.
"""

from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Floats, Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.extents import sweep
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import lowest_bit

_ENTRIES_PER_CALL = 50_000_000
_INTENTS_PER_SWEEP = 20_000


class Totals(NamedTuple):
    """For each set, how many of its rows have an outcome, and a row with the sum in each slot."""

    known: Words
    sums: Floats


@kernel
def _add_by_bit(
    starts: Starts, bits: Indices, rows: Indices, slots: Indices, amounts: Floats, known: Words, sums: Floats
) -> None:
    for g in rows:
        slot = slots[g]
        amount = amounts[g]
        if slot >= 0:
            for k in range(starts[g], starts[g + 1]):
                known[bits[k]] += 1
                sums[bits[k], slot] += amount


@kernel
def _add_by_set(sets: Words, first: int, slots: Indices, amounts: Floats, known: Words, sums: Floats) -> None:
    for i in range(len(sets)):
        for w in range(sets.shape[1]):
            word = sets[i, w]
            while word:
                g = first + 64 * w + lowest_bit(word)
                if slots[g] >= 0:
                    known[i] += 1
                    sums[i, slots[g]] += amounts[g]
                word &= word - 1


def totals_by_bit(table: Incidence, rows: Indices, slots: Indices, amounts: Floats, slot_count: int) -> Totals:
    """Add up, for each bit, those of `rows` that have it."""
    totals = Totals(np.zeros(table.width, np.int64), np.zeros((table.width, slot_count)))
    rows = np.ascontiguousarray(rows, np.int32)
    step = _ENTRIES_PER_CALL // (table.longest + 1) + 1
    for start in range(0, len(rows), step):
        checkpoint()
        _add_by_bit(table.starts, table.bits, rows[start : start + step], slots, amounts, *totals)
    return totals


def totals_by_intent(table: Incidence, intents: Incidence, slots: Indices, amounts: Floats, slot_count: int) -> Totals:
    """Add up, for each row of `intents`, the rows of the table that have all of its bits."""
    known = np.zeros(intents.height, np.int64)
    sums = np.zeros((intents.height, slot_count))
    no_edges = np.empty((0, 2), np.int32)
    for start in range(0, intents.height, _INTENTS_PER_SWEEP):
        end = min(start + _INTENTS_PER_SWEEP, intents.height)
        some = intents.take(np.arange(start, end))
        for block in sweep(table, some, no_edges):
            _add_by_set(block.extents, block.first, slots, amounts, known[start:end], sums[start:end])
    return Totals(known, sums)
