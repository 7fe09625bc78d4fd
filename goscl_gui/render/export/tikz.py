"""A sheet as a LaTeX document with one TikZ picture, for pdflatex, lualatex and xelatex alike."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from goscl_gui.diagram.labels.lines import CENTRED, FLUSH_LEFT, FLUSH_RIGHT
from goscl_gui.errors import LimitError
from goscl_gui.render.curves import pieces
from goscl_gui.render.export.page import POINTS_PER_UNIT
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.export.tex_text import in_tex
from goscl_gui.render.fonts import DESIGN_SIZE, font
from goscl_gui.render.shapes import DASH, DASH_GAP, Box, Curve, Disc, Half, Shape, Stroke, Text

MAX_NODES = 2000
"""More would exhaust TeX's memory."""

_ANCHORS = {FLUSH_LEFT: "base west", CENTRED: "base", FLUSH_RIGHT: "base east"}
_COLOUR_FIELDS = ("colour", "fill", "outline")


def tikz_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield a standalone document, with a command for each shape."""
    if sheet.node_count > MAX_NODES:
        raise LimitError(
            f"TeX can hold a diagram of {MAX_NODES:,} concepts, not {sheet.node_count:,}. "
            "Export a PDF and include that."
        )
    unit = POINTS_PER_UNIT * zoom
    shapes = [sheet.paper, *sheet.shapes()]
    colours = {getattr(shape, field, None) for shape in shapes for field in _COLOUR_FIELDS}

    yield f"% {sheet.caption}"
    yield "% Compile this file, or copy the tikzpicture into a document that loads tikz."
    yield r"\documentclass{standalone}"
    yield r"\usepackage[T1]{fontenc}"
    yield r"\usepackage{tikz}"
    yield r"\begin{document}"
    yield rf"\begin{{tikzpicture}}[x={unit:.5f}bp, y=-{unit:.5f}bp, inner sep=0pt, outer sep=0pt]"
    yield r"\newcommand\face[3]{\fontsize{#1}{#1}\usefont{T1}{phv}{#2}{#3}\frenchspacing}"
    for colour in sorted(filter(None, colours)):
        yield rf"\definecolor{{{_name(colour)}}}{{HTML}}{{{colour.removeprefix('#').upper()}}}"
    yield rf"\useasboundingbox (0,0) rectangle {_at(sheet.width, sheet.height)};"
    for shape in shapes:
        yield _command(shape, unit)
    yield r"\end{tikzpicture}"
    yield r"\end{document}"


def _name(colour: str) -> str:
    return f"goscl{colour.removeprefix('#')}"


def _at(x: float, y: float) -> str:
    return f"({x:.2f},{y:.2f})"


def _line_look(colour: str, points: float, dashed: bool) -> str:
    look = f"{_name(colour)}, line width={points:.2f}bp"
    if dashed:
        look += f", dash pattern=on {DASH * points:.2f}bp off {DASH_GAP * points:.2f}bp"
    return look


def _command(shape: Shape, unit: float) -> str:
    """Draw a shape. Its coordinates stay in the sheet's units, while TikZ wants other lengths in points."""
    match shape:
        case Stroke(x1, y1, x2, y2, colour, width, dashed):
            return rf"\draw[{_line_look(colour, width * unit, dashed)}] {_at(x1, y1)} -- {_at(x2, y2)};"
        case Curve(course, colour, width, dashed):
            bends = [f".. controls {_at(*one)} and {_at(*two)} .. {_at(*end)}" for _, one, two, end in pieces(course)]
            return rf"\draw[{_line_look(colour, width * unit, dashed)}] {_at(*course[0])} {' '.join(bends)};"
        case Disc(x, y, radius, fill, outline, width):
            options = []
            if fill:
                options.append(f"fill={_name(fill)}")
            if outline:
                options.append(f"draw={_name(outline)}, line width={width * unit:.2f}bp")
            return rf"\path[{', '.join(options)}] {_at(x, y)} circle[radius={radius:.2f}];"
        case Half(x, y, radius, fill, upper):
            arc = f"arc[start angle=0, end angle={-180 if upper else 180}, radius={radius:.2f}]"
            return rf"\fill[{_name(fill)}] {_at(x + radius, y)} {arc} -- cycle;"
        case Box(x, y, width, height, fill, opacity, corner, outline, line_width):
            look = _name(fill)
            if opacity < 1:
                look += f", opacity={opacity}"
            if corner > 0:
                look += f", rounded corners={corner * unit:.2f}bp"
            if outline:
                look += f", draw={_name(outline)}, line width={line_width * unit:.2f}bp"
            return rf"\fill[{look}] {_at(x, y)} rectangle {_at(x + width, y + height)};"
        case Text():
            return _text_command(shape, unit)


def _text_command(text: Text, unit: float) -> str:
    colour = _name(text.colour)
    spelled = in_tex(text.text)
    if spelled is None:
        return f"% {text.text}\n\\fill[{colour}] {_letter_outlines(text)};"
    series = "b" if text.bold else "m"
    font_shape = "it" if text.italic else "n"
    face = rf"\face{{{text.size * unit:.2f}bp}}{{{series}}}{{{font_shape}}}"
    place = _at(text.x + text.align * text.width, text.y)
    return rf"\node[{colour}, anchor={_ANCHORS[text.align]}] at {place} {{{face}{spelled}}};"


def _letter_outlines(text: Text) -> str:
    """Return the path of a line's letters, which needs no font where it is compiled."""
    path = QPainterPath()
    path.addText(QPointF(), font(text.italic, text.bold), text.text)
    scale = text.size / DESIGN_SIZE

    def point(index: int) -> str:
        element = path.elementAt(index)
        return _at(text.x + scale * element.x, text.y + scale * element.y)

    parts = []
    for index in range(path.elementCount()):
        match path.elementAt(index).type:
            case QPainterPath.ElementType.MoveToElement:
                parts.append(f"\n {point(index)}")
            case QPainterPath.ElementType.LineToElement:
                parts.append(f"-- {point(index)}")
            case QPainterPath.ElementType.CurveToElement:
                # The next two elements, of another type, hold the curve's second control point and its end.
                parts.append(f".. controls {point(index)} and {point(index + 1)} .. {point(index + 2)}")
    return " ".join(parts)
