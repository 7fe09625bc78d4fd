"""The sizes that the batches of an Arrow file claim. pyarrow tells them only once it has unpacked a batch."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
from pyarrow import ipc

FILE_MAGIC = b"ARROW1"
# Arrow's headers are FlatBuffers tables. These are the places of fields in them, as its specification has them.
_FOOTER_DICTIONARIES = 2
_FOOTER_BATCHES = 3
_MESSAGE_HEADER = 2
_DICTIONARY_BATCH = 1
_BATCH_BUFFERS = 2
_BATCH_COMPRESSION = 3
_BLOCK = "<qi4xq"
_BUFFER = "<qq"
_SIZE_BYTES = 4


class _FlatTable(NamedTuple):
    data: bytes
    start: int

    @classmethod
    def pointed_at(cls, data: bytes, pointer: int = 0) -> "_FlatTable":
        return cls(data, pointer + _number("<I", data, pointer))

    def place_of(self, field: int) -> int | None:
        """Return where a field is, or None if the table lacks it."""
        directory = self.start - _number("<i", self.data, self.start)
        entry = _SIZE_BYTES + 2 * field
        if entry >= _number("<H", self.data, directory):
            return None
        offset = _number("<H", self.data, directory + entry)
        return self.start + offset if offset else None

    def child(self, field: int) -> "_FlatTable | None":
        place = self.place_of(field)
        return None if place is None else self.pointed_at(self.data, place)

    def records(self, field: int, layout: str) -> Iterator[tuple[int, ...]]:
        """Yield the entries of a list whose records are laid out so, in the notation of `struct`."""
        if vector := self.child(field):
            first = vector.start + _SIZE_BYTES
            size = _number("<I", self.data, vector.start) * struct.calcsize(layout)
            yield from struct.iter_unpack(layout, self.data[first : first + size])


def claimed_sizes(data: bytes) -> Iterator[int]:
    """Yield the unpacked size of each compressed buffer of an Arrow file or stream."""
    for message in _messages(data):
        batch = _FlatTable.pointed_at(message.metadata.to_pybytes()).child(_MESSAGE_HEADER)
        if batch and message.type == "dictionary":
            batch = batch.child(_DICTIONARY_BATCH)
        if message.type != "schema" and batch and batch.child(_BATCH_COMPRESSION):
            # A compressed buffer begins with its size, or with −1 if it is stored as it is.
            starts = (start for start, length in batch.records(_BATCH_BUFFERS, _BUFFER) if length)
            yield from (max(_number("<q", message.body, start), 0) for start in starts)


def _messages(data: bytes) -> Iterator[ipc.Message]:
    if not data.startswith(FILE_MAGIC):
        yield from ipc.MessageReader.open_stream(data)
        return
    footer_end = len(data) - len(FILE_MAGIC) - _SIZE_BYTES
    footer = _FlatTable.pointed_at(data, footer_end - _number("<i", data, footer_end))
    for field in (_FOOTER_DICTIONARIES, _FOOTER_BATCHES):
        for start, _, _ in footer.records(field, _BLOCK):
            yield ipc.read_message(pa.py_buffer(data).slice(start))


def _number(layout: str, data: bytes, place: int) -> int:
    return int(struct.unpack_from(layout, data, place)[0])
