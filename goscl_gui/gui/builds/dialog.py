"""The Build dialog."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from goscl_gui.building.build import DASK_IS_MISSING, has_dask
from goscl_gui.building.forecast import Forecast, forecast
from goscl_gui.building.lattice_size import read_bytes
from goscl_gui.building.methods.merge import merge_levels
from goscl_gui.building.options import MAX_WORKERS, BuildOptions, read_support, usable_cores
from goscl_gui.errors import InputError
from goscl_gui.gui.fields.last_values import remember
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.controls import dialog_buttons, sized
from goscl_gui.gui.widgets.text import named, plain_label

_FORECAST = "build.forecast"
_METHODS = {
    "fast": "Fast: split the search",
    "incremental": "Incremental: add one object at a time",
    "merge": "Merge: split the objects, then merge",
}
_BACKENDS = {"threads": "Threads", "processes": "Processes", "dask": "Dask"}


def _choice(titles: Mapping[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, value)
    box.setCurrentIndex(box.findData(chosen))
    return box


class BuildDialog(QDialog):
    """Once it is accepted, `options` are the user's."""

    def __init__(self, window: Window, options: BuildOptions) -> None:
        super().__init__(window)
        self.setWindowTitle("Build the Lattice")
        self.options = options
        self._jobs = window.jobs
        self._store = window.store
        self._context = window.store.context
        objects = len(self._context.objects)
        self._method = _choice(_METHODS, options.method)
        self._backend = _choice(_BACKENDS, options.backend)
        self._levels = QSpinBox(minimum=-1, maximum=merge_levels(BuildOptions("merge", objects), objects))
        self._levels.setSpecialValueText(f"Automatic ({merge_levels(BuildOptions('merge'), objects)})")
        self._levels.setValue(-1 if options.merge_levels is None else options.merge_levels)
        self._workers = QSpinBox(minimum=0, maximum=MAX_WORKERS, value=options.workers or 0)
        self._scheduler = QLineEdit(options.scheduler or "", placeholderText="None: start a cluster on this machine")
        self._support = QLineEdit(
            str(options.min_support or ""), placeholderText="None. Give a number or a share: 50, 5%, 0.05"
        )
        memory = f"{options.memory / 1e6:f}".rstrip("0").rstrip(".") + " MB" if options.memory else ""
        self._memory = QLineEdit(memory, placeholderText="Half of what is free. Give an amount: 4 GB")
        self._size = named(plain_label(), "Estimate")
        self._warning = named(plain_label(bold=True), "Warning")
        self._warning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._warning.setMinimumHeight(3 * self.fontMetrics().lineSpacing() + 4)
        buttons, self._build = dialog_buttons(self, "Build")

        form = self._form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        fields: dict[str, tuple[QWidget, str]] = {
            "&Method": (self._method, "All give the same lattice. Fast is the quickest."),
            "Merge &levels": (self._levels, "How many times the rows are halved, to be built apart and then merged"),
            "Back &end": (self._backend, "Where the work runs: in this program, beside it, or on a cluster"),
            "S&cheduler": (self._scheduler, "The address of a Dask cluster, to which the table is then sent"),
            "&Workers": (self._workers, "How many parts of the work run at once"),
            "Minimum &support": (self._support, "Build only the concepts with at least so many rows (an iceberg)"),
            "Memor&y limit": (self._memory, "The build stops rather than take more"),
        }
        for title, (field, tip) in fields.items():
            form.addRow(title, named(field, title.replace("&", "")))
            field.setToolTip(tip)
        form.addRow("Estimate", self._size)
        form.addRow(self._warning)
        form.addRow(buttons)
        self.setMinimumWidth(sized(490))

        self._pause = QTimer(self, interval=150, singleShot=True)
        self._pause.timeout.connect(self._estimate)
        for signal in (self._method.currentIndexChanged, self._backend.currentIndexChanged):
            signal.connect(self._read)
        for signal in (self._levels.valueChanged, self._workers.valueChanged):
            signal.connect(self._read)
        for line in (self._scheduler, self._support, self._memory):
            line.textChanged.connect(self._read)
        self.finished.connect(self._stop_estimating)
        remember(self, self._method, self._backend, self._workers, self._memory)
        self._read()

    def _read(self) -> None:
        method = self._method.currentData()
        backend = self._backend.currentData()
        scheduler = self._scheduler.text().strip() if backend == "dask" else ""
        for field, usable in ((self._levels, method == "merge"), (self._scheduler, backend == "dask")):
            field.setEnabled(usable)
            self._form.labelForField(field).setEnabled(usable)
        self._workers.setSpecialValueText("All of the cluster" if scheduler else f"Every core ({usable_cores()})")
        self._stop_estimating()
        try:
            if backend == "dask" and not has_dask():
                raise InputError(DASK_IS_MISSING)
            self.options = BuildOptions(
                method=method,
                merge_levels=None if self._levels.value() < 0 else self._levels.value(),
                workers=self._workers.value() or None,
                backend=backend,
                scheduler=scheduler or None,
                min_support=read_support(self._support.text().strip() or 0, len(self._context.objects)),
                memory=read_bytes(self._memory.text()) if self._memory.text().strip() else None,
            )
        except InputError as error:
            self._tell("–", str(error), usable=False)
        else:
            self._tell("…", "")
            self._pause.start()

    def _estimate(self) -> None:
        context = self._context
        options = self.options
        size = self._store.size
        self._jobs.start(_FORECAST, lambda job: forecast(context, options, size), self._show)

    def _stop_estimating(self) -> None:
        self._pause.stop()
        self._jobs.drop(_FORECAST)

    def _show(self, expected: Forecast) -> None:
        self._tell(expected.sentence(), expected.warning())

    def _tell(self, size: str, warning: str, usable: bool = True) -> None:
        self._size.setText(size)
        self._warning.setText(warning)
        self._build.setEnabled(usable)
