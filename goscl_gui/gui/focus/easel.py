"""The job that lays out and paints the focus that the store shows."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.document.shown import Shown
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job, Jobs
from goscl_gui.gui.state.store import Store
from goscl_gui.render.cards.parts import Pen
from goscl_gui.render.focus.picture import FocusPicture, picture_of
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import Ink
from goscl_gui.render.painter import paint

_JOB = "focus"


class Medium(NamedTuple):
    """What a picture is painted on."""

    width: int
    height: int
    scale: float
    """Logical pixels for each unit of the picture."""
    ratio: float
    """Of the screen's pixels to logical ones."""
    ink: Ink


@dataclass(frozen=True, eq=False)
class Painting:
    """A picture with its image, and all that it was made from."""

    shown: Shown
    folds: Folds
    medium: Medium
    refinements: Refinements
    picture: FocusPicture
    image: QImage


def painting_of(shown: Shown, folds: Folds, medium: Medium, earlier: Painting | None = None) -> Painting:
    """Lay out and paint a document's focus. An earlier painting of the same focus lends its refinements."""
    assert shown.focus is not None
    if earlier is not None and earlier.shown.focus is shown.focus and earlier.shown.outcome is shown.outcome:
        refinements = earlier.refinements
    else:
        refinements = Refinements(shown.focus, shown.outcome)
    checkpoint()
    pen = Pen(medium.ink, measuring())
    size = (medium.width / medium.scale, medium.height / medium.scale)
    picture = picture_of(refinements, folds, pen, *size, noun=shown.document.style.noun)
    checkpoint()
    image = QImage(QSize(medium.width, medium.height) * medium.ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(medium.ratio)
    image.fill(QColor(medium.ink.paper))
    with QPainter(image) as painter:
        painter.scale(medium.scale, medium.scale)
        paint(painter, picture.shapes)
    return Painting(shown, folds, medium, refinements, picture, image)


class Easel(QObject):
    """Holds the latest painting, which lags behind the store until the next is ready."""

    changed = Signal(object)
    """There is another painting, or none any more. The argument is the one before."""

    def __init__(self, store: Store, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._jobs = jobs
        self.painting: Painting | None = None

    @property
    def is_busy(self) -> bool:
        """Whether something that was asked for has yet to reach the painting."""
        store = self._store
        is_behind = self.painting is None or self.painting.shown is not store.shown
        return is_behind or _JOB in self._jobs.running or store.is_changing or not store.is_settled

    def paint_on(self, medium: Medium) -> None:
        """Have the store's focus painted, with the store's folds."""
        shown = self._store.shown
        folds = self._store.folds
        earlier = self.painting

        def work(job: Job) -> Painting:
            return painting_of(shown, folds, medium, earlier)

        if earlier is not None and earlier.shown is shown and (earlier.folds, earlier.medium) == (folds, medium):
            self._jobs.drop(_JOB)
        else:
            self._jobs.start(_JOB, work, self._take, needs=FIRST_PICTURE)

    def clear(self) -> None:
        """Forget the painting."""
        self._jobs.drop(_JOB)
        if self.painting is not None:
            self._take(None)

    def _take(self, painting: Painting | None) -> None:
        before = self.painting
        self.painting = painting
        self.changed.emit(before)
