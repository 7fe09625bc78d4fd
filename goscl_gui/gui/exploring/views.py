"""Choosing the view: the toolbar's Show box, with a live slider for icebergs."""

from functools import partial
from math import log

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QSlider, QSpinBox, QWidget

from goscl_gui.building.sizing import concepts_in_words, estimate, least_support
from goscl_gui.diagram.graph import MAX_NODES
from goscl_gui.diagram.views.view import View
from goscl_gui.gui.actions import ActionSpec
from goscl_gui.gui.text import named, plain_label
from goscl_gui.gui.window import Window
from goscl_gui.kernels.estimate import Estimate
from goscl_gui.wording import counted

_TITLES = {
    "auto": ("Overview", "All concepts if they are few enough to read, else those of single conditions"),
    "all": ("Whole Lattice", "Every concept"),
    "iceberg": ("Iceberg", "The concepts with at least so many objects"),
    "stable": ("Most Stable", "The concepts that depend least on particular objects"),
    "aoc": ("Introducers (AOC)", "The concepts that introduce a condition or an object"),
}
_STEPS = 200


class ViewChooser(QWidget):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window, self._store = window, window.store
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._least: int | None = None
        self.kinds = named(QComboBox(placeholderText="Hand-picked"), "Show")
        for rank, (kind, (title, tip)) in enumerate(_TITLES.items()):
            self.kinds.addItem(title, kind)
            self.kinds.setItemData(rank, tip, Qt.ItemDataRole.ToolTipRole)
            show, showing = partial(self._show, View(kind)), partial(self._is_showing, kind)
            spec = partial(ActionSpec, f"show.{kind}", title, "Lattice/Show", 400 + rank)
            window.commands.add(spec(show, tip=tip, checked=showing, exclusive=True))
        self.kinds.activated.connect(lambda: self._show(View(self.kinds.currentData())))

        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Size of the iceberg")
        self.slider.setRange(0, _STEPS)
        self.slider.setFixedWidth(110)
        self.support = named(QSpinBox(prefix="≥ "), "Minimum support")
        self.support.setGroupSeparatorShown(True)
        self.support.setToolTip("The least number of objects in a concept")
        self.support.valueChanged.connect(self._preview)
        self.slider.valueChanged.connect(lambda step: self.support.setValue(self._support_at(step)))
        self.forecast = plain_label(muted=True, wrap=False)
        self.count = named(QSpinBox(minimum=1, maximum=5000, suffix=" concepts"), "Number of stable concepts")
        # Typing and key presses settle for a moment before the diagram follows.
        self._pause = QTimer(self, singleShot=True, interval=350)
        self._pause.timeout.connect(self._apply)
        self.count.valueChanged.connect(lambda: self._pause.start())
        self.slider.sliderReleased.connect(self._apply)

        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 6, 0)
        for widget in (
            plain_label("Show", wrap=False),
            self.kinds,
            self.slider,
            self.support,
            self.forecast,
            self.count,
        ):
            row.addWidget(widget)
        self.kinds.setCurrentIndex(0)
        self._reveal("auto")
        self._store.context_changed.connect(self._forget)
        self._store.shown_changed.connect(self._follow)
        self._store.failed.connect(self._follow)

    def _is_showing(self, kind: str) -> bool:
        return self._store.document.view.kind == kind

    def _show(self, view: View) -> None:
        self._store.reshape(f"Show {_TITLES[view.kind][0]}", lambda shown: shown.document.viewing(view))

    def _apply(self) -> None:
        self._pause.stop()
        view = self._store.shown.document.view
        wanted = {
            "iceberg": View("iceberg", self.support.value()),
            "stable": View("stable", view.min_support, self.count.value()),
        }
        if not self.slider.isSliderDown() and wanted.get(view.kind, view) != view:
            self._show(wanted[view.kind])

    def _preview(self, support: int) -> None:
        context = self._store.context

        def tell(size: Estimate) -> None:
            self.forecast.setText(concepts_in_words(size))

        self._window.jobs.start("iceberg size", lambda job: estimate(context, support, tick=job.check), tell)
        self._pause.start()

    def _forget(self) -> None:
        self._least = None
        self._pause.stop()
        for key in ("iceberg size", "iceberg range"):
            self._window.jobs.drop(key)

    def _reveal(self, kind: str) -> None:
        for widget in (self.slider, self.support, self.forecast):
            widget.setVisible(kind == "iceberg")
        self.count.setVisible(kind == "stable")

    def _follow(self) -> None:
        view, context = self._store.shown.document.view, self._store.context
        self.kinds.setCurrentIndex(self.kinds.findData(view.kind))
        self._reveal(view.kind)
        if self._pause.isActive() or self.slider.isSliderDown():
            return
        with QSignalBlocker(self.count), QSignalBlocker(self.support):
            self.count.setValue(view.count)
            self.support.setRange(0, len(context.objects))
            self.support.setValue(view.min_support or 0)
        if view.kind == "iceberg":
            self.forecast.setText(counted(len(self._store.shown.diagram), "concept"))
            self.slider.setEnabled(self._least is not None)
            if self._least is None:
                self._window.jobs.start(
                    "iceberg range", lambda job: least_support(context, MAX_NODES / 5, tick=job.check), self._set_range
                )
            else:
                self._set_range(self._least)

    def _set_range(self, least: int) -> None:
        self._least, most = least, len(self._store.context.objects)
        span = log((most + 1) / (least + 1))
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(_STEPS * log((most + 1) / (self.support.value() + 1)) / span) if span else 0)
        self.slider.setEnabled(True)

    def _support_at(self, step: int) -> int:
        """The slider runs from the top alone to a large iceberg, by equal ratios of support."""
        least, most = self._least or 0, len(self._store.context.objects)
        return round((most + 1) * ((least + 1) / (most + 1)) ** (step / _STEPS)) - 1
