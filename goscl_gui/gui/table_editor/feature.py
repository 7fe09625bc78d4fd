"""The Table tab, the Attributes panel, the scale editor, and their actions."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from goscl_gui.document.document import Document
from goscl_gui.document.edits import clarify_reduce
from goscl_gui.document.edits.rows_and_columns import new_document
from goscl_gui.document.edits.scales import set_scales, set_sides, with_schema
from goscl_gui.document.open_document import Opened, schema_from
from goscl_gui.document.scale_aids.shared_scale import pooled
from goscl_gui.gui.outcome.feature import use_as_outcome
from goscl_gui.gui.row_choice import feature as row_choice
from goscl_gui.gui.shell.actions import ActionSpec, Keys
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import NO_KERNELS
from goscl_gui.gui.state.store import Change
from goscl_gui.gui.table_editor.attributes import Attributes
from goscl_gui.gui.table_editor.mark_actions import MarkActions
from goscl_gui.gui.table_editor.name_editor import ask_for_name
from goscl_gui.gui.table_editor.side_by_side import SideBySide
from goscl_gui.gui.table_editor.table_page import TablePage, removed
from goscl_gui.gui.table_files.preview import SCHEMA_FILES
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_open, ask_file_to_write
from goscl_gui.gui.widgets.questions import present
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.schema import write_schema
from goscl_gui.model.table import Column, Table

_Key = QKeySequence.StandardKey
_SHARE_OF_WIDTH = 0.18
_POOL = "pool columns"
_SCHEMAS = {"Schema": (".toml",)}


def install(window: Window, diagram_tab: QWidget) -> None:
    """Add the Table tab, the Attributes panel and their actions to the window."""
    page = TablePage(window)
    panel = Attributes(window)
    dock = window.add_dock(
        panel, "Attributes", Qt.DockWidgetArea.LeftDockWidgetArea, shown=False, share=_SHARE_OF_WIDTH
    )
    SideBySide(window, page, diagram_tab)
    window.commands.after_typing = page.after_typing

    def edit_scale(columns: Sequence[Column]) -> None:
        document = window.store.document
        columns = columns or document.table.columns[:1]
        if len(columns) == 1:
            open_editor(document, columns, pooled(document.table, columns))
        elif columns:
            show = partial(open_editor, document, columns)
            window.jobs.start(_POOL, lambda job: pooled(document.table, columns), show, needs=NO_KERNELS)

    def open_editor(document: Document, columns: Sequence[Column], pool: Table) -> None:
        from goscl_gui.document.scale_aids.cut_advice import set_tuned_scales
        from goscl_gui.gui.scale_editor.dialog import ScaleDialog

        def apply(scale: Scale, is_tuned: bool) -> None:
            ids = [column.id for column in columns]
            change = set_tuned_scales if is_tuned else set_scales
            page.edit("Change Scale", lambda document: change(document, ids, scale))

        dialog = ScaleDialog(window, window.jobs, document, columns, pool, window.store.size)
        dialog.chosen.connect(apply)
        window.store.opened.connect(dialog.reject)
        present(dialog)

    def chosen_columns() -> list[Column]:
        if page.has_cell and not panel.view.hasFocus():
            return [page.grid.cells.table.columns[page.grid.currentIndex().column()]]
        dock.bring_up()
        return panel.selected

    def tick_listed(on: bool) -> None:
        dock.bring_up()
        panel.tick_listed(on)

    def rename() -> None:
        if (column := panel.current) is not None:
            ask_for_name(window, column, page.edit)

    def current_column() -> Column | None:
        if page.has_cell and not panel.view.hasFocus():
            return page.grid.cells.table.columns[page.grid.currentIndex().column()]
        return panel.current

    def make_outcome() -> None:
        if (column := current_column()) is not None:
            use_as_outcome(window, column.id)

    def refuse(error: Exception) -> None:
        panel.show_sides()
        window.show_error(error)

    def new() -> None:
        def begin() -> None:
            page.bring_up()
            page.keeps_places = False

        window.open_with("New table", lambda job: Opened(new_document(), "Untitled"), begin)

    panel.scale_requested.connect(edit_scale)
    panel.sides_chosen.connect(lambda sides: page.edit("Change Sides", partial(set_sides, sides=sides), refused=refuse))
    window.store.opened.connect(lambda: window.jobs.drop(_POOL))
    window.commands.add(
        ActionSpec("new", "&New Table", "File", 0, new, (_Key.New,), needs_table=False),
        ActionSpec(
            "table.scale",
            "Edit &Scale…",
            "Table",
            0,
            lambda: window.store.when_edited(lambda: edit_scale(chosen_columns())),
            ("F4",),
            "Choose how the column's values become conditions",
            enabled=lambda: window.store.document.table.columns,
        ),
        ActionSpec(
            "table.outcome",
            "&Use as Outcome",
            "Table/Outcome",
            4,
            make_outcome,
            tip="Show this column's rate, mean or commonest value on every concept",
            enabled=current_column,
        ),
    )
    renaming = QAction("&Rename…", panel.view, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
    renaming.setShortcut("F2")
    renaming.triggered.connect(rename)
    panel.view.addActions([window.commands["table.outcome"], window.commands["table.scale"], renaming])
    for id, text, run, enabled in (
        ("all", "Tick &All Listed", partial(tick_listed, True), lambda: True),
        ("none", "&Untick All Listed", partial(tick_listed, False), lambda: True),
        ("only", "Tick &Only the Selected", panel.tick_only, lambda: panel.current),
    ):
        window.commands.add(ActionSpec(f"tick.{id}", text, "Table/Tic&k Attributes", 3, run, enabled=enabled))
    panel.view.selectionModel().currentChanged.connect(window.commands.refresh)
    _add_schema_actions(window, page)
    _add_grid_actions(window, page)
    _add_whole_table_actions(window, page)
    row_choice.install(window, page)
    page.add_tools(["table.object.append", "table.attribute.append"], only_in_tab=["table.scale", "beside"])


def _add_schema_actions(window: Window, page: TablePage) -> None:
    def load(path: Path, kind: str) -> None:
        page.edit("Load Schema", lambda document: with_schema(document, schema_from(path)))

    def save(path: Path, kind: str) -> None:
        window.export_document("the schema", path, lambda document, job: write_schema(document.table, path))

    def ask_to_save() -> None:
        ask_file_to_write(window, "Save Schema", _SCHEMAS, Path(window.store.title).stem, save)

    def ask_to_load() -> None:
        ask_file_to_open(window, "Load Schema", SCHEMA_FILES, load)

    window.commands.add(
        ActionSpec("schema.load", "&Load Schema…", "Table/Schema", 6, ask_to_load),
        ActionSpec("schema.save", "Sa&ve Schema…", "Table/Schema", 7, ask_to_save),
    )


def _add_grid_actions(window: Window, page: TablePage) -> None:
    def add(
        id: str,
        text: str,
        menu: str,
        rank: int,
        run: Callable[[], object],
        *keys: Keys,
        enabled: Callable[[], object] = lambda: page.has_cell,
        icon: str = "",
    ) -> None:
        window.commands.add(ActionSpec(f"table.{id}", text, menu, rank, run, keys, "", icon, None, enabled, scope=page))

    add("cut", "Cu&t Cells", "Edit", 110, partial(page.copy, cut=True), _Key.Cut)
    add("copy", "&Copy Cells", "Edit", 111, page.copy, _Key.Copy)
    add("copy.names", "Copy Cells with &Names", "Edit", 112, partial(page.copy, with_names=True))
    add("paste", "&Paste Cells", "Edit", 113, page.paste, _Key.Paste, enabled=page.isVisible)
    add("clear", "C&lear Cells", "Edit", 114, page.clear, "Delete")
    add("toggle", "Toggle Crosse&s", "Edit", 115, page.toggle)
    for across, noun, rank, shift, renaming, rename_key, ways in (
        (False, "Object", 100, "", "Rename Ob&ject", "Shift+F2", ("Up", "Down")),
        (True, "Attribute", 110, "Shift+", "Rename Attri&bute", "Ctrl+F2", ("Left", "Right")),
    ):
        id = noun.lower()
        menu = f"Table/{noun}s"
        grow = partial(page.add, across)
        add(f"{id}.append", f"Add &{noun}", menu, rank, partial(grow, True), enabled=lambda: True, icon="add")
        add(f"{id}.add", f"Insert {noun}", menu, rank, grow, f"Ctrl+{shift}Return", enabled=lambda: True)
        # KDE and XFCE keep Ctrl+F2 for themselves.
        add(f"{id}.rename", renaming, menu, rank + 1, partial(page.rename, across), rename_key, f"Ctrl+{shift}R")
        add(f"{id}.remove", f"R&emove {noun}s", menu, rank + 2, partial(page.remove, across), f"Ctrl+{shift}Delete")
        for way, by in zip(ways, (-1, 1), strict=True):
            move = partial(page.shift, across, by)
            add(f"{id}.{way.lower()}", f"Move {noun}s {way}", menu, 300, move, f"Alt+Shift+{way}")


def _add_whole_table_actions(window: Window, page: TablePage) -> None:
    def add(name: str, change: Change, tip: str, then: Callable[[Document, Document], object] | None = None) -> None:
        run = partial(page.edit, name, change, then)
        window.commands.add(ActionSpec(f"table.{name.lower()}", f"&{name}", "Table", 300, run, tip=tip))

    def report(before: Document, after: Document) -> None:
        window.say(removed(before, after))

    add("Transpose", clarify_reduce.transpose, "Exchange the objects and attributes of a table of crosses")
    add("Clarify", clarify_reduce.clarify, "Remove objects and attributes that repeat others", report)
    MarkActions(window, page)
