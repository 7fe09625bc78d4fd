from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QToolButton

from goscl_gui.gui.browser.bookmarks import Bookmarks
from goscl_gui.gui.browser.history import History
from goscl_gui.gui.browser.inspector import Inspector
from goscl_gui.gui.browser.search import SearchBox
from goscl_gui.gui.browser.views import ViewChooser
from goscl_gui.gui.state.jobs import ENGINE, FIRST_PICTURE
from goscl_gui.model.context import Context
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.table import Column, Table

BIRDS = {
    "island": (Nominal(), "Dream Dream Biscoe Biscoe Biscoe Dream"),
    "mass": (Number((4000.0, 5000.0)), "3000 4200 10000 4100 3900 5000"),
    "<b>R&D": (Binary(), "1 0 1 0 0 1"),
}


@pytest.fixture
def birds(user):
    columns = [
        Column.from_cells(m, name, cells.split(), scale) for m, (name, (scale, cells)) in enumerate(BIRDS.items())
    ]
    user.open(Table(np.arange(6, dtype=np.int32), tuple(columns), ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")))
    return user


def cells(view, column=0):
    return [view.rows.cell(row, column) for row in range(view.rows.rowCount())]


def search(user, text, enter=True):
    user.press("Ctrl+F")
    user.qtbot.keyClicks(QApplication.focusWidget(), text)
    user.press("Return") if enter else user.wait()


def on_canvas(user, keys):
    user.press(keys, user.window.tabs.widget(0))


def visible(user):
    return {concept.summary() for concept in user.store.shown.diagram.concepts}


def click_header(user, view, column):
    header = view.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 15, 8)
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    user.wait()


def open_page(user, number):
    bar = user.window.findChild(Inspector).pages.tabBar()
    user.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(number).center())
    user.wait()


def test_a_sample_opens_from_the_start_page(user):
    user.click("Comic panels")
    assert user.store.caption == "All 11 concepts"
    assert "panels" in user.window.windowTitle()


def test_keys_collapse_and_expand_both_ways_and_undo_it(user):
    user.open("sample:panels")
    search(user, "high")
    on_canvas(user, "Ctrl+K")
    assert len(visible(user)) == 5
    on_canvas(user, "Ctrl+Shift+Down")
    on_canvas(user, "Ctrl+Shift+Up")
    assert (visible(user), user.store.caption) == ({"balloon, high"}, "1 of 11 concepts shown")
    on_canvas(user, "Ctrl+Down")
    on_canvas(user, "Ctrl+Up")
    assert visible(user) == {"balloon", "balloon, high", "balloon, high, tree"}
    on_canvas(user, "Delete")
    assert user.store.shown.diagram.covers.tolist() == [False]
    for _ in range(6):
        on_canvas(user, "Ctrl+Z")
    assert user.store.caption == "All 11 concepts"


def test_search_offers_conditions_with_what_they_leave_and_combines_them(birds):
    box = birds.window.findChild(SearchBox)
    search(birds, "dream")
    assert birds.store.selected.extent == ("Ada", "Bo", "Flo")
    search(birds, "mass", enter=False)
    assert (cells(box.field.popup), cells(box.field.popup, 1)) == (
        ["mass ≥ 4000", "mass ≥ 5000"],
        ["2 objects", "1 object"],
    )
    birds.press("Down")
    birds.press("Return")
    assert birds.store.selected.extent == ("Flo",)
    birds.click("Remove island = Dream")
    assert birds.store.selected.extent == ("Cy", "Flo")


def test_search_takes_several_typed_conditions_and_joins_objects(birds):
    search(birds, "mass>=4000, island=Biscoe")
    assert birds.store.selected.extent == ("Cy", "Di")
    search(birds, "ada")
    search(birds, "Cy")
    assert birds.store.selected.phrases == ["<b>R&D"]


def test_a_condition_between_cuts_is_offered_as_a_new_cut(birds):
    search(birds, "mass >= 4150")
    birds.click("Add the Condition")
    assert birds.store.selected.extent == ("Bo", "Cy", "Flo")


def test_join_and_meet_of_the_selection(birds):
    context = birds.store.context
    pair = context.concept(having=["island=Dream", "<b>R&D"]), context.concept(having=["mass>=5000"])
    for keys, extent in (("Ctrl+J", ("Ada", "Cy", "Flo")), ("Ctrl+M", ("Flo",))):
        birds.store.select(pair)
        on_canvas(birds, keys)
        assert birds.store.selected.extent == extent


def test_the_inspector_lists_neighbours_to_filter_sort_and_click(birds):
    inspector = birds.window.findChild(Inspector)
    page = inspector.neighbours
    assert cells(page.specific, 1) == ["4", "3", "3", "3"]
    click_header(birds, page.specific, 0)
    assert cells(page.specific) == ["<b>R&D", "island = Biscoe", "island = Dream", "mass ≥ 4000"]
    birds.qtbot.keyClicks(page.typed, "bisc")
    birds.wait()
    birds.click_row(page.specific, 0)
    assert inspector.heading.text() == "3 of 6 objects (50%)"
    assert inspector.conditions.toPlainText() == "island = Biscoe"
    assert (cells(page.general), cells(page.general, 1)) == (["island = Biscoe"], ["6"])


def test_objects_sort_by_number_and_are_copied_and_exported(birds, tmp_path):
    search(birds, "biscoe")
    open_page(birds, 1)
    view = birds.find("Objects")
    click_header(birds, view, 2)
    assert cells(view) == ["Ed", "Di", "Cy"]
    birds.click_row(view, 2)
    birds.click("Copy")
    assert QApplication.clipboard().text().splitlines()[1:] == ["Cy\tBiscoe\t10000\t1"]
    birds.click("Export…")
    birds.name_file(tmp_path / "objects.csv")
    assert [line.split(",")[0] for line in (tmp_path / "objects.csv").read_text().splitlines()[1:]] == [
        "Ed",
        "Di",
        "Cy",
    ]
    birds.click("Their Concept")
    assert birds.store.selected.extent == ("Cy",)


def test_columns_show_what_sets_a_concept_apart(birds):
    search(birds, "mass>=5000")
    open_page(birds, 2)
    view = birds.find("Distribution")
    assert [view.rows.cell(1, column) for column in range(3)] == ["<b>R&D", "100%", "50%"]
    birds.click_row(view, cells(view).index("island = Dream"))
    assert birds.store.selected.extent == ("Flo",)


def test_back_forward_and_the_list_of_visits(birds):
    for text in ("dream", "mass>=4000", "mass>=5000"):
        search(birds, text)
    earlier = birds.find("Back", QToolButton).menu()
    earlier.aboutToShow.emit()
    assert [action.text() for action in earlier.actions()] == ["island = Dream, mass ≥ 4000", "island = Dream"]
    earlier.actions()[1].trigger()
    birds.wait()
    assert birds.store.selected.support == 3
    for keys, support in (("Alt+Right", 2), ("Alt+Right", 1), ("Alt+Left", 2)):
        on_canvas(birds, keys)
        assert birds.store.selected.support == support


def test_a_step_that_arrives_after_another_visit_spoils_no_visit(birds):
    trail, jobs = birds.window.findChild(History).trail, birds.window.jobs
    for text in ("dream", "mass>=5000"):
        search(birds, text)
    on_canvas(birds, "Alt+Left")
    for needs in (FIRST_PICTURE, ENGINE):
        jobs.hold(needs)
    birds.choose("forward", wait=False)
    birds.store.select([birds.store.context.top])
    meanwhile = trail.visits[-1]
    for needs in (FIRST_PICTURE, ENGINE):
        jobs.release(needs)
    birds.wait()
    assert (trail.visits[-2], trail.visits[-1].title) == (meanwhile, birds.store.selected.summary(3))


def test_a_bookmark_leads_back_and_says_when_its_condition_is_gone(birds):
    search(birds, "mass>=5000")
    on_canvas(birds, "Ctrl+D")
    birds.qtbot.keyClicks(birds.find("Title"), "Heavy")
    birds.qtbot.keyClicks(birds.find("Note"), "see table 2")
    birds.click("OK")
    panel = birds.window.findChild(Bookmarks)
    birds.choose("top")
    birds.click_row(panel.view, 0)
    assert (cells(panel.view), cells(panel.view, 1), birds.store.selected.support) == (["Heavy"], ["see table 2"], 2)
    document = birds.store.document
    island, mass, other = document.table.columns
    table = replace(document.table, columns=(island, replace(mass, scale=Number((4000.0,))), other))
    birds.store.edit("Scale", lambda document: replace(document, table=table))
    birds.wait()
    assert cells(panel.view, 1) == ["No longer a condition: mass ≥ 5000. see table 2"]


def test_the_iceberg_slider_tells_the_size_and_redraws(birds):
    chooser = birds.window.findChild(ViewChooser)
    birds.choose("show.iceberg")
    birds.press("Home", chooser.slider)
    assert chooser.forecast.text() == "1 concept"
    birds.wait(lambda: len(visible(birds)) == 1)
    chooser.support.selectAll()
    birds.qtbot.keyClicks(chooser.support, "3")
    birds.wait(lambda: len(visible(birds)) == 5)
    assert birds.store.caption.endswith("those with 3 or more objects")


def test_the_most_stable_and_the_introducers(user):
    user.open("sample:panels")
    chooser = user.window.findChild(ViewChooser)
    user.pick("Show", "First Appearances")
    assert len(visible(user)) == 9
    user.choose("show.stable")
    chooser.count.setValue(3)
    user.wait(lambda: len(visible(user)) == 3)
    assert "the most stable" in user.store.caption


def test_only_these_objects_and_back(birds):
    search(birds, "dream")
    birds.choose("only")
    assert tuple(birds.store.context.objects) == ("Ada", "Bo", "Flo")
    birds.click("All Objects")
    assert len(birds.store.context.objects) == 6


def test_a_view_too_large_offers_one_that_fits(user):
    user.open(Table.from_crosses(Context.from_array(~np.eye(40, dtype=bool)).incidence))
    user.choose("show.all")
    assert "a diagram can show" in user.dialog(QMessageBox).text()
    user.click("Show That Iceberg")
    assert len(visible(user)) == 41


def test_the_keys_of_the_diagram_and_undo_work_from_the_empty_search_box(birds):
    search(birds, "dream")
    whole = len(birds.store.shown.diagram)
    birds.press("Ctrl+Shift+Down")
    assert len(birds.store.shown.diagram) < whole
    birds.press("Ctrl+Z")
    assert len(birds.store.shown.diagram) == whole
    birds.press("Ctrl+Home")
    assert birds.store.selected == birds.store.context.top


def test_the_inspector_words_stability_and_tells_of_a_multiple_selection(birds):
    remark = birds.window.findChild(Inspector).remark
    search(birds, "mass>=5000")
    assert remark.text() == "Losing about 1 object would change it: stability 0.42 (σ = 0.250)"
    birds.store.select([birds.store.selected, birds.store.context.top])
    birds.wait()
    assert remark.text().startswith("The last of 2 selected.")


@pytest.mark.parametrize("text, extent", [("Flo", ("Flo",)), ("mass >= 5000", ("Ed", "Flo"))])
def test_a_search_survives_an_edit_that_overtakes_it(birds, text, extent):
    search(birds, text, enter=False)
    document = birds.store.document
    smaller = document.table.take(np.array([4, 5]))
    birds.store.edit("Remove", lambda document: replace(document, table=replace(smaller, columns=smaller.columns[:1])))
    birds.press("Return")
    assert birds.store.selected.extent == extent
