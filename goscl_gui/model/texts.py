"""Long sequences of texts, packed into one buffer.

A million strings take five times the memory of their letters, which the allocator never gives back, and whatever
hashes, copies or frees them in one call stops every other thread. So only a few are strings at any time.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.cells.text_numbers import TextNumbers
from goscl_gui.kernels.context.incidence import Indices, Starts

CHUNK = 20_000
"""Up to so many texts are a plain tuple."""
MANY = 100_000
"""From so many texts on, pyarrow and kernels save more time than it takes to load them."""
_TEXTS_A_RUN = 4
_SHORT_BYTES = 25
"""Scattered texts that are no longer, on average, are copied letter by letter."""
_PART = 250_000
_FEW_WANTED = 200
"""So many texts are looked for by their bytes, without decoding all the others."""
_CODEC = ("utf-8", "surrogatepass")


class Texts(Sequence[str]):
    """Text i is `data[starts[i]:starts[i + 1]]` in UTF-8, less the NUL that ends it. A slice is a tuple."""

    def __init__(self, data: NDArray[np.uint8], starts: Starts) -> None:
        self.data = data
        self.starts = starts
        self.readings: dict[Hashable, NDArray[np.float64]] = {}
        """The numbers that the texts spell, under each notation in which some were read, with NaN for the others.

        Texts that are picked or joined take theirs along, so that an edit has only its own cells read.
        """

    def __len__(self) -> int:
        return len(self.starts) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        places = range(len(self))[index]
        if isinstance(places, int):
            return self._between(places, places + 1)
        if places.step == 1 and places:
            parts = self._between(places.start, places.stop).split("\0")
            # There are more where a text holds a NUL of its own.
            if len(parts) == len(places):
                return tuple(parts)
        return tuple(self._between(place, place + 1) for place in places)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(chunks(self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Texts):
            return np.array_equal(self.starts, other.starts) and np.array_equal(self.data, other.data)
        return isinstance(other, Sequence) and len(self) == len(other) and self[:] == tuple(other)

    def __repr__(self) -> str:
        return abridged(self)

    @property
    def nbytes(self) -> int:
        """The memory that it holds."""
        return self.data.nbytes + self.starts.nbytes

    def parts(self) -> Iterator[tuple[int, "Texts"]]:
        """Yield as many texts at a time as numpy handles between two checkpoints, each time after the first's place."""
        for first in range(0, len(self), _PART):
            checkpoint()
            yield first, self.part(first, first + _PART)

    def part(self, first: int, end: int) -> "Texts":
        """Return the texts from `first` up to `end`, without copying their letters."""
        starts = self.starts[first : end + 1]
        part = Texts(self.data[starts[0] : starts[-1]], starts - starts[0] if first else starts)
        part.readings = {notation: numbers[first:end] for notation, numbers in list(self.readings.items())}
        return part

    def _between(self, first: int, end: int) -> str:
        """Decode the texts from `first` up to `end` as one, with NULs between them."""
        return str(self.data[self.starts.item(first) : self.starts.item(end) - 1].data, *_CODEC)


class _Picked(Texts):
    """The texts at some places of a source. Single ones are read from there, and all are copied when many are."""

    def __init__(self, source: Texts, places: NDArray[np.integer]) -> None:
        self._source = source
        self._places = places
        self.readings = {}

    def __len__(self) -> int:
        return len(self._places)

    @cached_property
    def data(self) -> NDArray[np.uint8]:  # type: ignore[override]
        return self._copy.data

    @cached_property
    def starts(self) -> Starts:  # type: ignore[override]
        return self._copy.starts

    @property
    def nbytes(self) -> int:
        # That of the copy, which may be made at any time.
        return self._places.nbytes + self._source.nbytes * len(self) // len(self._source)

    @cached_property
    def _copy(self) -> Texts:
        return as_texts(picked(self._source, self._places))

    def _between(self, first: int, end: int) -> str:
        return self._source[int(self._places[first])] if end == first + 1 else self._copy._between(first, end)


def abridged(texts: Sequence[str]) -> str:
    """Print many texts as a tuple of the first two and the last."""
    return f"({texts[0]!r}, {texts[1]!r}, …, {texts[-1]!r})"


def chunks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """Yield the texts a few at a time."""
    for start in range(0, len(texts), CHUNK):
        checkpoint()
        yield texts[start : start + CHUNK]


def packed(texts: Iterable[str]) -> Sequence[str]:
    """Return the texts as a tuple if they are few, and else as `Texts`."""
    if isinstance(texts, Texts):
        return texts
    rest = iter(texts)
    first = tuple(islice(rest, CHUNK + 1))
    if len(first) <= CHUNK:
        return first

    def parts() -> Iterator[Texts]:
        yield _pack(first)
        while chunk := tuple(islice(rest, CHUNK)):
            yield _pack(chunk)

    return _side_by_side(parts())


def as_texts(texts: Sequence[str]) -> Texts:
    """Return the texts as `Texts`, however few they are."""
    return texts if isinstance(texts, Texts) else _side_by_side(map(_pack, chunks(texts)))


def joined(*parts: Sequence[str]) -> Sequence[str]:
    """Return the texts of all the parts, one part after another."""
    if sum(map(len, parts)) <= CHUNK:
        return tuple(chain(*parts))
    pieces = ([part] if isinstance(part, Texts) else map(_pack, chunks(part)) for part in parts)
    whole = _side_by_side(chain.from_iterable(pieces))
    start = 0
    for part in parts:
        hand_on_readings(part, whole, slice(start, start + len(part)))
        start += len(part)
    return whole


def hand_on_readings(part: Sequence[str], whole: Sequence[str], places: NDArray[np.integer] | slice) -> None:
    """Let texts know the numbers that some of them, at these places, have been read as."""
    if isinstance(part, Texts) and isinstance(whole, Texts) and part is not whole:
        for notation, numbers in list(part.readings.items()):
            earlier = whole.readings.get(notation)
            known = np.full(len(whole), np.nan) if earlier is None else earlier.copy()
            known[places] = numbers
            whole.readings[notation] = known


def picked(texts: Sequence[str], places: NDArray[np.integer]) -> Sequence[str]:
    """Return `texts[place]` for each place."""
    if not isinstance(texts, Texts) and len(places) <= CHUNK:
        return tuple(map(texts.__getitem__, places.tolist()))
    batches = [places[start : start + CHUNK] for start in range(0, len(places), CHUNK)]
    if not isinstance(texts, Texts):
        return packed(chain.from_iterable(map(texts.__getitem__, batch.tolist()) for batch in batches))
    if len(places) == len(texts) and np.array_equal(places, np.arange(len(texts))):
        return texts
    found = _side_by_side(_gather(texts, batch) for batch in batches)
    if len(found) <= CHUNK:
        return tuple(found)
    found.readings = {notation: numbers[places] for notation, numbers in list(texts.readings.items())}
    return found


def picked_when_needed(texts: Sequence[str], places: NDArray[np.integer]) -> Sequence[str]:
    """Do as `picked` does, but put off the copying of many."""
    if not isinstance(texts, Texts) or len(places) <= CHUNK:
        return picked(texts, places)
    if isinstance(texts, _Picked):
        return _Picked(texts._source, texts._places[places])
    return _Picked(texts, places.copy())


def spliced(texts: Sequence[str], start: int, stop: int, new: Sequence[str]) -> Sequence[str]:
    """Return the texts with `new` in the place of `texts[start:stop]`."""
    if isinstance(texts, Texts):
        return joined(texts.part(0, start), new, texts.part(stop, len(texts)))
    return joined(texts[:start], new, texts[stop:])


def distinct(texts: Sequence[str]) -> tuple[Sequence[str], Indices]:
    """Return each text once, in order of appearance, and the place among those of every text.

    >>> distinct(["b", "a", "b"])
    (('b', 'a'), array([0, 1, 0], dtype=int32))
    """
    if len(texts) >= MANY:
        known = TextNumbers()
        parts = [known.number(part.data, part.starts, gap=1) for _, part in as_texts(texts).parts()]
        return packed(texts) if known.count == len(texts) else texts_of(known), np.concatenate(parts)
    code_of: dict[str, int] = {}
    codes = np.array([code_of.setdefault(text, len(code_of)) for text in texts], np.int32)
    return packed(code_of), codes


def texts_of(known: TextNumbers) -> Sequence[str]:
    """Return the texts that have been numbered, packed as `packed` does."""
    texts = Texts(_without_slack(known.letters), _without_slack(known.starts))
    return texts if len(texts) > CHUNK else texts[:]


def _without_slack(view: NDArray[Any]) -> NDArray[Any]:
    """Copy a view that would keep a far larger array alive."""
    return view.copy() if view.base is not None and view.base.nbytes > 2 * view.nbytes else view


def with_first(texts: Sequence[str], place: int) -> Sequence[str]:
    """Move the text at a place to the front."""
    if place == 0:
        return packed(texts)
    if isinstance(texts, Texts):
        return joined([texts[place]], texts.part(0, place), texts.part(place + 1, len(texts)))
    return joined([texts[place]], texts[:place], texts[place + 1 :])


def places_among(texts: Sequence[str], wanted: Iterable[str]) -> list[int]:
    """Return the places, ascending, that hold one of the wanted texts."""
    wanted = frozenset(wanted)
    if not wanted or (isinstance(texts, tuple) and len(texts) <= CHUNK and wanted.isdisjoint(texts)):
        return []
    if isinstance(texts, Texts) and len(wanted) <= _FEW_WANTED:
        likely = places_like(texts, wanted)
        return likely[_places_among(picked(texts, likely), wanted)].tolist()
    return _places_among(texts, wanted)


def starting_with(texts: Sequence[str], start: str) -> Iterator[str]:
    """Yield the texts that start so."""
    if isinstance(texts, Texts) and start:
        first, *rest = start.encode(*_CODEC)
        places = np.flatnonzero(texts.data[texts.starts[:-1]] == first)
        for k, byte in enumerate(rest, 1):
            places = places[texts.data[texts.starts[places] + k] == byte]
        texts = picked(texts, places)
    return (text for text in texts if text.startswith(start))


def places_like(texts: Texts, examples: Iterable[str]) -> NDArray[np.intp]:
    """Return the places, ascending, of the texts that have the length, the first and the last byte of an example."""
    lengths = np.diff(texts.starts)
    is_like = np.zeros(len(texts), np.bool_)
    ends_by_length = defaultdict(set)
    for example in examples:
        spelled = example.encode(*_CODEC) + b"\0"
        ends_by_length[len(spelled)].add((spelled[0], spelled[max(len(spelled) - 2, 0)]))
    for length, ends in ends_by_length.items():
        checkpoint()
        places = np.flatnonzero(lengths == length)
        first_bytes = texts.data[texts.starts[places]]
        last_bytes = texts.data[texts.starts[places] + max(length - 2, 0)]
        for first, last in ends:
            is_like[places[(first_bytes == first) & (last_bytes == last)]] = True
    return np.flatnonzero(is_like)


def _places_among(texts: Sequence[str], wanted: frozenset[str]) -> list[int]:
    places = []
    for start in range(0, len(texts), CHUNK):
        checkpoint()
        chunk = texts[start : start + CHUNK]
        if not wanted.isdisjoint(chunk):
            places += [place for place, text in enumerate(chunk, start) if text in wanted]
    return places


def _pack(texts: Sequence[str]) -> Texts:
    data = np.frombuffer("\0".join([*texts, ""]).encode(*_CODEC), np.uint8)
    ends = np.flatnonzero(data == 0) + 1
    if len(ends) != len(texts):  # Some text holds a NUL of its own.
        ends = np.cumsum([len(text.encode(*_CODEC)) + 1 for text in texts])
    return Texts(data, np.append(0, ends))


def _gather(texts: Texts, places: NDArray[np.integer]) -> Texts:
    """Copy the texts at these places, of which there is at least one."""
    begins = texts.starts[places]
    ends = texts.starts[places + 1]
    # Neighbours are copied as one run, so that removing or moving a row costs next to nothing.
    breaks = begins[1:] != ends[:-1]
    if np.count_nonzero(breaks) > len(places) // _TEXTS_A_RUN and (ends - begins).sum() < _SHORT_BYTES * len(places):
        starts = np.append(0, np.cumsum(ends - begins))
        return Texts(texts.data[np.repeat(begins - starts[:-1], ends - begins) + np.arange(starts[-1])], starts)
    runs = map(slice, begins[np.append(True, breaks)].tolist(), ends[np.append(breaks, True)].tolist())
    buffer = texts.data.data
    data = np.frombuffer(b"".join(map(buffer.__getitem__, runs)), np.uint8)
    return Texts(data, np.append(0, np.cumsum(ends - begins)))


def _side_by_side(pieces: Iterable[Texts]) -> Texts:
    parts = []
    for part in pieces:
        checkpoint()
        parts.append(part)
    starts = np.zeros(1 + sum(map(len, parts)), np.int64)
    first = 0
    for part in parts:
        np.add(part.starts[1:], starts[first], out=starts[first + 1 : first + 1 + len(part)])
        first += len(part)
    return Texts(np.concatenate([np.empty(0, np.uint8), *(part.data for part in parts)]), starts)
