import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtWidgets import QDockWidget, QFileDialog, QLineEdit, QMessageBox

from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.document.document import Bookmark
from goscl_gui.document.edits.appearance import restyle
from goscl_gui.document.edits.rows_and_columns import new_document, remove_columns
from goscl_gui.document.project import stored_lattice
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.project.recovery import Slot, recovery_folder
from goscl_gui.gui.app.assembly import make_window
from goscl_gui.gui.projects import saver
from goscl_gui.gui.projects.autosave import Autosave
from goscl_gui.gui.projects.recent import recent_files
from goscl_gui.gui.table_editor.grid import Grid
from goscl_gui.sources.samples import sample_named
from tests.document.contents import content_of
from tests.gui.user import PATIENCE, User

WORK = {
    "style": lambda document: restyle(document, labels="full"),
    "position": lambda document: replace(document, positions=document.positions + 1),
    "label": lambda document: replace(document, label_offsets={(document.visible[1], "attribute"): (1.0, 2.0)}),
    "bookmark": lambda document: replace(document, bookmarks=(Bookmark("a b", document.visible[1], "note"),)),
}


def edit(user):
    user.open("sample:panels")
    user.choose("table.object.add")


def browse(user):
    user.store.select([user.store.context.top])
    user.choose("collapse.down")
    user.choose("expand.down")


def save_as(user, path):
    user.choose("save.as")
    user.name_file(path)


def offers(user):
    return [key for key in user.window.notices.shown if key.startswith("recover")]


@contextmanager
def another_window(user):
    window = make_window()
    window.show()
    other = User(window, user.qtbot)
    other.wait()
    try:
        yield other
    finally:
        window.before_discarding = lambda proceed: proceed()
        window.close()
        window.deleteLater()


def test_its_own_file_opens_as_it_was_saved(user, tmp_path, monkeypatch):
    monkeypatch.setattr(stored_lattice, "_COSTLY_CONCEPTS", 5)
    edit(user)
    browse(user)
    for name, change in WORK.items():
        user.store.edit(name, change)
        user.wait()
    user.store.set_lattice(build_lattice(user.store.context, BuildOptions()))
    saved = content_of(user.store.document)
    user.press("Ctrl+S")
    user.name_file(tmp_path / "my work")
    assert (user.store.title, user.window.isWindowModified()) == ("my work.goscl", False)
    user.choose("new")
    user.open(tmp_path / "my work.goscl")
    assert content_of(user.store.document) == saved
    assert len(user.store.lattice) == len(load_project(user.store.path).lattice) == 11
    assert not user.window.isWindowModified()


def test_browsing_a_table_is_no_work_but_browsing_a_project_is(user, tmp_path):
    user.open("sample:panels")
    browse(user)
    user.choose("panel.attributes")
    user.click("Only This")
    assert not user.window.isWindowModified()
    user.choose("undo")
    save_as(user, tmp_path / "p.goscl")
    user.store.select([user.store.context.top])
    user.choose("collapse.down")
    assert user.window.isWindowModified()
    user.choose("undo")
    assert not user.window.isWindowModified()


def test_work_stays_marked_through_browsing_until_it_is_undone(user):
    user.open("sample:panels")
    for name, change in WORK.items():
        user.store.edit(name, change)
        browse(user)
        marks = []
        for action in ("undo", "undo", "undo", "redo", "undo"):
            user.choose(action)
            marks.append(user.window.isWindowModified())
        assert marks == [True, True, False, True, False], name


def test_opening_another_file_asks_first(user, tmp_path):
    edit(user)
    user.open("sample:instruments")
    user.click("Cancel")
    assert user.store.document.table.height == 6
    user.open("sample:instruments")
    user.click("Save")
    user.name_file(tmp_path / "p.goscl")
    assert (user.store.title, load_project(tmp_path / "p.goscl").document.table.height) == ("instruments", 6)


def test_saving_before_opening_the_same_project_again_shows_what_was_saved(user, tmp_path):
    edit(user)
    save_as(user, tmp_path / "p.goscl")
    user.choose("table.object.add")
    user.open(tmp_path / "p.goscl")
    user.click("Save")
    assert (user.store.document.table.height, user.window.isWindowModified()) == (7, False)


def test_a_save_before_the_diagram_is_drawn_leaves_nothing_unsaved(user, tmp_path):
    edit(user)
    browse(user)
    save_as(user, tmp_path / "p.goscl")
    user.store.edit("Remove", lambda document: remove_columns(document, [0]))
    user.choose("save")
    assert user.store.is_settled and not user.window.isWindowModified()


def test_closing_asks_about_a_cell_that_is_still_being_typed(user):
    user.choose("new")
    user.press("F2", user.find("Table", Grid))
    user.qtbot.keyClicks(user.find("Cell", QLineEdit), "yes")
    user.window.close()
    user.wait(lambda: user.dialog(QMessageBox))
    assert user.store.document.table.columns[0].cell(0) == "yes"
    user.click("Don't Save", wait=False)
    assert not user.window.isVisible()


def test_closing_waits_for_a_save(user, tmp_path, monkeypatch):
    edit(user)
    save_as(user, path := tmp_path / "p.goscl")
    user.choose("table.object.add")
    go = Event()
    monkeypatch.setattr(saver, "save_project", lambda *given: go.wait(PATIENCE / 1000) and save_project(*given))
    user.choose("save", wait=False)
    user.window.close()
    assert (user.window.isVisible(), user.dialog()) == (True, None)
    go.set()
    user.wait(lambda: not user.window.isVisible())
    assert load_project(path).document.table.height == 7


def test_a_save_that_is_cancelled_too_late_is_taken_neither_for_undone_nor_for_anothers(user, tmp_path, monkeypatch):
    edit(user)
    save_as(user, path := tmp_path / "p.goscl")
    user.choose("table.object.add")
    written = Event()
    monkeypatch.setattr(saver, "save_project", lambda *given: save_project(*given) or written.set())
    user.choose("save", wait=False)
    assert written.wait(PATIENCE / 1000)
    user.window.jobs.cancel(saver.SAVING)
    user.choose("undo")
    assert user.window.isWindowModified()
    user.choose("save")
    assert (user.dialog(), load_project(path).document.table.height) == (None, 6)


def test_a_failed_save_keeps_the_window_and_the_work(user, tmp_path):
    edit(user)
    (folder := tmp_path / "gone").mkdir()
    save_as(user, folder / "p.goscl")
    user.choose("table.object.add")
    shutil.rmtree(folder)
    user.window.close()
    user.click("Save")
    assert "cannot be written" in user.dialog(QMessageBox).text()
    assert user.window.isVisible() and user.window.isWindowModified()


def test_saving_never_overwrites_the_table_or_anothers_changes_unasked(user, tmp_path):
    table = shutil.copy(sample_named("panels").path, tmp_path / "t.cxt")
    user.open(table)
    user.choose("save")
    assert user.dialog(QFileDialog).selectedFiles()[0].endswith("t.goscl")
    user.name_file(tmp_path / "t.csv")
    assert user.store.path.name == "t.csv.goscl"
    save_project(user.store.path, new_document())
    user.choose("save")
    assert "changed by another" in user.dialog(QMessageBox).text()


@pytest.mark.parametrize(("action", "suffix"), [("save", ".goscl"), ("export.table", ".csv"), ("schema.save", ".toml")])
@pytest.mark.parametrize("typed", ["thesis", "thesis v1.2"])
def test_a_file_that_only_the_added_suffix_names_is_not_replaced_unasked(user, tmp_path, action, suffix, typed):
    precious = tmp_path / (typed + suffix)
    precious.write_bytes(b"precious")
    user.open("sample:panels")
    user.choose(action)
    user.name_file(tmp_path / typed)
    assert user.dialog(QMessageBox).defaultButton() is user.find("Choose Another Name…")
    user.click("Choose Another Name…")
    assert precious.read_bytes() == b"precious"
    user.name_file(tmp_path / typed)
    user.click("Replace It")
    assert precious.read_bytes() != b"precious"


def test_what_another_window_saves_while_this_one_opens_is_not_overwritten_unasked(user, tmp_path):
    edit(user)
    save_project(path := tmp_path / "p.goscl", user.store.document)
    user.open(path)
    save_project(path, theirs := new_document())
    user.click("Don't Save")
    user.choose("save")
    assert load_project(path).document.table.height == theirs.table.height
    assert "changed by another" in user.dialog(QMessageBox).text()


def test_what_another_window_saves_while_this_one_saves_is_not_overwritten_unasked(user, tmp_path, monkeypatch):
    edit(user)
    save_as(user, path := tmp_path / "p.goscl")
    theirs = new_document()
    with monkeypatch.context() as patch:
        patch.setattr(saver, "save_project", lambda *given: save_project(path, theirs) or save_project(*given))
        user.choose("save")
    assert load_project(path).document.table.height == theirs.table.height
    user.click("Replace It")
    assert load_project(path).document.table.height == 6


def test_a_damaged_project_leaves_the_open_one(user, tmp_path):
    edit(user)
    (tmp_path / "bad.goscl").write_bytes(b"PK\3\4")
    user.open(tmp_path / "bad.goscl")
    assert "bad.goscl: this is no project file, or it is damaged" in user.dialog(QMessageBox).text()
    assert user.store.document.table.height == 6


def test_a_copy_is_private_left_alone_by_other_windows_and_gone_once_saved(user, tmp_path):
    user.window.findChild(Autosave).timer.setInterval(0)
    edit(user)
    user.wait(lambda: any(slot.origin() for slot in Slot.existing()))
    (slot,) = Slot.existing()
    assert os.name == "nt" or slot.folder.stat().st_mode & 0o077 == 0
    with another_window(user) as other:
        assert not offers(other)
    assert slot.read().document.table.height == 6
    save_as(user, tmp_path / "p.goscl")
    assert list(recovery_folder().iterdir()) == []


def test_unsaved_work_is_offered_back_after_a_crash(user, tmp_path):
    script = """
from PySide6.QtWidgets import QApplication
from goscl_gui.document.project.recovery import Slot
from goscl_gui.gui.app.assembly import make_window
from goscl_gui.gui.projects.autosave import Autosave
application, window = QApplication([]), make_window()
window.findChild(Autosave).timer.setInterval(0)
window.open_requested.emit("sample:panels")
while not window.store.is_open:
    application.processEvents()
window.commands["table.object.add"].trigger()
while not any(slot.origin() for slot in Slot.existing()):
    application.processEvents()
print("copied", flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as crashing:
        assert crashing.stdout.readline().strip() == b"copied"
        crashing.kill()
    with another_window(user) as other:
        other.click("Recover")
        assert (other.store.title, other.store.context.objects[-1]) == ("panels", "object 6")
        assert other.window.isWindowModified() and len(Slot.existing()) == 1
        other.choose("save")
        other.name_file(tmp_path / "p.goscl")
        assert Slot.existing() == []


@pytest.mark.parametrize("answer", ["Cancel", "Delete"])
def test_a_copy_is_deleted_only_when_confirmed(user, answer):
    Slot.create().write(new_document(), "left over", None)
    with another_window(user) as other:
        other.click("Delete…")
        other.click(answer)
        assert len(offers(other)) == (answer == "Cancel")
    assert len(Slot.existing()) == (answer == "Cancel")


def test_a_copy_stays_on_offer_until_it_is_recovered(user):
    Slot.create().write(new_document(), "left over", None)
    with another_window(user) as other:
        edit(other)
        for answer, left in (("Cancel", 1), ("Don't Save", 0)):
            other.click("Recover")
            other.click(answer)
            assert len(offers(other)) == left
        assert other.store.title == "left over"


def test_recent_files_and_the_layout_outlast_the_window(user, tmp_path):
    edit(user)
    for name in ("a & b.goscl", "c.goscl"):
        save_as(user, tmp_path / name)
    user.choose("panel.attributes")
    user.window.resize(780, 600)
    user.window.close()
    assert recent_files() == [tmp_path / "c.goscl", tmp_path / "a & b.goscl"]
    with another_window(user) as other:
        other.window.commands.menu("File/Open &Recent").actions()[1].trigger()
        other.wait()
        assert (other.store.title, other.window.height()) == ("a & b.goscl", 600)
        assert other.window.findChild(QDockWidget, "Attributes").isVisible()
