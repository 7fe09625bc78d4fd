"""The kinds of scale. Schemas, projects, the import preview and the scale editor all read this one list."""

from collections.abc import Mapping
from typing import Any

from goscl_gui.errors import InputError
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.common.keys import Declaration, declared_sides
from goscl_gui.model.scales.degree import Degree
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.wording import suggest

_CLASSES: tuple[type[Scale], ...] = (Binary, Ordinal, Number, Interval, Degree, Nominal, Subsets, OwnLattice, Ignored)

KINDS = {scale_class.kind: scale_class for scale_class in _CLASSES}
"""The class of each kind, in the order in which they are offered."""


def scale_to_dict(scale: Scale) -> dict[str, Any]:
    """Describe a scale as a schema does, in values that JSON and TOML can hold."""
    return {"kind": scale.kind, **scale.settings()}


def scale_from_dict(data: Declaration) -> Scale:
    """Undo `scale_to_dict`. Anything that it could not have written raises InputError."""
    return _declared_class(data).from_settings(data)


def scale_from_schema(entry: Declaration, cells: KnownCells, present: Scale) -> Scale:
    """Make the scale that a schema's entry gives a column, whose present scale fills in what the entry omits."""
    if "kind" in entry:
        return _declared_class(entry).from_schema(entry, cells, present)
    data = dict(entry)
    implied = _implied_kind(data, present)
    if implied is not None:
        data = {"kind": implied, **data}
    elif data.keys() == {"sides"}:
        return present.with_sides(declared_sides(data), cells)
    else:
        sides = declared_sides(data) if "sides" in data or "direction" in data else None
        data = scale_to_dict(present if sides is None else present.with_sides(sides, cells)) | data
        return _declared_class(_less_idle_sides(data)).from_schema(data, cells, present)
    scale = _declared_class(_less_idle_sides(data)).from_schema(data, cells, present)
    return scale.with_sides(declared_sides(data), cells) if "sides" in data else scale


def _implied_kind(entry: Declaration, present: Scale) -> str | None:
    """Return the kind that the keys of an entry speak of, or None if they only adjust the present scale."""
    if present.levels and entry.keys() <= set(present.keys) - set(present.telling_keys):
        return None
    for kind, scale_class in KINDS.items():
        if not entry.keys().isdisjoint(scale_class.telling_keys):
            return kind
    return Nominal.kind if "ignore_case" in entry and "ignore_case" not in present.keys else None


def _less_idle_sides(data: Declaration) -> Declaration:
    """Numbers have no key `sides`, since each side is a kind of its own."""
    return {key: value for key, value in data.items() if key != "sides" or key in KINDS[data["kind"]].keys}


def leans_on_a_guess(entry: Declaration) -> bool:
    """Tell whether a schema's entry needs its column guessed first: for the kind, or for how numbers are spelled."""
    kind = entry.get("kind")
    return kind is None or (isinstance(kind, str) and kind in KINDS and KINDS[kind].reads_numbers)


def suits_one_side(entry: Declaration) -> bool:
    """Tell whether a schema's entry ignores its column, or spells out an order with one side, as the papers do."""
    spells_out_an_order = not entry.keys().isdisjoint((*Ordinal.telling_keys, *OwnLattice.telling_keys))
    return entry.get("kind") == Ignored.kind or (spells_out_an_order and entry.get("sides") != "both")


def default_scale(kind: str, cells: KnownCells, present: Scale, variant: str | None = None) -> Scale:
    """Return the scale to start from when the user chooses a kind, and perhaps one of its variants."""
    if kind == present.kind and variant in (None, present.variant):
        return present
    scale_class = KINDS[kind]
    return scale_class.starting(cells, present, variant or next(iter(scale_class.variants)))


def _declared_class(data: Declaration) -> type[Scale]:
    """Return the class of the declared kind, once it is sure that it has every key that is given."""
    kind = data.get("kind") if isinstance(data, Mapping) else None
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"there is no kind “{kind}”. {suggest(str(kind), list(KINDS))}")
    keys = KINDS[kind].keys
    for key in data:
        if key != "kind" and key not in keys:
            raise InputError(f"the kind {kind} has no key “{key}”. Its keys are: {', '.join(keys) or 'none'}.")
    return KINDS[kind]
