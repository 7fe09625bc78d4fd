"""A view: which of a lattice's concepts a diagram shows."""

from dataclasses import dataclass

from goscl_gui.errors import LimitError

CHOSEN = "chosen"
"""The kind of view whose concepts the user has picked."""

READABLE = 150


@dataclass(frozen=True)
class View:
    kind: str = "auto"
    min_support: int | None = None
    """Of the iceberg that is shown, or whose concepts are ranked. None picks a fitting one."""
    count: int = 30
    """Of the most stable concepts."""


class TooManyNodesError(LimitError):
    """A view has more concepts than a diagram can show. `instead` is one that fits."""

    def __init__(self, message: str, instead: View) -> None:
        super().__init__(message)
        self.instead = instead
