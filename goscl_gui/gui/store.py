"""The document's store. Panels read it, edit through it and follow its signals; they never talk to each other."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from goscl_gui.building.sizing import estimate
from goscl_gui.diagram.views import caption
from goscl_gui.document.browsing import add_concepts
from goscl_gui.document.document import Document
from goscl_gui.document.names import carried_over
from goscl_gui.document.opening import Opened
from goscl_gui.document.showing import Shown, settle
from goscl_gui.gui.jobs import FIRST_PICTURE, Job, Jobs
from goscl_gui.gui.undoing import Step, UndoStack
from goscl_gui.kernels.estimate import Estimate
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.saving import Stamp

_SHOW = "show"


class _Request(NamedTuple):
    text: str
    change: Callable[[Shown], tuple[Document, Concept | None]]


class Store(QObject):
    """`document` changes at once. `shown`, which is computed from it, follows as soon as it can."""

    opened = Signal()
    """Another file has taken the place of the last. The other signals follow."""
    renamed = Signal()
    document_changed = Signal()
    context_changed = Signal()
    """`shown` has a new context, so that all concepts, `lattice` and `size` of the last one are void."""
    shown_changed = Signal()
    selection_changed = Signal()
    size_changed = Signal()
    lattice_changed = Signal()
    sought = Signal(object)
    """The user has gone to this visible concept, so it should be brought into sight."""
    failed = Signal(object)
    taken_back = Signal(int)
    """So many edits were undone, since their diagram was cancelled or could not be drawn."""

    def __init__(self, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs, self.undo_stack = jobs, UndoStack(jobs, self._publish, self)
        self.title = ""
        self.path: Path | None = None
        self.stamp: Stamp = None
        """Of the project file, as this window last read or wrote it."""
        self.selection: tuple[Concept, ...] = ()
        """Visible concepts, the latest last."""
        self.size: Estimate | None = None
        """Of the whole lattice, once estimated; exact once built."""
        self.lattice: Lattice | None = None
        self._step: Step | None = None
        self._shown: Shown | None = None
        self._shown_index = 0
        self._requests: deque[_Request] = deque()
        """The first stays here while it is served, so that an edit in between only delays it."""

    @property
    def is_open(self) -> bool:
        return self._step is not None

    @property
    def document(self) -> Document:
        assert self._step is not None
        return self._step.document

    @property
    def shown(self) -> Shown:
        assert self._shown is not None
        return self._shown

    @property
    def context(self) -> Context:
        return self.shown.context

    @property
    def is_settled(self) -> bool:
        """Whether `shown` is that of `document`."""
        return self.is_open and self.shown.document is self.document

    @property
    def selected(self) -> Concept | None:
        return self.selection[-1] if self.selection else None

    @property
    def caption(self) -> str:
        return caption(self.shown.diagram, self.shown.document.view, self.size)

    def open(self, opened: Opened, shown: Shown) -> None:
        self._jobs.drop(_SHOW)
        self._requests.clear()
        self._step, self._shown = self.undo_stack.restart(shown.document), shown
        self.selection, self.size, self.lattice, self._shown_index = (), None, None, 0
        self.stamp = opened.stamp
        self.rename(opened.title, opened.path)
        if opened.lattice is not None:
            self._keep(opened.lattice)
        self.opened.emit()
        self.document_changed.emit()
        self._announce(new_context=True)
        self.selection_changed.emit()

    def rename(self, title: str, path: Path | None) -> None:
        self.title, self.path = title, path
        self.renamed.emit()

    def edit(self, text: str, document: Document) -> None:
        """Make an edit that is quick to compute. If the result cannot be shown, it is undone with a message."""
        self._push(text, document, None)

    @property
    def can_undo(self) -> bool:
        return bool(self._requests) or self.undo_stack.canUndo()

    def undo(self) -> None:
        """Take back the last thing asked for, whether it has been done or still waits."""
        if not self._requests:
            self.undo_stack.undo()
            return
        self._requests.pop()
        if not self._requests and self.is_settled:
            self._jobs.drop(_SHOW)

    def reshape(self, text: str, change: Callable[[Shown], Document]) -> None:
        """Make an edit that needs the diagram or takes time. It runs as a job, after those asked for earlier."""
        self._requests.append(_Request(text, lambda shown: (change(shown), None)))
        self._serve()

    def go_to(self, target: Concept | Callable[[Context], Concept], via: Iterable[Concept] = ()) -> None:
        """Select a concept and bring it into sight, adding it and `via` to the diagram where they are hidden."""
        others = tuple(via)

        def change(shown: Shown) -> tuple[Document, Concept]:
            found = [*others, target if isinstance(target, Concept) else target(shown.context)]
            found = [carried_over(shown.context, c) for c in found]
            return add_concepts(shown, found), found[-1]

        if isinstance(target, Concept) and all(c in self.shown.diagram.node_of for c in (target, *others)):
            self._seek(target)
        else:
            self._requests.append(_Request("Go to Concept", change))
            self._serve()

    def select(self, concepts: Iterable[Concept]) -> None:
        selection = tuple(concept for concept in dict.fromkeys(concepts) if concept in self.shown.diagram.node_of)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def set_lattice(self, lattice: Lattice) -> None:
        """Keep a built lattice, unless an edit has outdated it."""
        if lattice.context is self.context:
            self._keep(lattice)
            self.lattice_changed.emit()
            self.size_changed.emit()

    def _keep(self, lattice: Lattice) -> None:
        self.lattice = lattice
        if lattice.min_support == 0 and lattice.edges is not None:
            self._jobs.drop("size")
            self.size = Estimate(len(lattice), len(lattice.edges), self.size.cycles if self.size else 0, exact=True)

    def _seek(self, concept: Concept) -> None:
        self.select([concept])
        self.sought.emit(concept)

    def _push(self, text: str, document: Document, ready: Shown | None) -> None:
        assert self._step is not None
        if document is not self.document:
            self._shown_index = min(self._shown_index, self._step.index)
            self.undo_stack.add(text, document, ready)

    def _publish(self, step: Step) -> None:
        self._jobs.drop(_SHOW)
        self._step, document, earlier, lattice = step, step.document, self.shown, self.lattice
        if step.ready is not None or earlier.serves(document):
            shown, step.ready = step.ready or settle(document, earlier), None
            self._adopt(shown, ())
            return
        selection = self.selection

        def work(job: Job) -> tuple[Shown, Iterable[Concept]]:
            shown = settle_in_job(document, earlier, lattice, job)
            if shown.context is earlier.context:
                return shown, ()
            return shown, [carried_over(shown.context, concept) for concept in selection]

        self._jobs.start(_SHOW, work, lambda found: self._adopt(*found), self._refuse, "Drawing", FIRST_PICTURE)
        self.document_changed.emit()

    def _serve(self) -> None:
        if not self._requests or not self.is_settled or _SHOW in self._jobs.running:
            return
        (text, change), earlier, lattice = self._requests[0], self.shown, self.lattice

        def work(job: Job) -> tuple[Shown, Concept | None]:
            document, target = change(earlier)
            return settle_in_job(document, earlier, lattice, job), target

        def done(found: tuple[Shown, Concept | None]) -> None:
            shown, target = found
            self._requests.popleft()
            self._push(text, shown.document, shown)
            if target is not None:
                self._seek(target)
            self._serve()

        self._jobs.start(_SHOW, work, done, self._refuse, "Drawing", FIRST_PICTURE)

    def _adopt(self, shown: Shown, selection: Iterable[Concept]) -> None:
        """Show the current step. `selection` is the selection in its context, if that is a new one."""
        assert self._step is not None
        new_context, earlier = shown.context is not self.context, self.selection
        self._step.document, self._shown, self._shown_index = shown.document, shown, self._step.index
        self.selection = tuple(
            c for c in dict.fromkeys(selection if new_context else earlier) if c in shown.diagram.node_of
        )
        if new_context:
            self.size = self.lattice = None
            self.undo_stack.trim(self._step)
        self.document_changed.emit()
        self._announce(new_context)
        if self.selection != earlier:
            self.selection_changed.emit()
        self._serve()

    def _announce(self, new_context: bool) -> None:
        if new_context:
            self._jobs.drop("size")
            if self.size is None:
                context = self.context
                self._jobs.start("size", lambda job: estimate(context, tick=job.check), self._set_size)
            self.context_changed.emit()
            self.lattice_changed.emit()
            self.size_changed.emit()
        self.shown_changed.emit()

    def _set_size(self, size: Estimate) -> None:
        self.size = size
        self.size_changed.emit()

    def _refuse(self, error: Exception) -> None:
        self._requests.clear()
        if not self.is_settled:
            undone = self.undo_stack.index() - self._shown_index
            self.undo_stack.setIndex(self._shown_index)
            if undone > 0:
                self.taken_back.emit(undone)
        self.failed.emit(error)


def settle_in_job(document: Document, earlier: Shown | None, lattice: Lattice | None, job: Job) -> Shown:
    shown = settle(document, earlier, lattice, job.check)
    # The caption needs this, and finding it out may take LOA calls, which the window's thread must not make.
    _ = shown.diagram.is_whole
    return shown
