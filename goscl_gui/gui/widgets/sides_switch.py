"""The switch between conditions on one side and on both, which the import preview and the Attributes panel share."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox

from goscl_gui.document.scale_aids.shared_scale import sides_of
from goscl_gui.gui.widgets.controls import check_box
from goscl_gui.gui.widgets.text import tooltip
from goscl_gui.model.table import Table

_TIP = (
    "Off: only more counts, as in “wide” and “size ≥ medium” (one-sided scales).\n"
    "On: less counts too, as in “not wide”, “size ≤ medium” and “class = 1” (interordinal scales)."
)


def sides_switch(chosen: Callable[[str], object]) -> QCheckBox:
    """Return a check box that calls `chosen` with "one" or "both" when the user sets it."""
    switch = check_box("Both sides")
    switch.setAccessibleName("Conditions on both sides")
    switch.setToolTip(tooltip(_TIP))
    switch.clicked.connect(lambda checked: chosen("both" if checked else "one"))
    return switch


def show_sides(switch: QCheckBox, table: Table | None) -> None:
    """Set the switch to what a table has. It is disabled if no column has a choice."""
    sides = None if table is None else sides_of(table)
    switch.setChecked(sides == "both")
    switch.setEnabled(sides is not None)
