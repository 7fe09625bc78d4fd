"""The part of a project file that holds the answers of an attribute exploration."""

from typing import Any

from goscl_gui.analysis.exploration.answers import STANDINGS, Answer, Counterexample, Statement
from goscl_gui.analysis.exploration.record import ExplorationRecord
from goscl_gui.analysis.implications.typed import Implication
from goscl_gui.document.project.archive import Reader, Writer, require, typed
from goscl_gui.document.project.stored_diagram import condition_entry, read_condition
from goscl_gui.document.project.stored_table import MAX_ID
from goscl_gui.model.vocabulary import Condition

_ANSWERS = "exploration/answers.jsonl"
_COUNTEREXAMPLE = "counterexample"
_VALUES_IN_AN_ANSWER = 500


def write_exploration(writer: Writer, record: ExplorationRecord | None) -> None:
    """Write the answers, if an exploration has been started."""
    if record is not None:
        writer.items(_ANSWERS, map(_entry, record.answers), size=_VALUES_IN_AN_ANSWER)


def read_exploration(reader: Reader) -> ExplorationRecord | None:
    """Undo `write_exploration`."""
    return ExplorationRecord(tuple(map(_answer, reader.items(_ANSWERS, dict)))) if reader.has(_ANSWERS) else None


def _entry(answer: Answer) -> dict[str, Any]:
    if isinstance(answer, Counterexample):
        return {"answer": _COUNTEREXAMPLE, "premise": list(map(condition_entry, answer.premise)), "row": answer.row}
    premise, conclusion = answer.implication
    return {
        "answer": answer.standing,
        "premise": list(map(condition_entry, premise)),
        "conclusion": None if conclusion is None else list(map(condition_entry, conclusion)),
    }


def _answer(entry: dict[str, Any]) -> Answer:
    kind = typed(entry.get("answer"), "an answer", str)
    premise = _conditions(entry.get("premise"))
    if kind == _COUNTEREXAMPLE:
        row = typed(entry.get("row"), "a counterexample's row", int)
        require(0 <= row <= MAX_ID, "a counterexample's row is out of range")
        return Counterexample("", {}, premise, row)
    require(kind in STANDINGS, f"there is no answer “{kind}”")
    conclusion = typed(entry.get("conclusion", ""), "a conclusion", list, None)
    return Statement(kind, Implication(premise, None if conclusion is None else _conditions(conclusion)))


def _conditions(entries: Any) -> tuple[Condition, ...]:
    return tuple(read_condition(typed(each, "a condition", list)) for each in typed(entries, "a premise", list))
