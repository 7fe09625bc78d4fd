"""`build`, `build_parquet` and `estimate`."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from goscl_gui.building import lattice_size
from goscl_gui.building.build import build_lattice, write_parquet
from goscl_gui.building.methods.search_tasks import Count
from goscl_gui.building.options import BuildOptions, read_support
from goscl_gui.building.progress import Progress
from goscl_gui.errors import expect
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice as PlainLattice


@dataclass(frozen=True, eq=False, repr=False)
class Lattice(PlainLattice):
    """A sequence of concepts, top first, with `supports` and `edges` as arrays. A notebook draws it."""

    meets: int | None = None
    """How many meets the `incremental` or `merge` method computed."""

    def _repr_svg_(self) -> str:
        from goscl_gui.api.pictures import notebook_svg

        return notebook_svg(self)


class EstimatedSize(float):
    """A number of concepts that knows how sure it is. One that is only a lower bound prints as "more than"."""

    exact: bool = False
    """The concepts were counted."""
    more_than: bool = False
    """The estimate stopped early, and the lattice is larger, perhaps by far."""

    def __repr__(self) -> str:
        if self.more_than:
            return lattice_size.count_in_words(Estimate(float(self), 0, 0, exact=False, more_than=True))
        return super().__repr__()


def estimate(context: Context, min_support: int | str = 0) -> EstimatedSize:
    """Estimate the number of concepts, within a second or two. Small counts are exact, and most others within 15%.

    >>> import numpy as np
    >>> estimate(Context.from_array(1 - np.eye(5))), estimate(Context.from_array(1 - np.eye(200)))
    (32.0, more than 1.0 × 10^30)
    """
    expect(context, Context)
    size = lattice_size.estimate(context, read_support(min_support, len(context.objects)))
    concepts = EstimatedSize(size.concepts)
    concepts.exact = size.exact
    concepts.more_than = size.more_than
    return concepts


def build(
    context: Context,
    method: str = "fast",
    merge_levels: int | None = None,
    workers: int | None = None,
    backend: str = "threads",
    scheduler: str | None = None,
    min_support: int | str = 0,
    edges: bool = True,
    progress: Callable[[int, float], object] | None = None,
    memory: int | str | None = None,
) -> Lattice:
    """Build the lattice, or with `min_support` (objects, or "5%") its iceberg.

    `progress(done, estimated_total)` is called a few times a second; an exception from it cancels the build.
    A lattice that needs more than `memory` (bytes, or "4GB"; by default half of what is available) raises
    LimitError.

    >>> from goscl_gui import load
    >>> lattice = build(load("sample:panels"))
    >>> len(lattice), len(lattice.edges)
    (11, 18)
    """
    expect(context, Context)
    options = BuildOptions(
        method=method,
        merge_levels=merge_levels,
        workers=workers,
        backend=backend,
        scheduler=scheduler,
        min_support=read_support(min_support, len(context.objects)),
        edges=bool(edges),
        memory=None if memory is None else lattice_size.read_bytes(memory),
    )

    meets = None

    def monitor(state: Progress) -> None:
        nonlocal meets
        meets = state.meets
        if progress is not None:
            progress(state.done, state.total)

    lattice = build_lattice(context, options, None if progress is None and method == "fast" else monitor)
    return Lattice(**vars(lattice), meets=meets)


def build_parquet(
    context: Context,
    folder: str | PathLike[str],
    workers: int | None = None,
    backend: str = "threads",
    scheduler: str | None = None,
    min_support: int | str = 0,
    edges: bool = True,
    progress: Callable[[int, float], object] | None = None,
) -> Count:
    """Have the workers write the lattice into `folder`, as the Parquet datasets `concepts` and `covers`.

    The lattice is never in memory, and a build that was interrupted goes on from where it stopped.
    The other arguments are those of `build`.

    >>> from tempfile import TemporaryDirectory
    >>> from goscl_gui import load
    >>> with TemporaryDirectory() as folder:
    ...     build_parquet(load("sample:panels"), f"{folder}/panels.parquet")
    Count(concepts=11, edges=18)
    """
    expect(context, Context)
    expect(folder, str, PathLike)
    support = read_support(min_support, len(context.objects))
    options = BuildOptions(
        workers=workers, backend=backend, scheduler=scheduler, min_support=support, edges=bool(edges)
    )

    def monitor(state: Progress) -> None:
        if progress is not None:
            progress(state.done, state.total)

    return write_parquet(context, options, Path(folder), monitor)
