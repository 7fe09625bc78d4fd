"""The functions that long work is handed, through which its caller can stop it."""

from collections.abc import Callable

Check = Callable[[], object]
"""Long work calls it now and then. It raises an exception to cancel the work."""


def carry_on() -> None:
    """The `Check` of work that nobody cancels."""
