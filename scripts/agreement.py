"""Measure how often the grader agrees with Sudoku Explainer's recorded output.

A `.tsv` file has the columns `puzzle` and `rating`, and perhaps `size`, `variant`, `regions`,
`pearl` and `diamond`. Each line of a `.jsonl` file has those and `steps`, a list of
[rating, name, effect].
"""

import argparse
import csv
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from factory.engine.solving import solve_all
from factory.grading.explain import explain_path
from factory.grading.grader import Grade, grade_all
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.stack import Puzzles, to_texts
from factory.puzzle.step import Step

BANDS = ((1.0, 8.9), (9.0, 9.9), (10.0, 10.5), (10.6, 10.9), (11.0, 20.0))


class Trial(NamedTuple):
    record: dict[str, Any]
    theirs: float
    grade: Grade
    seconds: float
    same_path: bool | None


def read(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8", newline="") as lines:
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in lines]
        return list(csv.DictReader(lines, delimiter="\t"))


def as_recorded(step: Step) -> set[str]:
    """The record of a step that places a digit has none of its removals."""
    sign, effects = ("=", step.placements) if step.placements else ("-", step.removals)
    return {f"{effect['cell']}{sign}{effect['digit']}" for effect in effects}


def try_one(puzzle: Puzzle, record: dict[str, Any], effort: str) -> Trial:
    stack = Puzzles.of([puzzle])
    solved = solve_all(stack)
    if solved.counts[0] != 1:
        raise SystemExit(f"{puzzle.clues} has not exactly one solution")
    started = time.process_time()
    (grade,) = grade_all(stack, solved.first, effort=effort)
    seconds, same_path = time.process_time() - started, None
    assert grade is not None
    if "steps" in record:
        ours = [
            (step.rating, as_recorded(step))
            for step in explain_path(
                puzzle, to_texts(solved.first)[0], effort=effort, every_step=True
            )
        ]
        same_path = ours == [(rating, {*effect.split()}) for rating, _, effect in record["steps"]]
    return Trial(record, float(record["rating"]), grade, seconds, same_path)


def share(what: str, matches: Iterable[bool]) -> None:
    if found := list(matches):
        print(f"    {what}: {sum(found):,} of {len(found):,}")


def report(trials: list[Trial]) -> None:
    for lowest, highest in BANDS:
        if band := [trial for trial in trials if lowest <= trial.theirs <= highest]:
            seconds = statistics.median(trial.seconds for trial in band)
            print(f"  rated {lowest} to {highest}, in a median of {seconds:.3f} s")
            gaps = [abs((trial.grade.rating or 0) - trial.theirs) for trial in band]
            share("equal", (gap == 0 for gap in gaps))
            share("within 0.2", (gap < 0.25 for gap in gaps if any(gaps)))
            share("whole paths", (t.same_path for t in band if t.same_path is not None))
            for key in ("pearl", "diamond"):
                pairs = [(getattr(t.grade, key), float(t.record.get(key, 9))) for t in band]
                share(f"{key} under 9.0", (ours == theirs for ours, theirs in pairs if theirs < 9))
    for record, theirs, grade, _, _ in trials:
        if grade.rating != theirs:
            print(f"  {record['puzzle']} is {theirs}, graded {grade.rating}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--effort", choices=["normal", "full"], default="normal")
    options = parser.parse_args()
    for path in options.files:
        trials = defaultdict(list)
        for record in read(path):
            kind = int(record.get("size", 9)), record.get("variant", "classic")
            puzzle = Puzzle.of(record["puzzle"], *kind, record.get("regions"))
            trials[puzzle.variant].append(try_one(puzzle, record, options.effort))
        for variant, of_a_kind in trials.items():
            print(f"{path.name}: {variant}")
            report(of_a_kind)


if __name__ == "__main__":
    main()
