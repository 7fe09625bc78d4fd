"""The concepts that the user has visited, to go back and forward among."""

from typing import NamedTuple

from goscl_gui.document.lexicon import Name
from goscl_gui.document.names import name_of
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition

_LONGEST = 200
_NAMED_CONDITIONS = 3


class Visit(NamedTuple):
    """A concept that the user has been at, with its words for a list of visits."""

    name: Name
    title: str
    path: tuple[Condition, ...] | None = None
    """The way by which the Focus view came there."""


class Trail:
    """The visits in their order, and the place among them where the user now is."""

    def __init__(self) -> None:
        self.visits: list[Visit] = []
        """Each new visit makes a new list."""
        self.place = -1

    def visit(self, concept: Concept, path: tuple[Condition, ...] | None = None) -> None:
        """Note a visit. It takes the place of those that the user has gone back from."""
        name = name_of(concept)
        if self.visits and self.visits[self.place].name == name:
            return
        visit = Visit(name, "All objects" if path == () else concept.summary(_NAMED_CONDITIONS), path)
        self.visits = [*self.visits[: self.place + 1], visit][-_LONGEST:]
        self.place = len(self.visits) - 1

    def return_to(self, place: int, concept: Concept) -> None:
        """Move to a visit, whose name now means `concept`."""
        self.visits[place] = self.visits[place]._replace(name=name_of(concept))
        self.place = place
