"""The part of a project file that says what the outcome is."""

from typing import Any, get_args

from goscl_gui.analysis.outcomes.outcome import Kind
from goscl_gui.analysis.outcomes.target import Target
from goscl_gui.document.project.archive import DamageError, require, typed
from goscl_gui.errors import InputError
from goscl_gui.model.scales.condition import RELATIONS, CellCondition
from goscl_gui.model.scales.registry import scale_from_dict, scale_to_dict
from goscl_gui.model.table import Table


def outcome_entry(target: Target | None) -> dict[str, Any] | None:
    """Return an outcome's entry in the manifest."""
    if target is None:
        return None
    scale = None if target.scale is None else scale_to_dict(target.scale)
    return {"column": target.column, "kind": target.kind, **target.on_cell._asdict(), "scale": scale}


def read_outcome(entry: Any, table: Table) -> Target | None:
    """Undo `outcome_entry`. An outcome whose column was removed is none."""
    if typed(entry, "the outcome", dict, None) is None:
        return None
    column = typed(entry.get("column"), "the outcome's column", int)
    kind = typed(entry.get("kind"), "the outcome's kind", str)
    relation = typed(entry.get("relation"), "the outcome's relation", str)
    operand = typed(entry.get("operand"), "the outcome's operand", str, int, float)
    require(kind in get_args(Kind), f"there is no kind of outcome “{kind}”")
    require(relation in RELATIONS, "the outcome's relation is unknown")
    require(isinstance(operand, str) or abs(operand) < 2**1023, "the outcome's operand is out of range")
    declared = typed(entry.get("scale"), "the outcome's scale", dict, None)
    try:
        scale = None if declared is None else scale_from_dict(declared)
    except InputError as error:
        raise DamageError(f"the outcome's scale is wrong: {str(error).rstrip('.')}") from None
    return Target(column, kind, CellCondition(relation, operand), scale) if column in table.by_id else None
