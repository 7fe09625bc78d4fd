"""Every job shows that it runs, and ends with the window."""

from threading import Event

import pytest
from PySide6.QtWidgets import QMessageBox

from goscl_gui.cancellation import checkpoint


class Endless:
    """Work that only cancelling ends, and that does not look at its job."""

    def __init__(self):
        self.begun = Event()
        self.ended = Event()

    def __call__(self, job):
        self.begun.set()
        try:
            while not self.ended.wait(0.005):
                checkpoint()
        finally:
            self.ended.set()


@pytest.mark.parametrize(("text", "shown"), [("Counting", "Counting"), (None, "Working")])
def test_a_job_that_lasts_shows_and_ends_with_the_window(user, text, shown):
    work = Endless()
    bar = user.window.job_bar
    user.wait()
    room = user.window.pages.geometry()
    user.window.jobs.start("endless", work, print, text=text)
    user.wait(lambda: work.begun.is_set() and bar.isVisible())
    assert (bar.label.text(), bar.cancel_button.isVisible()) == (shown, text is not None)
    user.wait(lambda: True)
    assert user.window.pages.geometry() == room
    assert user.window.close()
    assert work.ended.is_set()


def test_closing_asks_before_it_ends_an_export(user, tmp_path):
    work = Endless()
    user.window.export("the table", tmp_path / "t.csv", work)
    user.wait(work.begun.is_set)
    assert not user.window.close()
    assert user.dialog(QMessageBox).text() == "Writing t.csv has not finished."
    user.click("Let It Finish", wait=False)
    assert user.window.isVisible() and not work.ended.is_set()
    user.window.close()
    user.click("Close Anyway")
    assert work.ended.is_set() and not user.window.isVisible()
