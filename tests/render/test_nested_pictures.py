"""Nested diagrams in every format, from Python, the command and a project."""

import json
from itertools import combinations

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.diagram.views.view import NESTED, View
from goscl_gui.document.open_document import open_source
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.document.shown import settle
from goscl_gui.render.export.registry import FORMATS
from goscl_gui.sources.read import ReadOptions
from tests.diagram.examples import crosses
from tests.render.pictures import svg_texts

OUTER = ["parallel pair", "right angles"]


@pytest.fixture(scope="module")
def shapes():
    return goscl.load("sample:quadrilaterals")


def are_apart(one, other):
    return any(one[k] + one[k + 2] <= other[k] + 0.01 or other[k] + other[k + 2] <= one[k] + 0.01 for k in (0, 1))


@pytest.mark.parametrize("options", [{}, {"labels": "counts", "outcome": "mirror axis", "numbers": True}])
def test_all_copies_share_one_layout_and_nothing_overlaps(drawn, shapes, options):
    picture = drawn(shapes, ".json", outer=OUTER, **options)
    boxes = picture["outer"]["nodes"]
    offsets = {}
    for node, (outer, inner) in zip(picture["nodes"], picture["realised"], strict=True):
        left, top, width, height = boxes[outer]["box"]
        assert node["intent"] == boxes[outer]["intent"] | picture["inner"]["nodes"][inner]["intent"]
        assert left < node["x"] < left + width and top < node["y"] < top + height
        offset = (node["x"] - left, node["y"] - top - height)
        assert offset == pytest.approx(offsets.setdefault(inner, offset))
    everyone = (*picture["nodes"], *boxes, *picture["inner"]["nodes"])
    labels = [label["box"] for node in everyone for label in node["labels"]]
    assert all(are_apart(*pair) for pair in combinations(labels, 2))
    assert all(are_apart(one["box"], other["box"]) for one, other in combinations(boxes, 2))
    assert all(boxes[edge["upper"]]["y"] < boxes[edge["lower"]]["y"] for edge in picture["outer"]["edges"])


def test_every_name_is_in_the_picture(drawn, shapes):
    words = " ".join(svg_texts(drawn(shapes, ".svg", outer=OUTER).read_bytes()))
    assert all(name in words for name in (*shapes.objects, *shapes.attributes))


@pytest.mark.parametrize("suffix", [suffix for suffix in FORMATS if suffix != ".json"])
def test_every_format_takes_it(drawn, shapes, suffix):
    flat = drawn(shapes, suffix, dpi=40).read_bytes()
    assert drawn(shapes, suffix, outer=OUTER, dpi=40).read_bytes() not in (b"", flat)


@pytest.mark.parametrize("cells", [np.zeros((0, 2)), np.zeros((2, 2)), np.ones((2, 2)), np.eye(2), [[1, 0], [1, 0]]])
@pytest.mark.parametrize("empty_bottom", [True, False])
def test_the_least_tables_are_drawn(drawn, cells, empty_bottom):
    context = crosses(np.array(cells), ["g", "h"][: len(cells)], ["a", "b"])
    picture = drawn(context, ".json", outer="a", empty_bottom=empty_bottom)
    supports = sorted(concept.support for concept in goscl.build(context, workers=1))
    kept = supports if empty_bottom or len(supports) == 1 else [support for support in supports if support]
    assert sorted(node["support"] for node in picture["nodes"]) == kept


def test_the_command_and_a_saved_project_draw_what_python_does(drawn, shapes, command, tmp_path):
    expected = drawn(shapes, ".json", outer=OUTER, inner=["mirror axis"], objects="shapes")
    document = open_source("sample:quadrilaterals", ReadOptions()).document
    ids = {column.name: column.id for column in document.table.columns}
    view = View(NESTED, outer=tuple(ids[name] for name in OUTER), inner=(ids["mirror axis"],))
    project = tmp_path / "shapes.goscl"
    save_project(project, settle(document.viewing(view)).document)
    assert load_project(project)[0].view == view
    columns = ["--outer", OUTER[0], "--outer", OUTER[1], "--inner", "mirror axis"]
    for source in ([project], ["sample:quadrilaterals", *columns]):
        assert command("draw", *source, "--objects", "shapes", "-o", tmp_path / "c.json")[0] == 0
        assert json.loads((tmp_path / "c.json").read_text("utf-8")) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"outer": "paralel pair"}, "no attribute “paralel pair”"),
        ({"outer": OUTER, "inner": OUTER[:1]}, "both have parallel pair"),
        ({"outer": OUTER, "min_support": 2}, "cannot be nested"),
    ],
)
def test_columns_that_make_no_nesting_are_refused(drawn, shapes, options, cause):
    with pytest.raises(goscl.InputError, match=cause):
        drawn(shapes, ".svg", **options)
