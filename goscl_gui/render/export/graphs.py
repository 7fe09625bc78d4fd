"""A sheet for other programs to read: JSON, GraphML and DOT."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from goscl_gui.diagram.labels.lines import ATTRIBUTE, LINE_HEIGHT, OBJECT, one_line
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.escaping import xml_text
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.ink import name_of
from goscl_gui.render.shapes import EDGE_WIDTH, OUTLINE_WIDTH, Box, Disc, Shape, Stroke, Text

Check = Callable[[], None]

_POINTS = 0.75
_GRAPHML_KEYS = (
    ("graph", "caption", "string"),
    *(("node", name, "double") for name in ("x", "y", "radius", "colour_value", "size_value")),
    *(("node", name, "string") for name in ("label", "attributes", "objects", "intent", "colour")),
    ("node", "support", "int"),
    ("edge", "cover", "boolean"),
)


def json_lines(sheet: Sheet, zoom: float = 1, check: Check = lambda: None) -> Iterator[str]:
    subject = sheet.scene.subject
    legend = {
        role: {"title": shading.title, "low": shading.low, "high": shading.high}
        for role, shading in (("colour", subject.colour), ("size", subject.size))
        if shading is not None
    }
    head = {"caption": sheet.caption, "width": sheet.width, "height": sheet.height, "legend": legend}
    yield json.dumps(head, ensure_ascii=False)[:-1] + ","
    edges = ({"upper": upper, "lower": lower, "cover": cover} for upper, lower, cover in _edges(sheet))
    for name, records, end in (("nodes", _nodes(sheet, check), "],"), ("edges", edges, "]}")):
        yield f'"{name}": ['
        for place, record in enumerate(records):
            yield (", " if place else "  ") + json.dumps(record, ensure_ascii=False)
        yield end


def graphml_lines(sheet: Sheet, zoom: float = 1, check: Check = lambda: None) -> Iterator[str]:
    def data(key: str, value: object) -> str:
        return f'<data key="{key}">{xml_text(str(value))}</data>'

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, name, kind in _GRAPHML_KEYS:
        yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
    yield f'<graph edgedefault="directed">{data("caption", sheet.caption)}'
    for node, record in enumerate(_nodes(sheet, check)):
        lines = record.pop("labels")
        for key, kinds in (("label", None), ("attributes", ATTRIBUTE), ("objects", OBJECT)):
            record[key] = "\n".join(line["text"] for line in lines if kinds in (None, line["kind"])) or None
        record["intent"] = one_line(json.dumps(record["intent"], ensure_ascii=False))
        yield f'<node id="{node}">{"".join(data(*item) for item in record.items() if item[1] is not None)}</node>'
    for upper, lower, cover in _edges(sheet):
        yield f'<edge source="{upper}" target="{lower}">{data("cover", str(cover).lower())}</edge>'
    yield "</graph>\n</graphml>"


def dot_lines(sheet: Sheet, zoom: float = 1, check: Check = lambda: None) -> Iterator[str]:
    """Every node and line of text has its place, and the file asks for the engine that keeps them there."""
    scene, ink, unit = sheet.scene, sheet.ink, _POINTS * zoom
    contents = scene.subject.contents

    def at(x: float, y: float, width: float = 0, height: float = 0) -> str:
        size = f"width={width * unit / 72:.4f}, height={height * unit / 72:.4f}"
        return f'pos="{x * unit:.2f},{(sheet.height - y) * unit:.2f}!", {size}'

    def mark(name: str, shape: Shape) -> Iterator[str]:
        match shape:
            case Text(x, y, width, text, colour, size, italic, _):
                face = f'fontsize={size * unit:.2f}, fontname="Arial{" Italic" * italic}", fontcolor="{colour}"'
                place = at(x + width / 2, y - 0.33 * size, width, size)
                yield f'{name} [shape=none, {place}, {face}, fillcolor="{ink.paper}d9", label={_quoted(text)}];'
            case Disc(x, y, radius, fill, outline, _):
                yield f'{name} [{at(x, y, 2 * radius, 2 * radius)}, fillcolor="{fill}", color="{outline or fill}"];'
            case Box(x, y, width, height, fill, 1, _):
                yield f'{name} [shape=none, {at(x + width / 2, y + height / 2, width, height)}, fillcolor="{fill}"];'
            case Stroke(x1, y1, x2, y2, colour, width, _):
                yield f"{name}a [style=invis, {at(x1, y1)}]; {name}b [style=invis, {at(x2, y2)}];"
                yield f'{name}a -> {name}b [color="{colour}", penwidth={width * unit:.2f}];'

    yield "digraph lattice {"
    yield "graph [layout=nop, notranslate=true, splines=line, outputorder=edgesfirst, pad=0.12];"
    yield f'graph [bgcolor="{ink.paper}", comment={_quoted(sheet.caption)}];'
    yield (
        f'node [shape=circle, fixedsize=shape, margin=0, style=filled, label="", color="{ink.outline}", '
        f"penwidth={OUTLINE_WIDTH * unit:.2f}, gradientangle=270];"
    )
    yield f'edge [arrowhead=none, color="{ink.edge}", penwidth={EDGE_WIDTH * unit:.2f}];'
    for node, record in enumerate(_nodes(sheet, check, with_intents=False)):
        upper = ink.upper_half if contents.has_attribute[node] else ink.node
        lower = ink.lower_half if contents.has_object[node] else ink.node
        fill = record.get("colour") or (upper if upper == lower else f"{upper};0.5:{lower}")
        place = at(record["x"], record["y"], 2 * record["radius"], 2 * record["radius"])
        yield f'c{node} [{place}, fillcolor="{fill}", support={record["support"]}];'
    for upper_node, lower_node, cover in _edges(sheet):
        yield f"c{upper_node} -> c{lower_node}{'' if cover else ' [style=dashed]'};"
    figure = sheet.figure
    for number, shape in enumerate((*figure.leaders(scene.labels), *figure.labels(scene.labels), *sheet.footer)):
        yield from mark(f"mark{number}", shape)
    yield "}"


def _quoted(text: str) -> str:
    # Graphviz reads entities and backslashes even in plain strings.
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'


def _edges(sheet: Sheet) -> Iterator[tuple[int, int, bool]]:
    diagram = sheet.scene.diagram
    return zip(*diagram.edges.T.tolist(), diagram.covers.tolist(), strict=True)


def _nodes(sheet: Sheet, check: Check, with_intents: bool = True) -> Iterator[dict[str, Any]]:
    subject = sheet.scene.subject
    labels: dict[int, list[Label]] = {}
    for label in sorted(sheet.scene.labels, key=lambda label: label.kind != ATTRIBUTE):
        labels.setdefault(label.node, []).append(label)
    fills = None if subject.colour is None else sheet.ink.on_ramp(subject.colour.levels)
    for node, (concept, (x, y)) in enumerate(zip(subject.diagram.concepts, sheet.points.tolist(), strict=True)):
        check()
        record = {"x": x, "y": y, "radius": float(sheet.scene.radii[node]), "support": concept.support}
        for role, shading in (("colour", subject.colour), ("size", subject.size)):
            if shading is not None:
                value = float(shading.values[node])
                record[f"{role}_value"] = value if value == value else None
        if fills is not None:
            record["colour"] = name_of(fills[node])
        lines = [
            {
                "text": line.text,
                "kind": label.kind,
                "box": [
                    x + label.x + label.align * (label.width - line.width),
                    y + label.y + LINE_HEIGHT * row,
                    line.width,
                    LINE_HEIGHT,
                ],
            }
            for label in labels.get(node, ())
            for row, line in enumerate(label.lines)
        ]
        yield record | {"intent": concept.intent if with_intents else None, "labels": lines}
