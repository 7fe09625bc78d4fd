"""Back, forward, and the list of the concepts visited."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from goscl_gui.document.names import concept_named
from goscl_gui.document.trail import Trail, Visit
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.text import menu_text, one_line
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.wording import cut_short

_MOST_LISTED = 12
_LONGEST_ENTRY = 70


class _Return(NamedTuple):
    """A step back or forward, whose concept a job has found."""

    visits: list[Visit]
    place: int
    concept: Concept


class History(QObject):
    """Back and Forward. Held down or right-clicked, their buttons list the visits in their direction."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._store = window.store
        self.trail = Trail()
        self._returns: list[_Return] = []

        for id, by, keys in (("back", -1, "Alt+Left"), ("forward", 1, "Alt+Right")):
            spec = ActionSpec(
                id,
                id.title(),
                "Go",
                1 + by,
                partial(self._step, by),
                (keys,),
                tip=f"{id.title()}; hold the button down for a list",
                icon=id,
                toolbar=201 + by,
                enabled=partial(self._can_step, by),
            )
            window.commands.add(spec)
            window.commands[id].setPriority(QAction.Priority.LowPriority)
            self._give_list(window.toolbar.widgetForAction(window.commands[id]), by)
        self._refresh_actions = window.commands.refresh
        self._store.opened.connect(self._forget)
        self._store.selection_changed.connect(self._note)
        self._store.sought.connect(self._note)

    def _give_list(self, button: QWidget, direction: int) -> None:
        assert isinstance(button, QToolButton)
        menu = QMenu(button)
        menu.aboutToShow.connect(partial(self._list_visits, menu, direction))
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.DelayedPopup)
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.customContextMenuRequested.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))

    def _list_visits(self, menu: QMenu, direction: int) -> None:
        menu.clear()
        for steps in range(1, _MOST_LISTED + 1):
            by = steps * direction
            if self._can_step(by):
                title = cut_short(one_line(self.trail.visits[self.trail.place + by].title), _LONGEST_ENTRY)
                menu.addAction(menu_text(title)).triggered.connect(lambda _=False, by=by: self._step(by))

    def _can_step(self, by: int) -> bool:
        return 0 <= self.trail.place + by < len(self.trail.visits)

    def _forget(self) -> None:
        self.trail = Trail()
        self._returns = []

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
