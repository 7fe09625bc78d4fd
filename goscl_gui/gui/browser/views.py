"""Choosing the view: the toolbar's Show box, with a live slider for icebergs."""

from dataclasses import replace
from functools import partial
from math import log
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from goscl_gui.building.lattice_size import concepts_in_words, estimate, least_support
from goscl_gui.diagram.graph import MAX_NODES
from goscl_gui.diagram.views.registry import OFFERED_VIEWS, VIEWS
from goscl_gui.diagram.views.view import CHOSEN, COUNT, FOCUS, MIN_SUPPORT, OVERVIEW, Parameter, View
from goscl_gui.document.edits.focus import focus_towards
from goscl_gui.gui.fields.number_boxes import SupportBox
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.wording import counted

_STEPS = 200
_AROUND_WORDS = 32


def _parameter_in_toolbar(kind: str) -> Parameter | None:
    return next(iter(VIEWS[kind].parameters), None)


class _ShowBox(QComboBox):
    """Reads “Show: Iceberg”, like the toolbar's buttons, and is no wider than that."""

    def __init__(self) -> None:
        super().__init__(placeholderText=VIEWS[CHOSEN].title)
        self.currentIndexChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._words()) + _AROUND_WORDS, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(super().sizeHint().width())
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self._words()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _words(self) -> str:
        """Leave out the theory's term, which the list has in brackets."""
        title = self.currentText() or self.placeholderText()
        return f"Show: {title.partition(' (')[0]}"


class ViewChooser(QWidget):
    """A box and a menu with the kinds of view, and the controls for the first parameter of the one that is shown."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._store = window.store
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._least: int | None = None
        self.kinds = named(_ShowBox(), "Show")
        self.kinds.setToolTip("Which concepts to show")
        for rank, (name, kind) in enumerate(OFFERED_VIEWS.items()):
            self.kinds.addItem(kind.title, name)
            self.kinds.setItemData(rank, kind.tip, Qt.ItemDataRole.ToolTipRole)
            window.commands.add(
                ActionSpec(
                    f"show.{name}",
                    kind.title,
                    "Lattice/Show",
                    rank,
                    partial(self._show, View(name)),
                    tip=kind.tip,
                    checked=partial(self._is_showing, name),
                    exclusive=True,
                )
            )
        self.kinds.activated.connect(lambda: self._show(View(self.kinds.currentData())))

        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Size of the iceberg")
        self.slider.setRange(0, _STEPS)
        self.slider.setMinimumWidth(60)
        self.slider.setMaximumWidth(110)
        self.support = named(SupportBox(prefix="≥ "), "Minimum support")
        self.support.setToolTip("Show the concepts with at least so many rows (minimum support): 250, 28% or 0.28")
        self.support.valueChanged.connect(self._preview)
        self.slider.valueChanged.connect(lambda step: self.support.setValue(self._support_at(step)))
        self.forecast = plain_label(muted=True, wrap=False)
        self.count = named(QSpinBox(minimum=COUNT.least, maximum=5000, suffix=" concepts"), "Number of concepts")
        self._spin_boxes = {MIN_SUPPORT: self.support, COUNT: self.count}
        # Typing and key presses settle for a moment before the diagram follows.
        self._pause = QTimer(self, singleShot=True, interval=350)
        self._pause.timeout.connect(self._apply)
        self.count.valueChanged.connect(lambda: self._pause.start())
        self.slider.sliderReleased.connect(self._apply)

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (
            self.kinds,
            self.slider,
            self.support,
            self.forecast,
            self.count,
        ):
            row.addWidget(widget)
        self.kinds.setCurrentIndex(0)
        self._reveal(OVERVIEW)
        self._store.context_changed.connect(self._forget)
        self._store.shown_changed.connect(self._follow)
        self._store.failed.connect(self._follow)

    def _is_showing(self, kind: str) -> bool:
        return self._store.document.view.kind == kind

    def _show(self, view: View) -> None:
        text = f"Show {VIEWS[view.kind].title}"
        selected = self._store.selection[-1:]
        if view.kind == FOCUS:
            self._store.reshape(text, lambda shown: focus_towards(shown, selected))
        else:
            self._store.reshape(text, lambda shown: shown.document.viewing(view))

    def _apply(self) -> None:
        self._pause.stop()
        view = self._store.shown.document.view
        parameter = _parameter_in_toolbar(view.kind)
        if parameter is None or self.slider.isSliderDown():
            return
        value: Any = self._spin_boxes[parameter].value()
        wanted = replace(view, **{parameter.name: value})
        if wanted != view:
            self._show(wanted)

    def _preview(self, support: int) -> None:
        context = self._store.context

        def tell(size: Estimate) -> None:
            self.forecast.setText(concepts_in_words(size))

        self._window.jobs.start("iceberg size", lambda job: estimate(context, support), tell)
        self._pause.start()

    def _forget(self) -> None:
        self._least = None
        self._pause.stop()
        for key in ("iceberg size", "iceberg range"):
            self._window.jobs.drop(key)

    def _reveal(self, kind: str) -> None:
        shown = _parameter_in_toolbar(kind)
        for parameter, box in self._spin_boxes.items():
            box.setVisible(parameter == shown)
        self.slider.setVisible(shown == MIN_SUPPORT)
        self.forecast.setVisible(shown == MIN_SUPPORT)

    def _follow(self) -> None:
        view = self._store.shown.document.view
        context = self._store.context
        self.kinds.setCurrentIndex(self.kinds.findData(view.kind))
        self._reveal(view.kind)
        if self._pause.isActive() or self.slider.isSliderDown():
            return
        with QSignalBlocker(self.count), QSignalBlocker(self.support):
            self.count.setValue(view.count)
            # Setting what it has already would rewrite a share that is still being typed.
            if (self.support.maximum(), self.support.value()) != (len(context.objects), view.min_support or 0):
                self.support.setRange(0, len(context.objects))
                self.support.setValue(view.min_support or 0)
        if _parameter_in_toolbar(view.kind) == MIN_SUPPORT:
            self.forecast.setText(counted(len(self._store.shown.diagram), "concept"))
            self.slider.setEnabled(self._least is not None)
            if self._least is None:
                self._window.jobs.start(
                    "iceberg range", lambda job: least_support(context, MAX_NODES / 5), self._set_range
                )
            else:
                self._set_range(self._least)

    def _set_range(self, least: int) -> None:
        self._least = least
        most = len(self._store.context.objects)
        span = log((most + 1) / (least + 1))
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(_STEPS * log((most + 1) / (self.support.value() + 1)) / span) if span else 0)
        self.slider.setEnabled(True)

    def _support_at(self, step: int) -> int:
        """The slider runs from the top alone to a large iceberg, by equal ratios of support."""
        least = self._least or 0
        most = len(self._store.context.objects)
        return round((most + 1) * ((least + 1) / (most + 1)) ** (step / _STEPS)) - 1
