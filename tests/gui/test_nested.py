"""The nested view and the actions for a paper, by clicks and keys."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent

from goscl_gui.gui.nested.shelves import INNER, OUTER, UNUSED
from goscl_gui.sources.clipboard import table_from_text
from tests.gui.lists import right_click

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def pane(user):
    user.open("sample:quadrilaterals")
    user.choose("show.nested")
    return user.find("Nested diagram")


def listed(user, title):
    shelf = user.find(title)
    return [shelf.item(row).text() for row in range(shelf.count())]


def place_of(pane, node):
    return pane.camera.map(QPointF(*pane.plan.scene.points[node])).toPoint()


def test_a_column_is_dragged_or_keyed_to_another_part_and_that_is_undone(user, pane):
    before = listed(user, OUTER), listed(user, INNER)
    inner = user.find(INNER)
    user.click_row(inner, 0)

    class Drop(QDropEvent):
        def source(self):
            return inner

    data = QMimeData()
    user.find(OUTER).dropEvent(Drop(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    user.wait()
    assert (listed(user, OUTER), listed(user, INNER)) == (before[0] + before[1][:1], before[1][1:])
    assert pane.plan.nesting is user.store.shown.nesting
    user.click_row(inner, 0)
    user.press("Delete", inner)
    assert listed(user, UNUSED) == before[1][1:2]
    user.choose("undo")
    user.choose("undo")
    assert (listed(user, OUTER), listed(user, INNER)) == before


def test_a_list_of_columns_always_has_a_menu_which_moves_the_chosen_one(user, pane):
    before = listed(user, OUTER), listed(user, INNER)
    inner = user.find(INNER)
    menu = right_click(inner)
    assert [(entry.text(), entry.isEnabled()) for entry in menu.actions()] == [
        (f"Move to {OUTER}", False),
        (f"Move to {UNUSED}", False),
    ]
    menu.close()
    user.click_row(inner, 0)
    menu = right_click(inner)
    user.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    user.wait()
    assert (listed(user, OUTER), listed(user, INNER)) == (before[0] + before[1][:1], before[1][1:])


def test_a_click_selects_and_a_double_click_zooms_into_the_box_and_out(user, pane):
    diagram = user.store.shown.diagram
    kite = user.store.context.concept(["kite"])
    node = diagram.node_of[kite]
    user.qtbot.mouseClick(pane, LEFT, pos=place_of(pane, node))
    assert user.store.selection == (kite,)
    assert "perpendicular diagonals" in pane.tip_at(QPointF(place_of(pane, node)))
    user.qtbot.mouseDClick(pane, LEFT, pos=place_of(pane, node))
    user.wait()
    assert pane.plan.outer_nodes == [user.store.shown.nesting.pair_of[kite][0]]
    user.press("Escape", pane)
    assert len(pane.plan.outer_nodes) == len(user.store.shown.nesting.outer)
    user.store.select([kite])
    user.press("Up", pane)
    assert user.store.selected > kite
    zoom = pane.camera.m11()
    user.choose("zoom.in")
    assert pane.camera.m11() > zoom


def test_it_says_which_columns_to_drop_and_drops_them(user):
    rows = ["\t".join("" if g == m else "X" for m in range(6)) for g in range(6)]
    user.open(table_from_text("\n".join(["\ta\tb\tc\td\te\tf", *(f"g{g}\t{row}" for g, row in enumerate(rows))])).table)
    user.choose("show.nested")
    user.click_row(user.find(OUTER), 0)
    user.press("Return", user.find(OUTER))
    assert user.find("Advice").text() == "To make it readable, leave out a."
    user.click("Leave Out")
    assert listed(user, UNUSED) == ["a"]


def test_the_numbered_list_matches_the_exported_diagram(user, tmp_path):
    user.open("sample:panels")
    user.choose("labels.numbers")
    user.choose("export.numbered")
    user.name_file(tmp_path / "list.tex")
    subject = user.window.tabs.widget(0).stage.printed.subject
    number = subject.numbers[subject.diagram.node_of[user.store.context.concept(having="high")]]
    assert f"{number} & 1, 4 & balloon, high" in (tmp_path / "list.tex").read_text("utf-8")
