"""A concept's name: its strongest conditions, which keep their meaning when the table is edited."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from goscl_gui.analysis.findings.question import Question
from goscl_gui.cancellation import checkpoint
from goscl_gui.document.lexicon import Lexicon, Name, Pool
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.vocabulary import Condition

_NEVER_MET = Condition(-1, CellCondition(""))
NO_OBJECTS = Name.of([_NEVER_MET])
"""The name of a bottom without objects, which stays the bottom whatever conditions come and go."""


def name_of(concept: Concept) -> Name:
    """Name one concept. For many, `names_of` is far quicker."""
    return Name.of(concept.context.vocabulary.conditions(concept.bits)) if concept.support else NO_OBJECTS


def names_of(context: Context, concepts: Sequence[Concept]) -> list[Name]:
    """Name concepts of one context. Each bit is put into words once, however many of them have it."""
    words = context.vocabulary
    is_used = np.zeros(context.incidence.width, np.bool_)
    for concept in concepts:
        checkpoint()
        if concept.support:
            is_used[concept.bits] = True
    used = np.flatnonzero(is_used).tolist()
    place_of_bit = np.cumsum(is_used) - 1
    lexicon = Lexicon(map(words.condition, used))
    weaker = stacked(map(words.next_weaker, used), len(is_used))
    is_strongest = np.zeros_like(is_used)

    def name(concept: Concept) -> Name:
        checkpoint()
        bits = concept.bits
        is_strongest[bits] = True
        is_strongest[weaker.take(place_of_bit[bits]).bits] = False
        return lexicon.name(place_of_bit[bits[is_strongest[bits]]])

    return [name(concept) if concept.support else NO_OBJECTS for concept in concepts]


def _bits_of(context: Context, condition: Condition) -> Indices | None:
    """Encode a condition, unless the context can no longer express it."""
    checkpoint()
    try:
        return context.vocabulary.bits([condition])
    except (KeyError, InputError):
        return None


def lost_conditions(context: Context, conditions: Iterable[Condition]) -> list[Condition]:
    """Return those of a name's conditions, or of any others, that the context can no longer express."""
    return [each for each in conditions if each != _NEVER_MET and _bits_of(context, each) is None]


def question_in(context: Context, question: Question) -> Question:
    """Return a question without the conditions that the context can no longer express."""
    lost = lost_conditions(context, question.within)
    return replace(question, within=tuple(each for each in question.within if each not in lost))


def concepts_named(context: Context, names: Sequence[Name]) -> list[Concept]:
    """Close names again, leaving out the conditions that are lost."""
    pool = Pool(names)
    encoded = (_bits_of(context, condition) for condition in pool.conditions)
    bits = stacked((() if each is None else each for each in encoded), context.incidence.width)
    return [
        context.bottom if name == NO_OBJECTS else context.concept_of_bits(bits.take(pool.places(name)).bits)
        for name in names
    ]


def concept_named(context: Context, name: Name) -> Concept:
    """Close one name again. For many, `concepts_named` is far quicker."""
    return concepts_named(context, [name])[0]


def carried_over(context: Context, concept: Concept) -> Concept:
    """Return what a concept, perhaps of the context before an edit, is in this one."""
    return concept if concept.context is context else concept_named(context, name_of(concept))
