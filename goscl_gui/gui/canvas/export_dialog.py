"""Exporting and copying the diagram."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
)

from goscl_gui.diagram.composition import compose
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.diagram.scene import MOST_FITTED, Scene
from goscl_gui.diagram.style import LONGEST_TITLE
from goscl_gui.document.edits.appearance import subject_of, with_words
from goscl_gui.document.outputs.report import report_on_document
from goscl_gui.errors import GosclError
from goscl_gui.gui.canvas.stage import Stage
from goscl_gui.gui.fields.last_values import remember
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job
from goscl_gui.gui.widgets.controls import dialog_buttons, sized
from goscl_gui.gui.widgets.file_dialogs import ask_file_to_write
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.render.export.card_sheet import sheet_of
from goscl_gui.render.export.page import (
    MAX_PAGE,
    MOST_POINTS,
    UNITS_PER_INCH,
    USUAL_DPI,
    USUAL_POINTS,
    Page,
    millimetres,
)
from goscl_gui.render.export.png import image_of
from goscl_gui.render.export.registry import FORMATS, export, format_of
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.export.svg import svg_lines
from goscl_gui.render.focus.picture import FocusSubject, focus_sheet
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import INKS

_THEMES = {"light": "Colour", "mono": "Black and white", "dark": "Colour on dark"}
_PREVIEW = QSize(560, 420)
_PREVIEW_JOB = "export preview"
_ABOUT_DATA = "Nodes with their places, intents and labels, and the edges."
_ABOUT_REPORT = "The figure with the findings, your bookmarks' notes and how the table was read."
_SMALL_POINTS = 6
_TEXT_FOLLOWS_WIDTH = 5.5
"""The least value of the box for the size of text, which stands for no size of its own."""


class SheetMaker(Protocol):
    """Makes a sheet in a theme, and perhaps of a given width or with another title than the document's."""

    def __call__(self, theme: str, job: Job, width: float | None = None, title: str | None = None) -> Sheet: ...


def sheet_maker(window: Window, stage: Stage) -> SheetMaker:
    """Return a function that makes, in a job and for a theme, the sheet of what the store shows now."""
    shown = window.store.shown
    caption = window.store.caption
    if (focus := shown.focus) is not None:
        folds = window.store.folds
        refinements = cache(lambda: Refinements(focus, shown.outcome))

        def make_focus(theme: str, job: Job, width: float | None = None, title: str | None = None) -> Sheet:
            subject = FocusSubject(refinements(), folds, with_words(shown.document, title).style)
            return focus_sheet(subject, INKS[theme], measuring(), width)

        return make_focus
    before = stage.shown
    printed = stage.printed
    earlier = None if before is None or printed is None else (before, printed.subject)
    scene: Scene | None = printed if before is shown and len(shown.diagram) <= MOST_FITTED else None

    def make(theme: str, job: Job, width: float | None = None, title: str | None = None) -> Sheet:
        nonlocal scene
        measure = measuring()
        scene = scene or compose(subject_of(shown, earlier), measure)
        titled = replace(scene.subject, style=with_words(shown.document, title).style)
        return sheet_of(replace(scene, subject=titled), caption, INKS[theme], measure, width)

    return make


def copy_diagram(window: Window, make: SheetMaker, theme: str = "light", page: Page | None = None) -> None:
    """Put the diagram on the clipboard, as an image and as SVG."""
    size = page or Page()

    def work(job: Job) -> tuple[QImage, bytes]:
        sheet = make(theme, job, size.sheet_width)
        image = image_of(sheet, size.pixels_per_unit(sheet))
        return image, "\n".join(svg_lines(sheet, size.zoom(sheet))).encode()

    def done(made: tuple[QImage, bytes]) -> None:
        data = QMimeData()
        data.setImageData(made[0])
        data.setData("image/svg+xml", made[1])
        QGuiApplication.clipboard().setMimeData(data)
        window.say("The diagram is on the clipboard.")

    window.jobs.start("copy diagram", work, done, text="Copying the diagram", needs=FIRST_PICTURE)


class ExportDialog(QDialog):
    """The dialog that chooses an export's format and size, with a preview."""

    def __init__(self, window: Window, make: SheetMaker) -> None:
        super().__init__(window)
        self.setWindowTitle("Export Diagram")
        self._window = window
        self._make_sheet = make
        self._shown = window.store.shown
        self._sheet: Sheet | None = None
        self._natural_width = 0
        self._preview = named(plain_label("Drawing the preview…", muted=True), "Preview")
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._preview.setFrameShape(QFrame.Shape.StyledPanel)
        self._preview.setFixedSize(_PREVIEW + QSize(16, 16))
        self._title = named(QLineEdit(self._shown.document.style.title, maxLength=LONGEST_TITLE), "Title")
        self._title.setToolTip("It stands above the picture, and is saved with the project")
        self._format = named(QComboBox(), "Format")
        self._theme = named(QComboBox(), "Style")
        for box, choices in (
            (self._format, {suffix: f"{kind.title} ({suffix})" for suffix, kind in FORMATS.items()}),
            (self._theme, _THEMES),
        ):
            for value, text in choices.items():
                box.addItem(text, value)
        self._width = named(QSpinBox(minimum=10, maximum=int(MAX_PAGE), suffix=" mm", singleStep=10), "Width")
        self._text_size = named(QDoubleSpinBox(decimals=1, singleStep=0.5, suffix=" pt"), "Text size")
        self._text_size.setRange(_TEXT_FOLLOWS_WIDTH, MOST_POINTS)
        self._text_size.setSpecialValueText("Scaled with the width")
        self._text_size.setToolTip("With a size of its own, the text keeps it, and the layout makes room")
        self._dpi = named(
            QSpinBox(minimum=10, maximum=2400, value=USUAL_DPI, suffix=" dpi", singleStep=50), "Resolution"
        )
        self._size = named(plain_label(muted=True), "Size")
        self._size.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._size.setMinimumWidth(sized(230))

        buttons, self._export = dialog_buttons(self, "&Export…")
        copy = buttons.addButton("Cop&y", QDialogButtonBox.ButtonRole.ActionRole)
        self._form = form = QFormLayout()
        form.addRow("&Format", self._format)
        form.addRow("T&itle", self._title)
        form.addRow("&Style", self._theme)
        form.addRow("&Width", self._width)
        form.addRow("&Text", self._text_size)
        form.addRow("&Resolution", self._dpi)
        side = QVBoxLayout()
        row = QHBoxLayout()
        column = QVBoxLayout(self)
        side.addLayout(form)
        side.addWidget(self._size, 1)
        row.setSpacing(14)
        row.addWidget(self._preview)
        row.addLayout(side)
        column.addLayout(row)
        column.addWidget(buttons)
        self._format.setFocus()
        remember(self, self._format, self._theme, self._text_size)

        buttons.accepted.connect(self._ask_for_file)
        copy.clicked.connect(self._copy)
        self._theme.currentIndexChanged.connect(self._draw_preview)
        for signal in (self._format.currentIndexChanged, self._width.valueChanged, self._dpi.valueChanged):
            signal.connect(self._describe)
        self._title.textChanged.connect(self._draw_preview)
        self.accepted.connect(self._keep_title)
        self._text_size.valueChanged.connect(self._draw_preview)
        self._width.valueChanged.connect(lambda: self._draw_preview() if self._page.text_size else None)
        self._format.currentIndexChanged.connect(self._draw_preview)
        self.finished.connect(lambda: window.jobs.drop(_PREVIEW_JOB))
        self._describe()
        self._draw_preview()

    @property
    def _make(self) -> SheetMaker:
        return partial(self._make_sheet, title=self._title.text())

    def _keep_title(self) -> None:
        title = self._title.text()
        if title.strip() != self._shown.document.style.title:
            self._window.store.edit("Change Title", lambda document: with_words(document, title))

    @property
    def _page(self) -> Page:
        if self._sheet is None:
            return Page()
        format = FORMATS[self._format.currentData()]
        dpi = self._dpi.value() if format.has_resolution else None
        if format.has_size and self._text_size.value() > _TEXT_FOLLOWS_WIDTH:
            return Page(self._width.value(), dpi, self._text_size.value())
        is_resized = format.has_size and self._width.value() != self._natural_width
        return Page(self._width.value() if is_resized else None, dpi)

    def _draw_preview(self) -> None:
        make = self._make
        theme = self._theme.currentData()
        ratio = self.devicePixelRatioF()
        width = self._page.sheet_width

        def work(job: Job) -> tuple[Sheet, QImage]:
            sheet = make(theme, job, width)
            scale = min(_PREVIEW.width() / sheet.width, _PREVIEW.height() / sheet.height, 1.3)
            image = image_of(sheet, scale * ratio)
            image.setDevicePixelRatio(ratio)
            return sheet, image

        self._window.jobs.start(_PREVIEW_JOB, work, self._show_preview, needs=FIRST_PICTURE)

    def _show_preview(self, made: tuple[Sheet, QImage]) -> None:
        sheet, image = made
        is_first = self._sheet is None
        self._sheet = sheet
        self._preview.setPixmap(QPixmap.fromImage(image))
        if is_first:
            zoom = Page().zoom(sheet)
            self._width.setValue(round(millimetres(sheet.width * zoom)))
            self._natural_width = self._width.value()
            self._dpi.setValue(round(Page().pixels_per_unit(sheet) / zoom * UNITS_PER_INCH))
        self._describe()

    def _describe(self) -> None:
        suffix = self._format.currentData()
        sheet = self._sheet
        page = self._page
        self._form.setRowVisible(self._width, FORMATS[suffix].has_size)
        self._form.setRowVisible(self._text_size, FORMATS[suffix].has_size)
        self._form.setRowVisible(self._dpi, FORMATS[suffix].has_resolution)
        self._width.setEnabled(sheet is not None)
        self._text_size.setEnabled(sheet is not None)
        self._export.setEnabled(True)
        if sheet is None or not FORMATS[suffix].has_size:
            content = _ABOUT_REPORT if FORMATS[suffix].is_report else _ABOUT_DATA
            self._size.setText("" if sheet is None else content)
            return
        try:
            zoom = page.zoom(sheet)
            pixels = page.pixels_per_unit(sheet)
        except GosclError as error:
            self._size.setText(str(error))
            self._export.setEnabled(False)
            return
        unit = millimetres(zoom)
        points = zoom * USUAL_POINTS
        lines = [f"{sheet.width * unit:,.0f} × {sheet.height * unit:,.0f} mm, with text of {points:.1f} pt"]
        if FORMATS[suffix].has_resolution:
            lines.append(f"{sheet.width * pixels:,.0f} × {sheet.height * pixels:,.0f} pixels")
        if sheet.has_text and points < _SMALL_POINTS:
            lines.append("Text this small is hard to read in print.")
        self._size.setText("\n".join(lines))

    def _copy(self) -> None:
        copy_diagram(self._window, self._make, self._theme.currentData(), self._page)
        self.accept()

    def _ask_for_file(self) -> None:
        window = self._window
        make = self._make
        page = self._page
        suffix = self._format.currentData()
        theme = self._theme.currentData()

        shown = replace(self._shown, document=with_words(self._shown.document, self._title.text()))
        source = window.store.title

        def work(path: Path, job: Job) -> None:
            sheet = make(theme, job, page.sheet_width)
            if format_of(path).is_report:
                sheet.report = report_on_document(shown, source, progress=lambda done: job.report(fraction=done))
            sheet.has_maths = shown.document.style.maths
            export(sheet, path, page)

        def write(path: Path, _: str) -> None:
            window.export("the diagram", path, partial(work, path))

        name = Path(window.store.title).stem or "diagram"
        ask_file_to_write(window, "Export Diagram", {FORMATS[suffix].title: (suffix,)}, name, write, also=FORMATS)
