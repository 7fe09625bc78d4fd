import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

import goscl_gui as goscl
from goscl_gui.document.project.project_file import save_project
from goscl_gui.gui.table_editor.grid import Grid
from goscl_gui.gui.toolbox.exploration_panel import ExplorationPanel
from goscl_gui.gui.toolbox.structure_panel import StructurePanel
from goscl_gui.sources.read import ReadOptions, read_table


def column(view, number=0):
    return [view.rows.cell(row, number) for row in range(view.rows.rowCount())]


@pytest.fixture
def small(user, tmp_path):
    (path := tmp_path / "small.csv").write_text("name,p,q,r\na,,X,\nb,X,X,\nc,X,,X\n", encoding="utf-8")
    user.window.before_discarding = lambda proceed: proceed()
    user.open(read_table(path, ReadOptions()).table)
    return path


@pytest.fixture
def panel(user, small):
    user.choose("exploration")
    return user.window.findChild(ExplorationPanel)


def refute(user, panel, name, *choices):
    user.click("No…")
    user.qtbot.keyClicks(panel.form.name, name)
    for choice in choices:
        user.press("Space", user.find(choice))
    user.click("Add Counterexample")


def test_an_exploration_is_answered_undone_saved_and_resumed(user, panel, tmp_path):
    user.click("Start")
    assert panel.headline.text() == "Does every object with “r” also have “p”?"
    refute(user, panel, "d")
    assert "must be known to lack “p”" in panel.refusal.text()
    user.click("Other Answer")
    refute(user, panel, "d", "p: no")
    table = user.store.document.table
    assert [each.cell(3) for each in table.columns] == ["", "?", "X"]
    assert user.store.context.objects[-1] == "d"
    second = panel.headline.text()
    user.click("Yes")
    user.choose("undo")
    assert panel.headline.text() == second

    save_project(tmp_path / "p.goscl", user.store.document)
    user.choose("panel.exploration")
    user.open(tmp_path / "p.goscl")
    assert (panel.isVisible(), panel.headline.text()) == (True, second)
    user.click("Later")
    assert panel.headline.text() == "Only postponed questions are left."
    user.click("Ask Again")
    user.click("Yes")
    assert panel.headline.text() == "The exploration is complete."
    assert column(panel.answers, 1) == ["q, r → p", "Counterexample: d"]
    user.click("Export Rules…")
    user.name_file(tmp_path / "rules.csv")
    exported = (tmp_path / "rules.csv").read_text(encoding="utf-8-sig").splitlines()
    assert exported == ["premise,conclusion,support,source", '"q, r",p,0,accepted']
    user.click_row(panel.answers, 1)
    user.click("Take Back")
    assert (user.store.document.table.height, column(panel.answers)) == (3, ["Yes"])


def test_an_edit_that_breaks_an_accepted_rule_is_named(user, panel):
    user.click("Start")
    user.click("Yes")
    user.choose("tab.table")
    user.window.findChild(Grid).select([2], [user.store.document.table.columns[0].id])
    user.choose("table.toggle")
    assert "“c” breaks the accepted rule “r → p”" in panel.remark.text()
    user.click("Take Back")
    assert panel.headline.text().endswith("?")


def test_starting_from_no_objects_keeps_the_rows_and_takes_known_rules(user, panel):
    user.click("Start from No Objects")
    assert (len(user.store.context.objects), user.store.document.table.height) == (0, 3)
    user.qtbot.keyClicks(panel.given, "p -> q")
    user.press("Return", panel.given)
    refute(user, panel, "x", "p: yes", "q: no")
    assert "breaks the given rule “p → q”" in panel.refusal.text()
    user.press("Space", user.find("p: no"))
    user.click("Add Counterexample")
    assert list(user.store.context.objects) == ["x"]


def test_a_counterexample_on_mixed_scales_is_typed_by_keys_alone(user):
    user.open("sample:solar-system")
    user.choose("exploration")
    panel = user.window.findChild(ExplorationPanel)
    for keys in ("Space", "Space", "Space", "Tab", "Space"):
        user.press(keys)
    assert panel.headline.text().endswith("also have “distance AU < 5”?")
    assert panel.form.cells["exploration"] == "flyby;orbiter;lander"
    for keys in ("X", "Tab", "Tab", "Tab", "Tab", "9", "Return"):
        user.press(keys)
    table = user.store.document.table
    assert {c.name: c.cell(table.height - 1) for c in table.attributes}["distance AU"] == "9"
    assert column(panel.answers) == ["No", "Yes", "Yes"]


def test_the_structure_panel_shows_a_witness_and_generators(user):
    user.open("sample:panels")
    user.choose("structure")
    panel = user.window.findChild(StructurePanel)
    assert "Height: 4\nWidth: 4\nModular: no" in panel.facts.text()
    user.click("Show These Five")
    assert len(user.store.selection) == 5
    user.store.select([user.store.context.concept(having=["high", "tree"])])
    user.wait()
    assert column(panel.generators) == ["balloon, tree", "high, tree"]
    user.choose("focus.toggle")
    user.click("Show These Five")
    assert len(user.store.selection) == len(user.store.shown.diagram) == 5


def test_arrows_and_reducible_rows_are_marked_and_reduce_says_why(user, tmp_path):
    (path := tmp_path / "t.csv").write_text("name,p,q,all\na,X,,X\nb,,X,X\nc,,,X\n", encoding="utf-8")
    user.open(read_table(path, ReadOptions()).table)
    user.choose("table.arrows")
    cells = user.window.findChild(Grid).cells
    assert set(cells.arrows_in(0, cells.table.columns[1])) == {"down", "up"}
    assert "It lacks “q”" in cells.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    user.choose("table.reduce")
    assert "c: It meets just the conditions that “a” and “b” share." in user.dialog(QMessageBox).text()
    assert [cells.is_reducible(Qt.Orientation.Vertical, row) for row in range(3)] == [False, False, True]
    assert "Every object has" in cells.headerData(2, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    user.click("Remove Them")
    assert (cells.rowCount(), cells.columnCount()) == (2, 2)
    assert cells.arrows_in(0, cells.table.columns[1])


@pytest.mark.parametrize(
    ("how", "expected"),
    [("apposition", goscl.apposition), ("subposition", goscl.subposition), ("product", goscl.direct_product)],
)
def test_two_tables_are_combined(user, small, how, expected):
    user.choose(f"make.{how}")
    user.name_file(small)
    made = expected(goscl.load(small), goscl.load(small))
    assert list(user.store.context.attributes) == list(made.attributes)
    assert user.store.context.incidence.bits.tolist() == made.incidence.bits.tolist()


def test_a_standard_scale_is_generated_and_complemented(user):
    user.window.before_discarding = lambda proceed: proceed()
    user.choose("generate")
    user.pick("Kind", "Nominal")
    user.click("Generate")
    assert len(user.store.shown.diagram) == 6
    user.choose("make.complement")
    assert (user.store.title, len(user.store.shown.diagram)) == ("Complement of Nominal scale of 4", 16)
