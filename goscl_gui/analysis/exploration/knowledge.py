"""All that a table and the expert's answers say, as sets of bits."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from goscl_gui.analysis.exploration.answers import POSTPONED, Answer, Counterexample, Statement
from goscl_gui.analysis.exploration.closure import CONTRADICTION, BitRule, Closure
from goscl_gui.analysis.implications.background import is_contradictory
from goscl_gui.analysis.implications.typed import Implication, worded
from goscl_gui.cancellation import checkpoint
from goscl_gui.errors import InputError, LimitError
from goscl_gui.model.classical.masks import Mask, column_masks, full_mask, indices_of, lowest, mask_of, members
from goscl_gui.model.classical.refit import refitted, with_scales
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Condition

MAX_CONDITIONS = 1000
MAX_CELLS = 500_000_000
"""Objects times conditions."""


class Example(NamedTuple):
    """An object that surely has the bits `certain`, and surely lacks all but the `possible` ones."""

    certain: Mask
    possible: Mask


class Knowledge:
    """The rules that are agreed on, and the objects that are known.

    A rule that asks for a condition which the table no longer has is set aside.
    """

    def __init__(self, table: Context, answers: Sequence[Answer]) -> None:
        self._counterexamples = [answer for answer in answers if isinstance(answer, Counterexample)]
        self.table = _taking(table, self._counterexamples)
        """The table that was started from, with scales that take the counterexamples' cells."""
        self.words = self.table.vocabulary
        self.everything = full_mask(self.table.incidence.width)
        self._masks: dict[Condition, Mask | None] = {}
        statements = [answer for answer in answers if isinstance(answer, Statement)]
        self.rules = [(each, rule) for each in statements if (rule := self.encoded(each.implication)) is not None]
        self._agreed = [(each, rule) for each, rule in self.rules if each.standing != POSTPONED]
        self.closure = Closure(self.words, [rule for _, rule in self._agreed])

    def encoded(self, implication: Implication) -> BitRule | None:
        """Return an implication's bits, or None if its premise or all of its conclusion is lost."""
        if any(self._mask(condition) is None for condition in implication.premise):
            return None
        conclusion = CONTRADICTION if implication.conclusion is None else self.mask(implication.conclusion)
        return BitRule(self.mask(implication.premise), conclusion) if conclusion else None

    def mask(self, conditions: Iterable[Condition]) -> Mask:
        """Return the bits of those conditions that are not lost."""
        bits = 0
        for condition in conditions:
            bits |= self._mask(condition) or 0
        return bits

    def as_given(self, counterexample: Counterexample) -> Example:
        """Read a counterexample's cells, and draw no conclusions."""
        premise = self.mask(counterexample.premise)
        certain = 0
        possible = 0
        for id, scale, offset in zip(self.words.ids, self.words.scales, self.words.offsets, strict=False):
            cell = counterexample.cells.get(id)
            if id not in counterexample.cells:
                possible |= full_mask(scale.size) << offset
                certain |= premise & full_mask(scale.size) << offset
            elif cell is not None:
                certain |= mask_of(scale.bits(cell) if cell else scale.bits_of_missing(cell)) << offset
        return Example(certain, certain | possible)

    @cached_property
    def examples(self) -> list[Example]:
        """The counterexamples, with what the rules say of their unknown cells. One that breaks a rule is refused."""
        examples = []
        for counterexample in self._counterexamples:
            checkpoint()
            given = self.as_given(counterexample)
            certain = self.closure.of(given.certain)
            if certain & ~given.possible:
                raise self._breach(counterexample.name, given)
            impossible = ~given.possible
            open_bits = members(given.possible & ~certain)
            fitting = [bit for bit in open_bits if not self.closure.of(certain | 1 << bit, 0, impossible) & impossible]
            examples.append(Example(certain, certain | mask_of(fitting)))
        return examples

    def check(self) -> None:
        """Refuse knowledge that contradicts itself, naming an object and the rule that it breaks."""
        in_table = full_mask(self.table.incidence.height)
        for statement, rule in self._agreed:
            checkpoint()
            if failing := self.refuting(rule) & in_table:
                raise self._breaking(self.table.objects[lowest(failing)], statement)
        _ = self.examples

    def objects_with(self, bits: Mask) -> Mask:
        """Return the objects that surely have some bits. The table's come first."""
        objects = full_mask(self.table.incidence.height + len(self._counterexamples))
        for bit in members(bits):
            objects &= self._having[bit]
        return objects

    def refuting(self, rule: BitRule) -> Mask:
        """Return the objects that surely break a rule."""
        objects = self.objects_with(rule.premise)
        if rule.conclusion == CONTRADICTION:
            return objects
        lacking = 0
        for bit in members(rule.conclusion):
            lacking |= self._lacking[bit]
        return objects & lacking

    def conjecture(self, premise: Mask) -> Mask:
        """Return what a closed premise may yet imply beyond itself, as far as the known objects tell."""
        objects = self.objects_with(premise)
        if not objects:
            return CONTRADICTION if self._is_too_much else self.everything & ~premise
        unrefuted = mask_of(bit for bit, lacking in enumerate(self._lacking) if not lacking & objects) & ~premise
        if not unrefuted:
            return 0
        # An unknown cell may meet each of several conditions, but not all at once.
        examples = [self.examples[place] for place in members(objects >> self.table.incidence.height)]
        unsure = [example for example in examples if unrefuted & ~example.certain]
        conclusion = 0
        for bit in members(unrefuted):
            more = conclusion | 1 << bit
            if not any(self.closure.of(example.certain | more) & ~example.possible for example in unsure):
                conclusion = more
        return conclusion

    @cached_property
    def _is_too_much(self) -> bool:
        """Whether the scales rule out an object with every condition."""
        return is_contradictory(self.words, indices_of(self.everything))

    @cached_property
    def _columns(self) -> list[Mask]:
        return column_masks(self.table.incidence)

    @cached_property
    def _having(self) -> list[Mask]:
        return self._with_examples(self._columns, [example.certain for example in self.examples])

    @cached_property
    def _lacking(self) -> list[Mask]:
        in_table = full_mask(self.table.incidence.height)
        columns = [in_table & ~column for column in self._columns]
        return self._with_examples(columns, [self.everything & ~example.possible for example in self.examples])

    def _with_examples(self, columns: list[Mask], rows: list[Mask]) -> list[Mask]:
        added = [0] * len(columns)
        for place, row in enumerate(rows):
            for bit in members(row):
                added[bit] |= 1 << place
        return [column | more << self.table.incidence.height for column, more in zip(columns, added, strict=True)]

    def _mask(self, condition: Condition) -> Mask | None:
        if condition not in self._masks:
            try:
                self._masks[condition] = mask_of(self.words.bits([condition]).tolist())
            except (KeyError, InputError):
                self._masks[condition] = None
        return self._masks[condition]

    def _breach(self, name: str, example: Example) -> InputError:
        """Apply the rules one by one, to find the first that asks for what the example lacks."""
        by_scales = Closure(self.words, [])
        known = by_scales.of(example.certain)
        while True:
            checkpoint()
            statement, rule = next(
                (statement, rule)
                for statement, rule in self._agreed
                if not rule.premise & ~known and rule.conclusion & ~known
            )
            known = by_scales.of(known | rule.conclusion)
            if known & ~example.possible:
                return self._breaking(name, statement)

    def _breaking(self, name: str, statement: Statement) -> InputError:
        rule = worded(self.words, statement.implication)
        return InputError(
            f"“{name}” breaks the {statement.standing} rule “{rule}”. Correct its cells, or take that rule back."
        )


def _taking(table: Context, counterexamples: list[Counterexample]) -> Context:
    """Let the scales take the counterexamples' cells, such as a new category."""
    words = table.vocabulary
    _check_size(table)
    scales = []
    for id, scale in zip(words.ids, words.scales, strict=True):
        cells = {each.cells[id] for each in counterexamples if id in each.cells}
        scales.append(refitted(scale, sorted(filter(None, cells)), has_missing=not all(cells)))
    return with_scales(table, scales)


def _check_size(table: Context) -> None:
    height = table.incidence.height
    width = table.incidence.width
    if width > MAX_CONDITIONS or height * width > MAX_CELLS:
        raise LimitError(
            f"Exploration takes up to {MAX_CONDITIONS:,} conditions, and {MAX_CELLS:,} pairs of one and an object. "
            f"This table has {width:,} conditions and {height:,} objects. Leave some columns out."
        )
