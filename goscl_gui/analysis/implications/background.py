"""What the scales imply by themselves, whatever the table holds. No rule need say it."""

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.scales.common.value_lattice import Law
from goscl_gui.model.vocabulary import Vocabulary


def laws(words: Vocabulary) -> list[Law]:
    """Return the laws of all scales, in the context's bits. With `families`, they give every join and contradiction."""
    found = []
    # Wide tables have one scale for many columns.
    of_scale: dict[int, list[Law]] = {}
    for scale, offset in zip(words.scales, words.offsets, strict=False):
        if id(scale) not in of_scale:
            checkpoint()
            of_scale[id(scale)] = list(scale.laws())
        for premise, conclusion in of_scale[id(scale)]:
            found.append(Law([offset + bit for bit in premise], [offset + bit for bit in conclusion]))
    return found


def families(words: Vocabulary) -> Indices:
    """Number the bits so that those which all exclude each other share a positive number; the rest get 0."""
    is_exclusive = np.array([scale.bits_exclude_each_other for scale in words.scales], np.bool_)
    return np.where(is_exclusive[words.attribute_of_bit], words.attribute_of_bit + 1, 0)


def completed(words: Vocabulary, bits: Indices) -> Indices:
    """Add to ascending bits all that their scales say they imply."""
    joins = (words.offsets[m] + bit for m, own in words.by_attribute(bits) for bit in words.scales[m].join(own))
    return np.fromiter(joins, np.int32)


def strongest(words: Vocabulary, bits: Indices) -> list[int]:
    """Return those of an intent's bits that no other implies."""
    return [words.offsets[m] + bit for m, own in words.by_attribute(bits) for bit in words.scales[m].strongest(own)]


def is_contradictory(words: Vocabulary, bits: Indices) -> bool:
    """Tell whether the scales rule out that one object has all of these ascending bits."""
    for m, own in words.by_attribute(bits):
        scale = words.scales[m]
        if scale.value(scale.join(own)) is None:
            return True
    return False
