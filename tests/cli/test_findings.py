"""`goscl findings`."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from goscl_gui.analysis.findings.question import Question
from goscl_gui.document.edits.appearance import with_words
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.open_document import open_source
from goscl_gui.document.project.project_file import save_project
from goscl_gui.document.shown import context_of
from goscl_gui.sources.read import ReadOptions


@pytest.fixture
def table(tmp_path):
    place = np.arange(240)
    frame = pd.DataFrame({"=room": np.where(place % 2, "back", "front"), "bed": np.where(place % 3, "soft", "hard")})
    frame["slept"] = (place % 2 == 1) | (place % 7 == 0)
    frame.to_csv(tmp_path / "inn.csv", index=False)
    return tmp_path / "inn.csv"


def test_the_list_is_printed_in_sentences_or_as_json(table, command):
    status, printed, _ = command("findings", table, "--outcome", "slept", "--objects", "guests")
    assert status == 0
    assert "1. slept is true for 100% of the 120 guests with =room = back, against 57% overall." in printed
    result = json.loads(command("findings", table, "--outcome", "slept", "--json")[1])
    high, low = result["findings"]
    assert result["overall"] == 138 / 240
    assert (low["where"], low["support"], low["value"]) == (["=room = front"], 120, 0.15)
    assert low["interval"] == pytest.approx([0.097, 0.225], abs=0.001)
    assert high["score"] == pytest.approx(120**0.5 * 0.425 / (0.575 * 0.425) ** 0.5)


def test_files_hold_rounded_numbers_and_no_formula(table, command, tmp_path):
    for suffix in ("csv", "xlsx", "json"):
        assert command("findings", table, "--outcome", "slept", "-o", tmp_path / f"list.{suffix}")[0] == 0
    book = CalamineWorkbook.from_path(tmp_path / "list.xlsx")
    header, _, low = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert header == ["group", "objects", "value", "low", "high", "baseline", "score", "sentence"]
    assert low[:7] == ["=room = front", 120, 0.15, 0.09704, 0.2247, 0.575, -9.418]
    assert pd.read_csv(tmp_path / "list.csv").iloc[1].tolist() == ["'=room = front", *low[1:]]
    assert json.loads((tmp_path / "list.json").read_text("utf-8"))["findings"][1]["value"] == 0.15


def test_a_project_keeps_its_question_and_its_words(table, command, tmp_path):
    document = with_words(with_typed_outcome(open_source(table, ReadOptions()).document, "slept"), "Sleep", "guests")
    within = tuple(context_of(document).vocabulary.read("bed=soft"))
    save_project(tmp_path / "inn.goscl", replace(document, question=Question(2, 1, 7, within=within)))
    [finding] = json.loads(command("findings", tmp_path / "inn.goscl", "--json")[1])["findings"]
    assert finding["where"][0] == "bed = soft"
    assert "80 guests" in finding["sentence"]
    reopened = open_source(tmp_path / "inn.goscl", ReadOptions()).document
    assert (reopened.question, reopened.style.title) == (Question(2, 1, 7, within=within), "Sleep")


@pytest.mark.parametrize(
    ("options", "says"),
    [(["--outcome", "slep"], "Did you mean “slept”"), (["-o", "list.pdf"], ".xlsx"), (["--having", "bed=no"], "bed")],
)
def test_mistakes_are_explained(table, command, options, says):
    status, _, messages = command("findings", table, *options)
    assert status != 0
    assert says in messages
