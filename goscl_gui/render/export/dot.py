"""A sheet as a Graphviz graph. Every node and line of text has its place, and the file asks Graphviz to keep it."""

from collections.abc import Iterator
from itertools import chain

from goscl_gui.render.export.page import POINTS_PER_INCH, POINTS_PER_UNIT
from goscl_gui.render.export.records import edge_rows, node_records
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.shapes import EDGE_WIDTH, OUTLINE_WIDTH, Box, Disc, Shape, Stroke, Text

_TEXT_MIDDLE = 0.33
"""How far the middle of a line lies above its baseline, as a share of the text's size."""
_BACKING_ALPHA = "d9"
"""The opacity of the paper behind text, in hexadecimal: 85%."""


def dot_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield a graph whose nodes c0, c1, … are the concepts, and whose other nodes are labels and the legend."""
    ink = sheet.ink
    unit = POINTS_PER_UNIT * zoom
    yield "digraph lattice {"
    yield "graph [layout=nop, notranslate=true, splines=line, outputorder=edgesfirst, pad=0.12];"
    yield f'graph [bgcolor="{ink.paper}", comment={_quoted(sheet.caption)}];'
    yield (
        f'node [shape=circle, fixedsize=shape, margin=0, style=filled, label="", color="{ink.outline}", '
        f"penwidth={OUTLINE_WIDTH * unit:.2f}, gradientangle=270];"
    )
    yield f'edge [arrowhead=none, color="{ink.edge}", penwidth={EDGE_WIDTH * unit:.2f}];'

    for node, record in enumerate(node_records(sheet, with_intents=False)):
        diameter = 2 * record["radius"]
        place = _place(sheet, unit, record["x"], record["y"], diameter, diameter)
        fill = record.get("colour") or _halves(sheet, node)
        yield f'c{node} [{place}, fillcolor="{fill}", support={record["support"]}];'
    for upper, lower, is_cover in edge_rows(sheet):
        style = "" if is_cover else " [style=dashed]"
        yield f"c{upper} -> c{lower}{style};"

    labels = sheet.scene.labels
    for number, shape in enumerate(chain(sheet.figure.leaders(labels), sheet.figure.labels(labels), sheet.footer)):
        yield from _statements(sheet, unit, f"mark{number}", shape)
    yield "}"


def _halves(sheet: Sheet, node: int) -> str:
    """Return a node's fill: one colour, or one for each half."""
    ink = sheet.ink
    contents = sheet.scene.subject.contents
    upper = ink.upper_half if contents.has_attribute[node] else ink.node
    lower = ink.lower_half if contents.has_object[node] else ink.node
    return upper if upper == lower else f"{upper};0.5:{lower}"


def _statements(sheet: Sheet, unit: float, name: str, shape: Shape) -> Iterator[str]:
    """Yield what draws a shape. The translucent box behind a text needs nothing, since the text is filled."""
    match shape:
        case Text(x, y, width, text, colour, size, italic):
            place = _place(sheet, unit, x + width / 2, y - _TEXT_MIDDLE * size, width, size)
            font = "Arial Italic" if italic else "Arial"
            face = f'fontsize={size * unit:.2f}, fontname="{font}", fontcolor="{colour}"'
            backing = sheet.ink.paper + _BACKING_ALPHA
            yield f'{name} [shape=none, {place}, {face}, fillcolor="{backing}", label={_quoted(text)}];'
        case Disc(x, y, radius, fill, outline):
            place = _place(sheet, unit, x, y, 2 * radius, 2 * radius)
            yield f'{name} [{place}, fillcolor="{fill}", color="{outline or fill}"];'
        case Box(x, y, width, height, fill, opacity=1):
            place = _place(sheet, unit, x + width / 2, y + height / 2, width, height)
            yield f'{name} [shape=none, {place}, fillcolor="{fill}"];'
        case Stroke(x1, y1, x2, y2, colour, width):
            start = _place(sheet, unit, x1, y1)
            end = _place(sheet, unit, x2, y2)
            yield f"{name}a [style=invis, {start}]; {name}b [style=invis, {end}];"
            yield f'{name}a -> {name}b [color="{colour}", penwidth={width * unit:.2f}];'


def _place(sheet: Sheet, unit: float, x: float, y: float, width: float = 0, height: float = 0) -> str:
    """Fix a node's centre and size. Graphviz wants the centre in points from the bottom, and the size in inches."""
    size = f"width={width * unit / POINTS_PER_INCH:.4f}, height={height * unit / POINTS_PER_INCH:.4f}"
    return f'pos="{x * unit:.2f},{(sheet.height - y) * unit:.2f}!", {size}'


def _quoted(text: str) -> str:
    # Graphviz reads entities and backslashes even in plain strings.
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
