"""The puzzles that an export, a run of dailies or a book must leave out."""

import itertools
from collections.abc import Iterable, Iterator

from factory.engine.general.solver import UNDECIDED
from factory.engine.solving import puzzle_ids, solve_all
from factory.errors import FactoryError
from factory.pipeline.sources import Source
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.stack import by_kind
from factory.reading.reader import read_records

_PUZZLES_AT_ONCE = 4096


def excluded_ids(lists: Iterable[Source]) -> set[str]:
    """The ids of the puzzles in files or lists, worked out afresh so that no disguise passes."""
    ids: set[str] = set()
    puzzles = itertools.chain.from_iterable(map(_puzzles_in, lists))
    while some := list(itertools.islice(puzzles, _PUZZLES_AT_ONCE)):
        for _, stack in by_kind(some):
            solved = solve_all(stack)
            if UNDECIDED in solved.counts:
                raise FactoryError(f"a {stack.variant} puzzle to exclude is too hard to identify")
            unique = solved.counts == 1  # no dataset holds any other
            ids.update(puzzle_ids(stack[unique], solved.first[unique]))
    return ids


def _puzzles_in(source: Source) -> Iterator[Puzzle]:
    """A record that cannot be read is refused, since its puzzle could then be printed twice."""
    for record in read_records(source):
        if record.reason or record.puzzle is None:
            raise FactoryError(f"{record.place}: {record.reason}")
        yield record.puzzle
