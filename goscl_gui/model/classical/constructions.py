"""Contexts that are made from one or two others, and the standard scales."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.classical.phrases import bit_phrases
from goscl_gui.model.classical.refit import one_below_other, refitted, with_scales
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.scales.condition import KNOWN
from goscl_gui.model.table import Numbered, Table, distinct_names
from goscl_gui.model.texts import joined, packed
from goscl_gui.model.vocabulary import Vocabulary
from goscl_gui.wording import alternatives

MAX_CELLS = 50_000_000
"""Of a complement or a direct product, both of which are dense."""
MAX_SCALE_SIZE = 2000
_NOT = "not "


def complement(context: Context) -> Table:
    """Return the cross table in which each object has just the conditions that it lacked."""
    _check_cells("complement", len(context.objects), context.incidence.width)
    phrases = bit_phrases(context.vocabulary)
    names = [phrase.removeprefix(_NOT) if phrase.startswith(_NOT) else _NOT + phrase for phrase in phrases]
    rows = (_crossed(~row) for row in _dense(context.incidence))
    objects = None if isinstance(context.objects, Numbered) else context.objects
    return Table.from_crosses(stacked(rows, len(names)), objects, names)


def direct_product(first: Context, second: Context) -> Table:
    """Return the cross table of pairs, in which (g, h) has (m, n) if g has m or h has n."""
    height = len(first.objects) * len(second.objects)
    width = first.incidence.width * second.incidence.width
    _check_cells("direct product", height, width)
    second_rows = _dense(second.incidence)
    rows = (_crossed(np.logical_or.outer(g, h)) for g in _dense(first.incidence) for h in second_rows)
    objects = _pairs(first.objects, second.objects)
    names = _pairs(bit_phrases(first.vocabulary), bit_phrases(second.vocabulary))
    return Table.from_crosses(stacked(rows, width), objects, names)


def apposition(left: Context, right: Context) -> Context:
    """Return the context of the same objects with the attributes of both."""
    right_rows = right.incidence.take(matching_places(left.objects, right.objects, "object"))
    names = distinct_names([*left.attributes, *right.attributes])
    vocabulary = Vocabulary(names, [*left.vocabulary.scales, *right.vocabulary.scales], range(len(names)))
    columns = one_below_other(left.incidence.transposed, right_rows.transposed)
    return Context(left.objects, vocabulary, columns.transposed)


def subposition(upper: Context, lower: Context) -> Context:
    """Return the context of the same attributes with the objects of both."""
    lower = _with_attributes_at(lower, matching_places(upper.attributes, lower.attributes, "attribute"))
    scales = []
    for name, one, other in zip(upper.attributes, upper.vocabulary.scales, lower.vocabulary.scales, strict=True):
        is_alike = one.kind == other.kind and one.notation == other.notation
        wider = refitted(one, other.fitted_cells, KNOWN in other.conditions) if is_alike else one
        if not is_alike or wider.settings() != refitted(other, one.fitted_cells, has_missing=False).settings():
            raise InputError(f"The two tables have different scales for “{name}”. Load both with one schema.")
        scales.append(wider)
    upper = with_scales(upper, scales)
    lower = with_scales(lower, scales)
    incidence = one_below_other(upper.incidence, lower.incidence)
    return Context(names_in_turn(upper.objects, lower.objects), upper.vocabulary, incidence)


def names_in_turn(first: Sequence[str], second: Sequence[str]) -> Sequence[str]:
    """Return the names of one table's objects and then another's. Mere numbers are counted on."""
    numbers = Numbered(range(len(first) + len(second)))
    if isinstance(first, Numbered) and isinstance(second, Numbered):
        return numbers
    return joined(packed(first), packed(numbers[len(first) :] if isinstance(second, Numbered) else second))


def matching_places(first: Sequence[str], second: Sequence[str], noun: str) -> Indices:
    """Return the place among the second names of each of the first. Those without names are matched in order."""
    if len(first) == len(second) and (isinstance(first, Numbered) or isinstance(second, Numbered)):
        return np.arange(len(first), dtype=np.int32)
    unmatched: dict[str, list[int]] = {}
    for place in reversed(range(len(second))):
        checkpoint()
        unmatched.setdefault(second[place], []).append(place)
    places = []
    remedy = f"Both need the same {noun}s, in any order."
    for name in first:
        checkpoint()
        if not unmatched.get(name):
            raise InputError(f"The second table lacks the first one's {noun} “{name}”. {remedy}")
        places.append(unmatched[name].pop())
    for name, left_over in unmatched.items():
        if left_over:
            raise InputError(f"The first table lacks the second one's {noun} “{name}”. {remedy}")
    return np.array(places, np.int32)


def _with_attributes_at(context: Context, places: Indices) -> Context:
    words = context.vocabulary
    order = places.tolist()
    bits = np.array([bit for m in order for bit in range(words.offsets[m], words.offsets[m + 1])], np.int32)
    vocabulary = Vocabulary([words.attributes[m] for m in order], [words.scales[m] for m in order], order)
    return replace(context, vocabulary=vocabulary, incidence=context.incidence.transposed.take(bits).transposed)


def _pairs(first: Sequence[str], second: Sequence[str]) -> Sequence[str]:
    return packed(f"({one}, {other})" for one in first for other in second)


def _check_cells(what: str, height: int, width: int) -> None:
    if max(height, 1) * max(width, 1) > MAX_CELLS:
        raise LimitError(
            f"The {what} would have {height:,} × {width:,} cells, and the limit is {MAX_CELLS:,}. "
            "Reduce the table first, or use a part of it."
        )


def _crossed(cells: Flags) -> Indices:
    return np.flatnonzero(cells).astype(np.int32)


def _dense(incidence: Incidence) -> Flags:
    cells = np.zeros((incidence.height, incidence.width), np.bool_)
    cells[np.repeat(np.arange(incidence.height), np.diff(incidence.starts)), incidence.bits] = True
    return cells


class StandardScale(NamedTuple):
    """A context on the numbers 1 to n, with an attribute for each of its relations and each of those numbers."""

    relations: tuple[str, ...]
    shape: str
    """Of its lattice, in words."""


STANDARD_SCALES = {
    "nominal": StandardScale(("=",), "n concepts side by side"),
    "ordinal": StandardScale(("≤",), "a chain of n concepts"),
    "interordinal": StandardScale(("≤", "≥"), "the intervals of 1 to n"),
    "contranominal": StandardScale(("≠",), "all 2ⁿ subsets of 1 to n"),
}
_COMPARISONS: dict[str, Callable[..., Flags]] = {
    "=": np.equal,
    "≠": np.not_equal,
    "≤": np.less_equal,
    "≥": np.greater_equal,
}


def standard_scale(kind: str, size: int) -> Table:
    """Return one of the STANDARD_SCALES as a cross table."""
    if kind not in STANDARD_SCALES:
        raise InputError(f"There is no standard scale “{kind}”. Choose {alternatives(list(STANDARD_SCALES))}.")
    if not 1 <= size <= MAX_SCALE_SIZE:
        raise InputError(f"A standard scale cannot have {size:,} objects. Give a number from 1 to {MAX_SCALE_SIZE:,}.")
    relations = STANDARD_SCALES[kind].relations
    numbers = np.arange(1, size + 1)
    cells = np.hstack([_COMPARISONS[relation](numbers[:, np.newaxis], numbers) for relation in relations])
    names = [f"x {relation} {number}" for relation in relations for number in numbers.tolist()]
    return Table.from_crosses(stacked(map(_crossed, cells), len(names)), None, names)
