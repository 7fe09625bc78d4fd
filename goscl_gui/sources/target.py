"""What a writer is given: the table, its forms that several formats share, and the file to fill."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

from goscl_gui.errors import InputError, LimitError
from goscl_gui.kernels.context.incidence import Incidence
from goscl_gui.model.context import Context
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Numbered, Table, distinct_names
from goscl_gui.model.texts import packed
from goscl_gui.sources.spreadsheet.coded_columns import MAX_CELLS

_NOT_IN_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


class CrossTable(NamedTuple):
    """A binary table, as the formats of FCA tools hold it."""

    objects: Sequence[str]
    attributes: Sequence[str]
    crosses: Incidence


@dataclass
class Target:
    """A table and the file to write it to. Writers add notes on what their format cannot hold."""

    table: Table
    path: Path
    report: Callable[[float], object]
    """Told often how much has been written. It raises to cancel."""
    notes: list[str] = field(default_factory=list)
    """What the format cannot hold."""

    @cached_property
    def context(self) -> Context:
        return Context.from_table(self.table)

    def text_file(self) -> TextIO:
        return self.path.open("w", encoding="utf-8", errors="replace", newline="")

    def scaled(self) -> CrossTable:
        """Return the binary table that has an attribute for each condition, and so the same lattice."""
        words = self.context.vocabulary
        crosses = self.context.incidence
        check_shape(crosses.height, crosses.width)
        columns = zip(self.table.attributes, words.scales, strict=True)
        attributes = [
            scale.shortest(each).phrase(column.name) for column, scale in columns for each in scale.conditions
        ]
        if not all(scale.is_classical for scale in words.scales):
            self.notes.append(
                f"The format is binary, so the scales became {crosses.width:,} attributes, one for each condition. "
                "The lattice is the same."
            )
        self.note_ignored()
        return CrossTable(self.table.objects, attributes, crosses)

    def note_ignored(self) -> None:
        if ignored := len(self.table.columns) - len(self.table.attributes):
            self.notes.append(f"Ignored columns are left out ({ignored:,}).")

    def cross_table(self, forbidden: str = "") -> CrossTable:
        """Return `scaled`, with names that are non-empty, distinct, one line long and free of `forbidden`."""
        objects, attributes, crosses = self.scaled()
        return CrossTable(
            self._plain(objects, "object", forbidden), self._plain(attributes, "attribute", forbidden), crosses
        )

    def _plain(self, names: Sequence[str], noun: str, forbidden: str) -> Sequence[str]:
        if isinstance(names, Numbered):
            return names
        spaces = dict.fromkeys(map(ord, forbidden), " ")
        lines = packed(
            _NOT_IN_A_LINE.sub(" ", name.translate(spaces)).strip() or str(n) for n, name in enumerate(names, 1)
        )
        return self.renamed(names, distinct_names(lines), noun)

    def renamed(self, names: Sequence[str], written: Sequence[str], noun: str) -> Sequence[str]:
        """Note how `written` differs from `names`, and return it."""
        changed = [(old, new) for old, new in zip(names, written, strict=True) if old != new]
        if changed:
            old, new = changed[0]
            more = f", and {len(changed) - 1:,} more likewise" if len(changed) > 1 else ""
            self.notes.append(f"The format cannot hold the {noun} name “{old}”, so it became “{new}”{more}.")
        return written

    def spans(self, width: int) -> Iterator[tuple[int, int]]:
        """Split the rows into runs that are quick to write at this many cells a row."""
        height = self.table.height
        for start, end in pairwise([*range(0, height, 1 + 100_000 // (width + 1)), height]):
            self.report(start / height)
            yield start, end

    def rows(self, crosses: Incidence) -> Iterator[list[int]]:
        for start, end in self.spans(len(crosses.bits) // (crosses.height + 1)):
            yield from (crosses.row(g).tolist() for g in range(start, end))

    def dense(self, crosses: Incidence) -> Iterator[NDArray[np.uint8]]:
        """Yield the table as blocks of rows of 0 and 1."""
        self.check_dense(crosses.width)
        for start, end in self.spans(crosses.width):
            block = np.zeros((end - start, crosses.width), np.uint8)
            starts = crosses.starts[start : end + 1]
            block[np.repeat(np.arange(end - start), np.diff(starts)), crosses.bits[starts[0] : starts[-1]]] = 1
            yield block

    def check_grid(self, width: int) -> None:
        """Refuse what rows of cells under a header cannot hold."""
        if width == 0:
            raise InputError("the table has no attributes, and would be read back as one of names. Write .cxt instead.")
        self.check_dense(width)

    def check_dense(self, width: int) -> None:
        if self.table.height * width > MAX_CELLS:
            raise LimitError(
                f"the format spells out all {self.table.height * width:,} cells, and the limit is {MAX_CELLS:,}. "
                "Write a sparse format: .mtx or .dat."
            )
