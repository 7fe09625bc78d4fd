import threading
from dataclasses import replace
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from goscl_gui.diagram.views.view import View
from goscl_gui.document.document import Bookmark
from goscl_gui.gui.app import first_start
from goscl_gui.gui.app.application import show_within_screen
from goscl_gui.gui.canvas.canvas import Canvas
from goscl_gui.gui.projects import recent
from goscl_gui.gui.shell import start_page
from goscl_gui.gui.state.jobs import FIRST_PICTURE
from goscl_gui.gui.widgets.theme import is_dark


def test_a_job_that_is_replaced_delivers_nothing(user):
    gate, delivered = threading.Event(), []
    user.window.jobs.start("key", lambda job: gate.wait() and "old", delivered.append)
    user.window.jobs.start("key", lambda job: "new", delivered.append)
    gate.set()
    user.wait()
    assert delivered == ["new"]


def test_a_lasting_job_shows_its_progress_and_can_be_cancelled(user):
    stopped = threading.Event()

    def work(job):
        job.report("Halfway", 0.5)
        while not job.cancelled:
            stopped.wait(0.01)
        stopped.set()

    user.window.jobs.start("key", work, pytest.fail, text="Starting")
    user.wait(lambda: user.window.job_bar.isVisible() and user.window.job_bar.label.text() != "Starting")
    assert (user.window.job_bar.label.text(), user.window.job_bar.bar.value()) == ("Halfway", 500)
    user.click("Cancel the running job")
    user.wait(stopped.is_set)


def test_an_unforeseen_error_offers_its_details_and_keeps_the_work(user):
    user.open("sample:panels")
    user.window.jobs.start("key", lambda job: 1 / 0, pytest.fail)
    user.wait()
    box = user.dialog(QMessageBox)
    user.click("Copy Details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert user.store.caption == "All 11 concepts"
    user.wait(lambda: box not in user.window.findChildren(QMessageBox))


def test_a_submenu_waits_for_a_table_if_its_entries_do(user):
    menus = [user.window.commands.menu(path) for path in ("View/Theme", "View/Panels")]
    assert [menu.isEnabled() for menu in menus] == [True, False]
    user.open("sample:panels")
    assert [menu.isEnabled() for menu in menus] == [True, True]


def test_a_window_larger_than_the_screen_is_maximized(window):
    room = window.screen().availableSize()
    window.resize(room.width() - 10, room.height() + 80)
    show_within_screen(window)
    assert window.isMaximized()


def test_the_start_page_offers_recent_files(user, tmp_path):
    (path := tmp_path / "baskets.dat").write_text("1 2\n2 3\n", encoding="utf-8")
    recent.remember(path)
    start_page.install(user.window)
    user.click("baskets.dat")
    assert user.store.path == path


def test_notes_beyond_the_first_few_can_be_read(user):
    notes = [f"Note {number}." for number in range(5)]
    user.window.notices.post_notes("notes", notes)
    user.click("Show All 5 Notes")
    assert user.find("Notes").toPlainText().split("\n\n") == notes


def test_undo_takes_back_a_change_that_is_still_being_computed(user):
    user.open("sample:panels")
    marked = replace(user.store.document, bookmarks=(Bookmark("top", frozenset()),))
    user.store.edit("Bookmark", lambda document: marked)
    user.store.reshape("Iceberg", lambda shown: shown.document.viewing(View("iceberg", 3)))
    user.choose("undo")
    assert (user.store.document.bookmarks, user.store.caption) == (marked.bookmarks, "All 11 concepts")


def test_an_edit_only_delays_a_change_that_is_being_computed(user):
    user.open("sample:panels")
    user.store.reshape("Iceberg", lambda shown: shown.document.viewing(View("iceberg", 3)))
    user.store.edit("Bookmark", lambda document: replace(document, bookmarks=(Bookmark("top", frozenset()),)))
    user.wait()
    assert (user.store.document.view.kind, len(user.store.document.bookmarks)) == ("iceberg", 1)


def test_edits_that_a_cancelled_drawing_undoes_can_be_redone(user):
    user.open("sample:panels")
    user.store.edit("Iceberg", lambda document: document.viewing(View("iceberg", 3)))
    user.choose("cancel")
    assert user.store.caption == "All 11 concepts"
    user.click("Redo")
    assert user.store.shown.document.view.kind == "iceberg"


@pytest.mark.parametrize("name", ["pets.csv", "pets.goscl"])
def test_the_title_names_a_file_while_it_waits_to_be_read_and_not_after_that_has_failed(user, tmp_path, name):
    user.window.jobs.hold(FIRST_PICTURE)
    user.window.open_requested.emit(str(tmp_path / name))
    assert name in user.window.windowTitle()
    user.window.jobs.release(FIRST_PICTURE)
    user.wait()
    assert user.window.windowTitle() == ""


def test_the_theme_can_be_chosen(user):
    user.open("sample:panels")
    user.choose("panel.bookmarks")
    for theme in ("dark", "light"):
        user.choose(f"theme.{theme}")
        assert {is_dark(widget.palette()) for widget in user.window.findChildren(QWidget)} == {theme == "dark"}


def test_the_window_is_gone_while_it_waits_for_its_jobs(user, monkeypatch):
    seen, close = [], user.window.jobs.close
    monkeypatch.setattr(user.window.jobs, "close", lambda: (seen.append(user.window.isVisible()), close()))
    assert user.window.close()
    assert seen == [False]


def test_the_guide_reads_out_the_clicked_concept(user):
    user.press("F1")
    canvas = user.dialog().findChild(Canvas)
    user.wait(lambda: canvas.frame)
    user.qtbot.mouseClick(
        canvas, Qt.MouseButton.LeftButton, pos=canvas.centre_of(canvas.store.context.concept(["1", "4"]))
    )
    assert user.find("Reading").text() == "This concept has 2 panels (1, 4). Conditions: balloon, high."
    user.click("Close")


def test_the_shortcuts_are_listed(user):
    user.choose("help.keys")
    rows = user.find("Shortcuts").rows
    assert ("Add More Specific", "Ctrl+Down") in [(rows.cell(i, 1), rows.cell(i, 2)) for i in range(rows.rowCount())]


@pytest.mark.parametrize("sample", ["sample:panels", "sample:solar-system"])
def test_a_draft_is_shown_first_and_gives_way_to_the_usual_picture_without_an_edit(user, qtbot, sample):
    user.open(sample)
    usual = user.store.shown.positions
    seen = []
    user.store.shown_changed.connect(lambda: seen.append(user.store.shown.positions))
    helpers = Mock(are_busy=True, are_at_layout=True)
    first_start.Preparation(user.window, helpers)
    user.window.open_requested.emit(sample)
    qtbot.waitUntil(lambda: len(seen) == 1, timeout=60_000)
    assert not user.store.is_settled
    helpers.are_busy = helpers.are_at_layout = False
    user.wait()
    draft, final = seen
    assert (draft.shape, final.tolist()) == (usual.shape, usual.tolist())
    assert draft.tolist() != usual.tolist()
    assert not user.store.can_undo
    assert not user.window.isWindowModified()


def test_the_first_start_lets_browsing_go_ahead_and_holds_the_rest_until_the_helpers_are_done(user, qtbot):
    helpers = Mock(are_busy=True, are_at_layout=False)
    notices = user.window.notices.shown
    order = []
    first_start.Preparation(user.window, helpers)
    user.window.jobs.start("late", lambda job: "late", order.append)
    user.window.jobs.start("early", lambda job: "early", order.append, needs=FIRST_PICTURE)
    qtbot.waitUntil(lambda: order == ["early"], timeout=60_000)
    assert "preparing" in notices
    helpers.are_busy = False
    qtbot.waitUntil(lambda: order == ["early", "late"], timeout=60_000)
    assert "preparing" not in notices
    helpers.stop.assert_called()
