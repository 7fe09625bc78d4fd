"""The import preview's controls for the file as a whole."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSpinBox, QWidget

from goscl_gui.document.import_preview import Choices, Preview, marks_of
from goscl_gui.gui.widgets.controls import Chooser, check_box
from goscl_gui.gui.widgets.text import named
from goscl_gui.sources.formats.delimited import SEPARATORS
from goscl_gui.sources.formats.registry import READABLE

Revise = Callable[[Callable[[Choices], Choices]], object]

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Western (Windows-1252)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1253": "Greek (Windows-1253)",
    "windows-1254": "Turkish (Windows-1254)",
    "windows-1255": "Hebrew (Windows-1255)",
    "windows-1256": "Arabic (Windows-1256)",
    "windows-1257": "Baltic (Windows-1257)",
    "iso-8859-2": "Central European (ISO-8859-2)",
    "mac-roman": "Mac Roman",
    "cp850": "DOS (850)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean (949)",
}


class FileOptions(QWidget):
    """The preview's controls for how the file is read."""

    def __init__(self, revise: Revise) -> None:
        super().__init__()

        def option(name: str) -> Callable[[object], object]:
            return lambda value: revise(lambda choices: choices.reading(**{name: value}))

        self._format = Chooser("Format", option("format"), 16)
        self._separator = Chooser("Separator", option("separator"))
        self._encoding = Chooser("Encoding", option("encoding"))
        self._sheet = Chooser("Sheet", option("sheet"))
        self._names = Chooser("Object names", lambda column: revise(lambda choices: choices.naming(column)))
        self._skip = named(QSpinBox(maximum=999), "Title rows")
        self._skip.valueChanged.connect(option("skip"))
        self._header = check_box("First row names the &columns")
        self._header.clicked.connect(lambda: option("header")(self._header.isChecked()))
        self._verbatim = check_box("&Keep every row and spelling")
        self._verbatim.setToolTip("Skip no totals or footers, and merge no spellings")
        self._verbatim.clicked.connect(lambda: option("verbatim")(self._verbatim.isChecked() or None))
        self._missing = named(QLineEdit(placeholderText="Only empty cells"), "Missing values")
        self._missing.setToolTip("Besides the empty cell, the cells that mean “not known”, with commas between them")
        self._missing.textEdited.connect(lambda marks: revise(lambda choices: choices.marking_missing(marks)))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        self._labels: dict[QWidget, QLabel] = {}
        for row, column, text, control in (
            (0, 0, "&Format", self._format),
            (0, 1, "Se&parator", self._separator),
            (0, 1, "S&heet", self._sheet),
            (0, 2, "&Encoding", self._encoding),
            (1, 0, "Object &names", self._names),
            (1, 1, "&Missing values", self._missing),
            (1, 2, "&Title rows", self._skip),
        ):
            label = self._labels[control] = QLabel(text, indent=12 if column else 0)
            label.setBuddy(control)
            grid.addWidget(label, row, 2 * column)
            grid.addWidget(control, row, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 1)
        grid.addWidget(self._header, 1, 6)
        grid.addWidget(self._verbatim, 0, 6)
        controls = list(self._labels)
        controls.insert(controls.index(self._names), self._verbatim)
        controls.append(self._header)
        for before, after in pairwise(controls):
            self.setTabOrder(before, after)

    def show_choices(self, choices: Choices, preview: Preview | None) -> None:
        """Show what was understood or, where the file could not be read, what was asked for."""
        options = choices.options
        reading = preview.reading if preview else None
        layout = reading.cells.layout if reading else None
        sheets = layout.sheets if layout else ()
        encoding = ((reading.encoding if reading else options.encoding) or "").lower() or None
        self._format.offer({f.name: f.title for f in READABLE}, reading.format if reading else options.format)
        separators = {mark: name.capitalize() for mark, name in SEPARATORS.items()}
        self._separator.offer(separators, layout.separator if layout else options.separator)
        self._encoding.offer(_ENCODINGS, "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding)
        self._encoding.setEnabled(reading is None or encoding is not None)
        if reading is not None:
            self._sheet.offer({name: name for name in sheets}, layout.sheet if layout else None)
        for control, shown in ((self._sheet, self._sheet.count() > 0), (self._separator, self._sheet.count() == 0)):
            control.setVisible(shown)
            self._labels[control].setVisible(shown)
        for other in (self._separator, self._skip, self._header, self._verbatim, self._names, self._missing):
            other.setEnabled(reading is None or layout is not None)
        self._header.setChecked(layout.header if layout else options.header is not False)
        self._verbatim.setChecked(bool(options.verbatim))
        with QSignalBlocker(self._skip):
            self._skip.setValue(layout.skip if layout else options.skip or 0)
        if preview is not None:
            self._names.offer({"": "Row numbers"} | {name: name for name in preview.name_columns}, preview.name_column)
            if not self._missing.hasFocus():
                self._missing.setText(marks_of(preview.table))
