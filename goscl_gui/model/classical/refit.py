"""Letting a context's scales take further cells, where there is no table to read again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.scales.condition import KNOWN
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.texts import distinct, joined, packed


def refitted(scale: Scale, cells: Sequence[str], has_missing: bool) -> Scale:
    """Return a fitted scale that also takes these cells and, if asked, a missing one."""
    if len(cells) == 0 and not has_missing:
        return scale
    values, _ = distinct(joined(packed(scale.fitted_cells), packed(cells)))
    return scale.fit(values, has_missing or KNOWN in scale.conditions)


def with_scales(context: Context, scales: Sequence[Scale]) -> Context:
    """Return the same objects under scales that `refitted` has made of the context's own."""
    old = context.vocabulary
    if all(before is after for before, after in zip(old.scales, scales, strict=True)):
        return context
    new = replace(old, scales=scales)
    if all(before.conditions == after.conditions for before, after in zip(old.scales, scales, strict=True)):
        return replace(context, vocabulary=new)
    by_bit = context.incidence.transposed
    every_row = np.arange(context.incidence.height, dtype=np.int32)
    holders = [[every_row[:0]] for _ in range(new.offsets[-1])]
    for m, (before, after) in enumerate(zip(old.scales, scales, strict=True)):
        checkpoint()
        if KNOWN in after.conditions and KNOWN not in before.conditions:
            holders[new.offsets[m] + after.conditions.index(KNOWN)].append(every_row)
        for bit, condition in enumerate(before.conditions, old.offsets[m]):
            for new_bit in after.require(condition):
                holders[new.offsets[m] + new_bit].append(by_bit.row(bit))
    columns = stacked((np.unique(np.concatenate(parts)) for parts in holders), len(every_row))
    return Context(context.objects, new, columns.transposed)


def one_below_other(upper: Incidence, lower: Incidence) -> Incidence:
    """Return the rows of one relation followed by those of another, which is as wide."""
    starts = np.append(upper.starts, lower.starts[1:] + upper.starts[-1])
    return Incidence(starts, np.append(upper.bits, lower.bits), upper.width)
