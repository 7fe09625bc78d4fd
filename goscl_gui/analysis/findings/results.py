"""A list of findings, and its forms as records, rows and files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, overload

from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.outcomes.outcome import MEAN, Outcome, write_rate
from goscl_gui.model.concept import Concept
from goscl_gui.model.vocabulary import Condition
from goscl_gui.sources.list_files import Cell, Listing, rounded, write_list


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """A group of objects that stands out, or one of a table's main groups."""

    concept: Concept
    conditions: tuple[Condition, ...]
    where: list[str]
    """The `conditions`, which give the concept, in words. Those of the part that was searched come first."""
    name: str
    """Its own conditions in one line."""
    known: int
    """How many of its objects have an outcome."""
    value: float
    """Their rate or mean. For a main group, its share of the objects searched."""
    interval: tuple[float, float]
    """Of the value, at 95%."""
    baseline: float
    """The value among all objects searched. For a main group, the share that chance would give it."""
    score: float
    """√n (m − m₀) / s, which is negative for a low group. For a main group, how much of the table it adds."""
    sentence: str
    category: str | None = None
    """The category whose share the value is."""
    similar: tuple["Finding", ...] = ()
    """The best of the near-copies that are folded under it."""
    is_exploratory: bool = False
    """Whether it rests on a cut that was chosen with an outcome in view."""

    @property
    def support(self) -> int:
        """The number of its objects."""
        return self.concept.support

    def record(self) -> dict[str, Any]:
        """Return it as `goscl findings --json` prints it."""
        return {
            "where": self.where,
            "support": self.support,
            "known": self.known,
            "value": self.value,
            "interval": list(self.interval),
            "baseline": self.baseline,
            "score": self.score,
            "category": self.category,
            "sentence": self.sentence,
            "exploratory": self.is_exploratory,
            "similar": [other.record() for other in self.similar],
        }

    def __repr__(self) -> str:
        return f"<Finding: {self.sentence}>"


@dataclass(frozen=True, eq=False, repr=False)
class Findings(Sequence[Finding]):
    """The answer to a question: a sequence of findings, with what they were measured against.

    >>> import goscl_gui as goscl
    >>> found = goscl.findings(goscl.load("sample:panels"), "wide")
    >>> len(found), found.overall, found.remark[:19]
    (0, 0.4, 'Nothing stands out.')
    """

    items: tuple[Finding, ...]
    question: Question
    within: Concept
    """The objects that were searched."""
    outcome: Outcome | None
    overall: float | dict[str, float] | None
    """Their rate or mean, or the share of each category."""
    noun: str
    """What the objects are called."""
    heading: str
    """What the list is of, in a few words."""
    remark: str
    """What was searched and how far the list can be trusted, or why it is empty."""

    def __len__(self) -> int:
        return len(self.items)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | Sequence[Finding]:
        return self.items[index]

    def write_value(self, value: float) -> str:
        """Write a value, a baseline or an end of an interval."""
        return write_rate(value) if self.outcome is None else self.outcome.write(value)

    def figure_text(self, finding: Finding) -> str:
        """Write a finding's value, as `95%`, `32.2` or `94% Gentoo`."""
        return f"{self.write_value(finding.value)} {finding.category or ''}".rstrip()

    def interval_text(self, finding: Finding) -> str:
        """Write a finding's interval, as `91% to 99%`, with more digits if its ends would look alike."""
        low, high = map(self.write_value, finding.interval)
        if low == high and low.endswith("%"):
            low, high = (f"{end:.2%}" for end in finding.interval)
        elif low == high and not self._has_dates:
            low, high = (f"{end:,.7g}" for end in finding.interval)
        return f"{low} to {high}"

    @property
    def _has_dates(self) -> bool:
        return self.outcome is not None and self.outcome.notation is not None and bool(self.outcome.notation.dates)

    @property
    def size_title(self) -> str:
        """What the supports count, for the header of a column."""
        return self.noun[:1].upper() + self.noun[1:]

    @property
    def value_title(self) -> str:
        """What the values are, for the header of a column."""
        return "Share" if self.outcome is None or self.outcome.categories else self.outcome.title

    def places_on_axis(self, finding: Finding) -> list[float]:
        """Return where its baseline, low end, value and high end lie on the list's common axis, from 0 to 1."""
        low, high = self._axis
        start, end = finding.interval
        return [(number - low) / (high - low) for number in (finding.baseline, start, finding.value, end)]

    @cached_property
    def _axis(self) -> tuple[float, float]:
        numbers = [number for finding in self for number in (finding.baseline, *finding.interval)]
        is_mean = self.outcome is not None and self.outcome.kind == MEAN
        return min(numbers) if is_mean else 0.0, max(numbers)

    def record(self) -> dict[str, Any]:
        """Return the list as `goscl findings --json` prints it."""
        return {
            "outcome": None if self.outcome is None else self.outcome.name,
            "overall": self.overall,
            "remark": self.remark,
            "findings": [finding.record() for finding in self],
        }

    def listing(self, findings: Sequence[Finding] | None = None) -> Listing:
        """Return a header and a row for each finding, or for some, with numbers rounded."""
        header = ("group", "objects", "category", "value", "low", "high", "baseline", "score", "sentence")
        rows = [self._row(finding) for finding in (self if findings is None else findings)]
        whole = Listing(header, rows)
        return whole if self.outcome is not None and self.outcome.categories else whole.without("category")

    def to_file(self, path: str | PathLike[str]) -> None:
        """Write a row for each finding as .csv, .xlsx or .json."""
        write_list(Path(path), self.listing(), self.record)

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each finding."""
        import pandas as pd

        header, rows, _ = self.listing()
        return pd.DataFrame(list(rows), columns=list(header))

    def __repr__(self) -> str:
        return "\n".join([*(finding.sentence for finding in self), self.remark])

    def _row(self, finding: Finding) -> list[Cell]:
        write = self.write_value if self._has_dates else rounded
        figures = [write(number) for number in (finding.value, *finding.interval, finding.baseline)]
        where = " and ".join(finding.where)
        return [where, finding.support, finding.category, *figures, rounded(finding.score), finding.sentence]
