"""The Focus view against the definitions, after random walks, pins and folds."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.outcomes.typed import outcome_of_numbers
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.focus.folds import MOST_ROWS, Folds
from goscl_gui.diagram.focus.lanes import POOL, Refinements
from goscl_gui.diagram.focus.path import Path
from goscl_gui.model.context import Context
from goscl_gui.model.table import Table
from goscl_gui.render.cards.parts import Pen
from goscl_gui.render.focus.picture import picture_of
from goscl_gui.render.ink import INKS
from goscl_gui.render.shapes import Disc, Text
from tests.diagram.examples import crosses, letters
from tests.oracle import Oracle, extent_of, random_matrix, tables

PEN = Pen(INKS["light"], letters())
SIZES = [(420, 340), (700, 520), (1300, 920)]


def focus_at(context, *having, pins=()):
    return Focus(Path(context, tuple(context.vocabulary.read(having))), pins)


def drawn(focus, folds=None, size=(900, 700), outcome=None):
    return picture_of(Refinements(focus, outcome), folds or Folds(), PEN, *size)


def nodes(picture, role):
    return [spot for spot in picture.spots if spot.node is not None and spot.node.role == role]


def texts(picture):
    return [shape.text for shape in picture.shapes if isinstance(shape, Text)]


def frame(**columns):
    pandas = pytest.importorskip("pandas")
    return pandas.DataFrame(columns)


def check_nodes(picture, context, values):
    for spot in picture.spots:
        if (node := spot.node) is None:
            continue
        concept = context.concept(having=node.path.phrases)
        written = {writing.kind: writing.text.text for writing in node.writings}
        assert (node.path.concept, node.support, written["count"]) == (concept, concept.support, str(concept.support))
        known = [values[g] for g in concept.rows if not np.isnan(values[g])]
        assert node.figure.values[0] == pytest.approx(np.mean(known) if known else np.nan, nan_ok=True)
        assert written["outcome"] == node.figure.text()


def check_edges(picture, covers):
    marks = [shape for shape in picture.shapes if isinstance(shape, Disc)]
    for edge in picture.edges:
        upper, lower = (extent_of(spot.node.path.concept) for spot in (edge.upper, edge.lower))
        assert lower < upper
        assert edge.is_cover == ((upper, lower) in covers)
        if edge.lower.node.role == "refinement":
            (mark,) = (disc for disc in marks if edge.lower.box.holds(disc.x, disc.y))
            assert (mark.fill == mark.outline) == edge.is_cover
        else:
            assert edge.curve.dashed != edge.is_cover


def check_neighbours(focus, oracle):
    context = focus.context
    extent = extent_of(focus.concept)
    refinements = Refinements(focus)
    narrowed = [extent & set(context.incidence.transposed.row(bit).tolist()) for bit in range(context.incidence.width)]
    assert refinements.bits.tolist() == [bit for bit, rows in enumerate(narrowed) if rows and rows != extent]
    assert sorted(row for lane in refinements.lanes() for row in lane.rows) == list(range(len(refinements)))
    successors = {narrowed[refinements.bits[row]] for lane in refinements.lanes("", True) for row in lane.rows}
    assert successors == {lower for upper, lower in oracle.covers() if upper == extent and lower}
    assert context.concept(having=[*focus.path.phrases, *focus.implied]) == focus.concept
    if not extent:
        return
    others = [focus.predecessor(place) for place in range(focus.other_predecessors)]
    on_path = {extent_of(stop.concept) for stop in focus.path.stops}
    above = {upper for upper, lower in oracle.covers() if lower == extent}
    assert sorted(map(sorted, (extent_of(each.concept) for each in others))) == sorted(map(sorted, above - on_path))
    for each in others:
        assert each.path.concept == each.concept
        assert each.changes
        # What it says that it keeps is needed.
        for kept in each.kept:
            assert context.concept(having=[phrase for phrase in each.path.phrases if phrase != kept]) != each.concept


@settings(max_examples=30)
@given(tables(), st.randoms(use_true_random=False))
def test_every_count_outcome_mark_and_edge_is_true_after_random_clicks(table, random):
    context = Context.from_table(table)
    oracle = Oracle(table)
    values = np.array([random.choice([0, 1, 4, np.nan]) for _ in range(table.height)])
    outcome = outcome_of_numbers(values, table.height)
    focus = Focus(Path(context))
    folds = Folds()
    for _ in range(6):
        picture = drawn(focus, folds, random.choice(SIZES), outcome)
        check_nodes(picture, context, values)
        check_edges(picture, oracle.covers())
        check_neighbours(focus, oracle)
        effect = random.choice([spot.effect for spot in picture.spots if spot.effect is not None])
        if random.random() < 0.2:
            target = context.concept_of_rows(np.array(sorted(random.choice(list(oracle.intents))), np.int32))
            focus = Focus(focus.path.towards(target), focus.pins)
            assert focus.concept == target
        elif isinstance(effect, Path):
            focus = Focus(effect, focus.pins)
        elif isinstance(effect, Folds):
            folds = effect
        else:
            focus = Focus(focus.path, (*focus.pins, focus.concept))


@pytest.mark.parametrize("size", SIZES)
def test_no_text_overlaps_another_or_leaves_the_canvas(size):
    names = [f"{'a long name ' * (25 if m % 3 == 0 else 1)}{m}" for m in range(60)]
    context = crosses(random_matrix(400, 60, 0.85), attributes=names)
    outcome = outcome_of_numbers(np.arange(400) * 1000, 400)
    pins = [context.concept(having=[name]) for name in names[20:29]]
    for steps in (0, 1, 4, 12):
        picture = drawn(focus_at(context, *names[:steps], pins=pins), size=size, outcome=outcome)
        lines = [shape for shape in picture.shapes if isinstance(shape, Text)]
        assert all(0 <= line.x <= size[0] - line.width and line.size <= line.y <= size[1] for line in lines)
        for one, other in combinations(lines, 2):
            side_by_side = one.x + one.width <= other.x or other.x + other.width <= one.x
            assert side_by_side or abs(one.y - other.y) >= 13, (one, other)
        assert picture.card.box.y == drawn(focus_at(context), size=size).card.box.y


def test_paging_reaches_each_of_many_refinements_once():
    focus = focus_at(crosses(np.eye(300)))
    seen = []
    folds = Folds()
    while True:
        picture = drawn(focus, folds)
        seen += [spot.name for spot in nodes(picture, "refinement")]
        (folds,) = (spot.effect for spot in picture.spots if spot.name.endswith(" more"))
        if folds.first_row == 0:
            break
    assert sorted(seen) == sorted(focus.context.attributes)


def test_paging_reaches_each_of_many_predecessors():
    context = crosses(np.vstack((np.ones(9), 1 - np.eye(9))))
    focus = focus_at(context, *context.attributes)
    seen = set()
    folds = Folds()
    for _ in range(4):
        picture = drawn(focus, folds, (700, 520))
        seen |= {spot.name for spot in nodes(picture, "predecessor")}
        (folds,) = (spot.effect for spot in picture.spots if spot.name.endswith(" others"))
    assert seen == {f"without {name}" for name in context.attributes[:-1]}


def test_a_predecessor_says_what_it_loosens_and_what_it_keeps():
    focus = focus_at(Context.from_array([[3], [2], [0]]), "1>=3")
    assert focus.predecessor(0).changes == ["loosens 1 ≥ 3 to ≥ 2"]
    focus = focus_at(goscl.load("sample:panels"), "high")
    assert (focus.predecessor(0).changes, focus.predecessor(0).kept) == (["without high"], ["balloon"])
    assert focus.implied == ["balloon"]


def test_lanes_rank_by_the_outcome_else_by_being_commoner_here_and_at_the_top_by_evenness():
    context = crosses(random_matrix(200, 8, np.linspace(0.1, 0.8, 8)))
    table = random_matrix(200, 8, np.linspace(0.1, 0.8, 8))
    values = np.random.default_rng(1).random(200)

    def ranking(focus, outcome=None):
        refinements = Refinements(focus, outcome)
        (pool,) = refinements.lanes()
        assert pool.attribute == POOL
        return refinements.bits[pool.rows].tolist()

    def explained(m):
        inside = values[table[:, 7] & table[:, m]]
        whole = values[table[:, 7]]
        return len(inside) * (inside.mean() - whole.mean()) ** 2 * len(whole) / (len(whole) - len(inside))

    focus = focus_at(context, context.attributes[7])
    assert ranking(focus_at(context)) == sorted(range(8), key=lambda m: abs(table[:, m].sum() - 100))
    assert ranking(focus) == sorted(range(7), key=lambda m: table[:, m].mean() - table[table[:, 7], m].mean())
    assert ranking(focus, outcome_of_numbers(values, 200)) == sorted(range(7), key=explained, reverse=True)


def test_a_lane_folds_to_a_dozen_categories_by_size_and_opens_or_filters_to_any():
    towns = [f"town{number:02}" for number in range(20) for _ in range(number + 1)]
    schema = {"columns": {"town": {"kind": "nominal"}}}
    context = Context.from_frame(frame(town=towns, coast=[True, False] * 105), schema)
    focus = focus_at(context)

    def shown_towns(folds):
        return [spot.node.support for spot in nodes(drawn(focus, folds), "refinement") if "town" in spot.name]

    assert shown_towns(Folds()) == list(range(20, 20 - MOST_ROWS, -1))
    (opened,) = (spot.effect for spot in drawn(focus).spots if spot.name == "8 more")
    assert shown_towns(opened) == list(range(20, 0, -1))
    assert shown_towns(replace(opened, typed="TOWN=town03")) == [4]


def test_a_focus_without_refinements_says_why():
    panels = goscl.load("sample:panels")
    assert "Only one is left" in texts(drawn(focus_at(panels, "high", "tree")))[-1]
    assert "Nothing meets" in texts(drawn(focus_at(panels, "high", "wide")))[-1]
    assert "matches “xyz”" in texts(drawn(focus_at(panels), Folds("xyz")))[-1]


def test_an_item_that_is_typed_in_full_comes_first():
    focus = focus_at(crosses([[1, 0], [1, 0], [0, 1], [0, 0]], attributes=["1390", "39"]))
    assert [spot.name for spot in nodes(drawn(focus, Folds("39")), "refinement")] == ["39", "1390"]


def test_the_chips_turn_until_every_lane_has_been_named():
    context = Context.from_array(np.random.default_rng(0).integers(0, 4, (50, 60)))
    named = set()
    folds = Folds()
    for _ in range(12):
        picture = drawn(focus_at(context), folds, (700, 520))
        named |= {spot.name for spot in picture.spots}
        (folds,) = (spot.effect for spot in picture.spots if spot.name.startswith("and "))
    assert named >= set(context.attributes)


def test_an_empty_focus_offers_what_is_left_without_each_condition():
    matrix = np.array([[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 1, 1], [0, 1, 1, 0], [0, 0, 0, 1]], bool)
    context = Context.from_table(Table.from_crosses(Context.from_array(matrix).incidence, None, list("abcd")))
    picture = drawn(focus_at(context, "a", "b", "c"))
    offered = {tuple(spot.node.path.phrases): spot.node.support for spot in nodes(picture, "predecessor")}
    assert offered == {("a", "c"): 2, ("b", "c"): 1}
    assert {"without a", "without b", "without c"} <= set(texts(picture))


def test_pooled_levels_that_leave_the_same_objects_come_last():
    weights = 3 * np.eye(120, dtype=int)
    weights[:3, 0] = (3, 2, 1)
    refinements = Refinements(focus_at(Context.from_array(weights)))
    (lane,) = refinements.lanes()
    groups = [(refinements.attributes[row], refinements.counts[row]) for row in lane.rows]
    distinct = len(set(groups))
    assert distinct < len(groups)
    assert len(set(groups[:distinct])) == distinct
