"""How the rows of a list come out: onto the clipboard, or into a file."""

import re
from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import Protocol

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from goscl_gui.errors import LimitError
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.sources.list_files import LIST_FORMATS, Cell, Listing, check_length, rounded, tabbed, write_list
from goscl_gui.wording import counted

Lister = Callable[[], Listing]
"""Makes a list in a job, and so touches no widget."""

_SHOWN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,2}(,?\d{3}){0,4})(\.\d+)?%?")


class Output(Protocol):
    """What a view of rows asks to copy or to export some of them."""

    def copy(self, rows: Indices) -> None: ...

    def export(self, rows: Indices) -> None: ...


class ListOutput:
    """Copies and exports a view's rows, each of which is a `noun`, in jobs.

    `source` is given some rows, and at once takes hold of what they show, since the view may change meanwhile.
    """

    def __init__(self, view: QWidget, noun: str, source: Callable[[Indices], Lister]) -> None:
        self._view = view
        self._noun = noun
        self._source = source

    def copy(self, rows: Indices) -> None:
        """Put a header and these rows on the clipboard."""
        window = self._window()
        lister = self._source(rows)

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            window.say(f"Copied {counted(len(rows), self._noun)}.")

        window.jobs.start("copy rows", lambda job: tabbed(lister(), len(rows)), done, text="Copying")

    def export(self, rows: Indices) -> None:
        """Ask for a file, and write these rows to it."""
        window = self._window()
        try:
            check_length(len(rows))
        except LimitError as error:
            window.show_error(error)
            return
        lister = self._source(rows)

        def write(path: Path, kind: str) -> None:
            maths = window.store.is_open and window.store.document.style.maths
            window.export(counted(len(rows), self._noun), path, lambda job: write_list(path, lister(), has_maths=maths))

        name = self._view.accessibleName()
        kinds = {title: (suffix,) for suffix, title in LIST_FORMATS.items()}
        ask_file_to_write(self._view.window(), f"Export {name}", kinds, name.lower(), write)

    def _window(self) -> Window:
        """Find the main window, which the view's dialog, if it is in one, belongs to."""
        widget: QWidget | None = self._view
        while not isinstance(widget, Window):
            assert widget is not None
            widget = widget.parentWidget()
        return widget


def as_shown(
    headers: Sequence[str], cell: Callable[[int, int], str], numeric: Container[int], rows: Indices
) -> Listing:
    """List rows as they are on screen, but with numbers for what the `numeric` columns spell."""

    def cells(row: int) -> list[Cell]:
        texts = [cell(row, column) for column in range(len(headers))]
        return [_number_in(text) if column in numeric else text for column, text in enumerate(texts)]

    return Listing([header.strip() for header in headers], map(cells, rows.tolist()))


def _number_in(text: str) -> Cell:
    """Read a number or a percentage as lists show them. Any other text stays.

    >>> [_number_in(text) for text in ("1,234", "−0.5", "36%", "<1%", "007", "1,5")]
    [1234, -0.5, 0.36, '<1%', '007', '1,5']
    """
    plain = text.replace("−", "-")
    if not _SHOWN_NUMBER.fullmatch(plain):
        return text
    digits = plain.replace(",", "")
    if digits.endswith("%"):
        return rounded(float(digits[:-1]) / 100)
    return float(digits) if "." in digits else int(digits)
