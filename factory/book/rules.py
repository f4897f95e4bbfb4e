"""The rules of each kind, with an example, and the page that says how to play."""

import math

from factory.book.chapter import Chapter
from factory.book.examples import Move, example_like, worked_move
from factory.book.layout import Frame
from factory.book.manuscript import Manuscript
from factory.book.titles import width_of
from factory.book.typeset import Part
from factory.drawing.figure import Figure, Grid, figure_of
from factory.phrases.kinds import each_of, numbers_of, rules_text
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.rules import RULES
from factory.puzzle.rules.glyphs import Label, Stroke
from factory.puzzle.variant import BLANK, CLASSIC

# The worked move: the other 5s leave one place for a 5 in the top left box.
FIRST_MOVE = Puzzle(
    "6.7..25.92......4.....56..7..58...6...6.7.3...2...51..1..59.....3......17.91..6.5"
)
DIGIT, CELL, CIRCLED = 5, 10, (6, 22, 29)
_RULED_OUT = ("row 1", "row 3", "column 3")
_EXAMPLE_GAP = 30.0  # between the start and the end of an example
_STRIP_CELL = 30.0
_LETTER_EMS = 0.55  # the width of a letter, at the most, in units of the type's size
_WORDS_DEPTH = 20  # of all but the diagram on a wide page of rules, in units of the type's size


def how_to_play(book: Manuscript, frame: Frame) -> Part:
    """It teaches the book's leading kind: a classic by a worked move, any other by an example."""
    say, design, stretch = book.say, book.design, book.lead
    topics = ["pencil-marks"] + ["target-times"] * book.timed
    topics += ["qr"] * any(map(design.has_code, book.kinds))
    topics += ["links"] * design.rules.screen
    part: Part = {
        "kind": "how-to-play",
        "heading": say("how-to-play"),
        "rules": rules_of(book, stretch, frame),
        "move": None,
        "topics": [(say(f"{key}-heading"), say(key)) for key in topics],
    }
    section = stretch.section
    if stretch.kinds != [book.taught]:  # its own opener has its rules
        part["rules"] |= {"text": rules_text(CLASSIC, say), "worked": "", "tip": ""}
        section = section.model_copy(update={"symbols": "digits"})
    symbols = book.boards.words_for(section, book.taught.size)
    if book.taught == CLASSIC and symbols and not design.look.young:
        lit = {cell for one in FIRST_MOVE.houses if one.name in _RULED_OUT for cell in one.cells}
        figure = figure_of(FIRST_MOVE)._replace(lit=tuple(sorted(lit)), ringed=CIRCLED)
        figure = _asking(figure, FIRST_MOVE, CELL)
        room = min(0.56 * frame.text_width, frame.text_height - _WORDS_DEPTH * frame.body)
        side = max(book.boards.least_side(figure), room)
        part["rules"]["examples"] = []
        part["move"] = {
            "heading": say("first-move-heading"),
            "text": say("first-move", digit=symbols[DIGIT - 1]),
            "board": book.boards.draw(figure, side, section),
        }
    return part


def rules_of(book: Manuscript, stretch: Chapter, frame: Frame, example: bool = True) -> Part:
    """A kind's rules in words and, with the `example`, in pictures and with a tip for each."""
    say, kind = book.say, stretch.kinds[0]
    keys = ["tip-grids" if RULES[rule].grids else f"tip-{rule}" for rule in kind.rules]
    tips = [key for key in keys if example and key in say and not book.design.look.young]
    return {
        "name": book.kind_name(kind),
        "text": _in_words(book, stretch),
        **(_example(book, stretch, frame) if example else {"examples": [], "worked": ""}),
        "tip-heading": say("tip-heading") if tips else "",
        "tip": say.joined((say(key, **numbers_of(kind)) for key in tips), "sentences"),
    }


def _example(book: Manuscript, stretch: Chapter, frame: Frame) -> Part:
    """A start with its worked move, beside the finished grid. Where only one fits, one is shown."""
    say, entry = book.say, stretch.entries[-1]
    puzzle, solution = example_like(entry.puzzle, entry.solution)
    figures = {"example-start": figure_of(puzzle), "example-end": figure_of(puzzle, solution)}
    symbols, worked = book.boards.words_for(stretch.section, puzzle.size), ""
    if symbols and (move := worked_move(puzzle, solution)):
        figures = {
            "first-move-heading": _figure_of(puzzle, move),
            "example-end": figures.popitem()[1],
        }
        right, wrong = (
            puzzle.variant.symbols.index(one) for one in (solution[move.cell], move.wrong)
        )
        both = [symbols[place] for place in sorted((right, wrong))]
        key = "worked-constraint" if move.is_drawn else "worked-neighbour"
        worked = say(key, digits=both, wrong=symbols[wrong], digit=symbols[right])
    least = max(book.boards.least_side(figure, stretch.section) for figure in figures.values())
    if figures["example-end"].outlines:  # at their least, sums and digits are of one size
        least = max(least, min(1.3 * least, frame.text_width))
    half = (frame.text_width - _EXAMPLE_GAP) / 2
    usual = (0.32 if book.design.look.young else 0.37) * frame.text_height
    side = max(least, min(half, usual))
    if least > half:
        del figures["example-end" if worked else "example-start"]
        side = max(least, usual)
    if side > frame.text_width:
        return {"examples": [], "worked": ""}
    return {
        "examples": [
            (say(key), book.boards.draw(figure, side, stretch.section))
            for key, figure in figures.items()
        ],
        "worked": worked,
    }


def _figure_of(puzzle: Puzzle, move: Move) -> Figure:
    """The cells that matter are tinted, unless the tint would hide a line or a shading."""
    figure = _asking(figure_of(puzzle)._replace(givens=move.clues), puzzle, move.cell)
    if not move.is_drawn:
        is_clear = not figure.shaded or len(puzzle.variant.grids) > 1
        return figure._replace(ringed=move.reason, lit=move.lines * is_clear)
    inked = {point for one in figure.glyphs if isinstance(one, Stroke) for point in one.points}
    is_plain = len(move.reason) == 1 or puzzle.board.centre(move.cell) in inked
    return figure if is_plain else figure._replace(lit=move.reason)


def _asking(figure: Figure, puzzle: Puzzle, cell: int) -> Figure:
    return figure._replace(glyphs=(*figure.glyphs, Label(puzzle.board.centre(cell), "?", 0.64)))


def page_brief(book: Manuscript, stretch: Chapter, frame: Frame) -> Part:
    """What heads each page of puzzles, and its depth.

    A worksheet has lines to fill in, and the whole rules. In a book of several kinds, each page
    names its kind and says what is special about it.
    """
    design, say, kind = book.design, book.say, stretch.kinds[0]
    if not design.sheet and not book.is_variety:
        return {"depth": 0}
    name = book.kind_name(kind) if len(book.kinds) > 1 else ""
    text = rules_text(kind, say, _each(book, stretch), brief=not design.sheet)
    size = max(
        frame.smallest, (0.95 if design.sheet else 0.8) * frame.body * design.look.text_scale
    )
    lines = math.ceil(_LETTER_EMS * size * (width_of(name + text) + 4) / frame.text_width)
    blanks = [*filter(None, map(say, ("name", "date")))] if design.sheet else []
    strip = _strip(book, stretch, frame) if design.sheet else None
    depths = (
        2.8 * size * bool(blanks),
        1.4 * size * lines,
        strip["side"] / kind.size if strip else 0,
    )
    return {
        "blanks": blanks,
        "name": name,
        "text": text,
        "strip": strip,
        "size": size,
        "depths": depths,
        "depth": sum(depths) + 0.8 * size,
    }


def _strip(book: Manuscript, stretch: Chapter, frame: Frame) -> Part | None:
    """The pictures in a row, since no sentence names them and a puzzle's clues may lack one."""
    kind = stretch.kinds[0]
    if book.boards.words_for(stretch.section, kind.size):
        return None
    row = Grid(kind.size, kind.size, tuple((0, column) for column in range(kind.size)), ())
    side = min(_STRIP_CELL * kind.size, frame.text_width)
    return book.boards.draw(Figure(row, kind.symbols, BLANK * kind.size), side, stretch.section)


def _in_words(book: Manuscript, stretch: Chapter) -> str:
    say, kind = book.say, stretch.kinds[0]
    is_plain = kind == CLASSIC and stretch.section.symbols == "digits" and not book.is_variety
    if is_plain and not book.design.look.young:  # "There is no arithmetic"
        return say("rules")
    return rules_text(kind, say, _each(book, stretch))


def _each(book: Manuscript, stretch: Chapter) -> str:
    """What every house must hold, such as `each digit from 1 to 6`."""
    chosen = stretch.section.symbols
    symbols = book.boards.words_for(stretch.section, stretch.kinds[0].size)
    if not symbols:
        return book.say("each-shape" if chosen == "shapes" else "each-picture")
    return each_of(symbols, book.say)
