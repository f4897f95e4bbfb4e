"""`site`: a publication of its own from a dataset, or the companion of one that has a list."""

import logging
import numbers
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from factory.dataset.publications import Publication
from factory.errors import FactoryError
from factory.files import FilePath, path_of, replacing
from factory.guard import BOOK_LIST, DAILIES_LIST, SITE_LIST, check_place
from factory.pipeline.sources import Given, dataset_of, sources_of
from factory.publishing.lists import (
    Listed,
    NotAListError,
    Row,
    as_csv,
    graded,
    kind_fields,
    output_of,
    puzzle_of,
    read_book_list,
    read_dailies_list,
)
from factory.publishing.shortfall import Lack, shown
from factory.publishing.supply import Supply, group_of, passing, supplying
from factory.publishing.used import publications
from factory.puzzle.filters import Filters
from factory.settings import read_toml
from factory.site.folder import check_site_folder, heading_for, write_site
from factory.site.pages import FRONT_PAGE, Heading, Page, listing_order, shipped_language
from factory.words import counted

USUAL_PUZZLES, MOST_PUZZLES = 2_500, 20_000

Rows = dict[str, Row]  # by number, or by date

_log = logging.getLogger("factory")


class Site(NamedTuple):
    """What was made."""

    front_page: Path
    puzzles: int


def make_site(
    folder: Given | None = None,
    *,
    out: FilePath,
    count: int | None = None,
    from_: FilePath | None = None,
    title: str | None = None,
    language: str | None = None,
    exclude: Given | None = None,
    fresh: bool = False,
    reuse: bool = False,
    workers: int | None = None,
    **filters: Any,
) -> Site:
    """Write a site on which puzzles are played into the folder `out`, as the command `site` does.

    `from_` is the list of a book or of dailies, whose puzzles it is to have under their numbers.
    """
    out, wanted, lists = path_of("out", out), Filters.parse(filters), sources_of("exclude", exclude)
    dataset = None if folder is None else dataset_of("folder", folder)
    if count is not None and not (
        isinstance(count, numbers.Integral) and 0 < count <= MOST_PUZZLES
    ):
        raise FactoryError(f"count: give a whole number from 1 to {MOST_PUZZLES:,}, not {count!r}")
    if from_ is not None:
        if count or lists or wanted.given():
            raise FactoryError(
                "--from takes a whole list: leave out filters, --count and --exclude"
            )
        source = _list_at(path_of("from_", from_))
        heading = heading_for(out, title, language, _heading_of_book(source))
        recording = dataset if isinstance(dataset, Path) and not reuse else None
        rows = _companion(source, out, recording, fresh)
    elif dataset:
        heading = heading_for(out, title, language)
        with supplying(dataset, out, "site", exclude=lists, reuse=reuse, fresh=fresh) as supply:
            rows = _chosen(supply, wanted, count, _earlier(supply, out / SITE_LIST))
            _check_folder(out, rows)
            supply.record({number: row["id"] for number, row in rows.items()})
    else:
        raise FactoryError("name a dataset, or give a book's list to --from")

    pages = [
        Page(name, puzzle_of(row), row["solution"], row["level"]) for name, row in rows.items()
    ]
    if not pages[0].day:
        with replacing(out / SITE_LIST) as draft:
            draft.write_bytes(as_csv([_list_row(one, rows[one.name]["id"]) for one in pages]))
    write_site(out, pages, heading, workers)
    return Site(out / FRONT_PAGE, len(pages))


def _earlier(supply: Supply, listing: Path) -> Rows:
    """The puzzles that a site had and may keep: those of its list, or else of its record."""
    listed = read_book_list(listing, supply.find) if listing.exists() else []
    ids = {one.slot: one.id for one in listed} or supply.own.places
    stored = supply.find(ids.values())
    if supply.fresh or not all(map(str.isdecimal, ids)):  # the path may once have had dailies
        supply.retire([*supply.own.places.values(), *stored])
        return {}
    if listed and not stored:
        raise FactoryError(_would_be_lost(listing, "a site whose puzzles are from another dataset"))
    lost = supply.recognise(ids.values(), listing) if listed else {}
    if lost:
        _log.warning("Replacing %s.", _held(lost))
    rows = graded(listed, supply.find) if listed else map(stored.get, ids.values())
    return {
        number: row
        for number, row in zip(ids, rows, strict=True)
        if row and row["id"] not in lost and row["id"] not in supply.excluded
    }


def _chosen(supply: Supply, filters: Filters, count: int | None, earlier: Rows) -> Rows:
    """An earlier puzzle that still fits keeps its number, and so its address, wherever it can."""
    most = count or len(earlier) or USUAL_PUZZLES
    kept = passing(list(earlier.values()), filters)[:most]
    ids = {row["id"] for row in kept}
    rows = kept + _spread(supply, filters, most - len(kept), kept)
    if len(rows) < (count or 1):
        raise supply.shortfall([Lack(filters, count or 1, len(rows))])
    if earlier:
        had = counted(len(earlier), "puzzle")
        _log.info("Keeping %d of the %s that this site had; --count adds more.", len(kept), had)

    first = min(map(int, earlier), default=1)
    names = [str(number) for number in range(first, first + len(rows))]
    staying = {name: earlier[name] for name in names if earlier.get(name, {}).get("id") in ids}
    placed = {row["id"] for row in staying.values()}
    moving = iter(sorted((row for row in rows if row["id"] not in placed), key=_hardness))
    return {name: staying.get(name) or next(moving) for name in names}


def _spread(supply: Supply, filters: Filters, count: int, kept: list[Row]) -> list[Row]:
    """Up to so many new puzzles, each from a kind and level that has the fewest so far."""
    ids, had = {row["id"] for row in kept}, Counter(map(group_of, kept))
    turns: list[tuple[int, Row]] = []
    for kind, level in supply.stock(filters) if count else ():
        own = {"size": (kind.size,), "variant": (kind.name,), "level": (level,)}
        free = (row for row in supply.rows(filters.model_copy(update=own)) if row["id"] not in ids)
        turns += enumerate(islice(free, count), had[kind, level])
    turns.sort(key=lambda turn: (turn[0], _hardness(turn[1])))
    return [row for _, row in turns[:count]]


def _hardness(row: Row) -> tuple[Any, ...]:
    return *listing_order(*group_of(row)), row["rating"] is None, row["rating"]


def _list_at(path: Path) -> Path:
    """A book or a folder may be named in place of its list."""
    if path.is_dir():
        return path / (SITE_LIST if (path / SITE_LIST).exists() else DAILIES_LIST)
    return path.with_suffix(BOOK_LIST) if path.suffix.lower() == ".pdf" else path


def _read_list(path: Path) -> list[Listed]:
    try:
        return read_book_list(path)
    except NotAListError:
        with suppress(NotAListError):
            if days := read_dailies_list(path):
                return days
        raise


def _heading_of_book(listing: Path) -> Heading:
    """A book may be in a language of the user's own, which a site lacks."""
    path = output_of(listing).with_suffix(".design.toml")
    design = read_toml(path) if path.is_file() else {}
    return Heading(str(design.get("title", "")), shipped_language(design.get("language")))


def _companion(source: Path, out: Path, dataset: Path | None, fresh: bool) -> Rows:
    """A list's puzzles are its own publication's, so the site records none for itself."""
    listed, own = _read_list(source), out / SITE_LIST
    rows = dict(zip((one.slot for one in listed), graded(listed), strict=True))
    ids = {name for one in listed for name in (one.id, *one.replaces)}
    _check_folder(out, rows)
    if own.exists() and not fresh and ids.isdisjoint(one.id for one in read_book_list(own)):
        raise FactoryError(_would_be_lost(own, "another site"))
    if dataset:
        _claim(dataset, source, ids)
    return rows


def _claim(dataset: Path, source: Path, ids: set[str]) -> None:
    """Refuse a list whose puzzles have gone to others, and record one that the dataset lacks."""
    with supplying(dataset, output_of(source), "site") as supply:
        if lost := supply.recognise(ids, source):
            raise FactoryError(
                f"{source} lists {_held(lost)}. If both are to have them, first record this list"
                " with `used --add`"
            )
        if ids.difference(supply.own.held, *(one.held for one in supply.others)):
            publications(dataset, add=source)


def _held(lost: Mapping[str, Publication]) -> str:
    holders = ", ".join(dict.fromkeys(shown(one.path) for one in lost.values()))
    return f"{counted(len(lost), 'puzzle')} now held by {holders}"


def _check_folder(out: Path, rows: Mapping[str, Row]) -> None:
    check_site_folder(out, rows)
    check_place(out / SITE_LIST)


def _would_be_lost(listing: Path, what: str) -> str:
    return f"{listing} lists {what}. Choose another --out, or add --fresh to replace it"


def _list_row(page: Page, puzzle_id: str) -> Row:
    row = {"number": page.name, "id": puzzle_id, "puzzle": page.puzzle.clues, "level": page.level}
    return row | {"page": page.address} | kind_fields(page.puzzle)
