"""What a process expects of its kernels, and whom it tells when one is compiled."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_MOST_CROSSES_IF_TINY = 500
"""On so small a table, even an interpreted step takes only milliseconds."""

_log = logging.getLogger(__name__)
_listeners: list[Callable[[str], None]] = []


@dataclass
class Outlook:
    """A script that has met real work compiles each kernel at its first call, so that no later call is held up."""

    is_single_command: bool = False
    """A command has no later calls, and ends soonest if it interprets what it can."""
    has_met_work: bool = False

    def meet_table(self, crosses: int) -> None:
        self.has_met_work |= crosses > _MOST_CROSSES_IF_TINY

    def expect_timings(self) -> None:
        """Interpret nothing from now on, since calls will be timed."""
        self.is_single_command = False
        self.has_met_work = True


outlook = Outlook()


def announce_compiling(name: str) -> None:
    """Say that this process, or one of its workers, starts to compile a kernel."""
    _log.info("Compiling %s", name)
    for listener in list(_listeners):
        listener(name)


@contextmanager
def on_compiling(listener: Callable[[str], None]) -> Iterator[None]:
    """Call `listener`, on any thread, with the name of each kernel that is compiled during the block."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
