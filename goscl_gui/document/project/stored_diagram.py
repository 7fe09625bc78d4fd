"""The part of a project file that holds what is shown, where and how, and the bookmarks."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import chain
from typing import Any

import numpy as np

from goscl_gui.diagram.graph import MAX_NODES
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views.registry import VIEWS
from goscl_gui.diagram.views.view import PARAMETERS, View
from goscl_gui.document.document import Bookmark, Document
from goscl_gui.document.lexicon import Lexicon, Name, Pool
from goscl_gui.document.names import NO_OBJECTS
from goscl_gui.document.project.archive import Reader, Writer, require, typed
from goscl_gui.document.project.stored_outcome import outcome_entry, read_outcome
from goscl_gui.document.project.stored_question import question_entry, read_question
from goscl_gui.document.project.stored_table import MAX_ID
from goscl_gui.document.walk import Walk
from goscl_gui.errors import InputError
from goscl_gui.model.scales.condition import RELATIONS, CellCondition
from goscl_gui.model.table import Table
from goscl_gui.model.vocabulary import Condition

_FARTHEST = 1e9
_EXPANDED = "expanded"
_OFFERED = "offered"
_NESTED_PARTS = ("outer", "inner")


def write_diagram(writer: Writer, document: Document) -> dict[str, Any]:
    """Write the diagram's members, and return its entry in the manifest."""
    pool = Pool(name for name in document.names if name != NO_OBJECTS)

    def concept(name: Name) -> list[int] | None:
        return None if name == NO_OBJECTS else np.sort(pool.places(name)).tolist()

    places = (None if np.isnan(at).any() else at.tolist() for at in document.positions)
    nodes = (
        {"concept": concept(name), "at": at, **_growth_entry(document, name)}
        for name, at in zip(document.visible, places, strict=True)
    )
    writer.items("diagram/nodes.jsonl", nodes, size=1 + max((len(name.places) for name in document.visible), default=0))
    offsets = document.label_offsets.items()
    writer.items(
        "diagram/labels.jsonl",
        ({"concept": concept(name), "kind": kind, "offset": [*map(float, by)]} for (name, kind), by in offsets),
    )
    writer.items(
        "diagram/bookmarks.jsonl",
        ({"concept": concept(mark.concept), "title": mark.title, "note": mark.note} for mark in document.bookmarks),
    )
    walk = chain((("step", name) for name in document.walk.steps), (("pin", name) for name in document.walk.pins))
    writer.items("diagram/focus.jsonl", ({"kind": kind, "concept": concept(name)} for kind, name in walk))
    conditions = map(condition_entry, pool.conditions)
    writer.items("diagram/conditions.jsonl", conditions)
    writer.items("diagram/unticked.jsonl", sorted(document.unticked))
    if document.only is not None:
        writer.integers("diagram/only.i32", [document.only])
    return {
        "view": _view_entry(document.view),
        "only": None if document.only is None else len(document.only),
        "cards": document.has_cards,
        "style": asdict(document.style),
        "successors_only": document.walk.successors_only,
        "outcome": outcome_entry(document.outcome),
        "findings": question_entry(document.question),
        "notes": list(document.reading_notes),
    }


def read_diagram(reader: Reader, entry: dict[str, Any], table: Table) -> Document:
    """Read and check all of a document but its table, which is given."""
    concept = _concept_reader(reader)
    visible = []
    positions = []
    dragged = set()
    grown: dict[str | None, set[Name]] = {_EXPANDED: set(), _OFFERED: set(), None: set()}
    for node in reader.items("diagram/nodes.jsonl", dict):
        visible.append(concept(node))
        positions.append((np.nan, np.nan) if node.get("at") is None else _point(node["at"]))
        growth = typed(node.get("growth"), "a node's growth", str, None)
        require(growth in grown, "a node's growth is unknown")
        grown[growth].add(visible[-1])
        if typed(node.get("dragged", False), "whether a node was dragged", bool):
            dragged.add(visible[-1])
        require(len(visible) <= 2 * MAX_NODES, "there are more nodes than a diagram can show")
    only = typed(entry.get("only"), "only", int, None)
    return Document(
        table,
        unticked=frozenset(id for id in reader.items("diagram/unticked.jsonl", int) if id in table.by_id),
        only=None if only is None else _ids(reader.integers("diagram/only.i32", only)),
        view=_read_view(typed(entry.get("view"), "the view", dict)),
        visible=tuple(visible),
        positions=np.array(positions, np.float64).reshape(-1, 2),
        has_cards=typed(entry.get("cards", False), "cards", bool),
        expanded=frozenset(grown[_EXPANDED]),
        offered=frozenset(grown[_OFFERED]),
        dragged=frozenset(dragged),
        reading_notes=tuple(typed(note, "a note", str) for note in typed(entry.get("notes", []), "the notes", list)),
        label_offsets={
            (concept(label), typed(label.get("kind"), "a label's kind", str)): _point(label.get("offset"))
            for label in reader.items("diagram/labels.jsonl", dict)
        },
        style=_read_style(typed(entry.get("style"), "the style", dict)),
        outcome=read_outcome(entry.get("outcome"), table),
        question=read_question(entry.get("findings"), read_condition),
        walk=_read_walk(reader, entry, concept),
        bookmarks=tuple(
            Bookmark(typed(mark.get("title"), "a title", str), concept(mark), typed(mark.get("note"), "a note", str))
            for mark in reader.items("diagram/bookmarks.jsonl", dict)
        ),
    )


def _growth_entry(document: Document, name: Name) -> dict[str, str | bool]:
    entry: dict[str, str | bool] = {"dragged": True} if name in document.dragged else {}
    if name in document.expanded:
        entry["growth"] = _EXPANDED
    elif name in document.offered:
        entry["growth"] = _OFFERED
    return entry


def _read_walk(reader: Reader, entry: dict[str, Any], concept: Callable[[dict[str, Any]], Name]) -> Walk:
    """Read the path and the pins, of which a project of the first format has neither."""
    if "successors_only" not in entry:
        return Walk()
    names: dict[str, list[Name]] = {"step": [], "pin": []}
    for item in reader.items("diagram/focus.jsonl", dict):
        kind = typed(item.get("kind"), "a kind of step", str)
        require(kind in names, "the focus has something that is neither a step nor a pin")
        names[kind].append(concept(item))
        require(len(names[kind]) <= MAX_NODES, "there are more steps or pins than a diagram can show")
    path = dict.fromkeys(condition for step in names["step"] for condition in step)
    return Walk(tuple(path), tuple(names["pin"]), typed(entry["successors_only"], "successors_only", bool))


def _ids(ids: Any) -> Any:
    require(np.all((ids >= 0) & (ids <= MAX_ID)), "a row's id is out of range")
    return ids


def condition_entry(condition: Condition) -> list[Any]:
    """Return a condition as a project holds it."""
    return [condition.column, condition.on_cell.relation, condition.on_cell.operand]


def read_condition(item: list[Any]) -> Condition:
    """Undo `condition_entry`."""
    require(len(item) == 3, "a condition is not a column, a relation and an operand")
    column = typed(item[0], "a condition's column", int)
    relation = typed(item[1], "a relation", str)
    require(0 <= column <= MAX_ID and relation in RELATIONS, "a condition's column or relation is unknown")
    operand = typed(item[2], "an operand", str, int, float)
    require(isinstance(operand, str) or abs(operand) < 2**1023, "an operand is out of range")
    return Condition(column, CellCondition(relation, operand))


def _concept_reader(reader: Reader) -> Callable[[dict[str, Any]], Name]:
    conditions = [read_condition(item) for item in reader.items("diagram/conditions.jsonl", list)]
    lexicon = Lexicon.of(conditions)

    def concept(item: dict[str, Any]) -> Name:
        numbers = typed(item.get("concept", ""), "a concept", list, None)
        if numbers is None:
            return NO_OBJECTS
        are_known = set(map(type, numbers)) <= {int} and min(numbers, default=0) >= 0
        require(are_known and max(numbers, default=-1) < len(conditions), "a concept's condition is unknown")
        return lexicon.name(np.array(numbers, np.int32))

    return concept


def _point(value: Any) -> tuple[float, float]:
    require(len(typed(value, "a position", list)) == 2, "a position is not two numbers")
    require(all(abs(typed(v, "a coordinate", int, float)) <= _FARTHEST for v in value), "a position is out of range")
    return float(value[0]), float(value[1])


def _view_entry(view: View) -> dict[str, Any]:
    entry: dict[str, Any] = {"kind": view.kind}
    for parameter in PARAMETERS:
        value = getattr(view, parameter.name)
        entry[parameter.name] = None if value is None else int(value)
    return entry | {part: getattr(view, part) for part in _NESTED_PARTS}


def _read_view(entry: dict[str, Any]) -> View:
    """Read a view. A parameter that the file lacks, as it would any that is newer than the file, has its default."""
    kind = typed(entry.get("kind"), "the view's kind", str)
    require(kind in VIEWS, f"there is no view “{kind}”")
    values: dict[str, Any] = {}
    for parameter in PARAMETERS:
        what = f"the view's {parameter.name}"
        value = typed(entry.get(parameter.name), what, int, None)
        if value is not None:
            require(parameter.least <= value <= MAX_ID, f"{what} is out of range")
            values[parameter.name] = value
    for part in _NESTED_PARTS:
        ids = typed(entry.get(part), f"the view's {part} columns", list, None)
        if ids is not None:
            values[part] = tuple(dict.fromkeys(typed(id, "a column's id", int) for id in ids))
    return View(kind, **values)


def _read_style(entry: dict[str, Any]) -> Style:
    """Take the settings that this version understands. The others only change the looks, so they are passed over."""
    style = Style()
    for key, default in asdict(style).items():
        value = entry.get(key, default)
        if type(value) is type(default) and (key != "layout" or value in LAYOUTS):
            with suppress(InputError):
                style = replace(style, **{key: value})
    return style
