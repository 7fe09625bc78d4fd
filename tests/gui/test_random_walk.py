"""Nine hundred random user actions, many of them while jobs still run.

Set GOSCL_WALK_SEED for another walk. The same seed always gives the same one.
"""

import os
import random
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QFileDialog, QMessageBox

from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.names import name_of
from goscl_gui.document.shown import context_of
from goscl_gui.gui.focus.pane import FocusPane
from goscl_gui.gui.table_editor.attribute_rows import AttributesView
from tests.gui.lists import lists_in, right_click, unexplained_headers
from tests.gui.lockstep import LockstepUser
from tests.oracle import covers_among, extent_of

SAMPLES = "panels", "quadrilaterals", "instruments", "solar-system"
EXEMPT = {
    "quit": "It would end the walk.",
    "print.diagram": "It opens the system's own dialog, and could print. test_printing.py has it.",
}
"""Every other action must have been run by the end."""
# A change of theme restyles every widget, and the large samples are slow to check.
ONCE = "theme.", "sample.huge", "sample.sparse"
OFTEN = "undo", "redo", "expand.down", "hide", "only"
KEYS = "Up", "Down", "Left", "Right", "Return", "Space", "Escape", "Delete", "Backspace", "X", "1", "Tab", "Shift+Up"
OF_PANELS = "foldButton", "panelTitle"
LEFT = Qt.MouseButton.LeftButton


class Walker:
    def __init__(self, user, random, folder):
        self.user, self.window, self.store, self.qtbot = user, user.window, user.store, user.qtbot
        self.random, self.folder = random, folder
        self.untried = {id for id in self.window.commands.specs if id not in EXEMPT}

    def act(self):
        if dialog := self.user.dialog():
            self.answer(dialog)
        elif popup := QApplication.activePopupWidget():
            self.pick_from(popup)
        else:
            moves = {
                self.choose_action: 42,
                self.click_node: 18,
                self.click_row: 12,
                self.press_key: 12,
                self.click_button: 8,
                self.search: 6,
                self.open_menu: 3,
                self.open: 2 if len(self.store.context.objects) < 50 else 20,
            }
            self.random.choices(list(moves), list(moves.values()))[0]()

    def pick_from(self, popup):
        popup.close()
        exempt = [self.window.commands[id] for id in EXEMPT]
        entries = [each for each in popup.actions() if each.isEnabled() and each.text() and each not in exempt]
        if entries and self.random.random() < 0.5:
            self.random.choice(entries).trigger()

    def open_menu(self):
        if views := lists_in(self.window.workspace):
            assert right_click(self.random.choice(views))

    def answer(self, dialog):
        assert not unexplained_headers(dialog)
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
        possible = [id for id in commands.specs if commands[id].isEnabled() and id not in EXEMPT]
        fresh = [id for id in possible if id in self.untried]
        usual = [id for id in possible for _ in range(5 if id in OFTEN else 1) if not id.startswith(ONCE)]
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

    def settle(self):
        """Let all jobs end, and turn down whatever is asked."""
        self.user.wait()
        while opened := QApplication.activePopupWidget() or self.user.dialog():
            opened.close()
            self.user.wait()

    def try_the_rest(self):
        """Bring about what the actions need that chance has not made possible."""
        for prepare in (self.prepare_diagram, self.prepare_lists, self.prepare_table, self.prepare_job):
            while self.untried:
                self.settle()
                self.window.before_discarding = lambda proceed: proceed()
                self.user.open("sample:panels")
                prepare()
                if not self.try_those_possible():
                    break

    def try_those_possible(self):
        """Run each untried action that is possible when its turn comes, and tell whether any was."""
        count = len(self.untried)
        for id in sorted(self.untried):
            self.window.commands.refresh()
            if self.window.commands[id].isEnabled():
                self.untried.remove(id)
                self.window.commands[id].trigger()
                self.settle()
                self.check()
        return len(self.untried) < count

    def prepare_diagram(self):
        """Two selected nodes, a moved label, an outcome, and steps to take in both directions."""
        self.user.choose("tab.diagram")
        self.store.edit("Outcome", lambda document: with_typed_outcome(document, "wide as categories"))
        self.user.wait()
        self.user.choose("show.all")
        concepts = self.store.shown.diagram.concepts
        for concept in concepts[1:4]:
            self.store.go_to(concept)
            self.user.wait()
        self.user.choose("back")
        moved = {(name_of(concepts[1]), "attribute"): (9.0, 9.0)}
        self.store.edit("Move Label", lambda document: replace(document, label_offsets=moved))
        self.user.choose("labels.counts")
        self.user.choose("undo")
        self.store.select(concepts[1:3])

    def prepare_lists(self):
        """Some of the objects alone, in the Focus view, with their rules listed."""
        self.store.go_to(self.store.shown.diagram.concepts[1])
        self.user.wait()
        for id in ("only", "show.focus", "tab.rules"):
            self.user.choose(id)

    def prepare_table(self):
        for id in ("tab.table", "table.sort.up"):
            self.user.choose(id)
        view = self.window.findChild(AttributesView)
        if not view.isVisible():
            self.user.choose("panel.attributes")
        view.setCurrentIndex(view.model().index(0, 0))

    def prepare_job(self):
        self.window.jobs.start("waiting", lambda job: None, lambda result: None, text="Waiting")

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
        assert not unexplained_headers(self.window)
        assert not self.user.unexpected_errors()


def test_the_diagram_stays_true_whatever_the_user_does(window, qtbot, monkeypatch, tmp_path):
    luck = random.Random(int(os.environ.get("GOSCL_WALK_SEED", 1)))
    user = LockstepUser(window, qtbot, monkeypatch, luck)
    user.open("sample:quadrilaterals")
    walker = Walker(user, luck, tmp_path)
    busy = 0
    for _ in range(900):
        busy += bool(window.jobs.running)
        walker.act()
        user.let_time_pass()
        if luck.random() < 0.25:
            user.wait()
            assert user.store.is_settled and not user.store.is_changing
            walker.check()
        else:
            # The next action finds some of the earlier ones' jobs unfinished.
            for _ in range(luck.randrange(3)):
                user.end_a_job()
    assert busy > 225
    walker.try_the_rest()
    assert not walker.untried, "Let `try_the_rest` make these possible, or list them in EXEMPT with the reason."
    assert EXEMPT.keys() <= window.commands.specs.keys()
