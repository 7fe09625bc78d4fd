"""Completing a table: which column names the objects, which cells are missing, and each column's scale."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import FEW_NUMBERS
from goscl_gui.model.cells.marks import X_MARKS, opposes_tick_and_x
from goscl_gui.model.cells.notation import PLAIN, Notation
from goscl_gui.model.encoding import encode_values
from goscl_gui.model.inference.check_boxes import respell_check_boxes
from goscl_gui.model.inference.doubt import Doubt, Offer, Remedy, reworded
from goscl_gui.model.inference.guess_scale import Outlook, examine, guess_from
from goscl_gui.model.inference.habit import Habit, learn_habit
from goscl_gui.model.inference.missing_marks import ERRORS, guess_marks, marks_apart
from goscl_gui.model.inference.object_names import take_names
from goscl_gui.model.inference.outlook import Examined, outlook_of
from goscl_gui.model.inference.printed_lists import respell_printed_lists
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.inference.schema_labels import with_default, with_new_names
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.common.keys import Declaration
from goscl_gui.model.scales.degree import ALPHA_CUTS, Degree
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.registry import leans_on_a_guess, scale_to_dict, suits_one_side
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.schema import Schema, declared_scale
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import suggest

_COLUMNS_BETWEEN_CHECKS = 1000
_UNREADABLE = Ignored()
"""The scale, told by identity, of a column that stays out whatever kind a schema gives it."""


def infer_table(
    table: Table,
    schema: Schema,
    *,
    find_names: bool = False,
    keep: Sequence[str] = (),
    habit: Notation = PLAIN,
    typed: bool = False,
    verbatim: bool = False,
    missing: frozenset[str] | None = None,
    sides: str | None = None,
) -> tuple[Table, list[str]]:
    """Apply a schema and guess the scales that are still `UNGUESSED`. Return the table and notes on the guesses.

    If `keep` names any columns, only those stay attributes. `habit` is how the file probably spells numbers and
    dates, which decides where the cells do not. The numbers of a `typed` source were never text. With `verbatim` no
    cell is respelled. `missing` replaces the usual marks of missing cells, beside which others are still guessed.
    `sides` is as `outlook_of` takes it. Cells outside a declared scale raise InputError.
    """
    notes: list[str] = []
    table, schema, keep = with_new_names(table, schema, keep)
    if schema.missing is not None:
        table = _with_marks(table, schema.missing)
    elif missing is not None:
        table = _with_marks(table, missing)
    table, columns, names_guessed = take_names(table, schema, find_names, keep)
    if names_guessed:
        notes.append(f"The objects are named by column “{table.names_header}”.")
    schema, declared_marks = marks_apart(with_default(schema, columns))
    _check_labels(table, columns, schema, [*keep, *declared_marks])

    def still_unguessed() -> dict[str, Column]:
        wanted = {label: column for label, column in columns.items() if label in keep} if keep else columns
        return {label: column for label, column in wanted.items() if column.scale is UNGUESSED}

    if schema.missing is None:
        unmarked = {label: column for label, column in still_unguessed().items() if label not in declared_marks}
        marked = guess_marks(table, unmarked, schema, habit)
        columns |= marked.columns
        notes += marked.notes
    for label in declared_marks.keys() & columns.keys():
        columns[label] = replace(columns[label], missing=declared_marks[label])
    if not verbatim:
        for respell, scale in ((respell_check_boxes, Binary()), (respell_printed_lists, Subsets())):
            checkpoint()
            suited = still_unguessed()
            for label in schema.columns.keys() & suited.keys():
                if not _allows(schema.columns[label], scale):
                    del suited[label]
            respelled, remarks = respell(table, suited)
            columns |= respelled
            notes += remarks

    unguessed = [column for label, column in columns.items() if column.scale is UNGUESSED and _is_open(schema, label)]
    x_says_no = any(opposes_tick_and_x(column.values) for column in unguessed)
    if x_says_no:
        notes.append("The table has ✓ beside x, which may then say no. Columns that hold an x are read as categories.")

    checkpoint()
    learned = learn_habit(table, unguessed, habit, typed)
    # A source that has types, such as a DataFrame, gives the order of its words, but leaves their sides open.
    ordered = {label: column for label, column in columns.items() if typed and _has_word_levels(column.scale)}
    one_sided = {label for label, entry in schema.columns.items() if suits_one_side(entry)}
    judged = [column for label, column in columns.items() if label not in one_sided]
    examined: Examined = {}
    outlook = outlook_of(table, judged if unguessed or ordered else (), sides, learned.likely, examined)
    for label, column in ordered.items():
        columns[label] = column.with_scale(column.scale.with_sides(outlook.sides, table.known_cells(column)))
    if outlook.degrees and (undeclared := {k: c for k, c in still_unguessed().items() if k not in schema.columns}):
        notes += _notes_on_degrees(undeclared, outlook)
    chooser = _ScaleChooser(table, schema, frozenset(keep), learned, x_says_no, outlook, examined)
    scaled = []
    for place, (label, column) in enumerate(columns.items()):
        if column.scale is UNGUESSED or place % _COLUMNS_BETWEEN_CHECKS == 0:
            checkpoint()
        scaled.append(chooser.scaled(label, column))
    return replace(table, columns=tuple(scaled)), notes + chooser.notes


def _allows(entry: Declaration, scale: Scale) -> bool:
    """Tell whether an entry leaves a column's kind open, or declares it as a schema saved from this scale does."""
    saved = scale_to_dict(scale)
    agrees = all(entry.get(key, value) == value for key, value in saved.items())
    return entry.keys() <= {"sides"} or ("kind" in entry and agrees)


def _has_word_levels(scale: Scale) -> bool:
    return bool(scale.levels) and isinstance(scale.levels[0], str)


def _notes_on_degrees(columns: dict[str, Column], outlook: Outlook) -> list[str]:
    """Offer α-cuts to a table of many degrees, or say that it has been given them."""
    many = tuple(label for label, column in columns.items() if len(column.values) > FEW_NUMBERS)
    cuts = ", ".join(f"{cut:g}" for cut in ALPHA_CUTS)
    if outlook.alpha_cuts:
        return [f"The cells are truth degrees, too many to tell each apart. They have the α-cuts {cuts}."]
    if not many:
        return []
    remedy = Remedy("Use α-Cuts", {"kind": Degree.kind, "cuts": list(ALPHA_CUTS)}, many)
    return [
        Offer(f"The cells are truth degrees, and each is told apart. The α-cuts {cuts} give a smaller lattice.", remedy)
    ]


def _with_marks(table: Table, marks: frozenset[str]) -> Table:
    """Give all of a table's columns the same marks of missing cells."""
    columns = tuple(column if column.missing is None else replace(column, missing=None) for column in table.columns)
    return replace(table, columns=columns, missing=marks)


def _check_labels(table: Table, columns: dict[str, Column], schema: Schema, keep: Sequence[str]) -> None:
    for label in (*schema.columns, *keep):
        names_the_objects = table.names is not None and label == table.names_header
        if label not in columns and not names_the_objects:
            place = f"{schema.origin}: " if label in schema.columns else ""
            raise InputError(f"{place}there is no column “{label}”. {suggest(label, list(columns))}")


def _is_open(schema: Schema, label: str) -> bool:
    """Tell whether the schema leaves something about a column to be guessed."""
    return label not in schema.columns or leans_on_a_guess(schema.columns[label])


@dataclass
class _ScaleChooser:
    """Gives the columns of one table their scales, and collects the notes on them."""

    table: Table
    schema: Schema
    keep: frozenset[str]
    habit: Habit
    x_says_no: bool
    outlook: Outlook
    examined: Examined
    notes: list[str] = field(default_factory=list)
    guessed: dict[Scale, Scale] = field(default_factory=dict)
    """Equal scales become one object, which is what lets wide tables be encoded once per kind of column."""

    def scaled(self, label: str, column: Column) -> Column:
        """Return the column with the scale that is guessed, declared, or first the one and then the other."""
        if self.keep and label not in self.keep:
            return column.with_scale(Ignored())
        if column.scale is UNGUESSED and _is_open(self.schema, label):
            scale, note = self._guess(label, column)
            if note:
                self.notes.append(reworded(note, f"Column “{label}” {note}."))
            if scale is _UNREADABLE:
                return column.with_scale(scale)
            column = column.with_scale(self.guessed.setdefault(scale, scale))
        if label in self.schema.columns:
            scale = declared_scale(self.table, column, self.schema, label)
            column = column.with_scale(self.guessed.setdefault(scale, scale))
            encode_values(self.table, column)
        return column

    def _guess(self, label: str, column: Column) -> tuple[Scale, str]:
        """Return a column's scale, and a clause about the column if there is something to say."""
        entry = self.schema.columns.get(label, {})
        habit = self.habit.under(entry)
        if column in self.examined and not entry and not column.header:
            cells, finding = self.examined.pop(column)
        else:
            cells = self.table.known_cells(column)
            finding = examine(column.header or column.name, cells, habit)
        if not cells.values and not entry and not ERRORS.isdisjoint(column.values):
            return Ignored(), Doubt("is left out, since none of its formulas has a result")
        scale, note = guess_from(finding, cells, habit, self.outlook)
        if label in self.keep and not scale.is_attribute:
            return Nominal(), ""
        if self.x_says_no and scale.cells_are_crosses and not X_MARKS.isdisjoint(column.values):
            return Nominal(), ""
        # Whoever declares a column has looked at it, but may not have seen that its spelling is ambiguous.
        if note and entry.keys() - {"sides"}:
            note = ""
        if scale.notation is None:
            return scale, note
        if doubt := self.habit.open_date(cells.values, scale.notation, entry):
            return _UNREADABLE, doubt
        return scale, self.habit.remark(label, cells.values, scale.notation, entry) or note
