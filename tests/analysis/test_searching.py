import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.analysis.searching import Finder
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table


@given(st.lists(st.text("abß S", max_size=3), min_size=1, max_size=12), st.text("abs", min_size=1, max_size=2))
def test_objects_are_found_by_their_whole_name_first_and_then_by_a_part(names, typed):
    context = Context.from_table(Table(np.arange(len(names), dtype=np.int32), (), tuple(names)))
    folded = [name.casefold() for name in context.objects]
    expected = sorted((g for g, name in enumerate(folded) if typed in name), key=lambda g: folded[g] != typed)
    assert [term.row for term in Finder(context).suggest(typed, []) if term.row is not None] == expected
