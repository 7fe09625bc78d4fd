"""The part of a project file that says what the findings are asked for."""

from collections.abc import Callable
from typing import Any

from goscl_gui.analysis.findings.question import MOST_COUNT, MOST_DEPTH, Question
from goscl_gui.document.project.archive import require, typed
from goscl_gui.document.project.stored_table import MAX_ID
from goscl_gui.model.vocabulary import Condition


def question_entry(question: Question) -> dict[str, Any]:
    """Return a question's entry in the manifest."""
    return {
        "depth": question.depth,
        "count": question.count,
        "min_support": question.min_support,
        "within": [[each.column, *each.on_cell] for each in question.within],
        "tuned": [[each.column, *each.on_cell] for each in question.tuned],
    }


def read_question(entry: Any, read_condition: Callable[[list[Any]], Condition]) -> Question:
    """Undo `question_entry`. A project without the entry asks the usual question."""
    if typed(entry, "the findings", dict, None) is None:
        return Question()
    depth = typed(entry.get("depth"), "the findings' depth", int)
    count = typed(entry.get("count"), "the findings' count", int)
    support = typed(entry.get("min_support"), "the findings' min_support", int, None)
    require(1 <= depth <= MOST_DEPTH and 1 <= count <= MOST_COUNT, "the findings' depth or count is out of range")
    require(0 <= (support or 0) <= MAX_ID, "the findings' min_support is out of range")

    def conditions(key: str, missing: list[Any] | None = None) -> tuple[Condition, ...]:
        items = typed(entry.get(key, missing), "the findings' conditions", list)
        return tuple(read_condition(typed(item, "a condition", list)) for item in items)

    return Question(depth, count, support, within=conditions("within"), tuned=conditions("tuned", []))
