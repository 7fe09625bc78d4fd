"""The widget that paints a frame, with the selection, controls, caption and minimap. `Canvas` chooses the frames."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QFocusEvent, QPainter
from PySide6.QtWidgets import QWidget

from goscl_gui.gui.canvas.backdrop import Backdrop
from goscl_gui.gui.canvas.furniture import Minimap, foot_shapes
from goscl_gui.gui.canvas.stage import Stage
from goscl_gui.gui.canvas.transition import Route
from goscl_gui.gui.state.jobs import Jobs
from goscl_gui.gui.state.store import Store
from goscl_gui.gui.widgets.theme import is_dark
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import INKS
from goscl_gui.render.painter import paint
from goscl_gui.render.screen.controls import Control, active_controls, control_shapes, standing_controls
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.screen.overlays import highlighted, hover_shapes, moving_shapes, selection_shapes
from goscl_gui.render.shapes import Shape

_BY_KEYBOARD = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason


class Surface(QWidget):
    """The widget that paints a frame, and what lies over it."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(accessibleName="Diagram", focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 200)
        self.store = store
        self.stage = Stage(store, jobs, self)
        self._backdrop = Backdrop(jobs, self)
        self.frame: Frame | None = None
        """What is on screen; None until the first scene is ready."""
        self.hovered: int | None = None
        self.hot: Control | None = None
        self.minimap: Minimap | None = None
        """Set while it is on screen."""
        self.has_minimap = bool(QSettings().value("minimap", True, bool))
        self._measure = measuring()
        self._shows_focus = False
        self._map: Minimap | None = None
        self._still: Frame | None = None
        """The frame of the backdrop while the nodes that it omits are dragged."""
        self._backdrop.changed.connect(self.update)
        store.size_changed.connect(self.update)

    @property
    def selected_nodes(self) -> list[int]:
        node_of = {} if self.frame is None else self.frame.scene.diagram.node_of
        return [node_of[concept] for concept in self.store.selection if concept in node_of]

    @property
    def controls(self) -> list[Control]:
        """Those on screen; the hovered node's and the selected one's come first."""
        frame = self.frame
        if frame is None or self._still is not None:
            return []
        return active_controls(frame, self._active_nodes()) + standing_controls(frame)

    @property
    def is_sharp(self) -> bool:
        """Whether the image on screen is that of the present frame, and no stand-in."""
        return self._backdrop.picture is not None and self._backdrop.picture.frame is self.frame

    def show_minimap(self, shown: bool) -> None:
        self.has_minimap = shown
        QSettings().setValue("minimap", shown)
        self.update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._change()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = event.reason() in _BY_KEYBOARD
        super().focusInEvent(event)

    def _change(self, **changes: Any) -> None:
        if self.frame is not None and self.stage.printed is not None:
            changes["text_scale"] = changes.get("camera", self.frame.camera).text_scale(self.stage.printed)
            self.frame = replace(self.frame, **self._medium(), **changes)
            if self._still is not None and "positions" not in changes:
                self._still = replace(self.frame, omitted=self._still.omitted)
            self.update()

    def _highlight(self) -> None:
        assert self.frame is not None
        lit, lit_edges = highlighted(self.frame.scene.diagram, self.selected_nodes)
        self._change(lit=lit, lit_edges=lit_edges)

    def _clear(self) -> None:
        self._backdrop.clear()
        self.frame = self._still = self.hovered = self.hot = self.minimap = self._map = None
        self.update()

    def _medium(self) -> dict[str, Any]:
        ink = INKS["dark" if is_dark(self.palette()) else "light"]
        return {"width": self.width(), "height": self.height(), "ratio": self.devicePixelRatioF(), "ink": ink}

    def _active_nodes(self) -> list[int]:
        return list(dict.fromkeys(([] if self.hovered is None else [self.hovered]) + self.selected_nodes[-1:]))

    def _paint(self, route: Route | None, progress: float, hurried: bool) -> None:
        """Paint, so far along a route if there is one. `hurried` says that the next frame will follow at once."""
        if self.frame is not None and self.frame.ratio != self.devicePixelRatioF():
            self._change()
        frame = self.frame
        with QPainter(self) as painter:
            if frame is None:
                painter.fillRect(self.rect(), self.palette().base())
                return
            self._backdrop.paint(painter, self._still or frame, hurried and route is None)
            if route is not None and (ghost := route.ghost) is not None:
                painter.setOpacity((1 - progress) ** 2)
                painter.drawImage(ghost.place(frame.camera), ghost.image)
                painter.setOpacity(1)
            paint(painter, self._marks(frame))
            self._paint_minimap(painter, frame, route is None)
            if self._shows_focus and self.hasFocus():
                painter.setPen(self.palette().highlight().color())
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _marks(self, frame: Frame) -> list[Shape]:
        shapes: list[Shape] = []
        # Just after a drag, the image still lacks the nodes that were moved.
        back = self._still or (self._backdrop.picture and self._backdrop.picture.frame)
        if back and back.omitted is not None:
            shapes += moving_shapes(frame, back.omitted)
        elif self.hovered is not None:
            shapes += hover_shapes(frame, self.hovered)
        shapes += selection_shapes(frame, self.selected_nodes)
        if self._still is None:
            shapes += control_shapes(frame, active_controls(frame, self._active_nodes()), self._measure, self.hot)
        return [*shapes, *foot_shapes(frame, self.store.caption, self._measure)]

    def _paint_minimap(self, painter: QPainter, frame: Frame, is_at_rest: bool) -> None:
        wanted = self.has_minimap and is_at_rest and not frame.in_sight(0).all()
        overview = self._backdrop.overview(frame) if wanted else None
        if overview and (self._map is None or self._map.overview is not overview or self._map.ratio != frame.ratio):
            self._map = Minimap(overview, frame.ratio)
        self.minimap = self._map if overview else None
        if self.minimap is not None:
            self.minimap.paint(painter, frame, frame.ink)
