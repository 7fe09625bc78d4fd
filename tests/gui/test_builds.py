import threading
from dataclasses import replace

import numpy as np
import psutil
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMessageBox

import goscl_gui as goscl
from goscl_gui.building import forecast
from goscl_gui.building.methods.merge import MergePlan
from goscl_gui.building.progress import MergeTree
from goscl_gui.gui.builds.builder import Builder
from goscl_gui.gui.builds.panel import BuildPanel
from goscl_gui.gui.builds.tree import TreeView
from goscl_gui.model.table import Table
from tests.oracle import random_matrix


def crosses(matrix):
    return Table.from_crosses(goscl.Context.from_array(matrix).incidence)


@pytest.fixture
def builder(window, monkeypatch):
    monkeypatch.setattr(forecast, "_CHEAP_BYTES", 2_000_000)
    return window.findChild(Builder)


def fill_dialog(user, **fields):
    user.press("Ctrl+B")
    for name, text in fields.items():
        field = user.find(name.replace("_", " ").capitalize())
        if hasattr(field, "selectAll"):
            field.selectAll()
        user.qtbot.keyClicks(field, text)
    user.wait(lambda: user.find("Estimate").text() != "…")


def test_a_cheap_lattice_is_built_unasked_and_again_after_an_edit(user):
    user.open("sample:panels")
    assert user.find("State of the lattice").text() == "Whole lattice: 11 concepts and 18 links"
    user.store.edit("Untick", lambda document: replace(document, unticked=frozenset({0})))
    user.wait()
    assert user.store.lattice.context is user.store.context
    assert len(user.store.lattice) == len(goscl.build(user.store.context)) < 11


def test_a_costly_lattice_is_offered_with_an_iceberg(user, builder):
    user.open(crosses(~np.eye(60, dtype=bool)))
    assert user.store.lattice is None and user.dialog() is None
    assert "10^18 concepts" in user.find("State of the lattice").text()
    with pytest.raises(LookupError):
        user.find("Build All")
    user.click("Build Iceberg")
    assert (user.store.lattice.min_support, len(user.store.lattice)) == (58, 1 + 60 + 1770)


def test_an_estimate_that_stops_early_says_more_than(user, builder):
    user.open(crosses(~np.eye(120, dtype=bool)))
    assert user.find("State of the lattice").text().startswith("Not built: more than 1.0 × 10^30 concepts, at least")


def test_the_dialog_builds_by_merging_and_the_panel_shows_the_tree(user):
    user.open(crosses(random_matrix(100, 10, 0.4)))
    fill_dialog(user, method="M", merge_levels="3", minimum_support="5%")
    expected = goscl.build(user.store.context, min_support=5)
    assert user.find("Estimate").text().startswith(f"{len(expected)} concepts")
    user.press("Return", user.find("Minimum support"))
    assert np.array_equal(user.store.lattice.edges, expected.edges)
    assert (
        f"{len(expected)} concepts and {len(expected.edges)} links, built in" in user.find("State of the build").text()
    )
    whole = len(goscl.build(user.store.context))
    assert user.find("Merge tree").describe(QPointF(5, 1)) == f"Merge of parts 1–8: done, {whole} intents"


def test_the_dialog_warns_of_a_slow_method_and_of_bad_input(user, builder):
    user.open(crosses(random_matrix(3000, 22, 0.4)))
    fill_dialog(user, method="M")
    assert "far longer than the fast" in user.find("Warning").text()
    user.qtbot.keyClicks(user.find("Minimum support"), "3001")
    assert "3,000 objects" in user.find("Warning").text()
    assert not user.find("Build").isEnabled()


def test_a_refusal_leaves_table_diagram_and_lattice_as_they_were(user):
    user.open(crosses(~np.eye(12, dtype=bool)))
    before = user.store.shown, user.store.lattice
    fill_dialog(user, memory_limit="50 kB")
    assert "will not fit" in user.find("Warning").text()
    user.click("Build")
    assert "minimum support of" in user.dialog(QMessageBox).text()
    assert (user.store.shown, user.store.lattice) == before
    user.click("Build That Iceberg")
    assert user.store.lattice.min_support > 0


@pytest.fixture
def endless_merge(user, builder, monkeypatch):
    """Starts a merge whose root never ends, since the results of its slices are dropped."""
    monkeypatch.setattr(MergePlan, "_finish_slice", lambda plan, task, result: plan._merges[1].waiting.append(range(9)))

    def start(**fields):
        user.open(crosses(random_matrix(100, 18, 0.4)))
        fill_dialog(user, method="M", merge_levels="1", workers="2", **fields)
        user.click("Build", wait=False)
        user.wait(lambda: builder.progress and "merging" in "".join(builder.progress.activities))

    return start


def test_a_running_merge_shows_its_workers_and_is_cancelled_by_a_click(user, endless_merge):
    endless_merge()
    panel, earlier = user.window.findChild(BuildPanel), user.store.lattice
    user.wait(lambda: panel.workers.rows.rowCount() == 2 and "parts 1–2" in panel.workers.rows.cell(1, 1))
    assert "running" in panel.tree.describe(QPointF(5, 1))
    assert not any(thread.name.startswith("goscl-worker") for thread in threading.enumerate())
    user.wait(lambda: user.window.job_bar.isVisible() and "concepts" in user.window.job_bar.label.text())
    user.qtbot.mouseClick(user.window.job_bar.cancel_button, Qt.MouseButton.LeftButton)
    assert panel.headline.text() == "The build was cancelled."
    assert user.store.lattice is earlier and user.dialog() is None


def test_closing_during_a_build_ends_its_processes(user, endless_merge):
    endless_merge(back_end="P")
    user.window.before_discarding = lambda proceed: proceed()
    assert user.window.close()
    assert not [child for child in psutil.Process().children() if "serve" in child.cmdline()]


@pytest.mark.parametrize("levels", [3, 8, 12])
def test_the_rows_of_a_merge_tree_are_tall_enough_for_their_numbers(qtbot, levels):
    qtbot.addWidget(view := TreeView())
    view.show_tree(MergeTree(levels, np.zeros(2 << levels, np.int8), np.zeros(2 << levels, np.int32)))
    view.resize(3000, 1)
    assert view.describe(QPointF(5, view.fontMetrics().ascent() - 1)) == f"Merge of parts 1–{1 << levels:,}: waiting"
