import datetime
import io

import numpy as np
import pytest
import scipy.io
import scipy.sparse
import xlsxwriter

from goscl_gui import InputError, LimitError, build, estimate, load
from goscl_gui.cancellation import cancelled_by
from goscl_gui.model.context import Context
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.sources.read import read_bytes, read_table
from goscl_gui.sources.samples import SAMPLES
from tests.sources.files import POND, meaning, ods, ods_cell, ods_row, read, xlsx, zipped

MTX = "%%MatrixMarket matrix coordinate pattern general\n"
ARFF = "@relation r\n@attribute a {x,y}\n@attribute b numeric\n@data\n"
DUCKS = [("duck", ["flies", "swims"]), ("carp", ["swims"])]


@pytest.mark.parametrize("format", POND)
@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")])
def test_every_format_gives_the_pond(format, end, encoding):
    table = read(POND[format].rstrip().replace("\n", end).encode(encoding), format=format).table
    crosses = Context.from_table(table).incidence
    assert [crosses.row(g).tolist() for g in range(table.height)] == [[0, 1], [1]]
    assert format in ("fimi", "arff", "mtx") or meaning(table) == DUCKS


@pytest.mark.parametrize("format", ["cxt", "slf", "arff", "mtx", "cex"])
def test_a_signature_outweighs_the_suffix(format):
    assert read(POND[format], "pond.dat").format == format


def test_a_column_named_b_is_no_signature():
    assert read("B\n1\n2\n3\n4\n").table.height == 4


@pytest.mark.parametrize(
    "head", ["B\n2\n2\n\n", "B\n2\n2\n", "\nB \npond, 3\n\n\n2\n2\n", "B\n2024\n2\n2\n\n", "B\n\n2\n2\n"]
)
def test_burmeister_headers(head):
    assert meaning(read(head + "duck\ncarp\nflies\nswims\nxX \n X\n\n", "t.cxt").table) == DUCKS


def test_burmeister_names_may_be_numbers_and_repeat():
    assert read("B\n2\n1\n7\n7\n7\nX\n.\n", "t.cxt").table.names == ("7", "7")


def test_fimi_keeps_inner_blank_lines_and_orders_items():
    assert meaning(read("\n10 2 2\n\n \t9\n\n\n", "t.dat").table) == [
        ("1", []),
        ("2", ["2", "10"]),
        ("3", []),
        ("4", ["9"]),
    ]


def test_a_legacy_encoding_is_found_far_into_the_file():
    text = "name,tame\n" + "".join(f"dog number {n},X\n" for n in range(15_000)) + "Müller’s Kätzchen,X\n"
    assert read(text.encode()).table.names[-1] == "Müller’s Kätzchen"
    assert read(text.encode("cp1252"), encoding="cp1252").table.names[-1] == "Müller’s Kätzchen"
    with pytest.raises(InputError, match="line 15002: the text is not in the encoding utf-8"):
        read(text.encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("matrix", [[[1, 0, 4], [2, 2, 0]], [[0, 3], [3, 1]], [[0, -2], [2, 0]], [[0.5, 0], [7, 1.5]]])
def test_matrix_market_reads_as_from_array(matrix, sparse):
    file = io.BytesIO()
    scipy.io.mmwrite(file, scipy.sparse.coo_array(matrix) if sparse else np.array(matrix))
    found, wanted = Context.from_table(read(file.getvalue()).table), Context.from_array(matrix)
    assert [concept.intent for concept in build(found)] == [concept.intent for concept in build(wanted)]


def test_whole_values_too_large_for_levels_are_numbers():
    assert read(MTX.replace("pattern", "real") + "2 1 1\n1 1 1e308\n").table.columns[0].scale.cuts == (1e308,)


def test_half_characters_are_refused():
    with pytest.raises(InputError, match="not in the encoding"):
        read(POND["cex"].replace("duck", "\\ud800"), encoding="unicode_escape")


def test_arff_rows_of_every_kind():
    head = (
        "% c\n@RELATION r\n@attribute 'the name' string\n@attribute size {'very big',small}\n@attribute n real\n@DATA\n"
    )
    rows = ["'Bob\\'s, too', small, 2 % c\n", "{0 Al}\n", '"Cy",?,1,{3}\n']
    wanted = [("Bob's, too", ["size = small", "n = 2"]), ("Al", ["size = very big", "n = 0"]), ("Cy", ["n = 1"])]
    assert meaning(read(head + "".join(rows)).table) == wanted
    assert meaning(read(head + "".join(rows[1:] + rows[:1])).table) == wanted[1:] + wanted[:1]


def test_workbooks_give_any_sheet_and_cells_of_any_type():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd.mm.yy"}) as book:
        book.add_worksheet("Read me").write_column(0, 0, ["Exported", "in May"])
        sheet = book.add_worksheet("Pets")
        sheet.write(1, 1, "Our pets")
        sheet.write_row(3, 1, ["id", "tame", "mass", "born"])
        sheet.write_row(4, 1, [7, True, 1.1 + 0.025, datetime.date(2020, 2, 1)])
        sheet.write_row(5, 1, [9, False, 1.001, datetime.date(2019, 1, 2)])
    wanted = [
        ("7", ["tame", "mass = 1.125", "born = 2020-02-01"]),
        ("9", ["not tame", "mass = 1.001", "born = 2019-01-02"]),
    ]
    for sheet in (None, "Pets", "2"):
        assert meaning(read(file.getvalue(), sheet=sheet).table) == wanted
    assert not any(isinstance(note, Doubt) for note in read(file.getvalue()).notes)
    with pytest.raises(InputError, match=r"no sheet “Pest”\. Did you mean “Pets”"):
        read(file.getvalue(), sheet="Pest")


def test_opendocument_with_its_empty_rows_to_the_end():
    rows = ods_row(ods_cell(), ods_cell("flies"), ods_cell("swims"), ods_cell(repeat=16_000))
    rows += ods_row(ods_cell("duck"), ods_cell("X", 2)) + ods_row(ods_cell("carp"), ods_cell(), ods_cell("X"))
    assert meaning(read(ods(rows + ods_row(ods_cell(repeat=16_384), repeat=1_000_000))).table) == DUCKS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", " \n", "t.csv: the file is empty"),
        ("t.csv", ",,\n,,\n", "t.csv: there is no table"),
        ("t.csv", "a,b\n1,2\n3,4,5\n6,7\n", "t.csv, line 3: expected 2 cells as in the header, found 3"),
        ("t.csv", "a,b,c\n1,2,3\n4,5", "line 3: expected 3 cells"),
        ("t.csv", 'a,b\n1,"2\n3,4\n', "line 2: a quote is never closed"),
        ("t.csv", 'a,b\n1,"Al\n2,Bo\n3,"Cy\n', "line 2: a quote is never closed"),
        ("t.cxt", POND["cxt"][:-3], "ends after 1 of its 2 rows"),
        ("t.cxt", POND["cxt"] + "X.\n", "line 12: there are more rows"),
        ("t.cxt", POND["cxt"].replace(".X", "X"), "line 11: expected 2 marks, found 1"),
        ("t.cxt", POND["cxt"].replace(".X", "oX"), "line 11: “o” is no mark"),
        ("t.slf", POND["slf"].replace("2\n2", "1\n2"), r"line 6: expected \[Attributes\]"),
        ("t.oal", "duck flies\n", "line 1: there is no colon"),
        ("t.cex", POND["cex"][:-30], "line 8: the XML is not well-formed"),
        ("t.cex", POND["cex"].replace('e Identifier="7"', 'e Identifier="8"'), "“duck” has the attribute “7”"),
        ("t.cex", '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>', "document type"),
        ("t.mtx", MTX + "2 2 2\n1 1\n", "declares 2 entries, but 1 follow"),
        ("t.mtx", MTX + "2 2 2\n1 1\n\n0 1\n", "line 5: expected a row up to 2"),
        ("t.mtx", MTX.replace("pattern", "complex"), "no matrix of real values"),
        ("t.arff", ARFF + "x,1\nz,2\n", "line 6: “z” is no value of “a”"),
        ("t.arff", ARFF + "x,one\n", "line 5: “one” is no value of “b”"),
        ("t.arff", ARFF + "x\n", "line 5: expected 2 values"),
        ("t.arff", ARFF + "{2 1}\n", "line 5: expected a sparse row"),
        ("t.xlsx", xlsx("")[:-40], "damaged"),
        ("t.xlsx", xlsx(""), "every sheet is empty"),
        ("t.zip", zipped({"a.csv": "a"}), "no .xlsx or .ods workbook"),
    ],
    ids=lambda value: value if str(value).startswith("t.") else "",
)
def test_bad_files_are_refused_with_place_and_cause(name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "B\n\n99999999999\n2\n\n",
        lambda: f"[Lattice]\n2\n{'9' * 5000}\n",
        lambda: MTX + "2 2000000 0\n",
        lambda: MTX + "2 2 99999999999\n",
        lambda: MTX.replace("coordinate pattern", "array real") + "1000000 1000000\n",
        lambda: "<ConceptualSystem>" + "<a>" * 1000,
        lambda: xlsx('<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'),
        lambda: xlsx(f"<row>{'<c/>' * 9000}<c><v>1</v></c></row>{'<row/>' * 9000}<row><c><v>1</v></c></row>"),
        lambda: xlsx("<row>" + '<c t="s"><v>0</v></c>' * 2000 + "</row>", f"<si><t>{'a' * 10**6}</t></si>"),
        lambda: xlsx('<row><c><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>', part="picture.bin"),
        lambda: xlsx(" " * 21_000_000),
        lambda: ods(ods_row(ods_cell("X", 16_000), repeat=1_000_000)),
        lambda: ods(ods_row(ods_cell('<text:s text:c="2000000000"/>'))),
    ],
)
def test_small_files_that_claim_huge_tables_are_refused(make):
    with pytest.raises(LimitError):
        read(make(), "t.cxt")


def test_reading_reports_progress_and_can_be_cancelled():
    data, fractions = b"a,b\n" + b"1,2\n" * 100_000, []
    read_bytes(data, "t.csv", progress=fractions.append)
    assert len(set(fractions)) > 2
    assert fractions == sorted(fractions)
    with pytest.raises(ZeroDivisionError), cancelled_by(lambda: 1 / 0):
        read_bytes(data, "t.csv")


def test_what_is_no_file_is_named(tmp_path):
    for source, message in (
        (tmp_path, "it is a folder"),
        (tmp_path / "no.csv", "no.csv"),
        ("sample:x", "sample:panels"),
    ):
        with pytest.raises(InputError, match=message):
            load(source)


def test_the_samples_are_what_they_say():
    readings = {sample.name: read_table(sample.source) for sample in SAMPLES}
    assert not any(reading.notes for reading in readings.values())
    kinds = {column.scale.kind for column in readings["solar-system"].table.columns}
    assert kinds == {"binary", "interval", "lattice", "nominal", "number", "ordinal", "set"}
    panels = build(load("sample:panels"))
    assert (len(panels), len(panels.edges)) == (11, 18)
    assert estimate(load("sample:huge")) > 2_000_000


@pytest.mark.parametrize(
    ("above", "options"),
    [
        ("Object,Attribute\n", {}),
        ("Pond life,\n\nanimal_id,trait_id\n", {}),
        ("who,what\n", {"header": True}),
        ("Pond life\nwho,what\n", {"header": True, "skip": 1}),
    ],
)
def test_the_header_of_a_pair_list_is_no_cross(above, options):
    assert meaning(read(f"{above}duck,flies\nduck,swims\ncarp,swims", format="pairs", **options).table) == DUCKS


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16", "utf-16-le"])
def test_an_accent_far_down_a_file_is_read(encoding):
    text = ",swims\n" + "carp,X\n" * 1000 + "Kröte,X\nMöwe für Süden,\n" * 300
    assert read(text.encode(encoding)).table.names[1000] == "Kröte"
