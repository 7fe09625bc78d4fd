"""Matrix Market text that SciPy alone would misread, refuse, or crash on."""

import pytest

from goscl_gui.errors import InputError
from goscl_gui.sources.formats import matrix_market
from tests.sources.files import read


def matrix(kind, text):
    return f"%%MatrixMarket matrix {kind}\n{text}"


def cells(text):
    table = read(text, "t.mtx", encoding="utf-8").table
    columns = [[column.values[code] for code in column.all_codes(table.height)] for column in table.columns]
    return [" ".join(cell or "." for cell in row) for row in zip(*columns, strict=True)]


CLEAN = matrix("coordinate integer general", "2 2 2\n1 2 10\n2 1 3\n")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n \n% a comment\n"),
        CLEAN.replace(" ", " \t"),
        CLEAN.rstrip() + " ",
        CLEAN.upper(),
        "\ufeff\n" + CLEAN.lower(),
        CLEAN.replace("10", "+1.0e+01"),
        CLEAN.replace("2 2 2", "2 2 4").replace("1 2 10", "1 2 4\n1 1 0\n1 2 6"),
        matrix("array real general", "2 2\n0\n3.\n1e1\n.0"),
    ],
)
@pytest.mark.parametrize("lines_at_a_time", [1, 100])
def test_every_spelling_gives_the_same_cells(text, lines_at_a_time, monkeypatch):
    monkeypatch.setattr(matrix_market, "_LINES_AT_A_TIME", lines_at_a_time)
    assert cells(text) == ["0 10", "3 0"]


@pytest.mark.parametrize(
    ("kind", "text", "rows"),
    [
        ("coordinate pattern skew-symmetric", "2 2 2\n2 1\n1 2\n", [". X", "X ."]),
        ("coordinate unsigned-integer skew-symmetric", "2 2 1\n2 1 3\n", ["0 -3", "3 0"]),
        ("array double hermitian", "2 2\n1\n2\n3\n", ["1 2", "2 3"]),
        ("array real skew-symmetric", "1 1\n", ["0"]),
        ("array real general", "0 2\n", []),
    ],
)
def test_triangles_are_mirrored_and_matrices_may_be_empty(kind, text, rows):
    assert cells(matrix(kind, text)) == rows


@pytest.mark.parametrize("entry", ["1 2,5", "1 1.0D+02", "1 0x10", "1.5 3", "1", "1 2 3", "1 2\0", "1 é"])
def test_an_entry_is_never_read_in_part(entry):
    with pytest.raises(InputError, match="line 5: expected a row up to 2 and a column up to 3, then a value"):
        cells(matrix("coordinate real general", f"% a comment\n2 3 2\n2 2 2\n1 {entry}\n"))


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("coordinate pattern general", "%\n\n2 2 2\n1 1\n%\n1 3\n", "line 7: .* found “1 3”"),
        ("coordinate pattern general", f"2 2 1\n{'9' * 30} 1\n", "line 3: expected a row up to 2"),
        ("coordinate pattern general", "2 2 1\n1 1\n2 2\n", "declares 1 entries, but 2 follow"),
        ("coordinate pattern general", "2 2 400000000\n1 1\n", "declares 400,000,000 entries, but 1 follow"),
        ("coordinate pattern general", "% only a comment", "line 2: expected the numbers of rows, columns and entries"),
        ("array real general", "20000 20000\n1\n", "declares 400,000,000 entries, but 1 follow"),
        ("array real general", "0 2\n1\n", "declares 0 entries, but 1 follow"),
        ("array real general", "1 2\n1 5\n2\n", "line 3: expected one value"),
        ("array real symmetric", "2 2\n1\n2\n", "declares 3 entries, but 2 follow"),
        ("array real symmetric", "3 2\n1\n2\n3\n4\n5\n", "line 2: a symmetric matrix is square"),
    ],
)
def test_entries_must_agree_with_the_header(kind, text, message):
    with pytest.raises(InputError, match=message):
        cells(matrix(kind, text))
