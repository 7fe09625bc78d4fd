"""Numbers as spreadsheets and accounts format them: with a unit, groups of digits, or a minus of their own."""

import re

UNIT = re.compile(
    r"""
    (?:\b(?:US|R|A|AU|C|CA|NZ|HK|MX))?\$
    | [€£¥₹₽₩%‰]
    | °[CF]?
    | (?<![^\W\d])  # No letter stands before a currency's abbreviation.
      (?:USD|EUR|GBP|CHF|JPY|CZK|PLN|SEK|NOK|DKK|CAD|AUD|INR|Kč|zł|kr)\b
    | (?<=\d)\ ?  # Units of measurement end the cell.
      (?:kg|mg|µg|lbs?|oz|km|cm|mm|µm|nm|ft|km²|m²|m³|ha|ml|mL|cl|dl|km/h|m/s|mph|kW|kWh|MW|hp|[kMG]?Hz|[kKMGT]B
      |kcal|kJ|hPa|mmHg|bpm|dB|ms|sec|min|hours?|days?|weeks?|months?|years?|yrs?|hrs?|mins|minutes?|seconds?
      |miles?|met(?:re|er)s?|lit(?:re|er)s?|grams?|tons?|tonnes?|pounds?|gallons?|acres?|pcs|units?|points?|pts)$
    | (?<=\d)\ (?:[gtmlLhsVW]|in|mi)$  # Without the space, 5m may be millions and 1990s a decade.
    """,
    re.VERBOSE,
)
_LONGEST = 100
"""A longer cell is a text, which would only take long to search for a unit."""
_TO_ASCII_SIGNS = str.maketrans("−–－＋．，％", "---+.,%")
_SPACES_AND_APOSTROPHES = " \u00a0\u202f\u2009'’"


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    """Match a number's sign, whole part, fraction and exponent."""
    in_threes = rf"[1-9]\d{{0,2}}(?:[{grouping}{_SPACES_AND_APOSTROPHES}]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{grouping}]\d\d)+[{grouping}]\d{{3}}"  # As in India: 12,34,567.
    return re.compile(rf"([-+]?)\s*(\d*|{in_threes}|{in_lakhs})(?:[{decimal}](\d*))?([eE][-+]?\d+)?")


_NUMBER_BY_DECIMAL = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def read_formatted(cell: str, decimal: str) -> float:
    """Return the number in a cell whose decimal mark is `decimal`, or raise ValueError.

    >>> read_formatted("($1,200.50)", "."), read_formatted("12,- €", ",")
    (-1200.5, 12.0)
    """
    if len(cell) > _LONGEST:
        raise ValueError(cell)
    text, has_unit = UNIT.subn("", cell.translate(_TO_ASCII_SIGNS), count=1)
    text = text.strip()
    if has_unit and text == "-":  # In accounts "$ -" is zero.
        return 0.0
    if text.rstrip("-").endswith(decimal):  # The price "12,-" has no cents.
        text = text.rstrip("-")
    elif text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    elif text.endswith("-"):
        text = "-" + text[:-1]
    match = _NUMBER_BY_DECIMAL[decimal].fullmatch(text)
    if match is None:
        raise ValueError(cell)
    sign, whole, fraction, exponent = match.groups("")
    digits = "".join(filter(str.isdigit, whole))
    return float(f"{sign}{digits}.{fraction}{exponent}")
