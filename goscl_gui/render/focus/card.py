"""The focus card: the chosen conditions, the size and the outcome, what is implied, and a few objects."""

from typing import NamedTuple

from goscl_gui.analysis.outcomes.outcome import Figures
from goscl_gui.diagram.labels.lines import ATTRIBUTE, CENTRED, COUNT, FLUSH_RIGHT, OBJECT, OUTCOME
from goscl_gui.model.vocabulary import Condition
from goscl_gui.render.cards.badge import badge, badge_width
from goscl_gui.render.cards.board import Rect, Writing
from goscl_gui.render.focus.draft import FOCUS, GAP, MARGIN, PADDING, Command, Draft, Node, Spot
from goscl_gui.render.shapes import Box, Stroke
from goscl_gui.wording import counted_as, listing, percent

_WIDTHS = (600.0, 1000.0)
_INSET = 13.0
_CORNER = 10.0
_CHIP_HEIGHT = 22.0
_CHIP_GAP = 5.0
_CHIP_CORNER = 5.0
_WIDEST_CHIP_TEXTS = (520.0, 260.0, 180.0)
"""Each is tried if the chips take too many lines with the one before."""
_CROSS_ROOM = 18.0
_CROSS_ARM = 3.2
_HEIGHT_FOR_A_LINE_OF_CHIPS = 165
_PIN_WIDTH = 56.0
_SIZE_LINE = 28.0
_NOTE_LINE = 18.0
_COUNT_SIZE = 20.0
_OUTCOME_SIZE = 15.0
_MOST_IN_TIP = 30
_BETWEEN = " · "
"""Names may have commas of their own."""


class _Chip(NamedTuple):
    text: str
    width: float
    condition: Condition | None
    """None for the chip that counts the earlier ones."""


def draw_card(draft: Draft, top: float) -> Spot:
    """Draw the card from a height down. It is as wide and as high as its chips need."""
    focus = draft.focus
    pin_room = _PIN_WIDTH + GAP if draft.is_live else 0
    least, most = (min(width, draft.width - 2 * MARGIN) for width in _WIDTHS)
    lines = _chip_lines(draft, most - 2 * _INSET - pin_room)
    needed = max((_length(line) for line in lines), default=0) + 2 * _INSET + pin_room
    width = max(least, needed)
    left = (draft.width - width) / 2 + _INSET
    room = width - 2 * _INSET

    notes = _notes(draft, room)
    size_top = top + PADDING + max(len(lines), 1) * (_CHIP_HEIGHT + _CHIP_GAP) - _CHIP_GAP / 2
    bottom = size_top + _SIZE_LINE + len(notes) * _NOTE_LINE + PADDING / 2
    box = Rect(left - _INSET, top, width, bottom - top)
    draft.shapes.append(draft.pen.frame(box, on_path=True, corner=_CORNER))

    figure = draft.refinements.figure_of(focus.path.concept)
    writings, buttons = _draw_chips(draft, lines, left, top + PADDING)
    writings += _draw_size(draft, figure, left, room, size_top + _SIZE_LINE / 2)
    for row, (kind, note) in enumerate(notes):
        middle = size_top + _SIZE_LINE + row * _NOTE_LINE + _NOTE_LINE / 2 - 1
        text = draft.pen.text(note, left, middle, draft.pen.ink.note)
        writings.append(Writing(kind, text._replace(italic=kind == OBJECT)))

    name = ", ".join(focus.path.phrases) or draft.everything
    advice = f"All also have: {listing(focus.implied, _MOST_IN_TIP)}" if focus.implied else ""
    card = draft.add(Spot(box, name, None, Node(FOCUS, focus.path, focus.concept.support, writings, figure), advice))
    draft.spots += buttons
    if draft.is_live:
        _draw_pin_button(draft, Rect(left + room - _PIN_WIDTH, top + PADDING, _PIN_WIDTH, _CHIP_HEIGHT))
    return card


def _length(chips: list[_Chip]) -> float:
    return sum(chip.width + _CHIP_GAP for chip in chips) - _CHIP_GAP


def _chip_lines(draft: Draft, room: float) -> list[list[_Chip]]:
    """Set the chosen conditions in lines. If they take too many, shorten them, and then count the earliest."""
    path = draft.focus.path
    most_lines = max(1, int(draft.height / _HEIGHT_FOR_A_LINE_OF_CHIPS))
    around = 2 * PADDING + (_CROSS_ROOM - PADDING / 2 if draft.is_live else 0)
    chips: list[_Chip] = []
    for widest in _WIDEST_CHIP_TEXTS:
        texts = [draft.fitted(phrase, min(widest, room - around), bold=True) for phrase in path.phrases]
        widths = [draft.pen.width(text, bold=True) + around for text in texts]
        chips = [_Chip(*each) for each in zip(texts, widths, path.chosen, strict=True)]
        lines = _broken(chips, room)
        if len(lines) <= most_lines:
            return lines
    for folded in range(1, len(chips) + 1):
        text = f"{folded:,} earlier"
        lines = _broken([_Chip(text, draft.pen.width(text, bold=True) + 2 * PADDING, None), *chips[folded:]], room)
        if len(lines) <= most_lines:
            break
    return lines


def _broken(chips: list[_Chip], room: float) -> list[list[_Chip]]:
    lines: list[list[_Chip]] = []
    for chip in chips:
        if not lines or _length([*lines[-1], chip]) > room:
            lines.append([])
        lines[-1].append(chip)
    return lines


def _draw_chips(draft: Draft, lines: list[list[_Chip]], left: float, top: float) -> tuple[list[Writing], list[Spot]]:
    """Draw the chips. Return their words, and the buttons that remove them."""
    pen = draft.pen
    if not lines:
        return [Writing(ATTRIBUTE, pen.text(draft.everything, left, top + _CHIP_HEIGHT / 2, bold=True))], []
    writings = []
    buttons = []
    for row, line in enumerate(lines):
        box = Rect(left, top + row * (_CHIP_HEIGHT + _CHIP_GAP), 0, _CHIP_HEIGHT)
        for chip in line:
            box = box._replace(width=chip.width)
            _, middle = box.centre
            draft.shapes.append(Box(*box, draft.wash, corner=_CHIP_CORNER))
            text = pen.text(chip.text, box.x + PADDING, middle, pen.ink.attribute, bold=True)
            writings.append(Writing(ATTRIBUTE, text))
            if draft.is_live and chip.condition is not None:
                buttons.append(_draw_cross(draft, box, chip.condition))
            box = box._replace(x=box.right + _CHIP_GAP)
    return writings, buttons


def _draw_cross(draft: Draft, chip: Rect, condition: Condition) -> Spot:
    box = Rect(chip.right - _CHIP_HEIGHT, chip.y, _CHIP_HEIGHT, _CHIP_HEIGHT)
    x, y = box.centre
    for slope in (_CROSS_ARM, -_CROSS_ARM):
        draft.shapes.append(Stroke(x - _CROSS_ARM, y - slope, x + _CROSS_ARM, y + slope, draft.pen.ink.attribute, 1.3))
    phrase = draft.focus.context.vocabulary.phrase(condition)
    return Spot(box, f"Remove {phrase}", draft.focus.path.without(condition))


def _draw_size(draft: Draft, figure: Figures | None, left: float, room: float, middle: float) -> list[Writing]:
    """Draw the line with the number of objects on the left, and the outcome on the right."""
    pen = draft.pen
    support = draft.focus.concept.support
    total = len(draft.focus.context.objects)
    count = pen.text(f"{support:,}", left, middle, size=_COUNT_SIZE, bold=True)
    writings = [Writing(COUNT, count)]
    right = left + room
    if figure is not None:
        body, text = badge(pen, figure, right, middle, _OUTCOME_SIZE)
        draft.shapes += body
        writings.append(Writing(OUTCOME, text))
        right -= badge_width(pen, figure, _OUTCOME_SIZE) + PADDING

    share = counted_as(support, draft.noun).removeprefix(f"{count.text} ")
    if support < total:
        share += f", {percent(support / total)} of all {total:,}"
    start = count.x + count.width + _CHIP_GAP
    words = pen.text(draft.fitted(share, right - start), start, middle, pen.ink.note)._replace(y=count.y)
    draft.shapes.append(words)
    spare = right - words.x - words.width - 2 * GAP
    if figure is not None and spare > _PIN_WIDTH:
        title = figure.outcome.title
        compared = f"{title} (of all: {figure.outcome.overall.text()})"
        if support < total and pen.width(compared) <= spare:
            title = compared
        draft.shapes.append(pen.text(draft.fitted(title, spare), right, middle, pen.ink.note, align=FLUSH_RIGHT))
    return writings


def _notes(draft: Draft, room: float) -> list[tuple[str, str]]:
    """Word the grey lines, each with its kind of label."""
    focus = draft.focus
    notes = []
    if focus.implied:
        notes.append((ATTRIBUTE, draft.listed("all also have: ", focus.implied, room, _BETWEEN)))
    if focus.names:
        opening = "no. " if all(name.isdigit() for name in focus.names) else ""
        notes.append((OBJECT, draft.listed(opening, focus.names, room, _BETWEEN, focus.concept.support)))
    return notes


def _draw_pin_button(draft: Draft, box: Rect) -> None:
    pen = draft.pen
    is_pinned = draft.focus.concept in draft.focus.pins
    frame = pen.frame(box, corner=_CHIP_HEIGHT / 2)
    text = "Unpin" if is_pinned else "Pin"
    draft.shapes.append(frame._replace(outline=pen.ink.accent) if is_pinned else frame)
    draft.shapes.append(pen.text(text, *box.centre, pen.ink.note, align=CENTRED))
    advice = "A pinned concept stays in sight, and joins the path in the diagram."
    draft.add(Spot(box, text, Command.PIN, advice=advice))
