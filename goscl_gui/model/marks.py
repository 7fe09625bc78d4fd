"""The cells that say yes or no."""

from collections.abc import Collection

TICKS = frozenset({"✓", "✔", "✔\ufe0f", "✅", "☑", "☑\ufe0f"})
DENIALS = frozenset({"✗", "✘", "❌"})
"""Blanks beside a cross. Where they stand alone they may be the crosses themselves."""
# Spreadsheets write true and false in their user's language.
CROSSES = TICKS | {"x", "×", "1", "1.0", "yes", "y", "true", "t", "wahr", "vrai", "verdadero", "vero", "waar"}
BLANKS = DENIALS | {"", ".", "-", "☐", "0", "0.0", "no", "n", "false", "f", "falsch", "faux", "falso", "onwaar"}
_LETTER_MARKS = ({"y", "n", "yes", "no"}, {"t", "f", "true", "false"})

X_MARKS = frozenset("xX×")


def are_crosses(values: Collection[str]) -> bool:
    """Tell whether cells are all crosses and blanks. Single letters count only in pairs that belong together."""
    if len(values) > 40:
        return False
    marks = {value.strip().casefold() for value in values} - {"", ".", "-"}
    if marks & {"y", "n", "t", "f"}:
        return marks != {"f"} and any(marks <= family for family in _LETTER_MARKS)
    # Beside a tick an x may say no, and among gaps a ✗ may say yes.
    if opposes_tick_and_x(values) or (marks & DENIALS and not marks & CROSSES):
        return False
    return all(mark in CROSSES or mark in BLANKS for mark in marks)


def opposes_tick_and_x(values: Collection[str]) -> bool:
    return len(values) <= 40 and not TICKS.isdisjoint(values) and not X_MARKS.isdisjoint(values)
