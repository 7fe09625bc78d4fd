"""The room that the lanes of the Focus view give to their words."""

import pytest

import goscl_gui as goscl
from goscl_gui.analysis.outcomes.typed import outcome_of_numbers
from tests.diagram.test_focus import drawn, focus_at, frame, texts


@pytest.mark.parametrize("width", range(620, 1000, 60))
def test_a_short_word_among_shorter_ones_stays_whole(width):
    numbers = {name: [10 * (row % 5) for row in range(2000)] for name in "abcde"}
    context = goscl.Context.from_frame(frame(**numbers, home=["houseboats", "flat"] * 1000))
    outcome = outcome_of_numbers([row % 2 == 0 for row in range(2000)], 2000)
    assert "houseboats" in texts(drawn(focus_at(context), size=(width, 900), outcome=outcome))
