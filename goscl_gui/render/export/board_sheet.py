"""The sheet of a board, whose nodes are boxes."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.labels.lines import LINE_HEIGHT, TEXT_SIZE, Measure
from goscl_gui.render.cards.board import Board, Writing
from goscl_gui.render.curves import Point, flattened
from goscl_gui.render.export.sheet import Record, Sheet, captioned
from goscl_gui.render.ink import Ink
from goscl_gui.render.legend import Panel
from goscl_gui.render.shapes import Box, Curve, Disc, Half, Shape, Stroke, Text, moved

_SHARE_ABOVE_BASELINE = 0.775
"""Of the height of a line of text."""


class BoardSheet(Sheet):
    """A board, cut to what is drawn on it, above its legend, if it is given one, and its caption."""

    def __init__(
        self, board: Board, caption: str, ink: Ink, measure: Measure, keys: Panel | None = None, title: str = ""
    ) -> None:
        corners = np.array([corner for shape in board.shapes for corner in corners_of(shape)])
        bounds = [*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()]
        super().__init__(bounds, captioned(keys or Panel([], 0, 0), caption, ink, measure), caption, ink, title)
        self.board = board
        self.concepts = [tile.concept for tile in board.tiles]
        self.node_count = len(board.tiles)
        self.edge_count = len(board.links)

    def shapes(self) -> Iterator[Shape]:
        for shape in self.board.shapes:
            checkpoint()
            yield moved(shape, *self.origin)
        yield from self.footer

    def marks(self) -> Iterator[Shape]:
        edges = {link.curve for link in self.board.links}
        return chain((moved(shape, *self.origin) for shape in self.board.shapes if shape not in edges), self.footer)

    def node_records(self, with_intents: bool = True) -> Iterator[Record]:
        left, top = self.origin
        for tile in self.board.tiles:
            checkpoint()
            box = tile.box._replace(x=left + tile.box.x, y=top + tile.box.y)
            x, y = box.centre
            radius = min(box.width, box.height) / 2
            record: Record = {"x": x, "y": y, "radius": radius, "box": list(box), "support": tile.concept.support}
            record["where"] = list(tile.where)
            if tile.role is not None:
                record["role"] = tile.role
            if tile.outcome is not None:
                record["outcome"] = tile.outcome
            if with_intents:
                record["intent"] = tile.concept.intent
            record["labels"] = [line_record(Writing(kind, moved(text, left, top))) for kind, text in tile.writings]
            yield record

    def edge_records(self) -> Iterator[Record]:
        for link, curve in zip(self.board.links, self.edge_curves(), strict=True):
            checkpoint()
            yield {"upper": link.upper, "lower": link.lower, "cover": link.is_cover, "points": flattened(curve.course)}

    def edge_curves(self) -> Iterator[Curve]:
        return (moved(link.curve, *self.origin) for link in self.board.links)


def line_record(writing: Writing) -> Record:
    """Describe a line of text that is placed on the sheet."""
    line = writing.text
    top, height = _top_and_height(line)
    return {"text": line.text, "kind": writing.kind, "box": [line.x, top, line.width, height]}


def _top_and_height(text: Text) -> tuple[float, float]:
    height = LINE_HEIGHT * text.size / TEXT_SIZE
    return text.y - _SHARE_ABOVE_BASELINE * height, height


def corners_of(shape: Shape) -> list[Point]:
    """Return some points whose bounding box is the shape's."""
    match shape:
        case Stroke(x1, y1, x2, y2):
            return [(x1, y1), (x2, y2)]
        case Curve(course):
            return list(course)
        case Disc(x, y, radius) | Half(x, y, radius):
            return [(x - radius, y - radius), (x + radius, y + radius)]
        case Box(x, y, width, height):
            return [(x, y), (x + width, y + height)]
        case Text(x, _, width):
            top, height = _top_and_height(shape)
            return [(x, top), (x + width, top + height)]
