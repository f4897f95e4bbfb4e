"""Every printer, trim and layout that is offered, read back from the finished PDF."""

import re

import pytest

from factory.book.design import ARRANGEMENTS, Design
from factory.book.layout import Need, answer_layout, frame_for, puzzle_layout
from factory.book.printers import PRINTERS
from factory.errors import FactoryError
from factory.puzzle.variant import CLASSIC
from tests.book.readback import read_list, read_pages

TRIMS = ("5x8", "5.5x8.5", "a5", "6x9", "7x10", "8x10", "8.5x11", "a4")
PENCIL, LARGE_PRINT = (Need(CLASSIC, 9 * cell, 9 * cell) for cell in (14, 22))


def layouts_offered(design):
    frame = frame_for(design, design.rules.gutters[0])
    for per_page in ARRANGEMENTS:
        try:
            need = LARGE_PRINT if design.large_print else PENCIL
            yield puzzle_layout(design, frame, need, per_page).per_page
        except FactoryError as error:
            assert "use --per-page" in str(error)


@pytest.mark.parametrize(
    ("theme", "printer", "trim", "large_print"),
    [
        ("classic", "kdp", "4x6", False),
        ("classic", "lulu", "5x8", True),
        ("classic", "ingram", "8.5x11", False),
        ("modern", "lulu", "pocket", False),
        ("modern", "kdp", "8.25x8.25", False),
        ("modern", "ingram", "6x9", True),
        ("kids", "lulu", "a5", False),
        ("kids", "kdp", "4x6", False),
        ("kids", "kdp", "a4", True),
    ],
)
def test_every_layout_keeps_the_rules(checked, theme, printer, trim, large_print):
    settings = {"theme": theme, "printer": printer, "trim": trim, "large_print": large_print}
    settings |= {"spine": 0.08} if printer == "ingram" else {}
    offered = list(layouts_offered(Design.parse(settings)))
    assert offered[0] == 1
    sections = [{"level": "easy", "count": number + 1, "per_page": number} for number in offered]
    sections[0]["count"] = max(2, PRINTERS[printer].fewest_pages - 4 - 4 * len(offered))
    words = {"series": "Evenings", "volume": 12, "author": "A. Setter", "subtitle": "Go gently"}
    pages = checked(section=sections, isbn="978-0-306-40615-7", **words, **settings)
    assert {len(page.grids) for page in pages} >= set(offered)


@pytest.mark.parametrize("theme", ["classic", "modern"])
def test_a_wide_and_short_book_keeps_its_descenders_and_one_page_of_rules(checked, theme):
    words = {"author": "Peggy Quigley", "level": "easy", "count": 20, "per_page": 1}
    pages = checked(theme=theme, printer="kdp", trim="8.25x6", **words)
    assert pages[2].text.startswith("How to play") and "Race it" in pages[2].text


def test_usual_trims_offer_every_layout():
    for trim in ("6x9", "7x10", "8.5x11", "a4"):
        assert list(layouts_offered(Design.parse({"printer": "kdp", "trim": trim}))) == [1, 2, 4, 6]


@pytest.mark.parametrize("printer", PRINTERS)
def test_large_print_fits_beside_the_widest_gutter(printer):
    for trim in TRIMS:
        design = Design.parse({"printer": printer, "trim": trim, "large_print": True, "qr": True})
        frame = frame_for(design, design.rules.gutters[-1])
        assert puzzle_layout(design, frame, LARGE_PRINT, None).side >= 9 * 22
        assert answer_layout(design, frame, LARGE_PRINT, 100).side >= 9 * 22


def test_two_large_print_puzzles_are_centred_and_have_no_target(checked, listed):
    pages = checked(large_print=True, per_page=2, level="easy", count=4)
    assert not any("Target" in page.text for page in pages)
    for row in listed():
        page = pages[int(row["page"]) - 1]
        for grid in page.grids:
            assert grid.box.centre[0] == pytest.approx(
                page.width / 2, abs=4
            )  # half the gutter's gain


def test_ingram_names_the_pages_for_which_it_needs_a_spine(make, out):
    with pytest.raises(FactoryError, match=r"spine: ingram .* for \d\d pages of 6x9"):
        make(printer="ingram", count=24)
    assert not list(out.parent.iterdir())


def test_doubts_about_a_printer_are_warnings(make, caplog):
    make(printer="lulu", trim="8x10", count=22, per_page=1)
    assert "lulu does not list 8x10" in caplog.text


def test_gutter_and_spine_follow_the_final_page_count(checked, out):
    pages = checked(printer="lulu", count=132, per_page=1, author="A. Setter", volume=2)
    assert 150 < len(pages) < 165  # the grids alone would be within the narrower gutter's 150
    assert sum(bool(page.grids) for page in pages[4:]) <= 150
    (cover,) = read_pages(out.with_suffix(".cover.pdf"))
    on_spine = [one.text for one in cover.letters if abs(one.box.centre[0] - cover.width / 2) < 9]
    assert "".join(on_spine) == "SudokuEasytoHardA.Setter2"


def test_cream_paper_thickens_the_spine(checked, out):
    pages = checked(printer="kdp", paper="cream", count=30)
    (cover,) = read_pages(out.with_suffix(".cover.pdf"))
    assert cover.width / 72 == pytest.approx(12.25 + 0.0025 * len(pages))


def test_a_layout_too_small_is_refused_with_one_that_works(make, checked):
    with pytest.raises(FactoryError, match="too small for large print; use --per-page 1"):
        make(trim="5x8", large_print=True, per_page=4)
    checked(trim="5x8", large_print=True, per_page=1)


def test_a_thin_book_is_refused_with_a_count_that_works(make, checked, out):
    with pytest.raises(FactoryError, match="kdp needs at least 24") as refusal:
        make(printer="kdp", count=1)
    assert not list(out.parent.iterdir())
    checked(printer="kdp", count=int(re.search(r"--count (\d+)", str(refusal.value))[1]))


def test_a_thick_book_is_refused_with_a_count_that_works(make, out, monkeypatch):
    monkeypatch.setitem(PRINTERS["kdp"].page_limits, ("narrow", "white"), 60)
    with pytest.raises(FactoryError, match="kdp takes at most 60") as refusal:
        make(printer="kdp", count=200)
    make(printer="kdp", count=int(re.search(r"--count (\d+)", str(refusal.value))[1]))
    assert 40 < int(read_list(out.with_suffix(".puzzles.csv"))[-1]["answer_page"]) <= 60


@pytest.mark.parametrize(
    ("printer", "trim", "white", "cream"),
    [
        ("kdp", "6x9", 828, 776),
        ("kdp", "8.5x11", 590, 550),
        ("kdp", "letter", 590, 550),
        ("kdp", "a4", 780, 730),
        ("kdp", "8.25x8.25", 590, 550),
        ("lulu", "a4", 800, 800),
    ],
)
def test_page_limits(printer, trim, white, cream):
    assert [PRINTERS[printer].most_pages(trim, paper) for paper in ("white", "cream")] == [
        white,
        cream,
    ]
