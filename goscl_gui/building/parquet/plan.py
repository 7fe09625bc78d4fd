"""The coordinator's side: it resumes, hands out tasks, keeps the journal and watches the disk."""

import hashlib
import shutil
from collections import deque
from pathlib import Path

from goscl_gui import __version__
from goscl_gui.building.lattice_size import concepts_in_words, in_bytes, qualifier
from goscl_gui.building.methods.search_tasks import Count, Result, SearchPlan, Task
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.parquet.parts import CONCEPTS, COVERS, PartJob
from goscl_gui.building.parquet.unfinished import Unfinished, check_target
from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers.backends import Backend
from goscl_gui.building.workers.task_loop import carry_out
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.reduced_table import Reduced, reduce_table
from goscl_gui.model.context import Context

_LEAST_BYTES_PER_ROW = 1
"""Until enough has been written to tell, the disk need only have this much for each concept and each cover."""
_TELLING_ROWS = 500_000
_MOST_OVERESTIMATE = 1.2


def write_datasets(
    context: Context, options: BuildOptions, target: Path, backend: Backend, reporter: Reporter
) -> Count:
    """Build a lattice into the folder `target`, going on from where an interrupted run of the same build stopped."""
    target = target.resolve()
    check_target(target)
    datasets = (CONCEPTS, COVERS) if options.edges else (CONCEPTS,)
    table = reduce_table(context.incidence, options.min_support)
    unfinished = Unfinished(target, datasets)
    job = PartJob(context, table, datasets, unfinished.parts_folder)
    with unfinished.locked():
        plan = _Plan(context, job, backend, reporter, unfinished, options.edges)
        plan.resume(_identity(context, table, datasets))
        plan.check_disk()
        carry_out(plan, backend, plan.watch)
        unfinished.publish([job.write_empty_bottom()] if table.bottom_hash else [])
    return Count(plan.concepts, plan.covers if options.edges else None)


def _identity(context: Context, table: Reduced, datasets: tuple[str, ...]) -> str:
    """Digest all that the parts depend on: the program, the table as it is searched, and its words."""
    words = context.vocabulary
    phrases = [words.phrase(words.condition(bit)) for bit in range(context.incidence.width)]
    digest = hashlib.sha256(repr((__version__, datasets, table.least, bool(table.bottom_hash), phrases)).encode())
    for array in (table.starts, table.columns, table.weights, table.bits):
        digest.update(array.data)
    return digest.hexdigest()


class _Plan(SearchPlan):
    def __init__(
        self, context: Context, job: PartJob, backend: Backend, reporter: Reporter, unfinished: Unfinished, edges: bool
    ) -> None:
        super().__init__(context, job, backend, reporter)
        self._unfinished = unfinished
        self._edges = edges
        self._bytes = 0

    def resume(self, identity: str) -> None:
        done = self._unfinished.resume(identity)
        for stretch, result in done:
            self._add(Task(stretch, 0, 0), result)
        finished = {stretch for stretch, _ in done}
        self.waiting = deque(stretch for stretch in self.waiting if stretch not in finished)

    def finish(self, task: Task, result: Result) -> None:
        self._unfinished.record(task.stretch, result)
        self._add(task, result)
        self.check_disk()

    def check_disk(self) -> None:
        """Refuse to go on if the rest of the lattice cannot fit, at the bytes that a row has taken so far."""
        size = self.estimate()
        rows = self._rows(self.concepts, self.covers)
        bytes_per_row = self._bytes / rows if rows >= _TELLING_ROWS else _LEAST_BYTES_PER_ROW
        needed = bytes_per_row * self._rows(size.concepts, size.covers)
        room = self._bytes + shutil.disk_usage(self._unfinished.folder).free
        if needed > _MOST_OVERESTIMATE * room:
            about = qualifier(size) if rows >= _TELLING_ROWS else "more than"
            raise LimitError(
                f"The lattice has {concepts_in_words(size)}; it would need {about} {in_bytes(needed)} of disk, and "
                f"{self._unfinished.target.parent} has room for {in_bytes(room)}. "
                "Choose another disk, or a higher minimum support."
            )

    def _add(self, task: Task, result: Result) -> None:
        super().finish(task, result)
        self._bytes += result.kept.bytes

    def _rows(self, concepts: float, covers: float) -> float:
        return concepts + covers if self._edges else concepts
