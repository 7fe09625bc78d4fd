"""How large a lattice is, and whether it fits in memory."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import floor, inf, isqrt, log10
from pathlib import Path

import numpy as np

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.search.estimate import BUDGET, Estimate, estimate_size, list_supports
from goscl_gui.model.context import Context

MAX_CONCEPTS = 1_000_000_000
"""Of a stored lattice, whose edges are 32-bit numbers."""
_MOST_COUNTED = 100_000
"""The support of an iceberg of up to so many concepts is found by counting, and that of a larger one by estimates."""
_NEARLY = 1.2
"""Estimates cannot tell apart two icebergs whose sizes are in a smaller ratio."""
_STEPS_OF_SUPPORT = 200
"""Nor is a support worth narrowing to less than one part in so many."""
_SAMPLE_ROWS = 16_000
_TELLING_SUPPORT = 100
"""In a sample of the rows, such a support is good to a tenth, and a high one to a hundredth."""
_LEAST_SAMPLED_HEIGHT = 4 * _SAMPLE_ROWS
_BELOW_GUESS = 0.97
"""A count that starts a little below the sample's support usually settles it at once."""
_SAFE_SHARE = 0.6
"""An iceberg that a refusal suggests needs at most this share of the memory, since its size is only estimated."""
_BUDGET_TO_BISECT = BUDGET // 4
"""Bisecting the supports takes some ten estimates."""

# The peak bytes of a build, as docs/building.md lists them.
_PER_CONCEPT_ALONE = 24
_PER_LINKED_CONCEPT = 60
_PER_COVER = 16
_PER_INTENT = 160
_PER_BIT_OF_INTENT = 16

_UNITS = ("B", "kB", "MB", "GB", "TB", "PB")


class TooLargeError(LimitError):
    """A lattice does not fit in memory. `min_support` gives an iceberg that would.

    The message names the command's options; `plainly` says the same without them.
    """

    def __init__(self, message: str, min_support: int, plainly: str) -> None:
        super().__init__(message)
        self.min_support = min_support
        self.plainly = plainly


def estimate(context: Context, min_support: int = 0, enough: float = inf) -> Estimate:
    """Estimate the size of a lattice or iceberg. Past `enough` concepts, the result is only a lower bound."""
    return estimate_size(reduce_table(context.incidence, min_support), enough)


def least_support(context: Context, enough: float, fits: Callable[[Estimate], bool] | None = None) -> int:
    """Find the least minimum support whose iceberg has at most `enough` concepts, and `fits`.

    It is exact for a small iceberg that need only have that size, and else goes by estimates.
    """
    if fits is None and enough <= _MOST_COUNTED:
        guess = _sampled_support(context.incidence, int(enough))
        first = None if guess is None else int(_BELOW_GUESS * guess)
        return _counted_support(context.incidence, int(enough), first)
    low = -1
    high = len(context.objects)
    too_many = inf
    few_enough = 0.0
    table = reduce_table(context.incidence, 0)
    while high - low > 1 + high // _STEPS_OF_SUPPORT and too_many > _NEARLY * few_enough:
        middle = _between(low, high)
        iceberg = table._replace(least=middle, bottom_hash=0) if middle else table
        size = estimate_size(iceberg, enough, _BUDGET_TO_BISECT)
        if size.more_than:
            low = middle
        elif size.concepts <= enough and (fits is None or fits(size)):
            high = middle
            few_enough = size.concepts
        else:
            low = middle
            too_many = size.concepts
    return high


def likely_support(context: Context, enough: int) -> int:
    """Find the support of a small iceberg sooner than `least_support`, from a sample where the table is tall.

    The iceberg may be far larger than asked for, since a sample misses what only a few objects tell apart.
    """
    return _sampled_support(context.incidence, enough) or _counted_support(context.incidence, enough)


def _sampled_support(incidence: Incidence, enough: int) -> int | None:
    if incidence.height < _LEAST_SAMPLED_HEIGHT:
        return None
    sample = incidence.take(np.sort(np.random.default_rng(0).choice(incidence.height, _SAMPLE_ROWS, replace=False)))
    support = _counted_support(sample, enough, above=_TELLING_SUPPORT - 1)
    return support * incidence.height // _SAMPLE_ROWS if support > _TELLING_SUPPORT else None


def _counted_support(incidence: Incidence, enough: int, first: int | None = None, above: int = -1) -> int:
    """Bisect the supports `above` one, beginning with `first` if that is given."""
    low = above
    high = incidence.height
    table = None
    marks = incidence.supports
    while high - low > 1:
        middle = first or _between(low, high)
        first = None
        # A table that was reduced for a lower support serves too, unless most of it would now be dropped.
        if table is None or table.least > middle or 2 * marks[marks >= middle].sum() < marks[table.bits].sum():
            table = reduce_table(incidence, middle)
        supports, whole = list_supports(table._replace(least=max(middle, 1)), 2 * enough)
        if middle == 0 and table.bottom_hash:
            supports = np.append(supports, 0)
        if len(supports) <= enough:
            if whole:
                high = middle
            else:
                low = middle
            continue
        # More than enough concepts have this support. If none is missing from the list, few enough have more.
        low = int(np.partition(supports, -enough - 1)[-enough - 1])
        if whole:
            return min(low + 1, high)
    return high


def _between(low: int, high: int) -> int:
    """Halve the ratio of two supports, since they span orders of magnitude."""
    geometric_mean = isqrt(max(low, 1) * high) if high > 2 else 0
    return min(max(geometric_mean, low + 1), high - 1)


def bytes_needed(concepts: float, covers: float | None) -> float:
    """Return the peak memory of storing a lattice; `covers` is None if it has no edges."""
    if covers is None:
        return _PER_CONCEPT_ALONE * concepts
    return _PER_LINKED_CONCEPT * concepts + _PER_COVER * covers


def bytes_for_intents(concepts: float, covers: float | None, bits_per_intent: float) -> float:
    """Return the peak memory of `incremental` and `merge`, which hold every intent, in a few copies."""
    return (_PER_INTENT + _PER_BIT_OF_INTENT * bits_per_intent) * concepts + _PER_COVER * (covers or 0)


def default_memory() -> int:
    """Return half of the memory that is available now, within the caps of a container and of `ulimit -v`."""
    import psutil

    available = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        available = min(available, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        if (cap := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            available = min(available, cap - process.memory_info().vms)
    return max(available // 2, 1)


def too_large(
    context: Context,
    size: Estimate,
    edges: bool,
    memory: int,
    method: str = "fast",
    needed: float | None = None,
) -> TooLargeError:
    """Word the refusal of a lattice of this size. Any other method than `fast` says how much it `needed`."""

    def needs(size: Estimate) -> float:
        return bytes_needed(size.concepts, size.covers if edges else None)

    most = min(MAX_CONCEPTS, memory / bytes_needed(1, 1 if edges else None))
    support = least_support(context, _SAFE_SHARE * most, lambda iceberg: needs(iceberg) <= _SAFE_SHARE * memory)
    needed = needs(size) if needed is None else needed
    cause = f"it would need {qualifier(size)} {in_bytes(needed)} of memory, and a build may use {in_bytes(memory)}"
    option = " (--memory)"
    if needed < memory and size.concepts > MAX_CONCEPTS:
        cause = f"at most {in_words(MAX_CONCEPTS)} can be stored"
        option = ""
    remedy = f"An iceberg with --min-support {support} would fit"
    if method != "fast":
        part = f"an iceberg with --min-support {support}" if support else "it"
        remedy = f"The {method} method holds all of it, whatever the support. With --method fast {part} would fit"
    verdict = f"The lattice has {concepts_in_words(replace(size, exact=False))}; {cause}"
    plain_remedy = remedy.replace("--min-support", "a minimum support of").replace("--method fast", "the fast method")
    return TooLargeError(
        f"{verdict}{option}. {remedy}, -o FOLDER.parquet writes all of it to disk, and --count-only counts the "
        "concepts without storing them. Browsing, in the window or with `goscl neighbours`, needs no build at all.",
        support,
        f"{verdict}. {plain_remedy}, and the command `goscl build` can write all of it to disk as Parquet. "
        "Browsing needs no build at all.",
    )


def in_words(count: float) -> str:
    """Round a large count for reading.

    >>> in_words(4210), in_words(238_710), in_words(2_900_000), in_words(2.0**60)
    ('4,200', '240,000', '2.9 million', '1.2 × 10^18')
    """
    rounded = float(f"{count:.2g}") if count >= 100 else round(count)
    if rounded >= 1e15:
        return f"{rounded:.1e}".replace("e+", " × 10^")
    for unit, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if rounded >= unit:
            return f"{rounded / unit:g} {word}"
    return f"{rounded:,.0f}"


def concepts_in_words(size: Estimate) -> str:
    """Return `count_in_words` with its noun."""
    return f"{count_in_words(size)} concept{'' if size.concepts == 1 else 's'}"


def count_in_words(size: Estimate) -> str:
    """Say how many concepts there are, as surely as it is known.

    >>> count_in_words(Estimate(2_987, 0, 0, False)), count_in_words(Estimate(2_987, 0, 0, False, more_than=True))
    ('about 3,000', 'more than 2,900')
    """
    if size.exact:
        return f"{size.concepts:,.0f}"
    return f"{qualifier(size)} {in_words(rounded_down(size.concepts) if size.more_than else size.concepts)}"


def qualifier(size: Estimate) -> str:
    """Return the words that go before a figure which comes from an estimate."""
    return "more than" if size.more_than else "about"


def rounded_down(count: float) -> float:
    """Keep two digits of a lower bound, so that it stays one when it is worded."""
    unit = 10.0 ** max(floor(log10(max(count, 1))) - 1, 0)
    # Without the nudge, 10^30 would fall to 9.9 × 10^29 by the error of floats.
    return floor(count / unit + 1e-9) * unit


def in_duration(seconds: float) -> str:
    """Round a time for reading.

    >>> in_duration(0.0123), in_duration(3.2), in_duration(200), in_duration(1e6)
    ('12 ms', '3 s', '3 min', '12 days')
    """
    for length, unit in ((31_557_600, "years"), (86_400, "days"), (3600, "hours"), (60, "min")):
        if seconds >= 2 * length:
            return f"{in_words(seconds / length)} {unit}"
    return f"{seconds:.0f} s" if seconds >= 1 else f"{max(1000 * seconds, 1):.0f} ms"


def in_bytes(count: float) -> str:
    """Round an amount of memory for reading.

    >>> in_bytes(1_250_000_000)
    '1.2 GB'
    """
    power = sum(count >= 1000**k for k in range(1, len(_UNITS)))
    amount = count / 1000**power
    return f"{amount:.2g} {_UNITS[power]}" if amount < 10 else f"{in_words(amount)} {_UNITS[power]}"


def read_bytes(amount: int | str) -> int:
    """Read an amount of memory.

    >>> read_bytes("1.5G"), read_bytes("200 MB"), read_bytes("1KiB")
    (1500000000, 200000000, 1024)
    """
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) *(?:([KMGT])(I?))?B?", str(amount).strip().upper())
    if not match or float(match[1]) == 0:
        raise InputError(f"“{amount}” is no amount of memory. Write it like 500MB or 4GB.")
    number, prefix, is_binary = match.groups()
    power = "KMGT".index(prefix) + 1 if prefix else 0
    return int(float(number) * (1024 if is_binary else 1000) ** power)
