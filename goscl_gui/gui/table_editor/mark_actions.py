"""The actions that mark the table, and Reduce, which shows what it would remove before it does."""

from functools import partial

from PySide6.QtCore import QObject

from goscl_gui.document.document import Document
from goscl_gui.document.edits import clarify_reduce
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.table_editor.marks import Marks, reduction_in_words
from goscl_gui.gui.table_editor.table_page import TablePage, removed
from goscl_gui.gui.widgets.questions import ask

_JOB = "marks"
_ARROWS = "arrows"
_REDUCIBLE = "reducible"
_ACTIONS = {
    _ARROWS: ("Show Arrow Relations", "Mark where an object or a condition is maximal among those that lack the other"),
    _REDUCIBLE: ("Mark Reducible", "Strike out the objects and attributes that the lattice's shape does not need"),
}


class MarkActions(QObject):
    """Keeps the marks that are switched on in step with the table, while that is in sight."""

    def __init__(self, window: Window, page: TablePage) -> None:
        super().__init__(page)
        self._window = window
        self._page = page
        self._wanted: set[str] = set()
        self._marked: Document | None = None
        window.store.opened.connect(self._wanted.clear)
        window.store.document_changed.connect(self._follow)
        page.appeared.connect(self._follow)
        tip = "Remove all objects and attributes that the lattice's shape does not need, after showing which"
        reduce = partial(window.store.when_edited, self._offer_to_reduce)
        window.commands.add(ActionSpec("table.reduce", "&Reduce", "Table", 301, reduce, tip=tip))
        for kind, (text, tip) in _ACTIONS.items():
            toggle = partial(self._toggle, kind)
            is_on = partial(self._wanted.__contains__, kind)
            window.commands.add(ActionSpec(f"table.{kind}", text, "Table", 310, toggle, tip=tip, checked=is_on))

    def _toggle(self, kind: str) -> None:
        self._wanted ^= {kind}
        self._marked = None
        if kind in self._wanted:
            self._page.bring_up()
        self._follow()

    def _follow(self) -> None:
        if not self._window.store.is_open:
            return
        document = self._window.store.document
        if self._marked is not None and document.has_context_of(self._marked):
            return
        self._window.jobs.drop(_JOB)
        self._page.grid.show_marks(None)
        self._page.grid.make_room_for_arrows(_ARROWS in self._wanted)
        self._marked = document if self._wanted and self._page.isVisible() else None
        if self._marked is None:
            return
        work = partial(Marks.of, document, _ARROWS in self._wanted, _REDUCIBLE in self._wanted)

        def done(marks: Marks) -> None:
            self._page.grid.show_marks(marks)
            if marks.reduction is not None and len(marks.reduction) == 0:
                self._window.say("No object or attribute is reducible.")

        def failed(error: Exception) -> None:
            self._wanted.clear()
            self._window.show_error(error)

        self._window.jobs.start(_JOB, lambda job: work(), done, failed, "Marking the table")

    def _offer_to_reduce(self) -> None:
        document = self._window.store.document

        def work(job: Job) -> tuple[Marks, str]:
            marks = Marks.of(document, with_arrows=False, with_reduction=True)
            return marks, reduction_in_words(marks.reduction) if marks.reduction else ""

        def done(found: tuple[Marks, str]) -> None:
            marks, question = found
            if self._window.store.document.table is not document.table:
                self._offer_to_reduce()
            elif not question:
                self._window.say("There is nothing to remove.")
            else:
                self._wanted.add(_REDUCIBLE)
                self._marked = None if _ARROWS in self._wanted else document
                self._page.bring_up()
                self._page.grid.show_marks(marks)
                self._follow()
                ask(self._window, question, {"Remove Them": self._reduce})

        self._window.jobs.start("reduce", work, done, text="Finding what is reducible")

    def _reduce(self) -> None:
        self._wanted.discard(_REDUCIBLE)
        self._page.edit("Reduce", clarify_reduce.reduce, lambda *pair: self._window.say(removed(*pair)))
