"""The last checks: on the puzzles before they are printed, and on the PDF before it is saved."""

import io
import logging
from collections.abc import Iterable

import pypdfium2
from pypdf import PdfReader, PdfWriter

from factory.book.chapter import DAMAGED, Entry
from factory.book.design import Design
from factory.book.manuscript import Manuscript
from factory.book.navigation import make_navigable
from factory.book.pdfx import make_pdfx, repaint
from factory.book.plan import Plan
from factory.book.printers import BLEED, INCH, trim_size
from factory.engine.solving import solve_all
from factory.errors import FactoryError
from factory.puzzle.stack import by_kind, to_texts

_log = logging.getLogger("factory")


def check_puzzles(entries: list[Entry]) -> None:
    """Solve every puzzle again: each must have one solution, and that the stored one."""
    for places, stack in by_kind([entry.puzzle for entry in entries]):
        solved = solve_all(stack, effort="full")
        for place, count, found in zip(places, solved.counts, to_texts(solved.first), strict=True):
            entry = entries[place]
            if count != 1:
                fault = "has no solution" if count == 0 else "has several solutions"
                raise FactoryError(f"puzzle {entry.id} {fault}; {DAMAGED}")
            if found != entry.solution:
                raise FactoryError(f"puzzle {entry.id} is stored with a wrong solution; {DAMAGED}")


def finished_interior(pieces: Iterable[bytes], book: Manuscript, plan: Plan) -> bytes:
    design, document = book.design, _joined(pieces, plan.pages)
    if design.rules.screen:
        make_navigable(document, book, plan)
    if design.rules.pdfx and (design.in_colour or book.has_shipped_pictures):
        for page in document.pages:
            repaint(page, in_colour=design.in_colour)
    return _saved(document, design, bleed=0)


def finished_cover(sheet: bytes, design: Design, pages: int) -> bytes:
    _mention_blank_spine(sheet, design, pages)
    document = _joined([sheet], pages=1)
    if design.rules.pdfx:
        repaint(document.pages[0], in_colour=True)
    return _saved(document, design, BLEED * INCH)


def _mention_blank_spine(sheet: bytes, design: Design, pages: int) -> None:
    """Only Typst knows whether the title fitted, so the sheet is read back."""
    binding, fold = design.rules.binding, (BLEED + trim_size(design.trim_name)[0]) * INCH
    with pypdfium2.PdfDocument(sheet) as document:
        page = document[0]
        words = page.get_textpage().get_text_bounded(left=fold, right=page.get_width() - fold)
    if not binding or not design.cover_lettering or words.strip():
        return
    if pages < binding.lettered_from_pages:
        cause = f"{design.printer} letters one only from {binding.lettered_from_pages} pages"
    else:
        cause = "the title does not fit on it in the smallest type allowed"
    _log.warning("the spine of these %d pages is blank, as %s", pages, cause)


def _joined(pieces: Iterable[bytes], pages: int) -> PdfWriter:
    """The pieces' pages alone: Typst always writes metadata, and KDP forbids it."""
    document = PdfWriter()
    document.pdf_header = "%PDF-1.7"
    for piece in pieces:
        document.append_pages_from_reader(PdfReader(io.BytesIO(piece)))
    if len(document.pages) != pages:
        raise RuntimeError(f"planned {pages} pages, but Typst set {len(document.pages)}")
    document.metadata = None
    return document


def _saved(document: PdfWriter, design: Design, bleed: float) -> bytes:
    if design.rules.pdfx:
        make_pdfx(document, design.title, design.year, bleed)
        document.compress_identical_objects()  # drops the colour profiles
    saved = io.BytesIO()
    document.write(saved)
    return saved.getvalue()
