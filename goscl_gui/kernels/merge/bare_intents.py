"""From bare intents to the nodes that the search would have made of them: extent, place in its tree, covers.

A *column* is a bit of the context, as `Reduced` numbers them. Covers come from the same test as in the search.
The search reaches an intent by adding, again and again, its first column that the closure so far lacks. So
when its columns narrow the extent in ascending order, those that drop a row are its path.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.context.reduced_table import Reduced, worst_node_cycles
from goscl_gui.kernels.jit.allowance import Allowance, interruptibly, is_halted, new_allowance
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import HALF, Pointer, ahead, halves, pointer
from goscl_gui.kernels.search.occurrences import (
    ROWS_OF_TALLY,
    deliver,
    group_covers,
    grouping_room,
    list_columns,
    marks_needed,
    tally_row,
)

_COVERS_PER_CALL = _NODES_PER_CALL = 1 << 20
# Rough costs, in processor cycles.
_CYCLES_PER_ENTRY = 25
_CYCLES_PER_INTENT = 100
_CYCLES_TO_FIND_ROW = 20
_MARKS_PER_CYCLE = 32


class Placed(NamedTuple):
    """Concepts in no order. Each has `degrees` consecutive entries of `cover_hashes`."""

    depths: Indices
    columns: Indices
    supports: Indices
    hashes: Words
    degrees: Indices
    paths: Words
    """The sum of the keys of the columns on the path, by which a node's children find it."""
    cover_hashes: Words


class _Scratch(NamedTuple):
    """Between intents, tallies and marks are 0 and cursors −1."""

    ranks: Indices
    column_starts: Starts
    column_rows: Indices
    rows: Indices
    tallies: Words
    marks: Words
    cursors: Words
    met: Words
    arena: Words
    allowance: Allowance


@inlined
def _keep_within(rows: Pointer, height: int, column: Pointer, length: int) -> int:
    # Both lists ascend, and the longer one is searched in doubling steps.
    kept = at = 0
    for i in range(height):
        step = 1
        while at + step < length and column[at + step] <= rows[i]:
            at = at + step
            step = 2 * step
        while step > 1:
            step >>= 1
            if at + step < length and column[at + step] <= rows[i]:
                at += step
        rows[kept] = rows[i]
        kept += column[at] == rows[i]
    return kept


@subroutine
def _hash_covers(table: Reduced, scratch: _Scratch, height: int, intent_hash: int, hashes: Pointer) -> tuple[int, int]:
    # Returns the number of covers, and the cycles spent.
    rows = pointer(scratch.rows)
    tallies = pointer(scratch.tallies)
    met = pointer(scratch.met)
    starts = pointer(table.starts)
    columns = pointer(table.columns)
    marks = pointer(scratch.marks)
    allowance = pointer(scratch.allowance)
    for i in range(height):
        if is_halted(allowance):
            return 0, 0
        tally_row(columns, starts[rows[i]], starts[rows[i] + 1], table.weights[rows[i]], tallies, marks)
    list_starts = pointer(scratch.arena)
    count = 0
    entries = 0
    list_starts[0] = 0
    for k in range(list_columns(marks, len(table.keys), met)):
        tally = tallies[met[k]]
        tallies[met[k]] = 0
        entries += tally & ROWS_OF_TALLY
        if tally & ROWS_OF_TALLY < height and tally >> HALF >= table.least:
            met[count] = met[k]
            scratch.cursors[met[k]] = list_starts[count]
            list_starts[count + 1] = list_starts[count] + (tally & ROWS_OF_TALLY)
            count += 1
    if count == 0:
        hashes[0] = table.bottom_hash
        return int(table.bottom_hash != 0), _CYCLES_PER_ENTRY * entries
    leaders = ahead(list_starts, count + 1)
    lists = halves(ahead(leaders, count))
    deliver(starts, columns, rows, height, pointer(scratch.cursors), lists, allowance)
    spare = ahead(leaders, count + entries // 2 + 1)
    cycles = group_covers(height, count, list_starts, lists, leaders, spare, allowance)
    degree = 0
    for x in range(count):
        scratch.cursors[met[x]] = -1
        # A leader precedes the rest of its group, and its entry then becomes the place of its hash.
        if leaders[x] == x:
            hashes[degree] = intent_hash + table.keys[met[x]]
            leaders[x] = degree
            degree += 1
        elif leaders[x] >= 0:
            hashes[leaders[leaders[x]]] += table.keys[met[x]]
    return degree, cycles + _CYCLES_PER_ENTRY * entries


@kernel
def _place(
    table: Reduced, scratch: _Scratch, starts: Starts, bits: Indices, covers: bool, budget: int, out: Placed
) -> tuple[int, int, int]:
    # Returns the numbers of intents taken, of concepts kept and of covers found.
    rows = pointer(scratch.rows)
    marks = pointer(scratch.marks)
    met = pointer(scratch.met)
    count = cover_count = work = 0
    for i in range(len(starts) - 1):
        if work > budget or cover_count + len(table.keys) >= len(out.cover_hashes):
            return i, count, cover_count
        rare = False
        for k in range(starts[i], starts[i + 1]):
            column = scratch.ranks[bits[k]]
            rare |= column < 0
            if column >= 0:
                marks[column >> 6] |= 1 << (column & 63)
        size = list_columns(marks, len(table.keys), met)
        work += _CYCLES_PER_INTENT + len(table.keys) // _MARKS_PER_CYCLE
        if rare:
            continue
        height = len(table.weights)
        last = -1
        depth = 0
        intent_hash = 0
        path = 0
        if size == 0:
            for g in range(height):
                rows[g] = g
        for k in range(size):
            if is_halted(pointer(scratch.allowance)):
                return i, count, cover_count
            first = scratch.column_starts[met[k]]
            before = height
            holders = ahead(pointer(scratch.column_rows), first)
            length = scratch.column_starts[met[k] + 1] - first
            if k == 0:
                height = length
                for g in range(length):
                    rows[g] = holders[g]
            else:
                height = _keep_within(rows, height, holders, length)
            intent_hash = intent_hash + table.keys[met[k]]
            work = work + _CYCLES_TO_FIND_ROW * min(before, length)
            if height < before:
                last = met[k]
                depth = depth + 1
                path = path + table.keys[met[k]]
        support = 0
        for g in range(height):
            support += table.weights[rows[g]]
        if support < table.least:
            continue
        out.depths[count] = depth
        out.columns[count] = last
        out.supports[count] = support
        out.hashes[count] = intent_hash
        out.paths[count] = path
        out.degrees[count] = 0
        if covers:
            degree, cycles = _hash_covers(
                table, scratch, height, intent_hash, ahead(pointer(out.cover_hashes), cover_count)
            )
            out.degrees[count] = degree
            cover_count = cover_count + degree
            work = work + cycles
        count += 1
    return len(starts) - 1, count, cover_count


class Placer:
    """One worker's memory for placing intents of one table."""

    def __init__(self, table: Reduced, width: int) -> None:
        height = len(table.weights)
        count = len(table.keys)
        entries = len(table.columns)
        by_column = Incidence(table.starts, table.columns, count).transposed
        ranks = np.full(width, -1, np.int32)
        ranks[table.bits] = np.arange(count)
        self._table = table
        self._scratch = _Scratch(
            ranks=ranks,
            column_starts=by_column.starts,
            column_rows=by_column.bits,
            rows=np.empty(height, np.int32),
            tallies=np.zeros(count, np.int64),
            marks=np.zeros(marks_needed(count), np.int64),
            cursors=np.full(count, -1, np.int64),
            met=np.empty(count, np.int64),
            arena=np.empty(2 * count + entries // 2 + 2 + grouping_room(height, count, entries), np.int64),
            allowance=new_allowance(),
        )

    def place(self, intents: Incidence, covers: bool, budget: int) -> tuple[Placed, int]:
        """Place intents for about `budget` cycles, dropping those of too few objects. Also say how many were taken."""
        depths, columns, supports, degrees = np.empty((4, intents.height), np.int32)
        hashes, paths = np.empty((2, intents.height), np.int64)
        cover_hashes = np.empty(_COVERS_PER_CALL + len(self._table.keys), np.int64)
        out = Placed(depths, columns, supports, hashes, degrees, paths, cover_hashes)
        work = partial(_place, self._table, self._scratch, intents.starts, intents.bits, covers, budget, out)
        taken, count, cover_count = interruptibly(work, self._scratch.allowance, worst_node_cycles(self._table))
        return Placed._make([*(part[:count].copy() for part in out[:-1]), cover_hashes[:cover_count].copy()]), taken


@kernel
def _add_spans(nodes: Indices, parents: Indices, spans: Indices) -> None:
    for k in range(len(nodes) - 1, -1, -1):
        spans[parents[nodes[k]]] += spans[nodes[k]]


@kernel
def _list_nodes(nodes: Indices, parents: Indices, spans: Indices, preorder: Indices) -> None:
    # A span is a subtree's size until its root is listed, and then its next free place.
    for node in nodes:
        place = spans[parents[node]]
        spans[parents[node]] += spans[node]
        preorder[place] = node
        spans[node] = place + 1


def list_preorder(by_column: Indices, parents: Indices) -> Indices:
    """List the nodes in preorder, given them by ascending column, which puts each after its parent."""
    spans = np.ones(len(parents), np.int32)
    preorder = np.empty(len(parents), np.int32)
    runs = [by_column[first : first + _NODES_PER_CALL] for first in range(1, len(parents), _NODES_PER_CALL)]
    for nodes in reversed(runs):
        checkpoint()
        _add_spans(nodes, parents, spans)
    preorder[0] = by_column[0]
    spans[by_column[0]] = 1
    for nodes in runs:
        checkpoint()
        _list_nodes(nodes, parents, spans, preorder)
    return preorder
