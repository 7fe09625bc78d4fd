"""The toolbar's Outcome button, and the actions that choose the outcome."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from goscl_gui.analysis.outcomes.offers import column_offers, typed_offer
from goscl_gui.analysis.outcomes.outcome import CATEGORIES, MEAN, Kind
from goscl_gui.analysis.outcomes.target import Target
from goscl_gui.document.edits.outcome import set_outcome, with_column_as_outcome, with_other_reading
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.column_dialog import ColumnDialog
from goscl_gui.gui.widgets.questions import present
from goscl_gui.gui.widgets.text import menu_text, named, one_line, tooltip
from goscl_gui.wording import cut_short

_MOST_IN_MENU = 30
"""The columns of a wider table are only in the dialog."""
_LONGEST_NAME = 18
_LONGEST_ENTRY = 60
_ABOUT = "The one column or condition that you care about. Every concept shows its rate, mean or commonest value."


def install(window: Window) -> None:
    """Add the Outcome button and its actions to the window."""
    store = window.store

    def choose(target: Target | None) -> None:
        store.edit("Change Outcome", lambda document: set_outcome(document, target))

    def kind() -> Kind | None:
        target = store.document.outcome
        return None if target is None else target.kind

    def ask() -> None:
        present(ColumnDialog(window, "Choose the Outcome", column_offers, choose, typed_offer))

    window.commands.add(
        ActionSpec("outcome.choose", "Choose &Outcome…", "Table/Outcome", 4, lambda: store.when_drawn(ask), tip=_ABOUT),
        ActionSpec(
            "outcome.categories",
            "As &Categories",
            "Table/Outcome",
            5,
            lambda: store.edit_in_job("Change Outcome", with_other_reading),
            tip="Its numbers are codes: show the commonest one, and not their mean",
            enabled=lambda: kind() in (MEAN, CATEGORIES),
            checked=lambda: kind() == CATEGORIES,
        ),
        ActionSpec(
            "outcome.none",
            "&No Outcome",
            "Table/Outcome",
            5,
            partial(choose, None),
            tip="Let the outcome's column give conditions again",
            enabled=lambda: store.document.outcome is not None,
        ),
    )
    window.commands.add_tool(_OutcomeButton(window), 400)


def use_as_outcome(window: Window, column_id: int) -> None:
    """Make a whole column the outcome."""
    window.store.edit_in_job("Change Outcome", lambda document: with_column_as_outcome(document, column_id))


class _OutcomeButton(QToolButton):
    """Names the outcome, and opens a menu of the columns."""

    def __init__(self, window: Window) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._window = window
        self._menu = QMenu(self)
        named(self, "Outcome")
        self.setText("Outcome")
        self.setToolTip(tooltip(_ABOUT))
        self.setMenu(self._menu)
        self._menu.aboutToShow.connect(self._list_columns)
        window.store.context_changed.connect(self._follow)

    def _follow(self) -> None:
        shown = self._window.store.shown
        outcome = shown.outcome
        if outcome is not None:
            self.setText(f"Outcome: {menu_text(cut_short(one_line(outcome.name), _LONGEST_NAME))}")
            self.setToolTip(tooltip(f"{outcome.title}. Its column gives no conditions while it is the outcome."))
        elif shown.document.outcome is not None:
            self.setText("Outcome: ⚠")
            self.setToolTip(tooltip("The cells of the outcome's column no longer suit it. Choose it again."))
        else:
            self.setText("Outcome")
            self.setToolTip(tooltip(_ABOUT))

    def _list_columns(self) -> None:
        document = self._window.store.document
        commands = self._window.commands
        self._menu.clear()
        columns = document.table.columns
        for column in columns if len(columns) <= _MOST_IN_MENU else ():
            action = self._menu.addAction(menu_text(cut_short(one_line(column.name), _LONGEST_ENTRY)))
            action.setCheckable(True)
            action.setChecked(document.outcome is not None and document.outcome.column == column.id)
            action.triggered.connect(lambda _=False, id=column.id: use_as_outcome(self._window, id))
        self._menu.addSeparator()
        self._menu.addActions([commands[f"outcome.{id}"] for id in ("choose", "categories", "none")])
