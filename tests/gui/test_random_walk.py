"""A thousand random user actions, most of them while jobs still run."""

import os
import random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFileDialog, QMessageBox

from goscl_gui.document.showing import context_of
from tests.oracle import covers_among, extent_of

SAMPLES = "panels", "quadrilaterals", "instruments", "solar-system"
# Quitting ends the walk, and a change of theme restyles every widget, which is slow.
LEFT_OUT = "quit", "theme."
KEYS = "Up", "Down", "Left", "Right", "Return", "Space", "Escape", "Delete", "Backspace", "X", "1", "Tab"
LEFT = Qt.MouseButton.LeftButton


class Walker:
    def __init__(self, user, seed):
        self.user, self.window, self.store, self.qtbot = user, user.window, user.store, user.qtbot
        self.random = random.Random(seed)

    def act(self):
        if dialog := self.user.dialog():
            self.answer(dialog)
        elif popup := QApplication.activePopupWidget():
            popup.close()
        else:
            moves = self.choose_action, self.click_node, self.click_row, self.press_key, self.search, self.open
            self.random.choices(moves, (45, 20, 15, 12, 6, 2))[0]()

    def answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog) or "Generate" in dialog.windowTitle() or self.random.random() < 0.3:
            dialog.reject()
        else:
            self.qtbot.keyClick(dialog, Qt.Key.Key_Return)

    def choose_action(self):
        commands = self.window.commands
        ids = [id for id in commands.specs if commands[id].isEnabled() and not id.startswith(LEFT_OUT)]
        commands[
            self.random.choice(ids + [id for id in ids if id in ("undo", "redo", "expand.down", "hide")] * 4)
        ].trigger()

    def click_node(self):
        canvas = self.window.tabs.widget(0)
        if canvas.frame is not None:
            at = canvas.centre_of(self.random.choice(canvas.frame.scene.diagram.concepts))
            modifier = self.random.choice([Qt.KeyboardModifier.NoModifier] * 3 + [Qt.KeyboardModifier.ControlModifier])
            self.qtbot.mousePress(canvas, LEFT, modifier, at)
            at += self.random.choice(
                [QPoint()] * 3 + [QPoint(self.random.randint(-90, 90), self.random.randint(-90, 90))]
            )
            self.qtbot.mouseMove(canvas, at)
            self.qtbot.mouseRelease(canvas, LEFT, modifier, at)

    def click_row(self):
        views = [v for v in self.window.findChildren(QAbstractItemView) if v.isVisible() and v.model().rowCount()]
        if views:
            view = self.random.choice(views)
            view.setFocus()
            at = QPoint(self.random.randrange(max(view.viewport().width(), 1)), self.random.randrange(100))
            self.qtbot.mouseClick(view.viewport(), LEFT, pos=at)

    def press_key(self):
        self.qtbot.keySequence(self.window.focusWidget() or self.window, self.random.choice(KEYS))

    def search(self):
        field = self.user.find("Search")
        field.setFocus()
        self.qtbot.keyClicks(field, self.random.choice("aeilnrst"))
        self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def open(self):
        self.window.open_requested.emit(f"sample:{self.random.choice(SAMPLES)}")

    def check(self):
        """Hold the diagram against a context made afresh from the document."""
        shown = self.store.shown
        diagram, fresh = shown.diagram, context_of(shown.document)
        extents = list(map(extent_of, diagram.concepts))
        for concept, extent in zip(diagram.concepts, extents, strict=True):
            again = fresh.concept_of_rows(concept.rows)
            assert (extent_of(again), again.intent, again.support) == (extent, concept.intent, concept.support)
        assert {(extents[upper], extents[lower]) for upper, lower in diagram.edges} == covers_among(extents)
        assert all(shown.positions[upper, 1] < shown.positions[lower, 1] for upper, lower in diagram.edges)
        assert set(self.store.selection) <= set(diagram.concepts)
        assert self.store.lattice is None or self.store.lattice.context is shown.context
        assert not self.user.unexpected_errors()


def test_the_diagram_stays_true_whatever_the_user_does(user):
    user.open("sample:quadrilaterals")
    walker = Walker(user, int(os.environ.get("GOSCL_WALK_SEED", 1)))
    for _ in range(1000):
        walker.act()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if walker.random.random() < 0.25:
            user.wait()
            assert user.store.is_settled
            walker.check()
