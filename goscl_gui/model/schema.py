"""Schemas, which say how to read a table's columns."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from goscl_gui.errors import GosclError, InputError, expect
from goscl_gui.model.cells.notation import PLAIN
from goscl_gui.model.cells.numerals import ambiguous_cell
from goscl_gui.model.scales.common.keys import Declaration, is_list_of
from goscl_gui.model.scales.registry import scale_from_schema, scale_to_dict
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.whole_file import replacing


@dataclass(frozen=True)
class Schema:
    """What a schema declares. None, and a column that is not listed, leave the matter to guessing."""

    names: str | None = None
    missing: frozenset[str] | None = None
    columns: Mapping[str, Declaration] = field(default_factory=dict)
    origin: str = "schema"
    """What error messages call it."""
    default: Declaration = field(default_factory=dict)
    """The entry of every column that has none."""


SchemaSource = Schema | Mapping[str, Any] | str | PathLike[str] | None


def read_schema(source: SchemaSource) -> Schema:
    """Read a TOML file, or a mapping like one."""
    if source is None:
        return Schema()
    if isinstance(source, Schema):
        return source
    if isinstance(source, Mapping):
        return _schema_from_dict(source, "schema")
    path = Path(expect(source, str, PathLike))
    try:
        # Notepad puts a byte order mark first.
        data = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}. Check the schema's name.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name}: this is not TOML in UTF-8: {error}. Correct it there.") from None
    return _schema_from_dict(data, path.name)


def _schema_from_dict(data: Mapping[str, Any], origin: str) -> Schema:
    for key in data:
        if key not in ("names", "missing", "default", "columns"):
            raise InputError(
                f"{origin}: there is no key “{key}”. A schema has names, missing, [default] and [columns.NAME] tables."
            )
    names = data.get("names")
    missing = data.get("missing")
    columns = data.get("columns", {})
    if not isinstance(names, str | None):
        raise InputError(f'{origin}: names must be a column\'s name in quotes, or "" for none.')
    if missing is not None and not is_list_of(missing, str | int | float):
        raise InputError(f'{origin}: missing must be a list of cells, such as ["", "?"].')
    if not isinstance(columns, Mapping) or not all(isinstance(entry, Mapping) for entry in columns.values()):
        raise InputError(f'{origin}: each column needs a table of its own, such as [columns.size] with kind = "set".')
    default = data.get("default", {})
    if not isinstance(default, Mapping) or "name" in default:
        raise InputError(f'{origin}: [default] must be a table that declares a scale, such as kind = "nominal".')
    marks = None if missing is None else frozenset(str(mark).strip() for mark in missing)
    return Schema(names, marks, {str(name): entry for name, entry in columns.items()}, origin, default)


def declared_scale(table: Table, column: Column, schema: Schema, label: str) -> Scale:
    """Make the scale that a schema gives a column. The column's present scale fills in what the entry omits."""
    try:
        return scale_from_schema(schema.columns[label], table.known_cells(column), column.scale)
    except GosclError as error:
        raise type(error)(f"{schema.origin}, column “{label}”: {error}") from None


def schema_of(table: Table) -> dict[str, Any]:
    """Return the schema that reads the table's cells as they are read now, with nothing left to guess."""
    data: dict[str, Any] = {}
    # An empty name says that there are no names, so names without a header cannot be declared.
    if table.names is None or table.names_header:
        data["names"] = table.names_header
    data["missing"] = sorted(table.missing)
    columns = table.labelled_columns()
    headers = Counter(column.header or label for label, column in columns.items())
    data["columns"] = {}
    for label, column in columns.items():
        # A header that the file has twice cannot say which column is meant.
        if column.header and headers[column.header] == 1:
            data["columns"][column.header] = {"name": column.name, **_declaration(table, column)}
        else:
            data["columns"][label] = _declaration(table, column)
    return data


def _declaration(table: Table, column: Column) -> dict[str, Any]:
    data = scale_to_dict(column.scale)
    # The decimal point goes without saying only where the cells allow no other reading.
    if column.scale.notation == PLAIN and ambiguous_cell(table.known_cells(column).values, PLAIN):
        data["decimal"] = PLAIN.decimal
    if column.missing is not None:
        data["missing"] = sorted(column.missing)
    return data


def schema_toml(table: Table) -> str:
    """Return a table's schema as the text of a TOML file."""
    import tomli_w

    return tomli_w.dumps(schema_of(table))


def write_schema(table: Table, path: Path) -> None:
    """Save a table's schema as a TOML file."""
    with replacing(path) as scratch:
        scratch.write_text(schema_toml(table), encoding="utf-8")
