"""A scale whose order the user gives as pairs of elements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.scales.condition import KNOWN, CellCondition
from goscl_gui.model.scales.ordered import Ordered
from goscl_gui.model.scales.scale import Value, spelling

MAX_ELEMENTS = 1000

Pairs = tuple[tuple[str, str], ...]


@lru_cache(maxsize=32)
def _irreducibles_below(pairs: Pairs) -> tuple[list[str], dict[str, list[int]]]:
    """Check that the pairs order a lattice. Return its join-irreducibles, and those below each element."""
    import networkx as nx

    order = nx.DiGraph(pairs)
    if len(order) == 0:
        raise InputError("the order is empty. List its covers as pairs of a lower and an upper element.")
    if len(order) > MAX_ELEMENTS:
        raise LimitError(f"the order has {len(order):,} elements, and the limit is {MAX_ELEMENTS:,}.")
    if not nx.is_directed_acyclic_graph(order):
        lower, upper = nx.find_cycle(order)[0]
        raise InputError(f"“{lower}” and “{upper}” each lie below the other. Remove a pair of that cycle.")
    elements = list(nx.lexicographical_topological_sort(order))
    ideals: dict[str, int] = {}
    for place, element in enumerate(elements):
        ideals[element] = 1 << place
        for lower in order.predecessors(element):
            ideals[element] |= ideals[lower]
    # A finite order is a lattice if it has a top and any two elements have a meet.
    tops = [element for element in elements if order.out_degree(element) == 0]
    if len(tops) > 1:
        raise InputError(
            f"the order is no lattice: “{tops[0]}” and “{tops[1]}” have nothing above them both. "
            "Add an element above both."
        )
    principal = set(ideals.values())
    for a, b in combinations(elements, 2):
        if (common := ideals[a] & ideals[b]) not in principal:
            raise InputError(
                f"the order is no lattice: “{a}” and “{b}” have no {'greatest ' * bool(common)}element below "
                f"them both. Add one{' above their common lower elements' * bool(common)}."
            )
    # An element is join-irreducible if what lies strictly below it has a greatest element.
    places = [p for p, element in enumerate(elements) if ideals[element] ^ 1 << p in principal]
    below = {e: [bit for bit, place in enumerate(places) if ideals[e] >> place & 1] for e in elements}
    return [elements[place] for place in places], below


@dataclass(frozen=True)
class OwnLattice(Ordered):
    """An object has its element and all below it. An order that is no lattice raises InputError."""

    kind = "lattice"
    covers: Pairs
    """Pairs of a lower and an upper element."""

    def __post_init__(self) -> None:
        _irreducibles_below(self.covers)

    @cached_property
    def elements(self) -> dict[str, tuple[int, ...]]:
        """The bits of each element, lower elements first."""
        _, below = _irreducibles_below(self.covers)
        shift = self.has_missing
        return {element: (0,) * shift + tuple(bit + shift for bit in bits) for element, bits in below.items()}

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [KNOWN] * self.has_missing + [
            CellCondition(">=", element) for element in _irreducibles_below(self.covers)[0]
        ]

    def bits(self, cell: str) -> Sequence[int]:
        element = cell if cell in self.elements else self._by_spelling.get(spelling(cell))
        if element is None:
            raise ValueError(f"is not among the elements {', '.join(self.elements)}")
        return self.elements[element]

    def value(self, bits: Sequence[int]) -> Value:
        return self._by_bits[tuple(bits)]

    def implied(self, bit: int) -> Sequence[int]:
        return (0,) if self.conditions[bit] == KNOWN else self.elements[str(self.conditions[bit].operand)]

    def join(self, bits: Iterable[int]) -> Sequence[int]:
        wanted = set(bits)
        return next(upper for upper in self.elements.values() if wanted.issubset(upper)) if wanted else ()

    def strongest(self, bits: Sequence[int]) -> Sequence[int]:
        weaker = {lower for bit in bits for lower in self.implied(bit) if lower != bit}
        return [bit for bit in bits if bit not in weaker]

    def describe(self, bits: Sequence[int], new: Sequence[int]) -> list[CellCondition]:
        return [self.conditions[bits[0]] if len(bits) == 1 else CellCondition(">=", self._by_bits[tuple(bits)])]

    def require(self, test: CellCondition) -> Sequence[int]:
        return self.bits(str(test.operand)) if test.relation == ">=" else super().require(test)

    @cached_property
    def _by_spelling(self) -> dict[str | float, str]:
        return {spelling(element): element for element in self.elements}

    @cached_property
    def _by_bits(self) -> dict[tuple[int, ...], str]:
        return {bits: element for element, bits in self.elements.items()}
