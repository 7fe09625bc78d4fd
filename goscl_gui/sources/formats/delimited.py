"""CSV and its relatives: cells between commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

import numpy as np

from goscl_gui.deferred import deferred
from goscl_gui.errors import InputError
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.inference.doubt import AS_WRITTEN, Caution
from goscl_gui.model.texts import packed
from goscl_gui.sources.formats.single_quotes import has_single_quotes, with_double_quotes
from goscl_gui.sources.source import Layout, Source
from goscl_gui.sources.spreadsheet.coded_columns import stripped
from goscl_gui.sources.spreadsheet.formulas import guarded, unguarded
from goscl_gui.sources.spreadsheet.grid import Grid, Row
from goscl_gui.sources.spreadsheet.sheet_rows import sheet_rows
from goscl_gui.sources.target import Target

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
_PLAIN_SEPARATORS = SEPARATORS.keys() - {" "}
_LONG_BYTES = 2_000_000
"""From here on pyarrow saves more time than its import takes."""
_long_body = deferred("goscl_gui.sources.spreadsheet.long_text:long_body")
_INVISIBLE = "\u200b\ufeff"
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]')
_QUOTED = re.compile(r'"[^"]*"')


def guess_separator(start: str) -> str:
    """Return the separator that splits most of the first lines into one number of cells."""
    if declared := _DECLARED.match(start):
        return declared[1]

    def agreement(separator: str) -> tuple[float, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True)
            rows.extend(islice((cells for cells in reader if any(map(str.strip, cells))), 100))
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        width, times = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
        share = (times + widths.total()) / (2 * len(rows) or 1)
        # A split inside quotes leaves a cell with half of them, and a closing quote that no separator follows.
        torn = any(cell.endswith('"') and cell.count('"') % 2 for cells in rows for cell in cells)
        torn |= bool(re.match(rf'"[^"]*"[^"\s{re.escape(separator)}]', start))
        return share * (0.8 if torn else 1), width

    scores = {separator: agreement(separator) for separator in "\t;,|"}
    # Commas that stand only between digits may be decimal marks, and must not win by their number.
    if not re.search(r"\D,[^ ]|,[^\d ]", start):
        scores[","] = scores[","][0], 0

    def rank(separator: str) -> tuple[float, bool, bool, int]:
        share, width = scores[separator]
        return share, start.startswith(separator), separator == "\t", width

    best = max(scores, key=rank)
    if scores[best][0] > 0.25:
        return best
    share, width = agreement(" ")
    return " " if share > 0.98 and width > 2 and start.count("\n") > 2 else ","


def clean(cells: Iterable[str]) -> list[str]:
    """Take spaces, invisible marks and the guard against formulas off some cells."""
    bare = stripped(cells)
    text = "".join(bare)
    if "'" in text or not text.isascii():
        return [unguarded(cell.strip(_INVISIBLE)) for cell in bare]
    return bare


def split_rows(lines: Iterable[str], separator: str, first: int = 1) -> Iterator[Row]:
    """Split lines, which are numbered from `first`, into cells, with the quoting of CSV."""
    if len(separator) != 1 or separator in '"\r\n\0':
        raise InputError(f"“{separator}” cannot separate cells. Give one character, such as a comma.")
    # The last line tells a quote that is never closed, which would swallow the rest of the file, from a closed one.
    end = "\0end"
    record: list[str] = []

    def recorded() -> Iterator[str]:
        for line in chain(lines, [end]):
            record.append(line)
            yield line

    reader = csv.reader(recorded(), delimiter=separator, skipinitialspace=True)
    number = first
    with suppress(csv.Error):
        for cells in reader:
            if cells and cells[-1].endswith(end):
                if cells == [end]:
                    return
                break
            if len(record) > 1:
                # Sloppy quotes are harmless within a line, but two stray ones would join the lines between them.
                tight = [re.sub(r'" +', '"', line) if separator != " " else line for line in record]
                next(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
            record.clear()
            yield number, cells
            number = reader.line_num + first
    raise InputError(
        f"line {number}: a quote is never closed, or a cell has over {csv.field_size_limit():,} characters. "
        "Close the quote, and double any quote inside a cell."
    )


def delimited_grid(source: Source, ragged: bool = False) -> Grid:
    """Return the rows of a text. If they may be `ragged`, their lengths do not tell the separator."""
    start = source.start()
    separator = source.options.separator or (_separator_of_lists(start) if ragged else guess_separator(start))
    separator = {name: mark for mark, name in SEPARATORS.items()}.get(separator, separator).replace("\\t", "\t")
    lines: Iterable[str] = chain.from_iterable(source.chunks(""))
    notes: tuple[str, ...] = ()
    if not source.options.verbatim and len(separator) == 1 and has_single_quotes(start, separator):
        lines = with_double_quotes(lines, separator)
        notes = (Caution("The single quotes around cells are taken off.", AS_WRITTEN),)
    rows = split_rows(lines, separator)
    if _DECLARED.match(start):
        rows = islice(rows, 1, None)
    # Spreadsheets write semicolons where the comma is taken, as the decimal mark.
    grid = Grid(rows, clean, Layout(separator=separator), notes, Notation("," if separator == ";" else "."))
    if len(source.data) < _LONG_BYTES or notes or separator not in _PLAIN_SEPARATORS:
        return grid
    return grid._replace(long_body=partial(_long_body, source, separator, split_rows))


def _separator_of_lists(start: str) -> str:
    """Return the separator that most lines have, or a space between nothing but numbers."""
    if declared := _DECLARED.match(start):
        return declared[1]
    lines = _QUOTED.sub("", start).splitlines()
    best = max("\t;,|", key=lambda separator: sum(separator in line for line in lines))
    if any(best in line for line in lines):
        return best
    return " " if all(map(str.isdigit, start.split())) else ","


def write_delimited(target: Target, separator: str = ",") -> None:
    """Write the table's cells under a header."""
    header, _, rows = sheet_rows(target, guarded)
    # Quotes keep a reader that guesses the separator from splitting the header elsewhere.
    quote_all = any(mark in name for name in header for mark in "\t;,|".replace(separator, ""))
    with target.text_file() as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
        writer.writerows(chain([map(guarded, header)], rows))


def write_marks(target: Target, blank: str, cross: str, separator: str = ",", quotes: bool = True) -> None:
    """Write a binary table with the marks that another tool expects, which may know no `quotes`."""
    objects, attributes, crosses = target.cross_table("" if quotes else separator + '"')
    # The other tool will not take off the apostrophe that keeps a name from being a formula.
    objects = target.renamed(objects, packed(map(guarded, objects)), "object")
    attributes = target.renamed(attributes, packed(map(guarded, attributes)), "attribute")
    target.check_grid(crosses.width)
    rows = (row for block in target.dense(crosses) for row in np.array([blank, cross], object)[block].tolist())
    with target.text_file() as file:
        named = ([name, *row] for name, row in zip(objects, rows, strict=True))
        csv.writer(file, delimiter=separator).writerows(chain([["", *attributes]], named))
