"""The rules of each kind, with an example, and the page that says how to play."""

import math

from factory.book.chapter import Chapter, Entry
from factory.book.layout import Frame
from factory.book.manuscript import Manuscript
from factory.book.titles import width_of
from factory.book.typeset import Part
from factory.drawing.figure import figure_of
from factory.phrases.kinds import each_of, rules_text
from factory.puzzle.layout import Layout, groups
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import CLASSIC, SYMBOLS

# The worked move: the other 5s leave one place for a 5 in the top left box.
FIRST_MOVE = Puzzle(
    "6.7..25.92......4.....56..7..58...6...6.7.3...2...51..1..59.....3......17.91..6.5"
)
DIGIT, CELL, CIRCLED = 5, 10, (6, 22, 29)
_RULED_OUT = ("row 1", "row 3", "column 3")
_EXAMPLE_GAP = 30.0  # between the start and the end of an example
_LETTER_EMS = 0.55  # the width of a letter, at the most, in units of the type's size
_WORDS_DEPTH = 20  # of all but the diagram on a wide page of rules, in units of the type's size


def how_to_play(book: Manuscript, frame: Frame) -> Part:
    """It teaches the book's leading kind: a classic by a worked move, any other by an example."""
    say, design, stretch = book.say, book.design, book.lead
    topics = ["pencil-marks"] + ["target-times"] * book.timed
    topics += ["qr"] * (design.qr and CLASSIC in book.kinds)
    topics += ["links"] * design.rules.screen
    part: Part = {
        "kind": "how-to-play",
        "heading": say("how-to-play"),
        "rules": rules_of(book, stretch, frame),
        "move": None,
        "topics": [(say(f"{key}-heading"), say(key)) for key in topics],
    }
    symbols = book.boards.words_for(stretch.section, stretch.kinds[0].size)
    if stretch.kinds == [CLASSIC] and symbols and not design.look.young:
        lit = {cell for one in FIRST_MOVE.houses if one.name in _RULED_OUT for cell in one.cells}
        figure = figure_of(FIRST_MOVE)._replace(lit=tuple(sorted(lit)), ringed=CIRCLED)
        room = min(0.56 * frame.text_width, frame.text_height - _WORDS_DEPTH * frame.body)
        side = max(book.boards.least_side(figure), room)
        part["rules"]["examples"] = []
        part["move"] = {
            "heading": say("first-move-heading"),
            "text": say("first-move", digit=symbols[DIGIT - 1]),
            "board": book.boards.draw(figure._replace(highlighted=(CELL,)), side, stretch.section),
        }
    return part


def rules_of(book: Manuscript, stretch: Chapter, frame: Frame, example: bool = True) -> Part:
    """The example shows a start and its end side by side, or the end alone if it is large."""
    puzzle, solution = _disguised(stretch.entries[-1])
    start, end = figure_of(puzzle), figure_of(puzzle, solution)
    least = book.boards.least_side(end, stretch.section)
    if end.outlines:  # at their least, sums and digits are of one size
        least = max(least, min(1.45 * least, frame.text_width))
    half = (frame.text_width - _EXAMPLE_GAP) / 2
    if least <= half:
        side = max(least, min(half, (0.32 if book.design.look.young else 0.25) * frame.text_height))
        figures = {"example-start": start, "example-end": end}
    else:
        figures, side = {"example-end": end}, least
    if not example or side > frame.text_width:
        figures = {}
    return {
        "name": book.kind_name(puzzle.variant),
        "text": _in_words(book, stretch),
        "examples": [
            (book.say(key), book.boards.draw(figure, side, stretch.section))
            for key, figure in figures.items()
        ],
    }


def page_brief(book: Manuscript, stretch: Chapter, frame: Frame) -> Part:
    """What heads each page of puzzles, and its depth.

    A worksheet has lines to fill in, and the whole rules. In a book of several kinds, each page
    names its kind and says what is special about it.
    """
    design, say, kind = book.design, book.say, stretch.kinds[0]
    if not design.sheet and len({one.rules for one in book.kinds}) == 1:
        return {"depth": 0}
    name = book.kind_name(kind) if len(book.kinds) > 1 else ""
    text = rules_text(kind, say, _each(book, stretch), brief=not design.sheet)
    size = max(
        frame.smallest, (0.95 if design.sheet else 0.8) * frame.body * design.look.text_scale
    )
    lines = math.ceil(_LETTER_EMS * size * (width_of(name + text) + 4) / frame.text_width)
    blanks = [*filter(None, map(say, ("name", "date")))] if design.sheet else []
    depths = (2.8 * size * bool(blanks), 1.4 * size * lines)
    return {
        "blanks": blanks,
        "name": name,
        "text": text,
        "size": size,
        "depths": depths,
        "depth": sum(depths) + 0.8 * size,
    }


def _in_words(book: Manuscript, stretch: Chapter) -> str:
    say, kind = book.say, stretch.kinds[0]
    if kind == CLASSIC and stretch.section.symbols == "digits" and not book.design.look.young:
        return say("rules")
    return rules_text(kind, say, _each(book, stretch))


def _each(book: Manuscript, stretch: Chapter) -> str:
    """What every house must hold, such as `each digit from 1 to 6`."""
    chosen = stretch.section.symbols
    symbols = book.boards.words_for(stretch.section, stretch.kinds[0].size)
    if not symbols:
        return book.say("each-shape" if chosen == "shapes" else "each-picture")
    return each_of(symbols, book.say)


def _disguised(entry: Entry) -> tuple[Puzzle, str]:
    """A puzzle of the book, so changed that its solution gives nothing away.

    A half turn keeps every kind's rules, and so does reversing the digits, which turns the sum s
    of a cage of n cells into n (size + 1) - s.
    """
    puzzle, kind = entry.puzzle, entry.kind
    reverse = str.maketrans(kind.symbols, SYMBOLS[kind.size - 1 :: -1])
    regions = groups((puzzle.layout.regions_text() or "")[::-1])
    cages = [
        cage._replace(
            cells=tuple(kind.cells - 1 - cell for cell in reversed(cage.cells)),
            total=len(cage.cells) * (kind.size + 1) - cage.total,
        )
        for cage in puzzle.layout.cages
    ]
    clues, solution = (text[::-1].translate(reverse) for text in (puzzle.clues, entry.solution))
    return Puzzle(clues, kind, Layout(regions, tuple(sorted(cages)))), solution
