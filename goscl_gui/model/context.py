"""A context: objects, attributes with their scales, and the operations that need no lattice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from goscl_gui.errors import InputError, expect
from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.model.concept import Concept, Neighbours
from goscl_gui.model.encoding import are_levels, encode_matrix, encode_table, sparse_cells
from goscl_gui.model.table import Numbered, Table
from goscl_gui.model.texts import places_among
from goscl_gui.model.vocabulary import Conditions, Vocabulary, several
from goscl_gui.wording import counted, suggest


@dataclass(frozen=True, eq=False, repr=False)
class Context:
    """A table read through its scales.

    >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
    >>> context.concept(objects=["1", "2"]).intent
    {'1': 1}
    >>> [concept.extent for concept in context.successors(context.top)]
    [('1', '2'), ('2', '3')]
    """

    objects: Sequence[str]
    vocabulary: Vocabulary
    incidence: Incidence

    @classmethod
    def from_table(cls, table: Table) -> "Context":
        return cls(table.objects, *encode_table(table))

    @classmethod
    def from_frame(cls, frame: Any, schema: Any = None) -> "Context":
        """Read a pandas DataFrame. The schema is a TOML file or a mapping like one; what it omits is guessed."""
        from goscl_gui.model.inference.dataframes import table_from_frame

        return cls.from_table(table_from_frame(frame, schema))

    @classmethod
    def from_array(cls, matrix: Any) -> "Context":
        """Read a numpy or scipy matrix: booleans are crosses, and whole numbers levels from 0 to its maximum."""
        cells, values = sparse_cells(matrix)
        if not are_levels(values):
            from goscl_gui.model.inference.matrices import table_from_matrix

            return cls.from_table(table_from_matrix(cells, values))
        return cls(Numbered(range(cells.height)), *encode_matrix(cells, values))

    @property
    def attributes(self) -> Sequence[str]:
        return self.vocabulary.attributes

    @cached_property
    def crosses(self) -> int:
        """The number of cells above their scale's bottom."""
        attributes = self.vocabulary.attribute_of_bit[self.incidence.bits]
        begins_cell = np.append(np.diff(attributes, prepend=np.int32(-1)) != 0, False)
        begins_cell[self.incidence.starts] = True
        return int(begins_cell[:-1].sum())

    @property
    def top(self) -> Concept:
        """The concept of all objects."""
        return Concept(self, self._top_bits, self.incidence.height)

    @property
    def bottom(self) -> Concept:
        """The concept of all conditions."""
        width = self.incidence.width
        return Concept(self, np.arange(width, dtype=np.int32), self._full_rows)

    def concept(self, objects: Iterable[str] | None = None, having: Conditions | None = None) -> Concept:
        """Return the least concept that holds `objects`, or the greatest whose objects meet `having`.

        `having` maps attributes to values, or lists conditions such as `mass>=4000`. Given both, the result is
        the least concept that holds those objects and all that meet the conditions.
        """
        if objects is None and having is None:
            return self.top
        rows = self.rows_named(() if objects is None else several(objects))
        if having is not None:
            rows = np.union1d(rows, self.incidence.extent(self.vocabulary.bits(self.vocabulary.read(having))))
        return self.concept_of_rows(rows)

    def concept_of_rows(self, rows: Indices) -> Concept:
        bits = self.incidence.intent(rows)
        return Concept(self, bits, len(self.incidence.extent(bits)))

    def concept_of_bits(self, bits: Indices) -> Concept:
        rows = self.incidence.extent(bits)
        return Concept(self, self.incidence.intent(rows), len(rows))

    def successors(self, concept: Concept) -> Neighbours:
        """Return the lower covers of a concept, the next more specific ones, by LOA."""
        return Neighbours(self._own(concept), downwards=True)

    def predecessors(self, concept: Concept) -> Neighbours:
        """Return the upper covers of a concept, the next more general ones, by LOA."""
        return Neighbours(self._own(concept), downwards=False)

    def join(self, concepts: Iterable[Concept]) -> Concept:
        """Return the least concept above all of `concepts`: that of the conditions they share."""
        bits = self.bottom.bits
        for concept in concepts:
            bits = np.intersect1d(bits, self._own(concept).bits, assume_unique=True)
        return Concept(self, bits, len(self.incidence.extent(bits)))

    def meet(self, concepts: Iterable[Concept]) -> Concept:
        """Return the greatest concept below all of `concepts`: that of the objects they share."""
        bits = [self._top_bits, *(self._own(concept).bits for concept in concepts)]
        return self.concept_of_bits(np.unique(np.concatenate(bits)))

    def rows_named(self, names: Iterable[str]) -> Indices:
        """Return the places of the objects with these names; a name that repeats means all that bear it."""
        wanted = set(map(str, names))
        rows = places_among(self.objects, wanted)
        for name in sorted(wanted.difference(self.objects[g] for g in rows)):
            raise InputError(f"There is no object “{name}”. {suggest(name, self.objects)}")
        return np.array(rows, np.int32)

    def __repr__(self) -> str:
        return f"<Context of {counted(len(self.objects), 'object')} and {counted(len(self.attributes), 'attribute')}>"

    def __deepcopy__(self, memo: object) -> "Context":
        # It never changes, and a copy of a concept must equal the concept.
        return self

    @cached_property
    def _top_bits(self) -> Indices:
        return self.incidence.intent(np.arange(self.incidence.height, dtype=np.int32))

    @cached_property
    def _full_rows(self) -> int:
        return int((np.diff(self.incidence.starts) == self.incidence.width).sum())

    def _own(self, concept: Concept) -> Concept:
        if expect(concept, Concept).context is not self:
            raise InputError("The concept belongs to another context. Find its like with `context.concept`.")
        return concept
