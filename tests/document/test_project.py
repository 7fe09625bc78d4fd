import io
import json
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goscl_gui.building.build import build_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.cancellation import cancelled_by
from goscl_gui.diagram.quantities import quantity_of
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views.view import View
from goscl_gui.document.document import Bookmark, Document
from goscl_gui.document.lexicon import Name
from goscl_gui.document.names import NO_OBJECTS, concept_named, lost_conditions, name_of
from goscl_gui.document.open_document import open_source
from goscl_gui.document.project import archive
from goscl_gui.document.project.project_file import load_project, read_project, save_project
from goscl_gui.document.shown import context_of, settle
from goscl_gui.errors import GosclError, InputError, LimitError
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.table import Column, Table
from goscl_gui.sources.read import ReadOptions
from tests.document.contents import assert_sound, cells_of, content_of
from tests.oracle import Oracle, tables

VERSION_1 = Path(__file__).with_name("version-1.goscl")


def panels():
    return open_source("sample:panels", ReadOptions()).document


def built(document, **options):
    return build_lattice(context_of(document), BuildOptions(workers=1, **options))


def assert_same_concepts(stored, truth):
    """The order of the concepts is no part of the format, but each must be found at its place."""

    def content(lattice):
        concepts = [(concept.rows.tolist(), concept.bits.tolist(), concept.support) for concept in lattice]
        edges = None if lattice.edges is None else sorted((concepts[a], concepts[b]) for a, b in lattice.edges)
        return sorted(concepts), edges

    assert content(stored) == content(truth)
    assert [stored.index(concept) for concept in stored] == list(range(len(stored)))


def members(path=VERSION_1):
    with ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(parts, method=ZIP_DEFLATED):
    with ZipFile(buffer := io.BytesIO(), "w", method) as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return buffer


def with_manifest(**changes):
    parts = members()
    return zipped(parts | {"project.json": json.dumps(json.loads(parts["project.json"]) | changes)})


@given(tables(), st.integers(0, 2), st.booleans(), st.booleans())
def test_a_project_comes_back_as_it_was_saved(tmp_path_factory, table, support, edges, named):
    document = Document(table if named else replace(table, names=None))
    lattice = built(document, min_support=min(support, table.height), edges=edges)
    names = tuple(map(name_of, lattice))
    positions = np.arange(2.0 * len(names)).reshape(-1, 2) / 7
    positions[1::3] = np.nan
    document = replace(
        document,
        visible=names,
        positions=positions,
        label_offsets={(names[-1], "attribute"): (1.5, -2.0)},
        bookmarks=(Bookmark("two words, “quoted” \ud800", names[-1], "line\nline"), Bookmark("", NO_OBJECTS)),
        style=Style("layered", "full", 9, "support", '[0, ">=", "“x”"]'),
        view=View("stable", support, 4),
    )
    save_project(path := tmp_path_factory.getbasetemp() / "round trip.goscl", document, lattice)
    again, stored, notes = load_project(path)
    assert (content_of(again), notes) == (content_of(document), ())
    assert_sound(again.table)
    assert list(stored.records()) == list(lattice.records())
    assert np.array_equal(stored.edges, lattice.edges)


def test_version_1_opens_for_good():
    document, lattice, notes = load_project(VERSION_1)
    table = document.table
    assert (table.names, table.names_header) == (("red fox", "Öl", "=1+1", "owl", "owl"), "animal")
    assert cells_of(table)[1] == ["", "small", "2,5", "3/2/24", "Red", "p|q", "b", "two", "?"]
    kinds = ["binary", "ordinal", "number", "interval", "nominal", "set", "lattice", "ignore", "binary"]
    assert [column.scale.kind for column in table.columns] == kinds
    assert (document.unticked, document.only.tolist()) == ({20}, [7, 0, 1, 2])
    assert (document.style.layout, document.style.labels, document.view.kind) == ("layered", "full", "chosen")
    shown = settle(document, lattice=lattice)
    assert shown.diagram.concepts[1].intent == {"fur": True, "size": "large", "body mass": "known"}
    assert shown.positions.tolist() == [[0, 0], [-40.5, 90], [0, 270]]
    (mark,) = document.bookmarks
    assert (mark.title, mark.note, mark.concept) == ("Large and furry", "Two\nlines", shown.document.visible[1])
    assert dict(document.label_offsets) == {(mark.concept, "attribute"): (12, -8)}
    assert notes == ()
    assert_same_concepts(lattice, built(document))


def test_version_1_with_numbered_rows_dates_shading_and_an_iceberg_opens_for_good():
    document, lattice, notes = load_project(VERSION_1.with_name("version-1-numbered.goscl"))
    assert (list(document.table.objects), document.table.missing, notes) == (["5", "1", "10", "3"], {"-"}, ())
    assert document.view == View("iceberg", 2, 7)
    assert document.style == Style("additive", "counts", 3, "[1]", '[5, "=", "a"]')
    shaded = [quantity_of(document.table, key).values.tolist() for key in (document.style.colour, document.style.size)]
    assert shaded == [[1200.5, 3, 40, 3], [1, 0, 1, 1]]
    assert np.array_equal(document.positions, [[5, -10], [np.nan, np.nan]], equal_nan=True)
    assert document.label_offsets == {(Name.of([]), "object"): (1, 2), (Name.of([]), "count"): (-3, 0.5)}
    context = lattice.context
    assert {mark.title: concept_named(context, mark.concept).extent for mark in document.bookmarks} == {
        ">= 2.5": ("1", "10"),
        "<= 3.5": ("1", "3"),
        ">= 2024-02-01": ("5", "10", "3"),
        "< 09:30": ("10",),
        ">= 2024-03-01 12:00": ("1",),
        "= a": ("5", "10", "3"),
        "has P": ("5", "1"),
        "= gone": ("5", "1", "10", "3"),
        "nothing": (),
    }
    assert [mark.title for mark in document.bookmarks if lost_conditions(context, mark.concept)] == ["= gone"]
    assert (lattice.min_support, lattice.edges) == (2, None)
    assert_same_concepts(lattice, built(document, min_support=2, edges=False))


def test_version_1_keeps_the_nodes_that_were_moved_in_the_first_view_of_a_large_lattice():
    document = load_project(VERSION_1.with_name("version-1-fan.goscl")).document
    shown = settle(document)
    assert (shown.focus, len(shown.diagram), len(shown.document.label_offsets)) == (None, 9, 1)
    assert shown.positions.tolist() == document.positions.tolist()


def test_whatever_is_added_to_a_document_must_be_given_a_place_in_the_file():
    stored = {
        Document: (
            "table unticked only view visible positions has_cards expanded offered dragged "
            "label_offsets style bookmarks outcome walk question exploration reading_notes"
        ),
        Table: "row_ids columns names names_header missing",
        Column: "id name scale values rows codes missing header",
        View: "kind min_support count outer inner",
        Bookmark: "title concept note",
    }
    assert {kind: " ".join(field.name for field in fields(kind)) for kind in stored} == stored


@given(tables(), st.randoms(use_true_random=False))
def test_a_lattice_that_was_searched_in_another_order_opens_whole(tmp_path_factory, table, random):
    truth = built(document := Document(table))
    context, tree = truth.context, []

    def visit(concept, depth, generator, passed):
        tree.append((depth, generator, concept))
        for bit in random.sample(range(context.incidence.width), context.incidence.width):
            if bit not in concept.bits and bit not in passed:
                child = context.concept_of_bits(np.union1d(concept.bits, [bit]).astype(np.int32))
                if child.support and passed.isdisjoint(child.bits.tolist()):
                    visit(child, depth + 1, bit, passed)
                    passed = passed | {bit}

    visit(context.top, 0, -1, frozenset())
    tree += [(1, -1, context.bottom)] * (len(truth) > len(tree))
    place = {concept: place for place, (_, _, concept) in enumerate(tree)}
    edges = sorted((place[truth[upper]], place[truth[lower]]) for upper, lower in truth.edges.tolist())
    arrays = np.array([(depth, bit, concept.support) for depth, bit, concept in tree], np.int32).T
    other = Lattice(context, 0, *arrays, np.array(edges, np.int32).reshape(-1, 2))
    save_project(path := tmp_path_factory.getbasetemp() / "order.goscl", document, other)
    _, stored, notes = load_project(path)
    assert notes == ()
    assert_same_concepts(stored, truth)


def test_a_newer_version_is_refused_as_such():
    with pytest.raises(InputError, match=r"p\.goscl: it was saved by a newer .* Upgrade"):
        read_project(with_manifest(version=3), "p.goscl")


def test_unknown_keys_and_settings_are_passed_over():
    diagram = json.loads(members()["project.json"])["diagram"]
    diagram["style"] = {"labels": "sparkling", "layout": "additive", "glow": 3}
    assert read_project(with_manifest(diagram=diagram, extra=1), "p").document.style == Style(layout="additive")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"a,b\n1,2\n",
        VERSION_1.read_bytes()[:-30],
        zipped({"other.txt": "x"}).getvalue(),
        zipped(members(), ZIP_BZIP2).getvalue(),
        zipped(members() | {"project.json": "[" * 100_000}).getvalue(),
        zipped(members() | {"diagram/nodes.jsonl": '[{"concept":[],"at":[NaN,1e999]}]'}).getvalue(),
    ],
    ids=range(7),
)
def test_a_damaged_file_is_refused(data):
    with pytest.raises(InputError, match=r"p\.goscl: this is no project file, or it is damaged: .* earlier copy"):
        read_project(io.BytesIO(data), "p.goscl")


def test_what_would_not_fit_in_memory_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(archive, "default_memory", lambda: 60_000_000)
    with pytest.raises(LimitError, match="unpacks to 10 MB"):
        read_project(zipped(members() | {"table/names.jsonl": b" " * 10_000_000}), "p")


@settings(max_examples=300)
@given(st.data())
def test_no_changed_number_gets_past_the_checks(data):
    parts = members()
    name = data.draw(st.sampled_from(sorted(name for name in parts if name.endswith(".i32"))))
    array = np.frombuffer(parts[name], "<i4").copy()
    array[data.draw(st.integers(0, len(array) - 1))] = data.draw(st.integers(-2, 12) | st.just(2**31 - 1))
    try:
        document, lattice, notes = read_project(zipped(parts | {name: array.tobytes()}), "p")
    except GosclError:
        return
    assert_sound(document.table)
    assert (lattice is None) == bool(notes)
    if lattice is not None:
        truth = built(document)
        assert list(lattice.records()) == list(truth.records())
        assert sorted(lattice.edges.tolist()) == sorted(truth.edges.tolist())
        assert [lattice.index(concept) for concept in lattice] == list(range(len(lattice)))


def test_the_lattice_of_another_table_is_left_out(tmp_path):
    other = replace(panels(), unticked=frozenset({0}))
    save_project(tmp_path / "p.goscl", panels(), built(other))
    document, lattice, notes = load_project(tmp_path / "p.goscl")
    assert (content_of(document), lattice) == (content_of(panels()), None)
    assert "another reading of the table" in notes[0]


def test_a_stored_lattice_serves_the_first_view(tmp_path):
    save_project(tmp_path / "p.goscl", panels(), built(panels()))
    opened = open_source(tmp_path / "p.goscl", ReadOptions())
    assert settle(opened.document, lattice=opened.lattice).context is opened.lattice.context
    assert len(opened.lattice) == len(Oracle(opened.document.table).intents) == 11


def test_options_apply_to_a_project_or_are_refused():
    def context(**options):
        opened = open_source(VERSION_1, ReadOptions(**options))
        assert opened.lattice is None
        return context_of(opened.document)

    assert context(keep=("size", "remark", "wild")).attributes == ("size", "remark", "wild")
    nominal = context(schema={"columns": {"size": {"kind": "nominal"}}})
    assert nominal.concept(having=["size=small"]).extent == ("Öl",)
    with pytest.raises(InputError, match=r"version-1\.goscl: there is no column “sise”"):
        context(keep=("sise",))
    with pytest.raises(InputError, match="“header” does not apply"):
        context(header=False)


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path):
    save_project(path := tmp_path / "p.goscl", panels())
    earlier, calls = path.read_bytes(), iter(range(4))

    def fill_up():
        if next(calls, None) is None:
            raise OSError(28, "No space left on device")

    document = load_project(VERSION_1).document
    with pytest.raises(InputError, match="No space left"), cancelled_by(fill_up):
        save_project(path, document)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (earlier, [path])


def test_a_kill_in_the_middle_of_saving_leaves_the_earlier_file_whole(tmp_path):
    save_project(path := tmp_path / "p.goscl", panels())
    script = """
import itertools, pathlib, sys
from goscl_gui.cancellation import cancelled_by
from goscl_gui.document.project.project_file import load_project, save_project
document, calls = load_project(pathlib.Path(sys.argv[1]), with_lattice=False).document, itertools.count()
def stall():
    if len(list(pathlib.Path(sys.argv[2]).parent.iterdir())) > 1 and next(calls) == 6:
        print("halfway", flush=True)
        input()
with cancelled_by(stall):
    save_project(pathlib.Path(sys.argv[2]), document)
"""
    arguments = [sys.executable, "-c", script, VERSION_1, path]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as saver:
        assert saver.stdout.readline().strip() == b"halfway"
        saver.kill()
    assert Context.from_table(load_project(path).document.table).crosses == 12


def test_a_first_version_project_without_places_is_not_held_to_dots():
    parts = members()
    manifest = json.loads(parts["project.json"]) | {"version": 1}
    manifest["diagram"]["style"] = {"labels": "reduced"}
    parts["project.json"] = json.dumps(manifest)
    assert read_project(zipped(parts), "p").document.style.labels == "reduced"
    assert read_project(zipped(parts | {"diagram/nodes.jsonl": ""}), "p").document.style.allows_cards
