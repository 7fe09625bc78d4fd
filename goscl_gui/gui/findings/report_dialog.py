"""Asking for a report's title, figure and words, and writing it."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit

from goscl_gui.api.document_pictures import draw_opened
from goscl_gui.diagram.style import LONGEST_NOUN, LONGEST_TITLE
from goscl_gui.diagram.views.view import FINDINGS
from goscl_gui.document.edits.appearance import with_words
from goscl_gui.document.open_document import Opened
from goscl_gui.gui.fields.last_values import remember
from goscl_gui.gui.findings.tab import findings_of
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import check_box, dialog_buttons, sized
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.render.export.page import Page
from goscl_gui.wording import OBJECTS

_ABOUT = (
    "One web page that needs no network, with the findings, the figure, your bookmarks' notes and how the table "
    "was read. It holds none of the table's rows."
)


class WordsDialog(QDialog):
    """The dialog that gives exports a title, and the objects a name."""

    def __init__(self, window: Window, caption: str = "Title and Words", verb: str = "OK") -> None:
        super().__init__(window)
        self.setWindowTitle(caption)
        self.setMinimumWidth(sized(460))
        self._window = window
        style = window.store.document.style
        self._title = named(QLineEdit(style.title, maxLength=LONGEST_TITLE), "Title")
        self._title.setToolTip("It stands above every export, and is saved with the project")
        self._noun = named(QLineEdit(maxLength=LONGEST_NOUN, placeholderText=OBJECTS), "The rows are")
        self._noun.setText("" if style.noun == OBJECTS else style.noun)
        self._noun.setToolTip("What the objects are called, in the plural: passengers, penguins, baskets")
        self._form = QFormLayout(self)
        self._form.addRow("&Title", self._title)
        self._form.addRow("The &rows are", self._noun)
        self._add_rows()
        buttons, _ = dialog_buttons(self, verb)
        self._form.addRow(buttons)
        self.accepted.connect(self._apply)

    def _add_rows(self) -> None:
        """Add whatever stands between the words and the buttons."""

    def _apply(self) -> None:
        title = self._title.text()
        noun = self._noun.text()
        self._window.store.edit("Change Title and Words", lambda document: with_words(document, title, noun))


class ReportDialog(WordsDialog):
    """The dialog that exports a report."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, "Export Report", "&Export…")

    def _add_rows(self) -> None:
        self._figure = named(QComboBox(), "Figure")
        self._figure.addItem("The findings", FINDINGS)
        self._figure.addItem("The diagram as it is shown", None)
        self._names = check_box("List the &names of those in each group")
        self._form.addRow("&Figure", self._figure)
        self._form.addRow("", self._names)
        self._form.addRow(plain_label(_ABOUT, muted=True))
        remember(self, self._figure)

    def _apply(self) -> None:
        super()._apply()
        window = self._window
        store = window.store
        view = self._figure.currentData()
        names = self._names.isChecked()

        def write(path: Path) -> None:
            shown = store.shown
            opened = Opened(shown.document, store.title, lattice=store.lattice)

            def work(job: Job) -> None:
                # The report then finds this search done.
                findings_of(shown, job)
                draw_opened(opened, path, Page(), view=view, names=names, earlier=shown)

            window.export("the report", path, work)

        def chosen(path: Path, kind: str) -> None:
            store.when_drawn(lambda: write(path))

        name = f"{Path(store.title).stem or 'table'} report"
        ask_file_to_write(window, "Export Report", {"Web page": (".html",)}, name, chosen)
