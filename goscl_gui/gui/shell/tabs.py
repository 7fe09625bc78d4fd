"""The window's tabs: a stack of pages, whose bar stands in the toolbar."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from goscl_gui.gui.widgets.text import named


class Tabs(QStackedWidget):
    """The pages, of which `bar` chooses the one in front."""

    def __init__(self) -> None:
        super().__init__()
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.bar = named(QTabBar(expanding=False, usesScrollButtons=False), "Tabs")
        self.bar.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.bar.setCurrentIndex)
        self.currentChanged.connect(self.updateGeometry)
        for keys, by in ((QKeySequence.StandardKey.NextChild, 1), (QKeySequence.StandardKey.PreviousChild, -1)):
            QShortcut(keys, self).activated.connect(partial(self._turn, by))

    def add(self, page: QWidget, title: str) -> int:
        """Add a page, and return its place."""
        self.addWidget(page)
        return self.bar.addTab(title)

    def minimumSizeHint(self) -> QSize:
        """Claim no room for pages that are out of sight."""
        page = self.currentWidget()
        return QSize() if page is None else page.minimumSizeHint()

    def _turn(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())
