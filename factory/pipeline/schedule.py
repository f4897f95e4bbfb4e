"""Whose batch comes next.

A puzzle that two orders find must go to the same one, whatever the workers do and wherever a run
is restarted. So orders that may meet share a *lane*, in which they take turns in a fixed sequence:
by batch number, so that one which a crash left behind first catches up. An order that joins a
dataset late is spared most of that, or the others would wait for as long as they had already run.

A deep search, as for few clues or on a large grid, takes from milliseconds to seconds a batch, and
in turns with other orders it would starve them or be starved. It also finds puzzles that they do
not reach, so it can have a lane of its own. Lanes share the workers by the time that they take.
"""

import heapq
import math
from collections.abc import Iterator, Sequence

from factory.pipeline.batch import Batch
from factory.pipeline.line import Line

# The seconds that a batch is assumed to take, until one has come back.
_ORDINARY_GUESS = 0.1
_DEEP_GUESS = 5.0
_MOST_CATCHING_UP = 100  # batches


class Lane:
    def __init__(self, lines: list[Line], guess: float) -> None:
        self.lines = lines
        self._guess = guess
        self._issued = 0
        self._finished = 0
        self._seconds = 0.0
        front = max((line.next_number for line in lines if line.active), default=0)
        self._spared = {
            line: max(0, front - line.next_number - _MOST_CATCHING_UP) for line in lines
        }
        self._queue = sorted(map(self._turn, lines))  # a heap, for there may be thousands

    @property
    def active(self) -> bool:
        return self._next_line() is not None

    @property
    def share_taken(self) -> float:
        """The seconds of work that each order has had, counting the batches that are still out."""
        usual = self._seconds / self._finished if self._finished else self._guess
        return self._issued * usual / len(self.lines)

    def issue(self) -> Batch:
        line = self._next_line()
        assert line is not None
        self._issued += 1
        return line.issue()

    def waiting(self) -> Iterator[Line]:
        return (line for _, _, line in self._queue if line.active)

    def record(self, seconds: float) -> None:
        self._finished += 1
        self._seconds += seconds

    def _next_line(self) -> Line | None:
        """The active line whose turn is first. A turn only gets later, so the heap mends lazily."""
        while self._queue:
            line = self._queue[0][-1]
            if not line.active:
                heapq.heappop(self._queue)
            elif self._queue[0] != self._turn(line):
                heapq.heapreplace(self._queue, self._turn(line))
            else:
                return line
        return None

    def _turn(self, line: Line) -> tuple[int, int, Line]:
        """A line's key in the queue, where the lowest goes next."""
        return line.next_number + self._spared[line], line.place, line


def into_lanes(lines: Sequence[Line]) -> list[Lane]:
    """One lane for the ordinary orders, and one for each run of overlapping deep searches."""
    ranges = {line: _clue_span(line) for line in lines if line.deep}
    runs: list[list[Line]] = []
    reach = -math.inf
    for line, (lowest, highest) in sorted(ranges.items(), key=lambda entry: entry[1]):
        if lowest > reach:
            runs.append([])
        runs[-1].append(line)
        reach = max(reach, highest)
    ordinary = Lane([line for line in lines if not line.deep], _ORDINARY_GUESS)
    return [ordinary, *(Lane(run, _DEEP_GUESS) for run in runs)]


def _clue_span(line: Line) -> tuple[int, int]:
    ranges = [wish.clues or (0, wish.variant.cells) for wish in line.wishes]
    return min(lowest for lowest, _ in ranges), max(highest for _, highest in ranges)


def batches(lanes: Sequence[Lane]) -> Iterator[Batch]:
    """Batches for as long as an order is active."""
    while active := [lane for lane in lanes if lane.active]:
        yield min(active, key=lambda lane: lane.share_taken).issue()


def batches_needed(lanes: Sequence[Lane], most: int) -> float:
    """How many more batches the orders seem to need, as far as `most`."""
    needed = 0.0
    for line in (line for lane in lanes for line in lane.waiting()):
        needed += line.batches_needed()
        if needed >= most:
            break
    return needed
