"""The sheet of a scene whose nodes are cards."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from goscl_gui.diagram.cards.faces import ADDS
from goscl_gui.diagram.cards.rows import cards_within
from goscl_gui.diagram.cards.stairs import as_stairs
from goscl_gui.diagram.graph import BELOW
from goscl_gui.diagram.labels.lines import COUNT, Measure
from goscl_gui.diagram.labels.wrapping import wrapped
from goscl_gui.diagram.scene import Scene, Subject
from goscl_gui.render.cards.board import Board, Link, Tile, Writing
from goscl_gui.render.cards.card_figure import CardFigure
from goscl_gui.render.export.board_sheet import BoardSheet
from goscl_gui.render.export.nested_sheet import NestedSheet
from goscl_gui.render.export.scene_sheet import SceneSheet, legend_values, node_values
from goscl_gui.render.export.sheet import Record, Sheet, captioned
from goscl_gui.render.ink import Ink, name_of
from goscl_gui.render.legend import legend
from goscl_gui.render.screen.controls import card_control
from goscl_gui.render.shapes import Shape, moved

_LEAST_FOOTER = 340.0
_BESIDE_CARDS = 56.0
"""For the margins, and for edges that go round the outermost cards."""
_PAGE_HEIGHT = 1240.0
"""A sheet of this height prints on 240 mm with text of 7 points."""


def sheet_of(scene: Scene, caption: str, ink: Ink, measure: Measure, width: float | None = None) -> Sheet:
    """Put a scene on paper, whatever its kind. Cards and dots that are wider than a given width are laid out anew.

    A path of cards that is too long for a page is drawn as stairs.
    """
    subject = scene.subject
    if subject.nesting is not None:
        return NestedSheet(subject.nesting, subject, ink, measure)
    if subject.deck is None:
        return SceneSheet(scene, caption, ink, measure, width)
    sheet = CardSheet(subject, caption, ink, measure)
    positions = subject.positions
    if width is not None and sheet.width > width:
        positions = cards_within(subject.deck, width - _BESIDE_CARDS)
        sheet = CardSheet(replace(subject, positions=positions), caption, ink, measure)
    if sheet.height <= _PAGE_HEIGHT or subject.deck.is_dragged.any():
        return sheet
    stairs = CardSheet(replace(subject, positions=as_stairs(subject.deck, positions)), caption, ink, measure)
    return stairs if width is None or stairs.width <= width else sheet


class CardSheet(BoardSheet):
    """A subject's cards, with its legend and caption."""

    def __init__(self, subject: Subject, caption: str, ink: Ink, measure: Measure) -> None:
        board = _board(CardFigure(subject, subject.positions, ink), measure)
        keys = legend(subject, ink, measure)
        for line in _explanations(subject, board, measure):
            keys = captioned(keys, line, ink, measure)
        super().__init__(board, caption, ink, measure, keys, subject.style.title)
        self._subject = subject

    def node_records(self, with_intents: bool = True) -> Iterator[Record]:
        subject = self._subject
        for node, record in enumerate(super().node_records(with_intents)):
            if subject.colour is not None:
                record["colour"] = name_of(self.ink.on_ramp(subject.colour.levels[[node]])[0])
            yield record | node_values(subject, node)

    def legend_record(self) -> Record:
        return legend_values(self._subject)


def _explanations(subject: Subject, board: Board, measure: Measure) -> list[str]:
    """Say what the marks mean that this picture has, in lines no wider than it."""
    marks = [f"Bar: share of all {subject.style.noun}.", "Bold: in no card above."]
    if any(writing.text.text.startswith(ADDS) for tile in board.tiles for writing in tile.writings):
        marks.append("+ adds to the card that leads to it.")
    if not subject.diagram.covers.all():
        marks.append("Dashed edges skip concepts.")
    width = max(tile.box.right for tile in board.tiles) - min(tile.box.x for tile in board.tiles)
    lines = wrapped(" ".join(marks), COUNT, max(width, _LEAST_FOOTER), measure, most_lines=len(marks))
    return [line.text for line in lines]


def _board(figure: CardFigure, measure: Measure) -> Board:
    subject = figure.subject
    diagram = subject.diagram
    tiles = []
    for node, (x, y) in enumerate(figure.points.tolist()):
        writings = [Writing(kind, moved(text, x, y)) for kind, text in figure.printed(node).writings]
        where = figure.deck.faces[node].description.phrases
        tiles.append(Tile(diagram.concepts[node], figure.box(node), where, writings))
    links = [
        Link(upper, lower, bool(diagram.covers[edge]), figure.edge(edge))
        for edge, (upper, lower) in enumerate(diagram.edges.tolist())
    ]
    edges = figure.edges(np.arange(len(links)))
    cards = figure.nodes(np.arange(len(tiles)))
    return Board(tiles, links, [*figure.bands(), *edges, *cards, *_folds(figure, measure)])


def _folds(figure: CardFigure, measure: Measure) -> Iterator[Shape]:
    """Say how many more successors the cards on the path have than are shown."""
    diagram = figure.subject.diagram
    nodes = [node for node in np.flatnonzero(figure.deck.is_on_path).tolist() if len(diagram.lowers(node))]
    for node, hidden in zip(nodes, diagram.count_hidden(nodes)[:, BELOW].tolist(), strict=True):
        if hidden:
            yield from card_control(figure, node, True, hidden).shapes(figure.ink, measure)
