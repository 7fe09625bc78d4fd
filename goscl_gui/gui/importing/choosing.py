"""A drop-down list whose entries stand for values."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox


class Chooser(QComboBox):
    """Calls `chosen` with a value when the user picks it, and never when the program does."""

    def __init__(self, name: str, chosen: Callable[[Any], object], length: int = 10) -> None:
        super().__init__(minimumContentsLength=length)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._titles: dict[Any, str] = {}
        self.activated.connect(lambda place: chosen(list(self._titles)[place]))

    def offer(self, titles: Mapping[Any, str], current: Any) -> None:
        """List these values by their titles, and `current` too if it is not among them."""
        offered = {**titles} if current in titles or current is None else {**titles, current: str(current)}
        if offered != self._titles:
            self._titles = offered
            self.clear()
            self.addItems(list(offered.values()))
        self.setCurrentIndex(list(offered).index(current) if current in offered else -1)
