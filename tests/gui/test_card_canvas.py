"""Cards in the window, by clicks and by keys."""

import json
from itertools import combinations, pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF

from goscl_gui.diagram.views.view import CHOSEN, View
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import settle
from goscl_gui.render.ink import INKS
from tests.gui.test_canvas import LEFT, Hand, table_of
from tests.oracle import random_matrix


@pytest.fixture
def hand(user):
    """At the top of a large lattice, which is the only card."""
    user.open(table_of(random_matrix(300, 24, 0.5), attributes=[f"a{m}" for m in range(24)]))
    user.window.resize(1500, 1000)
    user.store.reshape("Start", lambda shown: shown.document.viewing(View(CHOSEN)))
    made = Hand(user)
    made.rest()
    return made


def double_click(hand, concept):
    hand.qtbot.mouseDClick(hand.canvas, LEFT, pos=hand.canvas.centre_of(concept))
    hand.rest()


def lines_of(hand, concept):
    shown = hand.store.shown
    return [line.text for line in shown.deck.faces[shown.diagram.node_of[concept]].lines]


def test_the_clicked_card_stays_put_while_its_siblings_fold_and_a_click_unfolds_them(hand, user):
    canvas, store = hand.canvas, hand.store
    top = store.context.top
    double_click(hand, top)
    siblings = store.context.successors(top)[:12]
    chosen = siblings[7]
    place = canvas.centre_of(chosen)
    double_click(hand, chosen)
    assert (canvas.centre_of(chosen) - place).manhattanLength() <= 1
    assert set(store.shown.diagram.concepts) == {top, chosen, *store.context.successors(chosen)[:12]}
    assert canvas.frame.in_sight(0).all()

    assert hand.tip(canvas.control_of(top, True)) == "Show the largest 12 of 23 more specific neighbours"
    hand.click(canvas.control_of(top, True))
    assert set(store.shown.diagram.concepts) == {top, *store.context.successors(top)[:13]}
    user.choose("undo")
    assert len(store.shown.diagram) == 14


def test_keys_alone_walk_down_and_add_predecessors_and_keep_the_selection_in_sight(hand, user):
    canvas, store = hand.canvas, hand.store
    user.press("Down", canvas)
    for _ in range(4):
        for keys in ("Return", "Down", "Right"):
            user.press(keys)
            hand.rest()
        assert canvas.rect().contains(canvas.centre_of(store.selected))
    assert len(store.selected.phrases) >= 4
    user.press("Ctrl+Up")
    hand.rest()
    diagram = store.shown.diagram
    assert len(diagram) == 4 + len(store.context.predecessors(store.selected))
    offered = [diagram.concepts[node] for node in np.flatnonzero(store.shown.deck.is_offered)]
    assert offered
    assert all(lines_of(hand, concept)[0].startswith("without a") for concept in offered)


def test_all_of_a_card_is_clicked_and_far_out_it_is_a_dot(hand):
    canvas, store = hand.canvas, hand.store
    double_click(hand, store.context.top)
    box = canvas.frame.cards.box(5)
    hand.click(QPoint(round(box.x) + 4, round(box.y) + 14))
    assert store.selected == store.shown.diagram.concepts[5]
    assert hand.colour_at(QPoint(int(box.x), round(box.y) + 25)) == INKS["light"].accent
    hand.click(QPoint(round(box.x) - 6, round(box.y) + 14))
    assert store.selection == ()

    canvas.zoom_by(0.4 / canvas.frame.camera.zoom)
    hand.rest()
    assert canvas.frame.cards is None
    hand.user.wait(lambda: canvas.frame.labels())
    hand.rest()
    boxes = [QRectF(c.x, c.y, c.width, c.height) for c in canvas.controls]
    assert boxes
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    double_click(hand, store.shown.diagram.concepts[5])
    assert canvas.frame.cards is not None


def test_a_concept_that_is_gone_to_comes_into_sight_however_far_down_it_is(hand, user):
    concept = hand.store.context.top
    for _ in range(5):
        double_click(hand, concept)
        concept = hand.store.context.successors(concept)[0]
    user.window.resize(1100, 600)
    hand.canvas.shift_by(0, 600)
    target = hand.store.context.bottom
    hand.store.go_to(target)
    hand.rest()
    assert hand.canvas.rect().contains(hand.canvas.centre_of(target))


def test_a_dragged_card_and_what_may_fold_are_saved_and_exported(hand, tmp_path):
    store = hand.store
    top = store.context.top
    double_click(hand, top)
    before = hand.position(top)
    hand.drag(hand.canvas.centre_of(top), (10, 0), (90, 0))
    assert hand.position(top)[0] > before[0] + 50

    save_project(tmp_path / "cards.goscl", store.document)
    again = settle(load_project(tmp_path / "cards.goscl").document)
    assert np.array_equal(again.positions, store.shown.positions)
    assert again.deck.is_offered.tolist() == [False] + [True] * 12
    assert again.deck.is_expanded[0]

    hand.export(tmp_path / "cards.json")
    nodes = json.loads((tmp_path / "cards.json").read_text("utf-8"))["nodes"]
    places = np.array([(node["x"], node["y"]) for node in nodes])
    assert places - places[0] == pytest.approx(again.positions - again.positions[0])
    assert [node["where"] for node in nodes[1:]] == [concept.phrases for concept in store.shown.diagram.concepts[1:]]


def test_cards_open_large_enough_to_read_in_a_small_window_and_are_fitted_when_asked(hand, user):
    canvas, store = hand.canvas, hand.store
    user.window.resize(1000, 420)
    store.reshape("Show", lambda shown: shown.document.viewing(View("stable", 120, 20)))
    hand.rest()
    assert canvas.frame.camera.zoom >= 0.75
    assert not canvas.frame.in_sight(0).all()
    last = store.shown.diagram.concepts[store.shown.positions[:, 1].argmax()]
    store.go_to(last)
    hand.rest()
    assert canvas.rect().contains(canvas.centre_of(last))
    user.choose("zoom.fit")
    hand.rest()
    assert canvas.frame.in_sight(0).all()


def test_a_scroll_leaves_room_for_the_next_card_to_stay_put(hand, user):
    canvas = hand.canvas
    user.window.resize(1500, 1150)
    hand.rest()
    concept = hand.store.context.top
    has_moved = []
    for _ in range(8):
        place = canvas.centre_of(concept)
        double_click(hand, concept)
        has_moved.append((canvas.centre_of(concept) - place).manhattanLength() > 1)
        successors = hand.store.context.successors(concept)[:12]
        assert all(canvas.rect().contains(canvas.centre_of(each)) for each in (concept, *successors))
        concept = successors[0]
    assert any(has_moved)
    assert (True, True) not in pairwise(has_moved)
