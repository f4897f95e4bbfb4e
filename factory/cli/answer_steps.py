"""Solve paths and hints for people."""

import itertools
from collections.abc import Iterator

from factory.cli.answer_text import BEYOND, drawn, each, grid, wrapped
from factory.drawing.captions import kind_lines
from factory.pipeline.answers import Answer, puzzle_of
from factory.puzzle.step import Step
from factory.puzzle.variant import SYMBOLS
from factory.words import counted

_SINGLES = ("hidden-single", "naked-single", "cage-remainder", "constraint-remainder")


def paths(answers: Iterator[Answer], singles: bool) -> Iterator[str]:
    return each(answers, lambda answer: _path(answer, singles))


def hints(answers: Iterator[Answer]) -> Iterator[str]:
    return each(answers, _hint)


def ending(answer: Answer) -> str:
    """How a path turned out."""
    steps = counted(len(answer["path"]), "step")
    if not answer["solved"]:
        return f"No technique makes progress after {steps}. {BEYOND}"
    if not answer["path"]:
        return "The grid is already full."
    hardest = max(answer["path"], key=lambda step: step.rating)
    return (
        f"Solved in {steps}. The hardest is {hardest.technique},"
        f" so the rating is {answer['rating']:.1f}: {answer['level']}."
    )


def _path(answer: Answer, singles: bool) -> Iterator[str]:
    puzzle, folded = puzzle_of(answer), False
    yield from (*kind_lines(puzzle), *drawn(puzzle))
    numbered = enumerate(answer["path"], start=1)
    for are_singles, group in itertools.groupby(numbered, lambda it: it[1].technique in _SINGLES):
        run = list(group)
        if are_singles and not singles and len(run) > 1:
            folded = True
            effects = wrapped("   ", " ".join(step.effect for _, step in run))
            yield from ("", f"{run[0][0]}-{run[-1][0]}. {len(run)} singles", effects)
        else:
            for number, step in run:
                yield from ("", *_step(f"{number}. ", step))
    yield ""
    if answer["path"] or not answer["solved"]:
        yield from grid(puzzle, answer["solution"])
    yield ending(answer)
    if folded:
        yield "--singles gives the reason for each single too."


def _step(lead: str, step: Step) -> Iterator[str]:
    yield wrapped(lead, f"{step.technique} ({step.rating:.1f}): {step.effect}")
    yield from (wrapped("   ", line) for line in step.text.splitlines())


def _hint(answer: Answer) -> Iterator[str]:
    if "step" in answer:
        steps = answer["steps"]
        puzzle, entries, _ = steps[0].facts.before
        yield from drawn(puzzle, entries, {it.cell for step in steps for it in step.facts.effects})
        for number, step in enumerate(steps, start=1):
            yield from _step(f"{number}. " if len(steps) > 1 else "", step)
    elif "mistakes" in answer:
        cells = answer["mistakes"]
        yield wrapped("", f"{counted(len(cells), 'mistake')}: {' '.join(cells)}")
        yield "The entry there is wrong, or the pencil marks have lost the right digit."
    elif "reveal" in answer:
        cell, symbol = answer["reveal"]["cell"], SYMBOLS[answer["reveal"]["digit"] - 1]
        yield f"No technique leads to a digit from here. In the solution, {cell} is {symbol}."
    else:
        yield "The puzzle is solved."
