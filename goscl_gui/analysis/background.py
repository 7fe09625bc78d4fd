"""What the scales imply by themselves, whatever the table holds. No rule need say it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from goscl_gui.kernels.incidence import Indices
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.vocabulary import Vocabulary

Law = tuple[Sequence[int], Sequence[int]]
"""A premise and the bits that it adds. With none, the premise is a contradiction."""


def next_weaker(scale: Scale, bit: int) -> Sequence[int]:
    """Return the strongest of the other bits that a bit implies."""
    implied = scale.implied(bit)
    if isinstance(implied, range):
        return scale.strongest(implied[1:] if implied[0] == bit else implied[:-1])
    return scale.strongest([other for other in implied if other != bit])


def laws(words: Vocabulary, check: Callable[[], None]) -> list[Law]:
    """Return implications that give the joins and contradictions of all scales, save those of `families`."""
    found: list[Law] = []
    of_scale: dict[int, list[Law]] = {}
    for scale, offset in zip(words.scales, words.offsets, strict=False):
        if id(scale) not in of_scale:
            of_scale[id(scale)] = list(_laws_of(scale, check))
        found += [([offset + b for b in given], [offset + b for b in added]) for given, added in of_scale[id(scale)]]
    return found


def families(words: Vocabulary) -> Indices:
    """Number the bits so that the values of a nominal attribute share a positive number; the rest get 0."""
    nominal = np.array([scale.kind == "nominal" for scale in words.scales], np.bool_)
    return (words.attribute_of_bit + 1) * nominal[words.attribute_of_bit]


def completed(words: Vocabulary, bits: Indices) -> Indices:
    """Add to ascending bits all that their scales say they imply."""
    joins = (words.offsets[m] + bit for m, own in words.by_attribute(bits) for bit in words.scales[m].join(own))
    return np.fromiter(joins, np.int32)


def _laws_of(scale: Scale, check: Callable[[], None]) -> Iterator[Law]:
    check()
    if scale.kind in ("binary", "nominal", "set"):
        return
    yield from (((bit,), weaker) for bit in range(scale.size) if (weaker := next_weaker(scale, bit)))
    if isinstance(scale, Interval):
        yield from (((cut, cut + len(scale.cuts)), ()) for cut in range(len(scale.cuts)))
    if isinstance(scale, OwnLattice):
        elements = {frozenset(bits) for bits in scale.elements.values()}
        weaker_ones = [frozenset(scale.implied(bit)) - {bit} for bit in range(scale.size)]
        for bits in scale.elements.values():
            check()
            element, strongest = frozenset(bits), scale.strongest(bits)
            for bit, weaker_bits in enumerate(weaker_ones):
                if weaker_bits <= element and (union := element | {bit}) not in elements:
                    yield (bit, *strongest), scale.strongest(scale.join(union))
