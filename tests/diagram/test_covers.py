import numpy as np

from goscl_gui.diagram.graph import UPPER
from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.view import View
from goscl_gui.model.context import Context
from tests.oracle import random_matrix


def test_repeated_rows_leave_supports_and_covers_of_many_introducers_exact():
    one_to_four_times = np.arange(150) % 4 + 1
    matrix = np.repeat(random_matrix(150, 10, 0.5), one_to_four_times, axis=0)
    empty_column = np.zeros(len(matrix), bool)
    context = Context.from_array(np.column_stack((matrix, empty_column)))

    diagram = choose(Request(context, View("aoc"))).diagram

    concepts = diagram.concepts
    assert diagram.supports.tolist() == [len(context.incidence.extent(concept.bits)) for concept in concepts]
    # With so many nodes to test, equal rows are merged first.
    assert len(set(diagram.edges[~diagram.covers, UPPER])) > 32
    assert diagram.covers.tolist() == [
        concepts[lower] in context.successors(concepts[upper]) for upper, lower in diagram.edges
    ]
