"""The test of the design: a rule made of houses is one entry of a table."""

import factory
from factory.puzzle.rules import RULES
from factory.puzzle.rules.board import House
from factory.puzzle.rules.rule import Rule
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
