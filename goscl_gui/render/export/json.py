"""A sheet as JSON. Each node and each edge has a line of its own, so that the file is never held whole."""

import json
from collections.abc import Iterable, Iterator

from goscl_gui.render.export.sheet import Record, Sheet


def json_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield one object with the caption, the size, the legend, the nodes and the edges."""
    head = {
        "title": sheet.title,
        "caption": sheet.caption,
        "width": sheet.width,
        "height": sheet.height,
        "legend": sheet.legend_record(),
        **sheet.further_records(),
    }
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ","
    yield '"nodes": ['
    yield from _array_items(sheet.node_records())
    yield "],"
    yield '"edges": ['
    yield from _array_items(sheet.edge_records())
    yield "]}"


def _array_items(records: Iterable[Record]) -> Iterator[str]:
    separator = "  "
    for record in records:
        yield separator + json.dumps(record, ensure_ascii=False)
        separator = ", "
