"""A build by the `incremental` or the `merge` method: all intents first, and their concepts afterwards."""

from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import Any

from goscl_gui.building.lattice_size import MAX_CONCEPTS, bytes_for_intents, default_memory, estimate, too_large
from goscl_gui.building.methods.assembly import HashClashError, assemble
from goscl_gui.building.methods.intents_to_concepts import FinishPlan
from goscl_gui.building.methods.merge import MergePlan, merge_levels
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers.backends import Backend
from goscl_gui.building.workers.task_loop import carry_out
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_MEETING_ENDS = 0.8
_PLACING_ENDS = 0.96
_ORDERING_ENDS = 0.98


class IntentBuild:
    """One run of either method: its plans, its watch on memory, and its result."""

    def __init__(self, context: Context, options: BuildOptions, backend: Backend, reporter: Reporter) -> None:
        self._context = context
        self._options = options
        self._backend = backend
        self._reporter = reporter
        self._memory = options.memory or default_memory()

    def lattice(self) -> Lattice:
        self._check_memory(1, 0)
        levels = merge_levels(self._options, len(self._context.objects))
        self._plan = MergePlan(self._context.incidence, levels, self._backend)
        intents = self._plan.run(self._watch_meets)
        self._note_meets([])
        self._check_memory(intents.height + 1, self._plan.bits_per_intent)
        seeds = count()
        while True:
            with suppress(HashClashError):
                return self._finish(intents, next(seeds))

    @cached_property
    def _size(self) -> Estimate:
        size = estimate(self._context)
        self._reporter.total_is_lower_bound = size.more_than
        return size

    def _finish(self, intents: Incidence, seed: int) -> Lattice:
        options = self._options
        total = intents.height + 1
        table = reduce_table(self._context.incidence, options.min_support, seed)
        plan = FinishPlan(table, intents, options.edges, self._backend)

        def watch(running: list[Any]) -> None:
            self._check_memory(total, self._plan.bits_per_intent, plan.covers)
            if self._reporter.due:
                fraction = _MEETING_ENDS + (_PLACING_ENDS - _MEETING_ENDS) * plan.taken / total
                self._reporter.report("Finding extents", total, total, fraction, tuple(map(plan.activity, running)))

        def link(share: float) -> None:
            if self._reporter.due:
                self._reporter.report("Linking", total, total, _ORDERING_ENDS + (1 - _ORDERING_ENDS) * share)

        carry_out(plan, self._backend, watch)
        return assemble(self._context, options, plan.pieces(), table.bottom_hash, link)

    def _watch_meets(self, running: list[Any]) -> None:
        plan = self._plan
        self._check_memory(plan.largest, plan.bits_per_intent)
        if self._reporter.due and not running and plan.meets == 0:
            self._reporter.report("Starting the workers", 0, self._size.concepts, 0)
        elif self._reporter.due:
            self._note_meets(running)
            total = max(self._size.concepts, plan.largest)
            stage = "Merging" if self._options.method == "merge" else "Building"
            activities = tuple(map(plan.activity, running))
            self._reporter.report(stage, plan.largest, total, _MEETING_ENDS * plan.share_done(total), activities)

    def _note_meets(self, running: list[Any]) -> None:
        self._reporter.meets = self._plan.meets
        self._reporter.tree = self._plan.tree(running) if self._options.method == "merge" else None

    def _check_memory(self, intents: int, bits_per_intent: float, covers: int = 0) -> None:
        """Refuse if what has been found does not fit, or if the estimate clearly does not."""
        size = self._size
        options = self._options
        doubt = 1 if size.exact else 1.5
        # Only the covers of an iceberg are kept, and how many those are shows at the end.
        expected_covers = 0 if options.min_support else size.covers

        def needs(doubt: float) -> float:
            edges = max(covers, expected_covers / doubt) if options.edges else None
            return bytes_for_intents(max(intents, size.concepts / doubt), edges, bits_per_intent)

        if needs(doubt) > self._memory or max(intents, size.concepts / doubt) > MAX_CONCEPTS:
            whole = Estimate(
                max(intents, size.concepts), size.covers, 0, False, size.more_than or intents > size.concepts
            )
            raise too_large(self._context, whole, options.edges, self._memory, options.method, needs(1))
