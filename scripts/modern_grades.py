"""Grade modern puzzles one at a time, and hold every step against the solution.

Give a file with a JSON record to a line (`variant`, `puzzle`, `constraints`, `solution`), or
`--make N` for puzzles of every rule and of some mixes. Set NUMBA_BOUNDSCHECK=1 to check the
kernels' indexes too.
"""

import argparse
import itertools
import json
import math
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from factory.compiled.records import fields
from factory.compiled.rng import new_stream
from factory.engine.making import make
from factory.grading.board.marks import ON, cell_of, digit_of
from factory.grading.explain import explain_path
from factory.grading.grader import grade_all
from factory.grading.ladder import Climb
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES
from factory.puzzle.stack import Puzzles, to_digits, to_texts
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

MIXES = [
    *("thermo+arrow", "kropki-pairs+whisper", "whisper+renban", "arrow+cages", "killer+thermo"),
    *("anti-knight+sandwich", "x+little-killer", "jigsaw+region-sum", "windoku+xv+between"),
]
ORDERS = [((0.0, math.inf), 16), ((2.4, 4.0), 16), ((0.0, math.inf), 16), ((4.1, 9.5), 2)]
SECONDS = 5.0


def read(path: Path) -> Iterator[tuple[Puzzle, str]]:
    for record in map(json.loads, path.read_text("utf-8").splitlines()):
        puzzle = Puzzle(record["puzzle"], record["variant"], constraints=record["constraints"])
        yield puzzle, record["solution"]


def made(seed: str) -> Iterator[tuple[Puzzle, str]]:
    names = [name for name, rule in RULES.items() if rule.types or rule.ban] + MIXES
    stream = new_stream("modern grades", seed)
    for size, (ratings, tries) in zip(itertools.cycle((9, 9, 6)), itertools.cycle(ORDERS)):
        for name in names:
            fits = all(size in RULES[rule].sizes for rule in name.split("+"))
            batch = make(
                stream, tries, Wish(Variant.of(size if fits else 9, name), ratings=ratings)
            )
            pairs = zip(batch.puzzles, to_texts(batch.solutions), strict=True)
            yield from itertools.compress(pairs, batch.grades)  # the rest are failed drafts


def false_steps(puzzle: Puzzle, solution: str) -> int:
    digits, count = to_digits([solution], puzzle.variant), 0
    for _, hints in Climb(Puzzles.of([puzzle]), digits).each_step():
        hint = fields(hints)[0]
        claims = hint["effects"][: hint["count"]].tolist()
        count += any((digits[0, cell_of(it)] == digit_of(it) + 1) != it & ON for it in claims)
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("puzzles", type=Path, nargs="?")
    source.add_argument("--make", type=int, metavar="N")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--explain", type=int, default=0, metavar="K", help="word every Kth path")
    args = parser.parse_args()
    puzzles = read(args.puzzles) if args.puzzles else itertools.islice(made(args.seed), args.make)
    seconds, hardest, in_time, false = [], Counter[str](), 0, 0
    for number, (puzzle, solution) in enumerate(puzzles):
        false += false_steps(puzzle, solution)  # which also loads the kernels
        start = time.process_time()
        (grade,) = grade_all(Puzzles.of([puzzle]), to_digits([solution], puzzle.variant))
        seconds.append(time.process_time() - start)
        assert grade is not None
        hardest[grade.hardest] += 1
        in_time += grade.rating is not None and seconds[-1] <= SECONDS
        if args.explain and number % args.explain == 0:
            explain_path(puzzle, solution)
        if len(seconds) % 1000 == 0:
            print(f"{len(seconds):,} so far, {false} false steps", file=sys.stderr, flush=True)
    print(f"{in_time} of {len(seconds)} rated within {SECONDS:g} s; {false} false steps")
    print(f"Median {1000 * median(seconds):.1f} ms, slowest {max(seconds):.1f} s")
    print(", ".join(f"{name} {count}" for name, count in hardest.most_common()))
    raise SystemExit(false > 0)


if __name__ == "__main__":
    main()
