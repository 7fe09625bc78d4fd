"""The kind `lattice`, whose order the user gives as pairs of elements."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import combinations, pairwise, product
from math import prod
from typing import Any, ClassVar, NamedTuple, Self

from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.level_order import order_levels
from goscl_gui.model.cells.tuples import are_tuples, parts_of, tuple_text
from goscl_gui.model.scales.common.keys import Declaration, is_list_of
from goscl_gui.model.scales.common.ordered import MAX_ELEMENTS, Ordered, starting_levels
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import KNOWN, CellCondition, Level, spelling
from goscl_gui.model.scales.scale import LISTED, Scale
from goscl_gui.wording import listing

Pairs = tuple[tuple[str, str], ...]
"""Pairs of a lower and an upper element."""
Chains = tuple[tuple[Level, ...], ...]


@dataclass(frozen=True)
class OwnLattice(Ordered):
    """An object has its element and all below it. An order that is no lattice raises InputError."""

    kind = "lattice"
    sign = "◇"
    meaning = "The values form a lattice of your own. An object has its element and all below it."
    variants: ClassVar = {"": "an order of your own"}
    keys = ("covers", "chains")
    telling_keys = ("covers", "chains")

    covers: Pairs

    def __post_init__(self) -> None:
        _encode_order(self.covers)

    @cached_property
    def elements(self) -> dict[str, tuple[int, ...]]:
        """The bits of each element, lower elements first."""
        shift = self.first_bound
        return {
            element: (*range(shift), *(shift + place for place in places))
            for element, places in _encode_order(self.covers).below.items()
        }

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return self.conditions_of_bounds(_encode_order(self.covers).irreducibles)

    def bits(self, cell: str) -> Bits:
        element = cell if cell in self.elements else self._element_of_spelling.get(spelling(cell))
        if element is None:
            raise ValueError(f"is not among the elements {', '.join(self.elements)}")
        return self.elements[element]

    def value(self, bits: Bits) -> Value:
        return self._element_of_bits[tuple(bits)]

    def implied(self, bit: int) -> Bits:
        condition = self.conditions[bit]
        return (bit,) if condition == KNOWN else self.elements[str(condition.operand)]

    def join(self, bits: Iterable[int]) -> Bits:
        wanted = set(bits)
        if not wanted:
            return ()
        return next(upper for upper in self.elements.values() if wanted.issubset(upper))

    def describe(self, bits: Bits, new: Bits) -> list[CellCondition]:
        """Name the element itself, which may be the join of several conditions."""
        if len(bits) == 1:
            return [self.conditions[bits[0]]]
        return [CellCondition(self.relation, self._element_of_bits[tuple(bits)])]

    def require(self, condition: CellCondition) -> Bits:
        if condition.relation == self.relation:
            return self.bits(str(condition.operand))
        return super().require(condition)

    @property
    def declared_cells(self) -> Sequence[Level]:
        return list(self.elements)

    @property
    def description(self) -> str:
        return listing(list(self.elements), LISTED)

    def settings(self) -> dict[str, Any]:
        return {"covers": [list(pair) for pair in self.covers]}

    @classmethod
    def from_settings(cls, data: Declaration) -> "OwnLattice":
        if "chains" in data:
            return _declared_product(data)
        covers: Any = data.get("covers")
        if not is_list_of(covers, list | tuple) or not all(map(_is_pair, covers)):
            raise InputError('covers must list pairs of a lower and an upper element, such as [["any", "red"]].')
        return cls(tuple((str(lower), str(upper)) for lower, upper in covers))

    @classmethod
    def from_schema(cls, data: Declaration, cells: KnownCells, present: Scale) -> "OwnLattice":
        """Cells such as `(0,1)` need no order declared."""
        if data.keys().isdisjoint(cls.keys) and are_tuples(cells.values):
            return Product.of(_chains_in(cells))
        return cls.from_settings(data)

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> "OwnLattice":
        """Make tuples a product, and keep levels as a chain. Put other cells side by side, between two new ends."""
        if are_tuples(cells.values):
            return Product.of(_chains_in(cells))
        levels = starting_levels(cells, present)
        if len(present.levels) > 1:
            return cls(tuple(pairwise(levels)))
        bottom = _unused_name("any", levels)
        top = _unused_name("all", levels)
        covers = tuple(pair for level in levels for pair in ((bottom, level), (level, top)))
        return cls(covers or ((bottom, top),))

    @cached_property
    def _element_of_spelling(self) -> dict[str | float, str]:
        return {spelling(element): element for element in self.elements}

    @cached_property
    def _element_of_bits(self) -> dict[tuple[int, ...], str]:
        return {bits: element for element, bits in self.elements.items()}


@dataclass(frozen=True)
class Product(OwnLattice):
    """The product of some chains: one tuple is below another if it is so in every place."""

    chains: Chains = ()

    @classmethod
    def of(cls, chains: Chains) -> Self:
        """Make the product of chains, each given by its levels, lowest first."""
        if (size := prod(map(len, chains))) > MAX_ELEMENTS:
            raise LimitError(f"the product has {size:,} elements, and the limit is {MAX_ELEMENTS:,}.")
        next_levels = [dict(pairwise(chain)) for chain in chains]
        covers = []
        for lower in product(*chains):
            for place, level in enumerate(lower):
                if level in next_levels[place]:
                    upper = (*lower[:place], next_levels[place][level], *lower[place + 1 :])
                    covers.append((tuple_text(lower), tuple_text(upper)))
        return cls(tuple(covers), chains)

    def bits(self, cell: str) -> Bits:
        parts = parts_of(cell)
        if len(parts) == len(self.chains):
            cell = tuple_text(
                [levels.get(spelling(part), part) for levels, part in zip(self._levels, parts, strict=True)]
            )
        return super().bits(cell)

    @property
    def description(self) -> str:
        return " × ".join(f"({' < '.join(map(str, chain))})" for chain in self.chains)

    def settings(self) -> dict[str, Any]:
        return {"chains": [list(chain) for chain in self.chains]}

    @cached_property
    def _levels(self) -> list[dict[str | float, Level]]:
        """Those of each chain, under what their spellings share."""
        return [{spelling(level): level for level in chain} for chain in self.chains]


def _declared_product(data: Declaration) -> Product:
    chains = data["chains"]
    if "covers" in data:
        raise InputError("covers and chains each give the whole order. Leave out the one or the other.")
    are_lists = is_list_of(chains, list | tuple) and all(is_list_of(chain, str | int | float) for chain in chains)
    if not are_lists or len(chains) < 2 or not all(0 < len(set(map(str, chain))) == len(chain) for chain in chains):
        raise InputError("chains must be two or more lists of distinct levels, such as [[0, 1], [0, 1, 2]].")
    return Product.of(tuple(map(tuple, chains)))


def _chains_in(cells: KnownCells) -> Chains:
    """Return the levels that occur in each place of some tuples, in their likely order."""
    places = zip(*map(parts_of, cells.values), strict=True)
    return tuple(tuple(order_levels(sorted(set(levels)))) for levels in places)


def _is_pair(items: Any) -> bool:
    return is_list_of(items, str | int | float) and len(items) == 2


def _unused_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += "*"
    return name


class _Encoding(NamedTuple):
    irreducibles: list[str]
    """The join-irreducible elements, lower ones first."""
    below: dict[str, list[int]]
    """For each element, lower ones first, the places in `irreducibles` of those at or below it."""


@lru_cache(maxsize=32)
def _encode_order(pairs: Pairs) -> _Encoding:
    """Check that the pairs order a lattice, and find its join-irreducible elements."""
    ideals = _ideals(pairs)
    principal = set(ideals.values())
    # An order with a top is a lattice if any two elements have a meet: an element whose ideal is what theirs share.
    for first, second in combinations(ideals, 2):
        shared = ideals[first] & ideals[second]
        if shared in principal:
            continue
        if shared:
            fault = "no greatest element below them both. Add one above their common lower elements."
        else:
            fault = "no element below them both. Add one."
        raise InputError(f"the order is no lattice: “{first}” and “{second}” have {fault}")
    # An element is join-irreducible if what lies strictly below it has a greatest element.
    flags = {element: 1 << place for place, element in enumerate(ideals)}
    irreducibles = [element for element, ideal in ideals.items() if ideal - flags[element] in principal]
    below = {
        element: [place for place, irreducible in enumerate(irreducibles) if ideal & flags[irreducible]]
        for element, ideal in ideals.items()
    }
    return _Encoding(irreducibles, below)


def _lower_first(below: dict[str, list[str]]) -> list[str]:
    """List the elements so that each follows those below it, and otherwise alphabetically."""
    sorter = TopologicalSorter(below)
    try:
        sorter.prepare()
    except CycleError as error:
        _, (lower, upper, *_) = error.args
        raise InputError(f"“{lower}” and “{upper}” each lie below the other. Remove a pair of that cycle.") from None
    listed = []
    ready: list[str] = []
    while sorter.is_active():
        for element in sorter.get_ready():
            heappush(ready, element)
        listed.append(heappop(ready))
        sorter.done(listed[-1])
    return listed


def _ideals(pairs: Pairs) -> dict[str, int]:
    """Check that the pairs give an order with a top. Return its elements, lower ones first, each with its ideal.

    An ideal is the set of the elements at or below one, as an int in which the element at place p is `1 << p`.
    """
    below: dict[str, list[str]] = {element: [] for pair in pairs for element in pair}
    for lower, upper in pairs:
        below[upper].append(lower)
    if len(below) == 0:
        raise InputError("the order is empty. List its covers as pairs of a lower and an upper element.")
    if len(below) > MAX_ELEMENTS:
        raise LimitError(f"the order has {len(below):,} elements, and the limit is {MAX_ELEMENTS:,}.")
    ideals: dict[str, int] = {}
    for place, element in enumerate(_lower_first(below)):
        ideals[element] = 1 << place
        for lower in below[element]:
            ideals[element] |= ideals[lower]
    lower_elements = {lower for lower, _ in pairs}
    tops = [element for element in ideals if element not in lower_elements]
    if len(tops) > 1:
        raise InputError(
            f"the order is no lattice: “{tops[0]}” and “{tops[1]}” have nothing above them both. "
            "Add an element above both."
        )
    return ideals
