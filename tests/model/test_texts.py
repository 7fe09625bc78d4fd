"""Packed texts behave as the tuples that they stand for."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.model import texts
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import Texts, distinct, joined, packed, picked, places_among, spliced

WORDS = st.lists(st.text("a\0é😀\ud800", max_size=2), max_size=12).map(tuple)


@pytest.fixture(scope="class")
def small_chunks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(texts, "CHUNK", 3)
        yield


@pytest.mark.usefixtures("small_chunks")
class TestAgainstTuples:
    @given(WORDS, st.slices(12))
    def test_reading(self, words, part):
        own = packed(iter(words))
        assert isinstance(own, Texts) == (len(words) > 3)
        assert tuple(own) == words == pickle.loads(pickle.dumps(own))
        assert [own[k] for k in range(-len(words), len(words))] == [*words, *words]
        assert own[part] == words[part]
        assert own != packed((*words, ""))
        assert own != packed(("b", *words[1:]))
        with pytest.raises(IndexError):
            own[len(words)]

    @given(WORDS.filter(bool), st.lists(st.integers(0, 11), max_size=12))
    def test_picking(self, words, places):
        places = np.array(places, np.int32) % len(words)
        for source in (words, packed(words)):
            assert picked(source, places) == packed(words[place] for place in places)

    @given(WORDS, WORDS, st.integers(0, 12), st.integers(0, 12))
    def test_joining_and_splicing(self, words, others, a, b):
        start, stop = sorted((min(a, len(words)), min(b, len(words))))
        assert tuple(joined(packed(words), others)) == words + others
        assert tuple(spliced(packed(words), start, stop, others)) == words[:start] + others + words[stop:]

    @given(WORDS, WORDS)
    def test_finding(self, words, wanted):
        assert places_among(packed(words), wanted) == [k for k, word in enumerate(words) if word in wanted]

    @pytest.mark.parametrize("many", [0, 100])
    @given(words=WORDS)
    def test_distinct_texts_are_numbered_as_they_appear(self, many, words):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(texts, "MANY", many + 1)
            values, codes = distinct(packed(words))
        assert tuple(values) == tuple(dict.fromkeys(words))
        assert tuple(values[code] for code in codes) == words


def test_a_cell_that_returns_after_many_others_is_the_same_value(tmp_path):
    sizes = 130_000
    height = 2 * sizes
    lines = ["name,size"]
    for g in range(height):
        padding = " " if g % 7 == 0 else ""
        lines.append(f"n{g},{padding}{g % sizes}")
    path = tmp_path / "tall.csv"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    context = goscl.load(path, schema={"columns": {"size": {"kind": "number", "cuts": [sizes - 1]}}})
    assert context.concept(having={"size": sizes - 1}).extent == (f"n{sizes - 1}", f"n{height - 1}")
    assert list(context.objects) == [f"n{g}" for g in range(height)]


def test_a_table_counts_only_the_memory_that_it_does_not_share():
    height = 50_000
    columns = [Column.from_cells(m, "n", map(str, range(height)), Nominal()) for m in range(2)]
    table = Table(np.arange(height, dtype=np.int32), tuple(columns))
    second = columns[1]
    own = second.values.nbytes + second.rows.nbytes + second.codes.nbytes
    assert table.bytes_beside(replace(table, names_header="other")) == 0
    assert table.bytes_beside(replace(table, columns=table.columns[:1])) == pytest.approx(own, rel=0.01)
