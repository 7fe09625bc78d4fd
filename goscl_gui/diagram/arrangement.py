"""From a view to placed nodes. The window, the command and the Python API all take this one route."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.cancellation import Report
from goscl_gui.diagram.cards.deck import MOST_CARDS, CardRequest, Deck, suits_cards
from goscl_gui.diagram.cards.faces import deal
from goscl_gui.diagram.cards.rows import place_cards
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.positions import extend_layout
from goscl_gui.diagram.nested.nesting import Nesting
from goscl_gui.diagram.views.findings import headlines
from goscl_gui.diagram.views.request import Choice, Request, choose
from goscl_gui.diagram.views.view import CHOSEN, FINDINGS, FOCUS, NESTED, View
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice

_NOWHERE = (np.nan, np.nan)


class Arrangement(NamedTuple):
    """The concepts of a view, and where each stands."""

    diagram: Diagram
    view: View
    """With values for the parameters that were left open."""
    positions: Positions
    deck: Deck | None = None
    """The nodes' cards, unless they are dots."""
    nesting: Nesting | None = None


def arrange(
    context: Context,
    view: View,
    layout: str = "auto",
    lattice: Lattice | None = None,
    *,
    places: Mapping[Concept, Sequence[float]] | None = None,
    earlier: Choice | None = None,
    focus: Focus | None = None,
    outcome: Outcome | None = None,
    question: Question | None = None,
    cards: CardRequest | None = None,
    were_cards: bool = False,
    empty_bottom: bool = True,
    progress: Report | None = None,
) -> Arrangement:
    """Choose the concepts of a view, and place them.

    `places` has the (x, y) of the concepts that the user has had on show, or NaN for those just added. They keep
    their places as far as they can. `lattice` and `earlier` must be of the same context, and only save work.
    With `cards`, a diagram that suits them gets them. Dots and cards cannot keep each other's places,
    so dots from which some were only taken away stay dots.
    Without `empty_bottom`, a view that shows the whole lattice leaves out a bottom that has no objects.
    The Focus view, which shows `focus`, and the nested view have layouts of their own, so they get no places.
    The view of findings answers `question` about `outcome`, and reports its `progress`.
    """
    places = places or {}
    if earlier is not None:
        earlier = earlier._replace(diagram=earlier.diagram.with_bottom)
    request = Request(context, view, lattice, places.keys(), earlier, focus, outcome, question or Question(), progress)
    if earlier is not None and earlier.view == view and view.kind not in (CHOSEN, FOCUS, FINDINGS, NESTED):
        diagram = earlier.diagram
        nesting = None
    else:
        diagram, view, nesting = choose(request)
    if nesting is not None:
        drawn = diagram if empty_bottom else nesting.without_empty_bottom
        return Arrangement(drawn, view, np.full((len(drawn), 2), np.nan), nesting=nesting)
    if view.kind == FOCUS:
        return Arrangement(diagram, view, np.full((len(diagram), 2), np.nan))
    known = np.array([places.get(concept, _NOWHERE) for concept in diagram.concepts], np.float64)
    is_pruned_dots = view.kind == CHOSEN and not were_cards and not np.isnan(known).any()
    deck = None
    if cards is not None and view.kind == FINDINGS:
        deck = deal(diagram, replace(cards, headlines=headlines(request))) if len(diagram) <= MOST_CARDS else None
    elif cards is not None and not is_pruned_dots and suits_cards(diagram):
        deck = deal(diagram, cards)
    if were_cards != (deck is not None):
        known[:] = np.nan
    if deck is not None:
        return Arrangement(diagram, view, place_cards(deck, known), deck)
    shown = diagram if empty_bottom or view.kind == CHOSEN else diagram.without_empty_bottom
    # A fresh layout is made with the bottom, by which layouts know a whole lattice.
    laid_out = diagram if np.isnan(known[: len(shown)]).any() else shown
    positions = extend_layout(laid_out, known[: len(laid_out)], layout)
    return Arrangement(shown, view, positions[: len(shown)])
