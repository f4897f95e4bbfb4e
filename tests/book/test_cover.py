"""What a cover says and shows."""

import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader

from factory.book.themes import THEMES
from factory.book.titles import settings_of
from factory.errors import FactoryError
from tests.book.readback import book_phrases, read_pages, squeezed
from tests.book.rules import check_cover

THIN = {"printer": "kdp", "count": 16, "per_page": 1, "level": "easy"}


@pytest.mark.parametrize("theme", THEMES)
def test_a_cover_reads_as_a_thumbnail_and_scans(checked, cover, listed, out, theme):
    words = {"title": "Rainy Day Sudoku", "series": "Pastimes", "volume": 7}
    pages = checked(theme=theme, isbn="978-0-306-40615-7", **words, **THIN)
    assert "Pastimes" in pages[0].text and "Volume 7" in pages[0].text
    sheet = cover()
    front = [one for one in sheet.letters if one.box.left > sheet.width / 2]
    legible = "".join(one.text for one in front if one.size * 200 / sheet.height >= 8)  # pixels
    assert all(words in legible for words in ("RainyDay", "Sudoku", "Easy", "16", "7"))
    assert "Pastimes" in "".join(one.text for one in front)
    sample = sheet.grids[0] if sheet.grids[0].box.right < sheet.width / 2 else sheet.grids[-1]
    assert sample.read([divmod(cell, 9) for cell in range(81)])[0] == listed()[0]["puzzle"]
    with pypdfium2.PdfDocument(out.with_suffix(".cover.pdf")) as document:
        (code,) = zxingcpp.read_barcodes(document[0].render(scale=3).to_pil())
    assert code.text == "9780306406157"


def test_the_back_promises_only_what_the_book_has(make, cover):
    make(**THIN, hints=True)
    first = cover()
    make(**THIN, targets=False, volume=2)
    assert "Target times" in first.text and "Hints" not in first.text
    assert "time" not in cover().text
    assert cover().shapes[0].colours != first.shapes[0].colours  # each volume has its own ground


def test_the_back_of_one_level_says_what_that_level_is_like(make, cover):
    make(**THIN)
    assert book_phrases()["about-easy"] in cover().text and "your level" not in cover().text


@pytest.mark.parametrize("by_level", [False, True])
def test_the_back_of_a_variety_book_shows_and_lists_its_kinds(make, cover, mixed, by_level):
    sections = [{"size": size, "variant": "classic", "count": 1} for size in (4, 6, 9, 12)]
    sections += [{"variant": name, "count": 1} for name in ("x", "jigsaw", "samurai")]
    printer = {"printer": "ingram", "spine": 0.07, "trim": "8.5x11"}
    make(folder=mixed, section=sections * (1 + by_level), **printer)
    sheet = cover()
    assert sum(grid.box.right < sheet.width / 2 for grid in sheet.grids) == 3
    kinds = ["4x4", "6x6", "9x9", "12x12", "Diagonal", "Jigsaw", "Samurai"]
    text = sheet.text.replace("\N{MULTIPLICATION SIGN}", "x")
    assert [text.count(f"{kind} {1 + by_level} puzzle") for kind in kinds] == [1] * 7
    assert "Target times" not in text  # which only one kind in seven has


def test_the_back_shows_large_print_and_shaded_clues(make, cover):
    make(**THIN | {"count": 20}, large_print=True, shade_clues=True)
    assert "Large type" in cover().text
    assert sum(shape.colours == [(204, 204, 204, 255)] for shape in cover().shapes) == 1


def test_the_volumes_of_a_series_have_one_size_of_number_on_the_spine(make, cover):
    sizes = []
    for volume in (1, 4):
        make(printer="ingram", spine=0.27, level="easy", count=40, per_page=1, volume=volume)
        sheet = cover()
        spine = [one for one in sheet.letters if abs(one.box.centre[0] - sheet.width / 2) < 10]
        sizes += [one.size for one in spine if one.text == str(volume)]
    assert len(sizes) == 2 and sizes[0] == sizes[1]


@pytest.mark.parametrize(
    ("pixels", "wraps", "printer", "warning"),
    [((1838, 2775), False, "kdp", ""), ((1233, 925), True, "ingram", "will print at 100 dpi")],
)
def test_the_users_art(checked, cover, tmp_path, caplog, pixels, wraps, printer, warning):
    Image.new("RGBA", pixels, (5, 0, 60, 250)).save(tmp_path / "art.png")
    spine = {"spine": 0.07} if wraps else {}
    checked(**THIN | {"printer": printer}, **spine, cover_image=tmp_path / "art.png")
    sheet = cover()
    (art,) = sheet.pictures
    assert art.right == pytest.approx(sheet.width, abs=0.1) and (art.left < 1) == wraps
    assert "16 puzzles" in sheet.text
    assert warning in caplog.text and ("dpi" in caplog.text) == bool(warning)


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("The Big Book of Puzzles", ["The Big Book", "of Puzzles"]),
        ("Rainy Days: Volume 2", ["Rainy Days:", "Volume 2"]),
        ("毎日の脳トレで頭すっきり", ["毎日の脳トレで", "頭すっきり"]),
        ("One\nTwo and three", ["One", "Two and three"]),
    ],
)
def test_titles_break_at_sensible_places(title, lines):
    settings = [[line for line, _ in one["lines"]] for one in settings_of(title)]
    assert [one for one in settings if len(one) == 2] == [lines]


@pytest.mark.parametrize(
    "title",
    [
        "Easy // Hard, #1 for $5",
        '#panic("no") *a* _b_ `c` <d> @e \\ [f] {g} -- "h" ~',
        "Судоку όλους",
        "The Very Big and Rather Wonderful Book of Sudoku for Long Winter Evenings, " * 2
        + "Volume 2",
        "Donaudampfschifffahrtsgesellschaftskapitänsrätselbuch",
    ],
)
def test_titles_print_as_typed_and_fit(make, out, title):
    make(title=title, trim="5x8", **THIN)
    pages = read_pages(out)
    assert squeezed(title) in squeezed(pages[0].text)
    assert squeezed(title) in squeezed(read_pages(out.with_suffix(".cover.pdf"))[0].text)


def test_a_title_that_cannot_fit_is_refused(make):
    with pytest.raises(FactoryError, match=r"'Sudoku Sudoku .* does not fit"):
        make(title="Sudoku " * 1000)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("trim", ["pocket", "8.5x8.5"])
def test_lulu_keeps_every_word_half_an_inch_from_the_trim(make, cover, out, theme, trim):
    words = {"series": "Pastimes", "volume": 12, "author": "A. Setter", "isbn": "9780306406157"}
    design = make(**THIN | {"printer": "lulu", "count": 24}, theme=theme, trim=trim, **words)
    check_cover(cover(), design, len(PdfReader(out).pages))


@pytest.mark.parametrize(
    ("printer", "spine", "advice"),
    [("ingram", 0.9, "0.04 to 0.19 in; ask"), ("ingram", 0.02, "ask"), ("kdp", 0.15, "0.059 in")],
)
def test_a_spine_that_cannot_fit_is_refused(make, out, printer, spine, advice):
    with pytest.raises(FactoryError, match=f"{spine} in cannot fit 26 pages.*{advice}"):
        make(**THIN | {"printer": printer}, spine=spine)
    assert not out.exists()


def test_a_blank_spine_is_mentioned_with_its_cause(make, caplog):
    make(**THIN)
    assert "is blank, as kdp letters one only from 80 pages" in caplog.text
    thick = THIN | {"printer": "ingram", "count": 40}
    make(**thick, spine=0.13)
    assert "is blank, as the title does not fit" in caplog.text
    caplog.clear()
    make(**thick, spine=0.27)
    assert "blank" not in caplog.text


def test_the_art_and_the_blurb_follow_the_level_unless_the_design_has_its_own(make, cover):
    make(**THIN)
    easy = cover()
    make(**THIN | {"level": "medium"}, phrases={"back-headline": "Mine!"})
    medium = cover()
    assert book_phrases()["blurb-easy"] in easy.text and "Put your feet up" in easy.text
    assert book_phrases()["blurb-medium"] in medium.text and "Mine!" in medium.text
    assert easy.shapes[0].colours != medium.shapes[0].colours
    assert len(easy.shapes) != len(medium.shapes)


def test_the_name_of_the_rule_is_as_large_as_the_word_sudoku():
    for title in ("The Big Book of Killer Sudoku", "The Big Book of\nKiller\nSudoku"):
        for setting in settings_of(title, stars=["Killer"]):
            sizes = {word: size for line, size in setting["lines"] for word in line.split()}
            assert sizes["Killer"] == sizes["Sudoku"] == 1
        assert sizes["Book"] < 1
