"""The basis of proper premises, from which every implication follows in one step.

A proper premise of a condition is a least set of other conditions that implies it. So it holds, for each object that
lacks the condition, something else which that object lacks (U. Ryssel, F. Distel and D. Borchmann, "Fast algorithms for
implication bases and attribute exploration using proper premises").
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from goscl_gui.analysis.implications.background import completed, is_contradictory
from goscl_gui.analysis.implications.bases import ShareReport, chosen_support_remark
from goscl_gui.analysis.implications.rules import Rules, sides_of
from goscl_gui.building.lattice_size import likely_support
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.loa import count_bits
from goscl_gui.model.classical.masks import Mask, column_masks, full_mask, indices_of, mask_of
from goscl_gui.model.classical.transversals import minimal_transversals
from goscl_gui.model.context import Context

MAX_PREMISES = 200_000
MAX_STEPS = 20_000_000
"""Sets of conditions that are tried."""
MAX_CELLS = 1_000_000_000
"""Objects times the conditions that are frequent enough."""
_SMALL_CONCEPTS = 10_000
_MANY_CANDIDATES = 100


def proper_premises(context: Context, min_support: int | None = None, report: ShareReport = lambda done: None) -> Rules:
    """Return a rule for each proper premise, with all that it is a proper premise of; largest first.

    What the scales imply by themselves is left out, and so is a premise that implies as much with a condition weakened.

    >>> list(proper_premises(Context.from_array([[1, 1, 0], [0, 1, 0], [0, 1, 1], [1, 1, 1]])))
    [any object ⇒ 2]
    """
    support = min_support
    if support is None:
        support = likely_support(context, _SMALL_CONCEPTS) if len(context.objects) else 0
    search = _Search(context, support)
    added: dict[Mask, Mask] = {}
    # The time goes into the commonest conditions, which have both the most candidates and the most objects.
    efforts = (context.incidence.supports[list(search.having)] + 1.0) ** 2
    shares_before = (np.cumsum(efforts) - efforts) / efforts.sum()
    for bit, done in zip(search.having, shares_before.tolist(), strict=True):
        report(done)
        for premise in search.premises_of(bit):
            added[premise] = added.get(premise, 0) | 1 << bit
            if len(added) > MAX_PREMISES:
                raise search.too_large(f"gives more than the limit of {MAX_PREMISES:,} proper premises")
    sides = []
    supports = []
    for premise, conclusion in added.items():
        report(None)
        bits = indices_of(premise)
        supports.append(search.objects_with(bits.tolist()).bit_count())
        sides += [bits, indices_of(conclusion if supports[-1] else 0)]
    part = sides_of(sides, context.incidence.width), np.array(supports), np.array(supports)
    remark = chosen_support_remark(support, len(context.objects)) if min_support is None else ""
    return replace(Rules.largest_first(context, support, [part]), remark=remark)


class _Search:
    def __init__(self, context: Context, support: int) -> None:
        self._words = context.vocabulary
        self._support = support
        self._steps = 0
        self._incidence = incidence = context.incidence
        frequent = np.flatnonzero(incidence.supports >= support).tolist()
        if incidence.height * len(frequent) > MAX_CELLS:
            raise self.too_large(f"leaves more than the limit of {MAX_CELLS:,} pairs of an object and a condition")
        # Long rows lack little, and so leave few ways to go on.
        longest_first = incidence.take(np.argsort(-np.diff(incidence.starts), kind="stable"))
        self._everyone = full_mask(incidence.height)
        self.having = dict(zip(frequent, column_masks(longest_first, frequent), strict=True))
        self._lacking = {bit: self._everyone & ~column for bit, column in self.having.items()}

    def too_large(self, how: str) -> LimitError:
        return LimitError(f"A minimum support of {self._support:,} {how}. Raise it, or leave some columns out.")

    def objects_with(self, bits: list[int]) -> Mask:
        objects = self._everyone
        for bit in bits:
            objects &= self.having[bit]
        return objects

    def premises_of(self, conclusion: int) -> Iterator[Mask]:
        """Yield the proper premises of one bit, each with all that its scales add."""
        exceptions = self._lacking[conclusion]
        candidates = [bit for bit in self._met_with([conclusion]) if bit != conclusion]

        @lru_cache(1)
        def met_with_first(first: int) -> set[int]:
            """One pass over the rows rules out most second conditions, of which each would take a pass of its own."""
            return set(self._met_with([conclusion, first]))

        def is_wanted(places: list[int]) -> bool:
            self._steps += 1
            if self._steps > MAX_STEPS:
                raise self.too_large(f"takes more than the limit of {MAX_STEPS:,} steps to find the proper premises")
            bits = [candidates[place] for place in places]
            if len(bits) > 1 and len(candidates) > _MANY_CANDIDATES and bits[-1] not in met_with_first(bits[0]):
                return False
            return self.objects_with([conclusion, *bits]).bit_count() >= self._support

        for places in minimal_transversals([self._lacking[bit] for bit in candidates], exceptions, is_wanted):
            bits = np.array([candidates[place] for place in places], np.int32)
            premise = completed(self._words, bits)
            is_law = conclusion in premise or is_contradictory(self._words, bits)
            if not is_law and not self._could_be_weaker(bits.tolist(), exceptions):
                yield mask_of(premise.tolist())

    def _met_with(self, given: list[int]) -> list[int]:
        """Return the bits that enough objects have together with these, ascending."""
        if self._support == 0:
            return list(self.having)
        bits, counts = count_bits(self._incidence, self._incidence.extent(np.array(sorted(given), np.int32)))
        return sorted(bits[counts >= self._support].tolist())

    def _could_be_weaker(self, bits: list[int], exceptions: Mask) -> bool:
        for bit in bits:
            if weaker := self._words.next_weaker(bit):
                others = [other for other in bits if other != bit]
                if not self.objects_with([*others, *weaker]) & exceptions:
                    return True
        return False
