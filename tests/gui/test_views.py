"""The window offers every registered view and export format."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from goscl_gui.diagram.views.registry import OFFERED_VIEWS
from goscl_gui.diagram.views.view import COUNT, MIN_SUPPORT
from goscl_gui.render.export.registry import FORMATS

CONTROLS = {MIN_SUPPORT: "Minimum support", COUNT: "Number of concepts"}


def visible_spin_boxes(parent):
    return {box.accessibleName() for box in parent.findChildren(QSpinBox) if box.isVisible()}


def test_each_view_is_in_the_toolbar_and_the_menu_with_a_control_for_its_first_parameter(user):
    user.open("sample:panels")
    for name, kind in OFFERED_VIEWS.items():
        user.pick("Show", kind.title)
        assert user.store.shown.document.view.kind == name
        assert user.window.commands[f"show.{name}"].isChecked()
        assert visible_spin_boxes(user.window.toolbar) == {CONTROLS[parameter] for parameter in kind.parameters[:1]}


def test_the_export_dialog_has_each_format_with_the_settings_that_apply(user):
    user.open("sample:panels")
    user.choose("export.diagram")
    for suffix, format in FORMATS.items():
        user.pick("Format", format.title)
        assert user.find("Format", QComboBox).currentData() == suffix
        boxes = visible_spin_boxes(user.dialog())
        assert ("Width" in boxes) == format.has_size
        assert ("Resolution" in boxes) == format.has_resolution
