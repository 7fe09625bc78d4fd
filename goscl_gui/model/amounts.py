"""Amounts as people type them into a field or an option: `70`, `70 %`, `0.7`, `0,7` or `1,200`."""

import re
from math import isfinite

_GROUPED = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+")
_LEAST_BARE_PERCENTAGE = 2
"""A bare 1.5 is more likely a slip than 1.5%."""


def read_amount(text: str) -> tuple[float, bool]:
    """Return the number in a text and whether a percent sign follows it, or raise ValueError.

    >>> read_amount("1,200"), read_amount("0,280"), read_amount(" 7,5 % ")
    ((1200.0, False), (0.28, False), (7.5, True))
    """
    is_percentage = text.strip().endswith("%")
    digits = text.strip().removesuffix("%").strip()
    is_grouped = _GROUPED.fullmatch(digits) and not is_percentage
    number = float(re.sub("[, ]", "", digits) if is_grouped else digits.replace(",", "."))
    if not isfinite(number) or number < 0:
        raise ValueError(text)
    return number, is_percentage


def read_share(text: str) -> float:
    """Return a share from 0 to 1, or raise ValueError. A number from 2 on is a percentage even without its sign.

    >>> read_share("70"), read_share("70%"), read_share("0.7"), read_share("1"), read_share("1%")
    (0.7, 0.7, 0.7, 1.0, 0.01)
    """
    number, is_percentage = read_amount(text)
    if is_percentage or number >= _LEAST_BARE_PERCENTAGE:
        # Dividing by 100 would not always give the float nearest to what was typed.
        number = float(f"{number:.12f}e-2")
    if number > 1:
        raise ValueError(text)
    return number
