"""A thousand random user actions, many of them while jobs still run."""

import os
import random

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QFileDialog, QMessageBox

from goscl_gui.document.shown import context_of
from goscl_gui.gui.focus.pane import FocusPane
from goscl_gui.gui.state.jobs import ENGINE, FIRST_PICTURE
from tests.oracle import covers_among, extent_of

SAMPLES = "panels", "quadrilaterals", "instruments", "solar-system"
NEVER = "quit", "print"
# A change of theme restyles every widget, and the large samples are slow to check.
ONCE = "theme.", "sample.huge", "sample.sparse"
OFTEN = "undo", "redo", "expand.down", "hide", "only"
KEYS = "Up", "Down", "Left", "Right", "Return", "Space", "Escape", "Delete", "Backspace", "X", "1", "Tab", "Shift+Up"
OF_PANELS = "foldButton", "panelTitle"
LEFT = Qt.MouseButton.LeftButton


class Walker:
    def __init__(self, user, seed, folder):
        self.user, self.window, self.store, self.qtbot = user, user.window, user.store, user.qtbot
        self.random, self.folder = random.Random(seed), folder
        self.untried = {id for id in self.window.commands.specs if not id.startswith(NEVER)}

    def act(self):
        if dialog := self.user.dialog():
            self.answer(dialog)
        elif popup := QApplication.activePopupWidget():
            popup.close()
        else:
            moves = {
                self.choose_action: 42,
                self.click_node: 18,
                self.click_row: 12,
                self.press_key: 12,
                self.click_button: 8,
                self.search: 6,
                self.open: 2 if len(self.store.context.objects) < 50 else 20,
            }
            self.random.choices(list(moves), list(moves.values()))[0]()

    def answer(self, dialog):
        luck = self.random.random()
        if isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
        elif luck < 0.2:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            self.name_file(dialog)
        elif luck < 0.5:
            self.click_button(dialog)
        else:
            self.qtbot.keyClick(dialog, Qt.Key.Key_Return)

    def name_file(self, dialog):
        """Save under a new name, or open any file that was saved, be it of the right kind or not."""
        files = sorted(self.folder.glob("file*"))
        # Typing the name could raise one of the dialog's own warnings, which would block until it is answered.
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            dialog.fileSelected.emit(str(self.folder / f"file{self.random.getrandbits(32)}.{dialog.defaultSuffix()}"))
        elif files and dialog.fileMode() == QFileDialog.FileMode.ExistingFile:
            dialog.fileSelected.emit(str(self.random.choice(files)))
        dialog.reject()

    def choose_action(self):
        """Those that are seldom possible get their turn, since an untried action comes first half of the time."""
        commands = self.window.commands
        possible = [id for id in commands.specs if commands[id].isEnabled()]
        fresh = [id for id in possible if id in self.untried]
        usual = [id for id in possible for _ in range(5 if id in OFTEN else 1) if not id.startswith(NEVER + ONCE)]
        id = self.random.choice(fresh if fresh and self.random.random() < 0.5 else usual)
        self.untried.discard(id)
        commands[id].trigger()

    def click_button(self, within=None):
        buttons = (within or self.window.workspace).findChildren(QAbstractButton)
        # Panels would be closed most of the time if their own buttons for that were pressed too.
        if usable := [b for b in buttons if b.isVisible() and b.isEnabled() and b.objectName() not in OF_PANELS]:
            self.random.choice(usable).click()

    def click_node(self):
        canvas = self.window.tabs.widget(0)
        pane = canvas.findChild(FocusPane)
        if (painting := pane.easel.painting) is not None:
            self.qtbot.mouseClick(pane, LEFT, pos=pane.centre_of(self.random.choice(painting.picture.spots)))
        elif canvas.frame is not None:
            at = canvas.centre_of(self.random.choice(canvas.frame.scene.diagram.concepts))
            # Just above a node is the usual place of its label.
            at -= QPoint(0, self.random.choice([0, 0, 0, 20]))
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
        if shown.nesting is not None:
            assert np.isnan(shown.positions).all()
        elif shown.focus is None:
            assert all(shown.positions[upper, 1] < shown.positions[lower, 1] for upper, lower in diagram.edges)
        else:
            assert self.store.selection == (shown.document.walk.focus_in(shown.context).concept,)
        assert set(self.store.selection) <= set(diagram.concepts)
        assert self.store.lattice is None or self.store.lattice.context is shown.context
        assert not self.user.unexpected_errors()


def test_the_diagram_stays_true_whatever_the_user_does(user, tmp_path):
    user.open("sample:quadrilaterals")
    walker = Walker(user, int(os.environ.get("GOSCL_WALK_SEED", 1)), tmp_path)
    busy = 0
    for _ in range(1000):
        busy += bool(user.window.jobs.running)
        walker.act()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if walker.random.random() < 0.25:
            for needs in (FIRST_PICTURE, ENGINE):
                user.window.jobs.release(needs)
            user.wait()
            assert user.store.is_settled and not user.store.is_changing
            walker.check()
            # Half of the time, the next actions find the earlier ones' jobs unfinished, however quick those are.
            if walker.random.random() < 0.5:
                for needs in (FIRST_PICTURE, ENGINE):
                    user.window.jobs.hold(needs)
    assert busy > 250
    # Which jobs end first differs from run to run, and with that whether an action such as Go to Join is possible.
    assert len(walker.untried) <= 5, walker.untried
