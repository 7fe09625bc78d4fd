"""Dask schedulers that the tests start themselves, on loopback."""

import asyncio
import gc
import logging
import socket
from contextlib import closing

import dask
import distributed
import psutil
import pytest
from distributed import Security

import goscl_gui as goscl
from goscl_gui.building import build
from goscl_gui.building.build import count_lattice
from goscl_gui.building.options import BuildOptions
from goscl_gui.building.workers import cluster
from goscl_gui.building.workers.backends import WorkerError
from goscl_gui.building.workers.cluster_faults import connection_fault
from goscl_gui.building.workers.local_cluster import LocalCluster
from tests.building.test_merge import assert_same

AUTHORITY, CERTIFICATE, KEY = (f"distributed.comm.tls.{name}" for name in ("ca-file", "client.cert", "client.key"))


def build_on(address, **options):
    return goscl.build(goscl.Context.from_array([[1]]), scheduler=address, **options)


@pytest.fixture(scope="module")
def stranger():
    return Security.temporary()


@pytest.fixture
def plain_address():
    """That of a tcp:// cluster within this process."""
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        memory_limit=0,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as started:
        yield started.scheduler_address


def test_a_cluster_counts_and_merges_in_many_tasks_and_then_forgets_the_job(shared_cluster, many_tasks):
    expected = goscl.build(many_tasks)
    options = BuildOptions(scheduler=shared_cluster.address)
    assert count_lattice(many_tasks, options) == (len(expected), len(expected.edges))
    assert_same(goscl.build(many_tasks, "merge", 1, scheduler=shared_cluster.address), expected)
    with distributed.Client(shared_cluster.address, set_as_default=False, timeout=600) as client:
        assert "goscl" not in str(client.run(lambda dask_worker: list(dask_worker.plugins)))


def test_a_cluster_without_tls_serves_but_not_under_a_tls_address(shared_cluster, plain_address):
    assert len(build_on(plain_address)) == 1
    with pytest.raises(WorkerError, match=r"does not answer in TLS.*tcp://"):
        build_on(plain_address.replace("tcp", "tls"))


def test_a_tls_scheduler_is_reached_with_certificates_in_files(shared_cluster, tmp_path):
    files = {setting: tmp_path / setting for setting in (AUTHORITY, CERTIFICATE, KEY)}
    for setting, text in shared_cluster.client_settings().items():
        files[setting].write_text(text)
    with dask.config.set({setting: str(file) for setting, file in files.items()}):
        assert len(build_on(shared_cluster.address)) == 1


def test_the_local_scheduler_and_workers_admit_nobody_without_their_key(shared_cluster, stranger):
    with distributed.Client(shared_cluster.address, set_as_default=False, timeout=600) as client:
        client.wait_for_workers(1)
        (worker,) = client.nthreads()
    strangers_key = {CERTIFICATE: stranger.tls_client_cert, KEY: stranger.tls_client_key}
    for address in (shared_cluster.address, worker):
        with pytest.raises(WorkerError, match=r"closed the connection.*tls://"):
            build_on(address.replace("tls", "tcp"))
        with dask.config.set(strangers_key), pytest.raises(WorkerError, match="refused this machine's certificate"):
            build_on(address)


def test_the_key_is_in_no_command_line_or_environment(running_cluster):
    nodes = [child for child in psutil.Process().children() if "serve_node" in child.cmdline()]
    assert len(nodes) == 2
    assert "PRIVATE KEY" not in str([(node.cmdline(), node.environ()) for node in nodes])


def test_faults_of_the_tls_settings_are_named(shared_cluster, stranger, tmp_path):
    (tmp_path / "notes.txt").write_text("no certificate")
    faults = {
        r"no certificate for it\. Set DASK_.*CA_FILE": {AUTHORITY: None},
        r"its certificate is not trusted \(self.signed": {AUTHORITY: stranger.tls_ca_file},
        "key does not belong to its certificate": {KEY: stranger.tls_client_key},
        r"absent\.key does not exist\. Correct DASK_.*CLIENT__KEY": {KEY: str(tmp_path / "absent.key")},
        "PEM format": {AUTHORITY: str(tmp_path / "notes.txt")},
    }
    for message, settings in faults.items():
        with dask.config.set(settings), pytest.raises(WorkerError, match=message):
            build_on(shared_cluster.address)


def test_results_skip_the_scheduler_only_on_the_cluster_that_the_build_starts(shared_cluster, monkeypatch):
    asked_workers = []
    gather = distributed.client.gather_from_workers

    def noting(*arguments, **options):
        asked_workers.append(True)
        return gather(*arguments, **options)

    monkeypatch.setattr(distributed.client, "gather_from_workers", noting)
    build_on(shared_cluster.address)
    assert not asked_workers
    build_on(None, backend="dask", workers=1)
    assert asked_workers


def test_what_dask_leaves_unfinished_prints_no_traceback(shared_cluster, monkeypatch, caplog):
    leave = cluster.Cluster._leave

    async def leave_untidily(backend, patience):
        asyncio.get_running_loop().create_future().set_exception(TimeoutError())
        for name in ("tornado.application", "distributed.comm.tcp", "distributed.client"):
            logging.getLogger(name).error("A heartbeat was cut short")
        await leave(backend, patience)

    monkeypatch.setattr(cluster.Cluster, "_leave", leave_untidily)
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    gc.collect()
    caplog.clear()
    build_on(shared_cluster.address)
    gc.collect()
    assert caplog.text == ""


def test_a_worker_of_another_version_is_named(shared_cluster, monkeypatch):
    monkeypatch.setattr(goscl, "__version__", "99.0")
    with pytest.raises(WorkerError, match=r"worker tls://127.0.0.1:\d+ has goscl-gui .*this machine has 99.0"):
        build_on(shared_cluster.address)


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_scheduler_is_a_clear_error(listens, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        with pytest.raises(WorkerError, match=r"scheduler at tcp://127.0.0.1:\d+ cannot be used.*dask scheduler"):
            build_on(f"tcp://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize(
    ("cause", "message"), [(socket.gaierror, "host is unknown"), (ConnectionRefusedError, "listens")]
)
def test_the_cause_behind_a_timeout_is_named(cause, message):
    timeout = OSError("Timed out trying to connect")
    timeout.__cause__ = cause()
    assert message in connection_fault("tls://127.0.0.1:8786", timeout)


def test_a_scheduler_without_workers_or_that_is_lost_is_a_clear_error(monkeypatch):
    with closing(LocalCluster()) as empty:
        address = empty.wait_for_address()
        with dask.config.set(empty.client_settings()):
            with monkeypatch.context() as patch, pytest.raises(WorkerError, match="no workers"):
                patch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0.2)
                build_on(address)
            monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 2)
            with pytest.raises(WorkerError, match=r"was lost|cannot be used"):
                build_on(address, progress=lambda done, total: empty.close())


@pytest.mark.parametrize("missing", ["distributed", "cryptography"])
def test_a_missing_extra_is_named(monkeypatch, missing):
    monkeypatch.setattr(build, "find_spec", lambda name: None if name == missing else name)
    with pytest.raises(goscl.GosclError, match=r"pip install .*\[dask\]"):
        build_on(None, backend="dask")
