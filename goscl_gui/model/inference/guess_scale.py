"""Guessing a column's scale from its cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goscl_gui.model.cells.answer_lists import listing_of
from goscl_gui.model.cells.cuts import FEW_NUMBERS, usual_cuts, without_thin_tail
from goscl_gui.model.cells.formatted_numbers import UNIT
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.letter_case import case_clashes, case_is_noise
from goscl_gui.model.cells.level_order import split_off_unranked, usual_order
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.cells.numerals import (
    MAY_BE_NUMBER,
    Numbers,
    guess_numbers,
    likeliest_notation,
    spread_sample,
    unlike_units,
)
from goscl_gui.model.cells.tuples import are_tuples
from goscl_gui.model.inference.doubt import Caution, Doubt, reworded
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.common.cut_scale import are_sparse
from goscl_gui.model.scales.degree import ALPHA_CUTS, Degree
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.wording import alternatives

MAX_CATEGORIES = 500
"""Past this many distinct values, text is not guessed to be nominal."""
_FEW_CATEGORIES = 24
"""Up to so many are nominal even if most of them occur only once."""
_FEWEST_ROWS_A_CATEGORY = 1.5
"""Values that fewer rows hold, on average, are mostly distinct."""
_PROSE_LENGTH = 40
"""Distinct cells that are longer on average are free text."""
_MEASURED_CELLS = 100
_SEARCHED_CELLS = 1000
_QUOTED_LETTERS = 60
_FEWEST_FOR_A_TYPO = 4
"""Among fewer values, one that is no number is not remarked on."""
_MOST_STRAYS = 0.25
"""Cells look like numbers if no larger share of them is something else."""
_MOST_TYPOS = 3
"""In a sample of many whole numbers."""

IDENTIFIER = re.compile(
    r"""
    (?i: (?:.*[\W_])? (?:id|key|uuid|identifier) | names? | objects? | index | row | no\.? | nr\.? | \# | unnamed:\ 0 )
    | .*[a-z]I[dD]  # As in PassengerId.
    """,
    re.VERBOSE,
)
"""Matches the headers of columns that name or number the rows."""
_NUMBERED_THINGS = (
    "account|acct|article|batch|branch|bus|card|case|client|cust|customer|department|dept|district|employee|flight"
    "|invoice|item|member|movie|order|part|patient|phone|product|receipt|room|route|serial|shop|site|station|store"
    "|student|supplier|tel|ticket|user|vendor|ward"
)
_CODE_HEADER = re.compile(
    rf"""
    (?!(?i: .*of[\W_]?code | .*[\W_](?:count|size|length|lines|age|score|coverage) )$)  # These are measured.
    (?: (?i: (?:.*[\W_])? (?:id|[a-z]*code|zip\d?|plz|postleitzahl|ps[cč]|fips|sku|isbn|ean|upc|phone) )
      | (?i: (?:id|code|zip) [\W_] .* )
      | (?i: (?:.*[\W_])? (?:{_NUMBERED_THINGS}) [\W_]* (?:id|no\.?|nr\.?|num|number|\#) )
      | .*[a-z] (?:I[dD]|Code|Zip)
    )
    """,
    re.VERBOSE,
)
"""Matches the headers of columns whose digits stand for something, and measure nothing."""
_DIGITS = re.compile(r"\d+(?:\.0)?")
"""pandas writes 101.0 in a column that has a gap."""
_SMALL_NUMBERS_LISTED = re.compile(r"\d\d?(?:, ?\d\d?){2,}")
_CODE = re.compile(r"0\d\d+|\d{16,}")
_NUMBER_FIRST = re.compile(r"[-+<>≤≥~]? ?\d")


class Guess(NamedTuple):
    """A scale, and what the user should be told about it: nothing, or a clause about the column."""

    scale: Scale
    note: str = ""


class Outlook(NamedTuple):
    """What the whole table decides for the guess of each column."""

    sides: str = "both"
    degrees: bool = False
    """Whether all its numbers are truth degrees."""
    alpha_cuts: bool = False
    """Whether those are too many for a cut at each."""


_BOTH_SIDES = Outlook()

Finding = Guess | Numbers | None
"""What a column's cells show by themselves: its scale, or the numbers that it holds, or None for other text."""


def guess(header: str, cells: KnownCells, habit: Notation = PLAIN, outlook: Outlook = _BOTH_SIDES) -> Guess:
    """Guess a column's scale. `habit` decides where the cells allow several notations."""
    return guess_from(examine(header, cells, habit), cells, habit, outlook)


def examine(header: str, cells: KnownCells, habit: Notation) -> Finding:
    """Do the part of a guess that the table's outlook has no say in."""
    values, counts = cells
    if are_crosses(values):
        return Guess(Binary())
    if len(values) > FEW_NUMBERS and len(values) == counts.sum() and IDENTIFIER.fullmatch(header):
        return Guess(Ignored(), "is left out, since it holds identifiers")
    if _DIGITS.fullmatch(values[0]) and _CODE_HEADER.fullmatch(header) and all(map(_DIGITS.fullmatch, values)):
        return _guess_categories(values, int(counts.sum()), "")
    if len(values) <= MAX_CATEGORIES and are_tuples(values):
        remark = f"is read as categories. If “{values[0][:_QUOTED_LETTERS]}” gives several levels, make it a lattice"
        return Guess(Nominal(), remark)
    return None if are_codes(values) else guess_numbers(cells, habit)


def guess_from(finding: Finding, cells: KnownCells, habit: Notation, outlook: Outlook = _BOTH_SIDES) -> Guess:
    """Complete the guess that `examine` has begun."""
    if finding is None:
        return _guess_text(cells, habit, outlook.sides)
    if isinstance(finding, Guess):
        is_binary = finding.scale.cells_are_crosses
        return Guess(with_usual_sides(finding.scale, cells, outlook.sides)) if is_binary else finding
    if outlook.degrees and are_degrees(cells, finding):
        return Guess(Degree(ALPHA_CUTS if outlook.alpha_cuts else (), notation=finding.notation))
    return Guess(scale_of_numbers(finding, outlook.sides))


def with_usual_sides(scale: Scale, cells: KnownCells, sides: str) -> Scale:
    """Give a scale these sides, but leave one to a column of crosses and blanks, or of nearly nothing but zeros."""
    if scale.sides in (None, sides) or (sides == "both" and scale.is_sparse(cells)):
        return scale
    return scale.with_sides(sides, cells)


def are_degrees(cells: KnownCells, numbers: Numbers) -> bool:
    """Tell whether the numbers in some cells are from 0 to 1, and have no unit."""
    if numbers.notation.dates or any(map(UNIT.search, spread_sample(cells.values))):
        return False
    return bool(np.all((numbers.values >= 0) & (numbers.values <= 1)))


def are_codes(values: Sequence[str]) -> bool:
    """Tell whether cells are digits that a number would not keep: leading zeros, unlike 01 to 12, or over 15."""
    first = values[:_SEARCHED_CELLS]
    return all(map(str.isdigit, first)) and any(map(_CODE.fullmatch, first)) and all(map(str.isdigit, values))


def scale_of_numbers(numbers: Numbers, sides: str) -> Scale:
    """Guess the scale of a column of numbers or dates."""
    if sides == "one" or are_sparse(numbers):
        return Number(usual_cuts(numbers), notation=numbers.notation)
    return Interval(without_thin_tail(usual_cuts(numbers), numbers), numbers.notation)


def _guess_text(cells: KnownCells, habit: Notation, sides: str) -> Guess:
    """Guess for a column whose cells are not all numbers."""
    values = cells.values
    filled = int(cells.counts.sum())
    if len(values) <= MAX_CATEGORIES:
        ranked, unranked = split_off_unranked(values)
        if levels := usual_order(ranked):
            scale = Ordinal(tuple(levels), unranked=tuple(unranked)).with_sides(sides, cells)
            outside = alternatives([f"“{cell}”" for cell in unranked]) if unranked else ""
            return Guess(scale, outside and f"has levels in order, and {outside} meets none of their conditions")
    fault = _why_not_numbers(values, habit, _are_too_many(values, filled))
    # Numbers with commas in them, and one typo among them, are no lists.
    listing = listing_of(values)
    if listing and not (isinstance(fault, Doubt) and listing.separator == "," and not _has_long_lists(values)):
        return Guess(Subsets.starting(cells, Nominal(), ""))
    return _guess_categories(values, filled, fault)


def _has_long_lists(values: Sequence[str]) -> bool:
    return any(_SMALL_NUMBERS_LISTED.fullmatch(cell) for cell in values[:_SEARCHED_CELLS])


def _are_too_many(values: Sequence[str], filled: int) -> bool:
    return len(values) > MAX_CATEGORIES or (len(values) > _FEW_CATEGORIES and _are_mostly_distinct(values, filled))


def _are_mostly_distinct(values: Sequence[str], filled: int) -> bool:
    return filled < _FEWEST_ROWS_A_CATEGORY * len(values)


def _guess_categories(values: Sequence[str], filled: int, fault: str) -> Guess:
    """Guess for the cells of `filled` rows, which have no order. `fault` says why they are no numbers."""
    if _are_too_many(values, filled) or _is_prose(values, filled):
        if fault:
            cause = fault
        elif _are_mostly_distinct(values, filled):
            cause = f"its {len(values):,} values look like identifiers or free text"
        else:
            cause = f"it has {len(values):,} categories. To use them, make it nominal"
        return Guess(Ignored(), reworded(fault, f"is left out, since {cause}"))
    scale = Nominal(ignore_case=case_is_noise(values))
    if fault:
        return Guess(scale, reworded(fault, f"is read as categories, since {fault}"))
    if listed := _list_among(values):
        return Guess(scale, f"is read as categories. If “{listed[:_QUOTED_LETTERS]}” is several answers, make it a set")
    if scale.ignore_case:
        return Guess(scale, Caution("has values that differ only by case, which count as one"))
    if clashes := case_clashes(values):
        one, other, *_ = next(iter(clashes.values()))
        remedy = "If they are one, ignore case in the scale editor, or give it ignore_case = true in a schema"
        return Guess(scale, Doubt(f"keeps “{one}” and “{other}” apart, as codes that differ by case. {remedy}"))
    return Guess(scale)


def _is_prose(values: Sequence[str], filled: int) -> bool:
    if len(values) <= 2 or len(values) < filled:
        return False
    sample = values[:_MEASURED_CELLS]
    return sum(map(len, sample)) > _PROSE_LENGTH * len(sample)


def _why_not_numbers(values: Sequence[str], habit: Notation, too_many: bool) -> str:
    """Say what keeps cells that look like numbers or dates from being read so. It is a Doubt if that seems a fault."""
    notation = likeliest_notation(values, habit)
    sample = spread_sample(values)
    readable = list(filter(notation.can_read, filter(MAY_BE_NUMBER.search, sample)))
    strays = len(sample) - len(readable)
    if strays == 0 and (unlike := unlike_units(values)):
        one, other = unlike
        return Doubt(f"“{one}” and “{other}” are not in one unit. Write them alike")
    # The numbers of tickets or parts are whole, and a good many of them have letters too.
    like_tickets = too_many and strays > _MOST_TYPOS and all(map(str.isdigit, readable))
    if like_tickets or len(values) < _FEWEST_FOR_A_TYPO:
        return ""
    stray = next((cell for cell in values if not notation.can_read(cell)), None)
    if stray is None:
        return ""
    rival = notation.rival
    if readable and rival is not None and rival.can_read(stray):
        own = next((cell for cell in readable if not rival.can_read(cell)), readable[0])
        return Doubt(f"“{own}” and “{stray}” are spelled in two ways. Write them alike")
    fault = f"“{stray[:_QUOTED_LETTERS]}” is no {'date' if notation.dates else 'number'}"
    # Among a few values, one such as "5 or more" is often meant.
    if len(sample) > _FEWEST_FOR_A_TYPO and strays <= _MOST_STRAYS * len(sample):
        return Doubt(f"{fault}. Correct it, or make it a missing-value mark")
    words = [cell for cell in sample if cell not in readable and not _NUMBER_FIRST.match(cell)]
    if not too_many and len(words) <= _MOST_STRAYS * len(sample):
        return f"{fault}. If they have an order, make it ordinal"
    return ""


def _list_among(values: Sequence[str]) -> str | None:
    """Return a cell that lists values which also occur alone, as the answers to a multiple choice do."""
    alone = set(values)
    lists = (cell for cell in values if ";" in cell or ", " in cell)
    return next((cell for cell in lists if not alone.isdisjoint(re.split(r"; ?|, ", cell))), None)
