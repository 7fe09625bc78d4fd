"""The widget that shows a nested diagram, and the jobs that lay it out and paint it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.labels.lines import FLUSH_RIGHT
from goscl_gui.diagram.nested.plan import Plan, plan_of
from goscl_gui.document.edits.appearance import subject_of
from goscl_gui.document.shown import Shown
from goscl_gui.gui.focus.foot import font_scale, ink_of
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job, Jobs
from goscl_gui.gui.state.store import Store
from goscl_gui.render.fonts import measuring
from goscl_gui.render.legend import legend, small_text
from goscl_gui.render.nested import NestedFigure, rect_of
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import Disc, Shape, placed

_PLAN = "nested plan"
_IMAGE = "nested image"
_MARGIN = 16
_MOST_FITTED_ZOOM = 1.5
_LEAST_ZOOM = 0.5
"""As a share of the zoom at which all is in sight."""
_MOST_ZOOM = 4.0
_RING_GAP = 3.5
_RING_WIDTH = 2.4


class Painting(NamedTuple):
    """An image of the widget's size, and the camera that it was painted with."""

    image: QImage
    camera: QTransform


class NestedSurface(QWidget):
    """Follows the store. Until a new image is ready, the last one is moved and scaled with the camera."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(accessibleName="Nested diagram", focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.store = store
        self._jobs = jobs
        self.plan: Plan | None = None
        self.opened: int | None = None
        """The outer node that is shown alone, if any."""
        self.camera = QTransform()
        """From the plan to the widget."""
        self._shown: Shown | None = None
        self._painting: Painting | None = None
        self._is_fitted = True
        store.shown_changed.connect(self._follow_store)
        store.selection_changed.connect(self.update)

    def open_box(self, outer_node: int | None) -> None:
        """Show one box alone, or with None all of them."""
        shown = self.store.shown
        nesting = shown.nesting
        if nesting is None:
            return

        def work(job: Job) -> Plan:
            plan = plan_of(nesting, subject_of(shown), measuring(), outer_node)
            _ = plan.bounds
            return plan

        def done(plan: Plan) -> None:
            self.plan = plan
            self.opened = outer_node
            self.fit()

        self._jobs.start(_PLAN, work, done, text="Labelling", needs=FIRST_PICTURE)

    def fit(self) -> None:
        """Bring all into sight."""
        self._is_fitted = True
        if self.plan is not None:
            zoom = self._fitted_zoom(self.plan)
            x, y = rect_of(self.plan.bounds).centre
            self._look(QTransform(zoom, 0, 0, zoom, self.width() / 2 - zoom * x, self.height() / 2 - zoom * y))

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """Zoom around a point of the widget, or else its middle."""
        if self.plan is None:
            return
        at = QRectF(self.rect()).center() if at is None else at
        zoom = self.camera.m11()
        factor = float(np.clip(factor * zoom, _LEAST_ZOOM * self._fitted_zoom(self.plan), _MOST_ZOOM)) / zoom
        self._is_fitted = False
        self._look(self.camera * QTransform(factor, 0, 0, factor, at.x() * (1 - factor), at.y() * (1 - factor)))

    def pan_by(self, shift: QPointF) -> None:
        """Move the picture."""
        self._is_fitted = False
        self._look(self.camera * QTransform.fromTranslate(shift.x(), shift.y()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refit()

    def showEvent(self, event: QShowEvent) -> None:
        self._refit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._refit()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = ink_of(self)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(ink.paper))
            if self.plan is None or self._painting is None:
                return
            back, _ = self._painting.camera.inverted()
            painter.setTransform(back * self.camera)
            painter.drawImage(0, 0, self._painting.image)
            painter.setTransform(self.camera)
            paint(painter, self._rings(self.plan))
            painter.resetTransform()
            measure = measuring()
            keys = legend(self.plan.scene.subject, ink, measure)
            hint = "Double-click a box to zoom in" if self.opened is None else "Double-click or Esc to zoom out"
            paint(painter, placed(keys.shapes, _MARGIN, self.height() - keys.height - _MARGIN / 2))
            paint(painter, [small_text(hint, self.width() - _MARGIN, _MARGIN, ink.note, measure, FLUSH_RIGHT)])

    def _rings(self, plan: Plan) -> Iterator[Disc]:
        scene = plan.scene
        for concept in self.store.selection:
            node = scene.diagram.node_of.get(concept)
            if node is not None and not np.isnan(scene.points[node]).any():
                x, y = scene.points[node].tolist()
                yield Disc(x, y, float(scene.radii[node]) + _RING_GAP, None, ink_of(self).accent, _RING_WIDTH)

    def _fitted_zoom(self, plan: Plan) -> float:
        box = rect_of(plan.bounds)
        across = max(self.width() - 2 * _MARGIN, 1) / box.width
        down = max(self.height() - 2 * _MARGIN, 1) / box.height
        return min(across, down, _MOST_FITTED_ZOOM * font_scale())

    def _refit(self) -> None:
        if self._is_fitted:
            self.fit()
        else:
            self._look(self.camera)

    def _look(self, camera: QTransform) -> None:
        self.camera = camera
        self.update()
        plan = self.plan
        if plan is None or not self.isVisible():
            return
        ink = ink_of(self)
        ratio = self.devicePixelRatioF()
        size = self.size() * ratio

        def work(job: Job) -> Painting:
            image = QImage(size, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(ratio)
            image.fill(QColor(ink.paper))
            with QPainter(image) as painter:
                painter.setTransform(camera)
                paint(painter, _checked(NestedFigure(plan, ink, measuring()).shapes()))
            return Painting(image, camera)

        self._jobs.start(_IMAGE, work, self._take, needs=FIRST_PICTURE)

    def _take(self, painting: Painting) -> None:
        self._painting = painting
        self.update()

    def _follow_store(self) -> None:
        before = self._shown
        shown = self.store.shown
        self._shown = None if shown.nesting is None else shown
        if shown.nesting is None:
            self._jobs.drop(_PLAN)
            self._jobs.drop(_IMAGE)
            self.plan = None
            self._painting = None
        elif before is None or before.nesting is not shown.nesting:
            self.open_box(None)
        elif before.document.style != shown.document.style:
            self.open_box(self.opened)


def _checked(shapes: Iterator[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        checkpoint()
        yield shape
