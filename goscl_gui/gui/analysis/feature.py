"""The Concepts and Rules tabs, and the panel for relevance feedback."""

from PySide6.QtCore import Qt

from goscl_gui.gui.analysis.concepts import ConceptsTab
from goscl_gui.gui.analysis.feedback import FeedbackPanel
from goscl_gui.gui.analysis.rules import RulesTab
from goscl_gui.gui.lists.objects import ObjectsView
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window


def install(window: Window) -> None:
    """Add the Concepts and Rules tabs and the Similar panel to the window."""
    rules = RulesTab(window)
    panel = FeedbackPanel(window)
    window.add_tab(ConceptsTab(window), "Concepts")
    window.add_tab(rules, "Rules")
    dock = window.add_dock(panel, "Similar", Qt.DockWidgetArea.RightDockWidgetArea, shown=False)

    def find_similar() -> None:
        focus = window.focusWidget()
        listing = focus.parentWidget() if isinstance(focus, RowsView) else None
        rows = listing.selected_places()[:2].tolist() if isinstance(listing, ObjectsView) else []
        dock.bring_up()
        panel.start(rows[0] if len(rows) == 1 else None)

    window.commands.add(
        ActionSpec(
            "feedback",
            "Find Similar Objects",
            "Tools",
            500,
            find_similar,
            ("Ctrl+Shift+F",),
            "Rank the objects that are like the selected concept, or like one that you name",
        ),
        ActionSpec(
            "rules",
            "Find Rules",
            "Tools",
            510,
            window.commands["tab.rules"].trigger,
            tip="List the implications, or the conditions that single out one value",
        ),
        ActionSpec("export.rules", "Export Rules…", "File/Export", 260, rules.export, enabled=lambda: rules.listed),
    )
