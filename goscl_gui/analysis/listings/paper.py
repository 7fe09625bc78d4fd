"""Concepts and rules as a paper lists them."""

from collections.abc import Iterable, Iterator, Sequence

from goscl_gui.analysis.implications.rules import Rule
from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import LimitError
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.concept_numbers import MOST_NUMBERED, UNNUMBERED, concept_numbers, numbers_at
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.texts import picked
from goscl_gui.sources.formats.latex import check_rows
from goscl_gui.sources.list_files import Cell, Listing

_MOST_NAMED_OBJECTS = 50
"""The objects of a larger table are counted, and not named."""
_MOST_PHRASES = 60
_EMPTY = "∅"


def numbered_concepts(concepts: Sequence[Concept], outcome: Outcome | None = None) -> Listing:
    """List concepts under the numbers that they have in a diagram of just these."""
    distinct = list(dict.fromkeys(concepts))
    return _listing(dict(zip(concept_numbers(distinct), distinct, strict=True)), outcome)


def numbered_in_lattice(lattice: Lattice, places: Indices, outcome: Outcome | None) -> Listing:
    """List the concepts at some places under the numbers that they have in the lattice's diagram."""
    check_rows(len(places))
    numbers = numbers_at(lattice, places)
    if UNNUMBERED in numbers:
        raise LimitError(f"The {MOST_NUMBERED:,} largest concepts can be numbered. Take only some of those.")
    return _listing(dict(zip(numbers.tolist(), lattice.take(places), strict=True)), outcome)


def numbered_rules(rules: Iterable[Rule]) -> Listing:
    """List rules in their order, with their confidence if any has exceptions."""
    listed = []
    for rule in rules:
        listed.append(rule)
        check_rows(len(listed))
    rows: list[list[Cell]] = []
    for number, rule in enumerate(listed, 1):
        checkpoint()
        rows.append([number, rule.premise_text, "→", rule.conclusion_text, rule.support, rule.confidence_text])
    whole = Listing(("no.", "premise", "", "conclusion", "support", "confidence"), rows)
    return whole.without("confidence") if all(rule.confidence == 1 for rule in listed) else whole


def _listing(concept_of: dict[int, Concept], outcome: Outcome | None) -> Listing:
    has_names = all(len(concept.context.objects) <= _MOST_NAMED_OBJECTS for concept in concept_of.values())

    def rows() -> Iterator[list[Cell]]:
        for number in sorted(concept_of):
            concept = concept_of[number]
            names = ", ".join(picked(concept.context.objects, concept.rows)) if has_names else None
            row: list[Cell] = [number, concept.support if names is None else names or _EMPTY, _intent(concept)]
            yield row if outcome is None else [*row, outcome.of_rows(concept.rows).text()]

    header = ["no.", "extent" if has_names else "objects", "intent"]
    return Listing(header if outcome is None else [*header, outcome.title], rows())


def _intent(concept: Concept) -> str:
    # A bottom without objects has every condition there is, which may be millions.
    if concept.support == 0 and (len(concept.bits) > _MOST_PHRASES or not _is_classical(concept)):
        return "all conditions"
    return ", ".join(concept.phrases) or _EMPTY


def _is_classical(concept: Concept) -> bool:
    return all(scale.is_classical for scale in concept.context.vocabulary.scales)
