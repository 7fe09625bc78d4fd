"""Wording a column's scale in a line."""

from goscl_gui.model.cells.numerals import known_values
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import listing

_MOST = 8


def describe_scale(table: Table, column: Column) -> str:
    """List the first of a scale's cuts, levels or values."""
    scale = column.scale
    if isinstance(scale, Number | Interval):
        sign = "cuts at" if isinstance(scale, Interval) else "≥" if scale.direction == "up" else "≤"
        cuts = [str(scale.notation.write(cut)) for cut in scale.cuts[:_MOST]]
        return f"{sign} {listing(cuts + [''] * len(scale.cuts[_MOST:]), _MOST)}" if cuts else "no cuts"
    if isinstance(scale, Ordinal):
        return " < ".join(map(str, scale.levels[:_MOST])) + " < …" * (len(scale.levels) > _MOST)
    if isinstance(scale, OwnLattice):
        return listing(list(scale.elements), _MOST)
    if isinstance(scale, Nominal):
        return listing(scale.fit(known_values(table, column)[0], False).values, _MOST)
    return ""
