"""A project that was written in format version 2, with each of that version's additions. It is never written again."""

from pathlib import Path

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.document.edits.exploration import exploration_of
from goscl_gui.document.names import concept_named
from goscl_gui.document.project.project_file import load_project
from goscl_gui.document.shown import settle


@pytest.fixture(scope="module")
def shown():
    document, _, notes = load_project(Path(__file__).with_name("version-2.goscl"))
    assert notes == ()
    return settle(document)


def test_its_cells_meet_the_conditions_that_they_met(shown):
    context = shown.context
    rows = {name: "; ".join(context.concept(objects=[name]).phrases) for name in ("Ada", "Bo", "Cy", "Di")}
    assert rows == {
        "Ada": "tame; view = Agree; cost ≤ low; age < 20; warm ≥ 0.3; travel has Bus; travel has Car, van; "
        "pair ≥ (0,1); born < 2000-01-01",
        "Bo": "not tame; view = Agree; 20 ≤ age < 32; warm ≥ 0.7; travel has Bus; pair ≥ (1,2); born ≥ 2000-01-01",
        "Cy": "cost ≤ med; age ≥ 32; warm ≥ 1; travel has Car, van; pair ≥ (1,0); born < 2000-01-01",
        "Di": "tame; view = Disagree; cost ≤ low; travel has Bike; travel has Bus; born ≥ 2000-01-01",
    }
    assert len(goscl.build(context)) == 23
    assert [(column.name, column.header) for column in shown.table.columns if column.header] == [("cost", "price")]


def test_its_cards_stand_where_they_stood(shown):
    document = shown.document
    assert (document.has_cards, len(document.expanded), len(document.offered)) == (True, 1, 3)
    assert document.positions[[0, -1]].tolist() == [[-173, 31.5], [227, 407.5]]
    assert document.dragged == {document.visible[-1]}


def test_it_keeps_the_outcome_the_path_and_the_questions(shown):
    document, context = shown.document, shown.context

    def phrases(conditions):
        return [context.vocabulary.phrase(condition) for condition in conditions]

    assert np.array_equal(shown.outcome.values, [1, 0, 1, np.nan, 0], equal_nan=True)
    assert (document.style.title, document.style.noun) == ("Who wins", "players")
    assert (phrases(document.walk.path), document.walk.successors_only) == (["cost ≤ med", "not tame"], True)
    assert [concept_named(context, pin).extent for pin in document.walk.pins] == [("Bo", "Cy")]
    assert [concept_named(context, mark.concept).extent for mark in document.bookmarks] == [("Bo", "Ed")]
    question = document.question
    assert (question.depth, question.count, question.min_support) == (2, 4, 1)
    assert (phrases(question.within), phrases(question.tuned)) == (["view ≥ Neutral"], ["age < 20"])
    assert document.reading_notes == ("A note on the reading.",)
    (accepted,) = exploration_of(document).implications
    assert str(accepted) == "born < 2000-01-01 → cost ≤ med, warm ≥ 0.3, travel has Car, van"
