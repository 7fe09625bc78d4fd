"""Matrix Market files. Names, which the format lacks, travel in comment lines.

SciPy reads the entries, but is given only text that has been checked: it takes `2,5` for 2, fills a symmetric array
that ends early with zeros, and crashes on a null character, an empty array or a last line without its end.
"""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.jit.allowance import spans
from goscl_gui.model.inference.matrices import table_from_matrix
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.matrix import are_levels
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.sources.formats.crosses import read_count
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.target import Target

_ROW = 0
_LEVEL = 2
"""Places in an entry that is being written: its row, its column and its level."""
_BANNER = "%%MatrixMarket matrix coordinate pattern general"
_WORDS = (
    ("%%matrixmarket",),
    ("matrix",),
    ("coordinate", "array"),
    ("pattern", "integer", "real", "double", "unsigned-integer"),
    ("general", "symmetric", "skew-symmetric", "hermitian"),
)
_INDEX = r"\+?+[0-9]++"
_VALUE = r"[-+]?+(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+|(?ai:nan|inf(?:inity)?))"
_LINES_AT_A_TIME = 20_000


class _Text(io.BytesIO):
    """SciPy holds the GIL while it reads. Each call of a method written in Python lets other threads have a turn."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size)


@dataclass(frozen=True)
class _Header:
    """What the lines above the entries say."""

    is_sparse: bool
    has_values: bool
    symmetry: str
    height: int
    width: int
    entries: int
    comments: list[str]
    last_line: int

    def for_scipy(self) -> str:
        """Spell the header as SciPy wants it, in as many lines as it has in the file."""
        layout = "coordinate" if self.is_sparse else "array"
        # Declared integer, 1e3 would be read as 1.
        field = "real" if self.has_values else "pattern"
        size = f"{self.height} {self.width} {self.entries if self.is_sparse else ''}"
        return f"%%MatrixMarket matrix {layout} {field} {self.symmetry}" + "\n" * (self.last_line - 1) + f"{size}\n"

    def bad_entry(self, number: int, line: str) -> InputError:
        wanted = "one value"
        if self.is_sparse:
            then = ", then a value" if self.has_values else ""
            wanted = f"a row up to {self.height:,} and a column up to {self.width:,}{then}"
        return InputError(
            f"line {number}: expected {wanted}, found “{line.strip()[:40]}”. "
            "Correct the entry; rows and columns count from 1."
        )


def read_mtx(source: Source) -> Cells:
    """Read a matrix, whose rows are the objects."""
    lines = chain.from_iterable(source.chunks())
    header = _read_header(lines)
    matrix = _read_matrix(_checked_text(header, lines), header, source)
    check_marks(header.width, matrix.nnz)
    cells = Incidence(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), header.width)
    values = matrix.data if header.has_values else np.ones(matrix.nnz, np.bool_)
    objects = _names(header.comments, "object", header.height)
    attributes = _names(header.comments, "attribute", header.width)
    return Cells(table_from_matrix(cells, values, objects, attributes, _declared_scale(header.comments, values)))


def _read_header(lines: Iterator[str]) -> _Header:
    """Read up to the line of sizes, and refuse sizes past the limits."""
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    number, banner = next(numbered, (1, ""))
    words = banner.lower().split()
    if len(words) != len(_WORDS) or any(word not in known for word, known in zip(words, _WORDS, strict=True)):
        raise InputError(f"line {number}: “{banner[:60]}” is no matrix of real values. Begin as in {_BANNER}.")
    _, _, layout, field, symmetry = words
    is_sparse = layout == "coordinate"
    has_values = field != "pattern" or not is_sparse

    comments = []
    sizes = []
    for number, line in numbered:
        if not line.startswith("%"):
            sizes = [read_count(number, word, "rows, columns or entries") for word in line.split()]
            break
        comments.append(line)
    if len(sizes) != (3 if is_sparse else 2):
        wanted = "rows, columns and entries" if is_sparse else "rows and columns"
        raise InputError(f"line {number}: expected the numbers of {wanted}. Add them.")
    height, width = sizes[:2]
    check_shape(height, width)
    if symmetry != "general" and height != width:
        raise InputError(f"line {number}: a {symmetry} matrix is square, and this is not. Declare it general.")

    if is_sparse:
        entries = sizes[-1]
    elif symmetry == "general":
        entries = height * width
    else:
        below_diagonal = height * (height - 1) // 2
        entries = below_diagonal if symmetry == "skew-symmetric" else below_diagonal + height
    check_marks(0, entries)
    if symmetry != "general" and not has_values:
        # A cross has no negative.
        symmetry = "symmetric"
    return _Header(is_sparse, has_values, symmetry, height, width, entries, comments, number)


def _checked_text(header: _Header, lines: Iterator[str]) -> io.BytesIO:
    """Return the file for SciPy, with its line numbers, if it has just the entries that the header declares."""
    fields = [_INDEX, _INDEX] if header.is_sparse else []
    if header.has_values:
        fields.append(_VALUE)
    entry_lines = re.compile(r"(?:[ \t]*+" + r"[ \t]++".join(fields) + r"[ \t]*+\n)*+")

    text = _Text()
    text.write(header.for_scipy().encode())
    number = header.last_line + 1
    count = 0
    while chunk := list(islice(lines, _LINES_AT_A_TIME)):
        block = "".join(chunk)
        count += len(chunk)
        if not entry_lines.fullmatch(block):
            tidied = ["" if line.lstrip().startswith("%") else line.strip() for line in chunk]
            for place, line in enumerate(tidied, number):
                if line and not entry_lines.fullmatch(f"{line}\n"):
                    raise header.bad_entry(place, line)
            block = "\n".join(tidied) + "\n"
            count -= tidied.count("")
        text.write(block.replace("+", "").encode())
        number += len(chunk)
    if count != header.entries:
        raise InputError(f"the header declares {header.entries:,} entries, but {count:,} follow. Correct the count.")
    text.seek(0)
    return text


def _read_matrix(text: io.BytesIO, header: _Header, source: Source) -> Any:
    """Return the cells that are not 0, row by row. Entries for one place add up."""
    from scipy.io import mmread
    from scipy.sparse import csr_array

    if header.entries == 0:
        return csr_array((header.height, header.width))
    try:
        matrix = csr_array(mmread(text, spmatrix=False))
    except (ValueError, OverflowError) as error:
        # All that can still be wrong is a row or a column outside the matrix.
        if place := re.match(r"Line (\d+)", str(error)):
            raise header.bad_entry(*next(islice(source.lines(), int(place[1]) - 1, None))) from None
        raise InputError(f"the entries cannot be read ({error}). Write the file again.") from None
    matrix.eliminate_zeros()
    return matrix


def _names(comments: list[str], kind: str, count: int) -> list[str] | None:
    """Return the names in comments such as `% object "duck"`, if there is one for each."""
    names = []
    for comment in comments:
        if comment.startswith(f'% {kind} "'):
            with suppress(ValueError):
                names.append(json.loads(comment.removeprefix(f"% {kind} ")).encode(errors="replace").decode())
    return names if names and len(names) == count else None


def _declared_scale(comments: list[str], values: NDArray[Any]) -> Ordinal | None:
    """Return the levels up to a `% highest level`, if that is above all that occur."""
    for comment in comments:
        declared = re.fullmatch(r"% highest level ([0-9]{1,3})", comment)
        if declared and are_levels(values) and int(declared[1]) > values.max(initial=0):
            return Ordinal(tuple(range(int(declared[1]) + 1)))
    return None


def write_mtx(target: Target) -> None:
    """Write a table of whole levels as those, and any other as the pattern of its conditions."""
    table = target.table
    found = _levels(target)
    if found is None:
        objects, attributes, crosses = target.scaled()
        entries = np.empty((len(crosses.bits), 2), np.int64)
        for first, end in spans(crosses.starts):
            starts = crosses.starts[first : end + 1]
            rows = np.repeat(np.arange(first, end), np.diff(starts))
            entries[starts[0] : starts[-1]] = np.column_stack((rows, crosses.bits[starts[0] : starts[-1]])) + 1
        comments = []
    else:
        target.note_ignored()
        objects = table.objects
        attributes = [column.name for column in table.attributes]
        entries, highest = found
        comments = [f"highest level {highest}"] if highest > entries[:, _LEVEL].max(initial=0) else []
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
    table = target.table
    context = target.context
    if all(scale.is_classical for scale in context.vocabulary.scales):
        return None
    parts = [np.empty((0, 3), np.int64)]
    highest = 0
    for m, (column, scale) in enumerate(zip(table.attributes, context.vocabulary.scales, strict=True), 1):
        checkpoint()
        if scale.is_classical:
            levels = [int(cell not in table.marks_of(column) and bool(scale.bits(cell))) for cell in column.values]
        elif scale.is_chain and all(re.fullmatch("[0-9]{1,3}", cell) for cell in column.values):
            levels = list(map(int, column.values))
            counts = column.counts(table.height)
            occurring = sorted(
                {(level, cell) for level, cell, n in zip(levels, column.values, counts, strict=True) if n}
            )
            ranks = [len(scale.bits(cell)) for _, cell in occurring if cell not in table.marks_of(column)]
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
        parts.append(part[part[:, _LEVEL] > 0])
    entries = np.concatenate(parts)
    # The one concept that a shared scale can add or take away is a bottom that no object reaches.
    full = np.bincount(entries[entries[:, _LEVEL] == highest, _ROW]).max(initial=0) == len(table.attributes)
    if highest < 2 or full != (context.bottom.support > 0):
        return None
    return entries[np.argsort(entries[:, _ROW], kind="stable")], highest
