"""The real window, with settings of its own, for benchmarks and screenshots to drive."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from goscl_gui.gui.app.application import configure
from goscl_gui.gui.app.assembly import make_window

IMAGES = Path(__file__).parent.parent / "docs/images"
# These go on behind an answer that is already on screen.
BACKGROUND = "build", "size", "build.advice", "stability", "scene counts", "iceberg range", "autosave"


def in_few_colours(image, colours=256):
    """Return an image with a palette, which takes a third of the room."""
    return image.quantize(colours, method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


def save_picture(image, name):
    in_few_colours(image).save(IMAGES / f"{name}.png", optimize=True)


class Stalls:
    def __init__(self):
        self.longest, self._last = 0.0, perf_counter()
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        self.longest, self._last = max(self.longest, perf_counter() - self._last), perf_counter()


class Session:
    def __init__(self, width, height):
        self.window = make_window()
        self.window.before_discarding = lambda proceed: proceed()
        self.window.resize(width, height)
        self.window.show()
        self.store, self.canvas = self.window.store, self.window.tabs.widget(0)

    def spin(self, seconds):
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()

    def wait(self, ignoring=()):
        """Run the event loop until no job runs but those ignored, and return the seconds that took."""
        start = perf_counter()
        QApplication.processEvents()
        while self.window.jobs.running.keys() - set(ignoring):
            self.spin(0.002)
        return perf_counter() - start

    def settle(self):
        """Also wait for animations, and for the jobs that follow them."""
        for _ in range(2):
            self.wait()
            self.spin(0.3)
        self.wait()

    def timed(self, use, ignoring=BACKGROUND):
        """Return the seconds until a feature has answered, and the longest stall until all is quiet again."""
        stalls, start = Stalls(), perf_counter()
        use()
        self.wait(ignoring)
        took = perf_counter() - start
        self.settle()
        return took, stalls.longest

    def image(self, widget=None):
        """Return how the window, or a part of it, looks now."""
        return ImageQt.fromqpixmap((widget or self.window).grab()).convert("RGB")

    def picture(self, name, widget=None):
        """Save the window, or a part of it, among the docs' images."""
        self.settle()
        save_picture(self.image(widget), name)

    def click(self, name):
        """Press the visible button that has this text or accessible name."""
        self.settle()
        buttons = self.window.findChildren(QAbstractButton)
        next(each for each in buttons if name in (each.text(), each.accessibleName()) and each.isVisible()).click()

    def dialog(self):
        return next((d for d in reversed(self.window.findChildren(QDialog)) if d.isVisible()), None)

    def find(self, name):
        return next(widget for widget in self.window.findChildren(QWidget) if widget.accessibleName() == name)

    def open(self, source):
        self.window.open_requested.emit(str(source))
        while self.window.jobs.running.keys() & {"open"} or self.dialog():
            self.spin(0.005)
            if self.dialog():
                QTest.keyClick(self.dialog(), Qt.Key.Key_Return)

    def choose(self, action):
        self.window.commands[action].trigger()

    def search(self, text, enter=True):
        field = self.find("Search")
        field.setFocus()
        field.setText(text)
        field.textEdited.emit(text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)


@contextmanager
def session(width=1400, height=900) -> Iterator[Session]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOSCL_DATA_DIR"] = folder
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        configure(QApplication.instance() or QApplication([]))
        made = Session(width, height)
        try:
            yield made
        finally:
            made.window.close()
