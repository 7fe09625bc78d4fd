"""An implication between conditions, as people type it: `a, b -> c`."""

import re
from typing import NamedTuple

from goscl_gui.analysis.implications.rules import ALWAYS, NEVER
from goscl_gui.errors import InputError
from goscl_gui.model.vocabulary import Condition, Vocabulary

_ARROW = re.compile(r"-+>|=+>|[→⇒]")
_MOST_COMMAS = 8
"""Within one condition, whose attribute or value may have some in its name."""


class Implication(NamedTuple):
    """Every object that meets the premise meets the conclusion. With None for that, no object meets the premise."""

    premise: tuple[Condition, ...]
    conclusion: tuple[Condition, ...] | None


def worded(words: Vocabulary, implication: Implication) -> str:
    """Put an implication into words that can be typed back. A condition whose column is gone becomes “…”."""

    def side(conditions: tuple[Condition, ...]) -> str:
        return ", ".join(words.phrase(each) if each.column in words.place_of_id else "…" for each in conditions)

    conclusion = NEVER if implication.conclusion is None else side(implication.conclusion)
    return f"{side(implication.premise) or ALWAYS} → {conclusion}"


def read_implication(words: Vocabulary, text: str) -> Implication:
    """Read conditions, parted by commas, on both sides of an arrow. Every rule that is printed can be read back."""
    refusals = []
    # A name may hold an arrow too.
    for arrow in _ARROW.finditer(text):
        try:
            return _read_sides(words, text[: arrow.start()].strip(), text[arrow.end() :].strip())
        except InputError as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise InputError(f"“{text.strip()}” has no arrow. Type conditions on both sides of one, as in “a, b -> c”.")


def _read_sides(words: Vocabulary, left: str, right: str) -> Implication:
    if not right:
        raise InputError(f"The rule has no conclusion. Type a condition after the arrow, or “{NEVER}”.")
    premise = () if left.casefold() in ("", ALWAYS) else _read_conditions(words, left)
    is_never = right.casefold() in (NEVER, "never") and right not in words.attributes
    return Implication(premise, None if is_never else _read_conditions(words, right))


def _read_conditions(words: Vocabulary, text: str) -> tuple[Condition, ...]:
    """Take, again and again, the longest run of parts that is one condition."""
    parts = text.split(",")
    conditions = []
    while parts:
        for length in range(min(len(parts), _MOST_COMMAS + 1), 0, -1):
            phrase = ",".join(parts[:length])
            try:
                if phrase.strip():
                    conditions.append(words.parse(phrase))
            except InputError:
                if length == 1:
                    raise
            else:
                del parts[:length]
                break
    return tuple(conditions)
