"""The container of a project file: a zip of JSON, lists in JSON Lines, and bare little-endian arrays.

All is written and read in small pieces, so that the window stays live and a job can be cancelled.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
from numpy.typing import NDArray

from goscl_gui.building.lattice_size import default_memory, in_bytes
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError

_PIECE_BYTES = 1 << 20
_ITEMS_PER_LINE = 2000
_VALUES_PER_LINE = 100_000
# Bytes of memory for each byte of an array, of a list of texts, and at worst of any other JSON.
_ARRAY_COST = 2
_TEXT_COST = 8
_JSON_COST = 30
_SMALL_BYTES = 50_000_000


class DamageError(Exception):
    """A project file is not as its format says. The message is a clause that says how."""


def require(holds: object, fault: str) -> None:
    """Refuse the project as damaged, for this fault, unless the check holds."""
    if not holds:
        raise DamageError(fault)


def typed(value: Any, what: str, *kinds: type | None) -> Any:
    """Return a JSON value if it is of one of these kinds. A boolean is no number, and None stands for null."""
    require((None if value is None else type(value)) in kinds, f"{what} is missing or of the wrong type")
    return value


class Writer:
    """Writes the members of a project file."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive

    def json(self, name: str, value: Any) -> None:
        self._write(name, [json.dumps(value, indent=1, allow_nan=False).encode()])

    def items(self, name: str, items: Iterable[Any], size: int = 1) -> None:
        """Write items of at most `size` values each, as JSON lists on lines that are quick to make and to read."""
        per_line = min(_ITEMS_PER_LINE, _VALUES_PER_LINE // size + 1)
        rest = iter(items)
        lines = iter(lambda: list(islice(rest, per_line)), [])
        self._write(name, (json.dumps(line, separators=(",", ":"), allow_nan=False).encode() + b"\n" for line in lines))

    def integers(self, name: str, arrays: Iterable[NDArray[Any]]) -> None:
        """Write arrays end to end."""
        step = _PIECE_BYTES // 4
        flat = (array.astype("<i4", copy=False).ravel() for array in arrays)
        self._write(name, (array[k : k + step].tobytes() for array in flat for k in range(0, len(array), step)))

    def _write(self, name: str, pieces: Iterable[bytes]) -> None:
        with self._archive.open(name, "w", force_zip64=True) as member:
            for piece in pieces:
                checkpoint()
                member.write(piece)


class Reader:
    """Refuses, before it unpacks anything, an archive that would not fit in memory."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        cost = sum(size * _cost_of(name) for name, size in sizes.items())
        memory = default_memory() if cost > _SMALL_BYTES else _JSON_COST * _SMALL_BYTES
        if cost > memory:
            raise LimitError(
                f"it unpacks to {in_bytes(sum(sizes.values()))} and needs about {in_bytes(cost)} of memory, of which "
                f"{in_bytes(memory)} can be spared. Close other programs, or open it on a larger computer."
            )
        self._longest = memory // _JSON_COST

    def has(self, name: str) -> bool:
        return name in self._archive.NameToInfo

    def json(self, name: str) -> dict[str, Any]:
        with self._open(name) as member:
            return typed(self._parse(name, member.read(self._longest)), name, dict)

    def items(self, name: str, *kinds: type | None) -> Iterator[Any]:
        allowed = {type(None) if kind is None else kind for kind in kinds}
        with self._open(name) as member:
            while line := member.readline(self._longest):
                checkpoint()
                items = typed(self._parse(name, line), f"a line of {name}", list)
                require(allowed.issuperset(map(type, items)), f"an item of {name} is of the wrong type")
                yield from items

    def integers(self, name: str, count: int) -> NDArray[np.int32]:
        with self._open(name) as member:
            require(self._archive.getinfo(name).file_size == 4 * count, f"{name} does not hold {count:,} numbers")
            array = np.empty(count, "<i4")
            room = array.view(np.uint8)
            for start in range(0, len(room), _PIECE_BYTES):
                checkpoint()
                piece = member.read(_PIECE_BYTES)
                require(len(piece) == min(_PIECE_BYTES, len(room) - start), f"{name} is cut short")
                room[start : start + len(piece)] = np.frombuffer(piece, np.uint8)
        return array.astype(np.int32, copy=False)

    def _open(self, name: str) -> IO[bytes]:
        require(self.has(name), f"{name} is missing")
        member = self._archive.getinfo(name)
        # Only these methods unpack no more than is asked for.
        plain = member.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not member.flag_bits & 1
        require(plain, f"{name} is encrypted, or packed by another method than deflate")
        return self._archive.open(member)

    def _parse(self, name: str, text: bytes) -> Any:
        try:
            return json.loads(text.decode("utf-8"), parse_float=_finite, parse_constant=_finite)
        except (ValueError, RecursionError):
            raise DamageError(f"{name} is not JSON") from None


def _cost_of(name: str) -> int:
    if name.endswith(".i32"):
        return _ARRAY_COST
    return _TEXT_COST if name.endswith(("names.jsonl", "values.jsonl")) else _JSON_COST


def _finite(text: str) -> float:
    number = float(text)
    if number - number != 0:
        raise ValueError(text)
    return number
