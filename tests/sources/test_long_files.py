"""The quick ways through long files and columns give what reading cell by cell gives."""

import random

import chardet
import numpy as np
import pytest

from goscl_gui.errors import GosclError
from goscl_gui.model.bulk.arrow_numbers import read_at_once
from goscl_gui.model.cells import centuries, numerals
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.inference.missing_marks import _possible_marks
from goscl_gui.model.table import Column
from goscl_gui.model.texts import as_texts, places_among
from goscl_gui.sources.formats import delimited
from goscl_gui.sources.read import ReadOptions, read_bytes
from goscl_gui.sources.source import Source
from goscl_gui.sources.spreadsheet import arrow_columns, find_table, long_text

HEADER = "name,kind,size"
ODD_CELLS = ['"a,b"', '"say ""hi"""', '"two\nlines"', '"x\ry"', ' "a,b"', '5" disk', '"a" ', " pad ", "'=1", "é", '""']
ODD_CELLS += ["", " ", "\ufeffa", "a\0b", "kind", "\u00a0a\u200b", '"\n\n\n"']
ODD_LINES = ["", ",,", " , ,", HEADER, " name, kind,size", '"name",kind,size', "a,b,1,", "\nSource: a survey", '"",,']
FAULTY_LINES = ["a,b", "a,b,1,2", '"open,b,1', "a," + "x" * 140_000 + ",1"]


@pytest.fixture
def blocks(monkeypatch):
    """Make every file long and every block short, and collect the heights of those that pyarrow has split."""
    monkeypatch.setattr(long_text, "_LEAST_BLOCK", 64)
    monkeypatch.setattr(find_table, "_HEAD_CELLS", 250)
    heights = []
    add_block = arrow_columns.ArrowCoder.add_block

    def noted(coder, block):
        heights.append(block.num_rows)
        add_block(coder, block)

    monkeypatch.setattr(arrow_columns.ArrowCoder, "add_block", noted)
    return heights


def messy_text(seed):
    chance = random.Random(seed)
    rows = [[f"n{g}", chance.choice("abc"), str(chance.randrange(50))] for g in range(200)]
    for _ in range(chance.randrange(12)):
        chance.choice(rows)[chance.randrange(3)] = chance.choice(ODD_CELLS)
    lines = [HEADER, *map(",".join, rows)]
    for line in chance.sample(ODD_LINES, chance.randrange(3)) + chance.sample(FAULTY_LINES, seed % 4 == 0):
        lines.insert(chance.randrange(20, len(lines)), line)
    lines += chance.choice([[], [""], ["", "Source: a survey", *["a,b,1"] * chance.randrange(40)], ["Total,,9"]])
    return chance.choice(["\n", "\r\n"]).join(lines)


def outcome(data, encoding):
    try:
        cells = read_bytes(data, "table.csv", ReadOptions(format="csv", encoding=encoding)).cells
    except GosclError as error:
        return str(error)
    columns = [(c.name, tuple(c.values), c.rows.tolist(), c.codes.tolist()) for c in cells.table.columns]
    return cells.table.height, columns, cells.notes


def test_blocks_give_the_table_the_notes_and_the_errors_of_single_rows(blocks, monkeypatch):
    files = [(messy_text(seed), ("utf-8", "utf-16", "utf-8-sig")[seed % 3]) for seed in range(90)]
    expected = [outcome(text.encode(encoding), encoding) for text, encoding in files]
    assert not blocks
    monkeypatch.setattr(delimited, "_LONG_BYTES", 0)
    for (text, encoding), slowly in zip(files, expected, strict=True):
        assert outcome(text.encode(encoding), encoding) == slowly, text
    assert sum(blocks) > 50 * len(files)
    assert 10 < sum(isinstance(found, str) for found in expected) < 60


def test_many_distinct_cells_are_tidied_and_merged(monkeypatch):
    lines = [f"n{g},{' ' * (g % 2)}v{g // 2}{'é' * (g % 7 == 0)}" for g in range(45_000)]
    data = "\n".join(["name,value", *lines]).encode()
    expected = outcome(data, "utf-8")
    monkeypatch.setattr(delimited, "_LONG_BYTES", 0)
    assert outcome(data, "utf-8") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "ascii"])
def test_a_faulty_byte_far_down_is_reported_as_in_a_short_file(blocks, monkeypatch, encoding):
    data = "\n".join([HEADER, *["a,b,1"] * 30_000, "\xe9,b,1", *["a,b,1"] * 50]).encode("latin-1")
    monkeypatch.setattr(delimited, "_LONG_BYTES", 0)
    assert "line 30002: the text is not in the encoding" in outcome(data, encoding)


@pytest.mark.parametrize("tail", [b"", b"\x1a", b"\x7f", "café".encode(), "日本語の表".encode("iso2022_jp")])
def test_the_end_of_a_long_file_has_a_say_in_its_encoding(tail):
    data = b"a,b\tc\r\n" * 40_000 + tail
    whole = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data))
    assert Source(data).encoding == whole["encoding"]


def each(cells, notation):
    return np.array([notation.read(cell) for cell in cells])


@pytest.mark.parametrize(
    ("notation", "plain", "odd"),
    [
        (
            Notation(),
            ["1", "-2.50", "1e3", ".5", "0.1", "123456789.123456789", "5e-324"],
            ["+1", "1.", " 1", "1_0", "inf", "nan", "0x10", "1e999", "", "1,000", "$5", "1e", "-", "1d3", "1f", "٣"],
        ),
        (Notation(","), ["1", "-2,50", "1,5e3", ",5"], ["1.000", "1,2,3", "1,", "+1,5", ",", "1,e2", "nan"]),
        (
            Notation(dates="dmy"),
            ["3.2.2024 9:05", "31/12/69 23:59:59.5", "2024-02-03T10:00:00+02:00", "Feb 3, 2024, 1:00 PM"],
            ["3.2.2024", "30.2.2024 9:05", "3.2.2024 24:00", "9:05", " 9:05", "0001-01-01 0:00+01", "3.2.2024 :05"],
        ),
    ],
)
def test_numbers_and_dates_read_at_once_are_those_read_one_by_one(notation, plain, odd):
    assert read_at_once(as_texts(plain), notation, notation.read).tolist() == each(plain, notation).tolist()
    for cells in [order for cell in odd for order in ([*plain, cell], [cell, *plain])]:
        numbers = read_at_once(as_texts(cells), notation, notation.read)
        assert numbers is None or numbers.tolist() == each(cells, notation).tolist()


def test_short_years_are_found_among_many_dates(monkeypatch):
    monkeypatch.setattr(centuries, "MANY", 0)
    cells = ["1.2.1999 9:00", "31.12.69 23:59", "01.01.05 0:00:00.1234"]
    notation = Notation(dates="dmy")
    texts = as_texts(cells)
    numerals.read_all(texts, notation)
    assert centuries.short_years(texts, notation) == centuries.short_years(cells, notation) != []


def test_texts_are_found_by_their_bytes():
    cells = ["", "NA", "NxA", "N/A", "n/A", "é", "?", "NONE", "NuLl", "nunl", "–", "a\0"]
    assert places_among(as_texts(cells), ["", "N/A", "é", "a\0", "null"]) == [0, 3, 5, 11]
    column = Column(0, "", None, as_texts(cells), None, None)
    assert _possible_marks(column) == {"NA", "N/A", "n/A", "NONE", "NuLl", "–"}
