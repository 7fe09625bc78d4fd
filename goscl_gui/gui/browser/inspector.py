"""The Concept panel: all about the selected concept, or about the top while none is selected."""

from functools import partial
from math import inf

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from goscl_gui.analysis.stability import stability_of
from goscl_gui.gui.browser.columns import ColumnsPage
from goscl_gui.gui.browser.neighbours import NeighboursPage
from goscl_gui.gui.lists.objects import ObjectsView
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.glossary import ABOUT_STABILITY, as_header, gloss
from goscl_gui.gui.widgets.text import Paragraphs, menu_text, plain_label, tooltip
from goscl_gui.model.concept import Concept
from goscl_gui.wording import counted_as, cut_short, percent

_MOST_LINES = 7
_LONGEST_TAB = 11
_MOST_CONDITIONS = 500


class _ObjectsPage(ObjectsView):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Objects", "No row meets all of these conditions.")
        self.layout().setContentsMargins(0, 6, 0, 0)  # type: ignore[union-attr]
        tip = "Go to the smallest concept that holds the selected rows"
        self.add_button(button("Their Concept", self._join, tip))
        self.view.activated.connect(self._join)

    def inspect(self, concept: Concept) -> None:
        table = self._window.store.shown.table
        self._window.jobs.start(
            "Objects", lambda job: concept.rows, partial(self.show_rows, table), needs=FIRST_PICTURE
        )

    def _join(self) -> None:
        if len(self.places):
            context = self._window.store.context
            places = self.selected_places()
            self._window.store.go_to(lambda now: context.concept_of_rows(places))


class Inspector(QWidget):
    """The panel that describes the selected concept."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self.heading = plain_label(bold=True, scale=1.15)
        self.figure = plain_label()
        self.figure.hide()
        self.remark = plain_label(muted=True)
        self.conditions = Paragraphs("Conditions", _MOST_LINES)
        self.conditions.document().setDocumentMargin(0)
        self.neighbours = NeighboursPage(window)
        self.objects = _ObjectsPage(window)
        self.columns = ColumnsPage(window)
        self.pages = QTabWidget(documentMode=True)
        self.pages.tabBar().setAccessibleName("Pages of the concept")
        for page, title in ((self.neighbours, "Neighbours"), (self.objects, "Objects"), (self.columns, "Columns")):
            self.pages.addTab(page, title)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 6)
        for widget in (self.heading, self.figure, self.remark, self.conditions):
            column.addWidget(widget)
        column.addWidget(self.pages, 1)
        self._store.context_changed.connect(self._offer_neighbours)
        self._store.shown_changed.connect(self._offer_neighbours)
        self.pages.currentChanged.connect(self._follow)
        self._store.selection_changed.connect(self._follow)
        self._store.context_changed.connect(self._follow)
        self._store.noun_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _offer_neighbours(self) -> None:
        """The Focus view shows them itself. Their page comes back in front when that is left."""
        place = self.pages.indexOf(self.neighbours)
        offered = self._store.shown.focus is None
        if offered != self.pages.isTabVisible(place):
            self.pages.setTabVisible(place, offered)
            if offered:
                self.pages.setCurrentIndex(place)

    def _follow(self) -> None:
        if not self._store.is_open or not self.isVisible():
            return
        selected = self._store.selected
        jobs = self._window.jobs
        concept = selected or self._store.context.top
        noun = self._store.noun
        total = len(self._store.context.objects)
        part = f"{concept.support:,} of {counted_as(total, noun)} ({percent(concept.support / max(total, 1))})"
        self.heading.setText(f"All {total:,} {noun}" if concept.support == total != 1 else part)
        jobs.start(
            "conditions", lambda job: "\n".join(_lines(concept, noun)), self._show_conditions, needs=FIRST_PICTURE
        )
        self._show_outcome(concept)
        self.pages.setTabText(self.pages.indexOf(self.objects), menu_text(cut_short(as_header(noun), _LONGEST_TAB)))
        jobs.drop("stability")
        several = len(self._store.selection)
        self.remark.setToolTip(tooltip(ABOUT_STABILITY) if several == 1 else "")
        if several > 1:
            self.remark.setText(
                f"The last of {several:,} selected. The Go menu leads to what they share, and to their overlap."
            )
        elif selected is None:
            self.remark.setText("Click a node, or a row below, to see its concept.")
        else:
            self.remark.setText(" ")
            jobs.start("stability", lambda job: _stability(selected, noun), self.remark.setText)
        page = (self.neighbours, self.objects, self.columns)[self.pages.currentIndex()]
        self.setFocusProxy(page)
        page.inspect(concept)

    def _show_conditions(self, text: str) -> None:
        self.conditions.show_text(text)
        self.conditions.setToolTip(tooltip(f"All that they have in common (the intent). {gloss(text)}"))

    def _show_outcome(self, concept: Concept) -> None:
        outcome = self._store.shown.outcome
        jobs = self._window.jobs
        self.figure.setVisible(outcome is not None)
        if outcome is None:
            jobs.drop("outcome")
        else:
            jobs.start("outcome", lambda job: outcome.of_rows(concept.rows).sentence(), self.figure.setText)


def _lines(concept: Concept, noun: str) -> list[str]:
    if concept.support == 0:
        return [f"Every condition at once, which none of the {noun} meets"]
    phrases = concept.phrases
    rest = len(phrases) - _MOST_CONDITIONS
    if rest > 0:
        return [*phrases[:_MOST_CONDITIONS], f"and {rest:,} more"]
    return phrases or ["No condition holds for them all"]


def _stability(concept: Concept, noun: str) -> str:
    stability = stability_of(concept)
    if stability.low == inf:
        return f"No loss of {noun} would change it: stability ∞ (σ = 1)"
    margin = counted_as(max(round(stability.low), 1), noun)
    return f"Losing about {margin} would change it: stability {stability.describe_with_sigma()}"
