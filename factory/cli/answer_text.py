"""Solutions and grades for people. One puzzle is shown in full, and each of several on a line."""

import itertools
import re
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

from factory.drawing.captions import kind_lines
from factory.drawing.figure import figure_of
from factory.drawing.text import as_text
from factory.errors import FactoryError
from factory.pipeline.answers import Answer, fault_line, puzzle_of
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import CLASSIC
from factory.words import counted

BEYOND = "This puzzle goes beyond the ladder, and so has no rating."

_WIDEST = 100  # characters
_GRADE_COLUMNS = "{:>6}  {:7}  {:>5}  {:>7}  {}"


def solutions(answers: Iterator[Answer]) -> Iterator[str]:
    return _one_or_many(answers, _solution_in_full, _solution_line)


def grades(answers: Iterator[Answer]) -> Iterator[str]:
    return _one_or_many(answers, _grade_in_full, _grade_line, _grade_header)


def each(
    answers: Iterator[Answer],
    told: Callable[[Answer], Iterable[str]],
    is_answered: Callable[[Answer], bool] = lambda answer: "reason" not in answer,
) -> Iterator[str]:
    """Every answer in full, or else its fault, with a blank line between them."""
    for number, answer in enumerate(answers):
        if number:
            yield ""
        yield from told(answer) if is_answered(answer) else unsound(answer)


def grid(puzzle: Puzzle, digits: str | None = None, ticked: Collection[int] = ()) -> list[str]:
    """A compact grid of the clues and any further digits, with a tick after some cells."""
    return as_text(figure_of(puzzle, digits, glyphs=False), ticked)


def drawn(puzzle: Puzzle, digits: str | None = None, ticked: Collection[int] = ()) -> list[str]:
    """The same with the cages and constraints, if there are any, and then much larger."""
    return as_text(figure_of(puzzle, digits), ticked)


def _heading(puzzle: Puzzle) -> list[str]:
    """What goes above a compact grid. The drawing is a comment, so that the output reads back."""
    drawing = [f"# {line}".rstrip() for line in drawn(puzzle)] if puzzle.layout.drawn else []
    return [*drawing, *kind_lines(puzzle)]


def unsound(answer: Answer) -> list[str]:
    if not answer["puzzle"]:
        return [fault_line(answer)]
    puzzle = puzzle_of(answer)
    lines = [fault_line(answer), *_heading(puzzle)]
    if "solutions" not in answer:
        return lines + grid(puzzle)
    first, second = answer["solutions"]
    differing = {cell for cell, digit in enumerate(first) if digit != second[cell]}
    grids = grid(puzzle), grid(puzzle, first, differing), grid(puzzle, second, differing)
    return [*lines, *_side_by_side(*grids), "Ticks mark where these two differ:", first, second]


def wrapped(lead: str, text: str) -> str:
    """Text after a lead, with later lines indented to match. `textwrap` takes ten times as long."""
    room = _width() - len(lead)
    lines = re.findall(rf"\S.{{0,{room - 1}}}(?= |$)|\S+", text)
    return lead + f"\n{' ' * len(lead)}".join(lines)


@cache
def _width() -> int:
    return min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, 40), _WIDEST)


def _one_or_many(
    answers: Iterator[Answer],
    in_full: Callable[[Answer], list[str]],
    in_a_line: Callable[[Answer], str],
    header: Callable[[Answer], str] | None = None,
) -> Iterator[str]:
    first = list(itertools.islice(answers, 1))
    try:
        second = list(itertools.islice(answers, 1))
    except FactoryError:
        yield from map(fault_line if first and "reason" in first[0] else in_a_line, first)
        raise
    if first and not second:
        yield from unsound(first[0]) if "reason" in first[0] else in_full(first[0])
        return
    if header:
        yield from map(header, first)
    for answer in itertools.chain(first, second, answers):
        if "reason" in answer:
            yield fault_line(answer)
            yield from (f"  # {solution}" for solution in answer.get("solutions", ()))
        elif answer["size"] == CLASSIC.size and answer["variant"] == CLASSIC.name:
            yield in_a_line(answer)
        else:
            yield f"{in_a_line(answer)}  {' '.join(kind_lines(puzzle_of(answer)))}"


def _side_by_side(*grids: list[str]) -> list[str]:
    """Or, where they would be too wide, one below another."""
    width = max(map(len, grids[0]))
    if len(grids) * (width + 2) > _WIDEST or len({len(lines) for lines in grids}) > 1:
        return [line for lines in grids for line in ("", *lines)][1:]
    rows = zip(*grids, strict=True)
    return ["  ".join(part.ljust(width) for part in parts).rstrip() for parts in rows]


def _solution_in_full(answer: Answer) -> list[str]:
    puzzle, solution = puzzle_of(answer), answer["solution"]
    grids = _side_by_side(grid(puzzle), grid(puzzle, solution))
    return [*_heading(puzzle), *grids, "The solution is unique:", solution]


def _solution_line(answer: Answer) -> str:
    return f"{answer['puzzle']} {answer['solution']}"


def _grade_in_full(answer: Answer) -> list[str]:
    puzzle, rated = puzzle_of(answer), answer["rating"] is not None
    minimal = "minimal" if answer["minimal"] else "not minimal"
    facts = {
        "level": answer["level"],
        "rating": f"{answer['rating']:.1f}" if rated else "none",
        "hardest": answer["hardest"],
        "techniques": ", ".join(answer["techniques"]) or "none",
        "steps": answer["depth"] and f"{answer['steps']}, in {counted(answer['depth'], 'round')}",
        "pearl": answer["pearl"] and f"{answer['pearl']:.1f}, up to the first digit placed",
        "diamond": answer["diamond"] and f"{answer['diamond']:.1f}, for the first step",
        "time": answer["minutes"] and f"about {answer['minutes']:.1f} minutes",
        "clues": f"{answer['clues']}, {minimal}",
        "symmetry": answer["symmetry"],
        "id": answer["id"],
    }
    lines = [wrapped(f"{name:12}", fact) for name, fact in facts.items() if fact]
    return [*_heading(puzzle), *grid(puzzle), *lines, *([] if rated else [BEYOND])]


def _grade_header(first: Answer) -> str:
    headings = _GRADE_COLUMNS.format("rating", "level", "clues", "minutes", "hardest")
    return f"{'puzzle':{len(first['puzzle'] or '') or CLASSIC.cells}}  {headings}"


def _grade_line(answer: Answer) -> str:
    rating, minutes = (
        "-" if answer[key] is None else f"{answer[key]:.1f}" for key in ("rating", "minutes")
    )
    level, clues, hardest = answer["level"], answer["clues"], answer["hardest"]
    return f"{answer['puzzle']}  {_GRADE_COLUMNS.format(rating, level, clues, minutes, hardest)}"
