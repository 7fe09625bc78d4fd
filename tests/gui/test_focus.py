"""The Focus view in the window, by clicks and by keys alone."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDockWidget

from goscl_gui.document.edits.visible_concepts import tick
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.gui.focus.cursor import ARROWS, next_spot
from goscl_gui.gui.focus.pane import FocusPane
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.table import Column, Table
from tests.oracle import random_matrix

ITEMS = ["apple", "bread", "cheese", "dates", "eggs", "fish", "grapes", "honey", "ice"]
BOUGHT = random_matrix(300, len(ITEMS), 0.5)
TOWNS = np.array(["Ash", "Birch", "Cedar"] * 100)


def shoppers():
    columns = [
        Column.from_cells(m, item, np.where(BOUGHT[:, m], "X", "").tolist(), Binary()) for m, item in enumerate(ITEMS)
    ]
    town = Column.from_cells(len(ITEMS), "town", TOWNS.tolist(), Nominal())
    return Table(np.arange(300, dtype=np.int32), (*columns, town), tuple(f"shopper {g}" for g in range(300)))


class Walker:
    def __init__(self, user):
        self.user = user
        self.store = user.store
        self.pane = user.window.findChild(FocusPane)

    @property
    def picture(self):
        self.user.wait(lambda: not self.pane.easel.is_busy)
        return self.pane.easel.painting.picture

    @property
    def path(self):
        """The chosen conditions, once the picture and the selection are seen to agree."""
        card = self.picture.card.node
        assert self.store.selection == (card.path.concept,)
        return card.path.phrases

    def rows(self):
        return {
            spot.name: spot.node.support for spot in self.picture.spots if spot.node and spot.node.role == "refinement"
        }

    def click(self, name):
        spot = next(spot for spot in self.picture.spots if spot.name.startswith(name) and spot.effect is not None)
        self.user.qtbot.mouseClick(self.pane, Qt.MouseButton.LeftButton, pos=self.pane.centre_of(spot))
        self.user.wait()

    def type(self, *keys):
        """Press keys as fast as can be, without waiting for the pictures that they ask for."""
        for key in keys:
            self.user.qtbot.keySequence(QApplication.focusWidget(), key)
        self.user.wait()


@pytest.fixture
def walker(user):
    user.window.resize(1400, 950)
    user.open(shoppers())
    return Walker(user)


def test_a_large_lattice_opens_in_focus_and_clicks_go_down_and_up(walker):
    assert walker.pane.isVisible() and walker.path == []
    assert walker.rows()["bread"] == BOUGHT[:, 1].sum()
    for name in ("bread", "town = Ash", "eggs"):
        walker.click(name)
    assert walker.path == ["bread", "town = Ash", "eggs"]
    assert walker.store.selected.support == (BOUGHT[:, 1] & BOUGHT[:, 4] & (TOWNS == "Ash")).sum()
    walker.click("without bread")
    assert walker.path == ["town = Ash", "eggs"]
    walker.click("Remove town = Ash")
    assert walker.path == ["eggs"]
    walker.click("All objects")
    assert walker.path == []


def test_a_double_click_is_one_step(walker):
    at = walker.pane.centre_of(next(spot for spot in walker.picture.spots if spot.name == "bread"))
    walker.click("bread")
    left = Qt.MouseButton.LeftButton
    QApplication.sendEvent(
        walker.pane,
        QMouseEvent(
            QEvent.Type.MouseButtonDblClick, QPointF(at), QPointF(at), left, left, Qt.KeyboardModifier.NoModifier
        ),
    )
    assert walker.path == ["bread"]


def test_keys_alone_walk_filter_pin_and_go_back(walker, user):
    user.press("Ctrl+1")
    best = next(iter(walker.rows()))
    walker.type("Down", "Return", "Down", "Down", "Return")
    first, _ = walker.path
    assert first == best
    walker.type("Up", "Return")
    assert walker.path == [first]
    walker.type("Space", "Backspace")
    assert walker.path == [] and [pin.phrases for pin in walker.store.shown.focus.pins] == [[first]]
    walker.type("c", "e", "d")
    assert list(walker.rows()) == ["town = Cedar"]
    walker.type("Return")
    assert walker.path == ["town = Cedar"] and len(walker.rows()) == len(ITEMS)
    walker.type("Left", "Return")
    assert walker.path == []


def test_the_arrow_keys_reach_everything_that_takes_a_click(walker):
    for name in ("bread", "eggs", "Pin", "fish", "honey"):
        walker.click(name)
    picture = walker.picture
    reached = [None]
    for spot in reached:
        reached += [found for key in ARROWS if (found := next_spot(picture, spot, key)) not in reached]
    assert {spot for spot in picture.spots if spot.effect is not None} <= set(reached)


def test_back_undo_search_and_bookmarks_move_the_focus(walker, user):
    for name in ("honey", "apple", "dates", "All objects"):
        walker.click(name)
    user.choose("back")
    assert walker.path == ["honey", "apple", "dates"]
    user.choose("forward")
    assert walker.path == []
    user.choose("undo")
    assert walker.path == ["honey", "apple", "dates"]
    user.choose("bookmark")
    user.press("Return")

    field = user.find("Search")
    field.setFocus()
    user.qtbot.keyClicks(field, "town = Birch")
    user.wait()
    user.press("Return")
    assert walker.path == ["town = Birch"]
    user.choose("panel.concept")
    user.find("Pages of the concept").setCurrentIndex(2)
    user.wait()
    user.click_row(user.find("Distribution"), 1)
    assert walker.path[0] == "town = Birch" and len(walker.path) == 2
    user.window.findChild(QDockWidget, "Bookmarks").bring_up()
    user.click_row(user.find("Bookmarks", QAbstractItemView), 0)
    assert sorted(walker.path) == ["apple", "dates", "honey"]


def test_the_path_outlasts_unticking_and_is_saved_with_the_pins_and_the_switch(walker, user, tmp_path):
    for name in ("honey", "Pin", "town = Ash", "apple"):
        walker.click(name)
    user.click("Next steps only")
    assert len(walker.rows()) == len(walker.store.context.successors(walker.store.selected))
    walker.store.edit("Untick", lambda document: tick(document, [len(ITEMS)]))
    assert walker.path == ["honey", "apple"]
    walker.store.edit("Tick", lambda document: tick(document, []))
    assert walker.path == ["honey", "town = Ash", "apple"]

    save_project(tmp_path / "walk.goscl", walker.store.document)
    again = load_project(tmp_path / "walk.goscl").document
    assert (again.view.kind, again.walk) == ("focus", walker.store.document.walk)
    assert again.walk.successors_only and len(again.walk.pins) == 1


def test_one_toggle_shows_the_path_and_the_pins_as_a_diagram_and_comes_back(walker, user):
    for name in ("fish", "Pin", "All objects", "honey", "apple"):
        walker.click(name)
    user.choose("focus.toggle")
    shown = walker.store.shown
    assert not walker.pane.isVisible() and np.isfinite(shown.positions).all()
    assert sorted(concept.phrases for concept in shown.diagram.concepts) == [
        [],
        ["apple", "honey"],
        ["fish"],
        ["honey"],
    ]
    user.choose("focus.toggle")
    assert walker.path == ["honey", "apple"]
    user.choose("expand.down")
    assert not walker.pane.isVisible() and len(walker.store.shown.diagram) > 4


def test_the_export_is_of_the_focus_with_its_filter(walker, user, tmp_path):
    walker.click("honey")
    user.find("Filter conditions").setText("town")
    user.choose("export.diagram")
    user.pick("Format", "JSON")
    user.click("Export…")
    user.name_file(tmp_path / "focus.json")
    nodes = json.loads((tmp_path / "focus.json").read_text("utf-8"))["nodes"]
    assert [node["role"] for node in nodes] == ["path", "focus", "refinement", "refinement", "refinement"]
    assert sorted(node["where"][-1] for node in nodes[2:]) == ["town = Ash", "town = Birch", "town = Cedar"]
