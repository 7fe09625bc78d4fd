"""The scale editor's page for levels in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout

from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import bind, button
from goscl_gui.gui.widgets.text import OneLineDelegate, named, plain_label
from goscl_gui.model.scales.ordinal import Ordinal


class LevelsPage(Page):
    """A list of levels that are dragged into order, renamed, added and removed."""

    is_wide = True

    def __init__(self, scale: Ordinal, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        # A level that is a number stays one, as long as its text is not edited.
        self._level_of_text = {str(level): level for level in scale.levels}
        self.levels = named(QListWidget(), "Levels, lowest first")
        self.levels.setItemDelegate(OneLineDelegate(self.levels))
        self.levels.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.levels.setStyleSheet("QListWidget::item { padding: 4px; }")
        self._fill(list(self._level_of_text), current=0)
        self.levels.model().rowsMoved.connect(self.changed)
        self.levels.itemChanged.connect(self.changed)
        self._lay_out()
        self.setFocusProxy(self.levels)

    def draft(self) -> Draft:
        levels = [self._level_of_text.get(text, text.strip()) for text in self._texts()]
        return lambda: Ordinal.from_settings({"levels": levels})

    def _lay_out(self) -> None:
        buttons = QVBoxLayout()
        for text, call, keys in (
            ("Move &Up", lambda: self._shift(-1), "Alt+Shift+Up"),
            ("Move &Down", lambda: self._shift(1), "Alt+Shift+Down"),
            ("&Reverse", self._reverse, ""),
            ("&Add Level", self._add, "Insert"),
            ("R&emove", self._remove, "Delete"),
        ):
            buttons.addWidget(button(text, call, keys))
            bind(self.levels, [keys], call)
        buttons.addStretch()
        row = QHBoxLayout()
        row.addWidget(self.levels, 1)
        row.addLayout(buttons)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(plain_label("The lowest level comes first. Drag levels into their order.", muted=True))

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
        texts = self._texts()
        row = self.levels.currentRow()
        if row >= 0 and 0 <= row + by < len(texts):
            texts.insert(row + by, texts.pop(row))
            self._fill(texts, current=row + by)

    def _reverse(self) -> None:
        texts = self._texts()
        self._fill(texts[::-1], current=len(texts) - 1 - self.levels.currentRow())

    def _add(self) -> None:
        texts = self._texts()
        row = self.levels.currentRow() + 1
        texts.insert(row, "new level")
        self._fill(texts, current=row)
        self.levels.editItem(self.levels.currentItem())

    def _remove(self) -> None:
        texts = self._texts()
        row = self.levels.currentRow()
        if row >= 0:
            del texts[row]
            self._fill(texts, current=row)
