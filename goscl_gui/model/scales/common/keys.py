"""Checking the values of a declaration's keys, which come from a schema or a project."""

from collections.abc import Mapping, Sequence
from typing import Any

from goscl_gui.errors import InputError

Declaration = Mapping[str, Any]
"""A scale as plain data: its `kind`, and values for that kind's keys."""


def is_list_of(value: Any, types: Any) -> bool:
    """Tell whether a value is a list of items of these types. True and false do not pass for numbers."""
    if not isinstance(value, list | tuple):
        return False
    return all(isinstance(item, types) and not isinstance(item, bool) for item in value)


def one_of(data: Declaration, key: str, choices: Sequence[Any]) -> Any:
    """Return a key's value, which must be among the choices. The first is the default."""
    value = data.get(key, choices[0])
    if value not in choices:
        raise InputError(f"{key} is “{value}”, but must be {' or '.join(map(_as_toml, choices))}.")
    return value


def declared_sides(data: Declaration) -> str:
    """Read the key `sides`."""
    return str(one_of(data, "sides", ("one", "both")))


def _as_toml(choice: object) -> str:
    return str(choice).lower() if isinstance(choice, bool) else f'"{choice}"'
