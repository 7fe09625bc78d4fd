"""The ways to choose a diagram's concepts, and the caption that says what was chosen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from goscl_gui.analysis.stability import most_stable
from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.sizing import count_in_words, estimate, least_support
from goscl_gui.diagram.distinct import distinct_rows, supports_in
from goscl_gui.diagram.graph import MAX_NODES, Diagram
from goscl_gui.diagram.style import ViewKind
from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.estimate import Estimate
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

VIEWS = get_args(ViewKind)
CHOSEN = "chosen"
"""The kind of view whose concepts the user has picked."""

READABLE = 150
_FIRST_CONDITIONS = 24
_USUAL_ICEBERG = 40
_RANKED_FOR_STABILITY = 50_000

Check = Callable[[], None]


@dataclass(frozen=True)
class View:
    kind: str = "auto"
    min_support: int | None = None
    """Of the iceberg that is shown, or whose concepts are ranked. None picks a fitting one."""
    count: int = 30
    """Of the most stable concepts."""


class TooManyNodesError(LimitError):
    """A view has more concepts than a diagram can show. `instead` is one that fits."""

    def __init__(self, message: str, instead: View) -> None:
        super().__init__(message)
        self.instead = instead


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


def caption(diagram: Diagram, view: View, size: Estimate | None) -> str:
    """Say how much of the lattice, whose size may not be known yet, a diagram shows."""
    if diagram.is_whole:
        return f"All {len(diagram):,} concepts" if len(diagram) > 1 else "The only concept"
    total = "the" if size is None or size.concepts <= len(diagram) else count_in_words(size)
    among = f" among those with {view.min_support:,} or more objects" if view.min_support else ""
    which = {
        "iceberg": f": those with {view.min_support or 0:,} or more objects",
        "stable": f": the most stable{among}",
        "aoc": ": those that introduce a condition or an object",
    }
    return f"{len(diagram):,} of {total} concepts shown{which.get(view.kind, '')}"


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
