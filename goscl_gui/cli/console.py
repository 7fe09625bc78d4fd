"""Results go to standard output; progress and notes go to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from goscl_gui.wording import percent

_SECONDS_UNSHOWN = 0.5
_SECONDS_BETWEEN_LINES = 5
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"  # These move the cursor, or begin an escape sequence.
    r"\u2028\u2029"  # These break a line.
    r"\u202a-\u202e\u2066-\u206f"  # These reorder, mirror or reshape the text that follows.
    r"\ufff9-\ufffb]"  # These hide text as an annotation.
)

StepReport = Callable[[str, float | None], None]


def _harmless(text: str) -> str:
    """Keep the control characters in users' names from steering the terminal."""
    return _CONTROLS.sub("�", text)


def say(text: str = "") -> None:
    """Print a line of the result."""
    print(_harmless(text))


def note(text: str) -> None:
    """Print a line that is no part of the result."""
    print(_harmless(text), file=sys.stderr)


def say_json(result: Mapping[str, Any]) -> None:
    """Print one JSON object. A value that is an iterator becomes a list, which is never whole in memory."""
    write = sys.stdout.write
    write("{")
    for place, (key, value) in enumerate(result.items()):
        if place:
            write(", ")
        write(f"{json.dumps(key)}: ")
        if isinstance(value, Iterator):
            write("[")
            for number, item in enumerate(value):
                write(f", {json.dumps(item)}" if number else json.dumps(item))
            write("]")
        else:
            write(json.dumps(value))
    write("}\n")


@contextmanager
def working(text: str) -> Iterator[StepReport]:
    """Show progress if the block lasts: a bar on a terminal, else a line now and then, if there is news.

    The function yielded takes a new text and the fraction done, if that is known.
    """
    state: tuple[str, float | None] = text, None
    ended = Event()

    def report(text: str, fraction: float | None) -> None:
        nonlocal state
        state = text, fraction

    def show_lines() -> None:
        shown = ""
        while not ended.wait(_SECONDS_BETWEEN_LINES):
            line = f"{state[0]} ({percent(state[1])})" if state[1] else state[0]
            if line != shown:
                note(shown := line)

    def show_bar() -> None:
        if ended.wait(_SECONDS_UNSHOWN):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        columns = BarColumn(24), TextColumn("{task.description}", markup=False)
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(_harmless(text), total=None)
            while not ended.wait(0.1):
                latest, fraction = state
                total = None if fraction is None else 1
                bar.update(task, description=_harmless(latest), completed=fraction, total=total)

    thread = Thread(target=show_bar if sys.stderr.isatty() else show_lines, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        ended.set()
        thread.join()
