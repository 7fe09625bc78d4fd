import tracemalloc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.document.lexicon import Lexicon, Name, reworded
from goscl_gui.document.names import NO_OBJECTS, concepts_named, name_of, names_of
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.vocabulary import Condition, Vocabulary
from tests.oracle import random_matrix, tables

OPERANDS = st.sampled_from([-2, -1, 0, -0.0, 1, 1.0, 1.5, 2**53 + 1, 2.0**53, "1", "", "a b", "\ud800"])
CONDITIONS = st.builds(Condition, st.integers(0, 1), st.builds(CellCondition, st.sampled_from(["=", ">="]), OPERANDS))


@given(st.lists(CONDITIONS, min_size=1, max_size=3), st.data())
def test_names_are_equal_just_if_their_sets_of_conditions_are(conditions, data):
    others = data.draw(st.lists(st.sampled_from(conditions) | CONDITIONS, max_size=4))
    name = Lexicon.of([*others, *conditions]).name(len(others) + np.arange(len(conditions)))
    assert set(name) == set(conditions)
    assert (len({name, Name.of(others)}) == 1) == (set(conditions) == set(others))


@given(st.lists(st.lists(CONDITIONS, max_size=4), max_size=3), st.dictionaries(CONDITIONS, st.none() | CONDITIONS))
def test_rewording_changes_each_condition_of_each_name(lists, changes):
    found = reworded([Name.of(conditions) for conditions in lists], lambda each: changes.get(each, each))
    assert found == [Name.of(list({changes.get(each, each) for each in conditions} - {None})) for conditions in lists]


@given(tables())
def test_concepts_that_are_named_together_get_their_own_names_and_are_found_again(table):
    context = goscl.Context.from_table(table)
    concepts = list(goscl.build(context))
    names = names_of(context, concepts)
    assert [set(name) for name in names] == [set(name_of(concept)) for concept in concepts]
    for name, concept in zip(names, concepts, strict=True):
        assert name == (Name.of(context.vocabulary.conditions(concept.bits)) if concept.support else NO_OBJECTS)
    assert concepts_named(context, names) == concepts
    again = goscl.Context.from_table(table)
    assert concepts_named(again, names) == list(goscl.build(again))


def test_a_wide_lattice_is_named_with_one_look_at_each_condition_and_a_few_bytes_for_each_use(monkeypatch):
    context = goscl.Context.from_array(random_matrix(7, 2000, 0.8))
    concepts = list(goscl.build(context))
    looks = []
    for method in ("condition", "bits"):
        plain = getattr(Vocabulary, method)
        monkeypatch.setattr(Vocabulary, method, lambda *given, plain=plain: looks.append(1) or plain(*given))
    tracemalloc.start()
    names = names_of(context, concepts)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert concepts_named(context, names) == concepts
    assert len(looks) <= 2 * 2000 + 1
    assert held < 10 * sum(len(concept.bits) for concept in concepts)
