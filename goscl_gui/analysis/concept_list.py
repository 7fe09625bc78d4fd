"""The concepts of a built lattice as the rows of a table: their order, and their cells a page at a time."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.stability import Stabilities
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.vocabulary import Vocabulary

_MOST_ATTRIBUTES = 40


class Entry(NamedTuple):
    """A concept's row in a list: how many attributes its intent has, and the rarest of them in words."""

    size: int
    text: str


def count_attributes(words: Vocabulary, intents: Incidence) -> Indices:
    """Count, for each row of bits, the attributes that they belong to."""
    begins = np.append(np.diff(words.attribute_of_bit[intents.bits], prepend=np.int32(-1)) != 0, False)
    begins[intents.starts] = True
    return np.diff(np.cumsum(begins, dtype=np.int32)[intents.starts])


def intent_sizes(lattice: Lattice, report: Callable[[float], None]) -> Indices:
    """Return the number of attributes in each concept's intent."""
    sizes = np.empty(len(lattice), np.int32)
    for places in lattice.batches():
        report(places[0] / len(lattice))
        sizes[places] = count_attributes(lattice.context.vocabulary, lattice.derive(places)[0])
    return sizes


def order_by(lattice: Lattice, keys: Indices | Stabilities, descending: bool) -> Indices:
    """Return all places, sorted by a key for each. Of equals, the larger concept comes first."""
    if isinstance(keys, Stabilities):
        order = keys.ranked(np.arange(len(lattice), dtype=np.int32))
        return order if descending else order[::-1]
    if keys is lattice.supports:
        return _stable_order(-keys if descending else keys)
    by_support = _stable_order(-lattice.supports)
    return by_support[_stable_order((-keys if descending else keys)[by_support])]


def _stable_order(keys: Indices) -> Indices:
    """Do a stable `argsort` several times as fast, by sorting words that have a key above its place."""
    words = keys.astype(np.int64) << 32 | np.arange(len(keys))
    words.sort()
    return words.astype(np.int32)


def entries(lattice: Lattice, places: Indices) -> dict[int, Entry]:
    """Word the concepts at these places, their rarest conditions first, since a cell may show only a few."""
    places = np.sort(places)
    words = lattice.context.vocabulary
    found = {}
    supports = lattice.context.incidence.supports
    for place, concept in zip(places.tolist(), lattice.take(places), strict=True):
        bits = concept.bits
        starts = np.unique(words.attribute_of_bit[bits], return_index=True)[1]
        if concept.support == 0 or len(bits) == 0:
            found[place] = Entry(len(starts), concept.summary())
            continue
        ends = np.append(starts[1:], len(bits))
        rarest = np.minimum.reduceat(supports[bits], starts)
        shown = np.argsort(rarest, kind="stable")[:_MOST_ATTRIBUTES]
        text = ", ".join(phrase for k in shown for phrase in words.phrases(bits[starts[k] : ends[k]]))
        found[place] = Entry(len(starts), f"{text}, …" if len(shown) < len(starts) else text)
    return found


def row_of(lattice: Lattice, order: Indices, concept: Concept) -> int | None:
    """Return where a concept stands in an order; None if the lattice, being an iceberg, lacks it."""
    return int(np.argmax(order == lattice.index(concept))) if concept in lattice else None
