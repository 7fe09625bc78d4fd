"""Conditions as people mean them: what is guessed, how it is worded, and which spellings are understood."""

import operator
import random
import tomllib
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.analysis.neighbour_list import NeighbourList
from goscl_gui.analysis.outcomes.typed import read_target
from goscl_gui.diagram.quantities import read_key
from goscl_gui.document.document import Document
from goscl_gui.document.edits.rows_and_columns import rename_column
from goscl_gui.document.edits.scales import offer_condition, starting_scale
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.model.cells.cuts import equal_width_cuts, quantile_cuts
from goscl_gui.model.cells.level_order import usual_order
from goscl_gui.model.context import Context
from goscl_gui.model.inference.infer_table import infer_table
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.interval import Interval
from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.scales.own_lattice import OwnLattice
from goscl_gui.model.scales.registry import scale_to_dict
from goscl_gui.model.schema import read_schema, schema_toml
from goscl_gui.model.vocabulary import InexpressibleError
from tests.model.columns import context_of, table_of, with_schema
from tests.scale_definitions import DIAMOND

AGREEMENT = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
COMPARISONS = {"=": operator.eq, ">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def raw(**columns):
    return table_of(**{name: (UNGUESSED, cells) for name, cells in columns.items()})


def guessed(schema=None, sides=None, **columns):
    table, _ = infer_table(raw(**columns), read_schema(schema), sides=sides)
    return table


def scales_of(table):
    return {column.name: scale_to_dict(column.scale) for column in table.columns}


def all_phrases(table):
    words = Context.from_table(table).vocabulary
    return [words.phrase(words.condition(bit)) for bit in range(words.offsets[-1])]


def rows_with(table, *conditions):
    return Context.from_table(table).concept(having=conditions).rows.tolist()


VOYAGE = {"saved": [1, 0, 1, 0], "class": [1, 2, 3, 3], "port": ["Ash", "Bay", "Ash", "Bay"]}


def test_a_mixed_table_has_both_sides_in_their_shortest_words():
    assert all_phrases(guessed(**VOYAGE))[:6] == [
        "saved",
        "not saved",
        "class ≥ 2",
        "class = 3",
        "class = 1",
        "class ≤ 2",
    ]
    assert all_phrases(guessed(sides="one", **VOYAGE))[:3] == ["saved", "class ≥ 2", "class ≥ 3"]


def test_tables_as_the_papers_have_them_keep_one_side_unless_asked():
    graded = {"saved": [1, 0, 1, 0], "class": [1, 2, 2, 2]}
    assert all_phrases(guessed(**graded)) == ["saved", "class ≥ 2"]
    assert all_phrases(guessed(sides="both", **graded)) == ["saved", "not saved", "class = 2", "class = 1"]
    with pytest.raises(goscl.InputError, match="auto, one or both"):
        guessed(sides="two", **graded)


def test_a_declared_order_with_one_side_belongs_in_a_graded_table():
    schema = {"columns": {"size": {"levels": ["small", "large"]}}}
    assert all_phrases(guessed(schema, size=["small", "large"], legs=[2, 4])) == ["size ≥ large", "legs ≥ 4"]


def test_a_bare_number_in_an_intent_asks_for_at_least_that():
    assert Context.from_table(guessed(**VOYAGE)).concept(having={"class": 2}).support == 3


def test_crosses_and_rare_values_keep_one_side():
    table = guessed(sides="both", x=["X", ""] * 5, rare=["yes"] + ["no"] * 9, count=[3] + [0] * 9)
    assert all_phrases(table) == ["x", "rare", "count ≥ 3"]


@pytest.mark.parametrize("text", ["not saved", "NOT saved", "saved=no", "saved = 0", "saved<1", "saved=False"])
def test_no_has_many_spellings(text):
    assert rows_with(guessed(**VOYAGE), text) == [1, 3]


def test_two_ends_make_one_phrase():
    context = context_of(age=(Interval((20, 25, 32)), [5, 21, 31.5, 40]))
    concept = context.concept(["2", "3"])
    assert concept.phrases == ["20 ≤ age < 32"]
    assert concept == context.concept(having="20<=age<32") == context.concept(having=concept.phrases)


@given(
    st.lists(st.sampled_from([0, 1, 2, 4, 4.5, ""]), min_size=1, max_size=5),
    st.sets(st.sampled_from([1.0, 2.0, 2.5, 4.0]), max_size=3).map(sorted).map(tuple),
    st.sampled_from([Interval, Number, lambda cuts: Number(cuts, "down")]),
)
def test_a_comparison_gives_the_rows_that_meet_it_or_is_refused_and_can_then_be_added(cells, cuts, make):
    table = table_of(v=(make(cuts), cells))
    context = Context.from_table(table)
    for (sign, holds), operand in product(COMPARISONS.items(), (0, 2, 2.5, 4)):
        text = f"v{sign}{operand}"
        wanted = [g for g, cell in enumerate(cells) if cell != "" and holds(cell, operand)]
        try:
            assert context.concept(having=text).rows.tolist() == wanted
        except InexpressibleError as error:
            # What no cell meets, or every known one, may have no cut to give it.
            if 0 < len(wanted) < len(cells) - cells.count(""):
                assert rows_with(offer_condition(Document(table), error.condition).table, text) == wanted


@pytest.mark.parametrize(
    ("scale", "cells", "text", "rows"),
    [
        (Binary(), ["X", "", "?"], "not v", [1]),
        (Binary(), ["yes", "no", ""], "v = no", [1]),
        (Interval((2.0,)), ["1", "", "3"], "v known", [0, 2]),
        (Ordinal(("s", "m", "l")), ["s", "m", "l"], "v <= m", [0, 1]),
        (Ordinal(("s", "m", "l"), "down"), ["s", "m", "l"], "v = m", [1]),
    ],
)
def test_asking_for_the_other_side_is_enough(scale, cells, text, rows):
    table = table_of(v=(scale, cells))
    with pytest.raises(InexpressibleError) as lacking:
        rows_with(table, text)
    assert scale.invites(lacking.value.condition.on_cell)
    assert rows_with(offer_condition(Document(table), lacking.value.condition).table, text) == rows


def test_a_long_thin_tail_is_one_level_and_a_rare_value_is_not():
    kin = [0] * 70 + [1] * 17 + [2] * 10 + [3, 4, 8]
    table = guessed(sides="both", kin=kin, stars=[1] * 50 + [2] * 49 + [3])
    assert [scale["cuts"] for scale in scales_of(table).values()] == [[1, 2], [2, 3]]
    assert all_phrases(table)[:4] == ["kin ≥ 1", "kin ≥ 2", "kin = 0", "kin ≤ 1"]


def test_no_two_upper_bounds_are_worded_by_one_number():
    frame = pd.DataFrame({"km": [1, 2, 3, 4, 5, 6]})
    context = Context.from_frame(frame, {"names": "", "columns": {"km": {"kind": "interval", "cuts": [3, 4, 6]}}})
    assert all_phrases(context.table)[3:] == ["km < 3", "km < 4", "km < 6"]


def test_whole_numbers_are_never_cut_at_halves():
    table = raw(year=[*range(2000, 2017), 2008, 2009])
    numbers = table.numbers(table.columns[0])
    for levels in range(2, 12):
        cuts = (
            quantile_cuts(numbers, levels) + quantile_cuts(numbers, levels, "down") + equal_width_cuts(numbers, levels)
        )
        assert all(cut.is_integer() for cut in cuts)


@pytest.mark.parametrize(
    "levels",
    [
        AGREEMENT,
        ["Very dissatisfied", "Somewhat dissatisfied", "Neutral", "Satisfied", "Very satisfied"],
        ["Not at all important", "Slightly important", "Moderately important", "Very important"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["Never", "Monthly", "Weekly", "Daily"],
        ["XS", "S", "M", "L", "XL"],
        ["small", "med", "big"],
        ["low", "med", "high", "vhigh"],
        ["unacc", "acc", "good", "vgood"],
        ["Poor", "Fair", "Good", "Very good", "Excellent"],
        ["Jan", "Feb", "May", "Dec"],
        ["Monday", "Wednesday", "Sunday"],
        ["Under 18", "18-34", "35–54", "55+"],
        ["<18", "18 to 64", "65 or older"],
        ["Less than $25,000", "$25,000 - $49,999", "$50k-$99k", "$100,000 or more"],
        ["None", "1-2", "3-5", "More than 5"],
        ["2", "3", "4", "5more"],
        ["1 - Strongly disagree", "2", "3", "4 - Strongly agree"],
    ],
)
def test_ordered_words_are_guessed_in_their_order(levels):
    cells = sorted(levels * 2, key=lambda cell: cell[::-1])
    assert scales_of(guessed(v=cells))["v"] == {"kind": "ordinal", "levels": levels, "sides": "both"}


@pytest.mark.parametrize(
    "cells",
    [
        ["S", "M"],
        ["S", "C", "Q"],
        ["paid", "unpaid"],
        ["red", "small"],
        ["2-1", "0-3", "1-1"],
        ["1-5", "3-8"],
        ["-5", "3", "10+"],
        ["1 - Male", "2 - Female"],
        ["Room 1", "Room 2", "Hall 3"],
        ["1-2 cats", "3-4 dogs"],
    ],
)
def test_other_words_have_no_order(cells):
    assert usual_order(cells) is None


def test_an_answer_that_declines_is_no_level():
    table = guessed(v=["Agree", "Don't know", "Disagree"])
    assert (rows_with(table, "v = Agree"), rows_with(table, "v <= Disagree")) == ([0], [2])


def test_a_reversed_order_reads_at_most():
    cells = ["low", "med", "high"]
    declared = guessed({"columns": {"price": {"direction": "down"}}}, price=cells)
    assert all_phrases(declared) == ["price ≤ med", "price ≤ low"]
    assert Ordinal(tuple(cells)).with_details("high < med < low") == declared.columns[0].scale


def test_degrees_give_the_lattice_of_the_paper():
    for context in (
        Context.from_table(guessed(a=[0.3, 0.7], b=[0.4, 0.8])),
        Context.from_array([[0.3, 0.4], [0.7, 0.8]]),
    ):
        assert sorted(tuple(each.intent.values()) for each in goscl.build(context)) == [(0.3, 0.4), (0.7, 0.8), (1, 1)]
    assert scales_of(guessed(a=[0.3, 0.7], b=[0.4, 8]))["a"]["kind"] == "number"


def test_many_degrees_are_offered_alpha_cuts():
    cells = np.linspace(0, 1, 40).round(3)
    _, (note,) = infer_table(raw(a=cells), read_schema(None))
    (remedy,) = note.remedies
    table = guessed({"columns": {"a": remedy.settings}}, a=cells)
    assert all_phrases(table) == ["a ≥ 0.25", "a ≥ 0.5", "a ≥ 0.75", "a ≥ 1"]


def test_tuples_are_no_numbers_and_make_a_product():
    cells = ["(0,1)", "(1, 2)", "(1,0)"]
    table = guessed(v=cells)
    assert rows_with(table, "v = (0,1)") == [0]
    ordered = guessed({"default": {"kind": "lattice"}}, v=cells)
    assert ordered.columns[0].scale == starting_scale(table, table.columns[0], "lattice")
    assert rows_with(ordered, "v >= (0,1)") == [0, 1]
    assert scales_of(guessed(v=["(1,200)", "(3,500)"]))["v"]["cuts"] == [-1200]


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        *product(["zip", "store_id", "ward_code", "WardCode", "Postal Code"], ["nominal"]),
        ("lines_of_code", "number"),
        ("paid", "number"),
    ],
)
def test_codes_are_not_quantities(header, kind):
    assert scales_of(guessed(**{header: [7, 12, 7, 40]}))[header]["kind"] == kind


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["Drama,Crime", "Drama", "Crime,Comedy", "Comedy,Drama"], "set"),
        (["a;b", "b;c", "c"], "set"),
        (["Lee, Ann", "Lee, Bo", "Ray, Ann", "Ray, Bo"], "nominal"),
        (["Yes", "Yes, often", "No", "No, never"], "nominal"),
        ([f"Town {chr(65 + k // 26)}{chr(97 + k % 26)}" for k in range(30)] * 2, "nominal"),
    ],
)
def test_lists_are_sets_and_other_text_is_categories(cells, kind):
    assert scales_of(guessed(v=cells))["v"]["kind"] == kind


def test_a_survey_opens_with_the_right_scales():
    rng = random.Random(1)
    topics = ["Maths is fun", "Maths is hard", "I read", "I sleep well", "I like school", "I feel safe", "I eat lunch"]
    options = ["Bus", "Bike", "Car, van or taxi", "On foot (alone, with others)", "Train"]
    columns = {f"How far do you agree with this? [{topic}]": rng.choices(AGREEMENT, k=400) for topic in topics}
    answers = [[option for option in options if rng.random() < 0.4] for _ in range(400)]
    table = guessed(**columns, travel=[", ".join(answer) for answer in answers])
    *agreements, _ = scales_of(table).values()
    assert agreements == [{"kind": "ordinal", "levels": AGREEMENT, "sides": "both"}] * 7
    phrases = all_phrases(table)
    assert phrases[-5:] == [f"travel has {option}" for option in sorted(options)]
    assert "Maths is hard ≤ Disagree" in phrases
    long_name = next(iter(columns))
    assert rows_with(table, "Maths is fun >= Agree") == rows_with(table, f"{long_name} >= Agree")


def test_the_same_items_under_two_questions_stay_apart():
    names = [
        f"{question} each of these things? [{item}]" for question in ("How good is", "How dear is") for item in "AB"
    ]
    phrases = all_phrases(guessed(**{name: ["X", ""] for name in names}))
    assert phrases == [
        "How good is each o… A",
        "How good is each o… B",
        "How dear is each o… A",
        "How dear is each o… B",
    ]


def test_a_short_name_is_understood_among_any_other_columns():
    question = "How far do you agree with this?"
    table = guessed(**{f"{question} [I read]": AGREEMENT, "saved": [1, 0, 0, 1, 1]})
    assert rows_with(table, "I read >= Agree") == [3, 4]
    assert [read_target(table, text).column for text in ("I read ≥ Agree", "not saved")] == [0, 1]
    assert [read_key(table, text) for text in ("I read ≥ Agree", "not saved")] == [
        '[0, ">=", "Agree"]',
        '[1, "not", ""]',
    ]


def test_the_default_is_for_the_columns_that_are_not_named():
    schema = {"default": {"kind": "nominal"}, "columns": {"class": {"sides": "one"}}}
    assert [scale["kind"] for scale in scales_of(guessed(schema, **VOYAGE)).values()] == [
        "nominal",
        "number",
        "nominal",
    ]


def test_merged_levels_count_as_one_and_their_parts_are_no_conditions():
    table = guessed({"default": {"merge": {"Yes": ["Agree", "Strongly agree"]}}}, v=AGREEMENT)
    assert rows_with(table, "v = Yes") == [3, 4]
    with pytest.raises(InexpressibleError):
        rows_with(table, "v >= Strongly agree")
    with pytest.raises(goscl.InputError, match="no neighbours"):
        guessed({"default": {"merge": {"Ends": ["Strongly disagree", "Strongly agree"]}}}, v=AGREEMENT)


def test_the_schema_of_a_renamed_column_fits_the_next_file_and_an_export(tmp_path):
    renamed = rename_column(rename_column(Document(guessed(**VOYAGE)), 1, "deck"), 1, "berth")
    save_project(tmp_path / "p.goscl", renamed)
    table = load_project(tmp_path / "p.goscl").document.table
    schema = tomllib.loads(schema_toml(table))
    assert schema["columns"]["class"]["name"] == "berth"
    exported = {"saved": VOYAGE["saved"], "berth": VOYAGE["class"], "port": VOYAGE["port"]}
    for other in (raw(**VOYAGE), raw(**exported), table):
        assert scales_of(with_schema(other, schema)) == scales_of(table)


def test_every_predecessor_says_what_it_keeps():
    context = context_of(v=(OwnLattice(DIAMOND), list("abci")), w=(Binary(), ["X", "X", "", "X"]))
    above = NeighbourList(context.predecessors(context.concept(["4"])))
    sentences = {above.sentence(place) for place in range(3)}
    assert sentences == {"loosens to v ≥ a", "loosens to v ≥ b", "drops w; loosens to v ≥ c"}
