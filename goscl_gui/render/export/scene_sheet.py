"""The sheet of a scene whose nodes are discs with labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import isnan

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.labels.lines import ATTRIBUTE, LINE_HEIGHT, OUTCOME, Measure
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.page_fit import for_usual_page, for_width
from goscl_gui.diagram.scene import MOST_FITTED, Scene, Subject
from goscl_gui.render.export.sheet import Record, Sheet, captioned, within_margins
from goscl_gui.render.figure import Figure
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.legend import Panel, legend
from goscl_gui.render.node_colours import node_colours
from goscl_gui.render.shapes import Shape


class DotSheet(Sheet):
    """A scene's discs, edges and labels, in front of a backdrop."""

    backs_text = True

    def __init__(self, scene: Scene, bounds: Sequence[float], footer: Panel, caption: str, ink: Ink) -> None:
        super().__init__(bounds, footer, caption, ink, scene.subject.style.title)
        self.scene = scene
        self.concepts = scene.diagram.concepts
        self.node_count = len(scene.diagram)
        self.edge_count = len(scene.diagram.edges)
        self.has_text = bool(scene.labels)
        self.backdrop: list[Shape] = []
        self.is_drawn = np.ones(self.edge_count, np.bool_)
        """Flags the edges that are lines in the picture."""
        self.is_dashed = ~scene.diagram.covers
        self.points = scene.points + self.origin
        # Lines keep their printed width among nodes that have closed up, unless those are mere dots.
        least_weight = 1 if self.node_count <= MOST_FITTED else 0
        self.figure = Figure(scene.subject, self.points, scene.radii, ink, least_weight=least_weight)

    def shapes(self) -> Iterator[Shape]:
        figure = self.figure
        drawn = np.flatnonzero(self.is_drawn)
        lines = zip(figure.edges(drawn), self.is_dashed[drawn].tolist(), strict=True)
        for shape in chain(
            self.backdrop,
            (line._replace(dashed=dashed) for line, dashed in lines),
            figure.leaders(self.scene.labels),
            figure.labels(self.scene.labels),
            figure.nodes(np.arange(self.node_count)),
            self.footer,
        ):
            checkpoint()
            yield shape

    def marks(self) -> Iterator[Shape]:
        labels = self.scene.labels
        on_nodes = self.figure.marks_on_nodes(np.arange(self.node_count))
        return chain(self.figure.leaders(labels), self.figure.labels(labels), on_nodes, self.footer)

    def node_records(self, with_intents: bool = True) -> Iterator[Record]:
        scene = self.scene
        subject = scene.subject
        fills = node_colours(subject, self.ink, np.arange(self.node_count))
        labels_of: defaultdict[int, list[Label]] = defaultdict(list)
        conditions_first = sorted(scene.labels, key=lambda label: label.kind != ATTRIBUTE)
        for label in conditions_first:
            labels_of[label.node].append(label)

        for node, (x, y) in enumerate(self.points.tolist()):
            checkpoint()
            concept = scene.diagram.concepts[node]
            record: Record = {"x": x, "y": y, "radius": float(scene.radii[node]), "support": concept.support}
            record |= node_values(subject, node)
            if subject.numbers is not None:
                record["number"] = subject.numbers[node]
            if fills is not None:
                record["colour"] = name_of(fills[node])
            if with_intents:
                record["intent"] = concept.intent
            record["labels"] = [line for label in labels_of[node] for line in line_records(label, x, y)]
            yield record

    def edge_records(self) -> Iterator[Record]:
        diagram = self.scene.diagram
        for edge, (upper, lower) in enumerate(diagram.edges.tolist()):
            checkpoint()
            record: Record = {"upper": upper, "lower": lower, "cover": bool(diagram.covers[edge])}
            yield record if self.is_drawn[edge] else record | {"drawn": False}

    def legend_record(self) -> Record:
        return legend_values(self.scene.subject)

    def halves(self, node: int) -> tuple[str, str]:
        contents = self.scene.subject.contents
        upper = self.ink.upper_half if contents.has_attribute[node] else self.ink.node
        lower = self.ink.lower_half if contents.has_object[node] else self.ink.node
        return upper, lower


class SceneSheet(DotSheet):
    """A scene with its legend. The caption is drawn if the diagram is partial or labels had no room."""

    def __init__(self, scene: Scene, caption: str, ink: Ink, measure: Measure, width: float | None = None) -> None:
        """Make a sheet of a given width, or else one that a usual page can hold if the diagram is small."""
        inner_width = 0.0 if width is None else within_margins(width)
        scene = for_usual_page(scene, measure) if width is None else for_width(scene, measure, inner_width)
        if scene.left_out:
            caption = f"{caption}; {scene.left_out:,} labels had no room"
        footer = legend(scene.subject, ink, measure)
        if scene.left_out or not scene.diagram.is_whole:
            footer = captioned(footer, caption, ink, measure)
        left, top, right, bottom = scene.bounds.tolist()
        spare = max(inner_width - (right - left), 0) / 2
        super().__init__(scene, (left - spare, top, right + spare, bottom), footer, caption, ink)


def node_values(subject: Subject, node: int) -> Record:
    """Give a node's outcome, and the values that its colour and size show."""
    values = {f"{role}_value": float(shading.values[node]) for role, shading in subject.shadings.items()}
    if subject.figures is not None:
        values["outcome"] = float(subject.figures.values[node])
    record: Record = {key: None if isnan(value) else value for key, value in values.items()}
    if (figures := subject.figures) is not None:
        record["known"] = int(figures.known[node])
        if figures.outcome.categories and record["known"]:
            record["category"] = figures.outcome.categories[figures.leading[node]]
    return record


def legend_values(subject: Subject) -> Record:
    """Say what the outcome is, and what the nodes' colour and size show."""
    keys: Record = {
        role: {"title": shading.title, "low": shading.low, "high": shading.high}
        for role, shading in subject.shadings.items()
    }
    if subject.outcome is not None:
        overall = float(subject.outcome.overall.values[0])
        keys["outcome"] = {"title": subject.outcome.title, "overall": None if isnan(overall) else overall}
    return keys


def line_records(label: Label, node_x: float, node_y: float) -> Iterator[Record]:
    """Describe each line of a label."""
    for row, line in enumerate(label.lines):
        left = node_x + label.x + label.indent(line)
        top = node_y + label.y + LINE_HEIGHT * row
        kind = OUTCOME if line.is_figure else label.kind
        record: Record = {"text": line.text, "kind": kind, "box": [left, top, line.width, LINE_HEIGHT]}
        if line.is_continued:
            record["continued"] = True
        yield record
