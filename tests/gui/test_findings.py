"""The Findings tab, the view of findings, and the report, by clicks and keys."""

import html
from threading import Event

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from goscl_gui.analysis.findings.answer import find
from goscl_gui.cancellation import checkpoint
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.project.project_file import save_project
from goscl_gui.gui.canvas.canvas import Canvas
from goscl_gui.gui.findings.tab import FindingsTab


@pytest.fixture
def tab(user, tmp_path):
    place = np.arange(600)
    frame = pd.DataFrame({"deck": np.where(place % 2, "upper", "lower"), "meal": np.where(place % 3, "late", "early")})
    frame["side"] = np.where(place % 5 < 2, "port", "starboard")
    frame["saved"] = (place % 7 == 0) | ((frame.deck == "upper") & ((frame.meal == "early") | (place % 7 < 4)))
    frame.to_csv(tmp_path / "ship.csv", index=False)
    user.open(tmp_path / "ship.csv")
    user.store.edit("Outcome", lambda document: with_typed_outcome(document, "saved"))
    user.choose("tab.findings")
    return user.window.findChild(FindingsTab)


def listed(tab):
    return [finding.name for finding in tab.view.found]


def test_the_list_follows_the_outcome_and_the_question_and_is_copied(user, tab):
    assert listed(tab) == ["deck = upper and meal = early", "deck = upper", "deck = lower", "meal = late"]
    user.click_row(tab.view, 1)
    assert user.store.selected.phrases == ["deck = upper"]
    user.press("Ctrl+C", tab.view)
    header, row = QApplication.clipboard().text().splitlines()
    assert header.startswith("group\tobjects\tvalue")
    assert row.startswith("deck = upper\t300\t0.71")

    tab.depth_box.setValue(1)
    user.wait()
    assert "deck = upper and meal = early" not in listed(tab)
    user.store.undo()
    user.wait()
    assert (tab.depth_box.value(), len(listed(tab))) == (3, 4)
    user.choose("outcome.none")
    assert tab.heading.text() == "The main groups of objects"


def test_a_click_on_a_card_takes_the_focus_there_and_the_search_can_stay_within_it(user, tab):
    user.click("Draw")
    shown = user.store.shown
    assert {finding.concept for finding in tab.view.found} | {shown.context.top} == set(shown.diagram.concepts)
    node = shown.diagram.node_of[tab.view.found[1].concept]
    assert [line.text for line in shown.deck.faces[node].lines] == ["Finding 2", "deck = upper"]
    canvas = user.window.findChild(Canvas)
    canvas.fit()
    canvas.finish_moving()
    user.qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=canvas.centre_of(shown.diagram.concepts[node]))
    user.wait()
    assert user.store.shown.focus.path.phrases == ["deck = upper"]

    user.choose("tab.findings")
    user.pick("Among", "the 300 in focus")
    assert tab.view.found[0].where == ["deck = upper", "meal = early"]
    assert listed(tab) == ["meal = early", "meal = late"]
    user.pick("Among", "all objects")
    assert len(listed(tab)) == 4


def test_a_search_is_cancelled_and_tried_again(user, tab, monkeypatch):
    def endless(*arguments):
        while not Event().wait(0.01):
            checkpoint()

    with monkeypatch.context() as patch:
        patch.setattr("goscl_gui.gui.findings.tab.find", endless)
        tab.count_box.setValue(1)
        user.wait(lambda: "findings" in user.window.jobs.running)
        user.window.jobs.cancel("findings")
    assert tab.view.empty_text.startswith("Stopped.")
    user.click("Search Again")
    assert len(listed(tab)) == 1


def test_the_list_and_the_report_are_exported_with_the_users_words(user, tab, tmp_path):
    user.click("Report…")
    user.qtbot.keyClicks(user.find("Title"), "Who was saved?")
    user.qtbot.keyClicks(user.find("The rows are"), "passengers")
    user.click("Export…")
    user.name_file(tmp_path / "report")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<h1>Who was saved?</h1>" in page
    assert "of the 300 passengers with deck = upper" in page
    assert ">Finding 1</text>" in page

    user.click("Export List…")
    user.name_file(tmp_path / "list.csv")
    assert "300 passengers" in (tmp_path / "list.csv").read_text("utf-8")

    for name, expected in (("picture.svg", ">Who was saved? Not all</text>"), ("any.html", "saved? Not all Not all<")):
        user.choose("export.diagram")
        user.qtbot.keyClicks(user.find("Title"), " Not all")
        user.click("Export…")
        user.name_file(tmp_path / name)
        assert expected in (tmp_path / name).read_text("utf-8")


def test_the_view_of_findings_reports_its_progress(user, tab, monkeypatch):
    told = []

    def watched(*given, progress=None):
        if progress is not None:
            progress(0.25)
            told.extend(job.fraction for job in user.window.jobs.running.values())
        return find(*given)

    monkeypatch.setattr("goscl_gui.diagram.views.findings.find", watched)
    user.click("Draw")
    assert 0.25 in told


def test_a_report_tells_how_a_previewed_file_was_read_even_from_its_project(user, tmp_path):
    rows = [f"Person {g}x,{20 + g},{g % 3}" for g in range(30)]
    (tmp_path / "staff.csv").write_text("\n".join(["Staff list", "", "name,age,floor", *rows]), "utf-8")
    user.open(tmp_path / "staff.csv")
    notes = user.store.document.reading_notes
    assert notes
    save_project(tmp_path / "staff.goscl", user.store.document)
    user.open(tmp_path / "staff.goscl")
    user.choose("export.report")
    user.click("Export…")
    user.name_file(tmp_path / "report")
    assert html.escape(" ".join(notes)) in (tmp_path / "report.html").read_text("utf-8")
