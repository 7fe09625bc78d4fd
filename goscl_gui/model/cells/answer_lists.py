"""Cells that list several answers, as those to a multiple choice do: `Drama,Crime`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_SEPARATORS = ";|,"
_SEARCHED_CELLS = 2000
_LEAST_RECOMBINED = 0.5
"""In a column of lists, this share of the listed members recur in other company."""
_NEARLY_ALL = 0.85
_LONGEST_USUAL_MEMBER = 80
_MOST_WHOLE = 40
_FEWEST_FOR_A_BOND = 3
"""Two pieces are one option if they are side by side in so many distinct cells, and never apart."""


class Listing(NamedTuple):
    """How the cells of a column list their members."""

    separator: str
    whole: tuple[str, ...]
    """The members that themselves hold the separator."""


def members_in(cell: str, separator: str, whole: Sequence[str] = ()) -> list[str]:
    """Split a cell, but not within the members that are to stay `whole`.

    >>> members_in("Bus, Bike, car or van,", ",", ["Bike, car or van"])
    ['Bus', 'Bike, car or van']
    """
    pieces = [piece.strip() for piece in cell.split(separator) if piece.strip()]
    if not whole:
        return pieces
    runs = [(members_in(member, separator), member) for member in whole]
    runs.sort(key=lambda run: -len(run[0]))
    members = []
    place = 0
    while place < len(pieces):
        fitting = ((run, member) for run, member in runs if run and pieces[place : place + len(run)] == run)
        run, member = next(fitting, ([pieces[place]], pieces[place]))
        members.append(member)
        place += len(run)
    return members


def listing_of(values: Sequence[str]) -> Listing | None:
    """Tell how cells list their members, if that is what they do.

    >>> listing_of(["Drama,Crime", "Drama", "Crime,Comedy"])
    Listing(separator=',', whole=())
    >>> listing_of(["Paris, France", "Lyon, France"]), listing_of(["Yes", "Yes, often", "No", "No, never"])
    (None, None)
    """
    sample = list(values[:_SEARCHED_CELLS])
    for separator in _SEPARATORS:
        if any(separator in cell for cell in sample):
            whole = whole_members(sample, separator)
            if _are_recombined([members_in(cell, separator, whole) for cell in sample], separator):
                return Listing(separator, whole)
    return None


def whole_members(values: Sequence[str], separator: str) -> tuple[str, ...]:
    """Find the options that have a comma of their own.

    >>> whole_members(["TV, Web (blogs, news)", "Radio, Friends, family", "TV"], ",")
    ('Friends, family', 'Web (blogs, news)')
    """
    if separator != ",":
        return ()
    split_cells = [cell.split(separator) for cell in values[:_SEARCHED_CELLS]]
    stripped = [[piece.strip() for piece in pieces] for pieces in split_cells]
    alone = Counter(piece for pieces in stripped for piece in pieces)
    together = Counter(pair for pieces in stripped for pair in pairwise(pieces))
    openers = {pieces[0] for pieces in stripped}

    def continues(member: str, before: str, piece: str) -> bool:
        in_brackets = member.count("(") > member.count(")")
        goes_on_in_lower_case = member[:1].isupper() and piece[:1].islower() and piece not in openers
        never_apart = alone[before] == alone[piece] == together[before, piece] >= _FEWEST_FOR_A_BOND
        return in_brackets or goes_on_in_lower_case or never_apart

    found: set[str] = set()
    for pieces in split_cells:
        members = pieces[:1]
        for before, piece in pairwise(pieces):
            if continues(members[-1].strip(), before.strip(), piece.strip()):
                members[-1] += separator + piece
            else:
                members.append(piece)
        found.update(member.strip() for member in members if separator in member)
    # Prose has commas too, and each of its cells would be such an option.
    return tuple(sorted(found)) if len(found) <= _MOST_WHOLE else ()


def _are_recombined(lists: list[list[str]], separator: str) -> bool:
    """Tell whether the members of lists recur in other lists, or alone."""
    listed = [member for members in lists if len(members) > 1 for member in members]
    if not listed or median(map(len, listed)) > _LONGEST_USUAL_MEMBER:
        return False
    cells_with = Counter(member for members in lists for member in set(members))
    recurring = sum(cells_with[member] > 1 for member in listed)
    if separator != ",":
        return recurring >= _LEAST_RECOMBINED * len(listed)
    # The parts of "Lyon, France" or "Smith, Ann" recur too, but each keeps its place.
    places = defaultdict(set)
    for members in lists:
        for place, member in enumerate(members):
            places[member].add("alone" if len(members) == 1 else min(place, 1))
    free = [member for member in listed if len(places[member]) > 1]
    # Forms list the ticked options in one order, so that few change places. But then nearly all recur.
    if free and max(map(len, lists)) > 2 and recurring >= _NEARLY_ALL * len(listed):
        return True
    return len(set(free)) > 1 and len(free) >= _LEAST_RECOMBINED * len(listed)
