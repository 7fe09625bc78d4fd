"""What every registered kind of scale must do. Its examples and its definition are in tests/scale_definitions.py."""

import ast
import json
import tomllib
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.document.document import Document
from goscl_gui.document.edits.scales import starting_scale
from goscl_gui.document.lexicon import Name
from goscl_gui.document.project.project_file import load_project, save_project
from goscl_gui.model.inference.raw_columns import UNGUESSED
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.scales.registry import KINDS, scale_from_dict, scale_to_dict
from goscl_gui.model.schema import schema_toml
from goscl_gui.model.vocabulary import Condition
from tests.model.columns import context_of, table_of, with_schema
from tests.oracle import values_of
from tests.scale_definitions import DEFINITIONS, MISSING_CELLS


def for_every_kind(test):
    """Call a test with scales of each kind, each with the cells of a column that has missing ones or has none."""

    @pytest.mark.parametrize("kind", KINDS)
    @settings(max_examples=settings().max_examples // 5)
    @given(data=st.data())
    def run(kind, data):
        scale, cells = data.draw(DEFINITIONS[kind].examples)
        test(scale, cells + data.draw(st.sampled_from([[], MISSING_CELLS])))

    return run


def known(cells):
    return [cell for cell in cells if cell not in MISSING_CELLS]


def fitted(scale, cells):
    return scale.fit(known(cells), has_missing=known(cells) != cells)


def sets_of_bits(scale):
    return [frozenset(bits) for size in range(scale.size + 1) for bits in combinations(range(scale.size), size)]


def join(scale, bits):
    return frozenset(scale.join(bits))


def all_values(scale):
    return {join(scale, bits) for bits in sets_of_bits(scale)}


def is_contradiction(scale, value):
    return bool(value) and scale.value(sorted(value)) is None


@for_every_kind
def test_values_and_their_order_are_those_of_the_definition(scale, cells):
    defined = values_of(scale, cells)
    scale = fitted(scale, cells)
    elements = {}
    for value in all_values(scale):
        if value:
            decoded = scale.value(sorted(value))
            (elements[value],) = [e for e in defined.elements if e != defined.bottom and defined.shown(e) == decoded]
        else:
            elements[value] = defined.bottom
    assert len(elements) == len(defined.elements)
    for a, b in product(elements, repeat=2):
        assert (a <= b) == defined.leq(elements[a], elements[b])
    for cell, element in zip(cells, defined.cells, strict=True):
        bits = scale.bits_of_missing(cell) if cell in MISSING_CELLS else scale.bits(cell)
        assert list(bits) == sorted(bits)
        assert elements[frozenset(bits)] == element


@for_every_kind
def test_meet_is_intersection_and_join_is_the_least_value_above(scale, cells):
    scale = fitted(scale, cells)
    values = all_values(scale)
    assert all(a & b in values for a, b in product(values, repeat=2))
    for bits in sets_of_bits(scale):
        assert list(scale.join(bits)) == sorted(frozenset.intersection(*(v for v in values if bits <= v)))


@for_every_kind
def test_the_strongest_bits_are_those_that_no_other_implies(scale, cells):
    scale = fitted(scale, cells)

    def maximal(bits):
        return [bit for bit in bits if not any(bit in scale.implied(other) for other in bits if other != bit)]

    for bit in range(scale.size):
        assert list(scale.implied(bit)) == list(scale.join([bit]))
        assert list(scale.next_weaker(bit)) == maximal([other for other in scale.implied(bit) if other != bit])
    for value in map(sorted, all_values(scale)):
        assert list(scale.strongest(value)) == maximal(value)


@for_every_kind
def test_its_promises_hold(scale, cells):
    scale = fitted(scale, cells)
    implied = [frozenset(scale.implied(bit)) for bit in range(scale.size)]
    if not scale.is_ordered:
        assert all(len(bits) == 1 for bits in implied)
    if scale.is_chain:
        assert implied == [frozenset(range(bit + 1)) for bit in range(scale.size)]
    if scale.join_is_union:
        for bits in sets_of_bits(scale):
            assert join(scale, bits) == frozenset().union(*(implied[bit] for bit in bits))
            assert not is_contradiction(scale, join(scale, bits))
    if scale.bits_exclude_each_other:
        assert all(is_contradiction(scale, join(scale, pair)) for pair in combinations(range(scale.size), 2))
    if scale.is_classical:
        assert [condition.phrase("name") for condition in scale.conditions] == ["name"]
    assert scale.reads_numbers == (scale.notation is not None)
    assert scale.variant in scale.variants
    assert all(scale.fault(cell) is None for cell in (*known(cells), *map(str, scale.declared_cells)))


@for_every_kind
def test_its_laws_close_any_bits_to_their_join(scale, cells):
    scale = fitted(scale, cells)
    laws = list(scale.laws())

    def closed(bits):
        """Return None for a contradiction."""
        applying = [law.conclusion for law in laws if bits.issuperset(law.premise)]
        if any(len(conclusion) == 0 for conclusion in applying) or (scale.bits_exclude_each_other and len(bits) > 1):
            return None
        more = bits.union(*applying)
        return bits if more == bits else closed(more)

    for bits in sets_of_bits(scale):
        joined = join(scale, bits)
        assert closed(bits) == (None if is_contradiction(scale, joined) else joined)


@for_every_kind
def test_none_of_its_laws_is_listed_as_a_rule(scale, cells):
    context = context_of(c=(scale, cells), other=(Binary(), ["X"] + [""] * (len(cells) - 1)))
    words = context.vocabulary
    for rule in goscl.rules(context, min_support=0):
        by_the_scales = words.bits(map(words.condition, rule.premise_bits.tolist()))
        assert by_the_scales.tolist() == rule.premise_bits.tolist()
        assert None not in rule.premise.values()
        assert not set(rule.conclusion_bits.tolist()) <= set(by_the_scales.tolist())


@for_every_kind
def test_phrases_and_intents_are_read_back(scale, cells):
    words = context_of(**{"a <= b": (scale, cells)}).vocabulary
    for value in map(sorted, all_values(fitted(scale, cells))):
        bits = np.array(value, np.int32)
        intent = json.loads(json.dumps(words.intent(bits)))
        for asked in (words.phrases(bits), intent, [words.phrase(each) for each in words.conditions(bits)]):
            assert words.bits(words.read(asked)).tolist() == value


@for_every_kind
def test_it_comes_back_from_json_and_from_a_schema(scale, cells):
    data = json.loads(json.dumps(scale_to_dict(scale)))
    assert data.keys() <= {"kind", *scale.keys}
    assert scale_from_dict(data) == scale
    schema = tomllib.loads(schema_toml(table_of(c=(scale, cells))))
    assert with_schema(table_of(c=(UNGUESSED, cells)), schema).columns[0].scale == scale
    if scale.details is not None:
        assert scale.with_details(scale.details) == scale


@for_every_kind
def test_it_comes_back_from_a_project_with_its_conditions(scale, cells):
    names = tuple(Name.of([Condition(0, condition)]) for condition in fitted(scale, cells).conditions)
    document = replace(Document(table_of(c=(scale, cells))), visible=names, positions=np.zeros((len(names), 2)))
    with TemporaryDirectory() as folder:
        path = Path(folder, "one.goscl")
        save_project(path, document)
        opened = load_project(path).document
    assert opened.table.columns[0].scale == scale
    assert opened.visible == names


@for_every_kind
def test_a_starting_scale_takes_the_cells_that_suit_its_kind(scale, cells):
    table = table_of(c=(Binary() if isinstance(scale, Ignored) else Ignored(), cells))
    for variant in scale.variants:
        start = starting_scale(table, table.columns[0], scale.kind, variant)
        assert (start.kind, start.variant) == (scale.kind, variant)
        assert all(start.fault(cell) is None for cell in known(cells))


def test_every_kind_has_a_definition():
    assert DEFINITIONS.keys() == KINDS.keys()


def asks_for_a_kind(node):
    """Tell whether an expression is like `isinstance(scale, Binary)` or `scale.kind == "binary"`."""
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
        names = {part.id for part in ast.walk(node.args[1]) if isinstance(part, ast.Name)}
        return any(scale_class.__name__ in names for scale_class in KINDS.values())
    if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith("kind"):
        return any(isinstance(part, ast.Constant) and part.value in KINDS for part in ast.walk(node))
    return False


def test_no_code_outside_the_scales_asks_for_a_kind():
    package = Path(goscl.__file__).parent
    asking = [
        f"{path.relative_to(package)}:{node.lineno}"
        for path in package.rglob("*.py")
        if not path.is_relative_to(package / "model" / "scales")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if asks_for_a_kind(node)
    ]
    assert asking == []
