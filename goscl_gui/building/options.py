"""What a build can be asked for."""

import os
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from numbers import Integral

from goscl_gui.errors import InputError
from goscl_gui.model.amounts import read_amount

METHODS = ("fast", "incremental", "merge")
BACKENDS = ("threads", "processes", "dask")
MAX_WORKERS = 1024


def usable_cores() -> int:
    """Return how many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class BuildOptions:
    """How to build a lattice: by which method, on which workers, and how much of it."""

    method: str = "fast"
    merge_levels: int | None = None
    workers: int | None = None
    """None means every core."""
    backend: str = "threads"
    scheduler: str | None = None
    """The address of a Dask scheduler. Giving one chooses Dask."""
    min_support: int = 0
    edges: bool = True
    memory: int | None = None
    """In bytes. None means half of what is available."""

    def __post_init__(self) -> None:
        for name, value, choices in (("method", self.method, METHODS), ("back end", self.backend, BACKENDS)):
            if value not in choices:
                raise InputError(f"There is no {name} “{value}”. Choose from {', '.join(choices)}.")
        for name, number in (("workers", self.workers), ("merge levels", self.merge_levels)):
            if not isinstance(number, Integral | None):
                raise InputError(f"The number of {name} must be a whole number, not {number!r}.")
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise InputError(f"The number of workers must be from 1 to {MAX_WORKERS:,}, not {self.workers}.")
        if self.merge_levels is not None and self.merge_levels < 0:
            raise InputError(f"The number of merge levels must be 0 or more, not {self.merge_levels}.")
        if self.scheduler and self.backend == "processes":
            raise InputError("A scheduler belongs to a Dask cluster. Choose the back end dask, or give no scheduler.")


def read_support(support: float | str, objects: int) -> int:
    """Read a minimum support: a number of objects, or a share of them, which is rounded up.

    >>> read_support("5%", 101), read_support(0.05, 101), read_support(3, 101), read_support(1, 101)
    (6, 6, 3, 1)
    """
    text = str(support).strip()
    refusal = InputError(f"“{text}” is no minimum support. Give a number of objects, or a share such as 5% or 0.05.")
    try:
        number, is_percentage = read_amount(text)
    except ValueError:
        raise refusal from None
    amount = Fraction(number).limit_denominator(10**9)
    if is_percentage:
        count = ceil(amount * objects / 100)
    elif amount < 1:
        count = ceil(amount * objects)
    elif amount.denominator == 1:
        count = int(amount)
    else:
        raise refusal
    if count > objects:
        raise InputError(f"The minimum support {text} is more than the table's {objects:,} objects. Lower it.")
    return count
