import json


def test_info_shows_how_the_table_was_read(command, tmp_path):
    (tmp_path / "t.csv").write_text("ant;1,5\ncow;700\nhen;2,25\n", encoding="utf-8")
    status, output, notes = command("info", tmp_path / "t.csv")
    assert status == 0
    assert "separator semicolon, no header" in output
    assert "column 2  number    ≥ 2.25, 700" in output
    assert "first row looks like data" in notes


def test_info_as_json(command):
    found = json.loads(command("info", "sample:panels", "--json")[1])
    assert [found[key] for key in ("objects", "attributes", "crosses", "estimated_concepts")] == [5, 5, 12, 11]
    assert found["scales"][0] == {"name": "balloon", "kind": "binary"}
    assert found["estimate"] == "exact"


def test_info_says_more_than_where_the_estimate_stops_early(command, tmp_path):
    rows = (" ".join(str(m) for m in range(120) if m != g) for g in range(120))
    (tmp_path / "t.dat").write_text("\n".join(rows))
    assert "Concepts    more than 1.0 × 10^30" in command("info", tmp_path / "t.dat")[1]
    found = json.loads(command("info", tmp_path / "t.dat", "--json")[1])
    assert (found["estimated_concepts"], found["estimate"]) == (int(1e30), "more than")


def test_cells_with_the_written_schema_read_as_the_original(command, tmp_path):
    wanted = json.loads(command("info", "sample:solar-system", "--json", "--write-schema", tmp_path / "s.toml")[1])
    assert "no scales" in command("convert", "sample:solar-system", "-o", tmp_path / "t.xlsx")[2]
    assert json.loads(command("info", tmp_path / "t.xlsx", "--json", "--schema", tmp_path / "s.toml")[1]) == wanted


def test_generate_repeats_with_a_seed(command, tmp_path):
    for name in ("a.csv", "b.csv"):
        arguments = "--objects 20 --attributes 3 --sparseness 0.5 --seed 4"
        assert command("generate", *arguments.split(), "-o", tmp_path / name)[0] == 0
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    assert json.loads(command("info", tmp_path / "a.csv", "--json")[1])["objects"] == 20


def test_an_unknown_suffix_lists_the_known_ones(command, tmp_path):
    status, _, message = command("convert", "sample:panels", "-o", tmp_path / "t.doc")
    assert (status, ".cxt" in message, list(tmp_path.iterdir())) == (1, True, [])
    assert "Burmeister" in command("formats")[1]


def test_a_column_named_like_a_declared_separator_comes_back(command, tmp_path):
    (tmp_path / "t.arff").write_text("@relation r\n@attribute 'sep=;' {0,1}\n@data\n1\n0\n", "utf-8")
    command("convert", tmp_path / "t.arff", "-o", tmp_path / "t.csv")
    found = json.loads(command("info", tmp_path / "t.csv", "--json")[1])
    assert (found["objects"], found["scales"]) == (2, [{"name": "sep=;", "kind": "binary"}])
