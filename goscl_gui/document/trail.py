"""The concepts that the user has visited, to go back and forward among."""

from typing import NamedTuple

from goscl_gui.document.lexicon import Name
from goscl_gui.document.names import name_of
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition
from goscl_gui.wording import listing

_LONGEST = 200


class Visit(NamedTuple):
    """A concept that the user has been at, with its words for the breadcrumbs."""

    name: Name
    title: str
    """What it adds to the visit before, if it is more specific than that; else its conditions."""
    summary: str
    path: tuple[Condition, ...] | None = None
    """The way by which the Focus view came there."""


class Trail:
    """The visits in their order, and the place among them where the user now is."""

    def __init__(self) -> None:
        self.visits: list[Visit] = []
        """Each new visit makes a new list."""
        self.place = -1
        self._last: Concept | None = None

    def visit(self, concept: Concept, path: tuple[Condition, ...] | None = None) -> None:
        """Note a visit. It takes the place of those that the user has gone back from."""
        name = name_of(concept)
        last = self._last
        self._last = concept
        if self.visits and self.visits[self.place].name == name:
            return
        title = concept.summary(2)
        if path == ():
            title = "all objects"
        elif path and self.visits and path[:-1] == self.visits[self.place].path:
            title = concept.context.vocabulary.phrase(path[-1])
        elif last is not None and last.context is concept.context and concept.support and concept < last:
            before = set(last.phrases)
            title = listing([phrase for phrase in concept.phrases if phrase not in before], 2)
        visit = Visit(name, title, concept.summary(30), path)
        self.visits = [*self.visits[: self.place + 1], visit][-_LONGEST:]
        self.place = len(self.visits) - 1

    def return_to(self, place: int, concept: Concept) -> None:
        """Move to a visit, whose name now means `concept`."""
        self.visits[place] = self.visits[place]._replace(name=name_of(concept))
        self.place = place
        self._last = concept
