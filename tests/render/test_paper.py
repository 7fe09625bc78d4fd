"""LaTeX tables, TikZ to edit, numbered concepts, and a ConExp file's positions."""

import csv
import json
import re
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings

import goscl_gui as goscl
from goscl_gui.model.concept_numbers import concept_numbers
from goscl_gui.tex_text import in_tex
from tests.diagram.examples import crosses
from tests.oracle import contexts
from tests.render.pictures import skip_without_latex

NAMES = ["50% & #1_a", r"\input{x}", "[first]", "*star", "$x_1$ -- é ≥ α", "two\n\nlines"]


def body_of(document):
    return document.split("\\begin{document}\n")[1].split("\\end{document}")[0]


def rows_of(document):
    lines = [line.split(r" \\")[0] for line in body_of(document).splitlines() if " & " in line]
    return [line.split(" & ") for line in lines]


def test_tables_and_pictures_with_awkward_names_compile_in_one_paper(drawn, tmp_path):
    skip_without_latex()
    context = crosses(np.eye(len(NAMES)), NAMES, NAMES)
    parts = [goscl.latex(each) for each in (context, goscl.build(context, workers=1), goscl.rules(context, 0))]
    for options in ({"numbers": True, "maths": True}, {"outer": NAMES[:2]}, {"view": "focus"}):
        parts.append(drawn(context, ".tex", **options).read_text("utf-8"))
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,tikz,array,booktabs,longtable}"
    paper = "\n\n".join([preamble, r"\begin{document}", *map(body_of, parts), r"\end{document}"])
    (tmp_path / "paper.tex").write_text(paper, "utf-8")
    arguments = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout[-2000:]


@settings(max_examples=25)
@given(contexts(max_rows=5, max_columns=3))
def test_the_cross_table_has_a_cross_where_an_object_meets_a_condition(context):
    rows = rows_of(goscl.latex(context))[1:]
    found = [[m for m, cell in enumerate(cells) if cell] for _, *cells in rows]
    assert not context.incidence.width or found == [
        context.incidence.row(g).tolist() for g in range(len(context.objects))
    ]


@settings(max_examples=25)
@given(contexts(max_rows=5, max_columns=3))
def test_a_concept_keeps_its_number_in_any_order_and_every_iceberg(context):
    concepts = list(goscl.build(context, workers=1))
    number_of = dict(zip(concepts, concept_numbers(concepts), strict=True))
    assert sorted(number_of.values()) == list(range(1, len(concepts) + 1))
    iceberg = [concept for concept in reversed(concepts) if concept.support >= 2]
    assert concept_numbers(iceberg) == [number_of[concept] for concept in iceberg]


def test_the_numbers_in_the_nodes_are_those_of_the_list(command, drawn, tmp_path):
    panels = goscl.load("sample:panels")
    assert command("build", "sample:panels", "-o", tmp_path / "list.tex")[0] == 0
    document = (tmp_path / "list.tex").read_text("utf-8")
    assert document == goscl.latex(goscl.build(panels, workers=1))
    intents = {int(number): intent for number, _, intent in rows_of(document)[1:]}
    nodes = drawn(panels, ".json", numbers=True)["nodes"]
    assert {node["number"]: ", ".join(node["intent"]) or in_tex("∅") for node in nodes} == intents


def test_a_part_of_a_lattice_has_a_list_of_its_own(command, tmp_path):
    picture = tmp_path / "aoc.json"
    listed = tmp_path / "aoc.csv"
    assert command("draw", "sample:panels", "--view", "aoc", "-o", picture, "--concept-list", listed)[0] == 0
    nodes = json.loads(picture.read_text("utf-8"))["nodes"]
    rows = csv.DictReader(listed.read_text("utf-8-sig").splitlines())
    assert {int(row["no."]): row["intent"] for row in rows} == {n["number"]: ", ".join(n["intent"]) for n in nodes}


def test_the_command_writes_rules_and_cross_tables(command, tmp_path):
    panels = goscl.load("sample:panels")
    assert command("rules", "sample:panels", "--min-support", 0, "-o", tmp_path / "rules.tex")[0] == 0
    found = {(row[1], row[3]) for row in rows_of((tmp_path / "rules.tex").read_text("utf-8"))[1:]}
    assert found == {(rule.premise_text, rule.conclusion_text) for rule in goscl.rules(panels, 0)}
    assert command("convert", "sample:panels", "-o", tmp_path / "table.tex")[0] == 0
    assert (tmp_path / "table.tex").read_text("utf-8") == goscl.latex(panels)


def test_tikz_names_its_nodes_and_sets_no_font(drawn):
    panels = goscl.load("sample:panels")
    picture = drawn(panels, ".json", numbers=True)
    tikz = body_of(drawn(panels, ".tex").read_text("utf-8"))
    numbers = [node["number"] for node in picture["nodes"]]
    assert re.findall(r"\\node\[concept.*?\] \(c(\d+)\)", tikz) == [str(number) for number in sorted(numbers)]
    edges = {(str(numbers[edge["upper"]]), str(numbers[edge["lower"]])) for edge in picture["edges"]}
    assert set(re.findall(r"\(c(\d+)\) -- \(c(\d+)\)", tikz)) == edges
    assert re.search(r"\\node\[attribute label.*\]c\d+\.center\) \{balloon\};", tikz)
    assert not re.search("usefont|family", tikz)


def test_maths_is_set_only_on_request(drawn):
    formula = r"$\alpha_1 + \beta_2 \leq \gamma_3 + \delta_4 + \epsilon_5$"
    context = crosses(np.eye(2), ["g", "h"], [formula, "costs $5"])
    for plain in (drawn(context, ".tex").read_text("utf-8"), goscl.latex(context)):
        assert r"\alpha" not in plain
    for with_maths in (drawn(context, ".tex", maths=True).read_text("utf-8"), goscl.latex(context, maths=True)):
        assert formula in with_maths and r"costs \$5" in with_maths


def figure(x, y, *identifiers):
    intent = "".join(f'<HasAttribute AttributeIdentifier="{each}"/>' for each in identifiers)
    place = f'<FigureCooords><Point2D x="{x}" y="{y}"/></FigureCooords>'
    return f'<LineDiagramFigure Type="Concept">{place}<Intent>{intent}</Intent></LineDiagramFigure>'


@pytest.fixture
def cex(command, tmp_path):
    """Write a ConExp file of two objects with an attribute each, and some lattices."""

    def write(*lattices):
        path = tmp_path / "saved.cex"
        (tmp_path / "t.csv").write_text(",a,b\ng,X,\nh,,X\n")
        assert command("convert", tmp_path / "t.csv", "-o", path)[0] == 0
        diagrams = "".join(
            f"<Lattice>{mask}<LineDiagram><ConceptFigures>{figures}</ConceptFigures></LineDiagram></Lattice>"
            for mask, figures in lattices
        )
        path.write_text(path.read_text("utf-8").replace("<Lattices/>", f"<Lattices>{diagrams}</Lattices>"), "utf-8")
        return path

    return write


def test_a_conexp_files_positions_are_used(cex, command, drawn, tmp_path):
    saved = {"": (0, 0), "a": (130, 60), "b": (-20, 110), "ab": (40, 200)}
    whole = "".join(figure(*at, *("ab".index(name) for name in intent)) for intent, at in saved.items())
    path = cex(("<ObjectMask/>", figure(5, 5) + figure(9, 90, 0)), ("", whole))
    assert command("draw", path, "-o", tmp_path / "c.json")[0] == 0
    from_command = json.loads((tmp_path / "c.json").read_text("utf-8"))
    for picture in (from_command, drawn(goscl.load(path), ".json", positions=path)):
        found = {"".join(node["intent"]): np.array((node["x"], node["y"])) for node in picture["nodes"]}
        scale = (found["ab"] - found[""])[1] / 200
        assert {name: tuple(((at - found[""]) / scale).round()) for name, at in found.items()} == saved


def test_positions_that_make_no_sense_give_a_sound_diagram(cex, command, tmp_path):
    path = cex(("", figure(0, 90) + figure("nan", 1, 0) + figure(0, 0, 1) + figure("x", 1, 0, 1) + figure(1, 1, 7)))
    assert command("draw", path, "-o", tmp_path / "c.json")[0] == 0
    picture = json.loads((tmp_path / "c.json").read_text("utf-8"))
    heights = [node["y"] for node in picture["nodes"]]
    assert len(heights) == 4 and all(heights[edge["upper"]] < heights[edge["lower"]] for edge in picture["edges"])


def test_a_leader_in_tikz_ends_at_a_point_and_not_at_a_node(drawn):
    picture = drawn(goscl.load("sample:solar-system"), ".tex").read_text("utf-8")
    leaders = [line for line in picture.splitlines() if line.startswith(r"\draw[leader]")]
    assert leaders
    assert all(line.endswith(".center);") for line in leaders)
