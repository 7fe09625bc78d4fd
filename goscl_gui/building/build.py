"""Building or counting a lattice as the options say."""

from concurrent.futures import Executor
from contextlib import closing, suppress
from itertools import count

from goscl_gui.building.assembly import NameClashError
from goscl_gui.building.backends import Backend, Threads
from goscl_gui.building.fast import Count, FastBuild
from goscl_gui.building.options import BuildOptions, usable_cores
from goscl_gui.building.progress import Monitor, Reporter
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice


def _open_backend(options: BuildOptions, threads: Executor | None) -> Backend:
    return Threads(options.workers or usable_cores(), threads)


def build_lattice(
    context: Context, options: BuildOptions, monitor: Monitor | None = None, threads: Executor | None = None
) -> Lattice:
    """Build a lattice. `threads`, if given, runs the tasks of the threads back end and is then shut down."""
    reporter, seeds, lattice = Reporter(monitor), count(), None
    with closing(_open_backend(options, threads)) as backend:
        while lattice is None:
            with suppress(NameClashError):
                lattice = FastBuild(context, options, backend, reporter, next(seeds)).lattice()
    reporter.report("Done", len(lattice), len(lattice), 1.0)
    return lattice


def count_lattice(context: Context, options: BuildOptions, monitor: Monitor | None = None) -> Count:
    """Count the concepts and covers. The `fast` method stores none of them."""
    reporter = Reporter(monitor)
    with closing(_open_backend(options, None)) as backend:
        found = FastBuild(context, options, backend, reporter).count()
    reporter.report("Done", found.concepts, found.concepts, 1.0)
    return found
