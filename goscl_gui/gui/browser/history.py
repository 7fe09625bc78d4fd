"""Back, forward, and the breadcrumb path of the concepts visited."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from goscl_gui.document.names import concept_named
from goscl_gui.document.trail import Trail, Visit
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import sized
from goscl_gui.gui.widgets.text import ELIDE, menu_text, one_line, tooltip
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context

_CRUMBS = 8
_CRUMB_WIDTH = 190


class _Return(NamedTuple):
    """A step back or forward, whose concept a job has found."""

    visits: list[Visit]
    place: int
    concept: Concept


class History(QWidget):
    """The Back and Forward buttons, and the breadcrumbs."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._store = window.store
        self.trail = Trail()
        self._returns: list[_Return] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        self.crumbs = [QToolButton(autoRaise=True) for _ in range(_CRUMBS)]
        for number, crumb in enumerate(self.crumbs):
            crumb.clicked.connect(lambda _=False, by=number + 1 - _CRUMBS: self._step(by))
            crumb.hide()
            row.addWidget(crumb)
        row.addStretch()

        def can_step(by: int) -> bool:
            return 0 <= self.trail.place + by < len(self.trail.visits)

        for id, by, keys in (("back", -1, "Alt+Left"), ("forward", 1, "Alt+Right")):
            spec = ActionSpec(
                id,
                id.title(),
                "Lattice",
                311 + by,
                partial(self._step, by),
                (keys,),
                icon=id,
                enabled=partial(can_step, by),
            )
            window.commands.add(spec)
        self._refresh_actions = window.commands.refresh
        self._store.opened.connect(self._forget)
        self._store.selection_changed.connect(self._note)
        self._store.sought.connect(self._note)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def sizeHint(self) -> QSize:
        return QSize(0, self.crumbs[0].sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_crumbs()

    def _forget(self) -> None:
        self.trail = Trail()
        self._returns = []
        self._lay_crumbs()

    def _note(self) -> None:
        if len(self._store.selection) == 1:
            (concept,) = self._store.selection
            step = self._returns[-1] if self._returns else None
            # A visit made while the step was under way has renumbered the others. The step is then a new visit.
            if step and step.concept == concept and step.visits is self.trail.visits:
                self.trail.return_to(step.place, concept)
            self._returns.clear()
            focus = self._store.shown.focus
            self.trail.visit(concept, None if focus is None else focus.path.conditions)
            self._lay_crumbs()
            self._refresh_actions()

    def _step(self, by: int) -> None:
        place = self.trail.place + by
        visits = self.trail.visits
        name = visits[place].name
        returns = self._returns

        def find(context: Context) -> Concept:
            concept = concept_named(context, name)
            returns.append(_Return(visits, place, concept))
            return concept

        self._store.go_to(find, path=visits[place].path)

    def _lay_crumbs(self) -> None:
        """Show the latest visits, as many as fit."""
        room = self.width()
        place = self.trail.place
        for crumb in reversed(self.crumbs):
            if place >= 0:
                visit = self.trail.visits[place]
                width = max(sized(_CRUMB_WIDTH), 0 if place < self.trail.place else room // 2)
                title = self.fontMetrics().elidedText(one_line(visit.title), ELIDE, width)
                crumb.setText(f"{menu_text(title)}  ›" if place < self.trail.place else menu_text(title))
                crumb.setToolTip(tooltip(visit.summary))
                room -= crumb.sizeHint().width()
            crumb.setVisible(place >= 0 and room >= 0)
            place -= 1
