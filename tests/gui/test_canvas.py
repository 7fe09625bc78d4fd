import json
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QImage,
    QNativeGestureEvent,
    QPointingDevice,
    QTextDocumentFragment,
    QWheelEvent,
)
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QMenu, QSpinBox, QToolTip

from goscl_gui.diagram.views.view import View
from goscl_gui.document.edits.visible_concepts import collapse
from goscl_gui.gui.widgets.theme import choose_theme
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table
from goscl_gui.render.ink import INKS
from tests.oracle import random_matrix

LEFT = Qt.MouseButton.LeftButton


def table_of(matrix, objects=None, attributes=None):
    return Table.from_crosses(Context.from_array(np.array(matrix, bool)).incidence, objects, attributes)


class Hand:
    def __init__(self, user):
        self.user, self.qtbot, self.store, self.canvas = user, user.qtbot, user.store, user.window.tabs.widget(0)

    def rest(self):
        self.user.wait()
        self.canvas.finish_moving()
        self.canvas.repaint()
        self.user.wait()

    def having(self, *conditions):
        return self.store.context.concept(having=conditions)

    def position(self, concept):
        return self.store.shown.positions[self.store.shown.diagram.node_of[concept]]

    def click(self, point, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.mouseClick(self.canvas, LEFT, modifier, point)
        self.rest()

    def drag(self, start, *shifts, release=True):
        self.qtbot.mousePress(self.canvas, LEFT, pos=start)
        for shift in shifts:
            self.qtbot.mouseMove(self.canvas, start + QPoint(*shift))
            self.canvas.repaint()
        if release:
            self.qtbot.mouseRelease(self.canvas, LEFT, pos=start + QPoint(*shifts[-1]))
            self.rest()

    def wheel(self, point, notches):
        place, turn, none = QPointF(point), QPoint(0, 120 * notches), Qt.KeyboardModifier.NoModifier
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(place, place, QPoint(), turn, Qt.MouseButton.NoButton, none, phase, False)
        QApplication.sendEvent(self.canvas, event)

    def tip(self, point):
        QApplication.sendEvent(self.canvas, QHelpEvent(QEvent.Type.ToolTip, point, self.canvas.mapToGlobal(point)))
        return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()

    def label_centre(self, text):
        frame = self.canvas.frame
        label = next(label for label in frame.scene.labels if label.lines[0].text == text)
        centre = np.array((label.x + label.width / 2, label.y + label.height / 2))
        return QPointF(*(frame.figure.points[label.node] + frame.figure.scale * centre)).toPoint()

    def colour_at(self, point):
        return self.canvas.grab().toImage().pixelColor(point).name()

    def export(self, path):
        self.user.choose("export.diagram")
        formats = self.user.find("Format", QComboBox)
        formats.setCurrentIndex(formats.findData(path.suffix))
        self.user.click("Export…")
        self.user.name_file(path)


@pytest.fixture
def hand(user):
    user.open("sample:panels")
    made = Hand(user)
    made.rest()
    return made


def test_clicks_select_and_highlight_all_above_and_below(hand):
    canvas, high, wide = hand.canvas, hand.having("high"), hand.having("wide")
    assert canvas.frame.in_sight(0).all()
    hand.click(canvas.centre_of(high))
    assert hand.store.selection == (high,)
    assert canvas.frame.lit.tolist() == [c <= high or high <= c for c in hand.store.shown.diagram.concepts]
    assert canvas.frame.lit_edges.sum() == 4
    hand.click(hand.label_centre("wide"), Qt.KeyboardModifier.ControlModifier)
    assert hand.store.selection == (high, wide)
    hand.click(canvas.centre_of(high), Qt.KeyboardModifier.ShiftModifier)
    assert hand.store.selection == (wide,)
    hand.click(QPoint(3, 3))
    assert hand.store.selection == ()


def test_keys_walk_move_and_clear(hand, user):
    store, top = hand.store, hand.store.context.top
    user.press("Down", hand.canvas)
    assert store.selected == top
    user.press("Down")
    first = store.selected
    assert first in store.context.successors(top)
    user.press("Right")
    assert hand.position(store.selected)[0] > hand.position(first)[0]
    before = hand.position(store.selected)
    user.press("Shift+Right")
    assert (hand.position(store.selected) - before).tolist() == [10, 0]
    user.press("Escape")
    assert store.selection == ()


def test_controls_collapse_and_expand_both_ways_and_keep_the_node_still(hand):
    canvas, store, high = hand.canvas, hand.store, hand.having("high")
    place = canvas.centre_of(high)
    assert canvas.control_of(high, True) is None
    hand.click(place)
    for downwards, left in ((True, 9), (False, 7)):
        hand.click(canvas.control_of(high, downwards, expands=False))
        assert len(store.shown.diagram) == left
    assert canvas.centre_of(high) == place
    assert hand.tip(canvas.control_of(high, True)) == "Show 1 more specific neighbour"
    for downwards in (True, False):
        hand.click(canvas.control_of(high, downwards))
        assert canvas.control_of(high, downwards) is None
    assert {hand.having("balloon"), hand.having("high", "tree")} <= set(store.shown.diagram.concepts)
    assert canvas.frame.in_sight(0).all()


def test_a_double_click_expands_a_dozen_and_brings_them_into_sight(user):
    user.open(table_of(np.eye(20)))
    hand = Hand(user)
    canvas, top = hand.canvas, user.store.context.top
    user.store.reshape("Collapse", lambda shown: collapse(shown, [top], True))
    hand.rest()
    assert [control.hidden for control in canvas.controls] == [20]
    hand.qtbot.mouseDClick(canvas, LEFT, pos=canvas.centre_of(top))
    hand.rest()
    assert len(user.store.shown.diagram) == 13
    assert canvas.frame.in_sight(0).all()
    hand.click(canvas.control_of(top, True))
    assert len(user.store.shown.diagram) == 21


def test_changes_may_come_faster_than_their_animations(hand, user):
    top = hand.store.context.top
    hand.store.reshape("Collapse", lambda shown: collapse(shown, [top], True))
    for action in ("undo", "redo", "undo"):
        user.wait()
        hand.qtbot.mouseMove(hand.canvas, QPointF(*hand.canvas.frame.figure.points[-1]).toPoint())
        user.choose(action)
    hand.rest()
    assert hand.canvas.frame.positions is hand.store.shown.positions


def test_a_drag_moves_one_node_without_a_jump_and_is_undone(hand, user):
    canvas, high, before = hand.canvas, hand.having("high"), hand.store.shown.positions
    user.choose("drag.snap")
    start = canvas.centre_of(high)
    hand.drag(start + QPoint(4, 3), (10, 0), (23, 7))
    assert (canvas.centre_of(high) - start - QPoint(23, 7)).manhattanLength() <= 1
    assert (hand.store.shown.positions != before).any(axis=1).sum() == 1
    hand.drag(canvas.centre_of(high), (0, -2000))
    assert hand.position(high)[1] > hand.position(hand.having("balloon"))[1]
    for _ in range(2):
        user.choose("undo")
    hand.rest()
    assert canvas.centre_of(high) == start


def test_a_drag_takes_all_below_along_on_the_grid_and_escape_calls_it_off(hand, user):
    canvas, high, before = hand.canvas, hand.having("high"), hand.store.shown.positions
    user.choose("drag.below")
    start = canvas.centre_of(high)
    hand.drag(start, (33, 17), release=False)
    hand.qtbot.keyClick(canvas, Qt.Key.Key_Escape)
    hand.qtbot.mouseRelease(canvas, LEFT, pos=start)
    assert (canvas.centre_of(high), hand.store.undo_stack.count()) == (start, 0)
    hand.drag(start, (33, 17))
    assert (hand.store.shown.positions != before).any(axis=1).sum() == 3
    assert (hand.store.shown.positions % 10 == 0).all()


def test_a_label_is_dragged_and_put_back(hand, user):
    start = hand.label_centre("wide")
    goal = QPoint(40, 20)
    hand.drag(start, (goal - start).toTuple())
    assert (hand.label_centre("wide") - goal).manhattanLength() <= 2
    user.choose("labels.reset")
    hand.rest()
    assert hand.label_centre("wide") == start


def test_the_wheel_zooms_at_the_pointer_and_the_minimap_steers(hand, user):
    canvas, top, bottom = hand.canvas, hand.store.context.top, hand.store.context.bottom
    place, low = canvas.centre_of(top), canvas.centre_of(bottom)
    assert canvas.minimap is None
    hand.wheel(place, 6)
    hand.rest()
    canvas.repaint()
    assert (canvas.centre_of(top) - place).manhattanLength() <= 2
    assert not canvas.rect().contains(canvas.centre_of(bottom))
    spot = canvas.minimap.to_canvas(canvas.frame).inverted()[0].map(canvas.centre_of(bottom))
    hand.click(spot)
    assert canvas.rect().contains(canvas.centre_of(bottom))
    before = canvas.centre_of(bottom)
    hand.drag(QPoint(3, 3), (20, 20), (50, 30))
    assert canvas.centre_of(bottom) == before + QPoint(50, 30)
    hand.store.go_to(top)
    assert canvas.rect().contains(canvas.centre_of(top))
    user.press("Ctrl+0")
    assert canvas.centre_of(bottom) == low


def test_a_shrinking_canvas_keeps_in_sight_the_whole_diagram_or_else_the_selection(hand):
    canvas, bottom = hand.canvas, hand.store.context.bottom
    canvas.shift_by(1, 1)
    canvas.resize(canvas.width() // 2, canvas.height())
    assert canvas.frame.in_sight(0).all()
    hand.click(canvas.centre_of(bottom))
    canvas.zoom_by(4, QPointF(canvas.centre_of(bottom)))
    canvas.resize(canvas.width(), 200)
    assert canvas.rect().contains(canvas.centre_of(bottom))
    assert not canvas.frame.in_sight(0).all()


def test_a_trackpad_pinches_at_the_pointer_scrolls_and_fits(hand):
    canvas, top, kinds = hand.canvas, hand.store.context.top, Qt.NativeGestureType
    place, fitted = QPointF(canvas.centre_of(top)), canvas.frame.camera

    def gesture(kind, value=0.0):
        device = QPointingDevice.primaryPointingDevice()
        QApplication.sendEvent(canvas, QNativeGestureEvent(kind, device, 2, place, place, place, value, QPointF()))

    gesture(kinds.BeginNativeGesture)
    gesture(kinds.ZoomNativeGesture, 0.25)
    gesture(kinds.ZoomNativeGesture, 0.2)
    gesture(kinds.EndNativeGesture)
    assert canvas.frame.camera.zoom == pytest.approx(1.5 * fitted.zoom)
    assert (canvas.centre_of(top) - place.toPoint()).manhattanLength() <= 1
    buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    for pixels in (QPoint(10, 30), QPoint()):
        before = canvas.centre_of(top)
        scroll = QWheelEvent(place, place, pixels, QPoint(20, 60), *buttons, Qt.ScrollPhase.ScrollUpdate, False)
        QApplication.sendEvent(canvas, scroll)
        assert canvas.centre_of(top) == before + QPoint(10, 30)
    gesture(kinds.SmartZoomNativeGesture)
    hand.rest()
    assert canvas.frame.camera == fitted


@pytest.mark.skipif(sys.platform == "darwin", reason="A Mac has no touch screen")
def test_two_fingers_on_a_touch_screen_zoom_as_far_as_they_spread(hand):
    canvas, device = hand.canvas, QTest.createTouchDevice()
    middle, zoom = canvas.rect().center(), canvas.frame.camera.zoom
    held = canvas.frame.camera.position(middle.x(), middle.y())
    for step, reach in (("press", 50), ("move", 51), ("move", 80), ("move", 100), ("release", 100)):
        touch = QTest.touchEvent(canvas.window().windowHandle(), device, False)
        for finger, side in enumerate((-reach, reach)):
            getattr(touch, step)(finger, canvas.mapTo(canvas.window(), middle + QPoint(side, 0)))
        touch.commit()
    assert canvas.frame.camera.zoom == pytest.approx(2 * zoom, rel=0.03)
    assert canvas.frame.camera.seen(held) == pytest.approx((middle.x(), middle.y()), abs=2)


def test_hovering_gives_the_whole_intent_and_extent_as_plain_text(user):
    long = "a name that is " + "far, " * 30 + "far too long to be written out in full at its node"
    user.open(table_of([[1, 1], [1, 0]], ["<i>x</i>", long], ["<b>R&D</b>", "50%_of{x}\\"]))
    hand = Hand(user)
    hand.rest()
    lines = [line.strip() for line in hand.tip(hand.canvas.centre_of(user.store.context.bottom)).splitlines()]
    assert {"1 of 2 objects (50%)", "<b>R&D</b>", "50%_of{x}\\", "<i>x</i>"} <= set(lines)
    short = next(label.lines[0].text for label in hand.canvas.frame.scene.labels if "…" in label.lines[-1].text)
    assert hand.tip(hand.label_centre(short)) == long


def test_the_context_menu_offers_the_node_s_commands(hand, user):
    place = hand.canvas.centre_of(hand.having("wide"))
    QApplication.sendEvent(hand.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    menu = hand.canvas.findChild(QMenu)
    assert hand.store.selected == hand.having("wide")
    assert user.window.commands["expand.down"] in menu.actions()
    menu.close()


def test_nodes_take_their_size_from_a_column_and_their_colour_from_support_in_both_themes(hand, user):
    user.choose("colour.support")
    user.choose("size.column")
    hand.qtbot.keyClicks(user.find("Find a column", QLineEdit), "tree")
    user.wait()
    user.click("OK")
    hand.rest()
    assert hand.canvas.frame.scene.subject.size.title == "Share with tree"
    for theme in ("dark", "light"):
        choose_theme(theme)
        hand.rest()
        assert hand.colour_at(QPoint(1, 1)) == INKS[theme].paper
        assert hand.colour_at(hand.canvas.centre_of(hand.store.context.top)) == INKS[theme].ramp[-1]


def test_the_export_is_what_is_on_screen_and_what_the_command_draws_from_the_project(hand, user, command, tmp_path):
    hand.drag(hand.canvas.centre_of(hand.having("high")), (-40, 10))
    for action in ("labels.full", "size.support"):
        user.choose(action)
    hand.export(tmp_path / "window.json")
    exported = json.loads((tmp_path / "window.json").read_text(encoding="utf-8"))
    points, seen = np.array([(node["x"], node["y"]) for node in exported["nodes"]]), hand.canvas.frame.positions
    assert (points - points[0]) / np.ptp(points[:, 1]) == pytest.approx((seen - seen[0]) / np.ptp(seen[:, 1]))
    user.choose("save")
    user.name_file(tmp_path / "work.goscl")
    assert command("draw", tmp_path / "work.goscl", "-o", tmp_path / "command.json")[0] == 0
    assert json.loads((tmp_path / "command.json").read_text(encoding="utf-8")) == exported


def test_the_export_dialog_sets_the_size_and_copying_fills_the_clipboard(hand, user, tmp_path):
    user.press("Ctrl+E")
    assert not user.find("Preview", QLabel).pixmap().isNull()
    formats = user.find("Format", QComboBox)
    formats.setCurrentIndex(formats.findData(".png"))
    user.find("Width", QSpinBox).setValue(127)
    user.find("Resolution", QSpinBox).setValue(100)
    assert "500 ×" in user.find("Size", QLabel).text()
    user.click("Export…")
    user.name_file(tmp_path / "picture")
    assert QImage(str(tmp_path / "picture.png")).width() in (500, 501)
    user.choose("copy.diagram")
    assert not QApplication.clipboard().image().isNull()
    assert b">balloon<" in QApplication.clipboard().mimeData().data("image/svg+xml").data()
    QApplication.clipboard().clear()


def test_space_keeps_a_node_selected_while_the_arrows_walk_on(hand):
    hand.click(hand.canvas.centre_of(hand.having("high")))
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.Key.Key_Up):
        hand.qtbot.keyClick(hand.canvas, key)
    assert list(hand.store.selection) == [hand.having("high"), hand.store.context.top]


def test_a_frame_shows_that_the_keyboard_brought_the_focus(hand):
    for reason, is_framed in ((Qt.FocusReason.TabFocusReason, True), (Qt.FocusReason.MouseFocusReason, False)):
        hand.canvas.clearFocus()
        hand.canvas.setFocus(reason)
        assert (
            hand.canvas.grab().toImage().pixelColor(0, 50) == hand.canvas.palette().highlight().color()
        ) == is_framed


def test_printing_fills_one_page(hand, user, tmp_path):
    user.press("Ctrl+P")
    dialog, file = user.window.findChild(QPrintDialog), tmp_path / "printed.pdf"
    printer = dialog.printer()
    printer.setOutputFileName(str(file))
    dialog.done(QPrintDialog.DialogCode.Accepted)
    user.wait()
    assert b"/Count 1" in file.read_bytes()
    assert b"/Font" in file.read_bytes()


def test_a_large_diagram_is_drawn_in_jobs_and_can_be_dragged(user):
    user.open(table_of(random_matrix(150, 16, 0.4)))
    user.store.edit("Show All", lambda document: document.viewing(View("all")))
    hand = Hand(user)
    hand.rest()
    canvas, top = hand.canvas, user.store.context.top
    assert len(user.store.shown.diagram) > 1000
    assert canvas.frame.in_sight(0).all()
    assert canvas.frame.scene.left_out > 0
    # A job that starts may repaint the progress bar, and Qt crashes if that happens inside another repaint.
    canvas.zoom_by(1.01)
    with user.qtbot.assertNotEmitted(user.window.jobs.changed):
        canvas.repaint()
    start = canvas.centre_of(top)
    hand.drag(start, (20, 0), (60, 0))
    assert abs(canvas.centre_of(top).x() - start.x() - 60) <= 2
    hand.wheel(canvas.centre_of(top), 3)
    user.wait(lambda: canvas.is_sharp)
    around = [hand.colour_at(canvas.centre_of(top) + QPoint(dx, 0)) for dx in range(-2, 3)]
    assert min(QColor(colour).lightness() for colour in around) < 200
    hand.click(canvas.centre_of(top))
    assert user.store.selected == top


def test_a_narrow_canvas_gives_its_width_to_the_nodes_and_cuts_no_label(user):
    user.window.resize(1152, 648)
    user.open("sample:solar-system")
    hand = Hand(user)
    hand.rest()
    frame, width = hand.canvas.frame, hand.canvas.width()
    across = frame.camera.seen(frame.positions)[:, 0]
    assert np.ptp(across) > 0.72 * width
    scale = frame.camera.text_scale(hand.canvas.stage.printed)
    ends = across[frame.scene.label_nodes, None] + scale * frame.scene.label_boxes[:, ::2]
    assert ends.min() >= 0 and ends.max() <= width
