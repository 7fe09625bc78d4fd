"""Translation between a context's bits and the user's words."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.scales.common.value_lattice import Value
from goscl_gui.model.scales.condition import CellCondition, Reading, readings
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.short_names import place_of_short_name, short_names
from goscl_gui.model.weaker_bits import WeakerBits
from goscl_gui.wording import counted, listing, suggest

_MOST_OFFERED = 40
_MOST_WORDED = 1000
"""To count the phrases of more attributes than this, for a line that shows only a few, would take too long."""
T = TypeVar("T")


class Condition(NamedTuple):
    """A condition on the column with this id. It keeps its meaning through edits, which a bit does not."""

    column: int
    on_cell: CellCondition


Conditions = Mapping[str, Value] | Iterable[str | Condition]


class Loosening(NamedTuple):
    """What one attribute asked for in a concept, and what it asks for in a more general one, which may be nothing."""

    was: str
    now: str

    def __str__(self) -> str:
        return f"loosens to {self.now}" if self.now else f"drops {self.was}"


class InexpressibleError(InputError):
    """A well-formed condition that its column's scale does not offer."""

    def __init__(self, message: str, condition: Condition) -> None:
        super().__init__(message)
        self.condition = condition


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The attributes of a context, each with its name, its fitted scale and its column's id.

    The bits of all scales stand side by side: those of the attribute at place m are numbered from `offsets[m]`.
    """

    attributes: Sequence[str]
    scales: Sequence[Scale]
    ids: Sequence[int]

    @cached_property
    def offsets(self) -> list[int]:
        """The first bit of each attribute, and then the number of all bits."""
        return list(accumulate((scale.size for scale in self.scales), initial=0))

    @cached_property
    def attribute_of_bit(self) -> Indices:
        """The place of each bit's attribute."""
        return np.repeat(np.arange(len(self.scales), dtype=np.int32), np.diff(self.offsets))

    @cached_property
    def place_of_id(self) -> dict[int, int]:
        """The place of each attribute, under its column's id."""
        return {id: m for m, id in enumerate(self.ids)}

    def by_attribute(self, bits: Indices) -> Iterator[tuple[int, list[int]]]:
        """Split ascending bits into each attribute's place and its own bits, numbered from 0."""
        offsets = self.offsets
        for m, group in groupby(bits.tolist(), lambda bit: bisect_right(offsets, bit) - 1):
            yield m, [bit - offsets[m] for bit in group]

    def intent(self, bits: Indices) -> dict[str, Value]:
        """Decode an intent as the value of each attribute that is above its bottom."""
        return {self.attributes[m]: self.scales[m].value(own) for m, own in self.by_attribute(bits)}

    def condition(self, bit: int) -> Condition:
        """Return the condition that a bit stands for."""
        m = bisect_right(self.offsets, bit) - 1
        return Condition(self.ids[m], self.scales[m].conditions[bit - self.offsets[m]])

    def next_weaker(self, bit: int) -> list[int]:
        """Return the strongest of the other bits that a bit implies."""
        m = bisect_right(self.offsets, bit) - 1
        return [self.offsets[m] + weaker for weaker in self.scales[m].next_weaker(bit - self.offsets[m])]

    def strongest(self, bits: Indices) -> list[int]:
        """Return those of some ascending bits that no other implies."""
        return [self.offsets[m] + bit for m, own in self.by_attribute(bits) for bit in self.scales[m].strongest(own)]

    def strongest_of_intent(self, intent: Indices) -> Indices:
        """Do as `strongest` does, far sooner on a wide table, for bits that have all which they imply."""
        return self._weaker_bits.strongest(intent, self.next_weaker)

    def conditions(self, bits: Indices) -> list[Condition]:
        """Return the strongest conditions of an intent, which imply the rest."""
        return list(map(self.condition, self.strongest(bits)))

    def name(self, m: int) -> str:
        """Return what phrases call the attribute at a place: its name, less a long start that others share."""
        attribute = self.attributes[m]
        return self._short_names.get(attribute, attribute)

    def phrase(self, condition: Condition) -> str:
        """Word a condition as briefly as its scale allows. `parse` reads it back."""
        m = self.place_of_id[condition.column]
        return self.scales[m].shortest(condition.on_cell).phrase(self.name(m))

    def phrases(self, bits: Indices, new: Indices | None = None) -> list[str]:
        """Word an intent by its strongest conditions: all, or those that its bits `new` add."""
        phrases = []
        for m, added in self.by_attribute(bits if new is None else new):
            own = added if new is None or self.scales[m].size == 1 else self._own_bits(m, bits)
            phrases += self._worded(m, own, added)
        return phrases

    def abridged(self, bits: Indices, most: int) -> tuple[Indices, str]:
        """Cut ascending bits of very many attributes down to those of the first few, and word what that leaves out."""
        if len(bits) > _MOST_WORDED:
            starts = np.flatnonzero(np.diff(self.attribute_of_bit[bits], prepend=-1))
            if len(starts) > _MOST_WORDED:
                return bits[: starts[most]], f" and conditions on {counted(len(starts) - most, 'more column')}"
        return bits, ""

    def listed(self, bits: Indices, most: int, new: Indices | None = None) -> str:
        """Join the first few of the `phrases`, and count the rest."""
        first, ending = self.abridged(bits if new is None else new, most)
        phrases = self.phrases(first) if new is None else self.phrases(bits, first)
        return listing(phrases, len(phrases) if ending else most) + ending

    def loosened(self, intent: Indices, dropped: Indices) -> list[Loosening]:
        """Say, for each attribute that loses bits, what becomes of an intent on the way up to a smaller one."""
        changes = []
        for m, lost in self.by_attribute(dropped):
            own = self._own_bits(m, intent)
            kept = sorted(set(own).difference(lost))
            is_one_phrase = bool(kept) and len(self._worded(m, own, own)) == 1
            # What is left goes without saying if it was named before, as the other members of a set were.
            if set(self.scales[m].strongest(kept)) <= set(self.scales[m].strongest(own)) and not is_one_phrase:
                changes.append(Loosening(", ".join(self._worded(m, own, lost)), ""))
            else:
                changes.append(Loosening(", ".join(self._worded(m, own, own)), ", ".join(self._worded(m, kept, kept))))
        return changes

    def bits(self, conditions: Iterable[Condition]) -> Indices:
        """Encode conditions, with all that the scales say they imply. Raises KeyError for an absent column."""
        wanted: dict[int, list[int]] = {}
        for condition in conditions:
            m = self.place_of_id[condition.column]
            wanted.setdefault(m, []).extend(self._require(m, condition.on_cell))
        bits = [self.offsets[m] + bit for m in sorted(wanted) for bit in self.scales[m].join(wanted[m])]
        return np.array(bits, np.int32)

    def asking_for(self, values: Mapping[str, Value]) -> list[Condition]:
        """Return the conditions that ask for at least these values, given as in an intent."""
        conditions = []
        for name, value in values.items():
            m = self.place_of(str(name))
            scale = self.scales[m]
            try:
                on_cell = scale.conditions if value is None else scale.conditions_for(value)
            except ValueError:
                raise self._lacking(m, CellCondition("=", str(value))) from None
            conditions += [Condition(self.ids[m], each) for each in on_cell]
        return conditions

    def read(self, conditions: Conditions) -> list[Condition]:
        """Read conditions in any form that the Python API takes: a mapping like an intent, a text, or several."""
        if isinstance(conditions, Mapping):
            return self.asking_for(conditions)
        return [each if isinstance(each, Condition) else self.parse(str(each)) for each in several(conditions)]

    def parse(self, text: str) -> Condition:
        """Read a condition such as `wide`, `not wide`, `size>=medium`, `20 ≤ age < 32` or `island=Dream`."""
        whole, *others = readings(text.strip())
        named = [each for each in (whole, *others) if self._place_if_any(each.attribute) is not None]
        # For the error's sake, a text that names no attribute is read at its first sign.
        first, *later = named or others or [whole]
        try:
            return self._understood(first)
        except InexpressibleError:
            for reading in later:
                with suppress(InexpressibleError):
                    return self._understood(reading)
            raise

    def _understood(self, reading: Reading) -> Condition:
        """Check a typed condition. Whatever its spelling, one that a single bit stands for becomes that bit's."""
        m = self.place_of(reading.attribute)
        scale = self.scales[m]
        on_cell = scale.understand(reading.condition)
        strongest = scale.strongest(self._require(m, on_cell))
        return Condition(self.ids[m], scale.conditions[strongest[0]] if len(strongest) == 1 else on_cell)

    def _worded(self, m: int, bits: list[int], new: list[int]) -> list[str]:
        name = self.name(m)
        return [condition.phrase(name) for condition in self.scales[m].describe(bits, new)]

    def _own_bits(self, m: int, bits: Indices) -> list[int]:
        start, end = bits.searchsorted(np.array(self.offsets[m : m + 2], np.int32))
        return (bits[start:end] - self.offsets[m]).tolist()

    def _require(self, m: int, condition: CellCondition) -> Sequence[int]:
        try:
            return self.scales[m].require(condition)
        except ValueError:
            raise self._lacking(m, condition) from None

    @cached_property
    def _weaker_bits(self) -> WeakerBits:
        return WeakerBits(self.offsets[-1])

    @cached_property
    def _short_names(self) -> dict[str, str]:
        return short_names(self.attributes)

    @cached_property
    def _places(self) -> dict[str, int]:
        """The place of each attribute, under its name and its short name, and under those in lower case."""
        exact = {name: m for m, name in enumerate(self.attributes)}
        exact |= {short: exact[name] for name, short in self._short_names.items()}
        return {name.casefold(): m for name, m in exact.items()} | exact

    def _place_if_any(self, name: str) -> int | None:
        place = self._places.get(name, self._places.get(name.casefold()))
        return place_of_short_name(name, self.attributes) if place is None else place

    def place_of(self, name: str) -> int:
        """Return the place of the attribute that a typed name means."""
        place = self._place_if_any(name)
        if place is None:
            raise InputError(f"There is no attribute “{name}”. {suggest(name, self.attributes)}")
        return place

    def _offer(self, m: int) -> str:
        name = self.name(m)
        scale = self.scales[m]
        phrases = [scale.shortest(condition).phrase(name) for condition in scale.conditions]
        return f"The conditions on “{name}” are: {listing(phrases, _MOST_OFFERED) or 'none'}."

    def _lacking(self, m: int, condition: CellCondition) -> InexpressibleError:
        name = self.name(m)
        asked = condition.phrase(name)
        message = f"The {self.scales[m].kind} scale of “{name}” cannot express “{asked}”. {self._offer(m)}"
        return InexpressibleError(message, Condition(self.ids[m], condition))


def column_reading(columns: Mapping[str, T], text: str) -> tuple[T, CellCondition] | None:
    """Find which of some named columns a typed name or condition is about, and what it asks of its cells."""
    names = list(columns)
    by_name = {name.casefold(): name for name in names} | {name: name for name in names}
    for attribute, on_cell in readings(text.strip()):
        name = by_name.get(attribute, by_name.get(attribute.casefold()))
        if name is None and (place := place_of_short_name(attribute, names)) is not None:
            name = names[place]
        if name is not None:
            return columns[name], on_cell
    return None


def several(given: Any) -> Iterable[Any]:
    """Take a lone name, number or condition as a list of one."""
    return given if isinstance(given, Iterable) and not isinstance(given, str | Condition) else [given]
