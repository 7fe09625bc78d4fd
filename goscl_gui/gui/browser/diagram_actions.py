"""The actions that grow, prune and move about the diagram."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from goscl_gui.diagram.views.too_many import TooManyNodesError
from goscl_gui.diagram.views.view import NESTED
from goscl_gui.document.document import Document
from goscl_gui.document.edits import visible_concepts
from goscl_gui.document.shown import Shown
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.questions import ask
from goscl_gui.model.concept import Concept
from goscl_gui.wording import counted

Change = Callable[[Shown, Sequence[Concept]], Document]

_CHANGES: tuple[tuple[str, str, int, str, Change], ...] = (
    ("expand.down", "Add More &Specific", 100, "Ctrl+Down", partial(visible_concepts.expand, downwards=True)),
    ("expand.up", "Add More &General", 101, "Ctrl+Up", partial(visible_concepts.expand, downwards=False)),
    ("collapse.down", "Collapse Be&low", 102, "Ctrl+Shift+Down", partial(visible_concepts.collapse, downwards=True)),
    ("collapse.up", "Collapse &Above", 103, "Ctrl+Shift+Up", partial(visible_concepts.collapse, downwards=False)),
    ("hide", "&Hide", 200, "Delete", visible_concepts.hide),
    ("keep.below", "Keep Only What Is Below", 201, "", partial(visible_concepts.keep_only, below=True, above=False)),
    ("keep.above", "Keep Only What Is Above", 202, "", partial(visible_concepts.keep_only, below=False, above=True)),
    (
        "keep.both",
        "&Keep Only What Is Above or Below",
        203,
        "Ctrl+K",
        partial(visible_concepts.keep_only, below=True, above=True),
    ),
)
_TIPS = {
    "expand.down": "Show the next smaller concepts (the successors)",
    "expand.up": "Show the next larger concepts (the predecessors)",
}


def install(window: Window, canvas: QWidget) -> None:
    """Add the actions that grow, prune and move about the diagram."""
    store = window.store

    def apply(text: str, change: Change) -> None:
        selection = store.selection
        store.reshape(text.replace("&", ""), lambda shown: change(shown, selection))

    def can_change(grows: bool) -> bool:
        """Growing turns the Focus view into a diagram. There is nothing in it to prune. A nested one is whole."""
        if store.shown.nesting is not None:
            return False
        return bool(store.selection) and (grows or store.shown.focus is None)

    for id, text, rank, keys, change in _CHANGES:
        run = partial(apply, text, change)
        shortcuts = (keys,) if keys else ()
        enabled = partial(can_change, grows=id.startswith("expand"))
        window.commands.add(
            ActionSpec(id, text, "Lattice", rank, run, shortcuts, _TIPS.get(id, ""), enabled=enabled, scope=canvas)
        )

    def go_to_bound(upper: bool) -> None:
        context = store.context
        selection = store.selection
        store.go_to(lambda now: (context.join if upper else context.meet)(selection))

    def narrow(concept: Concept | None) -> None:
        store.reshape(
            "Only These Objects" if concept else "All Objects",
            lambda shown: visible_concepts.only_objects(shown, concept),
        )

    def several() -> bool:
        return len(store.selection) > 1

    def can_narrow() -> bool:
        return (
            store.is_settled and store.selected is not None and 0 < store.selected.support < len(store.context.objects)
        )

    on_canvas = partial(ActionSpec, menu="Lattice", scope=canvas)
    window.commands.add(
        on_canvas(
            "join",
            "Go to What They Share (&Join)",
            menu="Go",
            rank=300,
            run=partial(go_to_bound, True),
            keys=("Ctrl+J",),
            enabled=several,
            tip="The most specific concept above all that are selected",
        ),
        on_canvas(
            "meet",
            "Go to Their Overlap (&Meet)",
            menu="Go",
            rank=301,
            run=partial(go_to_bound, False),
            keys=("Ctrl+M",),
            enabled=several,
            tip="The most general concept below all that are selected",
        ),
        ActionSpec("top", "Go to &Top", "Go", 302, lambda: store.go_to(lambda c: c.top), ("Ctrl+Home",)),
        ActionSpec("bottom", "Go to Bottom", "Go", 303, lambda: store.go_to(lambda c: c.bottom), ("Ctrl+End",)),
        on_canvas(
            "only",
            "&Only These Objects",
            rank=210,
            run=lambda: narrow(store.selected),
            enabled=can_narrow,
            tip="Draw the lattice of the selected concept's objects alone",
        ),
        ActionSpec(
            "everyone",
            "All Objects",
            "Lattice",
            211,
            partial(narrow, None),
            enabled=lambda: store.document.only is not None,
        ),
    )

    def tell_of_filter() -> None:
        window.notices.withdraw("only")
        if store.shown.document.only is not None:
            whole = counted(store.document.table.height, "object")
            text = f"The lattice is that of {len(store.context.objects):,} of the table's {whole}."
            window.notices.post("only", text, {"All Objects": partial(narrow, None)})

    def refuse(error: Exception) -> None:
        if isinstance(error, TooManyNodesError):
            text = "Leave Those Out" if error.instead.kind == NESTED else "Show That Iceberg"
            instead = partial(store.reshape, text, lambda shown: shown.document.viewing(error.instead))
            ask(window, str(error), {text: instead})
        else:
            window.show_error(error)

    store.context_changed.connect(tell_of_filter)
    store.failed.connect(refuse)
