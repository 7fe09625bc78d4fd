"""What a report says beside its figure. It holds no rows, and names objects only if it is asked to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from goscl_gui.analysis.descriptions import shortest_description
from goscl_gui.analysis.findings.answer import find
from goscl_gui.analysis.findings.results import Findings
from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.diagram.style import Style
from goscl_gui.document.document import Bookmark
from goscl_gui.document.names import concepts_named
from goscl_gui.document.shown import Shown
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.scales.scale import LISTED, Scale
from goscl_gui.model.table import Table
from goscl_gui.wording import counted, counted_as

_MOST_COLUMNS = 60
_ROWS_PER_CATEGORY = 5
"""Categories with fewer rows than this, on average, may well be names, and are only counted."""


class Noted(NamedTuple):
    """A bookmark, with its concept and the conditions that give it."""

    bookmark: Bookmark
    concept: Concept
    where: Sequence[str]


class ColumnReading(NamedTuple):
    """How one column was read."""

    name: str
    role: str
    """The kind of its scale, or why it gives no conditions."""
    details: str = ""
    missing: int | None = None
    """The number of its cells that are missing, where that means anything."""


@dataclass(frozen=True, eq=False)
class ReportText:
    """All of a report but its figure."""

    title: str
    noun: str
    findings: Findings
    bookmarks: Sequence[Noted]
    reading: Sequence[str]
    """Sentences on the table as a whole."""
    columns: Sequence[ColumnReading]
    with_names: bool
    """Whether the objects of findings and bookmarks are listed."""


def report_on_document(
    shown: Shown,
    source: str,
    with_names: bool = False,
    progress: Report = lambda done: None,
) -> ReportText:
    """Report on what a document shows. `source` is the name of its file."""
    document = shown.document
    style = document.style
    table = shown.table
    found = find(shown.context, shown.outcome, document.question, style.noun, progress)
    concepts = concepts_named(shown.context, [mark.concept for mark in document.bookmarks])
    bookmarks = [
        Noted(mark, concept, shortest_description(concept).phrases if concept.support else [])
        for mark, concept in zip(document.bookmarks, concepts, strict=True)
    ]
    reading = [
        f"{source} has {counted_as(document.table.height, style.noun)} and {counted(len(table.columns), 'column')}."
    ]
    if table.height < document.table.height:
        reading.append(f"The analysis is limited to {table.height:,} of the {style.noun}.")
    if document.reading_notes:
        reading.append(" ".join(["Noted on reading:", *document.reading_notes]))
    outcome_column = None if document.outcome is None else document.outcome.column
    return _report(found, style, bookmarks, reading, table, outcome_column, with_names)


def report_on_context(found: Findings, style: Style, with_names: bool = False) -> ReportText:
    """Report on findings whose context belongs to no document."""
    context = found.within.context
    size = f"{counted_as(len(context.objects), style.noun)} and {counted(len(context.attributes), 'column')}"
    beside = "" if found.outcome is None else f", beside the outcome, {found.outcome.name}"
    return _report(found, style, [], [f"The table has {size}{beside}."], context.table, None, with_names)


def _report(
    found: Findings,
    style: Style,
    bookmarks: list[Noted],
    reading: list[str],
    table: Table | None,
    outcome_column: int | None,
    with_names: bool,
) -> ReportText:
    columns = []
    if table is not None and len(table.columns) <= _MOST_COLUMNS:
        columns = _columns(table, found.within.context, outcome_column)
    else:
        kinds = Counter(scale.kind for scale in found.within.context.vocabulary.scales)
        reading.append(f"The columns' scales: {', '.join(f'{count:,} {kind}' for kind, count in kinds.most_common())}.")
    return ReportText(style.title or found.heading, style.noun, found, bookmarks, reading, columns, with_names)


def _columns(table: Table, context: Context, outcome_column: int | None) -> list[ColumnReading]:
    vocabulary = context.vocabulary
    readings = []
    for column in table.columns:
        checkpoint()
        place = vocabulary.place_of_id.get(column.id)
        if place is None and column.id != outcome_column:
            readings.append(ColumnReading(column.name, "left out"))
            continue
        known = column.counts(table.height)[column.known_places(table.height, {"", *table.marks_of(column)})].sum()
        missing = None if column.scale.cells_are_crosses else table.height - int(known)
        if place is None:
            readings.append(ColumnReading(column.name, "the outcome", missing=missing))
        else:
            scale = vocabulary.scales[place]
            readings.append(ColumnReading(column.name, scale.kind, _details(scale, table.height), missing))
    return readings


def _details(scale: Scale, height: int) -> str:
    if scale.values_come_from_cells and (scale.size > LISTED or scale.size * _ROWS_PER_CATEGORY > height):
        return counted(scale.size, "value")
    return scale.description
