"""The cuts that an outcome suggests."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from goscl_gui.analysis.outcomes.cuts import OutcomeAlong
from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, RATE, Outcome
from goscl_gui.model.scales.number import Number
from goscl_gui.model.table import Column, Table

AGES = np.arange(1200) % 60


def along(values, kind=RATE, ages=AGES, categories=()):
    column = Column.from_cells(0, "age", ["" if np.isnan(age) else str(age) for age in ages], Number(()))
    table = Table(np.arange(len(ages), dtype=np.int32), (column,))
    return OutcomeAlong.of_column(table, table.numbers(column), Outcome("y", kind, values.astype(float), categories))


def test_planted_steps_are_found_in_both_directions_whatever_is_missing():
    values = ((AGES < 7) | (AGES >= 43)).astype(float)
    values[::11] = np.nan
    found = along(values, ages=np.where(np.arange(len(AGES)) % 13, AGES, np.nan))
    assert found.suggested_cuts() == {"up": (7, 43), "down": (6, 42)}
    assert found.figures(np.array([0, 7, 43, 60])).values.tolist() == [1, 0, 1]


def test_one_huge_number_draws_no_cut():
    values = np.random.default_rng(0).normal(size=len(AGES)) + 3 * (AGES >= 30)
    values[1] = 1e9
    assert along(values, MEAN).suggested_cuts()["up"] == (30,)


def test_noise_is_seldom_cut():
    random = np.random.default_rng(0)
    assert sum(bool(along(random.random(len(AGES)) < 0.3).suggested_cuts()["up"]) for _ in range(100)) <= 10
    assert along(np.ones(len(AGES))).suggested_cuts()["up"] == ()


def test_categories_are_compared_by_pearsons_statistic():
    values = np.random.default_rng(0).integers(3, size=100).astype(float)
    found = along(values, CATEGORIES, AGES[:100], ("a", "b", "c"))
    [statistic], freedom = found._chi_squares(values, np.array([40]))
    expected = chi2_contingency([np.bincount(part.astype(int)) for part in (values[:40], values[40:])])
    assert (statistic, freedom) == (pytest.approx(expected.statistic), expected.dof)
