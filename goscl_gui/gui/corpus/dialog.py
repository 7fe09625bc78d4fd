"""The Import Documents dialog."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QProgressBar,
    QSpinBox,
    QVBoxLayout,
)

from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.document.reading_notes import with_notes
from goscl_gui.gui.corpus.histogram import BARS, WeightHistogram
from goscl_gui.gui.fields.last_values import remember
from goscl_gui.gui.fields.number_boxes import ShareBox
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import Job
from goscl_gui.gui.widgets.controls import Chooser, button, dialog_buttons, size_dialog
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_open, ask_folder
from goscl_gui.gui.widgets.questions import explained
from goscl_gui.gui.widgets.text import WrappedText, named, plain_label
from goscl_gui.model.limits import MAX_ATTRIBUTES
from goscl_gui.sources.corpus.documents_to_table import (
    MAX_VALUES,
    TERMS_PER_DOCUMENT,
    Collection,
    Weighing,
    read_collection,
    weigh,
)
from goscl_gui.sources.corpus.language import ENGLISH, LANGUAGES, stop_words_in, usual_stop_words
from goscl_gui.sources.corpus.text_files import ARCHIVE_SUFFIXES
from goscl_gui.sources.corpus.texts import ABOUT_LEVELS

_JOB = "documents"
_STOP_WORDS_JOB = "stop words"
_PAUSE_MS = 700
_INVITATION = "Choose a folder or an archive of text files. Each file becomes an object, and each term an attribute."


class _Sparseness(ShareBox):
    def __init__(self) -> None:
        super().__init__(decimals=6, minimum=0, maximum=0.999999)
        self.setSpecialValueText(f"Automatic: {TERMS_PER_DOCUMENT} terms per document")
        self.automatic = 0.99

    def stepBy(self, steps: int) -> None:
        # What matters is the share of cells that are not 0, and that varies by factors.
        self.setValue(1 - (1 - (self.value() or self.automatic)) * 0.8**steps)
        self.selectAll()

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 6)


class DocumentsDialog(QDialog):
    """The dialog that makes a table of terms from a collection of documents."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setWindowTitle("Import Documents")
        self._window = window
        self._jobs = window.jobs
        self._collection: Collection | None = None
        self._path: Path | None = None
        self._source = plain_label(_INVITATION)
        top = QHBoxLayout()
        top.addWidget(self._source, 1)
        top.addWidget(button("&Folder…", self._ask_folder))
        top.addWidget(button("&Archive…", self._ask_archive))

        self._terms = QSpinBox(minimum=0, maximum=MAX_ATTRIBUTES, singleStep=100)
        self._terms.setSpecialValueText("Automatic")
        self._terms.setToolTip("The terms that are found in most documents are kept.")
        self._sparseness = _Sparseness()
        self._values = QSpinBox(minimum=2, maximum=MAX_VALUES, value=5)
        self._sparseness.setToolTip("The share of cells that are 0. The sparser the table, the smaller its lattice.")
        self._values.setToolTip("The levels of each term, 0 among them. Two give crosses.")
        self._language = ENGLISH
        self._languages = Chooser("Language", self._choose_language)
        self._languages.offer({language: language.capitalize() for language in LANGUAGES}, ENGLISH)
        self._languages.setToolTip("It decides which words are forms of one term, and the usual stop words.")
        self._stop_words = WrappedText("Stop words")
        self._stop_words.setToolTip("These words are dropped. Add or delete some, with spaces between them.")
        self._stop_words.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self._typing = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._typing.timeout.connect(self._count)
        self._stop_words.textChanged.connect(self._await_pause)
        form = QFormLayout()
        form.addRow("&Language", self._languages)
        form.addRow("Stop &words", self._stop_words)
        for title, field in (("&Terms", self._terms), ("&Sparseness", self._sparseness), ("&Values", self._values)):
            form.addRow(title, named(field, title.replace("&", "")))
            field.valueChanged.connect(self._weigh)

        self.histogram = WeightHistogram()
        self._result = named(plain_label(), "Result")
        self._result.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._result.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._bar = named(QProgressBar(textVisible=False), "Progress of reading")
        self._bar.hide()
        buttons, self._import = dialog_buttons(self, "Import")
        self._import.setEnabled(False)
        bottom = QHBoxLayout()
        bottom.addWidget(self._bar, 1)
        bottom.addWidget(buttons)
        column = QVBoxLayout(self)
        column.addLayout(top)
        column.addLayout(form)
        column.addWidget(self.histogram, 1)
        column.addWidget(self._result)
        column.addWidget(plain_label(ABOUT_LEVELS, muted=True))
        column.addLayout(bottom)
        size_dialog(self, 680, 620)

        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._follow_reading)
        self.finished.connect(self._stop)
        self.accepted.connect(self._open)
        self._choose_language(ENGLISH)
        remember(self, self._languages, self._terms, self._sparseness, self._values)

    def read(self, source: Path) -> None:
        self._title = source.name
        self._path = source
        self._source.setText(source.name)
        self._count()

    def _choose_language(self, language: str) -> None:
        def show(words: list[str]) -> None:
            self._stop_words.setPlainText(" ".join(words))
            self._count()

        self._language = language
        self._forget()
        self._jobs.start(_STOP_WORDS_JOB, lambda job: sorted(usual_stop_words(language)), show)

    def _await_pause(self) -> None:
        self._forget()
        self._typing.start()

    def _forget(self) -> None:
        """Drop the counts, which were made with other words or of other files."""
        self._typing.stop()
        self._jobs.drop(_JOB)
        self._collection = None
        self._import.setEnabled(False)
        self.histogram.show_weights([], [])

    def _stop(self) -> None:
        self._typing.stop()
        for job in (_JOB, _STOP_WORDS_JOB):
            self._jobs.drop(job)

    def _count(self) -> None:
        self._forget()
        source = self._path
        if source is None or _STOP_WORDS_JOB in self._jobs.running:
            return
        self._result.setText("Reading…")
        language = self._language
        stop_words = stop_words_in(self._stop_words.toPlainText())

        def work(job: Job) -> Collection:
            return read_collection(
                source, None, lambda share: job.report(fraction=share), language, stop_words, keep_texts=True
            )

        self._jobs.start(_JOB, work, self._keep, self._fail)
        self._timer.start()

    def _ask_folder(self) -> None:
        ask_folder(self, "Folder of Documents", self.read)

    def _ask_archive(self) -> None:
        filters = {"Archives": ARCHIVE_SUFFIXES, "All files": ()}
        ask_file_to_open(self, "Archive of Documents", filters, lambda path, kind: self.read(path))

    def _follow_reading(self) -> None:
        job = self._jobs.running.get(_JOB) if self._collection is None else None
        self._bar.setVisible(job is not None)
        if job is None:
            self._timer.stop()
        else:
            self._bar.setValue(round(100 * (job.fraction or 0)))

    def _keep(self, collection: Collection) -> None:
        self._collection = collection
        self._terms.setSpecialValueText(f"Automatic: {collection.usual_terms:,} of {len(collection.terms):,}")
        self._follow_reading()
        self._weigh()

    def _weigh(self) -> None:
        if (collection := self._collection) is None:
            return
        choices = self._terms.value() or None, self._sparseness.value() or None, self._values.value()

        def work(job: Job) -> tuple[Weighing, list[int], str, float]:
            weighing = weigh(collection, *choices)
            more = " …" if choices[2] > 10 else ""
            cuts = f"Levels begin at {', '.join(f'{cut:.3f}' for cut in weighing.cuts[:9])}{more}."
            text = f"{weighing.sentence()}\n{' '.join((cuts, *weighing.notes))}"
            return weighing, weighing.histogram(BARS).tolist(), text, weighing.sparseness

        self._jobs.start(_JOB, work, lambda found: self._show(*found), self._fail)
        self._choices = choices

    def _show(self, weighing: Weighing, counts: list[int], text: str, sparseness: float) -> None:
        self._sparseness.automatic = sparseness
        self.histogram.show_weights(counts, weighing.cuts.tolist())
        self._result.setText(text)
        self._import.setEnabled(True)

    def _fail(self, error: Exception) -> None:
        self._import.setEnabled(False)
        self._result.setText(explained(self._window, error))

    def _open(self) -> None:
        # The weighing on show may be a keystroke behind the fields, so it is made again.
        collection = self._collection
        choices = self._choices
        title = self._title
        assert collection is not None

        def make(job: Job) -> Opened:
            weighing = weigh(collection, *choices)
            document = with_notes(Document(weighing.table()), (*collection.notes, *weighing.notes))
            return Opened(document, title, notes=collection.notes)

        self._window.open_with("Importing documents", make)
