"""The numbers by which a paper's diagram and its list of concepts refer to each other."""

from collections.abc import Sequence

from goscl_gui.model.concept import Concept


def concept_numbers(concepts: Sequence[Concept]) -> list[int]:
    """Number concepts from 1, the largest first, and equals in the order of their conditions.

    So neither the method nor the layout matters, and a concept has the same number in every iceberg.

    >>> from goscl_gui.model.context import Context
    >>> context = Context.from_array([[1, 0], [0, 1]])
    >>> concept_numbers([context.bottom, context.concept(["2"]), context.top, context.concept(["1"])])
    [4, 3, 1, 2]
    """
    ranked = sorted(concepts, key=lambda concept: (-concept.support, concept.bits.tolist()))
    number_of = {concept: number for number, concept in enumerate(ranked, 1)}
    return [number_of[concept] for concept in concepts]
