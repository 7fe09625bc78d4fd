"""The concepts of a sheet as named TikZ nodes, with edges and labels that refer to those."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.labels.lines import CENTRED, FLUSH_LEFT, FLUSH_RIGHT, Line
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.diagram.scene import RADIUS
from goscl_gui.model.concept_numbers import concept_numbers
from goscl_gui.render.curves import pieces
from goscl_gui.render.export.board_sheet import BoardSheet, corners_of
from goscl_gui.render.export.scene_sheet import DotSheet
from goscl_gui.render.shapes import EDGE_WIDTH, Curve, Disc, Half, Shape, Stroke, Text, moved
from goscl_gui.render.tikz.shapes import Writer

_ALIGNMENTS = {
    FLUSH_LEFT: "anchor=west, align=left",
    CENTRED: "align=center",
    FLUSH_RIGHT: "anchor=east, align=right",
}


def dot_lines(sheet: DotSheet, writer: Writer) -> Iterator[str]:
    """Yield the nodes in the order of their numbers, then the edges, and then the labels."""
    numbers = concept_numbers(sheet.concepts)
    if sheet.backdrop:
        yield "% Boxes, key and unrealised nodes"
        yield from map(writer.command, sheet.backdrop)
    yield "% Concepts"
    for node in np.argsort(numbers).tolist():
        checkpoint()
        yield _node(list(sheet.figure.nodes(np.array([node]))), numbers[node], writer)
    yield "% Edges"
    yield from _edges(sheet, numbers)
    yield "% Labels"
    for label in sorted(sheet.scene.labels, key=lambda label: numbers[label.node]):
        checkpoint()
        yield from _label(sheet, label, f"c{numbers[label.node]}", writer)


def board_lines(sheet: BoardSheet, writer: Writer) -> Iterator[str]:
    """Yield a coordinate for the middle of each card, then the edges, and then each card relative to its middle."""
    board = sheet.board
    left, top = sheet.origin
    # The Focus view may show one concept in several places.
    is_each_once = len(set(sheet.concepts)) == len(sheet.concepts)
    numbers = concept_numbers(sheet.concepts) if is_each_once else list(range(1, sheet.node_count + 1))
    edges = {link.curve for link in board.links}
    shapes_of: defaultdict[int | None, list[Shape]] = defaultdict(list)
    for shape in board.shapes:
        checkpoint()
        if shape not in edges:
            x, y = np.mean(corners_of(shape), axis=0).tolist()
            tile = board.tile_at(x, y)
            is_inside = tile is not None and all(board.tiles[tile].box.grown(1).holds(*at) for at in corners_of(shape))
            shapes_of[tile if is_inside else None].append(shape)

    yield "% Concepts"
    for number, (x, y) in zip(numbers, (tile.box.centre for tile in board.tiles), strict=True):
        yield rf"\coordinate (c{number}) at {writer.at(left + x, top + y)};"
    yield "% What belongs to no concept"
    yield from (writer.command(moved(shape, left, top)) for shape in shapes_of[None])
    yield "% Edges"
    for link in board.links:
        ends = [(f"c{numbers[end]}", board.tiles[end].box.centre) for end in (link.upper, link.lower)]
        yield _link(link.curve, ends, writer)
    for place, number in enumerate(numbers):
        x, y = board.tiles[place].box.centre
        yield rf"\begin{{scope}}[shift={{(c{number})}}]"
        yield from (f"  {writer.command(moved(shape, -x, -y))}" for shape in shapes_of[place])
        yield r"\end{scope}"


def _edges(sheet: DotSheet, numbers: list[int]) -> Iterator[str]:
    """Yield one command for the like edges below each node, which takes less of TeX's memory than one for each."""
    lines: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    for edge in np.flatnonzero(sheet.is_drawn).tolist():
        upper, lower = sheet.scene.diagram.edges[edge].tolist()
        style = "skipping edge" if sheet.is_dashed[edge] else "edge"
        lines[numbers[upper], style].append(f"(c{numbers[upper]}) -- (c{numbers[lower]})")
    for (_, style), own in sorted(lines.items()):
        yield rf"\draw[{style}] {'  '.join(own)};"


def _node(shapes: list[Shape], number: int, writer: Writer) -> str:
    """Put the shapes of a node into words: its disc, its halves, a smaller disc, and its number."""
    disc, *others = shapes
    assert isinstance(disc, Disc) and disc.fill is not None
    options = ["concept"]
    text = ""
    if not np.isclose(disc.radius, RADIUS):
        options.append(f"minimum size={writer.points(2 * disc.radius)}")
    if disc.fill != writer.ink.node:
        options.append(f"fill={writer.colour(disc.fill)}")
    for shape in others:
        match shape:
            case Half(upper=upper):
                options.append("has attribute" if upper else "has object")
            case Disc(radius=radius, fill=str(fill)):
                options.append(f"with core={{{writer.colour(fill)}}}{{{writer.points(radius)}}}")
            case Text(text=text, colour=colour, size=size):
                options.append(f"text={writer.colour(colour)}, sized={writer.points(size)}")
    return rf"\node[{', '.join(options)}] (c{number}) at {writer.at(disc.x, disc.y)} {{{text}}};"


def _label(sheet: DotSheet, label: Label, name: str, writer: Writer) -> Iterator[str]:
    x, y = sheet.points[label.node].tolist()
    for leader in sheet.figure.leaders([label]):
        if isinstance(leader, Stroke):
            yield rf"\draw[leader] ({name}) -- {writer.beside(name, leader.x2 - x, leader.y2 - y)};"
    lines = [_line(line, writer) for line in _with_whole_formulas(label, writer.has_maths)]
    if None in lines:
        yield rf"\begin{{scope}}[shift={{({name})}}]"
        yield from (f"  {writer.command(moved(shape, -x, -y))}" for shape in sheet.figure.labels([label]))
        yield r"\end{scope}"
        return
    place = writer.beside(name, label.x + label.align * label.width, label.y + label.height / 2)
    text = r"\\ ".join(filter(None, lines))
    yield rf"\node[{label.kind} label, {_ALIGNMENTS[label.align]}] at {place} {{{text}}};"


def _with_whole_formulas(label: Label, has_maths: bool) -> list[Line]:
    """Join the lines of a name that was wrapped inside a formula."""
    lines: list[Line] = []
    for line in label.lines:
        if has_maths and lines and lines[-1].is_continued and lines[-1].text.count("$") % 2:
            line = line._replace(text=f"{lines.pop().text} {line.text}")
        lines.append(line)
    return lines


def _line(line: Line, writer: Writer) -> str | None:
    spelled = writer.spell(line.text)
    if spelled is None:
        return None
    if line.is_figure:
        return rf"\textup{{\textbf{{{spelled}}}}}"
    return rf"\textcolor{{goscl-note}}{{{spelled}}}" if line.is_note else spelled


def _link(curve: Curve, ends: list[tuple[str, tuple[float, float]]], writer: Writer) -> str:
    """Draw a curve whose upper half follows one named point, and whose lower half follows the other."""
    course = curve.course
    points = []
    for place, (x, y) in enumerate(course):
        name, (end_x, end_y) = ends[0] if 2 * place < len(course) else ends[1]
        points.append(writer.beside(name, x - end_x, y - end_y))
    options = ["skipping edge" if curve.dashed else "edge"]
    if (curve.colour, curve.width) != (writer.ink.edge, EDGE_WIDTH):
        options.append(writer.line_look(curve.colour, curve.width, curve.dashed))
    bends = [f"\n  .. controls {one} and {two} .. {end}" for _, one, two, end in pieces(points)]
    return rf"\draw[{', '.join(options)}] {points[0]}{''.join(bends)};"
