"""The text of one document, with some terms marked."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QFont, QPalette, QTextCharFormat, QTextCursor

from goscl_gui.gui.state.jobs import Job, Jobs
from goscl_gui.gui.widgets.text import WrappedText
from goscl_gui.sources.corpus.texts import DocumentTexts

_LONGEST_SHOWN = 30_000
"""Qt lays out all that it is given, in the window's thread."""
_MARK_OPACITY = 0.3

Pieces = list[tuple[str, bool]]
"""A text in pieces, each with whether it is marked."""


def _pieces(texts: DocumentTexts, row: int, terms: Iterable[str]) -> Pieces:
    whole = texts.readable(row)
    text = whole[:_LONGEST_SHOWN]
    pieces = []
    done = 0
    for start, end in texts.places_of(terms, text):
        pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    pieces.append((text[done:], False))
    if len(whole) > len(text):
        pieces.append(
            (f"…\n\n({len(whole) - len(text):,} more letters are not shown. Copy the object to get all.)", False)
        )
    return pieces


class DocumentReader(WrappedText):
    """It is hidden until it has a document to show. `name` is its accessible name, and must differ from any other's."""

    def __init__(self, jobs: Jobs, name: str) -> None:
        super().__init__(name, is_read_only=True)
        self._jobs = jobs
        self._name = name
        self.hide()

    def read(self, texts: DocumentTexts, row: int, find_terms: Callable[[], Iterable[str]]) -> None:
        """Show the document in a row. `find_terms` is called in a job."""

        def work(job: Job) -> Pieces:
            return _pieces(texts, row, find_terms())

        self._jobs.start(self._name, work, self._show)

    def put_away(self) -> None:
        self._jobs.drop(self._name)
        self.clear()
        self.hide()

    def _show(self, pieces: Pieces) -> None:
        colour = self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)
        colour.setAlphaF(_MARK_OPACITY)
        marked = QTextCharFormat()
        marked.setBackground(colour)
        marked.setFontWeight(QFont.Weight.Bold)
        self.clear()
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for text, is_marked in pieces:
            cursor.insertText(text, marked if is_marked else QTextCharFormat())
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.show()
