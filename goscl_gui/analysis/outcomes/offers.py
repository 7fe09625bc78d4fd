"""The outcomes that a column offers to choose from."""

from dataclasses import replace

import numpy as np

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, RATE, title_of
from goscl_gui.analysis.outcomes.target import MOST_CATEGORIES, Cells, Target, context_alone
from goscl_gui.analysis.outcomes.typed import column_target, other_reading, read_target
from goscl_gui.model.scales.condition import CROSSED, NOT_CROSSED, CellCondition
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table


def commonest_conditions(table: Table, column: Column, most: int) -> list[CellCondition]:
    """Return so many conditions of a column, in its scale's order. An ignored column is read as categories."""
    context = context_alone(table, column if column.scale.is_attribute else replace(column, scale=Nominal()))
    commonest = np.argsort(-context.incidence.supports, kind="stable")[:most]
    (scale,) = context.vocabulary.scales
    return [scale.shortest(scale.conditions[bit]) for bit in sorted(commonest.tolist())]


def column_offers(table: Table, column: Column, most: int) -> dict[Target, str]:
    """Return, each with its title, the column itself and the rates of its commonest conditions."""
    cells = Cells(table, column)
    whole = column_target(table, column)
    targets = [] if whole.kind == CATEGORIES and len(cells.values) > MOST_CATEGORIES else [whole]
    if other := other_reading(table, whole):
        targets.append(other)
    if cells.are_crosses:
        targets.append(Target(column.id, RATE, NOT_CROSSED))
    else:
        scale = column.scale if column.scale.is_attribute else None
        conditions = commonest_conditions(table, column, most)
        targets += [Target(column.id, RATE, on_cell, scale) for on_cell in conditions if on_cell != CROSSED]
    return _titled(table, targets)


def typed_offer(table: Table, text: str) -> dict[Target, str]:
    """Return the one outcome that a text names, with its title, or raise InputError."""
    return _titled(table, [read_target(table, text)])


def _titled(table: Table, targets: list[Target]) -> dict[Target, str]:
    return {target: title_of(target.kind, target.name(table)) for target in targets}
