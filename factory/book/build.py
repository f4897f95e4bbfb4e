"""From a dataset and a design to the finished files."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from factory.book.boards import Boards
from factory.book.captions import filled_parts
from factory.book.chapter import Chapter, numbered
from factory.book.choose import choose_chapters
from factory.book.cover import cover_part, spine_of
from factory.book.design import Design
from factory.book.design_file import load_design
from factory.book.fonts import load_typefaces
from factory.book.manuscript import Manuscript
from factory.book.plan import plan_book
from factory.book.preflight import check_puzzles, finished_cover, finished_interior
from factory.book.printers import is_one_of, trim_size
from factory.book.reprint import listed_chapters, puzzle_list, swap_puzzles
from factory.book.typeset import Typesetter
from factory.dataset.reader import Dataset
from factory.errors import FactoryError
from factory.files import FilePath, path_of, paths_of, replacing
from factory.guard import check_place
from factory.phrases.phrasebook import LANGUAGES
from factory.pipeline.exclusion import excluded_ids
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


def make_book(
    folder: FilePath | None = None,
    design: FilePath | Mapping[str, Any] | None = None,
    *,
    out: FilePath,
    exclude: FilePath | Iterable[FilePath] = (),
    from_: FilePath | None = None,
    swap: int | Iterable[int] = (),
    **settings: Any,
) -> Book:
    """Make a print-ready book, its cover and its list of puzzles, as the command `book` does.

    `design` is a TOML file or a table of its keys. Any such key, as a keyword, overrides it.
    `from_` is the list of an earlier build, whose puzzles are to be printed again.
    """
    given = {key: value for key, value in settings.items() if value is not None}
    return build_book(
        None if folder is None else path_of("folder", folder),
        load_design(
            design if design is None or isinstance(design, Mapping) else path_of("design", design),
            given,
        ),
        path_of("out", out),
        paths_of("exclude", exclude),
        None if from_ is None else path_of("from_", from_),
        list(swap) if isinstance(swap, Iterable) and not isinstance(swap, str) else [swap],
    )


def build_book(
    folder: Path | None,
    design: Design,
    out: Path,
    exclude: Sequence[Path] = (),
    listed: Path | None = None,
    swap: Sequence[int] = (),
) -> Book:
    """Write NAME.pdf, NAME.cover.pdf and NAME.puzzles.csv, or on any failure none of them."""
    if out.suffix.lower() != ".pdf":
        raise FactoryError(f"--out must name a .pdf file, not {out}")
    binding = design.rules.binding
    cover, list_path = out.with_suffix(".cover.pdf"), out.with_suffix(".puzzles.csv")
    for path in (out, list_path, *([cover] if binding else [])):
        check_place(path, [*exclude, *(page.pdf for page in design.pages if page.pdf)])
    typefaces = load_typefaces(design)
    chapters = _chapters(folder, design, exclude, listed, swap)
    check_puzzles([entry for _, entry in numbered(chapters)])
    book = Manuscript(design, chapters, Boards(design, typefaces.bold_digits))

    typesetter = Typesetter(book, typefaces)
    plan = plan_book(book, typesetter)
    files, spine = {list_path: puzzle_list(chapters, plan)}, None
    if binding:
        spine = spine_of(design, binding, plan.pages)
        sheet = typesetter.cover(plan.frame, cover_part(book, plan, binding, spine))
        files[cover] = finished_cover(sheet, design)
    _log.info("Typesetting %d pages.", plan.pages)
    pieces = typesetter.interior(plan.frame, filled_parts(book, plan))
    files[out] = finished_interior(pieces, plan.pages, design)
    with ExitStack() as drafts:  # none replaces its file until all are written
        for path, content in files.items():
            drafts.enter_context(replacing(path)).write_bytes(content)
    for warning in _warnings(book, cover):
        _log.warning("%s", warning)
    sections = [(book.title_of(chapter), len(chapter.entries)) for chapter in chapters]
    return Book(out, cover if binding else None, list_path, plan.pages, spine, sections)


def _chapters(
    folder: Path | None,
    design: Design,
    exclude: Sequence[Path],
    listed: Path | None,
    swap: Sequence[int],
) -> list[Chapter]:
    """A reprint opens the dataset only for a swap."""

    def dataset() -> Dataset:
        if folder is None:
            raise FactoryError(
                "name the dataset to take " + ("the swap from" if listed else "from")
            )
        return Dataset(folder)

    excluded = excluded_ids(exclude)
    chapters = (
        listed_chapters(listed, design) if listed else choose_chapters(dataset(), design, excluded)
    )
    if swap:
        swap_puzzles(chapters, swap, dataset(), excluded)
    if again := [str(number) for number, entry in numbered(chapters) if entry.id in excluded]:
        _log.warning("--from keeps puzzles that --exclude names; --swap them: %s", " ".join(again))
    return chapters


def _warnings(book: Manuscript, cover: Path) -> Iterable[str]:
    """What the user asked for and did not get, or may not have meant."""
    design, rules = book.design, book.design.rules
    if not rules.binding and cover.exists():
        yield f"{cover} is from an earlier build, and does not fit this book; delete it"
    if is_one_of(trim_size(design.trim_name), rules.doubtful_trims):
        yield f"{rules.name} does not list {design.trim_name}; it offers {', '.join(rules.trims)}"
    if rules.pdfx and not design.isbn:
        yield f"{rules.name} wants a barcode on the cover; give the book's isbn"
    if design.qr and book.kinds != [CLASSIC]:
        yield f"only {CLASSIC} puzzles have a QR code, as the player takes no other"
    unused = [] if rules.binding else ["spine", "cover_image"]
    unused += ["subtitle", "series", "volume", "year", "isbn"] if design.sheet else []
    unused = [key for key in unused if getattr(design, key)]
    if design.sheet and any(section.text for section in design.sections):
        unused.append("a section's text")
    if unused:
        place = "a sheet" if design.sheet else "a book printed at home"
        yield f"{place} has no place for {', '.join(unused)}"
    if missing := sorted(design.say.missing):
        yield (
            f"these phrases are in English, as the language '{design.language}' lacks them (only"
            f" {', '.join(LANGUAGES)} come complete); add them to [phrases]: {', '.join(missing)}"
        )
