import numpy as np
import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QTableView

from goscl_gui.gui.scale_editor.histogram import Histogram
from goscl_gui.gui.scale_editor.order_picture import OrderPicture
from goscl_gui.gui.scale_editor.pages import PAGES
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.registry import KINDS
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.table import Column, Table
from tests.document.contents import content_of

LEFT = Qt.MouseButton.LeftButton
SQUARES = [str(n * n) for n in range(21)]


def open_editor(user, cells, scale):
    user.open(Table(np.arange(len(cells), dtype=np.int32), (Column.from_cells(0, "c", cells, scale),)))
    user.choose("panel.attributes")
    user.press("Return", user.find("Attributes", QTableView))
    return user.dialog()


def scale_of(user):
    user.click("OK")
    assert user.dialog() is None
    return user.store.shown.table.columns[0].scale


def conditions(dialog):
    rows = dialog.conditions.rows
    return {rows.cell(row, 0): int(rows.cell(row, 1)) for row in range(rows.rowCount())}


def test_cuts_are_dragged_added_and_removed_and_the_size_follows(user):
    dialog = open_editor(user, SQUARES, Number((100.0,)))
    histogram = user.find("Histogram with cuts", Histogram)

    def at(number):
        return QPoint(round(histogram.x_of(number)), 80)

    assert dialog.size_label.text() == "The lattice: 2 concepts"
    user.qtbot.mousePress(histogram, LEFT, pos=at(100))
    user.qtbot.mouseMove(histogram, at(201))
    user.qtbot.mouseRelease(histogram, LEFT, pos=at(201))
    for number in (50, 300):
        user.qtbot.mouseClick(histogram, LEFT, pos=at(number))
    user.wait()
    assert conditions(dialog) == {"c ≥ 50": 13, "c ≥ 200": 6, "c ≥ 300": 3}
    assert dialog.size_label.text() == "The lattice: 4 concepts (was 2)"
    user.qtbot.mouseClick(histogram, Qt.MouseButton.RightButton, pos=at(50))
    user.find("Direction", QComboBox).setCurrentIndex(1)
    assert scale_of(user) == Number((200.0, 300.0), "down")
    user.choose("undo")
    assert user.store.shown.table.columns[0].scale == Number((100.0,))


def test_cuts_are_set_by_keys(user):
    open_editor(user, ["1", "2", "3", "4", "5"], Interval((2.0, 5.0)))
    histogram = user.find("Histogram with cuts", Histogram)
    for key in ("Right", "Up", "Delete", "+"):
        user.press(key, histogram)
    assert scale_of(user) == Interval((2.0, 3.0))


def test_quantiles_equal_widths_and_typed_cuts(user):
    dialog = open_editor(user, SQUARES, Interval(()))
    user.find("Number of levels").setValue(2)
    user.click("Equal Widths")
    assert conditions(dialog) == {"c ≥ 200": 6, "c < 200": 15}
    user.click("Quantiles")
    assert sorted(conditions(dialog).values()) == [10, 11]
    typed = user.find("Cuts")
    typed.selectAll()
    user.qtbot.keyClicks(typed, "30; many")
    user.press("Return", typed)
    assert "“many” does not suit the column" in dialog.problem.text()
    typed.selectAll()
    user.qtbot.keyClicks(typed, "30, 2.5")
    user.press("Return", typed)
    assert user.store.shown.table.columns[0].scale == Interval((2.5, 30.0))


def test_dates_are_read_the_other_way_round(user):
    open_editor(user, ["1/2/2024", "3/2/2024"], Interval((), Notation(dates="dmy")))
    user.pick("Spelling", "Dates like 12/31/2024")
    user.wait()
    scale_of(user)
    assert user.store.context.concept(objects=["2"]).phrases == ["c = 2024-03-02"]


def test_levels_are_put_in_order(user):
    dialog = open_editor(user, ["oak", "ash", "elm", "elm"], Nominal())
    user.click("Ordinal")
    levels = user.find("Levels, lowest first", QListWidget)
    levels.model().moveRow(QModelIndex(), 2, QModelIndex(), 0)
    user.wait()
    assert conditions(dialog) == {"c ≥ ash": 3, "c = elm": 2, "c = oak": 1, "c ≤ ash": 2}
    user.find("Conditions", QComboBox).setCurrentText("at least a level")
    user.click("Reverse")
    levels.setCurrentRow(0)
    user.click("Move Down")
    assert scale_of(user) == Ordinal(("ash", "elm", "oak"))


def test_an_order_that_is_no_lattice_is_explained_drawn_and_mended(user):
    dialog = open_editor(user, ["a", "b", "c"], Nominal())
    user.click("Lattice")
    user.find("Order").setPlainText("none < a, b\na < c")
    user.wait()
    assert "no lattice: “b” and “c” have nothing above them both" in dialog.problem.text()
    assert sorted(user.find("Diagram of the order", OrderPicture).completion.names) == [
        [],
        ["a"],
        ["b"],
        ["c"],
        ["none"],
    ]
    user.click("OK")
    assert dialog.isVisible()
    user.click("Add the Needed Elements")
    assert set(scale_of(user).covers) == {("none", "a"), ("none", "b"), ("a", "c"), ("b", "new 1"), ("c", "new 1")}


def test_a_separator_is_chosen_for_sets(user):
    open_editor(user, ["p q", "q"], Ignored())
    user.click("Set")
    user.find("Separator").setText(" ")
    assert scale_of(user) == Subsets(separator=" ")
    assert user.store.context.top.intent == {"c": ["q"]}


@pytest.mark.parametrize("cells", [[], ["", "?"], ["7", "7"], ["-1e308", "1e308", "1e-300"], ["<b>a</b>", "b, c"]])
def test_every_kind_can_be_tried_on_any_column_and_cancelled(user, cells):
    dialog = open_editor(user, cells, Nominal())
    assert PAGES.keys() == KINDS.keys()
    for kind in KINDS:
        user.click(kind.title())
        assert dialog.problem.isVisible() != bool(dialog.size_label.text())
        for histogram in filter(Histogram.isVisible, dialog.findChildren(Histogram)):
            user.qtbot.mouseClick(histogram, LEFT)
            user.press("Left", histogram)
        dialog.grab()
    user.click("Cancel")
    assert user.store.undo_stack.count() == 0


def test_a_schema_is_saved_and_loaded(user, tmp_path):
    open_editor(user, SQUARES, Number((100.0,), "down"))
    user.click("Ignore")
    saved = content_of(user.store.document)["columns"]
    user.window.commands["schema.save"].trigger()
    user.name_file(tmp_path / "mine.toml")
    assert scale_of(user) == Ignored()
    user.choose("schema.load")
    user.name_file(tmp_path / "mine.toml")
    assert content_of(user.store.shown.document)["columns"] == saved
