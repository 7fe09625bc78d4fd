"""What a column holds, apart from its missing cells."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class KnownCells(NamedTuple):
    """The distinct cells of a column that are not missing, and how many rows hold each."""

    values: Sequence[str]
    counts: NDArray[np.int64]
