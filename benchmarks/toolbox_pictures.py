"""Make the pictures of docs/toolbox.md, in docs/images.

    python benchmarks/toolbox_pictures.py

Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton
from session import session

with session(1100, 560) as user:

    def click(name):
        user.settle()
        buttons = user.window.findChildren(QAbstractButton)
        next(each for each in buttons if name in (each.text(), each.accessibleName()) and each.isVisible()).click()

    def enter(name, text):
        user.find(name).setText(text)
        QTest.keyClick(user.find(name), Qt.Key.Key_Return)

    user.open("sample:quadrilaterals")
    user.settle()
    user.choose("beside")
    user.picture("toolbox-beside")
    user.choose("beside")

    user.choose("structure")
    click("Show These Five")
    user.picture("toolbox-structure")
    user.store.select([])
    user.choose("panel.structure")
    user.choose("panel.concept")

    user.choose("table.arrows")
    user.choose("table.reducible")
    user.picture("toolbox-arrows")
    user.choose("table.arrows")
    user.choose("table.reducible")

    user.choose("tab.rules")
    user.picture("toolbox-rules")
    enter("Rule to check", "equal diagonals, perpendicular diagonals -> right angles")
    user.picture("toolbox-derivation")

    user.choose("tab.diagram")
    user.choose("exploration")
    for answer in ("Start", "Yes", "Yes"):
        click(answer)
    click("No…")
    user.find("Name of the counterexample").setText("orthodiagonal quadrilateral")
    click("mirror axis: no")
    user.picture("toolbox-counterexample")
    click("Add Counterexample")
    user.picture("toolbox-question")
