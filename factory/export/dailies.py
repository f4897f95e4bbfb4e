"""`dailies`: a puzzle and its answer for each day, with a list of them for whoever posts them."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path

from factory.dataset.columns import KIND_COLUMNS
from factory.drawing.saving import PICTURE_FORMATS
from factory.errors import FactoryError, unknown
from factory.export.formats import pictures_of
from factory.export.selection import ENTRY_COLUMNS, Entry, Selection, entries_of
from factory.files import replacing
from factory.guard import check_folder, check_place
from factory.puzzle.filters import Filters
from factory.puzzle.scale import LEVELS
from factory.words import counted

LIST_NAME = "dailies.csv"
_DAYS_A_WEEK = 7
_ANY_LEVEL = ""


def write_dailies(
    folder: Path,
    out: Path,
    *,
    start: str,
    days: int,
    week: str | None = None,
    format_name: str = "pdf",
    exclude: Sequence[Path] = (),
    filters: Filters | None = None,
) -> list[date]:
    """`week` has a level for each day from Monday. If the dataset is short, nothing is written."""
    dates, levels = _dates(start, days), _levels(week)
    ending = format_name.lower().removeprefix(".")
    if ending not in PICTURE_FORMATS:
        raise FactoryError(unknown("format", format_name, PICTURE_FORMATS))
    check_folder(out)
    check_place(out / LIST_NAME, exclude)
    selection = Selection.of(folder, filters or Filters(), exclude)
    entries = _choose(selection, [levels[day.weekday()] for day in dates])

    for day, entry in zip(dates, entries, strict=True):
        for addition, data in pictures_of(entry, ending).items():
            with replacing(out / f"{day}{addition}.{ending}", durable=False) as draft:
                draft.write_bytes(data)
    with replacing(out / LIST_NAME) as draft:
        draft.write_bytes(_list_of(dates, entries, ending))
    return dates


def _dates(start: str, days: int) -> list[date]:
    try:
        first = date.fromisoformat(start.strip())
    except ValueError:
        raise FactoryError(f"--start: {start!r} is not a date such as 2027-01-04") from None
    if days > (date.max - first).days + 1:
        raise FactoryError(f"--days: so many days from {first} go past the year {date.max.year}")
    return [first + timedelta(day) for day in range(days)]


def _levels(week: str | None) -> list[str]:
    if week is None:
        return [_ANY_LEVEL] * _DAYS_A_WEEK
    levels = re.findall(r"[^\s,]+", week.lower())
    for level in levels:
        if level not in LEVELS:
            raise FactoryError(f"--week: {unknown('level', level, LEVELS)}")
    if len(levels) != _DAYS_A_WEEK:
        raise FactoryError(
            f"--week: give {_DAYS_A_WEEK} levels, for Monday to Sunday, not {len(levels)}"
            " (for the same level every day, use --level)"
        )
    return levels


def _choose(selection: Selection, levels: list[str]) -> list[Entry]:
    """For each day the next stored puzzle of its level. A dataset holds no puzzle twice."""
    needed = Counter(levels)
    stock = {
        level: list(itertools.islice(_stored(selection, level), count))
        for level, count in needed.items()
    }
    short = [
        f"{counted(count, f'{level} puzzle'.strip())} and has {len(stock[level]):,}"
        for level, count in needed.items()
        if len(stock[level]) < count
    ]
    if short:
        chosen = " like that" * bool(selection.filters.given())
        chosen += " besides the excluded" * bool(selection.excluded)
        raise FactoryError(
            f"{selection.dataset.folder} has too few puzzles{chosen} for"
            f" {counted(len(levels), 'day')}, so nothing was written: it needs {'; '.join(short)}."
            " Generate more, or ask for fewer days"
        )
    queues = {level: iter(entries) for level, entries in stock.items()}
    return [next(queues[level]) for level in levels]


def _stored(selection: Selection, level: str) -> Iterator[Entry]:
    filters = selection.filters
    if level:
        if filters.level and level not in filters.level:
            raise FactoryError(f"--week has {level}, which --level leaves out")
        selection = selection._replace(filters=filters.model_copy(update={"level": (level,)}))
    return entries_of(selection.batches([*ENTRY_COLUMNS, "solution"]))


def _list_of(dates: list[date], entries: list[Entry], ending: str) -> bytes:
    """No column holds the user's own words, so none can be taken for a formula."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["date", "id", "puzzle", "level", "picture", "previous_answer", *KIND_COLUMNS])
    previous = ""
    for day, (_, name, level, puzzle, _) in zip(dates, entries, strict=True):
        kind = puzzle.kind_columns().values()
        table.writerow([day, name, puzzle.clues, level, f"{day}.{ending}", previous, *kind])
        previous = f"{day}-answer.{ending}"
    return text.getvalue().encode()
