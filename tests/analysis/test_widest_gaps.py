import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.analysis import widest_gaps
from goscl_gui.analysis.stability import measure_all, stability_of
from goscl_gui.analysis.widest_gaps import clearly_most_stable
from goscl_gui.diagram.views import stable
from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.view import View


def skewed(seed, height):
    """Levels of uneven frequencies, with a column twice, one that all have, and two that exclude each other."""
    random = np.random.default_rng(seed)
    levels = random.binomial(2, random.random(4), (height, 4))
    side = random.random(height) < 0.3
    return goscl.Context.from_array(np.column_stack((levels, levels[:, 0], np.ones(height), side, ~side)).astype(int))


@pytest.mark.parametrize("seed", range(12))
def test_the_concepts_are_the_most_stable_of_the_built_lattice(monkeypatch, seed):
    monkeypatch.setattr(widest_gaps, "_NODES_PER_CONCEPT", 2000)
    height = (25, 300, 3000)[seed % 3]
    support = (0, height // 4)[seed % 2]
    context = skewed(seed, height)
    lattice = goscl.build(context, min_support=support)
    indices = np.sort(measure_all(lattice).low[lattice.supports > 0])[::-1]
    for count in (1, 5, 9):
        found = clearly_most_stable(context, count, support)
        assert len(set(found)) == count
        assert all(concept == context.concept_of_bits(concept.bits) and concept.support >= support for concept in found)
        assert sorted((stability_of(concept).low for concept in found), reverse=True) == pytest.approx(indices[:count])


def test_it_leaves_to_an_iceberg_what_gaps_cannot_tell():
    assert clearly_most_stable(goscl.Context.from_array(1 - np.eye(20)), 3) is None
    assert clearly_most_stable(goscl.Context.from_array(np.tri(5)), 2) is None
    assert clearly_most_stable(goscl.Context.from_array(np.eye(3)), 9) is None


def test_the_view_of_a_large_table_has_the_same_concepts_and_names_no_support(monkeypatch):
    request = Request(skewed(0, 3000), View("stable", count=6))
    built = choose(request)
    monkeypatch.setattr(stable, "_LARGE_TABLE", 0)
    found = choose(request)
    assert found.diagram.concepts == built.diagram.concepts
    assert found.view == request.view != built.view
