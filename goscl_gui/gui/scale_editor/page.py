"""What every page of the scale editor has."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from goscl_gui.document.scale_aids.cut_advice import Advice
from goscl_gui.gui.state.jobs import Jobs
from goscl_gui.model.cells.known import KnownCells
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.model.scales.scale import Scale

Draft = Callable[[], Scale]
"""Makes a scale, which may take time, or raises InputError. It runs in a job, and so touches no widget."""


class PageSupplies(NamedTuple):
    """What a page may need beside its scale."""

    jobs: Jobs
    numbers: Numbers | None
    """The column's numbers, if the scale reads any."""
    cells: KnownCells
    advice: Advice | None = None


class Page(QWidget):
    """The settings of one kind of scale. As it stands, it serves a kind that has none."""

    changed = Signal()
    """The `draft` is now another."""
    respelled = Signal(object)
    """The notation in which the cells should be read instead. The page is then made anew."""
    is_wide = False
    """Whether it needs most of the dialog, which otherwise goes to the list of conditions."""
    is_tuned = False
    """Whether its cuts were chosen with the outcome in view, and not by a recipe that ignores it."""

    def __init__(self, scale: Scale, supplies: PageSupplies) -> None:
        super().__init__()
        self._first_scale = scale

    def draft(self) -> Draft:
        """Read the controls, and return what makes their scale."""
        scale = self._first_scale
        return lambda: scale
