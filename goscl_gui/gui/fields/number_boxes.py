"""Spin boxes that read a number in all the spellings that the command does."""

import re

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from goscl_gui.building.options import read_support
from goscl_gui.errors import InputError
from goscl_gui.model.amounts import read_share

_State = QValidator.State
_ON_THE_WAY = re.compile(r"[\d.,%\s]*")
_START_OF_A_SHARE = re.compile(r"0[.,]?0*")


def _unfinished(text: str) -> QValidator.State:
    return _State.Intermediate if _ON_THE_WAY.fullmatch(text) else _State.Invalid


class SupportBox(QSpinBox):
    """A number of objects, which may be typed as a share of its maximum: `250`, `28%` or `0.28`."""

    def textFromValue(self, value: int) -> str:
        return f"{value:,}"

    def valueFromText(self, text: str) -> int:
        return read_support(self._typed(text), self.maximum())

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        typed = self._typed(text)
        # On the way to 0.05 the box must not ask for the whole lattice.
        if _START_OF_A_SHARE.fullmatch(typed) and self.value() > 0:
            return _State.Intermediate, text, place
        try:
            self.valueFromText(text)
        except InputError:
            return _unfinished(typed), text, place
        return _State.Acceptable, text, place

    def fixup(self, text: str) -> str:
        return f"{self.prefix()}0%" if _START_OF_A_SHARE.fullmatch(self._typed(text)) else text

    def _typed(self, text: str) -> str:
        return text.removeprefix(self.prefix()).strip()


class ShareBox(QDoubleSpinBox):
    """A share from 0 to 1, which may be typed as `0.9`, `90%` or `90`."""

    def valueFromText(self, text: str) -> float:
        return self.minimum() if text == self.specialValueText() else read_share(text)

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        try:
            is_in_range = self.minimum() <= self.valueFromText(text) <= self.maximum()
        except ValueError:
            return _unfinished(text), text, place
        return _State.Acceptable if is_in_range else _State.Intermediate, text, place

    def fixup(self, text: str) -> str:
        return text
