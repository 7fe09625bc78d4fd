"""A sheet as a Graphviz graph. Every node and line of text has its place, and the file asks Graphviz to keep it."""

from collections.abc import Iterator

from goscl_gui.diagram.labels.lines import one_line
from goscl_gui.render.export.page import POINTS_PER_INCH, POINTS_PER_UNIT
from goscl_gui.render.export.sheet import Record, Sheet
from goscl_gui.render.shapes import EDGE_WIDTH, OUTLINE_WIDTH, Box, Curve, Disc, Shape, Stroke, Text

_TEXT_MIDDLE = 0.33
"""How far the middle of a line lies above its baseline, as a share of the text's size."""
_BACKING_ALPHA = "d9"
"""The opacity of the paper behind text, in hexadecimal: 85%."""


def dot_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield a graph whose nodes c0, c1, … are the concepts, and whose other nodes are labels and the legend."""
    ink = sheet.ink
    unit = POINTS_PER_UNIT * zoom
    yield "digraph lattice {"
    yield "graph [layout=nop2, notranslate=true, splines=line, outputorder=edgesfirst, pad=0.12];"
    yield f'graph [bgcolor="{ink.paper}", comment={_quoted(sheet.caption)}];'
    yield (
        f'node [shape=circle, fixedsize=shape, margin=0, style=filled, label="", color="{ink.outline}", '
        f"penwidth={OUTLINE_WIDTH * unit:.2f}, gradientangle=270];"
    )
    yield f'edge [arrowhead=none, color="{ink.edge}", penwidth={EDGE_WIDTH * unit:.2f}];'

    for node, record in enumerate(sheet.node_records(with_intents=False)):
        yield f"c{node} [{_node_look(sheet, unit, node, record)}, {_values(record)}];"
    for edge, curve in zip(sheet.edge_records(), sheet.edge_curves(), strict=True):
        looks = [] if curve is None else [_curve_look(sheet, unit, curve)]
        if curve is None and not edge["cover"]:
            looks.append("style=dashed")
        if not edge.get("drawn", True):
            looks = ["style=invis"]
        style = f" [{', '.join(looks)}]" if looks else ""
        yield f"c{edge['upper']} -> c{edge['lower']}{style};"
    for number, shape in enumerate(sheet.marks()):
        yield from _statements(sheet, unit, f"mark{number}", shape)
    yield "}"


def _values(record: Record) -> str:
    """Give a node's support and outcome as attributes, for programs that read the file."""
    keys = [key for key in ("outcome", "category") if record.get(key) is not None]
    outcome = [f"{key}={_quoted(one_line(str(record[key])))}" for key in keys]
    return ", ".join([f"support={record['support']}", *outcome])


def _node_look(sheet: Sheet, unit: float, node: int, record: Record) -> str:
    if "box" in record:
        # Marks draw all that is seen of a card.
        _, _, width, height = record["box"]
        return f"shape=box, style=invis, {_place(sheet, unit, record['x'], record['y'], width, height)}"
    diameter = 2 * record["radius"]
    upper, lower = sheet.halves(node)
    fill = record.get("colour") or (upper if upper == lower else f"{upper};0.5:{lower}")
    return f'{_place(sheet, unit, record["x"], record["y"], diameter, diameter)}, fillcolor="{fill}"'


def _curve_look(sheet: Sheet, unit: float, curve: Curve) -> str:
    spline = " ".join(f"{x * unit:.2f},{(sheet.height - y) * unit:.2f}" for x, y in curve.course)
    style = "dashed" if curve.dashed else "solid"
    return f'pos="{spline}", color="{curve.colour}", penwidth={curve.width * unit:.2f}, style={style}'


def _statements(sheet: Sheet, unit: float, name: str, shape: Shape) -> Iterator[str]:
    """Yield what draws a shape. The translucent box behind a text needs nothing, since the text is filled."""
    match shape:
        case Text(x, y, width, text, colour, size, italic, _, bold):
            place = _place(sheet, unit, x + width / 2, y - _TEXT_MIDDLE * size, width, size)
            font = "Arial Italic" if italic else "Arial"
            if bold:
                font += " Bold"
            face = f'fontsize={size * unit:.2f}, fontname="{font}", fontcolor="{colour}"'
            backing = sheet.ink.paper + _BACKING_ALPHA if sheet.backs_text else "none"
            yield f'{name} [shape=none, {place}, {face}, fillcolor="{backing}", label={_quoted(text)}];'
        case Disc(x, y, radius, fill, outline):
            place = _place(sheet, unit, x, y, 2 * radius, 2 * radius)
            yield f'{name} [{place}, fillcolor="{fill}", color="{outline or fill}"];'
        case Box(x, y, width, height, fill, 1, corner, outline, line_width):
            place = _place(sheet, unit, x + width / 2, y + height / 2, width, height)
            style = "filled,rounded" if corner else "filled"
            line = f'color="{outline or fill}", penwidth={line_width * unit:.2f}'
            yield f'{name} [shape=box, style="{style}", {place}, fillcolor="{fill}", {line}];'
        case Curve(course):
            start = _place(sheet, unit, *course[0])
            end = _place(sheet, unit, *course[-1])
            yield f"{name}a [style=invis, {start}]; {name}b [style=invis, {end}];"
            yield f"{name}a -> {name}b [{_curve_look(sheet, unit, shape)}];"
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
