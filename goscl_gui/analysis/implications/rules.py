"""A rule, and a long list of them that words each only when it is asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, overload

import numpy as np

from goscl_gui.analysis.concept_list import count_attributes
from goscl_gui.analysis.implications.background import completed
from goscl_gui.analysis.implications.short_premises import shortened
from goscl_gui.arrays import Floats
from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices, Starts
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.scales.common.value_lattice import Value
from goscl_gui.model.texts import picked
from goscl_gui.sources.spreadsheet.formulas import write_csv_rows
from goscl_gui.whole_file import replacing

COLUMNS = ("premise", "conclusion", "support", "confidence", "lift", "group")
"""The group is the number of objects that have the premise."""
NEVER = "never together"
ALWAYS = "any object"
_SMALL_GROUP = 10
_SMALL_SHARE = 0.05
"""A rule comes late if it holds for fewer objects than both of these, since a high lift then comes easily."""

Part = tuple[Incidence, np.ndarray, np.ndarray]
"""The sides, supports and premise supports of some rules."""


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """Of the `premise_support` objects that have the premise, `support` have the conclusion too."""

    context: Context
    premise_bits: Indices
    added_bits: Indices
    """What the conclusion adds to the premise; nothing in a rule of support 0, which concludes the bottom."""
    support: int
    premise_support: int
    shortens: bool = False
    """Whether its words leave out the conditions that the rest of the premise implies."""

    @cached_property
    def short_premise_bits(self) -> Indices:
        return shortened(self.context, self.premise_bits) if self.shortens else self.premise_bits

    @cached_property
    def conclusion_bits(self) -> Indices:
        return completed(self.context.vocabulary, self.added_bits) if self.support else self.context.bottom.bits

    @property
    def premise(self) -> dict[str, Value]:
        return self.context.vocabulary.intent(self.premise_bits)

    @property
    def short_premise(self) -> dict[str, Value]:
        """The premise as it is worded. It has the same objects as the whole one."""
        return self.context.vocabulary.intent(self.short_premise_bits)

    @property
    def conclusion(self) -> dict[str, Value]:
        return self.context.vocabulary.intent(self.conclusion_bits)

    @property
    def premise_text(self) -> str:
        return ", ".join(self.context.vocabulary.phrases(self.short_premise_bits)) or ALWAYS

    @property
    def conclusion_text(self) -> str:
        return ", ".join(self.context.vocabulary.phrases(self.conclusion_bits)) if self.support else NEVER

    @property
    def confidence(self) -> float:
        return self.support / self.premise_support if self.premise_support else 1.0

    @property
    def confidence_text(self) -> str:
        """A percentage, which is 100% only if there is no exception."""
        return "100%" if self.support == self.premise_support else f"{min(self.confidence, 0.999):.1%}"

    @property
    def lift(self) -> float | None:
        """How many times commoner the conclusion is with the premise than among all; None at support 0."""
        if not self.support:
            return None
        return self.confidence * len(self.context.objects) / len(self.context.incidence.extent(self.added_bits))

    @property
    def concepts(self) -> tuple[Concept, Concept]:
        """The concept of the premise, and that of both sides. For an implication they are one."""
        upper = self.context.concept_of_bits(self.premise_bits)
        return upper, self.context.concept_of_bits(np.union1d(self.premise_bits, self.added_bits))

    @property
    def exception_rows(self) -> Indices:
        upper, lower = self.concepts
        return np.setdiff1d(upper.rows, lower.rows, assume_unique=True)

    @property
    def exceptions(self) -> tuple[str, ...]:
        """The objects that have the premise and lack the conclusion."""
        return tuple(picked(self.context.objects, self.exception_rows))

    def __repr__(self) -> str:
        return f"{self.premise_text} {'⇒' if self.confidence == 1 else '→'} {self.conclusion_text}"


@dataclass(frozen=True, eq=False, repr=False)
class Rules(Sequence[Rule]):
    """Stored rule r has the premise `sides.row(2r)` and adds `sides.row(2r + 1)`; `order` lists them."""

    context: Context
    min_support: int
    sides: Incidence
    supports: Indices
    premise_supports: Indices
    order: Starts
    remark: str = ""
    """What else a reader should know of the list, in whole sentences."""
    shortens: bool = False
    """Whether its rules do."""
    known_lifts: Floats | None = None
    """The `lifts`, where they have been counted."""

    @classmethod
    def largest_first(cls, context: Context, min_support: int, parts: Sequence[Part]) -> "Rules":
        """Join parts, by descending support and confidence. Of equal rules, the shorter comes first."""
        lengths = np.concatenate([np.diff(sides.starts) for sides, _, _ in parts])
        bits = np.concatenate([sides.bits for sides, _, _ in parts])
        supports, premise_supports = (np.concatenate([part[k] for part in parts]).astype(np.int32) for k in (1, 2))
        sides = Incidence(np.append(0, np.cumsum(lengths)), bits, context.incidence.width)
        order = np.lexsort((lengths[::2], premise_supports, -supports))
        return cls(context, min_support, sides, supports, premise_supports, order)

    def __len__(self) -> int:
        return len(self.order)

    @overload
    def __getitem__(self, index: int) -> Rule: ...
    @overload
    def __getitem__(self, index: slice) -> list[Rule]: ...
    def __getitem__(self, index: int | slice) -> Rule | list[Rule]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        r = int(self.order[index])
        sides = self.sides.row(2 * r), self.sides.row(2 * r + 1)
        return Rule(self.context, *sides, int(self.supports[r]), int(self.premise_supports[r]), self.shortens)

    def __repr__(self) -> str:
        return f"<{len(self):,} rules of support {self.min_support:,} or more>"

    @property
    def confidences(self) -> Floats:
        """For each stored rule."""
        return np.where(self.premise_supports > 0, self.supports / np.maximum(self.premise_supports, 1), 1)

    def lifts(self) -> Floats:
        """For each stored rule; NaN at support 0. Rules with one conclusion share the counting."""
        if self.known_lifts is not None:
            return self.known_lifts
        counts: dict[bytes, int] = {}
        sizes = np.full(len(self.supports), np.nan)
        for r in np.flatnonzero(self.supports).tolist():
            added = self.sides.row(2 * r + 1)
            if (key := added.tobytes()) not in counts:
                checkpoint()
                counts[key] = len(self.context.incidence.extent(added))
            sizes[r] = counts[key]
        return self.confidences * len(self.context.objects) / sizes

    def with_lifts(self) -> "Rules":
        """Return the same list with its lifts counted, so that it sorts and prints at once."""
        return replace(self, known_lifts=self.lifts())

    def best_first(self) -> "Rules":
        """Sort by descending lift. Last come the rules on small groups, then on any object, then on no object."""
        lifts = self.lifts()
        is_small = self.supports < min(_SMALL_GROUP, _SMALL_SHARE * len(self.context.objects))
        is_about_all = self.premise_supports == len(self.context.objects)
        rising = (-np.nan_to_num(lifts).round(9), is_small, is_about_all, self.supports == 0)
        order = self.order[np.lexsort([keys[self.order] for keys in rising])]
        return replace(self, order=order, known_lifts=lifts)

    def sorted_by(self, column: str, descending: bool) -> "Rules":
        """Sort by one of COLUMNS, the sides by their number of attributes. Equal rules keep their order."""
        keys: np.ndarray
        if column in ("premise", "conclusion"):
            sides = self._with_short_premises() if column == "premise" and self.shortens else self.sides
            keys = count_attributes(self.context.vocabulary, sides)[COLUMNS.index(column) :: 2]
        elif column == "lift":
            keys = np.nan_to_num(self.lifts())
        elif column == "confidence":
            keys = self.confidences
        else:
            keys = self.supports if column == "support" else self.premise_supports
        keys = keys[self.order]
        return replace(self, order=self.order[np.argsort(-keys if descending else keys, kind="stable")])

    def _with_short_premises(self) -> Incidence:
        sides = []
        for rule in replace(self, order=np.arange(len(self.supports))):
            checkpoint()
            sides += [rule.short_premise_bits, rule.added_bits]
        return sides_of(sides, self.sides.width)

    def rows(self) -> Iterator[tuple[str, str, int, float, float | None, int]]:
        """Yield the COLUMNS of each rule, its sides in words."""
        for rule, lift in zip(self, self.lifts()[self.order].tolist(), strict=True):
            checkpoint()
            known_lift = lift if rule.support else None
            yield (
                rule.premise_text,
                rule.conclusion_text,
                rule.support,
                rule.confidence,
                known_lift,
                rule.premise_support,
            )

    def records(self) -> Iterator[dict[str, Any]]:
        """Yield each rule as a mapping of COLUMNS, its sides as intents."""
        never = self.context.bottom.intent if not self.supports.all() else {}
        for rule, lift in zip(self, self.lifts()[self.order].tolist(), strict=True):
            conclusion, known_lift = (rule.conclusion, lift) if rule.support else (never, None)
            values = (rule.premise, conclusion, rule.support, rule.confidence, known_lift, rule.premise_support)
            yield dict(zip(COLUMNS, values, strict=True))

    def to_csv(self, path: str | Path) -> None:
        """Write a row for each rule, its sides in words."""
        # Without the byte order mark, spreadsheets misread signs such as ≥.
        with replacing(Path(path)) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
            write_csv_rows(file, chain([COLUMNS], self.rows()))

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each rule, its sides in words."""
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(COLUMNS))


def sides_of(rows: Sequence[Indices], width: int) -> Incidence:
    """Stack premises and their additions, in turn."""
    return Incidence(
        np.cumsum([0, *map(len, rows)], dtype=np.int64), np.concatenate([np.empty(0, np.int32), *rows]), width
    )
