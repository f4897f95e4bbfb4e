"""From a dataset and a design to the finished files."""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PdfReader
from pypdf.errors import PyPdfError

from factory.book.captions import filled_parts
from factory.book.chapter import numbered
from factory.book.choose import series_of
from factory.book.cover import cover_part, spine_of
from factory.book.design import Design
from factory.book.design_file import (
    as_toml,
    design_beside,
    is_written_by_us,
    load_design,
    stored_design,
)
from factory.book.fonts import load_typefaces
from factory.book.manuscript import Manuscript
from factory.book.plan import plan_book
from factory.book.preflight import check_puzzles, finished_cover, finished_interior
from factory.book.printers import INCH, is_one_of, trim_size
from factory.book.reprint import chapters_of, list_to_reprint, puzzle_list, swap_puzzles
from factory.book.typeset import Typesetter
from factory.errors import FactoryError
from factory.files import FilePath, path_of, replacing
from factory.guard import BOOK_LIST, check_book_name, check_place
from factory.phrases.phrasebook import LANGUAGES
from factory.pipeline.sources import Given, InMemory, Source, dataset_of, paths_among, sources_of
from factory.publishing.lists import output_of
from factory.publishing.supply import supplying
from factory.puzzle.variant import CLASSIC

_log = logging.getLogger("factory")


class Book(NamedTuple):
    """What was made."""

    interior: Path
    cover: Path | None
    puzzle_list: Path
    pages: int
    spine: float | None  # inches
    sections: list[tuple[str, int]]  # each one's title and count
    trim: str


def make_book(
    folder: Given | None = None,
    design: FilePath | Mapping[str, Any] | None = None,
    *,
    out: FilePath,
    exclude: Given | None = (),
    from_: FilePath | None = None,
    swap: int | Iterable[int] = (),
    fresh: bool = False,
    reuse: bool = False,
    top_up: bool = False,
    **settings: Any,
) -> Book:
    """Make a print-ready book, its cover and its list of puzzles, as the command `book` does.

    `design` is a TOML file or a table of its keys. Any such key, as a keyword, overrides it.
    `from_` is the list of an earlier build, whose puzzles are to be printed again. With neither
    that nor a `folder`, the book makes its own puzzles.
    """
    out = path_of("out", out)
    numbers = list(swap) if isinstance(swap, Iterable) and not isinstance(swap, str) else [swap]
    source = design if design is None or isinstance(design, Mapping) else path_of("design", design)
    flags = {key: value for key, value in settings.items() if value is not None}
    dataset = None if folder is None else dataset_of("folder", folder)
    listed = None if from_ is None else path_of("from_", from_)
    return build_book(
        dataset,
        design_for(source, flags, out, listed, numbers),
        out,
        sources_of("exclude", exclude),
        listed,
        numbers,
        fresh=fresh,
        reuse=reuse,
        top_up=top_up,
    )


def design_for(
    source: Path | Mapping[str, Any] | None,
    flags: Mapping[str, Any],
    out: Path,
    listed: Path | None,
    swap: Sequence[int],
) -> Design:
    """The design that is given or, for a reprint, the one beside the list; under the flags."""
    listed = list_to_reprint(out, listed, swap)
    if source is None and listed and design_beside(listed).exists():
        source = design_beside(listed)
    design = load_design(source, flags)
    if out.exists() and "printer" not in design.model_fields_set:
        _refuse_another_edition(out, design, is_guess=bool(listed) and source is None)
    return design


def build_book(
    folder: Path | InMemory | None,
    design: Design,
    out: Path,
    exclude: Sequence[Source] = (),
    listed: Path | None = None,
    swap: Sequence[int] = (),
    *,
    fresh: bool = False,
    reuse: bool = False,
    top_up: bool = False,
) -> Book:
    """Write NAME.pdf, its cover, its list and its design, or on any failure none of them."""
    if out.suffix.lower() != ".pdf":
        raise FactoryError(f"--out must name a .pdf file, not {out}")
    cover, list_path = out.with_suffix(".cover.pdf"), out.with_suffix(BOOK_LIST)
    binding = design.rules.binding
    pages = [page.pdf for page in design.pages if page.pdf]
    check_book_name(out)
    for path in (out, list_path, design_beside(out), *[cover] * bool(binding)):
        check_place(path, [*paths_among(exclude), *pages])
    files, before = _design_file(design, design_beside(out)), stored_design(design_beside(out))
    typefaces = load_typefaces(design)
    top_up = top_up or not (folder or listed)
    listed = list_to_reprint(out, listed, swap)
    if listed and isinstance(folder, Path) and not (folder.exists() or swap or fresh or top_up):
        folder = None  # a reprint needs none
    terms: dict[str, Any] = {"exclude": exclude, "reuse": reuse, "fresh": fresh, "top_up": top_up}
    with supplying(folder, out, "book", **terms) as supply:
        design, chapters = chapters_of(supply, design, out, listed)
        swap_puzzles(chapters, swap, supply)
        entries = numbered(chapters)
        check_puzzles([entry for _, entry in entries])
        book = Manuscript.of(design, chapters, typefaces.bold_digits)
        design, chapters = book.design, book.chapters

        typesetter = Typesetter(book, typefaces)
        plan = plan_book(book, typesetter)
        files[list_path], spine = puzzle_list(chapters, plan), None
        if binding:
            spine = spine_of(design, binding, plan.pages)
            sheet = typesetter.cover(plan.frame, cover_part(book, plan, binding, spine))
            files[cover] = finished_cover(sheet, design, plan.pages)
        _log.info("Typesetting %d pages.", plan.pages)
        pieces = typesetter.interior(plan.frame, filled_parts(book, plan))
        files[out] = finished_interior(pieces, book, plan)
        old_cover = output_of(listed or out).with_suffix(".cover.pdf")
        redrawn = (
            swap and binding and old_cover.is_file() and old_cover.read_bytes() != files[cover]
        )
        with ExitStack() as drafts:  # none replaces its file until all are written and recorded
            for path, content in files.items():
                drafts.enter_context(replacing(path)).write_bytes(content)
            supply.record(
                {str(number): entry.id for number, entry in entries},
                {entry.id: entry.replaces for _, entry in entries if entry.replaces},
                series_of(design),
            )
        if before and before.rules.binding and not binding:
            cover.unlink(missing_ok=True)  # it was made for the edition that this replaces
    if redrawn:
        _log.warning("%s has changed too; upload it again with the interior", cover)
    if again := [str(number) for number, entry in entries if entry.id in supply.excluded]:
        _log.warning("--from keeps puzzles that --exclude names; --swap them: %s", " ".join(again))
    for warning in _warnings(book, cover):
        _log.warning("%s", warning)
    sections = [(book.title_of(chapter), len(chapter.entries)) for chapter in chapters]
    return Book(
        out, cover if binding else None, list_path, plan.pages, spine, sections, design.trim_name
    )


def _design_file(design: Design, path: Path) -> dict[Path, bytes]:
    """The design to keep beside the book, unless the user's own file there says the same."""
    text = as_toml(design, path)
    if not path.exists() or is_written_by_us(path):
        return {path: text}
    if (own := stored_design(path)) and as_toml(own, path) == text:
        return {}
    raise FactoryError(f"{path} is where this book's design is kept, and would be lost; rename it")


def _refuse_another_edition(out: Path, design: Design, is_guess: bool) -> None:
    """A home edition that nobody asked for must not take the place of a paperback.

    `is_guess` says that this is a reprint with no design to recall.
    """
    if before := stored_design(design_beside(out)):
        if before.printer != design.printer:
            raise FactoryError(
                f"{out} is for {before.printer}, and would become a home edition. To keep its"
                f" design, add --from {out.with_suffix(BOOK_LIST)}; to change it, give --printer"
            )
    elif out.with_suffix(".cover.pdf").exists() or (
        is_guess and not design.trim and _has_other_pages(out, design.trim_name)
    ):
        raise FactoryError(
            f"there is no {design_beside(out)} to recall, and {out} would become a home edition."
            " Give the design or the flags of the first build, with --printer"
        )


def _has_other_pages(pdf: Path, trim: str) -> bool:
    with suppress(OSError, PyPdfError, IndexError):
        box = PdfReader(pdf).pages[0].mediabox
        return math.dist((box.width / INCH, box.height / INCH), trim_size(trim)) > 0.01
    return False


def _warnings(book: Manuscript, cover: Path) -> Iterable[str]:
    """What the user asked for and did not get, or may not have meant."""
    design, rules = book.design, book.design.rules
    if not rules.binding and cover.exists():
        yield f"{cover} was not made for this edition, which has no cover of its own"
    if is_one_of(trim_size(design.trim_name), rules.doubtful_trims):
        yield f"{rules.name} does not list {design.trim_name}; it offers {', '.join(rules.trims)}"
    if rules.pdfx and not design.isbn:
        yield f"{rules.name} wants a barcode on the cover; give the book's isbn"
    if design.qr and not all(map(design.has_code, book.kinds)):
        yield f"only {CLASSIC} puzzles have a QR code, as the player takes no other"
    unused = [] if rules.binding else ["spine"]
    unused += [] if rules.binding or (rules.screen and not design.sheet) else ["cover_image"]
    unused += ["subtitle", "series", "volume", "year", "isbn"] if design.sheet else []
    unused = [key for key in unused if getattr(design, key)]
    if design.sheet and any(section.text for section in design.sections):
        unused.append("a section's text")
    if unused:
        place = "a sheet" if design.sheet else f"a book for {rules.name}"
        yield f"{place} has no place for {', '.join(unused)}"
    if missing := sorted(design.say.missing):
        yield (
            f"these phrases are in English, as the language '{design.language}' lacks them (only"
            f" {', '.join(LANGUAGES)} come complete); add them to [phrases]: {', '.join(missing)}"
        )
