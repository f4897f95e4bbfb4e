"""The order of a book's parts, and the page on which each one falls.

Pages of grids are counted here. Typst measures the pages of prose, which may run on. The gutter
depends on the number of pages and the pages on the gutter, so each gutter is tried in turn.
"""

import logging
import math
from dataclasses import dataclass, field

from factory.book import prose
from factory.book.chapter import Chapter
from factory.book.design import Design
from factory.book.hints import hints_part
from factory.book.layout import Frame, Layout, answer_layout, frame_for, puzzle_layout
from factory.book.lessons import Lesson, find_lesson, lesson_part
from factory.book.manuscript import Manuscript
from factory.book.own_pages import own_parts
from factory.book.rules import how_to_play, page_brief
from factory.book.typeset import Part, Typesetter
from factory.errors import FactoryError

_ON_THE_RIGHT = ("name", "contents", "opener", "certificate")
_LISTED = ("own", "insert", "how-to-play", "opener", "hints")

_log = logging.getLogger("factory")


@dataclass
class Run:
    """Consecutive puzzles, or their answers, on consecutive pages."""

    part: Part
    layout: Layout
    numbers: range

    @property
    def pages(self) -> int:
        return math.ceil(len(self.numbers) / self.layout.per_page)

    def page_of(self, number: int) -> int:
        return self.part["page"] + self.numbers.index(number) // self.layout.per_page


@dataclass
class Plan:
    frame: Frame
    puzzles: list[Run]  # one for each stretch of the manuscript
    answers: list[Run]
    parts: list[Part] = field(default_factory=list)
    pages: int = 0

    @property
    def runs(self) -> list[Run]:
        return [*self.puzzles, *self.answers]

    def page_of(self, number: int) -> int:
        return next(run.page_of(number) for run in self.puzzles if number in run.numbers)

    def answer_page_of(self, number: int) -> int:
        return next(run.page_of(number) for run in self.answers if number in run.numbers)

    @property
    def contents_page(self) -> int | None:
        return next((part["page"] for part in self.parts if part["kind"] == "contents"), None)

    def add(self, part: Part) -> None:
        part["page"] = self.pages + 1
        self.parts.append(part)
        self.pages += part["pages"]

    def add_blank(self) -> None:
        self.add({"kind": "blank", "pages": 1})

    def end_on_even_page(self) -> None:
        if self.pages % 2:
            self.add_blank()


def plan_book(book: Manuscript, typesetter: Typesetter) -> Plan:
    design = book.design
    most = design.rules.most_pages(design.trim_name, design.stock)
    hints, lessons = hints_part(book), [find_lesson(book, chapter) for chapter in book.chapters]
    for gutter in design.rules.gutters:
        plan = _grids_only(book, frame_for(design, gutter))
        is_last = gutter.up_to_pages >= most
        if is_last or sum(run.pages for run in plan.runs) <= gutter.up_to_pages:
            _paginate(design, plan, _parts(book, plan, hints, lessons), typesetter)
            if is_last or plan.pages <= gutter.up_to_pages:
                break
    _check_page_count(book, plan, most)
    _mention_fewer_a_page(book, plan)
    return plan


def _grids_only(book: Manuscript, frame: Frame) -> Plan:
    plan, design = Plan(frame, [], []), book.design
    for chapter in book.chapters:
        for stretch in chapter.by_kind():
            numbers = range(stretch.first, stretch.last + 1)
            need = book.boards.puzzle_need(stretch)
            brief = page_brief(book, stretch, frame)
            per_page = stretch.section.per_page or design.per_page
            layout = puzzle_layout(design, frame.under(brief["depth"]), need, per_page)
            part = {"kind": "puzzles", "head": _head(book, chapter, stretch), "brief": brief}
            plan.puzzles.append(Run(part, layout, numbers))

            layout = answer_layout(design, frame, book.boards.answer_need(stretch), book.count)
            if plan.answers and plan.answers[-1].layout == layout:  # these share its pages
                numbers = range(plan.answers.pop().numbers.start, numbers.stop)
            plan.answers.append(
                Run({"kind": "answers", "head": book.say("answers")}, layout, numbers)
            )
    for run in plan.runs:
        run.part["pages"] = run.pages
    return plan


def _head(book: Manuscript, chapter: Chapter, stretch: Chapter) -> str:
    title = book.title_of(chapter)
    if len(chapter.kinds) == 1:
        return title
    return book.say("kind-level", kind=book.kind_name(stretch.kinds[0]), level=title)


def _parts(
    book: Manuscript, plan: Plan, hints: Part | None, lessons: list[Lesson | None]
) -> list[Part]:
    design, frame = book.design, plan.frame
    is_book, is_for_children = not design.sheet, design.look.young and not design.sheet
    parts: list[Part] = [{"kind": "cover", "pages": 1}] if is_book and design.rules.screen else []
    parts += [prose.title_page(book), prose.copyright_page(book)] if is_book else []
    parts += [prose.name_page(book)] if is_for_children else []
    parts += own_parts(design, "front", frame)
    if is_book and (len(book.chapters) > 1 or design.rules.screen):  # else it needs no signpost
        parts.append({"kind": "contents", "heading": book.say("contents")})
    parts += [how_to_play(book, frame) | prose.glossary(book)] if is_book else []
    openers = prose.openers(book, frame)
    for chapter, lesson in zip(book.chapters, lessons, strict=True):
        parts += [next(openers)] if is_book else []
        parts += [lesson_part(book, chapter, lesson, frame)] if lesson else []
        parts += [
            run.part for run in plan.puzzles if chapter.first <= run.numbers[0] <= chapter.last
        ]
    parts += [prose.certificate(book)] if is_for_children else []
    parts += [dict(hints)] if hints else []
    parts += [prose.answers_opener(book)] if is_book else []
    return [*parts, *(run.part for run in plan.answers), *own_parts(design, "back", frame)]


def _paginate(design: Design, plan: Plan, parts: list[Part], typesetter: Typesetter) -> None:
    _fill_contents(parts)
    unmeasured = [part for part in parts if "pages" not in part]
    if unmeasured:
        counts = typesetter.page_counts(plan.frame, [part | {"page": 1} for part in unmeasured])
        for part, pages in zip(unmeasured, counts, strict=True):
            part["pages"] = pages
    for part in parts:
        if part["kind"] in _ON_THE_RIGHT and design.rules.binding:
            plan.end_on_even_page()
        if design.sheet and not design.rules.screen and part is _first_of_key(parts):
            plan.end_on_even_page()  # so that it is not on the back of a puzzle
        plan.add(part)
        if part["kind"] == "certificate" and design.rules.binding:
            plan.end_on_even_page()  # so that it can be cut out
    if design.rules.pdfx:
        plan.add_blank()
    if not (design.sheet or design.rules.screen):
        plan.end_on_even_page()
    _fill_contents(parts)


def _first_of_key(parts: list[Part]) -> Part:
    return next(part for part in parts if part["kind"] in ("hints", "answers"))


def _fill_contents(parts: list[Part]) -> None:
    """List what follows the contents page. The page numbers do not change its length."""
    for place, contents in enumerate(parts):
        if contents["kind"] == "contents":
            contents["entries"] = [
                {
                    "title": part["heading"],
                    "range": part["range"] if part.get("rank") else "",
                    "rank": part.get("rank", 0),
                    "page": part.get("page", 0),
                }
                for part in parts[place:]
                if part["kind"] in _LISTED and part["heading"]
            ]


def _mention_fewer_a_page(book: Manuscript, plan: Plan) -> None:
    design = book.design
    notes = []
    for stretch, run in zip(book.stretches, plan.puzzles, strict=True):
        answers = next(one for one in plan.answers if stretch.first in one.numbers)
        for things, wanted, layout in (
            ("puzzles", stretch.section.per_page or design.per_page, run.layout),
            ("answers", design.answers_per_page, answers.layout),
        ):
            if wanted and layout.per_page != wanted:
                kind = stretch.kinds[0]
                notes.append(
                    f"{kind} {things} go {layout.per_page} to a page, as {wanted} do not fit"
                )
    for note in dict.fromkeys(notes):
        _log.warning("%s", note)


def _check_page_count(book: Manuscript, plan: Plan, most: int) -> None:
    """Refuse a book that the printer cannot bind, and name a count that it can."""
    design, count = book.design, book.count
    fewest = design.rules.fewest_pages
    if fewest <= plan.pages <= most:
        return
    growing = sum(len(run.numbers) / run.layout.per_page for run in plan.runs)
    fixed = sum(
        part["pages"]
        for part in plan.parts
        if part["kind"] not in ("puzzles", "hints", "answers", "blank")
    )
    if plan.pages < fewest:
        enough = math.ceil((fewest - fixed) * count / growing)
        raise FactoryError(
            f"the book has {plan.pages} pages, and {design.printer} needs at least {fewest};"
            f" use --count {enough} or more, fewer puzzles a page, or --printer home"
        )
    slack = 3 * (len(plan.runs) + 1)  # part-filled and blank pages
    fitting = max(1, (most - fixed - slack) * count // (plan.pages - fixed))
    raise FactoryError(
        f"the book has {plan.pages:,} pages, and {design.printer} takes at most {most:,} in"
        f" {design.trim_name} on {design.stock} paper; use --count {fitting} or fewer, or more"
        " puzzles a page"
    )
