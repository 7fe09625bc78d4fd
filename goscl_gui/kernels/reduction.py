"""The table as the search wants it: rare bits dropped, columns ranked, and equal rows merged."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.compiling import kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.machine import mix, pointer, slot_of

Words = NDArray[np.int64]


class Reduced(NamedTuple):
    """Row g stands for `weights[g]` objects and has the columns `columns[starts[g]:starts[g + 1]]`.

    Columns are numbered by ascending support, equal ones side by side; column c is the bit `bits[c]`.
    An intent is named by the sum of the `keys` of its columns.
    """

    starts: Starts
    columns: Indices
    weights: Indices
    bits: Indices
    keys: Words
    least: int
    """The least support of a concept that the search visits: at least 1."""
    bottom_name: int
    """The name of the bottom if the lattice has one without objects, which the search leaves out; else 0."""


@kernel
def _measure_bits(starts: Starts, bits: Indices, supports: Words, codes: Words) -> int:
    longest, bit, support, code = 0, pointer(bits), pointer(supports), pointer(codes)
    for g in range(len(starts) - 1):
        longest, mark = max(longest, starts[g + 1] - starts[g]), mix(g)
        for k in range(starts[g], starts[g + 1]):
            support[bit[k]] += 1
            code[bit[k]] += mark
    return longest


@kernel
def _draw_keys(seed: int, keys: Words) -> None:
    for c in range(len(keys)):
        keys[c] = mix(mix(c + (seed << 32)))


@kernel
def _merge_rows(starts: Starts, bits: Indices, ranks: Indices, slots: Indices, reduced: Reduced) -> int:
    # Each row is written after those kept so far, and stays only if the hash table finds no equal.
    bit, rank, keys = pointer(bits), pointer(ranks), pointer(reduced.keys)
    begins, columns, weights = pointer(reduced.starts), pointer(reduced.columns), pointer(reduced.weights)
    height = begins[0] = 0
    for g in range(len(starts) - 1):
        begin = end = begins[height]
        code = 0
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
                    weights[other] += 1
                    break
            slot = slot + 1 if slot + 1 < len(slots) else 0
        else:
            weights[height] = 1
            height += 1
            slots[slot], begins[height] = height, end
    return height


def reduce_table(incidence: Incidence, min_support: int, seed: int = 0) -> Reduced:
    """Prepare the search for the concepts of `min_support` or more objects. The seed draws the keys."""
    supports, codes = np.zeros((2, incidence.width), np.int64)
    longest = _measure_bits(incidence.starts, incidence.bits, supports, codes)
    least = max(min_support, 1)
    bits = np.flatnonzero(supports >= least).astype(np.int32)
    bits = bits[np.lexsort((codes[bits], supports[bits]))]
    ranks = np.full(incidence.width, -1, np.int32)
    ranks[bits] = np.arange(len(bits))
    keys = np.empty(len(bits) + 1, np.int64)
    _draw_keys(seed, keys)
    has_empty_bottom = min_support == 0 and incidence.height > 0 and longest < incidence.width
    room = Reduced(
        starts=np.empty(incidence.height + 1, np.int64),
        columns=np.empty(supports[bits].sum(), np.int32),
        weights=np.empty(incidence.height, np.int32),
        bits=bits,
        keys=keys[:-1],
        least=least,
        bottom_name=int(keys[-1]) | 1 if has_empty_bottom else 0,
    )
    height = _merge_rows(incidence.starts, incidence.bits, ranks, np.zeros(3 * incidence.height, np.int32), room)
    return room._replace(
        starts=room.starts[: height + 1],
        columns=room.columns[: room.starts[height]],
        weights=room.weights[:height],
    )
