from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from goscl_gui.gui.table_editor.header import MARGIN, wrapped
from goscl_gui.model.encoding import stacked
from goscl_gui.model.table import Table

NAMES = [f"needs a rather long name {k}" for k in range(9)]


def type_keys(user, text):
    """Type without waiting, as a quick typist does."""
    for letter in text:
        key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(letter, letter)
        user.qtbot.keyClick(QApplication.focusWidget(), key)
    user.wait()


def test_a_context_of_seven_by_seven_is_named_without_a_dialog(user):
    user.choose("new")
    user.press("Ctrl+F2")
    type_keys(user, "a\tb\tc\td\te\tf\tg\n")
    user.press("Shift+F2")
    type_keys(user, "1\n2\n3\n4\n5\t6\t7\n")
    assert (list(user.store.context.attributes), list(user.store.context.objects)) == ([*"abcdefg"], [*"1234567"])
    assert (user.dialog(), QApplication.focusWidget()) == (None, user.find("Table"))


def test_a_name_is_dropped_by_escape_kept_by_a_command_and_refused_if_taken(user):
    user.choose("new")
    user.press("Ctrl+F2")
    type_keys(user, "lost")
    user.press("Escape")
    assert user.store.context.attributes[0] == "attribute 1"
    user.press("Ctrl+F2")
    type_keys(user, "kept")
    user.choose("table.transpose")
    assert user.store.context.objects[0] == "kept"
    user.press("Ctrl+F2", user.find("Table"))
    type_keys(user, "object 2\n")
    assert "already an attribute" in user.dialog(QMessageBox).text()


def test_headers_wrap_and_then_turn_so_that_all_columns_and_names_fit(user):
    user.open(Table.from_crosses(stacked([[0, 1], [2]], len(NAMES)), ["a", "b"], NAMES))
    user.choose("tab.table")
    grid, looks = user.find("Table"), []
    header, metrics = grid.header(across=True), grid.fontMetrics()
    for ems in (200, 70, 36):
        grid.setFixedWidth(ems * metrics.horizontalAdvance("n") * 3 // 2)
        user.wait()
        assert header.length() <= grid.viewport().width()
        room = header.thickness if header.turned else header.sectionSize(0)
        lines = wrapped(NAMES[0], metrics, room - 2 * MARGIN, 3)
        assert max(map(metrics.horizontalAdvance, lines)) <= room - 2 * MARGIN
        looks.append((len(lines) > 1, len(header.turned)))
    assert looks == [(False, 0), (True, 0), (True, 9)]


def test_beside_the_diagram_a_cross_changes_the_lattice_in_sight(user):
    user.choose("new")
    user.click("Side by Side")
    grid, diagram = user.find("Table"), user.window.tabs.widget(0)
    assert grid.isVisible() and diagram.isVisible()
    assert grid.horizontalHeader().length() <= grid.viewport().width()
    user.press("Space")
    assert len(user.store.shown.diagram) == 3
    user.choose("table.arrows")
    assert diagram.isVisible() and grid.cells.marks is not None

    moved = user.store.document.positions + np.array([40, 0])
    user.store.edit("Move", lambda document: replace(document, positions=moved))
    user.press("Shift+F2", grid)
    type_keys(user, "x\n")
    assert user.store.document.positions.tolist() == moved.tolist()

    user.choose("tab.table")
    assert (grid.isVisible(), diagram.isVisible(), user.window.commands["beside"].isChecked()) == (True, False, False)


def test_the_arrow_of_a_header_covers_none_of_its_name(user):
    user.open(Table.from_crosses(stacked([[0], []], 1), ["a", "b"], ["numerous canoes"]))
    user.choose("tab.table")
    header = user.find("Table").header(across=True)
    header.current = -1
    plain = header.grab().toImage()
    user.qtbot.mouseMove(header.viewport(), header.rect_of(0).center())
    marked = header.grab().toImage()
    points = [(x, y) for x in range(header.sectionSize(0) - 1) for y in range(header.thickness - 1)]
    covered = {plain.pixel(*point) for point in points if plain.pixel(*point) != marked.pixel(*point)}
    assert covered == {plain.pixel(1, 1)}
