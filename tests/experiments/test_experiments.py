import csv
from xml.etree import ElementTree

import pytest

import goscl_gui as goscl
from goscl_gui.cli.main import main
from goscl_gui.experiments import ratios
from goscl_gui.experiments.neighbours import successors_of_top, table_like_the_papers
from goscl_gui.experiments.registry import NAMES
from goscl_gui.kernels.context.bordat import by_bordat, by_loa
from tests.oracle import random_matrix
from tests.sources.test_text import random_documents


@pytest.mark.parametrize(
    ("attributes", "sparseness", "levels", "expected"),
    [
        (5, 0.5, 5, 0.76),
        (5, 0.9, 5, 0.20),
        (10, 0.9, 5, 0.33),
        (100, 0.998, 5, 0.15),
        (100, 0.998, 10, 0.11),
        (500, 0.998, 5, 0.57),
    ],
)
def test_the_ratio_of_meets_is_that_of_the_printed_algorithms(attributes, sparseness, levels, expected):
    table = ratios.random_table(attributes, sparseness)(0)
    merged, incremental = ratios.cost_of_intents(table, levels), ratios.cost_of_intents(table, 0)
    assert merged.intents == incremental.intents
    assert merged.meets / incremental.meets == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize("density", [0.03, 0.3, 0.9])
def test_both_rules_find_the_successors(density):
    matrix = random_matrix(70, 90, density).repeat(2, axis=1)
    matrix[:, 5:40] &= matrix[:, 45:80]
    context = goscl.Context.from_array(matrix)
    loa, bordat = (successors_of_top(matrix, rule) for rule in (by_loa, by_bordat))
    assert loa.neighbours == bordat.neighbours == len(context.successors(context.top))
    assert loa.meets < bordat.meets


def test_the_table_for_loa_has_the_papers_shape():
    matrix = table_like_the_papers(0)
    assert (matrix.shape, (matrix.sum(axis=0) < 3).sum(), round(matrix.sum() / 848)) == ((848, 3533), 3403, 15)


def test_every_experiment_saves_its_points_and_its_plot(tmp_path, monkeypatch):
    monkeypatch.setattr(ratios, "ROWS", 128)
    monkeypatch.setattr(ratios, "_LEAST_SECONDS", 0.001)
    documents, folder = random_documents(tmp_path / "in"), tmp_path / "new" / "out"
    with pytest.raises(SystemExit, match="0"):
        main(["experiment", "all", "--text", str(documents), "--repeats", "1", "-o", str(folder)])
    for name in NAMES:
        rows = list(csv.DictReader((folder / f"{name}.csv").read_text(encoding="utf-8").splitlines()))
        varied = [text if name == "loa" else float(text) for text in (next(iter(row.values())) for row in rows)]
        assert len(rows) > 1 and varied == sorted(varied)
        assert all(float(row["time_ratio"]) > 0 and float(row["meet_ratio"]) > 0 for row in rows)
        assert rows[0]["series"] in "".join(ElementTree.parse(folder / f"{name}.svg").getroot().itertext())


@pytest.mark.parametrize(("name", "remedy"), [("text-levels", "--text"), ("level", "Did you mean “levels”")])
def test_a_wrong_request_is_refused_before_any_work(name, remedy, tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["experiment", name, "-o", str(tmp_path / "out")])
    assert remedy in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
