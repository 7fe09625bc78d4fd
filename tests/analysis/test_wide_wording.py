import numpy as np

import goscl_gui as goscl
from goscl_gui.analysis.neighbour_list import NeighbourList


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
