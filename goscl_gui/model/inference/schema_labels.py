"""Fitting a schema to a table's columns: the new names that it gives them, and the columns that `[default]` is for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from goscl_gui.errors import InputError
from goscl_gui.model.schema import Schema
from goscl_gui.model.table import Table


class Renamed(NamedTuple):
    """A table, and a schema and columns to keep that call its columns as it does."""

    table: Table
    schema: Schema
    keep: Sequence[str]


def with_new_names(table: Table, schema: Schema, keep: Sequence[str]) -> Renamed:
    """Apply the key `name`. An entry fits a column that has the file's name, or has been given the new one already."""
    has_new_names = any("name" in entry for entry in schema.columns.values())
    if not has_new_names and not any(column.header for column in table.columns):
        return Renamed(table, schema, keep)
    columns = table.labelled_columns()
    label_of = {label: label for label in columns} | {c.header: label for label, c in columns.items() if c.header}
    renamed = {}
    entries = {}
    for key, entry in schema.columns.items():
        name = entry.get("name")
        if name is not None and not (isinstance(name, str) and name.strip()):
            raise InputError(f'{schema.origin}, column “{key}”: name must be some text in quotes, such as "age".')
        label = label_of.get(key, name if name in columns else key)
        if name is not None and label in columns:
            renamed[label] = columns[label].renamed(name.strip())
        scale = {setting: value for setting, value in entry.items() if setting != "name"}
        if scale or label not in columns:
            entries[label] = scale
    names = [renamed[label].name if label in renamed else label for label in columns]
    for column in renamed.values():
        if names.count(column.name) > 1:
            raise InputError(f"{schema.origin}: two columns would be called “{column.name}”. Choose another name.")
    table = replace(table, columns=tuple(renamed.get(label, column) for label, column in columns.items()))
    new_label = dict(zip(columns, table.labelled_columns(), strict=True))
    schema = replace(schema, columns={new_label.get(label, label): entry for label, entry in entries.items()})
    return Renamed(table, schema, [new_label.get(label, label) for label in keep])


def with_default(schema: Schema, labels: Iterable[str]) -> Schema:
    """Give the schema's `[default]` to each of these columns that has no entry of its own."""
    if not schema.default:
        return schema
    return replace(schema, columns={**dict.fromkeys(labels, schema.default), **schema.columns})
