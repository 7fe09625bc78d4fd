from itertools import combinations

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.analysis import descriptions
from goscl_gui.analysis.descriptions import describe_by_bits, shortest_description


def gives(concept, bits):
    return len(concept.context.incidence.extent(np.array(bits, np.int32))) == concept.support


def random_concepts(seed):
    levels = np.random.default_rng(seed).integers(0, 2 + seed % 2, (14, 6))
    return goscl.build(goscl.Context.from_array(levels))


@pytest.mark.parametrize("seed", range(4))
def test_a_description_is_a_smallest_generator_with_the_most_preferred_bits(seed):
    for concept in list(random_concepts(seed))[::3]:
        preferred = set(concept.bits[::2].tolist())
        found = describe_by_bits(concept, sorted(preferred))
        bits = concept.bits.tolist()
        assert concept.context.concept(having=found.phrases) == concept
        assert not len(found.bits) or not any(gives(concept, few) for few in combinations(bits, len(found.bits) - 1))
        as_short = [some for some in combinations(bits, len(found.bits)) if gives(concept, some)]
        assert len(preferred & set(found.bits.tolist())) == max(len(preferred & set(some)) for some in as_short)


def test_a_search_that_is_cut_short_still_gives_a_minimal_generator(monkeypatch):
    monkeypatch.setattr(descriptions, "_MOST_STEPS", 1)
    for concept in random_concepts(2):
        bits = shortest_description(concept).bits.tolist()
        assert gives(concept, bits)
        assert not bits or not any(gives(concept, fewer) for fewer in combinations(bits, len(bits) - 1))


def test_descriptions_on_every_kind_of_scale_are_read_back():
    context = goscl.load("sample:solar-system")
    for concept in goscl.build(context):
        assert context.concept(having=shortest_description(concept).phrases) == concept


def test_preferred_conditions_come_first_and_those_not_met_are_passed_over():
    panels = goscl.load("sample:panels")
    concept = panels.concept(having=["wide", "tree"])
    preferred = panels.vocabulary.read(["high", "tree", "medium"])
    assert shortest_description(concept, preferred).phrases == ["tree", "medium"]


def test_given_conditions_are_not_repeated():
    panels = goscl.load("sample:panels")
    concept = panels.concept(having=["high", "tree"])
    assert shortest_description(concept, given=panels.vocabulary.read("tree")).phrases in (["balloon"], ["high"])
    assert shortest_description(concept, given=panels.vocabulary.read(["tree", "high"])).phrases == []
