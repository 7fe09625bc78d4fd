"""Parquet and Arrow files, read by pyarrow."""

from collections.abc import Iterable
from itertools import accumulate

import pyarrow as pa
from pyarrow import ipc, parquet

from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.model.inference.dataframes import frame_of_arrow
from goscl_gui.sources.library_faults import refusing_faults
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.typed_files.arrow_claims import FILE_MAGIC, claimed_sizes
from goscl_gui.sources.typed_files.frames import check_size, frame_cells

MAX_UNPACKED_BYTES = 4_000_000_000
_BATCH_CELLS = 50_000


def read_parquet(source: Source) -> Cells:
    """Read a Parquet file."""
    with refusing_faults("Parquet file"):
        file = parquet.ParquetFile(pa.BufferReader(source.data))
        groups = list(map(file.metadata.row_group, range(file.num_row_groups)))
        rows = max(file.metadata.num_rows, sum(group.num_rows for group in groups))
        width = file.metadata.num_columns
        check_size(rows, width)
        _check_bytes(sum(group.total_byte_size for group in groups))
        batches = file.iter_batches(1 + _BATCH_CELLS // (width + 1), use_threads=False)
        return _cells(batches, file.schema_arrow)


def read_arrow(source: Source) -> Cells:
    """Read an Arrow file, which is also called Feather, or an Arrow stream."""
    with refusing_faults("Arrow file"):
        for size in accumulate(claimed_sizes(source.data)):
            checkpoint()
            _check_bytes(size)
        if not source.data.startswith(FILE_MAGIC):
            stream = ipc.open_stream(source.data)
            return _cells(stream, stream.schema)
        file = ipc.open_file(source.data)
        return _cells(map(file.get_batch, range(file.num_record_batches)), file.schema)


def _cells(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> Cells:
    kept = []
    rows = 0
    size = 0
    for batch in batches:
        checkpoint()
        rows += batch.num_rows
        size += _own_bytes(batch)
        check_size(rows, batch.num_columns)
        _check_bytes(size)
        kept.append(batch)
    table = pa.Table.from_batches(kept, schema)
    # The library trusts the offsets in a file until it is asked to check them.
    table.validate(full=True)
    return frame_cells(frame_of_arrow(table))


def _own_bytes(batch: pa.RecordBatch) -> int:
    """Measure a batch without the dictionaries that it shares with the others."""
    parts = (column.indices if pa.types.is_dictionary(column.type) else column for column in batch.columns)
    return sum(part.get_total_buffer_size() for part in parts)


def _check_bytes(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise LimitError(f"the file unpacks to over {MAX_UNPACKED_BYTES:,} bytes. Use a part of it.")
