"""Wording the cards: each gets its shortest description or, where that is long, its difference from a neighbour."""

from collections.abc import Iterable

import numpy as np

from goscl_gui.analysis.descriptions import Description, describe_by_bits
from goscl_gui.arrays import Flags
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.cards.deck import PADDING, CardLine, CardRequest, Deck, Face
from goscl_gui.diagram.cards.text_widths import usual_width
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.labels.lines import ATTRIBUTE, BOLD, OBJECT
from goscl_gui.diagram.labels.wrapping import wrapped
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Condition

ADDS = "+ "
DROPS = "without "
ADDS_INSTEAD = "but "
BESIDE = " · "

_LEAST_WIDTH = 132.0
_GREATEST_WIDTH = 208.0
_SAMPLED_CONDITIONS = 100
_PERCENT_ON_ONE_LINE = 85
_MOST_MEASURED_LETTERS = 60
_LINES_OF_CONDITION = 3

_MOST_IN_FULL = 4
"""A card with more conditions says what it adds to the one above, if there is just one."""
_MOST_REPEATED = 1
"""Steps of a path and neighbours on offer say only how they differ, where they would repeat more conditions."""
_LEAST_LISTED_IF_EXPANDED = 16
_MOST_NAMED = 3
_SMALL_TABLE = 50

_NO_BITS = np.empty(0, np.int32)

_Entry = tuple[str, bool]
"""A condition in words, and whether it is new."""


def deal(diagram: Diagram, request: CardRequest) -> Deck:
    """Make a card for each node."""
    return _Dealer(diagram, request).deck()


def card_width(context: Context) -> float:
    """Return a width that holds most of the common conditions on one line. It is the same for every view."""
    vocabulary = context.vocabulary
    bits = context.incidence.commonest_first[:_SAMPLED_CONDITIONS].tolist()
    phrases = [vocabulary.phrase(vocabulary.condition(bit))[:_MOST_MEASURED_LETTERS] for bit in bits]
    needed = np.percentile([usual_width(ADDS + phrase, BOLD) for phrase in phrases or [""]], _PERCENT_ON_ONE_LINE)
    return float(np.clip(2 * round(needed / 2 + PADDING + 1), _LEAST_WIDTH, _GREATEST_WIDTH))


def _kind(is_new: bool) -> str:
    return BOLD if is_new else ATTRIBUTE


def _newest(entries: list[_Entry], count: int) -> list[_Entry]:
    """Keep so many entries in their order, the new ones before any other."""
    is_old = [not is_new for _, is_new in entries]
    return [entries[place] for place in np.sort(np.argsort(is_old, kind="stable")[:count])]


class _Dealer:
    def __init__(self, diagram: Diagram, request: CardRequest) -> None:
        self._diagram = diagram
        self._vocabulary = diagram.context.vocabulary
        self._most_listed = request.lines
        self._is_expanded = self._flags(request.expanded)
        self._is_offered = self._flags(request.offered) & ~self._is_expanded
        self._is_dragged = self._flags(request.dragged)
        self._leads_to_expanded = diagram.above(np.flatnonzero(self._is_expanded).tolist())
        self._width = card_width(diagram.context)
        self._chosen = self._bits_of(request.chosen)
        self._headlines = request.headlines
        self._lent = {} if request.earlier is None else request.earlier.known
        self._known: dict[tuple[Concept, bytes, bytes], Description] = {}
        self._descriptions: list[Description] = []

    def deck(self) -> Deck:
        diagram = self._diagram
        # Nodes come from the top down. Each prefers the words of the visited ones above it, so a path keeps its names.
        for node in range(len(diagram)):
            checkpoint()
            uppers = diagram.uppers(node)
            visited = uppers[~self._is_offered[uppers]][::-1]
            preferred = np.concatenate([*(self._descriptions[upper].bits for upper in visited), self._chosen])
            if headline := self._headlines.get(diagram.concepts[node]):
                preferred = self._bits_of(headline.conditions)
            self._descriptions.append(self._describe(node, preferred, _NO_BITS))
        faces = [Face(each, self._lines(node), self._objects(node)) for node, each in enumerate(self._descriptions)]
        return Deck(diagram, faces, self._width, self._is_expanded, self._is_offered, self._is_dragged, self._known)

    def _bits_of(self, conditions: Iterable[Condition]) -> Indices:
        strongest = (self._vocabulary.strongest(self._vocabulary.bits([each])) for each in conditions)
        return np.array([bit for bits in strongest for bit in bits], np.int32)

    def _flags(self, concepts: Iterable[Concept]) -> Flags:
        wanted = set(concepts)
        return np.array([concept in wanted for concept in self._diagram.concepts], np.bool_)

    def _describe(self, node: int, preferred: Indices, given: Indices) -> Description:
        concept = self._diagram.concepts[node]
        key = (concept, preferred.tobytes(), given.tobytes())
        self._known[key] = self._lent.get(key) or describe_by_bits(concept, preferred.tolist(), given.tolist())
        return self._known[key]

    def _lines(self, node: int) -> tuple[CardLine, ...]:
        checkpoint()
        concept = self._diagram.concepts[node]
        if concept.support == len(concept.context.objects):
            return (CardLine("All", is_new=True, takes_noun=True),)
        if concept.support == 0:
            return (CardLine("No", is_note=True, takes_noun=True),)

        entries = self._entries(node)
        most = max(self._most_listed, _LEAST_LISTED_IF_EXPANDED) if self._is_expanded[node] else self._most_listed
        # A note for one condition would take the room of the condition.
        listed = entries if len(entries) <= most + 1 else _newest(entries, most)
        headline = self._headlines.get(concept)
        lines = [CardLine(headline.note, is_note=True)] if headline and headline.note else []
        for text, is_new in self._joined(listed):
            broken = wrapped(text, _kind(is_new), self._width - 2 * PADDING, usual_width, _LINES_OF_CONDITION)
            lines += [CardLine(line.text, is_new) for line in broken]
        if len(listed) < len(entries):
            lines.append(CardLine(f"and {len(entries) - len(listed):,} more", is_note=True))
        return tuple(lines)

    def _objects(self, node: int) -> tuple[str, ...]:
        """Name a concept's objects if they are very few or, in a small table, those that it is the least concept of."""
        concept = self._diagram.concepts[node]
        context = concept.context
        is_small_table = len(context.objects) <= _SMALL_TABLE
        if concept.support <= _MOST_NAMED:
            rows = concept.rows.tolist()
        elif is_small_table:
            rows = [g for g in concept.rows.tolist() if len(context.incidence.row(g)) == len(concept.bits)]
        else:
            return ()
        names = [context.objects[g] for g in rows[:_MOST_NAMED]]
        if all(name.isdecimal() for name in names) and not (names and is_small_table):
            return ()
        if len(names) < concept.support:
            names.append("…")
        return tuple(line.text for line in wrapped(", ".join(names), OBJECT, self._width - 2 * PADDING, usual_width))

    def _joined(self, entries: list[_Entry]) -> list[_Entry]:
        """Put short conditions side by side."""
        joined = entries[:1]
        for text, is_new in entries[1:]:
            last_text, is_last_new = joined[-1]
            both = last_text + BESIDE + text
            if is_new == is_last_new and usual_width(both, _kind(is_new)) <= self._width - 2 * PADDING:
                joined[-1] = (both, is_new)
            else:
                joined.append((text, is_new))
        return joined

    def _entries(self, node: int) -> list[_Entry]:
        description = self._descriptions[node]
        uppers = self._diagram.uppers(node).tolist()
        expanded_lowers = [lower for lower in self._diagram.lowers(node).tolist() if self._is_expanded[lower]]
        is_offered = self._is_offered[node]
        if is_offered and len(expanded_lowers) == 1:
            (lower,) = expanded_lowers
            if self._diagram.supports[lower] and len(self._descriptions[lower].phrases) > _MOST_REPEATED + 1:
                loosening = self._loosening(node, lower)
                if len(loosening) <= len(description.phrases):
                    return loosening
        if len(uppers) == 1 and not self._is_expanded[node]:
            above = self._descriptions[uppers[0]]
            repeats_much = (is_offered or self._leads_to_expanded[node]) and len(above.phrases) > _MOST_REPEATED
            if repeats_much or (above.phrases and len(description.phrases) > _MOST_IN_FULL):
                added = self._describe(node, description.bits, above.bits)
                return [(ADDS + phrase, True) for phrase in added.phrases]
        return [
            (phrase, not any(self._meets(upper, condition) for upper in uppers))
            for phrase, condition in zip(description.phrases, description.conditions, strict=True)
        ]

    def _loosening(self, node: int, lower: int) -> list[_Entry]:
        """Word a predecessor by what it drops from the description below it, and what it needs instead."""
        below = self._descriptions[lower]
        kept = [condition for condition in below.conditions if self._meets(node, condition)]
        dropped = [self._vocabulary.phrase(condition) for condition in below.conditions if condition not in kept]
        added = self._describe(node, self._descriptions[node].bits, self._vocabulary.bits(kept)).phrases
        return [*((DROPS + phrase, True) for phrase in dropped), *((ADDS_INSTEAD + phrase, False) for phrase in added)]

    def _meets(self, node: int, condition: Condition) -> bool:
        return bool(np.isin(self._vocabulary.bits([condition]), self._diagram.concepts[node].bits).all())
