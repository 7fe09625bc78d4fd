"""A concept's shortest description: the fewest of its conditions that give exactly its objects.

Such a set is a minimal generator. It must hold, for each object outside the concept, a condition which that object
fails. The search solves this for a few objects, the witnesses, and tries the answer on the whole table. Any object
that slips through is a further witness. So it needs none of the predecessors from which
`model.classical.generators` lists all minimal generators, and stays quick where those are too many.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.classical.masks import Mask, indices_of, lowest, members
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition, Vocabulary

_MOST_ROUNDS = 24
_MOST_STEPS = 4000
"""After so many tries on the table, or steps among the witnesses, a minimal description does for a shortest."""
_SAMPLED_ROWS = 128
_WITNESSES_IN_A_ROUND = 8
_MOST_WITHOUT_OBJECTS = 256
"""A bottom without objects has every condition there is. So many of the rarest are tried before all are."""

_COST_OF_PREFERRED = 1000
_COST_OF_OTHER = 1001
"""So close that preference only decides between descriptions of one length."""


class Description(NamedTuple):
    """Conditions that give a concept, of which none can be left out."""

    bits: Indices
    """One for each elementary condition; `size = 2` may be two."""
    conditions: list[Condition]
    phrases: list[str]
    """The `conditions` in words, which `Context.concept` reads back."""


def shortest_description(
    concept: Concept, preferred: Iterable[Condition] = (), given: Iterable[Condition] = ()
) -> Description:
    """Return a smallest minimal generator, with as many of the `preferred` conditions as one can have.

    Those come first, in their order. Any that the concept does not meet are passed over. With `given` conditions,
    which it must meet, the result is the fewest to add to those.

    >>> import goscl_gui as goscl
    >>> concept = goscl.load("sample:panels").concept(having=["high", "tree"])
    >>> concept.phrases, shortest_description(concept).phrases
    (['balloon', 'high', 'tree'], ['high', 'tree'])
    """
    vocabulary = concept.context.vocabulary
    bits = []
    for condition in preferred:
        bits += vocabulary.strongest(vocabulary.bits([condition]))
    return describe_by_bits(concept, bits, vocabulary.bits(given))


def describe_by_bits(concept: Concept, preferred: Iterable[int] = (), given: Iterable[int] = ()) -> Description:
    """Do as `shortest_description` does, with bits for conditions."""
    wanted = np.array(list(dict.fromkeys(preferred)), np.int32)
    wanted = wanted[np.isin(wanted, concept.bits)]
    chosen = _Search(concept, wanted, np.array(list(given), np.int32)).run()

    vocabulary = concept.context.vocabulary
    in_wanted_order = [*wanted[np.isin(wanted, chosen)].tolist(), *np.setdiff1d(chosen, wanted).tolist()]
    conditions = worded(vocabulary, in_wanted_order)
    phrases = [vocabulary.phrase(condition) for condition in conditions]
    return Description(np.array(in_wanted_order, np.int32), conditions, phrases)


def worded(vocabulary: Vocabulary, bits: Iterable[int]) -> list[Condition]:
    """Return the conditions that ask for just these bits, in their order. Two bits may read as one, as `size = 2`."""
    bits_of_attribute: dict[int, list[int]] = {}
    for bit in bits:
        m = int(vocabulary.attribute_of_bit[bit])
        bits_of_attribute.setdefault(m, []).append(bit - vocabulary.offsets[m])
    conditions = []
    for m, own in bits_of_attribute.items():
        scale = vocabulary.scales[m]
        value = scale.join(own)
        # A join may have more than was asked for: a contradiction has every bit.
        is_as_asked = set(scale.strongest(value)) == set(own)
        on_cell = scale.describe(value, value) if is_as_asked else [scale.conditions[bit] for bit in own]
        conditions += [Condition(vocabulary.ids[m], each) for each in on_cell]
    return conditions


class _Search:
    """Sets of candidate bits are masks, whose place i stands for `_bits[i]`."""

    def __init__(self, concept: Concept, preferred: Indices, given: Indices) -> None:
        self._given = given
        self._incidence: Incidence = concept.context.incidence
        self._support = concept.support
        others = np.setdiff1d(self._candidates(concept), preferred).astype(np.int32)
        rarest_first = others[np.argsort(self._incidence.supports[others], kind="stable")]
        self._bits = np.concatenate((preferred, rarest_first))
        self._preferred = len(preferred)
        self._witnesses: list[Mask] = []
        """For each, the candidates that it fails."""
        self._steps = 0

    def run(self) -> Indices:
        """Return the bits of the description."""
        if self._support == self._count(0):
            return self._bits[:0]
        suffices_alone = self._incidence.supports[self._bits] == self._support
        if suffices_alone.any():
            return self._bits[suffices_alone][:1]
        chosen = 0
        for _ in range(_MOST_ROUNDS):
            if not self._find_witnesses(chosen):
                return self._bits_of(chosen)
            cheapest = self._cheapest(self._witnesses, limit=_COST_OF_OTHER * (len(self._bits) + 1))
            if cheapest is None or self._steps > _MOST_STEPS:
                break
            chosen = cheapest
        return self._bits_of(self._without_needless(self._completed(chosen)))

    def _candidates(self, concept: Concept) -> Indices:
        if concept.support == 0:
            rarest = self._incidence.commonest_first[-_MOST_WITHOUT_OBJECTS:].copy()
            return concept.bits if len(self._incidence.extent(rarest)) else rarest
        return concept.context.vocabulary.strongest_of_intent(concept.bits)

    def _bits_of(self, chosen: Mask) -> Indices:
        return self._bits[indices_of(chosen)]

    def _rows(self, chosen: Mask) -> Indices:
        return self._incidence.extent(np.concatenate((self._given, self._bits_of(chosen))))

    def _count(self, chosen: Mask) -> int:
        return len(self._rows(chosen))

    def _find_witnesses(self, chosen: Mask) -> list[Mask]:
        """Note and return some objects that meet the chosen conditions but lie outside the concept."""
        checkpoint()
        rows = self._rows(chosen)
        if len(rows) == self._support:
            return []
        failed = self._failed_by(rows[:: len(rows) // _SAMPLED_ROWS + 1])
        if not failed:
            outside = np.setdiff1d(rows, self._incidence.extent(self._bits), assume_unique=True)
            failed = self._failed_by(outside[:_SAMPLED_ROWS])
        # An object that fails few conditions leaves few to choose from.
        found = sorted(failed, key=lambda each: (each.bit_count(), each))[:_WITNESSES_IN_A_ROUND]
        self._witnesses += found
        return found

    def _failed_by(self, rows: Indices) -> set[Mask]:
        """Return the candidates that each row fails, for those rows that fail any."""
        taken = self._incidence.take(rows)
        row_of_entry = np.repeat(np.arange(len(rows)), np.diff(taken.starts))
        order = np.argsort(self._bits)
        places = order[np.searchsorted(self._bits, taken.bits, sorter=order).clip(max=len(order) - 1)]
        is_candidate = self._bits[places] == taken.bits
        fails = np.ones((len(rows), len(self._bits)), np.bool_)
        fails[row_of_entry[is_candidate], places[is_candidate]] = False
        packed = np.packbits(fails, axis=1, bitorder="little")
        return {int.from_bytes(row.tobytes(), "little") for row in packed} - {0}

    def _cheapest(self, witnesses: list[Mask], limit: int) -> Mask | None:
        """Return the cheapest candidates of which each witness fails one, if they cost less than `limit`."""
        if not witnesses:
            return 0
        best = None
        tried = 0
        for place in members(min(witnesses, key=int.bit_count)):
            self._steps += 1
            cost = self._cost(1 << place)
            if cost >= limit or self._steps > _MOST_STEPS:
                break
            left = [failed & ~tried for failed in witnesses if not failed >> place & 1]
            tried |= 1 << place
            if cost + _COST_OF_PREFERRED * _count_disjoint(left) >= limit:
                continue
            rest = self._cheapest(left, limit - cost)
            if rest is not None:
                best = rest | 1 << place
                limit = self._cost(best)
        return best

    def _cost(self, chosen: Mask) -> int:
        others = (chosen >> self._preferred).bit_count()
        return _COST_OF_OTHER * others + _COST_OF_PREFERRED * (chosen.bit_count() - others)

    def _completed(self, chosen: Mask) -> Mask:
        """Add candidates until no object slips through."""
        while witnesses := self._find_witnesses(chosen):
            for failed in witnesses:
                if not failed & chosen:
                    chosen |= 1 << lowest(failed)
        return chosen

    def _without_needless(self, chosen: Mask) -> Mask:
        for place in reversed(list(members(chosen))):
            checkpoint()
            others = chosen & ~(1 << place)
            may_be_needless = all(failed & others for failed in self._witnesses)
            if may_be_needless and self._count(others) == self._support:
                chosen = others
        return chosen


def _count_disjoint(sets: list[Mask]) -> int:
    """Count some of the sets that share no member. Meeting them all takes at least so many members."""
    count = 0
    taken = 0
    for each in sorted(sets, key=int.bit_count):
        if not each & taken:
            count += 1
            taken |= each
    return count
