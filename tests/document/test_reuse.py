"""What an edit or a change of view leaves as it was is not worked out again."""

from dataclasses import replace

import numpy as np

from goscl_gui.document.edits.cells import fill_cells
from goscl_gui.document.open_document import open_source
from goscl_gui.document.shown import context_of, settle
from goscl_gui.kernels.context import reduced_table
from goscl_gui.model.cells import numerals
from goscl_gui.sources.read import ReadOptions


def panels():
    return open_source("sample:panels", ReadOptions()).document


def test_all_objects_get_their_context_back_unless_the_columns_have_changed():
    whole = settle(panels())
    some = settle(replace(whole.document, only=whole.table.row_ids[:3]), whole)
    fewer = settle(replace(some.document, only=whole.table.row_ids[:2]), some)
    assert len(fewer.context.objects) == 2
    again = settle(replace(fewer.document, only=None), fewer)
    assert again.context is whole.context
    assert again.unlimited is None
    unticked = frozenset({whole.table.attributes[0].id})
    narrower = settle(replace(fewer.document, only=None, unticked=unticked), fewer)
    assert len(narrower.context.attributes) == len(whole.context.attributes) - 1


def test_an_edit_reads_only_its_own_cells(tmp_path, monkeypatch):
    path = tmp_path / "masses.csv"
    path.write_text("name,mass\nnone,\n" + "".join(f"item {g},{g}.5\n" for g in range(25_000)))
    document = open_source(path, ReadOptions()).document
    context_of(document)
    read = []
    read_chunk = numerals._read_chunk
    monkeypatch.setattr(numerals, "_read_chunk", lambda cells, way: read.extend(cells) or read_chunk(cells, way))
    rows = context_of(fill_cells(document, [1], [document.table.columns[0].id], "1e6")).incidence
    assert read == ["1e6"]
    assert rows.row(1).tolist() == rows.row(25_000).tolist() != rows.row(2).tolist()
    assert len(rows.row(0)) == 0


def test_a_remembered_reduction_is_the_one_that_would_be_made(monkeypatch):
    monkeypatch.setattr(reduced_table, "_FEWEST_ENTRIES_REMEMBERED", 0)
    incidence = context_of(panels()).incidence
    incidence = incidence.take(np.arange(incidence.height).repeat(10))
    assert reduced_table.reduce_table(incidence, 11).columns is reduced_table.reduce_table(incidence, 12).columns
    for support in (11, 12, 31, 5, 0, 20, 41, 51, 0, 30):
        expected = reduced_table._reduce(incidence, support, 0, None)
        assert all(map(np.array_equal, reduced_table.reduce_table(incidence, support), expected))
