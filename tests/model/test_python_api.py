"""What callers may pass to the Python API, and what it refuses."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import goscl_gui as goscl


@pytest.fixture(scope="module")
def panels():
    return goscl.load("sample:panels")


@pytest.mark.parametrize(
    "call",
    [
        lambda context: goscl.load(None),
        lambda context: goscl.load("sample:panels", schema=3),
        lambda context: goscl.build("sample:panels"),
        lambda context: goscl.build(context, workers=1.5),
        lambda context: goscl.build(context, method="merge", merge_levels="1"),
        lambda context: goscl.estimate(np.eye(2)),
        lambda context: goscl.rules(goscl.build(context)),
        lambda context: goscl.stability(context),
        lambda context: context.successors(None),
        lambda context: context.top <= goscl.load("sample:panels").top,
        lambda context: goscl.Context.from_array([[1, 2], [1]]),
    ],
)
def test_an_argument_of_the_wrong_kind_is_bad_input(panels, call):
    with pytest.raises(goscl.InputError):
        call(panels)


def test_numbers_serve_as_the_names_of_numbered_things():
    context = goscl.Context.from_array([[2, 0], [1, 1], [0, 2]])
    assert context.concept(having={1: np.int64(2)}) == context.concept(objects=1) == context.concept(objects=["1"])


def test_a_masked_cell_is_missing():
    context = goscl.Context.from_array(np.ma.array([[1], [9], [2]], mask=[[0], [1], [0]]))
    assert [context.concept(objects=name).intent for name in context.objects] == [{"1": "known"}, {}, {"1": 2}]


def test_copies_of_a_concept_equal_it(panels):
    concept = panels.bottom
    assert copy.deepcopy(concept) == concept
    # Another process hashes the same bytes differently.
    concept._hash += 1
    context, travelled = pickle.loads(pickle.dumps((panels, concept)))
    assert travelled == context.bottom


def test_places_count_from_either_end(panels):
    lattice = goscl.build(panels)
    assert lattice.take(range(-11, 0)) == list(lattice)
    for place in (-12, 11):
        with pytest.raises(IndexError):
            lattice.take([place])


@pytest.mark.parametrize(("direction", "weakest", "between"), [("up", "n>=0", "n>=1"), ("down", "n<=4", "n<=3")])
@pytest.mark.parametrize("gap", [[], [None]])
def test_the_weakest_number_is_met_by_every_known_cell(direction, weakest, between, gap):
    frame = pd.DataFrame({"n": [0, 2, 4, *gap]})
    context = goscl.Context.from_frame(frame, {"columns": {"n": {"direction": direction}}})
    assert context.concept(having=weakest).extent == ("1", "2", "3")
    with pytest.raises(goscl.InputError, match="cannot express"):
        context.concept(having=between)


def test_a_cross_can_be_asked_for_as_the_table_spells_it(panels):
    assert panels.concept(having="wide=1") == panels.concept(having="wide = Yes") == panels.concept(having="wide")
    with pytest.raises(goscl.InputError, match="cannot express"):
        panels.concept(having="wide=0")


def test_a_frame_warns_of_dates_that_can_be_read_in_two_ways():
    with pytest.warns(UserWarning, match="2024-02-01, with the day first, or 2024-01-02"):
        goscl.Context.from_frame(pd.DataFrame({"day": ["01/02/2024", "03/01/2024"]}))


@pytest.mark.parametrize(("option", "value"), [("header", 0), ("skip", "1"), ("skip", -1)])
def test_an_option_that_would_be_misread_is_refused(option, value):
    with pytest.raises(goscl.InputError, match=f"{option} must be"):
        goscl.load("sample:instruments", **{option: value})
