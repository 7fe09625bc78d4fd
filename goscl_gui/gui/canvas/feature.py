"""The Diagram tab, with its actions and its part of the toolbar."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence

from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.quantities import offers
from goscl_gui.diagram.style import MOST_LINES, SUPPORT, Style
from goscl_gui.document.edits.appearance import reset_labels, restyle
from goscl_gui.gui.canvas import paper_actions
from goscl_gui.gui.canvas.canvas import Canvas
from goscl_gui.gui.canvas.export_dialog import ExportDialog, SheetMaker, copy_diagram, sheet_maker
from goscl_gui.gui.canvas.mouse_and_keys import Handling
from goscl_gui.gui.canvas.print_diagram import print_diagram
from goscl_gui.gui.focus import feature as focus
from goscl_gui.gui.nested.page import NestedPage
from goscl_gui.gui.nested.pane import NestedPane
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.covers import cover
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.column_dialog import ColumnDialog
from goscl_gui.gui.widgets.questions import present
from goscl_gui.render.export.registry import FORMATS
from goscl_gui.wording import alternatives

_Key = QKeySequence.StandardKey
_ZOOM_STEP = 1.25

_LABELS = {
    "auto": ("&Automatic", "Cards for a part of a lattice, and reduced labels for a whole one"),
    "reduced": ("&Reduced", "Each condition at its highest node, and each object at its lowest"),
    "full": ("&Full", "All conditions and objects at every node"),
    "counts": ("&Counts", "The conditions, and how many objects each concept has"),
    "none": ("&None", "No labels"),
}
_LINES = {lines: (f"Up to {lines} Names", "") for lines in (1, 3, Style.lines, 12, MOST_LINES)} | {1: ("One Name", "")}
_COLOURS = {
    "none": ("The &Outcome", "If there is one, blue is below the whole table's figure and red above it"),
    SUPPORT: ("&Support", "How many objects each concept has"),
}
_SIZES = {
    "none": ("&Nothing", ""),
    SUPPORT: ("&Support", "How many objects each concept has"),
    "column": ("A &Column…", "A column's mean, or the share that meets a condition, among each concept's objects"),
}
_DRAGS = {
    "alone": ("The Node &Alone", "Dragging moves one node"),
    "below": ("With All &Below It", "Dragging moves a node and all that is more specific"),
    "additive": ("Keeping &Parallels", "Dragging turns the directions of a node's conditions in the whole diagram"),
}


def install(window: Window) -> Canvas:
    """Add the Diagram tab, and return it."""
    canvas = Canvas(window.store, window.jobs)
    handling = Handling(canvas, window.commands)
    window.add_tab(canvas, "Diagram")
    focus.install(window, canvas)
    nested = NestedPage(window)
    cover(window, canvas, nested, lambda: window.store.shown.nesting is not None)
    window.store.opened.connect(lambda: window.tabs.setCurrentWidget(canvas))
    window.store.opened.connect(canvas.setFocus)
    _add_viewing(window, canvas, nested.pane)
    _add_styling(window, canvas)
    _add_choices(
        window,
        "drag",
        "Style/Dragging",
        240,
        _DRAGS,
        lambda: handling.mode,
        lambda mode: handling.choose(mode, handling.snaps),
    )
    window.commands.add(
        ActionSpec(
            "drag.snap",
            "&Snap to the Grid",
            "Style/Dragging",
            300,
            lambda: handling.choose(handling.mode, not handling.snaps),
            checked=lambda: handling.snaps,
        )
    )
    _add_exporting(window, canvas)
    paper_actions.install(window)
    return canvas


def _add_exporting(window: Window, canvas: Canvas) -> None:
    def with_sheet(use: Callable[[Window, SheetMaker], object]) -> Callable[[], None]:
        return lambda: window.store.when_drawn(lambda: use(window, sheet_maker(window, canvas.stage)))

    window.commands.add(
        ActionSpec(
            "export.diagram",
            "&Export Diagram…",
            "File/Export",
            200,
            with_sheet(lambda window, make: present(ExportDialog(window, make))),
            ("Ctrl+E",),
            f"Save the diagram as {alternatives([format.name for format in FORMATS.values()])}",
        ),
        ActionSpec(
            "print.diagram",
            "&Print Diagram…",
            "File",
            290,
            with_sheet(print_diagram),
            (_Key.Print,),
            "Print the diagram on one page",
        ),
        ActionSpec(
            "copy.diagram",
            "Copy &Diagram",
            "Edit",
            150,
            with_sheet(copy_diagram),
            ("Ctrl+Shift+C",),
            "Put the diagram on the clipboard as a picture",
        ),
    )
    window.commands.add_menu_tool("File/Export", "Export the diagram, a report, the table or a list", 600)


def _add_viewing(window: Window, canvas: Canvas, nested: NestedPane) -> None:
    def spec(id: str, text: str, rank: int, run: Callable[[], object], *keys: Any, **rest: Any) -> ActionSpec:
        return ActionSpec(id, text, "View", rank, run, keys, **{"enabled": is_in_sight, **rest})

    def is_in_sight() -> bool:
        return _is_in_sight(window, canvas)

    def is_flat() -> bool:
        return is_in_sight() and window.store.shown.nesting is None

    def zoomed() -> Canvas | NestedPane:
        return canvas if window.store.shown.nesting is None else nested

    window.commands.add(
        spec("zoom.in", "Zoom &In", 100, lambda: zoomed().zoom_by(_ZOOM_STEP), _Key.ZoomIn, "Ctrl+="),
        spec("zoom.out", "Zoom &Out", 101, lambda: zoomed().zoom_by(1 / _ZOOM_STEP), _Key.ZoomOut),
        spec("zoom.fit", "&Fit in Window", 102, lambda: zoomed().fit(), "Ctrl+0", tip="Show the whole diagram"),
        spec(
            "zoom.printed",
            "&Printed Size",
            103,
            canvas.zoom_to_print,
            "Ctrl+9",
            tip="Show it as it is exported",
            enabled=is_flat,
        ),
        spec(
            "minimap",
            "&Minimap",
            104,
            lambda: canvas.show_minimap(not canvas.has_minimap),
            enabled=is_flat,
            checked=lambda: canvas.has_minimap,
        ),
    )


def _add_styling(window: Window, canvas: Canvas) -> None:
    store = window.store
    commands = window.commands

    store.draft_replaced.connect(canvas.fit_next)

    def lay_out(layout: str | None = None) -> None:
        store.when_edited(canvas.fit_next)
        store.edit("Lay Out", lambda document: document.laid_out(layout or document.style.layout))

    def get(field: str) -> Any:
        return getattr(store.document.style, field)

    def put(field: str, value: Any) -> None:
        subject = "Labels" if field == "lines" else field.replace("_", " ").title()
        store.edit(f"Change {subject}", lambda document: restyle(document, **{field: value}))

    layouts = {name: (layout.title, layout.tip) for name, layout in LAYOUTS.items()}
    _add_choices(window, "layout", "Style/Layout", 200, layouts, partial(get, "layout"), lay_out)
    _add_choices(window, "labels", "Style/Labels", 210, _LABELS, partial(get, "labels"), partial(put, "labels"))
    _add_choices(
        window, "lines", "Style/Labels/Length of Lists", 300, _LINES, partial(get, "lines"), partial(put, "lines")
    )
    commands.add(
        ActionSpec(
            "layout.again",
            "Lay Out A&gain",
            "Style/Layout",
            300,
            lay_out,
            ("Ctrl+L",),
            "Place all nodes afresh",
            enabled=partial(_has_nodes, window),
        ),
        ActionSpec(
            "empty.bottom",
            "&Empty Bottom",
            "Style",
            235,
            lambda: put("empty_bottom", not get("empty_bottom")),
            tip="Draw the bottom of a whole lattice even if it has no objects",
            enabled=partial(_has_nodes, window),
            checked=partial(get, "empty_bottom"),
        ),
        ActionSpec(
            "labels.reset",
            "Put &Back Moved Labels",
            "Style/Labels",
            310,
            lambda: store.edit("Put Back Labels", reset_labels),
            enabled=lambda: store.document.label_offsets,
        ),
    )

    def get_shading(role: str) -> str:
        return {"": "none", SUPPORT: SUPPORT}.get(get(role), "column")

    def put_shading(role: str, choice: str) -> None:
        if choice == "column":
            present(ColumnDialog(window, "Size by a Column", offers, partial(put, role)))
        else:
            put(role, choice.removeprefix("none"))

    for rank, role, choices in ((220, "colour", _COLOURS), (230, "size", _SIZES)):
        menu = f"Style/{role.title()} By"
        _add_choices(window, role, menu, rank, choices, partial(get_shading, role), partial(put_shading, role))
    tip = "The diagram's layout, labels, colours and sizes"
    commands.add_menu_tool("Style", tip, 310, partial(_is_in_sight, window, canvas))


def _is_in_sight(window: Window, canvas: Canvas) -> bool:
    return window.tabs.currentWidget() is canvas and _has_nodes(window)


def _has_nodes(window: Window) -> bool:
    """Tell whether there is a diagram to zoom and style. The Focus view has one size and one look."""
    return window.store.shown.focus is None


def _add_choices(
    window: Window,
    name: str,
    menu: str,
    rank: int,
    choices: Mapping[Any, tuple[str, str]],
    get: Callable[[], object],
    put: Callable[[Any], object],
) -> None:
    """Add an action for each value, with its text and tip, of which the present one is ticked."""
    for place, (value, (text, tip)) in enumerate(choices.items()):
        is_present = partial(lambda own: get() == own, value)
        window.commands.add(
            ActionSpec(
                f"{name}.{value}",
                text,
                menu,
                rank + place,
                partial(put, value),
                tip=tip,
                enabled=partial(_has_nodes, window),
                checked=is_present,
                exclusive=True,
            )
        )
