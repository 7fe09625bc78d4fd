"""Leaving out of a premise the conditions that the rest of it implies in the table.

Any part of a pseudo-intent that has the same objects can stand for it, and the basis then implies just as much.
"""

from itertools import accumulate
from operator import and_
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.analysis.implications.background import completed
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.classical.masks import Mask, column_masks, full_mask
from goscl_gui.model.context import Context

_MOST_KEPT_CELLS = 1_000_000_000
_kept_columns: WeakKeyDictionary[Incidence, dict[int, Mask]] = WeakKeyDictionary()


def shortened(context: Context, premise: Indices) -> Indices:
    """Return a part of a premise that has the same objects and no needless condition. The commonest go first.

    >>> shortened(Context.from_array([[1, 1, 1], [1, 0, 1], [1, 1, 0]]), np.array([0, 1, 2], np.int32)).tolist()
    [1, 2]
    """
    incidence = context.incidence
    bits = sorted(context.vocabulary.strongest(premise), key=lambda bit: -incidence.supports[bit])
    columns = [_column(incidence, bit) for bit in bits]
    everyone = full_mask(incidence.height)
    *having_later, having_all = accumulate(reversed(columns), and_, initial=everyone)
    kept = []
    having_kept = everyone
    for bit, column, having_rest in zip(bits, columns, reversed(having_later), strict=True):
        if having_kept & having_rest != having_all:
            kept.append(bit)
            having_kept &= column
    return completed(context.vocabulary, np.array(sorted(kept), np.int32))


def _column(incidence: Incidence, bit: int) -> Mask:
    kept = _kept_columns.setdefault(incidence, {})
    column = kept.get(bit)
    if column is None:
        if len(kept) * incidence.height > _MOST_KEPT_CELLS:
            kept.clear()
        column = kept[bit] = column_masks(incidence, [bit])[0]
    return column
