"""The puzzles of a book, once chosen: numbered, and gathered under their sections."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from factory.book.design import Section
from factory.book.targets import is_modelled
from factory.dataset.columns import KIND_COLUMNS
from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import RULES, Variant

_GRADE_COLUMNS = ("solution", "level", "rating", "hardest", "techniques", "minutes")
COLUMNS = ("id", "puzzle", *KIND_COLUMNS, *_GRADE_COLUMNS)
DAMAGED = "the dataset is damaged: run `sudoku-factory verify` on it"


class Entry(NamedTuple):
    """A row of the dataset, as far as a book needs it."""

    id: str
    puzzle: Puzzle
    solution: str
    level: str
    rating: float | None
    hardest: str
    techniques: list[str]
    minutes: float | None
    replaces: tuple[str, ...] = ()  # the ids of the puzzles that were swapped out of its place

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Entry":
        try:
            puzzle = Puzzle.of(row["puzzle"] or "", *(row[key] for key in KIND_COLUMNS))
        except FactoryError as error:
            raise FactoryError(f"puzzle {row['id']}: {error}; {DAMAGED}") from error
        return cls(row["id"], puzzle, *(row[key] for key in _GRADE_COLUMNS))

    @property
    def kind(self) -> Variant:
        return self.puzzle.variant

    def place_in_ramp(self, sort: str) -> tuple[Any, ...]:
        """A missing figure means harder than can be measured."""
        rating, minutes = self.rating or math.inf, self.minutes or math.inf
        by_time = sort == "time" and is_modelled(rating)
        order = (minutes, rating) if by_time else (rating, minutes)
        return kind_order(self.kind), rank(self.level), order


class Chapter(NamedTuple):
    section: Section
    first: int  # the number of its first puzzle
    entries: list[Entry]

    @property
    def last(self) -> int:
        return self.first + len(self.entries) - 1

    @property
    def levels(self) -> list[str]:
        return levels_of([self])

    @property
    def kinds(self) -> list[Variant]:
        return list(dict.fromkeys(entry.kind for entry in self.entries))

    def by_kind(self) -> list["Chapter"]:
        """The stretches of one kind that it is made of."""
        stretches = groupby(self.entries, lambda entry: entry.kind)
        return in_chapters([(self.section, list(entries)) for _, entries in stretches], self.first)


def in_chapters(sections: list[tuple[Section, list[Entry]]], first: int) -> list[Chapter]:
    chapters = []
    for section, entries in sections:
        chapters.append(Chapter(section, first, entries))
        first += len(entries)
    return chapters


def numbered(chapters: list[Chapter]) -> list[tuple[int, Entry]]:
    return [pair for chapter in chapters for pair in enumerate(chapter.entries, chapter.first)]


def levels_of(chapters: list[Chapter]) -> list[str]:
    return sorted({entry.level for chapter in chapters for entry in chapter.entries}, key=rank)


def rank(level: str) -> int:
    """1 for the easiest level, and so on: the number of dots that mark it."""
    return list(LEVELS).index(level) + 1


def kind_order(kind: Variant) -> tuple[list[int], int]:
    """Plain grids from the smallest up, and then each rule in turn."""
    return [list(RULES).index(rule) for rule in reversed(kind.rules)], kind.size
