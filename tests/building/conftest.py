from contextlib import closing

import dask
import pytest

import goscl_gui as goscl
from goscl_gui.building.progress import Reporter
from goscl_gui.building.workers import cluster
from goscl_gui.building.workers.local_cluster import LocalCluster
from goscl_gui.building.workers.processes import Processes
from tests.oracle import random_matrix


@pytest.fixture(scope="session")
def running_cluster():
    with closing(LocalCluster()) as started:
        started.wait_for_address()
        started.add_worker()
        yield started


@pytest.fixture
def shared_cluster(running_cluster):
    """A tls:// cluster that builds take for somebody else's, with Dask configured to be let in."""
    with dask.config.set(running_cluster.client_settings()):
        yield running_cluster


@pytest.fixture(autouse=True)
def patience_for_a_busy_machine(monkeypatch):
    for limit in ("SECONDS_TO_CONNECT", "SECONDS_WITHOUT_WORKERS", "SECONDS_TO_LEAVE"):
        monkeypatch.setattr(cluster, limit, 600)


@pytest.fixture
def many_tasks(monkeypatch):
    monkeypatch.setattr(Reporter, "due", True)
    for backend in (Processes, cluster.Cluster):
        monkeypatch.setattr(backend, "task_cycles", 3_000_000)
    return goscl.Context.from_array(random_matrix(150, 20, 0.45))
