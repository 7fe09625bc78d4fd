"""The folder in which a build's parts gather until they are whole, and the journal by which it resumes.

The journal's first line says which build this is. Each further line records a finished task: its stretch, what it
left to do, and its part. Only the parts in the journal count, so a task that ran twice is there once.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from goscl_gui.building.methods.search_tasks import Result
from goscl_gui.building.parquet.parts import CONCEPTS, COVERS, Part, part_file
from goscl_gui.errors import InputError
from goscl_gui.kernels.search.close_by_one import Stretch

_PART_NAMES = "part-*.parquet"


def check_target(target: Path) -> None:
    """Refuse to write where anything but an earlier output would be replaced."""
    if not target.parent.is_dir():
        raise InputError(f"{target}: cannot be written: its folder does not exist. Choose another name or folder.")
    if not target.exists():
        return
    datasets = {target / CONCEPTS, target / COVERS}
    ours = datasets | {part for dataset in datasets for part in dataset.glob(_PART_NAMES)}
    if not target.is_dir() or any(path not in ours for path in target.rglob("*")):
        raise InputError(f"{target}: is there already, and holds more than an earlier build. Choose another name.")


class Unfinished:
    """The folder beside `target` that holds the parts of one build."""

    def __init__(self, target: Path, datasets: tuple[str, ...]) -> None:
        self.target = target
        self.folder = target.with_name(f"{target.name}.unfinished")
        self.parts_folder = self.folder / "parts"
        self.parts: list[Part] = []
        self._datasets = datasets
        self._journal = self.folder / "journal"
        self._whole = self.folder / "whole"
        self._replaced = self.folder / "replaced"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other builds out. Afterwards, the folder is removed unless it has parts to resume from."""
        try:
            self.folder.mkdir(exist_ok=True)
            lock = FileLock(self.folder / "lock")
            with lock.acquire(blocking=False):
                try:
                    yield
                finally:
                    if not self.parts:
                        self._clear()
        except Timeout:
            raise InputError(f"{self.target}: another build is writing it. Wait, or choose another name.") from None
        except OSError as error:
            raise InputError(
                f"{self.target}: cannot be written: {error.strerror or error}. "
                "Choose another name or folder, or free some space."
            ) from error
        finally:
            if not self._journal.exists() and not self.parts_folder.exists():
                with suppress(OSError):
                    (self.folder / "lock").unlink(missing_ok=True)
                    self.folder.rmdir()

    def resume(self, identity: str) -> list[tuple[Stretch, Result]]:
        """Return the tasks that an earlier run of this same build has finished, and delete all else."""
        lines = self._journal.read_bytes().splitlines() if self._journal.exists() else []
        if lines[:1] != [identity.encode()]:
            lines = []
        done = []
        # The journal holds as far as its first line that is torn, or whose part is not as it was written.
        with suppress(ValueError, TypeError, KeyError, OSError):
            for line in lines[1:]:
                stretch, result = _read_line(line)
                if sum(file.stat().st_size for file in self._files(result.kept)) != result.kept.bytes:
                    break
                done.append((stretch, result))
        self.parts = [result.kept for _, result in done]
        self._undo_publishing()
        self.parts_folder.mkdir(exist_ok=True)
        for stray in set(self.parts_folder.iterdir()).difference(*map(self._files, self.parts)):
            stray.unlink()
        self._journal.write_bytes(b"\n".join([identity.encode(), *lines[1 : 1 + len(done)], b""]))
        return done

    def record(self, stretch: Stretch, result: Result) -> None:
        """Note that a task is finished."""
        with self._journal.open("a", encoding="ascii") as journal:
            journal.write(json.dumps({"stretch": stretch, **result._asdict()}) + "\n")
        self.parts.append(result.kept)

    def publish(self, last_parts: list[Part]) -> None:
        """Put the recorded parts and these in the target's place."""
        for dataset in self._datasets:
            (self._whole / dataset).mkdir(parents=True)
            for number, part in enumerate([*self.parts, *last_parts]):
                name = _PART_NAMES.replace("*", f"{number:06}")
                part_file(self.parts_folder, part.name, dataset).rename(self._whole / dataset / name)
        check_target(self.target)
        if self.target.exists():
            self.target.rename(self._replaced)
        self._whole.rename(self.target)
        self.parts = []

    def _files(self, part: Part) -> list[Path]:
        return [part_file(self.parts_folder, part.name, dataset) for dataset in self._datasets]

    def _undo_publishing(self) -> None:
        """Give the target back if a build was stopped just as it took its place, and drop what is left over."""
        if self._replaced.exists() and not self.target.exists():
            self._replaced.rename(self.target)
        for folder in (self._whole, self._replaced):
            shutil.rmtree(folder, ignore_errors=True)

    def _clear(self) -> None:
        self._undo_publishing()
        self._journal.unlink(missing_ok=True)
        shutil.rmtree(self.parts_folder, ignore_errors=True)


def _stretch(path: list[int], floor: int, bound: int) -> Stretch:
    return Stretch(tuple(path), floor, bound)


def _read_line(line: bytes) -> tuple[Stretch, Result]:
    entry = json.loads(line)
    left = [_stretch(*each) for each in entry["left"]]
    result = Result(entry["concepts"], entry["covers"], entry["cycles"], left, Part(*entry["kept"]))
    return _stretch(*entry["stretch"]), result
