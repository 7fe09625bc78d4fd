"""Turning whatever a library raises for a damaged file into an error for users."""

from collections.abc import Iterator
from contextlib import contextmanager

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.wording import cut_short

_QUOTED_LETTERS = 120


@contextmanager
def refusing_faults(kind: str, remedy: str = "Save it again, or as CSV.") -> Iterator[None]:
    """Guard the calls that parse a file of this kind. The libraries raise exceptions of any class there."""
    try:
        yield
    except GosclError:
        raise
    except MemoryError:
        raise LimitError(f"the {kind} asks for more memory than there is. Use a part of it.") from None
    except Exception as error:
        checkpoint()  # A job that was cancelled meanwhile ends as cancelled.
        cause = cut_short(" ".join(str(error).split()) or type(error).__name__, _QUOTED_LETTERS)
        raise InputError(f"the {kind} cannot be read ({cause}). {remedy}") from None
