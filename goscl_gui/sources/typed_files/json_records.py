"""Tables in JSON: a list of records, a record on each line or under each name, or a list for each column or row."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.inference.dataframes import FRAME_MISSING, column_of_values
from goscl_gui.model.table import Table, distinct_names
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.typed_files.frames import TYPED_LAYOUT, check_size

_SPACE = re.compile(r"\s*")
_HALF_CHARACTER = re.compile(r"(?i)\\ud[89a-f]")
_EXAMPLE = '[{"name": "duck", "flies": true}, …]'

Record = dict[str, Any]


def read_json(source: Source) -> Cells:
    """Read JSON or JSON Lines. The keys of a record within a record are joined by points."""
    text = "".join(source.blocks())
    try:
        documents = list(_documents(text))
        if _HALF_CHARACTER.search(text):
            json.dumps(documents, ensure_ascii=False).encode()
        records, notes = _records(documents)
        table = _table(records)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: the JSON is not well-formed ({error.msg}). Correct it.") from None
    except UnicodeError:
        raise InputError("the JSON escapes half of a character. Save the file again.") from None
    except RecursionError:
        raise InputError("the JSON is nested far deeper than any table. Check the file.") from None
    return Cells(table, notes, TYPED_LAYOUT, find_names=True, typed=True)


def _documents(text: str) -> Iterator[Any]:
    def passing_checkpoint(record: Record) -> Record:
        checkpoint()
        return record

    # Whole numbers stay text, so that no length is too much for them.
    decoder = json.JSONDecoder(object_hook=passing_checkpoint, parse_int=str)
    place = 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        document, place = decoder.raw_decode(text, space.end())
        yield document


def _are_all(values: Any, kind: type) -> bool:
    return isinstance(values, list) and len(values) > 0 and all(isinstance(value, kind) for value in values)


def _records(documents: list[Any]) -> tuple[list[Record], tuple[str, ...]]:
    """Find the records, and say where they were if that is not plain."""
    whole = documents[0] if len(documents) == 1 else documents
    if _are_all(whole, dict):
        return whole, ()
    if isinstance(whole, dict):
        lists = [key for key, value in whole.items() if _are_all(value, dict)]
        if len(lists) == 1:
            return whole[lists[0]], (f"The records under “{lists[0]}” are read.",)
        if records := _records_of_rows(whole) or _records_of_columns(whole) or _named_records(whole):
            return records, ()
    raise InputError(f"the JSON holds no one list of records. Write a record for each object, as in {_EXAMPLE}.")


def _records_of_rows(parts: Record) -> list[Record]:
    """Turn rows under "data" into records, with the names under "columns" and "index", as pandas splits a frame."""
    header = parts.get("columns")
    rows = parts.get("data", [])
    if not (isinstance(header, list) and _are_all(rows, list) and set(map(len, rows)) == {len(header)}):
        return []
    labels = distinct_names(list(map(str, header)))
    records = [dict(zip(labels, row, strict=True)) for row in rows]
    names = parts.get("index")
    if isinstance(names, list) and len(names) == len(records):
        return _with_names(names, records)
    return records


def _named_records(whole: Record) -> list[Record]:
    """Turn an object that has a record under each name into a list. Records are alike: most share a key."""
    records = list(whole.values())
    if not _are_all(records, dict):
        return []
    times = Counter(key for record in records for key in record)
    is_shared = max(times.values(), default=0) > max(1, len(records) / 2)
    return _with_names(list(whole), records) if is_shared else []


def _with_names(names: list[Any], records: list[Record]) -> list[Record]:
    """Put the names first, under a key that no record has, unless they only count the records."""
    if names == list(map(str, range(len(names)))):
        return records
    keys = {key for record in records for key in record}
    heading = distinct_names([*keys, "key"])[-1]
    return [{heading: name, **record} for name, record in zip(names, records, strict=True)]


def _records_of_columns(columns: Record) -> list[Record]:
    """Turn lists of one length into records, and also the columns that pandas writes, keyed by row numbers."""
    values = list(columns.values())
    if _are_all(values, dict) and all(key.isdigit() for cells in values for key in cells):
        rows = dict.fromkeys(key for cells in values for key in cells)
        check_size(len(rows), len(columns))
        return [{name: cells.get(row) for name, cells in columns.items()} for row in rows]
    if _are_all(values, list) and len(set(map(len, values))) == 1:
        return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]
    return []


def _flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _table(records: list[Record]) -> Table:
    height = len(records)
    check_size(height, 0)
    filled: dict[str, dict[int, Any]] = {}
    for row, record in enumerate(records):
        checkpoint()
        for name, value in _flattened(record):
            filled.setdefault(name, {})[row] = value
    check_size(height, len(filled))
    columns = tuple(
        column_of_values(m, name, list(map(cells.get, range(height)))) for m, (name, cells) in enumerate(filled.items())
    )
    return Table(np.arange(height, dtype=np.int32), columns, missing=FRAME_MISSING)
