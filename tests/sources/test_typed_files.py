"""The formats that libraries read, and those that are refused by name."""

import gzip
import io
import json
import struct
from functools import partial

import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
import xlsxwriter
from pyarrow import ipc, parquet

from goscl_gui import Context, InputError, LimitError, load
from goscl_gui.model.inference.dataframes import table_from_frame
from tests.sources.binary_workbooks import xls, xlsb, xlsb_rows
from tests.sources.files import meaning, read, remedied, xlsx

ROWS = [["name", "legs", "home"], ["ant", 6, "soil"], ["hen", 2, "barn"], ["cow", 4, "barn"]]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
RECORDS = FRAME.to_dict("records")
ARROW = pa.Table.from_pandas(FRAME)
PACKED = ipc.IpcWriteOptions(compression="zstd")


def written(write, table=ARROW):
    file = io.BytesIO()
    write(table, file)
    return file.getvalue()


def arrow(opening):
    def write(table, file):
        with opening(file, table.schema) as writer:
            writer.write_table(table)

    return write


def saved(write, folder, frame=FRAME, **options):
    write(frame, str(folder / "t"), **options)
    return (folder / "t").read_bytes()


def with_macros(folder):
    with xlsxwriter.Workbook(folder / "t.xlsm") as workbook:
        workbook.add_vba_project(io.BytesIO(b"macros"), is_stream=True)
        sheet = workbook.add_worksheet()
        for place, row in enumerate(ROWS):
            sheet.write_row(place, 0, row)
    return (folder / "t.xlsm").read_bytes()


MAKERS = {
    "parquet": lambda _: written(parquet.write_table),
    "arrow file": lambda _: written(arrow(ipc.new_file)),
    "arrow stream": lambda _: written(arrow(ipc.new_stream)),
    "json records": lambda _: json.dumps(RECORDS, indent=1).encode(),
    "json lines": lambda _: "\r\n".join(map(json.dumps, RECORDS)).encode("utf-8-sig"),
    "json wrapped": lambda _: json.dumps({"count": 3, "data": RECORDS}).encode(),
    "json columns": lambda _: json.dumps(FRAME.to_dict("list")).encode(),
    "json of pandas": lambda _: FRAME.to_json().encode(),
    "json split": lambda _: FRAME.to_json(orient="split").encode(),
    "json by row number": lambda _: FRAME.to_json(orient="index").encode(),
    "json by name": lambda _: FRAME.set_index("name").to_json(orient="index").encode(),
    "arrow packed": lambda _: written(arrow(partial(ipc.new_file, options=PACKED))),
    "xlsx with macros": with_macros,
    "xls": lambda _: xls(ROWS),
    "xlsx in binary": lambda _: xlsb(xlsb_rows(ROWS)),
    "spss": lambda folder: saved(pyreadstat.write_sav, folder),
    "spss packed": lambda folder: saved(pyreadstat.write_sav, folder, compress=True),
    "stata": lambda folder: saved(pyreadstat.write_dta, folder),
    "stata 10": lambda folder: saved(pyreadstat.write_dta, folder, version=10),
    "sas": lambda folder: saved(pyreadstat.write_xport, folder),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_each_format_is_told_by_its_content_and_gives_the_table(kind, tmp_path):
    reading = read(MAKERS[kind](tmp_path), "misnamed.csv")
    assert (reading.format, meaning(reading.table)) == (kind.split()[0], meaning(read(FRAME.to_csv(index=False)).table))


@pytest.mark.parametrize("kind", ["parquet", "arrow file", "json records", "xls", "xlsx in binary", "spss", "stata"])
def test_half_a_file_is_refused(kind, tmp_path):
    data = MAKERS[kind](tmp_path)
    with pytest.raises(InputError):
        read(data[: len(data) // 5])


def test_parquet_keeps_order_lists_structs_and_long_numbers():
    sizes = pd.Categorical(["wee", "vast"], ["wee", "fair", "vast"], ordered=True)
    table = pa.table(
        {"size": sizes, "eats": [["hay", "oat"], None], "at": [{"x": 1}, {"x": 2}], "n": [2**60 + 1, None]}
    )
    size, eats, at, number = read(written(parquet.write_table, table), schema={"names": ""}).table.columns
    assert (size.scale.levels, eats.scale.kind, at.name) == (("wee", "fair", "vast"), "set", "at.x")
    assert (number.cell(0), number.cell(1)) == (str(2**60 + 1), "")


def test_json_records_may_nest_and_lack_keys():
    text = '[{"name": "a", "tags": ["x", "y"], "home": {"land": "NA"}}, {"name": "b", "home": {"land": null}}]'
    assert meaning(read(text).table) == [("a", ["tags has x", "tags has y", "home.land = NA"]), ("b", [])]


def test_value_labels_and_their_order(tmp_path):
    frame = pd.DataFrame({"mood": [3, 1, 9], "town": [1, 2, 3], "age": [30, 99, 41]})
    labels = {
        "mood": {1: "glum", 2: "so-so", 3: "merry", 9: "refused"},
        "town": {1: "Rye", 2: "Ayr", 3: "Ely"},
        "age": {99: "?"},
    }
    measures = {"mood": "ordinal", "town": "nominal"}
    data = saved(
        pyreadstat.write_sav,
        tmp_path,
        frame,
        variable_value_labels=labels,
        variable_measure=measures,
        missing_ranges={"mood": [9]},
    )
    reading = read(data, schema={"names": ""})
    mood, town, age = reading.table.columns
    assert (mood.scale.levels, [mood.cell(g) for g in range(3)]) == (("glum", "so-so", "merry"), ["merry", "glum", ""])
    assert (town.scale.kind, town.cell(0), age.cell(1)) == ("nominal", "Rye", "99")
    assert "“age” (99 is “?”)" in reading.notes[0]


def test_stata_does_not_say_whether_labels_have_an_order(tmp_path):
    labels = {"town": {1: "Rye", 2: "Ayr", 3: "Ely"}}
    data = saved(pyreadstat.write_dta, tmp_path, pd.DataFrame({"town": [1, 2, 3]}), variable_value_labels=labels)
    assert read(data).table.columns[0].scale.levels == ("Rye", "Ayr", "Ely")
    assert remedied(data, "“town” Has No Order").table.columns[0].scale.kind == "nominal"


def test_arrow_backed_and_nullable_columns_are_read_as_plain_ones():
    plain = pd.DataFrame(
        {"n": [1, None, 3], "x": [0.1, 2.5, None], "ok": [True, None, False], "town": ["Ayr", "Ayr", None]}
    )
    plain["size"] = pd.Categorical(["wee", "vast", None], ["wee", "vast"], ordered=True)
    plain["eats"] = [["hay"], None, ["hay", "oat"]]
    table = pa.Table.from_pandas(plain)
    nullable = plain.astype({"n": "Int64", "x": "Float32", "ok": "boolean", "town": "string"})
    for frame in (table, table.to_pandas(types_mapper=pd.ArrowDtype), nullable):
        assert meaning(table_from_frame(frame)) == meaning(table_from_frame(plain))
    with pytest.raises(InputError, match="needs a DataFrame"):
        Context.from_frame(plain["n"])


def test_a_workbook_with_two_timestamps_for_a_part_is_read():
    data = bytearray(xlsx('<row><c t="inlineStr"><is><t>n</t></is></c></row><row><c><v>2</v></c></row>'))
    data[10] ^= 1  # The time in the first part's own header.
    assert read(bytes(data)).table.columns[0].cell(0) == "2"


def test_sizes_that_only_a_header_claims_are_refused(tmp_path):
    stata = MAKERS["stata"](tmp_path).replace(b"<N>" + struct.pack("<I", 3), b"<N>" + struct.pack("<I", 2**30))
    nothing = written(arrow(ipc.new_file), pa.table({"a": pa.nulls(30_000_000)}))
    wide = json.dumps([{f"key {n}": 1} for n in range(23_000)]).encode()
    for data in (stata, nothing, wide, xlsb(xlsb_rows(ROWS, 300_000, 8000))):
        with pytest.raises(LimitError):
            read(data)


def test_a_parquet_file_is_measured_before_it_is_read(monkeypatch):
    monkeypatch.setattr("goscl_gui.model.limits.MAX_OBJECTS", 2)
    monkeypatch.delattr(parquet.ParquetFile, "iter_batches")
    with pytest.raises(LimitError, match="3 objects"):
        read(written(parquet.write_table))


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>\n<Workbook xmlns="u">', "Excel's XML"),
        ('<BIN name="a" nbObj="1">\n<OBJS>\n<OBJ id="0">x</OBJ>', "Galicia's XML"),
        ("[Relational Context]\nDefault Name\n[Binary Relation]\na\nx | y\n", "context family"),
        ("<rows>\n<row a='1'/>\n</rows>", "XML, but no ConExp context"),
        ("<!DOCTYPE html>\n<p>", "a web page"),
        ("-- dump\nCREATE TABLE a (b, c);", "an SQL script"),
        (b"%PDF-1.4\n1 0 obj\n", "a PDF document"),
        (gzip.compress(b"a,b\n1,2\n"), "a packed file"),
        ('{"concepts": []}', "no one list of records"),
        ("[[1, 2], [3, 4]]", "no one list of records"),
    ],
)
def test_other_formats_are_refused_by_name(content, kind):
    with pytest.raises(InputError, match=kind):
        read(content, "t.xls")


def test_convert_writes_a_project(command, tmp_path):
    assert command("convert", "sample:solar-system", "-o", tmp_path / "t.goscl")[0] == 0
    assert load(tmp_path / "t.goscl").crosses == load("sample:solar-system").crosses
    assert command("convert", "sample:panels", "-o", tmp_path / "t.xlsb")[0] == 1


@pytest.mark.parametrize("kind", MAKERS)
def test_last_rows_are_skipped_in_every_format(kind, tmp_path):
    assert list(read(MAKERS[kind](tmp_path), "t", skip_last=1).table.names) == ["ant", "hen"]


@pytest.mark.parametrize("opening", [ipc.new_file, ipc.new_stream])
@pytest.mark.parametrize("as_dictionary", [False, True])
def test_the_size_that_an_arrow_batch_claims_is_refused_before_it_is_unpacked(opening, as_dictionary):
    size = 70_001
    cells = pa.array(["a" * size])
    table = pa.table({"v": cells.dictionary_encode() if as_dictionary else cells})
    data = written(arrow(partial(opening, options=PACKED)), table)
    assert read(data, "t").table.height == 1
    with pytest.raises(LimitError, match="unpacks to over"):
        read(data.replace(struct.pack("<q", size), struct.pack("<q", 5_000_000_000)), "t")


def test_alike_spellings_are_one_in_a_file_with_types():
    homes = ["café", "cafe\u0301", "barn.", "barn"]
    content = json.dumps([{"legs": 2, "home": home} for home in homes])
    assert [conditions for _, conditions in meaning(read(content, "t.json").table)[1:3]] == [
        ["home = café"],
        ["home = barn"],
    ]
    assert len(read(content, "t.json", verbatim=True).table.columns[1].values) == 4


def test_the_short_floats_of_stata_keep_their_digits():
    frame = pd.DataFrame({"width": [3.1, None, 5.6]}, dtype="float32")
    table = read(written(partial(pd.DataFrame.to_stata, write_index=False), frame), "t.dta").table
    assert [table.columns[0].cell(g) for g in range(3)] == ["3.1", "", "5.6"]


def test_lists_of_text_are_read_as_polars_holds_them():
    table = pa.table({"pets": pa.array([["cat"], ["cat", "dog"]], pa.large_list(pa.string_view()))})
    for found in (table_from_frame(table), read(written(arrow(ipc.new_file), table), "t").table):
        assert meaning(found)[1][1] == ["pets has cat", "pets has dog"]
