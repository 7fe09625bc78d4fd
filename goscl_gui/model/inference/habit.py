"""How a file spells its numbers and dates, which decides for the columns whose own cells do not."""

from collections.abc import Sequence
from typing import NamedTuple

from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import ambiguous_cell, candidate_notations
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.table import Column, Table

_SAMPLED_COLUMNS = 200
_SAMPLED_CELLS = 200
_OPEN_TO_DOUBT = frozenset({"kind", "cuts", "direction"})
"""The keys that a schema may give a column without saying how its cells are spelled."""


class Habit(NamedTuple):
    """What is known about the spelling in a file."""

    likely: Notation
    """The likelier decimal mark, and the likelier order of day and month."""
    proven: frozenset[Notation]
    """The notations that some column needs, while none needs their rival."""
    typed: bool
    """Whether the numbers were never text, so that a point in them is surely the decimal mark."""

    def under(self, entry: Declaration) -> Notation:
        """Return the likely notation of a column that has this entry in a schema."""
        if not entry:
            return self.likely
        return Notation(str(entry.get("decimal", self.likely.decimal)), str(entry.get("dates", self.likely.dates)))

    def doubt(self, values: Sequence[str], notation: Notation, entry: Declaration) -> str:
        """Say, in a clause about the column, that its cells may mean something else than the notation reads."""
        rival = notation.rival
        if rival is None or notation in self.proven or not entry.keys() <= _OPEN_TO_DOUBT:
            return ""
        # Declared cuts are compared with the values, where guessed ones only follow their order.
        cell = ambiguous_cell(values, notation, in_order="cuts" not in entry)
        if cell is None or (self.typed and not notation.dates and "," not in cell):
            return ""
        setting = f'dates = "{rival.dates}"' if rival.dates else f'decimal = "{rival.decimal}"'
        return Doubt(
            f"is ambiguous: “{cell}” is read as {notation.write(notation.read(cell))}, but may mean "
            f"{rival.write(rival.read(cell))}. If so, change its spelling in the import preview, "
            f"or give it {setting} in a schema"
        )


def learn_habit(table: Table, columns: Sequence[Column], expected: Notation, typed: bool) -> Habit:
    """Find the notations that some column needs, and prefer those to what the file's format lets one expect.

    A `typed` file that is expected to have an order of dates has declared it.
    """
    needed: set[Notation] = set()
    for column in columns[:_SAMPLED_COLUMNS]:
        sample = [cell for cell in column.values[:_SAMPLED_CELLS] if cell not in table.missing]
        fitting = [notation for notation in candidate_notations() if all(map(notation.can_read, sample))]
        needed.update(notation for notation in fitting if notation.rival and notation.rival not in fitting)
    if typed:
        needed = {notation for notation in (*needed, expected) if notation.dates}
    proven = frozenset(notation for notation in needed if notation.rival not in needed)
    decimal = next((notation.decimal for notation in proven if not notation.dates), expected.decimal)
    dates = next((notation.dates for notation in proven if notation.dates), expected.dates)
    return Habit(Notation(decimal, dates), proven, typed)
