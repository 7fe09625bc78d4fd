"""Sets of rows or of bits as Python integers, for searches that take very many small steps."""

from collections.abc import Iterable, Iterator

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices

Mask = int
"""The set of the places at which the number has a binary 1."""


def full_mask(size: int) -> Mask:
    """Return the set of all places below `size`."""
    return (1 << size) - 1


def mask_of(places: Iterable[int] | Indices) -> Mask:
    """Return the set of some places.

    >>> mask_of([0, 2]), mask_of(np.array([0, 2]))
    (5, 5)
    """
    if isinstance(places, np.ndarray):
        flags = np.zeros(places.max(initial=0) + 1, np.bool_)
        flags[places] = True
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
    mask = 0
    for place in places:
        mask |= 1 << place
    return mask


def lowest(mask: Mask) -> int:
    """Return the first place of a set that is not empty."""
    return (mask & -mask).bit_length() - 1


def members(mask: Mask) -> Iterator[int]:
    """Yield the places of a set, ascending.

    >>> list(members(5))
    [0, 2]
    """
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def indices_of(mask: Mask) -> Indices:
    """Return the places of a small set as an ascending array."""
    return np.fromiter(members(mask), np.int32)


def column_masks(incidence: Incidence, bits: Iterable[int] | None = None) -> list[Mask]:
    """Return the rows that have each of these bits, or each bit there is."""
    masks = []
    for bit in range(incidence.width) if bits is None else bits:
        checkpoint()
        masks.append(mask_of(incidence.transposed.row(bit)))
    return masks
