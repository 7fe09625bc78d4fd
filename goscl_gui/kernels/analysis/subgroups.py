"""Branch and bound for the groups of rows whose values are highest: the search behind findings.

Values have mean 0 and standard deviation 1, so n rows whose values add up to S score S / √n. Rows stand in descending
order of value. That gives both bounds cheaply, since no row in a word of a bitmap is above the word's first: one on
a group's own score, and one on the score of any part of it, which is that of its best prefix.

The tree is Eclat's. A node is a set of conditions, and is extended only by the last condition of an earlier sibling.
A set in which a condition changes nothing is dropped, since a shorter one describes the same rows.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goscl_gui.arrays import Floats, Words
from goscl_gui.kernels.context.incidence import Indices, Starts
from goscl_gui.kernels.jit.decorators import inlined, kernel, subroutine
from goscl_gui.kernels.jit.intrinsics import extract, extraction, lowest_bit, mix, pointer, popcount, shift_down

SIZE = 0
SUM = 1
SQUARES = 2
"""The columns of a tally: the number of some rows, the sum of their values, and that of their squares."""
TALLY = 3

DONE = -1
NO_CONDITION = -1
FIXED_POINT = 4096
"""Ceilings are whole multiples of one over this, since the compiler vectorises sums of integers only."""
_WORDS_AT_A_TIME = 2_000_000


class Demands(NamedTuple):
    """What a group must reach to be reported."""

    height: int
    """The number of all rows."""
    least_size: int
    least_score: float
    least_deviations: Floats
    """For 1, 2, … conditions, and never falling: by how many standard errors the group must exceed all rows."""
    least_step: float
    """By how many it must exceed the group without its last condition, and that without its last but one."""


class Branch(NamedTuple):
    """The rows of one first condition, packed into bitmaps of their own."""

    rows: Indices
    values: Floats
    ceilings: NDArray[np.int32]
    """For each word, in fixed point, a number that none of its values exceeds."""
    bitmaps: Words
    """A row of words for each condition that comes before the first."""


class Stack(NamedTuple):
    """Row k of each array is about the nodes of k + 1 conditions: the one being visited, and its siblings."""

    conditions: Indices
    tallies: Floats
    visited: Words
    """The place of the node among its siblings."""
    extents: Words


class Found(NamedTuple):
    """The groups reported."""

    conditions: Indices
    """A row for each, filled up with NO_CONDITION."""
    sizes: Words
    scores: Floats
    hashes: Words
    """Equal for groups of the same rows."""


@kernel
def tally_conditions(
    starts: Starts, rows: Indices, values: Floats, tallies: Floats, bounds: Floats, hashes: Words
) -> None:
    """Tally and hash the rows of each condition, and find the most that any part of them scores."""
    for condition in range(len(starts) - 1):
        size = 0
        total = 0.0
        squares = 0.0
        best_squared = 0.0
        code = 0
        for k in range(starts[condition], starts[condition + 1]):
            value = values[rows[k]]
            size += 1
            total += value
            squares += value * value
            code += mix(np.int64(rows[k]))  # type: ignore[arg-type]
            if value > 0 and total * total > best_squared * size:
                best_squared = total * total / size
        tallies[condition, SIZE] = size
        tallies[condition, SUM] = total
        tallies[condition, SQUARES] = squares
        bounds[condition] = sqrt(best_squared)
        hashes[condition] = code


@kernel
def pack_by_rows(
    starts: Starts, bits: Indices, condition_of_bit: Indices, first: int, end: int, branch: Branch
) -> None:
    """Fill in the bitmaps, which come in empty, for the rows from `first` up to `end` of a branch."""
    bit = pointer(bits)
    condition_of = pointer(condition_of_bit)
    bitmaps = pointer(branch.bitmaps)
    conditions, words = branch.bitmaps.shape
    for place in range(first, end):
        word = place >> 6
        mark = 1 << (place & 63)
        g = branch.rows[place]
        for k in range(starts[g], starts[g + 1]):
            condition = condition_of[bit[k]]
            if condition < conditions:
                bitmaps[condition * words + word] |= mark


@kernel
def pack_by_bitmaps(bitmaps: Words, starts: Words, table_words: int, branch: Branch) -> None:
    """Fill in a branch's bitmaps, which come in empty, from those of the whole table, by leaving the other rows out.

    The bitmap of condition c is `table_words` long from `bitmaps[starts[c]]`. The branch's own comes last.
    """
    source = pointer(bitmaps)
    start = pointer(starts)
    packed = pointer(branch.bitmaps)
    conditions, words = branch.bitmaps.shape
    filled = 0
    for w in range(table_words):
        mask = source[start[conditions] + w]
        if mask == 0:
            continue
        plan = extraction(mask)
        word = filled >> 6
        shift = filled & 63
        spills = shift + popcount(mask) > 64
        for condition in range(conditions):
            piece = extract(source[start[condition] + w], plan)
            packed[condition * words + word] |= piece << shift
            if spills:
                packed[condition * words + word + 1] = shift_down(piece, 64 - shift)
        filled += popcount(mask)


@inlined
def _size_and_ceiling(branch: Branch, extent: Words, bitmap: Words) -> tuple[int, float]:
    """Count the rows that two bitmaps share, and bound the sum of their values."""
    ours = pointer(extent)
    theirs = pointer(bitmap)
    ceilings = pointer(branch.ceilings)
    size = 0
    ceiling = 0
    for w in range(len(branch.ceilings)):
        count = popcount(ours[w] & theirs[w])
        size += count
        ceiling += count * ceilings[w]
    return size, ceiling / FIXED_POINT


@subroutine
def _some_part_reaches(branch: Branch, extent: Words, bitmap: Words, score: float) -> bool:
    """Tell whether a prefix of the shared rows would reach a score if each had the ceiling of its word."""
    size = 0
    total = 0.0
    for w in range(len(branch.ceilings)):
        if branch.ceilings[w] <= 0:
            break
        count = popcount(extent[w] & bitmap[w])
        size += count
        total += count * (branch.ceilings[w] / FIXED_POINT)
        if count and total * total >= score * score * size:
            return True
    return False


@subroutine
def _sums(branch: Branch, extent: Words, bitmap: Words) -> tuple[float, float]:
    """Add up the values of the shared rows, and their squares."""
    values = pointer(branch.values)
    last = len(branch.values) - 1
    total = 0.0
    squares = 0.0
    for w in range(len(branch.ceilings)):
        word = extent[w] & bitmap[w]
        value = values[w << 6]
        if value == values[min(w << 6 | 63, last)]:
            total += popcount(word) * value
            squares += popcount(word) * value * value
            continue
        while word:
            value = values[w << 6 | lowest_bit(word)]
            total += value
            squares += value * value
            word &= word - 1
    return total, squares


@subroutine
def _hash(branch: Branch, extent: Words, bitmap: Words) -> int:
    code = 0
    for w in range(len(branch.ceilings)):
        word = extent[w] & bitmap[w]
        while word:
            code += mix(np.int64(branch.rows[w << 6 | lowest_bit(word)]))  # type: ignore[arg-type]
            word &= word - 1
    return code


@inlined
def _score_needed(demands: Demands, length: int, size: int) -> float:
    """Return the least score for a group of so many conditions and rows. Smaller and longer ones need no less."""
    return max(demands.least_score, demands.least_deviations[length - 1] * sqrt(1 - size / demands.height))


@subroutine
def _exceeds(size: int, total: float, whole: Floats, errors: float) -> bool:
    """Tell whether the mean of some rows is so many standard errors above that of a tally which includes them."""
    mean = whole[SUM] / whole[SIZE]
    variance = max(whole[SQUARES] / whole[SIZE] - mean * mean, 0.0)
    return total - size * mean > errors * sqrt(variance * size * (1 - size / whole[SIZE]))


@inlined
def _expand(branch: Branch, stack: Stack, demands: Demands, level: int, found: Found, count: int) -> int:
    """Report those children of the node visited that are good enough, and stack those with a promising part."""
    length = level + 2
    may_descend = length < len(demands.least_deviations)
    extent = stack.extents[level]
    parent = stack.tallies[level, stack.visited[level]]
    kept = 0
    for place in range(stack.visited[level]):
        condition = stack.conditions[level, place]
        sibling = stack.tallies[level, place]
        bitmap = branch.bitmaps[condition]
        size, ceiling = _size_and_ceiling(branch, extent, bitmap)
        if size < demands.least_size or size == parent[SIZE] or size == sibling[SIZE]:
            continue
        sum_needed = _score_needed(demands, length, size) * sqrt(size)
        promising = may_descend and _some_part_reaches(branch, extent, bitmap, _score_needed(demands, length + 1, size))
        if ceiling < sum_needed and not promising:
            continue
        total, squares = _sums(branch, extent, bitmap)
        if promising:
            stack.conditions[level + 1, kept] = condition
            stack.tallies[level + 1, kept, SIZE] = size
            stack.tallies[level + 1, kept, SUM] = total
            stack.tallies[level + 1, kept, SQUARES] = squares
            kept += 1
        step = demands.least_step
        if total < sum_needed:
            continue
        if step > 0 and not (_exceeds(size, total, parent, step) and _exceeds(size, total, sibling, step)):
            continue
        for k in range(found.conditions.shape[1]):
            found.conditions[count, k] = stack.conditions[k, stack.visited[k]] if k <= level else NO_CONDITION
        found.conditions[count, level + 1] = condition
        found.sizes[count] = size
        found.scores[count] = total / sqrt(size)
        found.hashes[count] = _hash(branch, extent, bitmap)
        count += 1
    stack.visited[level + 1] = kept
    return count


@kernel
def walk(branch: Branch, stack: Stack, demands: Demands, level: int, found: Found) -> tuple[int, int]:
    """Search below a first condition for a while, or until `found` might overflow, from the node visited at `level`.

    Return the level to go on from, or DONE, and the number of groups found.
    """
    words = len(branch.ceilings)
    count = 0
    steps = 0
    while steps < _WORDS_AT_A_TIME and count + stack.visited[level] <= len(found.sizes):
        steps += stack.visited[level] * words
        count = _expand(branch, stack, demands, level, found, count)
        level += 1
        # The first of some siblings has no earlier one to be extended by.
        while level > 0 and stack.visited[level] <= 1:
            level -= 1
        if level == 0:
            return DONE, count
        stack.visited[level] -= 1
        condition = stack.conditions[level, stack.visited[level]]
        for w in range(words):
            stack.extents[level, w] = stack.extents[level - 1, w] & branch.bitmaps[condition, w]
    return level, count
