"""The options of `draw` and of `goscl draw`."""

import json
import os
import subprocess
import sys

import pytest

import goscl_gui as goscl
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.views.registry import OFFERED_VIEWS
from goscl_gui.diagram.views.view import View
from goscl_gui.document.open_document import open_source
from goscl_gui.document.project.project_file import save_project
from goscl_gui.document.shown import settle
from goscl_gui.render.export.registry import FORMATS
from goscl_gui.sources.read import ReadOptions
from tests.oracle import random_matrix
from tests.render.pictures import AS_WRITTEN, svg_texts

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def project_showing(tmp_path):
    """Save the panels as a project with some view, and return its path."""

    def save(view):
        document = open_source("sample:panels", ReadOptions()).document.viewing(view)
        path = tmp_path / "panels.goscl"
        save_project(path, settle(document).document)
        return path

    return save


@pytest.fixture
def drawn_by_command(command, tmp_path):
    """Run `goscl draw`, and return the JSON that it has drawn."""

    def draw(*arguments):
        path = tmp_path / "command.json"
        status, _, message = command("draw", *arguments, "-o", path)
        assert status == 0, message
        return json.loads(path.read_text(encoding="utf-8"))

    return draw


@pytest.mark.parametrize("kind", OFFERED_VIEWS)
def test_python_the_command_and_a_saved_project_draw_each_view_alike(kind, drawn, drawn_by_command, project_showing):
    from_python = drawn(goscl.load("sample:panels"), ".json", view=kind, count=4)
    assert from_python["nodes"]
    assert drawn_by_command("sample:panels", "--view", kind, "--count", 4) == from_python
    assert drawn_by_command(project_showing(View(kind, count=4))) == from_python


@pytest.mark.parametrize(
    ("saved", "options", "caption_end"),
    [
        (View("aoc"), ["--min-support", 2], "shown: those with 2 or more objects"),
        (View("aoc"), ["--count", 3], "3 of 11 concepts shown: the most stable"),
        (View("iceberg", 4), ["--count", 3, "--min-support", 2], "the most stable among those with 2 or more objects"),
        (View("stable", count=3), ["--min-support", 2], "the most stable among those with 2 or more objects"),
    ],
)
def test_parameters_alone_choose_a_view_that_takes_them(saved, options, caption_end, drawn_by_command, project_showing):
    assert drawn_by_command(project_showing(saved), *options)["caption"].endswith(caption_end)


def test_the_help_lists_every_view_layout_and_format_without_loading_numpy_or_qt():
    script = """
import sys
from goscl_gui.cli.app import app
app(["draw", "--help"], standalone_mode=False)
assert not {"numpy", "PySide6"} & set(sys.modules)
"""
    text = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert "|".join(OFFERED_VIEWS) in text
    assert "|".join(LAYOUTS) in text
    assert [suffix for suffix in FORMATS if suffix not in text] == []


def test_a_partial_diagram_says_so_and_has_its_legend(drawn):
    iceberg = goscl.build(goscl.load("sample:panels"), min_support=2)
    texts = svg_texts(drawn(iceberg, ".svg", view="all", colour="wide", size=[1, 2, 3, 4, 5]).read_bytes())
    assert {"6 of 11 concepts shown: those with 2 or more objects", "Share with wide", "100%", "Mean"} <= set(texts)


def test_a_whole_diagram_prints_no_caption(drawn):
    texts = svg_texts(drawn(goscl.load("sample:panels"), ".svg").read_bytes())
    assert not any("concepts" in text for text in texts)


def test_auto_draws_the_focus_of_a_large_lattice_or_for_colour_an_iceberg(drawn):
    lattice = goscl.build(goscl.Context.from_array(random_matrix(40, 12, 0.5)), workers=1)
    assert [node["role"] for node in drawn(lattice, ".json")["nodes"]] == ["focus"] + ["refinement"] * 12
    diagram = drawn(lattice, ".json", layout="layered", colour="support")
    assert diagram["caption"].startswith(f"{len(diagram['nodes'])} of {len(lattice):,} concepts shown")


def test_the_focus_is_drawn_alike_by_the_command_and_by_python(drawn, drawn_by_command):
    panels = goscl.load("sample:panels")
    diagram = drawn(panels, ".json", having=["balloon", "high"], outcome="wide")
    assert diagram == drawn_by_command("sample:panels", "--having", "balloon", "--having", "high", "--outcome", "wide")
    assert [(node["role"], node["where"], node["support"], node["outcome"]) for node in diagram["nodes"]] == [
        ("path", [], 5, 0.4),
        ("path", ["balloon"], 4, 0.25),
        ("focus", ["balloon", "high"], 2, 0),
        ("refinement", ["balloon", "high", "tree"], 1, 0),
    ]
    assert [(edge["upper"], edge["lower"], edge["cover"]) for edge in diagram["edges"]] == [
        (node, node + 1, True) for node in range(3)
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_focus_with_awkward_names_is_drawn_in_every_format(drawn, awkward, suffix):
    made = drawn(awkward, suffix, view="focus")
    if suffix == ".svg":
        assert set(AS_WRITTEN) <= set(svg_texts(made.read_bytes()))
    assert made["nodes"] if suffix == ".json" else made.stat().st_size


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "iceberg", "having": "high"}, "has no path"),
        ({"view": "focus", "size": "support"}, "has no colour or size"),
        ({"having": "wide", "outcome": "wide"}, "column of the outcome"),
    ],
)
def test_options_that_do_not_suit_the_focus_are_refused(drawn, options, message):
    with pytest.raises(goscl.InputError, match=message):
        drawn(goscl.load("sample:panels"), ".json", **options)


def test_a_notebook_shows_a_lattice_as_its_diagram():
    assert "balloon" in svg_texts(goscl.build(goscl.load("sample:panels"))._repr_svg_())


@pytest.mark.parametrize(
    ("suffix", "options", "message"),
    [
        (".bmp", {}, "End it in one of .svg"),
        (".svg", {"labels": "some"}, "reduced, full"),
        (".svg", {"layout": "round"}, "additive"),
        (".svg", {"view": "most"}, "iceberg"),
        (".svg", {"view": "chosen"}, "iceberg"),
        (".svg", {"view": "aoc", "min_support": 2}, "no minimum support.*“iceberg”"),
        (".svg", {"theme": "pink"}, "mono"),
        (".svg", {"colour": [1, 2]}, "each of 6 objects"),
        (".svg", {"min_support": 7}, "6 objects"),
        (".svg", {"width": 0}, "width"),
        (".pdf", {"width": 9000}, "at most"),
        (".png", {"dpi": 50_000}, "at most"),
    ],
)
def test_bad_options_are_explained_and_leave_the_old_file(drawn, awkward, tmp_path, suffix, options, message):
    path = tmp_path / f"diagram{suffix}"
    path.write_bytes(b"old")
    with pytest.raises(goscl.GosclError, match=message):
        drawn(awkward, suffix, **options)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_the_command_draws_the_view_asked_for(command, tmp_path):
    path = tmp_path / "diagram.json"
    options = ["--min-support", "40%", "--labels", "counts", "--json"]
    status, output, _ = command("draw", "sample:panels", "-o", path, *options)
    assert status == 0
    assert json.loads(output)["nodes"] == 6
    nodes = json.loads(path.read_text(encoding="utf-8"))["nodes"]
    assert [node["labels"][-1]["text"] for node in nodes] == ["5", "4", "2", "2", "2", "2"]


def test_the_command_refuses_a_view_that_is_too_large(command, tmp_path):
    status, _, message = command("draw", "sample:huge", "-o", tmp_path / "diagram.json", "--view", "all")
    assert status == 1
    assert "iceberg of minimum support" in message


def test_drawing_needs_no_display_and_leaves_no_application_behind(tmp_path):
    script = """
import goscl_gui as goscl
from PySide6.QtWidgets import QApplication
for name in ("a.png", "b.pdf"):
    goscl.draw(goscl.Context.from_array([[True]]), name)
assert QApplication.instance() is None
application = QApplication(["", "-platform", "offscreen"])
goscl.draw(goscl.Context.from_array([[True]]), "c.png")
assert QApplication.instance() is application
"""
    headless = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=headless, check=True)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "c.png").read_bytes()
