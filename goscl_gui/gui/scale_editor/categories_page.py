"""The scale editor's pages for categories and for sets of them."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLineEdit, QVBoxLayout

from goscl_gui.errors import InputError
from goscl_gui.gui.scale_editor.merge_list import MergeList
from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import check_box
from goscl_gui.gui.widgets.text import WrappedText, named, plain_label
from goscl_gui.model.scales.common.categories import Categories
from goscl_gui.model.scales.subsets import Subsets

_SEPARATOR_WIDTH = 60
_MOST_LISTED = 1000
"""The categories of so many distinct cells are listed for merging."""
_WHOLE_LINES = 4


class CategoriesPage(Page):
    """Asks whether case matters, and which categories count as one."""

    is_wide = True

    def __init__(self, scale: Categories, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        self._scale = scale
        self._cells = supplies.cells.values[:_MOST_LISTED]
        self.categories = MergeList("Categories", self._names_under(scale), scale.merged, renames_any=False)
        self.categories.edited.connect(self.changed)
        self._ignore_case = check_box("Values that differ only by &case count as one", scale.ignore_case)
        self._ignore_case.toggled.connect(self._list_again)
        buttons = QVBoxLayout()
        for merging in self.categories.buttons():
            buttons.addWidget(merging)
        buttons.addStretch()
        row = QHBoxLayout()
        row.addWidget(self.categories, 1)
        row.addLayout(buttons)
        self._form = QFormLayout()
        self._add_rows()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row, 1)
        column.addWidget(plain_label("Select several and merge them, to count them as one.", muted=True))
        column.addLayout(self._form)

    def draft(self) -> Draft:
        settings = self._settings()
        scale_class = type(self._scale)
        return lambda: scale_class.from_settings(settings)

    def _settings(self) -> dict[str, Any]:
        return {"ignore_case": self._ignore_case.isChecked(), "merge": self.categories.merges()}

    def _add_rows(self) -> None:
        self._form.addRow(self._ignore_case)

    def _names_under(self, scale: Categories) -> list[str]:
        names = scale.fit(self._cells, has_missing=False).values[:_MOST_LISTED]
        # A merge stays even while none of its cells occurs.
        return sorted({*names, *(name for name, _ in scale.merged)})

    def _list_again(self) -> None:
        """Follow a setting that changes which categories there are."""
        # What is wrong with the settings is told when the draft is tried.
        with suppress(InputError):
            scale = type(self._scale).from_settings(self._settings())
            self.categories.show_names(self._names_under(scale), scale.merged)
        self.changed.emit()


class SetPage(CategoriesPage):
    """Asks also what stands between the members in a cell, and which members have that in them."""

    _scale: Subsets

    def _settings(self) -> dict[str, Any]:
        whole = [line.strip() for line in self._whole.toPlainText().splitlines() if line.strip()]
        return {**super()._settings(), "separator": self._separator.text(), "whole": whole}

    def _add_rows(self) -> None:
        self._separator = named(QLineEdit(self._scale.separator), "Separator")
        self._separator.setMaximumWidth(_SEPARATOR_WIDTH)
        self._separator.textChanged.connect(self._list_again)
        self._whole = WrappedText("Members kept whole", "\n".join(self._scale.whole))
        self._whole.setPlaceholderText("Members that hold the separator, one on each line")
        self._whole.setFixedHeight(_WHOLE_LINES * self.fontMetrics().lineSpacing())
        self._whole.textChanged.connect(self._list_again)
        self._form.addRow("Members are separated &by", self._separator)
        self._form.addRow("Keep &whole", self._whole)
        super()._add_rows()
