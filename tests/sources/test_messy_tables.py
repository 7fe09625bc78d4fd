import io

import pytest
import xlsxwriter

from goscl_gui import load
from goscl_gui.document.import_preview import Choices, make_preview
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.schema import schema_of
from goscl_gui.sources.clipboard import block_from_text, table_from_text
from tests.sources.files import meaning, ods, ods_cell, ods_row, read

CLEAN = "name,kind,mass,born,tame\nRex,dog,1031.5,2020-02-21,yes\nTom,cat,4.25,2021-01-03,no\nKit,cat,,2019-03-02,yes\n"
HEADER = CLEAN.partition("\n")[0]


def swapped(*pairs):
    text = CLEAN
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        text = text.replace(old, new)
    return text


def dated(*dates):
    return swapped("2020-02-21", dates[0], "2021-01-03", dates[1], "2019-03-02", dates[2])


MESSY = {
    "decimal commas": swapped(",", ";", ".", ","),
    "thousands": swapped("1031.5", '"1,031.50"'),
    "european thousands": swapped(",", ";", ".", ",", "1031", "1.031"),
    "currency": swapped("1031.5", "$1031.5", "4.25", "$ 4.25"),
    "tabs": swapped(",", "\t"),
    "bars": swapped(",", "|"),
    "declared separator": "sep=;\n" + swapped(",", ";"),
    "title": "Pets, as of May\n\n" + CLEAN,
    "padded titles": "Pets,,,,\nCounted:,May,,,\n,,,,\n" + CLEAN,
    "comment": "# pets\n" + CLEAN,
    "footer": CLEAN + "\nSource: the vet\n",
    "total": CLEAN + "Total,,1035.75,,\n",
    "total in German": CLEAN + "Gesamt,,1035.75,,\n",
    "total of yeses": CLEAN + "Total (n = 3),,,,2\n",
    "total first": swapped("\nRex", "\nTotal,,1035.75,,\nRex"),
    "subtotals": swapped("\nTom", "\nDogs Total,,1031.5,,\nTom") + "Cats Total,,4.25,,\nGrand Total,,1035.75,,\n",
    "total and remarks": CLEAN + "Total,,1035.75,,\nSource: the vet,,,,\nand the owners,,,,\n",
    "footnote": CLEAN + ",,,,\n1) weighed at home,,,,\n",
    "closing sentence": CLEAN + "\nThe pets were weighed in May.\n",
    "questions": swapped("\nRex", "\nName?,What is it?,How heavy?,When born?,Is it tame?\nRex"),
    "questions and keys": swapped("\nRex", "\na,b,c,c,c\n" + ",".join(['"{""ImportId"":""q""}"'] * 5) + "\nRex"),
    "german answers": swapped("yes", "Ja", "no", "nein"),
    "check boxes": swapped("yes", "Checked", "no", "Unchecked"),
    "dates without gaps": dated("21feb2020", "03jan2021", "02mar2019"),
    "time zones": dated("2020/02/21 1:00:00 AM GMT+1", "2021/01/03 12:00:00 AM GMT", "2019/03/01 7:00:00 PM GMT-5"),
    "empty rows": swapped("\nTom", "\n\n,,,,\n  \nTom") + ",,,,\n\n",
    "empty columns": "," + swapped(",", ",,", "\n", ",\n,"),
    "trailing separator": swapped("\n", ",\n"),
    "trailing separator on rows": swapped("yes\n", "yes,\n", "no\n", "no,\n"),
    "spaces": swapped(",", " , ", "cat", '"cat"\u00a0'),
    "case": swapped("Kit,cat", "Kit,cat", ",yes\nTom", ",YES\nTom", "no\n", "No\n"),
    "header again": swapped("\nKit", f"\n{HEADER}\nKit"),
    "row names as R writes them": swapped("name,", ""),
    "other missing mark": swapped("cat,,", "cat,N/A,"),
    "units": swapped("\nRex", "\n,,kg,-,\nRex"),
    "no units": swapped("\nRex", "\n,,-,,\nRex"),
    "final point": swapped("Kit,cat", "Kit,cat."),
    "wide letters": swapped("Kit,cat", "Kit,ｃａｔ"),
    "wide digits": swapped("4.25", "４．２５"),
    "markdown": "```\n"
    + "".join(f"| {line} |\n" for line in swapped("\nRex", "\n---,:---,---,---,---\nRex", ",", " | ").splitlines())
    + "```\n",
    "day first": dated("21.02.2020", "03.01.2021", "2.3.2019"),
    "month first": dated("2/21/20", "1/3/21", "3/2/19"),
    "month names": dated("21-Feb-2020", '"January 3rd, 2021"', "2 March 2019 00:00"),
}


@pytest.mark.parametrize("case", MESSY)
def test_a_messy_file_means_what_the_clean_one_does(case):
    reading = read(MESSY[case])
    assert meaning(reading.table) == meaning(read(CLEAN).table)
    assert not any(isinstance(note, Doubt) for note in reading.notes)


@pytest.mark.parametrize(
    ("text", "header"),
    [
        (CLEAN.partition("\n")[2], False),
        ("duck,X,X\ncarp,,X\n", False),
        ("duck,,\ncarp,,X\nfrog,X,X\n", False),
        ("red,round\nred,long\nblue,round\n", False),
        ("colour,shape\nred,long\nred,round\n", True),
        ("country,2019,2020\nPeru,3,4\nChad,5,1\n", True),
        (",1,2\nduck,1,1\ncarp,0,1\n", True),
        ("pupil,1,2,3\nAl,1,1,0\nBo,0,1,1\n", True),
        ("no,3\nyes,4\nno,5\n", False),
        (",a\nB,\n2,X\n3,X\n", True),
        ("x,y\n1,0\n0,1\n", True),
        ("animal,x\nduck,1\ncarp,0\n", True),
        ("n,t\n1,0\n0,1\n", True),
    ],
)
def test_a_header_is_told_from_data(text, header):
    reading = read(text)
    assert (reading.cells.layout.header, reading.table.height) == (header, text.count("\n") - header)
    assert read(text, header=not header).table.height == text.count("\n") - (not header)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,a\n0,1\n1,0\n", ("0", "1")),
        ("code,a\n007,X\n003,\n", ("007", "003")),
        ("patient,a\n412,1\n108,0\n", ("412", "108")),
        ("note,a\n0,1\n1,0\n", None),
        ("mass,a\n30,1\n12,0\n", None),
        ("kind,a\ncat,1\ncat,0\ndog,1\ndog,0\n", None),
        (",a\ncat,1\ncat,0\nNA,1\n", ("cat", "cat", "NA")),
    ],
)
def test_the_column_of_names(text, names):
    assert read(text).table.names == names


def test_an_empty_row_of_a_nameless_cross_table_is_an_object():
    assert meaning(read("a,b\nX,X\n,\n,X\n").table) == [("1", ["a", "b"]), ("2", []), ("3", ["b"])]


def test_an_object_that_sounds_like_a_footer_stays():
    assert read("name,mass\nShell,3\nBP,4\nTotal,5\n").table.names == ("Shell", "BP", "Total")


def test_repeated_names_stay_apart():
    assert meaning(read("name,a,a\ng,X,\ng,,X\nh,X,X\n").table) == [
        ("g", ["a"]),
        ("g", ["a (2)"]),
        ("h", ["a", "a (2)"]),
    ]


def test_identifiers_and_free_text_are_left_out_unless_kept():
    text = "kind,ticket,userId\n" + "".join(f"k{n % 3},T-{n % 50},{n * 7}\n" for n in range(60))
    reading = read(text)
    assert [column.name for column in reading.table.attributes] == ["kind"]
    assert "“ticket” is left out" in reading.notes[0]
    assert [(c.name, c.scale.kind) for c in read(text, keep=("ticket",)).table.attributes] == [("ticket", "nominal")]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/02/2024", "03/01/2024"], "“01/02/2024” may be 2024-02-01, with the day first, or 2024-01-02"),
        (["1,234", "987"], "“1,234” is read as 1234, but may mean 1.234"),
        ([*"12345678", "l0"], "“l0” is no number"),
        ([*map(str, range(10_000, 10_100)), "1O101"], "left out, since “1O101” is no number"),
        (["1,5", "2.5", "3.25", "4"], "“2.5” and “1,5” are spelled in two ways"),
        (["13/01/2024", "14/01/2024", "01/15/2024", "02/02/2024"], "“13/01/2024” and “01/15/2024” are spelled in two"),
        (["12%", "0.5"], "“12%” and “0.5” are not in one unit"),
        (["M", "F", "m"], "keeps “M” and “m” apart"),
    ],
)
def test_an_ambiguity_is_named(cells, message, tmp_path):
    path = tmp_path / "t.tsv"
    path.write_text("name\tv\n" + "".join(f"g{g}\t{cell}\n" for g, cell in enumerate(cells)), encoding="utf-8")
    with pytest.warns(UserWarning, match=message):
        load(path)


def test_a_mark_that_is_read_as_grouping_is_in_doubt_and_the_decimal_mark_only_if_it_matters():
    text = "\tv\ng\t1.234\nh\t2.500\n"
    assert read(text).notes == ()
    assert "is ambiguous" in read(text, schema={"columns": {"v": {"cuts": [2000]}}}).notes[0]
    assert "is ambiguous" in read(text.replace(".", ",")).notes[0]


def test_only_a_choice_of_spelling_settles_an_ambiguity():
    text = ";v\na;1.234\nb;987\n"

    def preview(choices):
        return make_preview(lambda options: read(text), choices, None)

    (column,) = read(text).table.columns
    assert "is ambiguous" in read(text, schema={"columns": {"v": {"kind": "interval"}}}).notes[0]
    assert "is ambiguous" in preview(Choices().scaling(column, kind="interval")).notes[0]
    chosen = preview(Choices().scaling(column, notation=Notation(".")))
    assert (meaning(chosen.table), chosen.notes) == ([("a", []), ("b", ["v ≥ 987"])], ())
    again = read(text, schema=schema_of(chosen.table))
    assert (meaning(again.table), again.notes) == (meaning(chosen.table), ())


def test_ticket_numbers_with_letters_are_identifiers():
    text = "kind,ticket\n" + "".join(f"k{n % 3},{'PC ' * (n % 7 == 0)}{17_000 + n}\n" for n in range(200))
    assert read(text).notes == (
        "Column “ticket” is left out, since its 200 values look like identifiers or free text.",
    )


@pytest.mark.parametrize(
    "head",
    [
        "town,2020,,2021,\n,men,women,men,women\n",
        "Census,,,,\n,2020,,2021,\ntown,men,women,men,women\n",
        "Census,,,,\ntown,2020,,2021,2021\ntown,men,women,men,women\n",
        ",2020,2020,2021,2021\n,men,women,men,women\ntown,,,,\n",
    ],
)
def test_a_header_of_two_rows_is_joined(head):
    body = "Ayr,10,12,13,15\nEly,20,22,21,25\nRye,5,6,7,8\n"
    assert meaning(read(head + body).table) == meaning(
        read("town,2020 men,2020 women,2021 men,2021 women\n" + body).table
    )


def test_yes_and_no_may_label_columns_of_crosses():
    text = "planet,size,,moon,\n,small,large,yes,no\nVenus,x,,,x\nEarth,x,,x,\nSaturn,,x,x,\n"
    assert meaning(read(text).table)[0] == ("Venus", ["size small", "moon no"])


def test_a_survey_with_a_column_for_each_box():
    table = read("id,Pets?,,Happy?\n,Dog,Cat,Response\n1,Dog,,Yes\n2,,Cat,No\n3,Dog,Cat,No\n").table
    assert meaning(table)[1] == ("2", ["Pets? Cat"])
    assert meaning(table)[0] == ("1", ["Pets? Dog", "Happy?"])


@pytest.mark.parametrize(
    ("rows", "kept", "doubt"),
    [
        ("Max,9,4\nTotal,24,14", 4, ""),
        ("Mean Girls,5,3", 4, ""),
        ("Average,8,1", 4, "(“Average”)"),
        (",15,10", 3, ""),
        ("World,15,10", 4, "may sum up the others: 1 row (“World”)"),
        ("Total,14,9", 4, "may sum up the others: 1 row (“Total”)"),
        ("Total,15,10\nDi,2,2\nTotal,7,7\nEd,1,1", 7, "only some add up"),
    ],
)
def test_a_row_is_a_summary_only_if_label_and_figures_agree(rows, kept, doubt):
    reading = read(f"name,a,b\nAl,4,2\nBo,5,3\nCy,6,5\n{rows}\n")
    assert reading.table.height == kept
    assert [doubt in note for note in reading.notes if isinstance(note, Doubt)] == [True] * bool(doubt)


@pytest.mark.parametrize(
    ("text", "height"),
    [
        ("name,a,b,c\nBob,absent,sick,late\nAl,3,1,4\nCy,4,2,5\nDi,5,3,6\n", 4),
        (",a,b\nHeat,x,\nUp,,x\n\nThe Lord of the Rings,,\n", 3),
        ("name;a\nAl;1.200\nBo;950\nCy;2.000\nSumme;4.150\n", 3),
        ("land,sex,n\nDE,M,4\nDE,F,6\nDE,Total,10\nFR,M,3\nFR,F,5\nFR,Total,8\n", 4),
    ],
)
def test_the_rows_that_are_objects(text, height):
    assert read(text).table.height == height


@pytest.mark.parametrize(
    "text",
    [
        "firm,founded,plants|Shell,1907,2|BP,1909,3|Total,1924,5|Eni,1953,4",
        "firm,founded,plants|Total,1924,5|Shell,1907,2|BP,1909,3",
        "film,year,awards|Ghost,1990,2|Total Recall,1990,1|Up,2009,2",
        "film,awards|Alien,1|Jaws,1|The Sum of All Fears,2",
        "place,eclipse,minutes|Rome,partial,2|Oslo,annular,3|Bern,partial,2|Lima,total,7",
        "name,a,b,c,d|Al,1,5,1,2|Bo,5,1,5,1|Cy,3,2,4,1|Mean,3,2,4,5",
        "title,rank|King,1|Duke,2|Count,2",
        ",robust,central,linear|Mode,X,X,|Range,,,|Mean,,X,X|Median,X,X,",
        "function,nulls,numeric|MIN,yes,no|MAX,yes,no|SUM,yes,yes|AVG,yes,yes|COUNT,yes,no",
        "level,from,to|Low,0,10|High,20,30|Below average,10,20",
        "test,cost,days|Glucose,5,1|Iron,55,1|Lipids,30,2|Blood count,30,1",
        "name,a,b,c|Ann Lee,not taken,not taken,absent|Bob,4,5,6|Cy,5,6,7|Di,6,7,8",
        "name,a,b|Lion,1,2|Wolf,3,4||†Dodo,1,1|†Moa,2,2",
        "name,a,b|#1,X,|#2,X,X||#3,,X",
        "flow,a,b|Imported oil,1,2|Imported gas,3,4||Exported oil,7,1",
    ],
)
def test_innocent_rows_stay(text):
    assert read(text.replace("|", "\n")).table.height == len([*filter(None, text.split("|"))]) - 1


def test_a_mean_that_may_be_chance_stays_with_a_warning():
    reading = read("level,points\nPoor,1\nGood,3\nAverage,2\n")
    assert reading.table.height == 3
    assert isinstance(reading.notes[0], Doubt)


def test_numbered_rows_after_a_subtotal_stay():
    table = read("year,a,b\n2019,10,20\n2020,30,40\nTotal,40,60\n2021,5,6\n").table
    assert [table.by_id[1].cell(g) for g in range(table.height)] == ["10", "30", "5"]


@pytest.mark.parametrize("cells", [("10²", "102"), ("ℝ", "R"), ("pʰ", "ph"), ("1.", "1"), ("C.", "C"), ("A B", "AB")])
def test_categories_that_only_look_alike_stay_apart(cells):
    assert set(read(f",v\na,{cells[0]}\nb,{cells[1]}\nc,other\n").table.columns[0].values) == {*cells, "other"}


@pytest.mark.parametrize("case", ["total", "subtotals", "footnote", "questions", "units"])
def test_verbatim_reading_keeps_every_row(case):
    rows = [line for line in MESSY[case].splitlines() if line.strip(",")]
    assert read(MESSY[case], verbatim=True).table.height == len(rows) - 1


def test_verbatim_reading_keeps_spellings_apart(command, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(",v\na,in.\nb,in\nc,out\n", encoding="utf-8")
    with pytest.warns(UserWarning, match="count as one"):
        assert (load(path).incidence.width, load(path, verbatim=True).incidence.width) == (2, 3)
    assert command("convert", path, "--verbatim", "-o", tmp_path / "u.csv")[0] == 0
    assert "in." in (tmp_path / "u.csv").read_text(encoding="utf-8")


def test_a_word_that_is_the_sum_of_one_column_by_chance_stays():
    assert read(",a,b,c\ncat,2,0,1\nsum,2,3,0\ndog,0,1,1\n").table.names == ("cat", "sum", "dog")


@pytest.mark.parametrize(("pattern", "later"), [("dd/MM/yyyy", "1"), ("MM/dd/yyyy", "2")])
def test_dates_whose_pattern_is_declared_are_not_in_doubt(pattern, later):
    reading = read(f"@relation r\n@attribute day date '{pattern}'\n@data\n03/04/2021\n04/03/2021\n")
    assert (dict(meaning(reading.table))[later], reading.notes) == (["day = 2021-04-03"], ())


def test_categories_that_look_the_same_are_one():
    cells = ["New York", "New\u00a0York", "New  York", "Zu\u0308rich", "Zürich", "L’Aquila", "L'Aquila", "Le  Mans"]
    reading = read(",town\n" + "".join(f"g,{cell}\n" for cell in cells))
    (column,) = reading.table.columns
    assert reading.notes == ("Values that differ only in spacing or punctuation count as one, in “town”.",)
    assert sorted(column.values) == ["L'Aquila", "Le  Mans", "New York", "Zürich"]


def test_one_column_settles_the_ambiguity_of_another():
    reading = read(",from,to\na,01/02/2024,01/13/2024\nb,01/01/2024,01/01/2024\n")
    assert (meaning(reading.table)[0][1][0], reading.notes) == ("from = 2024-01-02", ())


def test_pasted_text():
    assert meaning(table_from_text(MESSY["tabs"]).table) == meaning(read(CLEAN).table)
    assert block_from_text('"two\nlines"\t5"\n\nc') == [["two\nlines", '5"'], ["", ""], ["c", ""]]
    assert block_from_text('"open\tb') == [['"open', "b"]]


@pytest.mark.parametrize(("yes", "no"), [("✓", "✗"), ("✅", "❌"), ("✔\ufe0f", "✘"), ("☑", "☐"), ("WAHR", "FALSCH")])
def test_ticks_and_translated_truth_values_are_crosses(yes, no):
    assert meaning(read(swapped("yes", yes, "no", no)).table) == meaning(read(CLEAN).table)


@pytest.mark.parametrize(("one", "other"), [("✓", "×"), ("✓", "x"), ("✗", "")])
def test_marks_that_may_mean_yes_or_no_stay_categories(one, other):
    assert read(swapped("yes", one, "no", other)).table.columns[-1].scale.kind == "nominal"


def test_a_markdown_rule_may_be_short():
    assert read("| name | a | b |\n|:-|:-:|-:|\n| duck | x | |\n| carp | | x |\n").table.names == ("duck", "carp")


def merged_xlsx():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column("B3", ["name", "duck", "owl", "yeti", "carp"])
        sheet.write_column("C3", ["kind", "", "", "", "fish"])
        sheet.merge_range("C4:C5", "bird")
    return file.getvalue()


def merged_ods():
    bird = ods_cell("bird").replace(" ", ' table:number-rows-spanned="2" ', 1)
    kinds = ods_cell("kind"), bird, "<table:covered-table-cell/>", ods_cell(), ods_cell("fish")
    named = zip(["name", "duck", "owl", "yeti", "carp"], kinds, strict=True)
    return ods(ods_row(ods_cell(), repeat=2) + "".join(ods_row(ods_cell(), ods_cell(n), kind) for n, kind in named))


@pytest.mark.parametrize("workbook", [merged_xlsx, merged_ods])
def test_a_cell_merged_down_a_column_holds_for_each_of_its_rows(workbook):
    (kind,) = read(workbook()).table.columns
    assert [kind.cell(row) for row in range(4)] == ["bird", "bird", "", "fish"]


def test_a_column_of_x_alone_is_no_column_of_crosses_where_x_opposes_a_tick():
    columns = read("name,swims,flies,talks\nduck,✓,✓,×\ncarp,✓,×,×\n").table.columns
    assert [column.scale.kind for column in columns] == ["binary", "nominal", "nominal"]
