"""Following the XML of an .xlsx or .ods workbook for what calamine does not tell: sizes, and formulas."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache, reduce

from goscl_gui.errors import LimitError
from goscl_gui.sources.workbooks.sheets import Span

MAX_SHEET_CELLS = 50_000_000
"""From A1 to the last row and column that are filled."""
MAX_TEXT = 1_000_000_000

_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODS_CELLS = ("table-cell", "covered-table-cell")
_MOST_DIGITS = 17
_PAST_ALL_LIMITS = 10**_MOST_DIGITS
_ALPHABET = 26


@dataclass
class SheetFacts:
    """What a sheet's XML shows."""

    has_merges: bool = False
    """Whether an .xlsx sheet has merged cells, which the library can list."""
    merged: list[Span] = field(default_factory=list)
    """Those of an .ods sheet, which it cannot."""
    uncomputed: dict[int, list[int]] = field(default_factory=dict)
    """For a row, the columns whose formula has no stored result. Both count from 0."""


def check_reach(height: int, width: int, other_cells: int = 0) -> None:
    """Refuse a sheet that has cells in so late a row and column."""
    if other_cells + height * width > MAX_SHEET_CELLS:
        raise LimitError(
            f"a sheet reaches row {height:,} and column {width:,}, and the limit is "
            f"{MAX_SHEET_CELLS:,} cells. Delete stray cells far from the table, or save it as CSV."
        )


def check_texts(different: int = 0, characters: int = 0) -> None:
    """Refuse a workbook that claims so many different texts, or whose cells hold so many characters."""
    if different > MAX_SHEET_CELLS:
        raise LimitError(f"the workbook claims over {MAX_SHEET_CELLS:,} different texts. Save the sheet as CSV.")
    if characters > MAX_TEXT:
        raise LimitError(f"the workbook's cells hold over {MAX_TEXT:,} characters. Use a part of it.")


def _whole(text: str) -> int:
    return max(0, int(text)) if len(text) <= _MOST_DIGITS else _PAST_ALL_LIMITS


@lru_cache(maxsize=1 << 14)
def _column_number(letters: str) -> int:
    """
    >>> _column_number("A"), _column_number("AB")
    (1, 28)
    """
    digits = (ord(letter) - ord("A") + 1 for letter in letters[:_MOST_DIGITS].upper())
    return reduce(lambda number, digit: number * _ALPHABET + digit, digits, 0)


class XlsxSurvey:
    """Takes the parser's events for the shared texts and each sheet, and raises LimitError as soon as it can."""

    def __init__(self, asks_to_recalculate: bool) -> None:
        self._asks_to_recalculate = asks_to_recalculate
        self._shared_lengths = array("q")
        self._shared_uses = Counter[str]()
        self._length = 0
        self._type = ""
        self._has_formula = False
        self._value: str | None = None
        self._in_value = False
        self.begin_sheet()

    def begin_sheet(self) -> None:
        """Start on the next part."""
        self._facts = SheetFacts()
        self._zeros: dict[int, list[int]] | None = {} if self._asks_to_recalculate else None
        """The formulas whose result is 0, for as long as none has another."""
        self._row = 0
        self._column = 0
        self._height = 0
        self._width = 0

    def end_sheet(self) -> SheetFacts:
        """Return what the part has shown."""
        # Programs that cannot compute, such as XlsxWriter, store 0 for every formula and ask for a recalculation.
        for row, columns in (self._zeros or {}).items():
            self._facts.uncomputed.setdefault(row, []).extend(columns)
        return self._facts

    def start(self, name: str, keys: dict[str, str]) -> None:
        """Take the start of an element."""
        if name == "c":
            place = keys.get("r", "")
            letters = place.rstrip("0123456789")
            self._column = _column_number(letters) or self._column + 1
            if letters != place:
                self._row = _whole(place[len(letters) :])
            self._type = keys.get("t", "")
            self._has_formula = False
            self._value = None
        elif name in ("v", "is", "f"):
            self._in_value = name == "v"
            if name == "f":
                self._has_formula = True
            else:
                self._value = ""
            if self._row > self._height or self._column > self._width:
                self._height = max(self._height, self._row)
                self._width = max(self._width, self._column)
                check_reach(self._height, self._width)
        elif name == "row":
            self._row = _whole(keys["r"]) if "r" in keys else self._row + 1
            self._column = 0
        elif name == "si":
            self._length = 0
        elif name == "mergeCell":
            self._facts.has_merges = True
        elif name == "sst":
            check_texts(different=_whole(keys.get("uniqueCount", "0")))

    def end(self, name: str) -> None:
        """Take the end of an element."""
        self._in_value = False
        if name == "c":
            if self._type == "s" and self._value:
                self._shared_uses[self._value] += 1
            if self._has_formula and self._row > 0 and self._column > 0:
                self._end_formula()
        elif name == "si":
            self._shared_lengths.append(self._length)

    def text(self, text: str) -> None:
        """Take some of an element's text."""
        self._length += len(text)
        if self._in_value and self._value is not None and len(self._value) <= _MOST_DIGITS:
            self._value += text

    def finish(self) -> None:
        """Check the size of the texts, now that it is known how often each is used."""
        lengths = self._shared_lengths
        uses = ((_whole(text), times) for text, times in self._shared_uses.items())
        check_texts(characters=sum(lengths[place] * times for place, times in uses if place < len(lengths)))

    def _end_formula(self) -> None:
        is_empty_text = self._value == "" and self._type in ("str", "inlineStr")
        if not self._value and not is_empty_text:
            self._facts.uncomputed.setdefault(self._row - 1, []).append(self._column - 1)
        elif self._zeros is not None and self._value == "0" and self._type in ("", "n"):
            self._zeros.setdefault(self._row - 1, []).append(self._column - 1)
        else:
            self._zeros = None


class OdsSurvey:
    """Takes the parser's events for an .ods file's content, all of whose sheets the library holds at once."""

    def __init__(self) -> None:
        self.facts: dict[str, SheetFacts] = {}
        self._cells_of_earlier_sheets = 0
        self._characters = 0
        self._length = 0
        self._is_filled = False
        self._lacks_result = False
        self._column_repeat = 1
        self._row_repeat = 1
        self._begin_sheet(SheetFacts())

    def _begin_sheet(self, facts: SheetFacts) -> None:
        self._sheet = facts
        self._row = 0
        self._column = 0
        self._height = 0
        self._width = 0

    def start(self, name: str, keys: dict[str, str]) -> None:
        """Take the start of an element."""
        if name in _ODS_CELLS:
            self._start_cell(keys)
        elif name == "table-row":
            self._row_repeat = _whole(keys.get(_TABLE + "number-rows-repeated", "1"))
            self._row += self._row_repeat
            self._column = 0
        elif name == "s":
            self._length += _whole(keys.get(_TEXT + "c", "1"))
        elif name == "table":
            self._cells_of_earlier_sheets += self._height * self._width
            self._begin_sheet(self.facts.setdefault(keys.get(_TABLE + "name", ""), SheetFacts()))

    def _start_cell(self, keys: dict[str, str]) -> None:
        self._column_repeat = _whole(keys.get(_TABLE + "number-columns-repeated", "1"))
        if (rows := _whole(keys.get(_TABLE + "number-rows-spanned", "1"))) > 1:
            columns = _whole(keys.get(_TABLE + "number-columns-spanned", "1"))
            top = self._row - 1
            self._sheet.merged.append(((top, self._column), (top + rows - 1, self._column + columns - 1)))
        self._column += self._column_repeat
        has_value = any(key.endswith(("value", "value-type")) for key in keys)
        has_formula = any(key.endswith("formula") for key in keys)
        self._is_filled = has_value or has_formula
        self._lacks_result = has_formula and not has_value
        self._length = sum(len(value) for key, value in keys.items() if key.endswith(("value", "formula")))

    def end(self, name: str) -> None:
        """Take the end of an element."""
        if name == "p":  # The result is an empty text.
            self._lacks_result = False
        elif name in _ODS_CELLS and (self._is_filled or self._length):
            self._characters += self._length * self._column_repeat * self._row_repeat
            check_texts(characters=self._characters)
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            check_reach(self._height, self._width, self._cells_of_earlier_sheets)
            if self._lacks_result and self._row > 0 and self._column > 0:
                self._sheet.uncomputed.setdefault(self._row - 1, []).append(self._column - 1)

    def text(self, text: str) -> None:
        """Take some of an element's text."""
        self._length += len(text)
