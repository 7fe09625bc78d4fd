"""128-bit ids of concepts, which any worker can work out for a concept and for its covers, without asking another.

The search knows an intent by the sum of its columns' 64-bit keys. Among a billion concepts two such sums may well be
equal, so each stretch is searched twice, with two sets of keys, and an id is both sums side by side.

With fewer than 128 columns, each key is one bit of the 128. An id is then the intent itself, and no two are equal.
With more, the keys are random, and the chance that any two of a trillion concepts share an id is below 10^-14.
"""

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.reduced_table import Reduced
from goscl_gui.kernels.search.close_by_one import Nodes, Searcher, Stretch

_WORD_BITS = 64
ID_BYTES = 16
_ALL_ONES = -1
EMPTY_BOTTOM_ID = np.full((1, 2), _ALL_ONES, np.int64)
"""The id of a bottom that has no objects."""


def _keys(columns: int) -> Words:
    """Return two rows of keys, with a key for each column in each."""
    if columns >= 2 * _WORD_BITS:
        # Unlike a Generator's methods, a bit generator's raw words are the same in every version of numpy.
        return np.random.PCG64(0).random_raw((2, columns)).view(np.int64)
    keys = np.zeros((2, columns), np.int64)
    places = np.arange(columns)
    keys[places // _WORD_BITS, places] = np.int64(1) << places % _WORD_BITS
    return keys


class IdSearcher(Searcher):
    """A searcher whose nodes and covers each have a row of two words, their id, in place of one hash."""

    def __init__(self, table: Reduced) -> None:
        bottom = _ALL_ONES if table.bottom_hash else 0
        first, second = (table._replace(keys=keys, bottom_hash=bottom) for keys in _keys(len(table.keys)))
        super().__init__(first)
        self._second = Searcher(second)

    def walk(self, stretch: Stretch, budget: int, covers: bool, pieces: int) -> tuple[Nodes, int, list[Stretch]]:
        # The keys steer nothing, so both walks meet the same nodes and covers in the same order.
        nodes, cycles, left = super().walk(stretch, budget, covers, pieces)
        again, _, _ = self._second.walk(stretch, budget, covers, pieces)
        with_ids = nodes._replace(
            hashes=np.column_stack((nodes.hashes, again.hashes)),
            cover_hashes=np.column_stack((nodes.cover_hashes, again.cover_hashes)),
        )
        return with_ids, cycles, left
