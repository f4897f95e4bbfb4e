"""What `--out` draws for `explain`, `hint` and `check`. With no answer there is no file."""

import itertools
import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from factory.cli.answer_steps import ending
from factory.drawing.figure import Figure, position_figure, step_figure
from factory.drawing.saving import check_picture_path, save_figure
from factory.drawing.walkthrough import save_walkthrough
from factory.errors import FactoryError
from factory.pipeline.answers import Answer, Answers
from factory.puzzle.puzzle import Position
from factory.puzzle.variant import BLANK, SYMBOLS
from factory.reading.record import Record

Answering = Callable[[Iterable[Record]], Answers]
Drawing = Callable[[Position, Answer], Figure | None]

_log = logging.getLogger("factory")


def with_walkthrough(out: Path, records: Iterator[Record], explained: Answering) -> Answers:
    check_picture_path(out, ("pdf",))
    record = _only(records)
    (answer,) = explained([record])
    if record.puzzle and "path" in answer:
        last_words = ending(answer)
        save_walkthrough(out, record.puzzle, answer["solution"], answer["path"], ending=last_words)
        _log.info("Wrote %s.", out)
    yield answer


def with_picture(
    out: Path, records: Iterator[Record], answering: Answering, figure_for: Drawing
) -> Answers:
    check_picture_path(out)
    record = _only(records)
    (answer,) = answering([record])
    if record.position and (figure := figure_for(record.position, answer)):
        save_figure(figure, out)
        _log.info("Wrote %s.", out)
    yield answer


def hint_figure(position: Position, answer: Answer) -> Figure | None:
    """The first step, or else the position with its mistakes or the cell that is revealed."""
    if "step" in answer:
        return step_figure(answer["step"])
    names = [answer["reveal"]["cell"]] if "reveal" in answer else answer.get("mistakes", ())
    cells = map(position.puzzle.board.cell_named.__getitem__, names)
    return None if "reason" in answer else position_figure(position, cells)


def check_figure(position: Position, answer: Answer) -> Figure | None:
    """Givens that are spare or that clash are ringed, and the cells of such constraints tinted.

    With several solutions, the true candidates are pencil marks, and those to add are filled.
    """
    puzzle, named = position.puzzle, position.puzzle.board.cell_named
    if "candidates" in answer:
        lists = answer["candidates"].values()
        settled = "".join(BLANK if more else SYMBOLS[digit - 1] for digit, *more in lists)
        figure = position_figure(Position(puzzle, settled, tuple(map(frozenset, lists))))
        pairs = (given.split("=") for given in answer["add"])
        added = {(named[name], SYMBOLS.index(symbol) + 1) for name, symbol in pairs}
        marks = (it._replace(emphasis="filled") if it[:2] in added else it for it in figure.marks)
        return figure._replace(marks=tuple(marks), highlighted=tuple(cell for cell, _ in added))
    if (items := answer.get("spare", answer.get("conflict"))) is None:
        return None
    cells = {named[word] for item in items for word in item.split() if word in named}
    givens = tuple(named[item] for item in items if item in named)
    return position_figure(Position(puzzle))._replace(highlighted=tuple(cells), ringed=givens)


def _only(records: Iterator[Record]) -> Record:
    first, *more = itertools.islice(records, 2)
    if more:
        raise FactoryError(f"--out draws one puzzle, and there is another at {more[0].place}")
    return first
