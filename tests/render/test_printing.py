"""Whole diagrams on paper: the outcome on their nodes, their text, and their empty bottom."""

import re

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.model.context import Context
from goscl_gui.model.encoding import stacked
from goscl_gui.model.table import Table
from goscl_gui.render.export.page import MM_PER_INCH, POINTS_PER_INCH
from tests.render.pictures import svg_texts

PAGE_POINTS = 170 / MM_PER_INCH * POINTS_PER_INCH


def texts(node, kind):
    return [label["text"] for label in node["labels"] if label["kind"] == kind]


@pytest.mark.parametrize("labels", ["reduced", "full", "counts", "none"])
def test_every_node_with_objects_prints_its_rate(drawn, labels):
    panels = goscl.load("sample:panels")
    picture = drawn(panels, ".json", outcome="wide", labels=labels)
    assert picture["legend"]["outcome"] == {"title": "Share with wide", "overall": 0.4}
    for node in picture["nodes"]:
        assert "wide" not in node["intent"]
        if node["support"]:
            rate = panels.concept(having={**node["intent"], "wide": True}).support / node["support"]
            assert node["outcome"] == pytest.approx(rate)
            assert texts(node, "outcome") == [f"{rate:.0%}"]
        else:
            assert node["outcome"] is None


def test_a_lattice_takes_numbers_or_a_column_as_its_outcome_and_the_legend_names_it(drawn):
    lattice = goscl.build(goscl.load("sample:panels"))
    assert {"Mean outcome", "overall 3", "4.5"} <= set(
        svg_texts(drawn(lattice, ".svg", outcome=[1, 2, 3, 4, 5]).read_bytes())
    )
    assert "Share with tree" in svg_texts(drawn(lattice, ".svg", outcome="tree").read_bytes())


def test_a_wide_diagram_is_narrowed_to_a_usual_page(drawn):
    names = [f"a rather long name {m}" for m in range(9)]
    picture = drawn(
        goscl.Context.from_table(Table.from_crosses(stacked([[m] for m in range(9)], 9), names, names)), ".json"
    )
    assert 13 * PAGE_POINTS / picture["width"] >= 7
    assert all(" ".join(texts(node, "attribute")) in ("", *names) for node in picture["nodes"])
    assert sum(bool(texts(node, "attribute")) for node in picture["nodes"]) == 9


@pytest.mark.parametrize(("width", "points"), [(60, 8), (170, 8), (170, 14), (None, 12)])
def test_the_size_of_text_is_chosen_apart_from_the_width(drawn, width, points):
    svg = drawn(goscl.load("sample:panels"), ".svg", width=width, text_size=points).read_text("utf-8")
    printed, unit = re.search(r'<svg[^>]* width="([\d.]+)(\w*)"', svg).groups()
    millimetres = float(printed) * {"mm": 1, "": MM_PER_INCH / 96, "pt": MM_PER_INCH / 72}[unit]
    units = float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
    assert 13 * millimetres / units / MM_PER_INCH * POINTS_PER_INCH == pytest.approx(points, rel=0.01)
    assert width is None or millimetres == pytest.approx(width, rel=0.01)


@pytest.mark.parametrize(("sample", "width"), [("quadrilaterals", 85), ("solar-system", 170)])
def test_a_diagram_of_a_chosen_width_has_about_the_proportions_of_a_page(drawn, sample, width):
    svg = drawn(goscl.load(f"sample:{sample}"), ".svg", width=width, text_size=9, numbers=True).read_text("utf-8")
    across, down = map(float, re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)', svg).groups())
    assert down / across < 1.6


def test_an_empty_bottom_can_be_left_out_and_one_with_objects_stays(drawn):
    panels = goscl.load("sample:panels")
    picture = drawn(panels, ".json", empty_bottom=False)
    assert (len(picture["nodes"]), len(picture["edges"])) == (10, 14)
    assert min(node["support"] for node in picture["nodes"]) == 1
    assert not any("box" in node for node in picture["nodes"])
    assert len(drawn(goscl.Context.from_array(np.tri(3, dtype=bool)), ".json", empty_bottom=False)["nodes"]) == 3


def test_edges_keep_out_of_long_labels(drawn):
    random = np.random.default_rng(3)
    words = ["needs", "water", "around", "offspring", "engine", "artificial", "inland", "temporary"]
    names = [" ".join([*random.choice(words, 2), letter]) for letter in "abcdefghijklmnopq"]
    incidence = Context.from_array(random.random((10, 7)) < 0.45).incidence
    context = Context.from_table(Table.from_crosses(incidence, names[:10], names[10:]))
    picture = drawn(context, ".json")
    points = np.array([(node["x"], node["y"]) for node in picture["nodes"]])
    x, y = np.vstack([np.linspace(*points[[edge["upper"], edge["lower"]]], 200) for edge in picture["edges"]]).T
    boxes = [label["box"] for node in picture["nodes"] for label in node["labels"]]
    struck = [
        ((x > left + 2) & (x < left + width - 2) & (y > top + 2) & (y < top + height - 2)).any()
        for left, top, width, height in boxes
    ]
    assert np.mean(struck) <= 0.1
    assert not any("…" in label["text"] for node in picture["nodes"] for label in node["labels"])
