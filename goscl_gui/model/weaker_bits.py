"""Which bits imply which, remembered as arrays, since an intent of a wide table has a hundred thousand bits."""

from collections.abc import Callable, Sequence

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices

_NONE = -1
_SEVERAL = -2
_NOT_ASKED = -3


class WeakerBits:
    """Holds, for each bit that has been met, the strongest of the other bits that it implies. Threads may share it."""

    def __init__(self, width: int) -> None:
        self._only = np.full(width, _NOT_ASKED, np.int32)
        """Most bits have at most one."""
        self._several: dict[int, Sequence[int]] = {}

    def strongest(self, intent: Indices, next_weaker: Callable[[int], Sequence[int]]) -> Indices:
        """Return those bits of an intent that no other implies. `next_weaker` is asked about each bit once."""
        for bit in intent[self._only[intent] == _NOT_ASKED].tolist():
            checkpoint()
            weaker = next_weaker(bit)
            if len(weaker) > 1:
                self._several[bit] = weaker
                self._only[bit] = _SEVERAL
            else:
                self._only[bit] = weaker[0] if weaker else _NONE
        only = self._only[intent]
        is_strongest = np.ones(len(intent), np.bool_)
        # An intent is ascending, and has all that its bits imply.
        is_strongest[intent.searchsorted(only[only >= 0])] = False
        for bit in intent[only == _SEVERAL].tolist():
            is_strongest[intent.searchsorted(self._several[bit])] = False
        return intent[is_strongest]
