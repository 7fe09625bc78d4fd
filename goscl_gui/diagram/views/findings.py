"""The view of the findings, and of what joins them."""

from itertools import combinations

import numpy as np

from goscl_gui.analysis.findings.answer import find
from goscl_gui.diagram.cards.deck import Headline
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.view import View
from goscl_gui.model.concept import Concept

_MOST_JOINED = 40
"""The pairs of a longer list would bury it."""


def choose(request: Request) -> Choice:
    """Show the objects that were searched, the findings, and the conditions that any two of their names share."""
    context = request.context
    found = find(context, request.outcome, request.question, progress=request.progress or (lambda done: None))
    concepts = [found.within, *(finding.concept for finding in found)]
    shared = set()
    if len(found) <= _MOST_JOINED:
        shared = {frozenset(one.conditions).intersection(other.conditions) for one, other in combinations(found, 2)}
    for conditions in shared:
        bits = np.union1d(found.within.bits, context.vocabulary.bits(conditions))
        concepts.append(context.concept_of_bits(bits))
    return Choice(Diagram(context, list(dict.fromkeys(concepts))), request.view)


def headlines(request: Request) -> dict[Concept, Headline]:
    """Have each finding's card bear its number and its own words."""
    found = find(request.context, request.outcome, request.question)
    numbered = [
        (finding.concept, Headline(f"Finding {number}", finding.conditions)) for number, finding in enumerate(found, 1)
    ]
    return dict([*reversed(numbered), (found.within, Headline("", request.question.within))])


def caption(view: View) -> str:
    """Say which concepts these are."""
    return "the findings, and what joins them"
