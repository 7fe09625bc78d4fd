"""A concept's name: its strongest conditions, which keep their meaning when the table is edited."""

from goscl_gui.errors import InputError
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.scales.condition import CellCondition
from goscl_gui.model.vocabulary import Condition

Name = frozenset[Condition]

NO_OBJECTS: Name = frozenset({Condition(-1, CellCondition(""))})
"""The name of a bottom without objects, which stays the bottom whatever conditions come and go."""


def name_of(concept: Concept) -> Name:
    return frozenset(concept.context.vocabulary.conditions(concept.bits)) if concept.support else NO_OBJECTS


def lost_conditions(context: Context, name: Name) -> list[Condition]:
    """Return the conditions of a name that the context can no longer express."""
    lost = []
    for condition in name - NO_OBJECTS:
        try:
            context.vocabulary.bits([condition])
        except (KeyError, InputError):
            lost.append(condition)
    return lost


def concept_named(context: Context, name: Name) -> Concept:
    """Close a name again, leaving out the conditions that are lost."""
    if name == NO_OBJECTS:
        return context.bottom
    try:
        return context.concept_of_bits(context.vocabulary.bits(name))
    except (KeyError, InputError):
        return concept_named(context, name.difference(lost_conditions(context, name)) - NO_OBJECTS)


def carried_over(context: Context, concept: Concept) -> Concept:
    """Return what a concept, perhaps of the context before an edit, is in this one."""
    return concept if concept.context is context else concept_named(context, name_of(concept))
