"""How long a step of the Focus view takes in the window, from the click until the next picture is painted.

    python benchmarks/focus.py [FILE[:OUTCOME]]...

Each table is walked twelve steps down, always to the largest refinement in sight, and back up. Without files it
makes 88,000 baskets of 16,000 items, and a mixed table of a million rows. Times are in milliseconds; the last column
is the processor time of all threads, those that fill the panels included. Set QT_QPA_PLATFORM=offscreen where there
is no display.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.io import mmwrite
from session import session
from tables import baskets, mixed_table

from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.gui.focus.cursor import with_role
from goscl_gui.gui.focus.pane import FocusPane

STEPS = 12
BUILDING = "build", "size", "build.advice"


def click(user, pane, spot):
    """Return the seconds until the next picture is on screen, and the processor's seconds until all is quiet."""
    user.wait(BUILDING)
    start = perf_counter()
    start_of_processor = process_time()
    QTest.mouseClick(pane, Qt.MouseButton.LeftButton, pos=pane.centre_of(spot))
    while pane.easel.is_busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    pane.finish_moving()
    pane.repaint()
    took = perf_counter() - start
    user.wait(BUILDING)
    return took, process_time() - start_of_processor


def walk(user, source, outcome):
    """Open a table, and return the times of each step down and up."""
    user.open(source)
    if outcome:
        user.store.edit("Outcome", lambda document: with_typed_outcome(document, outcome))
    user.wait(BUILDING)
    for key in BUILDING:
        user.window.jobs.drop(key)
    user.spin(0.3)
    pane = user.window.findChild(FocusPane)
    times = []
    while len(times) < STEPS and (rows := with_role(pane.easel.painting.picture, "refinement")):
        times.append(click(user, pane, max(rows, key=lambda spot: spot.node.support)))
    while path := with_role(pane.easel.painting.picture, "path"):
        times.append(click(user, pane, path[-1]))
    return times


def generated(folder):
    """Write the usual tables, and yield each with its outcome."""
    mmwrite(Path(folder, "baskets.mtx"), baskets(88_000, 16_000, 10).astype(int))
    yield Path(folder, "baskets.mtx"), ""
    yield mixed_table(folder, 1_000_000), "price"


def given(words):
    """Yield the table and the outcome that each argument names."""
    for word in words:
        source, _, outcome = word.rpartition(":")
        yield (word, "") if source in ("", "sample") else (source, outcome)


def main():
    """Print a line for each table."""
    print(f"{'table':32} {'steps':>6} {'median':>7} {'longest':>8} {'processor':>10}")
    with tempfile.TemporaryDirectory() as folder, session(1920, 1080) as user:
        for source, outcome in given(sys.argv[1:]) if sys.argv[1:] else generated(folder):
            clock, processor = zip(*walk(user, source, outcome), strict=True)
            figures = f"{1000 * median(clock):7.0f} {1000 * max(clock):8.0f} {1000 * median(processor):10.0f}"
            print(f"{Path(source).name:32} {len(clock):6} {figures}", flush=True)


if __name__ == "__main__":
    main()
