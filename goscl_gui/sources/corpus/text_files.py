"""The files of a folder or an archive, as bytes. An archive is read in memory, and nothing is unpacked."""

import bz2
import gzip
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from goscl_gui.cancellation import Report
from goscl_gui.errors import InputError, LimitError

MAX_DOCUMENTS = 1_000_000
MAX_DOCUMENT_BYTES = 50_000_000
MAX_COLLECTION_BYTES = 1_000_000_000
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")

_UNPACKERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, gzip.BadGzipFile, EOFError, ValueError)

Files = Iterator[tuple[str, bytes]]


def read_files(source: Path, report: Report) -> Files:
    """Yield the name and content of each file that is not hidden. `report` gets the share read, and may raise."""
    try:
        if source.is_dir():
            yield from _of_folder(source, report)
        else:
            yield from _of_zip(source, report) if _is_zip(source) else _of_tar(source, report)
    except LimitError as error:
        raise LimitError(f"{source}: {error}") from None
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{source}: it is no archive, or a damaged one ({error}). Choose a folder of text files, or an "
            f"archive of them: {', '.join(ARCHIVE_SUFFIXES)}."
        ) from None
    except OSError as error:
        raise InputError(
            f"{error.filename or source}: cannot be read: {error.strerror or error}. Check the name and permissions."
        ) from None


def _is_zip(source: Path) -> bool:
    # `zipfile.is_zipfile` looks at the end, and so also takes a tar that holds a zip, such as a workbook.
    with source.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _is_hidden(name: str) -> bool:
    return any(part == "__MACOSX" or (part.startswith(".") and part.strip(".")) for part in name.split("/"))


class _Allowance:
    """Refuses a file before it is read."""

    def __init__(self) -> None:
        self.files = self.bytes = 0

    def take(self, name: str, size: int) -> None:
        self.files += 1
        self.bytes += size
        if size > MAX_DOCUMENT_BYTES:
            raise LimitError(f"{name} has {size:,} bytes, and the limit is {MAX_DOCUMENT_BYTES:,}. Split or remove it.")
        if self.files > MAX_DOCUMENTS:
            raise LimitError(f"it has more than {MAX_DOCUMENTS:,} files, which is the limit. Use a part of it.")
        _check_total(self.bytes)


def _check_total(size: int) -> None:
    if size > MAX_COLLECTION_BYTES:
        raise LimitError(f"it holds more than {MAX_COLLECTION_BYTES:,} bytes, which is the limit. Use a part of it.")


def _of_folder(source: Path, report: Report) -> Files:
    def refuse(error: OSError) -> None:
        raise error

    allowance = _Allowance()
    paths = []
    for folder, folders, names in os.walk(source, onerror=refuse):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        for path in (Path(folder, name) for name in names if not _is_hidden(name)):
            report(0)
            if path.is_file():
                allowance.take(path.name, path.stat().st_size)
                paths.append(path)
    for done, path in enumerate(paths):
        report(done / len(paths))
        yield path.relative_to(source).as_posix(), path.read_bytes()


def _of_zip(source: Path, report: Report) -> Files:
    with zipfile.ZipFile(source) as archive:
        allowance = _Allowance()
        members = [member for member in archive.infolist() if not (member.is_dir() or _is_hidden(member.filename))]
        for member in members:
            allowance.take(member.filename, member.file_size)
            # zipfile bounds what one read may expand to only for these two methods.
            if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(
                    f"{source}: {member.filename} is encrypted, or packed by an unusual method. "
                    "Unpack the archive, and choose the folder."
                )
        for done, member in enumerate(members):
            report(done / len(members))
            with archive.open(member) as file:
                yield member.filename, file.read(member.file_size + 1)


class _Metered:
    """A stream that counts all it gives, so that headers and skipped files cannot expand without bound either."""

    def __init__(self, stream: Any, tick: Callable[[], object]) -> None:
        self._stream = stream
        self._tick = tick
        self._given = 0

    def read(self, size: int) -> bytes:
        self._tick()
        data = self._stream.read(size)
        self._given += len(data)
        _check_total(self._given)
        return data


def _of_tar(source: Path, report: Report) -> Files:
    allowance = _Allowance()
    size = max(source.stat().st_size, 1)
    with source.open("rb") as file:
        unpack = next((unpack for magic, unpack in _UNPACKERS.items() if file.peek(8).startswith(magic)), None)
        stream: Any = _Metered(unpack(file) if unpack else file, lambda: report(file.tell() / size))
        with tarfile.open(fileobj=stream, mode="r|", encoding="utf-8") as archive:
            for member in archive:
                if member.isfile() and not _is_hidden(member.name):
                    allowance.take(member.name, member.size)
                    content = archive.extractfile(member)
                    assert content is not None
                    yield member.name, content.read()
        # The checksum comes last.
        while stream.read(1 << 16):
            pass
