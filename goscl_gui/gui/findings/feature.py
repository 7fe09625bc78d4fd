"""The Findings tab, and the actions that hand findings on."""

from goscl_gui.gui.findings.report_dialog import ReportDialog, WordsDialog
from goscl_gui.gui.findings.tab import FindingsTab
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.questions import present


def install(window: Window) -> None:
    """Add the Findings tab, the report, and the dialog for a title and the objects' name."""
    store = window.store
    tab = FindingsTab(window)
    window.add_tab(tab, "Findings")
    window.commands.add(
        ActionSpec(
            "export.report",
            "Export Report…",
            "File/Export",
            205,
            lambda: store.when_edited(lambda: present(ReportDialog(window))),
            tip="Save one web page with the findings, a figure, your notes and how the table was read",
        ),
        ActionSpec(
            "words",
            "Title and Words…",
            "Edit",
            900,
            lambda: store.when_edited(lambda: present(WordsDialog(window))),
            tip="Give exports a title, and say what the objects are called",
        ),
    )
