"""Scales with one bit for each category that occurs, and no order among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.letter_case import case_is_noise, one_spelling_each
from goscl_gui.model.scales.common.keys import Declaration, one_of
from goscl_gui.model.scales.common.merged_cells import Merged, declared_merges, merge_settings
from goscl_gui.model.scales.common.value_lattice import Bits
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.scale import LISTED, Scale
from goscl_gui.model.texts import CHUNK
from goscl_gui.wording import listing


@dataclass(frozen=True)
class Categories(Scale):
    """A scale of the categories that its cells name."""

    is_ordered = False
    values_come_from_cells = True
    relation: ClassVar[str]
    """How a cell stands to a category that it names."""

    ignore_case: bool = False
    values: tuple[str, ...] = ()
    """The categories that occur, sorted. Set by `fit`."""
    merged: Merged = field(default=(), kw_only=True)

    def words_in(self, cell: str) -> list[str]:
        """Return what a cell names, before any merging."""
        return [cell.strip()]

    def categories_in(self, cell: str) -> list[str]:
        """Return the categories that a cell names."""
        words = self.words_in(cell)
        return [self._merged_name.get(self._key(word), word) for word in words] if self.merged else words

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        found = {category for cell in values for category in self.categories_in(cell)}
        return replace(self, values=tuple(sorted(one_spelling_each(found) if self.ignore_case else found)))

    @property
    def fitted_cells(self) -> Sequence[str]:
        return self.values

    @cached_property
    def conditions(self) -> Sequence[CellCondition]:
        return [CellCondition(self.relation, value) for value in self.values]

    def bits(self, cell: str) -> Bits:
        return sorted({self._bit_of_key[self._key(category)] for category in self.categories_in(cell)})

    @property
    def description(self) -> str:
        return listing(self.values, LISTED)

    def settings(self) -> dict[str, Any]:
        data = merge_settings(self.merged)
        return {"ignore_case": True, **data} if self.ignore_case else data

    @classmethod
    def from_settings(cls, data: Declaration) -> Self:
        return cls(ignore_case=bool(one_of(data, "ignore_case", (False, True))), merged=declared_merges(data))

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Self:
        return cls(ignore_case=case_is_noise(cells.values[:CHUNK]))

    def _key(self, category: str) -> str:
        return category.casefold() if self.ignore_case else category

    @cached_property
    def _merged_name(self) -> dict[str, str]:
        return {self._key(cell): name for name, cells in self.merged for cell in cells}

    @cached_property
    def _bit_of_key(self) -> dict[str, int]:
        return {self._key(value): bit for bit, value in enumerate(self.values)}
