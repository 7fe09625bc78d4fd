"""The room that the picture has, the one toolbar, and the panels that fold away."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtWidgets import QTabBar, QToolBar, QToolButton

import goscl_gui.gui
from goscl_gui.gui.app.assembly import make_window
from goscl_gui.gui.shell.workspace import Panel
from goscl_gui.gui.widgets.theme import theme_colour
from goscl_gui.render.ink import INKS
from tests.gui.user import User


def unfolded(window):
    return {panel.objectName() for panel in window.findChildren(Panel) if panel.isVisible()}


def share_of_picture(window):
    picture = window.tabs.widget(0)
    return picture.width() * picture.height() / (window.width() * window.height())


def started_again(user):
    again = User(make_window(), user.qtbot)
    user.qtbot.addWidget(again.window)
    again.window.show()
    again.open("sample:panels")
    return again


def test_the_picture_has_seven_tenths_of_the_window_and_the_toolbar_all_its_controls(user):
    window = user.window
    user.open("sample:gym")
    for size in ((1920, 1080), (1280, 720)):
        window.resize(*size)
        for view in ("focus", "iceberg"):
            user.choose(f"show.{view}")
            assert window.size().toTuple() == size
            assert share_of_picture(window) >= 0.7, (size, view)
            tools = [window.toolbar.widgetForAction(each) for each in window.toolbar.actions() if each.isVisible()]
            assert all(tool.isVisible() for tool in tools), (size, view)
    assert window.findChildren(QToolBar) == [window.toolbar]
    assert window.tabs.findChildren(QTabBar) == []


def test_every_tab_and_panel_fits_a_small_screen(user):
    user.window.resize(1280, 640)
    user.open("sample:solar-system")
    user.choose("panel.attributes")
    for id in [id for id in user.window.commands.specs if id.startswith(("tab.", "panel."))]:
        user.choose(id)
        assert user.window.size().toTuple() == (1280, 640), id


def test_the_toolbar_and_the_concept_panel_offer_what_applies_to_the_view(user):
    def offered():
        pages = user.find("Pages of the concept")
        tools = {widget.accessibleName() for widget in user.window.toolbar.findChildren(object) if is_shown(widget)}
        return tools & {"Show", "Style"}, pages.isTabVisible(0)

    def is_shown(thing):
        return thing.isWidgetType() and thing.isVisible()

    user.open("sample:panels")
    assert offered() == ({"Show", "Style"}, True)
    user.choose("tab.table")
    assert offered() == (set(), True)
    user.choose("focus.toggle")
    assert offered() == ({"Show"}, False)


def test_a_side_shows_one_panel_and_gets_the_earlier_one_back(user):
    user.open("sample:panels")
    user.press("F8")
    assert unfolded(user.window) == {"Attributes", "Concept"}
    others = user.find("Other panels", QToolButton, user.window.findChild(Panel, "Concept")).menu()
    others.aboutToShow.emit()
    next(action for action in others.actions() if action.text() == "Bookmarks").trigger()
    assert unfolded(user.window) == {"Attributes", "Bookmarks"}
    user.click("Fold Bookmarks away")
    assert unfolded(user.window) == {"Attributes", "Concept"}
    user.press("F9")
    user.click("Attributes")
    assert unfolded(user.window) == set()
    assert user.window.tabs.width() == user.window.width()


def test_panels_are_found_as_they_were_left(user):
    user.window.resize(780, 600)
    user.open("sample:panels")
    user.choose("panel.concept")
    user.choose("panel.attributes")
    workspace = user.window.workspace
    panel = user.window.findChild(Panel, "Attributes")
    user.qtbot.mousePress(workspace, Qt.MouseButton.LeftButton, pos=QPoint(panel.width(), 100))
    user.qtbot.mouseMove(workspace, QPoint(300, 100))
    user.wait(lambda: panel.width() == 300)
    user.qtbot.mouseRelease(workspace, Qt.MouseButton.LeftButton, pos=QPoint(300, 100))
    user.window.close()
    again = started_again(user).window
    assert unfolded(again) == {"Attributes"}
    assert again.findChild(Panel, "Attributes").width() == 300


def test_a_layout_that_is_old_or_damaged_leaves_the_default(user):
    user.open("sample:panels")
    user.choose("panel.attributes")
    QSettings().setValue("window/panels", user.window.workspace.saveState())
    QSettings().setValue("panels/Concept/side", "right")
    QSettings().setValue("panels/Concept/share", "wide")
    assert unfolded(started_again(user).window) == {"Concept"}


def test_every_menu_is_short(window):
    for path in {spec.menu for spec in window.commands.specs.values()}:
        assert sum(not action.isSeparator() for action in window.commands.menu(path).actions()) <= 15, path


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_pictures_are_drawn_on_the_themes_surface(user, theme):
    user.choose(f"theme.{theme}")
    assert theme_colour(user.window.palette(), "surface").name() == INKS[theme].paper


def test_only_the_theme_has_a_style_sheet_or_colours():
    own_looks = re.compile(r'setStyleSheet|"#[0-9a-fA-F]{6}"')
    sources = Path(goscl_gui.gui.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if own_looks.search(path.read_text("utf-8"))] == ["theme.py"]
