"""Make the pictures of the README and the tutorial, in docs/images.

    python benchmarks/screenshots.py

Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from session import session

with session(1400, 800) as user:

    def sample(name):
        user.open(f"sample:{name}")
        user.settle()

    sample("solar-system")
    user.choose("panel.attributes")
    user.picture("window")

    user.choose("panel.attributes")
    user.window.resize(1200, 680)
    user.choose("tab.table")
    grid = QApplication.focusWidget()
    grid.setCurrentIndex(grid.model().index(0, 2))
    user.choose("table.scale")
    user.picture("scale", user.dialog())
    user.dialog().reject()
    user.window.activateWindow()
    user.choose("tab.rules")
    user.settle()
    QTest.keyClicks(QApplication.focusWidget(), "rings")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.picture("rules")

    sample("panels")
    user.store.select([user.store.context.concept(having=["high"])])
    user.picture("panels")

    sample("huge")
    user.store.focus_on(user.store.context.vocabulary.read(user.store.context.attributes[:3]))
    user.picture("huge")
