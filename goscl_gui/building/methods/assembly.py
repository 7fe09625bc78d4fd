"""Joining the pieces that workers found into one lattice."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from goscl_gui.building.options import BuildOptions, usable_cores
from goscl_gui.building.workers.crew import Crew
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.search.close_by_one import Nodes
from goscl_gui.kernels.search.cover_hashes import empty_index, index_hashes, resolve_covers
from goscl_gui.kernels.search.slabs import Slabs
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_EDGES_WORTH_A_THREAD = 100_000


class HashClashError(Exception):
    """Two concepts have hashes that cannot be told apart. Other keys will not."""


def assemble(
    context: Context,
    options: BuildOptions,
    pieces: list[Nodes],
    bottom_hash: int,
    tick: Callable[[float], None],
) -> Lattice:
    """Join pieces, in preorder and with bits for columns. `tick` is given the share done, and may raise."""
    if bottom_hash:
        one = np.ones(1, np.int32)
        pieces.append(Nodes(one, -one, 0 * one, np.array([bottom_hash]), 0 * one, np.empty(0, np.int64)))
    edges = _resolve(pieces, min(options.workers or usable_cores(), usable_cores()), tick) if options.edges else None
    count = sum(len(piece.depths) for piece in pieces)
    depths, generators, supports = Slabs().empty(3 * count, np.int32).reshape(3, count)
    np.concatenate([piece.depths for piece in pieces], out=depths)
    np.concatenate([piece.columns for piece in pieces], out=generators)
    np.concatenate([piece.supports for piece in pieces], out=supports)
    return Lattice(context, options.min_support, depths, generators, supports, edges)


def _resolve(pieces: list[Nodes], threads: int, tick: Callable[[float], None]) -> Indices:
    firsts = list(accumulate((len(piece.hashes) for piece in pieces), initial=0))
    starts = list(accumulate((len(piece.cover_hashes) for piece in pieces), initial=0))
    index = empty_index(firsts[-1])
    edges = Slabs().empty(2 * starts[-1], np.int32).reshape(-1, 2)
    for i, piece in enumerate(pieces):
        if not index_hashes(index, piece.hashes, firsts[i]):
            raise HashClashError
        checkpoint()
        tick(0.3 * i / len(pieces))

    waiting = iter(range(len(pieces)))
    resolved: list[int] = []

    def resolve(i: int) -> None:
        resolve_covers(index, pieces[i].degrees, pieces[i].cover_hashes, firsts[i], edges[starts[i] : starts[i + 1]])

    crew = Crew(lambda: next(waiting, None), resolve, lambda i, _: resolved.append(i))
    useful_threads = min(threads, 1 + len(edges) // _EDGES_WORTH_A_THREAD)
    crew.work(useful_threads, lambda: tick(0.3 + 0.7 * len(resolved) / len(pieces)))
    return edges
