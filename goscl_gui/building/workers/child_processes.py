"""Child processes that run a function of this package, and end when their parent does.

`multiprocessing` would import the user's main script again in each child, so that a script without a
`__main__` guard would start builds within builds. These children import only what they are told to.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

from goscl_gui.building.workers.backends import WorkerError


class ChildLostError(Exception):
    """A child process has ended."""


def send(pipe: IO[bytes], message: Any) -> None:
    """Write one message to the process at the pipe's other end."""
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


class Child:
    """Runs `function(inbox, outbox, *arguments)` in a new interpreter, with pipes to this one."""

    def __init__(self, function: Callable[..., None], *arguments: str) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (closed by `stop`)
        paths = os.pathsep.join(str(path) or os.curdir for path in sys.path)
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, function.__module__, function.__name__, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
                # Ctrl-C in a terminal must reach the parent alone, which then stops its children.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self._log.close()
            raise WorkerError(f"A worker cannot be started: {error}. Use fewer workers, or threads.") from error
        assert self._process.stdin and self._process.stdout
        self._inbox = self._process.stdin
        self._outbox = self._process.stdout

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: Any) -> None:
        try:
            send(self._inbox, message)
        except OSError as error:
            raise ChildLostError(self.last_words()) from error

    def receive(self) -> Any:
        try:
            return pickle.load(self._outbox)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ChildLostError(self.last_words()) from error

    def last_words(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._log.seek(0)
        status = self._process.returncode
        lines = self._log.read().decode("utf-8", "replace").splitlines()
        return f"its process ended with status {status}" + (f" ({lines[-1]})" if lines and status == 1 else "")

    def kill(self) -> None:
        """End the process at once. Any thread may call this."""
        self._process.kill()

    def stop(self) -> None:
        """End the process and release its pipes."""
        self.kill()
        self._process.wait()
        for file in (self._inbox, self._outbox, self._log):
            with suppress(OSError):
                file.close()


if __name__ == "__main__":
    # Whatever the child prints goes to its log, and cannot garble the messages.
    outbox = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, loading a library can touch standard input, and then hangs while a thread waits to read it.
    inbox = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    getattr(import_module(sys.argv[1]), sys.argv[2])(inbox, outbox, *sys.argv[3:])
