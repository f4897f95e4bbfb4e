"""Measure how fast each modern rule is made on one core, beside pencilmark if its Python is given.

A rate counts distinct puzzles, graded and named, for each second of processor time. A dash is an
order that is refused. With the defaults, and then with `--modern-look`, it checks the targets.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterator

from factory.compiled.rng import new_stream
from factory.engine import making
from factory.errors import FactoryError
from factory.pipeline.order import Order
from factory.pipeline.rows import describe_graded
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

MODERN = [name for name in RULES if Variant.of(9, name).is_modern or name == "disjoint"]
WITHOUT_GIVENS = "thermo arrow kropki greater-than cages region-sum kropki-pairs+whisper"
TARGETS = {"easy": 50, "medium": 50, "hard": 10, "any": 10 / 120}  # the last with no givens

_PENCILMARK_KINDS = {name: name for name in ("thermo", "arrow", "whisper", "renban", "between")} | {
    "cages": "cage",
    "kropki-pairs": "kropki",
    "xv-pairs": "xv",
    "even-odd": "parity",
}
_PENCILMARK = """
import json, sys, time
from pencilmark.gen import GenerationFailed, generate
started, made = time.process_time(), 1
try:
    generate(json.loads(sys.argv[1]))
except GenerationFailed:
    made = 0
print(made / (time.process_time() - started))
"""


def wish_for(variant: str, size: int, level: str, **more: object) -> Wish | None:
    """None if the order is refused."""
    keys = {"variant": variant, "size": size} | ({} if level == "any" else {"level": level}) | more
    try:
        (wish,) = Order.parse(keys).wishes()
    except FactoryError:
        return None
    return None if making.why_impossible(wish) else wish


def made(wish: Wish, seconds: float) -> Iterator[tuple[Puzzle, dict[str, object]]]:
    """Distinct puzzles and their rows, batch after batch, until the time is up."""
    stream, seen, end = new_stream(str(wish)), set(), time.process_time() + seconds
    while time.process_time() < end:
        batch = making.make(stream, making.attempts_per_batch(wish), wish)
        columns = describe_graded(batch, wish)
        kept = (puzzle for puzzle, grade in zip(batch.puzzles, batch.grades, strict=True) if grade)
        for puzzle, *values in zip(kept, *columns.values(), strict=True):
            row = dict(zip(columns, values, strict=True))
            if row["id"] not in seen:
                seen.add(row["id"])
                yield puzzle, row


def our_rate(wish: Wish, seconds: float) -> float:
    making.warm_up(wish)
    making.make(new_stream("load the grader"), 1, wish)
    started = time.process_time()
    return sum(1 for _ in made(wish, seconds)) / (time.process_time() - started)


def pencilmark_rate(python: str, rule: str) -> float:
    """From one easy puzzle, since each takes seconds."""
    kinds = [_PENCILMARK_KINDS[rule]]
    spec = {"size": 9, "kinds": kinds, "target_band": "Easy", "symmetry": "rot180", "seed": 1}
    return float(subprocess.check_output([python, "-c", _PENCILMARK, json.dumps(spec)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="by default, each rule by itself")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--levels", default="easy,medium,hard")
    parser.add_argument("--seconds", type=float, help="for each figure: 1, or 60 with no givens")
    parser.add_argument("--modern-look", action="store_true", help="no givens, at any level")
    parser.add_argument("--pencilmark", metavar="PYTHON", help="one that has pencilmark[verify]")
    options = parser.parse_args()
    variants, levels, more = options.variants or MODERN, options.levels.split(","), {}
    if options.modern_look:
        variants, levels, more = options.variants or WITHOUT_GIVENS.split(), ["any"], {"clues": 0}
    seconds = options.seconds or (60 if options.modern_look else 1)
    heads = [*levels, *["pencilmark, easy"] * bool(options.pencilmark)]
    print(f"{'Puzzles a second':<24}", *(f"{head:>9} " for head in heads), "  (! misses a target)")
    for variant in variants:
        print(f"{variant:<24}", end=" ")
        for level in levels:
            wish = wish_for(variant, options.size, level, **more)
            rate = wish and our_rate(wish, seconds)
            has_target = options.size == 9 and (variant in MODERN or options.modern_look)
            is_missed = has_target and rate is not None and rate < TARGETS.get(level, 0)
            print(f"{'-' if rate is None else f'{rate:.2f}':>9}{' !'[is_missed]}", end=" ")
        if options.pencilmark and variant in _PENCILMARK_KINDS:
            print(f"{pencilmark_rate(options.pencilmark, variant):9.2f}", end="")
        print(flush=True)


if __name__ == "__main__":
    main()
