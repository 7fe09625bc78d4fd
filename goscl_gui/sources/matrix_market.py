"""Matrix Market files. Names, which the format lacks, travel in comment lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from goscl_gui.errors import InputError
from goscl_gui.model.inference.matrices import table_from_matrix
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.matrix import are_levels
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.sources.crosses import incidence_of_keys, incidence_of_pairs, read_count
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.target import Target

_BANNER = "%%MatrixMarket matrix coordinate pattern general"
_WORDS = (
    ("%%matrixmarket",),
    ("matrix",),
    ("coordinate", "array"),
    ("pattern", "integer", "real", "double", "unsigned-integer"),
    ("general", "symmetric", "skew-symmetric", "hermitian"),
)


def read_mtx(source: Source) -> Cells:
    lines = chain.from_iterable(source.chunks())
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    number, banner = next(numbered, (1, ""))
    words = banner.lower().split()
    if len(words) != 5 or any(w not in known for w, known in zip(words, _WORDS, strict=True)):
        raise InputError(f"line {number}: “{banner[:60]}” is no matrix of real values. Begin as in {_BANNER}.")
    sparse, pattern, symmetry = words[2] == "coordinate", words[3] == "pattern", words[4]
    names: dict[str, list[str]] = {"object": [], "attribute": []}
    line, highest = "", 0
    for number, line in numbered:  # noqa: B007
        if not line.startswith("%"):
            break
        if declared_level := re.fullmatch(r"% highest level ([0-9]{1,3})", line):
            highest = int(declared_level[1])
        kind, _, quoted = line.removeprefix("% ").partition(" ")
        if kind in names and quoted.startswith('"'):
            with suppress(ValueError):
                names[kind].append(json.loads(quoted).encode(errors="replace").decode())
    if line.startswith("%") or len(line.split()) != 2 + sparse:
        raise InputError(f"line {number}: expected the numbers of rows, columns{' and entries' * sparse}. Add them.")
    height, width, *declared = (read_count(number, word, "rows, columns or entries") for word in line.split())
    check_shape(height, width)
    if symmetry != "general" and height != width:
        raise InputError(f"line {number}: a {symmetry} matrix is square, and this is not. Declare it general.")
    skew = symmetry == "skew-symmetric"
    size = declared[0] if sparse else height * width if symmetry == "general" else height * (height + 1 - 2 * skew) // 2
    check_marks(0, size)
    entries = _entries(lines, number + 1, 3 - pattern if sparse else 1, size, (height, width) if sparse else None)
    if sparse:
        rows, columns = entries[:, 0].astype(np.int64) - 1, entries[:, 1].astype(np.int64) - 1
    elif symmetry == "general":
        columns, rows = np.divmod(np.arange(size), max(height, 1))
    else:
        columns, rows = np.triu_indices(height, int(skew))
    values = np.ones(size) if pattern and sparse else entries[:, -1]
    if symmetry != "general":
        off = rows != columns
        rows, columns = np.append(rows, columns[off]), np.append(columns, rows[off])
        values = np.append(values, -values[off] if skew else values[off])
    if pattern and sparse:
        cells = incidence_of_pairs(rows, columns, height, width)
        values = np.ones(len(cells.bits), np.bool_)
    else:
        keys, values = _summed(rows * width + columns, values)
        cells, values = incidence_of_keys(keys[values != 0], height, width), values[values != 0]
    objects, attributes = (
        found if len(found) == n > 0 else None for found, n in zip(names.values(), (height, width), strict=True)
    )
    scale = Ordinal(tuple(range(highest + 1))) if are_levels(values) and highest > values.max(initial=0) else None
    return Cells(table_from_matrix(cells, values, objects, attributes, scale))


def _summed(keys: NDArray[np.int64], values: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Sort entries by their keys. Those for one place add up, as they do in SciPy."""
    order = keys.argsort(kind="stable")
    keys, values = keys[order], values[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    with np.errstate(all="ignore"):
        return keys[firsts], values if len(firsts) == len(keys) else np.add.reduceat(values, firsts)


def _entries(
    lines: Iterator[str], number: int, fields: int, size: int, shape: tuple[int, int] | None
) -> NDArray[np.float64]:
    blocks = [np.empty((0, fields))]
    while chunk := list(islice(lines, 20_000)):
        try:
            blocks.append(_block(chunk, fields, shape))
        except ValueError:
            for place, line in enumerate(chunk, number):
                try:
                    _block([line], fields, shape)
                except ValueError:
                    wanted = f"a row up to {shape[0]:,} and a column up to {shape[1]:,}" if shape else "one value"
                    raise InputError(
                        f"line {place}: expected {wanted}{', then a value' * (fields == 3)}, found "
                        f"“{line.strip()[:40]}”. Correct the entry; rows and columns count from 1."
                    ) from None
        number += len(chunk)
    entries = np.concatenate(blocks)
    if len(entries) != size:
        raise InputError(f"the header declares {size:,} entries, but {len(entries):,} follow. Correct the count.")
    return entries


def _block(lines: list[str], fields: int, shape: tuple[int, int] | None) -> NDArray[np.float64]:
    lines = [line for line in lines if line.lstrip()[:1] not in ("", "%")]
    block = np.loadtxt(lines, comments=None, ndmin=2) if lines else np.empty((0, fields))
    places = block[:, :2]
    if block.shape[1] != fields or (
        shape and not ((places >= 1) & (places <= shape) & (places == places.round())).all()
    ):
        raise ValueError
    return block


def write_mtx(target: Target) -> None:
    table, found = target.table, _levels(target)
    if found is None:
        objects, attributes, crosses = target.scaled()
        entries = np.column_stack(
            [np.repeat(np.arange(1, table.height + 1), np.diff(crosses.starts)), crosses.bits + 1]
        )
        comments = []
    else:
        target.note_ignored()
        objects, attributes = table.objects, [column.name for column in table.attributes]
        entries, highest = found
        comments = [f"highest level {highest}"] * bool(highest > entries[:, 2].max(initial=0))
    for kind, names in (("object", objects), ("attribute", attributes)):
        if any(name != str(number) for number, name in enumerate(names, 1)):
            comments += [f"{kind} {json.dumps(name)}" for name in names]
    with target.text_file() as file:
        file.write((_BANNER if found is None else _BANNER.replace("pattern", "integer")) + "\n")
        file.writelines(f"% {comment}\n" for comment in comments)
        file.write(f"{len(objects)} {len(attributes)} {len(entries)}\n")
        line = " ".join(["%d"] * entries.shape[1]) + "\n"
        for start in range(0, len(entries), 20_000):
            target.report(start / len(entries))
            block = entries[start : start + 20_000]
            file.write(line * len(block) % tuple(block.ravel().tolist()))


def _levels(target: Target) -> tuple[NDArray[np.int64], int] | None:
    """Return rows of row, column and level, and the highest level, if the table as levels has the same lattice."""
    table, context = target.table, target.context
    parts, highest = [np.empty((0, 3), np.int64)], 0
    for m, (column, scale) in enumerate(zip(table.attributes, context.vocabulary.scales, strict=True), 1):
        if scale.is_classical:
            levels = [int(cell not in table.missing and bool(scale.bits(cell))) for cell in column.values]
        elif scale.is_chain and all(re.fullmatch("[0-9]{1,3}", cell) for cell in column.values):
            levels = list(map(int, column.values))
            counts = column.counts(table.height)
            occurring = sorted(
                {(level, cell) for level, cell, n in zip(levels, column.values, counts, strict=True) if n}
            )
            ranks = [len(scale.bits(cell)) for _, cell in occurring if cell not in table.missing]
            if len(ranks) < len(occurring) or ranks != sorted(set(ranks)) or len(ranks) > len(set(levels)):
                return None
            if scale.levels == tuple(range(scale.size + 1)) and scale.size < 1000:
                highest = max(highest, scale.size)
        else:
            return None
        highest = max(highest, *levels)
        rows, codes = (
            (np.arange(table.height), column.all_codes(table.height)) if levels[0] else (column.rows, column.codes)
        )
        part = np.column_stack([rows + 1, np.full(len(rows), m), np.array(levels)[codes]])
        parts.append(part[part[:, 2] > 0])
    entries = np.concatenate(parts)
    # The one concept that a shared scale can add or take away is a bottom that no object reaches.
    full = np.bincount(entries[entries[:, 2] == highest, 0]).max(initial=0) == len(table.attributes)
    if highest < 2 or full != (context.bottom.support > 0):
        return None
    return entries[np.argsort(entries[:, 0], kind="stable")], highest
