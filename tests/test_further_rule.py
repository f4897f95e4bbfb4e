"""The test of the design: a further rule is one entry of a table."""

from itertools import pairwise

from numba.core import event

import factory
from factory.puzzle.rules import RULES
from factory.puzzle.rules.board import House
from factory.puzzle.rules.glyphs import Stroke
from factory.puzzle.rules.parts import along
from factory.puzzle.rules.rule import Rule
from factory.puzzle.rules.shapes import Line
from tests import oracle

CENTRES = tuple(9 * row + column for row in (1, 4, 7) for column in (1, 4, 7))


def test_centre_dot_is_made_graded_named_and_explained(monkeypatch):
    rule = Rule((9,), lambda size: [House("centre", 1, CENTRES, shaded=True)])
    monkeypatch.setitem(RULES, "centre", rule)
    houses, reasons = oracle.houses(9) | {frozenset(CENTRES)}, []
    for row in factory.make(5, variant="centre", level="hard", seed=1).itertuples():
        assert oracle.solutions_within(houses, row.puzzle) == [row.solution]
        assert factory.puzzle_id(factory.disguise(row, seed=2)) == row.id
        reasons += [step.text for step in factory.explain(row)]
    assert any("centre" in reason for reason in reasons)


def differ_in_parity(first, second):
    return (first + second) % 2 == 1


class Zigzag(Line):
    """A line whose digits are odd and even by turns."""

    word, pen = "zigzag", Stroke((), 0.2, colour="#ff8800")

    def holds(self, digits, constraint, board):
        return all(differ_in_parity(*pair) for pair in pairwise(digits))

    def lower(self, constraint, board):
        return along(constraint.cells, differ_in_parity)


def test_a_new_line_is_made_graded_drawn_and_stored_uncompiled(monkeypatch, tmp_path, inline):
    def make_and_use(rule):
        factory.generate(
            out=tmp_path / rule, count=3, variant=rule, level="medium", seed=1, workers=1
        )
        rows = factory.load(tmp_path / rule)
        puzzles = [
            factory.Puzzle(row.puzzle, rule, constraints=row.constraints)
            for row in rows.itertuples()
        ]
        return rows, puzzles, [factory.grade(puzzle) for puzzle in puzzles]

    make_and_use("whisper")
    monkeypatch.setitem(RULES, "zigzag", Rule(types=(Zigzag(),)))
    with event.install_recorder("numba:compiler_lock") as compiler:
        rows, puzzles, grades = make_and_use("zigzag")
    assert not compiler.buffer
    assert [grade.rating for grade in grades] == list(rows.rating) and len(rows) == 3
    for puzzle, solution, grade in zip(puzzles, rows.solution, grades, strict=True):
        assert any(name.startswith("constraint-") for name in grade.techniques)
        assert factory.solve(puzzle) == solution and len(oracle.solutions(puzzle.clues)) == 2
        for line in puzzle.layout.constraints:
            assert all(
                differ_in_parity(*pair)
                for pair in pairwise(int(solution[cell]) for cell in line.cells)
            )
        assert puzzle._repr_svg_().count("#ff8800") == len(puzzle.layout.constraints)
