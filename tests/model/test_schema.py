"""Declaring scales, names and missing marks."""

import json
import tomllib

import pytest
from hypothesis import given

from goscl_gui import InputError, LimitError
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.registry import scale_from_dict, scale_to_dict
from goscl_gui.model.schema import schema_toml
from tests.model.columns import with_schema
from tests.oracle import tables
from tests.sources.files import meaning, read

SIZES = "animal,size,legs\nant,small,6\ncow,large,4\nhen,small,2\n"


def by_way_of_json(scale):
    return scale_from_dict(json.loads(json.dumps(scale_to_dict(scale))))


@given(tables())
def test_scales_come_back_from_json_and_toml(table):
    scales = [column.scale for column in table.columns]
    assert [by_way_of_json(scale) for scale in scales] == scales
    declared = with_schema(table, tomllib.loads(schema_toml(table)))
    assert [column.scale for column in declared.columns] == scales


@pytest.mark.parametrize(
    "scale",
    [Number((0.1 + 0.2, 1e300), "down", Notation(",")), Interval((-86400.0, 0.5, 61.0), Notation(dates="mdy"))],
)
def test_notations_come_back(scale):
    assert by_way_of_json(scale) == scale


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
    _, legs = read(SIZES, schema={"columns": {"legs": entry}}).table.columns
    assert legs.scale.cuts == cuts


def test_a_schema_chooses_names_and_missing_marks():
    table = read(SIZES, schema={"names": "legs", "missing": ["small"]}).table
    assert meaning(table)[:2] == [("6", ["animal = ant"]), ("4", ["animal = cow", "size = large"])]
    assert [column.name for column in with_schema(table, {"names": ""}).columns] == ["legs", "animal", "size"]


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
