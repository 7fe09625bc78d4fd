"""Translation between a context's bits and the user's words."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.kernels.incidence import Indices
from goscl_gui.model.scales.condition import KNOWN, CellCondition
from goscl_gui.model.scales.scale import Scale, Value
from goscl_gui.wording import listing, suggest

_RELATION = re.compile(r">=|<=|≥|≤|==|=|<|>| has | known$")
_RELATIONS = {"≥": ">=", "≤": "<=", "==": "="}


class Condition(NamedTuple):
    """A test on the column with this id. It keeps its meaning through edits, which a bit does not."""

    column: int
    on_cell: CellCondition


Conditions = Mapping[str, Value] | Iterable[str | Condition]


class InexpressibleError(InputError):
    """A well-formed condition that its column's scale does not offer."""

    def __init__(self, message: str, condition: Condition) -> None:
        super().__init__(message)
        self.condition = condition


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The attributes of a context. The bits of attribute m are numbered from `offsets[m]`."""

    attributes: Sequence[str]
    scales: Sequence[Scale]
    ids: Sequence[int]

    @cached_property
    def offsets(self) -> list[int]:
        return list(accumulate((scale.size for scale in self.scales), initial=0))

    @cached_property
    def attribute_of_bit(self) -> Indices:
        return np.repeat(np.arange(len(self.scales), dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def place_of_id(self) -> dict[int, int]:
        return {id: m for m, id in enumerate(self.ids)}

    def by_attribute(self, bits: Indices) -> Iterator[tuple[int, list[int]]]:
        """Split ascending bits into each attribute's place and its own bits, numbered from 0."""
        offsets = self.offsets
        for m, group in groupby(bits.tolist(), lambda bit: bisect_right(offsets, bit) - 1):
            yield m, [bit - offsets[m] for bit in group]

    def intent(self, bits: Indices) -> dict[str, Value]:
        return {self.attributes[m]: self.scales[m].value(own) for m, own in self.by_attribute(bits)}

    def condition(self, bit: int) -> Condition:
        m = bisect_right(self.offsets, bit) - 1
        return Condition(self.ids[m], self.scales[m].conditions[bit - self.offsets[m]])

    def conditions(self, bits: Indices) -> list[Condition]:
        """Return the strongest conditions of an intent, which imply the rest."""
        return [
            Condition(self.ids[m], self.scales[m].conditions[bit])
            for m, own in self.by_attribute(bits)
            for bit in self.scales[m].strongest(own)
        ]

    def phrase(self, condition: Condition) -> str:
        return condition.on_cell.phrase(self.attributes[self.place_of_id[condition.column]])

    def phrases(self, bits: Indices, new: Indices | None = None) -> list[str]:
        """Word an intent by its strongest conditions: all, or those that its bits `new` add."""
        phrases = []
        for m, fresh in self.by_attribute(bits if new is None else new):
            own = fresh
            if new is not None and self.scales[m].size > 1:
                start, end = bits.searchsorted(np.array(self.offsets[m : m + 2], np.int32))
                own = (bits[start:end] - self.offsets[m]).tolist()
            phrases += [test.phrase(self.attributes[m]) for test in self.scales[m].describe(own, fresh)]
        return phrases

    def bits(self, conditions: Iterable[Condition]) -> Indices:
        """Encode conditions, with all that the scales say they imply. Raises KeyError for an absent column."""
        wanted: dict[int, list[int]] = {}
        for condition in conditions:
            m = self.place_of_id[condition.column]
            try:
                wanted.setdefault(m, []).extend(self.scales[m].require(condition.on_cell))
            except ValueError:
                raise self._lacking(m, condition.on_cell) from None
        return np.array(
            [self.offsets[m] + bit for m in sorted(wanted) for bit in self.scales[m].join(wanted[m])],
            np.int32,
        )

    def asking_for(self, values: Mapping[str, Value]) -> list[Condition]:
        """Return the conditions that ask for at least these values, given as in an intent."""
        conditions = []
        for name, value in values.items():
            m = self._place_of(str(name))
            try:
                conditions += [Condition(self.ids[m], test) for test in self.scales[m].conditions_for(value)]
            except ValueError:
                raise self._lacking(m, CellCondition("=", str(value))) from None
        return conditions

    def read(self, conditions: Conditions) -> list[Condition]:
        """Read conditions in any form that the Python API takes: a mapping like an intent, a text, or several."""
        if isinstance(conditions, Mapping):
            return self.asking_for(conditions)
        return [each if isinstance(each, Condition) else self.parse(str(each)) for each in several(conditions)]

    def parse(self, text: str) -> Condition:
        """Read a condition such as `wide`, `size>=medium`, `mass < 4000` or `island=Dream`."""
        text = text.strip()
        # A name may itself hold a sign, so every way of splitting the text is tried.
        splits = [(text, CellCondition(""))] + [
            (
                text[: sign.start()].strip(),
                CellCondition(_RELATIONS.get(sign[0], sign[0].strip()), text[sign.end() :].strip()),
            )
            for sign in _RELATION.finditer(text)
        ]
        known = [split for split in splits if split[0] in self._places or split[0].casefold() in self._places]
        name, test = (known or splits[:2][::-1])[0]
        m = self._place_of(name)
        if test.relation == "=" and self.scales[m].kind == "set":
            test = CellCondition("has", test.operand)
        if test.relation == ">":
            raise InputError(f"“{text}”: no scale has the sign >. {self._offer(m)}")
        self.bits([Condition(self.ids[m], test)])
        return Condition(self.ids[m], test)

    @cached_property
    def _places(self) -> dict[str, int]:
        exact = {name: m for m, name in enumerate(self.attributes)}
        return {name.casefold(): m for name, m in exact.items()} | exact

    def _place_of(self, name: str) -> int:
        place = self._places.get(name, self._places.get(name.casefold()))
        if place is None:
            raise InputError(f"There is no attribute “{name}”. {suggest(name, self.attributes)}")
        return place

    def _offer(self, m: int) -> str:
        phrases = [test.phrase(self.attributes[m]) for test in self.scales[m].conditions]
        return f"The conditions on “{self.attributes[m]}” are: {listing(phrases, 40) or 'none'}."

    def _lacking(self, m: int, test: CellCondition) -> InexpressibleError:
        name, kind = self.attributes[m], self.scales[m].kind
        asked = name if test == KNOWN else test.phrase(name)
        message = f"The {kind} scale of “{name}” cannot express “{asked}”. {self._offer(m)}"
        return InexpressibleError(message, Condition(self.ids[m], test))


def several(given: Any) -> Iterable[Any]:
    """Take a lone name, number or condition as a list of one."""
    return given if isinstance(given, Iterable) and not isinstance(given, str | Condition) else [given]
