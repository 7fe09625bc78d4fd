from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.outcomes.outcome import RATE
from goscl_gui.analysis.outcomes.target import Target
from goscl_gui.document.document import Bookmark, Document
from goscl_gui.document.edits.new_data import append_rows, read_like, replace_data
from goscl_gui.document.edits.rows_and_columns import rename_column
from goscl_gui.document.names import concept_named, name_of
from goscl_gui.document.open_document import open_source
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import context_of
from goscl_gui.sources.read import GUESS_ALL
from tests.oracle import tables

LAST_WEEK = "name,mass,size,kind,sold\nAda,1.5,small,dog,yes\nBo,20.5,large,cat,no\nCy,7.25,medium,dog,yes\n"


def cells(table):
    return {column.name: [column.cell(row) for row in range(table.height)] for column in table.columns}


@pytest.fixture
def document(tmp_path):
    """Last week's table with a renamed column, an outcome, and a bookmark on the dogs."""
    (tmp_path / "old.csv").write_text(LAST_WEEK)
    opened = open_source(tmp_path / "old.csv", GUESS_ALL).document
    mass, *_, sold = opened.table.columns
    dogs = Bookmark("Dogs", name_of(context_of(replace(opened, unticked={0, 1, 2, 4})).concept(having=["kind=dog"])))
    return replace(rename_column(opened, mass.id, "weight"), outcome=Target(sold.id, RATE), bookmarks=(dogs,))


@pytest.fixture
def renew(document, tmp_path):
    def run(edit, text):
        (tmp_path / "new.csv").write_text(text)
        return edit(document, read_like(document.table, tmp_path / "new.csv", GUESS_ALL)[0])

    return run


def test_new_rows_come_under_the_same_names_scales_outcome_and_bookmarks(document, renew):
    after, notes = renew(replace_data, "SOLD;Kind;name;size;mass\nno;dog;Di;large;99\nyes;eel;Ed;large;2\n")
    assert notes == ()
    assert cells(after.table) == {
        "weight": ["99", "2"],
        "size": ["large"] * 2,
        "kind": ["dog", "eel"],
        "sold": ["no", "yes"],
    }
    assert [(c.id, c.scale) for c in after.table.columns] == [(c.id, c.scale) for c in document.table.columns]
    assert after.outcome == document.outcome
    assert concept_named(context_of(after), after.bookmarks[0].concept).extent == ("Di",)


def test_what_no_longer_fits_is_said(renew):
    after, notes = renew(replace_data, "name,size,kind,sold,age\nDi,tiny,cat,no,3\nEd,large,eel,yes,4\n")
    absent, added, widened, lost = notes
    assert "“weight”" in absent and "“age”" in added and "“tiny”" in widened and "kind = dog" in lost
    assert cells(after.table)["size"] == ["tiny", "large"]
    assert cells(after.table)["weight"] == ["", ""]


def test_appended_rows_keep_their_names_and_their_own_marks_of_missing_cells(renew):
    after, notes = renew(append_rows, "name,mass,size,kind,sold\nDi,n/a,small,dog,no\nEd,3.5,small,eel,no\n")
    assert notes == ()
    assert concept_named(context_of(after), after.bookmarks[0].concept).extent == ("Ada", "Cy", "Di")
    assert cells(after.table)["weight"] == ["1.5", "20.5", "7.25", "n/a", "3.5"]


def test_another_spelling_of_numbers_is_followed_but_never_mixed_into_one_column(renew):
    text = "name;mass;size;kind;sold\nDi;30,5;small;dog;no\nEd;1,5;small;eel;no\n"
    context = context_of(renew(replace_data, text).document)
    assert context.concept(having=["weight>=20.5"]).extent == ("Di",)
    with pytest.raises(goscl.InputError, match="only one spelling"):
        renew(append_rows, text)


def test_a_file_of_other_columns_is_refused(renew):
    with pytest.raises(goscl.InputError, match="none of this table's columns"):
        renew(replace_data, "a,b\nx,1\ny,2\n")


@given(tables(), st.data())
def test_a_table_cut_in_two_and_appended_again_is_the_table(table, data):
    cut = data.draw(st.integers(0, table.height))
    above, below = table.take(table.row_ids[:cut]), table.take(table.row_ids[cut:])
    assert cells(append_rows(Document(above), below).document.table) == cells(table)
    assert cells(replace_data(Document(above), below).document.table) == cells(below)


def test_the_command_writes_a_project_on_new_data_and_takes_a_project_as_a_schema(document, tmp_path, command):
    save_project(tmp_path / "old.goscl", document)
    (tmp_path / "new.csv").write_text("name,mass,size,kind,sold\nDi,9,small,dog,no\nEd,900,small,eel,no\n")
    assert (
        command("convert", tmp_path / "old.goscl", "--data", tmp_path / "new.csv", "-o", tmp_path / "new.goscl")[0] == 0
    )
    after = load_project(tmp_path / "new.goscl").document
    assert (after.table.names, after.bookmarks[0].title, after.outcome) == (("Di", "Ed"), "Dogs", document.outcome)
    context = goscl.load(tmp_path / "new.csv", schema=tmp_path / "old.goscl")
    assert context.concept(having=["weight>=20.5"]).extent == ("Ed",)


def test_appending_rows_whose_names_are_there_already_is_pointed_out(renew):
    after, notes = renew(append_rows, "name,mass,size,kind,sold\nDi,2,small,dog,no\nBo,20.5,large,cat,no\n")
    assert after.table.height == 5
    assert notes == ("Some names, such as “Bo”, are in the table already. Rows that came again count twice.",)
