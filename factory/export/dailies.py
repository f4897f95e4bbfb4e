"""`dailies`: a puzzle and its answer for each day, in a folder that grows, with a list of them."""

import logging
import numbers
import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from factory.drawing.saving import PICTURE_FORMATS
from factory.errors import FactoryError, unknown
from factory.export.days import FORMATS, WEB, Day
from factory.export.formats import tell_unseen_rules
from factory.export.panel import MOST_CREDIT
from factory.export.week import DAY_OFF, at_level, choose_days, of_one_kind, read_week
from factory.files import FilePath, path_of, replacing
from factory.guard import DAILIES_LIST, SITE_LIST, check_folder, check_place
from factory.pipeline.sources import Given, dataset_of, sources_of
from factory.publishing.lists import Row, as_csv, graded, kind_fields, puzzle_of, read_dailies_list
from factory.publishing.shortfall import shown
from factory.publishing.supply import Supply, passing, supplying
from factory.puzzle.filters import Filters
from factory.site.folder import check_site_folder, heading_for, site_days, write_site
from factory.site.pages import Page
from factory.words import csv_field

Days = dict[date, Day]

_LONGEST_BREAK = timedelta(7)  # after which nobody is waiting for a solution

_log = logging.getLogger("factory")


class Dailies(NamedTuple):
    listing: Path
    written: list[date]
    kept: list[date]  # those that were asked for and were there already


def make_dailies(
    folder: Given,
    out: FilePath,
    *,
    start: str | date,
    days: int,
    week: str | Sequence[str] | None = None,
    format: str = "pdf",
    title: str | None = None,
    language: str | None = None,
    panel: bool = False,
    credit: str | None = None,
    after: FilePath | None = None,
    exclude: Given | None = None,
    replace: bool = False,
    fresh: bool = False,
    reuse: bool = False,
    **filters: Any,
) -> Dailies:
    """Write the days that the folder `out` lacks, as the command `dailies` does.

    If the dataset is short, nothing is written.
    """
    out, wanted = path_of("out", out), Filters.parse(filters)
    levels = None if week is None else read_week(week, wanted)
    dates = [day for day in _dates(start, days) if not levels or levels[day.weekday()] != DAY_OFF]
    if (name := str(format).lower().removeprefix(".")) not in FORMATS:
        raise FactoryError(unknown("format", format, FORMATS))
    kind, credit = FORMATS[name], _credit(panel, credit, name)
    listing = out / DAILIES_LIST
    check_folder(out)
    check_place(listing)
    if (out / SITE_LIST).exists():
        raise FactoryError(f"{out} holds a site of numbered puzzles; choose another folder")
    if name != WEB and (title or language):
        raise FactoryError(f"--title and --language are for --format {WEB}, not {name}")
    heading, on_site = heading_for(out, title, language), site_days(out)
    if name == WEB:
        on_site.update(map(str, dates))
        check_site_folder(out, on_site)
    lists, dataset = sources_of("exclude", exclude), dataset_of("folder", folder)
    with supplying(dataset, out, "dailies", exclude=lists, reuse=reuse, fresh=fresh) as supply:
        redone = set(dates if replace or fresh else ())
        old = _listed_days(supply, listing, redone)
        open_dates = [day for day in dates if day not in old or day in redone]
        for path in (path for day in set(dates) - redone - old.keys() for path in _files(out, day)):
            raise FactoryError(f"{path} is not in {DAILIES_LIST}; to write over it, add --replace")
        rows = _rows_that_stay(supply, old, open_dates, wanted, levels)
        new_dates = [day for day in open_dates if day not in rows]
        if new_dates:
            wanted = of_one_kind(supply, wanted, old[max(old)].row if old else None)
            rows |= zip(new_dates, choose_days(supply, wanted, new_dates, levels), strict=True)
        new = {day: Day(day, row, f"{day}.{kind.ending}", credit) for day, row in rows.items()}
        if not (old or new):
            return Dailies(listing, [], [])
        whole = _linked(old | new, supply, None if after is None else path_of("after", after))
        _record(supply, out, old, new, whole)
        written = _write_missing(out, whole, name, dates)
        for day in _panels_after(whole, dates):
            _write_missing(out, whole, day.picture.rpartition(".")[2], [day.date])
    pages = [
        Page(str(day), puzzle_of(one.row), one.row["solution"], one.row["level"])
        for day, one in whole.items()
        if str(day) in on_site
    ]
    if pages and (name == WEB or new):
        write_site(out, pages, heading)
    if name in PICTURE_FORMATS and credit is None:
        tell_unseen_rules(puzzle_of(whole[day].row).variant for day in written)
    return Dailies(listing, written, [day for day in dates if day not in written])


def _dates(start: str | date, days: int) -> list[date]:
    try:
        first = date.fromisoformat(str(start).strip().removesuffix(" 00:00:00"))
    except ValueError:
        raise FactoryError(f"--start: {start!r} is not a date such as 2027-01-04") from None
    if not (isinstance(days, numbers.Integral) and days > 0):
        raise FactoryError(f"days: give a whole number from 1 up, not {days!r}")
    if days > (date.max - first).days + 1:
        raise FactoryError(f"--days: so many days from {first} go past the year {date.max.year}")
    return [first + timedelta(day) for day in range(days)]


def _credit(panel: bool, credit: str | None, format_name: str) -> str | None:
    """A credit needs a panel to stand in, so it asks for one."""
    if not panel and credit is None:
        return None
    if format_name not in PICTURE_FORMATS:
        raise FactoryError(f"a panel is a picture: {', '.join(PICTURE_FORMATS)}, not {format_name}")
    line = " ".join(str(credit or "").split())
    if len(line) > MOST_CREDIT or not line.isprintable():
        raise FactoryError(f"--credit: give one line of at most {MOST_CREDIT} characters")
    return line


def _files(folder: Path, day: date) -> list[Path]:
    """Those that a day has, in any format."""
    names = {f"{day}{more}.{kind.ending}" for kind in FORMATS.values() for more in kind.additions}
    return [folder / name for name in sorted(names) if (folder / name).exists()]


def _listed_days(supply: Supply, listing: Path, redone: set[date]) -> Days:
    listed = read_dailies_list(listing, supply.find) if listing.exists() else []
    lost = supply.recognise([one.id for one in listed], listing) if listed else {}
    supply.excluded.update(lost)
    days = {}
    for one, row in zip(listed, graded(listed, supply.find), strict=True):
        day, fields = date.fromisoformat(one.slot), one.fields
        if one.id in lost and day not in redone:
            raise FactoryError(
                f"{one.place}: the puzzle of {day} is now held by {shown(lost[one.id].path)}. Redo"
                " such days with --replace or, if both are to have them, first record this list"
                " with `used --add`"
            )
        credit = re.sub(r"^'(?=[-=+@])", "", fields.get("credit", ""))
        ending = fields.get("picture", "").rpartition(".")[2] or "pdf"
        is_panel = fields.get("panel") and ending in PICTURE_FORMATS
        days[day] = Day(day, row, f"{day}.{ending}", credit if is_panel else None)
    return days


def _rows_that_stay(
    supply: Supply, old: Days, dates: list[date], filters: Filters, week: list[str] | None
) -> dict[date, Row]:
    """The puzzles that some days have, or were given by a killed run, if they still fit."""
    recorded = {day: supply.own.places.get(str(day), "") for day in dates if day not in old}
    stored = supply.find(filter(None, recorded.values()))
    rows = {day: stored[name] for day, name in recorded.items() if name in stored}
    rows |= {day: old[day].row for day in dates if day in old}
    staying = {
        day: row
        for day, row in rows.items()
        if not (supply.fresh or row["id"] in supply.excluded)
        and passing([row], at_level(filters, week[day.weekday()]) if week else filters)
    }
    supply.excluded.update(one.row["id"] for one in old.values())
    return staying


def _linked(days: Days, supply: Supply, after: Path | None) -> Days:
    """The days in order, each with the one before it; for the first, that is in another folder."""
    linked: Days = {}
    first = min(days)
    before = _last_season(supply, first, after) if days[first].credit is not None else None
    for day in sorted(days):
        near = before if before and day - before.date <= _LONGEST_BREAK else None
        linked[day], before = days[day]._replace(before=near), days[day]
    return linked


def _last_season(supply: Supply, first: date, after: Path | None) -> Day | None:
    """The day before `first`: of the dailies that are named, or of those that end just then."""
    if after:
        listing = after / DAILIES_LIST if after.is_dir() else after
        earlier = [one for one in read_dailies_list(listing, supply.find) if one.slot < str(first)]
        if not earlier or first - date.fromisoformat(earlier[-1].slot) > _LONGEST_BREAK:
            raise FactoryError(f"--after: {listing} has no day in the week before {first}")
        return Day(date.fromisoformat(earlier[-1].slot), graded(earlier[-1:], supply.find)[0], "")
    end = first.toordinal()
    week = {str(date.fromordinal(day)) for day in range(max(1, end - _LONGEST_BREAK.days), end)}
    ending = [one for one in supply.others if max(one.places, default="") in week]
    if own := {day: supply.own.places[day] for day in week & supply.own.places.keys()}:
        ending = [supply.own.model_copy(update={"places": own})]
    if len({one.places[max(one.places)] for one in ending}) > 1:
        folders = " or ".join(shown(one.path) for one in ending)
        raise FactoryError(f"does {first} follow on from {folders}? Name it with --after")
    for one in ending[:1]:
        for row in supply.find([one.places[last := max(one.places)]]).values():
            _log.info("The first panel has the solution of %s, from %s.", last, shown(one.path))
            return Day(date.fromisoformat(last), row, "")
    return None


def _record(supply: Supply, out: Path, old: Days, new: Days, whole: Days) -> None:
    """Record the days, remove the files that they outdate, and list them.

    In this order, whatever a kill leaves is recorded, and the same command mends it.
    """
    changed = {day for day in new if day in old and old[day].row["id"] != new[day].row["id"]}
    places = supply.own.places | {str(day): one.row["id"] for day, one in whole.items()}
    supply.retire(supply.own.places.values())
    supply.retire(old[day].row["id"] for day in changed)
    supply.record(places)
    outdated = [path for day in new for path in _files(out, day)]
    outdated += [out / day.picture for day in _panels_after(whole, changed) if day.date not in new]
    for path in outdated:
        path.unlink(missing_ok=True)
    with replacing(out / DAILIES_LIST) as draft:
        draft.write_bytes(as_csv([_list_row(day) for day in whole.values()]))


def _panels_after(days: Days, dates: Iterable[date]) -> list[Day]:
    """The panels of other days that show the solution of one of these."""
    own = set(dates)
    panels = (day for day in days.values() if day.credit is not None and day.date not in own)
    return [day for day in panels if day.before and day.before.date in own]


def _list_row(day: Day) -> Row:
    return (
        {"date": day.date, "id": day.row["id"], "puzzle": day.row["puzzle"]}
        | {"level": day.row["level"], "picture": day.picture}
        | {"previous_answer": day.before.answer if day.before else ""}
        | kind_fields(puzzle_of(day.row))
        | {"panel": "" if day.credit is None else "yes", "credit": csv_field(day.credit)}
    )


def _write_missing(out: Path, days: Days, format_name: str, dates: list[date]) -> list[date]:
    """Write the files that some dates lack, and return those that lacked any."""
    kind = FORMATS[format_name]
    paths = {day: [out / f"{day}{more}.{kind.ending}" for more in kind.additions] for day in dates}
    there = {path for some in paths.values() for path in some if path.exists()}
    lacking = [day for day in dates if not there.issuperset(paths[day])]
    for name, data in kind.files([days[day] for day in lacking], list(days.values())):
        if out / name not in there:
            with replacing(out / name, durable=False) as draft:
                draft.write_bytes(data)
    return lacking
