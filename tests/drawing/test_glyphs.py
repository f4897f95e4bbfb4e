"""Every rule's glyphs reach every renderer, and hide nothing."""

import io
import itertools

import pytest
from PIL import Image

from factory.drawing.figure import figure_of
from factory.drawing.ink import WHITE, Disc, Lines, Words
from factory.drawing.measures import least_side
from factory.drawing.saving import IN_COLOUR, picture
from factory.drawing.sketch import Pen, sketch_of
from factory.drawing.style import Style
from factory.drawing.text import as_text
from factory.puzzle.puzzle import Puzzle
from tests.drawing.samples import MODERN, modern
from tests.drawing.test_renderers import pdf_words, slide_words, svg_words
from tests.drawing.test_sketch import PRINT, boxes_of, touch, with_every_mark

LINES = ["thermo", "arrow", "whisper", "renban", "palindrome", "between", "region-sum"]


def covers(ink, box):
    if isinstance(ink, Disc):
        x, y = min(max(ink.x, box[0]), box[2]), min(max(ink.y, box[1]), box[3])
        return abs(complex(x - ink.x, y - ink.y)) < ink.radius
    return any(touch(own, box) for own in boxes_of(ink))


@pytest.mark.parametrize("style", [PRINT, Style(smallest=16, digit_scale=1.25)])
@pytest.mark.parametrize(
    "rules", [*MODERN, "arrow+cages", "kropki-pairs+cages", "arrow+quadruple+little-killer"]
)
def test_digits_and_marks_keep_clear_of_heads_dots_and_labels(rules, style):
    puzzle, solution = modern(*rules.split("+"))
    figures = figure_of(puzzle, solution), with_every_mark(puzzle)
    for figure, room in itertools.product(figures, (1, 1.7)):
        side = room * least_side(figure, style)
        pen, inks = Pen(figure, side, style), sketch_of(figure, side, style).inks
        written = [box for ink in pen.digits() for box in boxes_of(ink)]
        assert not any(covers(*pair) for pair in itertools.product(pen.overlay(), written))
        edges = [edge for ink in inks for box in boxes_of(ink) for edge in box]
        assert -1e-6 < min(edges) < max(edges) < side + 1e-6
        assert min(ink.size for ink in inks if isinstance(ink, Words)) >= style.smallest
        assert min(ink.weight for ink in inks if isinstance(ink, Lines)) >= style.thinnest


@pytest.mark.parametrize("rule", ["arrow", "between"])
def test_a_thin_line_stops_short_of_what_is_written_on_it(rule):
    puzzle, solution = modern(rule)
    for figure in (figure_of(puzzle, solution), with_every_mark(puzzle)):
        pen = Pen(figure, 300, PRINT)
        paths = [path for ink in pen.underlay() if isinstance(ink, Lines) for path in ink.paths]
        ends = [[complex(*point) for point in path] for path in paths]
        points = [start + (end - start) * at / 20 for start, end in ends for at in range(21)]
        for words in pen.digits():
            middles = [complex(x, words.y) for x, _ in words.placed()]
            nearest = min(abs(a - b) for a, b in itertools.product(points, middles))
            assert nearest > 0.49 * words.size


def test_constraints_that_fall_on_one_spot_are_set_apart():
    column, row = (" ".join(form.format(at) for at in range(1, 7)) for form in ("r{}c3", "r4c{}"))
    constraints = (
        f"v r2c1 r2c2; white r2c1 r2c2; x r3c5 r4c5; white r3c5 r4c5; sandwich 10 {column};"
        " little-killer 11 r1c2 r2c1; little-killer 14 r1c4 r2c5 r3c6;"
        f" sandwich 12 {row}; little-killer 10 r5c1 r6c2; little-killer 13 r3c1 r2c2 r1c3"
    )
    inks = list(Pen(figure_of(Puzzle("." * 36, constraints=constraints)), 300, PRINT).overlay())
    labels = [ink for ink in inks if isinstance(ink, Words)]
    others = [ink for ink in inks if ink.colour != WHITE and ink.colour]
    assert len(labels) == 8
    for label, other in itertools.product(labels, others):
        assert label is other or not covers(other, *boxes_of(label))


def test_a_cages_sum_makes_way_for_an_arrowhead():
    puzzle = Puzzle("." * 81, constraints="cage 14 r2c2 r2c3; arrow r1c1 r2c2")
    head, total = Pen(figure_of(puzzle), 200, PRINT).overlay()
    assert total.words == ("14",)
    assert not covers(head, *boxes_of(total))


def test_a_disc_can_be_told_from_a_bulb_that_it_lies_on():
    plain, odd = (
        figure_of(Puzzle("." * 16, constraints=f"thermo r1c1 r1c2{more}"))
        for more in ("", "; odd r1c1")
    )
    assert as_text(plain) != as_text(odd)
    bulb, *_, rim = Pen(odd, 200, PRINT).underlay()
    assert rim.colour == WHITE and rim.radius < 0.8 * bulb.radius


def test_each_kind_of_line_looks_different_in_grey_and_some_have_a_colour_too():
    def look(rule, style):
        puzzle = Puzzle("." * 81, constraints=f"{rule} r2c2 r3c3 r4c4 r4c5")
        image = Image.open(io.BytesIO(picture(sketch_of(figure_of(puzzle), 108, style), "png")))
        return image.mode, image.convert("L").point(lambda level: 255 * (level > 240)).tobytes()

    in_grey = [look(rule, PRINT) for rule in LINES]
    assert {mode for mode, _ in in_grey} == {"L"}
    for (_, one), (_, other) in itertools.combinations(in_grey, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > 200
    coloured = [rule for rule in LINES if look(rule, IN_COLOUR)[0] == "RGB"]
    assert coloured == ["whisper", "renban", "region-sum"]


def test_a_grey_shape_on_a_grey_tint_has_a_white_edge():
    figure = figure_of(modern("thermo")[0])

    def whites(figure):
        inks = Pen(figure, 300, PRINT).underlay()
        return sum(WHITE in (ink.colour, getattr(ink, "fill", None)) for ink in inks)

    assert (whites(figure), whites(figure._replace(lit=(0,)))) == (0, 3)


@pytest.mark.parametrize("words", [svg_words, pdf_words, slide_words])
def test_outside_numbers_stand_beside_their_lines(words):
    figure = figure_of(modern("sandwich", "thermo")[0])
    origin, cell, *_ = Pen(figure, 300, Style()).measures
    found = {
        word: ((y - origin) // cell, (x - origin) // cell)
        for x, y, word, _ in words(sketch_of(figure, 300))
    }
    assert found == {"0": (2, -1), "9": (-1, 8)}


def test_text_shows_cages_lines_dots_and_outside_numbers():
    constraints = (
        "cage 7 r1c1 r1c2 r2c1; thermo r3c1 r4c2; arrow r1c4 r2c4 r3c3; black r4c3 r4c4;"
        " greater r1c3 r2c3; sandwich 5 r1c2 r2c2 r3c2 r4c2"
    )
    assert as_text(figure_of(Puzzle("1...........2...", constraints=constraints))) == [
        "            5",
        "",
        "+-------+-------+-------+-------+",
        "|7..............|               |",
        "|:  1          :|         (   ) |",
        "|:     ........:|           |   |",
        "+:     :+       +   v   +   |   +",
        "|:     :        |           |   |",
        "|:     :        |           /   |",
        "|:.....:        |         /     |",
        "+-------+-------+-------/-------+",
        "|               |     <         |",
        "| (# #)         |               |",
        "|     #         |               |",
        "+       #       +       +       +",
        "|         #     |               |",
        "|   2       #   |       @       |",
        "|               |               |",
        "+-------+-------+-------+-------+",
    ]
