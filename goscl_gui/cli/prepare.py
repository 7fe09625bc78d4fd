"""`goscl prepare`, and the note that any other command gives when it has to compile."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from goscl_gui.cli.arguments import AsJson
from goscl_gui.cli.console import note, say, say_json, working


def prepare(as_json: AsJson = False) -> None:
    """Compile the inner loops for this machine, so that nothing waits for that later.

    Run it once after installing or upgrading, and on each kind of node of a cluster.

    Example: goscl prepare
    """
    from goscl_gui.api import preparation

    was_ready = not preparation.missing_parts()
    if not was_ready:
        note("Compiling for this machine. It takes some seconds.")
    with working("Compiling"):
        folder = preparation.prepare()
    if as_json:
        say_json({"folder": str(folder), "compiled": not was_ready})
    else:
        say(f"{'Already prepared' if was_ready else 'Prepared'}: {folder}")


class _FirstCompilation(logging.Handler):
    is_told = False

    def emit(self, record: logging.LogRecord) -> None:
        if not self.is_told:
            self.is_told = True
            note("Compiling for this machine, which takes some seconds. `goscl prepare` does all of that ahead.")


@contextmanager
def compiling_announced() -> Iterator[None]:
    """Say so, once, if a kernel is compiled during the block."""
    log = logging.getLogger("goscl_gui.kernels")
    handler = _FirstCompilation()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


COMMANDS: tuple[Callable[..., None], ...] = (prepare,)
