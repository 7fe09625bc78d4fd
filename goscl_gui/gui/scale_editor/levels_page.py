"""The scale editor's page for levels in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QListWidget, QVBoxLayout

from goscl_gui.gui.scale_editor.merge_list import MergeList
from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import bind, button
from goscl_gui.gui.widgets.text import label_for, named, plain_label
from goscl_gui.model.cells.level_order import usual_order
from goscl_gui.model.scales.ordinal import AnyOrdinal, Ordinal


class LevelsPage(Page):
    """A list of levels that are dragged into order, renamed, merged, added and removed."""

    is_wide = True

    def __init__(self, scale: AnyOrdinal, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        # A level that is a number stays one, as long as its text is not edited.
        self._level_of_text = {str(level): level for level in scale.levels}
        self._unranked = scale.unranked
        self.levels = MergeList("Levels, lowest first", list(self._level_of_text), scale.merged, renames_any=True)
        self.levels.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.levels.edited.connect(self.changed)
        self.direction = named(QComboBox(), "Conditions")
        for variant, words in scale.variants.items():
            self.direction.addItem(words, variant)
        self._choose_variant(scale.variant)
        self.direction.currentIndexChanged.connect(self.changed)
        self._lay_out()
        self.setFocusProxy(self.levels)

    def draft(self) -> Draft:
        levels = [self._level_of_text.get(text, text) for text in self.levels.names()]
        unranked = [cell for cell in self._unranked if cell not in levels]
        settings = {"levels": levels, "merge": self.levels.merges(), "unranked": unranked}
        variant = self.direction.currentData()
        return lambda: Ordinal.from_settings(settings).as_variant(variant)

    def _lay_out(self) -> None:
        buttons = QVBoxLayout()
        for text, call, keys in (
            ("Move &Up", lambda: self.levels.shift(-1), "Alt+Shift+Up"),
            ("Move &Down", lambda: self.levels.shift(1), "Alt+Shift+Down"),
            ("&Reverse", self._reverse, ""),
            ("&Add Level", lambda: self.levels.add("new level"), "Insert"),
            ("R&emove", self.levels.remove_current, "Delete"),
        ):
            made = button(text, call, keys)
            buttons.addWidget(made)
            self.levels.other_buttons.append(made)
            bind(self.levels, [keys], call)
        for merging in self.levels.buttons():
            buttons.addWidget(merging)
        buttons.addStretch()
        row = QHBoxLayout()
        row.addWidget(self.levels, 1)
        row.addLayout(buttons)
        direction = QHBoxLayout()
        direction.addWidget(label_for("&Conditions", self.direction), alignment=Qt.AlignmentFlag.AlignVCenter)
        direction.addWidget(self.direction)
        direction.addStretch()
        hint = "The lowest level comes first. Drag levels into their order, or select neighbours and merge them."
        if self._unranked:
            hint += f" Outside the order: {', '.join(self._unranked)}."
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(plain_label(hint, muted=True))
        column.addLayout(direction)

    def _choose_variant(self, variant: str) -> None:
        self.direction.setCurrentIndex(self.direction.findData(variant))

    def _reverse(self) -> None:
        """Words keep the order that they mean, and the conditions turn instead: "only low" is never `≥ low`."""
        names = self.levels.names()
        if usual_order(names) == names:
            self._choose_variant("up" if self.direction.currentData() == "down" else "down")
        else:
            self.levels.reverse()
