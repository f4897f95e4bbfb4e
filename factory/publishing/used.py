"""`used`: what a dataset's publications hold and what is left; freeing one, and adding one."""

import logging
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from factory.dataset.publications import (
    Publication,
    Publications,
    locked_publications,
    read_publications,
    save_publications,
)
from factory.dataset.reader import Dataset
from factory.errors import FactoryError, unknown
from factory.files import FilePath, path_of, paths_of, real_path
from factory.guard import BOOK_LIST, DAILIES_LIST, SITE_LIST
from factory.pipeline.exclusion import excluded_ids
from factory.publishing.lists import NotAListError, output_of, read_book_list, read_dailies_list
from factory.publishing.shortfall import shown
from factory.publishing.supply import Supply, find_rows
from factory.puzzle.filters import Filters
from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import Variant
from factory.words import counted

Paths = FilePath | Iterable[FilePath] | None

_log = logging.getLogger("factory")


def publications(folder: FilePath, *, release: Paths = None, add: Paths = None) -> dict[str, Any]:
    """What `used` finds: a dataset's `publications`, and the `stock` of each kind and level.

    First, `release` frees the puzzles of drafts, and `add` records lists that the dataset lacks.
    """
    dataset = Dataset(path_of("folder", folder))
    names, lists = paths_of("release", release), paths_of("add", add)
    if names or lists:
        _change(dataset, names, [_from_list(dataset, path) for path in lists])
    record = read_publications(dataset.folder)
    supply = Supply(dataset, None, record, Publication(path="", kind=""))
    whole, free = supply.whole_stock(Filters()), supply.stock(Filters())
    groups = sorted(whole, key=lambda group: (group[0], list(LEVELS).index(group[1])))
    return {
        "publications": [_summary(one) for one in record.values() if one.held],
        "stock": [
            {"size": kind.size, "variant": kind.name, "level": level}
            | {"puzzles": whole[kind, level], "free": free[kind, level]}
            for kind, level in groups
        ],
    }


def as_text(found: dict[str, Any]) -> str:
    """What `publications` gives, as two tables."""
    held = [
        (one["name"], one["kind"], f"{one['puzzles']:,}", f"{one['reserved']:,}")
        for one in found["publications"]
    ]
    stock = [
        (
            str(Variant.of(one["size"], one["variant"])),
            one["level"],
            f"{one['puzzles']:,}",
            f"{one['free']:,}",
        )
        for one in found["stock"]
    ]
    first = _table(("publication", "kind", "puzzles", "reserved"), *held)
    second = _table(("kind", "level", "puzzles", "free"), *stock)
    return f"{first if held else 'Nothing is published yet.'}\n\n{second}"


def _table(*rows: tuple[str, ...]) -> str:
    """Two columns of words, and then figures."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = [str.ljust, str.ljust, str.rjust, str.rjust]
    return "\n".join(
        "  ".join(
            align(cell, width) for align, cell, width in zip(aligned, row, widths, strict=True)
        )
        for row in rows
    )


def _summary(one: Publication) -> dict[str, Any]:
    counts = {"puzzles": len(one.places), "reserved": len(one.held) - len({*one.places.values()})}
    return {"name": shown(one.path), "path": one.path, "kind": one.kind} | counts


def _change(dataset: Dataset, names: list[Path], added: list[Publication]) -> None:
    """All the changes are made, or none."""
    with locked_publications(dataset.folder) as record:
        released = [_named(record, name, dataset) for name in names]
        for one in released:
            record[one.path] = Publication(path=one.path, kind=one.kind)
        for one in added:
            old = record.get(one.path, one)
            record[one.path] = one.model_copy(update={"series": old.series}).holding(old.held)
        save_publications(dataset.folder, record)
    holders = Counter(name for one in record.values() for name in one.held)
    for one in released:
        freed = sum(name not in holders for name in one.held)
        _log.info("Freed %s of %s.", counted(freed, "puzzle"), shown(one.path))
    for one in added:
        shared = sum(holders[name] > 1 for name in one.places.values())
        note = f"; other publications also hold {shared:,} of them" * bool(shared)
        _log.info(
            "Recorded %s for %s%s.", counted(len(one.places), "puzzle"), shown(one.path), note
        )


def _named(record: Publications, name: Path, dataset: Dataset) -> Publication:
    """The publication that has this path or list, or failing that a path which ends so."""
    holding = [one for one in record.values() if one.held]
    output = output_of(name)
    found = [one for one in holding if one.path == str(real_path(output))]
    if not found and name.exists():  # it may have been moved
        with suppress(FactoryError):
            places = _from_list(dataset, name).places
            found = [one for one in holding if one.places == places]
    elif not found:
        endings = (output.parts, Path(f"{output}.pdf").parts)
        found = [one for one in holding if Path(one.path).parts[-len(output.parts) :] in endings]
    if len(found) > 1:
        raise FactoryError(f"{name} could be {' or '.join(shown(one.path) for one in found)}")
    if not found:
        known = [shown(one.path) for one in holding]
        cause = unknown("publication", name, known) if known else "it has no publications"
        raise FactoryError(f"{dataset.folder}: {cause}")
    return found[0]


def _from_list(dataset: Dataset, path: Path) -> Publication:
    """The publication in a book's or dailies' list, or in any other file of puzzles."""
    if inside := [name for name in (DAILIES_LIST, SITE_LIST) if (path / name).is_file()]:
        path /= inside[0]
    elif path.suffix.lower() == ".pdf":
        path = path.with_suffix(BOOK_LIST)
    known_as = str(real_path(output_of(path)))
    numbered = "site" if path.name == SITE_LIST else "book"
    for kind, read in ((numbered, read_book_list), ("dailies", read_dailies_list)):
        with suppress(NotAListError):
            listed = read(path, partial(find_rows, dataset))
            places = {one.slot: one.id for one in listed}
            replaces = {one.id: one.replaces for one in listed if one.replaces}
            whole = Publication(path=known_as, kind=kind, places=places, replaces=replaces)
            return whole.holding(name for names in replaces.values() for name in names)
    ids = sorted(excluded_ids([path]))
    return Publication(path=known_as, kind="list", places={str(n): x for n, x in enumerate(ids, 1)})
