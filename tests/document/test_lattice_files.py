import csv
import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import goscl_gui as goscl
from goscl_gui.document.outputs.lattice_files import write_lattice
from goscl_gui.model import lattice as lattice_module
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.spreadsheet.formulas import guarded
from tests.oracle import contexts


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@settings(max_examples=25)
@given(contexts())
def test_every_format_holds_the_lattice(tmp_path, monkeypatch, context):
    monkeypatch.setattr(lattice_module, "_BATCH_CONCEPTS", 3)
    lattice = goscl.build(context)
    for suffix in ("json", "csv", "graphml"):
        write_lattice(lattice, tmp_path / f"out.{suffix}")
    assert json.loads((tmp_path / "out.json").read_text("utf-8")) == {
        "concepts": [{"support": c.support, "extent": list(c.extent), "intent": c.intent} for c in lattice],
        "edges": lattice.edges.tolist(),
    }
    worded = [(c.support, "; ".join(c.phrases)) for c in lattice]
    assert [(int(row["support"]), row["conditions"]) for row in read_csv(tmp_path / "out.csv")] == worded
    graph = nx.read_graphml(tmp_path / "out.graphml", node_type=int)
    assert [(node["support"], node.get("conditions", "")) for node in graph.nodes.values()] == worded
    assert sorted(graph.edges) == sorted(lattice.to_networkx().edges) == sorted(map(tuple, lattice.edges.tolist()))


def test_names_stay_text(tmp_path):
    name = '=1+1 <b>"R&D"\\'
    table = Table(np.arange(1, dtype=np.int32), (Column.from_cells(0, name, ["X"], Binary()),), (name,))
    lattice = goscl.build(goscl.Context.from_table(table))
    for suffix in ("json", "csv", "graphml"):
        write_lattice(lattice, tmp_path / f"out.{suffix}")
    assert read_csv(tmp_path / "out.csv")[0]["conditions"] == f"'{name}"
    assert nx.read_graphml(tmp_path / "out.graphml").nodes["0"]["conditions"] == name
    assert json.loads((tmp_path / "out.json").read_text("utf-8"))["concepts"][0]["intent"] == {name: True}


@pytest.mark.parametrize("name", ["-5", "a,b", 'a"', "a\nb", "sep=;", " @", "≥ é %d"])
def test_a_csv_cell_is_quoted_and_guarded_as_a_whole(tmp_path, name):
    columns = (Column.from_cells(0, name, ["X", "X"], Binary()), Column.from_cells(1, "z", ["X", ""], Binary()))
    write_lattice(
        goscl.build(goscl.Context.from_table(Table(np.arange(2, dtype=np.int32), columns))), tmp_path / "a.csv"
    )
    assert [row["conditions"] for row in read_csv(tmp_path / "a.csv")] == [guarded(name), guarded(f"{name}; z")]
