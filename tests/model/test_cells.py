"""Reading numbers and dates, and cutting their range."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from goscl_gui.model.cells.cuts import equal_width_cuts, quantile_cuts
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import Numbers


@pytest.mark.parametrize(
    ("notation", "cell", "written"),
    [
        (Notation(), "(1,234.50)", -1234.5),
        (Notation(), "−1\u202f234", -1234),
        (Notation(), "12,34,567", 1234567),
        (Notation(","), "1,5e3", 1500),
        (Notation(","), "1.300,- €", 1300),
        (Notation(","), "12,50-", -12.5),
        (Notation(","), "R$ 7,10", 7.1),
        (Notation(), "$ -", 0),
        (Notation(), "12EUR", 12),
        (Notation(dates="ymd"), "Mar-21", "2021-03-01"),
        (Notation(dates="ymd"), "3/2021", "2021-03-01"),
        (Notation(dates="ymd"), "2024-03-01T00:30:00+01:00", "2024-02-29 23:30"),
        (Notation(dates="ymd"), "Mon, 5 Feb 2024", "2024-02-05"),
        (Notation(dates="mdy"), "2/3/1999 12:05 AM", "1999-02-03 00:05"),
        (Notation(dates="time"), "23:59:59.9999", "23:59:59.999000"),
        (Notation(dates="time"), "1:02:03 pm", "13:02:03"),
    ],
)
def test_spellings(notation, cell, written):
    assert notation.write(notation.read(cell)) == written
    assert notation.read_condition(str(written)) == notation.read(cell)


@pytest.mark.parametrize("cell", ["", "-", "1_0", "nan", "inf", "1,5", "1.2.3", "$", "1 2", "1e999"])
def test_what_is_no_number(cell):
    with pytest.raises(ValueError):
        Notation().read(cell)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.just(0.0), min_size=2, max_size=40))
@example([1.7976931348623157e308, -4.49423283715579e307])
def test_quantile_cuts_leave_no_level_empty(cells):
    values, counts = np.unique(cells, return_counts=True)
    numbers = Numbers(values, counts)
    for direction, side in (("up", "right"), ("down", "left")):
        cuts = quantile_cuts(numbers, direction=direction)
        occupied_levels = set(np.searchsorted(cuts, cells, side))
        assert len(occupied_levels) == len(cuts) + 1 <= 5
    even_cuts = list(equal_width_cuts(numbers))
    assert even_cuts == sorted(set(even_cuts))


@pytest.mark.parametrize("cells", [("23:59:51.123", "23:59:52.579"), ("00:00:01.001", "00:00:01.003")])
def test_cuts_between_close_times_are_written_as_they_are_read(cells):
    notation = Notation(dates="time")
    seconds = np.array([notation.read(cell) for cell in cells])
    cuts = equal_width_cuts(Numbers(seconds, np.ones(2, int), notation))
    assert cuts
    assert tuple(notation.read(notation.write(cut)) for cut in cuts) == cuts
