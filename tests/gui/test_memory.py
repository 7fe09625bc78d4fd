"""Memory is let go of: old edits, and closed tables."""

import gc
import weakref

import pytest

from goscl_gui.gui.state import undo_stack


@pytest.mark.parametrize(("budget", "kept"), [(0, undo_stack.MIN_EDITS), (10**9, 8)])
def test_only_edits_past_the_budget_are_forgotten(user, monkeypatch, budget, kept):
    monkeypatch.setattr(undo_stack, "MAX_BYTES", budget)
    user.open("sample:panels")
    user.choose("tab.table")
    tables = []
    for _ in range(8):
        user.choose("table.object.add")
        tables.append(weakref.ref(user.store.document.table))
    while user.window.commands["undo"].isEnabled():
        user.choose("undo")
    gc.collect()
    assert len(user.store.context.objects) == 5 + 8 - kept
    assert (tables[0]() is None) == (kept < 8)
    assert user.window.commands["undo"].text() == "&Undo"
    while user.window.commands["redo"].isEnabled():
        user.choose("redo")
    assert user.store.document.table is tables[-1]()


def test_a_closed_table_is_freed_without_the_collector(user, monkeypatch):
    monkeypatch.setattr(gc, "collect", lambda *generation: 0)
    user.open("sample:solar-system")
    user.store.select(user.store.shown.diagram.concepts[1:2])
    user.choose("tab.concepts")
    user.choose("tab.diagram")
    context = weakref.ref(user.store.context)
    user.open("sample:panels")
    user.wait(lambda: context() is None)
    assert user.store.title == "panels"
