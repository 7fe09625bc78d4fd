"""Scales that cut a range of numbers or dates into levels."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import date, time
from functools import cached_property
from math import ceil, floor
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import FEW_NUMBERS, Cuts, are_whole
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import DATE_ORDERS, DECIMALS, PLAIN, Notation
from goscl_gui.model.cells.numerals import Numbers, read_all, read_numbers
from goscl_gui.model.scales.common.keys import Declaration, is_list_of, one_of
from goscl_gui.model.scales.common.row import Row, splits_after
from goscl_gui.model.scales.common.value_lattice import Bits
from goscl_gui.model.scales.condition import CellCondition, Level
from goscl_gui.model.scales.scale import LISTED, SPARSE_SHARE, Grouping, Scale

_MOST_TYPED_CUTS = 500
_LAST_FIRST_YEAR = 9900


class CutScale(Row):
    """A scale whose conditions compare a cell's number with cuts. Its dataclass has these three among its fields."""

    cuts: Cuts
    notation: Notation
    cells: Sequence[str]
    """Those that occur. Set by `fit`."""

    reads_numbers = True
    details_title = "Cuts"

    @abstractmethod
    def cuts_at_each(self, numbers: Numbers) -> Cuts:
        """Return the cuts that this kind has if every distinct number is to be told apart."""

    @abstractmethod
    def bits_of_level(self, level: int) -> Bits:
        """Encode a cell that has so many levels below it."""

    @classmethod
    @abstractmethod
    def from_settings(cls, data: Declaration) -> Self:
        """Read the keys, by way of `declared_notation` and `declared_cuts`."""

    @property
    def level_count(self) -> int:
        return len(self.cuts) + 1

    @property
    def cuts_split_after(self) -> bool:
        """Whether a number on a cut counts with those below it."""
        return False

    @property
    def fitted_cells(self) -> Sequence[str]:
        return self.cells

    @cached_property
    def occurring(self) -> NDArray[np.float64]:
        """The distinct numbers in the cells, ascending."""
        return read_numbers(KnownCells(self.cells, np.ones(len(self.cells), np.int64)), self.notation).values

    @cached_property
    def is_whole(self) -> bool:
        """Whether the cells hold nothing but whole numbers."""
        return not self.notation.dates and len(self.occurring) > 0 and are_whole(self.occurring)

    def number_in(self, cell: str) -> float:
        """Read a cell, or raise ValueError with a clause."""
        try:
            return self.notation.read(cell)
        except ValueError:
            raise ValueError("is not a number or date as this column spells them") from None

    def group_alike(self, values: Sequence[str]) -> Grouping | None:
        try:
            numbers = read_all(values, self.notation)
        except ValueError:
            return None
        side: Literal["left", "right"] = "left" if self.cuts_split_after else "right"
        levels = np.array(self.cuts).searchsorted(numbers, side)
        return Grouping(levels, self.level_count, self.bits_of_level, (type(self), side, len(self.cuts), self.size))

    def _spelling(self, operand: Level) -> float:
        return self.notation.read_condition(str(operand))

    def split(self, operand: Level, after: bool) -> int:
        number = self._spelling(operand)
        if after == self.cuts_split_after and (place := self._place_of_cut(number)) is not None:
            return place + 1
        if self.is_whole:
            firsts = [_first_whole(cut, self.cuts_split_after) for cut in self.cuts]
            if _first_whole(number, after) in firsts:
                return firsts.index(_first_whole(number, after)) + 1
        for cut in self._cuts_that_split(number, after):
            if (place := self._place_of_cut(cut)) is not None:
                return place + 1
        # The least and the greatest number have no cut, but are the ends of the first and the last level.
        if after and number in self.occurring[-1:]:
            return self.level_count
        if not after and number in self.occurring[:1]:
            return 0
        raise ValueError("the scale has no such cut")

    def _place_of_cut(self, number: float) -> int | None:
        place = bisect_left(self.cuts, number)
        return place if self.cuts[place : place + 1] == (number,) else None

    def _cuts_that_split(self, number: float, after: bool) -> list[float]:
        """Return the cuts that would split the cells before or after a number, the likeliest first.

        Where cuts read `≥`, a split after a number is a cut at the next one.
        """
        if after == self.cuts_split_after:
            return [number]
        if after:
            neighbours = self.occurring[self.occurring > number][:1].tolist()
            next_whole = float(floor(number) + 1)
        else:
            neighbours = self.occurring[self.occurring < number][-1:].tolist()
            next_whole = float(ceil(number) - 1)
        if not self.is_whole:
            return neighbours
        return [*neighbours, next_whole] if len(self.occurring) <= FEW_NUMBERS else [next_whole, *neighbours]

    def invites(self, condition: CellCondition) -> bool:
        try:
            for bound in condition.bounds():
                self._spelling(bound.operand)
        except ValueError:
            return False
        return True

    def with_cuts_for(self, bounds: Sequence[CellCondition], cells: KnownCells) -> Self:
        """Return the scale with the cuts that it lacks for some comparisons."""
        fitted = self.fit(cells.values, has_missing=False)
        cuts = set(self.cuts)
        for bound in bounds:
            try:
                is_at_an_end = fitted.split(bound.operand, splits_after(bound)) in (0, self.level_count)
                # Alone, such a bound needs its cut to tell the known cells from the missing ones.
                is_lacking = is_at_an_end and len(bounds) == 1
            except ValueError:
                is_lacking = True
            if is_lacking:
                cuts.update(fitted._cuts_that_split(self._spelling(bound.operand), splits_after(bound))[:1])
        return self.with_cuts(tuple(sorted(cuts)))

    def is_sparse(self, cells: KnownCells) -> bool:
        return are_sparse(read_numbers(cells, self.notation))

    def describe_cuts(self, lead: str) -> str:
        """List the first cuts after a word or sign."""
        if not self.cuts:
            return "no cuts"
        first = ", ".join(str(self.notation.write(cut)) for cut in self.cuts[:LISTED])
        others = len(self.cuts) - LISTED
        return f"{lead} {first} and {others:,} more" if others > 0 else f"{lead} {first}"

    def settings(self) -> dict[str, Any]:
        unusual = {key: value for key, value in asdict(self.notation).items() if value != getattr(PLAIN, key)}
        return {"cuts": [self.notation.write(cut) for cut in self.cuts], **unusual}

    @classmethod
    def from_schema(cls, data: Declaration, cells: KnownCells, present: Scale) -> Self:
        if present.notation is not None:
            data = {"years_from": present.notation.years_from, **data}
        notation = declared_notation(data) if "decimal" in data or "dates" in data else present.notation
        if notation is not None and "cuts" in data:
            return cls.from_settings({**asdict(notation), **data})
        numbers = read_numbers(cells, notation)
        scale = cls.from_settings({**asdict(numbers.notation), **data})
        return scale if "cuts" in data else scale.with_cuts(scale.cuts_at_each(numbers))

    @property
    def details(self) -> str | None:
        return write_cuts(self.cuts, self.notation) if len(self.cuts) < _MOST_TYPED_CUTS else None

    def with_details(self, text: str) -> Self:
        return self.with_cuts(read_cuts(text, self.notation))

    def with_cuts(self, cuts: Cuts) -> Self:
        """Return the same scale with other cuts."""
        return replace(self, cuts=cuts)

    def with_notation(self, notation: Notation) -> Self:
        return replace(self, notation=notation)

    def after_filling(self, before: KnownCells, after: KnownCells) -> Self:
        """Give new numbers in empty cells their cuts, if the column had a cut at each of its few values.

        Otherwise a column that is typed from scratch would keep the scale of its first number, which has no cut.
        """
        was = read_numbers(before, self.notation)
        now = read_numbers(after, self.notation)
        if now.counts.sum() <= was.counts.sum() or len(now.values) > FEW_NUMBERS:
            return self
        cuts = self.cuts_at_each(now)
        if self.cuts == self.cuts_at_each(was) and set(self.cuts) < set(cuts):
            return self.with_cuts(cuts)
        return self

    def moved_conditions(self, edited: Scale) -> dict[CellCondition, CellCondition]:
        if not isinstance(edited, CutScale) or _relations(self) != _relations(edited):
            return {}
        # Cuts that stay keep their meaning, and the others are paired in their order.
        staying = set(self.conditions) & set(edited.conditions)
        gone = (condition for condition in self.conditions if condition not in staying)
        new = (condition for condition in edited.conditions if condition not in staying)
        return dict(zip(gone, new, strict=False))


def are_sparse(numbers: Numbers) -> bool:
    """Tell whether a column's numbers are nearly all zero."""
    zeros = numbers.counts[numbers.values == 0].sum()
    return not numbers.notation.dates and bool(zeros >= SPARSE_SHARE * numbers.counts.sum())


def _first_whole(number: float, after: bool) -> int:
    """Return the first whole number above a split that lies before or after a number."""
    return floor(number) + 1 if after else ceil(number)


def _relations(scale: Scale) -> list[str]:
    return [condition.relation for condition in scale.conditions]


def declared_notation(data: Declaration) -> Notation:
    """Read the keys `decimal`, `dates` and `years_from`."""
    years_from = data.get("years_from")
    if years_from is not None and not (type(years_from) is int and 1 <= years_from <= _LAST_FIRST_YEAR):
        raise InputError("years_from must be the first of a hundred years, such as 1950.")
    return Notation(one_of(data, "decimal", DECIMALS), one_of(data, "dates", ("", *DATE_ORDERS)), years_from)


def declared_cuts(data: Declaration, notation: Notation) -> Cuts:
    """Read the key `cuts`."""
    cuts = data.get("cuts", ())
    if not is_list_of(cuts, str | int | float | date | time):
        raise InputError("cuts must be a list of numbers or dates, such as [10, 20].")
    return _read_each(map(str, cuts), notation)


def read_cuts(text: str, notation: Notation) -> Cuts:
    """Read cuts as people type them: between semicolons, or between commas that a space follows.

    >>> read_cuts("10, 2.5; 1,000;", Notation())
    (2.5, 10.0, 1000.0)
    """
    parts = re.split(";" if notation.dates else r";|,\s|,$", text)
    return _read_each((part.strip() for part in parts if part.strip()), notation)


def write_cuts(cuts: Cuts, notation: Notation) -> str:
    """Undo `read_cuts`."""
    return "; ".join(str(notation.write(cut)) for cut in cuts)


def _read_each(texts: Iterable[str], notation: Notation) -> Cuts:
    cuts = set()
    for text in texts:
        try:
            cuts.add(notation.read_condition(text))
        except ValueError:
            remedy = "a date such as 2024-01-31" if notation.dates else "a number such as 2.5"
            raise InputError(f"the cut “{text}” does not suit the column. Write {remedy}.") from None
    return tuple(sorted(cuts))
