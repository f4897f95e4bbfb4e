import itertools
import multiprocessing
import os
from contextlib import closing
from multiprocessing import resource_tracker

import psutil
import pytest

from factory.errors import FactoryError
from factory.workers import worker
from factory.workers.pool import in_order, local_pool, ordered_map, worker_count
from tests.pipeline.running import is_gone, python, until
from tests.workers import jobs

FOR_EVER = 3600


def test_results_come_in_the_order_of_the_tasks():
    waits = [0.3, 0, 0.1, 0, 0.02, 0]
    assert list(ordered_map(jobs.echo_after, waits, 3)) == waits


def test_tasks_are_drawn_only_a_little_ahead():
    drawn = itertools.count()
    waits = (0.5 if number == 0 else 0 for number in drawn)
    with closing(ordered_map(jobs.echo_after, waits, 2)) as results:
        next(results)
    assert next(drawn) < 100


def test_a_dead_worker_is_replaced_and_its_task_done_again(tmp_path):
    markers = [tmp_path / name for name in "abc"]
    assert list(ordered_map(jobs.die_once, markers, 2)) == list("abc")


def test_a_task_that_kills_every_worker_is_an_error():
    with pytest.raises(FactoryError, match="in a row died"):
        list(ordered_map(os._exit, [1], 1))


def test_errors_and_messages_reach_the_parent(caplog):
    with pytest.raises(FactoryError, match=r"^too bad"):
        list(ordered_map(jobs.complain, ["too bad"] * 2, 2))
    assert caplog.messages == ["about to complain"]


def test_closing_stops_a_busy_worker():
    results = ordered_map(jobs.pid_after, [0, FOR_EVER], 1)
    process = psutil.Process(next(results))
    results.close()
    assert until(lambda: is_gone(process))


def test_a_busy_worker_does_not_outlive_a_killed_parent():
    program = f"""
from factory.workers.pool import ordered_map
from tests.workers.jobs import pid_after
for pid in ordered_map(pid_after, [0, {FOR_EVER}], 1):
    print(pid, flush=True)
"""
    with python(program) as parent:
        process = psutil.Process(int(parent.stdout.readline()))
    assert until(lambda: is_gone(process))


def test_a_slow_task_does_not_hold_up_another_lane():
    with closing(local_pool(2)) as pool:
        results = in_order(pool, jobs.echo_after, [FOR_EVER, 0.1, 0], lane=lambda wait: wait < 1)
        assert [next(results), next(results)] == [(0.1, 0.1), (0, 0)]


def test_an_unwanted_task_is_not_waited_for():
    with closing(local_pool(2)) as pool:
        results = in_order(pool, jobs.echo_after, [FOR_EVER, 0], wanted=lambda wait: wait == 0)
        assert list(results) == [(0, 0)]


@pytest.mark.parametrize("needed", [0, 1, 2])
def test_no_more_workers_start_than_the_work_needs(needed):
    with closing(local_pool(10)) as pool:
        results = in_order(pool, jobs.pid_after, [0] * 30, needed=lambda: needed)
        assert len({pid for _, pid in results}) <= max(1, needed)
        assert len(multiprocessing.active_children()) == max(1, needed)


@pytest.mark.parametrize(
    ("files", "workers"),
    [
        ({}, 6),
        ({"cpu.max": "max 100000"}, 6),
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "900000 100000"}, 6),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 6),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
    ],
)
def test_the_default_is_a_worker_for_each_core_that_may_be_used(
    tmp_path, monkeypatch, files, workers
):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n", encoding="ascii")
    monkeypatch.setattr("factory.workers.pool._CGROUP", tmp_path)
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: range(6), raising=False)
    assert (worker_count(None), worker_count(10)) == (workers, 10)


@pytest.mark.parametrize("workers", [0, -1, 2.5, "2", 100_000, 10**5000], ids=range(6))
def test_an_absurd_number_of_workers_is_refused(workers):
    with pytest.raises(FactoryError, match=r"^workers: "):
        local_pool(workers)


def test_a_daemon_can_have_workers():
    assert list(ordered_map(jobs.echo_through_a_worker, [0], 1)) == [[0]]  # a worker is a daemon


@pytest.mark.skipif(os.name != "posix", reason="imitates Windows")
def test_a_worker_that_dies_before_taking_its_pipes_is_noticed(monkeypatch):
    """As on Windows, where the parent holds a copy of each end until the child takes it."""
    copies, real_pipe = [], worker._SPAWN.Pipe
    resource_tracker.ensure_running()

    def pipe(duplex):
        ends = real_pipe(duplex)
        copies.extend(os.dup(end.fileno()) for end in ends)
        return ends

    monkeypatch.setattr(worker._SPAWN, "Pipe", pipe)
    monkeypatch.setenv("PYTHONHASHSEED", "not a number")  # so Python cannot start
    with pytest.raises(FactoryError, match="in a row died"):
        list(ordered_map(len, [bytes(1_000_000)], 1))
    for copy in copies:
        os.close(copy)
