"""Edits of the table, which take time that grows with it."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt

from goscl_gui.document.document import Document
from goscl_gui.gui.jobs import FIRST_PICTURE
from goscl_gui.gui.window import Window

EDITING = "edit table"
"""The key of the job. It runs as long as any edit is waiting."""

_DIAGRAM_TAB = 0

Change = Callable[[Document, Callable[[], None]], Document]
"""Gets the document, and a function that raises if the edit is cancelled."""


class _Edit(NamedTuple):
    text: str
    change: Change
    then: Callable[[Document, Document], object] | None
    refused: Callable[[Exception], object] | None
    followers: list[Callable[[], object]]


def in_turn(window: Window, call: Callable[[], object]) -> None:
    """Call once the edits asked for so far are in the document, so that an Undo takes back the last of them."""
    edits = window.findChild(Edits)
    assert edits is not None
    edits.after_waiting(call)


def once_drawn(window: Window, call: Callable[[], object]) -> None:
    """Call once the edits asked for so far are in the diagram too."""

    def try_now() -> None:
        if window.store.is_settled:
            call()
        else:
            window.store.shown_changed.connect(try_now, Qt.ConnectionType.SingleShotConnection)

    in_turn(window, try_now)


class Edits(QObject):
    """Makes edits in the order asked. Each is in the store as soon as it is computed, before its diagram is."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: deque[_Edit] = deque()
        self.keeps_places = True
        """Off while the diagram of a new table has not been seen: grown cross by cross, it would come out crooked."""
        window.store.opened.connect(self._forget)
        window.tabs.currentChanged.connect(self._notice_diagram)

    def make(
        self,
        text: str,
        change: Change,
        then: Callable[[Document, Document], object] | None = None,
        refused: Callable[[Exception], object] | None = None,
    ) -> None:
        """Queue an edit. `then` gets the documents before and after it; without `refused`, an error is shown."""
        self._waiting.append(_Edit(text, change, then, refused, []))
        if len(self._waiting) == 1:
            self._start()

    def after_waiting(self, call: Callable[[], object]) -> None:
        if self._waiting:
            self._waiting[-1].followers.append(call)
        else:
            call()

    def _start(self) -> None:
        edit, store = self._waiting[0], self._window.store
        before = store.document

        def done(after: Document) -> None:
            if store.document is not before:
                # The diagram has been placed or changed meanwhile, which the result would take back.
                self._start()
                return
            store.edit(edit.text, after if self.keeps_places or after is before else after.laid_out(after.style.layout))
            self._next()
            if edit.then is not None:
                edit.then(before, after)

        def failed(error: Exception) -> None:
            # An Undo that was meant for this edit must not hit an earlier one.
            edit.followers.clear()
            self._next()
            (edit.refused or self._window.show_error)(error)

        self._window.jobs.start(
            EDITING, lambda job: edit.change(before, job.check), done, failed, edit.text, FIRST_PICTURE
        )

    def _next(self) -> None:
        for call in self._waiting.popleft().followers:
            call()
        if self._waiting:
            self._start()

    def _notice_diagram(self, tab: int) -> None:
        self.keeps_places |= tab == _DIAGRAM_TAB

    def _forget(self) -> None:
        self.keeps_places = True
        self._waiting.clear()
        self._window.jobs.drop(EDITING)
