"""Concepts as rows: those of a built lattice, or the neighbours of one."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from goscl_gui.analysis.listings.outcome_cells import outcome_cells, outcome_header
from goscl_gui.analysis.listings.paper import numbered_in_lattice
from goscl_gui.analysis.neighbour_list import NeighbourList
from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.analysis.stability import Stabilities, measure_all
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.concept_numbers import UNNUMBERED, numbers_at
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.texts import picked
from goscl_gui.sources.list_files import Cell, Listing, check_length, rounded

MOST_NAMES = 50_000_000
"""Of objects, in all extents of a list together."""
_NAMES_IN_A_CELL = 5000
_LETTERS_IN_A_CELL = 32_000
"""A spreadsheet's cell holds little more."""
_SEPARATOR = "; "
_AT_A_TIME = 256


def concept_listing(
    lattice: Lattice,
    places: Indices,
    outcome: Outcome | None,
    details: bool = True,
    stabilities: Stabilities | None = None,
) -> Listing:
    """List the concepts at some places.

    The `details` are stability, measured here unless given, the objects, and the number that a diagram shows.
    """
    check_length(len(places))
    header = ["concept", "support", "conditions", *outcome_header(outcome)]
    if details:
        _check_names(lattice.supports[places])
        header += ["stability low", "stability high", "objects", "number in diagram"]

    def rows() -> Iterator[list[Cell]]:
        bounds = (stabilities or measure_all(lattice)) if details else None
        numbers = numbers_at(lattice, places) if details else None
        for start in range(0, len(places), _AT_A_TIME):
            batch = places[start : start + _AT_A_TIME]
            concepts = lattice.take(batch)
            figures = None if outcome is None else outcome.of_concepts(concepts)
            for i, (place, concept) in enumerate(zip(batch.tolist(), concepts, strict=True)):
                row: list[Cell] = [place, concept.support, conditions_cell(concept), *outcome_cells(figures, i)]
                if bounds is not None:
                    row += [*map(rounded, bounds[place]), _objects(concept)]
                if numbers is not None:
                    number = int(numbers[start + i])
                    row.append(None if number == UNNUMBERED else number)
                yield row

    return Listing(header, rows(), lambda: numbered_in_lattice(lattice, places, outcome))


def neighbour_listing(sides: Sequence[tuple[NeighbourList, Iterable[int]]], outcome: Outcome | None) -> Listing:
    """List the neighbours at some places of each of some lists, with what they add or drop."""

    def rows() -> Iterator[list[Cell]]:
        for found, places in sides:
            side = "more specific" if found.neighbours.downwards else "more general"
            for place in places:
                concept = found.neighbours[place]
                figures = None if outcome is None else outcome.of_rows(concept.rows)
                words = [side, found.sentence(place)]
                yield [*words, concept.support, *outcome_cells(figures, 0), conditions_cell(concept), _objects(concept)]

    return Listing(["side", "change", "support", *outcome_header(outcome), "conditions", "objects"], rows())


def _check_names(supports: Indices) -> None:
    names = int(np.minimum(supports, _NAMES_IN_A_CELL).sum(dtype=np.int64))
    if names > MOST_NAMES:
        raise LimitError(
            f"These concepts would list {names:,} names of objects, and the limit is {MOST_NAMES:,}. "
            "Take fewer concepts, or write the lattice as JSON with “goscl build”."
        )


def conditions_cell(concept: Concept) -> str:
    """Word a concept's conditions, as far as a cell holds them."""
    phrases = concept.phrases
    return _in_one_cell(phrases, len(phrases))


def _objects(concept: Concept) -> str:
    return _in_one_cell(picked(concept.context.objects, concept.rows[:_NAMES_IN_A_CELL]), concept.support)


def _in_one_cell(first: Sequence[str], total: int) -> str:
    """Join as many of the first texts as a cell holds, and count the rest."""
    texts = list(first)
    ends = np.cumsum([len(text) + len(_SEPARATOR) for text in texts])
    kept = texts[: ends.searchsorted(_LETTERS_IN_A_CELL, "right")]
    if len(kept) < total:
        kept.append(f"… and {total - len(kept):,} more")
    return _SEPARATOR.join(kept)
