"""What each format holds."""

import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PySide6.QtGui import QImage

import goscl_gui as goscl
from goscl_gui.render.export.registry import FORMATS
from goscl_gui.render.ink import INKS
from tests.diagram.examples import crosses
from tests.render.pictures import AS_WRITTEN, AWKWARD_NAMES, pixels_of, skip_without_latex, svg_texts

POINTS_PER_PIXEL = 0.75
INCHES_PER_METRE = 1 / 0.0254


def run(program, *arguments, folder):
    """Run another program and return its output, or skip the test without it."""
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    options = {"check": True, "capture_output": True, "encoding": "utf-8", "errors": "replace"}
    return subprocess.run([program, *arguments], cwd=folder, **options).stdout


def test_json_holds_the_panels_lattice(drawn):
    diagram = drawn(goscl.build(goscl.load("sample:panels")), ".json", view="all")
    nodes = diagram["nodes"]
    assert diagram["caption"] == "All 11 concepts"
    assert len(nodes) == 11
    assert len(diagram["edges"]) == 18
    for edge in diagram["edges"]:
        assert nodes[edge["upper"]]["y"] < nodes[edge["lower"]]["y"]
        assert edge["cover"]
    high = next(node for node in nodes if node["intent"] == {"balloon": True, "high": True})
    assert [(label["text"], label["kind"]) for label in high["labels"]] == [("high", "attribute"), ("1", "object")]


def words(lines):
    """A label may break at any space."""
    return sorted(" ".join(lines).split(" "))


def test_awkward_names_stay_text_in_svg(drawn, awkward):
    assert words(svg_texts(drawn(awkward, ".svg").read_bytes())) == words(2 * AS_WRITTEN)


def test_awkward_names_stay_text_in_graphml(drawn, awkward):
    nodes = nx.read_graphml(drawn(awkward, ".graphml")).nodes.values()
    assert {node["objects"] for node in nodes if "objects" in node} == set(AS_WRITTEN)
    assert {name for node in nodes for name in json.loads(node["intent"])} == set(AWKWARD_NAMES)


def test_awkward_names_stay_text_in_json(drawn, awkward):
    nodes = drawn(awkward, ".json")["nodes"]
    assert words(label["text"] for node in nodes for label in node["labels"]) == words(2 * AS_WRITTEN)


def test_graphviz_reads_the_dot_and_keeps_the_places(drawn, awkward, tmp_path):
    svg = run("dot", "-Tsvg", drawn(awkward, ".dot").name, folder=tmp_path)
    assert words(svg_texts(svg)) == words(2 * AS_WRITTEN)

    def sorted_offsets(points):
        return np.sort(points - np.min(points, axis=0), axis=0)

    # The dots that end labels' leaders are discs too.
    groups = ElementTree.fromstring(svg).findall(".//{*}g[@class='node']")
    discs = [group.find("{*}ellipse") for group in groups if group.findtext("{*}title").startswith("c")]
    centres = np.array([(float(disc.get("cx")), float(disc.get("cy"))) for disc in discs])
    places = POINTS_PER_PIXEL * np.array([(node["x"], node["y"]) for node in drawn(awkward, ".json")["nodes"]])
    assert sorted_offsets(centres) == pytest.approx(sorted_offsets(places), abs=0.5)


def test_latex_compiles_the_tikz(drawn, awkward, tmp_path):
    skip_without_latex()
    path = drawn(awkward, ".tex", colour="support", view="aoc")
    assert r"50\%\_of\{x\}\textbackslash{}" in path.read_text(encoding="utf-8")
    assert "(1 page" in run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name, folder=tmp_path)
    assert "Missing character" not in path.with_suffix(".log").read_text(encoding="latin-1")


@pytest.mark.parametrize("theme", INKS)
def test_nothing_is_cut_off_at_the_edge(drawn, theme):
    context = crosses(np.eye(2), ["W" * 300, "j"], ["a very long name of an attribute", "Ågjy"])
    pixels = pixels_of(drawn(context, ".png", theme=theme, view="aoc", colour="support", size="Ågjy", dpi=96))
    paper = pixels[0, 0]
    is_inked = (pixels != paper).any(axis=2)
    margin = 6
    assert is_inked.sum() == is_inked[margin:-margin, margin:-margin].sum() > 1000
    is_all_grey = (np.ptp(pixels, axis=2) == 0).all()
    assert is_all_grey == (theme == "mono")


def test_five_hundred_objects_on_one_node_fit_a_small_page(drawn):
    context = crosses(np.ones((500, 1)), [f"object number {g}" for g in range(500)], ["a"])
    pdf = drawn(context, ".pdf", labels="full").read_bytes()
    width, height = map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf).groups())
    assert max(width, height) < 200


def test_width_and_resolution_set_the_size(drawn, awkward):
    five_inches = 127
    image = QImage(str(drawn(awkward, ".png", width=five_inches, dpi=200)))
    assert image.width() in (1000, 1001)
    assert round(image.dotsPerMeterX() / INCHES_PER_METRE) == 200
    assert ElementTree.parse(drawn(awkward, ".svg", width=five_inches)).getroot().get("width") == "480.00"


@pytest.mark.parametrize("matrix", [np.zeros((1, 1)), np.ones((1, 1)), np.zeros((0, 2)), np.zeros((2, 0))])
@pytest.mark.parametrize("suffix", FORMATS)
def test_the_smallest_tables_are_drawn_in_every_format(qapp, tmp_path, matrix, suffix):
    path = tmp_path / f"diagram{suffix}"
    goscl.draw(goscl.Context.from_array(matrix.astype(bool)), path, colour="support", size=np.ones(len(matrix)))
    assert path.stat().st_size > 200


def test_cards_have_the_same_words_in_every_format(drawn, awkward, tmp_path):
    nodes = drawn(awkward, ".json", view="aoc")["nodes"]
    assert sorted(name for node in nodes for name in node["where"]) == sorted(AWKWARD_NAMES)
    written = set(words(label["text"] for node in nodes for label in node["labels"]))
    assert set(words(AS_WRITTEN)) <= written <= set(words(svg_texts(drawn(awkward, ".svg", view="aoc").read_bytes())))
    records = nx.read_graphml(drawn(awkward, ".graphml", view="aoc")).nodes.values()
    assert {record["where"] for record in records} == set(AS_WRITTEN)
    dot = drawn(awkward, ".dot", view="aoc")
    assert written <= set(words(svg_texts(run("dot", "-Tsvg", dot.name, folder=tmp_path))))
