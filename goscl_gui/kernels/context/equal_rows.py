"""Sorting rows into kinds: those of one kind have the same part of some bits. It is partition refinement."""

from typing import NamedTuple

import numpy as np

from goscl_gui.kernels.context.bitmaps import Columns
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import Pointer, lowest_bit, pointer

_MOST_DOUBLINGS = 31
"""Each bit at most doubles the kinds, whose numbers are int32."""


class Kinds(NamedTuple):
    """The kind of each row, and the rows of each kind."""

    of_row: Indices
    """Numbered with gaps."""
    sizes: Indices
    firsts: Indices
    """The first row of each kind, ascending."""


@inlined
def _move_on(kind: Pointer, following: Pointer, g: int, fresh: int, made: int) -> int:
    old = kind[g]
    if following[old] < fresh:
        following[old] = made
        made = made + 1
    kind[g] = following[old]
    return made


@kernel
def _sort_rows(columns: Columns, intent: Indices, kinds: Indices, next_kinds: Indices, made: int) -> int:
    # Rows of one kind have the same bits so far. Each bit moves its rows on to new kinds, and those made for it
    # are the ones from `fresh` on. Takes and returns the number of kinds made.
    rows = pointer(columns.rows)
    kind = pointer(kinds)
    following = pointer(next_kinds)
    for bit in intent:
        fresh = made
        for k in range(columns.starts[bit], columns.starts[bit + 1]):
            made = _move_on(kind, following, rows[k], fresh, made)
        for w in range(columns.words if columns.places[bit] >= 0 else 0):
            word = pointer(columns.bitmaps)[columns.places[bit] + w]
            while word:
                made = _move_on(kind, following, w << 6 | lowest_bit(word), fresh, made)
                word = word & (word - 1)
    return made


@kernel
def _count_kinds(kinds: Indices, sizes: Indices, firsts: Indices) -> int:
    # Lists and counts the first row of each kind.
    count = 0
    for g in range(len(kinds)):
        if sizes[kinds[g]] == 0:
            firsts[count] = g
            count += 1
        sizes[kinds[g]] += 1
    return count


def kinds_of_rows(incidence: Incidence, intent: Indices) -> Kinds:
    """Sort the rows by which bits of an intent they have."""
    columns = incidence.bare_columns
    entries = np.append(0, np.cumsum(columns.supports[intent]))
    kinds = np.zeros(incidence.height, np.int32)
    next_kinds = np.zeros(min(int(entries[-1]) + 1, 1 << min(len(intent), _MOST_DOUBLINGS)), np.int32)
    made = 1
    for first, end in spans(entries):
        made = _sort_rows(columns, intent[first:end], kinds, next_kinds, made)
    sizes = np.zeros(made, np.int32)
    firsts = np.empty(min(made, incidence.height), np.int32)
    return Kinds(kinds, sizes, firsts[: _count_kinds(kinds, sizes, firsts)])


def first_equals(incidence: Incidence) -> Indices:
    """Return for each row the first that has the same bits."""
    kinds, sizes, firsts = kinds_of_rows(incidence, np.arange(incidence.width, dtype=np.int32))
    first_of_kind = np.empty_like(sizes)
    first_of_kind[kinds[firsts]] = firsts
    return first_of_kind[kinds]


def distinct_rows(incidence: Incidence) -> tuple[Incidence, Indices]:
    """Return each row once, and how often it occurs. That table has the same lattice, and answers much sooner."""
    kinds, sizes, firsts = kinds_of_rows(incidence, np.arange(incidence.width, dtype=np.int32))
    return incidence.take(firsts), sizes[kinds[firsts]]
