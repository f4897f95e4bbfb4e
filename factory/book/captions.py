"""What stands in and beside each grid, once the plan has fixed the pages."""

import io
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby

import segno

from factory.book.chapter import Chapter, Entry, rank
from factory.book.cover import cover_part
from factory.book.inserts import inserted
from factory.book.layout import Layout
from factory.book.manuscript import Manuscript
from factory.book.own_pages import with_picture
from factory.book.plan import Plan, Run
from factory.book.typeset import Part
from factory.puzzle.variant import BLANK, CLASSIC


def filled_parts(book: Manuscript, plan: Plan) -> Iterator[Part | bytes]:
    """The plan's parts, with a part for each page of grids, and a PDF for each insert."""
    runs = {run.part["page"]: run for run in plan.runs}
    for part in plan.parts:
        if part["page"] in runs:
            yield from _pages_of(book, plan, runs[part["page"]])
        elif part["kind"] == "insert":
            yield inserted(part["pdf"], part["page"], book.design, plan.frame)
        elif part["kind"] == "cover":
            yield part | cover_part(book, plan)
        elif part["kind"] == "hints":
            yield part | {"links": [plan.page_of(number) for number, *_ in part["items"]]}
        else:
            yield with_picture(part, book.design)


def _pages_of(book: Manuscript, plan: Plan, run: Run) -> Iterator[Part]:
    shared = run.part | {"pages": 1, "layout": asdict(run.layout), "home": plan.contents_page}
    shared["labels"] = [book.say("my-time")] * book.design.timed + [book.say("notes")]
    fill = _answers if run.part["kind"] == "answers" else _puzzles
    if fill is _answers and book.design.sheet and book.has_shipped_pictures:
        shared["credit"] = book.say("picture-credit")  # as a sheet has no copyright page
    grids = (
        (run.page_of(number), grid)
        for stretch in book.stretches
        if stretch.first in run.numbers
        for number, grid in enumerate(fill(book, plan, stretch, run.layout), stretch.first)
    )
    for page, some in groupby(grids, lambda pair: pair[0]):
        yield shared | {"page": page, "grids": [grid for _, grid in some]}


def _puzzles(book: Manuscript, plan: Plan, stretch: Chapter, layout: Layout) -> Iterator[Part]:
    say, boards = book.say, book.boards
    coordinates = boards.has_coordinates(stretch)
    for number, entry in enumerate(stretch.entries, stretch.first):
        figure, answer_page = boards.puzzle(entry, coordinates), plan.answer_page_of(number)
        yield {
            "number": number,
            "board": boards.draw(figure, layout.side, stretch.section),
            "indent": boards.indent(figure, layout.side),
            "level": say(entry.level),
            "rank": rank(entry.level),
            "target": _target(book, entry),
            "answer": "" if book.design.sheet else say("answer-on", page=answer_page),
            "link": answer_page,
            "qr": _qr_svg(book.design.player, number, entry.puzzle.clues) if layout.qr else "",
        }


def _answers(book: Manuscript, plan: Plan, stretch: Chapter, layout: Layout) -> Iterator[Part]:
    for number, entry in enumerate(stretch.entries, stretch.first):
        yield {
            "number": number,
            "board": book.boards.draw(book.boards.answer(entry), layout.side, stretch.section),
            "label": book.say("puzzle", number=number),
            "back": book.say("puzzle-on", page=plan.page_of(number)),
            "link": plan.page_of(number),
        }


def _target(book: Manuscript, entry: Entry) -> str:
    if not book.timed or entry.kind != CLASSIC:
        return ""
    minutes = book.target(entry)
    return book.say("target", minutes=minutes) if minutes else book.say("no-target")


def _qr_svg(player: str, number: int, puzzle: str) -> str:
    """The digits go in a segment of their own, which packs tighter and so prints larger."""
    if "{" not in player:  # the folder of the book's site
        player = player.removesuffix("index.html").rstrip("/") + "/{number}.html"
    parts = player.replace("{number}", str(number)).partition("{puzzle}")
    segments = [part.replace("{puzzle}", puzzle.replace(BLANK, "0")) for part in parts if part]
    drawing = io.BytesIO()
    code = segno.make_qr(segments, error="L")  # type: ignore[arg-type]
    code.save(drawing, kind="svg", border=0, xmldecl=False)
    return drawing.getvalue().decode("ascii")
