"""A puzzle's solve path as data for the script: each step's nudge, words, effects and diagram."""

from typing import Any

from factory.drawing.figure import step_figure
from factory.grading.explain import explain_path
from factory.phrases.phrasebook import Phrasebook
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.step import Step
from factory.site.picture import step_svg

_EVERY_DIGIT = -1  # as a bit set


def hint_steps(puzzle: Puzzle, solution: str, say: Phrasebook) -> list[dict[str, Any]]:
    """Each is a `Step` of types.d.ts."""
    return [_hint(step, say) for step in explain_path(puzzle, solution, say.language)]


def _hint(step: Step, say: Phrasebook) -> dict[str, Any]:
    """A step that only places a digit is seen without pencil marks, so it brings none."""
    facts, figure = step.facts, step_figure(step, marks=False)
    removes = [(cell, digit) for cell, digit, on in facts.effects if not on]
    needed = facts.before.candidates if removes or facts.links else ()
    drawn = dict.fromkeys(figure.ringed, _EVERY_DIGIT)
    for cell, digit, _ in figure.marks:
        drawn[cell] = drawn.get(cell, 0) | _bit(digit)
    look = facts.houses[0].cells if facts.houses and not facts.links else figure.highlighted
    return {
        "nudge": say("nudge", technique=say(step.technique)),
        "look": look,
        "text": step.text,
        "places": [(cell, digit) for cell, digit, on in facts.effects if on],
        "removes": removes,
        "candidates": [sum(map(_bit, digits)) for digits in needed or ()],
        "drawn": drawn,
        **step_svg(figure),
    }


def _bit(digit: int) -> int:
    return 1 << digit - 1
