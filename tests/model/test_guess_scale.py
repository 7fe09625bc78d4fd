"""The scale that a column is guessed to have, or starts from when its kind is chosen."""

import datetime
from dataclasses import replace

import pytest

from goscl_gui.document.edits.scales import starting_scale
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.inference.outlook import guess_scale
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.registry import KINDS, scale_to_dict
from tests.model.columns import table_of


def guessed(cells):
    table = table_of(c=(UNGUESSED, cells))
    return guess_scale(table, table.columns[0])


@pytest.mark.parametrize(
    ("cells", "scale"),
    [
        (["X", "x", "", "."], Binary()),
        (["Yes", "yes", "NO", "?"], Binary()),
        (["x", "f"], Nominal()),
        (["Red", "red", "RED", "blue"], Nominal(ignore_case=True)),
        (["UK", "uk", "USA", "usa"], Nominal(ignore_case=True)),
        (["NE", "NE"], Nominal()),
        (["02.2021", "12.2020"], Interval((Notation(dates="ymd").read("2021-02"),), Notation(dates="ymd"))),
        (["AA", "Aa", "aa"], Nominal()),
        (["AaBb", "AABB", "aabb"], Nominal()),
        (["01067", "10115", "01067"], Nominal()),
        ([2**63, 2**63 + 1], Nominal()),
        (["$1", "€2", "$3"], Nominal()),
        (["1.2.3", "1.2.4"], Nominal()),
        ([3, 1, 2, "2.0", "NA"], Number((2, 3))),
        (range(100), Interval((20, 40, 60, 80))),
        ([0] * 200 + list(range(1, 101)), Interval((1, 25, 50, 75))),
        ([0] * 900 + list(range(1, 101)), Number((1, 25, 50, 75))),
        (["12%", "7.5 %"], Number((12,))),
    ],
)
def test_guesses(cells, scale):
    assert guessed(cells) == scale


def test_dates_are_cut_at_round_dates():
    weeks = [datetime.date(2000, 1, 1) + datetime.timedelta(days) for days in range(0, 3650, 7)]
    assert scale_to_dict(guessed(weeks))["cuts"] == ["2002-01-01", "2004-01-01", "2006-01-01", "2008-01-01"]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if not KINDS[kind].cells_are_crosses])
def test_a_default_scale_fits_its_column(kind):
    cells = ["1", "0.2", "", "0.25"]
    table = table_of(c=(Binary(), cells))
    scale = starting_scale(table, table.columns[0], kind)
    assert encode_values(table, replace(table.columns[0], scale=scale)).scale.kind == kind
