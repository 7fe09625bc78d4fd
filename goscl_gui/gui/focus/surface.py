"""The widget that shows the painting of the focus. `FocusPane` gives it mouse and keys."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.gui.focus.easel import Easel, Medium, Painting
from goscl_gui.gui.focus.foot import Foot, font_scale
from goscl_gui.gui.focus.glide import MILLISECONDS, Glide, glide_between, on_screen
from goscl_gui.gui.state.jobs import Jobs
from goscl_gui.gui.state.store import Store
from goscl_gui.gui.widgets.inks import ink_of
from goscl_gui.render.cards.parts import CORNER
from goscl_gui.render.focus.draft import Spot
from goscl_gui.render.painter import paint
from goscl_gui.render.shapes import Box, placed

_ROOMY_WIDTH = 1050
_ROOMY_HEIGHT = 720
_MOST_ENLARGED = 1.3
"""A canvas larger than that enlarges the picture, by so much at most."""
_HOVER_OPACITY = 0.12
_CURSOR_WIDTH = 2.0


class FocusSurface(QWidget):
    """Follows the store, and shows itself for as long as that has a focus."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(accessibleName="Focus", focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.store = store
        self.easel = Easel(store, jobs, self)
        self.hovered: Spot | None = None
        self.cursor_spot: Spot | None = None
        """Where the arrow keys have got to; None stands for the focus card."""
        self.foot = Foot()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addStretch()
        column.addWidget(self.foot)
        self._glide: Glide | None = None
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=MILLISECONDS)
        self._animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._animation.valueChanged.connect(self._advance)

        self.easel.changed.connect(self._take_painting)
        self.foot.filter.textChanged.connect(self._filter)
        store.opened.connect(self.easel.clear)
        store.shown_changed.connect(self._follow_store)

    def spot_at(self, point: QPointF) -> Spot | None:
        """Return what lies at a point of the widget."""
        painting = self.easel.painting
        if painting is None:
            return None
        return painting.picture.spot_at(point.x() / painting.medium.scale, point.y() / painting.medium.scale)

    def centre_of(self, spot: Spot) -> QPoint:
        """Return where a spot of the present picture is in the widget."""
        assert self.easel.painting is not None
        return on_screen(spot.box, self.easel.painting).center().toPoint()

    def unfold(self, folds: Folds) -> None:
        """Show the same focus with other folds."""
        self.store.folds = folds
        self._ask_for_painting()

    def finish_moving(self) -> None:
        """Bring any animation to its end."""
        self._animation.stop()
        self._advance(1.0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ask_for_painting()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_for_painting()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._ask_for_painting()

    def paintEvent(self, event: QPaintEvent) -> None:
        painting = self.easel.painting
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(ink_of(self).paper))
            if painting is None:
                return
            painter.setClipRect(0, 0, self.width(), self.foot.y())
            if self._glide is not None:
                self._glide.paint(painter, self._animation.currentValue())
                return
            painter.drawImage(0, 0, painting.image)
            paint(painter, placed(self._marks(painting), 0, 0, painting.medium.scale))
        if painting.medium.ratio != self.devicePixelRatioF() and not self.easel.is_busy:
            self._ask_for_painting()

    def _marks(self, painting: Painting) -> list[Box]:
        ink = painting.medium.ink
        marks = []
        if self.hovered is not None:
            marks.append(Box(*self.hovered.box, ink.upper_half, _HOVER_OPACITY, CORNER))
        if self.cursor_spot is not None and self.hasFocus():
            marks.append(Box(*self.cursor_spot.box, ink.accent, 0, CORNER, ink.accent, _CURSOR_WIDTH))
        return marks

    def _ask_for_painting(self) -> None:
        if not self.store.is_open or self.store.shown.focus is None or not self.isVisible():
            return
        width = max(self.width(), 1)
        height = max(self.height() - self.foot.sizeHint().height(), 1)
        enlarged = min(width / _ROOMY_WIDTH, height / _ROOMY_HEIGHT, _MOST_ENLARGED)
        scale = max(font_scale(), enlarged)
        self.easel.paint_on(Medium(width, height, scale, self.devicePixelRatioF(), ink_of(self)))

    def _follow_store(self) -> None:
        shown = self.store.shown
        if shown.focus is None:
            self.easel.clear()
            return
        painting = self.easel.painting
        if painting is None or painting.refinements.focus.path != shown.focus.path:
            self.store.folds = Folds()
            self.foot.filter.clear()
        successors_only = shown.document.walk.successors_only
        self.foot.successors_only.setChecked(successors_only)
        self.unfold(replace(self.store.folds, successors_only=successors_only))

    def _filter(self, typed: str) -> None:
        self.unfold(replace(self.store.folds, typed=typed, opened=None, first_row=0))

    def _take_painting(self, before: Painting | None) -> None:
        painting = self.easel.painting
        cursor = self.cursor_spot
        self.finish_moving()
        self.hovered = None
        self.cursor_spot = None
        if painting is None:
            return
        self.setAccessibleDescription(painting.picture.tip(painting.picture.card))
        if before is None:
            return
        if cursor is not None and before.refinements.focus.path == painting.refinements.focus.path:
            same = (spot for spot in painting.picture.spots if spot.name == cursor.name and spot.effect is not None)
            self.cursor_spot = next(same, None)
        self._glide = glide_between(before, painting)
        if self._glide is not None:
            self._animation.start()

    def _advance(self, part: float) -> None:
        if part >= 1:
            self._glide = None
        self.update()
