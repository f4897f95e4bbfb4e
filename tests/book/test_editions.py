"""The editions beside the plain paperback: for a screen, a class, in colour and in pictures."""

import re

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from factory.book.design import PICTURE_SETS
from factory.book.design_file import load_design
from factory.book.symbols import symbols_of
from factory.errors import FactoryError
from tests.book.readback import read_pages


def links_of(document, page):
    """The pages that a page's links lead to, counting from 1."""
    numbers = {one.indirect_reference: number for number, one in enumerate(document.pages, 1)}
    links = document.pages[int(page) - 1].annotations or ()
    return [numbers[link.get_object()["/Dest"][0]] for link in links]


def inks(page):
    return {colour[:3] for shape in page.shapes for colour in shape.colours}


def is_grey(page):
    return all(red == green == blue for red, green, blue in inks(page))


def test_a_screen_edition_has_its_cover_first_and_links_both_ways(make, out, listed, monkeypatch):
    monkeypatch.setattr("factory.book.typeset._GRIDS_A_PIECE", 4)  # so that links cross pieces
    make(printer="screen", title="On the Train", author="A. Setter", count=9, hints=True)
    document, pages = PdfReader(out), read_pages(out)
    assert not out.with_suffix(".cover.pdf").exists() and all(page.boxes for page in pages)
    assert "9 puzzles" in pages[0].text and not is_grey(pages[0])
    assert len({(page.width, page.height) for page in pages}) == 1
    assert (document.metadata.title, document.metadata.author) == ("On the Train", "A. Setter")

    headings = {one.title: one.page for one in document.outline if not isinstance(one, list)}
    starts = {
        name: document.get_page_number(page.get_object()) + 1 for name, page in headings.items()
    }
    assert [*starts] == ["Contents", "How to play", "Easy", "Medium", "Hard", "Hints", "Answers"]
    assert all(pages[page - 1].text.startswith(name) for name, page in starts.items())
    contents = starts.pop("Contents")
    assert {*links_of(document, contents)} == {*starts.values()}
    marks = [one for some in document.outline if isinstance(some, list) for one in some]
    for row, mark in zip(listed(), marks, strict=True):
        page, answer = int(row["page"]), int(row["answer_page"])
        assert document.get_destination_page_number(mark) + 1 == page
        assert {*links_of(document, page)} == {answer, contents}
        assert page in links_of(document, answer)
    assert links_of(document, starts["Hints"]) == [int(row["page"]) for row in listed()[6:]]


def test_a_screen_of_electronic_ink_gets_grey_pages(make, out):
    make(printer="screen", trim="remarkable", count=1)
    _, *pages = read_pages(out)
    assert all(map(is_grey, pages)) and pages[0].width / pages[0].height == pytest.approx(0.75)


def test_a_worksheet_is_one_page_with_its_key_on_a_sheet_of_its_own(run, dataset, out):
    assert run("book", dataset, "--out", out, "--sheet", "--per-page", 4, "--reuse").returncode == 0
    sheet, back, key = read_pages(out)
    assert all(words in sheet.text for words in ("Name", "Date", "each digit from 1 to 9"))
    assert "Answer" not in sheet.text and "Target" not in sheet.text and not back.boxes
    assert len(sheet.grids) == len(key.grids) == 4


@pytest.mark.parametrize("printer", [{"printer": "kdp"}, {"printer": "ingram", "spine": 0.07}])
def test_a_colour_interior_keeps_the_printers_rules(checked, printer):
    pages = checked(colour=True, level="easy", count=16, per_page=1, **printer)
    assert not is_grey(pages[0])


def test_colour_is_refused_on_cream_paper():
    with pytest.raises(FactoryError, match="kdp prints colour on white paper only"):
        load_design({"printer": "kdp", "colour": True, "paper": "cream"}, {})


@pytest.mark.parametrize("name", PICTURE_SETS)
def test_a_shipped_set_has_nine_pictures_in_colour_and_the_same_in_black(name):
    designs = [load_design({"symbols": name, "colour": colour}, {}) for colour in (True, False)]
    coloured, black = (symbols_of(design, design) for design in designs)
    assert len(coloured) == 9 and [one.replace("colour", "black") for one in coloured] == [*black]


def test_shipped_pictures_print_in_black_alone_and_are_credited(make, mixed, out):
    design = {"symbols": "animals", "size": 4, "count": 3, "theme": "kids"}
    make(folder=mixed, **design)
    pages = read_pages(out)
    assert all(map(is_grey, pages)) and "Fluent Emoji" in pages[1].text
    assert not re.search(rb"/SMask|/Transparency|/ca ", out.read_bytes())


@pytest.fixture
def discs(tmp_path):
    """Files of one disc, in each of some colours."""

    def discs(*colours):
        paths = [tmp_path / f"{place}.png" for place in range(len(colours))]
        for path, colour in zip(paths, colours, strict=True):
            picture = Image.new("RGB", (200, 200), "white")
            ImageDraw.Draw(picture).ellipse((20, 20, 180, 180), colour)
            picture.save(path)
        return [str(path) for path in paths]

    return discs


def test_a_worksheet_shows_each_picture_above_its_puzzles(make, mixed, out, discs, listed):
    make(folder=mixed, size=4, count=1, sheet=True, symbols=discs("red", "blue", "gold", "black"))
    assert len(read_pages(out)[0].pictures) == 4 + 16 - listed()[0]["puzzle"].count(".")
    make(folder=mixed, size=4, count=1, sheet=True, symbols="fruit")
    assert "Fluent Emoji" in read_pages(out)[-1].text


def test_pictures_that_differ_only_in_colour_never_print_in_grey(make, mixed, out, discs, caplog):
    book = {"folder": mixed, "size": 4, "count": 1}
    symbols = discs("red", "green", "blue", "orange")
    for grey in ({"printer": "kdp"}, {"colour": False}):
        with pytest.raises(FactoryError, match=r"0.png and .*1.png look alike in grey.*--colour"):
            make(**book, symbols=symbols, **grey)
    make(**book, symbols=symbols, sheet=True)
    assert {one.image.mode for one in PdfReader(out).pages[0].images} == {"RGB"}
    assert "print the pages in colour" in caplog.text


@pytest.mark.parametrize(
    ("colours", "settings", "fault"),
    [
        (("red", "#fa0505", "blue", "black"), {"colour": True}, "1.png look alike, so"),
        (("black", "#555", "#aaa", "yellow"), {"printer": "kdp"}, "an empty cell look alike in"),
    ],
)
def test_a_twin_or_a_pale_picture_is_refused(make, mixed, discs, colours, settings, fault):
    with pytest.raises(FactoryError, match=fault):
        make(folder=mixed, size=4, count=1, symbols=discs(*colours), **settings)
