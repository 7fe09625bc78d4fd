"""Two workers against one on each back end, start-up aside, and the merge method on a collection of documents.

python benchmarks/scaling.py [--text SOURCE] [--repeats 2]
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from goscl_gui.building.build import build_lattice, count_lattice, has_dask
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.workers.local_cluster import LocalCluster
from goscl_gui.building.workers.processes import dismiss_resting
from goscl_gui.model.context import Context
from goscl_gui.sources.corpus.documents_to_table import read_collection, weigh
from goscl_gui.sources.generator import generate_table

LEAST_GAIN, MOST_DASK_COST, MOST_TEXT_SECONDS = 1.7, 1.3, 10


def crosses(height: int, width: int, density: float) -> Context:
    return Context.from_array(np.random.default_rng(0).random((height, width)) < density)


def seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


@contextmanager
def started(backend: str, workers: int) -> Iterator[BuildOptions]:
    """Yield the options for workers that are up and have loaded their kernels."""
    options = BuildOptions(workers=workers, backend=backend)
    with ExitStack() as stack:
        stack.callback(dismiss_resting)
        if backend == "dask":
            import dask
            from distributed import Client

            cluster = stack.enter_context(closing(LocalCluster()))
            options = replace(options, scheduler=cluster.wait_for_address())
            # As on the cluster that a build starts for itself, results skip the scheduler.
            settings = cluster.client_settings() | {"distributed.client.direct-to-workers": True}
            stack.enter_context(dask.config.set(settings))
            for _ in range(workers):
                cluster.add_worker()
            with Client(options.scheduler, set_as_default=False) as client:
                client.wait_for_workers(workers)
        for method in ("fast", "merge") * 2:
            build_lattice(crosses(1000, 16, 0.4), replace(options, method=method))
        yield options


def compare_backends(repeats: int) -> bool:
    stored, counted = crosses(90_000, 110, 0.095), crosses(600, 55, 0.45)
    merged = Context.from_table(generate_table(8192, 28, 0.9, seed=0))
    cases: dict[str, Callable[[BuildOptions], object]] = {
        "fast, with covers": partial(build_lattice, stored),
        "fast, count only": partial(count_lattice, counted),
        "merge": lambda options: build_lattice(merged, replace(options, method="merge")),
    }
    backends, took = ("threads", "processes", "dask")[: 2 + has_dask()], {}
    for backend in backends:
        for workers in (1, 2):
            with started(backend, workers) as options:
                for case, work in cases.items():
                    took[case, backend, workers] = seconds(partial(work, options), repeats)
    print("| build | back end | one worker | two workers | gain | against processes |\n" + "| --- " * 6 + "|")
    met = True
    for case in cases:
        for backend in backends:
            one, two = took[case, backend, 1], took[case, backend, 2]
            cost = two / took[case, "processes", 2]
            met &= cost <= MOST_DASK_COST if backend == "dask" else one / two >= LEAST_GAIN
            print(f"| {case} | {backend} | {one:.2f} s | {two:.2f} s | {one / two:.2f} | {cost:.2f} |")
    return met


def merge_documents(source: Path, repeats: int) -> bool:
    context = Context.from_table(weigh(read_collection(source), 3031, 0.999).table())
    fast, merged = (build_lattice(context, BuildOptions(method)) for method in ("fast", "merge"))
    agree = np.array_equal(fast.generators, merged.generators) and np.array_equal(
        fast.required_edges(), merged.required_edges()
    )
    took = {
        m: seconds(partial(build_lattice, context, BuildOptions(m)), repeats) for m in ("fast", "incremental", "merge")
    }
    print(f"\n{context}, {merged}; merge and fast {'agree' if agree else 'DIFFER'}")
    print(", ".join(f"{method} {time:.3f} s" for method, time in took.items()))
    return agree and took["merge"] <= MOST_TEXT_SECONDS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, help="a folder or archive of documents")
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    met = compare_backends(arguments.repeats)
    met &= arguments.text is None or merge_documents(arguments.text, arguments.repeats)
    raise SystemExit(0 if met else "A target is missed.")
