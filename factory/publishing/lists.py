"""The list of a book or of dailies: a CSV that names each puzzle's number or date."""

import csv
import io
import re
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from factory.dataset.columns import KIND_COLUMNS
from factory.engine.general.solver import UNDECIDED
from factory.engine.solving import puzzle_ids, solve_all
from factory.errors import FactoryError
from factory.guard import DAILIES_LIST, SITE_LIST
from factory.pipeline.rows import describe
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.stack import by_kind
from factory.puzzle.variant import SYMBOLS
from factory.reading.files.formats import read_rows

Row = dict[str, Any]
Finder = Callable[[Iterable[str]], Mapping[str, Row]]  # a dataset's rows, for some ids

_MOST_ROWS = 50_000
_LETTERS = str.maketrans(SYMBOLS, string.ascii_uppercase[: len(SYMBOLS)])
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_FAULTS = {0: "has no solution", 2: "has several solutions", UNDECIDED: "is too hard to check"}


class NotAListError(FactoryError):
    """The file lacks the columns of the list that was expected."""


class Listed(NamedTuple):
    slot: str  # its number, or its date
    id: str  # worked out afresh
    puzzle: Puzzle
    fields: dict[str, str]  # the whole row
    place: str  # in the file

    @property
    def replaces(self) -> tuple[str, ...]:
        return tuple(self.fields.get("replaces", "").split())


def puzzle_of(row: Mapping[str, Any]) -> Puzzle:
    """From a dataset's row."""
    return Puzzle.of(row["puzzle"], *(row[name] for name in KIND_COLUMNS))


def kind_fields(puzzle: Puzzle) -> Row:
    """Regions go by letters, since a spreadsheet would round a long run of digits."""
    regions = puzzle.regions
    return puzzle.kind_columns() | {"regions": regions and regions.translate(_LETTERS)}


def as_csv(rows: Sequence[Row]) -> bytes:
    text = io.StringIO()
    table = csv.DictWriter(text, dict.fromkeys(key for row in rows for key in row))
    table.writeheader()
    table.writerows(rows)
    return text.getvalue().encode()


def output_of(path: Path) -> Path:
    """The book or the folder that a list is named after; any other path is its own."""
    if f"{path.stem}.csv" in (DAILIES_LIST, SITE_LIST) and not path.is_dir():
        return path.parent
    book = re.fullmatch(r"(.+)\.puzzles\.\w+", path.name, re.IGNORECASE)
    return path.with_name(f"{book[1]}.pdf") if book else path


def read_book_list(path: Path, find: Finder | None = None) -> list[Listed]:
    """In the order of their numbers, which have no gap."""
    listed = sorted(_read(path, "number", _number, find), key=lambda one: int(one.slot))
    if not listed:
        raise FactoryError(f"{path} lists no puzzles")
    for expected, one in enumerate(listed, int(listed[0].slot)):
        if int(one.slot) != expected:
            fault = f"has no number {expected}" if int(one.slot) > expected else "repeats a number"
            raise FactoryError(f"{one.place}: the list {fault}; to replace a puzzle, use --swap")
    return listed


def read_dailies_list(path: Path, find: Finder | None = None) -> list[Listed]:
    """In the order of their dates."""
    listed = sorted(_read(path, "date", _date, find), key=lambda one: one.slot)
    for before, one in pairwise(listed):
        if one.slot == before.slot:
            raise FactoryError(f"{one.place}: the list has {one.slot} twice")
    return listed


def graded(listed: Sequence[Listed], find: Finder | None = None) -> list[Row]:
    """Each puzzle's row: the dataset's if that has the very same, or else graded afresh."""
    stored = find(one.id for one in listed) if find else {}
    rows = [stored.get(one.id, {}) for one in listed]
    new = [at for at, row in enumerate(rows) if not row or puzzle_of(row) != listed[at].puzzle]
    for places, stack in by_kind([listed[at].puzzle for at in new]):
        columns = describe(stack, solve_all(stack, effort="full").first)
        for row, place in enumerate(places):
            rows[new[place]] = {key: values[row] for key, values in columns.items()}
    return rows


def _number(fields: Mapping[str, str]) -> str:
    if not (number := re.fullmatch(r"([1-9]\d{0,4})([.,]0+)?", fields["number"])):
        raise FactoryError(f"{fields['number'][:20]!r} is not a puzzle's number")
    return number[1]


def _date(fields: Mapping[str, str]) -> str:
    """A spreadsheet rewrites dates in its own way, but leaves the pictures' names alone."""
    if not (date := _DATE.match(fields["date"]) or _DATE.match(fields.get("picture", ""))):
        raise FactoryError(f"{fields['date'][:20]!r} is not a date such as 2027-01-04")
    return date[0]


def _read(
    path: Path, slot_column: str, slot_of: Callable[[Mapping[str, str]], str], find: Finder | None
) -> list[Listed]:
    rows = list(_rows(path, slot_column))
    if find:  # lists of release 1.1 have regions in digits, which a spreadsheet may have rounded
        doubtful = [row for _, row in rows if row.get("regions", "")[:1].isdecimal()]
        stored = find(row.get("id", "") for row in doubtful)
        for row in doubtful:
            if (whole := stored.get(row.get("id", ""))) and whole["puzzle"] == row["puzzle"]:
                row["regions"] = whole["regions"]
    listed = []
    for line, row in rows:
        place = f"{path}, line {line}"
        kind: Row = {key: row[key] for key in KIND_COLUMNS if row.get(key)}
        try:
            listed.append(Listed(slot_of(row), "", Puzzle(row["puzzle"], **kind), row, place))
        except FactoryError as error:
            raise FactoryError(f"{place}: {error}") from error
    for places, stack in by_kind([one.puzzle for one in listed]):
        solved = solve_all(stack)
        for at, count in zip(places, solved.counts, strict=True):
            if count != 1:
                raise FactoryError(f"{listed[at].place}: the puzzle {_FAULTS[count]}")
        for at, name in zip(places, puzzle_ids(stack, solved.first), strict=True):
            listed[at] = listed[at]._replace(id=name)
    return listed


def _rows(path: Path, slot_column: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, each with its line."""
    names: list[str] = []
    for line, fields in read_rows(path):
        if line > _MOST_ROWS:
            raise NotAListError(f"{path} has over {_MOST_ROWS:,} lines, too many for a list")
        if names and any(fields):
            yield line, dict.fromkeys(names, "") | dict(zip(names, fields, strict=False))
        elif {slot_column, "puzzle"} <= {field.lower() for field in fields}:
            names = [field.lower() for field in fields]
    if not names:
        what = "a book's list" if slot_column == "number" else "a list of dailies"
        raise NotAListError(f"{path} is not {what}: it lacks the columns {slot_column} and puzzle")
