"""What stands below the focus card: the lanes of refinements, and chips for the lanes that have no room."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.focus.folds import LANE_COST, MOST_ROWS, Packing, Part, height_of, pack
from goscl_gui.diagram.focus.lanes import POOL, Lane
from goscl_gui.diagram.labels.lines import ATTRIBUTE, CENTRED, FLUSH_LEFT, FLUSH_RIGHT
from goscl_gui.render.cards.badge import badge_width
from goscl_gui.render.cards.board import Rect, Writing
from goscl_gui.render.cards.parts import CORNER, Pen
from goscl_gui.render.curves import flowing
from goscl_gui.render.focus.draft import GAP, MARGIN, PADDING, REFINEMENT, Draft, Edge, Node, Spot
from goscl_gui.render.shapes import Box, Disc
from goscl_gui.wording import counted, percent

SUCCESSOR = "a next step down (a successor)"
DEEPER = "further down, past other concepts"

_GAP_BELOW_FOCUS = 24.0
_ROW_HEIGHTS = (25.0, 34.0)
_HEADING_HEIGHT = 23.0
_LANE_WIDTHS = (150.0, 520.0)
_WIDEST_STRETCH = 320.0
"""Lanes share out spare width, but grow past this only for their words."""
_SAMPLED_LANES = 24
_USUAL_ON_SCREEN = 80
_USUAL_ON_PAPER = 99
"""The percentile of the words' widths that lanes are made for."""
_SHORT_LABEL = 80.0
"""Words up to this wide are never cut short, however narrow most others are."""
_MARK_RADIUS = 3.3
_MARK_CENTRE = 11.0
_TEXT_INDENT = 21.0
_BAR_BELOW_TEXT = 11.0
_CHIP_HEIGHT = 21.0
_CHIP_PITCH = 26.0
_WIDEST_CHIP_TEXT = 170.0
_ROOM_FOR_TWO_LINES_OF_CHIPS = 330
_SPREAD_OF_EDGES = 0.4


class _Grid(NamedTuple):
    """The sizes that all lanes share."""

    lane_width: float
    row_height: float
    outcome_room: float


def draw_below(draft: Draft, card: Spot, bottom: float) -> None:
    """Fill the room between the focus card and a height."""
    refinements = draft.refinements
    lanes = refinements.lanes(draft.folds.typed, draft.folds.successors_only)
    top = card.box.bottom + _GAP_BELOW_FOCUS
    if not lanes:
        text = draft.fitted(_why_none(draft), draft.width - 2 * MARGIN)
        draft.shapes.append(draft.pen.text(text, draft.width / 2, top + GAP, draft.pen.ink.note, align=CENTRED))
        return

    outcome_room, wanted = _wanted_widths(draft, lanes)
    span = draft.width - 2 * MARGIN + GAP
    count = max(1, int(span / (wanted + GAP)))
    least_height, most_height = _ROW_HEIGHTS
    room = bottom - top
    packing = pack(refinements, lanes, draft.folds, count, room / least_height)
    chip_lines = 0
    if packing.left_out:
        chip_lines = 2 if room > _ROOM_FOR_TWO_LINES_OF_CHIPS and len(packing.left_out) > count else 1
        room -= chip_lines * _CHIP_PITCH
        packing = pack(refinements, lanes, draft.folds, count, room / least_height)
    if packing.columns:
        rows = max(map(height_of, packing.columns))
        row_height = min(room / rows, most_height) if draft.is_live else least_height
        width = min(span / len(packing.columns) - GAP, max(wanted, _WIDEST_STRETCH))
        _draw_columns(draft, card, packing, _Grid(width, row_height, outcome_room), top)
        top += rows * row_height
    if top + _CHIP_HEIGHT <= bottom:
        _draw_chips(draft, packing.left_out, top, chip_lines)


def mark(pen: Pen, x: float, y: float, is_successor: bool) -> Disc:
    """Draw ● for a successor, and ○ for a concept further down."""
    colour = pen.ink.attribute if is_successor else pen.ink.edge
    return Disc(x, y, _MARK_RADIUS, colour if is_successor else pen.ink.node, colour, 1.1)


def _why_none(draft: Draft) -> str:
    support = draft.focus.concept.support
    if len(draft.refinements):
        return f"No condition that narrows these {draft.noun} matches “{draft.folds.typed.strip()}”."
    if support == 0:
        return "Nothing meets all of these conditions."
    if support == 1:
        return "Only one is left, so nothing can narrow this further."
    return f"These {draft.noun} are alike in every column, so nothing can narrow this further."


def _heading(draft: Draft, lane: Lane) -> str:
    context = draft.focus.context
    if lane.attribute != POOL:
        return context.vocabulary.name(lane.attribute)
    first = int(draft.refinements.attributes[lane.rows[0]])
    return "Yes / no" if context.vocabulary.scales[first].cells_are_crosses else "Levels"


def _label(draft: Draft, lane: Lane, row: int) -> str:
    """Word a row. Under its column's name, the name goes without saying, as does the equals sign of a category."""
    condition = draft.refinements.condition(row)
    phrase = draft.focus.context.vocabulary.phrase(condition)
    if lane.attribute == POOL:
        return phrase
    label = phrase.removeprefix(f"{_heading(draft, lane)} ")
    return label if draft.focus.context.vocabulary.scales[lane.attribute].is_ordered else label.removeprefix("= ")


def _wanted_widths(draft: Draft, lanes: list[Lane]) -> tuple[float, float]:
    """Return the room for an outcome, and the width at which a lane shows most of its words."""
    pen = draft.pen
    refinements = draft.refinements
    # Paper has no tooltips, so there it is made for more of the words.
    usual = _USUAL_ON_SCREEN if draft.is_live else _USUAL_ON_PAPER
    lanes = lanes[:_SAMPLED_LANES]
    sample = [(lane, row) for lane in lanes for row in lane.rows[:MOST_ROWS].tolist()]
    outcome_room = 0.0
    if refinements.figures is not None:
        outcome_room = max(badge_width(pen, refinements.figures.take([row])) for _, row in sample)
    labels = np.array([pen.width(_label(draft, lane, row)) for lane, row in sample])
    label = float(labels[labels <= _SHORT_LABEL].max(initial=np.percentile(labels, usual)))
    count = pen.width(f"{max(refinements.counts[row] for _, row in sample):,}")
    headings = [pen.width(_heading(draft, lane), bold=True) for lane in lanes]
    heading = float(np.median(headings)) if draft.is_live else max(headings)
    needed = max(_TEXT_INDENT + label + count + outcome_room + 3 * PADDING, heading + 2 * PADDING)
    return outcome_room, float(np.clip(needed, *_LANE_WIDTHS))


def _draw_columns(draft: Draft, card: Spot, packing: Packing, grid: _Grid, top: float) -> None:
    pitch = grid.lane_width + GAP
    middle = draft.width / 2
    for place, column in enumerate(packing.columns):
        centre = middle + (place - (len(packing.columns) - 1) / 2) * pitch
        start = middle + _SPREAD_OF_EDGES * (centre - middle)
        start = min(max(start, card.box.x + 2 * CORNER), card.box.right - 2 * CORNER)
        curve = draft.pen.link(flowing([(start, card.box.bottom), (centre, top)]))
        y = top
        for part in column:
            height = _HEADING_HEIGHT + part.lines * grid.row_height + PADDING / 2
            box = Rect(centre - grid.lane_width / 2, y, grid.lane_width, height)
            for row, spot in zip(part.rows.tolist(), _draw_lane(draft, part, box, grid), strict=True):
                draft.edges.append(Edge(card, spot, bool(draft.refinements.is_successor[row]), curve))
            y += (LANE_COST + part.lines) * grid.row_height


def _draw_lane(draft: Draft, part: Part, box: Rect, grid: _Grid) -> list[Spot]:
    """Draw a heading with its rows, and return the rows."""
    pen = draft.pen
    head = Rect(box.x, box.y, box.width, _HEADING_HEIGHT)
    draft.shapes += [pen.frame(box), Box(*head.grown(-2), draft.wash, corner=CORNER - 2)]
    _, middle = head.centre
    name = _heading(draft, part.lane)
    draft.add(Spot(head, name, None, advice=f"{counted(len(part.lane.rows), 'condition')} would narrow the focus."))
    room = box.width - 2 * PADDING
    if draft.is_live and part.lane.attribute == draft.folds.opened:
        folded = replace(draft.folds, opened=None, first_row=0)
        draft.link("fold", box.right - PADDING, middle, FLUSH_RIGHT, folded, "Put this lane back in its rank.")
        room -= draft.spots[-1].box.width
    draft.shapes.append(pen.text(draft.fitted(name, room, bold=True), box.x + PADDING, middle, bold=True))

    line = Rect(box.x + 2, head.bottom + 1, box.width - 4, grid.row_height)
    spots = []
    for row in part.rows.tolist():
        spots.append(_draw_row(draft, part.lane, row, line, grid))
        line = line._replace(y=line.bottom)
    if part.more:
        opened = replace(draft.folds, opened=part.lane.attribute, first_row=part.next_row)
        _, middle = line.centre
        draft.link(f"{part.more:,} more", box.x + _TEXT_INDENT, middle, FLUSH_LEFT, opened, "Show more of this lane.")
    return spots


def _draw_row(draft: Draft, lane: Lane, row: int, box: Rect, grid: _Grid) -> Spot:
    pen = draft.pen
    refinements = draft.refinements
    support = int(refinements.counts[row])
    share = support / draft.focus.concept.support
    is_successor = bool(refinements.is_successor[row])
    figure = None if refinements.figures is None else refinements.figures.take([row])
    _, centre = box.centre
    middle = centre - 2
    right = box.right - PADDING / 2
    numbers = draft.numbers(support, figure, right, middle, grid.outcome_room)
    count = numbers[0].text
    left = box.x + _TEXT_INDENT - 2
    draft.shapes.append(mark(pen, box.x + _MARK_CENTRE - 2, middle, is_successor))
    draft.shapes += pen.size_bar(left, middle + _BAR_BELOW_TEXT, count.x + count.width - left, share)
    label = draft.fitted(_label(draft, lane, row), count.x - left - PADDING / 2)

    condition = refinements.condition(row)
    path = draft.focus.path.then(condition)
    node = Node(REFINEMENT, path, support, [Writing(ATTRIBUTE, pen.text(label, left, middle)), *numbers], figure)
    advice = f"{percent(share)} of the focus, and {SUCCESSOR if is_successor else DEEPER}. Click to go there."
    return draft.add(Spot(box, draft.focus.context.vocabulary.phrase(condition), path, node, advice))


def _draw_chips(draft: Draft, lanes: list[Lane], top: float, lines: int) -> None:
    """Name the lanes that have no room, as far as that goes, and count the rest."""
    if not lanes:
        return
    pen = draft.pen
    opening = pen.text("Also", MARGIN, top + _CHIP_HEIGHT / 2, pen.ink.note)
    draft.shapes.append(opening)
    left = opening.x + opening.width + PADDING
    right = draft.width - MARGIN
    rest_width = pen.width(f"and {len(lanes):,} more") + 2 * PADDING
    box = Rect(left, top, 0, _CHIP_HEIGHT)
    line = 1
    first = draft.folds.first_chip % len(lanes)
    for place, lane in enumerate([*lanes[first:], *lanes[:first]]):
        name = _heading(draft, lane)
        text = f"{len(lane.rows):,} more {name.lower()}" if lane.attribute == POOL else name
        text = draft.fitted(text, _WIDEST_CHIP_TEXT)
        box = box._replace(width=pen.width(text) + 2 * PADDING)
        if box.right > right and line < lines:
            box = box._replace(x=left, y=box.y + _CHIP_PITCH)
            line += 1
        _, middle = box.centre
        needs_room_for_rest = line == lines and place < len(lanes) - 1
        if box.right > (right - rest_width if needs_room_for_rest else right):
            turned = replace(draft.folds, first_chip=first + max(place, 1))
            advice = "Name the next ones. The filter finds any of them."
            draft.link(f"and {len(lanes) - place:,} more", box.x + PADDING / 2, middle, FLUSH_LEFT, turned, advice)
            return
        draft.shapes.append(pen.frame(box, corner=_CHIP_HEIGHT / 2))
        draft.shapes.append(pen.text(text, box.x + PADDING, middle, pen.ink.attribute))
        opened = replace(draft.folds, opened=lane.attribute, first_row=0, first_chip=0)
        draft.add(Spot(box, name, opened, advice=f"Show its {counted(len(lane.rows), 'condition')}."))
        box = box._replace(x=box.right + _CHIP_PITCH - _CHIP_HEIGHT)
