"""The rules that an exploration has agreed on, as rows."""

from collections.abc import Iterator

from goscl_gui.analysis.exploration.answers import GIVEN
from goscl_gui.analysis.exploration.question import Question
from goscl_gui.analysis.exploration.state import Exploration
from goscl_gui.analysis.implications.typed import ALWAYS, NEVER
from goscl_gui.sources.list_files import Cell, Listing


def explored_listing(state: Exploration) -> Listing:
    """List the rules that were given, and then the basis of those accepted, which follows only together with them."""

    def cells(rule: Question, source: str) -> list[Cell]:
        premise = ", ".join(rule.premise_phrases) or ALWAYS
        return [premise, ", ".join(rule.conclusion_phrases) or NEVER, rule.support, source]

    def rows() -> Iterator[list[Cell]]:
        for statement, rule in state.knowledge.rules:
            if statement.standing == GIVEN:
                yield cells(Question(state.knowledge, rule, rule.premise), "given")
        for accepted in state.implications:
            yield cells(accepted, "accepted")

    return Listing(("premise", "conclusion", "support", "source"), rows())
