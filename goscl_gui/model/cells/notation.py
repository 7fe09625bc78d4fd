"""How a column spells its numbers or dates."""

from dataclasses import dataclass, replace
from math import isfinite

from goscl_gui.model.cells.dates import USUAL_FIRST_YEAR, read_date, read_time, write_date, write_time
from goscl_gui.model.cells.formatted_numbers import read_formatted

DECIMALS = (".", ",")
DATE_ORDERS = ("ymd", "dmy", "mdy", "time")
_EXPONENT_FROM = 1e16
"""From here on Python writes a float with an exponent, and its last digits mean nothing."""


@dataclass(frozen=True)
class Notation:
    """Reads cells as floats, and writes floats in the one spelling that conditions and JSON use.

    >>> Notation(decimal=",").read("1.234,5 €")
    1234.5
    >>> dates = Notation(dates="dmy")
    >>> dates.write(dates.read("3/2/24"))
    '2024-02-03'
    """

    decimal: str = "."
    dates: str = ""
    """One of `DATE_ORDERS`, or empty for numbers. A date is its seconds since 1970, a time those since midnight."""
    years_from: int | None = None
    """The first of the hundred years that two digits stand for, where that is not the usual one."""

    def read(self, cell: str) -> float:
        """Return the number in a cell, or raise ValueError."""
        if self.dates == "time":
            return read_time(cell)
        if self.dates:
            return read_date(cell, self.dates, self.years_from or USUAL_FIRST_YEAR)
        # Python would read 1_000, and would take a point that groups thousands for the decimal mark.
        if "_" in cell or (self.decimal == "," and "." in cell):
            number = read_formatted(cell, self.decimal)
        else:
            try:
                number = float(cell)
            except ValueError:
                number = read_formatted(cell, self.decimal)
        if not isfinite(number):
            raise ValueError(cell)
        return number

    def can_read(self, cell: str) -> bool:
        """Tell whether a cell is a number or date in this notation."""
        try:
            self.read(cell)
        except ValueError:
            return False
        return True

    def read_condition(self, text: str) -> float:
        """Return the number in a condition, which `write` or the user has spelled; or raise ValueError."""
        if self.dates or "," in text:
            return self.read(text)
        return PLAIN.read(text)

    def write(self, number: float) -> int | float | str:
        """Spell a number for a condition or for JSON: a date or time as ISO text, and a whole number as an int."""
        if self.dates:
            return write_time(number) if self.dates == "time" else write_date(number)
        return int(number) if is_whole(float(number)) else number

    @property
    def rival(self) -> "Notation | None":
        """The notation that may read the same cells as other numbers."""
        rival = _RIVALS.get(self.dates or self.decimal)
        return rival if rival is None or self.years_from is None else replace(rival, years_from=self.years_from)


PLAIN = Notation()
_RIVALS = {".": Notation(","), ",": PLAIN, "dmy": Notation(dates="mdy"), "mdy": Notation(dates="dmy")}


def is_whole(number: float) -> bool:
    """Tell whether a float is best written as an int."""
    return number.is_integer() and abs(number) < _EXPONENT_FROM
