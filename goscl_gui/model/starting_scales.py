"""The scale to start from when the user chooses a column's kind."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from goscl_gui.errors import InputError
from goscl_gui.model.cells.cuts import FEW_NUMBERS, distinct_cuts, quantile_cuts
from goscl_gui.model.cells.numerals import can_read, column_numbers, known_values, likeliest_notation
from goscl_gui.model.inference.guess_scale import case_is_noise
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import MAX_ELEMENTS, OwnLattice
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.table import Column, Table
from goscl_gui.model.texts import CHUNK

_ENDS = ("any", "all")
_GRADES = (
    "none never xs tiny vlow very-low strongly-disagree very-dissatisfied very-unlikely very-poor very-bad poor bad "
    "unacc s low small short light cold rarely disagree dissatisfied unlikely somewhat-disagree somewhat-dissatisfied "
    "fair acc m med medium mid moderate average neutral neither undecided warm sometimes somewhat-agree "
    "somewhat-satisfied l high large big tall long heavy hot often good agree satisfied likely xl vhigh very-high "
    "vgood very-good very-often strongly-agree very-satisfied very-likely huge excellent xxl always"
)
_RANKS = {word: rank for rank, word in enumerate(_GRADES.split())}


def default_scale(table: Table, column: Column, kind: str, direction: str | None = None) -> Scale:
    """Return a scale of this kind to start from. It keeps what it can of the column's present scale."""
    present = column.scale
    if kind == "number" and direction not in (None, getattr(present, "direction", "up")):
        numbers, direction = column_numbers(table, column), str(direction)
        few = len(numbers.values) <= FEW_NUMBERS
        cuts = distinct_cuts(numbers, kind, direction) if few else quantile_cuts(numbers, direction=direction)
        return Number(cuts, direction, numbers.notation)
    if kind == present.kind:
        return present
    if kind in ("binary", "ignore"):
        return Binary() if kind == "binary" else Ignored()
    if isinstance(present, Number | Interval) and kind in ("number", "interval"):
        return (Number if kind == "number" else Interval)(present.cuts, notation=present.notation)
    if kind in ("number", "interval"):
        numbers = column_numbers(table, column)
        cuts = distinct_cuts(numbers) if len(numbers.values) <= FEW_NUMBERS else quantile_cuts(numbers)
        return (Number if kind == "number" else Interval)(cuts, notation=numbers.notation)
    values, _ = known_values(table, column)
    if kind in ("nominal", "set"):
        text = "".join(values[:1000])
        scale = Nominal() if kind == "nominal" else Subsets(separator=next((m for m in ";|,/+" if m in text), ";"))
        return replace(scale, ignore_case=case_is_noise(values[:CHUNK]))
    if len(values) > MAX_ELEMENTS - 2:
        raise InputError(
            f"column “{column.name}” has {len(values):,} values, too many to put in order. Choose another kind."
        )
    levels = [str(level) for level in present.levels] if isinstance(present, Ordinal) else order_levels(values)
    if kind == "ordinal":
        return Ordinal(tuple(levels) or ("low", "high"))
    if isinstance(present, Ordinal) and len(levels) > 1:
        return OwnLattice(tuple(pairwise(levels)))
    bottom, top = (next(name + "*" * n for n in range(MAX_ELEMENTS) if name + "*" * n not in levels) for name in _ENDS)
    return OwnLattice(tuple(p for level in levels for p in ((bottom, level), (level, top))) or ((bottom, top),))


def order_levels(values: Sequence[str]) -> list[str]:
    """Put cells in a likely order, lowest first, with one spelling for each.

    >>> order_levels(["high", "Low", "medium", "low"]), order_levels(["10", "more", "2"])
    (['Low', 'medium', 'high'], ['2', '10', 'more'])
    >>> order_levels(["Agree", "Neither agree nor disagree", "Disagree"]), order_levels(["2", "3 (best)", "1 (worst)"])
    (['Disagree', 'Neither agree nor disagree', 'Agree'], ['1 (worst)', '2', '3 (best)'])
    """
    if case_is_noise(values):
        values = list({value.casefold(): value for value in sorted(values, reverse=True)}.values())
    notation = likeliest_notation(values)

    def rank(value: str) -> tuple[int, float, list[str]]:
        words = value.casefold().split() or [""]
        natural = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", value.casefold())]
        if can_read(notation, value):
            return 0, notation.read(value), natural
        if not notation.dates and (leading := re.match(r"\d{1,15}", value)):
            return 0, int(leading[0]), natural
        grade = "neither" if words[0] == "neither" else "-".join(words)
        return 1, _RANKS.get(grade, len(_RANKS)), natural

    return sorted(values, key=rank)
