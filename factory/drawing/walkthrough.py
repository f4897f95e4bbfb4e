"""A whole solve as a PDF: the puzzle, a worked diagram and the words for each step, the answer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from factory.drawing.figure import Figure, figure_of, step_figure
from factory.drawing.measures import least_side
from factory.drawing.saving import IN_COLOUR, check_picture_path
from factory.drawing.sketch import sketch_of
from factory.drawing.typeset import TEXT_WIDTH, as_typst, document
from factory.files import replacing
from factory.phrases.kinds import kind_title, rules_text
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.step import Step

_THREE_A_PAGE, _TWO_A_PAGE = 222, 320  # the largest sides that leave room for words beside them
_LEGIBLE = IN_COLOUR._replace(smallest=4.8)
_KEY = (
    "In each diagram the houses that matter are tinted, and the pattern's cells more strongly."
    " A ringed candidate belongs to the pattern, a struck one is removed, and a large ringed digit"
    " is placed. In a chain a filled disc is taken as true and a ring as false; a solid arrow leads"
    " to what must then be true, and a dashed one to what must be false."
)


def save_walkthrough(
    path: Path,
    puzzle: Puzzle,
    solution: str,
    steps: Sequence[Step],
    *,
    title: str = "",
    ending: str = "",
) -> None:
    """`ending` goes beside the solution."""
    check_picture_path(path, ("pdf",))
    title = title or f"{kind_title(puzzle.variant)}, step by step"
    with replacing(path) as draft:
        items = _items(puzzle, solution, steps, ending)
        draft.write_bytes(document("drawing/walkthrough.typ", items, title=title))


def _items(
    puzzle: Puzzle, solution: str, steps: Sequence[Step], ending: str
) -> Iterator[dict[str, Any]]:
    start = figure_of(puzzle, coordinates=True)
    side = _side_for(step_figure(steps[0]) if steps else start)

    def item(figure: Figure, heading: str, note: str, *paragraphs: str) -> dict[str, Any]:
        roomy = max(side, _TWO_A_PAGE) if figure.arrows else side
        sketch = as_typst(sketch_of(figure, roomy, IN_COLOUR))
        return {"sketch": sketch, "heading": heading, "note": note, "paragraphs": paragraphs}

    yield item(start, "The puzzle", "", rules_text(puzzle.variant), _KEY)
    for number, step in enumerate(steps, start=1):
        note = f"{step.effect}  \N{MIDDLE DOT}  rated {step.rating:.1f}"
        yield item(step_figure(step), f"{number}. {step.technique}", note, *step.text.splitlines())
    yield item(figure_of(puzzle, solution, coordinates=True), "The solution", "", ending)


def _side_for(figure: Figure) -> float:
    least = least_side(figure, _LEGIBLE)
    return next((side for side in (_THREE_A_PAGE, _TWO_A_PAGE) if side >= least), TEXT_WIDTH)
