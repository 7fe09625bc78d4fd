"""A view: which of a lattice's concepts a diagram shows. Like the registry, this imports nothing heavy."""

from dataclasses import dataclass
from typing import NamedTuple

OVERVIEW = "auto"
FOCUS = "focus"
WHOLE = "all"
ICEBERG = "iceberg"
FINDINGS = "findings"
NESTED = "nested"
CHOSEN = "chosen"
"""The kinds of view that other code asks for by name. CHOSEN shows the concepts that the user has picked."""

READABLE = 150
"""The most concepts that can be read in one diagram."""


@dataclass(frozen=True)
class View:
    """A kind of view, which is a key of `registry.VIEWS`, and the values of the parameters."""

    kind: str = OVERVIEW
    min_support: int | None = None
    """Of the iceberg that is shown, or whose concepts are ranked. None picks a fitting one."""
    count: int = 16
    """How many concepts a ranking shows."""
    outer: tuple[int, ...] | None = None
    """The ids of the columns that give a nested diagram its boxes. None picks some."""
    inner: tuple[int, ...] | None = None
    """The ids of those whose diagram is in each box. None stands for all others."""


class Parameter(NamedTuple):
    """A whole number that some kinds of view take."""

    name: str
    """Its field of `View`, its keyword in `draw` and its key in a project file."""
    least: int


MIN_SUPPORT = Parameter("min_support", least=0)
COUNT = Parameter("count", least=1)
PARAMETERS = (MIN_SUPPORT, COUNT)
