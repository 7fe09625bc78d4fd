"""The diagram's widget: where it looks, and how it follows the document. `handling` gives it mouse and keys."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QTimer, QVariantAnimation
from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent

from goscl_gui.arrays import Flags, Floats
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.scene import Scene
from goscl_gui.document.shown import Shown
from goscl_gui.gui.canvas.backdrop import Picture, is_light, is_small
from goscl_gui.gui.canvas.furniture import foot_height
from goscl_gui.gui.canvas.surface import Surface
from goscl_gui.gui.canvas.transition import Route, transition
from goscl_gui.gui.state.jobs import Jobs
from goscl_gui.gui.state.store import Store
from goscl_gui.model.concept import Concept
from goscl_gui.render.screen.camera import Camera, allowed_zoom, first_sight, framing
from goscl_gui.render.screen.controls import Control, nodes_with_controls
from goscl_gui.render.screen.frame import Frame
from goscl_gui.render.screen.overlays import MOST_MARKED

_MOVE, _REST = 260, 90
"""Milliseconds: of an animation, and of the rest after which labels are placed anew."""


class Canvas(Surface):
    """The widget that shows the store's diagram, and owns the camera."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs)
        self._is_fitted = True
        self._fit: Callable[[Scene, Floats], Camera] = first_sight
        """How the diagram is fitted. Only when the user asks may cards become too small to read."""
        self._fit_next = False
        self._sought: Concept | None = None
        self._route: Route | None = None
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MOVE)
        self._animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._animation.valueChanged.connect(self._advance)
        self._rest = QTimer(self, singleShot=True, interval=_REST)
        self._rest.timeout.connect(self._come_to_rest)

        self.stage.staged.connect(self._take_stage)
        self.stage.changed.connect(self._follow_stage)
        store.selection_changed.connect(self._follow_selection)
        store.sought.connect(self._seek)

    def centre_of(self, concept: Concept) -> QPoint:
        """Return where a concept's node is, once any animation has been brought to its end."""
        self.finish_moving()
        assert self.frame is not None
        return QPointF(*self.frame.figure.points[self.frame.scene.diagram.node_of[concept]]).toPoint()

    def control_of(self, concept: Concept, downwards: bool, expands: bool = True) -> QPoint | None:
        """Return the centre of a node's control, if it has that one now."""
        self.finish_moving()
        assert self.frame is not None
        wanted = self.frame.scene.diagram.node_of[concept], downwards, expands
        found = (c for c in self.controls if (c.node, c.downwards, c.hidden > 0) == wanted)
        return next((QPointF(c.x + c.width / 2, c.y + c.height / 2).toPoint() for c in found), None)

    def look(self, camera: Camera) -> None:
        self.finish_moving()
        self._is_fitted = False
        self._change(camera=camera)
        self._rest.start()

    def shift_by(self, dx: float, dy: float) -> None:
        self.finish_moving()
        if self.frame is not None:
            self.look(self.frame.camera.moved(dx, dy))

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        self.finish_moving()
        if self.frame is not None and self.stage.printed is not None:
            camera = self.frame.camera
            point = QPointF(self.rect().center()) if at is None else at
            zoom = allowed_zoom(self.stage.printed, min(self.width(), self.height()), camera.zoom, factor)
            self.look(camera.zoomed(zoom, point.x(), point.y()))

    def zoom_to_print(self) -> None:
        self.finish_moving()
        if self.frame is not None and self.stage.printed is not None:
            self.zoom_by(self.stage.printed.spread / self.frame.camera.zoom)

    def fit(self) -> None:
        self.finish_moving()
        if self.frame is not None and self.stage.printed is not None:
            self._is_fitted = True
            self._fit = framing
            self._travel(self.frame.positions, framing(self.stage.printed, self._room()))

    def fit_next(self) -> None:
        """Fit the next diagram that comes."""
        self._fit_next = True

    def reveal(self, node: int) -> None:
        self.finish_moving()
        assert self.frame is not None and self.stage.printed is not None
        camera = framing(self.stage.printed, self._room(), np.array([node]), self.frame.camera)
        is_all_in_sight = self._is_fitted and (self.frame.cards is None or self._fit is framing)
        if camera != self.frame.camera and not is_all_in_sight:
            self._is_fitted = False
            self._travel(self.frame.positions, camera)

    def hover(self, node: int | None, control: Control | None = None) -> None:
        if (node, control) != (self.hovered, self.hot):
            if node is not None and node != self.hovered and self.frame and not self.frame.scene.diagram.is_whole:
                self._rest.start()
            self.hovered = node
            self.hot = control
            self.update()

    def preview(self, moving: Flags | None = None, **changes: Any) -> None:
        """Show other positions or labels during a drag. `moving` flags the nodes that differ from the backdrop."""
        self._is_fitted = False
        self._change(**changes)
        assert self.frame is not None
        if moving is None or is_small(self.frame.scene) or moving.sum() > MOST_MARKED:
            self._still = None
        elif self._still is None:
            self._still = replace(self.frame, omitted=moving)

    def end_preview(self) -> None:
        self._still = None
        if self.stage.scene is not None:
            self._change(scene=self.stage.scene, positions=self.stage.scene.subject.positions)

    def finish_moving(self) -> None:
        if self._route is not None:
            self._animation.stop()
            self._advance(1.0)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._paint(self._route, self._animation.currentValue(), self._rest.isActive())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.finish_moving()
        if self.frame is not None and self.stage.printed is not None:
            shift = (self.width() - self.frame.width) / 2, (self.height() - self.frame.height) / 2
            camera = self.frame.camera.moved(*shift)
            seen = np.flatnonzero(self.frame.in_sight(0))
            # A diagram that was all in sight stays so, and otherwise the selection does.
            kept = seen if len(seen) == len(self.frame.positions) else np.intersect1d(seen, self.selected_nodes[-1:])
            if self._is_fitted:
                camera = self._fit(self.stage.printed, self._room())
            elif len(kept) and min(shift) < 0:
                camera = framing(self.stage.printed, self._room(), kept.astype(np.int64), camera)
            self._change(camera=camera)
            self._rest.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._come_to_rest()

    def _room(self) -> Floats:
        subject = None if self.stage.printed is None else self.stage.printed.subject
        has_legend = subject is not None and (subject.is_coloured or subject.size is not None)
        return np.array((14.0, 14.0, self.width() - 14, self.height() - foot_height(has_legend) - 4))

    def _take_stage(self, before: Shown | None) -> None:
        # A move that is under way is cut short, without asking the new stage about the old nodes.
        if self._route is not None:
            self._animation.stop()
            self._change(positions=self._route.positions, camera=self._route.goal)
            self._route = None
        shown = self.stage.shown
        printed = self.stage.printed
        earlier = self.frame
        assert shown is not None and printed is not None
        self._fit = first_sight
        self._still = None
        self.hot = None
        if before is None or before.diagram is not shown.diagram:
            self.hovered = None
        if before is None or earlier is None:
            camera = first_sight(printed, self._room())
            self._is_fitted = True
            self.frame = Frame(printed, shown.positions, camera, camera.text_scale(printed), **self._medium())
            self._highlight()
            self._come_to_rest()
        else:
            anchor = shown.diagram.node_of.get(self.store.selected) if self.store.selected else None
            way = transition(before, earlier.positions, shown, printed, earlier.camera, self._room(), anchor)
            restyled = self._is_fitted and shown.document.style != before.document.style
            self._is_fitted = way.camera is None or self._fit_next or restyled
            ghost = self._backdrop.picture if way.loses_nodes else None
            self._change(scene=printed, positions=way.origins, lit=None, lit_edges=None)
            self._highlight()
            goal = first_sight(printed, self._room()) if self._is_fitted or way.camera is None else way.camera
            self._travel(shown.positions, goal, ghost)
        self._fit_next = False
        if self._sought is not None:
            self._seek(self._sought)

    def _follow_stage(self) -> None:
        if self.stage.scene is None:
            self._animation.stop()
            self._route = self._sought = None
            self._clear()
        elif self._still is None:
            self._change(scene=self.stage.scene)

    def _follow_selection(self) -> None:
        concept = self.store.selected
        self.setAccessibleDescription("" if concept is None else f"{concept.support:,} objects: {concept.summary()}")
        if self.frame is not None:
            self._highlight()
            self._rest.start()

    def _seek(self, concept: Concept) -> None:
        self._sought = None if self.stage.is_current else concept
        node = self.frame.scene.diagram.node_of.get(concept) if self.frame and self._sought is None else None
        if node is not None and self._route is None:
            self.reveal(node)

    def _travel(self, positions: Positions, camera: Camera, ghost: Picture | None = None) -> None:
        """Move nodes and camera, gradually if the diagram is small enough for that to be smooth."""
        frame = self.frame
        assert frame is not None
        self._route = Route(frame.positions, positions, frame.camera, camera, ghost)
        is_still = ghost is None and camera == frame.camera and np.array_equal(positions, frame.positions)
        if is_still or not is_light(frame.scene) or not self.isVisible():
            self._advance(1.0)
        else:
            self._animation.start()
            self._label(replace(frame, positions=positions, camera=camera))

    def _advance(self, part: float) -> None:
        if self._route is None:
            return
        origins, positions, start, goal, _ = self._route
        if part < 1:
            self._change(positions=origins + part * (positions - origins), camera=start.towards(goal, part))
        else:
            self._route = None
            self._change(positions=positions, camera=goal)
            self._come_to_rest()

    def _come_to_rest(self) -> None:
        self._rest.stop()
        if (
            self.frame is not None
            and self._route is None
            and self.frame.positions is self.frame.scene.subject.positions
        ):
            self._label(self.frame)

    def _label(self, frame: Frame) -> None:
        """Ask for the labels and counts that a frame should have."""
        assert self.stage.printed is not None
        diagram = frame.scene.diagram
        spread = frame.camera.zoom / frame.camera.text_scale(self.stage.printed)
        room = None
        if self._is_fitted or frame.in_sight(0).all():
            corners = np.array((0, 0, frame.width, self._room()[3] + 10)) - np.tile(frame.camera[1:], 2)
            room = corners / frame.camera.text_scale(self.stage.printed)
        if frame.cards is not None:
            spread = self.stage.printed.spread
        self.stage.label_for(spread, frame.in_sight(150), room, frame.lit)
        if not diagram.is_whole and self.isVisible():
            self.stage.count_hidden([*self._active_nodes(), *nodes_with_controls(frame).tolist()])
