"""The jobs that make the scenes of what the store shows."""

from math import isclose
from time import monotonic

import numpy as np
from PySide6.QtCore import QObject, Signal

from goscl_gui.arrays import Flags, Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.composition import compose, compose_zoomed
from goscl_gui.diagram.drag import Drag
from goscl_gui.diagram.graph import UNKNOWN
from goscl_gui.diagram.scene import MOST_FITTED, Scene
from goscl_gui.document.document import Document
from goscl_gui.document.edits.appearance import subject_of
from goscl_gui.document.shown import Shown
from goscl_gui.gui.state.jobs import FIRST_PICTURE, CancelledError, Job, Jobs
from goscl_gui.gui.state.store import Store
from goscl_gui.render.fonts import measuring
from goscl_gui.render.screen.image import load_kernels, takes_kernels

_SCENE = "scene"
_LABELS = "scene labels"
_COUNTS = "scene counts"
_SECONDS_OF_COUNTING = 0.2


class Stage(QObject):
    """`shown` and `printed` lag behind the store until the new scene is ready, and always belong together."""

    staged = Signal(object)
    """There is a new printed scene. The argument is the earlier `shown`; None if another file was opened."""
    changed = Signal()
    """`scene` or the counts of hidden neighbours have changed."""

    def __init__(self, store: Store, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._jobs = jobs
        self.shown: Shown | None = None
        self.printed: Scene | None = None
        """Without labels if the diagram is so large that only those in sight are ever placed."""
        self.scene: Scene | None = None
        """The printed one, or one labelled for the present zoom."""
        self._wish: tuple[Scene, float, bytes] | None = None
        self._lit: Flags | None = None
        self._room: Floats | None = None
        store.opened.connect(self._forget)
        store.shown_changed.connect(self._compose)

    @property
    def is_current(self) -> bool:
        """Whether the nodes on screen are those of the store's document."""
        return self.shown is not None and self._store.is_settled and self.shown.diagram is self._store.shown.diagram

    @property
    def is_editable(self) -> bool:
        """Whether an edit made now would meet the very nodes that are on screen."""
        return self.is_current and not self._store.is_changing

    def label_for(
        self,
        spread: float,
        in_sight: Flags,
        room: Floats | None,
        lit: Flags | None,
    ) -> None:
        """Have `scene` labelled for a spread. Of a large diagram only the nodes in sight are."""
        printed = self.printed
        assert printed is not None
        is_small = len(in_sight) <= MOST_FITTED
        flags = np.ones_like(in_sight) if is_small else in_sight
        wish = printed, round(spread, 9), flags.tobytes()
        # Labels stay where they are while the user pans and selects, unless some are missing.
        is_complete = self.scene is not None and not self.scene.left_out
        if wish == self._wish and (is_complete or lit is self._lit):
            return
        # The room is that in which the diagram was fitted, and holds for as long as the zoom does.
        self._room = self._room if self._wish and wish == self._wish and room is None else room
        self._wish = wish
        self._lit = lit
        room = self._room
        if is_small and isclose(spread, printed.spread):
            self._jobs.drop(_LABELS)
            self._relabel(printed)
            return

        def work(job: Job) -> Scene:
            return compose_zoomed(printed, measuring(), spread, flags, room, lit)

        self._jobs.start(_LABELS, work, self._relabel, needs=FIRST_PICTURE)

    def count_hidden(self, nodes: list[int]) -> None:
        """Find out how many neighbours of these nodes are hidden, the first ones first."""
        assert self.shown is not None
        diagram = self.shown.diagram
        above, _ = diagram.count_hidden(nodes, look_up=False).T
        counts = above.tolist()
        unknown = [node for node, count in zip(nodes, counts, strict=True) if count == UNKNOWN]

        def work(job: Job) -> None:
            for node in unknown:
                checkpoint()
                diagram.count_hidden([node])
                if monotonic() - job.started > _SECONDS_OF_COUNTING:
                    break

        def done(_: None) -> None:
            self.count_hidden(unknown)
            self.changed.emit()

        if unknown:
            self._jobs.start(_COUNTS, work, done, needs=FIRST_PICTURE)

    def _forget(self) -> None:
        self._drop_jobs()
        self.shown = self.printed = self.scene = self._wish = None
        self.changed.emit()

    def _drop_jobs(self) -> None:
        for key in (_SCENE, _LABELS, _COUNTS):
            self._jobs.drop(key)

    def _compose(self) -> None:
        shown = self._store.shown
        if shown.focus is not None or shown.nesting is not None:
            self._forget()
            return
        before = self.shown
        printed = self.printed
        earlier = None if before is None or printed is None else (before, printed.subject)
        if (
            before
            and before.diagram is shown.diagram
            and before.deck is shown.deck
            and _look_alike(before.document, shown.document)
        ):
            self._jobs.drop(_SCENE)
            self.shown = shown
            return

        def work(job: Job) -> Scene:
            subject = subject_of(shown, earlier)
            small = len(shown.diagram) <= MOST_FITTED
            scene = compose(subject, measuring()) if small else Scene(subject, 1, [], 0)
            # The window's thread highlights, drags and draws, and must find the kernels for that loaded.
            shown.diagram.above([0])
            Drag(shown.diagram, shown.positions, 0)
            if takes_kernels(scene):
                load_kernels()
            return scene

        def done(scene: Scene) -> None:
            self._drop_jobs()
            self.shown = shown
            self.printed = scene
            self.scene = scene
            self.staged.emit(before)

        def failed(error: Exception) -> None:
            # The screen must not go on showing something other than the document.
            if not isinstance(error, CancelledError):
                self._jobs.failed.emit(error)
            elif before is not None and self._store.undo_stack.canUndo():
                self._store.undo_stack.undo()
            else:
                self._compose()

        self._jobs.start(_SCENE, work, done, failed, "Labelling", FIRST_PICTURE)

    def _relabel(self, scene: Scene) -> None:
        if scene is not self.scene:
            self.scene = scene
            self.changed.emit()


def _look_alike(one: Document, other: Document) -> bool:
    return one.positions is other.positions and one.style == other.style and one.label_offsets == other.label_offsets
