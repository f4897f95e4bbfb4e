"""A book's later editions: its list, the puzzles that it keeps from that, and swapping one."""

import logging
from collections.abc import Sequence
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from factory.book.chapter import Chapter, Entry, in_chapters, numbered
from factory.book.choose import Edition, choose_chapters, default_section, scaled
from factory.book.design import MOST_PUZZLES, Design, Section
from factory.book.design_file import design_beside, stored_design
from factory.book.plan import Plan
from factory.errors import FactoryError
from factory.files import real_path
from factory.guard import BOOK_LIST
from factory.publishing.lists import Listed, as_csv, graded, kind_fields, output_of, read_book_list
from factory.publishing.shortfall import Lack, shown
from factory.publishing.supply import Supply
from factory.puzzle.filters import Filters
from factory.words import counted

_MOST_CANDIDATES = 50_000  # for a swap; among so many there is a near match
_UNRATED = 100.0

_log = logging.getLogger("factory")


def puzzle_list(chapters: list[Chapter], plan: Plan) -> bytes:
    """No column holds the user's own words, so none can be taken for a formula."""
    return as_csv(
        [
            {"number": number, "id": entry.id, "puzzle": entry.puzzle.clues, "level": entry.level}
            | {"page": plan.page_of(number), "answer_page": plan.answer_page_of(number)}
            | kind_fields(entry.puzzle)
            | {"replaces": " ".join(entry.replaces)}
            for number, entry in numbered(chapters)
        ]
    )


def list_to_reprint(out: Path, listed: Path | None, swap: Sequence[int]) -> Path | None:
    """The list of --from. A swap in a book that exists needs none, as it means that book's."""
    own = out.parent / f"{out.stem}{BOOK_LIST}"
    return listed or (own if swap and own.exists() else None)


def chapters_of(
    supply: Supply, design: Design, out: Path, named: Path | None
) -> tuple[Design, list[Chapter]]:
    """The chapters of the book at `out`, and its design with what a `named` list adds to it."""
    own = out.with_suffix(BOOK_LIST)
    path = named or own
    listed = read_book_list(path, supply.find) if named or own.exists() else []
    if named and own.exists() and not (supply.fresh or own.samefile(named)):
        _refuse_another_book(own, listed, supply)
    earlier = _earlier_edition(supply, listed, path, bool(named))
    if named:
        if "first_number" not in design.model_fields_set:
            design = design.model_copy(update={"first_number": int(listed[0].slot)})
        if chapters := _listed_chapters(earlier, design):
            return design, chapters
        if not (design.count or design.sections):
            design = design.model_copy(update={"count": len(listed)})
    elif (before := stored_design(design_beside(out))) and before.sort != design.sort:
        earlier = earlier._replace(positions={})
    chapters = supply.topping_up(partial(choose_chapters, supply, design, earlier))
    if earlier.rows:
        kept = {row["id"] for row in earlier.rows} & {entry.id for _, entry in numbered(chapters)}
        had = counted(len(earlier.rows), "puzzle")
        _log.info(
            "Keeping %d of the %s that this book had; --fresh takes new ones.", len(kept), had
        )
    return design, chapters


def _refuse_another_book(own: Path, listed: list[Listed], supply: Supply) -> None:
    ids = {name for one in listed for name in (one.id, *one.replaces)}
    there = read_book_list(own, supply.find)
    if ids.isdisjoint(name for one in there for name in (one.id, *one.replaces)):
        raise FactoryError(f"{own} lists another book, which would be lost; choose another --out")


def _earlier_edition(supply: Supply, listed: list[Listed], path: Path, named: bool) -> Edition:
    """The puzzles that a book may keep: those of its list or, if that is gone, of its record.

    A list that is `named` by --from keeps its puzzles even if they are excluded.
    """
    if len(listed) > MOST_PUZZLES:
        raise FactoryError(f"{path} lists {len(listed):,} puzzles; a book holds {MOST_PUZZLES:,}")
    ids = [one.id for one in listed] or list(supply.own.places.values())
    replaces = {one.id: one.replaces for one in listed} or supply.own.replaces
    supply.retire(name for names in replaces.values() for name in names)
    if supply.fresh:
        supply.retire(supply.own.places.values())
        supply.excluded.update(ids)
        if not supply.is_known and str(real_path(output_of(path))) == supply.own.path:
            supply.retire(ids)
        return Edition()
    if listed and supply.dataset and not (named or supply.is_known or supply.find(ids)):
        raise FactoryError(
            f"{path} lists a book whose puzzles are not from {supply.dataset.folder}, and it would"
            " be lost. Choose another --out, or add --fresh to replace it"
        )
    lost = supply.recognise(ids, path) if listed else {}
    if lost:
        holders = ", ".join(dict.fromkeys(shown(one.path) for one in lost.values()))
        fact = f"{path} lists {counted(len(lost), 'puzzle')} now held by {holders}"
        if named or not supply.is_known:
            raise FactoryError(
                f"{fact}. Add --fresh for new puzzles. If both books are to have these, first"
                " record this list with `used --add`"
            )
        _log.warning("%s; this book gets others.", fact)
    rows = graded(listed, supply.find) if listed else supply.find(ids).values()
    barred = {*lost, *(() if named else supply.excluded)}
    return Edition(
        [
            row | {"replaces": replaces.get(row["id"], ())}
            for row in rows
            if row["id"] not in barred
        ],
        {name: position for position, name in enumerate(ids)},
    )


def _listed_chapters(earlier: Edition, design: Design) -> list[Chapter] | None:
    """All of an edition's puzzles in their old order, unless the design wants others."""
    entries = [Entry.of(row)._replace(replaces=row["replaces"]) for row in earlier.rows]
    if not entries or design.count not in (None, len(entries)):
        return None
    if design.sections:
        sections = scaled(design.sections, len(entries))
    elif _fits(design, entries):
        stretches = groupby(entries, lambda entry: (entry.kind, entry.level))
        sections = [default_section(design, *key, len(list(some))) for key, some in stretches]
    else:
        return None
    rest = iter(entries)
    pairs = [(section, list(islice(rest, section.count))) for section in sections]
    return in_chapters(pairs, design.first_number) if all(_fits(*pair) for pair in pairs) else None


def swap_puzzles(chapters: list[Chapter], numbers: Sequence[int], supply: Supply) -> None:
    """Give each number the nearest match that is free, and that this book has never had."""
    for number in dict.fromkeys(numbers):
        chapter = next((one for one in chapters if number in range(one.first, one.last + 1)), None)
        if chapter is None:
            first, last = chapters[0].first, chapters[-1].last
            raise FactoryError(f"--swap {number!r}: the puzzles are numbered {first} to {last}")
        old = chapter.entries[number - chapter.first]
        used = {name for _, entry in numbered(chapters) for name in (entry.id, *entry.replaces)}
        new = supply.topping_up(partial(_nearest, old, chapter, supply, used))
        chapter.entries[number - chapter.first] = new._replace(replaces=(*old.replaces, old.id))
        _log.info("Puzzle %d is now %s, in place of %s.", number, new.id, old.id)


def _nearest(old: Entry, chapter: Chapter, supply: Supply, used: set[str]) -> Entry:
    """A technique that is new to the section would lengthen its opener, so that counts too."""
    known = {name for entry in chapter.entries for name in entry.techniques}

    def distance(row: dict[str, Any]) -> tuple[float, ...]:
        rating = round(abs((row["rating"] or _UNRATED) - (old.rating or _UNRATED)), 1)
        minutes = abs((row["minutes"] or 0) - (old.minutes or 0))
        return rating, row["hardest"] != old.hardest, len({*row["techniques"]} - known), minutes

    alike = {"size": old.kind.size, "variant": old.kind.name, "level": old.level, "count": 1}
    wanted = Section.parse(chapter.section.given() | alike).filters
    rows = (row for row in supply.rows(wanted) if row["id"] not in used)
    if (row := min(islice(rows, _MOST_CANDIDATES), key=distance, default=None)) is None:
        raise supply.shortfall([Lack(wanted, 1, 0)])
    return Entry.of(row)


def _fits(filters: Filters, entries: list[Entry]) -> bool:
    """Only kind and level count, since a list's puzzles may have been graded afresh."""
    return all(
        not wanted or value in wanted
        for entry in entries
        for wanted, value in (
            (filters.level, entry.level),
            (filters.size, entry.kind.size),
            (filters.variant, entry.kind.name),
        )
    )
