"""Setting the bits of a table's attributes side by side."""

from weakref import WeakKeyDictionary, ref

from goscl_gui.kernels.context.coded_cells import CodedColumn, RowLayout
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.kernels.context.tall_incidence import Strip, TallIncidence
from goscl_gui.model.encoding import EncodedValues, encode_attributes, forget_values
from goscl_gui.model.limits import check_marks, check_shape
from goscl_gui.model.table import Column, Table, distinct_names
from goscl_gui.model.vocabulary import Vocabulary

_TALL_FROM = 20_000
_ROWS_PER_ATTRIBUTE = 1000
"""A table is tall if it has so many rows, and so many for each attribute, that a call for each costs little."""

# An edit leaves most columns as they were. The table's marks of missing cells decide their bits too.
_strips: WeakKeyDictionary[Column, tuple[frozenset[str], Strip]] = WeakKeyDictionary()
_table_before: WeakKeyDictionary[Table, ref[Table]] = WeakKeyDictionary()


def encode_table(table: Table) -> tuple[Vocabulary, Incidence]:
    """Return the words for a table's bits, and the bits of each of its rows."""
    columns = table.attributes
    check_shape(table.height, len(columns))
    encodings = list(encode_attributes(table))
    names = distinct_names([column.name for column in columns])
    vocabulary = Vocabulary(names, [encoded.scale for encoded in encodings], [column.id for column in columns])
    width = vocabulary.offsets[-1]
    check_marks(width, 0)
    if table.height >= max(_TALL_FROM, _ROWS_PER_ATTRIBUTE * len(columns)):
        strips = [_strip(table, column, encoded) for column, encoded in zip(columns, encodings, strict=True)]
        incidence = TallIncidence(table.height, strips)
        check_marks(width, incidence.size)
        return vocabulary, incidence
    layout = RowLayout(table.height, list(map(_coded, columns, encodings)))
    check_marks(width, layout.least_size)
    check_marks(width, int(layout.starts[-1]))
    return vocabulary, layout.incidence()


def note_edit(before: Table, after: Table) -> None:
    """Forget the bits of the columns that are now two edits old. Undo keeps those columns, and counts only cells."""
    if before is after:
        return
    earlier = _table_before.get(before)
    _table_before[after] = ref(before)
    if earlier is not None and (oldest := earlier()) is not None:
        for column in set(oldest.columns).difference(before.columns, after.columns):
            forget_values(column)
            _strips.pop(column, None)


def _coded(column: Column, encoded: EncodedValues) -> CodedColumn:
    return CodedColumn(column.rows, column.codes, encoded.groups, encoded.patterns)


def _strip(table: Table, column: Column, encoded: EncodedValues) -> Strip:
    missing, strip = _strips.get(column, (None, None))
    if strip is None or strip.height != table.height or missing != table.missing:
        strip = Strip(_coded(column, encoded), table.height)
        _strips[column] = table.missing, strip
    return strip
