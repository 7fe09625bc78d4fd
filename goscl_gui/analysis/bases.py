"""The Duquenne–Guigues basis of implications, and Luxenburger's basis of association rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from goscl_gui.analysis.background import families, laws
from goscl_gui.analysis.rules import Part, Rules
from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.sizing import estimate, in_words, least_support
from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.basis import BasisSearch
from goscl_gui.kernels.incidence import Incidence
from goscl_gui.kernels.reduction import reduce_table
from goscl_gui.model.context import Context

MAX_CONCEPTS = 5_000_000
"""Of the iceberg whose rules are sought."""
MAX_RULES = 2_000_000
MAX_BITS = 100_000_000
"""Conditions in all rules together, those that a scale implies included."""

_SMALL_CONCEPTS, _SMALL_RULES, _BATCH = 2000, 20_000, 1 << 13

Report = Callable[[float | None], None]
"""Is given the fraction done, if that is known. An exception from it cancels the work."""


class _TooManyRulesError(Exception):
    pass


def read_confidence(confidence: float | str) -> float:
    """Read a minimum confidence: a number from 0 to 1, or a percentage.

    >>> read_confidence("80%"), read_confidence(0.5)
    (0.8, 0.5)
    """
    text = str(confidence).strip()
    try:
        value = float(f"{text[:-1].strip()}e-2" if text.endswith("%") else text)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"“{text}” is no minimum confidence. Give a number from 0 to 1, or a percentage such as 90%.")
    return value


def rule_bases(
    context: Context, min_support: int | None = None, min_confidence: float = 1, report: Report = lambda done: None
) -> Rules:
    """Return the implications and, if `min_confidence` is below 1, the association rules; largest first.

    With no `min_support`, one is chosen that keeps the job small, and the result's remark says so.

    >>> list(rule_bases(Context.from_array([[1, 1], [1, 1], [0, 1], [0, 0]]), 0, 0.7))
    [any object → 2, 1 ⇒ 2]
    """
    if min_support is None:
        return _small_bases(context, min_confidence, report)
    size = estimate(context, min_support, MAX_CONCEPTS).concepts
    if size > MAX_CONCEPTS:
        raise LimitError(
            f"Rules are sought among up to {in_words(MAX_CONCEPTS)} concepts, and a minimum support of "
            f"{min_support:,} leaves more. Raise it to {least_support(context, MAX_CONCEPTS / 5):,}, or leave it out."
        )
    try:
        return _bases(context, min_support, min_confidence, size, MAX_RULES, report)
    except _TooManyRulesError:
        remedy = "Raise it" if min_support else "Raise it to 1, which leaves out what is “never together”"
        raise LimitError(
            f"A minimum support of {min_support:,} gives more than the limit of {in_words(MAX_RULES)} rules, or of "
            f"{in_words(MAX_BITS)} conditions in them. {remedy}, or leave it out."
        ) from None


def _small_bases(context: Context, min_confidence: float, report: Report) -> Rules:
    height, support = len(context.objects), least_support(context, _SMALL_CONCEPTS)
    while True:
        try:
            rules = _bases(context, support, min_confidence, _SMALL_CONCEPTS, _SMALL_RULES, report)
        except _TooManyRulesError:
            # With the support of all objects there is one rule at most, so this ends.
            support = min(2 * support or 1, height)
            continue
        if support == 0:
            return replace(rules, remark="The table is small, so the minimum support is 0: no rule is left out.")
        share = f"{support:,} ({100 * support / height:.3g}%)"
        return replace(rules, remark=f"A minimum support of {share} was chosen to keep the job small.")


def _bases(context: Context, support: int, confidence: float, size: float, most: int, report: Report) -> Rules:
    share = 1 if confidence == 1 else 0.5
    parts = [_top_implication(context)]
    if len(context.objects):
        search = BasisSearch(
            reduce_table(context.incidence, support),
            support,
            laws(context.vocabulary, lambda: report(None)),
            families(context.vocabulary),
        )
        going = True
        while going:
            going = search.advance()
            report(share * min(search.intents / size, 1))
            if search.found > most or search.stored > MAX_BITS:
                raise _TooManyRulesError
        sides, supports = search.result()
        parts.append((sides, supports, supports))
        if confidence < 1:
            parts += _associations(context, support, confidence, most - search.found, MAX_BITS - search.stored, report)
    return Rules.largest_first(context, support, parts)


def _top_implication(context: Context) -> Part:
    """Return the rule that all objects have the top's intent, unless that is empty."""
    top = context.top
    count, bits = int(len(top.bits) > 0), top.bits if top.support else top.bits[:0]
    sides = Incidence(np.array([0, 0, len(bits)][: 2 * count + 1], np.int64), bits, context.incidence.width)
    return sides, np.full(count, top.support, np.int32), np.full(count, top.support, np.int32)


def _associations(
    context: Context, support: int, confidence: float, most: int, most_bits: int, report: Report
) -> Iterator[Part]:
    """Yield a rule for each cover that keeps enough of its upper concept's objects."""
    lattice = build_lattice(context, BuildOptions(min_support=max(support, 1)), lambda progress: report(0.5))
    edges, width = lattice.required_edges(), context.incidence.width
    edges = edges[lattice.supports[edges[:, 1]] / lattice.supports[edges[:, 0]] >= confidence]
    for start in range(0, len(edges), _BATCH):
        report(0.5 + 0.5 * start / len(edges))
        batch = edges[start : start + _BATCH]
        places, rows = np.unique(batch.ravel(), return_inverse=True)
        intents = lattice.derive(places)[0]
        uppers, lowers = (_cells(intents, rows[end::2]) for end in (0, 1))
        most_bits -= len(lowers)
        if len(edges) > most or most_bits < 0:
            raise _TooManyRulesError
        # Each bit of the lower intent goes to the premise if the upper one has it, and else to the conclusion.
        rule, bit = np.divmod(lowers, width)
        side = 2 * rule + ~np.isin(lowers, uppers, assume_unique=True, kind="sort")
        starts = np.append(0, np.cumsum(np.bincount(side, minlength=2 * len(batch))))
        sides = Incidence(starts, bit[np.argsort(side, kind="stable")].astype(np.int32), width)
        yield sides, lattice.supports[batch[:, 1]], lattice.supports[batch[:, 0]]


def _cells(intents: Incidence, rows: np.ndarray) -> np.ndarray:
    """Number the bits of these rows, as cells of a table in which they follow each other."""
    lengths = np.diff(intents.starts)[rows]
    places = np.repeat(intents.starts[rows] - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
    return np.repeat(np.arange(len(rows)) * intents.width, lengths) + intents.bits[places]
