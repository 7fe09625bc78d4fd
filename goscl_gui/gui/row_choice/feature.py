"""The actions that sort and filter the Table tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from goscl_gui.document.row_choice import Filter, RowChoice
from goscl_gui.gui.row_choice.filter_dialog import FilterDialog
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import NO_KERNELS
from goscl_gui.gui.table_editor.table_page import TablePage
from goscl_gui.gui.widgets.questions import present
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.table import Column

_JOB = "sort and filter"
_RANK = 120


def install(window: Window, page: TablePage) -> None:
    """Add the actions, which go by the column of the current cell."""
    cells = page.grid.cells

    def choose(choice: RowChoice) -> None:
        table = cells.table
        if not choice.columns <= table.by_id.keys():
            return

        def done(places: Indices | None) -> None:
            if cells.table is table:
                page.show_rows(choice, places)
            else:
                choose(choice)

        window.jobs.start(_JOB, lambda job: choice.places(table), done, text="Sorting and filtering", needs=NO_KERNELS)

    def current() -> Column:
        return cells.table.columns[page.grid.currentIndex().column()]

    def sort(descending: bool) -> None:
        choose(replace(cells.choice, sorted_by=current().id, descending=descending))

    def set_filter(column: Column, wanted: Filter) -> None:
        filters = {**cells.choice.filters, column.id: wanted}
        choose(replace(cells.choice, filters={id: each for id, each in filters.items() if each != Filter()}))

    def ask_for_filter() -> None:
        column = current()
        dialog = FilterDialog(window, cells.table, column, cells.choice.filters.get(column.id, Filter()))
        dialog.accepted.connect(lambda: set_filter(column, dialog.chosen))
        window.store.opened.connect(dialog.reject)
        present(dialog)

    def add(id: str, text: str, run: Callable[[], object], tip: str, enabled: Callable[[], object]) -> None:
        window.commands.add(
            ActionSpec(f"table.{id}", text, "Table/Sort and Filter", _RANK, run, (), tip, enabled=enabled)
        )

    def has_cell() -> bool:
        return page.has_cell

    add("sort.up", "Sort &Ascending", partial(sort, False), "Show the rows by this column, least first", has_cell)
    add("sort.down", "Sort &Descending", partial(sort, True), "Show the rows by this column, greatest first", has_cell)
    add("filter", "&Filter…", ask_for_filter, "Show only the rows with some values in this column", has_cell)
    add(
        "unfilter",
        "Show All &Rows, Unsorted",
        partial(choose, RowChoice()),
        "Take back all sorting and filtering",
        lambda: page.isVisible() and cells.choice.columns,
    )
    window.store.opened.connect(lambda: window.jobs.drop(_JOB))
