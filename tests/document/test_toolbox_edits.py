import json
from dataclasses import replace
from random import Random
from zipfile import ZipFile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.document.document import Document
from goscl_gui.document.edits import constructions
from goscl_gui.document.edits.exploration import (
    exploration_of,
    first_cells,
    start_exploring,
    stop_exploring,
    with_exploration,
)
from goscl_gui.document.edits.rows_and_columns import add_columns, remove_columns
from goscl_gui.document.open_document import open_source
from goscl_gui.document.outputs.table_export import table_to_export
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import context_of, settle
from goscl_gui.model.context import Context
from goscl_gui.sources.read import ReadOptions
from tests.analysis.test_exploration import answer_as_the_table, basis_of, sides
from tests.oracle import tables


@settings(max_examples=25)
@given(tables(max_rows=4, max_columns=3), st.integers(0, 999))
def test_a_document_takes_the_counterexamples_and_ends_with_the_hidden_basis(tmp_path_factory, table, seed):
    hidden, chance = Context.from_table(table), Random(seed)
    document = start_exploring(Document(table), from_no_objects=True)
    while (state := exploration_of(document)).question is not None or state.open_questions:
        if state.question is not None:
            assert set(first_cells(document, state.question)) == set(hidden.attributes)
        document = with_exploration(document, state, answer_as_the_table(state, table, chance))
    save_project(path := tmp_path_factory.mktemp("exploration") / "p.goscl", document)
    resumed = exploration_of(load_project(path).document)
    assert (resumed.question, resumed.answers) == (None, state.answers)
    assert basis_of(resumed, hidden) == sides(goscl.rules(hidden, 0))
    drawn = context_of(document)
    for name in drawn.objects:
        assert drawn.concept([name]).extent == state.context.concept([name]).extent
    if all(scale.cells_are_crosses for scale in drawn.vocabulary.scales):
        stopped = context_of(stop_exploring(document))
        assert all(stopped.concept([name]).extent == drawn.concept([name]).extent for name in drawn.objects)


def test_the_diagram_gives_an_unknown_cell_what_the_premise_and_the_rules_say():
    def crosses(shown):
        return set(shown.context.concept(["new"]).phrases)

    document = start_exploring(open_source("sample:quadrilaterals", ReadOptions()).document)
    state = exploration_of(document)
    state_after = state.accepted().accepted().refuted("new", {"mirror axis": False, "two parallel pairs": True})
    before = settle(with_exploration(document, state, state_after))
    assert crosses(before) == {"two parallel pairs", "perpendicular diagonals"}

    state = exploration_of(before.document)
    state_after = state.given("two parallel pairs -> parallel pair")
    assert settle(with_exploration(before.document, state, state.postponed()), before).context is before.context
    after = settle(with_exploration(before.document, state, state_after), before)
    assert crosses(after) == {"parallel pair", "two parallel pairs", "perpendicular diagonals"}
    assert crosses(settle(stop_exploring(after.document), after)) == crosses(after)
    exported, _ = table_to_export(after.document)
    assert set(Context.from_table(exported).concept(["new"]).phrases) == crosses(after)
    assert exported.labelled_columns()["equal sides"].cell(exported.height - 1) == "?"


@pytest.mark.parametrize("said_by", ["the premise", "a rule"])
def test_an_unknown_cell_can_be_given_a_category_that_only_a_row_set_aside_has(said_by):
    frame = pd.DataFrame({"colour": ["red", "blue"], "sweet": [False, True], "round": [True, False]})
    table = Context.from_frame(frame, {"columns": {"colour": {"kind": "nominal"}}}).table
    document = start_exploring(Document(table), from_no_objects=True)
    state = exploration_of(document)
    if said_by == "a rule":
        after = state.given("sweet -> colour = blue").refuted("plum", {"sweet": True, "round": False})
    else:
        after = state.refuted("tomato", {"colour": "red", "sweet": False, "round": False})
        after = after.refuted("lime", {"colour": "green", "sweet": False, "round": False})
        while "colour = blue" not in after.question.premise_phrases:
            after = after.accepted()
        after = after.refuted("plum", {})
    drawn = context_of(with_exploration(document, state, after))
    assert drawn.concept(having=["colour = blue"]).extent == ("plum",)


def test_an_unknown_cell_is_not_drawn_as_a_missing_one():
    frame = pd.DataFrame({"size": ["small", "large"], "sweet": [True, True]})
    schema = {"columns": {"size": {"kind": "ordinal", "levels": ["small", "large"]}, "sweet": {"kind": "binary"}}}
    before = Context.from_frame(frame, schema)
    document = start_exploring(Document(before.table))
    state = exploration_of(document)
    drawn = context_of(with_exploration(document, state, state.refuted("lime", {"sweet": False})))
    assert list(drawn.vocabulary.scales) == list(before.vocabulary.scales)
    assert drawn.concept(["lime"]).support == 3


@pytest.fixture
def answered():
    document = start_exploring(open_source("sample:panels", ReadOptions()).document)
    state = exploration_of(document)
    return with_exploration(document, state, state.given("medium, tree -> wide"))


def test_a_rule_on_a_removed_column_never_comes_to_mean_a_new_one(answered):
    edited = add_columns(remove_columns(answered, [answered.table.columns[-1].id]))
    assert (len(exploration_of(answered).knowledge.rules), exploration_of(edited).knowledge.rules) == (1, [])


@pytest.mark.parametrize("answer", [{"answer": "maybe", "premise": []}, {"answer": "counterexample", "premise": [1]}])
def test_damaged_answers_are_refused(answered, tmp_path, answer):
    save_project(tmp_path / "p.goscl", replace(answered, exploration=None))
    with ZipFile(tmp_path / "p.goscl", "a") as archive:
        archive.writestr("exploration/answers.jsonl", json.dumps([answer]))
    with pytest.raises(goscl.InputError, match="damaged"):
        load_project(tmp_path / "p.goscl")


@settings(max_examples=20)
@given(tables(), st.integers(0, 7), st.integers(0, 4))
def test_apposition_and_subposition_keep_cells_and_scales(table, row, column):
    def contents(made):
        columns = [(c.name, c.scale, [c.cell(g) for g in range(made.height)]) for c in made.columns]
        return list(made.objects), columns

    left = replace(table, columns=table.columns[:column])
    right = replace(table, columns=table.columns[column:]).take(table.row_ids[::-1])
    assert contents(constructions.apposition(Document(left), Document(right))) == contents(table)
    lower = replace(table, columns=table.columns[::-1]).take(table.row_ids[row:])
    stacked = constructions.subposition(Document(table.take(table.row_ids[:row])), Document(lower))
    assert contents(stacked) == contents(table)


def test_a_subposition_keeps_what_each_table_takes_for_missing():
    def document_of(cells, marks):
        table = goscl.Context.from_frame(
            pd.DataFrame({"land": cells}), {"columns": {"land": {"kind": "nominal"}}}
        ).table
        return Document(replace(table, columns=(replace(table.columns[0], missing=frozenset(marks)),)))

    stacked = constructions.subposition(document_of(["DE", "FR"], {"", "NA"}), document_of(["NA", "-9"], {"", "-9"}))
    assert set(stacked.known_cells(stacked.columns[0]).values) == {"DE", "FR", "NA"}
    with pytest.raises(goscl.InputError, match="“-9” marks a missing cell in one table"):
        constructions.subposition(document_of(["DE", "-9"], {""}), document_of(["FR", "-9"], {"", "-9"}))
