"""One day of dailies, and the files that each format makes of it."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from factory.drawing.saving import PICTURE_FORMATS
from factory.export.formats import pictures_of
from factory.export.numbered import ANSWER
from factory.export.panel import Showing, panel
from factory.export.selection import Entry
from factory.publishing.lists import Row, puzzle_of

WEB = "web"

_JSON_KEYS = ("id", "puzzle", "solution", "level", "rating", "minutes")


class Day(NamedTuple):
    date: date
    row: Row  # its puzzle, with the dataset's columns
    picture: str  # the name of its first file
    credit: str | None = None  # which may be empty; None unless its picture is a panel
    before: "Day | None" = None  # the day whose solution goes with it

    @property
    def answer(self) -> str:
        """The name of the file that has its solution."""
        stem, _, ending = self.picture.rpartition(".")
        return f"{stem}{ANSWER}.{ending}" if ending in PICTURE_FORMATS else self.picture

    @property
    def showing(self) -> Showing:
        return Showing(self.date, self.row["level"], puzzle_of(self.row), self.row["solution"])


Files = Iterator[tuple[str, bytes]]


class DayFormat(NamedTuple):
    ending: str
    files: Callable[[Sequence[Day], Sequence[Day]], Files]  # from the days to write, and all days
    additions: tuple[str, ...] = ("",)  # to the date, in the names of a day's files


def _pictures(ending: str, days: Sequence[Day], _: Sequence[Day]) -> Files:
    for day in days:
        today = day.showing
        files = pictures_of(Entry(1, day.row["id"], *today[1:]), ending)
        if day.credit is not None:
            files[""] = panel(today, day.before and day.before.showing, day.credit, ending)
        yield from ((f"{day.date}{addition}.{ending}", data) for addition, data in files.items())


def _objects(days: Sequence[Day], _: Sequence[Day]) -> Files:
    for day in days:
        item = {"date": str(day.date)} | {key: day.row[key] for key in _JSON_KEYS}
        yield (
            f"{day.date}.json",
            f"{json.dumps(item | puzzle_of(day.row).kind_columns())}\n".encode(),
        )


FORMATS = {
    **{name: DayFormat(name, partial(_pictures, name), ("", ANSWER)) for name in PICTURE_FORMATS},
    "json": DayFormat("json", _objects),
    WEB: DayFormat("html", lambda *_: iter(())),  # whose pages are written as one site
}
