"""Which lanes and rows there is room for. Text never shrinks: what does not fit is folded away."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from goscl_gui.diagram.focus.lanes import POOL, Lane, Places, Refinements

MOST_ROWS = 12
"""Of a lane that has not been opened."""
LANE_COST = 1.4
"""The room that a lane's heading and the gap below the lane take, in rows."""
_LEAST_ROWS = 3
"""A lane that would be folded to fewer rows, the one that counts the rest included, becomes a chip."""
_ROWS_BEFORE_SPREADING = 6
"""An only lane spreads over the columns once each would have so many rows."""


@dataclass(frozen=True)
class Folds:
    """What the user has asked to see of one focus."""

    typed: str = ""
    """The filter."""
    successors_only: bool = False
    opened: int | None = None
    """The attribute of the lane that stands first, with all its rows."""
    first_row: int = 0
    """Of the opened lane, if not even the whole canvas holds it."""
    first_predecessor: int = 0
    first_chip: int = 0
    """Of those that name the lanes which have no room."""


class Part(NamedTuple):
    """As much of a lane as stands under one heading."""

    lane: Lane
    rows: Places
    more: int = 0
    """How many rows a last line counts."""
    next_row: int = 0
    """Where the opened lane goes on when that line is clicked."""

    @property
    def lines(self) -> int:
        """Its rows, and the line that counts the rest if it has one."""
        return len(self.rows) + 1 if self.more else len(self.rows)


class Packing(NamedTuple):
    """Lanes stacked in columns."""

    columns: list[list[Part]]
    """None is empty."""
    left_out: list[Lane]
    """Best first. The pool is here with those of its rows that are not shown."""


def pack(refinements: Refinements, lanes: list[Lane], folds: Folds, count: int, room: float) -> Packing:
    """Stack ranked lanes in so many columns, each with `room` for so many rows. The next goes where most is left."""
    waiting = list(lanes)
    opened = next((lane for lane in lanes if lane.attribute == folds.opened or len(lanes) == 1), None)
    columns: list[list[Part]] = [[] for _ in range(count)]
    if opened is not None and room >= LANE_COST + 2:
        waiting = [lane for lane in lanes if lane is not opened]
        parts = _spread(opened, folds.first_row, count, int(room - LANE_COST), is_alone=not waiting)
        for column, part in zip(columns, parts, strict=False):
            column.append(part)

    left_out = []
    while waiting:
        lane = waiting.pop(0)
        column = min(columns, key=height_of)
        fitting = int(room - height_of(column) - LANE_COST)
        if fitting < 1:
            left_out += [lane, *waiting]
            break
        most = min(fitting, MOST_ROWS)
        if lane.attribute == POOL:
            most = _pooled_rows(len(lane.rows), most, columns.count([]) - len(waiting))
        if len(lane.rows) <= most:
            column.append(Part(lane, lane.rows))
        elif most < _LEAST_ROWS:
            left_out.append(lane)
        elif lane.attribute == POOL:
            column.append(Part(lane, lane.rows[:most]))
            rest = lane.rows[most:]
            waiting.append(Lane(POOL, rest, refinements.scores[rest].max()))
            waiting.sort(key=lambda each: -each.score)
        else:
            shown = min(fitting - 1, MOST_ROWS)
            column.append(Part(lane, refinements.best_of(lane, shown), len(lane.rows) - shown))
    return Packing([column for column in columns if column], left_out)


def height_of(column: list[Part]) -> float:
    """Return the room that some parts take, in rows."""
    return sum(LANE_COST + part.lines for part in column)


def _pooled_rows(total: int, most: int, free_columns: int) -> int:
    """Return how many pooled rows the next lane takes. They are dealt evenly, and in pairs of a yes and a no."""
    if free_columns > 1:
        most = min(most, max(_ROWS_BEFORE_SPREADING, 2 * ceil(total / free_columns / 2)))
    return most if total <= most else most - most % 2


def _spread(lane: Lane, first: int, count: int, fitting: int, is_alone: bool) -> list[Part]:
    """Deal a lane's rows out over columns. If they are too many, show one page, whose last line leads to the next."""
    total = len(lane.rows)
    if total <= count * fitting:
        needed = ceil(total / fitting)
        if is_alone:
            needed = max(needed, min(count, total // _ROWS_BEFORE_SPREADING))
        length = min(2 * ceil(total / needed / 2), fitting)
        return [Part(lane, lane.rows[start : start + length]) for start in range(0, total, length)]

    first = first if first < total else 0
    page = lane.rows[first : first + count * fitting - 1]
    parts = [Part(lane, page[start : start + fitting]) for start in range(0, len(page), fitting)]
    if len(parts[-1].rows) == fitting:
        parts.append(Part(lane, page[:0]))
    end = first + len(page)
    # The last page counts those before it, and leads back to the first.
    parts[-1] = parts[-1]._replace(more=total - end or first, next_row=end % total)
    return parts
