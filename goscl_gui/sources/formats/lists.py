"""Formats that list each object's attributes: FIMI transactions and object-attribute lists."""

import re
from array import array
from itertools import chain, islice

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.crosses import incidence_of_pairs, numbering, sorted_items
from goscl_gui.sources.shapes.signs import AS_BASKETS, AS_TABLE
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.target import Target
from goscl_gui.wording import counted

_SPMF_MARKS = ("#", "%", "@")
"""In the files of SPMF, these begin the lines that are no baskets."""
_JUDGED_LINES = 100
_SPMF_NAME = re.compile(r"@ITEM=([^=]*)=(.*)")
_NO_ITEM = re.compile(r"[,;]|\d:\d|^-[12]$")
"""The marks of a table's cells, and of SPMF's utilities and sequences."""


def read_fimi(source: Source) -> Cells:
    """Read a line of items for each object, and the comments and names of items that SPMF adds."""
    code_of = numbering()
    codes = array("i")
    lengths = array("i")
    is_spmf = _is_spmf(source.start())
    remarks: list[str] = []
    for lines in source.chunks():
        if is_spmf:
            remarks += (line for line in lines if line.startswith(_SPMF_MARKS))
            lines = [line for line in lines if line.strip() and not line.startswith(_SPMF_MARKS)]
        rows = list(map(str.split, lines))
        lengths.extend(map(len, rows))
        codes.extend(map(code_of.__getitem__, chain.from_iterable(rows)))
        check_shape(len(lengths), len(code_of))
        check_marks(0, len(codes))
    items, crosses = sorted_items(code_of, np.asarray(codes), np.trim_zeros(np.asarray(lengths), "b"))
    notes: list[str] = []
    if odd := next(filter(_NO_ITEM.search, items), None):
        doubt = f"“{odd[:40]}” is read as one item. If the file is a table of cells, give its format as csv."
        notes.append(Doubt(doubt, AS_TABLE, AS_BASKETS))
    if comments := sum(not line.startswith("@") for line in remarks):
        notes.append(f"Skipped, as comments: {counted(comments, 'line')}.")
    name_of = {named[1].strip(): named[2].strip() for line in remarks if (named := _SPMF_NAME.match(line))}
    return Cells(Table.from_crosses(crosses, None, [name_of.get(item) or item for item in items]), tuple(notes))


def are_commented_baskets(start: str) -> bool:
    """Tell whether a text is SPMF's comments among lines of more and fewer numbers."""
    rows = [line.split() for line in start.splitlines() if line.strip() and not line.startswith(_SPMF_MARKS)]
    return (
        _is_spmf(start)
        and len(set(map(len, rows[:_JUDGED_LINES]))) > 1
        and all(map(str.isdigit, chain.from_iterable(rows)))
    )


def _is_spmf(start: str) -> bool:
    """Tell whether marked lines stand among lines of numbers. Among words, a # may begin an item."""
    lines = start.splitlines()
    plain = [line for line in lines if not line.startswith(_SPMF_MARKS)]
    if any(map(_SPMF_NAME.match, lines)):
        return True
    return 0 < len(plain) < len(lines) and not any(map(str.isalpha, "".join(plain)))


def write_fimi(target: Target) -> None:
    """Write a line of item numbers for each object."""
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
    """Read lines such as duck:flies;swims."""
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
