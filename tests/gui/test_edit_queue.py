"""Edits are made in the order asked, and whatever reads the document waits for them."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from goscl_gui import load
from goscl_gui.cancellation import checkpoint
from goscl_gui.diagram.views.view import View
from goscl_gui.document.edits.appearance import restyle
from goscl_gui.document.edits.rows_and_columns import remove_columns, rename_column
from goscl_gui.errors import InputError


class Gate:
    """Keeps edits running until it is opened."""

    def __init__(self, store):
        self._store = store
        self._opened = Event()
        self.open = self._opened.set

    def edit(self, change, text="Slow Edit"):
        def wait_and_change(document):
            while not self._opened.wait(0.005):
                checkpoint()
            return change(document)

        self._store.edit_in_job(text, wait_and_change)


@pytest.fixture
def gate(user):
    user.open("sample:panels")
    return Gate(user.store)


def renamed(document):
    return rename_column(document, 0, "bubble")


def refused(document):
    raise InputError("Not so.")


def history(user):
    stack = user.store.undo_stack
    return [stack.text(index) for index in range(stack.index())]


def show_iceberg(user, support=2):
    user.store.reshape("Iceberg", lambda shown: shown.document.viewing(View("iceberg", support)))


def test_edits_of_every_kind_are_made_in_the_order_asked(user, gate):
    gate.edit(renamed)
    show_iceberg(user)
    user.choose("labels.full", wait=False)
    gate.edit(lambda document: remove_columns(document, [1]), "Remove")
    gate.open()
    user.wait()
    assert history(user) == ["Slow Edit", "Iceberg", "Change Labels", "Remove"]
    assert user.store.context.attributes == ("bubble", "high", "medium", "tree")
    assert (user.store.document.view.kind, user.store.document.style.labels) == ("iceberg", "full")


@pytest.mark.parametrize(("action", "name"), [("export.table", "t.csv"), ("schema.save", "t.toml")])
def test_an_export_has_the_edits_asked_for_before_it_and_no_later_one(user, gate, tmp_path, action, name):
    gate.edit(renamed)
    user.choose(action, wait=False)
    user.name_file(tmp_path / name, wait=False)
    gate.edit(lambda document: rename_column(document, 0, "later"))
    gate.open()
    user.wait()
    written = (tmp_path / name).read_text(encoding="utf-8")
    assert "bubble" in written and "later" not in written


def test_saving_waits_for_the_edits_before_it_and_closing_for_that(user, gate, tmp_path):
    user.choose("save")
    user.name_file(tmp_path / "p.goscl")
    gate.edit(renamed)
    user.choose("save", wait=False)
    assert not user.window.close() and user.dialog() is None
    gate.open()
    user.wait(lambda: not user.window.isVisible())
    assert load(tmp_path / "p.goscl").attributes[0] == "bubble"


@pytest.mark.parametrize("action", ["build", "export.diagram"])
def test_what_reads_the_diagram_waits_until_the_edits_are_drawn(user, gate, action):
    gate.edit(renamed)
    user.choose(action, wait=False)
    assert user.dialog() is None
    gate.open()
    user.wait(user.dialog)
    assert user.store.is_settled and user.store.context.attributes[0] == "bubble"


def test_copying_cells_waits_for_the_edits_before_it(user, gate):
    user.choose("tab.table")
    gate.edit(renamed)
    user.choose("table.copy.names", wait=False)
    gate.open()
    user.wait()
    assert "bubble" in QApplication.clipboard().text()


def test_what_a_turn_asks_for_goes_before_the_turns_that_wait(user, gate):
    gate.edit(renamed)
    user.store.if_accepted(user.store.undo)
    user.store.edit("Later", lambda document: restyle(document, labels="none"))
    gate.open()
    user.wait()
    assert history(user) == ["Later"]


@pytest.mark.parametrize("cancels", [False, True])
def test_an_edit_that_is_not_made_takes_its_undo_with_it_and_nothing_else(user, gate, cancels):
    read = []
    user.choose("labels.full")
    gate.edit(refused)
    user.choose("undo", wait=False)
    user.store.when_edited(lambda: read.append(history(user)))
    user.choose("layout.again", wait=False)
    if cancels:
        user.choose("cancel")
    gate.open()
    user.wait()
    assert read == [["Change Labels"]]
    assert history(user) == ["Change Labels", "Lay Out"]


def test_cancelling_browsing_stops_all_of_it_and_keeps_the_edits(user, gate):
    show_iceberg(user, 2)
    user.choose("labels.full", wait=False)
    show_iceberg(user, 3)
    user.choose("cancel")
    assert history(user) == ["Change Labels"]


def test_the_queue_goes_on_after_the_drawing_of_an_undone_step_is_cancelled(user, gate):
    def untick(*ids):
        user.store.edit("Untick", lambda document: replace(document, unticked=frozenset(ids)))

    untick(0)
    user.wait()
    user.store.undo()
    untick(1)
    user.choose("cancel", wait=False)
    user.choose("cancel")
    assert user.store.is_settled
    user.choose("build")
    assert user.dialog(QDialog).windowTitle().startswith("Build")


def test_closing_asks_at_once_about_an_edit_that_still_runs(user, gate):
    gate.edit(renamed)
    assert not user.window.close()
    assert "not saved" in user.dialog(QMessageBox).text()
    user.click("Don't Save")
    assert not user.window.isVisible()
