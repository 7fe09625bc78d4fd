"""Pausing Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Keep Python's garbage collector from running during the block."""
    if not gc.isenabled():
        # Whoever has paused it may resume it at any moment, and it must not be paused again without an end.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
