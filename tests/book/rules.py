"""The printers' rules, written out again so that a slip in printers.py cannot hide."""

import re

import numpy as np
import pytest
from pypdf import PdfReader

from factory import Puzzle
from tests.book.readback import Box, read_list, read_pages

SIZES = {"letter": (8.5, 11), "a4": (8.2677, 11.6929), "a5": (5.8268, 8.2677)}
SIZES["pocket"] = (4.25, 6.875)
GUTTERS = {
    "kdp": {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875},
    "lulu": {60: 0.5, 150: 0.625, 400: 1.0, 600: 1.125, 800: 1.25},
    "ingram": {150: 0.5, 400: 0.625, 600: 0.75, 840: 0.875},
    "home": {2000: 0.5},
}
FEWEST_PAGES = {"kdp": 24, "lulu": 32, "ingram": 18, "home": 1}
SPINE_WORDS = {"kdp": (80, 4.5), "lulu": (81, 9), "ingram": (48, 4.5)}  # from pages; points clear
SANS = re.compile("Inter|Spartan|Andika|Fredoka|Mplus|MPLUS|Sans")
MARGIN = 36  # Lulu's, which is stricter than KDP's
LIGHTEST_GREY = 0.8 * 255  # likewise


def points(trim):
    return [72 * float(inches) for inches in SIZES.get(trim) or trim.split("x")]


def check_book(path, design):
    """Hold all of a book's files to every rule, and return the interior's pages."""
    pages = read_pages(path)
    check_file(path, design, is_cover=False)
    check_pages(pages, design)
    check_puzzles(pages, read_list(path.with_suffix(".puzzles.csv")), design)
    cover = path.with_suffix(".cover.pdf")
    assert cover.exists() == (design.printer != "home")
    if cover.exists():
        check_file(cover, design, is_cover=True)
        check_cover(*read_pages(cover), design, len(pages))
    return pages


def check_file(path, design, is_cover):
    document = PdfReader(path)
    if design.printer == "ingram":
        check_pdfx(document, is_cover, is_cover or design.colour)
        assert b"ICCBased" not in path.read_bytes()
    else:
        assert not document.metadata
        assert set(document.root_object) == {"/Type", "/Pages"}  # so no bookmarks and no XMP
    assert not re.search(rb"/SMask|/Transparency|/ca |/CA |/Annots|xmpmeta", path.read_bytes())
    for page in document.pages:
        for font in page["/Resources"].get("/Font", {}).values():
            descriptor = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            assert {"/FontFile2", "/FontFile3"} & set(descriptor)


def check_pdfx(document, is_cover, in_colour):
    assert document.pdf_header == "%PDF-1.3" and document.trailer["/ID"]
    facts = document.metadata
    assert facts["/GTS_PDFXConformance"] == "PDF/X-1a:2001" and facts["/Trapped"] == "/False"
    assert facts.title and facts.creation_date and facts.modification_date
    (intent,) = document.root_object["/OutputIntents"]
    assert intent["/S"] == "/GTS_PDFX" and intent["/OutputConditionIdentifier"]
    for page in document.pages:
        bleed = [9, 9, -9, -9] if is_cover else [0] * 4
        assert np.subtract(page["/TrimBox"], page["/BleedBox"]).tolist() == pytest.approx(bleed)
        assert set(page["/Resources"].get("/ColorSpace", {}).values()) <= {"/DeviceGray"}
        for picture in page.images:
            assert picture.image.mode == ("CMYK" if in_colour else "L")
            assert np.atleast_3d(picture.image).sum(axis=2).max() <= 2.4 * 255
        for inks, operator in page.get_contents().operations if page.get_contents() else ():
            assert operator not in (b"rg", b"RG")
            if operator.lower() in (b"k", b"g", b"scn"):
                assert len(inks) == (4 if in_colour else 1) and sum(inks) <= 2.4


def check_type_and_lines(page, design):
    for letter in page.letters:
        assert letter.size >= (16 if design.large_print else 7), letter
        assert SANS.search(letter.font) or not design.large_print
    assert all(shape.stroke is None or round(shape.stroke, 3) >= 0.75 for shape in page.shapes)


def check_pages(pages, design):
    assert len(pages) >= FEWEST_PAGES[design.printer]
    assert len(pages) % 2 == 0 or design.sheet
    assert "bbb" not in "".join("p" if page.boxes else "b" for page in pages)
    assert not pages[-1].boxes or design.printer != "ingram"
    gutter = 72 * next(
        inches for most, inches in GUTTERS[design.printer].items() if len(pages) <= most
    )
    for number, page in enumerate(pages, 1):
        assert [page.width, page.height] == pytest.approx(points(design.trim_name), abs=0.01)
        check_type_and_lines(page, design)
        left, right = (gutter, MARGIN) if number % 2 else (MARGIN, gutter)
        for box in page.boxes:
            assert left <= box.left and box.right <= page.width - right, (number, box)
            assert box.bottom >= MARGIN and box.top <= page.height - MARGIN, (number, box)
        for red, green, blue, _ in {colour for shape in page.shapes for colour in shape.colours}:
            is_grey = red == green == blue and (red <= LIGHTEST_GREY or red == 255)
            assert is_grey or design.colour


def check_puzzles(pages, rows, design):
    """Every listed puzzle and answer is on its page, in order, and refers to the other."""
    first = int(rows[0]["number"])
    assert [int(row["number"]) for row in rows] == list(range(first, first + len(rows)))
    assert len({row["id"] for row in rows}) == len(rows)
    grids, answers = (
        [(page, grid) for page in dict.fromkeys(column) for grid in pages[int(page) - 1].grids]
        for column in ([row[key] for row in rows] for key in ("page", "answer_page"))
    )
    for number in {int(page) for page, _ in grids + answers}:
        page = pages[number - 1]
        outer = [one for one in page.foot if (one.box.left > page.width / 2) == (number % 2)]
        assert "".join(letter.text for letter in outer) == str(number)
    for row, (page, grid), (answer_page, answer) in zip(rows, grids, answers, strict=True):
        assert (page, answer_page) == (row["page"], row["answer_page"])
        for printed, other in ((grid, answer_page), (answer, page)):
            assert re.search(rf"\D{row['number']}\D", printed.caption), printed.caption
            assert design.sheet or re.search(rf"\D{other}\D", printed.caption), printed.caption
        if design.symbols == "digits" and grid.letters:
            check_digits(row, grid, answer)


def check_digits(row, grid, answer):
    kind = {key: row[key] or None for key in ("variant", "regions", "cages", "constraints")}
    puzzle = Puzzle(row["puzzle"], size=int(row["size"]), **kind)
    places = puzzle.variant.places
    sums = {places[cage.cells[0]]: str(cage.total) for cage in puzzle.layout.cages}
    if not puzzle.variant.types.keys() & {"x", "quadruple", "cage"}:  # which write in the grid
        assert grid.read(places) == grid.read(places, bold=True) == (puzzle.clues, sums)
    assert answer.read(places, bold=True)[0] == puzzle.clues
    check_solved(puzzle, answer.read(places)[0])


def check_solved(puzzle, digits):
    assert all(clue in (".", digit) for clue, digit in zip(puzzle.clues, digits, strict=True))
    for house in puzzle.houses:
        assert {digits[cell] for cell in house.cells} == {*puzzle.variant.symbols}
    assert not puzzle.breaches(digits)
    for cage in puzzle.layout.cages:
        assert sum({int(digits[cell]) for cell in cage.cells}) == cage.total


def check_cover(cover, design, pages):
    width, height = points(design.trim_name)
    if design.printer == "kdp":
        black = {"white": 0.002252, "cream": 0.0025}[design.paper]
        spine = 72 * pages * (0.002347 if design.colour else black)
    else:
        spine = 72 * (design.spine or pages / 444 + 0.06)
    assert cover.width == pytest.approx(2 * width + spine + 18, abs=0.01)
    assert cover.height == pytest.approx(height + 18, abs=0.01)
    check_type_and_lines(cover, design)
    fold = 9 + width
    edge = 9 + (36 if design.printer == "lulu" else 18)
    spans = [(edge, fold - 18), (fold + spine + 18, cover.width - edge)]
    lettered_from, clear = SPINE_WORDS[design.printer]
    if pages >= lettered_from:
        spans.append((fold + clear, fold + spine - clear))
    for box in (letter.box for letter in cover.letters):
        assert any(left <= box.left and box.right <= right for left, right in spans), box
        assert box.bottom >= edge and box.top <= cover.height - edge, box
    barcode = Box(fold - (edge - 9) - 144, edge, fold - (edge - 9), edge + 86.4)
    # What is as wide as a panel is background, and the front's art is clipped at its fold.
    marks = [
        one for one in cover.boxes if one.right - one.left < width and one.right < fold + spine
    ]
    for box in (box for box in marks if box.overlaps(barcode)):
        assert design.isbn and barcode.distance(*box.centre) == 0, box
