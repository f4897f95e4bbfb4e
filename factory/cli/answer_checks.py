"""What `check` finds, for people."""

from collections.abc import Iterator

from factory.cli.answer_text import drawn, each, wrapped
from factory.drawing.captions import kind_lines
from factory.pipeline.answers import Answer, puzzle_of
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import SYMBOLS


def checks(answers: Iterator[Answer]) -> Iterator[str]:
    return each(answers, _check, lambda answer: answer["status"] in _VERDICTS)


def _check(answer: Answer) -> Iterator[str]:
    puzzle = puzzle_of(answer)
    named = puzzle.board.cell_named
    items = answer.get("spare") or answer.get("conflict", ())
    yield from kind_lines(puzzle)
    yield from drawn(puzzle, ticked=[named[item] for item in items if item in named])
    yield from _VERDICTS[answer["status"]](answer, puzzle)


def _unique(answer: Answer, puzzle: Puzzle) -> Iterator[str]:
    if answer["spare"]:
        yield "One solution. Any one of these could go, though perhaps not two together:"
        yield from _listed(answer["spare"], puzzle)
    else:
        yield "One solution, and nothing is spare."


def _multiple(answer: Answer, puzzle: Puzzle) -> Iterator[str]:
    candidates = answer["candidates"].values()
    loose = sum(len(digits) > 1 for digits in candidates)
    yield f"Several solutions, which differ in {loose} cells. Between them they have:"
    yield from _candidate_grid(puzzle, list(candidates))
    yield wrapped("", f"To leave one solution, add {' '.join(answer['add'])}.")


def _unsolvable(answer: Answer, puzzle: Puzzle) -> Iterator[str]:
    if answer["conflict"]:
        yield "No solution. These cannot all hold, though without any one of them the rest can:"
        yield from _listed(answer["conflict"], puzzle)
    else:
        yield "No solution: even with no givens, no grid meets these rules."


_VERDICTS = {"unique": _unique, "multiple": _multiple, "unsolvable": _unsolvable}


def _listed(items: list[str], puzzle: Puzzle) -> Iterator[str]:
    """The givens with their digits on one line, and then each constraint on its own."""
    named, rules = puzzle.board.cell_named, puzzle.variant.rules
    if givens := [f"{item}={puzzle.clues[named[item]]}" for item in items if item in named]:
        yield wrapped("  ", " ".join(givens))
    for item in (item for item in items if item not in named):
        yield wrapped("  ", f"the {item} marks, with the bare edges" if item in rules else item)


def _candidate_grid(puzzle: Puzzle, candidates: list[list[int]]) -> Iterator[str]:
    """Each column is as wide as its longest list."""
    variant = puzzle.variant
    texts = {
        place: "".join(SYMBOLS[digit - 1] for digit in digits)
        for place, digits in zip(variant.places, candidates, strict=True)
    }
    rows = [[texts.get((r, c), "") for c in range(variant.side)] for r in range(variant.side)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    height, width = (variant.side,) * 2 if variant.has_regions else variant.box_shape
    for number, row in enumerate(rows):
        cells = [text.ljust(room) for text, room in zip(row, widths, strict=True)]
        line = " | ".join(" ".join(cells[at : at + width]) for at in range(0, len(row), width))
        if number and number % height == 0:
            yield "  " + "".join("+" if character == "|" else "-" for character in line)
        yield f"  {line}".rstrip()
