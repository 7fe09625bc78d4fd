"""`build` and `estimate`."""

from collections.abc import Callable
from dataclasses import dataclass

from goscl_gui.building import sizing
from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions, read_support
from goscl_gui.building.progress import Progress
from goscl_gui.errors import expect
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice as PlainLattice


@dataclass(frozen=True, eq=False, repr=False)
class Lattice(PlainLattice):
    """A sequence of concepts, top first, with `supports` and `edges` as arrays. A notebook draws it."""

    meets: int | None = None
    """How many meets the `incremental` or `merge` method computed."""

    def _repr_svg_(self) -> str:
        from goscl_gui.api.drawing import notebook_svg

        return notebook_svg(self)


def estimate(context: Context, min_support: int | str = 0) -> float:
    """Estimate the number of concepts, usually within 15%, in a fraction of a second. Small counts are exact.

    A table with millions of crosses in distinct rows takes seconds, and its estimate is rougher.
    """
    expect(context, Context)
    return float(sizing.estimate(context, read_support(min_support, len(context.objects))).concepts)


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
        memory=None if memory is None else sizing.read_bytes(memory),
    )

    meets = None

    def monitor(state: Progress) -> None:
        nonlocal meets
        meets = state.meets
        if progress is not None:
            progress(state.done, state.total)

    lattice = build_lattice(context, options, None if progress is None and method == "fast" else monitor)
    return Lattice(**vars(lattice), meets=meets)
