from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.exploration import state as states
from goscl_gui.analysis.implications.derivation import verdict_on
from goscl_gui.model.context import Context
from tests.oracle import random_matrix, tables


def answer_as_the_table(state, table, chance=None):
    """With `chance`, also postpone now and then, and keep some cells unknown."""
    hidden = Context.from_table(table)
    if state.question is None:
        return state.resumed()
    if chance and chance.random() < 0.2:
        return state.postponed()
    rows = verdict_on(hidden, state.question.implication).counterexample_rows
    if len(rows) == 0:
        return state.accepted()
    cells = {column.name: column.cell(rows[0]).replace("?", "NA") for column in table.attributes}
    some = {name: cell for name, cell in cells.items() if chance and chance.random() < 0.6}
    try:
        return state.refuted(hidden.objects[rows[0]], some)
    except goscl.InputError:
        return state.refuted(hidden.objects[rows[0]], cells)


def ask_the_table(state, table, chance=None):
    while state.question is not None or state.open_questions:
        state = answer_as_the_table(state, table, chance)
    return state


def sides(rules):
    return sorted(repr((rule.premise, rule.conclusion if rule.support else None)) for rule in rules)


def basis_of(state, hidden):
    """The accepted questions, in the form of `sides`."""
    pairs = [(each.premise, each.conclusion) for each in state.implications]
    return sorted(repr((p, c if hidden.concept(having=p).support else None)) for p, c in pairs)


@settings(max_examples=60)
@given(tables(max_rows=5, max_columns=3), st.integers(0, 3))
def test_a_hidden_table_as_the_expert_gives_its_canonical_basis(table, known):
    hidden = Context.from_table(table)
    state = ask_the_table(goscl.exploration(hidden, objects=hidden.objects[:known]), table)
    assert basis_of(state, hidden) == sides(goscl.rules(hidden, 0))
    assert len(goscl.build(state.context)) == len(goscl.build(hidden))
    accepted = [answer for answer in state.answers if getattr(answer, "standing", "") == "accepted"]
    assert len(accepted) == len(state.implications)


@settings(max_examples=40)
@given(tables(max_rows=5, max_columns=3), st.integers(0, 999))
def test_postponing_and_unknown_cells_end_with_the_same_basis(table, seed):
    hidden = Context.from_table(table)
    state = ask_the_table(goscl.exploration(hidden, objects=[]), table, Random(seed))
    assert basis_of(state, hidden) == sides(goscl.rules(hidden, 0))


def test_the_background_is_never_asked():
    hidden = Context.from_array(random_matrix(8, 6, 0.5))
    basis = goscl.rules(hidden, 1)
    state = goscl.exploration(hidden, background=basis[:3])
    while state.question is not None:
        state = state.accepted()
    assert basis_of(state, hidden) == sorted(set(sides(goscl.rules(hidden, 0))) - set(sides(basis[:3])))


@pytest.fixture
def animals():
    import pandas as pd

    columns = {"size": ["small", "large"], "home": ["air", "sea"], "flies": [True, False]}
    schema = {
        "size": {"levels": ["small", "medium", "large"]},
        "home": {"kind": "nominal"},
        "flies": {"kind": "binary"},
    }
    return Context.from_frame(pd.DataFrame(columns, index=["wren", "whale"]), {"columns": schema})


def test_a_counterexample_may_bring_a_new_category_or_an_empty_cell(animals):
    state = goscl.exploration(animals)
    assert state.question.text == "Does every object with “flies” also have “home = air”?"
    state = state.refuted("bat", {"home": "cave", "size": ""})
    assert state.context.concept(["bat"]).intent == {"home": "cave", "flies": True}
    assert state.context.concept(["wren"]).intent == {"size": "small", "home": "air", "flies": True}


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"flies": False, "home": "sea"}, "lacks “flies” of the premise"),
        ({"home": "air"}, "must be known to lack “home = air”"),
        ({"home": None}, "must be known to lack “home = air”"),
        ({"home": "sea", "size": "large"}, "breaks the given rule “flies, size ≥ large → never together”"),
        ({"size": "huge"}, "“huge” is not among the levels"),
        ({"hme": "sea"}, "Did you mean “home”"),
    ],
)
def test_a_bad_counterexample_is_refused_with_the_reason(animals, cells, reason):
    state = goscl.exploration(animals, "flies, size >= large -> never")
    with pytest.raises(goscl.InputError, match=reason):
        state.refuted("x", cells)


def test_a_background_that_the_table_breaks_is_refused(animals):
    with pytest.raises(goscl.InputError, match="“whale” is a counterexample"):
        goscl.exploration(animals, ["size >= medium -> flies"])


def test_a_postponed_question_comes_again_and_any_answer_can_be_taken_back(animals):
    start = goscl.exploration(animals)
    state, asked = start.postponed(), []
    while state.question is not None:
        asked.append(str(state.question))
        state = state.accepted()
    assert asked.index(str(start.question)) > 0
    assert str(start.accepted().accepted().without(0).question) == str(start.question)
    state = start
    while state.question is not None:
        state = state.postponed()
    assert (state.implications, str(state.open_questions[0])) == ([], str(start.question))


def test_a_long_search_reports_and_has_a_limit(monkeypatch):
    monkeypatch.setattr(states, "MAX_STEPS", 600)
    shares = []
    with pytest.raises(goscl.LimitError, match="next 600 concepts"):
        _ = goscl.exploration(Context.from_array(~np.eye(10, dtype=bool)), progress=shares.append).question
    assert shares == [0, 0.25, 0.5]
