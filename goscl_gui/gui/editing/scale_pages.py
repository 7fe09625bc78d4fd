"""The parts of the scale editor that the simpler kinds have, and what all its pages share."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.gui.controls import bind, button, check_box
from goscl_gui.gui.text import OneLineDelegate, named, plain_label
from goscl_gui.model.scales.condition import Level
from goscl_gui.model.scales.nominal import Nominal
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.scale import Scale
from goscl_gui.model.scales.subsets import Subsets
from goscl_gui.model.schema import scale_from_dict, scale_to_dict

Draft = Callable[[], Scale]
"""Makes a scale, which may take time, or raises InputError. It touches no widget."""


class Page(QWidget):
    """As it stands, the page of a kind that has nothing to set."""

    changed = Signal()
    is_wide = False
    """Whether it needs most of the dialog, which otherwise goes to the list of conditions."""

    def __init__(self, scale: Scale) -> None:
        super().__init__()
        self._scale = scale

    def draft(self) -> Draft:
        scale = self._scale
        return lambda: scale


class CategoriesPage(Page):
    def __init__(self, scale: Nominal) -> None:
        super().__init__(scale)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        self._separator = named(QLineEdit(getattr(scale, "separator", "")), "Separator")
        self._separator.setMaximumWidth(60)
        self._separator.textChanged.connect(self.changed)
        if isinstance(scale, Subsets):
            form.addRow("Members are separated &by", self._separator)
        self._ignore_case = check_box("Values that differ only by &case count as one", scale.ignore_case)
        self._ignore_case.toggled.connect(self.changed)
        form.addRow(self._ignore_case)

    def draft(self) -> Draft:
        data = scale_to_dict(self._scale) | {"ignore_case": self._ignore_case.isChecked()}
        data |= {"separator": self._separator.text()} if "separator" in data else {}
        return lambda: scale_from_dict(data)


class LevelsPage(Page):
    is_wide = True

    def __init__(self, scale: Ordinal) -> None:
        super().__init__(scale)
        self._declared: dict[str, Level] = {str(level): level for level in scale.levels}
        self.levels = levels = named(QListWidget(), "Levels, lowest first")
        levels.setItemDelegate(OneLineDelegate(levels))
        levels.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        levels.setStyleSheet("QListWidget::item { padding: 4px; }")
        self._fill(list(self._declared), 0)
        levels.model().rowsMoved.connect(self.changed)
        levels.itemChanged.connect(self.changed)
        buttons = QVBoxLayout()
        for text, call, keys in (
            ("Move &Up", lambda: self._shift(-1), "Alt+Shift+Up"),
            ("Move &Down", lambda: self._shift(1), "Alt+Shift+Down"),
            ("&Reverse", lambda: self._fill(self._texts()[::-1], levels.count() - 1 - levels.currentRow()), ""),
            ("&Add Level", self._add, "Insert"),
            ("R&emove", self._remove, "Delete"),
        ):
            buttons.addWidget(button(text, call, keys))
            bind(levels, [keys], call)
        buttons.addStretch()
        row = QHBoxLayout()
        row.addWidget(levels, 1)
        row.addLayout(buttons)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(plain_label("The lowest level comes first. Drag levels into their order.", muted=True))
        self.setFocusProxy(levels)

    def draft(self) -> Draft:
        data = {"kind": "ordinal", "levels": [self._declared.get(text, text.strip()) for text in self._texts()]}
        return lambda: scale_from_dict(data)

    def _texts(self) -> list[str]:
        return [self.levels.item(row).text() for row in range(self.levels.count())]

    def _fill(self, texts: list[str], current: int) -> None:
        self.levels.clear()
        for text in texts:
            item = QListWidgetItem(text)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.levels.addItem(item)
        self.levels.setCurrentRow(min(current, len(texts) - 1))
        self.changed.emit()

    def _shift(self, by: int) -> None:
        texts, row = self._texts(), self.levels.currentRow()
        if row >= 0 and 0 <= row + by < len(texts):
            texts.insert(row + by, texts.pop(row))
            self._fill(texts, row + by)

    def _add(self) -> None:
        texts, row = self._texts(), self.levels.currentRow() + 1
        self._fill([*texts[:row], "new level", *texts[row:]], row)
        self.levels.editItem(self.levels.currentItem())

    def _remove(self) -> None:
        texts, row = self._texts(), self.levels.currentRow()
        self._fill(texts[:row] + texts[row + 1 :], row)
