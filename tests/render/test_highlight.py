import goscl_gui as goscl
from goscl_gui.diagram.graph import Diagram
from goscl_gui.render.screen.overlays import highlighted


def test_a_pentagon_lights_what_lies_within_it_and_its_two_sides_all_above_and_below():
    lattice = goscl.build(goscl.load("sample:solar-system"))
    diagram = Diagram(lattice.context, lattice)
    five = goscl.structure(lattice).witness.concepts
    join, _, a, c, meet = five

    def lit(concepts):
        nodes, edges = highlighted(diagram, [diagram.node_of[concept] for concept in concepts])
        assert nodes[diagram.edges[edges]].all()
        return {concept for concept, is_lit in zip(diagram.concepts, nodes, strict=True) if is_lit}

    assert lit(five) == {each for each in lattice if meet <= each <= join}
    assert lit([a, c]) == {each for each in lattice if each <= a or a <= each or each <= c or c <= each}
