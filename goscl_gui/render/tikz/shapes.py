"""Shapes as TikZ commands. Places are in millimetres, with y growing upwards, and other lengths in points."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from goscl_gui.diagram.labels.lines import CENTRED, FLUSH_LEFT, FLUSH_RIGHT
from goscl_gui.render.curves import pieces
from goscl_gui.render.export.page import POINTS_PER_UNIT, millimetres
from goscl_gui.render.fonts import DESIGN_SIZE, font
from goscl_gui.render.ink import Ink
from goscl_gui.render.shapes import DASH, DASH_GAP, Box, Curve, Disc, Half, Shape, Stroke, Text
from goscl_gui.tex_text import in_tex

_ANCHORS = {FLUSH_LEFT: "base west", CENTRED: "base", FLUSH_RIGHT: "base east"}
_ROLES = ("paper", "edge", "attribute", "object", "note", "outline", "node", "upper_half", "lower_half")
"""The theme's colours that have a name."""


class Writer:
    """Writes shapes at so many times their natural size, and remembers the colours that it has named."""

    def __init__(self, ink: Ink, zoom: float, has_maths: bool) -> None:
        self.ink = ink
        self.has_maths = has_maths
        self._zoom = zoom
        self._colours: dict[str, str] = {f"goscl-{role.replace('_', '-')}": getattr(ink, role) for role in _ROLES}
        self._names = {colour: name for name, colour in reversed(self._colours.items())}

    def colour(self, colour: str) -> str:
        """Return a colour's name."""
        name = self._names.setdefault(colour, f"goscl-{colour.removeprefix('#')}")
        self._colours[name] = colour
        return name

    def colour_definitions(self) -> Iterator[str]:
        """Define the theme's colours, and all others that have been named so far."""
        for name, colour in self._colours.items():
            yield rf"\definecolor{{{name}}}{{HTML}}{{{colour.removeprefix('#').upper()}}}"

    def points(self, length: float) -> str:
        """Write a length that does not follow the picture's scale."""
        return f"{length * POINTS_PER_UNIT * self._zoom:.2f}bp"

    def at(self, x: float, y: float) -> str:
        """Write a place."""
        return f"({self._across(x)},{self._across(-y)})"

    def beside(self, name: str, x: float, y: float) -> str:
        """Write a place relative to a named node's centre. Without the anchor, TikZ would end a line at its border."""
        return f"([shift={{{self.at(x, y)}}}]{name}.center)"

    def dashes(self, width: float) -> str:
        """Write the dash pattern of a line of some width."""
        return f"dash pattern=on {self.points(DASH * width)} off {self.points(DASH_GAP * width)}"

    def line_look(self, colour: str, width: float, dashed: bool = False) -> str:
        """Write the options of a line."""
        look = f"draw={self.colour(colour)}, line width={self.points(width)}"
        return f"{look}, {self.dashes(width)}" if dashed else look

    def spell(self, text: str) -> str | None:
        """Spell a line for TeX, unless its fonts lack a sign."""
        return in_tex(text, self.has_maths)

    def command(self, shape: Shape) -> str:
        """Draw a shape."""
        at = self.at
        match shape:
            case Stroke(x1, y1, x2, y2, colour, width, dashed):
                return rf"\path[{self.line_look(colour, width, dashed)}] {at(x1, y1)} -- {at(x2, y2)};"
            case Curve(course, colour, width, dashed):
                bends = [f".. controls {at(*one)} and {at(*two)} .. {at(*end)}" for _, one, two, end in pieces(course)]
                return rf"\path[{self.line_look(colour, width, dashed)}] {at(*course[0])} {' '.join(bends)};"
            case Disc(x, y, radius, fill, outline, width):
                options = [f"fill={self.colour(fill)}"] if fill else []
                if outline:
                    options.append(self.line_look(outline, width))
                return rf"\path[{', '.join(options)}] {at(x, y)} circle[radius={self.points(radius)}];"
            case Half(x, y, radius, fill, upper):
                arc = f"arc[start angle=0, end angle={180 if upper else -180}, radius={self._across(radius)}]"
                return rf"\fill[{self.colour(fill)}] {at(x + radius, y)} {arc} -- cycle;"
            case Box(x, y, width, height, fill, opacity, corner, outline, line_width):
                options = [self.colour(fill)]
                if opacity < 1:
                    options.append(f"opacity={opacity}")
                if corner > 0:
                    options.append(f"rounded corners={self.points(corner)}")
                if outline:
                    options.append(self.line_look(outline, line_width))
                return rf"\fill[{', '.join(options)}] {at(x, y)} rectangle {at(x + width, y + height)};"
            case Text():
                return self._text_command(shape)

    def _across(self, length: float) -> str:
        return f"{millimetres(length * self._zoom):z.2f}"

    def _text_command(self, text: Text) -> str:
        colour = self.colour(text.colour)
        spelled = self.spell(text.text)
        if spelled is None:
            return f"% {text.text}\n\\fill[{colour}] {self._letter_outlines(text)};"
        if text.bold:
            spelled = rf"\textbf{{{spelled}}}"
        if text.italic:
            spelled = rf"\textit{{{spelled}}}"
        options = f"text={colour}, sized={self.points(text.size)}, anchor={_ANCHORS[text.align]}"
        return rf"\node[{options}] at {self.at(text.x + text.align * text.width, text.y)} {{{spelled}}};"

    def _letter_outlines(self, text: Text) -> str:
        """Return the path of a line's letters, which needs no font where it is compiled."""
        path = QPainterPath()
        path.addText(QPointF(), font(text.italic, text.bold), text.text)
        scale = text.size / DESIGN_SIZE

        def point(index: int) -> str:
            element = path.elementAt(index)
            return self.at(text.x + scale * element.x, text.y + scale * element.y)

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
