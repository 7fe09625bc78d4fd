"""The report's figure: the sheet's SVG, and what the page's script needs to know of its nodes and edges."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from goscl_gui.analysis.descriptions import shortest_description
from goscl_gui.analysis.findings.results import Findings
from goscl_gui.cancellation import checkpoint
from goscl_gui.model.concept import Concept
from goscl_gui.render.export.sheet import Record, Sheet
from goscl_gui.wording import all_of, counted_as, listing, percent

_MOST_COMPARED = 200
"""In a figure of so many nodes all pairs are compared, since edges need not show all of the order."""
_MOST_DESCRIBED = 2000
"""In a larger figure a node's details list its first conditions, and not its shortest description."""
_FEWEST_PROFILED = 5
"""All that fewer objects share would come close to their rows, so it is not told."""
_MOST_PHRASES = 8


def figure_data(sheet: Sheet, findings: Findings, noun: str) -> Record:
    """Return each node's boxes and details, each edge's line, and further pairs of an upper and a lower node."""
    records = list(sheet.node_records(with_intents=False))
    concepts = sheet.concepts
    details = _details(concepts, records, findings, noun)
    nodes = [{"boxes": _boxes(record), "details": lines} for record, lines in zip(records, details, strict=True)]
    edges = []
    order = []
    for edge in sheet.edge_records():
        if not edge.get("drawn", True):
            order.append((edge["upper"], edge["lower"]))
            continue
        ends = [records[edge[end]] for end in ("upper", "lower")]
        points = edge.get("points") or [(record["x"], record["y"]) for record in ends]
        edges.append({"upper": edge["upper"], "lower": edge["lower"], "points": [_rounded(point) for point in points]})
    if len(concepts) <= _MOST_COMPARED:
        order = [(i, j) for i, j in permutations(range(len(concepts)), 2) if concepts[j] < concepts[i]]
    return {"nodes": nodes, "edges": edges, "order": order}


def _boxes(record: Record) -> list[list[float]]:
    """Return the left, top, width and height of a card, or else of a disc and of each line of its labels."""
    if "box" in record:
        return [_rounded(record["box"])]
    radius = record["radius"]
    disc = (record["x"] - radius, record["y"] - radius, 2 * radius, 2 * radius)
    return [_rounded(disc), *(_rounded(label["box"]) for label in record["labels"])]


def _rounded(numbers: Sequence[float]) -> list[float]:
    return [round(float(number), 1) for number in numbers]


def _details(concepts: Sequence[Concept], records: list[Record], findings: Findings, noun: str) -> Iterator[list[str]]:
    """Yield the lines of each node's tooltip, of which the first names it."""
    outcome = findings.outcome
    figures = None if outcome is None else outcome.of_concepts(concepts)
    number_of = {finding.concept: number for number, finding in enumerate(findings)}
    for node, (concept, record) in enumerate(zip(concepts, records, strict=True)):
        checkpoint()
        if concept.support == 0:
            yield [f"No {noun}"]
            continue
        where = record.get("where")
        if where is None:
            where = shortest_description(concept).phrases if len(concepts) <= _MOST_DESCRIBED else concept.phrases
        name = all_of(where) if 0 < len(where) <= _MOST_PHRASES else listing(where, _MOST_PHRASES)
        share = percent(concept.support / len(concept.context.objects))
        lines = [name or f"All {noun}", f"{counted_as(concept.support, noun)} ({share})"]
        if outcome is not None and figures is not None:
            lines.append(f"{outcome.title}: {figures.text(node)} (whole table: {outcome.overall.text()})")
        implied = [phrase for phrase in concept.phrases if phrase not in where]
        if implied and concept.support >= _FEWEST_PROFILED:
            lines.append(f"All also have {listing(implied, _MOST_PHRASES)}")
        if concept in number_of:
            lines.append(f"Finding {number_of[concept] + 1}")
        yield lines
