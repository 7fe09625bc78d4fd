import numpy as np

from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.view import View
from goscl_gui.model.context import Context
from tests.oracle import random_matrix


def test_repeated_rows_leave_supports_and_covers_of_many_introducers_exact():
    rows = random_matrix(150, 10, 0.5)
    matrix = np.repeat(rows, np.arange(150) % 4 + 1, axis=0)
    context = Context.from_array(np.column_stack((matrix, np.zeros(len(matrix), bool))))
    diagram = choose(Request(context, View("aoc"))).diagram
    concepts = diagram.concepts
    assert diagram.supports.tolist() == [len(context.incidence.extent(concept.bits)) for concept in concepts]
    assert len(set(diagram.edges[~diagram.covers, 0])) > 32
    assert diagram.covers.tolist() == [concepts[v] in context.successors(concepts[u]) for u, v in diagram.edges]
