"""The sheet of a nested diagram."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from goscl_gui.diagram.labels.lines import ATTRIBUTE, COUNT, Measure
from goscl_gui.diagram.labels.wrapping import wrapped
from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.nested.plan import FAINT_RADIUS, plan_of
from goscl_gui.diagram.scene import Subject
from goscl_gui.render.cards.board import Rect, Writing
from goscl_gui.render.curves import flattened
from goscl_gui.render.export.board_sheet import line_record
from goscl_gui.render.export.scene_sheet import DotSheet, line_records
from goscl_gui.render.export.sheet import Record, captioned
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import legend
from goscl_gui.render.nested import NestedFigure, rect_of
from goscl_gui.render.shapes import Box, Shape, Stroke, moved, placed

FAINT_NODES = "Faint dots are no concepts: their {noun} meet further conditions, or there are none."
_LEAST_FOOTER = 380.0
_MOST_FOOTER_LINES = 4


class NestedSheet(DotSheet):
    """Its nodes are the realised ones. The boxes, the key and the faint nodes are its backdrop."""

    def __init__(self, nesting: Nesting, subject: Subject, ink: Ink, measure: Measure) -> None:
        plan = plan_of(nesting, subject, measure)
        self._nested = NestedFigure(plan, ink, measure)
        caption = nesting.caption(len(subject.diagram))
        if plan.scene.left_out:
            caption = f"{caption}; {plan.scene.left_out:,} labels had no room"
        notes = [caption]
        if not nesting.is_realised[: len(plan.boxes), : len(plan.inner)].all():
            notes.append(FAINT_NODES.format(noun=subject.style.noun))
        footer = legend(subject, ink, measure)
        width = max(rect_of(plan.bounds).width, _LEAST_FOOTER)
        for line in (line for note in notes for line in wrapped(note, COUNT, width, measure, _MOST_FOOTER_LINES)):
            footer = captioned(footer, line.text, ink, measure)
        super().__init__(plan.scene, plan.bounds.tolist(), footer, caption, ink)
        self.advice = None if nesting.advice is None else nesting.advice.text
        self.backdrop = placed(self._nested.backdrop(), *self.origin)
        self.is_drawn = self._nested.inner_edges
        self.is_dashed = np.zeros(self.edge_count, np.bool_)

    def marks(self) -> Iterator[Shape]:
        # Marks lie in front of the nodes, so a box must be its outline alone.
        behind = (_outline(shape) if isinstance(shape, Box) and shape.outline else [shape] for shape in self.backdrop)
        return chain(chain.from_iterable(behind), super().marks())

    def further_records(self) -> Record:
        realised = [list(pair) for pair in self._nested.plan.pairs]
        return {"outer": self._outer_drawing(), "inner": self._inner_drawing(), "realised": realised}

    def _outer_drawing(self) -> Record:
        plan = self._nested.plan
        left, top = self.origin
        nodes = []
        for node, corners in enumerate(plan.boxes):
            concept = plan.nesting.outer.diagram.concepts[node]
            box = rect_of(corners + np.tile(self.origin, 2))
            x, y = box.centre
            lines = [line_record(Writing(ATTRIBUTE, text)) for text in placed(self._nested.heading(node), left, top)]
            record = {"x": x, "y": y, "radius": min(box.width, box.height) / 2, "box": list(box)}
            nodes.append(record | {"support": concept.support, "intent": concept.intent, "labels": lines})
        edges = [
            {"upper": upper, "lower": lower, "cover": True, "points": flattened(moved(curve, left, top).course)}
            for (upper, lower), curve in zip(plan.outer_edges, self._nested.outer_edges(), strict=True)
        ]
        return {"nodes": nodes, "edges": edges}

    def _inner_drawing(self) -> Record:
        """Describe the key or, if there is none, the copy in the top box."""
        plan = self._nested.plan
        points = plan.points[0] if plan.key is None else plan.key.points
        labels = [] if plan.key is None else plan.key.labels
        nodes = []
        for node, (x, y) in enumerate((points + self.origin).tolist()):
            concept = plan.inner.concepts[node]
            radius = FAINT_RADIUS if plan.key is None else float(plan.key.radii[node])
            lines = [line for label in labels if label.node == node for line in line_records(label, x, y)]
            record = {"x": x, "y": y, "radius": radius}
            nodes.append(record | {"support": concept.support, "intent": concept.intent, "labels": lines})
        edges = [{"upper": upper, "lower": lower, "cover": True} for upper, lower in plan.inner.edges.tolist()]
        return {"nodes": nodes, "edges": edges}


def _outline(frame: Box) -> list[Shape]:
    assert frame.outline is not None
    box = Rect(frame.x, frame.y, frame.width, frame.height)
    corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [Stroke(x1, y1, x2, y2, frame.outline, frame.line_width) for (x1, y1), (x2, y2) in sides]
