"""Frame rates of the canvas in the real window, while panning, zooming, hovering and dragging one node.

    python benchmarks/canvas.py [NODES]...

Each frame is one input event, the repaint that follows, and whatever else the window's thread has to do
meanwhile, with the jobs that redraw the diagram running beside it. Use `xvfb-run -a -s "-screen 0 1600x1000x24"`
or QT_QPA_PLATFORM=offscreen where there is no display, and QT_SCALE_FACTOR=2 for a high-DPI screen.
"""

import argparse
import os
import tempfile
import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.diagram.views.view import View
from goscl_gui.document.document import Document
from goscl_gui.document.open_document import Opened
from goscl_gui.gui.app.application import configure
from goscl_gui.gui.app.assembly import make_window
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table

FRAMES = 240
LEFT, NO_BUTTON, NO_KEY = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


def iceberg_of(nodes):
    """Return a document whose iceberg has at least this many concepts, and few more."""
    context = Context.from_array(np.random.default_rng(0).random((6000, 20)) < np.linspace(0.25, 0.6, 20))
    supports = build_lattice(context, BuildOptions(min_support=20, edges=False)).supports
    return Document(Table.from_crosses(context.incidence), view=View("iceberg", int(np.sort(supports)[-nodes])))


def settle(window):
    calm = 0
    while calm < 30:
        QApplication.processEvents()
        time.sleep(0.01)
        calm = 0 if window.jobs.running else calm + 1


def gestures(canvas):
    def mouse(kind, point, button=NO_BUTTON, held=NO_BUTTON):
        return QMouseEvent(kind, point, point, button, held, NO_KEY)

    def dragging(start):
        yield mouse(QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
        for turn in np.linspace(0, 4 * np.pi, FRAMES):
            yield mouse(QEvent.Type.MouseMove, start + QPointF(200 * np.sin(turn), 20 * turn), held=LEFT)
        yield mouse(QEvent.Type.MouseButtonRelease, start, LEFT)

    def zooming(at):
        for notch in [20] * (FRAMES // 2) + [-20] * (FRAMES // 2):
            yield QWheelEvent(
                at, at, QPoint(), QPoint(0, notch), NO_BUTTON, NO_KEY, Qt.ScrollPhase.NoScrollPhase, False
            )

    concepts = canvas.store.shown.diagram.concepts
    centres = [QPointF(canvas.centre_of(concept)) for concept in concepts[:: len(concepts) // FRAMES + 1]]
    return {
        "pan": dragging(QPointF(4, 4)),
        "zoom": zooming(centres[len(centres) // 2]),
        "hover": (mouse(QEvent.Type.MouseMove, centre) for centre in centres),
        "drag": dragging(centres[len(centres) // 2]),
    }


def frame_times(canvas, events):
    """Send an event sixty times a second, or as soon as the last is dealt with."""
    times = []
    for event in events:
        start = time.perf_counter()
        QApplication.sendEvent(canvas, event)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
        time.sleep(max(0, 1 / 60 - times[-1]))
    return np.array(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("nodes", nargs="*", type=int, default=[150, 5000, 20_000])
    sizes, application = parser.parse_args().nodes, QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOSCL_DATA_DIR"] = folder
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        configure(application)
        window = make_window()
        window.before_discarding = lambda proceed: proceed()
        window.resize(1600, 1000)
        window.show()
        canvas = window.tabs.widget(0)
        print(f"{'nodes':>7} {'edges':>8} {'gesture':>8} {'frames/s':>9} {'95% ms':>7} {'worst ms':>9}")
        for nodes in sizes:
            window.open_with("Opening", lambda job, nodes=nodes: Opened(iceberg_of(nodes), "random"))
            settle(window)
            diagram = window.store.shown.diagram
            for name, events in gestures(canvas).items():
                times = 1000 * frame_times(canvas, events)
                figures = f"{1000 / times.mean():9.0f} {np.percentile(times, 95):7.1f} {times.max():9.1f}"
                print(f"{len(diagram):7,} {len(diagram.edges):8,} {name:>8} {figures}")
                canvas.fit()
                settle(window)
        print(f"The canvas is {canvas.width()} × {canvas.height()} at {canvas.devicePixelRatioF():g}×.")
        window.close()


if __name__ == "__main__":
    main()
