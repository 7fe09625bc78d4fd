"""A picture of a focus while it is drawn: its shapes, and the spots that stand for a concept or take a click."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from goscl_gui.analysis.outcomes.outcome import Figures
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.diagram.focus.path import Path
from goscl_gui.diagram.labels.lines import ATTRIBUTE, BOLD, COUNT, FLUSH_RIGHT, OUTCOME, one_line, shortened
from goscl_gui.render.cards.badge import badge, badge_width
from goscl_gui.render.cards.board import Rect, Writing
from goscl_gui.render.cards.parts import Pen
from goscl_gui.render.shapes import Curve, Shape

PATH = "path"
PREDECESSOR = "predecessor"
FOCUS = "focus"
REFINEMENT = "refinement"
PIN = "pin"
"""The roles of nodes."""

MARGIN = 12.0
GAP = 10.0
PADDING = 9.0
LINK_HEIGHT = 20.0
WASH = 0.14
"""How much of the blue a chip or a heading keeps."""
_GAP_BEFORE_OUTCOME = 6.0


class Command(Enum):
    """What a click does if it neither moves the focus nor unfolds something."""

    PIN = auto()
    SHOW_DIAGRAM = auto()


class Node(NamedTuple):
    """A concept as it is shown. Its closure is left to whoever needs it, since a step must not wait for a hundred."""

    role: str
    path: Path
    support: int
    writings: list[Writing]
    figure: Figures | None


@dataclass(frozen=True, eq=False)
class Spot:
    """A part of the picture."""

    box: Rect
    name: str
    """What it says, unshortened."""
    effect: Path | Folds | Command | None
    """Of a click: the next path, other folds, or a command."""
    node: Node | None = None
    advice: str = ""


class Edge(NamedTuple):
    """An edge between two spots that are nodes. The rows of a column of lanes share one curve."""

    upper: Spot
    lower: Spot
    is_cover: bool
    curve: Curve


@dataclass(eq=False)
class Draft:
    """What a picture is made from, and as much of it as has been drawn."""

    refinements: Refinements
    folds: Folds
    pen: Pen
    width: float
    height: float
    is_live: bool
    """Whether it is for the screen, and so has buttons and hints."""
    noun: str
    """What objects are called, in the plural."""
    shapes: list[Shape] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)

    @property
    def focus(self) -> Focus:
        return self.refinements.focus

    @property
    def everything(self) -> str:
        """What the top is called."""
        return f"All {self.noun}"

    @property
    def wash(self) -> str:
        """The pale blue behind chips and headings."""
        return self.pen.ink.faded(self.pen.ink.upper_half, WASH)

    def add(self, spot: Spot) -> Spot:
        """Keep a spot, and draw its node's text."""
        self.spots.append(spot)
        if spot.node is not None:
            self.shapes += [writing.text for writing in spot.node.writings]
        return spot

    def fitted(self, text: str, width: float, bold: bool = False) -> str:
        """Shorten a text to a width."""
        measure = self.pen.measure
        return shortened(text, ATTRIBUTE, width, lambda line, kind: measure(line, BOLD if bold else kind)).text

    def listed(self, opening: str, items: list[str], width: float, between: str = ", ", total: int = 0) -> str:
        """List as many of the first items as fit a width, and count the rest. `total` may say that there are more."""
        total = max(total, len(items))
        best = ""
        for count in range(1, len(items) + 1):
            ending = f" and {total - count:,} more" if count < total else ""
            line = opening + between.join(map(one_line, items[:count])) + ending
            if self.pen.width(line) <= width:
                best = line
            elif count == 1:
                best = opening + self.fitted(items[0], width - self.pen.width(opening + ending)) + ending
            elif self.pen.width(line.removesuffix(ending)) > width:
                break
        return best if self.pen.width(best) <= width else self.fitted(best, width)

    def numbers(
        self, support: int, figure: Figures | None, right: float, middle: float, outcome_room: float = 0
    ) -> list[Writing]:
        """Set a count and an outcome flush right, and draw the outcome's badge. The count comes first."""
        writings = []
        if figure is not None:
            body, text = badge(self.pen, figure, right, middle)
            self.shapes += body
            writings.append(Writing(OUTCOME, text))
            right -= max(badge_width(self.pen, figure), outcome_room) + _GAP_BEFORE_OUTCOME
        count = self.pen.text(f"{support:,}", right, middle, self.pen.ink.note, align=FLUSH_RIGHT)
        return [Writing(COUNT, count), *writings]

    def link(self, text: str, x: float, middle: float, align: float, effect: Folds | Command, advice: str) -> None:
        """Write a few words that unfold something."""
        ink = self.pen.ink
        line = self.pen.text(text, x, middle, ink.attribute if self.is_live else ink.note, align=align)
        self.shapes.append(line)
        box = Rect(line.x - PADDING / 2, middle - LINK_HEIGHT / 2, line.width + PADDING, LINK_HEIGHT)
        self.add(Spot(box, text, effect, advice=advice))
