"""A section's lesson: its technique at work in one of its own puzzles."""

import logging
from collections import Counter
from typing import NamedTuple

from factory.book.chapter import Chapter, Entry
from factory.book.hints import empty_before, path_of, reason_for, told
from factory.book.layout import Frame
from factory.book.manuscript import Manuscript
from factory.book.typeset import Part
from factory.drawing.figure import step_figure
from factory.errors import FactoryError
from factory.puzzle.scale import LEVELS, TECHNIQUES
from factory.puzzle.step import Step

_PUZZLES_SEARCHED = 8
_LONGEST_REASON = 900  # characters
_SHARE_OF_PAGE = 0.62  # of the diagram's height

_log = logging.getLogger("factory")


class Lesson(NamedTuple):
    number: int  # of the puzzle
    entry: Entry
    step: Step
    symbols: list[str]


def find_lesson(book: Manuscript, chapter: Chapter) -> Lesson | None:
    """The plainest case of the section's technique, or else of its commonest hardest step."""
    section = chapter.section
    if not section.lesson:
        return None
    commonest = Counter(entry.hardest for entry in chapter.entries if entry.hardest in TECHNIQUES)
    named = [name for name in TECHNIQUES if name in section.topics]
    wanted = named[-1:] or [name for name, _ in commonest.most_common(1)]
    having = (
        (number, entry)
        for number, entry in enumerate(chapter.entries, chapter.first)
        if wanted and wanted[0] in entry.techniques
    )
    cases: list[Lesson] = []
    for searched, (number, entry) in enumerate(having):
        if cases and searched >= _PUZZLES_SEARCHED:  # a puzzle may use a technique and not need it
            break
        symbols = book.boards.words_for(section, entry.kind.size)
        path = path_of(book, entry, symbols)
        cases += [Lesson(number, entry, step, symbols) for step in path if step.technique in wanted]
    if not cases:
        _log.warning("'%s' has no lesson: no step of its puzzles will do", book.title_of(chapter))
    return min(cases, key=lambda case: _intricacy(case.step), default=None)


def lesson_part(book: Manuscript, chapter: Chapter, lesson: Lesson, frame: Frame) -> Part:
    """A step that is found by scanning is shown as it is found: without pencil marks."""
    say, (number, entry, step, symbols) = book.say, lesson
    section = chapter.section if symbols else None  # shapes have no names, so digits stand in
    marked = step.rating > LEVELS["easy"].highest
    figure = step_figure(step, marks=marked)
    least = book.boards.least_side(figure, section)
    if least > frame.text_width:
        raise FactoryError(
            f"lesson: the pencil marks of a {entry.kind} puzzle would be too small on"
            f" {book.design.trim_name}; use a larger trim, or lesson = false"
        )
    side = max(least, min(frame.text_width, _SHARE_OF_PAGE * frame.text_height))
    empty, names = empty_before(step), symbols or list(entry.kind.symbols)
    reason = reason_for(book, step, _LONGEST_REASON)
    key = [say("lesson-source", number=number, empty=empty)]
    key += [say("lesson-key")] * any(not claim.on for claim in step.facts.effects)
    key += [say("lesson-arrows")] * bool(figure.arrows)
    return {
        "kind": "lesson",
        "heading": say("lesson", technique=say(step.technique)),
        "about": say(f"about-{step.technique}"),
        "board": book.boards.draw(figure, side, section),
        "reason": reason or told(book, step.facts.effects, empty, entry.kind, names),
        "key": " ".join(key),
    }


def _intricacy(step: Step) -> tuple[bool, float, int, int]:
    """Lowest for the technique's simplest form, with few links, on a board that is half full."""
    half_empty = step.facts.before.puzzle.variant.cells * 4 // 9
    trivial = step.rating == LEVELS["easy"].lowest  # the last empty cell of a house
    return trivial, step.rating, len(step.facts.links), abs(empty_before(step) - half_empty)
