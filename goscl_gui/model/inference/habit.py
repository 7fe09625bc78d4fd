"""How a file spells its numbers and dates, which decides for the columns whose own cells do not."""

from collections.abc import Sequence
from typing import NamedTuple

from goscl_gui.model.cells.centuries import short_years
from goscl_gui.model.cells.dates import CENTURY, USUAL_FIRST_YEAR
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import ambiguous_cell, candidate_notations
from goscl_gui.model.inference.doubt import Caution, Doubt, Remedy
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.table import Column, Table

_SAMPLED_COLUMNS = 200
_SAMPLED_CELLS = 200
_DAY_FIRST = Notation(dates="dmy")
_MONTH_FIRST = Notation(dates="mdy")


class Habit(NamedTuple):
    """What is known about the spelling in a file."""

    likely: Notation
    """The likelier decimal mark, and the likelier order of day and month."""
    proven: frozenset[Notation]
    """The notations that the user has chosen, or that some column needs while none needs their rival."""
    typed: bool
    """Whether the numbers were never text, so that a point in them is surely the decimal mark."""

    def under(self, entry: Declaration) -> Notation:
        """Return the likely notation of a column that has this entry in a schema."""
        if not entry:
            return self.likely
        return Notation(
            str(entry.get("decimal", self.likely.decimal)),
            str(entry.get("dates", self.likely.dates)),
            entry["years_from"] if isinstance(entry.get("years_from"), int) else None,
        )

    def open_date(self, values: Sequence[str], notation: Notation, entry: Declaration) -> str:
        """Say, in a clause about the column, that nothing tells its days from its months. It is then left out."""
        if not notation.dates or "dates" in entry or Notation(dates=notation.dates) in self.proven:
            return ""
        cell = ambiguous_cell(values, notation)
        if cell is None:
            return ""
        day_first, month_first = (
            str(notation.write(Notation(dates=order, years_from=notation.years_from).read(cell)))
            for order in ("dmy", "mdy")
        )
        return Doubt(
            f"is left out, since “{cell}” may be {day_first}, with the day first, or {month_first}, with the month "
            "first. Give the option dates as dmy or mdy",
            Remedy("Day First", {"dates": "dmy"}),
            Remedy("Month First", {"dates": "mdy"}),
        )

    def remark(self, label: str, values: Sequence[str], notation: Notation, entry: Declaration) -> str:
        """Say, in a clause about the column, that its cells may mean something else than the notation reads."""
        if notation.dates:
            return "" if "years_from" in entry else _century(label, values, notation)
        rival = notation.rival
        if rival is None or notation in self.proven or "decimal" in entry:
            return ""
        cell = ambiguous_cell(values, notation)
        if cell is None or (self.typed and "," not in cell):
            return ""
        # Three digits after the file's usual decimal mark are taken as written, unless the other reading would
        # put the cells in another order, or on another side of a declared cut.
        if notation.decimal in cell and "cuts" not in entry and not ambiguous_cell(values, notation, in_order=True):
            return ""
        other = rival.write(rival.read(cell))
        return Doubt(
            f"is ambiguous: “{cell}” is read as {notation.write(notation.read(cell))}, but may mean {other}. "
            f'If so, give it decimal = "{rival.decimal}" in a schema',
            Remedy(f"“{cell}” Is {other}", {"decimal": rival.decimal}, (label,)),
        )


def _century(label: str, values: Sequence[str], notation: Notation) -> str:
    years = short_years(values, notation)
    if not years:
        return ""

    def span(shift: int) -> str:
        return " to ".join(dict.fromkeys(str(year + shift) for year in (years[0], years[-1])))

    shift = -CENTURY if years[-1] >= 2000 else CENTURY
    other = (notation.years_from or USUAL_FIRST_YEAR) + shift
    return Caution(
        f"has years without their century, which are read as {span(0)}. "
        f"For {span(shift)}, give it years_from = {other} in a schema",
        Remedy(f"“{label}” Is {span(shift)}", {"years_from": other}, (label,)),
    )


def learn_habit(table: Table, columns: Sequence[Column], expected: Notation, typed: bool) -> Habit:
    """Find the notations that some column needs, and prefer those to what the file's format lets one expect.

    An order of dates is expected only where the user or the file has declared it, so that is taken as proven.
    """
    needed: set[Notation] = set()
    for column in columns[:_SAMPLED_COLUMNS]:
        marks = table.marks_of(column)
        sample = [cell for cell in column.values[:_SAMPLED_CELLS] if cell not in marks]
        fitting = [notation for notation in candidate_notations() if all(map(notation.can_read, sample))]
        needed.update(notation for notation in fitting if notation.rival and notation.rival not in fitting)
    if typed:
        needed &= {_DAY_FIRST, _MONTH_FIRST}
    if expected.dates:
        needed = needed - {_DAY_FIRST, _MONTH_FIRST} | {Notation(dates=expected.dates)}
    proven = frozenset(notation for notation in needed if notation.rival not in needed)
    decimal = next((notation.decimal for notation in proven if not notation.dates), expected.decimal)
    dates = next((notation.dates for notation in proven if notation.dates), "")
    return Habit(Notation(decimal, dates), proven, typed)
