"""Numbering texts in their order of appearance, by a hash table with linear probing.

Each text has a *key* of 64 bits. That of up to seven bytes is the text itself, with its length. That of a longer
text is a negative hash, and such texts are compared too, eight bytes at a time. A slot of the table is 0, or holds
the upper half of a scrambled key, and the text's number plus one.
"""

from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Bytes, Words
from goscl_gui.kernels.context.incidence import Indices, Starts
from goscl_gui.kernels.jit.decorators import inlined, kernel
from goscl_gui.kernels.jit.intrinsics import (
    FORESIGHT,
    HALF,
    LOWER_HALF,
    SCRAMBLE,
    Pointer,
    ahead,
    mix,
    pointer,
    prefetch,
    shift_down,
    slot_of,
)

_WORD_BYTES = 8
_LENGTH_SHIFT = 56
_NEGATIVE = -1 << 63
_SLOTS_A_TEXT = 1.5
_TEXTS_IN_CACHE = 1000
_LEAP = 50
"""Once one in so many of the expected texts has been new, all may be."""


class _Packed(NamedTuple):
    """Text i has the bytes of `words` from `starts[i]` up to `starts[i + 1] - gap`. A spare word follows the last."""

    words: Words
    starts: Starts
    gap: int
    keys: Words


@inlined
def _word_at(words: Pointer, place: int, length: int) -> int:
    """Read the eight bytes from a place on, with zeros after the first `length`."""
    shift = (place & 7) * 8
    # Each long shift takes two steps, since one by all 64 places is undefined.
    word = shift_down(words[place >> 3], shift) | (words[(place >> 3) + 1] << 1 << (63 - shift))
    half_of_kept_bits = 4 * min(length, _WORD_BYTES)
    return word & ((1 << half_of_kept_bits << half_of_kept_bits) - 1)


@inlined
def _append_word(words: Pointer, place: int, word: int) -> None:
    """Write eight bytes at a place from which on its word is zero, and clear the rest of the next word."""
    shift = (place & 7) * 8
    words[place >> 3] |= word << shift
    words[(place >> 3) + 1] = shift_down(shift_down(word, 1), 63 - shift)


@inlined
def _are_equal(texts: _Packed, i: int, known: _Packed, other: int) -> bool:
    start = texts.starts[i]
    other_start = known.starts[other]
    length = texts.starts[i + 1] - start - texts.gap
    if known.starts[other + 1] - other_start - known.gap != length:
        return False
    for k in range(0, length, _WORD_BYTES):
        word = _word_at(pointer(texts.words), start + k, length - k)
        if word != _word_at(pointer(known.words), other_start + k, length - k):
            return False
    return True


@inlined
def _keep(texts: _Packed, i: int, known: _Packed, count: int) -> None:
    start = texts.starts[i]
    length = texts.starts[i + 1] - start - texts.gap
    end = known.starts[count]
    for k in range(0, length + known.gap, _WORD_BYTES):
        _append_word(pointer(known.words), end + k, _word_at(pointer(texts.words), start + k, length - k))
    known.starts[count + 1] = end + length + known.gap
    known.keys[count] = texts.keys[i]


@inlined
def _tag(key: int) -> int:
    return ((key ^ shift_down(key, HALF)) * SCRAMBLE) & ~LOWER_HALF


@kernel
def _find_keys(texts: _Packed) -> None:
    words = pointer(texts.words)
    starts = pointer(texts.starts)
    for i in range(len(texts.keys)):
        length = starts[i + 1] - starts[i] - texts.gap
        key = _word_at(words, starts[i], length)
        if length < _WORD_BYTES:
            key |= length << _LENGTH_SHIFT
        else:
            for k in range(_WORD_BYTES, length, _WORD_BYTES):
                key = mix(key) ^ _word_at(words, starts[i] + k, length - k)
            key = mix(key) | _NEGATIVE
        pointer(texts.keys)[i] = key


@kernel
def _number(texts: _Packed, known: _Packed, count: int, table: Words, numbers: Indices) -> int:
    # Returns how many texts are known at the end.
    keys = pointer(texts.keys)
    slots = pointer(table)
    for i in range(len(numbers)):
        if count > _TEXTS_IN_CACHE and i + FORESIGHT < len(numbers):
            prefetch(ahead(slots, slot_of(_tag(keys[i + FORESIGHT]), len(table))))
        key = keys[i]
        tag = _tag(key)
        slot = slot_of(tag, len(table))
        while slots[slot] != 0:
            other = (slots[slot] & LOWER_HALF) - 1
            has_key = slots[slot] & ~LOWER_HALF == tag and pointer(known.keys)[other] == key
            if has_key and (key >= 0 or _are_equal(texts, i, known, other)):
                break
            slot = slot + 1 if slot + 1 < len(table) else 0
        if slots[slot] == 0:
            _keep(texts, i, known, count)
            count += 1
            slots[slot] = tag | count
        pointer(numbers)[i] = (slots[slot] & LOWER_HALF) - 1
    return count


@kernel
def _move_slots(old: Words, table: Words) -> None:
    slots = pointer(table)
    for entry in old:
        if entry != 0:
            slot = slot_of(entry, len(table))
            while slots[slot] != 0:
                slot = slot + 1 if slot + 1 < len(table) else 0
            slots[slot] = entry


class TextNumbers:
    """Gives each new text the next number, and keeps it with a NUL after it.

    >>> known = TextNumbers()
    >>> known.number(np.frombuffer(b"noyesno", np.uint8), np.array([0, 2, 5, 7])).tolist(), known.letters.tobytes()
    ([0, 1, 0], b'no\\x00yes\\x00')
    """

    def __init__(self, expected: int = 0) -> None:
        """If about so many texts are `expected`, repeats included, memory is set aside in fewer steps."""
        self.count = 0
        self._expected = expected
        self._known = _Packed(np.zeros(_words_for(0), np.int64), np.zeros(1, np.int64), 1, np.empty(0, np.int64))
        self._table = np.zeros(1, np.int64)

    @property
    def starts(self) -> Starts:
        """Where each distinct text starts, and where the last one's NUL ends."""
        return self._known.starts[: self.count + 1]

    @property
    def letters(self) -> Bytes:
        """The distinct texts."""
        return self._known.words.view(np.uint8)[: self.starts[-1]]

    def number(self, letters: Bytes, starts: Starts, gap: int = 0) -> Indices:
        """Return the number of each text `letters[starts[i] : starts[i + 1] - gap]`."""
        words = np.empty(_words_for(len(letters)), np.int64)
        words.view(np.uint8)[: len(letters)] = letters
        numbers = np.empty(len(starts) - 1, np.int32)
        texts = _Packed(words, np.require(starts, np.int64, ["C", "W"]), gap, np.empty(len(numbers), np.int64))
        self._make_room(len(numbers), len(letters))
        _find_keys(texts)
        self.count = _number(texts, self._known, self.count, self._table, numbers)
        return numbers

    def _make_room(self, texts: int, letters: int) -> None:
        known = self._known
        size = int(self.starts[-1])
        if self.count + texts > len(known.keys):
            # Fresh memory costs more than all else here, so a column of distinct cells is soon given all it needs.
            likely = self._expected if self.count * _LEAP > self._expected else 0
            room = max(2 * self.count, likely) + 2 * texts
            known = known._replace(
                starts=_enlarged(self.starts, room + 1), keys=_enlarged(known.keys[: self.count], room)
            )
            old = self._table
            self._table = np.zeros(int(_SLOTS_A_TEXT * room) + 1, np.int64)
            _move_slots(old, self._table)
        if _words_for(size + letters + texts) > len(known.words):
            forecast = size * len(known.keys) // (self.count + 1)
            room = max(2 * size, forecast) + 2 * (letters + texts)
            known = known._replace(words=_enlarged(known.words[: _words_for(size)], _words_for(room)))
        self._known = known


def _words_for(letters: int) -> int:
    """Count the words that so many letters need, with one for an empty text after them, and a spare one."""
    return letters // _WORD_BYTES + 2


def _enlarged(array: Words, length: int) -> Words:
    larger = np.empty(length, np.int64)
    larger[: len(array)] = array
    return larger
