"""Real processes and a real Dask cluster, on loopback."""

import os
import signal
import subprocess
import sys
from queue import SimpleQueue
from types import SimpleNamespace

import distributed
import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import goscl_gui as goscl
from goscl_gui.building.build import build_lattice, count_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.workers.backends import Threads, WorkerError
from goscl_gui.building.workers.cluster import Cluster
from goscl_gui.building.workers.processes import Processes, dismiss_resting
from goscl_gui.building.workers.task_loop import carry_out
from goscl_gui.kernels.jit.outlook import announce_compiling, on_compiling
from tests.building.test_merge import assert_same
from tests.oracle import Oracle, extent_of, tables


@pytest.fixture(scope="module", autouse=True)
def no_worker_outlives_the_tests():
    yield
    dismiss_resting()


@pytest.fixture
def children():
    """Lists the processes that the test has started."""
    dismiss_resting()
    before = set(psutil.Process().children())
    return lambda: [child for child in psutil.Process().children() if child not in before]


def endless():
    return goscl.Context.from_array(~np.eye(45, dtype=bool))


@pytest.mark.parametrize("backend", ["processes", "dask"])
@settings(max_examples=8)
@given(table=tables(), method=st.sampled_from(["fast", "merge", "incremental"]))
def test_every_back_end_gives_the_lattice_of_the_definition(shared_cluster, backend, table, method):
    context, scheduler = goscl.Context.from_table(table), shared_cluster.address if backend == "dask" else None
    lattice = goscl.build(context, method, 2, workers=1, backend=backend, scheduler=scheduler)
    assert {extent_of(concept): concept.intent for concept in lattice} == Oracle(table).intents
    assert_same(lattice, goscl.build(context))


def kill_newest_worker(children):
    # A Dask worker's command line is longer than its scheduler's.
    worker = max(children(), key=lambda child: (len(child.cmdline()), child.create_time()))
    worker.kill()
    return worker


@pytest.mark.parametrize(("backend", "method"), [("processes", "fast"), ("processes", "merge"), ("dask", "fast")])
def test_a_killed_worker_has_its_tasks_run_again(backend, method, many_tasks, children):
    killed = []

    def kill_a_worker(state):
        if state.done > 100 and not killed:
            killed.append(kill_newest_worker(children))

    options = BuildOptions(method, workers=2 if backend == "processes" else 1, backend=backend)
    assert_same(build_lattice(many_tasks, options, kill_a_worker), goscl.build(many_tasks))
    assert killed
    dismiss_resting()
    assert children() == []


def test_a_worker_that_is_killed_while_it_holds_a_result_is_given_up(monkeypatch, many_tasks, children):
    killed, calls_that_timed_out = [], []
    fetch, connect = distributed.client.gather_from_workers, distributed.core.connect

    async def kill_and_fetch(*arguments, **options):
        if not killed:
            killed.append(kill_newest_worker(children))
            killed[0].wait()
        return await fetch(*arguments, **options)

    async def note_timeouts(address, *arguments, **options):
        try:
            return await connect(address, *arguments, **options)
        except OSError:
            calls_that_timed_out.append(address)
            raise

    monkeypatch.setattr(distributed.client, "gather_from_workers", kill_and_fetch)
    monkeypatch.setattr(distributed.core, "connect", note_timeouts)
    assert_same(goscl.build(many_tasks, workers=1, backend="dask"), goscl.build(many_tasks))
    assert killed
    assert calls_that_timed_out == []


@pytest.mark.parametrize("backend", ["processes", "dask"])
def test_cancel_leaves_no_process_and_nothing_listens_beyond_loopback(backend, children):
    listening = []

    def cancel(state):
        if state.done > 1:
            listening.extend(c.laddr.ip for p in children() for c in p.net_connections() if c.status == "LISTEN")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count_lattice(endless(), BuildOptions(workers=1, backend=backend), cancel)
    assert children() == []
    assert listening == ["127.0.0.1"] * (2 if backend == "dask" else 0)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_a_script_needs_no_main_guard_and_ctrl_c_ends_its_workers(tmp_path):
    (script := tmp_path / "plain.py").write_text(
        "import signal, numpy as np, goscl_gui as goscl\n"
        "from goscl_gui.building.build import BuildOptions, count_lattice\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "print(len(goscl.build(goscl.Context.from_array(np.eye(3, dtype=bool)), backend='processes', workers=1)))\n"
        "count_lattice(goscl.Context.from_array(~np.eye(45, dtype=bool)), BuildOptions(backend='processes'),\n"
        "              lambda state: print('working', flush=True))\n",
        encoding="utf-8",
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = [process.stdout.readline() for _ in range(2)]
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert printed == [b"5\n", b"working\n"]
    assert workers and not any(worker.is_running() for worker in workers)


@pytest.mark.parametrize("backend", ["processes", "dask"])
def test_a_worker_says_what_it_compiles(backend, shared_cluster):
    heard = SimpleQueue()
    workers = Processes(1) if backend == "processes" else Cluster(None, shared_cluster.address)
    with on_compiling(heard.put), workers:
        workers.share(SimpleNamespace(run=announce_compiling), lambda: None)
        workers.submit("some_kernel").result()
        assert heard.get(timeout=600) == "some_kernel"


class Hopeless:
    def __init__(self):
        self.job, self.tasks = self, ["the task"]

    def next_task(self):
        return self.tasks.pop() if self.tasks else None

    def run(self, task):
        raise OSError("the disk is on fire")


@pytest.mark.parametrize("backend", [Threads, Processes])
def test_a_task_that_keeps_failing_ends_the_build_with_its_cause(backend):
    with pytest.raises(WorkerError, match=r"failed 3 times.*the disk is on fire"), backend(1) as workers:
        carry_out(Hopeless(), workers, lambda running: None)
