"""The shortest premises that lead to one conclusion: what singles out the objects that have it."""

from dataclasses import replace
from itertools import combinations
from math import nextafter

import numpy as np

from goscl_gui.analysis.implications.background import completed
from goscl_gui.analysis.implications.rules import Rules, sides_of
from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.kernels.analysis.bit_weights import count_common, pack_columns
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.context.loa import count_bits
from goscl_gui.model.context import Context
from goscl_gui.wording import counted, percent

LONGEST = 3
MOST_RULES = 10_000
MOST_CONDITIONS = 2000

_MOST_PREMISES = 3_000_000
_MOST_STEPS = 4_000_000_000
_MOST_WORDS = 30_000_000
_STEPS_AT_A_TIME = 30_000_000
_MOST_COVERING = 12


def rules_for(
    context: Context,
    conclusion: Indices,
    min_support: int | None = None,
    min_confidence: float = 1,
) -> Rules:
    """Return the premises of up to LONGEST conditions, on other attributes, that give the bits `conclusion`.

    No part of a premise is confident enough, nor is the premise with a condition weakened by one step. First come
    a few rules that together cover most; the rest follow by support over the root of length. By default the
    minimum support is one in 200 of the objects that have the conclusion.

    >>> context = Context.from_array([[1, 1, 1], [1, 1, 1], [1, 0, 0], [0, 1, 0]])
    >>> list(rules_for(context, np.array([2], np.int32)))
    [1, 2 ⇒ 3]
    """
    rows = context.incidence.extent(conclusion)
    wording = ", ".join(context.vocabulary.phrases(conclusion))
    if len(conclusion) == 0 or len(rows) == 0:
        cause = f"No object has “{wording}”" if wording else "Every object meets that condition by its scale"
        raise InputError(f"{cause}, so no rule leads to it. Choose another conclusion.")
    support = max(min(len(rows), 2), len(rows) // 200) if min_support is None else max(min_support, 1)
    share = len(rows) / len(context.objects)
    # Otherwise the one rule would be that any object is likely enough to have the conclusion.
    is_too_easy = min_confidence <= share < 1
    search = _Search(context, conclusion, rows, support, nextafter(share, 1) if is_too_easy else min_confidence)
    premises, remarks = search.premises()
    if is_too_easy:
        remarks.append(f"Of all objects, {percent(share)} have {wording}, so only surer rules are listed.")
    hits = search.count(search.inside, premises)
    totals = search.count(search.outside, premises)
    totals += hits
    costs = np.sqrt(1 + (np.diff(premises) > 0).sum(axis=1))
    order = np.lexsort((totals, -hits / costs))
    covering, covered = search.cover(premises[order], costs[order])
    order = np.concatenate((order[covering], np.delete(order, covering)))
    if len(order) > MOST_RULES:
        remarks.append(f"Only the best {MOST_RULES:,} of {len(order):,} rules are listed.")
    if covering:
        lead = f"The first {len(covering)} rules together cover" if len(covering) > 1 else "The first rule covers"
        part = f"{covered:,} of the" if covered < len(rows) else "all"
        remarks.insert(0, f"{lead} {part} {counted(len(rows), 'object')} with {wording}.")
    if min_support is None:
        remarks.append(f"A minimum support of {support:,} was chosen.")
    # In a lattice of values, different conditions can have one join. They make one rule.
    place_of_premise: dict[bytes, int] = {}
    sides = []
    for place in order[:MOST_RULES].tolist():
        checkpoint()
        premise = premises[place]
        bits = completed(context.vocabulary, np.unique(search.bits[premise[premise > 0]]))
        if place_of_premise.setdefault(bits.tobytes(), place) == place:
            sides += [bits, conclusion]
    order = np.array(list(place_of_premise.values()), np.intp)
    part_of_rules = sides_of(sides, context.incidence.width), hits[order], totals[order]
    rules = Rules.largest_first(context, support, [part_of_rules])
    return replace(rules, order=np.arange(len(order)), remark=" ".join(remarks))


class _Search:
    """A premise is an ascending row of LONGEST places in `bits`, its last repeated if it is shorter.

    Place 0 stands for the condition that every object meets.
    """

    def __init__(self, context: Context, conclusion: Indices, rows: Indices, support: int, confidence: float) -> None:
        self._context = context
        self._support = support
        self._confidence = confidence
        incidence = context.incidence
        attributes = context.vocabulary.attribute_of_bit
        bits, hits = count_bits(incidence, rows)
        totals = incidence.supports[bits]
        useful = (hits >= support) & (totals < incidence.height) & ~np.isin(attributes[bits], attributes[conclusion])
        self._offered = int(useful.sum())
        room = min(MOST_CONDITIONS, _MOST_WORDS // ((incidence.height >> 6) + 2))
        # Where there are too many, those count most that are common here and rare elsewhere.
        merit = (hits * (hits / totals))[useful]
        self.bits = np.append(0, np.sort(bits[useful][np.argsort(-merit, kind="stable")[:room]])).astype(np.int32)
        others = np.delete(np.arange(incidence.height, dtype=np.int32), rows)
        self.inside, self.outside = (
            np.vstack((_ones(len(part)), pack_columns(incidence, part, self.bits[1:]))) for part in (rows, others)
        )

    def count(self, columns: Words, premises: Indices) -> Words:
        step = _STEPS_AT_A_TIME // columns.shape[1] + 1
        counts = [np.empty(0, np.int64)]
        for start in range(0, len(premises), step):
            checkpoint()
            counts.append(count_common(columns, premises[start : start + step]))
        return np.concatenate(counts)

    def premises(self) -> tuple[Indices, list[str]]:
        """Search by length. A premise grows on while it is frequent, not confident, and has no idle condition."""
        found = [np.empty((0, LONGEST), np.int32)]
        remarks = []
        if self._offered >= len(self.bits):
            remarks.append(f"Only the {len(self.bits) - 1:,} most telling of {self._offered:,} conditions were tried.")
        candidates = np.zeros((1, 1), np.int32)
        bounds = np.array([len(self._context.objects) + 1])
        most = min(_MOST_PREMISES, _MOST_STEPS // (self.inside.shape[1] + self.outside.shape[1]))
        for length in range(LONGEST + 1):
            hits = self.count(self.inside, candidates)
            frequent = hits >= self._support
            candidates = candidates[frequent]
            bounds = bounds[frequent]
            hits = hits[frequent]
            totals = hits + self.count(self.outside, candidates)
            confident = hits / totals >= self._confidence
            lean = totals < bounds
            found.append(np.pad(candidates[confident & lean], ((0, 0), (0, LONGEST - max(length, 1))), "edge"))
            if length == LONGEST or not (growing := lean & ~confident).any():
                break
            if length == 0:
                candidates = np.arange(1, len(self.bits), dtype=np.int32)[:, None]
                bounds = totals.repeat(len(self.bits) - 1)
            elif longer := _joined(candidates[growing], totals[growing], len(self.bits), most):
                candidates, bounds = longer
            else:
                remarks.append(f"Premises of more than {counted(length, 'condition')} were too many to try.")
                break
        premises = np.concatenate(found)
        return premises[~self._could_be_weaker(premises)], remarks

    def cover(self, premises: Indices, costs: np.ndarray) -> tuple[list[int], int]:
        """Pick, in turn, the premise that covers most new objects for its cost. Count all they cover."""
        left = self.inside.copy()
        covered = 0
        picked: list[int] = []
        while len(premises) and len(picked) < _MOST_COVERING:
            gains = self.count(left, premises)
            best = int(np.argmax(gains / costs))
            if gains[best] == 0:
                break
            picked.append(best)
            covered += int(gains[best])
            left &= ~np.bitwise_and.reduce(left[premises[best]])
        return picked, covered

    def _could_be_weaker(self, premises: Indices) -> np.ndarray:
        words = self._context.vocabulary
        flags = np.zeros(len(premises), np.bool_)
        places = {bit: place for place, bit in enumerate(self.bits.tolist()) if place}
        for bit, place in places.items():
            for weaker in words.next_weaker(bit):
                checkpoint()
                if other := places.get(weaker):
                    holders = np.flatnonzero((premises == place).any(axis=1))
                    weakened = np.where(premises[holders] == place, other, premises[holders])
                    hits = self.count(self.inside, weakened)
                    flags[holders] |= hits / (hits + self.count(self.outside, weakened)) >= self._confidence
        return flags


def _ones(count: int) -> Words:
    return np.append(np.full(count >> 6, -1, np.int64), (1 << (count & 63)) - 1)


def _joined(premises: Indices, totals: Words, base: int, most: int) -> tuple[Indices, Words] | None:
    """Return the premises, one longer, whose parts are all among these ascending ones; and their least totals."""
    length = premises.shape[1]
    digits = base ** np.arange(length, dtype=np.int64)[::-1]
    codes = premises @ digits
    later = np.searchsorted(codes // base, codes // base, side="right") - np.arange(len(codes)) - 1
    if later.sum() > most:
        return None
    first = np.repeat(np.arange(len(codes)), later)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(later) - later, later)
    longer = np.column_stack((premises[first], premises[second, -1]))
    bounds = totals[first]
    for part in list(combinations(range(length + 1), length))[1:]:
        wanted = longer[:, part] @ digits
        places = np.minimum(codes.searchsorted(wanted), len(codes) - 1)
        present = codes[places] == wanted
        longer = longer[present]
        bounds = np.minimum(bounds, totals[places])[present]
    return longer, bounds
