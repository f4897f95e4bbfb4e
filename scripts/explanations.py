"""Measure how much pruning shortens paths, how long `check` takes, and the memory for traces."""

import argparse
import random
import resource
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import factory
from factory import Puzzle
from factory.puzzle.variant import BLANK

KINDS = {"classic": 200, "x": 20, "jigsaw": 20, "killer": 20, "thermo": 20, "arrow": 20}
KINDS |= {"kropki": 20, "anti-knight": 20, "whisper+renban": 20, "sandwich": 20}
CHECKED = 10  # of each kind


def hard_puzzles(kind: str) -> list[Puzzle]:
    made = factory.make(KINDS[kind], variant=kind, level="hard", seed=1)
    return [Puzzle(row) for _, row in made.iterrows()]


def removals(puzzles: list[Puzzle], every_step: bool) -> int:
    paths = (factory.explain(puzzle, every_step=every_step) for puzzle in puzzles)
    return sum(not step.placements for path in paths for step in path)


def drafts(puzzle: Puzzle, chance: random.Random) -> Iterator[Puzzle]:
    """The puzzle, then without three givens and two constraints, then with a wrong given.

    The wrong one sees no digit like it, since that clash would be found at once.
    """
    clues, kind, layout = puzzle.clues, puzzle.variant, puzzle.layout
    yield puzzle
    gone = [cell for cell, clue in enumerate(clues) if clue != BLANK][:3]
    fewer = "".join(BLANK if cell in gone else clue for cell, clue in enumerate(clues))
    looser = layout if kind.bans else layout._replace(constraints=layout.constraints[2:])
    yield Puzzle(fewer, kind, looser)
    solution, peers = factory.solve(puzzle), puzzle.board.peers
    cell, wrong = chance.choice(
        [
            (cell, symbol)
            for cell, clue in enumerate(clues)
            for symbol in kind.symbols
            if clue == BLANK and symbol not in (solution[cell], *(clues[it] for it in peers[cell]))
        ]
    )
    yield Puzzle(clues[:cell] + wrong + clues[cell + 1 :], kind, layout)


def check_seconds(puzzles: list[Puzzle]) -> str:
    chance, seconds, undecided = random.Random(1), list[float](), 0
    for draft in (draft for puzzle in puzzles for draft in drafts(puzzle, chance)):
        if not seconds:
            factory.check(draft)  # which loads the kernels
        start = time.process_time()
        try:
            factory.check(draft)
        except factory.FactoryError:
            undecided += 1
        seconds.append(time.process_time() - start)
    ninth = quantiles(seconds, n=10)[-1]
    times = f"median {median(seconds):.2f} s, 90% {ninth:.2f} s, most {max(seconds):.2f} s"
    return f"{len(seconds)} checks: {times}, {undecided} undecided"


def measure_traces(count: int, workers: int) -> None:
    """The peak is this process's, which with one worker does everything."""

    def noting(puzzles: list[str]) -> Iterator[str]:
        for number, puzzle in enumerate(puzzles, 1):
            if number % (count // 10) == 0:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
                print(f"{number:9,} puzzles read: peak {peak} MB", flush=True)
            yield puzzle

    with tempfile.TemporaryDirectory() as folder:
        made = factory.generate(count=count, seed=1, out=Path(folder, "data"), workers=workers)
        puzzles = list(factory.load(made.folder, ["puzzle"]).puzzle)
        out, start, busy = Path(folder, "steps.parquet"), time.monotonic(), time.process_time()
        steps = factory.explain_all(noting(puzzles), out=out, workers=workers).steps
        seconds = f"{time.monotonic() - start:.0f} s ({time.process_time() - busy:.0f} s here)"
        print(f"{steps:,} steps in {seconds}, and {out.stat().st_size / 1e6:.0f} MB on disk")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="*", default=[], choices=KINDS, help="by default all")
    parser.add_argument("--published", type=Path, help="time `check` on this file's puzzles")
    parser.add_argument("--traces", type=int, help="write the traces of so many puzzles")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.traces:
        measure_traces(arguments.traces, arguments.workers)
    elif arguments.published:
        print(check_seconds(factory.read_puzzles(arguments.published)))
    else:
        for kind in arguments.kinds or KINDS:
            puzzles = hard_puzzles(kind)
            pruning = f"removals: {removals(puzzles, True):5,} to {removals(puzzles, False):5,}"
            print(f"{kind:15} {pruning}; {check_seconds(puzzles[:CHECKED])}", flush=True)


if __name__ == "__main__":
    main()
