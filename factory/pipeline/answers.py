"""Records in, answers out: what `solve`, `grade`, `explain`, `hint` and `check` find.

The grader is imported only where it is used, because loading it takes longer than most solves.
"""

import itertools
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from factory.engine.general.solver import UNDECIDED
from factory.engine.solving import UNDECIDED_REASON, puzzle_ids, solve_all
from factory.puzzle.kind import Kind
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.scale import TECHNIQUES, level_of
from factory.puzzle.stack import Digits, Puzzles, by_kind, to_texts
from factory.puzzle.step import Facts
from factory.puzzle.variant import BLANK, CLASSIC, Variant
from factory.reading.chunks import Chunks
from factory.reading.clashes import find_clash
from factory.reading.record import Record

Answer = dict[str, Any]  # the keys of `--format jsonl`, with each step as a `Step`
Answers = Generator[Answer, None, None]
Result = TypeVar("Result")

_SOLVED_AT_ONCE = 2000
_MOST_GRADED_AT_ONCE = 500
_TASK_SECONDS = 0.25
_SECONDS_ALONE = 1.0  # about what it costs to start workers, so a shorter job never does
_CELLS_NAMED = 8
_CLASSIC_KIND = Puzzle("", CLASSIC).kind_columns()
_LOWEST_RATING = TECHNIQUES["hidden-single"].lowest


class _Sound(NamedTuple):
    """The puzzles of one kind in a chunk that have one solution each."""

    places: list[int]
    puzzles: Puzzles
    solutions: Digits


def solve_records(records: Iterable[Record], effort: str = "normal") -> Answers:
    for chunk in Chunks(records).each(_SOLVED_AT_ONCE):
        answers, _ = _solve_chunk(chunk, effort)
        yield from map(_with_kind, answers, chunk)


def grade_records(
    records: Iterable[Record], workers: int | None, effort: str = "normal"
) -> Answers:
    with closing(in_chunks(partial(_grade_chunk, effort=effort), records, workers)) as chunks:
        for answers in chunks:
            yield from answers


def in_chunks(
    task: Callable[[list[Record]], Result], records: Iterable[Record], workers: int | None
) -> Generator[Result, None, None]:
    """Do a grader's task in this process at first, and in workers if the job proves long."""
    from factory.workers.pool import ordered_map, worker_count

    source, alone = Chunks(records), worker_count(workers) == 1
    size, seconds, timed = 4, 0.0, False
    while (alone or seconds < _SECONDS_ALONE) and (chunk := source.take(size)):
        started = time.monotonic()
        result = task(chunk)
        took = time.monotonic() - started
        yield result
        seconds += took if timed else 0.0  # the first chunk pays for loading the kernels
        timed = True
        fitting = int(size * _TASK_SECONDS / max(took, 0.001))
        size = max(4, min(fitting, 4 * size, _MOST_GRADED_AT_ONCE))
    if chunk := source.take(size):
        chunks = itertools.chain([chunk], iter(lambda: source.take(size), []))
        yield from ordered_map(task, _warmed(chunks), workers)
    if source.failure:
        raise source.failure


def explain_records(
    records: Iterable[Record],
    language: str = "en",
    effort: str = "normal",
    every_step: bool = False,
) -> Answers:
    """Answers with a `path`. `solved` is false where the path ends at the top of the ladder."""
    from factory.grading.explain import explain_path

    for answer, record, position, name in _named(records, effort):
        if position:
            puzzle = position.puzzle
            path = explain_path(puzzle, answer["solution"], language, effort, every_step=every_step)
            solved = _fills_the_grid(path[-1].facts) if path else BLANK not in puzzle.clues
            rating = max((step.rating for step in path), default=_LOWEST_RATING) if solved else None
            answer.update(solved=solved, path=path, id=name, rating=rating, level=level_of(rating))
        yield _with_kind(answer, record)


def hint_records(
    records: Iterable[Record], language: str = "en", effort: str = "normal"
) -> Answers:
    """Answers with `steps`, `mistakes` or a `reveal`, unless `solved`. None has the solution."""
    from factory.grading.advice import advise

    for answer, record, position, _ in _named(records, effort):
        if position:
            advice = advise(position, answer.pop("solution"), language, effort)
            answer["solved"] = advice.solved
            parts = advice._asdict() | {"steps": advice.steps}
            answer.update((key, value) for key, value in parts.items() if value)
        yield _with_kind(answer, record)


def check_records(records: Iterable[Record], effort: str = "normal") -> Answers:
    """Answers with `spare`, with `candidates` and `add`, or with `conflict`.

    Clues that clash make a record invalid elsewhere. Here they are what a setter asks about.
    """
    from factory.engine.checking import Undecided, check_puzzle

    for record in records:
        (answer,), _ = _solve_chunk([record], effort)
        is_read = record.puzzle and record.reason in (None, find_clash(record.puzzle))
        if record.puzzle and is_read and answer["status"] != "undecided":
            try:
                answer |= check_puzzle(record.puzzle, effort).as_json()
            except Undecided as error:
                known = f"{answer['status']}, but {error}"
                answer = _heading(record) | {"status": "undecided", "reason": known}
        yield _with_kind(answer, record)


def identified(records: Iterable[Record]) -> Iterator[tuple[str, str | None]]:
    """Each record's id and solution, or nothing for one that has not exactly one solution."""
    return ((name, answer.get("solution")) for answer, _, _, name in _named(records, "normal"))


def fault_line(answer: Answer) -> str:
    return f"{answer['source']}, line {answer['line']}: {answer['status']}: {answer['reason']}"


def puzzle_of(answer: Answer) -> Puzzle:
    """That of any answer whose record could be read."""
    return Puzzle.of(*(answer[key] for key in ("puzzle", *Kind._fields)))


def _fills_the_grid(last: Facts) -> bool:
    placed = {claim.cell for claim in last.effects if claim.on}
    return placed == {cell for cell, marks in enumerate(last.before.candidates or ()) if marks}


def _with_kind(answer: Answer, record: Record) -> Answer:
    if puzzle := record.puzzle:
        answer |= _CLASSIC_KIND if puzzle.variant is CLASSIC else puzzle.kind_columns()
    return answer


def _named(
    records: Iterable[Record], effort: str
) -> Iterator[tuple[Answer, Record, Position | None, str]]:
    """Each answer with its record, and for a puzzle with one solution its position and id."""
    for chunk in Chunks(records).each(_MOST_GRADED_AT_ONCE):
        answers, sound = _solve_chunk(chunk, effort)
        names: dict[int, str] = {}
        for places, puzzles, solutions in sound:
            names.update(zip(places, puzzle_ids(puzzles, solutions), strict=True))
        for place, (answer, record) in enumerate(zip(answers, chunk, strict=True)):
            position = record.position if place in names else None
            # A copy, or the chunk would keep alive every path that is added to its answers.
            yield dict(answer), record, position, names.get(place, "")


def _heading(record: Record) -> Answer:
    clues = record.puzzle and record.puzzle.clues
    return {"source": record.source, "line": record.line, "puzzle": clues}


def _solve_chunk(records: Sequence[Record], effort: str) -> tuple[list[Answer], list[_Sound]]:
    answers = list(map(_heading, records))
    puzzles = [it.puzzle for it in records if it.puzzle and not it.reason]
    faulty = [place for place, it in enumerate(records) if it.reason]
    for place in faulty:
        answers[place].update(status="invalid", reason=records[place].reason)
    readable = np.delete(np.arange(len(records)), faulty)
    kinds = by_kind(puzzles)
    return answers, [_solve_kind(stack, readable[at], answers, effort) for at, stack in kinds]


def _solve_kind(
    puzzles: Puzzles, places: NDArray[np.intp], answers: list[Answer], effort: str
) -> _Sound:
    """Fill in the answers at some places, for their puzzles."""
    solved = solve_all(puzzles, effort=effort)
    unique = solved.counts == 1
    sound = _Sound(places[unique].tolist(), puzzles[unique], solved.first[unique])
    for place, solution in zip(sound.places, to_texts(sound.solutions), strict=True):
        answer = answers[place]
        answer["status"], answer["solution"] = "unique", solution
    for place in places[solved.counts == 0]:
        answers[place].update(status="unsolvable", reason="no solution, though no two clues clash")
    for place in places[solved.counts == UNDECIDED]:
        answers[place].update(status="undecided", reason=UNDECIDED_REASON)
    for row in np.flatnonzero(solved.counts > 1):
        two = to_texts(solved.first[row]) + to_texts(solved.second[row])
        answers[places[row]].update(_several(puzzles.variant, *two))
    return sound


def _several(variant: Variant, first: str, second: str) -> Answer:
    cells = [variant.cell_name(cell) for cell, digit in enumerate(first) if digit != second[cell]]
    places = " ".join(cells[:_CELLS_NAMED])
    if len(cells) > _CELLS_NAMED:
        places += f" and {len(cells) - _CELLS_NAMED} more"
    return {
        "status": "multiple",
        "reason": f"several solutions; two of them differ in {places}",
        "solutions": [first, second],
        "differences": cells,
    }


def _grade_chunk(records: Sequence[Record], effort: str) -> list[Answer]:
    answers, sound = _solve_chunk(records, effort)
    for places, puzzles, solutions in sound:
        if places:
            from factory.pipeline.rows import describe

            columns = describe(puzzles, solutions, effort)
            for place, row in zip(places, zip(*columns.values(), strict=True), strict=True):
                del answers[place]["solution"]  # it comes again in the order of the columns
                answers[place].update(zip(columns, row, strict=True))
    return list(map(_with_kind, answers, records))


def _warmed(chunks: Iterable[list[Record]]) -> Iterator[list[Record]]:
    """Each chunk once its kinds' kernels are compiled, so that not every worker has to."""
    from factory.grading.grader import warm_up

    ready: set[Variant] = set()
    for chunk in chunks:
        for variant in {record.puzzle.variant for record in chunk if record.puzzle} - ready:
            warm_up(variant=variant)
            ready.add(variant)
        yield chunk
