"""The `fast` method: counting a lattice, or building it in memory."""

from goscl_gui.building.lattice_size import MAX_CONCEPTS, bytes_needed, default_memory, too_large
from goscl_gui.building.methods.assembly import assemble
from goscl_gui.building.methods.search_tasks import Count, Result, SearchJob, SearchPlan, Task
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers.backends import Backend
from goscl_gui.kernels.context.reduced_table import Reduced, bits_by_column, reduce_table
from goscl_gui.kernels.search.close_by_one import Nodes, Stretch
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.kernels.search.slabs import Slabs
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_SHARE_OF_SEARCH = 0.85
"""The rest of a build with edges is the linking of its covers."""
_SMALL_BYTES = 50_000_000
"""A build that stores less than this is not worth asking the system about its memory."""
_SECONDS_BEFORE_ESTIMATE = 1
"""Most builds end before an estimate would, so it is made only for those that do not."""
_MOST_OVERESTIMATE = 1.5


def count_fast(context: Context, options: BuildOptions, backend: Backend, reporter: Reporter) -> Count:
    """Count the concepts and their covers, and store none of them."""
    job = SearchJob(reduce_table(context.incidence, options.min_support), options.edges)
    plan = SearchPlan(context, job, backend, reporter)
    plan.search()
    return Count(plan.concepts, plan.covers if options.edges else None)


class _StoringJob(SearchJob):
    """Keeps each run of nodes under the path at which it starts, with bits in place of the search's columns."""

    def __init__(self, table: Reduced, covers: bool) -> None:
        super().__init__(table, covers)
        self._bit_of_column = bits_by_column(table)
        self._slabs = Slabs()

    def run(self, task: Task) -> Result:
        pieces = {}

        def keep(stretch: Stretch, nodes: Nodes) -> None:
            piece = pieces[stretch.path] = Nodes._make(self._slabs.copy(part) for part in nodes)
            self._bit_of_column.take(nodes.columns, out=piece.columns, mode="wrap")

        return self.search(task, keep)._replace(kept=pieces)


class FastBuild(SearchPlan):
    """A search whose concepts are gathered in memory, as long as they fit there."""

    def __init__(
        self, context: Context, options: BuildOptions, backend: Backend, reporter: Reporter, seed: int = 0
    ) -> None:
        job = _StoringJob(reduce_table(context.incidence, options.min_support, seed), options.edges)
        super().__init__(context, job, backend, reporter)
        self._options = options
        self._pieces: dict[tuple[int, ...], Nodes] = {}
        self._memory = options.memory
        if options.edges:
            self.share_of_search = _SHARE_OF_SEARCH

    def lattice(self) -> Lattice:
        self.search()
        self._refuse_if_full()
        pieces = [self._pieces.pop(path) for path in sorted(self._pieces)]
        return assemble(self.context, self._options, pieces, self.job.table.bottom_hash, self._watch_assembly)

    def next_task(self) -> Task | None:
        return super().next_task() if self._fits(self.concepts, self.covers) else None

    def finish(self, task: Task, result: Result) -> None:
        super().finish(task, result)
        self._pieces |= result.kept

    def watch(self, running: list[Task]) -> None:
        self._refuse_if_full()
        if self.size or self.reporter.seconds > _SECONDS_BEFORE_ESTIMATE:
            size = self.estimate()
            if not self._fits(size.concepts / _MOST_OVERESTIMATE, size.covers / _MOST_OVERESTIMATE):
                self._refuse(size)
        super().watch(running)

    def _fits(self, concepts: float, covers: float) -> bool:
        needed = bytes_needed(concepts, covers if self._options.edges else None)
        if self._memory is None and needed > _SMALL_BYTES:
            self._memory = default_memory()
        return needed <= (self._memory or _SMALL_BYTES) and concepts <= MAX_CONCEPTS

    def _refuse_if_full(self) -> None:
        if not self._fits(self.concepts, self.covers):
            size = self.estimate()
            so_far = Estimate(self.concepts, self.covers, 0, exact=False, more_than=True)
            self._refuse(size if size.concepts > self.concepts else so_far)

    def _refuse(self, size: Estimate) -> None:
        self._pieces.clear()
        raise too_large(self.context, size, self._options.edges, self._memory or default_memory())

    def _watch_assembly(self, share: float) -> None:
        if self.reporter.due:
            fraction = _SHARE_OF_SEARCH + share * (1 - _SHARE_OF_SEARCH)
            self.reporter.report("Linking", self.concepts, self.concepts, fraction)
