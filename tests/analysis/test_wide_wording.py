import numpy as np

import goscl_gui as goscl
from goscl_gui.analysis.neighbour_list import NeighbourList
from tests.oracle import random_matrix


def test_a_line_about_very_many_columns_names_the_first_and_counts_the_others():
    context = goscl.Context.from_array(np.array([[2], [1], [0]]).repeat(1500, axis=1))
    middle, lowest = context.concept(["2"]), context.concept(["1"])
    assert middle.summary(2) == "1 ≥ 1, 2 ≥ 1 and conditions on 1,498 more columns"
    ending = " and conditions on 1,470 more columns"
    first = [", ".join(f"{m} ≥ {level}" for m in range(1, 31)) for level in range(3)]
    assert NeighbourList(context.successors(middle)).sentence(0) == f"adds {first[2]}{ending}"
    assert NeighbourList(context.predecessors(middle)).sentence(0) == f"drops {first[1]}{ending}"
    assert NeighbourList(context.predecessors(lowest)).sentence(0) == f"loosens to {first[1]}{ending}"


def test_many_bits_of_few_columns_are_counted_as_conditions():
    context = goscl.Context.from_array(np.array([[900], [0]]).repeat(3, axis=1))
    assert context.concept(["1"]).summary(2) == "1 ≥ 900, 2 ≥ 900 and 1 more"


def test_a_main_group_counts_all_that_its_objects_share_and_claims_nothing_that_chance_explains():
    found = goscl.findings(goscl.Context.from_array(random_matrix(12, 3000, 0.3)))
    assert "none stands out" in found.remark
    for finding in found:
        more = len(finding.concept.phrases) - len(finding.where) - 3
        assert f" and {more:,} more." in finding.sentence
        assert "chance" not in finding.sentence


def test_the_lift_of_a_main_group_is_said_of_all_its_conditions_together():
    found = goscl.findings(goscl.Context.from_array((np.arange(200) < 40)[:, None].repeat(6, axis=1)))
    assert found[0].sentence == (
        "40 objects (20%) have 1. All of them also have 2, 3, 4 and 2 more. "
        "That combination is over 100 times as common as chance would make it."
    )
