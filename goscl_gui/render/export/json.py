"""A sheet as JSON. Each node and each edge has a line of its own, so that the file is never held whole."""

import json
from collections.abc import Iterable, Iterator

from goscl_gui.cancellation import checkpoint
from goscl_gui.render.export.records import Record, edge_rows, node_records
from goscl_gui.render.export.sheet import Sheet


def json_lines(sheet: Sheet, zoom: float = 1) -> Iterator[str]:
    """Yield one object with the caption, the size, the legend, the nodes and the edges."""
    legend = {
        role: {"title": shading.title, "low": shading.low, "high": shading.high}
        for role, shading in sheet.scene.subject.shadings.items()
    }
    head = {"caption": sheet.caption, "width": sheet.width, "height": sheet.height, "legend": legend}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ","
    yield '"nodes": ['
    yield from _array_items(node_records(sheet))
    yield "],"
    yield '"edges": ['
    yield from _array_items(_edge_records(sheet))
    yield "]}"


def _edge_records(sheet: Sheet) -> Iterator[Record]:
    for upper, lower, is_cover in edge_rows(sheet):
        checkpoint()
        yield {"upper": upper, "lower": lower, "cover": is_cover}


def _array_items(records: Iterable[Record]) -> Iterator[str]:
    separator = "  "
    for record in records:
        yield separator + json.dumps(record, ensure_ascii=False)
        separator = ", "
