"""The table as the search wants it: rare bits dropped, columns ranked, and equal rows merged.

From here on a *column* is one bit of the context, and no longer an attribute of the user's table.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import HALF, mix, pointer, slot_of

_SLOTS_PER_ROW = 3
_WORST_CYCLES_PER_ENTRY = 50
_FEWEST_ENTRIES_REMEMBERED = 500_000
_SHRINKAGE = 4
"""A large table's reduction is remembered if it is so many times smaller."""


class Reduced(NamedTuple):
    """Row g stands for `weights[g]` objects and has the columns `columns[starts[g]:starts[g + 1]]`.

    Columns are numbered by ascending support, equal ones side by side; column c is the bit `bits[c]`.
    Each column has a random 64-bit key, and an intent's hash is the sum of the `keys` of its columns.
    """

    starts: Starts
    columns: Indices
    weights: Indices
    bits: Indices
    keys: Words
    least: int
    """The least support of a concept that the search visits: at least 1."""
    bottom_hash: int
    """The hash of the bottom if the lattice has one without objects, which the search leaves out; else 0."""


# A view finds its support, estimates the iceberg and builds it. Each can start from rows that were merged before.
_remembered: WeakKeyDictionary[Incidence, list[Reduced]] = WeakKeyDictionary()
"""The reduction with most columns, and the latest."""


def bits_by_column(table: Reduced) -> Indices:
    """Return each column's bit, and a last −1, so that the top's column −1 gives the bit −1."""
    return np.append(table.bits, np.int32(-1))


def worst_node_cycles(table: Reduced) -> int:
    """Bound, roughly, the cost of one concept's covers: a few passes over the table, and all pairs of its columns."""
    return _WORST_CYCLES_PER_ENTRY * len(table.columns) + len(table.keys) ** 2


@kernel
def _measure_bits(starts: Starts, bits: Indices, first: int, end: int, supports: Words, codes: Words) -> None:
    # A bit's code is a hash of its rows, so sorting by it puts equal columns side by side.
    bit = pointer(bits)
    support = pointer(supports)
    code = pointer(codes)
    for g in range(first, end):
        mark = mix(g)
        for k in range(starts[g], starts[g + 1]):
            support[bit[k]] += 1
            code[bit[k]] += mark


@kernel
def _draw_keys(seed: int, keys: Words) -> None:
    for c in range(len(keys)):
        keys[c] = mix(mix(c + (seed << HALF)))


@kernel
def _merge_rows(
    starts: Starts, bits: Indices, counts: Indices, ranks: Indices, slots: Indices, reduced: Reduced, height: int
) -> int:
    # Row g stands for `counts[g]` objects, or for one if there are no counts.
    # Each row is written after the `height` kept so far, and stays only if the hash table finds no equal.
    bit = pointer(bits)
    rank = pointer(ranks)
    keys = pointer(reduced.keys)
    begins = pointer(reduced.starts)
    columns = pointer(reduced.columns)
    weights = pointer(reduced.weights)
    for g in range(len(starts) - 1):
        begin = end = begins[height]
        code = 0
        weight = counts[g] if len(counts) else 1
        for k in range(starts[g], starts[g + 1]):
            if rank[bit[k]] >= 0:
                columns[end] = rank[bit[k]]
                code += keys[columns[end]]
                end += 1
        slot = slot_of(code, len(slots))
        while slots[slot]:
            other = slots[slot] - 1
            if begins[other + 1] - begins[other] == end - begin:
                difference = 0
                for k in range(end - begin):
                    difference |= columns[begin + k] ^ columns[begins[other] + k]
                if difference == 0:
                    weights[other] += weight
                    break
            slot = slot + 1 if slot + 1 < len(slots) else 0
        else:
            weights[height] = weight
            height += 1
            slots[slot] = height
            begins[height] = end
    return height


def reduce_table(incidence: Incidence, min_support: int, seed: int = 0, most_columns: int | None = None) -> Reduced:
    """Prepare the search for the concepts of `min_support` or more objects. The seed draws the keys.

    With `most_columns`, only so many columns are kept, evenly spread, and the concepts are a part of the table's.
    """
    if seed or most_columns is not None or incidence.size < _FEWEST_ENTRIES_REMEMBERED:
        return _reduce(incidence, min_support, seed, most_columns)
    earlier = _remembered.get(incidence, [])
    width = int(np.count_nonzero(incidence.supports >= max(min_support, 1)))
    source = min((each for each in earlier if len(each.bits) >= width), key=lambda each: len(each.bits), default=None)
    table = _reduce(incidence, min_support, 0, None) if source is None else _narrowed(incidence, min_support, source)
    is_new = source is None or table.columns is not source.columns
    if is_new and len(table.columns) <= incidence.size // _SHRINKAGE:
        # The arrays are views, which would keep the room for all rows alive.
        table = table._replace(**{name: getattr(table, name).copy() for name in ("starts", "columns", "weights")})
        _remembered[incidence] = [table] if source is None else [earlier[0], table]
    return table


def _reduce(incidence: Incidence, min_support: int, seed: int, most_columns: int | None) -> Reduced:
    supports, codes = np.zeros((2, incidence.width), np.int64)
    for first, end in spans(incidence.starts):
        _measure_bits(incidence.starts, incidence.bits, first, end, supports, codes)
    bits = np.flatnonzero(supports >= max(min_support, 1)).astype(np.int32)
    bits = bits[np.lexsort((codes[bits], supports[bits]))]
    if most_columns is not None and len(bits) > most_columns:
        bits = bits[np.arange(most_columns) * len(bits) // most_columns]
    ranks = np.full(incidence.width, -1, np.int32)
    ranks[bits] = np.arange(len(bits))
    room = _without_rows(incidence, min_support, seed, bits)
    return _merged(room, incidence, np.empty(0, np.int32), ranks, int(supports[bits].sum()))


def _narrowed(incidence: Incidence, min_support: int, source: Reduced) -> Reduced:
    """Do as `_reduce` does, from a reduction for a support that is no higher."""
    dropped = int(np.count_nonzero(incidence.supports[source.bits] < min_support))
    room = _without_rows(incidence, min_support, 0, source.bits[dropped:])
    if dropped == 0:
        return room._replace(starts=source.starts, columns=source.columns, weights=source.weights)
    ranks = np.arange(len(source.bits), dtype=np.int32) - np.int32(dropped)
    rows = Incidence(source.starts, source.columns, len(source.bits))
    return _merged(room, rows, source.weights, ranks, rows.size)


def _without_rows(incidence: Incidence, min_support: int, seed: int, bits: Indices) -> Reduced:
    keys = np.empty(len(bits) + 1, np.int64)
    _draw_keys(seed, keys)
    has_empty_bottom = min_support == 0 and incidence.height > 0 and incidence.longest < incidence.width
    return Reduced(
        starts=np.zeros(1, np.int64),
        columns=np.empty(0, np.int32),
        weights=np.empty(0, np.int32),
        bits=bits,
        keys=keys[:-1],
        least=max(min_support, 1),
        bottom_hash=int(keys[-1]) | 1 if has_empty_bottom else 0,
    )


def _merged(table: Reduced, rows: Incidence, counts: Indices, ranks: Indices, most_entries: int) -> Reduced:
    """Give a table these rows, in which bit b becomes the column `ranks[b]`, unless that is negative."""
    room = table._replace(
        starts=np.zeros(rows.height + 1, np.int64),
        columns=np.empty(most_entries, np.int32),
        weights=np.empty(rows.height, np.int32),
    )
    slots = np.zeros(_SLOTS_PER_ROW * rows.height, np.int32)
    height = 0
    for first, end in spans(rows.starts):
        height = _merge_rows(rows.starts[first : end + 1], rows.bits, counts[first:end], ranks, slots, room, height)
    return room._replace(
        starts=room.starts[: height + 1],
        columns=room.columns[: room.starts[height]],
        weights=room.weights[:height],
    )
