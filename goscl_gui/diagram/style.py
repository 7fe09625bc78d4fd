"""How a diagram is drawn."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.errors import InputError

LayoutName: Any = Literal[*LAYOUTS]
LabelMode = Literal["reduced", "full", "counts", "none"]
ViewKind = Literal["auto", "all", "iceberg", "stable", "aoc"]
LABEL_MODES = get_args(LabelMode)
MOST_LINES = 40
SUPPORT = "support"


@dataclass(frozen=True)
class Style:
    """Every field is a JSON scalar with a default, so that a project file can hold it."""

    layout: str = "auto"
    labels: str = "reduced"
    lines: int = 6
    """The most names that a label lists before it counts the rest."""
    colour: str = ""
    """What the nodes' colour shows: nothing, SUPPORT, or a key that `shading.key_of` made."""
    size: str = ""
    """What the nodes' size shows, likewise."""

    def __post_init__(self) -> None:
        if self.labels not in LABEL_MODES:
            raise InputError(f"There are no labels “{self.labels}”. Choose from {', '.join(LABEL_MODES)}.")
        if not 1 <= self.lines <= MOST_LINES:
            raise InputError(f"A label can list from 1 to {MOST_LINES} names, not {self.lines}.")
