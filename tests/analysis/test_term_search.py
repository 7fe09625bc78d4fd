from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.analysis.term_search import Finder
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table
from goscl_gui.model.texts import packed


@given(st.lists(st.text("abß S", max_size=3), min_size=1, max_size=12), st.text("abs", min_size=1, max_size=2))
def test_objects_are_found_by_their_whole_name_first_and_then_by_a_part(names, typed):
    context = Context.from_table(Table(np.arange(len(names), dtype=np.int32), (), tuple(names)))
    folded = [name.casefold() for name in context.objects]
    expected = sorted((g for g, name in enumerate(folded) if typed in name), key=lambda g: folded[g] != typed)
    assert [term.row for term in Finder(context).suggest(typed, []) if term.row is not None] == expected


@pytest.mark.parametrize(
    ("typed", "rows"), [("STRASSE", [2, 0, 20_000]), ("a b", [1]), ("n19999", [19_999]), ("end", [20_001, 20_002])]
)
def test_objects_are_found_in_every_chunk_of_names_exact_ones_first(typed, rows):
    names = ["Straße straße", "a\0b", "Straße", *(f"n{g}" for g in range(3, 20_000)), "x Straße", "end", "End"]
    context = replace(Context.from_array(np.ones((len(names), 1))), objects=packed(names))
    assert [term.row for term in Finder(context).suggest(typed, [])] == rows
