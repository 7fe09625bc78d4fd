"""The whole picture of a focus: a function of the path, the outcome, the folds and the size of the canvas."""

from dataclasses import dataclass
from math import isnan
from typing import NamedTuple

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, Figures
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.diagram.labels.lines import Measure
from goscl_gui.diagram.style import Style
from goscl_gui.render.cards.board import Board, Link, Tile
from goscl_gui.render.cards.parts import Pen
from goscl_gui.render.export.board_sheet import BoardSheet
from goscl_gui.render.focus.above import draw_above, focus_top
from goscl_gui.render.focus.below import draw_below, mark
from goscl_gui.render.focus.card import draw_card
from goscl_gui.render.focus.draft import GAP, Draft, Edge, Spot
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import Mark, Panel, outcome_key, small_text
from goscl_gui.render.shapes import Shape, placed
from goscl_gui.wording import OBJECTS, counted_as, listing, percent

_PRINTED_WIDTH = 880.0
"""On a page 170 mm wide, this gives text of 7 points."""
_LEAST_PRINTED_WIDTH = 440.0
_PRINTED_HEIGHT = 880.0

_MOST_CATEGORIES_IN_TIP = 8
_KEY_HEIGHT = 14.0
_KEY_BASELINE = 11.0
_KEY_BAR_WIDTH = 26.0


@dataclass(frozen=True, eq=False)
class FocusPicture:
    """Shapes, and what they stand for."""

    shapes: list[Shape]
    spots: list[Spot]
    """A later one may lie on an earlier one."""
    edges: list[Edge]
    card: Spot
    noun: str

    def tip(self, spot: Spot) -> str:
        """Return all that there is to say about a spot."""
        lines = [spot.name]
        if (node := spot.node) is not None:
            total = max(len(node.path.context.objects), 1)
            lines.append(f"{counted_as(node.support, self.noun)}, {percent(node.support / total)} of all")
            if node.figure is not None:
                lines.append(_in_words(node.figure))
        return "\n".join(filter(None, [*lines, spot.advice]))

    def spot_at(self, x: float, y: float) -> Spot | None:
        """Return the uppermost spot at a point."""
        return next((spot for spot in reversed(self.spots) if spot.box.holds(x, y)), None)

    def board(self) -> Board:
        """Return its nodes with their concepts, from the top down, as the exports take them."""
        tiles: list[Tile] = []
        numbers = {}
        for spot in sorted(self.spots, key=lambda spot: min(spot.box.y, self.card.box.bottom)):
            if (node := spot.node) is not None:
                checkpoint()
                value = None if node.figure is None else float(node.figure.values[0])
                outcome = None if value is None or isnan(value) else value
                numbers[spot] = len(tiles)
                tiles.append(Tile(node.path.concept, spot.box, node.path.phrases, node.writings, node.role, outcome))
        links = [Link(numbers[edge.upper], numbers[edge.lower], edge.is_cover, edge.curve) for edge in self.edges]
        return Board(tiles, links, self.shapes)


def picture_of(
    refinements: Refinements,
    folds: Folds,
    pen: Pen,
    width: float,
    height: float,
    is_live: bool = True,
    noun: str = OBJECTS,
) -> FocusPicture:
    """Lay a focus out on a canvas. One that `is_live` is for the screen, and has buttons and hints."""
    draft = Draft(refinements, folds, pen, width, height, is_live, noun)
    card = draw_card(draft, focus_top(draft))
    draw_above(draft, card)
    draw_below(draft, card, height)
    curves = dict.fromkeys(edge.curve for edge in draft.edges)
    return FocusPicture([*curves, *draft.shapes], draft.spots, draft.edges, card, noun)


def key(pen: Pen, with_bar: bool = True) -> Panel:
    """Say what the marks of a row mean, from the top left corner (0, 0)."""
    shapes: list[Mark] = []
    left = 0.0
    for is_successor, words in ((True, "next step down (successor)"), (False, "further down")):
        disc = mark(pen, left + GAP / 2, _KEY_HEIGHT / 2, is_successor)
        text = small_text(words, disc.x + GAP, _KEY_BASELINE, pen.ink.note, pen.measure)
        shapes += [disc, text]
        left = text.x + text.width + GAP
    if with_bar:
        shapes += pen.size_bar(left + GAP / 2, _KEY_HEIGHT / 2, _KEY_BAR_WIDTH, 0.5)
        text = small_text("share", left + _KEY_BAR_WIDTH + GAP, _KEY_BASELINE, pen.ink.note, pen.measure)
        shapes.append(text)
    return Panel(shapes, text.x + text.width, _KEY_HEIGHT)


class FocusSubject(NamedTuple):
    """All that the sheet of a focus is made from."""

    refinements: Refinements
    folds: Folds
    style: Style


def focus_sheet(subject: FocusSubject, ink: Ink, measure: Measure, width: float | None = None) -> BoardSheet:
    """Lay a focus out for paper, of the usual width or of so many units."""
    refinements, folds, style = subject
    width = max(width or _PRINTED_WIDTH, _LEAST_PRINTED_WIDTH)
    pen = Pen(ink, measure)
    picture = picture_of(refinements, folds, pen, width, _PRINTED_HEIGHT, is_live=False, noun=style.noun)
    caption = refinements.focus.caption(style.noun)
    if folds.successors_only:
        caption += "; successors only"
    if folds.typed.strip():
        caption += "; conditions filtered"
    keys = key(pen)
    if refinements.outcome is not None:
        above = outcome_key(refinements.outcome, ink, measure)
        top = above.height + GAP
        keys = Panel([*above.shapes, *placed(keys.shapes, 0, top)], max(above.width, keys.width), top + keys.height)
    return BoardSheet(picture.board(), caption, ink, measure, keys, style.title)


def _in_words(figure: Figures) -> str:
    outcome = figure.outcome
    if outcome.kind != CATEGORIES or not figure.known[0]:
        return f"{outcome.title}: {figure.text()} (in the whole table, {outcome.overall.text()})"
    shares = sorted(zip(figure.shares[0].tolist(), outcome.categories, strict=True), reverse=True)
    words = [f"{outcome.write(share)} {category}" for share, category in shares if share > 0]
    return f"{outcome.name}: {listing(words, _MOST_CATEGORIES_IN_TIP)}"
