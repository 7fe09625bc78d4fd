"""What the expert has said. It is kept in conditions, which keep their meaning when the table is edited."""

from collections.abc import Mapping
from math import isnan
from numbers import Real
from typing import NamedTuple

from goscl_gui.analysis.implications.typed import Implication
from goscl_gui.errors import InputError
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import MISSING
from goscl_gui.model.vocabulary import Condition, Vocabulary

GIVEN = "given"
ACCEPTED = "accepted"
POSTPONED = "postponed"
STANDINGS = (GIVEN, ACCEPTED, POSTPONED)
UNKNOWN = "?"
"""The cell of a counterexample that nobody knows. An empty cell, or NA, is known to have no value."""


class Statement(NamedTuple):
    """An implication that was given as background, accepted or postponed."""

    standing: str
    implication: Implication


class Counterexample(NamedTuple):
    """An object that refuted a question."""

    name: str
    cells: Mapping[int, str | None]
    """Those that are known, under their columns' ids. None stands for a mark such as NA: there is no value."""
    premise: tuple[Condition, ...]
    """Of the question. Unknown cells meet it."""
    row: int | None = None
    """Its id, if it has been added to a table."""


Answer = Statement | Counterexample


def known_cells(words: Vocabulary, values: Mapping[str, object]) -> dict[int, str | None]:
    """Spell the values of some attributes as cells, under their columns' ids. Unknown ones are left out."""
    cells: dict[int, str | None] = {}
    for name, value in values.items():
        m = words.place_of(str(name))
        if isinstance(value, list | tuple | set | dict):
            raise InputError(f"The value of “{name}” must be one cell, written as in the table.")
        cell = _cell_of(words.scales[m], value)
        if cell == UNKNOWN:
            continue
        is_mark = cell in MISSING and cell not in ("", *words.scales[m].declared_cells, *words.scales[m].fitted_cells)
        if cell and not is_mark and (fault := words.scales[m].fault(cell)):
            raise InputError(f"Column “{name}”: “{cell}” {fault}. Correct it, or give {UNKNOWN} if it is not known.")
        cells[words.ids[m]] = None if is_mark else cell
    return cells


def _cell_of(scale: Scale, value: object) -> str:
    if value is None or (isinstance(value, float) and isnan(value)):
        return UNKNOWN
    if isinstance(value, Real) and scale.notation is not None:
        return str(scale.notation.write(float(value)))
    return str(value).strip()
