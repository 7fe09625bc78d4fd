"""What a condition asks of a cell, how that is written, and how it is read back."""

import math
import re
from itertools import combinations
from typing import NamedTuple

Level = str | int | float

SIGNS = {"": "", "known": " known", "=": " = ", ">=": " ≥ ", "<=": " ≤ ", ">": " > ", "<": " < ", "has": " has "}
"""The relations that stand between an attribute and the operand, as projects store them, each with its sign."""
RELATIONS = (*SIGNS, "not", "between")
"""Those and the two that are worded otherwise. The operand of `between` is a text such as `20 ≤ _ < 32`."""
_TYPED_SIGNS = {">=": ">=", "<=": "<=", "==": "="}
"""Further signs that people type, each with its relation."""
_MIRRORED = {">=": "<=", "<=": ">=", ">": "<", "<": ">"}
_BETWEEN = re.compile(r"(?P<low>.+?) (?P<low_sign>[≤<]) _ (?P<high_sign>[≤<]) (?P<high>.+)", re.DOTALL)
_NEGATION = re.compile(r"(?i:not\s+|¬\s*)(.+)", re.DOTALL)
_MOST_PAIRED_SIGNS = 12


class CellCondition(NamedTuple):
    """A condition without its attribute, such as `≥ 4000`. The relation is one of `RELATIONS`."""

    relation: str
    operand: Level = ""

    def phrase(self, attribute: str) -> str:
        """Word the condition for an attribute.

        >>> CellCondition(">=", 4000).phrase("mass")
        'mass ≥ 4000'
        >>> between(CellCondition(">=", 20), CellCondition("<", 32)).phrase("age"), NOT_CROSSED.phrase("rings")
        ('20 ≤ age < 32', 'not rings')
        """
        if self.relation == "not":
            return f"not {attribute}"
        if self.relation == "between":
            return str(self.operand).replace(" _ ", f" {attribute} ", 1)
        return f"{attribute}{SIGNS[self.relation]}{self.operand}"

    def bounds(self) -> list["CellCondition"]:
        """Return the one or two comparisons that the condition consists of. Any other condition raises ValueError."""
        if self.relation in _MIRRORED:
            return [self]
        if self.relation == "=":
            return [CellCondition(">=", self.operand), CellCondition("<=", self.operand)]
        ends = _BETWEEN.fullmatch(str(self.operand)) if self.relation == "between" else None
        if ends is None:
            raise ValueError("the scale has no such condition")
        lower = CellCondition(_MIRRORED[_RELATION_OF_MATCH[ends["low_sign"]]], ends["low"])
        return [lower, CellCondition(_RELATION_OF_MATCH[ends["high_sign"]], ends["high"])]


def between(lower: CellCondition, upper: CellCondition) -> CellCondition:
    """Make one condition of a lower and an upper bound."""
    low_sign = SIGNS[_MIRRORED[lower.relation]]
    return CellCondition("between", f"{lower.operand}{low_sign}_{SIGNS[upper.relation]}{upper.operand}")


CROSSED = CellCondition("")
"""The condition that is written as the attribute's name alone."""
NOT_CROSSED = CellCondition("not")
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
    """Undo `CellCondition.phrase`. A name may itself hold a sign, so there is a reading for each sign, and each pair.

    The first reading takes the whole phrase for a name.

    >>> [(attribute, *condition) for attribute, condition in readings("a<b >= 2")]
    [('a<b >= 2', '', ''), ('a', '<', 'b >= 2'), ('a<b', '>=', '2')]
    """
    found = [Reading(phrase, CROSSED)]
    signs = list(_ANY_SIGN.finditer(phrase))
    for sign in signs:
        condition = CellCondition(_relation_of(sign), phrase[sign.end() :].strip())
        found.append(Reading(phrase[: sign.start()].strip(), condition))
    ascending = [sign for sign in signs if _relation_of(sign) in ("<", "<=")]
    for first, second in combinations(ascending[:_MOST_PAIRED_SIGNS], 2):
        lower = CellCondition(_MIRRORED[_relation_of(first)], phrase[: first.start()].strip())
        upper = CellCondition(_relation_of(second), phrase[second.end() :].strip())
        found.append(Reading(phrase[first.end() : second.start()].strip(), between(lower, upper)))
    if negation := _NEGATION.fullmatch(phrase):
        found.append(Reading(negation[1], NOT_CROSSED))
    return found


def _relation_of(sign: re.Match[str]) -> str:
    return _RELATION_OF_MATCH[sign.group().strip()]


def spelling(value: Level) -> str | float:
    """Reduce a level to what its spellings share: `2` and `2.0`, or `Low` and `low`."""
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    return str(value).strip().casefold() if math.isnan(number) else number
