import io
import json

import pytest

import goscl_gui as goscl


@pytest.fixture
def small(tmp_path):
    (path := tmp_path / "small.csv").write_text("name,p,q,r\na,,X,\nb,X,X,\nc,X,,X\n", encoding="utf-8")
    return path


def test_an_exploration_is_kept_after_each_answer_and_resumes(command, small, tmp_path, monkeypatch):
    project = tmp_path / "small.goscl"
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ne\nno\n\n\nundo\nno\nd\nyes\nno\n\nno\nd\nno\nno\n\n"))
    status, output, asked = command("explore", small, "-o", project, "--json")
    assert (status, json.loads(output)["ended"]) == (0, False)
    assert asked.count("Does every object with “r” also have “p”?") == 3
    assert "“d” is no counterexample" in asked
    assert "would be lost" in command("explore", small, "-o", project)[2]
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    status, output, asked = command("explore", project, "-o", project)
    assert (status, output) == (0, "q, r → p\n")
    assert "No question is left" in asked
    assert goscl.load(project).concept(["d"]).phrases == ["r"]


def test_structure_arrows_and_generators(command, small):
    found = json.loads(command("structure", "sample:panels", "--json")[1])
    assert [found[key] for key in ("concepts", "height", "width", "modular")] == [11, 4, 4, False]
    assert (found["witness"]["shape"], len(found["witness"]["concepts"])) == ("pentagon", 5)
    assert "Distributive  yes" in command("structure", small)[1]
    arrows = json.loads(command("arrows", small, "--json")[1])["arrows"]
    assert [tuple(arrow.values()) for arrow in arrows] == goscl.load(small).arrows()
    assert command("generators", small, "--object", "c")[1] == "r\n"


def test_tables_are_made_from_others(command, small, tmp_path):
    other = tmp_path / "other.csv"
    other.write_text("name,size\nc,small\na,large\nb,medium\n", encoding="utf-8")
    assert command("combine", small, other, "--as", "apposition", "-o", tmp_path / "both.csv")[0] == 0
    assert (tmp_path / "both.csv").read_text(encoding="utf-8-sig").splitlines()[1] == "a,,X,,large"
    assert "lacks" in command("combine", small, other, "--as", "subposition", "-o", tmp_path / "x.csv")[2]
    assert "would be lost" in command("combine", small, other, "--as", "product", "-o", other)[2]
    assert command("complement", small, "-o", tmp_path / "c.cxt")[0] == 0
    assert goscl.load(tmp_path / "c.cxt").concept(["a"]).phrases == ["not p", "not r"]


def test_a_standard_scale_is_generated(command, tmp_path):
    path = tmp_path / "scale.csv"
    assert command("generate", "--scale", "interordinal", "--objects", 4, "-o", path)[0] == 0
    assert len(goscl.build(goscl.load(path))) == 11
    assert command("generate", "--scale", "ordinal", "--objects", 4, "--attributes", 2, "-o", path)[0] == 2
    assert "Choose nominal" in command("generate", "--scale", "boolean", "--objects", 4, "-o", path)[2]
