"""A sheet as GraphML."""

import json
from collections.abc import Iterator

from goscl_gui.diagram.labels.lines import ATTRIBUTE, OBJECT, one_line
from goscl_gui.render.export.records import Record, edge_rows, node_records
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.xml_text import xml_text

_KEY_TYPES = {
    "graph": {"caption": "string"},
    "node": {
        "x": "double",
        "y": "double",
        "radius": "double",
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
    for node, record in enumerate(node_records(sheet)):
        data = "".join(_data(key, value) for key, value in _flattened(record).items() if value is not None)
        yield f'<node id="{node}">{data}</node>'
    for upper, lower, is_cover in edge_rows(sheet):
        yield f'<edge source="{upper}" target="{lower}">{_data("cover", "true" if is_cover else "false")}</edge>'
    yield "</graph>"
    yield "</graphml>"


def _flattened(record: Record) -> Record:
    """Turn a node's intent and labels into strings, since GraphML has no nested values."""
    flat = dict(record)
    lines = flat.pop("labels")
    flat["intent"] = one_line(json.dumps(record["intent"], ensure_ascii=False))
    flat["label"] = "\n".join(line["text"] for line in lines) or None
    for key, kind in (("attributes", ATTRIBUTE), ("objects", OBJECT)):
        flat[key] = "\n".join(line["text"] for line in lines if line["kind"] == kind) or None
    return flat


def _data(key: str, value: object) -> str:
    return f'<data key="{key}">{xml_text(str(value))}</data>'
