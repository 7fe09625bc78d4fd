"""The documents' own texts. A table keeps them in an ignored column, "Text (English)", so they follow its rows."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from textwrap import shorten
from typing import NamedTuple

from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.corpus.language import LANGUAGES, WORD, stemmer_of, without_clitic, words_of

ABOUT_LEVELS = (
    "A term's level is a weight: how much it stands out in a document. "
    "One that only mentions it in passing has 0, and is not found."
)
_LANGUAGE_OF_HEADER = {f"Text ({language.capitalize()})": language for language in LANGUAGES}
_LONGEST_TITLE = 100
_LONGEST_SNIPPET = 200
_HEAD = 2000
"""So much of a text is looked at for its title and snippet."""
_LINE_BREAK_IN_PARAGRAPH = re.compile(r"(?<=\S) ?\r?\n {0,2}(?=[^\s\-*•\d])")


class DocumentTexts(NamedTuple):
    """The column of a table that holds its documents' texts, and their language."""

    column: Column
    language: str

    def title(self, row: int) -> str:
        """Return a document's first line."""
        return _shortened(self._head(row)[0], _LONGEST_TITLE)

    def snippet(self, row: int) -> str:
        """Return the first words after a document's title."""
        return _shortened(self._head(row)[1], _LONGEST_SNIPPET)

    def readable(self, row: int) -> str:
        """Return a document with its entities decoded and, under its title, each paragraph on one line."""
        title, line_end, body = html.unescape(self.column.cell(row)).strip().partition("\n")
        return title.rstrip() + line_end + _LINE_BREAK_IN_PARAGRAPH.sub(" ", body.lstrip(" "))

    def places_of(self, terms: Iterable[str], text: str) -> list[tuple[int, int]]:
        """Return where each word of a text starts and ends that is a form of one of the terms."""
        stem = stemmer_of(self.language)
        wanted = set(map(stem, terms))

        @cache
        def is_wanted(written: str) -> bool:
            return any(stem(without_clitic(word)) in wanted for word in words_of(written))

        return [found.span() for found in WORD.finditer(text) if is_wanted(found[0])]

    def _head(self, row: int) -> tuple[str, str]:
        title, _, rest = html.unescape(self.column.cell(row)[:_HEAD]).strip().partition("\n")
        return title, rest


def with_texts(table: Table, texts: Sequence[str], language: str) -> Table:
    """Return the table with the text of each row in a last column."""
    header = next(header for header, its in _LANGUAGE_OF_HEADER.items() if its == language)
    column = Column.from_cells(len(table.columns), header, texts, Ignored())
    return replace(table, columns=(*table.columns, column))


def texts_of(table: Table) -> DocumentTexts | None:
    """Return the texts of a table's documents, if it has them."""
    for column in reversed(table.columns):
        if column.name in _LANGUAGE_OF_HEADER and not column.scale.is_attribute:
            return DocumentTexts(column, _LANGUAGE_OF_HEADER[column.name])
    return None


def _shortened(text: str, most: int) -> str:
    # `shorten` keeps only whole words, and so nothing of a script without spaces.
    short = shorten(text, most, placeholder="…")
    return f"{text.strip()[:most]}…" if short == "…" else short
