"""Putting many intents or extents into words: each distinct value is worded once, and the words are strung together."""

from collections.abc import Iterable

import numpy as np

from goscl_gui.arrays import Bytes, Words
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import HALF, ahead, mix, pointer, slot_of

# No UTF-8 text holds this byte.
_END = 0xFF
_ZERO_DIGIT = ord("0")
_MOST_DIGITS = 10
_ROOT = -1
_SPAN_START, _SPAN_END = range(2)
"""The columns of `spans`, which says where among the intents' bits a value was seen."""


@kernel
def _number_values(
    starts: Starts,
    bits: Indices,
    attribute_of_bit: Indices,
    steps: Words,
    new_starts: Starts,
    values: Indices,
    spans: Words,
) -> None:
    # The values form a trie, whose nodes are the slots of `steps`: a step is a node and the bit that follows it.
    # Nodes are raised so that no step is 0, which marks a free slot.
    count = 0
    for i in range(len(starts) - 1):
        node = _ROOT
        first = starts[i]
        for k in range(starts[i], starts[i + 1]):
            step = (node - _ROOT + 1) << HALF | bits[k]
            node = slot_of(mix(step), len(steps))
            while steps[node] != 0 and steps[node] != step:
                node = node + 1 if node + 1 < len(steps) else 0
            steps[node] = step
            if k + 1 == starts[i + 1] or attribute_of_bit[bits[k + 1]] != attribute_of_bit[bits[k]]:
                values[count] = node
                spans[node, _SPAN_START] = first
                spans[node, _SPAN_END] = k + 1
                count = count + 1
                node = _ROOT
                first = k + 1
        new_starts[i + 1] = count


def distinct_values(intents: Incidence, attribute_of_bit: Indices) -> tuple[Starts, Indices, list[Indices]]:
    """Split intents by attribute: intent i is `distinct[v]` for each v in `values[starts[i]:starts[i + 1]]`."""
    slots = 2 * len(intents.bits) + 1
    starts = np.zeros(intents.height + 1, np.int64)
    values = np.empty(len(intents.bits), np.int32)
    spans = np.zeros((slots, 2), np.int64)
    _number_values(intents.starts, intents.bits, attribute_of_bit, np.zeros(slots, np.int64), starts, values, spans)
    used = spans[:, _SPAN_END] > 0
    numbers = np.cumsum(used, dtype=np.int32) - 1
    return starts, numbers[values[: starts[-1]]], [intents.bits[start:end] for start, end in spans[used].tolist()]


@kernel
def _string(starts: Starts, items: Indices, word_starts: Starts, words: Bytes, separator: int, text: Bytes) -> int:
    out = pointer(text)
    size = 0
    for i in range(len(starts) - 1):
        for k in range(starts[i], starts[i + 1]):
            first = word_starts[items[k]]
            word = ahead(pointer(words), first)
            j = 0
            while word[j] != _END:
                out[size + j] = word[j]
                j = j + 1
            size += j
        size -= separator if starts[i] < starts[i + 1] else 0
        out[size] = _END
        size = size + 1
    return size


@kernel
def _fill_in(pattern: Bytes, numbers: Indices, text: Bytes) -> int:
    out = pointer(text)
    size = 0
    k = 0
    while k < len(numbers):
        for byte in pattern:
            out[size] = byte
            size = size + 1
            if byte == _END:
                number = numbers[k]
                bound = 10
                k = k + 1
                while bound <= number:
                    bound = 10 * bound
                    size = size + 1
                place = size - 1
                while bound > 1:
                    out[place] = _ZERO_DIGIT + number % 10
                    number = number // 10
                    bound = bound // 10
                    place = place - 1
    return size


def spell_numbers(pattern: bytes, rows: Indices) -> bytes:
    """Repeat a pattern, which has a `%d` for each column, for each row of numbers that are not negative.

    >>> spell_numbers(b"%d-%d;", np.array([[0, 10], [99, 7]], np.int32))
    b'0-10;99-7;'
    """
    marked = np.frombuffer(bytearray(pattern.replace(b"%d", bytes([_END]))), np.uint8)
    assert np.count_nonzero(marked == _END) == rows.shape[1]
    text = np.empty(len(rows) * len(pattern) + _MOST_DIGITS * rows.size, np.uint8)
    return text[: _fill_in(marked, rows.flatten(), text)].tobytes()


class Wordbook:
    """Numbered words, and what stands between two of them."""

    def __init__(self, words: Iterable[str], separator: str) -> None:
        self._separator = len(separator.encode())
        end = separator.encode() + bytes([_END])
        self._words = np.frombuffer(bytearray(end.join([*map(str.encode, words), b""])), np.uint8)
        self._starts = np.append(0, np.flatnonzero(self._words == _END) + 1)
        self._lengths = np.diff(self._starts)

    def joined(self, starts: Starts, items: Indices) -> list[bytes]:
        """Return, in UTF-8, the words `items[starts[i]:starts[i + 1]]` for each i."""
        text = np.empty(self._lengths[items].sum() + len(starts), np.uint8)
        size = _string(starts, items, self._starts, self._words, self._separator, text)
        return text[:size].tobytes().split(bytes([_END]))[:-1]
