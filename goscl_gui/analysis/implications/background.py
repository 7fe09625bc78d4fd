"""What the scales imply by themselves, whatever the table holds. No rule need say it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.encoding import stacked
from goscl_gui.model.scales.common.value_lattice import Law
from goscl_gui.model.vocabulary import Vocabulary


def laws(words: Vocabulary) -> Iterator[Law]:
    """Yield the laws of all scales, in the context's bits. With `families`, they give every join and contradiction."""
    # Wide tables may have one scale for many columns.
    uses = Counter(map(id, words.scales))
    of_shared: dict[int, list[Law]] = {}
    for scale, offset in zip(words.scales, words.offsets, strict=False):
        own = of_shared.get(id(scale))
        if own is None:
            checkpoint()
            own = list(scale.laws())
            if uses[id(scale)] > 1:
                of_shared[id(scale)] = own
        for premise, conclusion in own:
            yield Law([offset + bit for bit in premise], [offset + bit for bit in conclusion])


def sides_of_laws(words: Vocabulary) -> Incidence:
    """Return two rows of bits for each of the `laws`: its premise, and what that adds."""
    return stacked((side for law in laws(words) for side in law), words.offsets[-1])


def families(words: Vocabulary) -> Indices:
    """Number the bits so that those which all exclude each other share a positive number; the rest get 0."""
    is_exclusive = np.array([scale.bits_exclude_each_other for scale in words.scales], np.bool_)
    return np.where(is_exclusive[words.attribute_of_bit], words.attribute_of_bit + 1, 0)


def completed(words: Vocabulary, bits: Indices) -> Indices:
    """Add to ascending bits all that their scales say they imply."""
    joins = (words.offsets[m] + bit for m, own in words.by_attribute(bits) for bit in words.scales[m].join(own))
    return np.fromiter(joins, np.int32)


def is_contradictory(words: Vocabulary, bits: Indices) -> bool:
    """Tell whether the scales rule out that one object has all of these ascending bits."""
    for m, own in words.by_attribute(bits):
        scale = words.scales[m]
        if scale.value(scale.join(own)) is None:
            return True
    return False
