import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.feedback import Feedback
from tests.oracle import contexts, extent_of, random_matrix


def climbed(context, start, weights):
    """Map each object to the weight of the heaviest concept that holds it, among all reached upwards."""
    best, waiting = {}, [start]
    for concept in waiting:
        for row in extent_of(concept):
            best[row] = max(best.get(row, 0), weights[concept.bits].clip(0).sum())
        waiting += [upper for upper in context.predecessors(concept) if upper not in waiting]
    return best


@given(contexts(), st.dictionaries(st.integers(1, 6), st.booleans(), max_size=3))
def test_objects_come_in_the_order_of_a_climb_through_the_neighbours(context, marks):
    assume(len(context.objects) > max(marks, default=0) and len(context.incidence.row(0)))
    search = Feedback.like(context, 0).with_marks(marks)
    weights, anchors = search.bit_weights, [0, *(row for row in marks if marks[row])]
    climbs = [climbed(context, context.concept(objects=[f"g{row}"]), weights) for row in anchors]
    expected = {
        row: gain + weights[context.incidence.row(row)].clip(max=0).sum()
        for row in range(1, len(context.objects))
        if row not in marks and (gain := max(climb[row] for climb in climbs)) > 0
    }
    matches = search.results()
    assert {match.row: match.score for match in matches} == pytest.approx(expected)
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)
    assert search.results(2) == matches[:2]
    for match in matches:
        anchor, shared, own = search.path(match)
        assert shared == context.join([anchor, own])
        assert own == context.concept(objects=[match.name])
        assert match.reasons
        assert set(match.reasons) <= set(shared.phrases)


def test_marks_move_the_weights_and_lead_to_what_is_sought():
    matrix = random_matrix(600, 20, 0.5)
    matrix[0, :2] = True
    wanted = matrix[:, 0] & matrix[:, 1]
    search, precisions = goscl.similar(goscl.Context.from_array(matrix), like="1"), []
    at_first, unaided = search.bit_weights, [wanted[match.row] for match in search.results(60)]
    for _ in range(4):
        matches = search.results(15)
        good = [match.name for match in matches if wanted[match.row]]
        precisions.append(len(good) / 15)
        search = search.marked(good, [match.name for match in matches if match.name not in good])
    assert precisions[0] < precisions[-1] == 1
    assert np.mean(precisions) > np.mean(unaided) + 0.2
    # One chance attribute, which the objects found first happen to share, may rank with the two that are sought.
    assert {weight.condition for weight in search.weights()[:3]} > {"1", "2"}
    gains = search.bit_weights - at_first
    assert gains[:2].min() > np.quantile(gains[2:], 0.9) > 0
    changes = search.bit_weights - search.earlier_weights
    assert all(weight.change == changes[int(weight.condition) - 1] for weight in search.weights())


def test_a_search_from_conditions_offers_their_objects_first():
    context = goscl.load("sample:panels")
    assert [match.name for match in goscl.similar(context, having=["balloon", "high"]).results(2)] == ["1", "4"]


def test_a_start_with_nothing_to_share_is_refused():
    context = goscl.Context.from_array(np.array([[0, 0], [1, 0]]))
    with pytest.raises(goscl.InputError, match="no condition"):
        goscl.similar(context, like="1")
    with pytest.raises(goscl.InputError, match="either"):
        goscl.similar(context)


def test_with_every_other_object_marked_the_two_sought_conditions_weigh_most():
    matrix = random_matrix(600, 20, 0.5)
    matrix[0, :2] = True
    marks = {row: bool(matrix[row, :2].all()) for row in range(1, 600, 2)}
    first, second, third = Feedback.like(goscl.Context.from_array(matrix), 0).with_marks(marks).weights()[:3]
    assert {first.condition, second.condition} == {"1", "2"}
    assert second.weight > 10 * third.weight


def test_marking_every_object_leaves_the_context_as_it_was():
    context = goscl.Context.from_array([[1, 1], [1, 0], [0, 1]])
    assert np.isfinite(Feedback.like(context, 0).with_marks(dict.fromkeys(range(3), True)).bit_weights).all()
    assert context.incidence.supports.tolist() == [2, 2]
