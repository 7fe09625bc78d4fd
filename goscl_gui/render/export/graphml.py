"""A sheet as GraphML."""

import json
from collections.abc import Iterator

from goscl_gui.diagram.labels.lines import ATTRIBUTE, OBJECT, one_line
from goscl_gui.render.export.sheet import Record, Sheet
from goscl_gui.xml_text import xml_text

_KEY_TYPES = {
    "graph": {"caption": "string", "outcome_title": "string"},
    "node": {
        "x": "double",
        "y": "double",
        "radius": "double",
        "width": "double",
        "height": "double",
        "outcome": "double",
        "known": "int",
        "category": "string",
        "where": "string",
        "role": "string",
        "colour_value": "double",
        "size_value": "double",
        "label": "string",
        "attributes": "string",
        "objects": "string",
        "intent": "string",
        "colour": "string",
        "support": "int",
    },
    "edge": {"cover": "boolean"},
}


def graphml_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield a directed graph whose edges lead downwards."""
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, types in _KEY_TYPES.items():
        for key, value_type in types.items():
            yield f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{value_type}"/>'
    yield f'<graph edgedefault="directed">{_data("caption", sheet.caption)}'
    if outcome := sheet.legend_record().get("outcome"):
        yield _data("outcome_title", outcome["title"])
    for node, record in enumerate(sheet.node_records()):
        data = "".join(_data(key, value) for key, value in _flattened(record).items() if value is not None)
        yield f'<node id="{node}">{data}</node>'
    for edge in sheet.edge_records():
        cover = _data("cover", "true" if edge["cover"] else "false")
        yield f'<edge source="{edge["upper"]}" target="{edge["lower"]}">{cover}</edge>'
    yield "</graph>"
    yield "</graphml>"


def _flattened(record: Record) -> Record:
    """Turn a node's intent, labels and box into plain values, since GraphML has no nested values."""
    flat = dict(record)
    lines = flat.pop("labels")
    flat["intent"] = one_line(json.dumps(record["intent"], ensure_ascii=False))
    flat["label"] = "\n".join(line["text"] for line in lines) or None
    for key, kind in (("attributes", ATTRIBUTE), ("objects", OBJECT)):
        flat[key] = _unwrapped([line for line in lines if line["kind"] == kind]) or None
    if "where" in flat:
        flat["where"] = "\n".join(map(one_line, flat["where"])) or None
    if "box" in flat:
        _, _, flat["width"], flat["height"] = flat.pop("box")
    return flat


def _unwrapped(lines: list[Record]) -> str:
    """Join lines so that each name has one."""
    return "".join(line["text"] + (" " if line.get("continued") else "\n") for line in lines).rstrip()


def _data(key: str, value: object) -> str:
    return f'<data key="{key}">{xml_text(str(value))}</data>'
