"""Cells in single quotes, as databases and Weka write them."""

import re
from collections.abc import Iterable, Iterator

_JUDGED_LINES = 100
_NEARLY_ALL = 0.8
_LONGEST_CELL = 2000
"""Bounds the search for the end of a quote that is never closed."""
_ESCAPED_QUOTE = re.compile(r"['\\]'")


def has_single_quotes(start: str, separator: str) -> bool:
    """Tell whether a text has such cells on its first line or on nearly all, and none in double quotes."""
    lines = [line for line in start.splitlines()[:_JUDGED_LINES] if line.strip()]
    if "'" not in start or any(map(_quoted_cell(separator, '"').search, lines)):
        return False
    pattern = _quoted_cell(separator, "'")
    quoted = [line for line in lines if pattern.search(line)]
    is_header_quoted = bool(quoted) and not pattern.sub("", lines[0]).strip(separator + " ")
    return is_header_quoted or len(quoted) >= max(2, _NEARLY_ALL * (len(lines) - 1))


def with_double_quotes(lines: Iterable[str], separator: str) -> Iterator[str]:
    """Quote those cells as CSV does.

    >>> print(*with_double_quotes(["'O'Neill, Jo',5,'it''s'"], ","))
    "O'Neill, Jo",5,"it's"
    """
    pattern = _quoted_cell(separator, "'")

    def requoted(cell: re.Match[str]) -> str:
        return '"' + _ESCAPED_QUOTE.sub("'", cell[1]).replace('"', '""') + '"'

    return (pattern.sub(requoted, line) for line in lines)


def _quoted_cell(separator: str, quote: str) -> re.Pattern[str]:
    between = re.escape(separator)
    spaces = "" if separator == " " else " *+"
    return re.compile(rf"(?<![^{between}]){spaces}{quote}(.{{0,{_LONGEST_CELL}}}?){quote}{spaces}(?![^{between}\r\n])")
