"""The entry to `goscl`, which turns every way of ending into a message and an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from goscl_gui.cli.console import note
from goscl_gui.errors import GosclError
from goscl_gui.kernels.jit.outlook import outlook
from goscl_gui.scratch import tidy_on_termination

_NEW_OBJECTS_PER_COLLECTION = 100_000


@tidy_on_termination()
def main(arguments: list[str] | None = None) -> None:
    """Run `goscl` with these arguments, or with those of the command line, and exit."""
    if arguments is None:
        # What the libraries make as they load lives for good. Going through it, again and again and once more at the
        # end, would be a fifth of a short command's time.
        gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
        atexit.register(gc.freeze)
        # Typer has pydantic convert the options, which would look through every installed package for plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
        outlook.is_single_command = True
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or a pipe would get the system's encoding, which on Windows lacks ≥, ⇒ and most names.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        # Imported here, since Ctrl-C may come at once.
        from goscl_gui.cli.app import app
        from goscl_gui.cli.prepare import compiling_announced

        try:
            # On Windows, Typer would take the $, % and * of a condition for variables and file patterns.
            with compiling_announced():
                app(arguments, prog_name="goscl", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except GosclError as error:
        _fail(str(error))
    except MemoryError:
        _fail("The memory has run out. Use a part of the table, fewer cuts or a --min-support.")
    except OSError as error:
        # What is still buffered would fail again when Python exits.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None:
            sys.exit(1)
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}. Check the names and permissions of the files, and the free space.")


def _fail(message: str) -> NoReturn:
    note(f"goscl: {message}")
    sys.exit(1)


if __name__ == "__main__":
    main()
