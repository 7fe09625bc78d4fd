"""Sorting without holding up other threads."""

from collections.abc import Callable, Iterable
from heapq import merge
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
_RUN = 10_000


def in_order(items: Iterable[T], key: Callable[[T], Any]) -> list[T]:
    """Sort as `sorted` does, which would keep the GIL for its whole work.

    >>> in_order(range(30_000), lambda n: n % 2)[14_999:15_001]
    [29998, 1]
    """
    rest = iter(items)
    return list(merge(*iter(lambda: sorted(islice(rest, _RUN), key=key), []), key=key))
