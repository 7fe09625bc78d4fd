"""The kernel numbers texts as a dictionary does."""

import random
from itertools import accumulate

import numpy as np
import pytest

from goscl_gui.kernels.cells import text_numbers
from goscl_gui.kernels.cells.text_numbers import TextNumbers


def numbered(known, texts, gap):
    letters = np.frombuffer(b"".join(text + b"," * gap for text in texts), np.uint8)
    starts = np.array([0, *accumulate(len(text) + gap for text in texts)])
    return known.number(letters, starts, gap).tolist()


@pytest.mark.parametrize("expected", [0, 3000])
def test_texts_of_any_length_get_the_numbers_of_a_dictionary(expected):
    chance = random.Random(expected)
    known = TextNumbers(expected)
    number_of = {}
    for _ in range(40):
        # Many differ only in their length, by NULs at their end, or only in their last byte.
        stems = (bytes([chance.choice([0, 255])]) * chance.randrange(26) for _ in range(chance.randrange(150)))
        texts = [stem + chance.choice([b"", b"\0", bytes([chance.randrange(40)])]) for stem in stems]
        numbers = [number_of.setdefault(text, len(number_of)) for text in texts]
        assert numbered(known, texts, gap=chance.randrange(2)) == numbers
    assert known.letters.tobytes() == b"".join(text + b"\0" for text in number_of)
    assert np.diff(known.starts).tolist() == [len(text) + 1 for text in number_of]


def test_long_texts_with_one_hash_stay_apart(monkeypatch):
    monkeypatch.setattr(text_numbers, "_find_keys", lambda texts: texts.keys.fill(-1))
    texts = [b"a long text 1", b"a long text 2", b"a long text", b"a long text\0", b"a long text 2", b"a long text"]
    assert numbered(TextNumbers(), texts, gap=0) == [0, 1, 2, 3, 1, 2]
