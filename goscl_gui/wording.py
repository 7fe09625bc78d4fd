"""Counts, shares and lists in words."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

OBJECTS = "objects"
"""What the rows are called unless the user says otherwise."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "object"), counted(2500, "object")
    ('1 object', '2,500 objects')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def counted_as(count: int, plural: str) -> str:
    """Count things by the user's word for them, of which only the plural is known.

    >>> counted_as(2500, "passengers"), counted_as(1, "people"), counted_as(1, OBJECTS)
    ('2,500 passengers', '1 of the people', '1 object')
    """
    if plural == OBJECTS:
        return counted(count, "object")
    return f"1 of the {plural}" if count == 1 else f"{count:,} {plural}"


def percent(share: float) -> str:
    """Round a share, but never to all or to nothing.

    >>> percent(0.356), percent(0.999), percent(0.001), percent(1)
    ('36%', '>99%', '<1%', '100%')
    """
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def cut_short(text: str, most: int) -> str:
    """Cut a text to so many letters.

    >>> cut_short("satisfied", 9), cut_short("not satisfied", 9)
    ('satisfied', 'not sati…')
    """
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(names: Iterable[str]) -> list[str]:
    """Put each name in quotation marks.

    >>> all_of(quoted(["wide", "high"]))
    '“wide” and “high”'
    """
    return [f"“{name}”" for name in names]


def listing(items: Sequence[str], most: int, total: int = 0) -> str:
    """Join the first items and count the rest. `total` may say that there are more than were given.

    >>> listing(["a", "b", "c"], 2), listing(["a", "b"], 2, total=9)
    ('a, b and 1 more', 'a, b and 7 more')
    """
    rest = max(total, len(items)) - most
    return ", ".join(items[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def alternatives(items: Sequence[str]) -> str:
    """Join all items, of which one is to be chosen.

    >>> alternatives(["SVG", "PDF", "PNG"]), alternatives(["SVG"])
    ('SVG, PDF or PNG', 'SVG')
    """
    *others, last = items
    return f"{', '.join(others)} or {last}" if others else last


def all_of(items: Sequence[str]) -> str:
    """Join all items, which hold together.

    >>> all_of(["wide", "high", "tree"]), all_of(["wide"])
    ('wide, high and tree', 'wide')
    """
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def suggest(name: str, names: Sequence[str]) -> str:
    """Say, in a sentence, which of `names` a mistyped name may have meant."""
    close = get_close_matches(name, names[:5000], n=1)
    return f"Did you mean “{close[0]}”?" if close else f"There are: {listing(names, 12) or 'none'}."
