import time

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from goscl_gui import load
from goscl_gui.gui.table_files.preview import ImportPreview
from goscl_gui.sources.samples import sample_named

PETS = "Pets of the street\nname;kind;mass;born;tame\nRex;dog;31,5;01/02/2020;yes\nTom;cat;4,2;03/01/2020;No\n"
PETS += "Kit;cat;-1;02/03/2019;YES\n"


@pytest.fixture
def pets(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text(PETS, encoding="utf-8")
    return path


def preview(user, path):
    user.window.open_requested.emit(str(path))
    user.wait()
    return user.dialog(ImportPreview)


def retype(user, name, text):
    field = user.find(name)
    field.selectAll()
    user.qtbot.keyClicks(field, text)
    user.wait()


def conditions(user):
    words = user.store.context.vocabulary
    return [words.phrase(words.condition(bit)) for bit in range(words.offsets[-1])]


def test_the_preview_shows_what_was_understood_and_enter_accepts(user, pets):
    user.choose("open")
    user.name_file(pets)
    assert user.find("Separator").currentText() == "Semicolon"
    assert user.find("Object names").currentText() == "name"
    assert user.find("Title rows").value() == 1
    assert user.find("Size").text() == "3 objects, 3 attributes, 8 concepts"
    assert "“01/02/2020” may be 2020-02-01" in user.find("Notes").toPlainText()
    assert "pets.csv" in user.window.windowTitle()
    assert not user.store.is_open
    user.press("Return", user.find("Columns"))
    assert user.store.context.objects == ("Rex", "Tom", "Kit")
    assert "mass ≥ 4.2" in conditions(user)
    assert user.store.path == pets


def test_scales_spelling_and_missing_marks_can_be_changed(user, pets):
    preview(user, pets)
    retype(user, "Missing values", "-1")
    user.click_row(user.find("Columns"), 0)
    user.pick("Scale", "ignore")
    user.click_row(user.find("Columns"), 1)
    user.pick("Scale", "number: at most")
    retype(user, "Cuts or levels", "10; 40,5")
    user.click("Day First")
    user.click_row(user.find("Columns"), 2)
    user.pick("Spelling", "Dates like 12/31")
    assert user.find("Size").text().startswith("3 objects, 3 attributes")
    user.click("Open")
    assert conditions(user)[:4] == ["mass known", "mass ≤ 40.5", "mass ≤ 10", "born ≥ 2020-01-02"]


def test_header_and_names_can_be_changed(user, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("red,round\ngreen,long\nblue,flat\n", encoding="utf-8")
    preview(user, path)
    user.qtbot.keyClick(user.find("First row names the columns"), Qt.Key.Key_Space)
    user.wait()
    user.pick("Object names", "column 2")
    user.click("Open")
    assert user.store.context.objects == ("round", "long", "flat")


@pytest.mark.parametrize(("presses", "objects"), [(1, 4), (2, 3)])
def test_a_row_of_totals_can_be_kept(user, tmp_path, presses, objects):
    path = tmp_path / "sales.csv"
    path.write_text("shop,sold\nNorth,1\nSouth,2\nWest,4\nTotal,7\n", encoding="utf-8")
    preview(user, path)
    for _ in range(presses):
        user.qtbot.keyClick(user.find("Keep every row and spelling"), Qt.Key.Key_Space)
        user.wait()
    user.click("Open")
    assert len(user.store.context.objects) == objects


def test_a_scale_that_does_not_fit_says_why_and_blocks_opening(user, pets):
    preview(user, pets)
    user.pick("Scale", "binary")
    assert "column “kind”: “cat” is neither a cross" in user.find("Notes").toPlainText()
    assert not user.find("Open").isEnabled()
    user.pick("Scale", "ordinal")
    retype(user, "Cuts or levels", "dog < cat")
    user.click("Open")
    assert conditions(user)[0] == "kind = cat"


def test_bad_input_or_cancel_leaves_the_open_table(user, pets, tmp_path):
    user.choose("sample.panels")
    path = tmp_path / "ragged.csv"
    path.write_text("name,a,b\nduck,X,X\ncarp,X\nfrog,,X\n", encoding="utf-8")
    preview(user, path)
    assert user.dialog(QMessageBox).text().startswith("ragged.csv, line 3: expected 3 cells")
    user.click("Close")
    preview(user, pets)
    user.click("Cancel")
    assert user.store.title == "panels"


def test_a_file_that_was_not_understood_can_be_given_another_format(user, tmp_path):
    path = tmp_path / "crosses.cxt"
    path.write_text("duck,flies\nduck,swims\ncarp,swims\n", encoding="utf-8")
    preview(user, path)
    user.click("Import Options…")
    assert not user.find("Open").isEnabled()
    user.pick("Format", "Pair list")
    user.click("Open")
    assert user.store.context.attributes == ("flies", "swims")


def test_another_sheet_can_be_chosen(user, tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name in ("first", "second"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["name", f"in {name}"])
            sheet.write_row(1, 0, ["duck", "X"])
    preview(user, tmp_path / "book.xlsx")
    user.pick("Sheet", "second")
    user.click("Open")
    assert user.store.context.attributes == ("in second",)


# The oldest PySide that is allowed takes only a QPoint here.
@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
@pytest.mark.parametrize("on_search_field", [False, True])
def test_a_dropped_context_opens_at_once_and_is_never_moved(user, on_search_field):
    point = QPoint(9, 9)
    if on_search_field:
        user.open("sample:instruments")
        point = user.find("Search").mapTo(user.window, point)
    data, buttons = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(str(sample_named("panels").path))])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for event in (
        QDragEnterEvent(point, actions, data, *buttons),
        QDropEvent(QPointF(point), actions, data, *buttons),
    ):
        QApplication.sendEvent(user.window.windowHandle(), event)
        assert event.dropAction() == Qt.DropAction.CopyAction
    user.wait()
    assert user.store.title == "panels.cxt"


def test_cells_on_the_clipboard_become_a_table(user):
    QGuiApplication.clipboard().setText("\tflies\tswims\r\nduck\tX\tX\r\ncarp\t\tX\r\n")
    user.press("Ctrl+Shift+V")
    user.click("Open")
    assert (user.store.context.objects, user.store.context.crosses) == (("duck", "carp"), 3)


def test_generating_by_keys(user):
    user.press("Ctrl+G")
    retype(user, "Objects", "12")
    retype(user, "Attributes", "3")
    user.press("Return", user.find("Attributes"))
    assert (len(user.store.context.objects), user.store.context.attributes) == (12, ("a1", "a2", "a3"))


def test_exporting_writes_the_chosen_kind_or_the_typed_suffix(user, tmp_path):
    user.choose("sample.instruments")
    user.choose("export.table")
    dialog = user.dialog(QFileDialog)
    dialog.selectNameFilter(next(kind for kind in dialog.nameFilters() if "FCApy" in kind))
    user.name_file(tmp_path / "a.csv")
    assert "violin,True,False" in (tmp_path / "a.csv").read_text(encoding="utf-8")
    user.choose("export.table")
    user.name_file(tmp_path / "b.cex")
    assert load(tmp_path / "b.cex").crosses == user.store.context.crosses


def test_cancelling_a_slow_file_leaves_the_open_table(user, pets, monkeypatch):
    def read_for_ever(path, options, progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    user.choose("sample.panels")
    monkeypatch.setattr("goscl_gui.gui.table_files.opener.read_table", read_for_ever)
    user.window.open_requested.emit(str(pets))
    user.wait(user.window.job_bar.isVisible)
    user.click("Cancel")
    assert (user.store.title, user.dialog()) == ("panels", None)


def test_a_click_settles_day_and_month(user, pets):
    preview(user, pets)
    assert user.find("Size").text().startswith("3 objects, 3 attributes")
    user.click_row(user.find("Columns"), 2)
    user.pick("Scale", "interval")
    assert user.find("Size").text().startswith("3 objects, 3 attributes")
    user.click("Month First")
    assert "left out" not in user.find("Notes").toPlainText()
    user.click("Open")
    assert "born = 2020-03-01" in conditions(user)


def test_a_long_table_is_grouped_by_a_click_and_by_other_columns(user, tmp_path):
    path = tmp_path / "till.csv"
    path.write_text("day,order,item\nMon,1,tea\nMon,1,jam\nMon,2,tea\nTue,3,jam\nTue,3,egg\n", encoding="utf-8")
    preview(user, path)
    user.click("Group “item” by “order”")
    assert user.find("Size").text().startswith("3 objects, 3 attributes")
    user.pick("Objects", "day")
    user.click("Open")
    assert (user.store.context.objects, conditions(user)) == (("Mon", "Tue"), ["tea", "jam", "egg"])


def test_ragged_lines_are_offered_as_baskets(user, tmp_path):
    path = tmp_path / "ragged.csv"
    path.write_text("tea,jam\negg,ham,oil\n", encoding="utf-8")
    user.window.open_requested.emit(str(path))
    user.wait()
    user.click("Read as Baskets")
    user.click("Open")
    assert conditions(user) == ["egg", "ham", "jam", "oil", "tea"]
