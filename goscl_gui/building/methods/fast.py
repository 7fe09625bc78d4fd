"""The `fast` method: the search is split into stretches, and the stretches are the tasks."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from goscl_gui.building.lattice_size import MAX_CONCEPTS, bytes_needed, default_memory, too_large
from goscl_gui.building.methods.assembly import assemble
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers.backends import Backend, Threads
from goscl_gui.building.workers.task_loop import carry_out
from goscl_gui.kernels.context.reduced_table import Reduced, reduce_table
from goscl_gui.kernels.search.close_by_one import Nodes, Searcher, Stretch
from goscl_gui.kernels.search.estimate import Estimate, estimate_size
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_FIRST_TASK_CYCLES = 1_500_000
_SHARE_OF_SEARCH = 0.85
# A build that stores less than this is not worth asking the system about its memory.
_SMALL_BYTES = 50_000_000


class Count(NamedTuple):
    """The size of a lattice that was counted and not stored. `edges` is None if they were not asked for."""

    concepts: int
    edges: int | None


class _Task(NamedTuple):
    stretch: Stretch
    cycles: int
    pieces: int


class _Result(NamedTuple):
    concepts: int
    covers: int
    cycles: int
    pieces: dict[tuple[int, ...], Nodes]
    left: list[Stretch]


class _Search:
    def __init__(self, table: Reduced, covers: bool, store: bool) -> None:
        self._table = table
        self._covers = covers
        self._store = store
        self._bit_of_column = np.append(table.bits, np.int32(-1))
        self._idle: list[Searcher] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return _Search, (self._table, self._covers, self._store)

    def run(self, task: _Task) -> _Result:
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = Searcher(self._table)
        concepts = covers = cycles = 0
        kept = {}
        left = [task.stretch]
        # A walk also ends when its buffer is full, which a long task outlasts.
        while left and cycles < task.cycles:
            stretch = left[0]
            pieces = task.pieces if len(left) == 1 else 1
            nodes, spent, rest = searcher.walk(stretch, task.cycles - cycles, self._covers, pieces)
            left[:1] = rest
            concepts += len(nodes.depths)
            covers += len(nodes.cover_names)
            cycles += spent
            if self._store:
                piece = kept[stretch.path] = Nodes._make(part.copy() for part in nodes)
                self._bit_of_column.take(nodes.columns, out=piece.columns, mode="wrap")
        self._idle.append(searcher)
        return _Result(concepts, covers, cycles, kept, left)


class FastBuild:
    """One run of the search: its plan of tasks, its watch on memory, and its result."""

    def __init__(
        self, context: Context, options: BuildOptions, backend: Backend, reporter: Reporter, seed: int = 0
    ) -> None:
        self._context = context
        self._options = options
        self._backend = backend
        self._reporter = reporter
        self._table = reduce_table(context.incidence, options.min_support, seed)
        self._waiting = deque([Stretch()])
        self._pieces: dict[tuple[int, ...], Nodes] = {}
        self._concepts = int(bool(self._table.bottom_name))
        self._covers = 0
        self._cycles = 0
        self._size: Estimate | None = None
        self._memory = options.memory

    def count(self) -> Count:
        self._search(store=False)
        return Count(self._concepts, self._covers if self._options.edges else None)

    def lattice(self) -> Lattice:
        self._search(store=True)
        pieces = [self._pieces.pop(path) for path in sorted(self._pieces)]
        return assemble(self._context, self._options, pieces, self._table.bottom_name, self._watch_assembly)

    def next_task(self) -> _Task | None:
        if not self._waiting:
            return None
        # Tasks start short, so that a small search is shared out too, and are split only while few wait.
        workers = self._backend.workers
        longest = self._backend.task_cycles
        cycles = min(max(_FIRST_TASK_CYCLES * longest // Threads.task_cycles, self._cycles // (4 * workers)), longest)
        pieces = 4 * workers if self._cycles == 0 else 2 if len(self._waiting) < 2 * workers else 1
        return _Task(self._waiting.popleft(), cycles if self._cycles else cycles // 4, pieces)

    def finish(self, task: _Task, result: _Result) -> None:
        self._concepts += result.concepts
        self._covers += result.covers
        self._cycles += result.cycles
        self._waiting += result.left
        if self._store:
            self._pieces |= result.pieces
            if not self._fits(self._concepts, self._covers):
                size = self._estimate()
                so_far = Estimate(self._concepts, self._covers, 0, exact=False, more_than=True)
                self._refuse(size if size.concepts > self._concepts else so_far)

    def _search(self, store: bool) -> None:
        self._store = store
        self.job = _Search(self._table, self._options.edges, store)
        carry_out(self, self._backend, self._watch)

    def _estimate(self) -> Estimate:
        if self._size is None:
            self._size = estimate_size(self._table)
            self._reporter.total_is_lower_bound = self._size.more_than
        return self._size

    def _fits(self, concepts: float, covers: float) -> bool:
        needed = bytes_needed(concepts, covers if self._options.edges else None)
        if self._memory is None and needed > _SMALL_BYTES:
            self._memory = default_memory()
        return needed <= (self._memory or _SMALL_BYTES) and concepts <= MAX_CONCEPTS

    def _refuse(self, size: Estimate) -> None:
        self._pieces.clear()
        raise too_large(self._context, size, self._options.edges, self._memory or default_memory())

    def _watch(self, running: list[_Task]) -> None:
        # Most builds end before an estimate would, so it is made only for those that do not.
        if self._store and (self._size or self._reporter.seconds > 1):
            size = self._estimate()
            if not self._fits(size.concepts / 1.5, size.covers / 1.5):
                self._refuse(size)
        if self._reporter.due and self._cycles == 0:
            self._reporter.report("Starting the workers", 0, self._estimate().concepts, 0)
        elif self._reporter.due:
            total = max(self._estimate().concepts, 1)
            # The estimate may be low, so the last tenth is approached ever more slowly.
            share = self._concepts / total
            share = share if share < 0.9 else 1 - 0.01 / (share - 0.8)
            share *= _SHARE_OF_SEARCH if self._store and self._options.edges else 1
            self._reporter.report("Building", self._concepts, total, share, tuple(map(self._activity, running)))

    def _watch_assembly(self, share: float) -> None:
        if self._reporter.due:
            fraction = _SHARE_OF_SEARCH + share * (1 - _SHARE_OF_SEARCH)
            self._reporter.report("Linking", self._concepts, self._concepts, fraction)

    def _activity(self, task: _Task) -> str:
        words = self._context.vocabulary
        phrases = [words.phrase(words.condition(self._table.bits[column])) for column in task.stretch.path[:3]]
        return f"searching below {', '.join(phrases) or 'the top'}"
