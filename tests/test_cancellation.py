"""Jobs pass checkpoints as their input grows, and end cleanly at any of them. Nothing here looks at a clock."""

from itertools import count

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.cancellation import cancelled_by
from goscl_gui.document.document import Document
from goscl_gui.document.open_document import open_source
from goscl_gui.document.shown import context_of
from goscl_gui.kernels.analysis import basis
from goscl_gui.model import texts
from goscl_gui.model.cells import numerals
from goscl_gui.render.export import png
from goscl_gui.sources.generator import generate_table
from goscl_gui.sources.read import ReadOptions
from goscl_gui.sources.spreadsheet import coded_columns
from goscl_gui.sources.write import write_table
from tests.oracle import random_matrix


class Cancelled(Exception):
    pass


def checks_of(work):
    checks = count()
    with cancelled_by(lambda: next(checks)):
        work()
    return next(checks)


def cancel_at(wanted, work):
    checks = count()

    def check():
        if next(checks) >= wanted:
            raise Cancelled

    with pytest.raises(Cancelled), cancelled_by(check):
        work()


def test_many_distinct_cells_are_read_encoded_and_written_a_chunk_at_a_time(tmp_path, monkeypatch):
    for module in (texts, numerals, coded_columns):
        monkeypatch.setattr(module, "CHUNK", 50)
    path = tmp_path / "t.csv"
    path.write_text("name;mass\n" + "".join(f"item {g};{g},5\n" for g in range(2000)))
    document = open_source(path, ReadOptions()).document
    assert checks_of(lambda: open_source(path, ReadOptions())) >= 2000 / 50
    document.table.columns[0].values.readings.clear()  # Else the numbers are known from guessing.
    assert checks_of(lambda: context_of(document)) >= 2000 / 50
    assert checks_of(lambda: write_table(document.table, tmp_path / "out.csv")) >= 2000 / 50


def test_a_wide_table_is_encoded_and_written_a_column_at_a_time(tmp_path):
    table = generate_table(5, 300, 0.5, seed=1)
    assert checks_of(lambda: context_of(Document(table))) >= 300
    for name in ("t.csv", "t.mtx"):
        assert checks_of(lambda name=name: write_table(table, tmp_path / name)) >= 300


@pytest.mark.filterwarnings("error")
def test_a_workbook_that_is_cancelled_while_it_is_packed_leaves_nothing(tmp_path):
    def write():
        write_table(generate_table(20, 3, 0.5, seed=1), tmp_path / "t.xlsx")

    total = checks_of(write)
    (tmp_path / "t.xlsx").unlink()
    cancel_at(total - 20, write)
    assert list(tmp_path.iterdir()) == []


def test_an_image_is_compressed_a_strip_at_a_time(tmp_path, monkeypatch):
    from PySide6.QtGui import QImage

    def draw(name):
        return checks_of(lambda: goscl.draw(context, tmp_path / name, dpi=50))

    context = goscl.Context.from_array([[True, False], [False, True]])
    draw("first.png")
    in_one_strip = draw("whole.png")
    monkeypatch.setattr(png, "_PIXELS_AT_A_TIME", 0)
    whole = QImage(str(tmp_path / "whole.png"))
    assert draw("strips.png") - in_one_strip == whole.height() - 1 > 0
    assert QImage(str(tmp_path / "strips.png")) == whole


def test_rules_of_a_staircase_take_steps_in_proportion_to_their_size(monkeypatch):
    steps, search = [], basis._search

    def counted(table, rules, walk, start):
        search(table, rules, walk, start)
        steps.append(walk.state[basis._STEPS])

    monkeypatch.setattr(basis, "_search", counted)
    rules = goscl.rules(goscl.Context.from_array(np.tri(1000, dtype=bool)))
    assert (len(rules), rules.min_support) == (999, 0)
    assert sum(steps) < 20 * 1000**2


JOBS = {
    "predecessors": lambda context: context.predecessors(context.bottom).supports.tolist(),
    "successors": lambda context: context.successors(context.top).supports.tolist(),
    "estimate": goscl.estimate,
    "rules": lambda context: list(map(str, goscl.rules(context, None, 0.9))),
    "premises": lambda context: list(map(str, goscl.rules(context, conclusion="1"))),
    "stability": lambda context: goscl.stability(context.top),
}


@pytest.mark.parametrize("name", JOBS)
def test_a_job_that_is_cancelled_anywhere_leaves_its_context_sound(name):
    def fresh():
        return goscl.Context.from_array(random_matrix(30, 7, 0.5))

    counted = fresh()
    expected, total = JOBS[name](fresh()), checks_of(lambda: JOBS[name](counted))
    for wanted in {0, total // 4, total // 2, total - 1}:
        context = fresh()
        cancel_at(wanted, lambda context=context: JOBS[name](context))
        assert JOBS[name](context) == expected
