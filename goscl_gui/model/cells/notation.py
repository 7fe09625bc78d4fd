"""How a column spells its numbers or dates."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from math import isfinite

DECIMALS = (".", ",")
DATE_ORDERS = ("ymd", "dmy", "mdy", "time")
DAY = 86_400
EPOCH = datetime(1970, 1, 1)
_FIRST, _LAST = ((moment - EPOCH).total_seconds() for moment in (datetime.min, datetime.max))

UNIT = re.compile(
    r"(?:\b(?:US|R|A|AU|C|CA|NZ|HK|MX))?\$|[€£¥₹₽₩%‰]|°[CF]?"
    r"|(?<![^\W\d])(?:USD|EUR|GBP|CHF|JPY|CZK|PLN|SEK|NOK|DKK|CAD|AUD|INR|Kč|zł|kr)\b"
)
_PLAIN_SIGNS = str.maketrans("−–－＋．，％", "---+.,%")
_GROUP_MARKS = " \u00a0\u202f\u2009'’"
_NUMBERS = {
    decimal: re.compile(
        rf"([-+]?)\s*(\d*|[1-9]\d{{0,2}}(?:[{other}{_GROUP_MARKS}]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"
        rf"(?:[{decimal}](\d*))?([eE][-+]?\d+)?"
    )
    for decimal, other in (DECIMALS, DECIMALS[::-1])
}

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: month for month, name in enumerate(_MONTH_NAMES.split(), 1) for end in (3, 4, None)}
_CLOCK = r"(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]\.?m\.?)?"
_TIME = re.compile(_CLOCK)
_ZONED_TIME = re.compile(rf"{_CLOCK} ?(?:z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? ")
_FIGURES = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?")
_MONTH = re.compile(r"(\d{4})[-/m](\d\d)|(\d\d?)[-/.]((?:19|20)\d\d)")
_PART = r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?"
_GAP = r"(?:[-/., ]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
_WORDS = re.compile(rf"{_PART}{_GAP}(?:of )?{_PART}(?:{_GAP}(\d{{1,4}}))?")


@dataclass(frozen=True)
class Notation:
    """Reads cells as floats, and writes floats in the one spelling that conditions and JSON use.

    >>> Notation(decimal=",").read("1.234,5 €")
    1234.5
    >>> dates = Notation(dates="dmy")
    >>> dates.write(dates.read("3/2/24"))
    '2024-02-03'
    """

    decimal: str = "."
    dates: str = ""
    """One of `DATE_ORDERS`, or empty for numbers. A date is its seconds since 1970, a time those since midnight."""

    def read(self, cell: str) -> float:
        """Return the number in a cell, or raise ValueError."""
        if self.dates:
            try:
                return _read_moment(cell.strip().lower(), self.dates)
            except KeyError:
                raise ValueError(cell) from None
        try:
            if "_" in cell or (self.decimal == "," and "." in cell):
                raise ValueError(cell)
            number = float(cell)
        except ValueError:
            number = _read_formatted(cell, self.decimal)
        if not isfinite(number):
            raise ValueError(cell)
        return number

    def read_condition(self, text: str) -> float:
        """Return the number in a condition, which `write` or the user has spelled; or raise ValueError."""
        return (self if self.dates or "," in text else PLAIN).read(text)

    def write(self, number: float) -> int | float | str:
        if not self.dates:
            return int(number) if number == int(number) and abs(number) < 1e16 else number
        moment = EPOCH + timedelta(seconds=number)
        precision = "auto" if number % 60 else "minutes"
        if self.dates == "time":
            return moment.time().isoformat(precision)
        return moment.isoformat(" ", precision) if number % DAY else moment.date().isoformat()


PLAIN = Notation()


def _read_formatted(cell: str, decimal: str) -> float:
    text, units = UNIT.subn("", cell.translate(_PLAIN_SIGNS), count=1)
    text = text.strip()
    # In accounts "$ -" is zero, and the price "12,-" has no cents.
    if units and text == "-":
        return 0.0
    if text.rstrip("-")[-1:] == decimal:
        text = text.rstrip("-")
    elif text[:1] + text[-1:] == "()":
        text = "-" + text[1:-1].strip()
    elif text[-1:] == "-":
        text = "-" + text[:-1]
    match = _NUMBERS[decimal].fullmatch(text)
    if match is None:
        raise ValueError(cell)
    sign, whole, fraction, exponent = match.groups("")
    return float(f"{sign}{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")


def _read_moment(text: str, order: str) -> float:
    if len(text) > 60:
        raise ValueError(text)
    if order == "time":
        if (match := _TIME.fullmatch(text)) is None:
            raise ValueError(text)
        return _seconds(*match.groups(""))
    # A column has far fewer days and clock times than cells, so each is read once.
    day, clock = text, 0
    if (colon := text.find(":")) >= 0:
        gap = max(text.rfind(" ", 0, colon), text.rfind("t", 0, colon))
        day, clock = text[: max(gap, 0)].rstrip(", "), _milliseconds_of_clock(text[gap + 1 :])
    seconds = (_milliseconds_of_day(day, order) + clock) / 1000
    if not _FIRST <= seconds < _LAST:
        raise ValueError(text)
    return seconds


@lru_cache(1 << 15)
def _milliseconds_of_day(text: str, order: str) -> int:
    return (datetime(*_year_month_day(text, order)) - EPOCH).days * DAY * 1000


@lru_cache(1 << 17)
def _milliseconds_of_clock(text: str) -> int:
    if (match := _ZONED_TIME.fullmatch(text)) is None:
        raise ValueError(text)
    *clock, sign, hours, minutes = match.groups("")
    zone = (int(hours or 0) * 3600 + int(minutes or 0) * 60) * (-1 if sign == "-" else 1)
    return round(1000 * (_seconds(*clock) - zone))


def _seconds(hours: str, minutes: str, seconds: str, half: str) -> float:
    hour, second = int(hours), float(seconds.replace(",", ".") or 0)
    if hour > (12 if half else 23) or int(minutes) > 59 or second >= 60:
        raise ValueError(hours)
    if half:
        hour = hour % 12 + 12 * half.startswith("p")
    return round(hour * 3600 + int(minutes) * 60 + min(second, 59.999), 3)


def _year_month_day(text: str, order: str) -> tuple[int, int, int]:
    if match := _MONTH.fullmatch(text):
        return int(match[1] or match[4]), int(match[2] or match[3]), 1
    if match := _FIGURES.fullmatch(text):
        a, mark, b, c = match.groups()
        if len(a) == 4:
            return int(a), int(b), int(c)
        # 1.2.10 is a version or a section more often than a date.
        if order == "ymd" or (mark == "." and len(a + b + c) < 6):
            raise ValueError(text)
        return (_year(c), int(b), int(a)) if order == "dmy" else (_year(c), int(a), int(b))
    if (match := _WORDS.fullmatch(_WEEKDAY.sub("", text))) is None:
        raise ValueError(text)
    a, b, c = match.groups("")
    # Spreadsheets write a month as Mar-21, and a day as 21-Mar.
    if not c and len(b) != 4 and text != f"{a}-{b}":
        raise ValueError(text)
    if a.isalpha():
        return _year(c or b), _MONTHS[a], int(b) if c else 1
    return (int(a), _MONTHS[b], int(c)) if len(a) == 4 else (_year(c), _MONTHS[b], int(a))


def _year(text: str) -> int:
    if len(text) not in (2, 4):
        raise ValueError(text)
    # Two digits are read as spreadsheets read them.
    return int(text) if len(text) == 4 else int(text) + (2000 if int(text) < 30 else 1900)
