"""CSV and its relatives: cells between commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from goscl_gui.errors import InputError
from goscl_gui.model.notation import Notation
from goscl_gui.sources.grid import Row, read_grid
from goscl_gui.sources.source import Cells, Source

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]')


def guess_separator(start: str) -> str:
    """Return the separator that splits most of the first lines into one number of cells."""
    if declared := _DECLARED.match(start):
        return declared[1]

    def agreement(separator: str) -> tuple[float, bool]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True)
            rows.extend(islice(filter(None, reader), 100))
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        width, times = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
        # A separator that is not in the header, like the one inside a column of sets, agrees less.
        share = (times + sum(widths.values())) / (2 * len(rows) or 1)
        quoted = not any(cell.endswith('"') and cell.count('"') % 2 for cells in rows for cell in cells)
        return share * (0.8 + 0.2 * quoted) * (1 if separator != "|" else 0.9), width > 2 or separator != ";"

    best = max("\t;,|", key=lambda separator: agreement(separator)[0])
    return best if agreement(best)[0] > 0.25 else ","


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if len(separator) != 1 or separator in '"\r\n\0':
        raise InputError(f"“{separator}” cannot separate cells. Give one character, such as a comma.")
    # The last line tells a quote that is never closed, which would swallow the rest of the file, from a closed one.
    end = "\0end"
    reader = csv.reader(chain(lines, [end]), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells and cells[-1].endswith(end):
                if cells == [end]:
                    return
                break
            yield number, cells
            number = reader.line_num + 1
    raise InputError(
        f"line {number}: a quote is never closed, or a cell has over {csv.field_size_limit():,} characters. "
        "Close the quote, and double any quote inside a cell."
    )


def delimited_rows(source: Source) -> tuple[str, Iterator[Row]]:
    """Return the separator, and the rows."""
    start = source.start()
    separator = source.options.separator or guess_separator(start)
    separator = {name: mark for mark, name in SEPARATORS.items()}.get(separator, separator).replace("\\t", "\t")
    rows = split_rows(chain.from_iterable(source.chunks("")), separator)
    return separator, islice(rows, 1, None) if _DECLARED.match(start) else rows


def read_delimited(source: Source) -> Cells:
    separator, rows = delimited_rows(source)
    cells = read_grid(rows, source)
    assert cells.layout is not None
    # Spreadsheets write semicolons where the comma is taken, as the decimal mark.
    habit = Notation("," if separator == ";" else ".")
    return replace(cells, layout=replace(cells.layout, separator=separator), habit=habit)
