"""The marks of the Table tab: arrow relations in its cells, and the rows and columns that Reduce would remove."""

from dataclasses import dataclass
from itertools import islice

from goscl_gui.analysis.structure.reduction import Reduction
from goscl_gui.document.document import Document
from goscl_gui.document.edits.clarify_reduce import reduction_in
from goscl_gui.document.shown import context_of, rows_in_play
from goscl_gui.model.classical.arrows import Arrows, arrows_of
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import counted

_MOST_REASONS = 8
_MEANINGS = {
    "down": "↙ It lacks “{}”, but every object that has all its conditions and more has that.",
    "up": "↗ It lacks “{}”, but has every condition that all objects with that, and others too, have.",
}


@dataclass(frozen=True, eq=False)
class ArrowMarks:
    """The arrows of the rows and columns that are in play."""

    arrows: Arrows
    place_of_row: dict[int, int]
    """In the context, under the row's id."""

    @classmethod
    def of(cls, document: Document) -> "ArrowMarks":
        """Find them."""
        rows = rows_in_play(document)
        arrows = arrows_of(context_of(document, rows))
        return cls(arrows, {id: place for place, id in enumerate(rows.row_ids.tolist())})

    def directions(self, row_id: int, column: Column) -> dict[str, list[int]]:
        """Return a cell's bits that have an arrow "down", and those that have one "up"."""
        words = self.arrows.context.vocabulary
        row = self.place_of_row.get(row_id)
        m = words.place_of_id.get(column.id)
        if row is None or m is None:
            return {}
        first, end = words.offsets[m : m + 2]
        found = {"down": self.arrows.down[row, first:end], "up": self.arrows.up[row, first:end]}
        return {way: (first + flags.nonzero()[0]).tolist() for way, flags in found.items() if flags.any()}

    def explanations(self, row_id: int, column: Column) -> list[str]:
        """Say what a cell's arrows mean, a line for each."""
        words = self.arrows.context.vocabulary
        return [
            _MEANINGS[way].format(words.phrase(words.condition(bit)))
            for way, bits in self.directions(row_id, column).items()
            for bit in bits[:_MOST_REASONS]
        ]


@dataclass(frozen=True, eq=False)
class Marks:
    """What is marked in one table."""

    table: Table
    arrows: ArrowMarks | None = None
    reduction: Reduction | None = None

    @classmethod
    def of(cls, document: Document, with_arrows: bool, with_reduction: bool) -> "Marks":
        """Find the marks that are asked for."""
        arrows = ArrowMarks.of(document) if with_arrows else None
        return cls(document.table, arrows, reduction_in(document) if with_reduction else None)

    def is_reducible(self, across: bool, place: int) -> bool:
        """Tell whether the column or row at a place is marked."""
        if self.reduction is None:
            return False
        if across:
            return self.table.columns[place].id in self.reduction.spare_columns
        return bool(self.reduction.spare_rows[place])

    def reason(self, across: bool, place: int) -> str:
        """Say why a marked column or row can go."""
        assert self.reduction is not None
        if across:
            return self.reduction.reason_for_column(self.table.columns[place].id)
        return self.reduction.reason_for_row(place)


def reduction_in_words(reduction: Reduction) -> str:
    """Ask whether to reduce, with the first of the reasons."""
    counts = ((int(reduction.spare_rows.sum()), "object"), (len(reduction.spare_columns), "attribute"))
    what = " and ".join(counted(number, noun) for number, noun in counts if number)
    lines = [f"The lattice keeps its shape without {what}, struck out in the table.", ""]
    lines += [f"{name}: {reason}" for _, name, reason in islice(reduction, _MOST_REASONS)]
    if len(reduction) > _MOST_REASONS:
        lines.append(f"For the other {len(reduction) - _MOST_REASONS:,}, point at their names in the table.")
    return "\n".join(lines)
