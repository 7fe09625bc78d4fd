"""An implication that is put to the expert, and its words."""

from dataclasses import dataclass
from functools import cached_property

from goscl_gui.analysis.exploration.closure import CONTRADICTION, BitRule
from goscl_gui.analysis.exploration.knowledge import Knowledge
from goscl_gui.analysis.implications.background import completed
from goscl_gui.analysis.implications.typed import Implication, worded
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.classical.masks import Mask, indices_of, mask_of
from goscl_gui.model.scales.common.value_lattice import Value
from goscl_gui.model.vocabulary import Condition
from goscl_gui.wording import all_of, quoted


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """Does every object with the `premise` have the `conclusion`? Both are intents."""

    knowledge: Knowledge
    bits: BitRule
    shortest: Mask
    """A part of the premise from which the rest follows."""

    @classmethod
    def shortened(cls, knowledge: Knowledge, bits: BitRule) -> "Question":
        """Make the question whose words leave out what the agreed rules add to its premise."""
        kept = mask_of(knowledge.words.strongest(indices_of(bits.premise)))
        for bit in reversed(indices_of(kept).tolist()):
            if knowledge.closure.of(kept & ~(1 << bit)) >> bit & 1:
                kept &= ~(1 << bit)
        return cls(knowledge, bits, kept)

    @property
    def premise(self) -> dict[str, Value]:
        """With all that the rules so far add to it."""
        return self.knowledge.words.intent(self._completed(self.bits.premise))

    @property
    def conclusion(self) -> dict[str, Value]:
        """What it adds to the premise. Where the premise is never met, that is the bottom's intent."""
        return self.knowledge.words.intent(self._completed(self.bits.conclusion & self.knowledge.everything))

    @cached_property
    def implication(self) -> Implication:
        """As it is worded."""
        conclusion = None if self.bits.conclusion == CONTRADICTION else self._conditions(self.bits.conclusion)
        return Implication(self._conditions(self.shortest), conclusion)

    @property
    def premise_phrases(self) -> list[str]:
        """The conditions that are asked about."""
        return self.knowledge.words.phrases(self._completed(self.shortest))

    @property
    def conclusion_phrases(self) -> list[str]:
        """What would follow; nothing if the question is whether the premise is ever met."""
        if self.bits.conclusion == CONTRADICTION:
            return []
        return self.knowledge.words.phrases(self._completed(self.bits.conclusion))

    @property
    def support(self) -> int:
        """How many known objects have the premise."""
        return self.knowledge.objects_with(self.bits.premise).bit_count()

    @property
    def text(self) -> str:
        """The question, in a sentence."""
        premise = _all_quoted(self.premise_phrases)
        conclusion = _all_quoted(self.conclusion_phrases)
        if not conclusion:
            return f"Is it true that no object has {premise}?" if premise else "Is it true that there is no object?"
        if not premise:
            return f"Does every object have {conclusion}?"
        return f"Does every object with {premise} also have {conclusion}?"

    def __repr__(self) -> str:
        return worded(self.knowledge.words, self.implication)

    def _completed(self, bits: Mask) -> Indices:
        return completed(self.knowledge.words, indices_of(bits))

    def _conditions(self, bits: Mask) -> tuple[Condition, ...]:
        return tuple(self.knowledge.words.conditions(self._completed(bits)))


def _all_quoted(phrases: list[str]) -> str:
    return all_of(quoted(phrases)) if phrases else ""
