"""Spreading tasks over workers, and taking the results in the order of the tasks."""

import math
import os
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Hashable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from functools import cache
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any, Protocol, TypeVar

from factory.errors import FactoryError
from factory.workers.interrupts import staying_awake
from factory.workers.processes import Processes

Task = TypeVar("Task")
Result = TypeVar("Result")

TICK_SECONDS = 0.1
_MOST_WAITING = 48  # finished results that may wait, beyond two a worker, behind a slow task
_MOST_WORKERS = 64  # or four a core, if that is more: beyond it they only fill the memory
_CGROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])  # version 2, and 1


class Pool(Protocol):
    """Workers, here or on a cluster. A task whose worker dies is done again."""

    @property
    def size(self) -> int: ...
    def submit(self, function: Callable[[Any], Any], task: Any) -> Future[Any]: ...
    def close(self) -> None: ...


class Inline:
    """A pool with no workers: a task is done in this process, once its result is asked for."""

    size = 1

    def submit(self, function: Callable[[Any], Any], task: Any) -> Future[Any]:
        return _Deferred(lambda: function(task))

    def close(self) -> None:
        pass


class _Deferred(Future[Any]):
    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__()
        self.set_result(cache(work))

    def result(self, timeout: float | None = None) -> Any:
        return super().result()()


def worker_count(workers: int | None) -> int:
    """The number asked for, once checked; by default one for each core that may be used."""
    if workers is None:
        return _usable_cores()
    if not isinstance(workers, Integral) or workers < 1:
        raise FactoryError(f"workers: {workers!r} is not a whole number from 1 up")
    if workers > _MOST_WORKERS and workers > (most := max(_MOST_WORKERS, 4 * _usable_cores())):
        raise FactoryError(f"workers: at most {most} here, and more than one a core is no faster")
    return int(workers)


def _usable_cores() -> int:
    """The cores that this process may run on, or fewer under a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # no such file, or the word for no quota
            quota, period = " ".join((_CGROUP / name).read_text("ascii") for name in names).split()
            if int(quota) > 0:
                return min(cores or 1, math.ceil(int(quota) / int(period)))
    return cores or 1


def local_pool(workers: int | None) -> Pool:
    """Worker processes on this machine, each started only when there is a task for it."""
    return Processes(worker_count(workers))


def ordered_map(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int | None
) -> Generator[Result, None, None]:
    """`map` in worker processes, which stop at once when the generator is closed.

    The function must be importable by its module's name, so it cannot live in `__main__`.
    """
    with closing(local_pool(workers)) as pool:
        for _, result in in_order(pool, function, tasks):
            yield result


def in_order(
    pool: Pool,
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    tick: Callable[[], object] = lambda: None,
    wanted: Callable[[Task], bool] = lambda task: True,
    lane: Callable[[Task], Hashable] = lambda task: None,
    needed: Callable[[], float] = lambda: math.inf,
) -> Generator[tuple[Task, Result], None, None]:
    """Each task with its result. Tasks are drawn only a little ahead of the results.

    `tick` is called several times a second, however slow the tasks. A task that is no longer
    `wanted` when its turn comes is passed over without waiting for it. Tasks keep their order
    within a `lane`, and do not wait for those of another. No more are under way than seem to be
    `needed` to finish the job, so that a small one does not start every worker.
    """
    supply = iter(tasks)
    lanes: defaultdict[Hashable, deque[tuple[Task, Future[Result]]]] = defaultdict(deque)
    with staying_awake():
        while True:
            tick()
            busy = [future for line in lanes.values() for _, future in line if not future.done()]
            room = 4 * pool.size + _MOST_WAITING - sum(map(len, lanes.values()))
            # Two tasks a worker: one in hand, and one to go on with while the caller is busy.
            enough = math.ceil(max(1, min(2 * pool.size, needed())))
            for task in islice(supply, max(0, min(enough - len(busy), room))):
                busy.append(pool.submit(function, task))
                lanes[lane(task)].append((task, busy[-1]))
            if not any(lanes.values()):
                return
            waiting = True
            for line in filter(None, lanes.values()):
                task, future = line[0]
                if not wanted(task):
                    waiting = False
                    line.popleft()
                    future.cancel()
                elif future.done():
                    waiting = False
                    line.popleft()
                    yield task, future.result()
            if waiting:
                wait(busy, TICK_SECONDS, FIRST_COMPLETED)
