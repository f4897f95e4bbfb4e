"""A batch of an order: what a worker is asked, and what it does.

The functions import the kernels when they are called, so that the parent can name them without
loading Numba. A batch holds plain values, so that a worker need not load pydantic.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

from factory.dataset.columns import COLUMN_TYPES, Columns
from factory.dataset.packing import PackedRows, pack_rows
from factory.puzzle.wish import Wish


class Job(NamedTuple):
    wish: Wish
    attempts: int


class Batch(NamedTuple):
    """A worker's task for an order. Its rows depend on these fields alone."""

    seed: int
    order: str
    number: int
    jobs: tuple[Job, ...]  # several if the order can be met in several ways


class Output(NamedTuple):
    rows: PackedRows
    attempts: int
    seconds: float


def make_batch(batch: Batch) -> Output:
    """Make a batch's puzzles, and describe those whose grade is right."""
    started = time.monotonic()
    made = [_rows_of(job, batch) for job in batch.jobs]
    rows = made[0] if len(made) == 1 else _in_turns(made, most=batch.number + 1)
    attempts = sum(job.attempts for job in batch.jobs)
    return Output(pack_rows(rows), attempts, time.monotonic() - started)


def _rows_of(job: Job, batch: Batch) -> Columns:
    from factory.compiled.rng import new_stream
    from factory.engine.making import make
    from factory.pipeline.rows import describe_graded

    stream = new_stream(batch.seed, batch.number, batch.order, repr(job.wish))
    columns = describe_graded(make(stream, job.attempts, job.wish), job.wish)
    count = len(columns["id"])
    return columns | {"order": [batch.order] * count, "batch": [batch.number] * count}


def _in_turns(made: Sequence[Columns], most: int) -> Columns:
    """A row of each job, then a second of each, and so on, but no more than `most` of any.

    That limit grows from batch to batch, so that the wish which is easiest to meet does not fill a
    small order by itself.
    """
    counts = [min(len(rows["id"]), most) for rows in made]
    turns = sorted((row, job) for job, count in enumerate(counts) for row in range(count))
    return {name: [made[job][name][row] for row, job in turns] for name in COLUMN_TYPES}
