"""Ink stays in its place: inside the figure, inside a printer's limits, and off other ink."""

import itertools
import random

import pytest

from factory.drawing.figure import Mark, figure_of, position_figure, step_figure
from factory.drawing.ink import CAP_HEIGHT, DIGIT_WIDTH, Disc, Lines, Picture, Polygons, Words
from factory.drawing.measures import least_side
from factory.drawing.outlines import outlines
from factory.drawing.sketch import sketch_of
from factory.drawing.style import Style
from factory.errors import FactoryError
from factory.puzzle.puzzle import Position
from factory.puzzle.step import Claim, Facts, Link, Step
from tests.drawing.samples import KINDS, sample

PRINT = Style(thinnest=0.75, smallest=7, lightest=204)


def boxes_of(ink):
    """Left, top, right and bottom of each part."""
    match ink:
        case Words(_, y, _, size):
            for x, word in ink.placed():
                across, down = DIGIT_WIDTH * size * len(word) / 2, CAP_HEIGHT * size / 2
                yield x - across, y - down, x + across, y + down
        case Disc(x, y, radius):
            yield x - radius, y - radius, x + radius, y + radius
        case Lines() | Polygons():
            half = ink.weight / 2
            for path in ink.paths:
                for (left, right), (top, bottom) in (
                    map(sorted, zip(*pair, strict=True)) for pair in itertools.pairwise(path)
                ):
                    yield left - half, top - half, right + half, bottom + half


def touch(one, other):
    return all(one[at] < other[at + 2] and other[at] < one[at + 2] for at in (0, 1))


def with_every_mark(puzzle):
    everything = frozenset(range(1, puzzle.size + 1))
    return position_figure(Position(puzzle, None, (everything,) * len(puzzle.clues)))


def step_of(puzzle, **facts):
    everything = frozenset(range(1, puzzle.size + 1))
    before = Position(puzzle, None, (everything,) * len(puzzle.clues))
    return Step.of("any", 1.0, "", Facts(before, **facts))


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_ink_keeps_to_a_printers_limits(kind):
    puzzle, solution = sample(*kind)
    for figure in (figure_of(puzzle, solution, shade_clues=True), with_every_mark(puzzle)):
        side = least_side(figure, PRINT)
        inks = sketch_of(figure, side, PRINT).inks
        edges = [edge for ink in inks for box in boxes_of(ink) for edge in box]
        assert min(edges) > -1e-6
        assert max(edges) == pytest.approx(side)
        assert min(ink.size for ink in inks if isinstance(ink, Words)) >= 7
        assert min(ink.weight for ink in inks if isinstance(ink, Lines)) >= 0.75
        assert all(ink.fill <= "#cccccc" for ink in inks if isinstance(ink, Polygons))


@pytest.mark.parametrize("style", [Style(), PRINT, Style(smallest=16, digit_scale=1.25)])
@pytest.mark.parametrize("kind", [(9, "killer"), (6, "x+jigsaw+killer"), (4, "killer")], ids=str)
def test_a_killers_words_touch_no_line_and_no_other_word(kind, style):
    for seed, room in enumerate((1, 1.3, 2.5)):
        puzzle, solution = sample(*kind, seed)
        for figure in (figure_of(puzzle, solution), with_every_mark(puzzle)):
            inks = sketch_of(figure, room * least_side(figure, style), style).inks
            words, lines = (
                [box for ink in inks if isinstance(ink, sort) for box in boxes_of(ink)]
                for sort in (Words, Lines)
            )
            assert not any(touch(*pair) for pair in itertools.product(words, lines))
            assert not any(touch(*pair) for pair in itertools.combinations(words, 2))


def test_outlines_enclose_exactly_their_cells():
    chance = random.Random(1)
    board = list(itertools.product(range(5), repeat=2))
    for _ in range(200):
        cells = set(chance.sample(board, chance.randrange(1, 25)))
        loops = outlines(cells, inset=0.1)
        edges = [pair for loop in loops for pair in itertools.pairwise((*loop, loop[0]))]
        for row, column in board:
            crossings = sum(
                x < column + 0.5 and min(y, end) < row + 0.5 < max(y, end)
                for (x, y), (_, end) in edges
            )
            assert crossings % 2 == ((row, column) in cells)


@pytest.mark.parametrize(("name", "cells"), [("classic", 0), ("x", 17), ("windoku", 36)])
def test_only_the_drawn_houses_are_shaded(name, cells):
    assert len(figure_of(sample(9, name)[0]).shaded) == cells


def test_a_step_marks_its_pattern_and_its_effects():
    puzzle, _ = sample(9, "classic")
    a, b, c, d = [cell for cell, clue in enumerate(puzzle.clues) if clue == "."][:4]
    effects, row = (Claim(c, 7, False), Claim(d, 2, True)), puzzle.houses[9]
    step = step_of(puzzle, effects=effects, digits=(7,), cells=(a, b), houses=(row,))
    figure = step_figure(step, marks=False)
    assert figure.marks == (Mark(a, 7, "ringed"), Mark(b, 7, "ringed"), Mark(c, 7, "struck"))
    assert (figure.entries.replace(".", ""), figure.ringed) == ("2", (d,))
    assert (figure.lit, figure.highlighted) == (row.cells, (a, b, d))
    assert len(step_figure(step).marks) == 9 * (puzzle.clues.count(".") - 1)


def test_a_chain_reads_without_colour():
    puzzle, _ = sample(9, "x")
    a, b, c = [cell for cell, clue in enumerate(puzzle.clues) if clue == "."][:30:10]
    claims = Claim(a, 1, True), Claim(b, 1, False), Claim(c, 1, True)
    links = tuple(map(Link, claims, claims[1:]))
    step = step_of(
        puzzle, effects=(Claim(a, 1, False),), cells=(b,), houses=puzzle.houses[:1], links=links
    )
    figure = step_figure(step, marks=False)
    assert [mark.emphasis for mark in figure.marks] == ["struck", "ringed", "filled"]
    inks = sketch_of(figure, 300, PRINT).inks
    assert [ink.fill for ink in inks[:3]] == ["#cccccc", "#b2b2b2", "#989898"]
    _, *shafts = [ink for ink in inks if isinstance(ink, Lines) and len(ink.paths[0]) > 2]
    assert [bool(shaft.dash) for shaft in shafts] == [True, False]


def test_an_arrow_along_the_edge_keeps_off_the_border():
    puzzle, _ = sample(9, "classic")
    for start, end in ((0, 8), (8, 0)):
        link = Link(Claim(start, 1, True), Claim(end, 1, False))
        figure = figure_of(puzzle)._replace(arrows=(link,))
        (shaft,) = (ink for ink in sketch_of(figure).inks if isinstance(ink, Lines) and ink.dash)
        assert all(7 < y < 16 for _, y in shaft.paths[0])


@pytest.mark.parametrize(
    ("symbols", "size", "written"),
    [
        ("digits", 12, set("123456789ABC")),
        ("letters", 6, set("ABCDEF")),
        ("numbers", 12, set(map(str, range(1, 13)))),
        (("a", "<", "\N{SNOWMAN}", "z"), 4, set("a<\N{SNOWMAN}z")),
    ],
)
def test_symbols(symbols, size, written):
    inks = sketch_of(figure_of(*sample(size, "classic")), style=Style(symbols)).inks
    assert {word for ink in inks if isinstance(ink, Words) for _, word in ink.placed()} == written


def test_shapes_are_solid_for_givens_and_pictures_fill_each_cell():
    puzzle, solution = sample(4, "classic")
    figure = figure_of(puzzle, solution)
    shapes = sketch_of(figure, style=Style("shapes")).inks[2:]
    assert (len(shapes), sum(not shape.fill for shape in shapes)) == (16, puzzle.clues.count("."))
    pictures = sketch_of(figure, style=Style(tuple(map(Picture, "1234")))).inks[2:]
    assert "".join(one.name for one in sorted(pictures, key=lambda one: (one.y, one.x))) == solution


@pytest.mark.parametrize(
    ("symbols", "cause"), [("shapes", "needs 12, and there are only 9"), ("leters", "'letters'")]
)
def test_unusable_symbols(symbols, cause):
    with pytest.raises(FactoryError, match=cause):
        sketch_of(figure_of(sample(12, "classic")[0]), style=Style(symbols))


@pytest.mark.parametrize("tinted", [(False, True, True), (True, True, True)])
def test_the_patterns_cells_are_as_dark_as_pencil_marks_allow(tinted):
    assert Style(lightest=204).palette(tinted).tints[-1] == "#989898"
