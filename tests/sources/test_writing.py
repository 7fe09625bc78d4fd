import csv
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import scipy.io
from hypothesis import example, given, settings
from hypothesis import strategies as st

from goscl_gui import InputError, LimitError, build
from goscl_gui.model.context import Context
from goscl_gui.model.schema import schema_of
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.registry import WRITABLE
from goscl_gui.sources.generator import generate_table, random_cells
from goscl_gui.sources.read import ReadOptions, read_table
from goscl_gui.sources.spreadsheet.formulas import guarded
from goscl_gui.sources.write import format_to_write, write_table
from tests.oracle import random_matrix, tables
from tests.sources.files import POND, meaning, read

CELL_FORMATS = ("csv", "tsv", "xlsx")
AWKWARD = [
    "=1+1",
    "-a",
    "@b",
    "'=c",
    "a b",
    "a,b",
    "a;b",
    "|",
    '"q"',
    "<r>&</r>",
    "007",
    "1",
    "X",
    "NA",
    "Total",
    "ž😀",
    "B",
]
NAMES = st.sampled_from([*AWKWARD, "# c", "_x0041_", "[relation]", "%", "sep=;"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


def there_and_back(table, format, folder, **options):
    path = folder / f"t{format_to_write(folder, format).suffixes[0]}"
    notes = write_table(table, path, format)
    return read_table(path, ReadOptions(**options)).table, notes


def extents(table):
    return {frozenset(concept.rows.tolist()) for concept in build(Context.from_table(table), workers=1)}


@pytest.mark.parametrize(
    "format", [format.name for format in WRITABLE if format.name != "fimi" and not format.is_print]
)
@settings(max_examples=25)
@given(
    st.lists(NAMES, max_size=4, unique=True), st.lists(NAMES, min_size=1, max_size=4, unique=True), st.integers(0, 99)
)
@example(objects=[], attributes=["sep=;"], seed=0)
def test_a_binary_table_comes_back_with_its_names(folder, format, objects, attributes, seed):
    if forbidden := {"csv-conexp": ';"', "csv-fcapy": ',"'}.get(format):
        objects, attributes = (
            [name for name in names if not set(name) & set(forbidden)] for names in (objects, [*attributes, "z"])
        )
    crosses = Context.from_array(random_matrix(len(objects), len(attributes), 0.5, seed)).incidence
    table = Table.from_crosses(crosses, objects, attributes)
    back, notes = there_and_back(table, format, folder)
    assert (meaning(back), [column.name for column in back.attributes]) == (meaning(table), attributes)
    # Other tools show the apostrophe that keeps a name from being a formula.
    assert bool(notes) == (format.startswith("csv-") and any(guarded(name) != name for name in objects + attributes))


def test_a_name_that_fcapy_would_split_is_changed_with_a_note(tmp_path):
    table = Table.from_crosses(Context.from_array(random_matrix(1, 1, 1, 0)).incidence, ["Lee,Ann"], ["tall"])
    back, notes = there_and_back(table, "csv-fcapy", tmp_path)
    assert (back.names, notes) == (
        ("Lee Ann",),
        ("The format cannot hold the object name “Lee,Ann”, so it became “Lee Ann”.",),
    )


@pytest.mark.parametrize("format", [f.name for f in WRITABLE if f.name not in CELL_FORMATS and not f.is_print])
@settings(max_examples=20)
@given(tables())
def test_a_scaled_table_keeps_its_lattice_or_says_what_is_lost(folder, format, table):
    context = Context.from_table(table)
    if (format == "fimi" and context.crosses == 0) or ("csv" in format and context.incidence.width == 0):
        with pytest.raises(InputError, match=r"Write \.cxt instead"):
            there_and_back(table, format, folder)
        return
    back, notes = there_and_back(table, format, folder)
    assert extents(back) == extents(table) or (format == "fimi" and "are lost" in notes[-1])


@pytest.mark.parametrize("format", CELL_FORMATS)
@settings(max_examples=30)
@given(tables().filter(lambda table: table.columns), st.booleans())
def test_cells_and_schema_give_the_table_back(folder, format, table, named):
    table = table if named else replace(table, names=None)
    assert meaning(there_and_back(table, format, folder, schema=schema_of(table))[0]) == meaning(table)


@pytest.mark.parametrize("format", ["cxt", "slf"])
def test_the_exact_layout(format, tmp_path):
    write_table(read(POND["csv"]).table, tmp_path / f"t.{format}")
    assert (tmp_path / f"t.{format}").read_bytes() == POND[format].encode()


@pytest.mark.parametrize(
    ("format", "text"),
    [("csv-conexp", ";flies;swims\nduck;1;1\ncarp;0;1\n"), ("fimi", "1 2\n2\n"), ("csv", POND["csv"])],
)
def test_the_dialects(format, text, tmp_path):
    write_table(read(POND["cxt"]).table, tmp_path / "t", format)
    assert (tmp_path / "t").read_text(encoding="utf-8") == text


def test_formulas_stay_text(tmp_path):
    table = read(',=A1,n\n"=cmd|x",@SUM(A1),-2.5\n+b,c,3\n').table
    write_table(table, tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text(encoding="utf-8").splitlines()))
    assert rows == [["", "'=A1", "n"], ["'=cmd|x", "'@SUM(A1)", "-2.5"], ["'+b", "c", "3"]]
    write_table(table, tmp_path / "t.xlsx")
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_names_that_a_format_cannot_hold_are_reported(tmp_path):
    back, notes = there_and_back(read('name,a\n"two\nlines",X\ng,\ng,X\n').table, "cxt", tmp_path)
    assert back.names == ("two lines", "g", "g (2)")
    assert "became “two lines”, and 1 more" in notes[0]
    assert "no names" in there_and_back(back, "fimi", tmp_path)[1][0]


def test_local_spellings_and_missing_marks_are_written_portably(tmp_path):
    table = read("name;v\na;1,234\nb;-9\nc;0,5\n", schema={"missing": ["-9"]}).table
    assert meaning(there_and_back(table, "csv", tmp_path)[0]) == meaning(table)


@pytest.mark.parametrize("shape", [(30, 4, 0.5), (2, 2, 0.6), (3, 2, 1.0)])
def test_levels_survive_matrix_market(shape, tmp_path):
    table = generate_table(*shape, seed=1)
    back, _ = there_and_back(table, "mtx", tmp_path)
    assert (meaning(back), back.columns[0].scale) == (meaning(table), table.columns[0].scale)
    cells = [[int(column.cell(g)) for column in table.columns] for g in range(table.height)]
    assert scipy.io.mmread(tmp_path / "t.mtx", spmatrix=False).toarray().tolist() == cells


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "t.xlsx"
    path.write_bytes(b"earlier")
    with pytest.raises(LimitError, match=r"t\.xlsx: row 2"):
        write_table(read(f",a\n{'g' * 40_000},X\n").table, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_the_generator_follows_its_distribution():
    cells, levels = random_cells(4000, 50, 0.8, seed=3)
    assert np.allclose(np.bincount(levels) / 200_000, [0, 0.05, 0.05, 0.05, 0.05], atol=0.003)
    assert np.allclose(np.bincount(cells.bits) / 4000, 0.2, atol=0.03)
    assert np.array_equal(random_cells(4000, 50, 0.8, seed=3)[0].bits, cells.bits)
    assert len(random_cells(7, 3, 0)[1]) == 21
    with pytest.raises(LimitError):
        random_cells(10**7, 10**5, 0.5)
