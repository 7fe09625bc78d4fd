"""Following the records of an .xlsb workbook for the sizes that they claim.

A record is its type and its length, each in groups of seven bits, and then its content ([MS-XLSB] 2.1.4).
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from struct import unpack_from

from goscl_gui.cancellation import checkpoint
from goscl_gui.sources.workbooks.survey import check_reach, check_texts

_ROW = 0
_FILLED_CELLS = range(2, 12)
_SHARED_TEXT_CELL = 7
_SHARED_TEXT = 19
_START_OF_SHARED_TEXTS = 159
_MORE_FOLLOWS = 0x80
_BITS_PER_BYTE = 7
_RECORDS_BETWEEN_CHECKS = 50_000


def survey_xlsb(parts: Iterable[bytes]) -> None:
    """Refuse sheets and shared texts that are too large to open."""
    lengths = array("q")
    uses = Counter[int]()
    for part in parts:
        row = 0
        height = 0
        width = 0
        for kind, content in _records(part):
            if kind == _ROW:
                (row,) = unpack_from("<I", content)
            elif kind in _FILLED_CELLS:
                (column,) = unpack_from("<I", content)
                if row >= height or column >= width:
                    height = max(height, row + 1)
                    width = max(width, column + 1)
                    check_reach(height, width)
                if kind == _SHARED_TEXT_CELL:
                    _, _, place = unpack_from("<III", content)
                    uses[place] += 1
            elif kind == _SHARED_TEXT:
                lengths.append(len(content) // 2)  # It is UTF-16.
            elif kind == _START_OF_SHARED_TEXTS:
                _, different = unpack_from("<II", content)
                check_texts(different)
    check_texts(characters=sum(lengths[place] * times for place, times in uses.items() if place < len(lengths)))


def _records(part: bytes) -> Iterator[tuple[int, memoryview]]:
    view = memoryview(part)
    place = 0
    count = 0
    while place < len(part):
        kind, place = _number(part, place, most_bytes=2)
        length, place = _number(part, place, most_bytes=4)
        if place + length > len(part):
            raise EOFError("a record is cut short")
        yield kind, view[place : place + length]
        place += length
        count += 1
        if count % _RECORDS_BETWEEN_CHECKS == 0:
            checkpoint()


def _number(part: bytes, start: int, most_bytes: int) -> tuple[int, int]:
    """Return the number that starts here, and the place after it."""
    number = 0
    for step in range(most_bytes):
        byte = part[start + step]
        number += (byte % _MORE_FOLLOWS) << (_BITS_PER_BYTE * step)
        if byte < _MORE_FOLLOWS:
            break
    return number, start + step + 1
