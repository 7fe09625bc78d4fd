"""A board: a finished picture in which each concept is a box. The screen paints it, and `BoardSheet` exports it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from goscl_gui.model.concept import Concept
from goscl_gui.render.curves import Point
from goscl_gui.render.shapes import Curve, Shape, Text


class Rect(NamedTuple):
    """An upright rectangle, with its top left corner at (x, y)."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        """Tell whether a point lies in it."""
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def grown(self, margin: float) -> "Rect":
        """Move each side outwards."""
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


class Writing(NamedTuple):
    """A line of text in a tile."""

    kind: str
    """What it tells: "attribute", "object", "count" or "outcome"."""
    text: Text


class Tile(NamedTuple):
    """What a card, a pill or a row says, for hit testing and for the formats that are data."""

    concept: Concept
    box: Rect
    where: Sequence[str]
    """Conditions that give the concept."""
    writings: Sequence[Writing]
    role: str | None = None
    outcome: float | None = None


class Link(NamedTuple):
    """An edge between two tiles, which are given by their numbers."""

    upper: int
    lower: int
    is_cover: bool
    curve: Curve


@dataclass(frozen=True, eq=False)
class Board:
    """Tiles and links, and the shapes that show them."""

    tiles: Sequence[Tile]
    links: Sequence[Link]
    shapes: Sequence[Shape]
    """All that is painted, from back to front, the links' curves and the tiles' writings included."""

    def tile_at(self, x: float, y: float) -> int | None:
        """Return the number of the last tile that holds a point."""
        hits = [number for number, tile in enumerate(self.tiles) if tile.box.holds(x, y)]
        return hits[-1] if hits else None
