"""Checking one implication: its counterexamples, or its derivation from the canonical basis."""

from dataclasses import dataclass, replace

import numpy as np

from goscl_gui.analysis.implications.background import completed, is_contradictory
from goscl_gui.analysis.implications.bases import implications_if_few
from goscl_gui.analysis.implications.rules import Rule, Rules, sides_of
from goscl_gui.analysis.implications.typed import Implication, worded
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.classical.masks import Mask, indices_of, mask_of
from goscl_gui.model.context import Context
from goscl_gui.model.texts import picked
from goscl_gui.wording import counted, listing

_MOST_NAMED = 5


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """Whether an implication holds in a table, and why."""

    context: Context
    text: str
    """The implication in words."""
    counterexample_rows: Indices
    steps: Rules
    """If it holds, rules of the canonical basis that lead in turn from its premise to its conclusion."""
    explanation: str
    """The verdict, in sentences."""

    @property
    def holds(self) -> bool:
        """Whether it has no counterexample."""
        return len(self.counterexample_rows) == 0

    @property
    def counterexamples(self) -> tuple[str, ...]:
        """The objects that have the premise and lack the conclusion."""
        return tuple(picked(self.context.objects, self.counterexample_rows))

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return f"<{self.text}: {self.explanation}>"


def verdict_on(context: Context, implication: Implication) -> Verdict:
    """Hold an implication against the table."""
    words = context.vocabulary
    premise = words.bits(implication.premise)
    conclusion = context.bottom.bits if implication.conclusion is None else words.bits(implication.conclusion)
    group = context.incidence.extent(premise)
    failing = group if implication.conclusion is None else np.setdiff1d(group, context.incidence.extent(conclusion))
    steps: list[Rule] = []
    if len(failing):
        names = listing(picked(context.objects, failing), _MOST_NAMED)
        verb = "is a counterexample" if len(failing) == 1 else "are counterexamples"
        explanation = (
            f"It fails. Of {counted(len(group), 'object')} with the premise, {len(failing):,} {verb}: {names}."
        )
    elif np.isin(conclusion, premise).all() or is_contradictory(words, premise):
        explanation = "It holds in every table, by its premise and the scales alone."
    else:
        explanation = f"It holds for {counted(len(group), 'object')}, with no exception."
        if len(group) == 0:
            explanation = "It holds, since no object has the premise."
        basis = implications_if_few(_within(context, context.concept_of_bits(premise).bits), len(group))
        if basis is None:
            explanation += " The basis is too large to derive it from."
        else:
            steps = _derivation(replace(basis, context=context), premise, conclusion)
            explanation += f" It follows from the basis in {counted(len(steps), 'step')}."
    return Verdict(context, worded(words, implication), failing, _as_list(context, steps), explanation)


def _within(context: Context, intent: Indices) -> Context:
    """Drop the bits outside an intent. The pseudo-intents within it stay, and no others can take part."""
    incidence = context.incidence
    is_kept = np.isin(incidence.bits, intent)
    starts = np.append(0, np.cumsum(is_kept))[incidence.starts]
    return replace(context, incidence=Incidence(starts, incidence.bits[is_kept], incidence.width))


def _derivation(basis: Rules, premise: Indices, conclusion: Indices) -> list[Rule]:
    """Apply rules until the conclusion is reached, and then drop those that it does not depend on."""
    words = basis.context.vocabulary
    goal = mask_of(conclusion)
    known = mask_of(premise)
    applied: list[tuple[Rule, Mask]] = []
    waiting = [(rule, mask_of(rule.premise_bits)) for rule in replace(basis, shortens=True)]
    while goal & ~known:
        checkpoint()
        rule, _ = waiting.pop(next(place for place, (_, needed) in enumerate(waiting) if not needed & ~known))
        together = indices_of(known | mask_of(rule.conclusion_bits))
        reached = mask_of(
            basis.context.bottom.bits if is_contradictory(words, together) else completed(words, together)
        )
        applied.append((rule, reached & ~known))
        known = reached
    steps = []
    for rule, gained in reversed(applied):
        if gained & goal:
            steps.append(rule)
            goal |= mask_of(rule.short_premise_bits)
            if gained & ~mask_of(rule.conclusion_bits):
                # A scale has joined what the rule gave with what was known, so that is needed too.
                goal |= known
        known &= ~gained
    return steps[::-1]


def _as_list(context: Context, steps: list[Rule]) -> Rules:
    sides = [side for rule in steps for side in (rule.premise_bits, rule.added_bits)]
    supports = np.array([rule.support for rule in steps], np.int32)
    stored = sides_of(sides, context.incidence.width)
    return Rules(context, 0, stored, supports, supports, np.arange(len(steps)), shortens=True).with_lifts()
