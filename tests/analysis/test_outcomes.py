"""Outcomes against their definitions."""

from dataclasses import replace
from math import isnan
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.outcomes import outcome as outcomes
from goscl_gui.analysis.outcomes.offers import column_offers
from goscl_gui.analysis.outcomes.target import measure
from goscl_gui.analysis.outcomes.typed import read_target, set_aside
from goscl_gui.document.document import Document
from goscl_gui.document.edits.clarify_reduce import reduce
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.edits.rows_and_columns import remove_columns
from goscl_gui.document.edits.scales import set_scale
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import settle
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.nominal import Nominal

NAN = float("nan")
CELLS = """name,lived,mark,fare,port,size,day
a,yes,X,10,S,small,2024-01-01
b,no,,20.5,C,large,2024-01-03
c,,X,,S,medium,
d,yes,,40,?,,2024-01-05
"""
SCHEMA = {"columns": {"size": {"kind": "ordinal", "levels": ["small", "medium", "large"]}}}


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "cells.csv"
    path.write_text(CELLS, encoding="utf-8")
    return goscl.load(path, schema=SCHEMA).table


@pytest.mark.parametrize(
    ("typed", "values", "overall"),
    [
        ("lived", [1, 0, NAN, 1], "67%"),
        ("not lived", [0, 1, NAN, 0], "33%"),
        ("LIVED = 0", [0, 1, NAN, 0], "33%"),
        ("mark", [1, 0, 1, 0], "50%"),
        ("fare", [10, 20.5, NAN, 40], "23.5"),
        ("fare>20.5", [0, 0, NAN, 1], "33%"),
        ("fare ≤ 20.5", [1, 1, NAN, 0], "67%"),
        ("11 < fare <= 21", [0, 1, NAN, 0], "33%"),
        ("fare=40", [0, 0, NAN, 1], "33%"),
        ("fare known", [1, 1, 0, 1], "75%"),
        ("port", [0, 1, 0, NAN], "67% S"),
        ("port=c", [0, 1, 0, NAN], "33%"),
        ("size>=medium", [0, 1, 1, NAN], "67%"),
        ("day<2024-01-02", [1, 0, NAN, 0], "33%"),
    ],
)
def test_an_outcome_is_read_from_the_cells_and_outlives_its_scale_and_the_session(
    table, tmp_path, typed, values, overall
):
    document = with_typed_outcome(Document(table), typed)
    id = document.outcome.column
    save_project(tmp_path / "p.goscl", set_scale(document, id, Nominal()))
    reopened = load_project(tmp_path / "p.goscl").document
    for each in (document, set_scale(document, id, Ignored()), replace(document, unticked=frozenset({id})), reopened):
        outcome = measure(each.table, each.outcome)
        np.testing.assert_array_equal(outcome.values, values)
        assert outcome.overall.text() == overall


def test_a_mean_date_is_a_date_and_has_no_lift(table):
    figures = measure(table, read_target(table, "day")).overall
    assert (figures.text(), figures.lift_text()) == ("2024-01-03", "–")


@pytest.mark.parametrize(
    ("typed", "message"), [("livd", "Did you mean “lived”"), ("port=Q", "Its values are: S, C"), ("port>=S", "port")]
)
def test_what_is_no_outcome_is_refused(table, typed, message):
    with pytest.raises(goscl.InputError, match=message):
        read_target(table, typed)


def test_every_offer_can_be_measured(table):
    for column in table.columns:
        for target, title in column_offers(table, column, 10).items():
            assert measure(table, target).title == title


def test_the_column_is_set_aside_kept_by_reduce_and_forgotten_once_removed(table):
    document = with_typed_outcome(Document(table), "lived")
    assert "lived" not in settle(document).context.attributes
    assert "lived" not in set_aside(goscl.Context.from_table(table), "lived")[0].attributes
    assert reduce(document).outcome == document.outcome
    assert remove_columns(document, [document.outcome.column]).outcome is None


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([outcomes.MEAN, outcomes.CATEGORIES]), st.booleans())
def test_every_way_to_a_figure_gives_that_of_the_definition(seed, kind, one_by_one):
    random = np.random.default_rng(seed)
    height = int(random.integers(1, 140))
    context = goscl.Context.from_array(random.random((height, 4)) < 0.5)
    values = np.where(random.random(height) < 0.3, NAN, random.integers(0, 3, height))
    outcome = outcomes.Outcome("y", kind, values, ("a", "b", "c") if kind == outcomes.CATEGORIES else ())

    def figure(rows):
        known = [value for value in values[rows].tolist() if not isnan(value)]
        if not known:
            return NAN
        return fmean(known) if kind == outcomes.MEAN else max(map(known.count, known)) / len(known)

    lattice = goscl.build(context)
    expected = [figure(concept.rows) for concept in lattice]
    with pytest.MonkeyPatch.context() as patch:
        if one_by_one:
            patch.setattr(outcomes, "_MOST_SWEPT_PAIRS", 0)
        np.testing.assert_allclose(outcome.of_concepts(list(lattice)).values, expected)
    np.testing.assert_allclose(outcome.of_lattice(lattice).values, expected)

    rows = lattice[len(lattice) // 2].rows
    incidence = context.incidence
    by_bit = [figure(np.intersect1d(rows, incidence.transposed.row(bit))) for bit in range(incidence.width)]
    np.testing.assert_allclose(outcome.of_bits(incidence, rows).values, by_bit)


def test_the_ramp_is_centred_on_the_table_and_lift_is_a_ratio_to_it():
    outcome = outcomes.Outcome("y", outcomes.RATE, np.array([1.0, 0, 0, 0]))
    figures = [outcome.of_rows(np.array(rows)) for rows in ([0], [0, 1, 2, 3], [1, 2])]
    assert [each.levels[0] for each in figures] == [1, 0, -1]
    assert [each.lifts[0] for each in figures] == [4, 1, 0]
