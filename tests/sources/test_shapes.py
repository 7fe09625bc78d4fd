"""Baskets, lists of members and long tables."""

import io

import pytest
import xlsxwriter

from goscl_gui import InputError
from goscl_gui.model.inference.doubt import Doubt
from tests.sources.files import meaning, read, remedied

BASKETS = [
    ["brown rice", "tea", "jam"],
    ["jam"],
    ["tea", "brown rice"],
    ["jam", "egg", "tea", "brown rice"],
    ["egg", "jam"],
]
NAMED = [[f"b{number}", *items] for number, items in enumerate(BASKETS, 1)]
TILL = (
    "when,order_no,product,price\nMon,51,tea,2\nMon,51,jam,3\nMon,52,tea,2\nTue,53,egg,1\nTue,53,jam,3\nTue,53,tea,2\n"
)
ORDERS = [("51", {"tea", "jam"}), ("52", {"tea"}), ("53", {"egg", "jam", "tea"})]


def lines(rows, separator=",", width=0):
    return "".join(separator.join(cells + [""] * (width - len(cells))) + "\n" for cells in rows)


def workbook(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(rows):
            sheet.write_row(number, 0, cells)
    return file.getvalue()


def having(reading):
    return [(name, set(items)) for name, items in meaning(reading.table)]


def baskets(prefix=""):
    return [(f"{prefix}{number}", set(items)) for number, items in enumerate(BASKETS, 1)]


@pytest.mark.parametrize(
    ("text", "prefix"),
    [
        (lines(BASKETS), ""),
        (lines(BASKETS, ", "), ""),
        (lines(BASKETS, "\t"), ""),
        (lines(BASKETS, ";", 4), ""),
        ("Item 1,Item 2,Item 3,Item 4\n" + lines(BASKETS), ""),
        (lines(NAMED), "b"),
        ("basket,items\n" + lines(NAMED), "b"),
    ],
)
def test_baskets_are_recognised(text, prefix):
    reading = read(text)
    assert (reading.format, having(reading)) == ("baskets", baskets(prefix))


def test_lists_have_titles_and_spellings_as_tables_do():
    assert having(read("# Exported in May\n" + lines(BASKETS).replace("egg,jam", "egg,JAM,NaN"))) == baskets()
    assert having(remedied("Sales of May\n" + lines(BASKETS), "Skip the Title")) == baskets()
    assert having(read("Pond life\nduck,Swims\ncarp,swims\n", format="pairs")) == [
        ("duck", {"Swims"}),
        ("carp", {"Swims"}),
    ]
    assert read("Clubs\nband,team\nAnn Lee,Ann  Lee\n", format="members").table.names == ("Ann Lee",)
    assert len(read("Aa,AA\nAa\n", format="baskets").table.columns) == 2


def test_baskets_whose_items_keep_their_places_or_their_number():
    sorted_baskets = [["egg", "jam", "tea"], ["egg", "jam"], ["egg"], ["ham", "jam", "tea"]]
    wanted = [(str(number), set(items)) for number, items in enumerate(sorted_baskets, 1)]
    assert having(read(lines(sorted_baskets))) == wanted
    assert having(remedied(lines(sorted_baskets, width=3), "Read as Baskets")) == wanted
    assert remedied("egg,jam\njam,tea\ntea,egg\n", "Read as Baskets").table.height == 3
    assert having(remedied("egg jam\njam\ntea egg jam\n", "Read as Baskets of Words"))[0] == ("1", {"egg", "jam"})


def test_baskets_in_one_cell_each():
    assert having(read("".join(f'"{",".join(items)}"\n' for items in BASKETS), format="baskets")) == baskets()


def test_lines_of_numbers_are_baskets_under_any_suffix():
    assert having(read("1 2 3\n2\n3 1\n2 3\n", "t.txt"))[2] == ("3", {"1", "3"})


@pytest.mark.parametrize(
    ("content", "prefix"), [(workbook(BASKETS), ""), ("id,item 1,item 2,item 3,item 4\n" + lines(NAMED, width=5), "b")]
)
def test_what_may_be_baskets_is_one_click_from_them(content, prefix):
    assert having(remedied(content, "Read as Baskets")) == baskets(prefix)


def test_ragged_rows_that_are_not_recognised_are_refused_with_the_remedy():
    with pytest.raises(InputError, match="give the format baskets") as refusal:
        read("tea,jam\negg,ham,oil\n")
    assert refusal.value.remedies[0].settings == {"format": "baskets"}


@pytest.mark.parametrize(
    "text",
    [
        "name,q1,q2,q3\nAl,good,bad,good\nBo,bad,bad,\nCy,good,,\nDi,bad,good,bad\n",
        "from,to,km\nAyr,Ely,5\nEly,Rye,7\nRye,Ayr,9\n",
        "1.5,2.5,3.5\n2.5,1.5,\n3.5,,\n1.5,3.5,2.5\n",
        "land,year,n\nPeru,2020,1\nPeru,2021,2\nChad,2020,3\nChad,2021,4\nMali,2020,5\nMali,2021,6\n",
    ],
)
def test_tables_stay_tables(text):
    reading = read(text)
    assert (reading.format, [note for note in reading.notes if isinstance(note, Doubt)]) == ("csv", [])


@pytest.mark.parametrize("content", [TILL, workbook([line.split(",") for line in TILL.splitlines()])])
def test_a_long_table_is_grouped(content):
    assert having(read(content, format="pairs", keep=("order_no", "product"))) == ORDERS
    assert having(read(content, format="pairs")) == ORDERS
    assert having(remedied(content, "Group “product” by “order_no”")) == ORDERS


def test_a_long_table_is_told_without_english_headers():
    assert having(remedied(TILL.replace("order_no,product", "Beleg,Ware"), "Group “Ware” by “Beleg”")) == ORDERS


def test_grouping_names_a_wrong_column_and_counts_rows_without_an_object():
    with pytest.raises(InputError, match="Did you mean “product”"):
        read(TILL, format="pairs", keep=("order_no", "products"))
    reading = read(TILL + "Wed,,ham,4\n", format="pairs", keep=("order_no", "product"))
    assert reading.notes[-1] == "Left out, for having no “order_no”: 1 row."


def test_the_header_of_a_pair_list_is_found_or_doubted():
    pairs = "".join(f"{name},{item}\n" for name, items in ORDERS for item in sorted(items))
    assert having(read("Beleg,Ware\n" + pairs, format="pairs")) == ORDERS
    assert (
        remedied("who,what\n" + pairs.replace("5", "n"), "The First Row Is a Header", format="pairs").table.height == 3
    )


def test_columns_of_members():
    text = "band,team\nAl,Bo\nBo,Cy\nDi,Al\nEd,\n"
    wanted = {"Al": {"band", "team"}, "Bo": {"band", "team"}, "Cy": {"team"}, "Di": {"band"}, "Ed": {"band"}}
    assert dict(having(read(text, format="members"))) == wanted
    assert dict(having(remedied(text, "Read as Lists of Members"))) == wanted
    with pytest.raises(InputError, match="line 6: “Jo” stands under no heading"):
        read(text + ",,Jo\n", format="members")


def test_the_comments_and_item_names_of_spmf_are_no_baskets():
    text = "@CONVERTED_FROM_TEXT\n@ITEM=1=green tea\n@ITEM=2=jam\n# Monday\n1 2\n% late\n2\n"
    assert having(read(text, "t.txt")) == [("1", {"green tea", "jam"}), ("2", {"jam"})]
    assert having(read("# Monday\n1 2\n2\n", "t.dat")) == [("1", {"1", "2"}), ("2", {"2"})]
    assert having(read("# Monday\n1 2\n% late\n2\n", "t.txt")) == [("1", {"1", "2"}), ("2", {"2"})]
    assert having(read("#sun #sea\nsea\n", "t.dat")) == [("1", {"#sun", "#sea"}), ("2", {"sea"})]
