"""A concept's name: its strongest conditions, which keep their meaning when the table is edited."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.analysis.findings.question import Question
from goscl_gui.cancellation import checkpoint
from goscl_gui.document.lexicon import Lexicon, Name, Pool, key_of
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.vocabulary import Condition, Vocabulary

_NEVER_MET = Condition(-1, CellCondition(""))
NO_OBJECTS = Name.of([_NEVER_MET])
"""The name of a bottom without objects, which stays the bottom whatever conditions come and go."""


class _Named:
    """What is known of a vocabulary's bits since they were first named. A wide table's concept has many thousands."""

    def __init__(self) -> None:
        self.conditions: dict[int, Condition] = {}
        self.keys: dict[int, bytes] = {}
        self.bits_of_lexicon: WeakKeyDictionary[Lexicon, Indices] = WeakKeyDictionary()


_named: WeakKeyDictionary[Vocabulary, _Named] = WeakKeyDictionary()


def _lexicon_of(words: Vocabulary, bits: Indices) -> Lexicon:
    """List the conditions of some distinct bits."""
    named = _named.setdefault(words, _Named())
    listed = bits.tolist()
    for bit in filterfalse(named.keys.__contains__, listed):
        checkpoint()
        named.conditions[bit] = words.condition(bit)
        named.keys[bit] = key_of(named.conditions[bit])
    conditions = map(named.conditions.__getitem__, listed)
    lexicon = Lexicon(conditions, map(named.keys.__getitem__, listed), np.arange(len(bits), dtype=np.int32))
    named.bits_of_lexicon[lexicon] = bits
    return lexicon


def name_of(concept: Concept) -> Name:
    """Name one concept. For many, `names_of` is quicker, and its names take less memory."""
    return names_of(concept.context, [concept])[0]


def names_of(context: Context, concepts: Sequence[Concept]) -> list[Name]:
    """Name concepts of one context. Each bit is put into words once, however many of them have it."""
    words = context.vocabulary
    is_used = np.zeros(context.incidence.width, np.bool_)
    strongest = []
    for concept in concepts:
        checkpoint()
        strongest.append(words.strongest_of_intent(concept.bits) if concept.support else concept.bits[:0])
        is_used[strongest[-1]] = True
    used = np.flatnonzero(is_used).astype(np.int32)
    lexicon = _lexicon_of(words, used)

    def name(concept: Concept, bits: Indices) -> Name:
        checkpoint()
        return lexicon.name(used.searchsorted(bits)) if concept.support else NO_OBJECTS

    return list(map(name, concepts, strongest))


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
    # Names that were made in this context need not be read back.
    known = _named.get(context.vocabulary, _Named()).bits_of_lexicon
    own_bits = {name.lexicon: known[name.lexicon] for name in names if name.lexicon in known}
    pool = Pool(name for name in names if name.lexicon not in own_bits)
    encoded = (_bits_of(context, condition) for condition in pool.conditions)
    bits = stacked((() if each is None else each for each in encoded), context.incidence.width)

    def closed(name: Name) -> Concept:
        checkpoint()
        if name.lexicon in own_bits:
            return context.concept_of_bits(own_bits[name.lexicon][name.places])
        return context.bottom if name == NO_OBJECTS else context.concept_of_bits(bits.take(pool.places(name)).bits)

    return list(map(closed, names))


def concept_named(context: Context, name: Name) -> Concept:
    """Close one name again. For many, `concepts_named` is far quicker."""
    return concepts_named(context, [name])[0]


def carried_over(context: Context, concept: Concept) -> Concept:
    """Return what a concept, perhaps of the context before an edit, is in this one."""
    return concept if concept.context is context else concept_named(context, name_of(concept))
