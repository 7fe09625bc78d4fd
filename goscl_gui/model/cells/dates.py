"""Dates as seconds since 1970, and times of day as seconds since midnight. Both are exact to the millisecond."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
EPOCH = datetime(1970, 1, 1)
CENTURY = 100
USUAL_FIRST_YEAR = 1930
"""In spreadsheets, two digits stand for one of the hundred years from this one on."""

_EARLIEST = (datetime.min - EPOCH).total_seconds()
_LATEST = (datetime.max - EPOCH).total_seconds()
LONGEST_TEXT = 60
_FEWEST_DOTTED_DIGITS = 6
"""With fewer, as in 1.2.10, a cell is a version or a section more often than a date."""

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: month for month, name in enumerate(_MONTH_NAMES.split(), 1) for spelling in (name[:3], name[:4], name)
}

_CLOCK = r"(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]\.?m\.?)?"
"""Hours, minutes, seconds, and am or pm."""
_TIME = re.compile(_CLOCK)
_TIME_AND_ZONE = re.compile(rf"{_CLOCK} ?(?:z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?")
_YEAR_AND_MONTH = re.compile(r"(?P<year>\d{4})[-/m](?P<month>\d\d)")
_MONTH_AND_YEAR = re.compile(r"(?P<month>\d\d?)[-/.](?P<year>(?:19|20)\d\d)")
_IN_FIGURES = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? ")
_NUMBER_OR_WORD = r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?"
_GAP = r"(?:[-/., ]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
"""Punctuation, or the change between digits and letters in 31dec2024."""
_IN_WORDS = re.compile(rf"{_NUMBER_OR_WORD}{_GAP}(?:of )?{_NUMBER_OR_WORD}(?:{_GAP}(\d{{1,4}}))?")


def read_time(cell: str) -> float:
    """Return the seconds since midnight of a cell such as `23:59` or `11:59:30 pm`, or raise ValueError."""
    text = cell.strip().lower()
    match = _TIME.fullmatch(text) if len(text) <= LONGEST_TEXT else None
    if match is None:
        raise ValueError(cell)
    return _seconds_of_clock(*match.groups(""))


def read_date(cell: str, order: str, first_year: int = USUAL_FIRST_YEAR) -> float:
    """Return the seconds since 1970 of a date, which a time and its zone may follow; or raise ValueError.

    `order` is "dmy" or "mdy" for a date in figures, or "ymd" if those have to start with the year. A year of
    two digits is one of the hundred from `first_year` on.
    """
    text = cell.strip().lower()
    if len(text) > LONGEST_TEXT:
        raise ValueError(cell)
    # A column has far fewer days and clock times than cells, so the two are read, and remembered, apart.
    colon = text.find(":")
    if colon < 0:
        milliseconds = _milliseconds_of_day(text, order, first_year)
    else:
        gap = max(text.rfind(" ", 0, colon), text.rfind("t", 0, colon))
        day = text[: max(gap, 0)].rstrip(", ")
        milliseconds = _milliseconds_of_clock(text[gap + 1 :]) + _milliseconds_of_day(day, order, first_year)
    seconds = milliseconds / 1000
    if not are_in_calendar(seconds, seconds):
        raise ValueError(cell)
    return seconds


def are_in_calendar(first: float, last: float) -> bool:
    """Tell whether the dates from one to another have years from 1 to 9999."""
    return first >= _EARLIEST and last < _LATEST


def write_time(seconds: float) -> str:
    """Spell a time of day as ISO does, with seconds only if it has any."""
    return (EPOCH + timedelta(seconds=seconds)).time().isoformat(_precision(seconds))


def write_date(seconds: float) -> str:
    """Spell a date as ISO does, with a time only if it has one."""
    moment = EPOCH + timedelta(seconds=seconds)
    if seconds % DAY == 0:
        return moment.date().isoformat()
    return moment.isoformat(" ", _precision(seconds))


def year_of(seconds: float) -> int:
    """Return the year of a date."""
    return (EPOCH + timedelta(seconds=seconds)).year


def _precision(seconds: float) -> str:
    return "minutes" if seconds % MINUTE == 0 else "auto"


@lru_cache(maxsize=2**15)
def _milliseconds_of_day(text: str, order: str, first_year: int) -> int:
    return (_day(text, order, first_year) - EPOCH).days * DAY * 1000


@lru_cache(maxsize=2**17)
def _milliseconds_of_clock(text: str) -> int:
    """Read a time and its zone, as the time in UTC."""
    match = _TIME_AND_ZONE.fullmatch(text)
    if match is None:
        raise ValueError(text)
    *clock, zone_sign, zone_hours, zone_minutes = match.groups("")
    offset = int(zone_hours or 0) * HOUR + int(zone_minutes or 0) * MINUTE
    if zone_sign == "-":
        offset = -offset
    return round(1000 * (_seconds_of_clock(*clock) - offset))


def _seconds_of_clock(hours: str, minutes: str, seconds: str, am_or_pm: str) -> float:
    hour = int(hours)
    minute = int(minutes)
    second = float(seconds.replace(",", ".") or 0)
    if hour > (12 if am_or_pm else 23) or minute > 59 or second >= 60:
        raise ValueError(f"{hours}:{minutes}:{seconds}")
    if am_or_pm:
        hour %= 12
        if am_or_pm.startswith("p"):
            hour += 12
    # Rounding to the millisecond must not reach the next minute.
    return round(hour * HOUR + minute * MINUTE + min(second, 59.999), 3)


def _day(text: str, order: str, first_year: int) -> datetime:
    if match := _IN_FIGURES.fullmatch(text):
        first, separator, second, third = match.groups()
        if len(first) == 4:
            return datetime(int(first), int(second), int(third))
        if order == "ymd" or (separator == "." and len(first + second + third) < _FEWEST_DOTTED_DIGITS):
            raise ValueError(text)
        if order == "dmy":
            return datetime(_year(third, first_year), month=int(second), day=int(first))
        return datetime(_year(third, first_year), month=int(first), day=int(second))
    if match := _YEAR_AND_MONTH.fullmatch(text) or _MONTH_AND_YEAR.fullmatch(text):
        return datetime(int(match["year"]), int(match["month"]), 1)
    return _day_in_words(text, first_year)


def _day_in_words(text: str, first_year: int) -> datetime:
    """Read a date, or a month, that has the month's name in it."""
    match = _IN_WORDS.fullmatch(_WEEKDAY.sub("", text))
    if match is None:
        raise ValueError(text)
    first, second, third = match.groups("")
    if not third:
        # Spreadsheets write a month as Mar-21, but "Mar 21" is a day of no known year.
        if len(second) != 4 and text != f"{first}-{second}":
            raise ValueError(text)
        return datetime(_year(second, first_year), _month(first), 1)
    if first.isalpha():
        return datetime(_year(third, first_year), _month(first), int(second))
    if len(first) == 4:
        return datetime(int(first), _month(second), int(third))
    return datetime(_year(third, first_year), _month(second), int(first))


def _month(name: str) -> int:
    if name not in _MONTHS:
        raise ValueError(name)
    return _MONTHS[name]


def _year(digits: str, first_year: int) -> int:
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    year = int(digits)
    if len(digits) == 4:
        return year
    return first_year + (year - first_year) % CENTURY
