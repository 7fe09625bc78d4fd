import psutil
import pytest

from goscl_gui.building import progress
from goscl_gui.building.lattice_size import default_memory


def test_a_time_left_that_proves_far_too_low_is_withheld(monkeypatch):
    now, seen = 0, []
    monkeypatch.setattr(progress, "monotonic", lambda: now)
    reporter = progress.Reporter(seen.append)
    for now, fraction in ((2, 0.5), (100, 0.6), (198, 0.99)):  # noqa: B007
        reporter.report("Building", 1, 2, fraction)
    assert [state.seconds_left for state in seen] == [pytest.approx(2.4), None, pytest.approx(2.4)]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_AS"), reason="the system has no cap on the address space")
def test_a_build_stays_under_the_cap_on_the_address_space(monkeypatch):
    cap = psutil.Process().memory_info().vms + 200_000_000
    monkeypatch.setattr(psutil.Process, "rlimit", lambda *arguments: (cap, cap))
    assert 50_000_000 < default_memory() < 150_000_000
