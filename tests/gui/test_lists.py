"""Every list comes out of the window, by keys and by its context menu."""

import csv
import io
from dataclasses import replace

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QFontMetrics
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QStyleOptionViewItem

from goscl_gui.document.document import Bookmark
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.names import name_of
from goscl_gui.gui.analysis.concepts import ConceptsTab
from goscl_gui.gui.analysis.rules import RulesTab
from goscl_gui.gui.browser.inspector import Inspector
from goscl_gui.gui.lists.condition_texts import breaking_at_commas, with_whole_conditions
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.model.encoding import stacked
from goscl_gui.model.table import Table
from goscl_gui.sources import list_files

GUESTS = pd.DataFrame(
    {
        "name": ["=1+1", "007", "Cy", "Di", "Ed", "Flo"],
        "room": ["back", "back", "back", "front", "front", "front"],
        "meal": ["late", "early", "late", "late", "early", "early"],
        "slept": ["yes", "yes", "yes", "no", "no", "yes"],
    }
)


@pytest.fixture
def inn(user, tmp_path):
    GUESTS.to_csv(tmp_path / "inn.csv", index=False)
    user.open(tmp_path / "inn.csv")
    user.store.edit("Outcome", lambda document: with_typed_outcome(document, "slept"))
    user.wait()
    return user


def view_named(user, name):
    return next(view for view in user.window.findChildren(RowsView) if view.accessibleName() == name)


def copied():
    return list(csv.DictReader(io.StringIO(QApplication.clipboard().text()), delimiter="\t"))


def choose_from_menu(user, view, text):
    view.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    menu = next(menu for menu in view.findChildren(QMenu) if menu.isVisible())
    action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(text))
    menu.close()
    action.trigger()
    user.wait()


def test_concepts_are_exported_with_objects_stability_and_outcome(inn, tmp_path):
    inn.choose("build")
    inn.click("Build")
    inn.choose("tab.concepts")
    view = inn.window.findChild(ConceptsTab).view
    choose_from_menu(inn, view, "Export List")
    inn.name_file(tmp_path / "concepts.xlsx")
    records = pd.read_excel(tmp_path / "concepts.xlsx", engine="calamine").to_dict("records")
    assert len(records) == len(inn.store.lattice)
    late = next(record for record in records if record["conditions"] == "meal = late")
    assert (late["support"], late["share with slept"], late["outcome lift"]) == (3, 0.6667, 1)
    assert (late["objects"], late["stability low"]) == ("=1+1; Cy; Di", 0.6781)
    assert "007" in [record["objects"] for record in records]


def test_a_click_with_ctrl_selects_neighbours_and_goes_nowhere(inn, monkeypatch):
    view = view_named(inn, "More specific")
    inn.store.go_to(inn.store.context.top)
    inn.wait()
    for row in (2, 0):
        inn.click_row(view, row, modifier=Qt.KeyboardModifier.ControlModifier)
    assert inn.store.selected.support == 6
    choose_from_menu(inn, view, "Copy 2 Rows")
    assert [row["conditions"] for row in copied()] == [view.rows.cell(0, 0), view.rows.cell(2, 0)]
    choose_from_menu(inn, view, "Copy All")
    shares = {row["conditions"]: row["share with slept"] for row in copied()}
    assert (len(shares), shares["room = back"], shares["room = front"]) == (4, "1.0", "0.3333")

    monkeypatch.setattr(list_files, "MOST_COPIED_ROWS", 3)
    choose_from_menu(inn, view, "Copy All")
    assert "3 can be copied" in inn.dialog().text()


def test_a_rule_leads_to_the_outcome_and_is_copied(inn):
    inn.choose("tab.rules")
    tab = inn.window.findChild(RulesTab)
    tab.question.conclusion.setText("slept")
    inn.click("Find Rules")
    assert list(map(str, tab.listed)) == ["room = back ⇒ slept"]
    inn.click_row(tab.view, 0)
    assert inn.store.selected.phrases == ["room = back"]
    inn.press("Ctrl+C", tab.view)
    [row] = copied()
    assert (row["premise"], row["group"], row["lift"], row["share with slept"]) == ("room = back", "3", "1.5", "1.0")

    tab.question.typed.setText("meal = late -> slept")
    inn.click("Find Rules")
    assert tab.exceptions.places.tolist() == [3]


def test_every_list_with_rows_is_copied_whole(inn):
    top = name_of(inn.store.context.top)
    inn.store.edit("Bookmark", lambda document: replace(document, bookmarks=(Bookmark("=all", top, "a\tb"),)))
    inn.store.go_to(inn.store.context.concept(having=["room = back"]))
    inn.wait()
    inn.choose("feedback")
    view_named(inn, "Distribution").parent().inspect(inn.store.selected)
    inn.wait()
    lists = {}
    for view in inn.window.findChildren(RowsView):
        if view.rows.rowCount():
            view.clearSelection()
            choose_from_menu(inn, view, "Copy All")
            lists[view.accessibleName()] = copied()
            assert len(copied()) == view.rows.rowCount()
    assert {"Bookmarks", "Distribution", "Similar objects", "Weights", "More general"} <= set(lists)
    assert [(row["title"], row["note"], row["support"]) for row in lists["Bookmarks"]] == [("'=all", "a\tb", "6")]
    assert {row["share among all"] for row in lists["Distribution"]} == {"0.5"}


def painted_text(view, row, column):
    option = QStyleOptionViewItem()
    view.initViewItemOption(option)
    view.itemDelegate().initStyleOption(option, view.rows.index(row, column))
    return option.text


def test_long_lists_of_conditions_end_between_two_of_them(user):
    names = [f"column number {k}" for k in range(40)]
    user.open(Table.from_crosses(stacked([list(range(40)), []], 40), ["full", "bare"], names))
    user.choose("tab.concepts")
    concepts, neighbours = view_named(user, "Concepts"), view_named(user, "More specific")
    user.wait(lambda: concepts.rows.rowCount() and concepts.rows.text(1, 3).strip())
    for view, row, column in ((concepts, 1, 3), (neighbours, 0, 0)):
        *shown, end = painted_text(view, row, column).replace("\N{NO-BREAK SPACE}", " ").strip().split(", ")
        assert shown and set(shown) <= set(names) and end == "…"
    assert concepts.fontMetrics().horizontalAdvance(painted_text(concepts, 1, 3)) < concepts.columnWidth(3)
    assert neighbours.rowHeight(0) < 5 * neighbours.fontMetrics().lineSpacing()


def test_lines_break_between_conditions_or_else_before_a_sign(application):
    metrics = QFontMetrics(application.font())
    text = breaking_at_commas("a b = 1, a much longer name ≥ 2", metrics, metrics.horizontalAdvance("a b = 1, a"))
    assert text.replace("\N{NO-BREAK SPACE}", "~") == "a~b~=~1, a much longer name ≥~2"
    assert with_whole_conditions("Most have b ≥ 2.").replace("\N{NO-BREAK SPACE}", "~") == "Most have b~≥~2."


def test_columns_that_the_objects_leave_out_are_counted(user):
    user.open(Table.from_crosses(stacked([list(range(203))], 203), ["full"], [f"c{k}" for k in range(203)]))
    page = user.window.findChild(Inspector)
    page.pages.setCurrentWidget(page.objects)
    user.wait()
    assert "3 more columns not shown" in [label.text() for label in page.objects.findChildren(QLabel)]
