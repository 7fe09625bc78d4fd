"""Sharing out the `fast` method's search: the tree is split into stretches, and the stretches are the tasks."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers.backends import Backend, Threads
from goscl_gui.building.workers.crew import Crew
from goscl_gui.building.workers.task_loop import OUT_OF_MEMORY, carry_out
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.reduced_table import Reduced
from goscl_gui.kernels.search.close_by_one import Nodes, Searcher, Stretch
from goscl_gui.kernels.search.estimate import Estimate, estimate_size
from goscl_gui.model.context import Context

_FIRST_TASK_CYCLES = 3_000_000
_OPENING_SHARE = 8
"""The very first task only finds work for the others, and is so many times shorter still."""
_TASKS_PER_WORKER = 2
_CREW_TASKS = 6
"""A crew reports no progress, so it stops after the work of so many full tasks: about a tenth of a second."""
_LARGEST_CREW = 8
_ENTRIES_WORTH_A_CREW = 2000
_NEARLY_DONE = 0.9


class Count(NamedTuple):
    """The size of a lattice that is not in memory. `edges` is None if they were not asked for."""

    concepts: int
    edges: int | None


class Task(NamedTuple):
    """Search a stretch for so many cycles, and split what is then left of it into so many pieces."""

    stretch: Stretch
    cycles: int
    pieces: int


class Result(NamedTuple):
    """How much a task has found, what it has left undone, and what its job has kept of the concepts."""

    concepts: int
    covers: int
    cycles: int
    left: list[Stretch]
    kept: Any = None


class SearchJob:
    """What the workers run. This one only counts; a subclass keeps what is found."""

    def __init__(self, table: Reduced, covers: bool) -> None:
        self.table = table
        self.covers = covers
        self._idle: list[Searcher] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": []}

    def run(self, task: Task) -> Result:
        return self.search(task, lambda stretch, nodes: None)

    def new_searcher(self) -> Searcher:
        return Searcher(self.table)

    def search(self, task: Task, keep: Callable[[Stretch, Nodes], None]) -> Result:
        """Do a task, and hand each run of nodes to `keep`. They are overwritten once that returns."""
        try:
            searcher = self._idle.pop()
        except IndexError:
            searcher = self.new_searcher()
        concepts = covers = cycles = 0
        left = [task.stretch]
        # A walk also ends when its buffer is full, which a long task outlasts.
        while left and cycles < task.cycles:
            stretch = left[0]
            pieces = task.pieces if len(left) == 1 else 1
            nodes, spent, rest = searcher.walk(stretch, task.cycles - cycles, self.covers, pieces)
            left[:1] = rest
            concepts += len(nodes.depths)
            covers += len(nodes.cover_hashes)
            cycles += spent
            keep(stretch, nodes)
        self._idle.append(searcher)
        return Result(concepts, covers, cycles, left)


def _stretches_by_column(width: int, pieces: int) -> list[Stretch]:
    """Split the whole search, so that each piece has the top's children of a run of columns. The first has the top."""
    cuts = sorted({width * k // pieces for k in range(1, pieces)})
    paths = [(), *((cut,) for cut in cuts)]
    return [Stretch(path, 0, bound) for path, bound in zip(paths, [*cuts, width], strict=True)]


class SearchPlan:
    """The coordinator's side of a search: the stretches that wait, the totals so far, and the progress."""

    def __init__(self, context: Context, job: SearchJob, backend: Backend, reporter: Reporter) -> None:
        self.context = context
        self.job = job
        self.backend = backend
        self.reporter = reporter
        self.waiting = deque([Stretch()])
        self.concepts = 1 if job.table.bottom_hash else 0
        self.covers = 0
        self.cycles = 0
        self.size: Estimate | None = None
        self.share_of_search = 1.0
        """How much of the whole build the search is."""

    def search(self) -> None:
        """Run the plan. On threads, a crew does the first tasks, which are all that a short search has."""
        if isinstance(self.backend, Threads):
            try:
                self._begin_with_crew()
            except MemoryError as error:
                raise LimitError(OUT_OF_MEMORY) from error
        carry_out(self, self.backend, self.watch)

    def _begin_with_crew(self) -> None:
        threads = min(self.backend.workers, _LARGEST_CREW)
        if len(self.job.table.columns) >= _ENTRIES_WORTH_A_CREW:
            # All can begin at once if the top's children are shared out unseen.
            self.waiting = deque(_stretches_by_column(len(self.job.table.keys), _TASKS_PER_WORKER * threads))
        else:
            # A tiny search ends with its first task, and starts no thread.
            first = self._first_task()
            self.finish(first, self.job.run(first))
        if self.waiting:
            Crew(self._next_early_task, self.job.run, self.finish).work(threads)

    def _next_early_task(self) -> Task | None:
        return self.next_task() if self.cycles < _CREW_TASKS * self.backend.task_cycles else None

    def next_task(self) -> Task | None:
        if not self.waiting:
            return None
        if self.waiting[0] == Stretch():
            return self._first_task()
        # Tasks start short, so that a small search is shared out too, and are split only while few wait.
        workers = self.backend.workers
        cycles = min(max(self._shortest, self.cycles // (_TASKS_PER_WORKER * workers)), self.backend.task_cycles)
        pieces = 2 if len(self.waiting) < 2 * workers else 1
        return Task(self.waiting.popleft(), cycles, pieces)

    def _first_task(self) -> Task:
        return Task(self.waiting.popleft(), self._shortest // _OPENING_SHARE, _TASKS_PER_WORKER * self.backend.workers)

    @property
    def _shortest(self) -> int:
        return _FIRST_TASK_CYCLES * self.backend.task_cycles // Threads.task_cycles

    def finish(self, task: Task, result: Result) -> None:
        self.concepts += result.concepts
        self.covers += result.covers
        self.cycles += result.cycles
        self.waiting += result.left

    def estimate(self) -> Estimate:
        """Return the expected size. It is worked out when it is first asked for."""
        if self.size is None:
            self.size = estimate_size(self.job.table)
            self.reporter.total_is_lower_bound = self.size.more_than
        return self.size

    def watch(self, running: list[Task]) -> None:
        """Report the progress, if that is due."""
        if not self.reporter.due:
            return
        total = max(self.estimate().concepts, 1)
        if self.cycles == 0:
            self.reporter.report("Starting the workers", 0, total, 0)
            return
        share = self.concepts / total
        if share > _NEARLY_DONE:
            # The estimate may be low, so the rest is approached ever more slowly.
            rest = 1 - _NEARLY_DONE
            share = 1 - rest**2 / (rest + share - _NEARLY_DONE)
        activities = tuple(map(self._activity, running))
        self.reporter.report("Building", self.concepts, total, share * self.share_of_search, activities)

    def _activity(self, task: Task) -> str:
        words = self.context.vocabulary
        phrases = [words.phrase(words.condition(self.job.table.bits[column])) for column in task.stretch.path[:3]]
        return f"searching below {', '.join(phrases) or 'the top'}"
