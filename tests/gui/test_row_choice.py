"""Sorting and filtering the Table tab, which must never make an edit land on another row."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox

from goscl_gui.document.row_choice import matching
from goscl_gui.errors import InputError
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.table import Column, Table
from tests.gui.test_table_editor import open_grid, type_into

AGE = Column.from_cells(0, "age", ["30", "9", "", "100"], Number((30.0,)))
SIZE = Column.from_cells(1, "size", ["small", "large", "medium", "small"], Ordinal(("small", "medium", "large")))
STAY = Column.from_cells(2, "stay", ["<1 year", "Long", "longer", "Long"], Nominal())


def people():
    return Table(np.arange(4, dtype=np.int32), (AGE, SIZE, STAY), ("Ann", "Bo", "Cy", "Di"))


def names(grid):
    return [grid.cells.headerData(row, Qt.Orientation.Vertical) for row in range(grid.cells.rowCount())]


def pick_in_header(user, grid, column, entry):
    header = grid.header(True)
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=header.button_of(column).center())
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(entry))
    menu.close()
    action.trigger()
    user.wait()


@pytest.mark.parametrize(
    ("column", "typed", "cells"),
    [
        (AGE, "> 9", {"30", "100"}),
        (AGE, "≥9 <100", {"9", "30"}),
        (AGE, "= 30.0", {"30"}),
        (SIZE, ">= medium", {"medium", "large"}),
        (STAY, "LONG", {"Long", "longer"}),
        (STAY, "=long", {"Long"}),
        (STAY, "<1 y", {"<1 year"}),
    ],
)
def test_a_filter_takes_a_part_of_a_cell_or_comparisons(column, typed, cells):
    assert {cell for cell, passes in zip(column.values, matching(column, typed), strict=True) if passes} == cells


def test_a_comparison_with_no_number_says_so():
    with pytest.raises(InputError, match="“old” has no place"):
        matching(AGE, "> old")


def test_sorted_and_filtered_rows_are_edited_and_copied_as_they_are_shown(user):
    grid = open_grid(user, people())
    before = user.store.document
    pick_in_header(user, grid, 0, "Sort Descending")
    assert names(grid) == ["Di", "Ann", "Bo", "Cy"]
    pick_in_header(user, grid, 1, "Filter")
    user.click("None")
    values = user.find("Values")
    assert [values.item(row).text() for row in range(3)] == ["small  (2)", "medium  (1)", "large  (1)"]
    for row in (0, 2):
        values.item(row).setCheckState(Qt.CheckState.Checked)
    user.click("OK")
    assert names(grid) == ["Di", "Ann", "Bo"]
    assert user.store.document is before

    grid.selectColumn(0)
    user.choose("table.copy")
    assert QGuiApplication.clipboard().text().split() == ["100", "30", "9"]
    user.choose("table.paste")
    assert "sorted or filtered" in user.dialog(QMessageBox).text()
    user.click("Cancel")
    type_into(user, grid, 0, 0, "1")
    assert [user.store.document.table.columns[0].cell(row) for row in range(4)] == ["30", "9", "", "1"]
    user.choose("table.object.rename")
    user.qtbot.keyClicks(user.find("Name"), "Anna")
    user.choose("table.object.append")
    assert names(grid) == ["Di", "Anna", "Bo", "object 5"]

    grid.selectAll()
    user.choose("table.object.remove")
    assert list(user.store.document.table.objects) == ["Cy"]
    assert names(grid) == []
    user.choose("undo")
    user.choose("table.unfilter")
    assert names(grid) == ["Anna", "Bo", "Cy", "Di", "object 5"]


def test_removing_the_filtered_column_shows_all_rows(user):
    grid = open_grid(user, people())
    pick_in_header(user, grid, 0, "Filter")
    user.qtbot.keyClicks(user.find("Cells to show"), "<50")
    user.click("OK")
    assert names(grid) == ["Ann", "Bo"]
    user.choose("table.attribute.remove")
    assert names(grid) == ["Ann", "Bo", "Cy", "Di"]
