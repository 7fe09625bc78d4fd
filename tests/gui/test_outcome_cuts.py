"""Cuts that suit the outcome, from the scale editor to the findings that rest on them."""

import numpy as np
import pytest
from PySide6.QtWidgets import QTableView

from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.gui.findings.tab import FindingsTab
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.table import Column, Table


@pytest.fixture
def editor(user):
    place = np.arange(600)
    age = place % 60
    is_upper = place // 60 % 2 == 1
    columns = (
        Column.from_cells(0, "age", map(str, age), Interval((20.0, 40.0))),
        Column.from_cells(1, "upper", np.where(is_upper, "x", "").tolist(), Binary()),
        Column.from_cells(2, "saved", np.where((age < 7) | is_upper, "x", "").tolist(), Binary()),
    )
    user.open(Table(place.astype(np.int32), columns))
    user.store.edit("Outcome", lambda document: with_typed_outcome(document, "saved"))
    user.wait()
    user.choose("panel.attributes")
    user.press("Return", user.find("Attributes", QTableView))
    return user.dialog()


def findings(user):
    user.choose("tab.findings")
    return user.window.findChild(FindingsTab).view.found


def test_findings_on_a_suggested_cut_are_exploratory_and_stay_so(user, editor, tmp_path):
    assert user.find("Suggested cuts").text().endswith(": 7")
    user.click("Add Them")
    user.click("OK")
    assert user.store.document.table.columns[0].scale.cuts == (7, 20, 40)
    found = findings(user)
    assert {finding.name: finding.is_exploratory for finding in found}["upper"] is False
    [children] = [finding for finding in found if finding.support == 70]
    assert "Exploratory" in children.sentence
    assert "exploratory" in found.remark
    save_project(tmp_path / "ship.goscl", user.store.document)
    assert load_project(tmp_path / "ship.goscl").document.question == user.store.document.question


def test_a_recipe_that_ignores_the_outcome_gives_ordinary_findings(user, editor):
    user.click("Use Instead")
    assert editor.page.histogram.cuts == (7,)
    user.click("Quantiles")
    user.click("OK")
    assert not user.store.document.question.tuned
    assert "exploratory" not in findings(user).remark
