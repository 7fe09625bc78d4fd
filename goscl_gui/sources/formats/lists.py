"""Formats that list each object's attributes: FIMI transactions, object-attribute lists and pair lists."""

import re
from array import array
from itertools import chain, islice

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.crosses import incidence_of_pairs, numbering
from goscl_gui.sources.formats.delimited import clean, delimited_rows
from goscl_gui.sources.source import Cells, ReadOptions, Source
from goscl_gui.sources.spreadsheet.sliced_sort import in_order
from goscl_gui.sources.target import Target

_OBJECT_HEADING = re.compile(r"(?i)(?:object|name|source|from|user|document|transaction|basket|order)s?|.*[ _]id|id")
_ATTRIBUTE_HEADING = re.compile(r"(?i)(?:attribute|property|feature|target|to|item|product|tag|term)s?|.*[ _]id")


def read_fimi(source: Source) -> Cells:
    code_of = numbering()
    codes = array("i")
    lengths = array("i")
    for lines in source.chunks():
        rows = list(map(str.split, lines))
        lengths.extend(map(len, rows))
        codes.extend(map(code_of.__getitem__, chain.from_iterable(rows)))
        check_shape(len(lengths), len(code_of))
        check_marks(0, len(codes))
    sizes = np.trim_zeros(np.asarray(lengths), "b")
    items = in_order(code_of, lambda item: (0, len(item), item) if item.isdigit() else (1, 0, item))
    place = np.argsort([code_of[item] for item in items]).astype(np.int32)
    objects = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    crosses = incidence_of_pairs(objects, place[np.asarray(codes)], len(sizes), len(items))
    notes: tuple[str, ...] = ()
    if odd := next((item for item in items if "," in item or ";" in item), None):
        notes = (Doubt(f"“{odd[:40]}” is read as one item. If the file is a table of cells, give its format as csv."),)
    return Cells(Table.from_crosses(crosses, None, items), notes)


def write_fimi(target: Target) -> None:
    objects, attributes, crosses = target.scaled()
    if len(crosses.bits) == 0:
        raise InputError("FIMI lists only crosses, and the table has none. Write .cxt instead.")
    # Attributes that are item numbers already keep them.
    kept = len(set(attributes)) == len(attributes) and all(re.fullmatch(r"0|[1-9][0-9]{0,8}", a) for a in attributes)
    items = list(map(int, attributes)) if kept else list(range(1, crosses.width + 1))
    if not kept or target.table.names is not None:
        numbered = "" if kept else ", and attributes are numbered from 1 in their order"
        target.notes.append(f"FIMI holds no names: objects are lines{numbered}.")
    if unused := crosses.width - np.count_nonzero(np.bincount(crosses.bits)):
        target.notes.append(f"FIMI cannot hold attributes that no object has, so they are lost ({unused:,}).")
    height = int(crosses.starts.searchsorted(len(crosses.bits)))
    if height < len(objects):
        target.notes.append(
            f"FIMI cannot end in objects without attributes, so they are lost ({len(objects) - height:,})."
        )
    with target.text_file() as file:
        for bits in islice(target.rows(crosses), height):
            file.write(" ".join(map(str, sorted(map(items.__getitem__, bits)))) + "\n")


def read_oal(source: Source) -> Cells:
    objects: list[str] = []
    code_of = numbering()
    rows = array("i")
    columns = array("i")
    for number, line in source.lines():
        name, colon, listed = line.partition(":")
        if not colon and line.strip():
            raise InputError(f"line {number}: there is no colon. Write each object as in duck:flies;swims.")
        codes = [code_of[attribute] for attribute in map(str.strip, listed.split(";")) if attribute]
        if name.strip():
            rows.extend([len(objects)] * len(codes))
            columns.extend(codes)
            objects.append(name.strip())
        check_shape(len(objects), len(code_of))
    crosses = incidence_of_pairs(np.asarray(rows), np.asarray(columns), len(objects), len(code_of))
    return Cells(Table.from_crosses(crosses, objects, list(code_of)))


def _lines_above_pairs(head: list[list[str]], options: ReadOptions) -> tuple[int, tuple[str, ...]]:
    """Count the lines of title and header. Unasked, only a header in the usual words is taken for one."""
    start = max(options.skip or 0, 0)
    place = next((place for place in range(start, len(head)) if sum(map(bool, head[place])) > 1), None)
    if place is None or options.header is not None:
        return start + bool(options.header), ()
    first, second = [*head[place], ""][:2]
    recurs = any(pair[0] == first or pair[1:2] == [second] for pair in head[place + 1 :])
    if recurs or not (_OBJECT_HEADING.fullmatch(first) and _ATTRIBUTE_HEADING.fullmatch(second)):
        return start, ()
    return place + 1, (f"The header “{first}, {second}” is skipped, with any title above it.",)


def read_pairs(source: Source) -> Cells:
    row_of = numbering()
    column_of = numbering()
    rows = array("i")
    columns = array("i")
    cleaned = ((number, [clean(cell) for cell in cells]) for number, cells in delimited_rows(source)[1])
    lines = ((number, pair) for number, pair in cleaned if any(pair))
    head = list(islice(lines, 30))
    skip, notes = _lines_above_pairs([pair for _, pair in head], source.options)
    for number, pair in islice(chain(head, lines), skip, None):
        if len(pair) < 2 or any(pair[2:]):
            raise InputError(
                f"line {number}: expected an object and an attribute, found {len(pair)} cells. "
                "Write each cross as in duck,flies."
            )
        if all(pair[:2]):
            rows.append(row_of[pair[0]])
            columns.append(column_of[pair[1]])
        else:
            # Half a pair declares an object or an attribute that has no cross.
            row_of[pair[0]] if pair[0] else column_of[pair[1]]
        check_shape(len(row_of), len(column_of))
    crosses = incidence_of_pairs(np.asarray(rows), np.asarray(columns), len(row_of), len(column_of))
    return Cells(Table.from_crosses(crosses, list(row_of), list(column_of)), notes)
