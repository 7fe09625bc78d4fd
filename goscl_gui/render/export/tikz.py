"""A sheet as a LaTeX document with one TikZ picture, for pdflatex, lualatex and xelatex alike."""

import unicodedata
from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from goscl_gui.errors import LimitError
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.fonts import DESIGN_SIZE, font
from goscl_gui.render.shapes import DASH, DASH_GAP, Box, Disc, Half, Shape, Stroke, Text

MAX_NODES = 2000
"""More would exhaust TeX's memory."""

_POINTS = 0.75
_ANCHORS = {0: "base west", 0.5: "base", 1: "base east"}
_NAMED = (
    "\\textbackslash ^textasciicircum ~textasciitilde <textless >textgreater |textbar \"textquotedbl 'textquotesingle "
    "`textasciigrave …dots –textendash —textemdash “textquotedblleft ”textquotedblright ‘textquoteleft "
    "’textquoteright °textdegree ±textpm ×texttimes µtextmu €texteuro £pounds §S ßss æae ÆAE øo ØO łl ŁL œoe ŒOE"
)
"""Signs, each followed by the name of its command."""
_SIGNS = (
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{sign}\\kern0pt{{}}" for sign in "-,"}
    | {entry[0]: f"\\{entry[1:]}{{}}" for entry in _NAMED.split()}
    | {"≥": "$\\geq$", "≤": "$\\leq$"}
)
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)


def tikz_lines(sheet: Sheet, zoom: float = 1, check: Callable[[], None] = lambda: None) -> Iterator[str]:
    if len(sheet.points) > MAX_NODES:
        raise LimitError(
            f"TeX can hold a diagram of {MAX_NODES:,} concepts, not {len(sheet.points):,}. "
            "Export a PDF and include that."
        )
    unit = _POINTS * zoom
    shapes = [Box(0, 0, sheet.width, sheet.height, sheet.ink.paper), *sheet.shapes(check)]
    colours = {getattr(shape, field, None) for shape in shapes for field in ("colour", "fill", "outline")}
    yield f"% {sheet.caption}"
    yield "% Compile this file, or copy the tikzpicture into a document that loads tikz."
    yield "\\documentclass{standalone}\n\\usepackage[T1]{fontenc}\n\\usepackage{tikz}\n\\begin{document}"
    yield f"\\begin{{tikzpicture}}[x={unit:.5f}bp, y=-{unit:.5f}bp, inner sep=0pt, outer sep=0pt]"
    yield "\\newcommand\\face[2]{\\fontsize{#1}{#1}\\usefont{T1}{phv}{m}{#2}\\frenchspacing}"
    for colour in sorted(filter(None, colours)):
        yield f"\\definecolor{{{_name(colour)}}}{{HTML}}{{{colour[1:].upper()}}}"
    yield f"\\useasboundingbox (0,0) rectangle {_at(sheet.width, sheet.height)};"
    yield from (_command(shape, unit) for shape in shapes)
    yield "\\end{tikzpicture}\n\\end{document}"


def in_tex(text: str) -> str | None:
    r"""Spell text for TeX, or return None if it has a sign that TeX's Latin fonts lack.

    >>> print(in_tex("50%_of{é}"), in_tex("日本"))
    50\%\_of\{\'{e}\} None
    """
    spelled: list[str] = []
    for sign in unicodedata.normalize("NFD", text):
        if sign in _ACCENTS and spelled and spelled[-1].isalpha():
            letter = "\\i" if spelled[-1] == "i" and sign != "\u0327" else spelled[-1]
            spelled[-1] = f"\\{_ACCENTS[sign]}{{{letter}}}"
        elif sign in _SIGNS or sign.isascii():
            spelled.append(_SIGNS.get(sign, sign))
        else:
            return None
    return "".join(spelled)


def _name(colour: str) -> str:
    return f"goscl{colour[1:]}"


def _at(x: float, y: float) -> str:
    return f"({x:.2f},{y:.2f})"


def _command(shape: Shape, unit: float) -> str:
    match shape:
        case Stroke(x1, y1, x2, y2, colour, width, dashed):
            width *= unit
            dashes = f", dash pattern=on {DASH * width:.2f}bp off {DASH_GAP * width:.2f}bp" * dashed
            return f"\\draw[{_name(colour)}, line width={width:.2f}bp{dashes}] {_at(x1, y1)} -- {_at(x2, y2)};"
        case Disc(x, y, radius, fill, outline, width):
            options = [f"fill={_name(fill)}"] if fill else []
            options += [f"draw={_name(outline)}, line width={width * unit:.2f}bp"] if outline else []
            return f"\\path[{', '.join(options)}] {_at(x, y)} circle[radius={radius:.2f}];"
        case Half(x, y, radius, fill, upper):
            arc = f"arc[start angle=0, end angle={-180 if upper else 180}, radius={radius:.2f}]"
            return f"\\fill[{_name(fill)}] {_at(x + radius, y)} {arc} -- cycle;"
        case Box(x, y, width, height, fill, opacity, corner):
            extras = f", opacity={opacity}" * (opacity < 1) + f", rounded corners={corner * unit:.2f}bp" * (corner > 0)
            return f"\\fill[{_name(fill)}{extras}] {_at(x, y)} rectangle {_at(x + width, y + height)};"
        case Text(x, y, width, text, colour, size, italic, align):
            spelled = in_tex(text)
            if spelled is None:
                return f"% {text}\n\\fill[{_name(colour)}] {_outline(shape)};"
            face = f"\\face{{{size * unit:.2f}bp}}{{{'it' if italic else 'n'}}}"
            place = _at(x + align * width, y)
            return f"\\node[{_name(colour)}, anchor={_ANCHORS[align]}] at {place} {{{face}{spelled}}};"


def _outline(text: Text) -> str:
    """Return the path of a line's letters, which needs no font where it is compiled."""
    path, scale = QPainterPath(), text.size / DESIGN_SIZE
    path.addText(QPointF(), font(text.italic), text.text)
    kinds, parts, handles = QPainterPath.ElementType, [], 0
    for element in map(path.elementAt, range(path.elementCount())):
        if element.type == kinds.CurveToElement:
            handles = 3
        lead = ("\n " if element.type == kinds.MoveToElement else "-- ", ".. ", "and ", ".. controls ")[handles]
        parts.append(lead + _at(text.x + scale * element.x, text.y + scale * element.y))
        handles = max(handles - 1, 0)
    return " ".join(parts)
