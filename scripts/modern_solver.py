"""Count the solutions of modern puzzles beside a peer, one at a time on one core.

PUZZLES has a JSON record to a line, with `size`, `variant`, `puzzle`, `constraints` and `solution`.
The peer is a command that reads those lines and prints, for each, its count up to 2, a solution and
its CPU milliseconds, parted by tabs. Both sides are timed from the text to the answer, and each
puzzle gets its best of a few rounds. Ours start with nothing lowered or built by an earlier round.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import Any

from factory import Puzzle
from factory.engine.solving import solve_all
from factory.propagation import graphs, tables
from factory.puzzle.stack import Puzzles, to_texts

ROUNDS = 3


def our_milliseconds(record: dict[str, Any]) -> float:
    start = time.process_time()
    puzzle = Puzzle(record["puzzle"], record["variant"], constraints=record["constraints"])
    solved = solve_all(Puzzles.of([puzzle]))
    spent = time.process_time() - start
    if solved.counts[0] != 1 or to_texts(solved.first) != [record["solution"]]:
        raise SystemExit(f"wrong answer for {record}")
    return 1000 * spent


def our_round(records: list[dict[str, Any]]) -> list[float]:
    graphs.graph_of.cache_clear()
    tables._lowered.cache_clear()
    return [our_milliseconds(record) for record in records]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--peer", required=True, help="a shell command")
    arguments = parser.parse_args()
    lines = arguments.puzzles.read_text(encoding="utf-8").splitlines()
    records, fed = list(map(json.loads, lines)), "\n".join(lines * ROUNDS)
    printed = subprocess.check_output(arguments.peer, shell=True, input=fed, text=True)
    times = [float(line.split("\t")[2]) for line in printed.splitlines()]
    theirs = [min(times[index :: len(lines)]) for index in range(len(lines))]
    ours = list(map(min, *(our_round(records) for _ in range(ROUNDS))))
    for name, measure in (("median", median), ("total", sum), ("slowest", max)):
        us, them = measure(ours), measure(theirs)
        print(f"{name:8} {us:9.2f} ms, peer {them:9.2f} ms: {them / us:.1f} times as fast")
    print(f"median of the ratios: {median(b / a for a, b in zip(ours, theirs, strict=True)):.1f}")


if __name__ == "__main__":
    main()
