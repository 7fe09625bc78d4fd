"""Choosing sides, sharing a scale, merging, renaming, and asking for a condition that a scale lacks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QInputDialog, QListWidget, QTableView

from goscl_gui.model.schema import schema_of
from tests.gui.test_browser import search
from tests.gui.test_table_files import conditions, preview

CONTROL = Qt.KeyboardModifier.ControlModifier
SWITCH = "Conditions on both sides"


@pytest.fixture
def survey(tmp_path):
    path = tmp_path / "survey.csv"
    rows = [
        "name,fun,easy,pet,done",
        "Al,Agree,Disagree,cat,yes",
        "Bo,Strongly agree,Neutral,dog,no",
        "Cy,Neutral,Agree,fox,no",
    ]
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


@pytest.fixture
def panel(user, survey):
    preview(user, survey)
    user.click("Open")
    user.choose("panel.attributes")
    return user.find("Attributes", QTableView)


def flip(user):
    user.qtbot.keyClick(user.find(SWITCH), Qt.Key.Key_Space)
    user.wait()


def click_item(user, view, row, modifier=Qt.KeyboardModifier.NoModifier):
    place = view.visualItemRect(view.item(row)).center()
    user.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, place)


def test_the_switch_turns_sides_in_the_preview_and_in_the_panel(user, survey):
    preview(user, survey)
    assert user.find(SWITCH).isChecked()
    flip(user)
    user.click("Open")
    user.choose("panel.attributes")
    assert conditions(user)[:2] == ["fun ≥ Agree", "fun ≥ Strongly agree"]
    assert "not done" not in conditions(user)
    flip(user)
    assert {"fun ≤ Agree", "not done"} <= set(conditions(user))
    user.choose("undo")
    assert not user.find(SWITCH).isChecked()


def test_columns_that_are_selected_in_the_preview_get_one_scale(user, survey):
    preview(user, survey)
    user.click_row(user.find("Columns"), 0)
    user.click_row(user.find("Columns"), 1, modifier=CONTROL)
    user.pick("Scale", "ordinal: at least a level")
    user.pick("Scale", "ordinal: at most")
    user.click("Open")
    fun, easy, *_ = schema_of(user.store.document.table)["columns"].values()
    levels = ["Disagree", "Neutral", "Agree", "Strongly agree"]
    assert fun == easy == {"kind": "ordinal", "levels": levels, "direction": "down"}


def test_levels_are_merged_and_reversed_in_several_columns_at_once(user, panel):
    user.click_row(panel, 0)
    user.click_row(panel, 1, modifier=CONTROL)
    user.press("Return", panel)
    user.click("Reverse")
    assert user.find("Conditions", QComboBox).currentText() == "at most a level"
    user.click("Reverse")
    levels = user.find("Levels, lowest first", QListWidget)
    click_item(user, levels, 2)
    click_item(user, levels, 3, CONTROL)
    user.click("Merge")
    user.click("OK")
    assert conditions(user)[:4] == [
        f"{name} ≥ {level}" for name in ("fun", "easy") for level in ("Neutral", "Agree or Strongly agree")
    ]


def test_categories_are_merged_and_split(user, panel):
    user.click_row(panel, 2)
    user.press("Return", panel)
    categories = user.find("Categories", QListWidget)
    click_item(user, categories, 2, CONTROL)
    user.click("Merge")
    user.click("OK")
    assert user.store.context.concept(having="pet = cat or fox").extent == ("Al", "Cy")
    user.press("Return", panel)
    user.click("Split")
    user.click("OK")
    assert "pet = fox" in conditions(user)


def test_a_column_is_renamed_from_the_context_menu(user, panel):
    user.click_row(panel, 2)
    next(action for action in panel.actions() if action.text() == "&Rename…").trigger()
    user.dialog(QInputDialog).setTextValue("animal")
    user.click("OK")
    assert "animal = cat" in conditions(user)
    assert schema_of(user.store.document.table)["columns"]["pet"]["name"] == "animal"


@pytest.mark.parametrize(("typed", "extent"), [("not done", ("Bo", "Cy")), ("fun = Agree", ("Al",))])
def test_a_condition_that_the_scale_lacks_is_added_from_the_search_box(user, panel, typed, extent):
    flip(user)
    search(user, typed)
    user.click("Add the Condition")
    assert user.store.selected.extent == extent


def test_the_preview_offers_alpha_cuts_for_many_degrees(user, tmp_path):
    path = tmp_path / "degrees.csv"
    path.write_text("name,warm\n" + "".join(f"day {k},{k / 20}\n" for k in range(20)), encoding="utf-8")
    preview(user, path)
    user.click("Use α-Cuts")
    user.click("Open")
    assert conditions(user) == ["warm ≥ 0.25", "warm ≥ 0.5", "warm ≥ 0.75", "warm ≥ 1"]
