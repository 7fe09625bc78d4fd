"""Noticing that a project's cells are read otherwise than when it was saved, so that it has another lattice.

A project holds cells and scales, and a later release may understand a cell differently. So it also holds a checksum
of each column's reading: which cells meet each condition, however the conditions are numbered or worded.
"""

import re
import zlib

import numpy as np

from goscl_gui.document.project.archive import DamageError, Reader, Writer
from goscl_gui.errors import GosclError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.encoding import encode_attributes
from goscl_gui.model.inference.doubt import Doubt
from goscl_gui.model.table import Column, Table
from goscl_gui.wording import listing, quoted

_MEMBER = "table/readings.i32"
_MOST_NAMED = 5
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
"""As a fraction of 2⁶⁴. Multiplying by it scatters consecutive numbers."""
_FIRST_RELEASE = "goscl-gui 0.1.0"
_PRICE_WITHOUT_CENTS = re.compile(r"\d[.,]-")


def write_readings(writer: Writer, table: Table) -> None:
    """Write the checksums, unless a cell does not suit its scale: such work must be saved all the same."""
    checksums = _checksums(table)
    if checksums is not None:
        writer.integers(_MEMBER, [checksums])


def notes_on_readings(reader: Reader, table: Table, written_by: object) -> tuple[str, ...]:
    """Return a note that names the columns whose conditions no longer hold for the objects that they did."""
    columns = table.attributes
    if reader.has(_MEMBER):
        changed = [columns[place] for place in _changed_places(reader, table)]
    elif written_by == _FIRST_RELEASE:
        changed = [column for column in columns if _had_negative_prices(column)]
    else:
        changed = []
    if not changed:
        return ()
    names = listing(quoted(column.name for column in changed), _MOST_NAMED)
    return (
        Doubt(
            f"The lattice is not the one that was saved: this version reads the cells of {names} differently. "
            "Check the scale, and any result that rests on it."
        ),
    )


def _changed_places(reader: Reader, table: Table) -> list[int]:
    present = _checksums(table)
    if present is None:
        return []
    try:
        saved = reader.integers(_MEMBER, len(present))
    except DamageError:
        # The work is whole without them.
        return []
    return np.flatnonzero(saved != present).tolist()


def _had_negative_prices(column: Column) -> bool:
    """Tell whether a column has a price such as "12,-", which the first release took for −12."""
    notation = column.scale.notation
    return notation is not None and not notation.dates and any(map(_PRICE_WITHOUT_CENTS.search, column.values))


def _checksums(table: Table) -> Indices | None:
    """Return a checksum for each attribute, or None if the table cannot be encoded."""
    try:
        encodings = list(encode_attributes(table))
    except GosclError:
        return None
    # The columns of a wide table share a few encodings.
    distinct = {id(encoded): encoded for encoded in encodings}
    checksum_of = {key: _checksum(encoded.values) for key, encoded in distinct.items()}
    return np.array([checksum_of[id(encoded)] for encoded in encodings], np.uint32).view(np.int32)


def _checksum(values: Incidence) -> int:
    """Give each distinct cell a key and each condition the sum of its cells' keys, and digest the set of those sums."""
    keys = np.arange(1, values.height + 1, dtype=np.uint64) * _GOLDEN_RATIO
    keys = (keys ^ (keys >> np.uint64(32))) * _GOLDEN_RATIO
    sums = np.zeros(values.width, np.uint64)
    np.add.at(sums, values.bits, keys.repeat(np.diff(values.starts)))
    return zlib.crc32(np.unique(sums).astype("<u8").tobytes())
