"""An outcome of categories in a classical diagram and in its files."""

import json
import re

import networkx as nx
import pandas as pd
import pytest

import goscl_gui as goscl
from goscl_gui.render.ink import INKS

BIRDS = pd.DataFrame({"north": ["x"] * 4 + [""] * 12, "kind": ["a"] + ["b & c"] * 3 + ["a"] * 12})


def drawn(path):
    goscl.draw(goscl.Context.from_frame(BIRDS), path, view="all", outcome="kind")
    return path.read_text(encoding="utf-8")


def test_a_node_has_a_stacked_bar_of_its_shares(qapp, tmp_path):
    bars = re.findall(r'shape=box, .*?width=([\d.]+), .*?fillcolor="(#\w+)"', drawn(tmp_path / "birds.dot"))
    of_a, of_b = ([float(width) for width, fill in bars if fill == colour] for colour in INKS["light"].categories[:2])
    assert sorted(a / (a + b) for a, b in zip(of_a, of_b, strict=True)) == pytest.approx([1 / 4, 13 / 16], abs=0.01)


def test_files_say_whose_share_the_outcome_is(qapp, tmp_path):
    expected = {("a", 16, 13 / 16), ("b & c", 4, 3 / 4)}
    graph = nx.parse_graphml(drawn(tmp_path / "birds.graphml"))
    assert graph.graph["outcome_title"] == "Commonest kind"
    for nodes in (graph.nodes.values(), json.loads(drawn(tmp_path / "birds.json"))["nodes"]):
        assert {(node["category"], node["known"], node["outcome"]) for node in nodes} == expected
    assert 'outcome="0.75", category="b &amp; c"' in drawn(tmp_path / "birds.dot")
