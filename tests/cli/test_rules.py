import csv
import json

import pytest


def test_the_whole_basis_of_the_panels(command):
    status, output, notes = command("rules", "sample:panels", "--min-support", 0, "--json")
    rules = json.loads(output)["rules"]
    assert (status, len(rules), notes) == (0, 7, "7 rules.\n")
    first = {"premise": {"high": True}, "conclusion": {"balloon": True}, "support": 2, "confidence": 1, "lift": 1.25}
    assert rules[4] == first | {"group": 2}
    assert (rules[-1]["support"], len(rules[-1]["conclusion"])) == (0, 5)


def test_rules_read_in_words_and_a_chosen_support_is_named(command):
    _, output, notes = command("rules", "sample:panels", "--min-confidence", "80%")
    assert output.splitlines()[6].split(maxsplit=4) == ["5", "4", "80.0%", "1.00", "any object → balloon"]
    assert "⇒ never together" in output
    assert "minimum support is 0" in notes


def test_csv_keeps_names_from_being_formulas(command, tmp_path):
    (table := tmp_path / "t.csv").write_text("name,=1+1,b\nx,1,1\ny,0,1\nz,0,0\n", encoding="utf-8")
    assert command("rules", table, "--conclusion", "b", "--min-support", 1, "-o", tmp_path / "r.csv")[:2] == (0, "")
    rows = list(csv.reader((tmp_path / "r.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0] == ["premise", "conclusion", "support", "confidence", "lift", "group"]
    assert rows[1:] == [["'=1+1", "b", "1", "1.0", "1.5", "1"]]


def test_a_typed_rule_is_derived_or_refuted(command):
    _, output, _ = command("check", "sample:panels", "balloon, tree, wide -> high, medium")
    assert "It holds, since no object has the premise. It follows from the basis in " in output
    _, output, _ = command("check", "sample:panels", "tree -> balloon", "--json")
    assert json.loads(output) == {"holds": False, "counterexamples": ["5"], "steps": []}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--min-support", 6), "more than the table's 5"),
        (("--min-confidence", 120), "from 0 to 1"),
        (("--conclusion", "baloon"), "Did you mean"),
        (("-o", "rules.svg"), "End it in .csv, .xlsx"),
    ],
)
def test_bad_options_are_explained(command, options, cause):
    status, output, notes = command("rules", "sample:panels", *options)
    assert (status, output) == (1, "")
    assert cause in notes
