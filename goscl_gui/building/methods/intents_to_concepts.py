"""The last step of `incremental` and `merge`: from intents to concepts, in the order that `fast` gives them."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from goscl_gui.building.methods.assembly import HashClashError
from goscl_gui.building.workers.backends import Backend
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.reduced_table import Reduced, bits_by_column
from goscl_gui.kernels.merge.bare_intents import Placed, Placer, list_preorder
from goscl_gui.kernels.merge.meets import some_of
from goscl_gui.kernels.search.close_by_one import Nodes
from goscl_gui.kernels.search.cover_hashes import empty_index, index_hashes, resolve_covers

_FIRST_SLICE = 1024
_PIECE = 1 << 17


class _Slice(NamedTuple):
    first: int
    intents: Incidence
    cycles: int


class _Placing:
    def __init__(self, table: Reduced, width: int, covers: bool) -> None:
        self._table = table
        self._width = width
        self._covers = covers
        self._idle: list[Placer] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return _Placing, (self._table, self._width, self._covers)

    def run(self, task: _Slice) -> tuple[Placed, int]:
        try:
            placer = self._idle.pop()
        except IndexError:
            placer = Placer(self._table, self._width)
        result = placer.place(task.intents, self._covers, task.cycles)
        self._idle.append(placer)
        return result


class FinishPlan:
    """Finds the objects and covers of each intent on the whole table, in slices."""

    def __init__(self, table: Reduced, intents: Incidence, covers: bool, backend: Backend) -> None:
        self._table = table
        self._intents = intents
        self._backend = backend
        self.job = _Placing(table, intents.width, covers)
        greatest = Incidence(np.array([0, intents.width]), np.arange(intents.width, dtype=np.int32), intents.width)
        self._greatest: _Slice | None = _Slice(intents.height, greatest, backend.task_cycles)
        self._waiting = deque([range(intents.height)] if intents.height else [])
        self._placed: list[Placed] = []
        self._size = _FIRST_SLICE
        self.taken = self.concepts = self.covers = 0

    def next_task(self) -> _Slice | None:
        if not self._waiting:
            task = self._greatest
            self._greatest = None
            return task
        due = self._waiting.popleft()
        if due[self._size :]:
            self._waiting.appendleft(due[self._size :])
        return _Slice(due.start, some_of(self._intents, due.start, due[: self._size].stop), self._backend.task_cycles)

    def finish(self, task: _Slice, result: tuple[Placed, int]) -> None:
        placed, taken = result
        self._placed.append(placed)
        self.taken += taken
        self.concepts += len(placed.depths)
        self.covers += len(placed.cover_hashes)
        if taken < task.intents.height:
            self._waiting.appendleft(range(task.first + taken, task.first + task.intents.height))
        self._size = min(max(2 * taken, self._size // 2, 16), _PIECE)

    def activity(self, task: _Slice) -> str:
        return f"finding the objects of intents {task.first + 1:,}–{task.first + task.intents.height:,}"

    def pieces(self) -> list[Nodes]:
        """Hand over the concepts in preorder, with bits for columns."""
        if self.concepts == 0:
            # A table without objects has one concept, whose support is 0.
            zero = np.zeros(1, np.int32)
            return [Nodes(zero, zero - 1, zero, np.zeros(1, np.int64), zero, np.empty(0, np.int64))]
        parents = self._parents()
        placed = self._joined()
        # Transposing is a counting sort.
        one_each = Incidence(np.arange(self.concepts + 1), placed.columns + 1, len(self._table.keys) + 1)
        preorder = list_preorder(one_each.transposed.bits, parents)
        del one_each, parents
        ends = np.cumsum(placed.degrees)
        bit_of_column = bits_by_column(self._table)
        pieces = []
        for first in range(0, self.concepts, _PIECE):
            checkpoint()
            nodes = preorder[first : first + _PIECE]
            depths = placed.depths[nodes]
            supports = placed.supports[nodes]
            degrees = placed.degrees[nodes]
            bits = bit_of_column[placed.columns[nodes]]
            hashes = placed.hashes[nodes]
            covers = np.repeat(ends[nodes] - np.cumsum(degrees), degrees) + np.arange(degrees.sum())
            pieces.append(Nodes(depths, bits, supports, hashes, degrees, placed.cover_hashes[covers]))
        return pieces

    def _joined(self) -> Placed:
        """Move the slices into one, and let each go as soon as it is copied."""
        ends = [self.concepts] * (len(Placed._fields) - 1) + [self.covers]
        joined = [np.empty(end, np.asarray(part).dtype) for end, part in zip(ends, self._placed[0], strict=True)]
        while self._placed:
            checkpoint()
            for field, part in enumerate(map(np.asarray, self._placed.pop())):
                joined[field][ends[field] - len(part) : ends[field]] = part
                ends[field] -= len(part)
        return Placed._make(joined)

    def _parents(self) -> Indices:
        index = empty_index(self.concepts)
        first = 0
        for placed in self._placed:
            if not index_hashes(index, placed.paths, first):
                raise HashClashError
            first += len(placed.paths)
            checkpoint()
        # The top, whose column is −1, becomes its own parent.
        keys = np.append(self._table.keys, 0)
        parents = []
        for placed in self._placed:
            pairs = np.empty((len(placed.paths), 2), np.int32)
            resolve_covers(index, np.ones(len(pairs), np.int32), placed.paths - keys[placed.columns], 0, pairs)
            _, found = pairs.T
            parents.append(found)
            checkpoint()
        return np.concatenate(parents)
