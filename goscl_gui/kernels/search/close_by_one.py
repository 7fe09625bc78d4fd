"""Kuznetsov's Close-by-One, depth first, in bounded stretches that any worker can take up. See docs/engine.md.

A *column* is a bit of the context, as `Reduced` numbers them.
A node is reached by its path, the columns that generated it and its ancestors. Paths sort in preorder.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.kernels.context.reduced_table import Reduced, worst_node_cycles
from goscl_gui.kernels.jit.allowance import CYCLES, UNLIMITED, HaltedError, interruptibly, must_stop, new_allowance
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, pointer, popcount
from goscl_gui.kernels.jit.simd import LANES
from goscl_gui.kernels.search.few_rows import new_pattern_tables
from goscl_gui.kernels.search.frame_layout import (
    CHILD_LIST,
    CHILDREN,
    COLUMN,
    COLUMN_LIST,
    DEGREE,
    ENTERED,
    GIVEN_UP,
    HASH,
    HEADER,
    HEIGHT,
    LENGTH,
    NEXT,
    NO_ROOM,
    OPEN,
    STRIDE,
    SUPPORT,
    WORDS,
    WORK,
    child_column,
    packed_lists,
    sparse_lists,
)
from goscl_gui.kernels.search.occurrences import marks_needed
from goscl_gui.kernels.search.packed_nodes import enter_packed
from goscl_gui.kernels.search.slabs import Slabs
from goscl_gui.kernels.search.sparse_nodes import SPARE_TALLIES, Scratch, enter_rows, list_top_rows, rows_of_child

_NODES_PER_STRETCH = 1 << 17
_COVERS_PER_STRETCH = 4 * _NODES_PER_STRETCH
_UNBOUNDED = 1 << 31
# The first size of an arena, in words. It doubles whenever a frame does not fit.
_LEAST_ARENA = 1 << 14
_ARENA_PER_ENTRY = 2
_ARENA_PER_COLUMN = 16
_ARENA_PER_ROW = 4
_SPARE_DEPTHS = 3
"""Each step down adds a column and drops a row. The top, and frames that are tried past the deepest, come on top."""


class Stretch(NamedTuple):
    """The nodes from `path` on, in preorder, below the children of `path[:floor]` with a column under `bound`."""

    path: tuple[int, ...] = ()
    floor: int = 0
    bound: int = _UNBOUNDED


class Nodes(NamedTuple):
    """Concepts in preorder. With covers, each has a hash and `degrees` consecutive entries of `cover_hashes`."""

    depths: Indices
    columns: Indices
    supports: Indices
    hashes: Words
    degrees: Indices
    cover_hashes: Words


class Probed(NamedTuple):
    """What each probed path led to, with a support of −1 for no concept, and the candidates for its children."""

    supports: Words
    degrees: Words
    work: Words
    open_columns: Words
    heights: Words
    child_counts: Words
    child_columns: Words
    child_heights: Words
    """These two have `child_counts` consecutive entries for each path."""


class _Stack(NamedTuple):
    arena: Words
    offsets: Words
    """Where the frame of each depth begins."""
    valid: Words
    """One word: how many frames, from the top down, are still those of the last path."""
    scratch: Scratch


@inlined
def _charged(stack: _Stack, frame: Pointer, status: int) -> int:
    # Take the cost of a new frame from the allowance. A frame that it did not cover may be unfinished.
    allowance = pointer(stack.scratch.allowance)
    if status >= NO_ROOM:
        return status
    if must_stop(allowance, frame[WORK]):
        return GIVEN_UP
    allowance[CYCLES] -= frame[WORK]
    return status


@subroutine
def _enter_top(table: Reduced, stack: _Stack, covers: bool, hashes: Pointer) -> int:
    list_top_rows(table, stack.scratch)
    top = pointer(stack.arena)
    status = enter_rows(table, stack.scratch, len(table.weights), -1, 0, top, len(stack.arena), covers, hashes)
    top[NEXT] = 0
    return _charged(stack, top, status)


@inlined
def _enter_next(table: Reduced, stack: _Stack, depth: int, covers: bool, hashes: Pointer) -> int:
    # Make the frame of the next child of the node at `depth`.
    offsets = pointer(stack.offsets)
    parent = ahead(pointer(stack.arena), offsets[depth])
    offsets[depth + 1] = offsets[depth] + parent[LENGTH]
    frame = ahead(parent, parent[LENGTH])
    room = len(stack.arena) - offsets[depth + 1]
    if room < (2 * parent[LENGTH] if parent[WORDS] else HEADER):
        return NO_ROOM
    x = parent[HEADER + CHILD_LIST * parent[STRIDE] + parent[NEXT]]
    parent[NEXT] += 1
    frame[NEXT] = 0
    if parent[WORDS]:
        enter_packed(parent, x, frame, table.least, covers, hashes, stack.scratch)
        return _charged(stack, frame, ENTERED)
    ids, preceding, _, _, _ = sparse_lists(parent)
    height = rows_of_child(parent, x, pointer(stack.scratch.rows))
    status = enter_rows(table, stack.scratch, height, ids[x], preceding[x], frame, room, covers, hashes)
    return _charged(stack, frame, status)


@subroutine
def _approach(table: Reduced, stack: _Stack, path: Pointer, length: int, hashes: Pointer) -> int:
    # Stand just before the end of a path. Frames that the worker still holds from earlier are not made again.
    arena = pointer(stack.arena)
    offsets = pointer(stack.offsets)
    valid = stack.valid[0]
    stack.valid[0] = 0
    status = _enter_top(table, stack, False, hashes) if valid == 0 else ENTERED
    if status >= NO_ROOM:
        return status
    for depth in range(length):
        frame = ahead(arena, offsets[depth])
        # Bisect for the first child whose column is not before the path's.
        low = 0
        high = frame[CHILDREN]
        while low < high:
            middle = (low + high) >> 1
            if child_column(frame, middle) < path[depth]:
                low = middle + 1
            else:
                high = middle
        frame[NEXT] = low
        if depth == length - 1:
            break
        if depth + 1 < valid and arena[offsets[depth + 1] + COLUMN] == path[depth]:
            frame[NEXT] += 1
        else:
            valid = 0
            status = _enter_next(table, stack, depth, False, hashes)
            if status >= NO_ROOM:
                return status
    return ENTERED


@kernel
def _walk(
    table: Reduced, stack: _Stack, path: Words, floor: int, bound: int, budget: int, covers: bool, out: Nodes
) -> tuple[int, int, int, int, int]:
    # Returns a status, the depth of the node whose next child is due (below `floor` at the end),
    # and the numbers of nodes, of covers and of cycles spent.
    arena = pointer(stack.arena)
    offsets = pointer(stack.offsets)
    hashes = pointer(out.cover_hashes)
    depth = len(path) - 1
    if depth < 0:
        status = _enter_top(table, stack, covers, hashes)
    else:
        status = _approach(table, stack, pointer(path), len(path), hashes)
    count = cover_count = work = 0
    last_start = len(out.cover_hashes) - len(table.keys) - LANES
    while status < NO_ROOM:
        if depth >= 0:
            parent = ahead(arena, offsets[depth])
            done = parent[NEXT] == parent[CHILDREN]
            if depth == floor and (done or child_column(parent, parent[NEXT]) >= bound):
                stack.valid[0] = depth + 1
                return ENTERED, floor - 1, count, cover_count, work
            if done:
                depth -= 1
                continue
            if work >= budget or count == len(out.depths) or cover_count >= last_start:
                stack.valid[0] = depth + 1
                return ENTERED, depth, count, cover_count, work
            status = _enter_next(table, stack, depth, covers, ahead(hashes, cover_count))
            if status >= NO_ROOM:
                break
        frame = ahead(arena, offsets[depth + 1])
        work += frame[WORK]
        if status == ENTERED:
            pointer(out.depths)[count] = depth + 1
            pointer(out.columns)[count] = frame[COLUMN]
            pointer(out.supports)[count] = frame[SUPPORT]
            if covers:
                if frame[OPEN] == 0 and table.bottom_hash:
                    hashes[cover_count] = table.bottom_hash
                    frame[DEGREE] = 1
                pointer(out.hashes)[count] = frame[HASH]
                pointer(out.degrees)[count] = frame[DEGREE]
                cover_count += frame[DEGREE]
            count += 1
            # The walk goes into a node that has children, and always into the top. This form needs no branch.
            depth += (frame[CHILDREN] > 0) | (depth < 0)
    return status, 0, 0, 0, 0


@inlined
def _child_height(frame: Pointer, child: int) -> int:
    if frame[WORDS] == 0:
        _, _, starts, children, _ = sparse_lists(frame)
        return starts[children[child] + 1] - starts[children[child]]
    _, _, counts, children, body = packed_lists(frame)
    return popcount(body[children[child]]) if frame[WORDS] == 1 else counts[children[child]]


@kernel
def _probe(table: Reduced, stack: _Stack, paths: Words, hashes: Words, out: Probed) -> tuple[int, int]:
    # Returns a status, and how many paths were probed before `out` filled up.
    length = paths.shape[1]
    listed = 0
    for i in range(len(paths)):
        if listed + len(table.keys) > len(out.child_columns):
            return ENTERED, i
        if length == 0:
            status = _enter_top(table, stack, True, pointer(hashes))
        else:
            status = _approach(table, stack, ahead(pointer(paths), i * length), length, pointer(hashes))
            if status < NO_ROOM:
                status = _enter_next(table, stack, length - 1, True, pointer(hashes))
        if status >= NO_ROOM:
            return status, 0
        stack.valid[0] = length + 1 if status == ENTERED else length
        frame = ahead(pointer(stack.arena), stack.offsets[length])
        out.supports[i] = -1
        out.work[i] = frame[WORK]
        out.heights[i] = frame[HEIGHT]
        out.degrees[i] = out.child_counts[i] = out.open_columns[i] = 0
        if status == ENTERED:
            out.supports[i] = frame[SUPPORT]
            out.degrees[i] = frame[DEGREE]
            out.open_columns[i] = frame[OPEN]
            out.child_counts[i] = frame[CHILDREN]
            for child in range(frame[CHILDREN]):
                out.child_columns[listed] = child_column(frame, child)
                out.child_heights[listed] = _child_height(frame, child)
                listed += 1
    return ENTERED, len(paths)


class Searcher:
    """One worker's memory for searching one table. Results do not depend on what it did before.

    Given `cycles`, it raises HaltedError rather than spend more in all. After any error it is of no further use.
    """

    def __init__(self, table: Reduced, cycles: int = UNLIMITED) -> None:
        width = len(table.keys)
        height = len(table.weights)
        scratch = Scratch(
            tallies=np.zeros(width + SPARE_TALLIES, np.int64),
            marks=np.zeros(marks_needed(width), np.int64),
            cursors=np.full(width, -1, np.int64),
            met=np.empty(width, np.int64),
            rows=np.empty(height, np.int32),
            pattern_tables=new_pattern_tables(),
            allowance=new_allowance(cycles),
        )
        self._table = table
        self._worst_cycles = worst_node_cycles(table)
        words = _ARENA_PER_ENTRY * len(table.columns) + _ARENA_PER_COLUMN * width + _ARENA_PER_ROW * height
        slabs = Slabs()
        self._out = Nodes(
            depths=slabs.empty(_NODES_PER_STRETCH, np.int32),
            columns=slabs.empty(_NODES_PER_STRETCH, np.int32),
            supports=slabs.empty(_NODES_PER_STRETCH, np.int32),
            degrees=slabs.empty(_NODES_PER_STRETCH, np.int32),
            hashes=slabs.empty(_NODES_PER_STRETCH, np.int64),
            cover_hashes=slabs.empty(_COVERS_PER_STRETCH + width + LANES, np.int64),
        )
        self._stack = _Stack(
            arena=slabs.empty(_LEAST_ARENA + words, np.int64),
            offsets=np.zeros(min(width, height) + _SPARE_DEPTHS, np.int64),
            valid=np.zeros(1, np.int64),
            scratch=scratch,
        )

    @property
    def cycles_left(self) -> int:
        return int(self._stack.scratch.allowance[CYCLES])

    @property
    def foreseen(self) -> int:
        """After a walk from the top has paused: how many concepts it has yet to visit, at the least."""
        arena = self._stack.arena
        frames = self._stack.offsets[: self._stack.valid[0]]
        # A child of a sparse frame may still be rejected.
        packed = frames[arena[frames + WORDS] > 0]
        return int((arena[packed + CHILDREN] - arena[packed + NEXT]).sum())

    def at_one_go(self, work: Callable[[], None]) -> None:
        """Do work that calls the searcher often, on one other thread and not on a new one for each call."""
        worst_cycles = self._worst_cycles
        self._worst_cycles = 0
        try:
            interruptibly(work, self._stack.scratch.allowance, worst_cycles)
        finally:
            self._worst_cycles = worst_cycles

    def charge(self, cycles: int) -> None:
        """Count work that is done elsewhere as its own."""
        self._stack.scratch.allowance[CYCLES] -= cycles

    def walk(self, stretch: Stretch, budget: int, covers: bool, pieces: int) -> tuple[Nodes, int, list[Stretch]]:
        """Search for about `budget` cycles. Return the nodes, the cycles spent and what is left, in pieces.

        The nodes are views, which the next call overwrites.
        """
        path = np.array(stretch.path, np.int64)
        out = self._out
        depth, count, cover_count, work = self._run(_walk, path, stretch.floor, stretch.bound, budget, covers, out)
        with_hashes = count if covers else 0
        nodes = Nodes(
            out.depths[:count],
            out.columns[:count],
            out.supports[:count],
            out.hashes[:with_hashes],
            out.degrees[:with_hashes],
            out.cover_hashes[:cover_count],
        )
        return nodes, work, self._split(stretch, depth, pieces) if depth >= stretch.floor else []

    def probe(self, paths: Words) -> Probed:
        """Visit the end of each path, a row of `paths`. Sorted paths share most of their work."""
        parts = []
        while len(paths):
            by_path = np.empty((Probed._fields.index("child_columns"), len(paths)), np.int64)
            by_child = np.empty((len(Probed._fields) - len(by_path), len(self._out.cover_hashes)), np.int64)
            out = Probed._make([*by_path, *by_child])
            (done,) = self._run(_probe, paths, self._out.cover_hashes, out)
            parts.append([*by_path[:, :done], *by_child[:, : out.child_counts[:done].sum()]])
            paths = paths[done:]
        return Probed._make(map(np.concatenate, zip(*parts, strict=True)))

    def _run(self, search: Callable[..., tuple[int, ...]], *arguments: Any) -> list[int]:
        """Call a kernel, with an ever larger arena until that suffices. Return what it gives after its status."""
        while True:
            work = partial(search, self._table, self._stack, *arguments)
            status, *results = interruptibly(work, self._stack.scratch.allowance, self._worst_cycles)
            if status == GIVEN_UP:
                raise HaltedError
            if status != NO_ROOM:
                return results
            self._grow()

    def _grow(self) -> None:
        self._stack = self._stack._replace(arena=Slabs().empty(2 * len(self._stack.arena), np.int64))
        self._stack.valid[0] = 0

    def _split(self, stretch: Stretch, depth: int, pieces: int) -> list[Stretch]:
        """Share out the waiting children of the shallowest node that has any, since they hold most work."""
        arena = self._stack.arena
        offsets = self._stack.offsets[: depth + 1]
        due = _waiting(arena, offsets[depth])
        path = (*arena[offsets[1:] + COLUMN].tolist(), int(due[0]))
        for floor in range(stretch.floor, depth + 1):
            bound = stretch.bound if floor == stretch.floor else _UNBOUNDED
            # The child that is due ends `path`, so it stays with the first piece.
            others = due[1:] if floor == depth else _waiting(arena, offsets[floor])
            if waiting := others[others < bound].tolist():
                cuts = sorted({waiting[len(waiting) * k // pieces] for k in range(1, pieces)})
                starts = [path, *((*path[:floor], cut) for cut in cuts)]
                return [Stretch(start, floor, end) for start, end in zip(starts, [*cuts, bound], strict=True)]
        return [stretch._replace(path=path)]


def _waiting(arena: Words, offset: int) -> Words:
    """Return the columns of the children that a frame has yet to visit."""
    frame = arena[offset:]
    ids = frame[HEADER + COLUMN_LIST * frame[STRIDE] :]
    children = frame[HEADER + CHILD_LIST * frame[STRIDE] :]
    return ids[children[frame[NEXT] : frame[CHILDREN]]]
