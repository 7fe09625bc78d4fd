"""Scales: the lattice of an attribute's values.

A value is encoded as the set of join-irreducible values below it, numbered from 0 and called bits. Meet is
then intersection and order is inclusion, whatever the kind of scale.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from goscl_gui.model.marks import BLANKS, CROSSES
from goscl_gui.model.notation import Notation

Level = str | int | float
Value = bool | Level | list[str] | dict[str, Level] | None
"""An attribute's value in an intent, as JSON has it. None is a contradiction."""


class Test(NamedTuple):
    """A condition on one attribute. The relation is one of `SIGNS`."""

    relation: str
    operand: Level = ""

    def phrase(self, attribute: str) -> str:
        return f"{attribute}{SIGNS[self.relation]}{self.operand}"


SIGNS = {"": "", "known": " known", "=": " = ", ">=": " ≥ ", "<=": " ≤ ", "<": " < ", "has": " has "}
KNOWN = Test("known")


def spelling(value: Level) -> str | float:
    """Reduce a level to what its spellings share: `2` and `2.0`, or `Low` and `low`."""
    with suppress(ValueError):
        if (number := float(value)) == number:
            return number
    return str(value).strip().casefold()


class Scale(ABC):
    """Bits are passed in ascending order. ValueError, with a clause that says why, marks what a scale lacks."""

    kind: ClassVar[str]

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        """Complete the scale with what depends on the cells that occur."""
        return self

    @property
    @abstractmethod
    def tests(self) -> Sequence[Test]:
        """The condition that each bit stands for."""

    @abstractmethod
    def bits(self, cell: str) -> Sequence[int]:
        """Encode a cell that is not missing."""

    @abstractmethod
    def value(self, bits: Sequence[int]) -> Value:
        """Decode a value above the bottom."""

    @cached_property
    def size(self) -> int:
        return len(self.tests)

    @property
    def bits_per_cell(self) -> int:
        """How many bits one cell may have, where that grows with the scale."""
        return 1

    def implied(self, bit: int) -> Sequence[int]:
        """Return the bits that a bit brings with it, itself included."""
        return (bit,)

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        """Return the least value that has all of `bits`, which may be more than their union."""
        return sorted({lower for bit in bits for lower in self.implied(bit)})

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        """Return those of a value's bits that no other implies."""
        return bits

    def describe(self, bits: Sequence[int], new: Sequence[int]) -> list[Test]:
        """Word what a value adds to the join of lower ones, which lack just the bits `new`."""
        fresh = set(new)
        return [self.tests[bit] for bit in self.strongest(bits) if bit in fresh]

    def require(self, test: Test) -> Sequence[int]:
        """Return the bits of a condition. It is never rounded to one that the scale has."""
        bit = self._bit_of_test.get(test)
        if bit is None:
            with suppress(ValueError):
                bit = self._bit_of_spelling.get((test.relation, self._spelling(test.operand)))
        if bit is None and test == KNOWN and hasattr(self, "has_missing"):
            return ()
        if bit is None:
            raise ValueError("the scale has no such condition")
        return self.implied(bit)

    def tests_for(self, value: Value) -> list[Test]:
        """Return the conditions that ask for at least `value`."""
        if value is None:
            return list(self.tests)
        if isinstance(value, list | dict):
            raise ValueError("the scale takes a single value")
        return [Test("=", value)]

    def _spelling(self, operand: Level) -> object:
        return spelling(operand)

    @cached_property
    def _bit_of_test(self) -> dict[Test, int]:
        return {test: bit for bit, test in enumerate(self.tests)}

    @cached_property
    def _bit_of_spelling(self) -> dict[tuple[str, object], int | None]:
        found: dict[tuple[str, object], int | None] = {}
        for bit, test in enumerate(self.tests):
            if test != KNOWN:
                key = test.relation, self._spelling(test.operand)
                found[key] = None if key in found else bit
        return found


@dataclass(frozen=True)
class Ignored(Scale):
    """A column that is kept in the table but is no attribute."""

    kind = "ignore"
    tests = ()

    def bits(self, cell: str) -> Sequence[int]:
        return ()

    def value(self, bits: Sequence[int]) -> Value:
        return None


@dataclass(frozen=True)
class Binary(Scale):
    kind = "binary"
    tests = (Test(""),)

    def bits(self, cell: str) -> Sequence[int]:
        mark = cell.strip().casefold()
        if mark not in CROSSES and mark not in BLANKS:
            raise ValueError("is neither a cross (X, 1, yes, true) nor a blank (0, no, false)")
        return (0,) if mark in CROSSES else ()

    def value(self, bits: Sequence[int]) -> Value:
        return True

    def require(self, test: Test) -> Sequence[int]:
        is_cross = test.relation == "=" and str(test.operand).casefold() in CROSSES
        return (0,) if is_cross else super().require(test)

    def tests_for(self, value: Value) -> list[Test]:
        return [Test("")] if value is None or self.bits(str(value)) else []


@dataclass(frozen=True)
class Nominal(Scale):
    """Unordered values; an object has its own alone."""

    kind = "nominal"
    ignore_case: bool = False
    values: tuple[str, ...] = ()
    """Those that occur, set by `fit`."""
    _relation: ClassVar[str] = "="

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        # Of several spellings the first in sorted order stands for all, so the order of rows does not matter.
        members = sorted({member for cell in values for member in self._members(cell)}, reverse=True)
        return replace(self, values=tuple(sorted({self._key(member): member for member in members}.values())))

    @cached_property
    def tests(self) -> Sequence[Test]:
        return [Test(self._relation, value) for value in self.values]

    def bits(self, cell: str) -> Sequence[int]:
        return sorted({self._bit_of_key[self._key(member)] for member in self._members(cell)})

    def value(self, bits: Sequence[int]) -> Value:
        return self.values[bits[0]] if len(bits) == 1 else None

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        distinct = sorted(set(bits))
        return distinct if len(distinct) < 2 else range(self.size)

    def _members(self, cell: str) -> list[str]:
        return [cell.strip()]

    def _key(self, member: str) -> str:
        return member.casefold() if self.ignore_case else member

    @cached_property
    def _bit_of_key(self) -> dict[str, int]:
        return {self._key(value): bit for bit, value in enumerate(self.values)}


@dataclass(frozen=True)
class Subsets(Nominal):
    """A cell lists members, and an object has each of them."""

    kind = "set"
    separator: str = ";"
    _relation = "has"

    def value(self, bits: Sequence[int]) -> Value:
        return [self.values[bit] for bit in bits]

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        return sorted(set(bits))

    def tests_for(self, value: Value) -> list[Test]:
        if value is None:
            return list(self.tests)
        return [Test("has", member) for member in (value if isinstance(value, list) else self._members(str(value)))]

    def _members(self, cell: str) -> list[str]:
        return [member.strip() for member in cell.split(self.separator) if member.strip()]


@dataclass(frozen=True)
class Ordered(Scale):
    """A scale whose least value is its bottom, unless missing cells need a bottom below it."""

    has_missing: bool = field(default=False, kw_only=True)
    """Set by `fit`. Bit 0 then says that the value is known."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return self if has_missing == self.has_missing else replace(self, has_missing=has_missing)

    @property
    def bits_per_cell(self) -> int:
        return self.size

    def tests_for(self, value: Value) -> list[Test]:
        tests = super().tests_for(value)
        if value is None:
            return tests
        test = Test(self._relation, tests[0].operand)
        return [KNOWN if value == "known" and test not in self._bit_of_test else test]

    @property
    def _relation(self) -> str:
        return ">="


class _Chain(Ordered):
    def implied(self, bit: int) -> Sequence[int]:
        return range(bit + 1)

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        return range(max(bits, default=-1) + 1)

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        return bits[-1:]


@dataclass(frozen=True)
class Ordinal(_Chain):
    """Levels, lowest first; an object has its level and every lower one."""

    kind = "ordinal"
    levels: tuple[Level, ...]

    @cached_property
    def tests(self) -> Sequence[Test]:
        return [KNOWN] * self.has_missing + [Test(">=", level) for level in self.levels[1:]]

    def bits(self, cell: str) -> Sequence[int]:
        rank = self._ranks.get(cell, self._ranks.get(spelling(cell)))
        if rank is None:
            raise ValueError(f"is not among the levels {', '.join(map(str, self.levels))}")
        return range(rank + self.has_missing)

    def value(self, bits: Sequence[int]) -> Value:
        return self.levels[len(bits) - self.has_missing]

    def require(self, test: Test) -> Sequence[int]:
        return self.bits(str(test.operand)) if test.relation == ">=" else super().require(test)

    @cached_property
    def _ranks(self) -> dict[str | float, int]:
        loose = {spelling(level): rank for rank, level in enumerate(self.levels)}
        return loose | {str(level): rank for rank, level in enumerate(self.levels)}


def _read_number(notation: Notation, cell: str) -> float:
    try:
        return notation.read(cell)
    except ValueError:
        raise ValueError("is not a number or date as this column spells them") from None


@dataclass(frozen=True)
class Number(_Chain):
    """Ascending cuts; an object has `≥ c` for each that it reaches or, going down, `≤ c`."""

    kind = "number"
    cuts: tuple[float, ...]
    direction: str = "up"
    notation: Notation = field(default_factory=Notation)
    cells: Sequence[str] = field(default=(), kw_only=True, compare=False, repr=False)
    """Those that occur, set by `fit`."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        return replace(self, has_missing=has_missing, cells=values)

    @cached_property
    def size(self) -> int:
        return self.has_missing + len(self.cuts)

    @cached_property
    def tests(self) -> Sequence[Test]:
        cuts = self.cuts if self.direction == "up" else self.cuts[::-1]
        return [KNOWN] * self.has_missing + [Test(self._relation, self.notation.write(cut)) for cut in cuts]

    def bits(self, cell: str) -> Sequence[int]:
        number, cuts = _read_number(self.notation, cell), self.cuts
        reached = bisect_right(cuts, number) if self.direction == "up" else len(cuts) - bisect_left(cuts, number)
        return range(reached + self.has_missing)

    def value(self, bits: Sequence[int]) -> Value:
        test = self.tests[bits[-1]]
        return "known" if test == KNOWN else test.operand

    def require(self, test: Test) -> Sequence[int]:
        try:
            return super().require(test)
        except ValueError:
            # The weakest value has no cut, but is a level as the lowest of an ordinal scale is.
            if test.relation != self._relation or self._spelling(test.operand) != self._weakest:
                raise
            return range(self.has_missing)

    @cached_property
    def _weakest(self) -> float | None:
        return (min if self.direction == "up" else max)(map(self.notation.read, self.cells), default=None)

    @property
    def _relation(self) -> str:
        return ">=" if self.direction == "up" else "<="

    def _spelling(self, operand: Level) -> object:
        return self.notation.read_condition(str(operand))


@dataclass(frozen=True)
class Interval(Scale):
    """Ascending cuts; an object has `≥ c` or `< c` for each. The bits for `≥` come first."""

    kind = "interval"
    cuts: tuple[float, ...]
    notation: Notation = field(default_factory=Notation)

    @cached_property
    def tests(self) -> Sequence[Test]:
        return [Test(relation, self.notation.write(cut)) for relation in (">=", "<") for cut in self.cuts]

    @property
    def bits_per_cell(self) -> int:
        return len(self.cuts)

    def bits(self, cell: str) -> Sequence[int]:
        reached = bisect_right(self.cuts, _read_number(self.notation, cell))
        return [*range(reached), *range(len(self.cuts) + reached, self.size)]

    def value(self, bits: Sequence[int]) -> Value:
        if len(bits) > len(self.cuts):
            return None
        tests = [self.tests[bit] for bit in self.strongest(bits)]
        return {"from" if test.relation == ">=" else "below": test.operand for test in tests}

    def implied(self, bit: int) -> Sequence[int]:
        return range(bit + 1) if bit < len(self.cuts) else range(bit, self.size)

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        closed = super().join(self.strongest(sorted(set(bits))))
        return closed if len(closed) <= len(self.cuts) else range(self.size)

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        lower_bounds = bisect_left(bits, len(self.cuts))
        return bits[max(0, lower_bounds - 1) : lower_bounds + 1]

    def tests_for(self, value: Value) -> list[Test]:
        if not isinstance(value, dict):
            return super().tests_for(value)
        return [Test({"from": ">=", "below": "<"}.get(end, "="), cut) for end, cut in value.items()]

    def _spelling(self, operand: Level) -> object:
        return self.notation.read_condition(str(operand))
