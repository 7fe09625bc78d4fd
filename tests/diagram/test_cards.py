"""Cards against the definitions, after random walks."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from goscl_gui.diagram.cards.faces import ADDS, ADDS_INSTEAD, BESIDE, DROPS
from goscl_gui.diagram.cards.routes import route_edges
from goscl_gui.diagram.composition import compose
from goscl_gui.diagram.drag import Drag
from goscl_gui.diagram.views.view import CHOSEN, View
from goscl_gui.document.document import Document
from goscl_gui.document.edits.appearance import move_nodes, restyle, subject_of
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.edits.visible_concepts import add_concepts, collapse, expand, hide
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import settle
from goscl_gui.document.walk import Walk
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table
from goscl_gui.render.curves import flattened, flowing
from goscl_gui.render.export.card_sheet import sheet_of
from goscl_gui.render.fonts import measuring
from goscl_gui.render.ink import INKS

COLUMNS = 22
NAMES = [f"a{m}" for m in range(COLUMNS)]
OUTCOME = COLUMNS - 1


def crosses(seed, density=0.7):
    return np.random.default_rng(seed).random((400, COLUMNS)) < density


def start(matrix, view=None, names=NAMES):
    table = Table.from_crosses(Context.from_array(matrix).incidence, None, names)
    return settle(with_typed_outcome(Document(table), names[OUTCOME]).viewing(view or View(CHOSEN)))


def rows_with(matrix, names):
    return frozenset(np.flatnonzero(matrix[:, [NAMES.index(name) for name in names]].all(axis=1)).tolist())


def sheet(shown, width=None):
    return sheet_of(compose(subject_of(shown), measuring()), "", INKS["light"], measuring(), width)


def step_down(shown, concept, rank=0):
    shown = settle(expand(shown, [concept], True), shown)
    return shown, shown.diagram.concepts[shown.diagram.lowers(shown.diagram.node_of[concept])[rank]]


def runs_through(points, boxes):
    left, top, width, height = np.array(boxes).T[..., None]
    x, y = np.linspace(points[:-1], points[1:], 12).reshape(-1, 2).T
    return ((x > left + 1) & (x < left + width - 1) & (y > top + 1) & (y < top + height - 1)).any()


def as_read(node, nodes, edges, expanded):
    """Return the conditions that a reader takes a card to stand for."""
    lines = [label["text"] for label in nodes[node]["labels"] if label["kind"] == "attribute"]
    words = [word for line in lines for word in line.split(BESIDE)]
    if words[0].startswith(ADDS):
        (upper,) = [edge["upper"] for edge in edges if edge["lower"] == node]
        return {*nodes[upper]["where"], *(word.removeprefix(ADDS) for word in words)}
    if words[0].startswith(DROPS):
        (lower,) = [edge["lower"] for edge in edges if edge["upper"] == node and expanded[edge["lower"]]]
        dropped = {word.removeprefix(DROPS) for word in words if word.startswith(DROPS)}
        added = {word.removeprefix(ADDS_INSTEAD) for word in words if not word.startswith(DROPS)}
        return set(nodes[lower]["where"]) - dropped | added
    return set(words) - {"All objects"}


def check(shown, matrix):
    drawn = sheet(shown)
    nodes = list(drawn.node_records())
    edges = list(drawn.edge_records())
    extents = [rows_with(matrix, node["intent"]) for node in nodes]
    for number, (node, extent) in enumerate(zip(nodes, extents, strict=True)):
        texts = {label["kind"]: label["text"] for label in node["labels"]}
        assert texts["count"] == str(len(extent))
        assert node["outcome"] == pytest.approx(matrix[list(extent), OUTCOME].mean())
        assert float(texts["outcome"].rstrip("%")) == pytest.approx(100 * node["outcome"], abs=0.51)
        where = node["where"]
        assert rows_with(matrix, where) == extent
        assert all(rows_with(matrix, set(where) - {name}) != extent for name in where)
        assert rows_with(matrix, as_read(number, nodes, edges, shown.deck.is_expanded)) == extent

    below = {(i, j) for i, one in enumerate(extents) for j, other in enumerate(extents) if other < one}
    direct = {(i, j) for i, j in below if not any((i, k) in below and (k, j) in below for k in range(len(nodes)))}
    assert {(edge["upper"], edge["lower"]) for edge in edges} == direct
    for edge in edges:
        upper = extents[edge["upper"]]
        narrowed = (upper & rows_with(matrix, [name]) for name in NAMES[:OUTCOME])
        assert edge["cover"] == (not any(extents[edge["lower"]] < each < upper for each in narrowed))
        assert (np.diff(np.array(edge["points"])[:, 1]) >= -1e-6).all()
        assert not runs_through(edge["points"], [node["box"] for node in nodes])
    for one, other in combinations(nodes, 2):
        apart_across = abs(one["x"] - other["x"]) >= one["box"][2]
        assert apart_across or abs(one["y"] - other["y"]) >= (one["box"][3] + other["box"][3]) / 2


@pytest.mark.parametrize("seed", range(3))
def test_every_card_and_edge_is_true_and_clear_after_a_random_walk(qapp, seed):
    random = np.random.default_rng(seed)
    matrix = crosses(seed)
    shown = start(matrix)
    shown = settle(restyle(shown.document, lines=40), shown)
    for step in range(9):
        concepts = shown.diagram.concepts
        concept = concepts[random.integers(len(concepts) // 2, len(concepts))]
        pinned = shown.context.concept(having=random.choice(NAMES[:OUTCOME], 4).tolist())
        match random.integers(7):
            case 0:
                document = add_concepts(shown, [pinned])
            case 1:
                document = hide(shown, [concept])
            case 2:
                document = expand(shown, [concept], False)
            case _:
                document = expand(shown, [concept], True)
        shown = settle(document, shown)
        if step % 2 == 0:
            check(shown, matrix)


@pytest.mark.parametrize("kind", ["iceberg", "stable"])
def test_a_view_shows_as_many_cards_as_a_page_holds(qapp, kind):
    matrix = crosses(5, 0.15)
    shown = start(matrix, View(kind))
    assert 10 <= len(shown.diagram) <= 16
    check(shown, matrix)
    assert sheet(shown).width <= 949
    assert sheet(shown, 500).width <= 500


def test_twelve_steps_leave_the_path_with_its_names_and_the_last_successors(qapp):
    matrix = crosses(1, 0.85)
    shown = start(matrix)
    path = [shown.context.top]
    names = {}
    for _ in range(12):
        place = shown.positions[shown.diagram.node_of[path[-1]]]
        shown, lower = step_down(shown, path[-1], rank=2)
        diagram = shown.diagram
        assert shown.positions[diagram.node_of[path[-1]]] == pytest.approx(place)
        assert set(diagram.concepts) == {*path, *shown.context.successors(path[-1])[:12]}
        assert [diagram.concepts[node] for node in np.flatnonzero(shown.deck.is_on_path)] == path
        for concept in path:
            phrases = shown.deck.faces[diagram.node_of[concept]].description.phrases
            assert names.setdefault(concept, phrases) == phrases
        path.append(lower)
    drawn = sheet(shown)
    assert drawn.width <= 949
    assert f"{len(shown.context.successors(path[0])) - 1} more" in [getattr(s, "text", "") for s in drawn.shapes()]


def test_a_concept_that_was_gone_to_never_folds_and_a_small_diagram_does_not_either():
    shown = start(crosses(2))
    pinned = shown.context.concept(having=["a1", "a2", "a3"])
    shown = settle(add_concepts(shown, [pinned]), shown)
    shown, lower = step_down(shown, shown.context.top)
    assert pinned in step_down(shown, lower)[0].diagram.node_of

    small = start(np.hstack((crosses(2)[:, :4], np.zeros((400, COLUMNS - 4), bool))))
    small, lower = step_down(small, small.context.top)
    assert len(step_down(small, lower)[0].diagram) == 1 + 4 + 3


def test_a_card_is_never_dragged_onto_another_and_stays_where_it_is_dropped():
    shown = start(crosses(3), View("iceberg"))
    drag = Drag(shown.diagram, shown.positions, 1, deck=shown.deck)
    for other in shown.positions:
        assert shown.deck.is_sound(drag.to(*(other - shown.positions[1])))
    row = np.flatnonzero(shown.positions[:, 1] == shown.positions[1, 1])
    other = row[row != 1][0]
    reordered = drag.to(*(shown.positions[other] - shown.positions[1]))
    assert reordered[1].tolist() == shown.positions[other].tolist()
    assert sorted(reordered.tolist()) == sorted(shown.positions.tolist())
    moved = drag.to(-1500, 5)
    assert moved[1].tolist() == (shown.positions[1] + (-1500, 5)).tolist()
    assert np.array_equal(settle(move_nodes(shown.document, moved)).positions, moved)


def test_an_edge_goes_round_cards_that_stand_in_no_rows():
    corners = np.array([(0, 0), (30, 90), (-110, 120), (170, 130), (-40, 230), (10, 340)], float)
    (route,) = route_edges(np.hstack((corners, corners + np.array((130, 60)))), np.array([[0, 5]]))
    assert not runs_through(flattened(flowing(route)), [(x, y, 130, 60) for x, y in corners])


def test_a_very_long_condition_is_wrapped_inside_its_card(qapp):
    names = [f"{m} " + "a very long question " * 15 for m in range(COLUMNS)]
    for node in sheet(start(crosses(4), View("iceberg"), [name.strip() for name in names])).node_records():
        left, top, width, height = node["box"]
        for x, y, across, down in (label["box"] for label in node["labels"]):
            assert left < x < x + across < left + width
            assert top < y < y + down < top + height


@pytest.mark.parametrize("change", [{"labels": "reduced"}, {"size": "support"}, {"layout": "layered"}])
def test_a_style_for_dots_brings_dots_and_leaving_it_brings_cards_back(change):
    cards, _ = step_down(shown := start(crosses(4)), shown.context.top)
    dots = settle(restyle(cards.document, **change), cards)
    assert dots.deck is None
    assert not dots.document.has_cards
    defaults = {key: getattr(cards.document.style, key) for key in change}
    again = settle(restyle(dots.document, **defaults), dots)
    assert again.deck.is_sound(again.positions)


def test_whole_lattices_and_large_parts_are_dots_and_so_is_what_is_left_of_them_until_it_is_laid_out():
    matrix = crosses(4)
    assert start(matrix, View("stable", 120, 301)).deck is None
    whole = start(matrix[:4], View("all"))
    assert whole.deck is None
    pruned = settle(collapse(whole, [whole.diagram.concepts[1]], True), whole)
    assert pruned.deck is None
    assert set(map(tuple, pruned.positions)) < set(map(tuple, whole.positions))
    assert settle(pruned.document.laid_out("auto"), pruned).deck is not None


def test_a_card_names_its_few_objects_and_those_that_it_introduces(qapp):
    table = Table.from_crosses(Context.from_array(np.tri(6, 8, dtype=bool)).incidence, list("uvwxyz"), None)
    whole = settle(Document(table))
    shown = settle(whole.document.viewing(View("iceberg", 2)), whole)
    assert [face.objects for face in shown.deck.faces] == [("u, …",), ("v, …",), ("w, …",), ("x, y, z",), ("y, z",)]


def test_a_card_prefers_the_condition_that_was_chosen():
    matrix = crosses(6)
    matrix[:, 1] = matrix[:, 0]
    shown = start(matrix)
    document = add_concepts(shown, [shown.context.concept(having="a0")])
    for name in ("a0", "a1"):
        walk = Walk(path=tuple(shown.context.vocabulary.read(name)))
        assert settle(replace(document, walk=walk), shown).deck.faces[1].description.phrases == [name]


def test_a_list_that_is_cut_short_keeps_its_new_condition():
    shown = start(crosses(1, 0.85))
    having = [["a0", "a1"], ["a2", "a3"], ["a0", "a1", "a2", "a3", "a9"]]
    document = add_concepts(shown, [shown.context.concept(having=names) for names in having])
    *_, last = settle(restyle(document, lines=1), shown).deck.faces
    assert [line.text for line in last.lines] == ["a9", "and 4 more"]


def test_twelve_steps_print_on_one_page_with_no_edge_through_a_card(qapp):
    shown = start(crosses(5, 0.85))
    concept = shown.context.top
    for _ in range(12):
        shown, concept = step_down(shown, concept)
    assert np.ptp(shown.positions[:, 1]) > 1100
    printed = sheet(shown)
    assert printed.height < 1100
    assert printed.width < 950
    nodes = list(printed.node_records())
    for edge in printed.edge_records():
        assert nodes[edge["upper"]]["y"] < nodes[edge["lower"]]["y"]
        assert not runs_through(edge["points"], [node["box"] for node in nodes])
    for one, other in combinations([node["box"] for node in nodes], 2):
        assert any(max(one[i], other[i]) >= min(one[i] + one[i + 2], other[i] + other[i + 2]) for i in (0, 1))


def test_dragged_cards_neither_move_nor_fold_when_another_is_expanded(tmp_path):
    shown = start(crosses(6))
    top = shown.context.top
    shown, concept = step_down(shown, top)
    sibling = shown.diagram.concepts[5]
    moved = shown.positions.copy()
    moved[0] += (-150, -60)
    moved[5] += (1500, 30)
    save_project(tmp_path / "dragged.goscl", move_nodes(shown.document, moved))
    shown = settle(load_project(tmp_path / "dragged.goscl").document)
    top, sibling, concept = (shown.context.concept(having=each.phrases) for each in (top, sibling, concept))
    for _ in range(3):
        shown, concept = step_down(shown, concept)
        assert shown.deck.is_sound(shown.positions)
        assert shown.positions[[0, shown.diagram.node_of[sibling]]].tolist() == moved[[0, 5]].tolist()
        assert np.ptp(shown.positions[shown.deck.is_offered & ~shown.deck.is_dragged, 0]) < 900
    assert not settle(shown.document.laid_out("auto")).deck.is_dragged.any()
