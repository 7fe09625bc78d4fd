"""Schemas, which say how to read a table's columns, and scales as plain data."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, time
from os import PathLike
from pathlib import Path
from typing import Any

from goscl_gui.errors import GosclError, InputError, expect
from goscl_gui.model.cells.cuts import distinct_cuts
from goscl_gui.model.cells.notation import DATE_ORDERS, DECIMALS, PLAIN, Notation
from goscl_gui.model.cells.numerals import ambiguity, column_numbers, known_values
from goscl_gui.model.inference.guess_scale import KINDS
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.table import Column, Table, distinct_names
from goscl_gui.saving import replacing
from goscl_gui.wording import suggest

_KEYS = {
    "binary": (),
    "ordinal": ("levels",),
    "number": ("cuts", "direction", "decimal", "dates"),
    "interval": ("cuts", "decimal", "dates"),
    "nominal": ("ignore_case",),
    "set": ("separator", "ignore_case"),
    "lattice": ("covers",),
    "ignore": (),
}
_KIND_OF_KEY = {"levels": "ordinal", "covers": "lattice", "separator": "set", "cuts": "number", "direction": "number"}

Declaration = Mapping[str, Any]


@dataclass(frozen=True)
class Schema:
    """None, and a column that is not listed, leave the matter to guessing."""

    names: str | None = None
    missing: frozenset[str] | None = None
    columns: Mapping[str, Declaration] = field(default_factory=dict)
    origin: str = "schema"
    """What error messages call it."""


SchemaSource = Schema | Mapping[str, Any] | str | PathLike[str] | None


def read_schema(source: SchemaSource) -> Schema:
    """Read a TOML file, or a mapping like one."""
    if source is None or isinstance(source, Schema):
        return source or Schema()
    if isinstance(source, Mapping):
        return _schema_from_dict(source, "schema")
    path = Path(expect(source, str, PathLike))
    try:
        # Notepad puts a byte order mark first.
        return _schema_from_dict(tomllib.loads(path.read_text("utf-8-sig")), path.name)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}. Check the schema's name.") from None
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name}: this is not TOML in UTF-8: {error}. Correct it there.") from None


def _schema_from_dict(data: Mapping[str, Any], origin: str) -> Schema:
    for key in data.keys() - {"names", "missing", "columns"}:
        raise InputError(f"{origin}: there is no key “{key}”. A schema has names, missing and [columns.NAME] tables.")
    names, missing, columns = data.get("names"), data.get("missing"), data.get("columns", {})
    if not isinstance(names, str | None):
        raise InputError(f'{origin}: names must be a column\'s name in quotes, or "" for none.')
    if missing is not None and not _is_list(missing, str | int | float):
        raise InputError(f'{origin}: missing must be a list of cells, such as ["", "?"].')
    if not isinstance(columns, Mapping) or not all(isinstance(entry, Mapping) for entry in columns.values()):
        raise InputError(f'{origin}: each column needs a table of its own, such as [columns.size] with kind = "set".')
    marks = None if missing is None else frozenset(str(mark).strip() for mark in missing)
    return Schema(names, marks, {str(name): entry for name, entry in columns.items()}, origin)


def _is_list(value: Any, kinds: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(v, kinds) and not isinstance(v, bool) for v in value)


def scale_to_dict(scale: Scale) -> dict[str, Any]:
    """Describe a scale as a schema does, in values that JSON and TOML can hold."""
    data: dict[str, Any] = {"kind": scale.kind}
    if isinstance(scale, Ordinal):
        data["levels"] = list(scale.levels)
    if isinstance(scale, Number | Interval):
        data["cuts"] = [scale.notation.write(cut) for cut in scale.cuts]
        data |= {key: value for key, value in vars(scale.notation).items() if value != getattr(PLAIN, key)}
    if isinstance(scale, Number) and scale.direction != "up":
        data["direction"] = scale.direction
    if isinstance(scale, Subsets):
        data["separator"] = scale.separator
    if isinstance(scale, Nominal) and scale.ignore_case:
        data["ignore_case"] = True
    if isinstance(scale, OwnLattice):
        data["covers"] = [list(pair) for pair in scale.covers]
    return data


def scale_from_dict(data: Declaration) -> Scale:
    """Undo `scale_to_dict`. Anything that it could not have written raises InputError."""
    kind = data.get("kind") if isinstance(data, Mapping) else None
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"there is no kind “{kind}”. {suggest(str(kind), KINDS)}")
    for key in data.keys() - {"kind", *_KEYS[kind]}:
        raise InputError(f"the kind {kind} has no key “{key}”. Its keys are: {', '.join(_KEYS[kind]) or 'none'}.")
    if kind in ("number", "interval"):
        notation = _notation(data)
        cuts = _cuts(data.get("cuts", ()), notation)
        if kind == "interval":
            return Interval(cuts, notation)
        return Number(cuts, _choice(data, "direction", ("up", "down")), notation)
    if kind in ("nominal", "set"):
        ignore_case, separator = bool(_choice(data, "ignore_case", (False, True))), data.get("separator", ";")
        if not isinstance(separator, str) or not separator:
            raise InputError('separator must be some text in quotes, such as ";".')
        return Nominal(ignore_case) if kind == "nominal" else Subsets(ignore_case, separator=separator)
    if kind == "ordinal":
        return Ordinal(_levels(data.get("levels")))
    if kind == "lattice":
        covers: Any = data.get("covers")
        if not _is_list(covers, list | tuple) or not all(
            _is_list(p, str | int | float) and len(p) == 2 for p in covers
        ):
            raise InputError('covers must list pairs of a lower and an upper element, such as [["any", "red"]].')
        return OwnLattice(tuple((str(lower), str(upper)) for lower, upper in covers))
    return Binary() if kind == "binary" else Ignored()


def _choice(data: Declaration, key: str, choices: tuple[Any, ...]) -> Any:
    value = data.get(key, choices[0])
    if value not in choices:
        allowed = " or ".join(str(choice).lower() if isinstance(choice, bool) else f'"{choice}"' for choice in choices)
        raise InputError(f"{key} is “{value}”, but must be {allowed}.")
    return value


def _notation(data: Declaration) -> Notation:
    return Notation(_choice(data, "decimal", DECIMALS), _choice(data, "dates", ("", *DATE_ORDERS)))


def _cuts(cuts: Any, notation: Notation) -> tuple[float, ...]:
    if not _is_list(cuts, str | int | float | date | time):
        raise InputError("cuts must be a list of numbers or dates, such as [10, 20].")
    numbers = set()
    for cut in cuts:
        try:
            numbers.add(notation.read_condition(str(cut)))
        except ValueError:
            remedy = "a date such as 2024-01-31" if notation.dates else "a number such as 2.5"
            raise InputError(f"the cut “{cut}” does not suit the column. Write {remedy}.") from None
    return tuple(sorted(numbers))


def _levels(levels: Any) -> tuple[Any, ...]:
    if not _is_list(levels, str | int | float) or not levels:
        raise InputError('levels must list the values, lowest first, such as ["small", "large"].')
    seen: set[str] = set()
    for level in map(str, levels):
        if level in seen:
            raise InputError(f"the level “{level}” is listed twice. List each once.")
        seen.add(level)
    return tuple(levels)


def declared_scale(table: Table, column: Column, schema: Schema, name: str) -> Scale:
    """Make the scale that a schema gives a column. The column's present scale fills in what the entry omits."""
    data = dict(schema.columns[name])
    if "kind" not in data:
        implied = [_KIND_OF_KEY[key] for key in _KIND_OF_KEY if key in data]
        present = scale_to_dict(column.scale)
        data = {"kind": implied[0], **data} if implied else present | data
    try:
        if data["kind"] not in ("number", "interval"):
            return scale_from_dict(data)
        spelled = "decimal" in data or "dates" in data
        numbers = column_numbers(table, column, _notation(data) if spelled else None)
        scale = scale_from_dict(vars(numbers.notation) | data)
        assert isinstance(scale, Number | Interval)
        if "cuts" in data:
            return scale
        return replace(scale, cuts=distinct_cuts(numbers, scale.kind, data.get("direction", "up")))
    except GosclError as error:
        raise type(error)(f"{schema.origin}, column “{name}”: {error}") from None


def schema_of(table: Table) -> dict[str, Any]:
    """Return the schema that reads the table's cells as they are read now, with nothing left to guess."""
    headers = distinct_names([table.names_header] * (table.names is not None) + [c.name for c in table.columns])
    data: dict[str, Any] = {"names": table.names_header} if table.names is None or table.names_header else {}
    names = headers[table.names is not None :]
    columns = {name: _declaration(table, column) for name, column in zip(names, table.columns, strict=True)}
    return data | {"missing": sorted(table.missing), "columns": columns}


def _declaration(table: Table, column: Column) -> dict[str, Any]:
    data = scale_to_dict(column.scale)
    # The decimal point goes without saying only where the cells allow no other reading.
    if getattr(column.scale, "notation", None) == PLAIN and ambiguity(known_values(table, column)[0], PLAIN):
        data["decimal"] = PLAIN.decimal
    return data


def schema_toml(table: Table) -> str:
    import tomli_w

    return tomli_w.dumps(schema_of(table))


def write_schema(table: Table, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(schema_toml(table), encoding="utf-8")
