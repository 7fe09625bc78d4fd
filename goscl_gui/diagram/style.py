"""How a diagram is drawn."""

from dataclasses import dataclass

LABEL_MODES = ("reduced", "full", "counts", "none")


@dataclass(frozen=True)
class Style:
    """Every field is a JSON scalar with a default, so that a project file can hold it."""

    layout: str = "auto"
    labels: str = "reduced"
