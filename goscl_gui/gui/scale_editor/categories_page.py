"""The scale editor's pages for categories and for sets of them."""

from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QLineEdit

from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import check_box
from goscl_gui.gui.widgets.text import named
from goscl_gui.model.scales.common.categories import Categories
from goscl_gui.model.scales.subsets import Subsets

_SEPARATOR_WIDTH = 60


class CategoriesPage(Page):
    """Asks whether case matters."""

    def __init__(self, scale: Categories, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        self._scale = scale
        self._ignore_case = check_box("Values that differ only by &case count as one", scale.ignore_case)
        self._ignore_case.toggled.connect(self.changed)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._add_rows()

    def draft(self) -> Draft:
        scale = replace(self._scale, ignore_case=self._ignore_case.isChecked())
        return lambda: scale

    def _add_rows(self) -> None:
        self._form.addRow(self._ignore_case)


class SetPage(CategoriesPage):
    """Asks also what stands between the members in a cell."""

    _scale: Subsets

    def draft(self) -> Draft:
        with_case = super().draft()
        separator = self._separator.text()
        return lambda: with_case().with_details(separator)

    def _add_rows(self) -> None:
        self._separator = named(QLineEdit(self._scale.separator), "Separator")
        self._separator.setMaximumWidth(_SEPARATOR_WIDTH)
        self._separator.textChanged.connect(self.changed)
        self._form.addRow("Members are separated &by", self._separator)
        super()._add_rows()
