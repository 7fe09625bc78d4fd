"""The undo stack, which forgets its oldest edits once they hold too much memory."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from goscl_gui.document.document import Document
from goscl_gui.document.shown import Shown
from goscl_gui.gui.state.jobs import NO_KERNELS, Job, Jobs

MAX_BYTES = 1_000_000_000
MIN_EDITS = 5


@dataclass(eq=False)
class Step:
    """A place in the history. Its document is exchanged for the settled one once that is known."""

    document: Document
    index: int = 0
    ready: Shown | None = None
    """What the document shows, if that was computed before the step was taken."""
    size: int | None = None
    """The memory that the step before holds and this one does not, once known."""


class _Edit(QUndoCommand):
    def __init__(self, text: str, go: Callable[[int], None], index: int) -> None:
        super().__init__(text)
        self._go = go
        self._index = index

    def redo(self) -> None:
        self._go(self._index)

    def undo(self) -> None:
        self._go(self._index - 1)


class UndoStack(QUndoStack):
    """Qt can limit a stack only by count, so the steps are kept here, and its commands just point at them."""

    def __init__(self, jobs: Jobs, publish: Callable[[Step], None], parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._publish = publish
        self._steps: list[Step] = []

    def restart(self, document: Document) -> Step:
        self._jobs.drop("forget")
        self._steps = [Step(document)]
        self.clear()
        return self._steps[0]

    def add(self, text: str, document: Document, ready: Shown | None) -> None:
        step = Step(document, self.index() + 1, ready)
        self._steps[step.index - self._steps[0].index :] = [step]
        self.push(_Edit(text, self._go, step.index))

    def canUndo(self) -> bool:
        return bool(self._steps) and self.index() > self._steps[0].index

    def undo(self) -> None:
        if self.canUndo():
            super().undo()

    def trim(self, shown: Step) -> None:
        """Forget the oldest of the edits before this step, if they do not fit."""
        steps = self._steps[: shown.index + 1 - self._steps[0].index]

        def work(job: Job) -> int:
            for before, step in pairwise(steps):
                if step.size is None:
                    step.size = before.document.table.bytes_beside(step.document.table)
            totals = accumulate(step.size or 0 for step in steps[:0:-1])
            return shown.index - max(MIN_EDITS, sum(total <= MAX_BYTES for total in totals))

        def done(first: int) -> None:
            if first > steps[0].index:
                self.command(first - 1).setText("")
                del self._steps[: first - steps[0].index]

        if len(steps) > MIN_EDITS + 1:
            self._jobs.start("forget", work, done, needs=NO_KERNELS)

    def _go(self, index: int) -> None:
        self._jobs.drop("forget")
        self._publish(self._steps[index - self._steps[0].index])
