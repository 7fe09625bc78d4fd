"""The search in next to no memory. As a script, it reports on the processor that numba is told to compile for."""

import json
import zlib

import numpy as np

import goscl_gui as goscl
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.jit.compiler.linking import assembly_of
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.intrinsics import extract, extraction, pointer
from goscl_gui.kernels.jit.simd import LANES, append, load
from goscl_gui.kernels.search import close_by_one
from goscl_gui.kernels.search.close_by_one import Searcher, Stretch
from goscl_gui.kernels.search.frame_layout import HEADER
from tests.kernels.sentinels import sentinels
from tests.oracle import random_matrix

# A table for each kind of frame, and for each way of comparing its columns.
TABLES = {
    "one word, few columns": lambda: ~np.eye(8, dtype=bool),
    "one word, many columns": lambda: random_matrix(8, 150, 0.5),
    "many words, heavy rows": lambda: random_matrix(900, 8, 0.6),
    "many words, many columns": lambda: random_matrix(140, 90, 0.03).repeat(2, axis=1),
    "nested": lambda: np.tri(140, dtype=bool),
    "sparse": lambda: random_matrix(300, 300, 0.005),
    "sparse below the top": lambda: np.hstack([random_matrix(300, 2, 0.6), random_matrix(300, 500, 0.002, 1)]),
}


def reduced(matrix, min_support=0):
    return reduce_table(goscl.Context.from_array(matrix).incidence, min_support)


class CrampedSearcher(Searcher):
    """Its arena starts empty and grows by little, so that the longest frames fit only just.

    It has room for `nodes` nodes, and for the covers of one node and `covers` more.
    """

    def __init__(self, table, nodes=500, covers=2000):
        super().__init__(table)
        self._stack = self._stack._replace(arena=np.zeros(HEADER, np.int64))
        cover_hashes = self._out.cover_hashes[: len(table.keys) + LANES + covers]
        self._out = close_by_one.Nodes(*(array[:nodes] for array in self._out[:-1]), cover_hashes)

    def _grow(self):
        words = len(self._stack.arena)
        super()._grow()
        self._stack = self._stack._replace(arena=np.zeros(words + max(LANES, words // 16), np.int64))


def checksums(searcher, covers):
    """Walk the whole tree, and sum up each field of its nodes."""
    sums = dict.fromkeys(close_by_one.Nodes._fields, 0)
    left = [Stretch()]
    while left:
        nodes, _, left = searcher.walk(left[0], 10**9, covers, pieces=1)
        sums = {field: zlib.crc32(getattr(nodes, field).tobytes(), sums[field]) for field in sums}
    return sums


def all_checksums(make_searcher):
    return {
        f"{name}, from support {min_support}, covers {covers}": checksums(
            make_searcher(reduced(table(), min_support)), covers
        )
        for name, table in TABLES.items()
        for min_support, covers in ((0, True), (2, False))
    }


def _special_operations(words, mask, chosen):
    append(pointer(chosen), load(pointer(words), 0), mask & 0xFF)
    return extract(words[0], extraction(mask))


def special_instructions():
    """Check the operations that have a form of their own on some processors, and say which forms they took."""
    operations = kernel(_special_operations)
    random = np.random.default_rng(0)
    for low_byte in range(256):
        words = random.integers(-(2**63), 2**63, LANES)
        mask = int(words[1]) & ~0xFF | low_byte
        chosen = np.zeros(LANES, np.int64)
        extracted = operations(words, mask, chosen)
        wanted = [words[lane] for lane in range(LANES) if low_byte >> lane & 1]
        assert chosen[: len(wanted)].tolist() == wanted
        places = [place for place in range(64) if mask >> place & 1]
        assert extracted % 2**64 == sum((int(words[0]) >> place & 1) << i for i, place in enumerate(places))
    code = assembly_of(operations, (words, mask, chosen))
    return [instruction for instruction in ("vpcompressq", "vperm", "pextq") if instruction in code]


if __name__ == "__main__":
    with sentinels():
        print(json.dumps({"instructions": special_instructions(), "checksums": all_checksums(CrampedSearcher)}))
