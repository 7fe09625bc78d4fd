"""The lattice of some of a context's columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.few_concepts import concepts_if_few
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Vocabulary

_MOST_MISFITS = 20
"""After so many columns that do not fit, no further ones are tried."""
_MOST_TRIED = 200


@dataclass(frozen=True, eq=False)
class Part:
    """Some columns of a context, and all concepts that they give by themselves."""

    columns: tuple[int, ...]
    """Their ids, in the order in which they were asked for."""
    bits: Indices
    """For each bit of the part, that of the whole context."""
    diagram: Diagram

    def __len__(self) -> int:
        return len(self.diagram)

    def intent(self, node: int) -> Indices:
        """Return a node's intent, in the bits of the whole context."""
        return self.bits[self.diagram.concepts[node].bits]

    @cached_property
    def node_of_row(self) -> Indices:
        """The lowest node that has each object."""
        nodes = np.zeros(len(self.diagram.context.objects), np.int32)
        for node, concept in enumerate(self.diagram.concepts):
            checkpoint()
            nodes[concept.rows] = node
        return nodes

    @cached_property
    def order(self) -> np.ndarray:
        """A row for each node, with a 1 for itself and for every node below it."""
        return np.array([self.diagram.below([node]) for node in range(len(self))], np.int64)


def part_of(context: Context, columns: Sequence[int], most: int) -> Part | None:
    """Return the part with these columns, unless it has more than `most` concepts."""
    words = context.vocabulary
    places = sorted(words.place_of_id[id] for id in columns)
    bits = np.flatnonzero(np.isin(words.attribute_of_bit, places)).astype(np.int32)
    own_words = Vocabulary(
        [words.name(m) for m in places], [words.scales[m] for m in places], [words.ids[m] for m in places]
    )
    own = Context(context.objects, own_words, context.incidence.transposed.take(bits).transposed)
    concepts = concepts_if_few(own, most)
    return None if concepts is None else Part(tuple(columns), bits, Diagram(own, concepts, complete_from=0))


def fitting_part(context: Context, columns: Iterable[int], most: int) -> Part:
    """Take each column in turn, if the part then still has at most `most` concepts."""
    part = part_of(context, (), most)
    assert part is not None
    misfits = 0
    for tried, column in enumerate(columns):
        if misfits == _MOST_MISFITS or tried == _MOST_TRIED:
            break
        larger = part_of(context, (*part.columns, column), most)
        if larger is None:
            misfits += 1
        else:
            part = larger
    return part
