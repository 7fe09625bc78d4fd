"""The kind `degree`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import Cuts
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.numerals import Numbers, read_numbers
from goscl_gui.model.scales.common.cut_scale import CutScale, declared_cuts, declared_notation
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.scales.common.value_lattice import Bits, Value
from goscl_gui.model.scales.condition import CellCondition, Level
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Grouping, Scale

ALPHA_CUTS: Cuts = (0.25, 0.5, 0.75, 1.0)
"""Those that are offered for a column of many degrees."""


@dataclass(frozen=True)
class Degree(Number):
    """Truth degrees from 0 to 1. With no cuts, `fit` gives it one at each degree that occurs, and one at 1."""

    kind = "degree"
    sign = "α"
    variant_sign = "α"
    variant = ""
    meaning = "The values are truth degrees from 0 to 1. An object has each degree up to its own."
    variants: ClassVar = {"": "true to a degree from 0 to 1"}
    keys = ("cuts", "decimal")
    telling_keys = ()
    details_title = "α-cuts"
    sides = None

    cuts: Cuts = ()
    cuts_are_fitted: bool = field(default=False, kw_only=True, compare=False, repr=False)

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        fitted = super().fit(values, has_missing)
        if self.cuts and not self.cuts_are_fitted:
            return fitted
        degrees = [degree for degree in fitted.occurring.tolist() if 0 < degree < 1]
        return replace(fitted, cuts=(*degrees, 1.0), cuts_are_fitted=True)

    def number_in(self, cell: str) -> float:
        number = super().number_in(cell)
        if not 0 <= number <= 1:
            raise ValueError("is no degree from 0 to 1")
        return number

    def group_alike(self, values: Sequence[str]) -> Grouping | None:
        # A number out of range must not hide in a group with a proper one.
        in_range = len(self.occurring) == 0 or 0 <= self.occurring[0] <= self.occurring[-1] <= 1
        return super().group_alike(values) if in_range else None

    def value(self, bits: Bits) -> Value:
        return super().value(bits) if len(bits) > self.first_bound else 0

    def split(self, operand: Level, after: bool) -> int:
        return 0 if not after and self._spelling(operand) == 0 else super().split(operand, after)

    def with_sides(self, sides: str, cells: KnownCells) -> Scale:
        return self

    def with_condition(self, condition: CellCondition, cells: KnownCells) -> Scale | None:
        cuts = self.fit(cells.values, has_missing=False).cuts
        wider = Number(cuts, notation=self.notation).with_condition(condition, cells)
        if isinstance(wider, Number) and _are_degrees(wider.cuts):
            return self.with_cuts(wider.cuts)
        return wider

    def cuts_at_each(self, numbers: Numbers) -> Cuts:
        return ()

    def with_cuts(self, cuts: Cuts) -> Self:
        if not _are_degrees(cuts):
            raise InputError("the cuts of degrees lie above 0 and up to 1, such as 0.5.")
        return replace(super().with_cuts(cuts), cuts_are_fitted=False)

    @property
    def description(self) -> str:
        return self.describe_cuts("≥") if self.cuts else "≥ each degree that occurs"

    def settings(self) -> dict[str, Any]:
        return {key: value for key, value in super().settings().items() if value}

    @classmethod
    def from_settings(cls, data: Declaration) -> Self:
        notation = declared_notation(data)
        if notation.dates:
            raise InputError("dates are no degrees from 0 to 1. Choose another kind.")
        return cls(notation=notation).with_cuts(declared_cuts(data, notation))

    @classmethod
    def starting(cls, cells: KnownCells, present: Scale, variant: str) -> Self:
        notation = present.notation if isinstance(present, CutScale) else read_numbers(cells, None).notation
        if notation.dates:
            raise ValueError("holds dates, which are no degrees from 0 to 1")
        return cls(notation=notation)


def _are_degrees(cuts: Cuts) -> bool:
    return all(0 < cut <= 1 for cut in cuts)
