"""An exploration between two answers: what has been said, and the question that comes next.

Premises come in lectic order, so each is closed under all that was accepted before, and the accepted questions are the
canonical basis (B. Ganter and S. Obiedkov, "Conceptual Exploration").
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from goscl_gui.analysis.exploration.answers import (
    ACCEPTED,
    GIVEN,
    POSTPONED,
    Answer,
    Counterexample,
    Statement,
    known_cells,
)
from goscl_gui.analysis.exploration.closure import CONTRADICTION, BitRule, Closure, canonical
from goscl_gui.analysis.exploration.knowledge import Knowledge
from goscl_gui.analysis.exploration.question import Question
from goscl_gui.analysis.implications.typed import read_implication, worded
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError, expect
from goscl_gui.model.classical.masks import Mask, indices_of, lowest
from goscl_gui.model.classical.phrases import bit_phrases
from goscl_gui.model.classical.refit import one_below_other
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.texts import joined, packed
from goscl_gui.wording import quoted

MAX_STEPS = 2_000_000
"""Premises that are passed over between two questions."""
_STEPS_BETWEEN_REPORTS = 256


class Cursor(NamedTuple):
    """Where the search for the next question may begin, as long as the bits and the postponed rules are these."""

    premise: Mask
    conditions: list[str]
    postponed: frozenset[BitRule]


class _Next(NamedTuple):
    question: Question | None
    answers: tuple[Answer, ...]
    """Without the postponed ones, if those are being asked again."""
    postponed: frozenset[BitRule]


@dataclass(frozen=True, eq=False, repr=False)
class Exploration:
    """It never changes: each answer returns the next state, so keeping the last one is undoing."""

    table: Context
    """The objects that it started from."""
    answers: tuple[Answer, ...] = ()
    cursor: Cursor | None = None
    report: Callable[[float], object] = field(default=lambda done: None)
    """Is told often how far the search for a question has come. An exception from it cancels that."""

    @property
    def question(self) -> Question | None:
        """What to answer next; None at the end. Postponed questions come again once all others are answered."""
        return self._next.question

    def accepted(self) -> "Exploration":
        """Answer that the question's implication always holds."""
        return self._answered(Statement(ACCEPTED, self._asked().implication))

    def postponed(self) -> "Exploration":
        """Leave the question for later. Until then, nothing that would follow from it is asked."""
        return self._answered(Statement(POSTPONED, self._asked().implication))

    def refuted(self, name: str, cells: Mapping[str, object]) -> "Exploration":
        """Answer with a counterexample, or raise InputError if it is none or breaks an accepted rule.

        A cell that is left out, None or "?" is unknown, but meets the premise. An empty one, or "NA", has no value.
        """
        question = self._asked()
        if not str(name).strip():
            raise InputError("A counterexample needs a name. Type one.")
        known = known_cells(self.knowledge.words, expect(cells, Mapping))
        example = Counterexample(str(name).strip(), known, question.implication.premise)
        following = self._answered(example)
        _check_refutation(following.knowledge, example, question)
        return following

    def given(self, *implications: str) -> "Exploration":
        """Take implications such as "a, b -> c" as background knowledge, unless a known object breaks one."""
        knowledge = self.knowledge
        statements = []
        for text in implications:
            implication = read_implication(knowledge.words, expect(text, str))
            rule = knowledge.encoded(implication)
            if rule is not None and (failing := knowledge.refuting(rule)):
                name = self.context.objects[lowest(failing)]
                raise InputError(f"“{name}” is a counterexample to “{worded(knowledge.words, implication)}”.")
            statements.append(Statement(GIVEN, implication))
        following = replace(self, answers=(*self.answers, *statements))
        following.knowledge.check()
        return following

    def without(self, place: int) -> "Exploration":
        """Take back the one of `answers` at this place, and keep the others."""
        answers = list(self.answers)
        del answers[place]
        return replace(self, answers=tuple(answers), cursor=None)

    def resumed(self) -> "Exploration":
        """Ask the postponed questions again."""
        return replace(self, answers=tuple(answer for answer in self.answers if not _is_postponed(answer)), cursor=None)

    @cached_property
    def implications(self) -> list[Question]:
        """The accepted questions, as the canonical basis relative to the background and the scales."""
        knowledge = self.knowledge
        background = [rule for statement, rule in knowledge.rules if statement.standing == GIVEN]
        accepted = [rule for statement, rule in knowledge.rules if statement.standing == ACCEPTED]
        found = []
        for premise, closure in canonical(knowledge.words, background, accepted):
            added = CONTRADICTION if closure == CONTRADICTION else closure & ~premise
            found.append(Question.shortened(knowledge, BitRule(premise, added)))
        return found

    @property
    def open_questions(self) -> list[Question]:
        """The postponed questions that no answer has settled since."""
        return [Question(self.knowledge, rule, rule.premise) for rule in self._postponed]

    @cached_property
    def context(self) -> Context:
        """The table with its counterexamples. Their unknown cells meet what the rules say they must."""
        table = self.knowledge.table
        names = [answer.name for answer in self.answers if isinstance(answer, Counterexample)]
        if not names:
            return table
        rows = stacked((indices_of(example.certain) for example in self.knowledge.examples), table.incidence.width)
        objects = joined(packed(table.objects), names)
        return Context(objects, table.vocabulary, one_below_other(table.incidence, rows))

    @cached_property
    def knowledge(self) -> Knowledge:
        """The table and the answers, as bits."""
        return Knowledge(self.table, self.answers)

    def __repr__(self) -> str:
        return f"<Exploration after {len(self.answers):,} answers: {self.question or 'no question is left'}>"

    def _asked(self) -> Question:
        if self.question is None:
            raise InputError("The exploration has ended, so there is no question to answer.")
        return self.question

    def _answered(self, answer: Answer) -> "Exploration":
        cursor = Cursor(self._asked().bits.premise, bit_phrases(self.knowledge.words), self._next.postponed)
        return replace(self, answers=(*self._next.answers, answer), cursor=cursor)

    @cached_property
    def _postponed(self) -> list[BitRule]:
        knowledge = self.knowledge
        rules = (rule for statement, rule in knowledge.rules if statement.standing == POSTPONED)
        unproved = (rule for rule in rules if rule.conclusion & ~knowledge.closure.of(rule.premise))
        return [rule for rule in unproved if not knowledge.refuting(rule)]

    @cached_property
    def _next(self) -> _Next:
        self.knowledge.check()
        question = self._search()
        if question is None and self._postponed:
            first = next(place for place, answer in enumerate(self.answers) if _is_postponed(answer))
            if not all(map(_is_postponed, self.answers[first:])):
                return self.resumed()._next
        return _Next(question, self.answers, frozenset(self._postponed))

    def _search(self) -> Question | None:
        knowledge = self.knowledge
        closure = knowledge.closure
        if self._postponed:
            agreed = [rule for statement, rule in knowledge.rules if statement.standing != POSTPONED]
            closure = Closure(knowledge.words, agreed + self._postponed)
        for step, premise in enumerate(closure.closed_sets(self._start())):
            checkpoint()
            if step % _STEPS_BETWEEN_REPORTS == 0:
                self.report(closure.share_before(premise))
            if step > MAX_STEPS:
                raise LimitError(
                    f"No question was found among the next {MAX_STEPS:,} concepts, which is the limit. "
                    "Leave some columns out."
                )
            if conclusion := knowledge.conjecture(premise):
                return Question.shortened(knowledge, BitRule(premise, conclusion))
        return None

    def _start(self) -> Mask:
        """A postponed rule that has been refuted no longer hides the premises that it did."""
        cursor = self.cursor
        if cursor is None or cursor.conditions != bit_phrases(self.knowledge.words):
            return 0
        return 0 if any(map(self.knowledge.refuting, cursor.postponed)) else cursor.premise


def _is_postponed(answer: Answer) -> bool:
    return isinstance(answer, Statement) and answer.standing == POSTPONED


def _check_refutation(knowledge: Knowledge, example: Counterexample, question: Question) -> None:
    """Refuse the latest counterexample unless it has the premise, keeps to the rules, and lacks the conclusion."""
    words = knowledge.words
    premise, conclusion = question.implication
    given = knowledge.as_given(example)
    lacking = [words.phrase(each) for each in premise if knowledge.mask([each]) & ~given.certain]
    if lacking:
        raise InputError(f"“{example.name}” is no counterexample, since it lacks “{lacking[0]}” of the premise.")
    possible = knowledge.examples[-1].possible
    if conclusion is not None and not knowledge.mask(conclusion) & ~possible:
        phrases = ", ".join(quoted(question.conclusion_phrases))
        which = phrases if len(question.conclusion_phrases) == 1 else f"at least one of {phrases}"
        raise InputError(f"“{example.name}” is no counterexample. It must be known to lack {which}.")
