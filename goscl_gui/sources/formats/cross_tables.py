"""Formats that list the names and then draw the table of crosses: Burmeister's and Galicia's."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.table import Table
from goscl_gui.model.texts import packed
from goscl_gui.sources.formats.crosses import read_count
from goscl_gui.sources.source import Cells, Lines, Source
from goscl_gui.sources.target import Target


def read_cxt(source: Source) -> Cells:
    """Read a Burmeister context."""
    lines = source.lines()
    number, first = _next_filled(lines, "the letter B")
    if first.upper() != "B":
        raise InputError(f"line {number}: a Burmeister file begins with B, not “{first[:40]}”. Check its format.")
    ahead = [_next_filled(lines, "the number of objects"), _next_filled(lines, "the number of attributes")]
    ahead += islice(lines, 2)
    texts = [text.strip() for _, text in ahead] + ["end"] * 2
    # A name that is a number stands right under B, and a blank line follows the two counts after it.
    named = not texts[0].isdigit() or (ahead[0][0] == number + 1 and texts[2].isdigit() and not texts[3])
    lines = chain(ahead[named:], lines)
    height, width = _shape(lines)
    lines = chain([line for line in islice(lines, 1) if line[1].strip()], lines)
    objects = _names(lines, height, "objects")
    attributes = _names(lines, width, "attributes")
    rows = ((number, _cxt_row(text, width)) for number, text in lines)
    return Cells(Table.from_crosses(_crosses(rows, height, width, "Xx", ". "), objects, attributes))


def _cxt_row(text: str, width: int) -> str:
    row = text.rstrip()
    # A space inside a row is no cross, so trailing ones count as far as the row needs them.
    return text[:width] if len(row) < width <= len(text) else row


def read_slf(source: Source) -> Cells:
    """Read a Galicia context."""
    lines = source.lines()
    _expect(lines, "[Lattice]")
    height, width = _shape(lines)
    _expect(lines, "[Objects]")
    objects = _names(lines, height, "objects")
    _expect(lines, "[Attributes]")
    attributes = _names(lines, width, "attributes")
    _expect(lines, "[relation]")
    rows = ((number, "".join(text.split())) for number, text in lines)
    return Cells(Table.from_crosses(_crosses(rows, height, width, "1", "0"), objects, attributes))


def _shape(lines: Lines) -> tuple[int, int]:
    height = read_count(*_next_filled(lines, "the number of objects"), "objects")
    width = read_count(*_next_filled(lines, "the number of attributes"), "attributes")
    check_shape(height, width)
    return height, width


def _next_filled(lines: Lines, what: str) -> tuple[int, str]:
    for number, text in lines:
        if text.strip():
            return number, text.strip()
    raise InputError(f"the file ends where {what} should come. It may have been cut short; save it again.")


def _expect(lines: Lines, marker: str) -> None:
    number, text = _next_filled(lines, marker)
    if text.lower() != marker.lower():
        raise InputError(f"line {number}: expected {marker}, found “{text[:40]}”. Check the counts at the top.")


def _names(lines: Lines, count: int, what: str) -> Sequence[str]:
    names = packed(text.strip() for _, text in islice(lines, count))
    if len(names) < count:
        raise InputError(
            f"the file ends after {len(names):,} of the {count:,} names of {what}. Correct the count, or add the rest."
        )
    return names


def _crosses(rows: Lines, height: int, width: int, crosses: str, blanks: str) -> Incidence:
    bits = [np.empty(0, np.int32)]
    lengths = array("q", [0])
    pending: list[str] = []
    marks = dict.fromkeys(map(ord, crosses + blanks))
    found = total = 0

    def flush() -> None:
        nonlocal total
        cells = np.frombuffer("".join(pending).encode("ascii"), np.uint8).reshape(len(pending), width)
        crossed = np.isin(cells, list(crosses.encode()))
        bits.append(np.nonzero(crossed)[1].astype(np.int32))
        lengths.extend(crossed.sum(axis=1).tolist())
        total += len(bits[-1])
        check_marks(0, total)
        pending.clear()

    for number, row in rows:
        if not row or (found == height and not row.strip("\x1a ")):
            continue
        if found == height:
            raise InputError(f"line {number}: there are more rows than the {height:,} declared. Correct the count.")
        if strange := row.translate(marks):
            raise InputError(
                f"line {number}: “{strange[0]}” is no mark. Write {crosses[0]} for a cross and {blanks[0]} for none, "
                "and check that the counts at the top match the names."
            )
        if len(row) != width:
            raise InputError(f"line {number}: expected {width:,} marks, found {len(row):,}. Give one per attribute.")
        found += 1
        pending.append(row)
        if len(pending) * width > 1 << 20:
            flush()
    if width == 0:
        return Incidence(np.zeros(height + 1, np.int64), bits[0], 0)
    if found < height:
        raise InputError(f"the file ends after {found:,} of its {height:,} rows. Correct the count, or add the rest.")
    flush()
    return Incidence(np.cumsum(lengths, dtype=np.int64), np.concatenate(bits), width)


def write_cxt(target: Target) -> None:
    """Write a Burmeister context."""
    objects, attributes, crosses = target.cross_table()
    head = chain(["B", "", len(objects), len(attributes), ""], objects, attributes)
    _write(target, head, crosses, ".X", spaced=False)


def write_slf(target: Target) -> None:
    """Write a Galicia context."""
    objects, attributes, crosses = target.cross_table()
    counts = ["[Lattice]", len(objects), len(attributes), "[Objects]"]
    _write(target, chain(counts, objects, ["[Attributes]"], attributes, ["[relation]"]), crosses, "01", spaced=True)


def _write(target: Target, head: Iterable[object], crosses: Incidence, marks: str, spaced: bool) -> None:
    with target.text_file() as file:
        file.writelines(f"{line}\n" for line in head)
        for block in target.dense(crosses):
            text = np.full((len(block), max(1, 2 * crosses.width if spaced else crosses.width + 1)), ord(" "), np.uint8)
            text[:, : -1 : 1 + spaced] = np.frombuffer(marks.encode(), np.uint8)[block]
            text[:, -1] = ord("\n")
            file.write(text.tobytes().decode("ascii"))
