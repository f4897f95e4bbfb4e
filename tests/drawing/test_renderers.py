"""Each renderer puts each digit in its cell, as read back from the file."""

import dataclasses
import io
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image
from pptx import Presentation

from factory.drawing.figure import figure_of
from factory.drawing.saving import picture, save_figure
from factory.drawing.sketch import sketch_of
from factory.drawing.slides import Deck
from factory.drawing.text import as_text
from factory.drawing.walkthrough import save_walkthrough
from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.step import Claim
from tests.drawing.samples import sample
from tests.drawing.test_sketch import step_of, with_every_mark


def svg_words(sketch):
    for text in ElementTree.fromstring(picture(sketch, "svg")).findall(".//{*}text"):
        yield float(text.get("x")), float(text.get("y")), text.text, "font-weight" in text.attrib


def pdf_words(sketch):
    with pdfplumber.open(io.BytesIO(picture(sketch, "pdf"))) as pdf:
        for one in pdf.pages[0].chars:
            x, y = (one["x0"] + one["x1"]) / 2, sketch.side - one["matrix"][5]
            if one["text"].strip():
                yield x, y, one["text"], "Bold" in one["fontname"]


def slide_words(sketch):
    deck, file = Deck(800, 800), io.BytesIO()
    deck.new_slide("A title", 0, 0, 100)
    deck.draw(sketch, 0, 0)
    deck.save(file)
    for shape in Presentation(file).slides[0].shapes[1].shapes:
        if shape.text_frame.text:
            run = shape.text_frame.paragraphs[0].runs[0]
            yield (
                shape.left.pt + shape.width.pt / 2,
                shape.top.pt + shape.height.pt / 2,
                run.text,
                run.font.bold,
            )


@pytest.mark.parametrize("words", [svg_words, pdf_words, slide_words])
@pytest.mark.parametrize("kind", [(9, "x"), (12, "classic"), (9, "samurai")], ids=str)
def test_each_digit_is_in_its_cell_and_givens_are_bold(words, kind):
    puzzle, solution = sample(*kind)
    variant, sketch = puzzle.variant, sketch_of(figure_of(puzzle, solution))
    cells = {bold: ["."] * variant.cells for bold in (True, False)}
    for x, y, digit, bold in words(sketch):
        row, column = (along * variant.side / sketch.side for along in (y, x))
        assert column % 1 == pytest.approx(0.5, abs=0.06)
        cells[bold][variant.cell_at[int(row), int(column)]] = digit
    assert "".join(cells[True]) == puzzle.clues
    assert "".join(map(max, *cells.values())) == solution


def test_typst_puts_pencil_marks_where_svg_does():
    sketch = sketch_of(with_every_mark(sample(12, "classic")[0])._replace(coordinates=False))
    set_by_typst, plain = (
        sorted((word, bold, x) for x, _, word, bold in words(sketch))
        for words in (pdf_words, svg_words)
    )
    assert [word[:2] for word in set_by_typst] == [word[:2] for word in plain]
    assert [x for *_, x in set_by_typst] == pytest.approx([x for *_, x in plain], abs=0.2)


def test_png_has_black_clues_and_grey_answers():
    puzzle, solution = sample(9, "classic")
    with Image.open(io.BytesIO(picture(sketch_of(figure_of(puzzle, solution)), "png"))) as image:
        assert (image.size, image.mode, round(image.info["dpi"][0])) == ((1200, 1200), "L", 300)
        corners = [(20 + 132 * column, 20 + 132 * row) for row, column in puzzle.variant.places]
        darkest = [image.crop((x, y, x + 100, y + 100)).getextrema()[0] for x, y in corners]
    assert darkest == pytest.approx([102 if clue == "." else 0 for clue in puzzle.clues], abs=3)


def test_text_of_boxes_and_of_regions():
    assert as_text(figure_of(Puzzle("1..4.4..2..3.3..")), ticked=[1, 2]) == [
        "+-----+-----+",
        "| 1 .'| .'4 |",
        "| . 4 | . . |",
        "+-----+-----+",
        "| 2 . | . 3 |",
        "| . 3 | . . |",
        "+-----+-----+",
    ]
    assert as_text(figure_of(Puzzle("1..4.4..2..3.3..", regions="1112122233443344"))) == [
        "+-----------+---+",
        "| 1   .   . | 4 |",
        "|   +-------+   |",
        "| . | 4   .   . |",
        "+---+---+-------+",
        "| 2   . | .   3 |",
        "| .   3 | .   . |",
        "+-------+-------+",
    ]


def test_a_picture_takes_its_format_from_its_name(tmp_path):
    figure = figure_of(sample(4, "classic")[0])
    for name, start in (("a.SVG", b"<svg"), ("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")):
        save_figure(figure, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(FactoryError, match=r"\.pdf or \.svg or \.png"):
        save_figure(figure, tmp_path / "a.jpg")


def test_a_walkthrough_has_every_step_and_keeps_words_as_text(tmp_path, monkeypatch):
    monkeypatch.setattr("factory.drawing.typeset._RUNS_A_PIECE", 20)
    puzzle, solution = sample(4, "classic")
    step = step_of(puzzle, effects=(Claim(puzzle.clues.index("."), 1, False),))
    steps = [dataclasses.replace(step, text=text) for text in ("#a *b*", "more! " * 900)]
    save_walkthrough(tmp_path / "a.pdf", puzzle, solution, steps, title="$x$", ending="Done.")
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages]
    text = " ".join(pages)
    assert all(words in text for words in ("1. any", "2. any", "#a *b*", "Done."))
    assert text.count("more!") == 900
    assert [page.splitlines()[-1] for page in pages] == [f"$x$ {n + 1}" for n in range(len(pages))]
