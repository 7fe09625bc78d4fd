"""Choosing an outcome in the window, and the lists that then show it."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QMessageBox, QTableView, QToolButton

import goscl_gui as goscl
from goscl_gui.document.edits.scales import set_scale
from goscl_gui.document.edits.visible_concepts import tick
from goscl_gui.gui.analysis.rules import RulesTab
from goscl_gui.gui.browser.bookmarks import Bookmarks
from goscl_gui.gui.browser.inspector import Inspector
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.model.scales.ignored import Ignored

PEOPLE = """name,sex,deck,fare,lived
Ann,f,upper,80,yes
Bea,f,upper,60,yes
Cat,f,lower,10,yes
Dot,f,lower,,no
Eli,m,upper,40,yes
Fox,m,upper,20,no
Gus,m,lower,8,no
Hal,m,lower,6,?
"""


@pytest.fixture
def people(user, tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(PEOPLE, encoding="utf-8")
    user.open(path)
    return user


def column(user, name):
    return user.store.document.table.labelled_columns()[name]


def untick(user, name):
    user.store.edit("Untick", lambda document: tick(document, {column(user, name).id}))
    user.wait()


def pick(user, entry):
    menu = user.find("Outcome", QToolButton).menu()
    menu.popup(QPoint(0, 0))
    action = next(action for action in menu.actions() if action.text().replace("&", "") == entry)
    user.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    user.wait()


def rows(view):
    model = view.rows
    return [[model.cell(row, k) for k in range(model.columnCount())] for row in range(model.rowCount())]


def click_header(user, view, section):
    header = view.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(section) + header.sectionSize(section) // 2, header.height() // 2)
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    user.wait()


def test_the_toolbar_chooses_a_column_which_is_set_aside_until_there_is_no_outcome(people):
    pick(people, "lived")
    assert people.find("Outcome", QToolButton).text() == "Outcome: lived"
    assert "lived" not in people.store.context.attributes
    assert people.store.shown.outcome.overall.text() == "57%"
    pick(people, "No Outcome")
    assert people.store.shown.outcome is None
    assert "lived" in people.store.context.attributes
    people.choose("undo")
    assert people.store.shown.outcome.name == "lived"


def test_a_typed_condition_needs_no_cut_and_survives_unticking_and_a_change_of_scale(people):
    people.choose("outcome.choose")
    people.qtbot.keyClicks(people.find("Find a column", QLineEdit), "fare > 15")
    people.wait()
    people.click("OK")
    untick(people, "fare")
    people.store.edit("Scale", lambda document: set_scale(document, column(people, "fare").id, Ignored()))
    people.wait()
    outcome = people.store.shown.outcome
    assert (outcome.title, outcome.overall.text()) == ("Share with fare > 15", "57%")


def test_the_context_menu_of_a_column_makes_it_the_outcome(people):
    people.choose("panel.attributes")
    view = people.find("Attributes", QTableView)
    view.setFocus()
    view.setCurrentIndex(view.model().index(2, 0))
    assert people.window.commands["table.outcome"] in view.actions()
    people.choose("table.outcome")
    assert people.store.shown.outcome.title == "Mean fare"
    assert people.dialog(QMessageBox) is None


def test_the_neighbours_show_and_sort_by_the_outcome(people):
    untick(people, "fare")
    pick(people, "lived")
    view = people.find("More specific", RowsView)
    click_header(people, view, 3)
    listed = rows(view)
    assert ["sex = f", "4", "50%", "75%", "1.31×"] in listed
    assert ["sex = m", "4", "50%", "33%", "0.58×"] in listed
    assert [row[3] for row in listed] == ["33%", "33%", "75%", "75%"]
    click_header(people, view, 3)
    assert [row[3] for row in rows(view)] == ["75%", "75%", "33%", "33%"]


def test_the_concepts_sort_by_the_outcome_with_those_that_have_none_last(people):
    untick(people, "fare")
    pick(people, "lived")
    people.store.set_lattice(goscl.build(people.store.context))
    people.choose("tab.concepts")
    people.pick("Sort by", "lived")
    figures = [row[4] for row in rows(people.find("Concepts", RowsView))]
    assert figures == ["100%", "75%", "75%", "57%", "50%", "50%", "33%", "33%", "0%", "–"]


def test_the_rules_sort_by_the_outcome_of_their_group(people):
    pick(people, "lived")
    people.choose("tab.rules")
    people.pick("Sort by", "lived")
    tab = people.window.findChild(RulesTab)
    outcome = people.store.shown.outcome
    figures = [outcome.of_rows(rule.concepts[0].rows) for rule in tab.listed]
    assert [row[-2:] for row in rows(tab.view)] == [[each.text(), each.lift_text()] for each in figures]
    rates = [each.values[0] for each in figures if each.known[0]]
    assert len(set(rates)) > 1
    assert rates == sorted(rates, reverse=True)


def test_bookmarks_and_conditions_show_the_outcome(people):
    pick(people, "fare")
    people.store.go_to(people.store.context.concept(having="sex=f"))
    people.wait()
    people.choose("bookmark")
    people.click("OK")
    assert rows(people.window.findChild(Bookmarks).view)[0][1:4] == ["50%", "50", "1.56×"]
    pages = people.window.findChild(Inspector).pages
    pages.setCurrentIndex(2)
    people.window.findChild(Inspector).parentWidget().bring_up()
    people.wait()
    people.pick("Order of the conditions", "Highest outcome")
    assert rows(people.find("Distribution", RowsView))[0] == ["deck = upper", "50%", "50%", "70", "2.19×"]
