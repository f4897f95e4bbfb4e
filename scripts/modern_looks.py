"""Print the measures of made 9x9 puzzles, each beside that of published ones in brackets.

The published figures are medians and shares from 758 puzzles, most of them in Cracking the
Cryptic's archive. Those are hard, and short of givens. `--records` saves the made puzzles as JSON
lines, so that another solver can count their solutions.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from statistics import mean, median

from modern_makers import MODERN, made, wish_for

from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules.shapes import Line

HEADS = "givens", "constraints", "covered", "length", "diagonal %", "leave box %", "crossed %"
PUBLISHED = {  # the last four over all puzzles with the rule, and the others where it is alone
    "anti-knight": (20,),
    "anti-king": (24,),
    "non-consecutive": (17,),
    "thermo": (0, 9, 34, 4, 30, 63, 2),
    "arrow": (0, 12, 38, 3, 40, 68, 9),
    "kropki": (0, 40, 53),
    "kropki-pairs": (2, 25, 34),
    "consecutive": (1, 30, 51),
    "xv": (6, 11, 22),
    "xv-pairs": (20, 9, 17),
    "greater-than": (15, 33, 37),
    "even-odd": (16, 17, 17),
    "whisper": (3, 8, 40, 4, 40, 56, 1),
    "renban": (3, 12, 43, 3, 21, 48, 4),
    "palindrome": (16, 2, 22, 3, 57, 100, 9),
    "between": (4, 15, 40, 4, 35, 83, 4),
    "region-sum": (0, 8, 49, 5, 36, 100, 5),
    "cages": (0, 14, 40),
    "quadruple": (0, 16, 51),
    "sandwich": (3, 18),
    "skyscraper": (0, 10),
    "x-sum": (0, 11),
    "little-killer": (4, 10, 45),
}
_FIELDS = ("size", "variant", "puzzle", "constraints", "solution")
_MOST_SECONDS = 120  # for one rule


def measures(puzzles: Sequence[Puzzle]) -> list[float]:
    """Medians for a puzzle, and then those of its lines if it has any."""
    drawn, board = [puzzle.layout.constraints for puzzle in puzzles], puzzles[0].board
    found = [
        median(len(puzzle.clues) - puzzle.clues.count(".") for puzzle in puzzles),
        median(map(len, drawn)),
        median(len({cell for it in own for cell in it.cells}) for own in drawn),
    ]
    types = puzzles[0].variant.types
    lines = [[it.cells for it in own if isinstance(types[it.kind], Line)] for own in drawn]
    if not (every := [line for own in lines for line in own]):
        return found
    middles = [[board.centre(*step) for line in own for step in pairwise(line)] for own in lines]
    return [
        *found,
        median(map(len, every)),
        _percent(all(board.step(*step)) for line in every for step in pairwise(line)),
        _percent(len({board.box_of[cell] for cell in line}) > 1 for line in every),
        _percent(len(set(own)) < len(own) for own in middles),
    ]


def _percent(facts: Iterable[bool]) -> float:
    return 100 * mean(facts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="by default, each rule by itself")
    parser.add_argument("--level", default="hard")
    parser.add_argument("--clues")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--records", type=Path)
    options, records = parser.parse_args(), []
    print(f"{'':<20}", *(f"{head:>11}" for head in HEADS))
    for variant in options.variants or MODERN:
        wish = wish_for(variant, 9, options.level, clues=options.clues)
        if not (found := wish and list(islice(made(wish, _MOST_SECONDS), options.count))):
            print(f"{variant:<20} none")
            continue
        theirs = (*PUBLISHED.get(variant, ()), *"-" * len(HEADS))
        pairs = zip(measures([puzzle for puzzle, _ in found]), theirs, strict=False)
        print(f"{variant:<20}", *(f"{f'{a:.0f} ({b})':>11}" for a, b in pairs), flush=True)
        records += [json.dumps({key: row[key] for key in _FIELDS}) + "\n" for _, row in found]
    if options.records:
        options.records.write_text("".join(records), encoding="utf-8")


if __name__ == "__main__":
    main()
