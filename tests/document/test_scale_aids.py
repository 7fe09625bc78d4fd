import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goscl_gui.document.scale_aids.distributions import Axis, counts_between, cut_near, level_borders, tally, thumbnail
from goscl_gui.document.scale_aids.orders import complete, order_text, read_order
from goscl_gui.errors import InputError
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.context import Context
from goscl_gui.model.scales.own_lattice import OwnLattice
from tests.oracle import tables


@given(tables())
def test_the_counts_shown_for_a_scale_are_the_supports_of_its_conditions(table):
    supports = np.diff(Context.from_table(table).incidence.transposed.starts).tolist()
    assert [count for c in table.columns for count in tally(table, c, c.scale).counts] == supports
    assert all(0 <= bar <= 1 for column in table.columns for bar in thumbnail(table, column))


def test_a_number_on_a_cut_counts_towards_the_direction():
    numbers = Numbers(np.array([1.0, 2.0, 3.0]), np.array([1, 10, 100]))
    assert counts_between(numbers, level_borders(numbers, (2.0,), "up")) == [1, 110]
    assert counts_between(numbers, level_borders(numbers, (2.0,), "down")) == [11, 100]


@pytest.mark.parametrize(
    ("values", "logarithmic", "near", "cut"),
    [([0.5, 900], False, 401.3, 400), ([1, 5], False, 2.4, 2), ([1, 1e9], True, 1040, 1000)],
)
def test_a_dragged_cut_lands_on_a_round_number(values, logarithmic, near, cut):
    numbers = Numbers(np.array(values, float), np.ones(2, np.int64))
    axis = Axis.around(numbers, (), logarithmic)
    assert cut_near(numbers, axis, float(axis.shares(np.array(near))), 0.005) == cut


_names = st.text(' <,"\\\nab\u2028é', max_size=3)


@given(st.lists(st.tuples(_names, _names), max_size=6))
def test_an_order_is_read_as_it_was_written(pairs):
    assert set(read_order(order_text(tuple(pairs)))) == set(pairs)


@pytest.mark.parametrize("line", ["a", "a <", "a < < b", '"a < b', "a, < b"])
def test_a_wrong_line_is_named(line):
    with pytest.raises(InputError, match="line 2"):
        read_order(f"a < b\n{line}")


@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=2, max_size=2, unique=True), min_size=1, max_size=6))
def test_the_completion_adds_elements_just_if_the_order_is_no_lattice(pairs):
    pairs = tuple(tuple(sorted(pair)) for pair in pairs)
    completion = complete(pairs)
    mended = OwnLattice(completion.pairs())
    assert all(set(mended.elements[lower]) < set(mended.elements[upper]) for lower, upper in pairs)
    if completion.mends:
        with pytest.raises(InputError, match="no lattice"):
            OwnLattice(pairs)
    else:
        assert OwnLattice(pairs).elements.keys() == mended.elements.keys()
