"""The reader's notes, as a document keeps them for its reports."""

import re
from collections.abc import Sequence
from dataclasses import replace

from goscl_gui.document.document import Document

_QUOTATION = re.compile("(?P<column>[Cc]olumn )?“(?P<text>.*?)”", re.DOTALL)


def with_notes(document: Document, notes: Sequence[str]) -> Document:
    """Add notes, and blank whatever they quote, which may be a row or an object's name, unless it names a column."""
    if not notes:
        return document
    names = {column.name for column in document.table.columns}

    def blanked(quoted: re.Match[str]) -> str:
        return quoted[0] if quoted["column"] or quoted["text"] in names else "“…”"

    kept = (*document.reading_notes, *(_QUOTATION.sub(blanked, note) for note in notes))
    return replace(document, reading_notes=tuple(dict.fromkeys(map(str, kept))))
