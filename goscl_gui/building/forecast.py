"""What a build would cost, and what to do about a lattice that nobody has asked for yet."""

from dataclasses import dataclass

from goscl_gui.building.lattice_size import (
    MAX_CONCEPTS,
    bytes_for_intents,
    bytes_needed,
    concepts_in_words,
    default_memory,
    estimate,
    in_bytes,
    in_duration,
    least_support,
)
from goscl_gui.building.methods.merge import merge_levels
from goscl_gui.building.options import BuildOptions, usable_cores
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.jit.allowance import new_allowance
from goscl_gui.kernels.merge.meets import climb, no_intents, some_of
from goscl_gui.kernels.search.estimate import Estimate, estimate_size
from goscl_gui.model.context import Context

_CHEAP_SECONDS = 2
_CHEAP_BYTES = 400_000_000
_FAR_LONGER = 10
_NOTICEABLE_SECONDS = 2
_SAMPLE_CYCLES = 10_000_000


@dataclass(frozen=True)
class Forecast:
    """The size, time and memory that a build is expected to take."""

    size: Estimate
    seconds: float
    bytes: float
    memory: int
    """What the build may use."""
    slow: str = ""
    """A warning, where another method would be far quicker."""

    @property
    def fits(self) -> bool:
        return self.bytes <= self.memory and self.size.concepts <= MAX_CONCEPTS

    @property
    def is_cheap(self) -> bool:
        if self.size.more_than:
            return False
        return self.seconds <= _CHEAP_SECONDS and self.bytes <= min(_CHEAP_BYTES, self.memory / 2)

    def sentence(self) -> str:
        concepts = concepts_in_words(self.size)
        if self.size.more_than:
            return f"{concepts}, at least {in_duration(max(self.seconds, 1))} and {in_bytes(self.bytes)}"
        seconds = "under a second" if self.seconds < 1 else f"roughly {in_duration(self.seconds)}"
        return f"{concepts}, {seconds}, {in_bytes(self.bytes)}"

    def warning(self) -> str:
        if self.fits:
            return self.slow
        return (
            f"This will not fit in {in_bytes(self.memory)}. The fast method with a higher minimum support builds an "
            "iceberg that does, and browsing needs no build at all."
        )


def forecast_fast(size: Estimate, options: BuildOptions) -> Forecast:
    """Foresee a build by the `fast` method, of a lattice of that size."""
    needed = bytes_needed(size.concepts, size.covers if options.edges else None)
    return Forecast(size, size.seconds(_speed(options)), needed, options.memory or default_memory())


def forecast(context: Context, options: BuildOptions, whole: Estimate | None = None) -> Forecast:
    """Foresee a build. `whole` is the size of the whole lattice, if that is known."""
    table = context.incidence
    whole = whole or estimate(context)
    fast = forecast_fast(estimate(context, options.min_support) if options.min_support else whole, options)
    if options.method == "fast":
        return fast
    # The root merges two sets about as large as the first half's, and the levels below add as much again.
    half = estimate_size(reduce_table(some_of(table, 0, (table.height + 1) // 2), 0)).concepts
    half = min(half, whole.concepts)
    merging = merge_levels(options, table.height) > 0
    meets = 2 * half**2 / _speed(options) if merging else table.height * half + 2 * whole.concepts
    sample = climb(table, 1, range(1), 0, no_intents(table.width), _SAMPLE_CYCLES, 0, new_allowance())
    found = sample.finished.get(1, sample.begun)
    seconds = Estimate(0, 0, meets * sample.cycles / max(sample.meets, 1), False).seconds(1) + fast.seconds
    needed = bytes_for_intents(whole.concepts, fast.size.covers, len(found.bits) / max(found.height, 1))
    slow = ""
    if not fast.size.more_than and seconds > max(_FAR_LONGER * fast.seconds, _NOTICEABLE_SECONDS):
        slow = (
            f"The {options.method} method would take far longer than the fast one, which builds the same lattice "
            f"in roughly {in_duration(fast.seconds)}."
        )
    return Forecast(fast.size, seconds, needed, fast.memory, slow)


def cheap_iceberg(context: Context) -> int:
    """Return about the least minimum support whose iceberg is cheap to build."""
    options = BuildOptions(memory=default_memory())
    most = _CHEAP_BYTES / bytes_needed(1, 1)
    return least_support(context, most, lambda size: forecast_fast(size, options).is_cheap)


def _speed(options: BuildOptions) -> int:
    workers = options.workers or usable_cores()
    return workers if options.scheduler else min(workers, usable_cores())
