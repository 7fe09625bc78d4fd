"""The six experiments of Butka, Pócs and Pócsová: what merging costs, against the incremental algorithm."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from goscl_gui.building.methods.merge import MergePlan, merge_levels
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.workers.backends import Threads
from goscl_gui.cancellation import Report
from goscl_gui.errors import InputError
from goscl_gui.experiments.results import Results
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.merge.meets import some_of
from goscl_gui.model.context import Context
from goscl_gui.sources.corpus.documents_to_table import Collection, weigh
from goscl_gui.sources.generator import generate_table

ROWS = 8192
_LEAST_DOCUMENTS = 16
_LEAST_SECONDS = 0.02


class Point(NamedTuple):
    """One point of an experiment's plot: a table, and the number of levels to merge it in."""

    value: float
    series: str
    table: Callable[[int], Incidence]
    """Makes the table of a run from its number. Points with the same maker share their incremental runs."""
    levels: int


@dataclass(frozen=True)
class Design:
    """An experiment: what it varies, and the points to measure."""

    title: str
    varied: str
    axis: str
    points: list[Point]


class Cost(NamedTuple):
    """What one run of a method found, and what it took."""

    intents: int
    meets: int
    seconds: float


def cost_of_intents(table: Incidence, levels: int, workers: int = 1, tick: Callable[[], Any] = lambda: None) -> Cost:
    """Find all intents. Their extents and covers would cost both methods the same, and are left out."""
    with Threads(workers) as backend:
        start = perf_counter()
        plan = MergePlan(table, levels, backend)
        intents = plan.run(lambda running: tick())
        return Cost(intents.height + 1, plan.meets, perf_counter() - start)


def _steady_cost(table: Incidence, levels: int, workers: int, tick: Callable[[], Any]) -> Cost:
    """Repeat a brief run and keep the quickest, since one hiccup of the system would outweigh it."""
    costs = [cost_of_intents(table, levels, workers, tick)]
    while sum(cost.seconds for cost in costs) < _LEAST_SECONDS:
        costs.append(cost_of_intents(table, levels, workers, tick))
    return min(costs, key=lambda cost: cost.seconds)


def random_table(attributes: int, sparseness: float) -> Callable[[int], Incidence]:
    """Return a function from a seed to a table of the paper's generator."""
    return lambda seed: Context.from_table(generate_table(ROWS, attributes, sparseness, seed=seed)).incidence


def _sparseness() -> Design:
    points = [Point(s, f"{m} attributes", random_table(m, s), 5) for s in (0.5, 0.6, 0.7, 0.8, 0.9) for m in (5, 7)]
    return Design(f"{ROWS:,} objects, N = 5", "sparseness", "sparseness", points)


def _attributes() -> Design:
    tables = {m: random_table(m, 0.9) for m in (5, 10, 15, 20)}
    points = [Point(m, f"N = {n}", table, n) for m, table in tables.items() for n in (5, 8, 10)]
    return Design(f"{ROWS:,} objects, sparseness 0.9", "attributes", "attributes", points)


def _sparse_attributes() -> Design:
    points = [Point(m, "N = 5", random_table(m, 0.998), 5) for m in range(100, 501, 100)]
    return Design(f"{ROWS:,} objects, sparseness 0.998", "attributes", "attributes", points)


def _levels() -> Design:
    table = random_table(100, 0.998)
    points = [Point(n, "100 attributes", table, n) for n in range(1, 13)]
    return Design(f"{ROWS:,} objects, sparseness 0.998", "levels", "merge levels N", points)


def _text_tables(collection: Collection) -> dict[str, Incidence]:
    """Weigh a collection as the paper weighed Reuters or, if it has under 1,000 documents, the Times."""
    if (size := len(collection.documents)) < _LEAST_DOCUMENTS:
        raise InputError(f"The collection has {size} documents. The text experiments need {_LEAST_DOCUMENTS} or more.")
    terms, settings = (3031, ((0.999, 5), (0.9995, 4))) if size >= 1000 else (1924, ((0.998, 4), (0.999, 4)))
    return {
        f"sparseness {s}, {values} values": Context.from_table(weigh(collection, terms, s, values).table()).incidence
        for s, values in settings
    }


def _first(table: Incidence, rows: int, run: int) -> Incidence:
    return some_of(table, 0, rows)


def _text_objects(collection: Collection) -> Design:
    size = len(collection.documents)
    tables = _text_tables(collection)
    sizes = range(100, 1001, 100) if size >= 1000 else [min(size, 400) * k // 8 for k in range(1, 9)]
    points = [
        Point(rows, series, partial(_first, table, rows), max(merge_levels(BuildOptions("merge"), rows), 1))
        for rows in sizes
        for series, table in tables.items()
    ]
    return Design("The first documents, in parts of under 50", "documents", "documents", points)


def _text_levels(collection: Collection) -> Design:
    size = len(collection.documents)
    rows, levels = (500, range(3, 8)) if size >= 1000 else (min(size, 300), range(2, 7))
    tables = {series: partial(_first, table, rows) for series, table in _text_tables(collection).items()}
    points = [Point(n, series, table, n) for n in levels for series, table in tables.items()]
    return Design(f"The first {rows} documents", "levels", "merge levels N", points)


ON_RANDOM_TABLES = {
    "sparseness": _sparseness,
    "attributes": _attributes,
    "sparse-attributes": _sparse_attributes,
    "levels": _levels,
}
ON_TEXT = {"text-objects": _text_objects, "text-levels": _text_levels}


def measure(name: str, design: Design, repeats: int, workers: int, report: Report) -> Results:
    """Give each point the mean ratios of `repeats` runs. A random table is drawn anew for each."""
    # The first call loads the kernels, and must not be timed.
    cost_of_intents(Context.from_array(~np.eye(13, dtype=bool).repeat(2, axis=0)).incidence, 1, 2)
    runs: dict[Point, list[tuple[Cost, Cost]]] = defaultdict(list)
    for run in range(repeats):
        baselines: dict[object, tuple[Incidence, Cost]] = {}
        for i, point in enumerate(design.points):
            tick = partial(report, (run + i / len(design.points)) / repeats)
            if point.table not in baselines:
                table = point.table(run)
                baselines[point.table] = table, _steady_cost(table, 0, 1, tick)
            table, incremental = baselines[point.table]
            runs[point].append((_steady_cost(table, point.levels, workers, tick), incremental))
    rows = [
        {
            design.varied: point.value,
            "series": point.series,
            "time_ratio": fmean(merged.seconds / incremental.seconds for merged, incremental in costs),
            "meet_ratio": fmean(merged.meets / incremental.meets for merged, incremental in costs),
            "concepts": round(fmean(merged.intents for merged, _ in costs)),
            "merge_seconds": fmean(merged.seconds for merged, _ in costs),
            "incremental_seconds": fmean(incremental.seconds for _, incremental in costs),
        }
        for point, costs in runs.items()
    ]
    title = design.title + (f"; merging on {workers} workers" if workers > 1 else "")
    return Results(name, title, design.varied, design.axis, "merge ÷ incremental", rows)
