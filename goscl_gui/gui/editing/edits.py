"""Edits of the table, which take time that grows with it."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from goscl_gui.document.document import Document
from goscl_gui.gui.jobs import FIRST_PICTURE
from goscl_gui.gui.window import Window

EDITING = "edit table"
"""The key of the job. It runs as long as any edit is waiting."""

Change = Callable[[Document, Callable[[], None]], Document]
"""Gets the document, and a function that raises if the edit is cancelled."""


class _Edit(NamedTuple):
    text: str
    change: Change
    then: Callable[[Document, Document], object] | None
    refused: Callable[[Exception], object] | None


class Edits(QObject):
    """Makes edits in the order asked. Each is in the store as soon as it is computed, before its diagram is."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: deque[_Edit] = deque()
        window.store.opened.connect(self._forget)

    def make(
        self,
        text: str,
        change: Change,
        then: Callable[[Document, Document], object] | None = None,
        refused: Callable[[Exception], object] | None = None,
    ) -> None:
        """Queue an edit. `then` gets the documents before and after it; without `refused`, an error is shown."""
        self._waiting.append(_Edit(text, change, then, refused))
        if len(self._waiting) == 1:
            self._start()

    def _start(self) -> None:
        edit, store = self._waiting[0], self._window.store
        before = store.document

        def done(after: Document) -> None:
            if store.document is not before:
                # The diagram has been placed or changed meanwhile, which the result would take back.
                self._start()
                return
            store.edit(edit.text, after)
            self._next()
            if edit.then is not None:
                edit.then(before, after)

        def failed(error: Exception) -> None:
            self._next()
            (edit.refused or self._window.show_error)(error)

        self._window.jobs.start(
            EDITING, lambda job: edit.change(before, job.check), done, failed, edit.text, FIRST_PICTURE
        )

    def _next(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._start()

    def _forget(self) -> None:
        self._waiting.clear()
        self._window.jobs.drop(EDITING)
