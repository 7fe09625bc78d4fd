"""The one queue, in which every edit and everything that reads the document waits its turn."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from goscl_gui.gui.state.jobs import FIRST_PICTURE, Job, Jobs

_JOB = "edit"


class Purpose(Enum):
    """What a turn is for, which decides what becomes of it when an earlier one is refused or cancelled."""

    EDIT = auto()
    """Changes the user's work, and is never dropped for another's sake."""
    BROWSE = auto()
    """Changes which concepts are shown. It builds on the browsing before it, and is dropped with that."""
    FOLLOW = auto()
    """Is meant for the result of the edit before it, as an Undo is, and is dropped with that."""
    READ = auto()
    """Takes the document as it then is."""


@dataclass(frozen=True)
class Task:
    """The slow part of a turn, as `Jobs.start` takes it."""

    text: str
    work: Callable[[Job], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]


@dataclass(frozen=True)
class Turn:
    """Something that the user has asked for."""

    purpose: Purpose
    begin: Callable[[], object]
    """Runs on the window's thread. If it returns a Task, the turn lasts until that has ended."""
    needs_diagram: bool = False
    """Whether it also waits until the edits before it have been drawn."""


class EditQueue:
    """Gives turns in the order asked. One that finds the queue empty is taken at once."""

    def __init__(self, jobs: Jobs, document: Callable[[], object], is_drawn: Callable[[], bool]) -> None:
        self._jobs = jobs
        self._document = document
        self._is_drawn = is_drawn
        self._turns: deque[Turn] = deque()
        """The first stays here while its task runs."""
        self._asked_within: deque[Turn] | None = None
        """While a turn's own code runs, the turns that this asks for. They go ahead of those that wait."""

    def holds(self, *purposes: Purpose) -> bool:
        """Tell whether a turn for one of these purposes waits or runs."""
        return any(turn.purpose in purposes for turn in self._turns)

    def add(self, turn: Turn) -> None:
        self._line().append(turn)
        self.advance()

    def withdraw_last(self, purpose: Purpose) -> bool:
        """Drop the turn that was asked for last, if it has this purpose. Tell whether it had."""
        line = self._line()
        if not line or line[-1].purpose is not purpose:
            return False
        line.pop()
        if not self._turns:
            self._jobs.drop(_JOB)
        return True

    def drop_browsing(self) -> None:
        """Drop all browsing, and what was meant to follow it."""
        first = next(iter(self._turns), None)
        kept: deque[Turn] = deque()
        is_dropped = False
        for turn in self._turns:
            if turn.purpose in (Purpose.EDIT, Purpose.BROWSE):
                is_dropped = turn.purpose is Purpose.BROWSE
            if turn.purpose is Purpose.READ or not is_dropped:
                kept.append(turn)
        self._turns = kept
        if first is not None and first.purpose is Purpose.BROWSE:
            self._jobs.drop(_JOB)

    def clear(self) -> None:
        self._turns.clear()
        self._jobs.drop(_JOB)

    def advance(self) -> None:
        """Take all turns that need wait no longer. Call this when the diagram has caught up."""
        while self._turns and self._asked_within is None and _JOB not in self._jobs.running:
            if self._turns[0].needs_diagram and not self._is_drawn():
                return
            turn = self._turns.popleft()
            task = self._run(turn.begin)
            if isinstance(task, Task):
                self._turns.appendleft(turn)
                self._start(task)
                return

    def _line(self) -> deque[Turn]:
        return self._turns if self._asked_within is None else self._asked_within

    def _run(self, call: Callable[[], object]) -> object:
        """Run a turn's own code. A fault in it is shown, and does not hold up the queue."""
        self._asked_within = asked = deque[Turn]()
        try:
            return call()
        except Exception as error:
            self._jobs.failed.emit(error)
            return None
        finally:
            self._asked_within = None
            self._turns.extendleft(reversed(asked))

    def _start(self, task: Task) -> None:
        before = self._document()

        def done(result: Any) -> None:
            # A drawing that has ended meanwhile has put its places into the document. The turn then begins again.
            if self._document() is before:
                self._turns.popleft()
                self._run(partial(task.done, result))
            self.advance()

        def failed(error: Exception) -> None:
            self._drop_failed_turn()
            self._run(partial(task.failed, error))
            self.advance()

        self._jobs.start(_JOB, task.work, done, failed, task.text, FIRST_PICTURE)

    def _drop_failed_turn(self) -> None:
        if self._turns[0].purpose is Purpose.BROWSE:
            self.drop_browsing()
            return
        self._turns.popleft()
        readers = []
        while self._turns and self._turns[0].purpose in (Purpose.FOLLOW, Purpose.READ):
            turn = self._turns.popleft()
            if turn.purpose is Purpose.READ:
                readers.append(turn)
        self._turns.extendleft(reversed(readers))
