"""Count the solutions of modern puzzles beside a peer, one at a time on one core.

PUZZLES has a JSON record to a line, with `size`, `variant`, `puzzle`, `constraints` and `solution`.
The peer is a command that reads those lines and prints, for each, its count up to 2, a solution and
its CPU milliseconds, parted by tabs. Both sides are timed from the text to the answer, set-up
included, and go through the file a few times in one process.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import Any

import factory
from factory import Puzzle
from factory.engine.solving import solve_all
from factory.propagation import tables
from factory.puzzle.stack import Puzzles, to_texts

ROUNDS = 3
MIRACLE = "." * 38 + "1" + "." * 12 + "2" + "." * 29


def our_milliseconds(record: dict[str, Any]) -> float:
    start = time.process_time()
    puzzle = Puzzle(record["puzzle"], record["variant"], constraints=record["constraints"])
    solved = solve_all(Puzzles.of([puzzle]))
    spent = time.process_time() - start
    if solved.counts[0] != 1 or to_texts(solved.first) != [record["solution"]]:
        raise SystemExit(f"wrong answer for {record}")
    return 1000 * spent


def our_round(records: list[dict[str, Any]]) -> list[float]:
    tables._lowered.cache_clear()
    return [our_milliseconds(record) for record in records]


def compare(title: str, ours: list[float], theirs: list[float]) -> None:
    print(title)
    for name, measure in (("median", median), ("total", sum), ("slowest", max)):
        us, them = measure(ours), measure(theirs)
        print(f"  {name:8} {us:8.2f} ms, peer {them:8.2f} ms: {them / us:.1f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--peer", required=True, help="a shell command")
    arguments = parser.parse_args()
    lines = arguments.puzzles.read_text(encoding="utf-8").splitlines()
    records, fed = list(map(json.loads, lines)), "\n".join(lines * ROUNDS)
    printed = subprocess.check_output(arguments.peer, shell=True, input=fed, text=True)
    times = [float(line.split("\t")[2]) for line in printed.splitlines()]
    theirs = [times[start : start + len(lines)] for start in range(0, len(times), len(lines))]
    factory.solve(Puzzle(MIRACLE, "anti-knight+anti-king+non-consecutive"))  # loads the kernels
    ours = [our_round(records) for _ in range(ROUNDS)]
    compare("First round, in which both build their tables", ours[0], theirs[0])
    compare(f"Best of {ROUNDS} rounds", list(map(min, *ours)), list(map(min, *theirs)))


if __name__ == "__main__":
    main()
