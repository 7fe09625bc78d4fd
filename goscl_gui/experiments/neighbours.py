"""The experiment of Guérin, Bertet and Revel: LOA against Bordat's rule, at both ends of a lattice."""

from collections.abc import Callable
from statistics import fmean
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.experiments.results import Results
from goscl_gui.kernels.context.bordat import by_bordat, by_loa
from goscl_gui.model.context import Context

_OBJECTS = 848
_RARE = 3403
_COMMON = 130
_PER_OBJECT = 15


class Run(NamedTuple):
    """What one search for neighbours found, and what it cost."""

    neighbours: int
    meets: int
    seconds: float


def table_like_the_papers(seed: int) -> NDArray[np.bool_]:
    """Draw 848 objects with about 15 of 3,533 attributes each, 3,403 of which are on fewer than 3 objects."""
    random = np.random.default_rng(seed)
    rare = random.choice([1, 2], _RARE, p=[0.8, 0.2])
    common = 1 / np.arange(5, 5 + _COMMON)
    common = np.round(common / common.sum() * (_OBJECTS * _PER_OBJECT - rare.sum()))
    places = random.permuted(np.tile(np.arange(_OBJECTS)[:, None], _RARE + _COMMON), axis=0)
    return places < random.permutation(np.append(rare, common))


def successors_of_top(matrix: NDArray[np.bool_], rule: Callable[..., int]) -> Run:
    """Time a rule, LOA or Bordat's, on the top of a table's lattice."""
    counts = matrix.sum(axis=0)
    partial = (counts > 0) & (counts < len(matrix))
    padded = np.pad(matrix.T[partial], ((0, 0), (0, -len(matrix) % 64)))
    columns = np.ascontiguousarray(np.packbits(padded, axis=1)).view(np.int64)
    leads = np.zeros(len(columns), np.bool_)
    start = perf_counter()
    meets = rule(columns, counts[partial].astype(np.int64), np.empty(len(columns) + 1, np.int64), leads)
    return Run(int(leads.sum()), meets, perf_counter() - start)


def _as_browsed(matrix: NDArray[np.bool_]) -> Run:
    context = Context.from_array(matrix)
    start = perf_counter()
    return Run(len(context.successors(context.top)), 0, perf_counter() - start)


def _compare(matrix: NDArray[np.bool_]) -> tuple[Run, Run, Run]:
    return successors_of_top(matrix, by_loa), successors_of_top(matrix, by_bordat), _as_browsed(matrix)


def measure_loa(repeats: int, report: Callable[[float], object]) -> Results:
    """Run the experiment `repeats` times, and return its results."""
    # The first calls load the kernels, for a short table and for a tall one, and must not be timed.
    for copies in (1, 1000):
        _compare(np.eye(3, dtype=bool).repeat(copies, axis=0))
    rows: list[dict[str, Any]] = []
    for i, end in enumerate(("bottom's predecessors", "top's successors")):
        runs = []
        for run in range(repeats):
            report((i + run / repeats) / 2)
            matrix = table_like_the_papers(run)
            runs.append(_compare(matrix if i else matrix.T))
        row = {
            "end": end,
            "series": f"{_OBJECTS} objects × {_RARE + _COMMON:,} attributes",
            "time_ratio": fmean(loa.seconds / bordat.seconds for loa, bordat, _ in runs),
            "meet_ratio": fmean(loa.meets / bordat.meets for loa, bordat, _ in runs),
            "neighbours": round(fmean(loa.neighbours for loa, _, _ in runs)),
        }
        for k, rule in enumerate(("loa", "bordat", "sparse_loa")):
            row[f"{rule}_seconds"] = fmean(found[k].seconds for found in runs)
        rows.append(row)
    return Results("loa", "LOA against Bordat's rule, both on bit sets", "end", "", "LOA ÷ Bordat", rows)
