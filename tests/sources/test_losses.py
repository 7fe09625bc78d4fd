"""Nothing that a file says is lost or changed without a word."""

import io

import pandas as pd
import pytest
import xlsxwriter

from goscl_gui import Context, InputError, load
from goscl_gui.document.document import Document
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.model.inference.doubt import Caution, Doubt
from goscl_gui.model.schema import schema_of
from tests.sources.files import meaning, ods, ods_cell, ods_row, read, remedied, xlsx


def column(*cells):
    return "name\tv\n" + "".join(f"g{g}\t{cell}\n" for g, cell in enumerate(cells))


def known(reading, place=0):
    table = reading.table
    return set(table.known_cells(table.columns[place]).values)


def dates(reading):
    (only,) = reading.table.attributes
    notation = only.scale.notation
    return [notation.write(notation.read(only.cell(g))) for g in range(reading.table.height)]


def test_na_among_codes_is_a_place():
    assert known(read(column("DE", "NA", "ZA"))) == {"DE", "NA", "ZA"}
    assert known(remedied(column("DE", "NA", "ZA"), "“NA” in “v” Is Missing")) == {"DE", "ZA"}


def test_na_among_words_is_missing_and_in_doubt_unless_numbers_have_it_too():
    assert known(read(column("Asia", "NA", "Europe"))) == {"Asia", "Europe"}
    assert "NA" in known(remedied(column("Asia", "NA", "Europe"), "“NA” in “v” Is a Value"))
    reading = read(",sex,mass\na,MALE,3\nb,NA,NA\nc,FEMALE,4\n")
    assert (known(reading), reading.notes) == ({"MALE", "FEMALE"}, ())


def test_na_in_a_frame_is_a_value_among_words():
    context = Context.from_frame(pd.DataFrame({"market": ["NA", "Europe", None, "NA"]}))
    assert context.concept(having="market = NA").support == 2


def test_a_mark_holds_in_its_own_column_also_in_schemas_and_projects(tmp_path):
    text = ",sign,pain,age\na,-,None,-\nb,+,mild,None\nc,-,None,-\nd,+,sharp,40\n"
    reading = read(text)
    assert [known(reading, place) for place in range(3)] == [{"-", "+"}, {"None", "mild", "sharp"}, {"40"}]
    assert "Read as missing values: “-” in “age” (2 cells), “None” in “age” (1 cell)." in reading.notes
    assert meaning(read(text, schema=schema_of(reading.table)).table) == meaning(reading.table)
    save_project(tmp_path / "t.goscl", Document(reading.table))
    document, _, notes = load_project(tmp_path / "t.goscl")
    assert (meaning(document.table), notes) == (meaning(reading.table), ())


def test_nan_and_null_are_missing_but_names_like_them_are_not():
    assert known(read(column("nan", "null", "Nan", "Null", "Ann"))) == {"Nan", "Null", "Ann"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("firm,a,b\nElf,2,3\nEni,4,5\nTotal,6,8\n", "“Total”"),
        ("Firms\n\nfirm,a,b\nElf,2,3\nEni,4,5\n", "title “Firms”"),
        ("firm,a,b\nElf,2,3\nEni,4,5\n\nSource: us\n", "footer"),
        (column("3", "-", "5"), "“-” in “v”"),
        (column("New York", "New  York", "Ayr"), "count as one"),
        (column("Red", "RED", "blue"), "count as one"),
    ],
)
def test_whatever_drops_a_row_or_changes_a_value_warns_in_python(text, said, tmp_path):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    with pytest.warns(UserWarning, match=said):
        load(tmp_path / "t.csv")


def test_averages_stay_until_they_are_left_out():
    text = "name,a,b\nAl,14,2\nBo,25,3\nMax,36,7\nTotal,75,12\nAverage,25,4\nSD,11,2.6\n"
    assert read(text).table.names == ("Al", "Bo", "Max", "Average", "SD")
    assert remedied(text, "Leave Out the Last 2 Rows").table.names == ("Al", "Bo", "Max")


def test_dates_whose_order_is_open_are_left_out_until_it_is_chosen():
    text = column("11/01/2024", "11/02/2024", "11/03/2024")
    for options in ({}, {"keep": ("v",)}, {"schema": {"columns": {"v": {"kind": "interval"}}}}):
        reading = read(text, **options)
        assert reading.table.attributes == ()
        assert "may be 2024-01-11, with the day first, or 2024-11-01" in reading.notes[-1]
    november = ["2024-11-01", "2024-11-02", "2024-11-03"]
    assert dates(read(text, dates="mdy")) == dates(remedied(text, "Month First")) == november
    assert dates(read(text, schema={"columns": {"v": {"dates": "mdy"}}})) == november
    with pytest.raises(InputError, match="must be dmy"):
        read(text, dates="us")


def test_cells_that_settle_the_order_outweigh_the_option():
    assert dates(read(column("13/01/2024", "01/02/2024"), dates="mdy")) == ["2024-01-13", "2024-02-01"]


def test_points_do_not_settle_the_order_of_day_and_month():
    text = column("03.01.2024", "01.02.2024")
    assert not read(text).table.attributes
    assert dates(remedied(text, "Day First")) == ["2024-01-03", "2024-02-01"]
    assert dates(remedied(text, "Month First")) == ["2024-03-01", "2024-01-02"]


@pytest.mark.parametrize("years", [(2027, 2031, 2035), (1925, 1940, 1961, 1988), (1968, 1999, 2004), (2021,)])
def test_years_of_two_digits_stay_in_one_run(years):
    text = column(*(f"14/03/{year % 100:02}" for year in years))
    reading = read(text)
    assert dates(reading) == dates(read(text, schema=schema_of(reading.table))) == [f"{year}-03-14" for year in years]
    assert isinstance(reading.notes[-1], Caution)
    assert f"century, which are read as {years[0]}" in reading.notes[-1]


def test_the_other_century_is_one_click_away():
    assert dates(remedied(column("14/03/27", "14/03/35"), "“v” Is 1927 to 1935")) == ["1927-03-14", "1935-03-14"]


def test_a_project_keeps_the_century_that_it_was_made_with(tmp_path):
    for declared, year in (({"years_from": 1930}, "1935"), ({}, "2035")):
        table = read(column("14/03/27", "14/03/35"), schema={"columns": {"v": {"dates": "dmy", **declared}}}).table
        save_project(tmp_path / f"{year}.goscl", Document(table))
        assert f"v = {year}-03-14" in meaning(load_project(tmp_path / f"{year}.goscl")[0].table)[1][1]


def test_a_guessed_encoding_is_named_with_a_word_and_the_others_are_offered():
    data = ("name,town\n" + "Ann,Oslo\n" * 200 + "Jo,Wrocław\n").encode("windows-1250")
    (doubt,) = (note for note in read(data).notes if "encoding" in note)
    assert isinstance(doubt, Doubt)
    assert any("“Wrocław”" in text for text in (doubt, *(remedy.title for remedy in doubt.remedies)))
    for reading in (read(data, encoding="windows-1250"), read(data.decode("windows-1250"))):
        assert not any("encoding" in note for note in reading.notes)


def test_numbers_may_have_one_unit():
    assert meaning(read(column("5 kg", "12kg", "7.5 kg")).table) == meaning(read(column("5", "12", "7.5")).table)
    assert "are not in one unit" in read(column("5 kg", "500 g")).notes[-1]
    assert read(column("1980s", "1990s")).table.columns[0].scale.notation is None


PLAIN_SURVEY = "id,Cycle?,Home\n71,Yes,Town\n72,No,Farm\n73,Yes,Farm\n"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN_SURVEY.replace("\n71", "\n,Response,Open-Ended Response\n71"),
        PLAIN_SURVEY.replace("Yes", "By bike").replace("No", "Not selected"),
        PLAIN_SURVEY.replace("Yes", "Selected").replace("No", "Not selected"),
        "Cycle?,name,Home\nYes,71,Town\nNo,72,Farm\nYes,73,Farm\n",
        "".join("'" + line.replace(",", "', '") + "'\n" for line in PLAIN_SURVEY.splitlines()),
        PLAIN_SURVEY.replace("Town", "'Town'").replace("Farm", "'Farm'"),
    ],
)
def test_surveys_as_they_are_exported(text):
    assert meaning(read(text).table) == meaning(read(PLAIN_SURVEY).table)


def test_apostrophes_are_no_quotes():
    assert known(read(column("'s-Hertogenbosch", "O'Hare", "the Joneses'"))) == {
        "'s-Hertogenbosch",
        "O'Hare",
        "the Joneses'",
    }


def with_formulas(*results):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "n", "result"])
        for row, result in enumerate(results, 1):
            sheet.write_row(row, 0, [f"g{row}", row])
            sheet.write_formula(row, 2, f"=B{row + 1}>1", None, result)
    return file.getvalue()


def inline(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


@pytest.mark.parametrize(
    "content",
    [
        with_formulas(0, 0),
        xlsx(
            f"<row>{inline('name')}{inline('n')}{inline('result')}</row>"
            + "".join(f"<row>{inline(f'g{n}')}<c><v>{n}</v></c><c><f>B2</f><v/></c></row>" for n in (1, 2))
        ),
        ods(
            ods_row(*map(ods_cell, ["name", "n", "result"]))
            + "".join(
                ods_row(ods_cell(f"g{n}"), ods_cell(n), '<table:table-cell table:formula="of:=1"/>') for n in "12"
            )
        ),
    ],
    ids=["zeros", "nothing", "ods"],
)
def test_formulas_without_results_are_no_attribute(content):
    reading = read(content)
    assert [column.name for column in reading.table.attributes] == ["n"]
    assert "no results for 2 formulas, from C2 on" in reading.notes[0]


def test_a_formula_that_failed_is_neither_yes_nor_no():
    reading = read(with_formulas(True, "#DIV/0!", False), sides="both", keep=("result",))
    assert meaning(reading.table) == [("g1", ["result"]), ("g2", []), ("g3", ["not result"])]
    assert "“#DIV/0!” in “result” (1 cell)" in reading.notes[-1]
