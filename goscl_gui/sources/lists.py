"""Formats that list each object's attributes: FIMI transactions, object-attribute lists and pair lists."""

from array import array
from collections import defaultdict
from itertools import chain, count

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.crosses import incidence_of_pairs
from goscl_gui.sources.delimited import delimited_rows
from goscl_gui.sources.grid import clean
from goscl_gui.sources.source import Cells, Source


def _numbering() -> dict[str, int]:
    """Return a mapping that gives each new key the next number."""
    return defaultdict(count().__next__)


def read_fimi(source: Source) -> Cells:
    code_of, codes, lengths = _numbering(), array("i"), array("i")
    for lines in source.chunks():
        rows = list(map(str.split, lines))
        lengths.extend(map(len, rows))
        codes.extend(map(code_of.__getitem__, chain.from_iterable(rows)))
        check_shape(len(lengths), len(code_of))
        check_marks(0, len(codes))
    sizes = np.trim_zeros(np.asarray(lengths), "b")
    items = sorted(code_of, key=lambda item: (0, len(item), item) if item.isdigit() else (1, 0, item))
    place = np.argsort([code_of[item] for item in items]).astype(np.int32)
    objects = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    crosses = incidence_of_pairs(objects, place[np.asarray(codes)], len(sizes), len(items))
    return Cells(Table.from_crosses(crosses, None, items))


def read_oal(source: Source) -> Cells:
    objects: list[str] = []
    code_of, rows, columns = _numbering(), array("i"), array("i")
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


def read_pairs(source: Source) -> Cells:
    row_of, column_of, rows, columns = _numbering(), _numbering(), array("i"), array("i")
    header = bool(source.options.header)
    for number, cells in delimited_rows(source)[1]:
        pair = [clean(cell) for cell in cells]
        if not any(pair):
            continue
        if len(pair) < 2 or any(pair[2:]):
            raise InputError(
                f"line {number}: expected an object and an attribute, found {len(pair)} cells. "
                "Write each cross as in duck,flies."
            )
        if header:
            header = False
        elif all(pair[:2]):
            rows.append(row_of[pair[0]])
            columns.append(column_of[pair[1]])
        else:
            # Half a pair declares an object or an attribute that has no cross.
            row_of[pair[0]] if pair[0] else column_of[pair[1]]
        check_shape(len(row_of), len(column_of))
    crosses = incidence_of_pairs(np.asarray(rows), np.asarray(columns), len(row_of), len(column_of))
    return Cells(Table.from_crosses(crosses, list(row_of), list(column_of)))
