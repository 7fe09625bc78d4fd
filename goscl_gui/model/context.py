"""A context: objects, attributes with their scales, and the operations that need no lattice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from goscl_gui.errors import InputError, expect
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.jit.outlook import outlook
from goscl_gui.model.classical.arrows import Arrow, arrows_of
from goscl_gui.model.classical.generators import minimal_generators
from goscl_gui.model.classical.phrases import bit_phrases
from goscl_gui.model.concept import Concept, Neighbours
from goscl_gui.model.matrix import are_levels, encode_matrix, sparse_cells
from goscl_gui.model.table import Numbered, Table
from goscl_gui.model.table_bits import encode_table
from goscl_gui.model.texts import picked, places_among
from goscl_gui.model.vocabulary import Conditions, Vocabulary, several
from goscl_gui.wording import counted, suggest


@dataclass(frozen=True, eq=False, repr=False)
class Context:
    """A table read through its scales.

    >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
    >>> context.concept(objects=["1", "2"]).intent
    {'1': 1}
    """

    objects: Sequence[str]
    vocabulary: Vocabulary
    incidence: Incidence
    table: Table | None = None
    """The cells that it was read from, unless it was made straight from a matrix."""

    def __post_init__(self) -> None:
        outlook.meet_table(self.incidence.size)

    @classmethod
    def from_table(cls, table: Table) -> "Context":
        """Encode a table. A cell that its column's scale cannot take raises InputError."""
        vocabulary, incidence = encode_table(table)
        return cls(table.objects, vocabulary, incidence, table)

    @classmethod
    def from_frame(cls, frame: Any, schema: Any = None) -> "Context":
        """Read a pandas DataFrame. The schema is a TOML file or a mapping like one; what it omits is guessed.

        >>> import pandas as pd
        >>> frame = pd.DataFrame({"legs": [6, 4, 2], "flies": [True, False, True]}, index=["bee", "cow", "hen"])
        >>> Context.from_frame(frame).concept(objects=["bee", "cow"]).phrases
        ['legs ≥ 4']
        """
        from goscl_gui.model.inference.dataframes import table_from_frame

        return cls.from_table(table_from_frame(frame, schema))

    @classmethod
    def from_array(cls, matrix: Any) -> "Context":
        """Read a numpy or scipy matrix: booleans are crosses, and whole numbers levels from 0 to its maximum.

        >>> Context.from_array([[True, False], [True, True]]).top.intent
        {'1': True}
        """
        cells, values = sparse_cells(matrix)
        if not are_levels(values):
            from goscl_gui.model.inference.matrices import table_from_matrix

            return cls.from_table(table_from_matrix(cells, values))
        vocabulary, incidence = encode_matrix(cells, values)
        return cls(Numbered(range(cells.height)), vocabulary, incidence)

    @property
    def attributes(self) -> Sequence[str]:
        """The names of the columns that are not ignored."""
        return self.vocabulary.attributes

    @cached_property
    def crosses(self) -> int:
        """The number of cells above their scale's bottom."""
        attributes = self.vocabulary.attribute_of_bit[self.incidence.bits]
        # A cell begins at the first bit of a row, and wherever the next bit is another attribute's.
        begins_cell = np.diff(attributes, prepend=np.int32(-1)) != 0
        row_starts = self.incidence.starts
        begins_cell[row_starts[row_starts < len(attributes)]] = True
        return int(begins_cell.sum())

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

        >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
        >>> context.concept(having={"1": 1}) == context.concept(having="1 >= 1") == context.concept(["1", "2"])
        True
        """
        if objects is None and having is None:
            return self.top
        rows = self.rows_named(() if objects is None else several(objects))
        if having is not None:
            rows = np.union1d(rows, self.incidence.extent(self.vocabulary.bits(self.vocabulary.read(having))))
        return self.concept_of_rows(rows)

    def concept_of_rows(self, rows: Indices) -> Concept:
        """Return the least concept that holds the objects at these places."""
        bits = self.incidence.intent(rows)
        return Concept(self, bits, len(self.incidence.extent(bits)))

    def concept_of_bits(self, bits: Indices) -> Concept:
        """Return the greatest concept whose intent has these bits."""
        rows = self.incidence.extent(bits)
        return Concept(self, self.incidence.intent(rows), len(rows))

    def successors(self, concept: Concept) -> Neighbours:
        """Return the lower covers of a concept, the next more specific ones, by LOA (Limited Object Access).

        >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
        >>> [concept.phrases for concept in context.successors(context.top)]
        [['1 ≥ 1'], ['2 ≥ 1']]
        """
        return Neighbours(self._own(concept), downwards=True)

    def predecessors(self, concept: Concept) -> Neighbours:
        """Return the upper covers of a concept, the next more general ones, by LOA.

        >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
        >>> [concept.extent for concept in context.predecessors(context.concept(["1"]))]
        [('1', '2')]
        """
        return Neighbours(self._own(concept), downwards=False)

    def join(self, concepts: Iterable[Concept]) -> Concept:
        """Return the least concept above all of `concepts`: that of the conditions they share.

        >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
        >>> context.join([context.concept(["1"]), context.concept(["2"])]).intent
        {'1': 1}
        """
        bits = self.bottom.bits
        for concept in concepts:
            bits = np.intersect1d(bits, self._own(concept).bits, assume_unique=True)
        return Concept(self, bits, len(self.incidence.extent(bits)))

    def meet(self, concepts: Iterable[Concept]) -> Concept:
        """Return the greatest concept below all of `concepts`: that of the objects they share.

        >>> context = Context.from_array([[2, 0], [1, 1], [0, 2]])
        >>> context.meet(context.successors(context.top)).extent
        ('2',)
        """
        bits = [self._top_bits, *(self._own(concept).bits for concept in concepts)]
        return self.concept_of_bits(np.unique(np.concatenate(bits)))

    def generators(self, concept: Concept) -> list[list[str]]:
        """Return a concept's minimal generators, shortest first: the least sets of conditions that give its objects.

        >>> context = Context.from_array([[1, 1, 1], [1, 0, 0], [0, 1, 0]])
        >>> context.generators(context.bottom)
        [['3'], ['1', '2']]
        """
        return [bit_phrases(self.vocabulary, bits) for bits in minimal_generators(self._own(concept))]

    def arrows(self) -> list[Arrow]:
        """Return the arrow relations, as triples of an object, a condition that it lacks, and "down", "up" or "both".

        >>> [tuple(arrow) for arrow in Context.from_array([[1, 1], [1, 0]]).arrows()]
        [('2', '2', 'both')]
        """
        return list(arrows_of(self))

    def rows_named(self, names: Iterable[str]) -> Indices:
        """Return the places of the objects with these names; a name that repeats means all that bear it."""
        wanted = set(map(str, names))
        rows = places_among(self.objects, wanted)
        if unknown := wanted.difference(self.objects[g] for g in rows):
            name = min(unknown)
            raise InputError(f"There is no object “{name}”. {suggest(name, self.objects)}")
        return np.array(rows, np.int32)

    def __repr__(self) -> str:
        return f"<Context of {counted(len(self.objects), 'object')} and {counted(len(self.attributes), 'attribute')}>"

    def __deepcopy__(self, memo: object) -> "Context":
        # It never changes, and a copy of a concept must equal the concept.
        return self

    @cached_property
    def _top_bits(self) -> Indices:
        return np.flatnonzero(self.incidence.supports == self.incidence.height).astype(np.int32)

    @cached_property
    def _full_rows(self) -> int:
        """The number of objects that meet every condition."""
        if self.incidence.most_bits < self.incidence.width:
            return 0
        return int((np.diff(self.incidence.starts) == self.incidence.width).sum())

    def _own(self, concept: Concept) -> Concept:
        if expect(concept, Concept).context is not self:
            raise InputError("The concept belongs to another context. Find its like with `context.concept`.")
        return concept


def with_rows_only(context: Context, rows: Indices) -> Context:
    """Return a context of some rows that keeps all conditions, also a category that only the other rows have."""
    return Context(picked(context.objects, rows), context.vocabulary, context.incidence.take(rows))
