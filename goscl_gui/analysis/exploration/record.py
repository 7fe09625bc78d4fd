"""An exploration as a document keeps it."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import ref

from goscl_gui.analysis.exploration.answers import Answer, Counterexample
from goscl_gui.analysis.exploration.state import Cursor
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.table import Table
from goscl_gui.model.vocabulary import Condition


class Shortcut(NamedTuple):
    """A cursor, which holds only until the table or the limit on its rows is changed."""

    cursor: Cursor | None
    table: ref[Table]
    only: Indices | None


@dataclass(frozen=True, eq=False)
class ExplorationRecord:
    """The answers so far. A counterexample is known by its row, whose present name and cells are what counts."""

    answers: tuple[Answer, ...] = ()
    shortcut: Shortcut | None = None
    """It is not saved."""

    @property
    def conditions(self) -> set[Condition]:
        """All that the answers mention."""
        found: set[Condition] = set()
        for answer in self.answers:
            if isinstance(answer, Counterexample):
                found.update(answer.premise)
            else:
                found.update(answer.implication.premise, answer.implication.conclusion or ())
        return found
