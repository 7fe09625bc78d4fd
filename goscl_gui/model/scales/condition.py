"""What a condition asks of a cell, how that is written, and how it is read back."""

import math
import re
from typing import NamedTuple

Level = str | int | float

SIGNS = {"": "", "known": " known", "=": " = ", ">=": " ≥ ", "<=": " ≤ ", "<": " < ", "has": " has "}
"""Each relation, as projects store it, with what stands for it between an attribute and the operand."""
_TYPED_SIGNS = {">=": ">=", "<=": "<=", "==": "=", ">": ">"}
"""Further signs that people type, each with its relation. `Scale.understand` decides what becomes of `>`."""


class CellCondition(NamedTuple):
    """A condition without its attribute, such as `≥ 4000`. The relation is one of `SIGNS`."""

    relation: str
    operand: Level = ""

    def phrase(self, attribute: str) -> str:
        """Word the condition for an attribute.

        >>> CellCondition(">=", 4000).phrase("mass")
        'mass ≥ 4000'
        """
        return f"{attribute}{SIGNS[self.relation]}{self.operand}"


CROSSED = CellCondition("")
"""The condition that is written as the attribute's name alone."""
KNOWN = CellCondition("known")
"""The condition that every cell meets unless it is missing."""


def _pattern_of(sign: str) -> str:
    """Match a symbol anywhere, but a word only between spaces or, if it takes no operand, at the end."""
    if not sign.strip().isalpha():
        return re.escape(sign.strip())
    return sign if sign.endswith(" ") else f"{sign}$"


_RELATION_OF_SIGN = _TYPED_SIGNS | {sign: relation for relation, sign in SIGNS.items() if sign}
_RELATION_OF_MATCH = {sign.strip(): relation for sign, relation in _RELATION_OF_SIGN.items()}
_ANY_SIGN = re.compile("|".join(map(_pattern_of, _RELATION_OF_SIGN)))


class Reading(NamedTuple):
    """One way to take a phrase apart."""

    attribute: str
    condition: CellCondition


def readings(phrase: str) -> list[Reading]:
    """Undo `CellCondition.phrase`. A name may itself hold a sign, so there is a reading for each sign.

    The first reading takes the whole phrase for a name.

    >>> [(attribute, *condition) for attribute, condition in readings("a<b >= 2")]
    [('a<b >= 2', '', ''), ('a', '<', 'b >= 2'), ('a<b', '>=', '2')]
    """
    found = [Reading(phrase, CROSSED)]
    for sign in _ANY_SIGN.finditer(phrase):
        condition = CellCondition(_RELATION_OF_MATCH[sign.group().strip()], phrase[sign.end() :].strip())
        found.append(Reading(phrase[: sign.start()].strip(), condition))
    return found


def spelling(value: Level) -> str | float:
    """Reduce a level to what its spellings share: `2` and `2.0`, or `Low` and `low`."""
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    return str(value).strip().casefold() if math.isnan(number) else number
