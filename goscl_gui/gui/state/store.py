"""The document's store. Panels read it, edit through it and follow its signals; they never talk to each other."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from goscl_gui.document.document import Document
from goscl_gui.document.edits.focus import focus_on, focus_towards
from goscl_gui.document.edits.visible_concepts import add_concepts
from goscl_gui.document.names import carried_over
from goscl_gui.document.open_document import Opened
from goscl_gui.document.shown import Shown, settle
from goscl_gui.gui.state.edit_queue import EditQueue, Purpose, Task, Turn
from goscl_gui.gui.state.jobs import FIRST_PICTURE, LAYOUT, Job, Jobs
from goscl_gui.gui.state.on_screen import OnScreen
from goscl_gui.gui.state.undo_stack import Step, UndoStack
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.vocabulary import Condition
from goscl_gui.whole_file import Stamp

_SHOW = "show"

Change = Callable[[Document], Document]


class Store(OnScreen):
    """Holds the open document. Edits change `document` in the order asked, and `shown` follows as soon as it can."""

    opened = Signal()
    """Another file has taken the place of the last. The other signals follow."""
    renamed = Signal()
    document_changed = Signal()
    sought = Signal(object)
    """The user has gone to this visible concept, so it should be brought into sight."""
    draft_replaced = Signal()
    """The diagram that was opened as a draft has got its real layout."""
    failed = Signal(object)
    taken_back = Signal(int)
    """So many edits were undone, since their diagram was cancelled or could not be drawn."""

    def __init__(self, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(jobs, parent)
        self._queue = EditQueue(jobs, lambda: self.document, lambda: self.is_settled)
        self.undo_stack = UndoStack(jobs, self._publish, self)
        self.title = ""
        self.path: Path | None = None
        self.stamp: Stamp = None
        """Of the project file, as this window last read or wrote it."""
        self._step: Step | None = None
        self._shown_index = 0

    @property
    def is_open(self) -> bool:
        return self._step is not None

    @property
    def document(self) -> Document:
        assert self._step is not None
        return self._step.document

    @property
    def is_settled(self) -> bool:
        """Whether `shown` is that of `document`."""
        return self.is_open and self.shown.document is self.document

    @property
    def is_changing(self) -> bool:
        """Whether anything that was asked for has yet to change `document`."""
        return self._queue.holds(Purpose.EDIT, Purpose.BROWSE, Purpose.FOLLOW)

    @property
    def has_waiting_edits(self) -> bool:
        """Whether work, and not mere browsing, has yet to reach `document`."""
        return self._queue.holds(Purpose.EDIT)

    @property
    def can_undo(self) -> bool:
        return self.is_changing or self.undo_stack.canUndo()

    def open(self, opened: Opened, shown: Shown) -> None:
        self._jobs.drop(_SHOW)
        self._queue.clear()
        self._step = self.undo_stack.restart(shown.document)
        self._shown = shown
        self.selection = () if shown.focus is None else (shown.focus.concept,)
        self.size = None
        self.lattice = None
        self._shown_index = 0
        self.stamp = opened.stamp
        self.rename(opened.title, opened.path)
        if opened.lattice is not None:
            self._keep(opened.lattice)
        self.opened.emit()
        self.document_changed.emit()
        self._announce(new_context=True)
        self.selection_changed.emit()

    def replace_draft(self, document: Document) -> None:
        """Draw the document that has just been opened once more. Until then, its draft stays in sight."""
        assert self._step is not None
        self._step.document = document
        self._publish(self._step, needs=LAYOUT)
        self.when_drawn(self.draft_replaced.emit)

    def rename(self, title: str, path: Path | None) -> None:
        self.title = title
        self.path = path
        self.renamed.emit()

    def edit(self, text: str, change: Change) -> None:
        """Make an edit that is quick to compute. If the result cannot be shown, it is undone with a message."""
        self._queue.add(Turn(Purpose.EDIT, lambda: self._push(text, change(self.document))))

    def edit_in_job(
        self,
        text: str,
        change: Change,
        then: Callable[[Document, Document], object] | None = None,
        refused: Callable[[Exception], object] | None = None,
    ) -> None:
        """Make an edit whose time grows with the table. It is in `document` before its diagram is drawn.

        `then` gets the documents before and after it. Without `refused`, an error is shown.
        """

        def begin() -> Task:
            before = self.document

            def done(after: Document) -> None:
                self._push(text, after)
                if then is not None:
                    then(before, after)

            return Task(text, lambda job: change(before), done, refused or self._jobs.failed.emit)

        self._queue.add(Turn(Purpose.EDIT, begin))

    def reshape(self, text: str, change: Callable[[Shown], Document]) -> None:
        """Change which concepts are shown, in a job that is given the diagram."""
        self._browse(text, lambda shown: (change(shown), None))

    def go_to(
        self,
        target: Concept | Callable[[Context], Concept],
        via: Iterable[Concept] = (),
        path: Iterable[Condition] | None = None,
    ) -> None:
        """Select a concept and bring it into sight, adding it and `via` to the diagram where they are hidden.

        In the Focus view, the focus moves there instead. Its path keeps what it can of `path`, or else of itself.
        """
        others = tuple(via)

        def change(shown: Shown) -> tuple[Document, Concept]:
            found = [*others, target if isinstance(target, Concept) else target(shown.context)]
            found = [carried_over(shown.context, c) for c in found]
            return add_concepts(shown, found) if shown.focus is None else focus_towards(shown, found, path), found[-1]

        visible = self.shown.diagram.node_of if self.shown.focus is None else {}
        if isinstance(target, Concept) and all(c in visible for c in (target, *others)):
            self._seek(target)
        else:
            self._browse("Go to Concept", change)

    def focus_on(self, conditions: Iterable[Condition]) -> None:
        """Show the Focus view, with these conditions as its path."""
        path = tuple(conditions)
        self.reshape("Move the Focus", lambda shown: focus_on(shown.document, path))

    def undo(self) -> None:
        """Take back the last thing asked for. Browsing that has not been drawn yet is simply dropped."""
        if not self._queue.withdraw_last(Purpose.BROWSE):
            self.if_accepted(self.undo_stack.undo)

    def redo(self) -> None:
        self.if_accepted(self.undo_stack.redo)

    def when_edited(self, read: Callable[[], object]) -> None:
        """Call once `document` holds all that has been asked for so far, and nothing that is asked for later."""
        self._queue.add(Turn(Purpose.READ, read))

    def when_drawn(self, read: Callable[[], object]) -> None:
        """Like `when_edited`, but wait until `shown` and `context` have caught up too."""
        self._queue.add(Turn(Purpose.READ, read, needs_diagram=True))

    def if_accepted(self, call: Callable[[], object]) -> None:
        """Like `when_edited`, but do not call at all if the last edit is refused or cancelled."""
        self._queue.add(Turn(Purpose.FOLLOW, call))

    def before_leaving(self, call: Callable[[], object]) -> None:
        """Give up the browsing that waits, and call as soon as no save or export waits for its turn."""
        self._queue.drop_browsing()
        if self._queue.holds(Purpose.READ):
            self.when_edited(call)
        else:
            self._queue.advance()
            call()

    def _seek(self, concept: Concept) -> None:
        self.select([concept])
        self.sought.emit(concept)

    def _push(self, text: str, document: Document, ready: Shown | None = None) -> None:
        assert self._step is not None
        if document is not self.document:
            self._shown_index = min(self._shown_index, self._step.index)
            self.undo_stack.add(text, document, ready)

    def _publish(self, step: Step, needs: str = FIRST_PICTURE) -> None:
        self._jobs.drop(_SHOW)
        document = step.document
        earlier = self.shown
        lattice = self.lattice
        self._step = step
        if step.ready is not None or earlier.serves(document):
            shown = step.ready or settle(document, earlier)
            step.ready = None
            self._adopt(shown, ())
            return
        selection = self.selection

        def work(job: Job) -> tuple[Shown, Iterable[Concept]]:
            shown = show_in_job(document, earlier, lattice, job)
            if shown.context is earlier.context:
                return shown, ()
            return shown, [carried_over(shown.context, concept) for concept in selection]

        self._jobs.start(_SHOW, work, lambda found: self._adopt(*found), self._refuse, "Drawing", needs)
        self.document_changed.emit()

    def _browse(self, text: str, change: Callable[[Shown], tuple[Document, Concept | None]]) -> None:
        """Queue a change that is drawn before it enters the document, and may name a concept to go to."""

        def begin() -> Task:
            earlier = self.shown
            lattice = self.lattice

            def work(job: Job) -> tuple[Shown, Concept | None]:
                document, target = change(earlier)
                return show_in_job(document, earlier, lattice, job), target

            return Task("Drawing", work, done, self.failed.emit)

        def done(found: tuple[Shown, Concept | None]) -> None:
            shown, target = found
            self._push(text, shown.document, shown)
            if target is not None:
                self._seek(target)

        self._queue.add(Turn(Purpose.BROWSE, begin, needs_diagram=True))

    def _adopt(self, shown: Shown, selection: Iterable[Concept]) -> None:
        """Show the current step. `selection` is the selection in its context, if that is a new one."""
        assert self._step is not None
        new_context = shown.context is not self.context
        earlier = self.selection
        earlier_noun = self.noun
        self._step.document = shown.document
        self._shown = shown
        self._shown_index = self._step.index
        self.selection = tuple(
            c for c in dict.fromkeys(selection if new_context else earlier) if c in shown.diagram.node_of
        )
        if shown.focus is not None:
            self.selection = (shown.focus.concept,)
        if new_context:
            self.size = None
            self.lattice = None
            self.undo_stack.trim(self._step)
        self.document_changed.emit()
        self._announce(new_context)
        if self.selection != earlier:
            self.selection_changed.emit()
        if self.noun != earlier_noun:
            self.noun_changed.emit()
        self._queue.advance()

    def _refuse(self, error: Exception) -> None:
        """Go back to the last document that could be drawn."""
        self._queue.drop_browsing()
        undone = self.undo_stack.index() - self._shown_index
        self.undo_stack.setIndex(self._shown_index)
        if undone > 0:
            self.taken_back.emit(undone)
        if not self.is_settled and _SHOW not in self._jobs.running:
            # Its step has left the history, by an Undo and a new edit.
            self._push("Return to the Last Diagram", self.shown.document)
        self.failed.emit(error)


def show_in_job(document: Document, earlier: Shown | None, lattice: Lattice | None, job: Job) -> Shown:
    """Derive a document's diagram, and all else that the window's thread will ask of it."""
    shown = settle(document, earlier, lattice, progress=lambda done: job.report(fraction=done))
    # The caption needs this, and finding it out may take LOA calls, which the window's thread must not make.
    _ = shown.diagram.is_whole
    return shown
