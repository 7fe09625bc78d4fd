"""The calling thread and its helpers, sharing tasks that make further tasks."""

import os
import threading

import pytest

from goscl_gui.building.workers import crew
from goscl_gui.building.workers.crew import Crew
from goscl_gui.cancellation import cancelled_by, checkpoint


@pytest.fixture(autouse=True)
def idle_machine(monkeypatch):
    monkeypatch.setattr(crew, "_idle_cores", lambda: 1000)


def allowed_cores():
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None


def crew_for(waiting, run, finish=lambda task, result: None):
    return Crew(lambda: waiting.pop() if waiting else None, run, finish)


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_every_task_is_done_once_and_the_caller_is_left_as_it_was(threads):
    waiting = [1]
    done = []

    def finish(task, children):
        done.append(task)
        waiting.extend(child for child in children if child < 200)

    cores = allowed_cores()
    crew_for(waiting, lambda task: (2 * task, 2 * task + 1), finish).work(threads)
    assert sorted(done) == list(range(1, 200))
    assert allowed_cores() == cores
    assert "goscl-helper" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize("caller_fails", [True, False])
def test_an_error_on_either_side_is_raised_and_starts_no_further_task(caller_fails):
    caller = threading.current_thread()
    both_began = threading.Barrier(2)
    waiting = [3, 2, 1]

    def run(task):
        both_began.wait()
        if (threading.current_thread() is caller) == caller_fails:
            raise ZeroDivisionError
        while True:
            checkpoint()

    cores = allowed_cores()
    with pytest.raises(ZeroDivisionError):
        crew_for(waiting, run).work(2)
    assert waiting == [3]
    assert allowed_cores() == cores


def test_cancelling_the_caller_ends_endless_work():
    done = []

    def check():
        if len(done) > 10:
            raise KeyboardInterrupt

    with cancelled_by(check), pytest.raises(KeyboardInterrupt):
        Crew(lambda: 1, str, lambda task, result: done.append(result)).work(2)


@pytest.mark.skipif(len(allowed_cores() or ()) < 2, reason="threads cannot be given cores of their own")
@pytest.mark.parametrize("idle", [0, 1])
def test_threads_get_cores_of_their_own_unless_the_machine_is_busy(idle, monkeypatch):
    monkeypatch.setattr(crew, "_idle_cores", lambda: idle)
    both_began = threading.Barrier(2)
    shares = []

    def run(task):
        both_began.wait()
        return allowed_cores()

    crew_for([1, 2], run, lambda task, cores: shares.append(cores)).work(2)
    assert set.union(*shares) == allowed_cores()
    assert set.intersection(*shares) == (set() if idle else allowed_cores())
