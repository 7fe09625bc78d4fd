"""The Duquenne–Guigues basis of implications, and Luxenburger's basis of association rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import isqrt

import numpy as np

from goscl_gui.analysis.implications.background import families, sides_of_laws
from goscl_gui.analysis.implications.rules import Part, Rules
from goscl_gui.building.build import build_lattice
from goscl_gui.building.lattice_size import estimate, in_words, least_support, likely_support
from goscl_gui.building.options import BuildOptions
from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.analysis.basis import BasisSearch
from goscl_gui.kernels.analysis.bit_weights import shared_weights
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.amounts import read_share
from goscl_gui.model.context import Context

MAX_CONCEPTS = 5_000_000
"""Of the iceberg whose rules are sought."""
MAX_RULES = 2_000_000
MAX_BITS = 100_000_000
"""Conditions in all rules together, those that a scale implies included."""

_SMALL_CONCEPTS = 10_000
_SMALL_RULES = 20_000
_SMALL_ADVANCES = 50
_CROSSES_PER_ADVANCE = 100_000
_BATCH = 1 << 13

ShareReport = Callable[[float | None], None]
"""Is given the fraction done, if that is known. An exception from it cancels the work."""


def read_confidence(confidence: float | str) -> float:
    """Read a minimum confidence: a number from 0 to 1, or a percentage.

    >>> read_confidence("80%"), read_confidence(80), read_confidence(0.5)
    (0.8, 0.8, 0.5)
    """
    text = str(confidence).strip()
    try:
        return read_share(text)
    except ValueError:
        advice = "Give a number from 0 to 1, or a percentage such as 90%."
        raise InputError(f"“{text}” is no minimum confidence. {advice}") from None


def rule_bases(
    context: Context, min_support: int | None = None, min_confidence: float = 1, report: ShareReport = lambda done: None
) -> Rules:
    """Return the implications and, if `min_confidence` is below 1, the association rules; largest first.

    With no `min_support`, one is chosen that keeps the job small, and the result's remark says so.

    >>> list(rule_bases(Context.from_array([[1, 1], [1, 1], [0, 1], [0, 0]]), 0, 0.7))
    [any object → 2, 1 ⇒ 2]
    """
    parts = [_top_implication(context)]
    if len(context.objects) == 0:
        return Rules.largest_first(context, 0, parts)
    known = sides_of_laws(context.vocabulary)
    exclusive = families(context.vocabulary)

    def search_at(support: int) -> BasisSearch:
        return BasisSearch(context.incidence, support, known, exclusive)

    if min_support is None:
        support, implications = _small_basis(context, search_at)
        remark = chosen_support_remark(support, len(context.objects))
    else:
        _check_size(min_support, _surely_never_together(context) if min_support == 0 else 0, 0)
        support = min_support
        remark = ""
        size = _iceberg_size(context, min_support)
        implications = search_at(support)
        while implications.advance():
            report(min(implications.intents / size, 1) * (1 if min_confidence == 1 else 0.5))
            _check_size(support, implications.found, implications.stored)
    _check_size(support, implications.found, implications.stored)
    sides, supports = implications.result()
    parts.append((sides, supports, supports))
    if min_confidence < 1:
        parts += _associations(context, support, min_confidence, implications, report)
    return replace(Rules.largest_first(context, support, parts), remark=remark)


def chosen_support_remark(support: int, objects: int) -> str:
    """Say which minimum support was chosen for a user who gave none."""
    if support == 0:
        return "The table is small, so the minimum support is 0: no rule is left out."
    return f"A minimum support of {support:,} ({100 * support / objects:.3g}%) was chosen to keep the job small."


def implications_if_few(context: Context, support: int) -> Rules | None:
    """Return the implications of this minimum support, or None if finding them would be no small job."""
    parts = [_top_implication(context)]
    if len(context.objects):
        words = context.vocabulary
        search = BasisSearch(context.incidence, support, sides_of_laws(words), families(words))
        if not _ends_soon(context, search):
            return None
        sides, supports = search.result()
        parts.append((sides, supports, supports))
    return Rules.largest_first(context, support, parts)


def _iceberg_size(context: Context, support: int) -> float:
    size = estimate(context, support, MAX_CONCEPTS).concepts
    if size > MAX_CONCEPTS:
        fitting = least_support(context, MAX_CONCEPTS / 5)
        raise LimitError(
            f"Rules are sought among up to {in_words(MAX_CONCEPTS)} concepts, and a minimum support of "
            f"{support:,} leaves more. Raise it to {fitting:,}, or leave it out."
        )
    return size


def _surely_never_together(context: Context) -> int:
    """Bound the rules of support 0 from below, so that a wide sparse table is refused at once.

    Two successors of the top that share no object give such a rule, unless a scale could tell as much.
    """
    successors = context.successors(top := context.top)
    words = context.vocabulary
    if len(successors) ** 2 <= 2 * MAX_RULES:
        return 0
    plain = np.array([scale.join_is_union for scale in words.scales])
    rarest = (np.setdiff1d(concept.bits, top.bits) for concept in successors[-2 * isqrt(MAX_RULES) :])
    bits = np.array([added[0] for added in rarest if plain[words.attribute_of_bit[added]].all()], np.int32)
    held = shared_weights(context.incidence, bits, np.ones(context.incidence.width))
    return int(len(bits) * (len(bits) - 1) - held @ (held - 1)) // 2


def _check_size(support: int, rules: int, bits: int) -> None:
    if rules > MAX_RULES or bits > MAX_BITS:
        remedy = "Raise it" if support else "Raise it to 1, which drops what is “never together”"
        raise LimitError(
            f"A minimum support of {support:,} gives more than the limit of {in_words(MAX_RULES)} rules, or of "
            f"{in_words(MAX_BITS)} conditions in them. {remedy}, or leave it out."
        )


def _small_basis(context: Context, search_at: Callable[[int], BasisSearch]) -> tuple[int, BasisSearch]:
    """Find a low support whose search ends while it is small; return it with that search."""
    concepts = _SMALL_CONCEPTS
    height = len(context.objects)
    support = likely_support(context, concepts)
    while support < height:
        search = search_at(support)
        if _ends_soon(context, search):
            return support, search
        # At support 0 the rules that say “never together” may be all that is too much.
        if support:
            concepts = min(concepts, search.intents) // 2
        support = max(support + 1, likely_support(context, concepts))
    search = search_at(height)
    while search.advance():
        pass
    return height, search


def _ends_soon(context: Context, search: BasisSearch) -> bool:
    """Run a search while it is small, and tell whether it has ended."""
    # Preparing a search takes a few passes over the table, so the search itself is given as long on top.
    for _ in range(_SMALL_ADVANCES + len(context.incidence.bits) // _CROSSES_PER_ADVANCE):
        going = search.advance()
        if search.intents > 2 * _SMALL_CONCEPTS or search.found > _SMALL_RULES:
            return False
        if not going:
            return True
    return False


def _top_implication(context: Context) -> Part:
    """Return the rule that all objects have the top's intent, unless that is empty."""
    top = context.top
    count = int(len(top.bits) > 0)
    bits = top.bits if top.support else top.bits[:0]
    sides = Incidence(np.array([0, 0, len(bits)][: 2 * count + 1], np.int64), bits, context.incidence.width)
    return sides, np.full(count, top.support, np.int32), np.full(count, top.support, np.int32)


def _associations(
    context: Context, support: int, confidence: float, implications: BasisSearch, report: ShareReport
) -> Iterator[Part]:
    """Yield a rule for each cover that keeps enough of its upper concept's objects."""
    lattice = build_lattice(context, BuildOptions(min_support=max(support, 1)), lambda progress: report(0.5))
    edges = lattice.required_edges()
    width = context.incidence.width
    upper_supports, lower_supports = lattice.supports[edges].T
    edges = edges[lower_supports / upper_supports >= confidence]
    stored = implications.stored
    for start in range(0, len(edges), _BATCH):
        report(0.5 + 0.5 * start / len(edges))
        batch = edges[start : start + _BATCH]
        places, rows = np.unique(batch.ravel(), return_inverse=True)
        intents = lattice.derive(places)[0]
        uppers, lowers = (_cells(intents, rows[end::2]) for end in (0, 1))
        stored += len(lowers)
        _check_size(support, implications.found + len(edges), stored)
        # Each bit of the lower intent goes to the premise if the upper one has it, and else to the conclusion.
        rule, bit = np.divmod(lowers, width)
        side = 2 * rule + ~np.isin(lowers, uppers, assume_unique=True, kind="sort")
        starts = np.append(0, np.cumsum(np.bincount(side, minlength=2 * len(batch))))
        sides = Incidence(starts, bit[np.argsort(side, kind="stable")].astype(np.int32), width)
        upper_supports, lower_supports = lattice.supports[batch].T
        yield sides, lower_supports, upper_supports


def _cells(intents: Incidence, rows: np.ndarray) -> np.ndarray:
    """Number the bits of these rows, as cells of a table in which they follow each other."""
    taken = intents.take(rows)
    return np.repeat(np.arange(len(rows)) * intents.width, np.diff(taken.starts)) + taken.bits
