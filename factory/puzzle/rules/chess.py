"""Cells a chess move apart differ. Each move is listed one way, and only if it can leave a line."""

from operator import ne

from factory.puzzle.rules.rule import Ban, Labels, Rule

ANTI_KNIGHT = Rule(
    ban=Ban(((1, -2), (1, 2), (2, -1), (2, 1)), ne), labels=Labels.FREE, switches=("antiknight",)
)
ANTI_KING = Rule(
    (6, 8, 9), ban=Ban(((1, -1), (1, 1)), ne), labels=Labels.FREE, switches=("antiking",)
)
