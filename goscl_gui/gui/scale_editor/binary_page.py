"""The scale editor's page for yes and no."""

from PySide6.QtWidgets import QVBoxLayout

from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import check_box
from goscl_gui.model.scales.binary import Binary


class BinaryPage(Page):
    """Asks whether no is a condition too."""

    def __init__(self, scale: Binary, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        self._cells = supplies.cells
        self.both = check_box("&Both sides: not having it is a condition too", scale.sides == "both")
        self.both.toggled.connect(self.changed)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.both)

    def draft(self) -> Draft:
        scale = self._first_scale
        sides = "both" if self.both.isChecked() else "one"
        cells = self._cells
        return lambda: scale.with_sides(sides, cells)
