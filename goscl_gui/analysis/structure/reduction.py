"""The objects and attributes without which a lattice keeps its shape, and why each can go."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.equal_rows import first_equals
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.irreducible import irreducible
from goscl_gui.model.classical.phrases import bit_phrases
from goscl_gui.model.context import Context
from goscl_gui.wording import all_of, listing, quoted

_MOST_NAMED = 6


class Reducible(NamedTuple):
    """An "object" or an "attribute" that Reduce removes, and the reason in a sentence."""

    kind: str
    name: str
    reason: str


@dataclass(frozen=True, eq=False)
class Reduction:
    """What a context can do without. The reasons name only objects and conditions that stay."""

    context: Context
    spare_rows: Flags
    spare_columns: frozenset[int]
    """Their ids."""

    def __iter__(self) -> Iterator[Reducible]:
        words = self.context.vocabulary
        for m in sorted(words.place_of_id[id] for id in self.spare_columns):
            checkpoint()
            yield Reducible("attribute", words.attributes[m], self.reason_for_column(words.ids[m]))
        for row in map(int, np.flatnonzero(self.spare_rows)):
            checkpoint()
            yield Reducible("object", self.context.objects[row], self.reason_for_row(row))

    def __len__(self) -> int:
        return len(self.spare_columns) + int(self.spare_rows.sum())

    def reason_for_row(self, row: int) -> str:
        """Say why the object at this place can go."""
        others = _few_that_share(self.context.incidence, row, ~self.spare_rows)
        names = quoted(self.context.objects[other] for other in others)
        if not names:
            return "It meets every condition."
        if len(names) == 1:
            return f"It meets the same conditions as {names[0]}."
        return f"It meets just the conditions that {_all_of(names)} share."

    def reason_for_column(self, id: int) -> str:
        """Say why the column with this id can go."""
        words = self.context.vocabulary
        m = words.place_of_id[id]
        bits = np.arange(words.offsets[m], words.offsets[m + 1], dtype=np.int32)
        reasons = [self._reason_for_bit(bit) for bit in bits[:_MOST_NAMED].tolist()]
        if len(bits) > _MOST_NAMED:
            reasons.append(f"Other columns also give its {len(bits) - _MOST_NAMED:,} further conditions.")
        return " ".join(reasons) or "Its scale has no conditions."

    def _reason_for_bit(self, bit: int) -> str:
        others = _few_that_share(self.context.incidence.transposed, bit, self._kept_bits)
        own, *names = quoted(bit_phrases(self.context.vocabulary, np.array([bit, *others])))
        return f"{own} holds for just the objects with {_all_of(names)}." if names else f"Every object has {own}."

    @cached_property
    def _kept_bits(self) -> Flags:
        words = self.context.vocabulary
        return ~np.isin(words.attribute_of_bit, [words.place_of_id[id] for id in self.spare_columns])


def reduction_of(context: Context, first_to_go: Collection[int] = ()) -> Reduction:
    """Find what can go. An attribute with several conditions goes only if none of them is needed.

    Of columns that repeat each other the first stays, unless its id is among `first_to_go`.
    """
    incidence = context.incidence
    words = context.vocabulary
    needed_rows = _irreducible(incidence, first_equals(incidence))
    twins = first_equals(incidence.transposed)
    needed = set(np.flatnonzero(_irreducible(incidence.transposed, twins)).tolist())
    kinds = {id: own & needed for id, own in kinds_by_column(context, twins, first_to_go).items()}
    holders = Counter(kind for own in kinds.values() for kind in own)
    spare = set()
    for id in reversed(kinds):
        checkpoint()
        if all(holders[kind] > 1 for kind in kinds[id]):
            holders.subtract(kinds[id])
            spare.add(id)
    # Nominal and set scales have only the values that occur, so a row with a value of its own is needed for that.
    met = np.zeros(incidence.width, np.bool_)
    met[incidence.take(np.flatnonzero(needed_rows)).bits] = True
    for m in np.unique(words.attribute_of_bit[~met]).tolist():
        if words.scales[m].values_come_from_cells and words.ids[m] not in spare:
            needed_rows[context.bottom.rows[:1]] = True
    return Reduction(context, ~needed_rows, frozenset(spare))


def kinds_by_column(context: Context, twins: Indices, first_to_go: Collection[int]) -> dict[int, frozenset[int]]:
    """Map each column's id to the first twins of its bits. The columns that should stay come first."""
    words = context.vocabulary
    spans = sorted(zip(words.ids, pairwise(words.offsets), strict=True), key=lambda span: span[0] in first_to_go)
    kinds = {}
    for id, (start, end) in spans:
        checkpoint()
        kinds[id] = frozenset(twins[start:end].tolist())
    return kinds


def _irreducible(incidence: Incidence, twins: Indices) -> Flags:
    """Flag the first of each set of equal rows, unless its bits are just what the rows with more bits share."""
    return irreducible(incidence, np.flatnonzero(twins == np.arange(len(twins))))


def _few_that_share(incidence: Incidence, row: int, is_kept: Flags) -> list[int]:
    """Pick kept rows whose common bits are just those of a row that can go."""
    own = incidence.row(row)
    candidates = incidence.extent(own)
    candidates = candidates[is_kept[candidates]]
    lengths = incidence.starts[candidates + 1] - incidence.starts[candidates]
    picked: list[int] = []
    common = np.arange(incidence.width, dtype=np.int32)
    while len(common) > len(own):
        # Of the rows that lack some surplus bit, the shortest leaves least.
        helps = ~np.isin(candidates, incidence.extent(common))
        picked.append(int(candidates[helps][lengths[helps].argmin()]))
        common = np.intersect1d(common, incidence.row(picked[-1]), assume_unique=True)
    return sorted(picked)


def _all_of(names: list[str]) -> str:
    return all_of(names) if len(names) <= _MOST_NAMED else listing(names, _MOST_NAMED)
