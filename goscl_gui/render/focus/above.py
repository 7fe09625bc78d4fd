"""What stands above the focus card: the path's pills, the row of predecessors, and the pins."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from goscl_gui.diagram.focus.focus import Predecessor
from goscl_gui.diagram.focus.path import Path, Stop
from goscl_gui.diagram.labels.lines import ATTRIBUTE, CENTRED, FLUSH_LEFT, FLUSH_RIGHT, LINE_HEIGHT
from goscl_gui.diagram.labels.wrapping import wrapped
from goscl_gui.render.cards.board import Rect, Writing
from goscl_gui.render.cards.parts import CORNER
from goscl_gui.render.curves import flowing
from goscl_gui.render.focus.draft import GAP, MARGIN, PADDING, PATH, PIN, PREDECESSOR, Command, Draft, Edge, Node, Spot
from goscl_gui.wording import counted

_PILL_HEIGHT = 26.0
_PILL_PITCH = 36.0
_PILL_WIDTHS = (300.0, 460.0)
_PILL_SHARE_OF_WIDTH = 0.42
_HEIGHTS_FOR_PILLS = (400, 460, 680, 900)
"""A canvas has a pill for each of these heights that it reaches."""
_HEIGHT_FOR_PREDECESSORS = 320
_STACK_OFFSET = 4.0

_CARD_HEIGHT = 62.0
_CARD_WIDTHS = (160.0, 260.0)
_FIRST_LINE = 14.0
_NUMBERS_LINE = 48.0
_GAP_ABOVE_FOCUS = 24.0
_SPREAD_OF_EDGES = 0.3
"""Edges meet the focus card at this share of their distance from its middle."""


class _Band(NamedTuple):
    """The heights at which things stand. They depend on the canvas alone, so the focus card stays put."""

    pills: int
    row: float
    """The top of the row of predecessors."""
    focus: float


class _Words(NamedTuple):
    """A list with the words that open it."""

    opening: str
    items: list[str]

    @property
    def whole(self) -> str:
        return self.opening + ", ".join(self.items) if self.items else ""


def focus_top(draft: Draft) -> float:
    """Return where the focus card begins."""
    return _band(draft).focus


def draw_above(draft: Draft, card: Spot) -> None:
    """Draw all that is above the focus card, and the edges down to it."""
    band = _band(draft)
    if band.focus == band.row:
        return
    _draw_pins(draft, band)
    *earlier, _ = draft.focus.path.stops
    if not earlier:
        _draw_hint(draft, band)
        return
    width, sides = _room_for_predecessors(draft)
    centre = Rect((draft.width - width) / 2, band.row, width, _CARD_HEIGHT)
    shown = _shown_stops(earlier, band.pills)
    spots = _draw_pills(draft, band, shown[:-1])
    spots += [_draw_last_stop(draft, centre, shown), card]
    for (upper, lower), ends in zip(pairwise(spots), pairwise([*shown, draft.focus.path.stops[-1]]), strict=True):
        _join(draft, upper, lower, draft.focus.is_cover(*(stop.concept for stop in ends)), on_path=True)
    _draw_predecessors(draft, centre, sides, card)


def _band(draft: Draft) -> _Band:
    pills = sum(draft.height >= least for least in _HEIGHTS_FOR_PILLS)
    row = MARGIN + pills * _PILL_PITCH
    if draft.height < _HEIGHT_FOR_PREDECESSORS:
        return _Band(0, row, row)
    return _Band(pills, row, row + _CARD_HEIGHT + _GAP_ABOVE_FOCUS)


def _shown_stops(stops: list[Stop], pills: int) -> list[Stop]:
    """Keep the top and the latest stops. The steps to those between are told by the next that is shown."""
    if len(stops) <= pills + 1:
        return stops
    return [stops[0], *stops[-pills:]] if pills else stops[-1:]


def _title(draft: Draft, before: Stop | None, stop: Stop) -> _Words:
    """Name a stop by the conditions that lead to it from the one that is shown before it."""
    if stop is draft.focus.path.stops[0]:
        return _Words("", [draft.everything])
    conditions = draft.focus.path.conditions[0 if before is None else before.length : stop.length]
    return _Words("+ ", [draft.focus.context.vocabulary.phrase(condition) for condition in conditions])


def _pill_width(draft: Draft) -> float:
    least, most = _PILL_WIDTHS
    return min(max(least, _PILL_SHARE_OF_WIDTH * draft.width), most, draft.width - 2 * MARGIN)


def _draw_pills(draft: Draft, band: _Band, stops: list[Stop]) -> list[Spot]:
    pen = draft.pen
    width = _pill_width(draft)
    spots = []
    for place, (before, stop) in enumerate(pairwise([None, *stops])):
        assert stop is not None
        top = band.row - (len(stops) - place) * _PILL_PITCH
        box = Rect((draft.width - width) / 2, top, width, _PILL_HEIGHT)
        frame = pen.frame(box, on_path=True, corner=_PILL_HEIGHT / 2)._replace(line_width=1.2)
        title = _title(draft, before, stop)
        is_folded = len(title.items) > 1
        if is_folded:
            # The steps that it stands for peep out behind it.
            behind = frame._replace(x=box.x + GAP, y=box.y - _STACK_OFFSET, width=width - 2 * GAP, fill=draft.wash)
            draft.shapes.append(behind)
        draft.shapes.append(frame)

        path = draft.focus.path.up_to(stop.length)
        figure = draft.refinements.figure_of(path.concept)
        _, middle = box.centre
        numbers = draft.numbers(stop.concept.support, figure, box.right - PADDING, middle)
        left = box.x + _PILL_HEIGHT / 2
        room = numbers[0].text.x - PADDING - left
        line = draft.listed(*title, room)
        if is_folded and pen.width(title.whole) > room:
            line = draft.listed(f"+ {len(title.items)} steps, to ", title.items[-1:], room)
        name = Writing(ATTRIBUTE, pen.text(line, left, middle))
        node = Node(PATH, path, stop.concept.support, [name, *numbers], figure)
        spots.append(draft.add(Spot(box, title.whole, path, node, "Click to go back here.")))
    return spots


def _room_for_predecessors(draft: Draft) -> tuple[float, int]:
    """Return the width of a card in the row, and how many stand beside the middle one."""
    least, most = _CARD_WIDTHS
    wanted = max(draft.pen.width(f"without {phrase}") for phrase in draft.focus.path.phrases) + 2 * PADDING
    room = draft.width - 2 * MARGIN + GAP
    fitting = int(room / (min(max(least, wanted), most) + GAP))
    on_each_side = min(max(fitting - 1, 0) // 2, (draft.focus.other_predecessors + 1) // 2)
    if on_each_side == 0 and draft.focus.other_predecessors and room >= 3 * (least + GAP):
        on_each_side = 1
    return min(room / (2 * on_each_side + 1) - GAP, most), 2 * on_each_side


def _draw_last_stop(draft: Draft, box: Rect, shown: list[Stop]) -> Spot:
    """Draw the path's own predecessor, with how it was reached and what it lacks."""
    stop = shown[-1]
    before = shown[-2] if len(shown) > 1 else None
    compared = draft.focus.compared_with(stop.concept, draft.focus.path.up_to(stop.length))
    title = _title(draft, before, stop)
    # "All objects without X" would be read as those that lack X.
    remark = _Words("", [] if stop is draft.focus.path.stops[0] else compared.changes)
    return _draw_card(draft, box, PATH, compared.path, title, remark, "Click to go back here.")


def _draw_predecessors(draft: Draft, centre: Rect, sides: int, card: Spot) -> None:
    focus = draft.focus
    total = focus.other_predecessors
    first = draft.folds.first_predecessor if draft.folds.first_predecessor < total else 0
    places = range(first, min(first + sides, total))
    for turn, place in enumerate(places):
        pair, is_right = divmod(turn, 2)
        shift = (pair + 1) * (centre.width + GAP)
        box = centre._replace(x=centre.x + shift if is_right else centre.x - shift)
        predecessor = focus.predecessor(place)
        is_cover = focus.concept.support > 0 or focus.is_cover(predecessor.concept, focus.concept)
        _join(draft, _draw_predecessor(draft, box, predecessor, is_cover), card, is_cover)
    if 0 < len(places) < total:
        turned = replace(draft.folds, first_predecessor=places.stop % total)
        middle = centre.bottom + _GAP_ABOVE_FOCUS / 2
        text = counted(total - len(places), "other")
        draft.link(text, draft.width - MARGIN, middle, FLUSH_RIGHT, turned, "Show other predecessors.")


def _draw_predecessor(draft: Draft, box: Rect, predecessor: Predecessor, is_cover: bool) -> Spot:
    remark = _Words("keeps ", predecessor.kept)
    kind = "A next more general concept (a predecessor)" if is_cover else "A more general concept"
    advice = f"{kind}. Click to go there."
    return _draw_card(draft, box, PREDECESSOR, predecessor.path, _Words("", predecessor.changes), remark, advice)


def _draw_card(draft: Draft, box: Rect, role: str, path: Path, title: _Words, remark: _Words, advice: str) -> Spot:
    """Draw two lines of words, the second grey if it is a remark, above a size bar and the numbers."""
    pen = draft.pen
    frame = pen.frame(box, on_path=role == PATH)
    if role == PIN:
        frame = frame._replace(outline=pen.ink.accent, corner=CORNER / 2)
    draft.shapes.append(frame)
    left = box.x + PADDING
    room = box.width - 2 * PADDING
    lines = [line.text for line in wrapped(title.whole, ATTRIBUTE, room, pen.measure)]
    if remark.items:
        lines = [draft.listed(*title, room), draft.listed(*remark, room)]
    colours = (pen.ink.object, pen.ink.note if remark.items else pen.ink.object)
    texts = [pen.text(line, left, box.y + _FIRST_LINE + i * LINE_HEIGHT, colours[i]) for i, line in enumerate(lines)]

    support = path.concept.support
    figure = draft.refinements.figure_of(path.concept)
    middle = box.y + _NUMBERS_LINE
    numbers = draft.numbers(support, figure, box.right - PADDING, middle)
    bar_width = numbers[0].text.x - PADDING - left
    if bar_width > PADDING:
        draft.shapes += pen.size_bar(left, middle, bar_width, support / max(len(path.context.objects), 1))
    node = Node(role, path, support, [*(Writing(ATTRIBUTE, text) for text in texts), *numbers], figure)
    return draft.add(Spot(box, "\n".join(filter(None, (title.whole, remark.whole))), path, node, advice))


def _draw_pins(draft: Draft, band: _Band) -> None:
    """Put the latest pins in the corners beside the pills."""
    pins = [pin for pin in reversed(draft.focus.pins) if pin != draft.focus.concept]
    least, most = _CARD_WIDTHS
    room = (draft.width - _pill_width(draft)) / 2 - MARGIN
    on_each_side = int(room / (least + GAP)) if band.row - MARGIN >= _CARD_HEIGHT + GAP else 0
    shown = pins[: 2 * on_each_side]
    for turn, pin in enumerate(shown):
        width = min(room / ((len(shown) + 1) // 2) - GAP, most)
        pair, is_right = divmod(turn, 2)
        inset = MARGIN + pair * (width + GAP)
        box = Rect(draft.width - inset - width if is_right else inset, MARGIN, width, _CARD_HEIGHT)
        path = Path(draft.focus.context).towards(pin)
        title = _Words("Pinned: ", path.phrases or [draft.everything])
        _draw_card(draft, box, PIN, path, title, _Words("", []), "Click to go there.")
    if len(shown) < len(pins):
        text = f"{len(pins) - len(shown):,} more pinned"
        middle = band.focus - _GAP_ABOVE_FOCUS / 2
        draft.link(text, MARGIN + PADDING, middle, FLUSH_LEFT, Command.SHOW_DIAGRAM, "Show all pins as a diagram.")


def _draw_hint(draft: Draft, band: _Band) -> None:
    """Say, where the path will be, how to begin one."""
    if not draft.is_live or len(draft.refinements) == 0:
        return
    lines = [f"Click a condition below to narrow these {draft.noun} down. Your path will grow here."]
    if draft.refinements.outcome is None:
        lines.append("Choose an outcome in the toolbar to see which conditions matter to it.")
    for row, line in enumerate(lines):
        text = draft.fitted(line, draft.width - 2 * MARGIN)
        middle = band.row + _FIRST_LINE + row * (LINE_HEIGHT + GAP / 2)
        draft.shapes.append(draft.pen.text(text, draft.width / 2, middle, draft.pen.ink.note, align=CENTRED))


def _join(draft: Draft, upper: Spot, lower: Spot, is_cover: bool, on_path: bool = False) -> None:
    start, _ = upper.box.centre
    middle, _ = lower.box.centre
    end = middle + _SPREAD_OF_EDGES * (start - middle)
    end = min(max(end, lower.box.x + 2 * CORNER), lower.box.right - 2 * CORNER)
    curve = draft.pen.link(flowing([(start, upper.box.bottom), (end, lower.box.y)]), is_cover, on_path)
    draft.edges.append(Edge(upper, lower, is_cover, curve))
