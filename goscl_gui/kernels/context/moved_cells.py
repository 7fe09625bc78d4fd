"""Moving a column's listed cells to other rows, or dropping them, with no arrays in between."""

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import pointer


@kernel
def mark_staying(rows: Indices, codes: Indices, places: Indices, occurs: Flags) -> int:
    """Count the cells whose row's place is not negative, and flag their codes."""
    count = 0
    for i in range(len(rows)):
        stays = pointer(places)[pointer(rows)[i]] >= 0
        # A cell that goes flags the code 0, which needs no branch.
        occurs[pointer(codes)[i] if stays else 0] = True
        count += stays
    return count


@kernel
def _move(rows: Indices, codes: Indices, places: Indices, new_codes: Indices, moved: Indices, recoded: Indices) -> None:
    count = 0
    i = 0
    while count < len(moved):
        place = pointer(places)[pointer(rows)[i]]
        pointer(moved)[count] = place
        pointer(recoded)[count] = pointer(new_codes)[pointer(codes)[i]]
        count += place >= 0
        i = i + 1


def moved_cells(
    rows: Indices, codes: Indices, places: Indices, new_codes: Indices, count: int
) -> tuple[Indices, Indices]:
    """Return the places and the new codes of the `count` cells that stay."""
    moved = np.empty(count, np.int32)
    recoded = np.empty(count, np.int32)
    _move(rows, codes, places, new_codes, moved, recoded)
    return moved, recoded
