"""Long sequences of texts, packed into one buffer.

A million strings take five times the memory of their letters, which the allocator never gives back, and whatever
hashes, copies or frees them in one call stops every other thread. So only a few are strings at any time.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import overload

import numpy as np
from numpy.typing import NDArray

from goscl_gui.kernels.incidence import Indices, Starts

CHUNK = 20_000
"""Up to so many texts are a plain tuple."""
_CODEC = "utf-8", "surrogatepass"


class Texts(Sequence[str]):
    """Text i is `data[starts[i]:starts[i + 1]]` in UTF-8, less the NUL that ends it. A slice is a tuple."""

    def __init__(self, data: NDArray[np.uint8], starts: Starts) -> None:
        self.data, self.starts = data, starts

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
        return f"({self[0]!r}, {self[1]!r}, …, {self[-1]!r})"

    @property
    def nbytes(self) -> int:
        return self.data.nbytes + self.starts.nbytes

    def _between(self, first: int, end: int) -> str:
        return str(self.data[self.starts.item(first) : self.starts.item(end) - 1].data, *_CODEC)


def chunks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[start : start + CHUNK] for start in range(0, len(texts), CHUNK))


def packed(texts: Iterable[str]) -> Sequence[str]:
    """Return the texts as a tuple if they are few, and else as `Texts`."""
    if isinstance(texts, Texts):
        return texts
    rest = iter(texts)
    first = tuple(islice(rest, CHUNK + 1))
    if len(first) <= CHUNK:
        return first
    return _side_by_side(map(_pack, chain([first], iter(lambda: tuple(islice(rest, CHUNK)), ()))))


def joined(*parts: Sequence[str]) -> Sequence[str]:
    if sum(map(len, parts)) <= CHUNK:
        return tuple(chain(*parts))
    pieces = ([part] if isinstance(part, Texts) else map(_pack, chunks(part)) for part in parts)
    return _side_by_side(chain.from_iterable(pieces))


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
    return found if len(found) > CHUNK else found[:]


def spliced(texts: Sequence[str], start: int, stop: int, new: Sequence[str]) -> Sequence[str]:
    """Return the texts with `new` in the place of `texts[start:stop]`."""
    return joined(picked(texts, np.arange(start)), new, picked(texts, np.arange(stop, len(texts))))


def distinct(texts: Sequence[str]) -> tuple[Sequence[str], Indices]:
    """Return each text once, in order of appearance, and the place among those of every text.

    >>> distinct(["b", "a", "b"])
    (('b', 'a'), array([0, 1, 0], dtype=int32))
    """
    if len(texts) > CHUNK:
        hashes = np.fromiter(map(hash, chain.from_iterable(chunks(texts))), np.int64, len(texts))
        ordered = np.sort(hashes)
        if (ordered[1:] != ordered[:-1]).all():
            return packed(texts), np.arange(len(texts), dtype=np.int32)
        _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
        repeats = np.flatnonzero(firsts[kinds] != np.arange(len(texts)))
        # Unless two texts share a hash, and need the slow way.
        if picked(texts, repeats) == picked(texts, firsts[kinds[repeats]]):
            kept = np.sort(firsts)
            return picked(texts, kept), kept.searchsorted(firsts).astype(np.int32)[kinds]
    code_of: dict[str, int] = {}
    codes = np.array([code_of.setdefault(text, len(code_of)) for text in texts], np.int32)
    return packed(code_of), codes


def places_among(texts: Sequence[str], wanted: Iterable[str]) -> list[int]:
    """Return the places, ascending, that hold one of the wanted texts."""
    wanted = frozenset(wanted)
    return [
        place
        for number, chunk in enumerate(chunks(texts) if wanted else ())
        if not wanted.isdisjoint(chunk)
        for place, text in enumerate(chunk, number * CHUNK)
        if text in wanted
    ]


def _pack(texts: Sequence[str]) -> Texts:
    data = np.frombuffer("\0".join([*texts, ""]).encode(*_CODEC), np.uint8)
    ends = np.flatnonzero(data == 0) + 1
    if len(ends) != len(texts):
        ends = np.cumsum([len(text.encode(*_CODEC)) + 1 for text in texts])
    return Texts(data, np.append(0, ends))


def _gather(texts: Texts, places: NDArray[np.integer]) -> Texts:
    begins, ends = texts.starts[places], texts.starts[places + 1]
    # Neighbours are copied as one run, so that removing or moving a row costs next to nothing.
    firsts = np.flatnonzero(np.append(True, begins[1:] != ends[:-1]))
    runs = map(slice, begins[firsts].tolist(), np.append(ends[firsts[1:] - 1], ends[-1]).tolist())
    data = np.frombuffer(b"".join(map(texts.data.data.__getitem__, runs)), np.uint8)
    return Texts(data, np.append(0, np.cumsum(ends - begins)))


def _side_by_side(parts: Iterable[Texts]) -> Texts:
    data, starts, size = [np.empty(0, np.uint8)], [np.zeros(1, np.int64)], 0
    for part in parts:
        data.append(part.data)
        starts.append(part.starts[1:] + size)
        size += len(part.data)
    return Texts(np.concatenate(data), np.concatenate(starts))
