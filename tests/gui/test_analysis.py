from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from goscl_gui.analysis.stability import stability_of
from goscl_gui.gui.analysis.concepts import ConceptsTab
from goscl_gui.gui.analysis.feedback import FeedbackPanel
from goscl_gui.gui.analysis.rules import RulesTab
from goscl_gui.gui.browser.inspector import Inspector
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table
from tests.oracle import random_matrix


def cells(view, column):
    return [view.rows.cell(row, column) for row in range(view.rows.rowCount())]


def type_into(user, name, text):
    field = user.find(name)
    field.setFocus()
    field.selectAll()
    user.qtbot.keyClicks(field, text)
    user.press("Return")


def click_header(user, view, column):
    header = view.horizontalHeader()
    place = QPoint(header.sectionViewportPosition(column) + 15, 5)
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.wait()


def table_of(matrix):
    return Table.from_crosses(Context.from_array(matrix).incidence)


def open_concepts(user, source):
    user.open(source)
    user.wait(lambda: user.store.lattice)
    user.choose("tab.concepts")
    tab = user.window.findChild(ConceptsTab)
    user.wait(lambda: tab.view.rows.rowCount() and tab.view.rows.cell(0, 3))
    return tab


@pytest.fixture
def rules(user):
    user.open("sample:panels")
    user.choose("tab.rules")
    return user.window.findChild(RulesTab)


def test_concepts_are_sorted_by_header_and_by_keys(user):
    tab = open_concepts(user, "sample:panels")
    assert cells(tab.view, 0) == list("54222211110")
    assert cells(tab.view, 3)[:2] == ["all objects", "balloon"]
    click_header(user, tab.view, 1)
    values = sorted((stability_of(concept) for concept in user.store.lattice if concept.support), reverse=True)
    assert cells(tab.view, 1) == [*(value.describe_with_sigma() for value in values), "∞ (σ = 1)"]
    user.press("Down", tab.sorting)
    assert cells(tab.view, 2) == list("53322211110")
    click_header(user, tab.view, 2)
    assert cells(tab.view, 2) == list("01111222335")


def test_concepts_and_canvas_follow_each_other_far_down_the_list(user):
    tab = open_concepts(user, table_of(random_matrix(80, 14, 0.5)))
    user.click_row(tab.view, 700)
    user.wait(lambda: tab.view.rows.cell(700, 3))
    assert set(user.store.selected.phrases) == set(tab.view.rows.cell(700, 3).split(", "))
    assert user.store.selected in user.store.shown.diagram.node_of
    user.click("Show in Diagram")
    assert user.window.tabs.currentIndex() == 0
    user.store.go_to(concept := user.store.context.concept(having=["3"]))
    user.choose("tab.concepts")
    user.wait(lambda: tab.view.rows.cell(tab.view.currentIndex().row(), 3) == concept.summary())
    assert tab.view.viewport().rect().intersects(tab.view.visualRect(tab.view.currentIndex()))


def test_concepts_follow_an_edit(user):
    tab = open_concepts(user, "sample:panels")
    user.store.edit("Untick", lambda document: replace(document, unticked=frozenset({0, 1, 2})))
    user.wait(lambda: tab.view.rows.rowCount() == 4)
    assert tab.summary.text() == "4 concepts"


def test_an_unbuilt_lattice_offers_the_build(user):
    user.open("sample:huge")
    user.choose("tab.concepts")
    assert user.window.findChild(ConceptsTab).view.rows.rowCount() == 0
    user.click("Build Lattice…")
    assert user.dialog() is not None


def test_a_rule_shows_its_concepts_and_exceptions(user, rules):
    assert (cells(rules.view, 0)[0], cells(rules.view, 1)[0]) == ("wide, medium", "tree")
    assert cells(rules.view, 1)[-1] == "never together"
    type_into(user, "Minimum confidence", "80%")
    user.click_row(rules.view, 5)
    assert user.store.selected.summary() == "balloon"
    assert rules.exceptions.isVisible()
    assert cells(rules.exceptions.view, 0) == ["5"]
    user.press("Up", rules.view)
    user.press("Return")
    assert user.store.selected.summary() == "balloon, high"
    assert not rules.exceptions.isVisible()
    assert cells(rules.view, 5) == ["2.50"] * 4 + ["1.25", "1.00", "", ""]
    click_header(user, rules.view, 2)
    assert cells(rules.view, 2) == ["5", "2", "1", "1", "1", "1", "0", "0"]


def test_a_typed_rule_shows_its_steps_or_its_counterexamples(user, rules):
    type_into(user, "Rule to check", "tree -> balloon")
    assert (rules.view.isVisible(), cells(rules.exceptions.view, 0)) == (False, ["5"])
    type_into(user, "Rule to check", "high, tree -> balloon")
    assert (rules.exceptions.isVisible(), cells(rules.view, 0)) == (False, ["high"])
    rules.question.typed.clear()
    user.pick("Premises", "Full")
    assert "balloon, wide, high" in cells(rules.view, 0)


def test_long_rules_wrap(user, rules):
    rules.view.rows.fill(["If"], 2, lambda row, column: "word " * (1 + 70 * row))
    rules.view.stretch(0)
    user.wait(lambda: rules.view.rowHeight(1) > 1.5 * rules.view.rowHeight(0))


def test_typing_a_value_finds_what_singles_it_out(user, rules, tmp_path):
    assert QApplication.focusWidget() is rules.question.conclusion
    user.qtbot.keyClicks(rules.question.conclusion, "ball")
    user.wait()
    user.click_row(rules.question.conclusion.popup, 0)
    assert (cells(rules.view, 0), cells(rules.view, 1)) == (["high"], ["balloon"])
    assert "covers 2 of the 4 objects with balloon" in rules.summary.text()
    user.click("Export Rules…")
    user.name_file(tmp_path / "rules.csv")
    assert (tmp_path / "rules.csv").read_text(encoding="utf-8-sig").splitlines()[1:] == ["high,balloon,2,1.0,1.25,2"]
    user.store.edit("Untick", lambda document: replace(document, unticked=frozenset({0})))
    user.wait()
    assert rules.question.conclusion.text() == ""
    assert "balloon" not in cells(rules.view, 1) != []


def test_a_bad_support_is_explained_in_place(user, rules):
    type_into(user, "Minimum support", "9")
    assert "more than the table's 5 objects" in rules.view.empty_text
    assert (rules.view.rows.rowCount(), user.dialog()) == (0, None)


def test_a_search_for_rules_can_be_cancelled_and_repeated(user, rules):
    user.click("Find Rules", wait=False)
    user.window.job_bar.cancel()
    user.wait()
    assert rules.view.empty_text.startswith("Stopped")
    user.click("Find Rules")
    assert rules.view.rows.rowCount() == 7


def test_feedback_from_a_typed_name_by_keys_alone(user):
    user.open("sample:instruments")
    panel = user.window.findChild(FeedbackPanel)
    assert not panel.isVisible()
    user.press("Ctrl+Shift+F")
    user.qtbot.keyClicks(QApplication.focusWidget(), "guit")
    user.press("Return")
    first, second = cells(panel.results, 1)[:2]
    assert panel.field.text() == "guitar"
    assert {"guitar", first} <= set(user.store.selected.extent)
    assert "plucked" in cells(panel.results, 2)[0]
    shared, _, others = panel.why.toPlainText().partition(" It also has: ")
    assert "plucked" in shared and "plucked" not in others
    assert all(phrase in panel.why.toPlainText() for phrase in user.store.context.concept([first]).phrases)
    assert not any(cells(panel.weights, 2))
    for key in ("+", "-", "Space"):
        user.press(key)
    assert panel.heading.text() == "Round 2: 1 relevant, 1 not"
    assert list(zip(cells(panel.results, 0), cells(panel.results, 1), strict=True))[-2:] == [
        ("✓", first),
        ("✕", second),
    ]
    assert any(cells(panel.weights, 2))


def test_feedback_from_a_row_of_the_objects_page(user):
    user.open("sample:instruments")
    user.window.findChild(Inspector).pages.setCurrentIndex(1)
    user.wait()
    user.click_row(view := user.find("Objects"), 2)
    user.press("Ctrl+Shift+F", view)
    assert user.window.findChild(FeedbackPanel).field.text() == user.store.context.objects[2]


def test_feedback_from_the_selected_concept_by_clicks(user):
    matrix = random_matrix(80, 14, 0.5)
    user.open(table_of(matrix))
    user.store.go_to(user.store.context.concept(having=["1", "2"]))
    user.wait()
    user.choose("feedback")
    panel = user.window.findChild(FeedbackPanel)
    names = cells(panel.results, 1)
    assert matrix[np.array(names[:10], int) - 1, :2].all()
    user.click_row(panel.results, 3, 1)
    assert user.store.selected == user.store.context.concept(objects=[names[3]])
    user.click("Relevant")
    user.click("Not Relevant")
    user.click_row(panel.results, 4, 1)
    user.click("Not Relevant")
    user.click("Next Round")
    assert panel.search.marks == {int(names[3]) - 1: True}
    user.open("sample:panels")
    assert panel.results.rows.rowCount() == 0
