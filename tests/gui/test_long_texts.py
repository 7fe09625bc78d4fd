"""A very long cell or name is never laid out whole, which would freeze the window, and never cut in the table."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from goscl_gui.gui.widgets.text import Paragraphs, abridged, one_line

SHORT_ENOUGH = 2500
WORD = "w" * 40_000
PROSE = "some words " * 4000


@pytest.fixture
def essays(tmp_path):
    rows = [f"name,{PROSE}kind,{WORD}size"]
    rows += [f"{PROSE}{g},{WORD}{'ab'[g % 2]},{g % 3}" for g in range(6)]
    path = tmp_path / "essays.csv"
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def texts_in(widget):
    yield widget.toolTip()
    if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        yield widget.text()
    elif isinstance(widget, QPlainTextEdit):
        yield from widget.toPlainText().splitlines()
    elif isinstance(widget, QAbstractItemView) and widget.accessibleName() != "Table":
        model = widget.model()
        for row in range(min(model.rowCount(), 20)):
            column = 0
            while (index := model.index(row, column)).isValid():
                yield str(index.data())
                yield str(model.headerData(column, Qt.Orientation.Horizontal))
                column += 1


def overlong(user):
    visible = [widget for widget in user.window.findChildren(QWidget) if widget.isVisible()]
    return [widget.accessibleName() or widget for widget in visible if max(map(len, texts_in(widget))) > SHORT_ENOUGH]


def test_no_part_of_the_window_shows_a_huge_text_whole(user, essays):
    width = user.window.width()
    user.window.open_requested.emit(str(essays))
    user.wait()
    assert overlong(user) == []
    user.click("Open")
    user.store.select(user.store.shown.diagram.concepts[2:3])
    pages = user.find("Pages of the concept").parentWidget()
    assert isinstance(pages, QTabWidget)
    for page in range(pages.count()):
        pages.setCurrentIndex(page)
        user.wait()
        assert overlong(user) == [], pages.tabText(page)
    for action in ("bookmark", "feedback", "tab.concepts", "tab.rules", "table.scale", "size.column"):
        user.choose(action)
        assert overlong(user) == [], action
        if dialog := user.dialog():
            dialog.reject()
    assert user.window.width() == width


def test_a_refused_huge_cell_leaves_the_cause_readable(user, essays):
    user.open(essays)
    user.choose("tab.table")
    cells = user.find("Table").model()
    cells.setData(cells.index(0, 1), WORD)
    user.wait()
    box = user.dialog(QMessageBox)
    assert "number" in box.text() and len(box.text()) < 500


def test_renaming_keeps_all_of_a_huge_name(user, essays):
    user.open(essays)
    user.choose("tab.table")
    user.click_row(user.find("Table"), 0)
    user.choose("table.object.rename")
    for keys in ("End", "!", "Return"):
        user.press(keys, user.find("Name"))
    assert user.store.document.table.objects[0] == f"{PROSE}0!"


@pytest.mark.parametrize("shorten", [one_line, abridged])
def test_long_texts_keep_both_ends_and_usual_ones_all(shorten):
    assert shorten("“size” ≥ 3, or so") == "“size” ≥ 3, or so"
    short = shorten(f"first {PROSE}{WORD} last")
    assert short.startswith("first some") and short.endswith("w last") and len(short) < SHORT_ENOUGH


def test_grids_drop_the_start_that_headers_share(user, tmp_path):
    question = "How far do you agree with this?"
    path = tmp_path / "form.csv"
    path.write_text(f"name,{question} [I read],{question} [I write]\nAnn,yes,no\nBo,no,yes\n", encoding="utf-8")
    user.window.open_requested.emit(str(path))
    user.wait()
    cells = user.find("Cells").model()
    assert cells.headerData(2, Qt.Orientation.Horizontal) == "I write"
    assert question in cells.headerData(2, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    user.click("Open")
    user.choose("tab.table")
    assert user.find("Table").model().headerData(1, Qt.Orientation.Horizontal).startswith("I write\n")


def test_a_space_at_the_end_of_a_line_calls_up_no_scroll_bars(window):
    text = Paragraphs("Conditions", 4)
    text.setParent(window)
    text.document().setDocumentMargin(0)
    text.show()
    for width in range(180, 320):
        text.setFixedWidth(width)
        text.show_text("Every condition at once, which none of the objects meets")
        # `processEvents` would never return if the bars kept changing.
        for _ in range(4):
            QApplication.sendPostedEvents()
            assert not text.horizontalScrollBar().isVisible()
        assert not text.verticalScrollBar().isVisible()
