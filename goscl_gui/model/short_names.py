"""Short names for columns whose long headers start alike, as those of a form's grid of questions do."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix

_LONG = 30
"""A header of fewer letters is left as it is."""
_SHORTEST_START = 16
_MOST_COLUMNS = 5000
"""A wider table is no form, and is not searched."""
_KEPT_OF_START = 18
_END_OF_QUESTION = re.compile(r"\s*\[|\s[-–—]\s|[:?]\s+(?![\[\-–—])")


def short_names(names: Sequence[str]) -> dict[str, str]:
    """Map each long name that shares its start with another to what tells it apart. No two results are equal.

    >>> question = "How far do you agree with this?"
    >>> list(short_names([f"{question} [Maths is fun]", f"{question} [I read]", "age"]).values())
    ['Maths is fun', 'I read']
    >>> list(short_names(["How satisfied are you with the food", "How satisfied are you with the rooms"]).values())
    ['…food', '…rooms']
    """
    if len(names) > _MOST_COLUMNS:
        return {}
    groups = defaultdict(list)
    for name in names:
        if len(name) >= _LONG:
            groups[_question_of(name) or name[:_SHORTEST_START]].append(name)
    own_parts = {name: part for group in groups.values() for name, part in _own_parts(group).items()}
    taken = Counter(text.casefold() for text in (*names, *own_parts.values()))
    # Two questions may ask about the same things, which then keep a few words of the question.
    short = {
        name: part if taken[part.casefold()] == 1 else f"{name[:_KEPT_OF_START].rstrip()}… {part.lstrip('…')}"
        for name, part in own_parts.items()
    }
    taken = Counter(text.casefold() for text in (*names, *short.values()))
    return {name: text for name, text in short.items() if taken[text.casefold()] == 1 and len(text) < len(name)}


def place_of_short_name(short: str, names: Sequence[str]) -> int | None:
    """Find the one long name that a short name stands for, whichever other columns it was made among.

    >>> place_of_short_name("i read", ["age", "How far do you agree with this? [I read]"])
    1
    """
    start, _, own_part = short.casefold().rpartition("…")
    own_part = own_part.strip()
    if len(names) > _MOST_COLUMNS or not own_part:
        return None
    # Without an ellipsis, a short name is all that follows a question.
    before = r"[ _\[]" if "…" in short else r"(?:\[|[-–—:?]\s)\s*"
    ending = re.compile(rf"{before}{re.escape(own_part)}\s*\]?$")
    long_names = {place: name.casefold() for place, name in enumerate(names) if len(name) >= _LONG}
    fitting = [place for place, name in long_names.items() if name.startswith(start) and ending.search(name)]
    return fitting[0] if len(fitting) == 1 else None


def _question_of(name: str) -> str:
    """Return a header up to the mark that ends its question, if something follows that."""
    end = _END_OF_QUESTION.search(name, _SHORTEST_START - 1)
    return name[: end.end()] if end and end.end() < len(name) else ""


def _own_parts(group: list[str]) -> dict[str, str]:
    if len(group) < 2:
        return {}
    shared = commonprefix(group)  # noqa: RUF071  # These are no paths.
    ends = [end.end() for end in _END_OF_QUESTION.finditer(shared, _SHORTEST_START - 1)]
    if ends:
        start = ends[-1]
        closing = "]" if shared[start - 1] == "[" else ""
        parts = {name: name[start:].removesuffix(closing).strip() for name in group}
    else:
        start = max(shared.rfind(" "), shared.rfind("_")) + 1
        parts = {name: f"…{name[start:]}" for name in group} if start >= _SHORTEST_START else {}
    return {name: part for name, part in parts.items() if part.lstrip("…")}
