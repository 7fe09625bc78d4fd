"""Findings in the user's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.outcomes.outcome import MEAN, Outcome, write_rate
from goscl_gui.wording import all_of, counted, counted_as, listing

EXPLORATORY = "Exploratory: it rests on a cut that was chosen by looking at the outcome."
ABOUT_EXPLORATORY = "The test does not allow for cuts chosen by the outcome: confirm exploratory findings on new data."

_NOT = "not "
_MOST_BARE_WORDS = 3
_MOST_IMPLIED = 3
_MOST_TYPICAL = 6
_GREATEST_LIFT = 100


@dataclass(frozen=True)
class Narrator:
    """Words the findings of one search."""

    noun: str
    """What the objects are called, in the plural."""
    within: Sequence[str]
    """The conditions of the part that was searched."""
    outcome: Outcome | None

    def heading(self) -> str:
        """Say what the list is of."""
        if self.outcome is None:
            return f"The main groups of {self.noun}{self._with_within}"
        among = f" among {self.noun}{self._with_within}" if self.within else ""
        if self.outcome.categories:
            return f"What sets each {self.outcome.name} apart{among}"
        return f"Where {self.outcome.name} stands out{among}"

    def standing_out(
        self, phrases: Sequence[str], support: int, known: int, value: float, baseline: float, category: str | None
    ) -> str:
        """Word a group whose outcome is high or low."""
        outcome = self.outcome
        assert outcome is not None
        group = f"the {counted_as(support, self.noun)} {_having([*self.within, *phrases])}"
        if known < support:
            group += f" ({known:,} with {outcome.name} known)"
        if outcome.kind == MEAN:
            figure = f"{outcome.name} averages {outcome.write(value)} for"
        elif category is None:
            figure = f"{outcome.claim or f'{outcome.name} is true'} for {write_rate(value)} of"
        else:
            figure = f"{outcome.name} is {category} for {write_rate(value)} of"
        rest = f"for all{self._with_within}" if self.within else "overall"
        return f"{figure} {group}, against {outcome.write(baseline)} {rest}."

    def reach(self, share: float, category: str) -> str:
        """Say how much of a category a group holds."""
        return f"This group takes in {write_rate(share)} of all {category}{self._with_within}."

    def main_group(
        self, phrases: Sequence[str], implied: Sequence[str], support: int, share: float, lift: float | None
    ) -> str:
        """Word one of the main groups, which `phrases` name, and whose objects all meet the `implied` too.

        The lift is that of all these conditions together, or None for a group that chance may explain.
        """
        of_whom = f" of those{self._with_within}" if self.within else ""
        group = f"{counted_as(support, self.noun)} ({write_rate(share)}{of_whom})"
        sentence = f"{group} have {all_of(_set_off(phrases))}"
        if implied:
            implied = _set_off(implied)
            besides = listing(implied, _MOST_IMPLIED) if len(implied) > _MOST_IMPLIED else all_of(implied)
            sentence += f". All of them also have {besides}"
        if lift is None:
            return f"{sentence}."
        times = f"over {_GREATEST_LIFT}" if lift > _GREATEST_LIFT else f"{lift:.1f}"
        if implied:
            return f"{sentence}. That combination is {times} times as common as chance would make it."
        return f"{sentence}, {times} times as many as chance would give."

    def typical(self, phrases: Sequence[str]) -> str:
        """Word what most of a main group's objects have besides."""
        if not phrases:
            return ""
        return f"Most also have {all_of(_set_off(phrases[:_MOST_TYPICAL]))}."

    def remark(self, question: Question, listed: int, known: int, searched: int) -> str:
        """Say what a list about an outcome rests on."""
        assert self.outcome is not None
        groups = f"group of {question.least_size:,} or more {self.noun}" if question.least_size > 1 else "group"
        groups += f" that up to {counted(question.depth, 'condition')} describe"
        if question.raw:
            text = f"Every {groups} was searched. These score highest, untested: chance alone may explain them."
        elif listed:
            text = f"Every {groups} was searched. Allowing for that, chance is unlikely to explain these (5% level)."
        else:
            text = f"Nothing stands out. No {groups} differs by more than chance can explain."
        if known < searched:
            text += f" Left out, since {self.outcome.name} is missing: {counted_as(searched - known, self.noun)}."
        return text

    def remark_without_variety(self, known: int, searched: int) -> str:
        """Say why there was nothing to search for."""
        assert self.outcome is not None
        if searched == 0:
            return f"Nothing stands out. There are no {self.noun}{self._with_within}."
        state = "the same" if known else "missing"
        return f"Nothing stands out. {self.outcome.name} is {state} for all {self.noun}{self._with_within}."

    def remark_on_main_groups(self, listed: int, are_real: bool) -> str:
        """Say what a list of main groups rests on."""
        if not listed:
            return "Nothing stands out. No conditions go together more than chance can explain."
        if are_real:
            return "These groups cover the most of the table, and are larger than chance is likely to make them."
        return "These groups cover the most of the table, but none stands out: chance alone may explain their size."

    @property
    def _with_within(self) -> str:
        return f" {_having(self.within)}" if self.within else ""


def _set_off(phrases: Sequence[str]) -> Sequence[str]:
    """Put conditions in quotation marks if one is so wordy that it would run into the sentence.

    >>> _set_off(["Pay is fair ≥ Agree", "Team = IT"]), _set_off(["20 ≤ body mass < 32"])
    (['“Pay is fair ≥ Agree”', '“Team = IT”'], ['20 ≤ body mass < 32'])
    """
    is_wordy = any(sum(word[0].isalpha() for word in phrase.split()) > _MOST_BARE_WORDS for phrase in phrases)
    return [f"“{phrase}”" for phrase in phrases] if is_wordy else phrases


def _having(phrases: Sequence[str]) -> str:
    """Word conditions to follow a noun.

    >>> _having(["not bruises", "odor = n", "rings"])
    'with odor = n and rings but without bruises'
    """
    had = [phrase for phrase in phrases if not phrase.startswith(_NOT)]
    lacked = [phrase.removeprefix(_NOT) for phrase in phrases if phrase.startswith(_NOT)]
    parts = [f"with {all_of(_set_off(had))}"] if had else []
    if lacked:
        parts.append(f"without {' or '.join(_set_off(lacked))}")
    return " but ".join(parts)
