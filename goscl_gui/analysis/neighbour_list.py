"""A concept's neighbours as a list to read, filter and sort."""

import numpy as np
from numpy.typing import NDArray

from goscl_gui.analysis.outcomes.outcome import Figures, Outcome
from goscl_gui.cancellation import checkpoint
from goscl_gui.model.concept import Neighbours
from goscl_gui.wording import listing

_LOOSENS = "loosens to "
_MOST_PHRASES = 30


class NeighbourList:
    """Words each neighbour of a concept when it is asked for."""

    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self._words = neighbours.concept.context.vocabulary
        self._texts: dict[int, str] = {}

    def figures(self, outcome: Outcome) -> Figures:
        """Work out an outcome for every neighbour."""
        concepts = []
        for index in range(len(self.neighbours)):
            checkpoint()
            concepts.append(self.neighbours[index])
        return outcome.of_concepts(concepts)

    def text(self, index: int) -> str:
        """Word what a neighbour adds or drops."""
        if index not in self._texts:
            neighbours = self.neighbours
            if neighbours.supports[index] == 0:
                text = "all other conditions"
            elif neighbours.concept.support == 0:
                text = f"all but {self._words.listed(neighbours[index].bits, _MOST_PHRASES)}"
            elif neighbours.downwards:
                intent, new = neighbours.differing_bits(index)
                text = self._words.listed(intent, _MOST_PHRASES, new)
            else:
                text = self._loosening(index)
            self._texts[index] = text
        return self._texts[index]

    def sentence(self, index: int) -> str:
        """Return the `text` of a neighbour with its verb."""
        text = self.text(index)
        if self.neighbours.downwards:
            return f"adds {text}"
        return text if text.startswith(_LOOSENS) else f"drops {text}"

    def _loosening(self, index: int) -> str:
        """List the conditions that a predecessor drops, and then what it keeps of those that it only weakens."""
        intent, lost = self.neighbours.differing_bits(index)
        first, ending = self._words.abridged(lost, _MOST_PHRASES)
        changes = self._words.loosened(intent, first)
        dropped = listing([change.was for change in changes if not change.now], _MOST_PHRASES)
        weaker = listing([change.now for change in changes if change.now], _MOST_PHRASES)
        return "; ".join(filter(None, (dropped, weaker and _LOOSENS + weaker))) + ending

    def arrange(self, typed: str, by_text: bool, descending: bool) -> NDArray[np.intp]:
        """Return the places of the neighbours whose text holds every typed word, by text or by support."""
        words = typed.casefold().split()
        places = np.arange(len(self.neighbours))
        if words or by_text:
            texts = []
            for place in range(len(places)):
                checkpoint()
                texts.append(self.text(place).casefold())
            kept = [place for place, text in enumerate(texts) if all(word in text for word in words)]
            places = np.array(sorted(kept, key=texts.__getitem__, reverse=True) if by_text else kept, np.intp)
        return places if descending else places[::-1]
