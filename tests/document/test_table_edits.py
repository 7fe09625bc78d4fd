from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.document.document import Bookmark, Document
from goscl_gui.document.edits import cells, rows_and_columns
from goscl_gui.document.edits.cells import OutsideScaleError
from goscl_gui.document.edits.clarify_reduce import clarify, reduce, transpose
from goscl_gui.document.edits.scales import offer_condition, set_scale
from goscl_gui.document.names import concept_named, lost_conditions, name_of
from goscl_gui.document.open_document import open_source
from goscl_gui.document.outputs.excerpts import as_text
from goscl_gui.document.shown import context_of, settle
from goscl_gui.errors import InputError
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.table import Column, Table
from goscl_gui.model.vocabulary import Condition
from goscl_gui.sources.read import ReadOptions
from tests.document.contents import assert_sound, cells_of, content_of
from tests.oracle import Oracle, tables


def panels():
    return open_source("sample:panels", ReadOptions()).document


def one_column(texts, scale, **more):
    return Document(Table(np.arange(len(texts), dtype=np.int32), (Column.from_cells(0, "c", texts, scale),), **more))


def of_crosses(rows):
    columns = (Column.from_cells(m, f"m{m}", texts, Binary()) for m, texts in enumerate(zip(*rows, strict=True)))
    return Document(Table(np.arange(len(rows), dtype=np.int32), tuple(columns), tuple(map(str, range(len(rows))))))


def column_of(document):
    return [row[0] for row in cells_of(document.table)]


def shape_of(document):
    oracle, graph = Oracle(document.table), nx.DiGraph()
    graph.add_nodes_from(oracle.intents)
    graph.add_edges_from(oracle.covers())
    return graph


crosses = (
    st.integers(1, 5)
    .flatmap(
        lambda width: st.lists(
            st.lists(st.sampled_from(["X", "X", "", "?"]), min_size=width, max_size=width), min_size=1, max_size=5
        )
    )
    .map(of_crosses)
)


@given(tables(), st.data())
def test_edits_do_what_they_would_to_a_list_of_lists(table, data):
    document = Document(table)
    for _ in range(6):
        table, earlier = document.table, content_of(document)
        rows, columns = table.row_ids.tolist(), [column.id for column in table.columns]
        model = {
            (g, m): text
            for g, row in zip(rows, cells_of(table), strict=True)
            for m, text in zip(columns, row, strict=True)
        }
        some_rows, some_columns = ([id for id in ids if data.draw(st.booleans())] for ids in (rows, columns))
        kind, by = data.draw(st.integers(0, 6)), data.draw(st.integers(-3, 3))
        if kind == 0:
            text = data.draw(st.sampled_from(["", "X", "2", "low", "a", "new"]))
            edited = cells.fill_cells(document, some_rows, some_columns, text, widen=True)
            model |= {(g, m): text for g in some_rows for m in some_columns}
        elif kind == 1:
            edited = rows_and_columns.add_rows(document, 2, *some_rows[:1])
            at = rows.index(some_rows[0]) + 1 if some_rows else len(rows)
            rows[at:at] = [max(rows, default=-1) + k for k in (1, 2)]
        elif kind == 2:
            edited = rows_and_columns.add_columns(document, 1, *some_columns[:1])
            at = columns.index(some_columns[0]) + 1 if some_columns else len(columns)
            columns.insert(at, max(columns, default=-1) + 1)
        else:
            ids, some = (rows, some_rows) if kind < 5 else (columns, some_columns)
            at = max(0, ids.index(some[0]) + by) if some else 0
            ids[:] = [id for id in ids if id not in some]
            if kind % 2:
                edited = (rows_and_columns.remove_rows if kind < 5 else rows_and_columns.remove_columns)(document, some)
            else:
                edited = (rows_and_columns.move_rows if kind < 5 else rows_and_columns.move_columns)(document, some, by)
                ids[at:at] = some
        assert content_of(document) == earlier
        document = edited
        assert_sound(document.table)
        assert (document.table.row_ids.tolist(), [column.id for column in document.table.columns]) == (rows, columns)
        for g, row in zip(rows, cells_of(document.table), strict=True):
            for m, text in zip(columns, row, strict=True):
                assert text == model[g, m] if (g, m) in model else text in ("", "0")
        assert len(context_of(document).objects) == len(rows)


def test_a_cell_edit_shares_all_else_and_moves_no_cut():
    document = rows_and_columns.add_columns(one_column(["1", "2", "3", "3"], Interval((2.0,))))
    before, other = document.table.columns
    after, same = cells.fill_cells(document, [0], [0], " 900 ").table.columns
    assert (after.cell(0), after.scale) == ("900", Interval((2.0,)))
    assert same is other
    assert after.rows is before.rows
    assert cells.fill_cells(document, [0], [0], "1") is document


@pytest.mark.parametrize(
    ("texts", "once", "twice"),
    [(["no", "yes"], "yes", "no"), (["0", "0"], "1", "0"), (["", ""], "X", ""), (["True", "True"], "False", "True")],
)
def test_a_toggled_cross_keeps_the_spelling_of_its_column(texts, once, twice):
    document = cells.toggle_cells(one_column(texts, Binary()), [0], [0])
    assert column_of(document) == [once, texts[1]]
    assert column_of(cells.toggle_cells(document, [0], [0])) == [twice, texts[1]]


@pytest.mark.parametrize(
    ("scale", "texts", "typed", "offer", "wider"),
    [
        (Ordinal(("low", "high")), ["low"], "medium", "Add the Level", Ordinal(("low", "medium", "high"))),
        (Ordinal(("z", "a")), ["z"], "m", "Add the Level", Ordinal(("z", "a", "m"))),
        (Ordinal((0, 1, 4)), ["0"], "2", "Add the Level", Ordinal((0, 1, 2, 4))),
        (Binary(), ["", ""], "red", "Change the Scale to Nominal", Nominal()),
        (
            Number((2.0,)),
            ["1", "3"],
            "2,5",
            "Read the Whole Column in This Spelling",
            Number((2.0,), "up", Notation(",")),
        ),
    ],
)
def test_a_value_outside_its_scale_is_refused_with_an_offer(scale, texts, typed, offer, wider):
    document = one_column(texts, scale)
    with pytest.raises(OutsideScaleError, match=f"Column “c”: “{typed}” is n") as refusal:
        cells.fill_cells(document, [0], [0], typed)
    assert refusal.value.offer == offer
    (column,) = cells.fill_cells(document, [0], [0], typed, widen=True).table.columns
    assert (column.cell(0), column.scale) == (typed, wider)


def test_a_pasted_block_grows_the_table_and_gives_empty_columns_a_scale():
    table = cells.paste_block(
        rows_and_columns.new_document(2, 2), 1, 1, [["x", "red", "1"], ["", "dark red", "5"], ["x"]]
    ).table
    assert cells_of(table) == [[""] * 4, ["", "x", "red", "1"], ["", "", "dark red", "5"], ["", "x", "", ""]]
    assert [column.scale.kind for column in table.columns] == ["binary", "binary", "nominal", "number"]


def test_a_new_row_suits_a_table_without_a_mark_for_missing_cells():
    document = rows_and_columns.add_rows(one_column(["b", "b", "a"], Ordinal(("a", "b")), missing=frozenset()))
    assert column_of(document) == ["b", "b", "a", "a"]


def test_a_new_column_is_not_taken_for_a_removed_one_that_a_bookmark_mentions():
    document = panels()
    name = name_of(context_of(document).concept(having=["tree"]))
    document = rows_and_columns.remove_columns(replace(document, bookmarks=(Bookmark("trees", name),)), [4])
    assert lost_conditions(context_of(rows_and_columns.add_columns(document)), name) == list(name)


def test_names_are_kept_whole_and_attributes_apart():
    document = rows_and_columns.rename_row(
        rows_and_columns.rename_column(panels(), 0, " speech balloon "), 1, "second panel"
    )
    assert context_of(document).concept(having=["speech balloon", "wide"]).extent == ("second panel",)
    with pytest.raises(InputError, match="already an attribute “wide”"):
        rows_and_columns.rename_column(document, 0, "wide")


@given(tables(max_rows=6).map(Document) | crosses)
def test_clarifying_and_reducing_keep_the_shape_of_the_lattice_and_the_bookmarks(document):
    context = context_of(document)
    marked = [context.concept_of_rows(np.array([g], np.int32)) for g in range(document.table.height)]
    document = replace(document, bookmarks=tuple(Bookmark("", name_of(concept)) for concept in marked))
    for simplify in (clarify, reduce):
        simpler = simplify(document)
        assert nx.is_isomorphic(shape_of(simpler), shape_of(document))
        left = simpler.table.row_ids
        for concept, mark in zip(marked, simpler.bookmarks, strict=True):
            rows = concept_named(context_of(simpler), mark.concept).rows
            assert set(left[rows].tolist()) == set(concept.rows.tolist()) & set(left.tolist())


@given(crosses)
def test_a_reduced_table_has_a_row_and_a_column_for_each_irreducible_concept(document):
    shape, table = shape_of(document), reduce(document).table
    assert table.height == sum(degree == 1 for _, degree in shape.out_degree)
    assert len(table.columns) == sum(degree == 1 for _, degree in shape.in_degree)
    rows = [tuple(text == "X" for text in row) for row in cells_of(document.table)]
    clear = clarify(document).table
    assert (clear.height, len(clear.columns)) == (len(set(rows)), len(set(zip(*rows, strict=True))))


@given(crosses)
def test_transposing_turns_table_and_diagram_over(document):
    document = replace(document, style=replace(document.style, layout="layered"))
    shown = settle(document)
    turned = transpose(shown.document)
    assert_sound(turned.table)
    assert cells_of(turned.table) == [list(row) for row in zip(*cells_of(document.table), strict=True)]
    context = context_of(turned)
    for name, concept in zip(turned.visible, shown.diagram.concepts, strict=True):
        assert concept_named(context, name).extent == tuple(concept.intent)
    assert np.array_equal(turned.positions, shown.positions * (1, -1))


def test_only_a_table_of_crosses_is_transposed():
    with pytest.raises(InputError, match="column “c” is of kind nominal"):
        transpose(one_column(["a"], Nominal()))


def test_visible_concepts_follow_a_moved_cut():
    shown = settle(one_column(["1", "2", "3", "4", "5"], Number((2.0, 4.0))))
    moved = settle(set_scale(shown.document, 0, Number((2.0, 5.0))), shown)
    assert [concept.intent for concept in moved.diagram.concepts] == [{}, {"c": 2}, {"c": 5}]
    assert np.array_equal(moved.positions, shown.positions)


@pytest.mark.parametrize(
    ("scale", "relation", "operand", "offered"),
    [
        (Number((2.0,)), ">=", "2.5", Number((2.0, 2.5))),
        (Number((2.0,)), "<", "2", Interval((2.0,))),
        (Number((2.0,), "down"), "<=", "1", Number((1.0, 2.0), "down")),
        (Interval((2.0,)), "<", "3", Interval((2.0, 3.0))),
        (Number((2.0,)), "<=", "2", Interval((2.0, 3.0))),
        (Number((1.0,), "down"), ">=", "3", Interval((2.0, 3.0))),
        (Number((2.0, 3.0)), "=", "2", Interval((2.0, 3.0))),
        (Interval((2.0,)), ">", "2", Interval((2.0, 3.0))),
        (Interval((2.0,)), ">=", "many", None),
        (Nominal(), ">=", "3", None),
    ],
)
def test_a_condition_is_offered_where_a_cut_gives_it(scale, relation, operand, offered):
    condition = Condition(0, CellCondition(relation, operand))
    document = offer_condition(one_column(["1", "2", "3"], scale), condition)
    assert (document and document.table.columns[0].scale) == offered
    assert document is None or len(context_of(document).vocabulary.bits([condition]))


@pytest.mark.parametrize(
    ("scale", "texts", "row", "cuts"),
    [
        (Number(()), ["4", "", ""], 1, (6,)),
        (Number((2,), "down"), ["4", "2", ""], 2, (2, 4)),
        (Number((10, 20)), ["4", "", ""], 1, (10, 20)),
        (Number((10, 20)), ["", ""], 1, (10, 20)),
        (Number((4,)), ["4", "2", "4", ""], 0, (4,)),
    ],
)
def test_only_a_column_with_a_cut_at_each_value_gets_one_for_a_newly_filled_cell(scale, texts, row, cuts):
    document = Document(Table(np.arange(len(texts), dtype=np.int32), (Column.from_cells(0, "legs", texts, scale),)))
    for edited in (cells.fill_cells(document, [row], [0], "6"), cells.paste_block(document, row, 0, [["6"]])):
        assert edited.table.columns[0].scale == replace(scale, cuts=cuts)


AWKWARD = ["", "a", "-", "-5", "=1+1", "'=x", "'", '"', '"q" r', "a\tb", "a\nb", "a,b", "a;b", "| x |", "#", "?"]


@given(
    st.integers(1, 3).flatmap(lambda n: st.lists(st.tuples(*[st.sampled_from(AWKWARD)] * n), min_size=1, max_size=3))
)
def test_cells_that_are_copied_are_pasted_as_they_were(rows):
    def table_of(rows):
        columns = (Column.from_cells(m, f"c{m}", texts, Nominal()) for m, texts in enumerate(zip(*rows, strict=True)))
        return Table(np.arange(len(rows), dtype=np.int32), tuple(columns))

    source, target = table_of(rows), table_of([["old"] * len(row) for row in rows])
    text = as_text(source, source.row_ids, source.columns, with_names=False)
    assert cells_of(cells.paste_text(Document(target), ([0], [0]), text).table) == cells_of(source)
