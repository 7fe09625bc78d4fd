"""The stated limits on the size of a table."""

from goscl_gui.errors import LimitError

MAX_OBJECTS = 20_000_000
MAX_ATTRIBUTES = 1_000_000
MAX_CONDITIONS = 10_000_000
"""Conditions that the scales offer, over all columns."""
MAX_MARKS = 500_000_000
"""Pairs of an object and a condition that it meets, over all columns."""
MAX_COLUMN_MARKS = 50_000_000
"""Filled cells times cuts or levels, in one column."""


def check_shape(objects: int, attributes: int) -> None:
    """Refuse a table of this shape if it is too large. Call it before anything of that size is made."""
    for count, limit, unit in ((objects, MAX_OBJECTS, "objects"), (attributes, MAX_ATTRIBUTES, "attributes")):
        if count > limit:
            raise LimitError(f"The table has {count:,} {unit}, and the limit is {limit:,}. Use a part of it.")


def check_marks(conditions: int, marks: int) -> None:
    """Refuse scales that offer too many conditions, or whose conditions are met too often."""
    remedy = "Use fewer cuts or levels, or ignore some columns."
    if conditions > MAX_CONDITIONS:
        raise LimitError(f"The scales give {conditions:,} conditions, and the limit is {MAX_CONDITIONS:,}. {remedy}")
    if marks > MAX_MARKS:
        raise LimitError(f"The objects meet conditions {marks:,} times, and the limit is {MAX_MARKS:,}. {remedy}")
