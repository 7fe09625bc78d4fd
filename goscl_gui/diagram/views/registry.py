"""The ways to choose a diagram's concepts, and the caption that says what was chosen."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

import numpy as np

from goscl_gui.analysis.stability import most_stable
from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.sizing import count_in_words, estimate, least_support
from goscl_gui.diagram.distinct import distinct_rows, supports_in
from goscl_gui.diagram.graph import MAX_NODES, Diagram
from goscl_gui.diagram.style import ViewKind
from goscl_gui.diagram.views.view import READABLE, TooManyNodesError, View
from goscl_gui.errors import InputError
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

VIEWS = get_args(ViewKind)
_FIRST_CONDITIONS = 24
_USUAL_ICEBERG = 40
_RANKED_FOR_STABILITY = 50_000

Check = Callable[[], None]


def choose(
    context: Context, view: View, lattice: Lattice | None = None, check: Check = lambda: None
) -> tuple[Diagram, View]:
    """Return a view's diagram, and the view with its minimum support settled. A built lattice saves work."""
    if view.kind not in VIEWS:
        raise InputError(f"There is no view “{view.kind}”. Choose from {', '.join(VIEWS)}.")
    if view.kind == "auto":
        whole = _walk_whole(context, check)
        return Diagram(context, whole or _single_conditions(context), 0 if whole else None), view
    if view.kind == "aoc":
        return Diagram(context, _introducers(context, check)), view

    support = 0 if view.kind == "all" else view.min_support
    if support is None and view.kind == "stable" and lattice is not None:
        support = lattice.min_support
    is_picked = support is None
    if support is None:
        support = least_support(context, _RANKED_FOR_STABILITY if view.kind == "stable" else _USUAL_ICEBERG, tick=check)
    support = min(support, len(context.objects))
    view = replace(view, min_support=support)
    may_be_large = view.kind != "stable" and not is_picked
    if may_be_large and estimate(context, support, 2 * MAX_NODES, check).concepts > 1.2 * MAX_NODES:
        raise _too_many(context, count_in_words(estimate(context, support, tick=check)))
    if lattice is None or lattice.min_support != support or lattice.edges is None:
        lattice = build_lattice(context, BuildOptions(min_support=support), lambda progress: check())
    if view.kind == "stable":
        return Diagram(context, lattice.take(np.sort(most_stable(lattice, view.count, check)))), view
    if len(lattice) > MAX_NODES:
        raise _too_many(context, f"{len(lattice):,}")
    return Diagram(context, lattice, support), view


def _too_many(context: Context, count: str) -> TooManyNodesError:
    support = least_support(context, READABLE)
    return TooManyNodesError(
        f"That view has {count} concepts, and a diagram can show {MAX_NODES:,}. "
        f"The iceberg of minimum support {support:,} is small enough to read.",
        View("iceberg", support),
    )


def _walk_whole(context: Context, check: Check) -> list[Concept]:
    """Return every concept if there are few enough to read, else none. LOA needs no search to be compiled."""
    # Different rows have different least concepts, which settles most large tables at a glance.
    rows = range(0, len(context.objects), 1 + len(context.objects) // 2000)
    if len({context.incidence.row(g).tobytes() for g in rows}) > READABLE:
        return []
    concepts = [context.top]
    seen = set(concepts)
    for concept in concepts:
        check()
        successors = context.successors(concept)
        new = [successor for successor in successors[: READABLE + 1] if successor not in seen]
        concepts += new
        seen.update(new)
        if len(concepts) > READABLE:
            return []
    return concepts


def _single_conditions(context: Context) -> list[Concept]:
    """Return the top, and concepts of one condition from each column in turn, categories first."""
    words, height = context.vocabulary, len(context.objects)
    supports = np.diff(context.incidence.transposed.starts)
    balance = np.minimum(supports, height - supports)
    best = np.zeros(len(words.scales), np.int64)
    np.maximum.at(best, words.attribute_of_bit, balance)
    # Of very many columns, those that split the objects most evenly say most.
    columns = np.sort(np.argsort(-best, kind="stable")[: 2 * _FIRST_CONDITIONS]).tolist()
    if len(columns) > _FIRST_CONDITIONS:
        columns.sort(key=lambda m: -best[m])
    turns = []
    for place, m in enumerate(columns):
        scale, bits = words.scales[m], np.arange(words.offsets[m], words.offsets[m + 1])
        category = scale.kind in ("nominal", "set", "binary")
        bits = bits[np.lexsort((supports[bits], -balance[bits]))]
        turns += [
            (turn, not category, place, bit) for turn, bit in enumerate(bits[balance[bits] > 0][:_FIRST_CONDITIONS])
        ]
    concepts = {context.top: None}
    for *_, bit in sorted(turns):
        if len(concepts) > _FIRST_CONDITIONS:
            break
        concepts[context.concept_of_bits(np.array([bit], np.int32))] = None
    return list(concepts)


def _introducers(context: Context, check: Check) -> list[Concept]:
    """Return the greatest concept of each condition and the least concept of each object."""
    table, weights = distinct_rows(context.incidence)
    if table.height > MAX_NODES:
        raise _too_many(context, f"at least {table.height:,}")
    supports = supports_in(table, table, weights).tolist()
    concepts = {Concept(context, table.row(g), support) for g, support in enumerate(supports)}
    for bit in range(table.width):
        check()
        if len(rows := table.transposed.row(bit)):
            concepts.add(Concept(context, table.intent(rows), weights[rows].sum()))
        if len(concepts) > MAX_NODES:
            raise _too_many(context, f"more than {MAX_NODES:,}")
    if not np.diff(table.transposed.starts).all():
        concepts.add(context.bottom)
    return sorted(concepts, key=lambda concept: concept.bits.tobytes()) or [context.top]
