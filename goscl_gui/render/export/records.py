"""A sheet's nodes and edges as plain values, for the formats that other programs read."""

from collections import defaultdict
from collections.abc import Iterator
from math import isnan
from typing import Any

from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.labels.lines import ATTRIBUTE, LINE_HEIGHT
from goscl_gui.diagram.labels.placement import Label
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.ink import name_of

Record = dict[str, Any]


def edge_rows(sheet: Sheet) -> Iterator[tuple[int, int, bool]]:
    """Yield each edge's upper node, its lower node, and whether it is a cover."""
    diagram = sheet.scene.diagram
    uppers, lowers = diagram.edges.T.tolist()
    return zip(uppers, lowers, diagram.covers.tolist(), strict=True)


def node_records(sheet: Sheet, with_intents: bool = True) -> Iterator[Record]:
    """Yield a record for each node, with the keys that docs/diagrams.md gives for JSON."""
    scene = sheet.scene
    subject = scene.subject
    fills = None if subject.colour is None else sheet.ink.on_ramp(subject.colour.levels)
    labels_of: defaultdict[int, list[Label]] = defaultdict(list)
    conditions_first = sorted(scene.labels, key=lambda label: label.kind != ATTRIBUTE)
    for label in conditions_first:
        labels_of[label.node].append(label)

    for node, (x, y) in enumerate(sheet.points.tolist()):
        checkpoint()
        concept = scene.diagram.concepts[node]
        record: Record = {"x": x, "y": y, "radius": float(scene.radii[node]), "support": concept.support}
        for role, shading in subject.shadings.items():
            value = float(shading.values[node])
            record[f"{role}_value"] = None if isnan(value) else value
        if fills is not None:
            record["colour"] = name_of(fills[node])
        if with_intents:
            record["intent"] = concept.intent
        record["labels"] = [line for label in labels_of[node] for line in _line_records(label, x, y)]
        yield record


def _line_records(label: Label, node_x: float, node_y: float) -> Iterator[Record]:
    for row, line in enumerate(label.lines):
        left = node_x + label.x + label.indent(line)
        top = node_y + label.y + LINE_HEIGHT * row
        yield {"text": line.text, "kind": label.kind, "box": [left, top, line.width, LINE_HEIGHT]}
