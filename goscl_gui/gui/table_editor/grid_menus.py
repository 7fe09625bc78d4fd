"""The context menus of the grid and its headers."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtWidgets import QHeaderView

from goscl_gui.gui.shell.actions import Actions
from goscl_gui.gui.table_editor.grid import Grid
from goscl_gui.gui.widgets.controls import context_menu

_CELL_MENU = ("cut", "copy", "paste", "clear", "toggle", "")
_OBJECT_MENU = ("object.add", "object.rename", "object.remove", "")
_ROWS_MENU = ("sort.up", "sort.down", "filter", "unfilter", "")
_ATTRIBUTE_MENU = ("scale", "outcome", "attribute.add", "attribute.rename", "attribute.remove")


def offer_menus(grid: Grid, commands: Actions) -> None:
    """Give the cells and both headers their menus."""

    def pop_up(part: Grid | QHeaderView, ids: tuple[str, ...], at: QPoint) -> None:
        if isinstance(part, QHeaderView) and (place := part.logicalIndexAt(at)) >= 0:
            _select(grid, part.orientation(), place)
        commands.refresh()
        menu = context_menu(grid, ())
        for id in ids:
            if id:
                menu.addAction(commands[f"table.{id}"])
            else:
                menu.addSeparator()
        menu.popup(part.viewport().mapToGlobal(at))

    for part, ids in (
        (grid, (*_CELL_MENU, *_ROWS_MENU, *_OBJECT_MENU, *_ATTRIBUTE_MENU)),
        (grid.horizontalHeader(), (*_ROWS_MENU, *_ATTRIBUTE_MENU)),
        (grid.verticalHeader(), _OBJECT_MENU),
    ):
        part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        part.customContextMenuRequested.connect(partial(pop_up, part, ids))
    grid.header(True).menu_requested.connect(grid.header(True).customContextMenuRequested)


def _select(grid: Grid, orientation: Qt.Orientation, place: int) -> None:
    """Select the column or row whose header was clicked, unless it is among several whole ones that are."""
    model = grid.cells
    touched = grid.touched
    if orientation == Qt.Orientation.Horizontal:
        if model.table.columns[place].id not in touched.columns or len(touched.rows) < model.rowCount():
            grid.selectColumn(place)
        current = grid.currentIndex().siblingAtColumn(place)
        grid.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
    elif not np.isin(model.row_ids[place], touched.rows) or len(touched.columns) < model.columnCount():
        grid.selectRow(place)
