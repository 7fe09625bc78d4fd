"""The image of the diagram that the canvas paints over. A large one is drawn in a job, and the last stands in."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.scene import Scene, Subject
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Jobs
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import Ink
from goscl_gui.render.screen.camera import Camera
from goscl_gui.render.screen.controls import control_shapes, standing_controls
from goscl_gui.render.screen.frame import Frame, whole_frame
from goscl_gui.render.screen.image import image_of

_IMAGE = "scene image"
_OVERVIEW = "scene overview"
_SMALL = 150
_LIGHT = 700
_PAUSE = 120
_OVERVIEW_SIDE = 720
_MOST_ENLARGED = 4


class Picture(NamedTuple):
    """An image of the diagram, and the frame that it shows."""

    frame: Frame
    image: QImage

    def place(self, camera: Camera) -> QRectF:
        """Return where the image lies for another camera."""
        own = self.frame.camera
        factor = camera.zoom / self.frame.camera.zoom
        corner = QPointF(camera.x - factor * own.x, camera.y - factor * own.y)
        # On whole device pixels, drawing an image that is not scaled is a plain copy.
        corner = QPointF((corner * self.frame.ratio).toPoint()) / self.frame.ratio
        return QRectF(corner, self.image.deviceIndependentSize() * factor)


def is_small(scene: Scene) -> bool:
    """Tell whether a diagram can be drawn anew sixty times a second."""
    return len(scene.diagram) + len(scene.diagram.edges) <= _SMALL


def is_light(scene: Scene) -> bool:
    """Tell whether a diagram can be drawn on the window's thread without a pause that anybody notices."""
    return len(scene.diagram) + len(scene.diagram.edges) <= _LIGHT


def _picture(frame: Frame) -> Picture:
    return Picture(frame, image_of(frame, control_shapes(frame, standing_controls(frame), measuring())))


class Backdrop(QObject):
    """Painting only notes what is wanted, and jobs start afterwards. Starting one may repaint a progress bar,
    which Qt does not survive in the middle of painting something else.
    """

    changed = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self.picture: Picture | None = None
        self._diagram: Diagram | None = None
        self._overview: Picture | None = None
        self._overview_of: tuple[Subject, Ink] | None = None
        self._is_overview_due = False
        self._wanted: Frame | None = None
        self._soon, self._pause = (QTimer(self, singleShot=True, interval=wait) for wait in (0, _PAUSE))
        for timer in (self._soon, self._pause):
            timer.timeout.connect(self._start)

    def clear(self) -> None:
        self.picture = self._overview = self._overview_of = self._wanted = self._diagram = None

    def paint(self, painter: QPainter, frame: Frame, hurried: bool) -> None:
        """Paint a frame, or what can stand in for it. `hurried` says that the next will follow at once."""
        if self._diagram is not frame.scene.diagram:
            self.clear()
            self._diagram = frame.scene.diagram
        if self.picture is None or self.picture.frame is not frame:
            if is_small(frame.scene) or (is_light(frame.scene) and not (hurried and self.picture)):
                self.picture = _picture(frame)
                self._wanted = None
            else:
                self._wanted = frame
                self._soon.start()
        whole = QRectF(0, 0, frame.width, frame.height)
        if self.picture is None or not self.picture.place(frame.camera).contains(whole):
            painter.fillRect(whole, frame.ink.paper)
            overview = self.overview(frame)
            if overview is not None and frame.camera.zoom < _MOST_ENLARGED * overview.frame.camera.zoom:
                painter.drawImage(overview.place(frame.camera), overview.image)
        if self.picture is not None:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_light(frame.scene))
            painter.drawImage(self.picture.place(frame.camera), self.picture.image)

    def overview(self, frame: Frame) -> Picture | None:
        """Return a small picture of the whole diagram: the latest that is ready."""
        if self._overview_of != (frame.scene.subject, frame.ink):
            self._overview_of = (frame.scene.subject, frame.ink)
            self._is_overview_due = True
            self._soon.start()
        return self._overview

    def _start(self) -> None:
        if self._is_overview_due and self._overview_of is not None:
            self._is_overview_due = False
            small = whole_frame(*self._overview_of, _OVERVIEW_SIDE)
            self._jobs.start(_OVERVIEW, lambda job: Picture(small, image_of(small)), self._keep, needs=FIRST_PICTURE)
        if self._wanted is None or _IMAGE in self._jobs.running:
            return
        frame = self._wanted
        # A pause after each image leaves the window's thread alone for most frames of a long pan.
        if self._pause.isActive() and self.picture is not None and self.picture.frame.camera != frame.camera:
            return
        self._wanted = None
        self._jobs.start(_IMAGE, lambda job: _picture(frame), self._adopt, needs=FIRST_PICTURE)

    def _keep(self, overview: Picture) -> None:
        if overview.frame.scene.diagram is self._diagram:
            self._overview = overview
            self.changed.emit()

    def _adopt(self, picture: Picture) -> None:
        if picture.frame.scene.diagram is self._diagram:
            self.picture = picture
        if self._wanted is picture.frame:
            self._wanted = None
        self._pause.start()
        self.changed.emit()
