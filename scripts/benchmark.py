"""Measure Sudoku Factory beside its peers, on one core, and print each ratio.

qqwing and sgt-solo are used if they are installed; tdoku, skfr and an earlier release if their
paths are given. Run it on an idle machine. Each figure is the best of rounds in which we and the
peers take turns, since a disturbance can only slow a round.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import peers
from peers import Measure, rate_of

from factory.compiled.rng import new_stream
from factory.engine.classic.maker import make_puzzles
from factory.engine.classic.solver import solve_all
from factory.grading.explain import explain_path
from factory.grading.grader import grade_all
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.stack import Puzzles, to_digits, to_texts

VARIANTS = [  # our level, size, variant and count; then Solo's nearest kind, and its count
    ("hard", 9, "x", 10_000, "3x3xdi", 500),
    ("hard", 9, "jigsaw", 3000, "9jdi", 200),
    ("hard", 12, "classic", 3000, "3x4di", 150),
    ("hard", 16, "classic", 1000, "4x4di", 40),
    ("easy", 9, "x", 50_000, "3x3x", 4000),
    ("easy", 9, "jigsaw", 5000, "9j", 250),
    ("easy", 12, "classic", 15_000, "3x4", 800),
    ("easy", 16, "classic", 5000, "4x4", 300),
    ("easy", 25, "classic", 500, "5x5", 3),
    ("hard", 9, "killer", 2000, "3x3kdi", 150),
    ("hard", 9, "samurai", 300, None, 0),
]


class Contest(NamedTuple):
    work: str
    ours: partial[float]  # of a function here, which an earlier release has too
    theirs: dict[str, Measure | None]  # None for a peer that was not found


def fill_and_thin(symmetry: str) -> float:
    stream = new_stream(os.urandom(8).hex())
    return rate_of(40_000, lambda: make_puzzles(stream, 40_000, symmetry, None))


def grade(puzzles: list[str]) -> float:
    """Everything that a grade needs is timed: the solution, the rating, depth and minutes."""
    digits = to_digits(puzzles)
    return rate_of(
        len(puzzles), lambda: grade_all(Puzzles.with_clues(digits), solve_all(digits).first)
    )


def generate(count: int, *flags: str) -> float:
    """The whole process, from its start to the dataset on disk."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "factory", "generate", "--out", f"{folder}/puzzles"]
        command += ["--workers", "1", "--count", str(count), *flags]
        return rate_of(count, lambda: subprocess.run(command, check=True, capture_output=True))


def explain(puzzles: list[str]) -> float:
    digits = to_digits(puzzles)
    pairs = list(zip(map(Puzzle, puzzles), to_texts(solve_all(digits).first), strict=True))
    return rate_of(len(puzzles), lambda: sum(len(explain_path(*pair)) for pair in pairs))


def classic_contests(tdoku: Path | None, skfr: Path | None) -> list[Contest]:
    found = [
        Contest(
            f"Fill and thin, {symmetry}",
            partial(fill_and_thin, symmetry),
            {
                "tdoku loop": peers.tdoku_loop(tdoku, symmetry),
                "qqwing": peers.qqwing("--symmetry", symmetry),
            },
        )
        for symmetry in ("none", "rotate180")
    ]
    if puzzles := peers.qqwing_puzzles(3000):
        found += [
            Contest("Grade", partial(grade, puzzles), {"skfr": peers.skfr(skfr, puzzles)}),
            Contest("Explain", partial(explain, puzzles), {"our grade": partial(grade, puzzles)}),
        ]
    return [
        *found,
        Contest(
            "generate 50000",
            partial(generate, 50_000),
            {"qqwing --stats": peers.qqwing("--stats", "--symmetry", "rotate180")},
        ),
        Contest(
            "generate 5000 hard",
            partial(generate, 5000, "--level", "hard"),
            {"sgt-solo 3x3di": peers.solo("3x3di", 200)},
        ),
    ]


def variant_contests() -> list[Contest]:
    return [
        Contest(
            f"generate {count} {level} {size}x{size} {variant}",
            partial(generate, count, "--level", level, "--size", str(size), "--variant", variant),
            {f"sgt-solo {kind}": peers.solo(kind, theirs)} if kind else {},
        )
        for level, size, variant, count, kind, theirs in VARIANTS
    ]


def report(contest: Contest, release: Path | None, rounds: int) -> None:
    if earlier := peers.release(release, contest.ours.func.__name__, *contest.ours.args):
        contest.theirs["release"] = earlier
    rivals = {name: measure for name, measure in contest.theirs.items() if measure}
    contest.ours()  # compile, and load the cache
    measures: list[Measure] = [contest.ours, *rivals.values()]
    turns = [[measure() for measure in measures] for _ in range(rounds)]
    ours, *theirs = map(max, zip(*turns, strict=True))
    rates = dict(zip(rivals, theirs, strict=True))
    for name in contest.theirs or [""]:
        rate = rates.get(name)
        beside = f"{rate:>9,.1f} {ours / rate:>7.2f}" if rate else "not found" * bool(name)
        print(f"{contest.work:<36}{ours:>9,.0f}  {name:<22}{beside}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tdoku", type=Path, help="tdoku's shared library")
    parser.add_argument("--skfr", type=Path, help="the skfr program")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release")
    parser.add_argument("--only", default="", help="a pattern for the rows, such as Fill|killer")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for path in (options.tdoku, options.skfr):
        if path and not path.is_file():
            parser.error(f"no such file: {path}")
    if hasattr(os, "sched_setaffinity"):  # child processes inherit it
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"{'Puzzles a second':<36}{'Ours':>9}  {'Peer':<22}{'Theirs':>9} {'Ratio':>7}")
    for contest in classic_contests(options.tdoku, options.skfr) + variant_contests():
        if re.search(options.only, contest.work):
            report(contest, options.release, options.rounds)


if __name__ == "__main__":
    main()
