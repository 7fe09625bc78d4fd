"""The errors whose messages are written for users: each names the place, the cause and the remedy."""

from typing import TypeVar

T = TypeVar("T")


class GosclError(Exception):
    """A failure that is shown as its message alone, with no traceback."""


class InputError(GosclError, ValueError):
    """A file, schema, condition or option cannot be understood."""


class LimitError(GosclError):
    """The work would pass a stated limit of size or memory."""


def expect(given: T, *kinds: type) -> T:
    """Return an argument of the Python API, if it is of one of these kinds."""
    if not isinstance(given, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise InputError(f"A {wanted} is needed here, but the argument is of the type {type(given).__name__}.")
    return given
