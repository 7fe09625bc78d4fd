"""Building or counting a lattice as the options say."""

from concurrent.futures import Executor
from contextlib import suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from goscl_gui.building.methods.assembly import HashClashError
from goscl_gui.building.methods.fast import FastBuild, count_fast
from goscl_gui.building.methods.search_tasks import Count
from goscl_gui.building.options import BuildOptions, usable_cores
from goscl_gui.building.progress import Monitor, Reporter
from goscl_gui.building.workers.backends import Backend, Threads, WorkerError
from goscl_gui.cancellation import cancelled_by
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

DASK_IS_MISSING = 'The Dask back end needs the dask extra. In the folder of the source, run: pip install ".[dask]"'


def has_dask() -> bool:
    """Say whether the `dask` extra is installed."""
    return find_spec("distributed") is not None


def _open_backend(options: BuildOptions, threads: Executor | None) -> Backend:
    if options.backend == "dask" or options.scheduler:
        # A local cluster needs cryptography for its keys.
        if not has_dask() or not (options.scheduler or find_spec("cryptography")):
            raise WorkerError(DASK_IS_MISSING)
        from goscl_gui.building.workers.cluster import Cluster

        return Cluster(options.workers, options.scheduler)
    if options.backend == "processes":
        from goscl_gui.building.workers.processes import Processes

        return Processes(options.workers or usable_cores())
    return Threads(options.workers or usable_cores(), threads)


def _build(context: Context, options: BuildOptions, backend: Backend, reporter: Reporter) -> Lattice:
    if options.method != "fast":
        from goscl_gui.building.methods.intents import IntentBuild

        return IntentBuild(context, options, backend, reporter).lattice()
    seeds = count()
    while True:
        with suppress(HashClashError):
            return FastBuild(context, options, backend, reporter, next(seeds)).lattice()


def build_lattice(
    context: Context, options: BuildOptions, monitor: Monitor | None = None, threads: Executor | None = None
) -> Lattice:
    """Build a lattice. `threads`, if given, runs the tasks of the threads back end and is then shut down."""
    reporter = Reporter(monitor)
    with cancelled_by(reporter.remind), _open_backend(options, threads) as backend:
        lattice = _build(context, options, backend, reporter)
    reporter.report("Done", len(lattice), len(lattice), 1.0)
    return lattice


def count_lattice(context: Context, options: BuildOptions, monitor: Monitor | None = None) -> Count:
    """Count the concepts and covers. The `fast` method stores none of them."""
    if options.method != "fast":
        lattice = build_lattice(context, options, monitor)
        return Count(len(lattice), None if lattice.edges is None else len(lattice.edges))
    reporter = Reporter(monitor)
    with cancelled_by(reporter.remind), _open_backend(options, None) as backend:
        found = count_fast(context, options, backend, reporter)
    reporter.report("Done", found.concepts, found.concepts, 1.0)
    return found


def write_parquet(context: Context, options: BuildOptions, target: Path, monitor: Monitor | None = None) -> Count:
    """Have the workers write the lattice into a folder of Parquet files, in little memory whatever its size."""
    if options.method != "fast":
        raise InputError(f"The {options.method} method holds the whole lattice in memory. For Parquet, choose fast.")
    from goscl_gui.building.parquet.plan import write_datasets

    reporter = Reporter(monitor)
    with cancelled_by(reporter.remind), _open_backend(options, None) as backend:
        found = write_datasets(context, options, target, backend, reporter)
    reporter.report("Done", found.concepts, found.concepts, 1.0)
    return found
