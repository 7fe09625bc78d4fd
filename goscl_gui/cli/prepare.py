"""`goscl prepare`, and the note that any other command gives when it has to compile."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from goscl_gui.cli.arguments import AsJson
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.kernels.jit.outlook import on_compiling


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


def compiling_announced() -> AbstractContextManager[None]:
    """Say so, once, if a kernel is compiled during the block, be it here or by a worker."""
    told = threading.Lock()

    def tell(name: str) -> None:
        if told.acquire(blocking=False):
            note("Compiling for this machine, which takes some seconds. `goscl prepare` does all of that ahead.")

    return on_compiling(tell)


COMMANDS: tuple[Callable[..., None], ...] = (prepare,)
