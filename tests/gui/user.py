"""A person at the window, who clicks, types and waits."""

from PySide6.QtCore import QDeadlineTimer, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox, QWidget

from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.gui.table_files.preview import ImportPreview

# In milliseconds. It only ends a test that would never end, and is far more than compiling takes on a busy machine.
PATIENCE = 600_000
_MILLISECONDS_BETWEEN_LOOKS = 2


class User:
    def __init__(self, window, qtbot):
        self.window, self.store, self.qtbot = window, window.store, qtbot

    def wait(self, condition=None):
        """Wait for a condition, or for all jobs to end."""
        QApplication.processEvents()
        # pytest-qt looks only every 10 ms, which is longer than most jobs take.
        deadline = QDeadlineTimer(PATIENCE)
        while not (condition() if condition else not self.window.jobs.running):
            assert not deadline.hasExpired()
            self.qtbot.wait(_MILLISECONDS_BETWEEN_LOOKS)

    def open(self, source):
        """Open `sample:NAME`, a path or a Table, and wait."""
        if hasattr(source, "columns"):
            self.window.open_with("Opening", lambda job: Opened(Document(source), "table"))
        else:
            self.window.open_requested.emit(str(source))
        self.wait()
        if self.dialog(ImportPreview):
            self.click("Open")

    def choose(self, action_id, wait=True):
        """Pick an action from its menu."""
        action = self.window.commands[action_id]
        assert action.isEnabled(), action_id
        action.trigger()
        if wait:
            self.wait()

    def press(self, keys, widget=None):
        """Press a key sequence such as "Ctrl+Down" where the focus is, and wait."""
        if self.dialog() is None and not self.window.isActiveWindow():
            with self.qtbot.waitActive(self.window, timeout=PATIENCE):
                self.window.activateWindow()
        if widget is not None:
            widget.setFocus()
        self.qtbot.keySequence(widget or QApplication.focusWidget() or self.window, keys)
        self.wait()

    def find(self, name, kind=QWidget, within=None):
        """Return the visible control with this accessible name or button text."""
        for widget in (within or self.dialog() or self.window).findChildren(kind):
            text = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else None
            if name in (widget.accessibleName(), text) and widget.isVisible():
                return widget
        raise LookupError(name)

    def click(self, name, wait=True):
        self.qtbot.mouseClick(self.find(name, QAbstractButton), Qt.MouseButton.LeftButton)
        if wait:
            self.wait()

    def pick(self, name, title):
        """Pick the entry of a drop-down list that starts so."""
        box = self.find(name)
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(title, Qt.MatchFlag.MatchStartsWith), 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.wait()

    def click_row(self, view, row, column=0, modifier=Qt.KeyboardModifier.NoModifier):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())
        self.wait()

    def dialog(self, kind=QDialog):
        """Return the dialog that was opened last and is still open, if any."""
        return next((d for d in reversed(self.window.findChildren(kind)) if d.isVisible()), None)

    def name_file(self, path, wait=True):
        """Type a path into the open file dialog, accept it, and wait."""
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        if wait:
            self.wait()

    def unexpected_errors(self):
        return [box.detailedText() for box in self.window.findChildren(QMessageBox) if box.detailedText()]
