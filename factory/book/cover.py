"""What the cover says and shows, and how wide its spine is."""

import re
from collections import Counter

from barcode import EAN13

from factory.book.blurb import blurb_of, flavour_of, ground_of, headline_of
from factory.book.boards import has_hint
from factory.book.chapter import Chapter, numbered, rank
from factory.book.design import Design
from factory.book.layout import Frame
from factory.book.manuscript import Manuscript
from factory.book.pictures import at_size, embedded, open_picture
from factory.book.plan import Plan
from factory.book.printers import BLEED, INCH, Binding
from factory.book.prose import about, title_page
from factory.book.titles import settings_of
from factory.book.typeset import Part
from factory.drawing.figure import Figure
from factory.drawing.measures import least_side, measures_of
from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import BLANK, CLASSIC

_PAGE_THICKNESS = (0.0015, 0.0035)  # inches; any book paper is within these
_COVER_THICKNESS = 0.1  # the most that the cover and the glue add
_FOLD_TOLERANCE = 0.0625  # by which a printer's folds may stray
_SHOWN_TINTS = 5
_SHOWPIECE_SHARE = 0.39  # of the front's height
_SAMPLE_SHARES = (0.47, 0.4, 0.34)  # of the back's width
_GALLERY_SHARE = 0.232  # likewise, for each of three


def spine_of(design: Design, binding: Binding, pages: int) -> float:
    """In inches."""
    formula = binding.spine(pages, design.stock)
    spine = design.spine or formula
    ask = f"ask its cover template generator for {pages} pages of {design.trim_name}"
    if spine is None:
        raise FactoryError(
            f"spine: {design.printer} publishes no formula; {ask}, and give the spine's inches"
            " as --spine"
        )
    least, most = pages * _PAGE_THICKNESS[0], pages * _PAGE_THICKNESS[1] + _COVER_THICKNESS
    fitting = f"{least:.2f} to {most:.2f} in; {ask}"
    if formula:
        least, most = formula - _FOLD_TOLERANCE, formula + _FOLD_TOLERANCE
        fitting = f"{formula:.3f} in; leave it out"
    if not least <= spine <= most:
        raise FactoryError(
            f"spine: {spine:g} in cannot fit {pages} pages: {design.printer} takes {fitting}"
        )
    return spine


def cover_part(
    book: Manuscript, plan: Plan, binding: Binding | None = None, spine: float = 0
) -> Part:
    """With no binding, only its front is set."""
    design, say, frame = book.design, book.say, plan.frame
    lettered = binding and plan.pages >= binding.lettered_from_pages
    bleed = BLEED * INCH if binding else 0
    subtitle = design.subtitle or ""  # the default is the levels, which have their own place
    return title_page(book) | {
        "subtitle": (subtitle, settings_of(subtitle)),
        "kind": "cover",
        "colour": ground_of(book),
        "flavour": flavour_of(book),
        "bleed": bleed,
        "safety": (binding.safety if binding else 0) * INCH,
        "spine": spine * INCH,
        "spine-room": (spine - 2 * binding.clearance) * INCH if binding and lettered else 0,
        "art": _art(design, frame, spine * INCH, bleed),
        "lettering": design.cover_lettering,
        "number": str(design.volume or ""),
        "volume-word": say("volume-badge"),
        "level": book.level_range(book.levels),
        "tally": (str(book.count), book.counted(book.count).replace(str(book.count), "").strip()),
        "banner": say("large-print") if design.large_print else "",
        "showpiece": _showpiece(book, frame),
        "headline": headline_of(book),
        "blurb": blurb_of(book),
        "features": [say(f"feature-{name}") for name in _features(book, plan)],
        "sections": _sections(book),
        "about": about(book, book.chapters[0]),
        "samples": _samples(book, frame),
        "barcode": _barcode(design.isbn),
    }


def _features(book: Manuscript, plan: Plan) -> list[str]:
    """Only what the book really has."""
    timed = sum(bool(book.target(entry)) for _, entry in numbered(book.chapters))
    has = {
        "large-print": book.design.large_print,
        "logic": book.levels[-1] != "extreme",  # whose nets are suppositions in all but name
        "lessons": any(part["kind"] == "lesson" for part in plan.parts),
        "certificate": book.design.look.young,
        "hints": has_hint(book.design, book.levels[-1]),
        "times": book.timed and 2 * timed > book.count,
        "qr": any(map(book.design.has_code, book.kinds)),
        "answers": True,
    }
    return [name for name, present in has.items() if present]


def _sections(book: Manuscript) -> list[tuple[str, int, str]]:
    """Each one's title, dots and count. Where kinds are cut up by level, the kinds will do."""
    if len(book.chapters) > len(book.kinds) > 1 and not any(
        one.section.title for one in book.chapters
    ):
        counts = Counter(entry.kind for _, entry in numbered(book.chapters))
        return [(book.kind_name(kind), 0, book.counted(count)) for kind, count in counts.items()]
    return [
        (book.title_of(chapter), rank(chapter.levels[-1]), book.counted(len(chapter.entries)))
        for chapter in book.chapters
    ]


def _barcode(isbn: str) -> Part | None:
    """Each bar's start and width, in the 95 modules of an EAN-13."""
    if not (digits := re.sub(r"\D", "", isbn)):
        return None
    modules = EAN13(digits).build()[0]
    return {
        "bars": [(bar.start(), len(bar[0])) for bar in re.finditer("1+", modules)],
        "digits": digits,
    }


def _art(design: Design, frame: Frame, spine: float, bleed: float) -> Part | None:
    """A picture that is wider than it is tall wraps the whole book."""
    if not design.cover_image:
        return None
    picture = open_picture(design.cover_image)
    wraps = picture.width / picture.height > 1.5 * frame.width / frame.height
    width = 2 * (frame.width + bleed) + spine if wraps else frame.width + bleed
    picture = at_size(picture, design.cover_image, width, frame.height + 2 * bleed)
    return {"wraps": wraps, "picture": embedded(picture, "CMYK" if design.rules.pdfx else "RGB")}


def _samples(book: Manuscript, frame: Frame) -> list[list[Part]]:
    """Rows of puzzles, the best first: three of the book's kinds, or one puzzle at some size."""
    width = min(frame.width, 0.7 * frame.height)

    def least(stretch: Chapter) -> float:
        return book.boards.least_side(book.boards.puzzle(stretch.entries[0]), stretch.section)

    def sample(stretch: Chapter, label: str, side: float) -> Part:
        figure = book.boards.puzzle(stretch.entries[0])
        return {"label": label, "board": book.boards.draw(figure, side, stretch.section)}

    rows, side = [], _GALLERY_SHARE * frame.width
    unusual = sorted(book.first_stretches, key=lambda one: _unfitness(book, one))
    gallery = [one for one in unusual if least(one) <= side][:3]
    if len(gallery) == 3:
        rows.append([sample(one, book.kind_name(one.kinds[0]), side) for one in gallery])
    for stretch in (book.lead, *book.first_stretches):
        if least(stretch) <= min(0.72 * frame.width, 0.4 * frame.height):
            sides = dict.fromkeys(max(share * width, least(stretch)) for share in _SAMPLE_SHARES)
            label = book.kind_name(stretch.kinds[0]) if book.is_variety else book.say("sample")
            return rows + [[sample(stretch, label, side)] for side in sides]
    return rows


def _showpiece(book: Manuscript, frame: Frame) -> Part:
    """A puzzle for the front's art, with each cell's clue and tint for a theme to draw."""
    stretch = min(book.stretches, key=lambda one: _unfitness(book, one))
    entry, section = stretch.entries[0], stretch.section
    figure, style = book.boards.puzzle(entry), book.boards.style(section)
    side = min(0.62 * frame.width, _SHOWPIECE_SHARE * frame.height)
    if least_side(figure, style) > side:
        figure = figure._replace(givens=BLANK * entry.kind.cells, outlines=(), glyphs=())
    shapes = section.symbols == "shapes" and book.design.look.young
    givens = BLANK * entry.kind.cells if shapes else figure.givens
    drawn = figure._replace(shaded=(), lit=(), givens=givens)
    measures = measures_of(figure, side, style)
    clues = [entry.kind.symbols.find(clue) + 1 for clue in figure.givens]
    cells = zip(figure.grid.places, clues, _tints(entry.puzzle, figure), strict=True)
    return {
        "board": book.boards.draw(drawn, side, section),
        "origin": measures.origin,
        "cell": measures.cell,
        "shapes": shapes,
        "plain": not entry.kind.rules,
        "cells": [(*place, clue, tint) for place, clue, tint in cells],
    }


def _unfitness(book: Manuscript, stretch: Chapter) -> tuple[bool, int]:
    """A front wants large cells. For adults it wants the kind that looks the most unusual too."""
    kind = stretch.kinds[0]
    if book.design.look.young:
        return False, kind.side
    looks = len(kind.rules) + 2 * kind.has_regions + kind.has_cages + 3 * bool(kind.types)
    return kind.side != CLASSIC.side, -looks


def _tints(puzzle: Puzzle, figure: Figure) -> list[int]:
    """A number for each cell: the same throughout a cage or an area, and unlike its neighbours'."""
    kind = puzzle.variant
    if (
        (shaded := figure.shaded or figure.lit)
        and not figure.outlines
        and not puzzle.layout.regions
    ):
        return [int(cell in shaded) for cell in range(kind.cells)]
    if figure.glyphs and not (figure.outlines or kind.has_regions):  # they need a quiet ground
        return [(puzzle.board.box_of[cell] + 1) % 2 for cell in range(kind.cells)]
    tints: dict[int, int] = {}
    for turn, cells in enumerate([cage.cells for cage in figure.outlines] or figure.grid.areas):
        near = {tints.get(other) for cell in cells for other in kind.neighbours(cell)}
        turns = (tint % _SHOWN_TINTS for tint in range(turn, turn + _SHOWN_TINTS))
        tints |= dict.fromkeys(cells, next((one for one in turns if one not in near), 0))
    return [tints.get(cell, 0) for cell in range(kind.cells)]
