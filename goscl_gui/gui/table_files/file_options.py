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
from goscl_gui.sources.source import Layout

Revise = Callable[[Callable[[Choices], Choices]], object]

_LISTED_COLUMNS = 200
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
    """The preview's controls for the format, the table's place in the file, and the columns that name objects."""

    def __init__(self, revise: Revise) -> None:
        super().__init__()
        self._revise = revise
        self._preview: Preview | None = None

        def option(name: str) -> Callable[[object], object]:
            return lambda value: revise(lambda choices: choices.reading(**{name: value}))

        self._format = Chooser("Format", self._change_format, 16)
        self._separator = Chooser("Separator", option("separator"))
        self._encoding = Chooser("Encoding", option("encoding"))
        self._sheet = Chooser("Sheet", option("sheet"))
        self._names = Chooser("Object names", lambda column: revise(lambda choices: choices.naming(column)))
        self._objects = Chooser("Objects", lambda column: self._group(objects=column))
        self._objects.setToolTip("Rows that agree in this column become one object")
        self._items = Chooser("Items", lambda column: self._group(items=column))
        self._items.setToolTip("Each value of this column becomes an attribute")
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
            (1, 0, "O&bjects", self._objects),
            (1, 1, "&Missing values", self._missing),
            (1, 1, "&Items", self._items),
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

    def _change_format(self, format: str) -> None:
        keep = self._preview.pair if self._preview and format == "pairs" else ()
        self._revise(lambda choices: choices.reading(format=format, keep=keep))

    def _group(self, objects: str | None = None, items: str | None = None) -> None:
        layout = self._preview.reading.cells.layout if self._preview else None
        if layout is not None and layout.pair is not None:
            present_objects, present_items = layout.pair
            keep = (objects or present_objects, items or present_items)
            self._revise(lambda choices: choices.reading(keep=keep))

    def _show_one(self, shown: QWidget, hidden: QWidget) -> None:
        """Of two controls that share a place, show the first."""
        for control in (hidden, shown):
            control.setVisible(control is shown)
            self._labels[control].setVisible(control is shown)

    def _show_names(self, preview: Preview | None, layout: Layout | None) -> None:
        if layout is not None and layout.pair is not None:
            for chooser, column in zip((self._objects, self._items), layout.pair, strict=True):
                chooser.offer({header: header for header in layout.headers[:_LISTED_COLUMNS]}, column)
            self._show_one(self._objects, self._names)
            self._show_one(self._items, self._missing)
            return
        self._show_one(self._names, self._objects)
        self._show_one(self._missing, self._items)
        has_columns = preview is None or (layout is not None and not preview.reading.cells.is_listed)
        for control in (self._names, self._missing):
            control.setEnabled(has_columns)
        if preview is None:
            return
        if has_columns:
            self._names.offer({"": "Row numbers"} | {name: name for name in preview.name_columns}, preview.name_column)
        else:
            self._names.offer({"": "Row numbers" if preview.table.names is None else "As in the file"}, "")
        if not self._missing.hasFocus():
            self._missing.setText(marks_of(preview.table) if has_columns else "")

    def show_choices(self, choices: Choices, preview: Preview | None) -> None:
        """Show what was understood or, where the file could not be read, what was asked for."""
        self._preview = preview or self._preview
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
        if self._sheet.count() > 0:
            self._show_one(self._sheet, self._separator)
        else:
            self._show_one(self._separator, self._sheet)
        for control in (self._separator, self._skip, self._header, self._verbatim):
            control.setEnabled(reading is None or (layout is not None and not layout.is_fixed))
        self._header.setChecked(layout.header if layout else options.header is not False)
        self._verbatim.setChecked(bool(options.verbatim))
        with QSignalBlocker(self._skip):
            self._skip.setValue(layout.skip if layout else options.skip or 0)
        self._show_names(preview, layout)
