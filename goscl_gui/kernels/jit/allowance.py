"""Keeping a kernel's call short, so that its job can be cancelled.

A pass over a table runs in `spans`. A kernel that cannot stop and go on, such as one that compares all pairs of
columns, is given an *allowance* instead, and gives up once that is spent or another thread has halted it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import PATIENCE, checkpoint
from goscl_gui.kernels.jit.decorators import inlined
from goscl_gui.kernels.jit.intrinsics import Pointer, load_afresh

Allowance = NDArray[np.int64]
"""Two words: whether the work is HALTED, and the processor CYCLES that it may still take."""
HALTED = 0
CYCLES = 1

ENTRIES_AT_A_TIME = 4_000_000
"""A tenth of a second, even if each entry misses the processor's cache."""
_BRIEF_CYCLES = 300_000_000
UNLIMITED = 1 << 62

Result = TypeVar("Result")


class HaltedError(Exception):
    """The work was told to end, or has spent its allowance."""


def new_allowance(cycles: int = UNLIMITED) -> Allowance:
    """Allow so many cycles, or any number."""
    return np.array([0, cycles], np.int64)


@inlined
def is_halted(allowance: Pointer) -> bool:
    """Tell whether another thread has halted the work."""
    return load_afresh(allowance) != 0


@inlined
def must_stop(allowance: Pointer, cycles: int) -> bool:
    """Tell whether work that has cost so many cycles is to be given up."""
    return cycles > allowance[CYCLES] or is_halted(allowance)


def interruptibly(work: Callable[[], Result], allowance: Allowance, worst_cycles: float) -> Result:
    """Do work that heeds an allowance, and halt it if the job is cancelled meanwhile.

    Work that may be long runs on another thread, so that this one can pass checkpoints and hear Ctrl+C.
    """
    checkpoint()
    if worst_cycles <= _BRIEF_CYCLES:
        return work()
    with ThreadPoolExecutor(1, "goscl-kernel") as pool:
        try:
            future = pool.submit(work)
            while not wait([future], PATIENCE).done:
                checkpoint()
        except BaseException:
            allowance[HALTED] = 1
            raise
        return future.result()


def spans(starts: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
    """Split rows into runs of few enough entries, with a checkpoint before each. Yield each run's first row and end.

    Row g has the entries from `starts[g]` up to `starts[g + 1]`.
    """
    first = 0
    height = len(starts) - 1
    while first < height:
        checkpoint()
        end = min(height, first + ENTRIES_AT_A_TIME)
        if starts[end] - starts[first] > ENTRIES_AT_A_TIME:
            end = max(int(starts.searchsorted(starts[first] + ENTRIES_AT_A_TIME, "right")) - 1, first + 1)
        yield first, end
        first = end
