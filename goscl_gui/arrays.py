"""The types of numpy arrays that many modules share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Words = NDArray[np.int64]
"""Machine words, each of which holds 64 bits of a bit set, or a hash."""
