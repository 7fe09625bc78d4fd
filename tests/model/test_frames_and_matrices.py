"""Contexts from pandas DataFrames and from matrices."""

import datetime

import numpy as np
import pandas as pd

from goscl_gui import Context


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
    assert context.concept(["hen"]).intent == {
        "tame": True,
        "mass": {"below": 1.234},
        "size": {"to": "S"},
        "eats": ["a;b", "c"],
        "born": {"from": "2020-01-01"},
    }
    assert context.concept(["cow"]).intent == {"mass": {"from": 1.234}, "size": {"from": "L"}}


def test_a_matrix_of_fractions_holds_numbers():
    context = Context.from_array(np.array([[0.1, 0], [0.7, np.nan], [0, 2]], np.float32))
    assert [context.concept([name]).intent for name in context.objects] == [
        {"1": 0.1, "2": "known"},
        {"1": 0.7},
        {"2": 2},
    ]
