"""What workers do for `import` and `verify`. Like a batch, these load the kernels when called."""

import time
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from factory.dataset.columns import COLUMN_TYPES, Columns
from factory.dataset.packing import PackedRows, pack_rows
from factory.puzzle.puzzle import Puzzle

if TYPE_CHECKING:
    from factory.pipeline.checks import Findings


class Consignment(NamedTuple):
    puzzles: list[Puzzle]
    orders: list[str]  # what each is to have in the column `order`
    effort: str


class Graded(NamedTuple):
    solutions: list[int]  # for each puzzle: 0, 1, 2 for several, or -1 if undecided
    rows: PackedRows  # of those with one, in their order
    seconds: float


def grade_imports(task: Consignment) -> Graded:
    """Solve and describe puzzles of any kinds."""
    from factory.engine.solving import solve_all
    from factory.pipeline.rows import describe
    from factory.puzzle.stack import by_kind

    started = time.monotonic()
    counts: dict[int, int] = {}
    sound: list[int] = []
    rows: Columns = {name: [] for name in COLUMN_TYPES}
    for places, stack in by_kind(task.puzzles):
        solved = solve_all(stack, effort=task.effort)
        unique = solved.counts == 1
        counts.update(zip(places, solved.counts.tolist(), strict=True))
        sound += compress(places, unique)
        for name, values in describe(stack[unique], solved.first[unique], task.effort).items():
            rows[name] += values
    rows |= {"order": [task.orders[place] for place in sound], "batch": [0] * len(sound)}
    turns = sorted(range(len(sound)), key=sound.__getitem__)
    in_order = pack_rows({name: [column[at] for at in turns] for name, column in rows.items()})
    return Graded([counts[place] for place in sorted(counts)], in_order, time.monotonic() - started)


class Sample(NamedTuple):
    """A stretch of a file's rows, and what its footer says of them."""

    path: Path
    first_row: int
    columns: Columns
    orders: frozenset[str]  # those that the rows may name
    made_to_order: bool
    old_rows: int  # so many at the start may lack a pearl and a diamond
    regrade: bool


def check_sample(sample: Sample) -> "Findings":
    from factory.pipeline.checks import check_rows

    return check_rows(sample)
