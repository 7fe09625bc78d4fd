"""`load`."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path

from goscl_gui.document.open_document import open_source
from goscl_gui.document.shown import context_of
from goscl_gui.errors import InputError, expect
from goscl_gui.kernels.jit.collector import collector_paused
from goscl_gui.model.context import Context
from goscl_gui.model.inference.doubt import Caution
from goscl_gui.model.schema import SchemaSource
from goscl_gui.model.vocabulary import several
from goscl_gui.sources.read import ReadOptions


def load(
    path: str | PathLike[str],
    schema: SchemaSource = None,
    format: str | None = None,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    keep: Iterable[str] | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
    skip: int | None = None,
    verbatim: bool = False,
    skip_last: int | None = None,
    dates: str | None = None,
    sides: str | None = None,
) -> Context:
    """Read a table from a file, a project or `sample:NAME`. What the schema and the options omit is guessed.

    Whatever drops a row, changes a value or can be read in two ways raises a warning. A column of dates such as
    01/02/2024 is left out until `dates` is "dmy" or "mdy". With `sides` as "both", guessed scales have conditions
    such as `not rings` and `size ≤ medium` too, and with "one" only more counts; "auto" goes by the table.

    >>> load("sample:panels")
    <Context of 5 objects and 5 attributes>
    """
    expect(path, str, PathLike)
    if not isinstance(header, bool | None):
        # In pandas, header=0 means the opposite of False.
        raise InputError(f"header must be True or False, not {header!r}. Rows above the table are left out by `skip`.")
    for name, rows in (("skip", skip), ("skip_last", skip_last)):
        if not (rows is None or (isinstance(rows, Integral) and rows >= 0)):
            raise InputError(f"{name} must be a number of rows, not {rows!r}.")
    sheet = None if sheet is None else str(sheet)
    kept = () if keep is None else tuple(map(str, several(keep)))
    options = ReadOptions(
        format, schema, encoding, header, kept, separator, sheet, skip, verbatim or None, skip_last, dates, sides=sides
    )
    # A wide table is a million small objects, none of them garbage.
    with collector_paused():
        opened = open_source(path if isinstance(path, str) else Path(path), options, with_lattice=False)
    for note in opened.notes:
        if isinstance(note, Caution):
            warnings.warn(f"{opened.title}: {note}", stacklevel=2)
    # A context has no outcome, so a project's is a column like any other, for `outcome=` and for rules.
    with collector_paused():
        return context_of(replace(opened.document, outcome=None))
