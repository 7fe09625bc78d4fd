"""The workers' side: each task writes its concepts to one file and its covers to another. The two are a part."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from goscl_gui.arrays import Words
from goscl_gui.building.methods.search_tasks import Result, SearchJob, Task
from goscl_gui.building.parquet.ids import EMPTY_BOTTOM_ID, ID_BYTES, IdSearcher
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.phrases import distinct_values
from goscl_gui.kernels.context.reduced_table import Reduced, bits_by_column
from goscl_gui.kernels.search.close_by_one import Nodes, Searcher, Stretch
from goscl_gui.kernels.search.tree import Deriver
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import concepts_in_a_batch
from goscl_gui.model.vocabulary import Vocabulary

CONCEPTS = "concepts"
COVERS = "covers"

_ID = pa.binary(ID_BYTES)
_SCHEMAS = {
    CONCEPTS: pa.schema(
        {"id": _ID, "support": pa.int64(), "conditions": pa.list_(pa.dictionary(pa.int32(), pa.string()))}
    ),
    COVERS: pa.schema({"upper": _ID, "lower": _ID}),
}
_REMEMBERED_VALUES = 1 << 16


class Part(NamedTuple):
    """The name that a task's files share, and their bytes in all."""

    name: str
    bytes: int


def part_file(folder: Path, name: str, dataset: str) -> Path:
    """Return where a part's file lies until the build is whole. No reader takes such a name for Parquet."""
    return folder / f"{name}.{dataset}"


class PartJob(SearchJob):
    """Writes what each task finds into `folder`, which every worker must reach under this one path."""

    def __init__(self, context: Context, table: Reduced, datasets: tuple[str, ...], folder: Path) -> None:
        # Only a search for covers gives ids.
        super().__init__(table, covers=True)
        self._incidence = context.incidence
        self._vocabulary = context.vocabulary
        self._datasets = datasets
        self._folder = folder

    def new_searcher(self) -> Searcher:
        return IdSearcher(self.table)

    def run(self, task: Task) -> Result:
        name = _new_name()
        with self._writers(name) as writers:
            result = self.search(task, lambda stretch, nodes: self._write(writers, stretch, nodes))
        return result._replace(kept=self._part(name))

    def write_empty_bottom(self) -> Part:
        """Write the bottom that has no objects, which the search leaves out."""
        name = _new_name()
        width = self._incidence.width
        intent = Incidence(np.array([0, width]), np.arange(width, dtype=np.int32), width)
        with self._writers(name) as writers:
            writers[CONCEPTS].write(_concepts(EMPTY_BOTTOM_ID, np.zeros(1, np.int32), intent, self._vocabulary))
        return self._part(name)

    def _part(self, name: str) -> Part:
        return Part(name, sum(part_file(self._folder, name, dataset).stat().st_size for dataset in self._datasets))

    @contextmanager
    def _writers(self, name: str) -> Iterator[dict[str, Any]]:
        """Open a part's files. They are on the disk for good when the block has ended."""
        try:
            with ExitStack() as stack:
                writers = {}
                for dataset in self._datasets:
                    file = stack.enter_context(part_file(self._folder, name, dataset).open("xb", buffering=0))
                    stack.callback(os.fsync, file.fileno())
                    writers[dataset] = stack.enter_context(_parquet_writer(file, _SCHEMAS[dataset]))
                yield writers
        except FileNotFoundError as error:
            raise InputError(
                f"A worker cannot find {self._folder}. Write to a folder that every machine has under the same path."
            ) from error
        except OSError as error:
            raise InputError(
                f"{self._folder}: cannot be written: {error.strerror or error}. "
                "Free some space and build again, which goes on from here."
            ) from error

    def _write(self, writers: dict[str, Any], stretch: Stretch, nodes: Nodes) -> None:
        for places, intents in self._intents(stretch, nodes):
            writers[CONCEPTS].write(_concepts(nodes.hashes[places], nodes.supports[places], intents, self._vocabulary))
        if COVERS in writers:
            ends = [_ids(nodes.hashes.repeat(nodes.degrees, axis=0)), _ids(nodes.cover_hashes)]
            writers[COVERS].write(pa.table(ends, schema=_SCHEMAS[COVERS]))

    def _intents(self, stretch: Stretch, nodes: Nodes) -> Iterator[tuple[Indices, Incidence]]:
        """Yield the places of some of the nodes and their intents, batch by batch."""
        if len(nodes.depths) == 0:
            return
        # With the ancestors of the first in front of them, the nodes are a search tree of their own.
        ancestors = len(stretch.path)
        columns = np.append(np.array((-1, *stretch.path), np.int32)[:ancestors], nodes.columns)
        bit_of_column = bits_by_column(self.table)
        depths = np.append(np.arange(ancestors, dtype=np.int32), nodes.depths)
        supports = np.append(np.zeros(ancestors, np.int32), nodes.supports)
        deriver = Deriver(self._incidence, depths, bit_of_column[columns], supports)
        batch = concepts_in_a_batch(self._incidence)
        for start in range(0, len(nodes.depths), batch):
            places = np.arange(start, min(start + batch, len(nodes.depths)), dtype=np.int32)
            intents, _ = deriver.derive(places + ancestors, with_extents=False)
            yield places, intents


def _new_name() -> str:
    """Name one attempt at a task. A worker that was given up for lost thus never writes into its successor's files."""
    return os.urandom(8).hex()


def _parquet_writer(file: Any, schema: Any) -> Any:
    # Without Arrow's own schema in the file, every reader sees the conditions as plain lists of text.
    return pq.ParquetWriter(
        file,
        schema,
        compression="zstd",
        use_dictionary=["support", "conditions.list.element"],
        write_statistics=["support"],
        store_schema=False,
    )


def _ids(pairs: Words) -> Any:
    return pa.Array.from_buffers(_ID, len(pairs), [None, pa.py_buffer(pairs)])


@lru_cache(_REMEMBERED_VALUES)
def _phrases(vocabulary: Vocabulary, bits: bytes) -> list[str]:
    return vocabulary.phrases(np.frombuffer(bits, np.int32))


def _concepts(ids: Words, supports: Indices, intents: Incidence, vocabulary: Vocabulary) -> Any:
    """Return the rows of some concepts. Each distinct value of an attribute is put into words only once."""
    starts, values, distinct = distinct_values(intents, vocabulary.attribute_of_bit)
    worded = pa.array([_phrases(vocabulary, bits.tobytes()) for bits in distinct], pa.list_(pa.string()))
    # From here on a phrase is a number, and a value is a list of such numbers.
    phrases = worded.values.dictionary_encode()
    of_each_value = pa.ListArray.from_arrays(worded.offsets, phrases.indices).take(values)
    all_phrases = pa.DictionaryArray.from_arrays(of_each_value.values, phrases.dictionary, safe=False)
    conditions = pa.ListArray.from_arrays(of_each_value.offsets.take(starts), all_phrases)
    return pa.table([_ids(ids), supports.astype(np.int64), conditions], schema=_SCHEMAS[CONCEPTS])
