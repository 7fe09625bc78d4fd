"""All that the rest of the program may ask of a scale. Its mathematics is in `common/value_lattice.py`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.scales.common.value_lattice import Bits, ValueLattice
from goscl_gui.model.scales.condition import CellCondition, Level

LISTED = 8
"""A description lists so many cuts, levels or values."""
SPARSE_SHARE = 0.9
"""In a column with such a share of zeros or noes, only the other cells are of interest."""


class Widening(NamedTuple):
    """A scale that takes cells which another refused, and the words on the button that offers it."""

    scale: "Scale"
    offer: str


class Grouping(NamedTuple):
    """Some cells, sorted into groups whose members have the same bits."""

    groups: NDArray[np.intp]
    """The group of each cell."""
    size: int
    """The number of groups, some of which may be empty."""
    bits: Callable[[int], Bits]
    """Encodes the members of a group."""
    shape: Hashable
    """Groupings of one shape have the same size and bits."""


class Scale(ValueLattice):
    """The lattice of an attribute's values, and how it is declared, shown and edited.

    A kind is a frozen dataclass whose fields are its settings. Every method here has a default that suits a kind
    with no settings. A variant with other bits may be a class of its own, which the registered class returns from
    `from_settings` and `starting`.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    # How the kind is called and explained.

    kind: ClassVar[str]
    """Its name in schemas and projects."""
    sign: ClassVar[str]
    meaning: ClassVar[str]
    """A sentence or two, for the scale editor."""
    variants: ClassVar[Mapping[str, str]]
    """The forms in which the kind is offered, each with a few words. Most kinds have one, named ""."""

    @property
    def variant(self) -> str:
        """Which of the `variants` this scale is."""
        return ""

    @property
    def variant_sign(self) -> str:
        """The sign for this very scale, where `sign` is that of its kind."""
        return self.sign

    @property
    def title(self) -> str:
        """What stands under the name of a column."""
        return f"{self.variant_sign} {self.kind}"

    @property
    def description(self) -> str:
        """The first of the cuts, levels or values, in a line."""
        return ""

    # What its cells are like.

    is_attribute: ClassVar[bool] = True
    """Whether the column takes part in the context."""
    cells_are_crosses: ClassVar[bool] = False
    """Whether cells say yes or no, and are shown and edited as check boxes."""
    is_classical: ClassVar[bool] = False
    """Whether the column is an attribute of a cross table as it stands: one bit, under the column's own name."""
    values_come_from_cells: ClassVar[bool] = False
    """Whether it takes any cell, and has no values until `fit` gives it those that occur."""
    reads_numbers: ClassVar[bool] = False
    """Whether scales of this kind have a `notation`."""
    notation: Notation | None = None
    """How the cells spell their numbers or dates, if that is what they are."""
    levels: Sequence[Level] = ()
    """The levels that the cells name, lowest first, if that is what they do."""

    def fit(self, values: Sequence[str], has_missing: bool) -> Self:
        """Complete the scale with what depends on the cells that occur. A context holds fitted scales."""
        return self

    @property
    def fitted_cells(self) -> Sequence[str]:
        """Cells with which `fit` would give this fitted scale again. With more of them, it widens the scale."""
        return ()

    def fault(self, cell: str) -> str | None:
        """Say, in a clause, why the scale cannot take a cell that is not missing; None if it can."""
        if self.values_come_from_cells:
            return None
        try:
            self.bits(cell)
        except ValueError as error:
            return str(error)
        return None

    def bits_of_missing(self, mark: str) -> Bits:
        """Encode a cell that is a mark of missing values."""
        return ()

    def rank(self, cell: str) -> float:
        """Return the number by which a cell sorts, or raise ValueError. Of `levels`, that is the place."""
        return (self.notation or PLAIN).read(cell)

    @property
    def declared_cells(self) -> Sequence[Level]:
        """The cells that the settings name, lower ones first."""
        return self.levels

    @property
    def bits_per_cell(self) -> int:
        """How many bits one cell may have, where that grows with the scale."""
        return 1

    def group_alike(self, values: Sequence[str]) -> Grouping | None:
        """Encode cells that are not missing all at once, or return None to have each passed to `bits`."""
        return None

    # Conditions as people type them.

    def understand(self, typed: CellCondition) -> CellCondition:
        """Return the condition that a typed one means here. `require` then checks it."""
        return typed

    def shortest(self, condition: CellCondition) -> CellCondition:
        """Return the wording in which a condition is shown, such as `= 1` for `< 2`. `require` must accept it."""
        return condition

    def invites(self, condition: CellCondition) -> bool:
        """Tell whether a condition that the scale lacks is of a sort that the user may ask to have added."""
        return False

    def with_condition(self, condition: CellCondition, cells: KnownCells) -> "Scale | None":
        """Return a scale, perhaps of another kind, that has all these conditions and one more; None if none has."""
        return None

    # Conditions in one direction, or in both.

    sides: ClassVar[str | None] = None
    """It is "one" or "both" for a scale that has a counterpart with the other."""

    def with_sides(self, sides: str, cells: KnownCells) -> "Scale":
        """Return this scale or its counterpart, whichever has these `sides`."""
        return self

    def is_sparse(self, cells: KnownCells) -> bool:
        """Tell whether a column is crosses and blanks, or nearly all zero, so that one side is enough."""
        return False

    # Schemas and projects.

    keys: ClassVar[tuple[str, ...]] = ()
    """Those that a declaration may have beside `kind`."""
    telling_keys: ClassVar[tuple[str, ...]] = ()
    """Those that, in a schema's entry with no `kind`, mean this kind."""

    def settings(self) -> dict[str, Any]:
        """Return the value of each of the `keys` that needs saying, as JSON and TOML can hold it."""
        return {}

    @classmethod
    def from_settings(cls, data: Declaration) -> "Scale":
        """Undo `settings`. Anything that it could not have written raises InputError."""
        return cls()

    @classmethod
    def from_schema(cls, data: Declaration, cells: KnownCells, present: "Scale") -> "Scale":
        """Read a schema's entry, which may leave some settings to the column's cells and its present scale."""
        return cls.from_settings(data)

    # Editing.

    details_title: ClassVar[str] = ""
    """What the `details` are called."""

    @classmethod
    def starting(cls, cells: KnownCells, present: "Scale", variant: str) -> "Scale":
        """Return the scale to start from when the user chooses this kind, keeping what it can of the present one.

        Cells that do not suit the kind at all raise ValueError, with a clause about the column.
        """
        return cls()

    @property
    def details(self) -> str | None:
        """The part of the settings that can be typed in a line, if there is one."""
        return None

    def with_details(self, text: str) -> "Scale":
        """Undo `details`, or raise InputError."""
        return self

    def with_notation(self, notation: Notation) -> Self:
        """Return the same scale for cells in another spelling."""
        return self

    def widened(self, strays: Sequence[str]) -> Widening | None:
        """Offer a scale of this kind that also takes these cells, if the cells alone say what that would be."""
        return None

    def after_filling(self, before: KnownCells, after: KnownCells) -> Self:
        """Return the scale for a column of a few numbers whose cells have just been edited."""
        return self

    def moved_conditions(self, edited: "Scale") -> dict[CellCondition, CellCondition]:
        """If an edit has only moved some conditions, map each to what it has become. Visible concepts follow."""
        return {}

    def means_the_same(self, other: "Scale") -> bool:
        """Tell whether another scale gives the same conditions."""
        return self.kind == other.kind and self.conditions == other.conditions
