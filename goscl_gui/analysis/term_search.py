"""Completing what a user types to conditions and objects, and the concept that a choice of them names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from goscl_gui.analysis.profile import supports_within
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.texts import CHUNK, chunks
from goscl_gui.model.vocabulary import Condition, InexpressibleError

_MOST_CONDITIONS = 40
_MOST_OBJECTS = 20
_SIGN = re.compile(r"\s*(>=|<=|[≥≤<>=])\s*")


@dataclass(frozen=True)
class Term:
    """Some conditions, or one object."""

    text: str
    conditions: tuple[Condition, ...] = ()
    row: int | None = None
    leaves: int | None = None
    """How many objects meet the conditions together with those chosen before; None if a scale lacks them."""


def concept_of_terms(context: Context, terms: Sequence[Term]) -> Concept:
    """Return the least concept that holds the terms' objects or, if they name none, that of their conditions."""
    rows = sorted({term.row for term in terms if term.row is not None})
    if rows:
        return context.concept_of_rows(np.array(rows, np.int32))
    return context.concept_of_bits(context.vocabulary.bits(c for term in terms for c in term.conditions))


def _words(text: str) -> list[str]:
    return _SIGN.sub(r" \1 ", text).replace(">=", "≥").replace("<=", "≤").casefold().split()


class Finder:
    """Suggests terms of one context. Those on the column whose id is `favoured` come before their like."""

    def __init__(self, context: Context, favoured: int | None = None) -> None:
        self.context = context
        self._favoured_place = context.vocabulary.place_of_id.get(favoured, -1) if favoured is not None else -1

    def suggest(self, text: str, chosen: Sequence[Term]) -> list[Term]:
        """Return the terms that hold every typed word: exact ones first, then those that leave most objects."""
        words = self.context.vocabulary
        conditions = [c for term in chosen for c in term.conditions]
        supports = supports_within(self.context, self.context.incidence.extent(words.bits(conditions)))
        typed = _words(text)
        bits = range(len(supports))
        matches = list(bits)
        for word in typed:
            checkpoint()
            matches = [bit for bit in matches if word in self._phrases[bit]]
        # A whole word is a better match than a part of one: `oil` before `soil`, and item 39 before 1390.
        whole = [all(f" {word} " in self._phrases[bit] for word in typed) for bit in matches]
        found = np.array(matches, np.int64)
        is_other = words.attribute_of_bit[found] != self._favoured_place
        # Whoever types the beginning of the favoured column's name hardly means its negation.
        is_denied = ~is_other & np.array([self._phrases[bit].startswith(" not ") for bit in matches], np.bool_)
        order = np.lexsort((-supports[found], is_denied, is_other, np.logical_not(whole)))
        terms = [
            self._term(bit, int(supports[bit])) for bit in found[order[: _MOST_CONDITIONS + len(conditions)]].tolist()
        ]
        terms = [term for term in terms if term.conditions[0] not in conditions]
        exact_objects, objects = self._objects(text.replace("\0", " ").strip().casefold())
        parsed = self._parsed(text, conditions)
        ranked = [*parsed, *exact_objects, *terms, *objects]
        return list({(term.text, term.row): term for term in ranked}.values())

    def _term(self, bit: int, leaves: int) -> Term:
        condition = self.context.vocabulary.condition(bit)
        return Term(self.context.vocabulary.phrase(condition), (condition,), leaves=leaves)

    def _parsed(self, text: str, chosen: list[Condition]) -> list[Term]:
        """Read the text as a whole condition, or as several with commas between."""
        words = self.context.vocabulary
        lacking = []
        for parts in ([text], text.split(",")):
            with suppress(InputError):
                try:
                    conditions = [words.parse(part) for part in parts]
                except InexpressibleError as error:
                    if parts == [text] and self._could_be_added(error.condition):
                        lacking = [Term(words.phrase(error.condition), (error.condition,))]
                    continue
                bits = words.bits(conditions)
                leaves = len(self.context.incidence.extent(words.bits([*chosen, *conditions])))
                phrases = words.phrases(bits) if len(conditions) == 1 else map(words.phrase, conditions)
                return [Term(", ".join(phrases) or text, tuple(conditions), leaves=leaves)]
        return lacking

    def _could_be_added(self, condition: Condition) -> bool:
        words = self.context.vocabulary
        return words.scales[words.place_of_id[condition.column]].invites(condition.on_cell)

    def _objects(self, text: str) -> tuple[list[Term], list[Term]]:
        if not text:
            return [], []
        checkpoint()
        exact, partial = (islice(self._rows_with(part), _MOST_OBJECTS) for part in (f"\0{text}\0", text))
        objects = self.context.objects
        return [Term(objects[g], row=g) for g in exact], [Term(objects[g], row=g) for g in partial]

    def _rows_with(self, part: str) -> Iterator[int]:
        for number, names in enumerate(self._names):
            row = number * CHUNK - 1
            start = 0
            while (found := names.find(part, start)) >= 0:
                row += names.count("\0", start, found + 1)
                yield row
                start = names.find("\0", found + 1)

    @cached_property
    def _phrases(self) -> list[str]:
        words = self.context.vocabulary
        pairs = zip(words.attributes, words.scales, strict=True)
        return [
            f" {scale.shortest(each).phrase(name).casefold()} " for name, scale in pairs for each in scale.conditions
        ]

    @cached_property
    def _names(self) -> list[str]:
        """The names of each chunk in one text, each between NULs: a key stroke then loops over none."""
        return [_between_nuls(chunk).casefold() for chunk in chunks(self.context.objects)]


def _between_nuls(names: Sequence[str]) -> str:
    text = "\0".join(["", *names, ""])
    return text if text.count("\0") == len(names) + 1 else _between_nuls([name.replace("\0", " ") for name in names])
