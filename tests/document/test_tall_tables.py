"""A tall table is kept by strips, which edits share. It must be what a plain encoding of its cells gives."""

from dataclasses import replace

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.view import FOCUS, View
from goscl_gui.document.document import Document
from goscl_gui.document.edits import cells, rows_and_columns
from goscl_gui.document.outputs.excerpts import sort_rows
from goscl_gui.document.shown import context_of, rows_in_play, settle
from goscl_gui.kernels.context import coded_cells, tall_incidence
from goscl_gui.kernels.context.tall_incidence import TallIncidence
from goscl_gui.model import encoding, table_bits, texts
from goscl_gui.model import table as tables
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.table import Column, Table

HEIGHT = 640
TYPISTS = (
    (Nominal(), lambda random: f"town {random.zipf(1.5) % 30}"),
    (Interval((10, 50, 99.5)), lambda random: f"{100 * random.random():.2f}"),
    (Number((1, 2, 6)), lambda random: str(random.poisson(2))),
    (Binary(), lambda random: "X" if random.random() < 0.9 else ""),
    (Binary(), lambda random: "X" if random.random() < 0.004 else ""),
)


@pytest.fixture
def tall(monkeypatch):
    monkeypatch.setattr(table_bits, "_TALL_FROM", 0)
    monkeypatch.setattr(table_bits, "_ROWS_PER_ATTRIBUTE", 0)
    monkeypatch.setattr(tall_incidence, "_FEW_OF_THE_ROWS", 0.2)


def typed_document(random):
    columns = (
        Column.from_cells(m, f"column {m}", [cell(random) for _ in range(HEIGHT)], scale)
        for m, (scale, cell) in enumerate(TYPISTS)
    )
    return Document(Table(np.arange(HEIGHT, dtype=np.int32), tuple(columns), [f"row {g}" for g in range(HEIGHT)]))


def edited(document, random):
    table = document.table
    rows = random.choice(table.row_ids, random.choice([1, 3, 70]), replace=False)
    column = int(random.integers(len(TYPISTS)))
    edits = (
        lambda: cells.fill_cells(document, rows, [column], TYPISTS[column][1](random)),
        lambda: cells.clear_cells(document, rows, [column]),
        lambda: rows_and_columns.add_rows(document, len(rows), random.choice([None, rows[0]])),
        lambda: rows_and_columns.remove_rows(document, rows[:3]),
        lambda: rows_and_columns.move_rows(document, rows, 5),
        lambda: rows_and_columns.move_columns(document, [column], 1),
        lambda: replace(document, unticked=document.unticked ^ {column}),
        lambda: replace(document, only=table.row_ids[::2] if document.only is None else None),
        lambda: replace(document, table=replace(table, missing=table.missing ^ {"town 1", "2"})),
    )
    return edits[random.integers(len(edits))]()


def cell_by_cell(document):
    """Return the fitted scales, and each row's bits."""
    table = rows_in_play(document)
    scales = []
    rows = [[] for _ in range(table.height)]
    for column in table.attributes:
        if column.id in document.unticked:
            continue
        own = [column.values[code] for code in column.all_codes(table.height)]
        known = [text for text in column.values if text in own and text not in table.missing]
        scale = column.scale.fit(known, has_missing=not table.missing.isdisjoint(own))
        first = sum(each.size for each in scales)
        bits_of = {text: scale.bits_of_missing(text) if text in table.missing else scale.bits(text) for text in own}
        for row, text in zip(rows, own, strict=True):
            row += [first + bit for bit in bits_of[text]]
        scales.append(scale)
    return scales, rows


def listed(incidence):
    return [incidence.row(g).tolist() for g in range(incidence.height)]


def browsed(context):
    concepts = [context.top, *context.successors(context.top), context.concept_of_rows(np.array([7], np.int32))]
    neighbours = [[*context.successors(each), *context.predecessors(each)] for each in concepts[-3:]]
    contents = Contents(Diagram(context, concepts))
    return (
        [(each.bits.tolist(), each.rows.tolist()) for each in concepts],
        [[(each.bits.tolist(), each.support) for each in found] for found in neighbours],
        contents.own_counts.tolist(),
        contents.has_object.tolist(),
        context.bottom.support,
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_gives_the_context_of_a_fresh_encoding(tall, seed):
    random = np.random.default_rng(seed)
    document = typed_document(random)
    for _ in range(12):
        context = context_of(document)
        incidence = context.incidence
        scales, rows = cell_by_cell(document)
        plain = Context(context.objects, context.vocabulary, stacked(rows, incidence.width))
        assert isinstance(incidence, TallIncidence)
        assert list(context.vocabulary.scales) == scales
        assert incidence.supports.tolist() == plain.incidence.supports.tolist()
        assert listed(incidence) == rows
        assert listed(incidence.take(np.array([300, 0, 300, 64]))) == [rows[300], rows[0], rows[300], rows[64]]
        assert browsed(context) == browsed(plain)
        assert incidence.bits.tolist() == plain.incidence.bits.tolist()
        assert incidence.starts.tolist() == plain.incidence.starts.tolist()
        document = edited(document, random)


@pytest.mark.parametrize("cells_a_batch", [1, 700, 10_000])
def test_rows_are_the_same_in_any_batches_and_bands(monkeypatch, cells_a_batch):
    monkeypatch.setattr(coded_cells, "_CELLS_A_BATCH", cells_a_batch)
    monkeypatch.setattr(coded_cells, "_CELLS_A_BAND", 100)
    monkeypatch.setattr(coded_cells, "_FEWEST_CELLS_A_CALL", 1)
    document = typed_document(np.random.default_rng(0))
    assert listed(context_of(document).incidence) == cell_by_cell(document)[1]


@pytest.mark.parametrize("cells_in_a_batch", [1, 3 * HEIGHT, 10**9])
def test_taken_rows_have_their_cells_and_names_on_threads_and_before_the_names_are_copied(
    monkeypatch, cells_in_a_batch
):
    monkeypatch.setattr(tables, "_CELLS_IN_A_BATCH", cells_in_a_batch)
    monkeypatch.setattr(tables, "_CELLS_FOR_A_THREAD", 0)
    monkeypatch.setattr(texts, "CHUNK", 50)
    random = np.random.default_rng(0)
    whole = typed_document(random).table
    whole = replace(whole, names=texts.packed(whole.names))
    rows = np.arange(1, HEIGHT, 2, dtype=np.int32)
    most = whole.take(rows)
    rows[:] = 0
    for table in (most, most.take(random.permutation(most.height)[:99].astype(np.int32))):
        ids = table.row_ids.tolist()
        assert [table.names[g] for g in range(table.height)] == [f"row {g}" for g in ids] == list(table.names)
        assert table.names == texts.packed(f"row {g}" for g in ids)
        for column, original in zip(table.columns, whole.columns, strict=True):
            assert [column.cell(g) for g in range(table.height)] == [original.cell(g) for g in ids]
            assert column.counts(table.height)[1:].all()


def test_an_edit_makes_only_its_own_strip_and_a_step_lays_out_no_rows(tall, monkeypatch):
    def step(document):
        context = context_of(document)
        context.predecessors(context.successors(context.top)[0])
        return context.incidence

    document = typed_document(np.random.default_rng(0))
    step(document)
    filled = []
    fill = tall_incidence._fill_strip
    monkeypatch.setattr(tall_incidence, "_fill_strip", lambda *arguments: filled.append(fill(*arguments)))
    step(replace(document, unticked=frozenset({1})))
    assert not filled
    incidence = step(cells.fill_cells(document, [5], [1], "12.5"))
    assert len(filled) == 1
    assert "bits" not in vars(incidence)


def test_documents_that_undo_keeps_hold_no_bits_from_before_the_last_edit(tall):
    shown = settle(typed_document(np.random.default_rng(0)).viewing(View(FOCUS)))
    history = [shown.document.table]
    for row in range(3):
        shown = settle(cells.fill_cells(shown.document, [row], [1], "12.5"), shown)
        history.append(shown.document.table)
    for remembered in (encoding._remembered, table_bits._strips):
        assert [table.columns[1] in remembered for table in history] == [False, False, True, True]
        assert history[0].columns[0] in remembered


@pytest.mark.parametrize("descending", [False, True])
def test_rows_sort_by_the_number_or_date_in_their_cells_with_missing_ones_last(tmp_path, descending):
    path = tmp_path / "table.csv"
    path.write_text('name,when,cost\na,13.2.2020,"1,000"\nb,,9.5\nc,1.3.2019,\nd,2.1.2021,20\n')
    table = goscl.load(path).table
    when, cost = (sort_rows(table, np.arange(4, dtype=np.int32), column, descending) for column in table.columns)
    assert (when.tolist(), cost.tolist()) == (
        ([3, 0, 2, 1], [0, 3, 1, 2]) if descending else ([2, 0, 3, 1], [1, 3, 0, 2])
    )
