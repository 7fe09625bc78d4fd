"""The lists that `rules`, `neighbours` and `build` write, held against pandas."""

import json

import numpy as np
import pandas as pd
import pytest

PLACE = np.arange(30)
GUESTS = pd.DataFrame(
    {
        "room": np.where(PLACE % 2, "back", "front"),
        "bed": np.where(PLACE % 3, "soft", "hard"),
        "mood": np.where(PLACE % 2, "glad", np.where(PLACE % 5, "sad", "cross")),
        "bill": np.where(PLACE == 4, np.nan, PLACE * 1.37),
    }
)


@pytest.fixture
def table(tmp_path):
    GUESTS.to_csv(tmp_path / "inn.csv", index=False)
    return tmp_path / "inn.csv"


def read(path):
    return pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path, engine="calamine")


def guests_in(objects):
    return GUESTS.iloc[[int(name) - 1 for name in str(objects).split("; ")]]


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
@pytest.mark.parametrize("words", [("build", "--details"), ("neighbours", "--having", "bed=soft")])
def test_each_row_has_the_mean_of_its_objects(table, command, tmp_path, words, name):
    assert command(words[0], table, *words[1:], "--outcome", "bill", "-o", tmp_path / name)[0] == 0
    rows = read(tmp_path / name).query("support > 0").to_dict("records")
    assert len(rows) > 2
    for row in rows:
        bills = guests_in(row["objects"]).bill
        assert (row["support"], row["outcome known"]) == (len(bills), bills.count())
        assert row["mean bill"] == pytest.approx(bills.mean(), rel=1e-3)
        assert row["outcome lift"] == pytest.approx(bills.mean() / GUESTS.bill.mean(), rel=1e-3)


def test_rules_lead_to_the_outcome_of_a_project(table, command, tmp_path):
    project = tmp_path / "inn.goscl"
    assert command("build", table, "--outcome", "mood", "-o", project)[0] == 0
    assert command("rules", project, "--conclusion", "mood=glad", "-o", tmp_path / "rules.xlsx")[0] == 0
    first = read(tmp_path / "rules.xlsx").iloc[0]
    assert (first.premise, first.conclusion, first.group, first.lift) == ("room = back", "mood = glad", 15, 2)
    assert (first["share with mood = glad"], first["share with mood = sad"]) == (1, 0)
    assert json.loads(command("check", project, "room=back -> mood=glad", "--json")[1])["holds"]
    printed = json.loads(command("neighbours", project, "--json")[1])
    assert printed["concept"]["outcome"] == {"glad": 0.5, "sad": 0.4, "cross": 0.1}


def test_an_extent_that_no_cell_holds_ends_with_a_count(command, tmp_path):
    names = [f"guest number {number:04} of the inn" for number in range(2000)]
    pd.DataFrame({"name": names, "room": ["back", "front"] * 1000}).to_csv(tmp_path / "inn.csv", index=False)
    assert command("build", tmp_path / "inn.csv", "-o", tmp_path / "list.xlsx")[0] == 0
    *listed, rest = read(tmp_path / "list.xlsx").objects[0].split("; ")
    assert (listed, rest) == (names[: len(listed)], f"… and {2000 - len(listed):,} more")
