"""Calling kernels with sentinels around each of their arrays, since nothing in them checks bounds."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from goscl_gui.kernels.jit.first_calls import Kernel

SENTINEL = 0xA5
MARGIN = 1 << 14
"""In bytes, on either side. A kernel that overruns even that may end the test's process."""


class Fenced:
    """A copy of an array, between two margins of sentinels."""

    def __init__(self, array):
        self.original = array
        self.memory = np.full(array.nbytes + 2 * MARGIN, SENTINEL, np.uint8)
        self.array = self.memory[MARGIN:-MARGIN].view(array.dtype).reshape(array.shape)
        self.array[...] = array
        self.array.flags.writeable = array.flags.writeable

    def bytes_spoilt(self):
        return sum(np.count_nonzero(margin != SENTINEL) for margin in (self.memory[:MARGIN], self.memory[-MARGIN:]))

    def copy_back(self):
        if self.array.tobytes() != self.original.tobytes():
            self.original[...] = self.array


def _with_fences(argument, name, fences):
    """Return the argument with its arrays fenced. An array that is passed twice stays one array."""
    if isinstance(argument, tuple) and hasattr(argument, "_fields"):
        return argument._make(_with_fences(getattr(argument, key), f"{name}.{key}", fences) for key in argument._fields)
    if not isinstance(argument, np.ndarray) or not argument.flags.c_contiguous:
        return argument
    identity = (argument.ctypes.data, argument.shape, argument.dtype, argument.flags.writeable)
    if identity not in fences:
        fences[identity] = name, Fenced(argument)
    return fences[identity][1].array


@contextmanager
def sentinels():
    """Fail if any kernel that is called in the block writes outside an array. Yields the set of those called."""
    called = set()
    overruns = []
    plain_call = Kernel.__call__

    def fenced_call(kernel, *arguments):
        called.add(kernel)
        fences = {}
        names = kernel.py_func.__code__.co_varnames
        result = plain_call(kernel, *(_with_fences(*pair, fences) for pair in zip(arguments, names, strict=False)))
        for name, fenced in fences.values():
            if spoilt := fenced.bytes_spoilt():
                overruns.append(f"{kernel.__name__} wrote {spoilt} bytes outside {name}")
            fenced.copy_back()
        assert not overruns, overruns
        return result

    with patch.object(Kernel, "__call__", fenced_call):
        yield called
    # A back end tries a failed task again, and could so hide the error.
    assert not overruns, overruns
