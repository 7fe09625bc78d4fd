import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PySide6.QtGui import QImage

import goscl_gui as goscl
from goscl_gui.model.table import Table
from goscl_gui.render.ink import INKS
from tests.oracle import random_matrix

pytestmark = pytest.mark.usefixtures("qapp")

NAMES = ["<b>R&D</b>", "50%_of{x}\\", 'say "hi" -- it\'s', "日本語", "Dvořák ^~#$", "two\nlines\x01"]
WRITTEN = [*NAMES[:-1], "two lines"]


def named(matrix, objects, attributes):
    crosses = goscl.Context.from_array(np.array(matrix, bool)).incidence
    return goscl.Context.from_table(Table.from_crosses(crosses, objects, attributes))


@pytest.fixture
def awkward():
    return named(np.eye(6), NAMES, NAMES)


@pytest.fixture
def drawn(tmp_path):
    def draw(source, suffix, **options):
        goscl.draw(source, path := tmp_path / f"diagram{suffix}", **options)
        return json.loads(path.read_text(encoding="utf-8")) if suffix == ".json" else path

    return draw


def run(*arguments, folder):
    if shutil.which(arguments[0]) is None:
        pytest.skip(f"{arguments[0]} is not installed")
    return subprocess.run(arguments, cwd=folder, check=True, capture_output=True, encoding="utf-8", errors="replace")


def svg_texts(text):
    return [element.text for element in ElementTree.fromstring(text).findall(".//{*}text")]


def pixels_of(path):
    image = QImage(str(path)).convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)[..., :3].copy()


def test_json_holds_the_panels_lattice(drawn):
    diagram = drawn(goscl.build(goscl.load("sample:panels")), ".json", view="all")
    nodes = diagram["nodes"]
    assert (diagram["caption"], len(nodes), len(diagram["edges"])) == ("All 11 concepts", 11, 18)
    assert all(nodes[edge["upper"]]["y"] < nodes[edge["lower"]]["y"] and edge["cover"] for edge in diagram["edges"])
    high = next(node for node in nodes if node["intent"] == {"balloon": True, "high": True})
    assert [(label["text"], label["kind"]) for label in high["labels"]] == [("high", "attribute"), ("1", "object")]


def test_awkward_names_stay_text(drawn, awkward):
    assert sorted(svg_texts(drawn(awkward, ".svg").read_bytes())) == sorted(2 * WRITTEN)
    graph = nx.read_graphml(drawn(awkward, ".graphml"))
    assert {data["objects"] for data in graph.nodes.values() if "objects" in data} == set(WRITTEN)
    assert {name for data in graph.nodes.values() for name in json.loads(data["intent"])} == set(NAMES)
    assert {label["text"] for node in drawn(awkward, ".json")["nodes"] for label in node["labels"]} == set(WRITTEN)


def test_graphviz_reads_the_dot_and_keeps_the_places(drawn, awkward, tmp_path):
    path, nodes = drawn(awkward, ".dot"), drawn(awkward, ".json")["nodes"]
    picture = ElementTree.fromstring(run("dot", "-Tsvg", path.name, folder=tmp_path).stdout)
    assert sorted(text.text for text in picture.findall(".//{*}text")) == sorted(2 * WRITTEN)
    centres = np.array([(float(disc.get("cx")), float(disc.get("cy"))) for disc in picture.findall(".//{*}ellipse")])
    places = 0.75 * np.array([(node["x"], node["y"]) for node in nodes])
    assert np.sort(centres - centres.min(0), axis=0) == pytest.approx(np.sort(places - places.min(0), axis=0), abs=0.5)


def test_latex_compiles_the_tikz(drawn, awkward, tmp_path):
    path = drawn(awkward, ".tex", colour="support", view="aoc")
    log = run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name, folder=tmp_path).stdout
    assert "(1 page" in log
    assert "Missing character" not in path.with_suffix(".log").read_text(encoding="latin-1")
    assert "50\\%\\_of\\{x\\}\\textbackslash{}" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("theme", INKS)
def test_nothing_is_cut_off_at_the_edge(drawn, theme):
    context = named([[1, 0], [0, 1]], ["W" * 300, "j"], ["a very long name of an attribute", "Ågjy"])
    pixels = pixels_of(drawn(context, ".png", theme=theme, view="aoc", colour="support", size="Ågjy", dpi=96))
    inked = (pixels != pixels[0, 0]).any(axis=2)
    assert inked.sum() == inked[6:-6, 6:-6].sum() > 1000
    assert (np.ptp(pixels, axis=2) == 0).all() == (theme == "mono")


def test_five_hundred_objects_on_one_node_fit_a_small_page(drawn):
    context = named(np.ones((500, 1)), [f"object number {g}" for g in range(500)], ["a"])
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", drawn(context, ".pdf", labels="full").read_bytes())
    assert max(map(float, box.groups())) < 200


def test_width_and_resolution_set_the_size(drawn, awkward):
    image = QImage(str(drawn(awkward, ".png", width=127, dpi=200)))
    assert image.width() in (1000, 1001)
    assert round(image.dotsPerMeterX() * 0.0254) == 200
    assert ElementTree.parse(drawn(awkward, ".svg", width=127)).getroot().get("width") == "480.00"


def test_a_partial_diagram_says_so_and_has_its_legend(drawn):
    lattice = goscl.build(goscl.load("sample:panels"), min_support=2)
    texts = svg_texts(drawn(lattice, ".svg", view="all", colour="wide", size=[1, 2, 3, 4, 5]).read_bytes())
    assert {"6 of 11 concepts shown: those with 2 or more objects", "Share with wide", "100%", "Mean"} <= set(texts)
    assert not any("concepts" in text for text in svg_texts(drawn(lattice.context, ".svg").read_bytes()))


def test_auto_draws_a_readable_part_of_a_large_lattice_and_a_notebook_shows_it(drawn):
    lattice = goscl.build(goscl.Context.from_array(random_matrix(40, 12, 0.5)), workers=1)
    diagram = drawn(lattice, ".json", layout="layered")
    assert diagram["caption"] == f"{len(diagram['nodes'])} of {len(lattice):,} concepts shown"
    assert "balloon" in svg_texts(goscl.build(goscl.load("sample:panels"))._repr_svg_())


@pytest.mark.parametrize("matrix", [np.zeros((1, 1)), np.ones((1, 1)), np.zeros((0, 2)), np.zeros((2, 0))])
@pytest.mark.parametrize("suffix", [".png", ".pdf", ".tex", ".dot"])
def test_the_smallest_tables_are_drawn(drawn, matrix, suffix):
    context = goscl.Context.from_array(matrix.astype(bool))
    assert drawn(context, suffix, colour="support", size=np.ones(len(matrix))).stat().st_size > 200


@pytest.mark.parametrize(
    ("suffix", "options", "message"),
    [
        (".bmp", {}, "End it in one of .svg"),
        (".svg", {"labels": "some"}, "reduced, full"),
        (".svg", {"layout": "round"}, "additive"),
        (".svg", {"view": "most"}, "iceberg"),
        (".svg", {"theme": "pink"}, "mono"),
        (".svg", {"colour": [1, 2]}, "each of 6 objects"),
        (".svg", {"min_support": 7}, "6 objects"),
        (".svg", {"width": 0}, "width"),
        (".pdf", {"width": 9000}, "at most"),
        (".png", {"dpi": 50_000}, "at most"),
    ],
)
def test_bad_options_are_explained_and_leave_the_old_file(drawn, awkward, tmp_path, suffix, options, message):
    (path := tmp_path / f"diagram{suffix}").write_bytes(b"old")
    with pytest.raises(goscl.GosclError, match=message):
        drawn(awkward, suffix, **options)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_the_command_draws_the_view_asked_for(command, tmp_path):
    path = tmp_path / "diagram.json"
    status, out, _ = command(
        "draw", "sample:panels", "-o", path, "--min-support", "40%", "--labels", "counts", "--json"
    )
    assert (status, json.loads(out)["nodes"]) == (0, 6)
    nodes = json.loads(path.read_text(encoding="utf-8"))["nodes"]
    assert [node["labels"][-1]["text"] for node in nodes] == ["5", "4", "2", "2", "2", "2"]
    status, _, message = command("draw", "sample:huge", "-o", path, "--view", "all")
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
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=bare, check=True)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "c.png").read_bytes()
