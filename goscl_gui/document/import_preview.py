"""What a file gives under the user's choices, before it is opened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from goscl_gui.cancellation import checkpoint
from goscl_gui.document.edits.scales import starting_scale
from goscl_gui.document.scale_aids.shared_scale import pooled, with_sides
from goscl_gui.errors import GosclError, InputError
from goscl_gui.model.cells.notation import Notation
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.inference.doubt import Doubt, Remedy, remedies_of
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.scales.registry import KINDS
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.schema import Schema, read_schema
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.read import Reading, ReadOptions, reinterpret
from goscl_gui.sources.shapes.long_tables import likely_pair

_DESCRIBED_AHEAD = 200
_AFTER_READING = ("dates", "missing")
"""The options that apply to cells which have been found already."""

Read = Callable[[ReadOptions], Reading]


@dataclass(frozen=True)
class ScaleChoice:
    """None keeps what was guessed."""

    kind: str | None = None
    variant: str | None = None
    notation: Notation | None = None
    details: str | None = None
    """Cuts, levels or the separator of a set, as `Scale.details` spells them."""
    shared_by: tuple[int, ...] = ()
    """The ids of the columns that have been given this scale together, if there are several."""
    sides: str | None = None
    """What the switch has been set to since the choice was made."""


@dataclass(frozen=True)
class Choices:
    """All that the user has chosen in the import preview."""

    options: ReadOptions = field(default_factory=ReadOptions)
    """How to find the cells. Its schema is unused."""
    schema: Schema = field(default_factory=Schema)
    scales: Mapping[tuple[int, str], ScaleChoice] = field(default_factory=dict)
    """By a column's id and name, so that a choice lapses when other options make it another column."""
    sides: str | None = None
    """It is "one" or "both", once the user has set the switch."""

    remedied: Mapping[str, Declaration] = field(default_factory=dict)
    """What the chosen remedies declare for some columns, over the schema's own entries."""

    def reading(self, **options: Any) -> "Choices":
        """Find the cells in another way. The columns may then be others, so what was said of them lapses."""
        if options.keys() <= set(_AFTER_READING):
            return replace(self, options=replace(self.options, **options))
        if "format" in options or "sheet" in options:
            options = {"header": None, "skip": None, "skip_last": None, "keep": ()} | options
        schema = self.schema if self.schema.columns else replace(self.schema, names=None)
        remedied = self.remedied if options.keys() <= {"skip_last", "verbatim"} else {}
        return replace(self, options=replace(self.options, **options), schema=schema, remedied=remedied)

    def taking(self, remedy: Remedy) -> "Choices":
        """Apply a remedy that a note or an error has offered."""
        if not remedy.columns:
            return self.reading(**remedy.settings)
        declared = {label: {**self.remedied.get(label, {}), **remedy.settings} for label in remedy.columns}
        return replace(self, remedied={**self.remedied, **declared})

    @property
    def all_options(self) -> ReadOptions:
        """The options together with the schema and the remedies."""
        entries = self.schema.columns
        remedied = {label: {**entries.get(label, self.schema.default), **keys} for label, keys in self.remedied.items()}
        return replace(self.options, schema=replace(self.schema, columns={**entries, **remedied}))

    def naming(self, column: str) -> "Choices":
        return replace(self, schema=replace(self.schema, names=column))

    def marking_missing(self, marks: str) -> "Choices":
        """Set the marks of missing values from text as `marks_of` spells them."""
        cells = frozenset(mark.strip() for mark in marks.split(","))
        if self.schema.missing is None:
            return self.reading(missing=cells | {""})
        return replace(self, schema=replace(self.schema, missing=cells | {""}))

    def following(self, schema: Any) -> "Choices":
        return replace(self, schema=read_schema(schema), scales={}, sides=None, remedied={})

    def scaling(self, first: Column, *others: Column, **changes: Any) -> "Choices":
        """Change the scale of a column, and give it to some others too."""
        columns = (first, *others)
        choice = self.scales.get((first.id, first.name), ScaleChoice())
        sides = None if "kind" in changes else choice.sides
        shared_by = tuple(column.id for column in columns) if others else ()
        choice = replace(replace(choice, details=None, shared_by=shared_by, sides=sides), **changes)
        return replace(self, scales={**self.scales, **{(column.id, column.name): choice for column in columns}})

    def siding(self, sides: str) -> "Choices":
        """Set the switch, which turns the scales that have been chosen so far too."""
        scales = {key: replace(choice, sides=sides) for key, choice in self.scales.items()}
        return replace(self, sides=sides, scales=scales)


@dataclass(frozen=True, eq=False)
class Preview:
    """The table that some choices give, with the notes on how it was read."""

    choices: Choices
    reading: Reading
    table: Table
    notes: tuple[str, ...]
    problem: str = ""
    """Why the table cannot be opened with the chosen scales."""
    _descriptions: dict[int, str] = field(default_factory=dict)

    def description(self, column: Column) -> str:
        if column.id not in self._descriptions:
            self._descriptions[column.id] = self.table.describe_scale(column)
        return self._descriptions[column.id]

    @property
    def name_columns(self) -> list[str]:
        """The columns that may name the objects."""
        return list(dict.fromkeys(column.name for column in self.reading.cells.table.columns[:_DESCRIBED_AHEAD]))

    @property
    def pair(self) -> tuple[str, ...]:
        """The two columns to group by at first, if the user reads a table of more columns as pairs."""
        cells = self.reading.cells
        if cells.is_listed or len(cells.table.columns) <= 2:
            return ()
        return likely_pair(cells.table) or tuple(cells.table.labelled_columns())[:2]

    @property
    def name_column(self) -> str:
        corner = self.reading.cells.corner and self.table.names is not None
        return self.table.names_header or (self.name_columns[0] if corner else "")


def marks_of(table: Table) -> str:
    """List the marks of missing values. The empty cell always is one."""
    return ", ".join(sorted(table.missing - {""}))


def make_preview(read: Read, choices: Choices, earlier: Preview | None) -> Preview:
    """Apply the choices, doing again only what differs from an earlier preview."""
    options = choices.all_options
    if earlier is None or _for_finding_cells(earlier.choices) != _for_finding_cells(choices):
        reading = read(options)
    elif earlier.choices.all_options != options:
        reading = reinterpret(earlier.reading, options)
    else:
        reading = earlier.reading
    columns = []
    notes = reading.notes
    problem = ""
    table = reading.table if choices.sides is None else with_sides(reading.table, choices.sides)
    starts: dict[ScaleChoice, Scale] = {}
    for column in table.columns:
        choice = choices.scales.get((column.id, column.name))
        if choice and not _awaits_order_of_dates(notes, column, choice):
            checkpoint()
            notes = tuple(note for note in notes if not _is_answered(note, column, choice))
            try:
                # A scale whose details are wrong is shown without them, so that they can be typed again.
                if choice not in starts or not choice.shared_by:
                    starts[choice] = _starting(table, column, choice)
                column = replace(column, scale=starts[choice])
                column = replace(column, scale=_detailed(column, choice.details))
                encode_values(reading.table, column)
            except GosclError as error:
                problem = problem or str(error)[0].upper() + str(error)[1:]
        columns.append(column)
    preview = Preview(choices, reading, replace(reading.table, columns=tuple(columns)), notes, problem)
    for column in columns[:_DESCRIBED_AHEAD]:
        preview.description(column)
    return preview


def _for_finding_cells(choices: Choices) -> ReadOptions:
    return replace(choices.options, dates=None, missing=None)


def _awaits_order_of_dates(notes: tuple[str, ...], column: Column, choice: ScaleChoice) -> bool:
    """Tell whether a choice would have to guess whether the day or the month comes first."""
    if choice.notation is not None or choice.kind is None or not KINDS[choice.kind].reads_numbers:
        return False
    own = (note for note in notes if note.startswith(f"Column “{column.name}” "))
    return any("dates" in remedy.settings for note in own for remedy in remedies_of(note))


def _starting(table: Table, column: Column, choice: ScaleChoice) -> Scale:
    """Return the chosen scale without its details. It suits all the columns that share it."""
    source = pooled(table, [table.by_id[id] for id in choice.shared_by if id in table.by_id] or [column])
    (pool,) = source.columns
    scale = starting_scale(source, pool, choice.kind, choice.variant, choice.notation)
    return scale if choice.sides is None else scale.with_sides(choice.sides, source.known_cells(pool))


def _is_answered(note: str, column: Column, choice: ScaleChoice) -> bool:
    """Tell whether a choice makes a note idle. How numbers are spelled stays open until that itself is chosen."""
    still_numbers = column.scale.reads_numbers and (choice.kind is None or KINDS[choice.kind].reads_numbers)
    unanswered = isinstance(note, Doubt) and still_numbers and choice.notation is None
    return note.startswith(f"Column “{column.name}” ") and not unanswered


def _detailed(column: Column, details: str | None) -> Scale:
    try:
        return column.scale if details is None else column.scale.with_details(details)
    except InputError as error:
        raise InputError(f"column “{column.name}”: {error}") from None
