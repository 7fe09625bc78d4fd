"""Weka's ARFF format, dense and sparse."""

import re
from array import array
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import packed
from goscl_gui.sources.formats.crosses import numbering
from goscl_gui.sources.source import Cells, Lines, Source
from goscl_gui.sources.spreadsheet.coded_columns import ColumnCoder, stripped
from goscl_gui.wording import listing

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[{},]|%.*|[^\s{},%'"][^\s{},%]*|['"]""")
_SPECIAL = re.compile(r"""[\s{}%'"]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")
_BINARY = Binary()
_NOMINAL = Nominal()


class _Attribute(NamedTuple):
    name: str
    type: str
    values: tuple[str, ...] = ()
    """A nominal attribute's values, or a date's pattern."""

    @property
    def omitted(self) -> str:
        """The value that a sparse row need not list."""
        if self.type == "nominal":
            return self.values[0]
        return "0" if self.type in _NUMERIC else "?"

    @property
    def scale(self) -> Scale:
        if self.type != "nominal":
            return UNGUESSED
        return _BINARY if are_crosses(self.values) else _NOMINAL


def read_arff(source: Source) -> Cells:
    """Read Weka's format, with dense or sparse rows."""
    lines = ((number, line) for number, raw in source.lines() if (line := raw.strip()) and line[0] != "%")
    attributes = _read_header(lines)
    first = next(lines, None)
    read_rows = _read_sparse if first and first[1].startswith("{") else _read_dense
    numbers, columns = read_rows(chain([first] if first else [], lines), attributes, source)
    table = Table(np.arange(len(numbers), dtype=np.int32), tuple(columns), missing=frozenset({"?", ""}))
    for attribute, column in zip(attributes, columns, strict=True):
        allowed = table.missing.union(attribute.values)
        for code, value in enumerate(column.values):
            if attribute.type == "nominal" and value not in allowed:
                wanted = f"one of {listing(attribute.values, 8)}"
            elif attribute.type in _NUMERIC and value not in allowed and not PLAIN.can_read(value):
                wanted = "a number"
            else:
                continue
            number = numbers[int(np.argmax(column.all_codes(table.height) == code))]
            raise InputError(f"line {number}: “{value}” is no value of “{attribute.name}”. Write {wanted}, or ?.")
    patterns = (a.values[0] for a in attributes if a.type == "date" and a.values)
    orders = {"mdy" if pattern[0] == "M" else "dmy" for pattern in patterns if pattern[:1] in ("M", "d")}
    find_names = bool(attributes) and attributes[0].type == "string"
    return Cells(
        table, find_names=find_names, typed=True, habit=Notation(dates=orders.pop() if len(orders) == 1 else "")
    )


def _tokens(number: int, line: str) -> list[str]:
    tokens = []
    for match in _TOKEN.finditer(line):
        if match[0] in ("'", '"'):
            raise InputError(f"line {number}: a quote is never closed. Close it.")
        if match[0][0] != "%":
            tokens.append(match[0])
    return tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1]).strip()


def _fields(tokens: list[str]) -> list[list[str]]:
    fields: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            fields.append([])
        else:
            fields[-1].append(_unquoted(token))
    return fields


def _read_header(lines: Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        keyword = line.split(None, 1)[0].lower()
        if keyword == "@data":
            return attributes
        if keyword == "@relation":
            continue
        tokens = _tokens(number, line)
        if keyword != "@attribute" or len(tokens) < 3:
            raise InputError(f"line {number}: expected @attribute with a name and a type, or @data. Correct the line.")
        name = _unquoted(tokens[1])
        type = tokens[2].lower()
        if type == "{" and tokens[-1] == "}" and len(tokens) > 4:
            attributes.append(_Attribute(name, "nominal", tuple(map(" ".join, _fields(tokens[3:-1])))))
        elif type in (*_NUMERIC, "string", "date"):
            attributes.append(_Attribute(name, type, tuple(map(_unquoted, tokens[3:4])) if type == "date" else ()))
        else:
            raise InputError(
                f"line {number}: the type of “{name}” cannot be read. Use numeric, string, date or values in braces."
            )
        check_shape(0, len(attributes))
    raise InputError("there is no @data line. The file may have been cut short; save it again.")


def _row_tokens(number: int, line: str) -> list[str]:
    tokens = _tokens(number, line)
    # A row may end in its weight, which a context has no use for.
    return tokens[:-4] if len(tokens) > 4 and tokens[-4:-2] == [",", "{"] and tokens[-1] == "}" else tokens


def _dense_row(number: int, line: str, width: int) -> list[str]:
    cells = line.split(",")
    if _SPECIAL.search(line):
        fields = _fields(_row_tokens(number, line))
        cells = fields[0] if len(fields) == 1 and len(fields[0]) == width else list(map(" ".join, fields))
    if len(cells) != width:
        raise InputError(
            f"line {number}: expected {width:,} values, one for each attribute, found {len(cells):,}. "
            "Write ? for a missing value, and put quotes around one that holds a comma."
        )
    return cells


def _sparse_row(number: int, line: str, width: int) -> dict[int, str]:
    tokens = _row_tokens(number, line)
    fields = _fields(tokens[1:-1]) if len(tokens) > 2 else []
    entries = {int(f[0]): f[1] for f in fields if len(f) == 2 and f[0].isdecimal() and len(f[0]) < 10}
    if tokens[-1] != "}" or len(entries) < len(fields) or max(entries, default=-1) >= width:
        raise InputError(
            f"line {number}: expected a sparse row such as {{0 yes, 3 2.5}}. List each column once, from 0 to "
            f"{width - 1:,}, with its value."
        )
    return entries


def _read_dense(lines: Lines, attributes: list[_Attribute], source: Source) -> tuple["array[int]", list[Column]]:
    coder = ColumnCoder(len(attributes))
    numbers = array("q")
    for number, line in lines:
        numbers.append(number)
        if line[0] == "{":
            entries = _sparse_row(number, line, coder.width)
            coder.add([entries.get(m, attribute.omitted) for m, attribute in enumerate(attributes)])
        else:
            coder.add(_dense_row(number, line, coder.width))
    columns = coder.columns([attribute.name for attribute in attributes], stripped, source)
    return numbers, [replace(column, scale=a.scale) for column, a in zip(columns, attributes, strict=True)]


def _read_sparse(lines: Lines, attributes: list[_Attribute], source: Source) -> tuple["array[int]", list[Column]]:
    numbers = array("q")
    width = len(attributes)
    filled = 0
    found = [(numbering(), array("i"), array("i")) for _ in attributes]
    for attribute, (code_of, _, _) in zip(attributes, found, strict=True):
        code_of[attribute.omitted]
    for row, (number, line) in enumerate(lines):
        numbers.append(number)
        sparse = line[0] == "{"
        for m, cell in (
            _sparse_row(number, line, width).items() if sparse else enumerate(_dense_row(number, line, width))
        ):
            code_of, rows, codes = found[m]
            if code := code_of[cell]:
                rows.append(row)
                codes.append(code)
                filled += 1
        check_shape(row + 1, width)
        check_marks(0, filled)
    return numbers, [
        Column(m, attribute.name, attribute.scale, packed(code_of), np.array(rows, np.int32), np.array(codes, np.int32))
        for m, (attribute, (code_of, rows, codes)) in enumerate(zip(attributes, found, strict=True))
    ]
