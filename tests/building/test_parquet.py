"""Lattices that the workers write as Parquet, read back as another program would."""

import errno
import json
import shutil
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.building.methods import search_tasks
from goscl_gui.building.parquet import parts, plan
from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers.processes import dismiss_resting
from tests.oracle import random_matrix, tables


def assert_holds(folder, lattice):
    """The folder has each concept and each cover of the lattice once, and nothing else is left beside it."""
    rows = pq.read_table(folder / "concepts").to_pylist()
    by_id = {row["id"]: (row["support"], tuple(row["conditions"])) for row in rows}
    words = lattice.context.vocabulary
    expected = [(concept.support, tuple(words.phrases(concept.bits))) for concept in lattice]
    assert len(by_id) == len(rows)
    assert sorted(by_id.values()) == sorted(expected)
    covers = [(by_id[row["upper"]], by_id[row["lower"]]) for row in pq.read_table(folder / "covers").to_pylist()]
    assert sorted(covers) == sorted((expected[upper], expected[lower]) for upper, lower in lattice.edges)
    assert list(folder.parent.iterdir()) == [folder]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "lattice.parquet"


@pytest.fixture
def context(monkeypatch):
    """A table whose build takes some dozens of tasks."""
    monkeypatch.setattr(search_tasks, "_FIRST_TASK_CYCLES", 2000)
    monkeypatch.setattr(Reporter, "due", True)
    return goscl.Context.from_array(random_matrix(40, 12, 0.5))


def interrupt(context, folder, **options):
    def stop(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        goscl.build_parquet(context, folder, progress=stop, **options)
    return folder.with_name("lattice.parquet.unfinished")


@settings(max_examples=25)
@given(table=tables(), support=st.integers(0, 2))
def test_the_files_hold_the_lattice(tmp_path_factory, table, support):
    context = goscl.Context.from_table(table)
    support = min(support, len(context.objects))
    folder = tmp_path_factory.mktemp("built") / "lattice.parquet"
    count = goscl.build_parquet(context, folder, min_support=support)
    lattice = goscl.build(context, min_support=support)
    assert count == (len(lattice), len(lattice.edges))
    assert_holds(folder, lattice)


@pytest.mark.parametrize("columns", [64, 65, 127, 128, 300])
def test_ids_are_distinct_whether_they_are_intents_or_hashes(context, folder, columns):
    matrix = np.vstack((random_matrix(9, columns, 0.4), np.arange(columns) % 3 > 0, np.arange(columns) % 3 == 0))
    wide = goscl.Context.from_array(matrix)
    goscl.build_parquet(wide, folder)
    assert_holds(folder, goscl.build(wide))


@pytest.mark.parametrize("backend", ["processes", "dask"])
def test_other_processes_write_their_own_parts(context, folder, shared_cluster, backend):
    scheduler = shared_cluster.address if backend == "dask" else None
    goscl.build_parquet(context, folder, workers=1, backend=backend, scheduler=scheduler)
    dismiss_resting()
    assert_holds(folder, goscl.build(context))


def test_a_task_that_is_lost_after_writing_leaves_no_part_twice(context, folder, monkeypatch):
    run = parts.PartJob.run
    tried = set()

    def lose_each_first_result(job, task):
        result = run(job, task)
        if task not in tried:
            tried.add(task)
            raise RuntimeError("the worker was killed")
        return result

    monkeypatch.setattr(parts.PartJob, "run", lose_each_first_result)
    goscl.build_parquet(context, folder)
    assert len(tried) > 10
    assert_holds(folder, goscl.build(context))


def test_cancel_keeps_the_earlier_output_and_the_next_build_resumes(context, folder):
    panels = goscl.load("sample:panels")
    goscl.build_parquet(panels, folder)
    unfinished = interrupt(context, folder)
    assert pq.read_table(folder / "concepts").num_rows == 11
    assert not list(unfinished.rglob("*.parquet"))

    reports = []
    goscl.build_parquet(context, folder, progress=lambda done, total: reports.append(done))
    lattice = goscl.build(context)
    assert min(filter(None, reports)) > len(lattice) / 2
    assert_holds(folder, lattice)


@pytest.mark.parametrize("damage", ["a torn line", "a short part", "a lost part", "another support"])
def test_only_what_is_whole_and_of_the_same_build_is_resumed(context, folder, damage):
    unfinished = interrupt(context, folder, min_support=2 if damage == "another support" else 0)
    journal = unfinished / "journal"
    name, _ = json.loads(journal.read_text().splitlines()[3])["kept"]
    if damage == "a torn line":
        journal.write_bytes(journal.read_bytes()[:-9])
    elif damage == "a short part":
        (unfinished / "parts" / f"{name}.concepts").write_bytes(b"PAR1")
    elif damage == "a lost part":
        (unfinished / "parts" / f"{name}.covers").unlink()
    goscl.build_parquet(context, folder)
    assert_holds(folder, goscl.build(context))


def test_a_full_disk_is_a_clear_error_and_leaves_nothing_that_looks_whole(context, folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(parts.os, "fsync", full)
    with pytest.raises(goscl.InputError, match=r"No space left.*build again"):
        goscl.build_parquet(context, folder, workers=1)
    assert not list(folder.parent.rglob("*.parquet"))


def test_a_lattice_that_cannot_fit_the_disk_is_refused_before_anything_is_written(folder, monkeypatch):
    monkeypatch.setattr(plan.shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    with pytest.raises(goscl.LimitError, match="has room for 1 GB"):
        goscl.build_parquet(goscl.Context.from_array(~np.eye(32, dtype=bool)), folder)
    assert list(folder.parent.iterdir()) == []


def test_nothing_but_an_earlier_build_is_replaced(context, folder):
    goscl.build_parquet(context, folder)
    (folder / "concepts" / "notes.txt").write_text("mine")
    with pytest.raises(goscl.InputError, match="holds more than an earlier build"):
        goscl.build_parquet(context, folder)
    shutil.rmtree(folder)
    folder.write_text("a table")
    with pytest.raises(goscl.InputError, match="is there already"):
        goscl.build_parquet(context, folder)
    assert folder.read_text() == "a table"


def test_a_second_build_of_one_folder_is_refused_and_disturbs_nothing(context, folder):
    refusals = []

    def build_again(done, total):
        if done and not refusals:
            with pytest.raises(goscl.InputError, match="another build is writing it") as refusal:
                goscl.build_parquet(context, folder)
            refusals.append(refusal)

    goscl.build_parquet(context, folder, progress=build_again)
    assert refusals
    assert_holds(folder, goscl.build(context))


def test_the_command_writes_plain_columns_and_a_refusal_for_memory_suggests_it(command, folder):
    status, output, _ = command("build", "sample:panels", "-o", folder, "--no-edges", "--json")
    assert (status, json.loads(output)["concepts"]) == (0, 11)
    assert [path.name for path in folder.iterdir()] == ["concepts"]
    assert pq.read_table(folder / "concepts").schema.types == [pa.binary(16), pa.int64(), pa.list_(pa.string())]
    assert "-o FOLDER.parquet" in command("build", "sample:sparse", "--memory", "1kB")[2]
