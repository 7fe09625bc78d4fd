"""Keeping a copy of unsaved work, and offering back the copies that a crash has left."""

from time import monotonic

from PySide6.QtCore import QLockFile, QObject, QTimer

from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.document.project.recovery import Origin, Slot
from goscl_gui.errors import InputError
from goscl_gui.gui.projects.saver import Saver
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.state.jobs import NO_KERNELS, Job
from goscl_gui.gui.widgets.questions import ask

_JOB = "autosave"
_LEAST_PAUSE = 2.0
_PAUSE_PER_SECOND = 10
"""A large project is copied less often, so that copying takes a tenth of the time at most."""


class _Claim:
    """A slot that no other window touches. A lock whose process has died counts as none."""

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self._lock = QLockFile(str(slot.lock_path))
        self._lock.setStaleLockTime(0)
        self.holds = self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        self.slot.remove(self.release)


class Autosave(QObject):
    """Writes a copy of the unsaved work a little after each change."""

    def __init__(self, window: Window, saver: Saver) -> None:
        super().__init__(window)
        self._window = window
        self._saver = saver
        self._own: _Claim | None = None
        self._copied: Document | None = None
        self._warned = False
        self.timer = QTimer(self, singleShot=True, interval=round(1000 * _LEAST_PAUSE))
        self.timer.timeout.connect(self._copy)
        saver.changed.connect(self._follow)
        window.closing.connect(self._discard)
        QTimer.singleShot(0, self, self._offer)

    def _follow(self) -> None:
        underway = self.timer.isActive() or _JOB in self._window.jobs.running
        if not self._saver.is_modified:
            self._discard()
        elif self._window.store.document is not self._copied and not underway:
            self.timer.start()

    def _copy(self) -> None:
        store = self._window.store
        started = monotonic()
        document = store.document
        title = store.title
        path = store.path
        try:
            claim = self._own = self._own or _Claim(Slot.create())
        except InputError as error:
            self._warn(error)
            return

        def done(_: None) -> None:
            self._copied = document
            self.timer.setInterval(round(1000 * max(_LEAST_PAUSE, _PAUSE_PER_SECOND * (monotonic() - started))))
            self._follow()

        self._window.jobs.start(
            _JOB, lambda job: claim.slot.write(document, title, path), done, self._warn, needs=NO_KERNELS
        )

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            self._window.notices.post(_JOB, f"No copy of your work is kept for a crash, so save it soon. {error}")

    def _discard(self) -> None:
        self.timer.stop()
        self._window.jobs.drop(_JOB)
        if self._own is not None:
            self._own.discard()
        self._own = self._copied = None

    def _offer(self) -> None:
        for slot in Slot.existing():
            if (claim := _Claim(slot)).holds:
                if (origin := slot.origin()) is None:
                    claim.discard()
                else:
                    claim.release()
                    self._post(slot, origin)

    def _post(self, slot: Slot, origin: Origin) -> None:
        def discard() -> None:
            if claim := self._take(slot):
                claim.discard()
                self._window.notices.withdraw(_offer_of(slot))

        def recover() -> None:
            # A click takes the offer away, but what it starts may yet be cancelled, or fail.
            self._post(slot, origin)
            self._recover(slot, origin)

        def confirm() -> None:
            self._post(slot, origin)
            ask(self._window, f"Delete the unsaved work on “{origin.title}” for good?", {"Delete": discard})

        text = f"Work on “{origin.title}” was not saved when the program ended, on {origin.copied:%Y-%m-%d at %H:%M}."
        choices = {"Recover": recover, "Delete…": confirm}
        self._window.notices.post(_offer_of(slot), text, choices)

    def _take(self, slot: Slot) -> _Claim | None:
        claim = _Claim(slot)
        if claim.holds and slot.origin() is not None:
            return claim
        claim.release()
        self._window.notices.withdraw(_offer_of(slot))
        self._window.say("Another window has taken that work.")
        return None

    def _recover(self, slot: Slot, origin: Origin) -> None:
        def read(job: Job) -> Opened:
            project = slot.read()
            return Opened(project.document, origin.title, origin.path, notes=project.notes)

        def adopt() -> None:
            # The copy stays until the work is saved, in case of a second crash.
            self._own = self._take(slot)
            self._copied = self._window.store.document if self._own else None
            self._saver.mark_recovered()
            self._window.notices.withdraw(_offer_of(slot))

        if claim := self._take(slot):
            claim.release()
            self._window.open_with("Recovering", read, adopt)


def _offer_of(slot: Slot) -> str:
    return f"recover {slot.folder.name}"
