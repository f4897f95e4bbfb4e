"""The census of all minimal puzzles: replicates from the workers, taken in turn."""

import itertools
import math
import operator
import secrets
from contextlib import closing
from time import monotonic
from typing import Any, NamedTuple

from factory.errors import FactoryError
from factory.puzzle.variant import CLASSIC, Variant
from factory.settings import parse_duration
from factory.stats.replicate import Task, check_kind, first_replicate, run_replicate
from factory.stats.tally import Tally
from factory.workers.interrupts import Interrupts
from factory.workers.pool import in_order, local_pool
from factory.workers.progress import Gauge, showing

_USUAL_TIME = "2m"
_FEWEST = 10  # replicates, even if the time is up: fewer say too little about the error


class Request(NamedTuple):
    """The census ends at whichever of its two limits comes first."""

    seed: int
    variant: Variant = CLASSIC
    ratings: bool = False
    seconds: float = math.inf
    replicates: int | None = None

    @classmethod
    def of(
        cls,
        *,
        time: str | float | None,
        replicates: int | None,
        seed: int | None,
        size: int,
        variant: str,
        ratings: bool,
    ) -> "Request":
        """From the command's flags."""
        kind = Variant.of(size, variant)
        check_kind(kind)
        if replicates is not None and not 0 < _whole("replicates", replicates) < 10**12:
            raise FactoryError("replicates: give a number from 1 up to a million million")
        if time is None and replicates is None:
            time = _USUAL_TIME
        seconds = math.inf if time is None else parse_duration(time)
        seed = secrets.randbelow(10**9) if seed is None else _whole("seed", seed)
        return cls(seed, kind, bool(ratings), seconds, replicates)


def _whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise FactoryError(f"{name}: {value!r} is not a whole number") from None


class Census(NamedTuple):
    request: Request
    seconds: float
    tally: Tally
    interrupted: bool

    @property
    def complete(self) -> bool:
        return self.tally.replicates >= (self.request.replicates or 0)


def run_census(request: Request, workers: int | None = None, progress: bool = True) -> Census:
    """Pool replicates until there are enough or Ctrl-C comes. Compiling is not counted as time.

    Replicates are taken in order, so slow ones are not left out, and the result depends only on
    the seed and on how many there were.
    """
    numbers = range(request.replicates) if request.replicates else itertools.count()
    tasks = (Task(request.seed, number, request.variant, request.ratings) for number in numbers)
    tally, interrupted = Tally(), False
    with Interrupts() as interrupts, closing(local_pool(workers)) as pool:
        # The first goes alone, so that one worker compiles the kernels for all.
        for _, replicate in in_order(pool, first_replicate, [next(tasks)], tick=interrupts.check):
            tally.add(replicate)
        started = monotonic()
        deadline = started + request.seconds
        try:
            with showing(lambda: [_gauge(request, tally)], deadline, progress) as refresh:
                for _, replicate in in_order(pool, run_replicate, tasks, tick=interrupts.check):
                    tally.add(replicate)
                    refresh()
                    if monotonic() >= deadline and tally.replicates >= _FEWEST:
                        break
        except KeyboardInterrupt:
            interrupted = True
        return Census(request, monotonic() - started, tally, interrupted)


def _gauge(request: Request, tally: Tally) -> Gauge:
    mean = tally.mean_clues()
    note = f"mean clues {mean.value:.3f}" if mean else ""
    note += f" (standard error {mean.stderr:.3f})" if mean and mean.stderr else ""
    return Gauge("census", tally.replicates, request.replicates, tally.replicates - 1, note)
