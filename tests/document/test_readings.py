"""A project that opens with another lattice than it was saved with says so, and no other does."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

from goscl_gui import load
from goscl_gui.document.document import Document
from goscl_gui.document.open_document import open_source
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.sources.read import ReadOptions
from tests.oracle import tables

HERE = Path(__file__).parent


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text("item,price,kind\na,1,nut\nb,2,bolt\nc,3,bolt\nd,4,nut\n", encoding="utf-8")
    return open_source(path, ReadOptions()).document


@given(tables())
def test_a_project_that_is_read_as_it_was_saved_has_no_note(tmp_path_factory, table):
    path = tmp_path_factory.getbasetemp() / "same.goscl"
    save_project(path, Document(table))
    assert load_project(path).notes == ()


def test_a_column_that_is_read_otherwise_is_named_everywhere(shop, tmp_path, monkeypatch, command):
    save_project(path := tmp_path / "shop.goscl", shop)
    # Two cells change places, so that every condition keeps its number of objects.
    read = Notation.read
    monkeypatch.setattr(Notation, "read", lambda self, cell: read(self, {"1": "4", "4": "1"}.get(cell, cell)))
    (note,) = load_project(path).notes
    assert "“price”" in note and "“kind”" not in note
    assert note in command("info", path)[2]
    with pytest.warns(UserWarning, match="not the one that was saved"):
        load(path)


def test_conditions_that_are_only_numbered_otherwise_give_no_note(shop, tmp_path, monkeypatch):
    save_project(path := tmp_path / "shop.goscl", shop)
    bits = Nominal.bits
    monkeypatch.setattr(Nominal, "bits", lambda self, cell: [self.size - 1 - bit for bit in bits(self, cell)])
    assert load_project(path).notes == ()


def test_a_table_that_cannot_be_encoded_is_saved_all_the_same(shop, tmp_path):
    price, kind = shop.table.columns
    table = replace(shop.table, columns=(price, replace(kind, scale=Number((1.0,)))))
    save_project(path := tmp_path / "shop.goscl", Document(table))
    assert load_project(path).document.table.columns[1].cell(0) == "nut"


def test_prices_that_the_first_release_took_for_negative_are_noted():
    (note,) = load_project(HERE / "prices-0.1.0.goscl", with_lattice=False).notes
    assert "“price”" in note and "“size”" not in note
    assert load_project(HERE / "version-1.goscl").notes == ()
