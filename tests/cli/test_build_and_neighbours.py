import json
import subprocess
import sys

import pytest


def initials(record):
    return "".join(sorted(name[0] for name in record["intent"]))


def test_build_counts_the_panels(command):
    status, output, _ = command("build", "sample:panels", "--json")
    found = json.loads(output)
    assert found.pop("seconds") >= 0
    assert (status, found) == (0, {"objects": 5, "attributes": 5, "concepts": 11, "edges": 18})


@pytest.mark.parametrize(
    ("options", "counts"),
    [("--no-edges", (11, None)), ("--count-only", (11, 18)), ("--min-support 30%", (6, 5)), ("--workers 3", (11, 18))],
)
def test_build_follows_its_options(command, options, counts):
    found = json.loads(command("build", "sample:panels", "--json", *options.split())[1])
    assert (found["concepts"], found["edges"]) == counts


def test_build_writes_the_concepts(command, tmp_path):
    command("build", "sample:panels", "-o", tmp_path / "panels.json")
    concepts = json.loads((tmp_path / "panels.json").read_text("utf-8"))["concepts"]
    assert sorted(map(initials, concepts)) == ["", "b", "bh", "bhmtw", "bht", "bm", "bw", "m", "mtw", "t", "w"]


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--min-support 6", 1, "more than the table's 5 objects"),
        ("--min-support many", 1, "no minimum support"),
        ("--memory lots", 1, "no amount of memory"),
        ("-o nowhere/x.csv", 1, "cannot be written"),
        ("--method quick", 2, "quick"),
    ],
)
def test_a_bad_call_is_explained(command, options, status, words):
    found, output, message = command("build", "sample:panels", *options.split())
    assert (found, output, words in message) == (status, "", True)


def test_the_table_is_never_overwritten_by_its_concepts(command, tmp_path):
    (path := tmp_path / "pond.csv").write_text(",flies,swims\nduck,X,X\ncarp,,X\n")
    assert command("build", path, "-o", path)[0] == 1
    assert "duck" in path.read_text()


@pytest.mark.parametrize(
    ("options", "concept", "successors", "predecessors"),
    [
        ("", "", "b m t w", ""),
        ("--bottom", "bhmtw", "", "bht bm bw mtw"),
        ("--having high", "bh", "bht", "b"),
        ("--object 2 --object 5", "w", "bw mtw", "-"),
    ],
)
def test_neighbours_of_the_panels(command, options, concept, successors, predecessors):
    found = json.loads(command("neighbours", "sample:panels", "--json", *options.split())[1])
    assert initials(found["concept"]) == concept
    for side, expected in (("successors", successors), ("predecessors", predecessors)):
        assert " ".join(sorted(initials(record) or "-" for record in found[side])) == expected


def test_neighbours_reads_well(command):
    lines = command("neighbours", "sample:panels", "--having", "high")[1].splitlines()
    assert {"Objects     1, 4", "  1  adds tree", "  4  drops high"} <= set(lines)


def test_a_small_build_loads_no_heavy_library():
    script = (
        "import atexit, sys; from goscl_gui.cli.main import main;"
        "atexit.register(lambda: print(*sys.modules)); main(['build', 'sample:panels'])"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"PySide6", "pandas", "scipy.sparse", "networkx", "matplotlib", "sklearn", "distributed"}
