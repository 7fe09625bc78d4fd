"""Results go to standard output; progress and notes go to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

_SECONDS_UNSHOWN = 0.5
_SECONDS_BETWEEN_LINES = 5
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

Report = Callable[[str, float | None], None]


def say(text: str = "") -> None:
    """Print a line of the result. Control characters in users' names cannot steer the terminal."""
    print(_CONTROLS.sub("�", text))


def note(text: str) -> None:
    print(_CONTROLS.sub("�", text), file=sys.stderr)


def say_json(result: Any) -> None:
    print(json.dumps(result))


@contextmanager
def working(text: str) -> Iterator[Report]:
    """Show progress if the block lasts: a bar on a terminal, else a line now and then.

    The function yielded takes a new text and the fraction done, if that is known.
    """
    state: tuple[str, float | None] = text, None
    ended = Event()

    def report(text: str, fraction: float | None) -> None:
        nonlocal state
        state = text, fraction

    def show_lines() -> None:
        while not ended.wait(_SECONDS_BETWEEN_LINES):
            note(state[0])

    def show_bar() -> None:
        if ended.wait(_SECONDS_UNSHOWN):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        columns = BarColumn(24), TextColumn("{task.description}", markup=False)
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(text, total=None)
            while not ended.wait(0.1):
                bar.update(task, description=state[0], completed=state[1], total=None if state[1] is None else 1)

    thread = Thread(target=show_bar if sys.stderr.isatty() else show_lines, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        ended.set()
        thread.join()
