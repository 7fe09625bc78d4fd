import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMessageBox, QTableView

from goscl_gui.document.edits.visible_concepts import only_objects
from goscl_gui.document.shown import settle
from goscl_gui.gui.table_editor.grid import Grid
from goscl_gui.gui.table_editor.grid_cells import GridModel
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.table import Column, Table
from tests.document.contents import cells_of, content_of

LEFT = Qt.MouseButton.LeftButton


def animals():
    columns = (
        Column.from_cells(0, "has fur", ["yes", "no", "yes"], Binary()),
        Column.from_cells(1, "size", ["small", "small", "large"], Ordinal(("small", "large"))),
        Column.from_cells(2, "legs", ["4", "2", "4"], Number((4.0,))),
    )
    return Table(np.arange(3, dtype=np.int32), columns, ("red fox", "barn owl", "brown bear"))


def open_grid(user, source):
    user.open(source)
    user.choose("tab.table")
    return user.find("Table", Grid)


def type_into(user, grid, row, column, text):
    grid.setCurrentIndex(grid.model().index(row, column))
    user.press("F2", grid)
    editor = user.find("Cell", QLineEdit)
    user.qtbot.keyClicks(editor, text)
    user.qtbot.keyClick(editor, Qt.Key.Key_Return)
    user.wait()


def places(store):
    return {
        tuple(c.phrases): tuple(at) for c, at in zip(store.shown.diagram.concepts, store.shown.positions, strict=True)
    }


def listed(view):
    return [view.model().index(row, 0).data() for row in range(view.model().rowCount())]


def test_a_new_table_is_crossed_by_clicks_and_keys(user):
    user.choose("new")
    grid = user.find("Table", Grid)
    user.click_row(grid, 0, 1)
    user.press("Down", grid)
    user.press("Space", grid)
    assert [row[1] for row in cells_of(user.store.document.table)] == ["X", "X", "", "", ""]
    assert user.store.context.concept(having=["attribute 2"]).extent == ("object 1", "object 2")
    assert len(user.store.shown.diagram) == 3
    user.press("Delete", grid)
    assert user.store.context.crosses == 1


def test_a_click_on_a_box_in_a_selected_row_sets_one_cross(user):
    user.choose("new")
    grid = user.find("Table", Grid)
    grid.selectRow(0)
    user.click_row(grid, 0, 1)
    assert user.store.context.crosses == 1


def test_edits_that_come_faster_than_they_are_drawn_all_count(user):
    user.choose("new")
    grid = user.find("Table", Grid)
    for _ in range(5):
        user.qtbot.keyClick(grid, "x")
        user.qtbot.keyClick(grid, Qt.Key.Key_Down)
        user.qtbot.keyClick(grid, Qt.Key.Key_Right)
    user.wait()
    assert cells_of(user.store.shown.table) == np.where(np.eye(5), "X", "").tolist()
    assert (len(user.store.shown.diagram), user.store.size.concepts, user.store.undo_stack.count()) == (7, 7, 5)


def test_a_typed_value_reaches_the_diagram_and_moves_no_cut(user):
    grid = open_grid(user, animals())
    type_into(user, grid, 1, 2, "100")
    assert user.store.context.top.intent == {"legs": 4}
    assert user.store.document.table.columns[2].scale == Number((4.0,))
    assert grid.currentIndex().row() == 2


def test_one_enter_takes_a_suggested_value(user):
    grid = open_grid(user, animals())
    grid.setCurrentIndex(grid.model().index(0, 1))
    user.qtbot.keyClick(grid, "l")
    suggestions = user.find("Cell", QLineEdit).completer().popup()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        user.qtbot.keyClick(suggestions, key)
    user.wait()
    assert (user.store.document.table.columns[1].cell(0), grid.currentIndex().row()) == ("large", 1)


def test_a_value_outside_its_scale_can_be_corrected_or_added(user):
    grid = open_grid(user, animals())
    type_into(user, grid, 0, 1, "medium")
    assert "“medium” is not among the levels small, large" in user.dialog(QMessageBox).text()
    assert user.store.undo_stack.count() == 0
    user.click("Correct It")
    editor = user.find("Cell", QLineEdit)
    assert editor.text() == "medium"
    user.qtbot.keyClick(editor, Qt.Key.Key_Return)
    user.wait(lambda: user.dialog(QMessageBox))
    user.click("Add the Level")
    assert user.store.context.concept(having=["size>=medium"]).extent == ("red fox", "brown bear")


def test_blocks_are_copied_cut_and_pasted(user):
    grid = open_grid(user, animals())
    user.click_row(grid, 1, 1)
    user.click_row(grid, 2, 2, Qt.KeyboardModifier.ShiftModifier)
    user.press("Ctrl+X", grid)
    assert QGuiApplication.clipboard().text() == "small\t2\nlarge\t4\n"
    user.click_row(grid, 2, 1)
    user.press("Ctrl+V", grid)
    expected = [["yes", "small", "4"], ["no", "", ""], ["yes", "small", "2"], ["no", "large", "4"]]
    assert cells_of(user.store.shown.table) == expected


def test_cells_with_a_header_fill_a_new_table(user):
    user.choose("new")
    QGuiApplication.clipboard().setText("name\tcolour\tflies\nbarn owl\twhite\tx\nred fox\tred\t\nelk\tred\t\n")
    user.press("Ctrl+V")
    assert user.store.context.concept(having=["colour=red"]).extent == ("red fox", "elk")


def test_rows_and_columns_are_added_renamed_moved_and_removed(user):
    grid = open_grid(user, animals())
    user.click_row(grid, 0, 1)
    for keys, name in (("Ctrl+Return", "Shift+F2"), ("Ctrl+Shift+Return", "Ctrl+F2")):
        user.press(keys, grid)
        user.press(name, grid)
        user.qtbot.keyClicks(user.find("Name"), "two words")
        user.press("Return")
        user.press("Escape")
    for keys in ("Alt+Shift+Down", "Alt+Shift+Down", "Alt+Shift+Left", "Space"):
        user.press(keys, grid)
    context = user.store.context
    assert context.objects == ("red fox", "barn owl", "brown bear", "two words")
    assert context.attributes == ("has fur", "two words", "size", "legs")
    assert context.concept(having=["two words"]).extent == ("two words",)
    user.press("Ctrl+Delete", grid)
    user.press("Ctrl+Shift+Delete", grid)
    assert cells_of(user.store.shown.table) == cells_of(animals())


def test_a_column_is_moved_by_dragging_its_header(user):
    header = open_grid(user, animals()).horizontalHeader()
    start, end = (QPoint(header.sectionPosition(k) + header.sectionSize(k) - 12, 10) for k in (0, 2))
    user.qtbot.mousePress(header.viewport(), LEFT, pos=start)
    for at in ((start + end) / 2, end):
        user.qtbot.mouseMove(header.viewport(), at)
    user.qtbot.mouseRelease(header.viewport(), LEFT, pos=end)
    user.wait()
    assert user.store.context.attributes == ("size", "legs", "has fur")
    assert [header.logicalIndex(k) for k in range(3)] == [0, 1, 2]


def test_concepts_that_survive_an_edit_keep_their_places(user):
    grid = open_grid(user, "sample:panels")
    before = places(user.store)
    for row in range(5):
        grid.selectRow(row)
        user.choose("table.object.remove")
        after = places(user.store)
        assert 4 < len(after) < len(before)
        assert after.items() <= before.items()
        user.choose("undo")


@pytest.mark.parametrize("view", ["overview", "chosen"])
def test_drawing_goes_on_while_every_column_and_row_is_deleted(user, view):
    grid = open_grid(user, animals())
    if view == "chosen":
        user.store.select([user.store.context.top])
        user.choose("collapse.down")
        user.choose("expand.down")
    for action in ["table.attribute.remove"] * 2 + ["table.object.remove"] * 3 + ["table.attribute.add"]:
        user.choose("tab.table")
        user.choose(action)
        user.choose("tab.diagram")
        assert user.store.is_settled
        assert not user.window.grab().isNull()
    assert (grid.model().rowCount(), len(user.store.shown.diagram), user.dialog()) == (0, 1, None)


def test_any_run_of_edits_is_undone_and_redone(user):
    grid, random = open_grid(user, "sample:panels"), np.random.default_rng(7)
    specs = user.window.commands.specs
    actions = [id for id in specs if id.startswith("table.") and not id.endswith(("rename", "scale", "names", "copy"))]
    actions += ["collapse.down", "expand.down", "layout.layered", "labels.full"]
    QGuiApplication.clipboard().setText("x\t\n\tx\n")
    history = {0: content_of(user.store.document)}
    for action in random.permutation(actions * 2):
        model, concepts = grid.model(), user.store.shown.diagram.concepts
        grid.setCurrentIndex(model.index(*random.integers(0, [model.rowCount() or 1, model.columnCount() or 1])))
        user.store.select([concepts[random.integers(len(concepts))]])
        user.window.commands[action].trigger()
        user.wait()
        history[user.store.undo_stack.index()] = content_of(user.store.document)
    assert len(history) > 15
    for action in ["undo"] * max(history) + ["redo"] * max(history):
        user.choose(action)
        assert content_of(user.store.document) == history[user.store.undo_stack.index()]
        assert cells_of(grid.cells.table) == cells_of(user.store.shown.table) == cells_of(user.store.document.table)


def test_transposing_clarifying_and_reducing(user):
    open_grid(user, "sample:panels")
    user.choose("table.transpose")
    assert user.store.context.objects == ("balloon", "wide", "high", "medium", "tree")
    user.choose("table.clarify")
    assert user.window.statusBar().currentMessage() == "There is nothing to remove."
    user.choose("table.reduce")
    assert (
        user.window.statusBar().currentMessage() == "There is nothing to remove."
        and len(user.store.shown.diagram) == 11
    )
    user.choose("new")
    user.click("Don't Save")
    user.choose("table.clarify")
    assert user.window.statusBar().currentMessage() == "Removed 4 objects and 4 attributes."


def test_lists_show_the_second_file_after_it_is_opened(user):
    grid = open_grid(user, "sample:panels")
    user.choose("panel.attributes")
    user.find("Filter attributes").setText("tree")
    user.choose("tab.diagram")
    assert open_grid(user, animals()) is grid
    assert listed(user.find("Attributes", QTableView)) == ["has fur", "size", "legs"]
    assert listed(grid) == ["yes", "no", "yes"]
    assert grid.model().headerData(1, Qt.Orientation.Vertical) == "barn owl"


def test_attributes_are_ticked_filtered_and_singled_out(user):
    user.open(animals())
    user.choose("panel.attributes")
    view = user.find("Attributes", QTableView)
    user.qtbot.mouseClick(view.viewport(), LEFT, pos=QPoint(10, view.rowViewportPosition(1) + view.rowHeight(1) // 2))
    user.wait()
    assert user.store.context.attributes == ("has fur", "legs")
    user.press("Space", view)
    user.click("Only This")
    assert user.store.context.attributes == ("size",)
    user.qtbot.keyClicks(user.find("Filter attributes"), "FUR")
    user.click("All")
    assert (listed(view), user.store.context.attributes) == (["has fur"], ("has fur", "size"))


def test_only_what_is_on_screen_is_looked_at(user, monkeypatch):
    height, some = 200_000, np.arange(0, 50, dtype=np.int32)
    columns = tuple(Column(m, f"c{m}", Nominal(), ("", "a"), some, 0 * some + 1) for m in range(300))
    grid, calls = open_grid(user, Table(np.arange(height, dtype=np.int32), columns)), []
    for name in ("flags", "data", "headerData"):
        method = getattr(GridModel, name)
        monkeypatch.setattr(GridModel, name, lambda *given, method=method: calls.append(0) or method(*given))
    for step in (grid.selectAll, lambda: grid.selectColumn(2), lambda: grid.selectRow(1), grid.scrollToBottom):
        step()
        grid.grab()
    assert 0 < len(calls) < 10_000


def test_numbers_typed_into_a_new_column_become_conditions(user):
    user.choose("new")
    grid = user.find("Table", Grid)
    type_into(user, grid, 0, 0, "4")
    user.click("Change the Scale to Number")
    for row, text in enumerate(["2", "0", "6", "4"], 1):
        type_into(user, grid, row, 0, text)
    assert user.store.document.table.columns[0].scale == Number((2, 4, 6))


def test_a_new_table_is_laid_out_afresh_until_its_diagram_is_seen(user):
    user.choose("new")
    grid = user.find("Table", Grid)
    for row, column in ((0, 0), (0, 1), (1, 0), (2, 2), (1, 2)):
        user.click_row(grid, row, column)
    document = user.store.document
    assert document.positions.tolist() == settle(document.laid_out("auto")).positions.tolist()
    before = places(user.store)
    user.choose("tab.diagram")
    user.choose("tab.table")
    user.click_row(grid, 3, 2)
    user.click_row(grid, 3, 3)
    assert places(user.store)[("attribute 3",)] == before[("attribute 3",)]


def test_what_is_being_typed_stays_with_its_column_when_that_is_moved(user):
    grid = open_grid(user, animals())
    grid.setCurrentIndex(grid.model().index(0, 2))
    user.qtbot.keyClick(grid, "7")
    user.choose("table.attribute.left")
    assert cells_of(user.store.document.table)[0] == ["yes", "7", "small"]


def test_an_undo_waits_for_the_edits_before_it(user):
    user.choose("new")
    grid = user.find("Table", Grid)
    user.press("x", grid)
    for key in (Qt.Key.Key_Right, "x"):
        user.qtbot.keyClick(grid, key)
    user.window.commands["undo"].trigger()
    for key in (Qt.Key.Key_Right, "x"):
        user.qtbot.keyClick(grid, key)
    user.wait()
    assert cells_of(user.store.shown.table)[0] == ["X", "", "X", "", ""]


def test_rows_that_the_lattice_leaves_out_are_marked(user):
    grid = open_grid(user, animals())
    user.store.edit(
        "Only", lambda document: only_objects(user.store.shown, user.store.context.concept(having=["has fur"]))
    )
    user.wait()
    assert [grid.cells.is_idle(row, grid.cells.table.columns[0]) for row in range(3)] == [False, True, False]


def test_a_new_object_is_added_last_and_inserted_after_the_selected_cell(user):
    grid = open_grid(user, animals())
    user.click("Add Object")
    user.click_row(grid, 0, 1)
    user.choose("table.object.add")
    assert user.store.document.table.names == ("red fox", "object 5", "barn owl", "brown bear", "object 4")


def test_the_keys_that_move_in_the_grid_leave_the_diagram_alone(user):
    grid = open_grid(user, animals())
    for keys, cell in (("Ctrl+End", (2, 2)), ("Ctrl+Home", (0, 0)), ("Ctrl+Down", (1, 0))):
        user.press(keys, grid)
        assert (grid.currentIndex().row(), grid.currentIndex().column(), user.store.selection) == (*cell, ())
