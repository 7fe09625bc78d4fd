"""Closing sets of bits under implications, and listing the closed sets in lectic order (Ganter's Next Closure)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from goscl_gui.analysis.implications.background import laws
from goscl_gui.model.classical.masks import Mask, full_mask, mask_of, members
from goscl_gui.model.vocabulary import Vocabulary

CONTRADICTION: Mask = -1
"""What no object can have. As a set it includes every other."""


class BitRule(NamedTuple):
    """An implication between sets of bits."""

    premise: Mask
    conclusion: Mask


class Closure:
    """Applies some rules and the scales' laws. All rules are tried at once, as a set with a place for each."""

    def __init__(self, words: Vocabulary, rules: Sequence[BitRule]) -> None:
        self._width = words.offsets[-1]
        self._needing = [0] * self._width
        self._giving = [0] * self._width
        self._forbidding = 0
        of_scales = [BitRule(mask_of(law.premise), mask_of(law.conclusion) or CONTRADICTION) for law in laws(words)]
        self._rules = full_mask(len(rules) + len(of_scales))
        for place, (premise, conclusion) in enumerate([*rules, *of_scales]):
            rule = 1 << place
            for bit in members(premise):
                self._needing[bit] |= rule
            if conclusion == CONTRADICTION:
                self._forbidding |= rule
            else:
                for bit in members(conclusion):
                    self._giving[bit] |= rule
        self._exclusive = [
            full_mask(scale.size) << offset
            for scale, offset in zip(words.scales, words.offsets, strict=False)
            if scale.bits_exclude_each_other
        ]

    def of(self, bits: Mask, without: Mask = 0, stop_at: Mask = 0) -> Mask:
        """Return all that follows from some bits, by the rules whose places are not in `without`.

        Once a bit of `stop_at` has followed, the rest may be missing.
        """
        if bits == CONTRADICTION:
            return CONTRADICTION
        waiting = self._rules & ~without
        lacking = [bit for bit in range(self._width) if not bits >> bit & 1]
        while not bits & stop_at:
            blocked = 0
            for bit in lacking:
                blocked |= self._needing[bit]
            firing = waiting & ~blocked
            if firing & self._forbidding:
                return CONTRADICTION
            waiting &= blocked
            gained = [bit for bit in lacking if self._giving[bit] & firing]
            if not gained:
                break
            bits |= mask_of(gained)
            lacking = [bit for bit in lacking if not bits >> bit & 1]
        return CONTRADICTION if any((bits & family).bit_count() > 1 for family in self._exclusive) else bits

    def closed_sets(self, start: Mask) -> Iterator[Mask]:
        """Yield the closed sets from `start` on, in lectic order: the first bit weighs most."""
        if self.of(start) == start:
            yield start
        current: Mask | None = start
        while current is not None and (current := self._next_closed(current)) is not None:
            yield current

    def share_before(self, bits: Mask) -> float:
        """Return the share of all sets that come before this one in lectic order."""
        return sum(0.5 ** (bit + 1) for bit in members(bits))

    def _next_closed(self, current: Mask) -> Mask | None:
        for bit in reversed(range(self._width)):
            if not current >> bit & 1:
                earlier = full_mask(bit)
                too_early = earlier & ~current
                closed = self.of(current & earlier | 1 << bit, stop_at=too_early)
                if closed != CONTRADICTION and not closed & too_early:
                    return closed
        return None


def canonical(words: Vocabulary, background: Sequence[BitRule], rules: Sequence[BitRule]) -> list[BitRule]:
    """Return the canonical basis of some rules, relative to a background. Each concludes its premise's closure."""
    by_all = Closure(words, [*rules, *background])
    complete = [BitRule(rule.premise, by_all.of(rule.premise)) for rule in rules]
    closure = Closure(words, [*complete, *background])
    basis = []
    needless = 0
    for place, rule in enumerate(complete):
        premise = closure.of(rule.premise, without=needless | 1 << place)
        if premise == rule.conclusion:
            needless |= 1 << place
        else:
            basis.append(BitRule(premise, rule.conclusion))
    return basis
