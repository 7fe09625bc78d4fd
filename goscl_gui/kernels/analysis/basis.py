"""The Duquenne–Guigues basis, by Close-by-One over the sets that the implications found so far leave closed.

Sets are met in lectic order, so each is an intent or a pseudo-intent (Ganter), and after a pseudo-intent the
search goes on from its intent (LinCbO, by Janostik, Konecny and Krajča). An implication watches one column
that its premise still lacks, as a clause does in a SAT solver, so stepping back costs nothing.
A *column* is a bit of the context, numbered by ascending support.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Words
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.bitmaps import Columns, having
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.context.reduced_table import reduce_table
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import ahead, lowest_bit, pointer, popcount
from goscl_gui.kernels.search.tree import narrow_extent

_STEPS_AT_A_TIME = 5_000_000
_STEPS_TO_BISECT = 16
_STEPS_PER_VISIT = 4
"""For a look at a rule or at an open column. A column of a rule, like a word of a bitmap, takes half a step."""
_STEPS_TO_RECORD = 100
_SPARE_RULES = 1024
_SPARE_DEPTHS = 3
_UNBLOCKED = -1
# Places in `_Walk.state`.
_DEPTH, _TRAIL, _RULES, _INTENTS, _STEPS = range(5)


class _Table(NamedTuple):
    columns: Columns
    weights: Words
    """For each word, how many objects each of its rows stands for."""
    row_length: int
    """On average."""
    families: Indices
    """Two columns of one family exclude each other. Family 0 is for those that exclude nothing."""
    min_support: int


class _Implications(NamedTuple):
    """Rule r has the premise `columns[ends[2r]:ends[2r + 1]]` and adds what follows, up to `ends[2r + 2]`.

    One that adds nothing says that its premise is never met. `watchers[c]` begins the list, linked by
    `next_watcher`, of those that watch column c.
    """

    ends: Starts
    columns: Indices
    supports: Indices
    watchers: Indices
    next_watcher: Indices


class _Walk(NamedTuple):
    """The current set is `trail[:state[_TRAIL]]`. At depth d it was `trail[:marks[d]]`, with the extent
    `words[ends[d]:ends[d + 1]]`; the columns that may yet join it are `open[firsts[d]:firsts[d + 1]]`, ascending.

    An open column has its support there, and a blocker: an earlier column that it is known to bring with it.
    """

    state: Starts
    trail: Indices
    held: NDArray[np.int8]
    family_counts: Indices
    words: Words
    places: Indices
    tallies: Indices
    marks: Starts
    ends: Starts
    generators: Starts
    cursors: Starts
    firsts: Starts
    open: Indices
    counts: Indices
    blockers: Indices


@inlined
def _hold(table: _Table, walk: _Walk, column: int) -> bool:
    """Add a column to the set, and tell whether that is a contradiction."""
    family = table.families[column]
    walk.trail[walk.state[_TRAIL]] = column
    walk.held[column] = True
    walk.state[_TRAIL] += 1
    walk.family_counts[family] += 1
    return family != 0 and walk.family_counts[family] > 1


@subroutine
def _close(table: _Table, rules: _Implications, walk: _Walk, done: int, generator: int, is_closed: bool) -> int:
    """Apply the implications to the trail from `done` on. Stop at, and return, a column before `generator`.

    A contradiction returns the column past the last, which no set ever holds. A set that `is_closed` gains nothing,
    so its implications only move on to the columns that they are to watch.
    """
    ends = pointer(rules.ends)
    columns = pointer(rules.columns)
    held = pointer(walk.held)
    watchers = pointer(rules.watchers)
    next_watcher = pointer(rules.next_watcher)
    never = len(rules.watchers)
    while done < walk.state[_TRAIL]:
        column = walk.trail[done]
        earlier = -1
        rule = watchers[column]
        done = done + 1
        while rule >= 0:
            k = ends[2 * rule]
            following = next_watcher[rule]
            walk.state[_STEPS] += _STEPS_PER_VISIT
            while k < ends[2 * rule + 1] and held[columns[k]]:
                k += 1
            walk.state[_STEPS] += (k - ends[2 * rule]) >> 1
            if k < ends[2 * rule + 1]:
                if earlier < 0:
                    watchers[column] = following
                else:
                    next_watcher[earlier] = following
                next_watcher[rule] = watchers[columns[k]]
                watchers[columns[k]] = rule
            elif k == ends[2 * rule + 2]:
                return never
            elif is_closed:
                earlier = rule
            else:
                earlier = rule
                walk.state[_STEPS] += (ends[2 * rule + 2] - k) >> 1
                for added in range(k, ends[2 * rule + 2]):
                    if not held[columns[added]]:
                        if columns[added] < generator:
                            return columns[added]
                        if _hold(table, walk, columns[added]):
                            return never
            rule = following
    return _UNBLOCKED


@inlined
def _count_by_columns(table: _Table, walk: _Walk, first: int, end: int, start: int, stop: int) -> None:
    columns = table.columns
    weights = pointer(table.weights)
    words = pointer(walk.words)
    places = pointer(walk.places)
    for k in range(first, end):
        column = walk.open[k]
        count = 0
        if columns.places[column] >= 0:
            bitmap = ahead(pointer(columns.bitmaps), columns.places[column])
            for i in range(start, stop):
                count += popcount(words[i] & bitmap[places[i]]) * weights[places[i]]
        else:
            for i in range(start, stop):
                count += popcount(having(columns, column, places[i], words[i])) * weights[places[i]]
        walk.counts[k + end - first] = count


@inlined
def _count_by_rows(table: _Table, walk: _Walk, first: int, end: int, start: int, stop: int) -> int:
    starts = pointer(table.columns.row_starts)
    bits = pointer(table.columns.row_bits)
    tallies = pointer(walk.tallies)
    steps = 0
    for k in range(first, end):
        tallies[walk.open[k]] = 0
    for i in range(start, stop):
        word = walk.words[i]
        weight = table.weights[walk.places[i]]
        while word:
            g = walk.places[i] << 6 | lowest_bit(word)
            word = word & (word - 1)
            steps += starts[g + 1] - starts[g]
            for k in range(starts[g], starts[g + 1]):
                tallies[bits[k]] += weight
    for k in range(first, end):
        walk.counts[k + end - first] = tallies[walk.open[k]]
    return steps


@inlined
def _step_down(table: _Table, walk: _Walk, depth: int, column: int) -> None:
    """Narrow the extent at `depth` by a column. Past the open columns there, write their supports in it."""
    first = walk.firsts[depth]
    end = walk.firsts[depth + 1]
    above = walk.ends[depth]
    start = walk.ends[depth + 1]
    stop = narrow_extent(table.columns, pointer(walk.words), pointer(walk.places), above, start, column)
    walk.ends[depth + 2] = stop
    rows = 0
    steps = 0
    for i in range(start, stop):
        rows += popcount(walk.words[i])
    for k in range(first, end):
        steps += 1 if table.columns.places[walk.open[k]] >= 0 else _STEPS_TO_BISECT
    steps = steps * (stop - start) // 2
    if steps < rows * table.row_length:
        _count_by_columns(table, walk, first, end, start, stop)
    else:
        steps = _count_by_rows(table, walk, first, end, start, stop)
    walk.state[_STEPS] += steps + _STEPS_PER_VISIT * (end - first) + start - above


@inlined
def _record(rules: _Implications, walk: _Walk, premise: int, support: int) -> None:
    """Store that the first columns of the trail give the rest. The last of them is the first to be let go."""
    rule = walk.state[_RULES]
    watched = walk.trail[premise - 1]
    start = rules.ends[2 * rule]
    for k in range(walk.state[_TRAIL]):
        rules.columns[start + k] = walk.trail[k]
    rules.ends[2 * rule + 1] = start + premise
    rules.ends[2 * rule + 2] = start + walk.state[_TRAIL]
    rules.supports[rule] = support
    rules.next_watcher[rule] = rules.watchers[watched]
    rules.watchers[watched] = rule
    walk.state[_RULES] += 1
    walk.state[_STEPS] += _STEPS_TO_RECORD


@kernel
def _search(table: _Table, rules: _Implications, walk: _Walk, start: bool) -> None:
    # Returns at the end, after some steps, or when one more rule or level might not fit.
    state = walk.state
    width = len(rules.watchers)
    state[_STEPS] = 0
    if start:
        _close(table, rules, walk, 0, 0, False)
    while state[_DEPTH] >= 0 and state[_STEPS] < _STEPS_AT_A_TIME and state[_RULES] < len(rules.supports):
        depth = state[_DEPTH]
        first = walk.firsts[depth]
        end = walk.firsts[depth + 1]
        if rules.ends[2 * state[_RULES]] + width > len(rules.columns) or end + width > len(walk.open):
            break
        if walk.ends[depth + 1] + table.columns.words >= len(walk.words):
            break
        while state[_TRAIL] > walk.marks[depth]:
            state[_TRAIL] -= 1
            walk.held[walk.trail[state[_TRAIL]]] = False
            walk.family_counts[table.families[walk.trail[state[_TRAIL]]]] -= 1
        walk.cursors[depth] -= 1
        at = walk.cursors[depth]
        state[_STEPS] += _STEPS_PER_VISIT
        if at < first or walk.open[at] < walk.generators[depth]:
            state[_DEPTH] -= 1
            continue
        column = walk.open[at]
        support = walk.counts[at]
        if walk.blockers[at] != _UNBLOCKED and not walk.held[walk.blockers[at]]:
            continue
        if _hold(table, walk, column):
            walk.blockers[at] = width
        else:
            walk.blockers[at] = _close(table, rules, walk, walk.marks[depth], column, False)
        if walk.blockers[at] != _UNBLOCKED:
            continue
        premise = state[_TRAIL]
        if support == 0:
            if premise < width:
                _record(rules, walk, premise, support)
            walk.blockers[at] = width
            continue

        _step_down(table, walk, depth, column)
        kept = end
        for k in range(first, end):
            other = walk.open[k]
            count = walk.counts[k + end - first]
            if count == support and not walk.held[other]:
                _hold(table, walk, other)
                walk.blockers[at] = other if other < column else walk.blockers[at]
            elif count < support and count >= table.min_support and (count or other > column):
                walk.open[kept] = other
                walk.counts[kept] = count
                walk.blockers[kept] = walk.blockers[k]
                kept += 1
        if state[_TRAIL] > premise:
            _record(rules, walk, premise, support)
        if walk.blockers[at] == _UNBLOCKED:
            _close(table, rules, walk, premise, column, True)
            walk.marks[depth + 1] = state[_TRAIL]
            walk.generators[depth + 1] = column
            walk.cursors[depth + 1] = walk.firsts[depth + 2] = kept
            state[_DEPTH] += 1
            state[_INTENTS] += 1


def _with_room(array: NDArray, size: int) -> NDArray:
    return array if size <= len(array) else np.concatenate((array, np.empty(size, array.dtype)))


def _spread_by_weight(weights: Indices) -> tuple[Indices, Words, Words]:
    """Give the rows new places, so that each word has rows of one weight. Also return the words and their weights."""
    order = np.argsort(weights, kind="stable")
    distinct, firsts, counts = np.unique(weights[order], return_index=True, return_counts=True)
    lengths = (counts + 63) >> 6
    places = np.empty(len(weights), np.int32)
    ends = np.cumsum(lengths)
    places[order] = np.arange(len(weights)) + np.repeat(64 * (ends - lengths) - firsts, counts)
    words = np.full(lengths.sum(), -1, np.int64)
    words[ends - 1] = np.where(counts & 63, ~(-1 << (counts & 63)), -1)
    return places, words, distinct.astype(np.int64).repeat(lengths)


class BasisSearch:
    """Finds the implications whose premise is a proper superset of the top's intent, a little at each `advance`.

    `known` are implications between bits that are taken for granted, as two rows each: a premise, which is not empty,
    and what it adds; adding nothing means "never". Bits with the same positive `family` exclude each other.
    """

    def __init__(self, incidence: Incidence, min_support: int, known: Incidence, families: Indices) -> None:
        reduced = reduce_table(incidence, min_support)
        supports = incidence.supports.astype(np.int32)
        unmet = np.setdiff1d(np.arange(0 if min_support else len(families), dtype=np.int32), reduced.bits)
        self._bits = np.concatenate((unmet, reduced.bits))
        self._width = len(families)
        width = len(self._bits)
        height = len(reduced.weights)
        by_column = Incidence(reduced.starts, reduced.columns + np.int32(len(unmet)), width).transposed
        places, words, weights = _spread_by_weight(reduced.weights)
        by_row = Incidence(by_column.starts, places[by_column.bits], 64 * len(words)).transposed
        columns = Incidence(by_row.starts, by_row.bits, width).columns
        row_length = len(by_row.bits) // height + 1
        self._table = _Table(columns, weights, row_length, families[self._bits], min_support)
        self._rules = self._load(known)
        self._given = len(self._rules.supports)

        supports = np.concatenate((np.zeros(len(unmet), np.int32), supports[reduced.bits]))
        held = np.append(supports == reduced.weights.sum(), False)
        top = np.flatnonzero(held).astype(np.int32)
        others = np.flatnonzero(~held[:-1]).astype(np.int32)
        marks, ends, generators, cursors, firsts = np.zeros((5, min(width, height) + _SPARE_DEPTHS), np.int64)
        marks[0] = len(top)
        ends[1] = len(words)
        cursors[0] = firsts[1] = len(others)
        state = np.zeros(_STEPS + 1, np.int64)
        state[_TRAIL] = len(top)
        state[_RULES] = self._given
        state[_INTENTS] = 1
        family_counts = np.bincount(self._table.families[top], minlength=families.max(initial=0) + 1)
        self._walk = _Walk(
            state=state,
            trail=np.concatenate((top, others)),
            held=held.astype(np.int8),
            family_counts=family_counts.astype(np.int32),
            words=words,
            places=np.arange(len(words), dtype=np.int32),
            tallies=np.zeros(width, np.int32),
            marks=marks,
            ends=ends,
            generators=generators,
            cursors=cursors,
            firsts=firsts,
            open=others,
            counts=supports[others],
            blockers=np.full(len(others), _UNBLOCKED, np.int32),
        )
        self._started = False

    @property
    def intents(self) -> int:
        """How many intents have been passed."""
        return int(self._walk.state[_INTENTS])

    @property
    def found(self) -> int:
        return int(self._walk.state[_RULES]) - self._given

    @property
    def stored(self) -> int:
        """How many bits the implications hold."""
        return int(self._rules.ends[2 * self._walk.state[_RULES]])

    def advance(self) -> bool:
        """Search on for some milliseconds, and tell whether more is left."""
        checkpoint()
        rules = self._rules
        walk = self._walk
        width = len(self._bits)
        count = int(walk.state[_RULES]) + _SPARE_RULES
        listed = int(walk.firsts[walk.state[_DEPTH] + 1]) + 2 * width
        supports = _with_room(rules.supports, count)
        self._rules = rules._replace(
            ends=_with_room(rules.ends, 2 * len(supports) + 1),
            columns=_with_room(rules.columns, self.stored + 2 * width + _SPARE_RULES),
            supports=supports,
            next_watcher=_with_room(rules.next_watcher, count),
        )
        words = int(walk.ends[walk.state[_DEPTH] + 1]) + 2 * self._table.columns.words
        self._walk = walk._replace(
            words=_with_room(walk.words, words),
            places=_with_room(walk.places, words),
            open=_with_room(walk.open, listed),
            counts=_with_room(walk.counts, listed),
            blockers=_with_room(walk.blockers, listed),
        )
        _search(self._table, self._rules, self._walk, not self._started)
        self._started = True
        return bool(walk.state[_DEPTH] >= 0)

    def result(self) -> tuple[Incidence, Indices]:
        """Return two rows of bits for each implication, its premise and what that adds; and their supports."""
        count = self._given + self.found
        ends = self._rules.ends[2 * self._given : 2 * count + 1]
        by_bit = Incidence(ends - ends[0], self._bits[self._rules.columns[ends[0] : ends[-1]]], self._width).transposed
        sides = Incidence(by_bit.starts, by_bit.bits, 2 * self.found).transposed
        return Incidence(sides.starts, sides.bits, self._width), self._rules.supports[self._given : count].copy()

    def _load(self, known: Incidence) -> _Implications:
        column_of = np.full(self._width, -1, np.int32)
        column_of[self._bits] = np.arange(len(self._bits))
        # What needs a bit that is too rare is too rare itself, and is never reached.
        rare_so_far = np.append(0, np.cumsum(column_of[known.bits] < 0))
        is_kept = np.diff(rare_so_far[known.starts[::2]]) == 0
        sides = known.take(np.flatnonzero(is_kept.repeat(2)))
        columns = column_of[sides.bits]

        # Each rule watches the first column of its premise, and is linked to the last rule before it that does too.
        watched = columns[sides.starts[:-1:2]]
        rules = np.argsort(watched, kind="stable").astype(np.int32)
        next_watcher = np.full(len(rules), -1, np.int32)
        next_watcher[rules[1:]] = np.where(watched[rules[1:]] == watched[rules[:-1]], rules[:-1], -1)
        watchers = np.full(len(self._bits), -1, np.int32)
        np.maximum.at(watchers, watched[rules], rules)
        return _Implications(sides.starts, columns, np.zeros(len(rules), np.int32), watchers, next_watcher)
