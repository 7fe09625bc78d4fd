"""A sheet as SVG, with real text."""

from collections.abc import Iterator

from goscl_gui.diagram.labels.lines import CENTRED, FLUSH_LEFT, FLUSH_RIGHT
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.fonts import FAMILIES
from goscl_gui.render.shapes import DASH, DASH_GAP, Box, Curve, Disc, Half, Shape, Stroke, Text
from goscl_gui.xml_text import xml_text

_ANCHORS = {FLUSH_LEFT: "", CENTRED: ' text-anchor="middle"', FLUSH_RIGHT: ' text-anchor="end"'}


def svg_lines(sheet: Sheet, zoom: float = 1, with_title: bool = True) -> Iterator[str]:
    """Yield one `svg` element, which can be a file or stand inside a page of HTML."""
    top = 0 if with_title else sheet.title_height
    height = sheet.height - top
    left_out = [] if with_title else sheet.heading
    families = ", ".join(f"'{family}'" for family in FAMILIES)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{sheet.width * zoom:.2f}" height="{height * zoom:.2f}" '
        f'viewBox="0 {top:g} {sheet.width:.2f} {height:.2f}" font-family="{families}, sans-serif" role="img">'
    )
    yield f"<desc>{xml_text(sheet.caption)}</desc>"
    yield _element(sheet.paper)
    yield from (_element(shape) for shape in sheet.shapes() if shape not in left_out)
    yield "</svg>"


def _line_look(colour: str, width: float, dashed: bool = False) -> str:
    look = f'stroke="{colour}" stroke-width="{width:.2f}"'
    if dashed:
        look += f' stroke-dasharray="{DASH * width:.2f} {DASH_GAP * width:.2f}"'
    return look


def _element(shape: Shape) -> str:
    match shape:
        case Stroke(x1, y1, x2, y2, colour, width, dashed):
            look = _line_look(colour, width, dashed)
            return f'<line x1="{x1:.2f}" y1="{y1:.2f}" x2="{x2:.2f}" y2="{y2:.2f}" {look}/>'
        case Curve(course, colour, width, dashed):
            start, *others = (f"{x:.2f} {y:.2f}" for x, y in course)
            return f'<path d="M{start}C{" ".join(others)}" fill="none" {_line_look(colour, width, dashed)}/>'
        case Disc(x, y, radius, fill, outline, width):
            look = f'fill="{fill or "none"}"'
            if outline:
                look += f" {_line_look(outline, width)}"
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" {look}/>'
        case Half(x, y, radius, fill, upper):
            # From the leftmost point, the upper half runs clockwise.
            clockwise = int(upper)
            arc = f"a{radius:.2f} {radius:.2f} 0 0 {clockwise} {2 * radius:.2f} 0z"
            return f'<path d="M{x - radius:.2f} {y:.2f}{arc}" fill="{fill}"/>'
        case Box(x, y, width, height, fill, opacity, corner, outline, line_width):
            look = f'fill="{fill}"'
            if opacity < 1:
                look += f' fill-opacity="{opacity}"'
            if corner > 0:
                look += f' rx="{corner:.2f}"'
            if outline:
                look += f" {_line_look(outline, line_width)}"
            return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" {look}/>'
        case Text(x, y, width, text, colour, size, italic, align, bold):
            look = f'fill="{colour}" font-size="{size:.4g}"'
            if italic:
                look += ' font-style="italic"'
            if bold:
                look += ' font-weight="bold"'
            return f'<text x="{x + align * width:.2f}" y="{y:.2f}" {look}{_ANCHORS[align]}>{xml_text(text)}</text>'
