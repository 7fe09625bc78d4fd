"""Names, codes, boxes and lists, as other programs and people write them."""

import pytest

from goscl_gui import InputError
from goscl_gui.model.inference.doubt import Doubt, remedies_of
from goscl_gui.model.schema import schema_of
from tests.sources.files import POND, meaning, read, remedied


def last_column(header, *cells):
    return f"group\t{header}\n" + "".join(f"{'ab'[g % 2]}\t{cell}\n" for g, cell in enumerate(cells))


def test_a_later_column_of_distinct_words_names_the_objects():
    animals = ["duck", "cow", "barn owl", "carp", "pig"]
    assert list(read(last_column("animal", *animals)).table.names) == animals
    assert read(last_column("animal", *animals), schema={"names": ""}).table.names is None


@pytest.mark.parametrize(
    "cells",
    [
        ["red", "green", "blue"],
        ["red", "green", "blue", "pink", "red"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["tea;jam", "tea", "jam", "jam;rye", "rye"],
        ["Mar 2024", "May 2023", "Jan 2021", "Feb 2020", "Jul 2019"],
        [f"it was {word} than we had hoped" for word in ("better", "worse", "later", "dearer", "longer")],
    ],
)
def test_other_later_columns_name_nothing(cells):
    assert read(last_column("v", *cells)).table.names is None


@pytest.mark.parametrize(
    ("headers", "kind"),
    [
        (["dept_no", "Store Number", "ZIP5", "userid", "barcode", "id_shop", "Room #", "InvoiceNo"], "nominal"),
        (["atomic number", "number of stores", "lines of code", "code_size", "paid", "rooms"], "interval"),
    ],
)
def test_headers_tell_codes_from_quantities(headers, kind):
    for header in headers:
        assert read(last_column(header, "12", "40", "12.0", "7")).table.columns[1].scale.kind == kind, header


def test_na_among_places_is_in_doubt_even_if_numbers_have_it_too():
    text = "shop,area,size\na,NA,1\nb,Europe,2\nc,Asia,NA\n"
    assert any(isinstance(note, Doubt) for note in read(text).notes)
    assert "area = NA" in meaning(remedied(text, "“NA” in “area” Is a Value").table)[0][1]


def test_a_box_that_everybody_ticked_is_a_box_too():
    table = read("id,pet_cat,pet_dog\n1,Cat,Not selected\n2,Cat,Dog\n3,Cat,Not selected\n").table
    assert [conditions for _, conditions in meaning(table)] == [["pet_cat"], ["pet_cat", "pet_dog"], ["pet_cat"]]


@pytest.mark.parametrize(
    "cells",
    [
        ["cat,dog", "dog,fish", "cat,fish,dog", ""],
        ["['cat', 'dog']", "['dog', 'fish']", "['cat', 'fish', 'dog']", "[]"],
        ["{'cat', 'dog'}", '["dog","fish"]', "['cat' 'fish' 'dog']", ""],
    ],
)
def test_lists_are_sets_however_they_are_printed(cells):
    rows = meaning(read(last_column("v", *cells)).table)
    assert rows[1][1] == ["group = b", "v has dog", "v has fish"]
    assert rows[3][1] == ["group = b"]


@pytest.mark.parametrize("cells", [["Bus", "Not selected"], ["Bus", ""], ["['Bus', 'Car']", "['Car']"]])
def test_a_saved_schema_fits_the_file_whose_cells_were_respelled(cells):
    text = last_column("travel [Bus]", *cells, *cells)
    table = read(text).table
    assert meaning(read(text, schema=schema_of(table)).table) == meaning(table)
    as_written = read(text, schema={"columns": {"travel [Bus]": {"kind": "nominal"}}}).table
    assert as_written.columns[1].cell(0) == cells[0]


def test_a_short_table_of_orders_is_offered_grouped():
    notes = read("ticket,dish,price\n1,soup,2\n1,tea,3\n2,soup,2\n3,pie,1\n3,tea,3\n").notes
    assert [remedy.title for note in notes for remedy in remedies_of(note)] == ["Group “dish” by “ticket”"]


@pytest.mark.parametrize("format", [name for name in POND if name != "pairs"])
def test_the_last_object_can_be_skipped_in_every_format(format):
    assert read(POND[format], format=format, skip_last=1).table.height == 1
    with pytest.raises(InputError, match="leaves no table"):
        read(POND[format], format=format, skip_last=2)


@pytest.mark.parametrize(
    ("format", "text"),
    [("baskets", "tea,jam\ntea\n"), ("pairs", "ann,tea\nann,jam\nbo,tea\n"), ("members", "tea,jam\nann,ann\nbo,\n")],
)
def test_the_last_rows_of_lists_can_be_skipped(format, text):
    skipped = read(text + "2 buyers,3 items\n", format=format, skip_last=1)
    assert meaning(skipped.table) == meaning(read(text, format=format).table)
    with pytest.raises(InputError, match="leaves no table"):
        read(text, format=format, skip_last=3)


def test_a_guessed_encoding_is_shown_beside_the_others():
    text = "name;town\n" + "Jan;Brno\n" * 300 + "Ivan;Москва\n"
    (note,) = (note for note in read(text.encode("cp1251")).notes if "encoding" in note)
    assert "“Москва”" in note
