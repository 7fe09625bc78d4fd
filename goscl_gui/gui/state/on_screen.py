"""The part of the store that is about the diagram on screen, and is no matter for Undo."""

from collections.abc import Iterable
from time import sleep

from PySide6.QtCore import QObject, Signal

from goscl_gui.building.lattice_size import estimate
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.views.captions import caption
from goscl_gui.document.shown import Shown
from goscl_gui.gui.state.jobs import Jobs
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_SIZE = "size"
_LARGE_TABLE = 2_000_000
_SECONDS_FOR_PICTURE = 0.1


def _estimate_after_picture(context: Context) -> Estimate:
    """Leave the processor to the picture and the panels first, where the estimate takes far longer than they do."""
    if context.incidence.size >= _LARGE_TABLE:
        sleep(_SECONDS_FOR_PICTURE)
    return estimate(context)


class OnScreen(QObject):
    """The diagram that is shown, with its selection and what is known of its lattice. The `Store` moves it on."""

    context_changed = Signal()
    """`shown` has a new context, so that all concepts, `lattice` and `size` of the last one are void."""
    shown_changed = Signal()
    noun_changed = Signal()
    selection_changed = Signal()
    size_changed = Signal()
    lattice_changed = Signal()

    def __init__(self, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self.selection: tuple[Concept, ...] = ()
        """Visible concepts, the latest last. In the Focus view it is always the focus."""
        self.folds = Folds()
        """What is filtered and unfolded in the Focus view. Exports follow it, but it is no part of the document."""
        self.size: Estimate | None = None
        """Of the whole lattice, once estimated; exact once built."""
        self.lattice: Lattice | None = None
        self._shown: Shown | None = None

    @property
    def shown(self) -> Shown:
        assert self._shown is not None
        return self._shown

    @property
    def context(self) -> Context:
        return self.shown.context

    @property
    def selected(self) -> Concept | None:
        return self.selection[-1] if self.selection else None

    @property
    def noun(self) -> str:
        """What the user calls the objects, in the plural."""
        return self.shown.document.style.noun

    @property
    def caption(self) -> str:
        if self.shown.focus is not None:
            return self.shown.focus.caption(self.noun)
        return caption(self.shown.diagram, self.shown.document.view, self.size, self.noun)

    def select(self, concepts: Iterable[Concept]) -> None:
        selection = tuple(concept for concept in dict.fromkeys(concepts) if concept in self.shown.diagram.node_of)
        if selection != self.selection and self.shown.focus is None:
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
            self._jobs.drop(_SIZE)
            self.size = Estimate(len(lattice), len(lattice.edges), self.size.cycles if self.size else 0, exact=True)

    def _announce(self, new_context: bool) -> None:
        if new_context:
            self._jobs.drop(_SIZE)
            if self.size is None:
                context = self.context
                self._jobs.start(_SIZE, lambda job: _estimate_after_picture(context), self._set_size)
            self.context_changed.emit()
            self.lattice_changed.emit()
            self.size_changed.emit()
        self.shown_changed.emit()

    def _set_size(self, size: Estimate) -> None:
        self.size = size
        self.size_changed.emit()
