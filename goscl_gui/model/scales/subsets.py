"""The kind `set`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from goscl_gui.errors import InputError
from goscl_gui.model.cells.answer_lists import listing_of, members_in
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.scales.common.categories import Categories
from goscl_gui.model.scales.common.keys import Declaration, is_list_of
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.scale import Scale

_USUAL_SEPARATOR = ";"
_LIKELY_SEPARATORS = ";|,/+"
_SEARCHED_CELLS = 1000


@dataclass(frozen=True)
class Subsets(Categories):
    """A cell lists members, and an object has each of them."""

    kind = "set"
    sign = "∋"
    meaning = "A cell lists several members, and an object has each of them."
    variants: ClassVar = {"": "several members in a cell"}
    keys = ("separator", "whole", "ignore_case", "merge")
    telling_keys = ("separator",)
    details_title = "Between members"

    relation = "has"
    join_is_union = True

    separator: str = _USUAL_SEPARATOR
    whole: tuple[str, ...] = ()
    """The members that themselves hold the separator."""

    def words_in(self, cell: str) -> list[str]:
        return members_in(cell, self.separator, self.whole)

    def value(self, bits: Bits) -> Value:
        return [self.values[bit] for bit in bits]

    def conditions_for(self, value: Value) -> list[CellCondition]:
        members = value if isinstance(value, list) else self.words_in(str(value))
        return [CellCondition(self.relation, member) for member in members]

    def join(self, bits: Iterable[int]) -> Bits:
        return sorted(set(bits))

    def understand(self, typed: CellCondition) -> CellCondition:
        if typed.relation == "=":
            return CellCondition(self.relation, typed.operand)
        return super().understand(typed)

    def settings(self) -> dict[str, Any]:
        data = {"separator": self.separator, **super().settings()}
        return {**data, "whole": list(self.whole)} if self.whole else data

    @classmethod
    def from_settings(cls, data: Declaration) -> Self:
        whole = data.get("whole", ())
        if not is_list_of(whole, str):
            raise InputError('whole must list the members that hold the separator, such as ["Books, papers"].')
        scale = replace(super().from_settings(data), whole=tuple(whole))
        return scale.with_details(data.get("separator", _USUAL_SEPARATOR))

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Self:
        scale = super().starting(cells, present, variant)
        if listing := listing_of(cells.values):
            return replace(scale, separator=listing.separator, whole=listing.whole)
        text = "".join(cells.values[:_SEARCHED_CELLS])
        separator = next((mark for mark in _LIKELY_SEPARATORS if mark in text), _USUAL_SEPARATOR)
        return replace(scale, separator=separator)

    @property
    def details(self) -> str:
        return self.separator

    def with_details(self, text: str) -> Self:
        if not isinstance(text, str) or not text:
            raise InputError('separator must be some text in quotes, such as ";".')
        return replace(self, separator=text)
