"""A sheet as SVG, with real text."""

from collections.abc import Callable, Iterator

from goscl_gui.escaping import xml_text
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.fonts import FAMILIES
from goscl_gui.render.shapes import DASH, DASH_GAP, Box, Disc, Half, Shape, Stroke, Text

_ANCHORS = {0: "", 0.5: ' text-anchor="middle"', 1: ' text-anchor="end"'}


def svg_lines(sheet: Sheet, zoom: float = 1, check: Callable[[], None] = lambda: None) -> Iterator[str]:
    families = ", ".join(f"'{family}'" for family in FAMILIES)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{sheet.width * zoom:.2f}" height="{sheet.height * zoom:.2f}" '
        f'viewBox="0 0 {sheet.width:.2f} {sheet.height:.2f}" font-family="{families}, sans-serif" role="img">'
    )
    yield f"<desc>{xml_text(sheet.caption)}</desc>"
    yield _element(Box(0, 0, sheet.width, sheet.height, sheet.ink.paper))
    yield from map(_element, sheet.shapes(check))
    yield "</svg>"


def _element(shape: Shape) -> str:
    match shape:
        case Stroke(x1, y1, x2, y2, colour, width, dashed):
            dashes = f' stroke-dasharray="{DASH * width:.2f} {DASH_GAP * width:.2f}"' * dashed
            ends = f'x1="{x1:.2f}" y1="{y1:.2f}" x2="{x2:.2f}" y2="{y2:.2f}"'
            return f'<line {ends} stroke="{colour}" stroke-width="{width:.2f}"{dashes}/>'
        case Disc(x, y, radius, fill, outline, width):
            stroke = f' stroke="{outline}" stroke-width="{width:.2f}"' if outline else ""
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="{fill or "none"}"{stroke}/>'
        case Half(x, y, radius, fill, upper):
            arc = f"a{radius:.2f} {radius:.2f} 0 0 {int(upper)} {2 * radius:.2f} 0z"
            return f'<path d="M{x - radius:.2f} {y:.2f}{arc}" fill="{fill}"/>'
        case Box(x, y, width, height, fill, opacity, corner):
            extras = f' fill-opacity="{opacity}"' * (opacity < 1) + f' rx="{corner:.2f}"' * (corner > 0)
            return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" fill="{fill}"{extras}/>'
        case Text(x, y, width, text, colour, size, italic, align):
            look = f'fill="{colour}" font-size="{size:.4g}"' + ' font-style="italic"' * italic + _ANCHORS[align]
            return f'<text x="{x + align * width:.2f}" y="{y:.2f}" {look}>{xml_text(text)}</text>'
