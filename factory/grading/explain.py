"""The solve path in words, from the same kernels that grade."""

from collections.abc import Sequence

from factory.grading.finding import findings
from factory.grading.pruning import pruned
from factory.grading.wording.steps import steps_of
from factory.grading.wording.voice import Style, voice_for
from factory.puzzle.puzzle import Position, Puzzle
from factory.puzzle.step import Step


def explain_path(
    puzzle: Puzzle,
    solution: str,
    language: str = "en",
    effort: str = "normal",
    *,
    symbols: Sequence[str] = (),
    cell: str = "",
    every_step: bool = False,
) -> list[Step]:
    """The steps of the grader's path that later ones need, or else every step of it.

    For a puzzle beyond the ladder, the path ends where the ladder does, with cells still open.
    """
    voice = voice_for(puzzle, Style(language, tuple(symbols), cell))
    path = list(findings(Position(puzzle), solution, effort))
    return list(steps_of(path if every_step else pruned(path, is_whole=True), voice))
