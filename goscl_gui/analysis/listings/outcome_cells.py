"""The columns that an outcome adds to a list that is copied or written."""

from collections.abc import Iterable, Iterator
from math import isnan
from typing import Any

from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, RATE, Figures, Outcome, title_of
from goscl_gui.sources.list_files import Cell, Listing, rounded


def outcome_header(outcome: Outcome | None) -> list[str]:
    """Name the columns: the rate or mean with its lift, or each category's share; and the count that they rest on."""
    if outcome is None:
        return []
    if outcome.kind == CATEGORIES:
        titles = [title_of(RATE, f"{outcome.name} = {category}") for category in outcome.categories]
    else:
        titles = [outcome.title, "outcome lift"]
    return [*(title[:1].lower() + title[1:] for title in titles), "outcome known"]


def outcome_cells(figures: Figures | None, place: int) -> list[Cell]:
    """Return the cells under `outcome_header` for the set at a place."""
    if figures is None:
        return []
    outcome = figures.outcome
    known = int(figures.known[place])
    if outcome.kind == CATEGORIES:
        return [*map(rounded, figures.shares[place, : len(outcome.categories)].tolist()), known]
    value = float(figures.values[place])
    is_date = outcome.kind == MEAN and outcome.notation is not None and bool(outcome.notation.dates)
    figure = outcome.write(value) if is_date and known else rounded(value)
    return [figure, rounded(float(figures.lifts[place])), known]


def with_outcome(listing: Listing, figures: Figures | None) -> Listing:
    """Add the outcome's columns to a list whose row i is about set i of the figures."""
    if figures is None:
        return listing

    def rows() -> Iterator[list[Cell]]:
        for place, row in enumerate(listing.rows):
            yield [*row, *outcome_cells(figures, place)]

    return Listing([*listing.header, *outcome_header(figures.outcome)], rows())


def with_outcome_keys(records: Iterable[dict[str, Any]], figures: Figures | None) -> Iterator[dict[str, Any]]:
    """Add the `outcome` of set i to record i: a rate, a mean, or the share of each category."""
    for place, record in enumerate(records):
        if figures is None:
            yield record
            continue
        shares = [None if isnan(share) else share for share in figures.shares[place].tolist()]
        categories = figures.outcome.categories
        yield record | {"outcome": dict(zip(categories, shares, strict=True)) if categories else shares[0]}
