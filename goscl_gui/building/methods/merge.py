"""The paper's methods. `merge` finds the intents of 2^N parts and merges them up a tree; `incremental` has N = 0."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from goscl_gui.building.options import BuildOptions
from goscl_gui.building.progress import MergeTree
from goscl_gui.building.workers.backends import Backend
from goscl_gui.building.workers.task_loop import carry_out
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.jit.allowance import HALTED, Allowance, interruptibly, new_allowance
from goscl_gui.kernels.merge.meets import Climbed, Merged, Union, climb, merge, no_intents, some_of

_LARGEST_PART = 49
_MOST_NODES_SHOWN = 1 << 13
_CYCLES_TO_UNITE = 1000
"""For each intent of a growing set, whose hash table may have to be made anew."""

Result = TypeVar("Result")


def merge_levels(options: BuildOptions, objects: int) -> int:
    """Return N. Levels below that at which no part has two objects would merge nothing, and are left out.

    >>> [merge_levels(BuildOptions("merge"), objects) for objects in (49, 50, 7769)]
    [0, 1, 8]
    """
    if options.method != "merge":
        return 0
    if options.merge_levels is None:
        return (max(objects - 1, 0) // _LARGEST_PART).bit_length()
    return min(options.merge_levels, max(objects - 1, 0).bit_length())


class _Climb(NamedTuple):
    run: range
    row: int
    begun: Incidence
    cycles: int


class _Meet(NamedTuple):
    node: int
    first: int
    left: Incidence
    right: Incidence
    cycles: int


class _Meeting(NamedTuple):
    table: Incidence
    parts: int
    allowance: Allowance

    def run(self, task: _Climb | _Meet) -> Climbed | Merged:
        if isinstance(task, _Meet):
            return merge(task.left, task.right, task.cycles, self.allowance)
        return climb(self.table, self.parts, *task, min(2 * self.parts, _MOST_NODES_SHOWN), self.allowance)


@dataclass
class _Merge:
    """A merge that has both its inputs."""

    left: Incidence
    right: Incidence
    found: Union
    waiting: deque[range]
    """The intents of the right set that no task has."""
    unfinished: int


class MergePlan:
    """Hands out the parts, and each merge, in slices, as soon as its two inputs exist."""

    def __init__(self, table: Incidence, levels: int, backend: Backend) -> None:
        self._levels = levels
        self._parts = 1 << levels
        self._backend = backend
        self._table = Incidence(table.starts, table.bits, table.width)
        self.job = _Meeting(self._table, self._parts, new_allowance())
        self._climbs = deque([self._climb_of(range(self._parts))])
        self._finished: dict[int, Incidence] = {}
        self._merges: dict[int, _Merge] = {}
        self._sizes = np.zeros(min(2 * self._parts, _MOST_NODES_SHOWN), np.int32)
        self._rows_done = 0
        self._cycles_per_meet = 20.0
        self.meets = 0
        self.largest = 1
        """The most intents that any one set has had."""
        self.bits_per_intent = 0.0

    def run(self, watch: Callable[[list[Any]], None]) -> Incidence:
        """Return the intents of the whole table, less the greatest element. `watch` is that of `carry_out`."""
        try:
            carry_out(self, self._backend, watch)
        finally:
            # A task of this process takes long once a set has millions of intents.
            self.job.allowance[HALTED] = 1
        return self._finished.pop(1)

    def next_task(self) -> _Climb | _Meet | None:
        workers = self._backend.workers
        cycles = self._backend.task_cycles
        for node, work in self._merges.items():
            if work.waiting:
                due = work.waiting.popleft()
                # A slice fills one task, and is smaller where that would leave workers without any.
                size = int(0.8 * cycles / self._cycles_per_meet / (work.left.height + 1))
                size = max(min(size, max(work.right.height // workers + 1, size // 8)), 16)
                if due[size:]:
                    work.waiting.appendleft(due[size:])
                return _Meet(node, due.start, work.left, some_of(work.right, due.start, due[:size].stop), cycles)
        if not self._climbs:
            return None
        task = self._climbs.popleft()
        while workers > 1 and len(task.run) > max(1, self._parts // (4 * workers)):
            half = len(task.run) // 2
            self._climbs.appendleft(self._climb_of(task.run[half:]))
            task = task._replace(run=task.run[:half])
        return task

    def finish(self, task: _Climb | _Meet, result: Climbed | Merged) -> None:
        self.meets += result.meets
        if result.meets > 10_000:
            self._cycles_per_meet = result.cycles / result.meets
        if isinstance(task, _Climb) and isinstance(result, Climbed):
            self._finish_climb(task, result)
        elif isinstance(task, _Meet) and isinstance(result, Merged):
            self._finish_slice(task, result)

    def tree(self, running: list[_Climb | _Meet]) -> MergeTree:
        sizes = self._sizes.copy()
        states = np.where(sizes > 0, MergeTree.DONE, MergeTree.WAITING).astype(np.int8)
        for task in running:
            if isinstance(task, _Meet):
                node = task.node
                size = len(self._merges[task.node].found)
            else:
                node = self._parts + task.run.start
                size = task.begun.height
            node >>= max(node.bit_length() - (len(sizes) - 1).bit_length(), 0)
            states[node] = MergeTree.RUNNING
            sizes[node] = size + 1
        return MergeTree(self._levels, states, sizes)

    def activity(self, task: _Climb | _Meet) -> str:
        if isinstance(task, _Climb):
            part = f" of part {task.run.start + 1:,}" if self._levels else ""
            return f"adding object {task.row + 1:,}{part} to {task.begun.height + 1:,} intents"
        height = self._levels + 1 - task.node.bit_length()
        first = (task.node << height) - self._parts
        right = self._merges[task.node].right.height + 1
        return f"merging parts {first + 1:,}–{first + (1 << height):,}: {task.left.height + 1:,} × {right:,} intents"

    def share_done(self, concepts: float) -> float:
        """Guess the share of all meets that is done, if the lattice has so many concepts."""
        rows_left = self._table.height - self._rows_done
        if self._levels == 0:
            return self.meets / (self.meets + rows_left * (self.largest + concepts) / 2 + 1)
        left = sum(work.unfinished * work.left.height for work in self._merges.values()) + rows_left * 1.0
        # The sizes on a level are like those found there, and grow evenly from there up to the root's.
        size = 1.0
        for depth in range((len(self._sizes) - 1).bit_length() - 1, 0, -1):
            level = self._sizes[1 << depth : 2 << depth]
            above = self._sizes[1 << depth - 1 : 1 << depth]
            size = level[level > 0].mean() if level.any() else size * (concepts / size) ** (1 / (depth + 1))
            begun = sum(node.bit_length() == depth for node in self._merges)
            left += (np.count_nonzero(above == 0) - begun) * size**2
        return float(self.meets / (self.meets + left + 1))

    def _climb_of(self, run: range) -> _Climb:
        row = -(-run.start * self._table.height // self._parts)
        return _Climb(run, row, no_intents(self._table.width), self._backend.task_cycles)

    def _finish_climb(self, task: _Climb, result: Climbed) -> None:
        self._rows_done += result.row - task.row
        self._sizes |= result.sizes
        self._note(result.begun)
        if result.part < task.run.stop:
            self._climbs.appendleft(_Climb(range(result.part, task.run.stop), result.row, result.begun, task.cycles))
        for node, intents in result.finished.items():
            self._finish_node(node, intents)

    def _finish_slice(self, task: _Meet, result: Merged) -> None:
        work = self._merges[task.node]
        self._uniting(len(work.found) + result.fresh.height, lambda: work.found.add(result.fresh))
        work.unfinished -= result.taken
        self.largest = max(self.largest, len(work.found) + 1)
        if result.taken < task.right.height:
            work.waiting.appendleft(range(task.first + result.taken, task.first + task.right.height))
        if work.unfinished == 0:
            self._finish_node(task.node, self._merges.pop(task.node).found.intents())

    def _finish_node(self, node: int, intents: Incidence) -> None:
        self._note(intents)
        self._sizes[node : node + 1] = intents.height + 1
        self._finished[node] = intents
        if node ^ 1 in self._finished:
            left = self._finished.pop(node & ~1)
            right = self._finished.pop(node | 1)
            found = self._uniting(left.height, lambda: Union(left, self.job.allowance))
            self._merges[node >> 1] = _Merge(left, right, found, deque([range(right.height)]), right.height)

    def _uniting(self, intents: int, work: Callable[[], Result]) -> Result:
        return interruptibly(work, self.job.allowance, _CYCLES_TO_UNITE * intents)

    def _note(self, intents: Incidence) -> None:
        if intents.height >= self.largest - 1:
            self.largest = intents.height + 1
            self.bits_per_intent = len(intents.bits) / (intents.height + 1)
