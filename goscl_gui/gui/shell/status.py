"""What the window says in passing: the progress of jobs, and notices above the diagram."""

from collections.abc import Callable, Mapping, Sequence
from time import monotonic

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QProgressBar,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from goscl_gui.gui.state.jobs import Job, Jobs
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.icons import paint_stock_icons
from goscl_gui.gui.widgets.questions import page, present
from goscl_gui.gui.widgets.text import WrappedText, abridged, named, plain_label

_SECONDS_UNSHOWN = 0.25
_SECONDS_UNSHOWN_WITHOUT_TEXT = 0.5
_STEPS = 1000
_MOST_NOTES = 3


class JobBar(QWidget):
    """Shows that jobs run once they have lasted a moment: the latest that has a text, with a Cancel button, or any."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.label = plain_label(wrap=False)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedSize(160, 6)
        self.cancel_button = named(QToolButton(), "Cancel the running job")
        self.cancel_button.setText("Cancel")
        self.cancel_button.clicked.connect(self.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        for widget in (self.label, self.bar, self.cancel_button):
            row.addWidget(widget)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._follow)
        jobs.changed.connect(self._follow)
        self.hide()

    @property
    def job(self) -> Job | None:
        """The job that Cancel would stop."""
        titled = [job for job in self._jobs.running.values() if job.text]
        lasting = [job for job in titled if _has_lasted(job)]
        return next(reversed(lasting or titled), None)

    def cancel(self) -> None:
        if self.job is not None:
            self._jobs.cancel(self.job.key)

    def _follow(self) -> None:
        running = self._jobs.running.values()
        if not running:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        lasting = [job for job in running if _has_lasted(job)]
        self.setVisible(bool(lasting))
        if not lasting:
            return
        job = next((job for job in reversed(lasting) if job.text), lasting[-1])
        self.label.setText(job.text or "Working")
        self.cancel_button.setVisible(job.text is not None)
        self.bar.setRange(0, 0 if job.fraction is None else _STEPS)
        self.bar.setValue(0 if job.fraction is None else round(job.fraction * _STEPS))


def _has_lasted(job: Job) -> bool:
    return monotonic() - job.started > (_SECONDS_UNSHOWN if job.text else _SECONDS_UNSHOWN_WITHOUT_TEXT)


class Notices(QWidget):
    """Messages that stay until they are acted on, dismissed or withdrawn. There is one for each key."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, QFrame] = {}
        self._column = QVBoxLayout(self)
        self._column.setSpacing(0)
        self._column.setContentsMargins(0, 0, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def post(self, key: str, text: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        self.withdraw(key)
        frame = self.shown[key] = QFrame()
        frame.setObjectName("notice")
        row = QHBoxLayout(frame)
        row.setContentsMargins(10, 4, 4, 4)
        label = plain_label(text)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        row.addWidget(label, 1)
        for title, call in (choices or {}).items():
            row.addWidget(choice := button(title, lambda: self.withdraw(key)))
            choice.clicked.connect(lambda _=False, call=call: call())
        dismiss = named(QToolButton(autoRaise=True), "Dismiss")
        dismiss.setObjectName("foldButton")
        dismiss.clicked.connect(lambda: self.withdraw(key))
        row.addWidget(dismiss)
        paint_stock_icons(frame)
        self._column.addWidget(frame)
        frame.show()

    def post_notes(self, key: str, notes: Sequence[str]) -> None:
        """Post the first few notes, with a button for them all. If there are none, withdraw the last."""
        self.withdraw(key)
        if notes:
            everything = {f"Show All {len(notes):,} Notes": lambda: self._list(notes)}
            self.post(key, " ".join(notes[:_MOST_NOTES]), everything if len(notes) > _MOST_NOTES else None)

    def _list(self, notes: Sequence[str]) -> None:
        text = WrappedText("Notes", abridged("\n\n".join(notes)), is_read_only=True)
        present(page(self, "Notes", 640, 400, text))

    def withdraw(self, key: str) -> None:
        if frame := self.shown.pop(key, None):
            frame.hide()
            frame.deleteLater()
