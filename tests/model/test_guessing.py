import datetime
import json
import tomllib

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from goscl_gui import Context, InputError, LimitError
from goscl_gui.document.scaling import starting_scale
from goscl_gui.model.cells.cuts import equal_width_cuts, quantile_cuts
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.inference.guess_scale import guess_scale
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.registry import KINDS, scale_from_dict, scale_to_dict
from goscl_gui.model.schema import read_schema, schema_toml
from goscl_gui.model.table import Column, Table
from tests.oracle import tables
from tests.sources.files import meaning, read

SIZES = "animal,size,legs\nant,small,6\ncow,large,4\nhen,small,2\n"


def apply_schema(table, schema):
    table, _ = infer_table(table, read_schema(schema))
    return table


def single(cells, scale=UNGUESSED):
    column = Column.from_cells(0, "c", map(str, cells), scale)
    return Table(np.arange(len(cells), dtype=np.int32), (column,)), column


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
        ([0] * 200 + [*range(1, 101)], Number((1, 25, 50, 75))),
        (["12%", "7.5 %"], Number((12,))),
    ],
)
def test_guesses(cells, scale):
    assert guess_scale(*single(cells)) == scale


def test_dates_are_cut_at_round_dates():
    days = [datetime.date(2000, 1, 1) + datetime.timedelta(n) for n in range(0, 3650, 7)]
    assert scale_to_dict(guess_scale(*single(days)))["cuts"] == [f"{year}-01-01" for year in (2002, 2004, 2006, 2008)]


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
    numbers = Numbers(*np.unique(cells, return_counts=True))
    for direction, side in (("up", "right"), ("down", "left")):
        cuts = quantile_cuts(numbers, direction=direction)
        assert len(set(np.searchsorted(cuts, cells, side))) == len(cuts) + 1 <= 5
    assert list(equal_width_cuts(numbers)) == sorted(set(equal_width_cuts(numbers)))


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"binary"}))
def test_a_default_scale_fits_its_column(kind):
    cells = ["10", "2", "", "2.5"]
    scale = starting_scale(*single(cells, Binary()), kind)
    assert encode_values(*single(cells, scale))[0].kind == kind


@given(tables())
def test_scales_come_back_from_json_and_toml(table):
    scales = [column.scale for column in table.columns]
    assert [scale_from_dict(json.loads(json.dumps(scale_to_dict(scale)))) for scale in scales] == scales
    assert [column.scale for column in apply_schema(table, tomllib.loads(schema_toml(table))).columns] == scales


@pytest.mark.parametrize(
    "scale",
    [Number((0.1 + 0.2, 1e300), "down", Notation(",")), Interval((-86400.0, 0.5, 61.0), Notation(dates="mdy"))],
)
def test_notations_come_back(scale):
    assert scale_from_dict(json.loads(json.dumps(scale_to_dict(scale)))) == scale


@pytest.mark.parametrize(
    ("entry", "cuts"),
    [
        ({"kind": "number"}, (4, 6)),
        ({"kind": "number", "direction": "down"}, (2, 4)),
        ({"kind": "interval"}, (2, 4, 6)),
        ({"cuts": [9, 3]}, (3, 9)),
    ],
)
def test_declared_cuts(entry, cuts):
    assert read(SIZES, schema={"columns": {"legs": entry}}).table.columns[1].scale.cuts == cuts


def test_a_schema_chooses_names_and_missing_marks():
    table = read(SIZES, schema={"names": "legs", "missing": ["small"]}).table
    assert meaning(table)[:2] == [("6", ["animal = ant"]), ("4", ["animal = cow", "size = large"])]
    assert [column.name for column in apply_schema(table, {"names": ""}).columns] == ["legs", "animal", "size"]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[columns.sise]\nkind = 'nominal'", "s.toml: there is no column “sise”. Did you mean “size”"),
        ("names = 'beast'", "names: there is no column “beast”"),
        ("[columns.size]\nkind = 'ordnal'", "s.toml, column “size”: there is no kind “ordnal”"),
        ("[columns.size]\nkind = 'nominal'\ncuts = [1]", "has no key “cuts”"),
        ("[columns.size]\nlevels = ['small', 'big']", "t.csv, row 2 .“cow”., column “size”: “large” is not among"),
        ("[columns.size]\nkind = 'number'", "row 1 .“ant”., column “size”: “small” is not a number"),
        ("[columns.size]\ncovers = [['o', 'small'], ['o', 'large']]", "no lattice: “large” and “small”"),
        ("[columns.legs]\ncuts = [nan]", "the cut “nan”"),
        ("[columns.legs]\nkind = 'number'\ndecimal = []", "decimal is"),
        ("[columns.legs\n", "s.toml: this is not TOML.*line 1"),
        ("missing = '?'", "missing must be a list"),
    ],
)
def test_bad_schemas(toml, message, tmp_path):
    (tmp_path / "s.toml").write_text(toml, encoding="utf-8-sig")
    with pytest.raises(InputError, match=message):
        read(SIZES, schema=tmp_path / "s.toml")


def test_a_cut_at_every_value_of_a_long_column_is_refused():
    with pytest.raises(LimitError, match="a few cuts"):
        read("v\n" + "\n".join(map(str, range(8000))), schema={"columns": {"v": {"kind": "number"}}})


def test_a_frame_keeps_what_its_types_say():
    frame = pd.DataFrame(
        {
            "tame": pd.array([True, None], "boolean"),
            "mass": np.array([0.1, 1.234], np.float32),
            "size": pd.Categorical(["S", "L"], ["S", "M", "L"], ordered=True),
            "eats": [["a;b", "c"], None],
            "born": pd.to_datetime(["2020-01-02", None]),
        },
        index=["hen", "cow"],
    )
    context = Context.from_frame(
        frame, {"columns": {"born": {"kind": "interval", "cuts": [datetime.date(2020, 1, 1)]}}}
    )
    assert context.concept(["hen"]).intent == {"tame": True, "eats": ["a;b", "c"], "born": {"from": "2020-01-01"}}
    assert context.concept(["cow"]).intent == {"mass": 1.234, "size": "L"}


def test_a_matrix_of_fractions_holds_numbers():
    context = Context.from_array(np.array([[0.1, 0], [0.7, np.nan], [0, 2]], np.float32))
    assert [context.concept([g]).intent for g in "123"] == [{"1": 0.1, "2": "known"}, {"1": 0.7}, {"2": 2}]


@pytest.mark.parametrize("cells", [("23:59:51.123", "23:59:52.579"), ("00:00:01.001", "00:00:01.003")])
def test_cuts_between_close_times_are_written_as_they_are_read(cells):
    notation = Notation(dates="time")
    cuts = equal_width_cuts(Numbers(np.array(list(map(notation.read, cells))), np.ones(2, int), notation))
    assert cuts
    assert tuple(notation.read(notation.write(cut)) for cut in cuts) == cuts
