"""The cells that say yes or no."""

from collections.abc import Collection

TICKS = frozenset({"✓", "✔", "✔\ufe0f", "✅", "☑", "☑\ufe0f"})
X_MARKS = frozenset("xX×")
_DENIALS = frozenset({"✗", "✘", "❌"})
"""Blanks beside a cross. Where they stand alone they may be the crosses themselves."""
# Spreadsheets write true and false in their user's language.
_CROSSES = TICKS | {"x", "×", "1", "1.0", "yes", "true", "wahr", "vrai", "verdadero", "vero", "waar"}
UNTICKED = frozenset({"not selected", "not checked", "not quoted", "not mentioned", "unselected", "nicht gewählt"})
"""What surveys write for a box that was left empty."""
_BLANKS = _DENIALS | UNTICKED | {"", ".", "-", "☐", "0", "0.0", "no", "false", "falsch", "faux", "falso", "onwaar"}
_PAIRS = (
    ({"y", "yes"}, {"n", "no"}),
    ({"t", "true"}, {"f", "false"}),
    ({"checked", "selected", "quoted", "mentioned", "ausgewählt"}, {"unchecked", *UNTICKED}),
    ({"ja"}, {"nein", "nee", "nej", "nei"}),
    ({"oui"}, {"non"}),
    ({"sí", "sì", "si"}, {"no"}),
    ({"sim"}, {"não"}),
    ({"tak", "áno", "ano"}, {"nie", "ne"}),
    ({"да"}, {"нет"}),
)
"""Words for yes and no that have other meanings too, and so count only beside each other."""
CROSSES = _CROSSES.union(*(yes for yes, _ in _PAIRS))
BLANKS = _BLANKS.union(*(no for _, no in _PAIRS))
_ANY_MARK = CROSSES | BLANKS
_SURE = _CROSSES | _BLANKS
_FILLERS = frozenset({"", ".", "-"})
"""Blanks that go with any word for yes."""
_MOST_SPELLINGS = 40
"""A column with more distinct cells is no column of crosses, however they are spelled."""


def are_crosses(values: Collection[str]) -> bool:
    """Tell whether cells are all crosses and blanks.

    >>> are_crosses(["Ja", "nein", ""]), are_crosses(["ja", "no"]), are_crosses(["x", "f"])
    (True, False, False)
    """
    if len(values) > _MOST_SPELLINGS:
        return False
    if next(iter(values), "").strip().casefold() not in _ANY_MARK:
        return False
    marks = {value.strip().casefold() for value in values} - _FILLERS
    if marks <= _SURE:
        only_denials = not marks.isdisjoint(_DENIALS) and marks.isdisjoint(_CROSSES)
        return not only_denials and not opposes_tick_and_x(values)
    # Alone, F or NE is more often a sex or a region than a no.
    if marks in ({"f"}, {"ne"}):
        return False
    return any(marks <= yes | no for yes, no in _PAIRS)


def opposes_tick_and_x(values: Collection[str]) -> bool:
    """Tell whether a column has both ✓ and x, so that the x may say no."""
    return len(values) <= _MOST_SPELLINGS and not TICKS.isdisjoint(values) and not X_MARKS.isdisjoint(values)
