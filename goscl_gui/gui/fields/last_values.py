"""A dialog opens with the values that it was last accepted with, also after a restart."""

from contextlib import suppress

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QDialog, QDoubleSpinBox, QLineEdit, QSpinBox

Field = QComboBox | QSpinBox | QDoubleSpinBox | QLineEdit


def remember(dialog: QDialog, *fields: Field) -> None:
    """Give the fields, in this order, their last values, and keep the new ones if the dialog is accepted.

    They are known by the dialog's title and their accessible names. Leave out any whose value belongs to one table,
    or that would let data go where the user may not want it this time.
    """
    keys = [f"dialogs/{dialog.windowTitle()}/{field.accessibleName()}" for field in fields]
    for key, field in zip(keys, fields, strict=True):
        stored = QSettings().value(key)
        if isinstance(stored, str):
            _restore(field, stored)

    def keep() -> None:
        for key, field in zip(keys, fields, strict=True):
            QSettings().setValue(key, _value_of(field))

    dialog.accepted.connect(keep)


def _value_of(field: Field) -> str:
    if isinstance(field, QComboBox):
        return field.currentText()
    return field.text() if isinstance(field, QLineEdit) else str(field.value())


def _restore(field: Field, stored: str) -> None:
    """Set a field as the user would. A value that it does not offer leaves it as it is."""
    if isinstance(field, QLineEdit):
        field.setText(stored)
    elif isinstance(field, QComboBox):
        place = field.findText(stored)
        if place not in (-1, field.currentIndex()):
            field.setCurrentIndex(place)
            field.activated.emit(place)
    else:
        with suppress(ValueError, OverflowError):
            if isinstance(field, QSpinBox):
                field.setValue(int(stored))
            else:
                field.setValue(float(stored))
