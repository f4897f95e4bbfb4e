"""Choosing a book's puzzles: those of its earlier edition that still fit, and then new ones."""

import heapq
import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice, product
from typing import NamedTuple

from factory.book.chapter import Chapter, Entry, in_chapters, kind_order, rank
from factory.book.design import Design, Section
from factory.publishing.lists import Row
from factory.publishing.shortfall import Lack
from factory.publishing.supply import Group, Supply, group_of, passing
from factory.puzzle.variant import CLASSIC, Variant

_DEFAULT_LEVELS = ("easy", "medium", "hard", "expert")  # of a book that starts from nothing
_VOLUMES_AHEAD = 5

_log = logging.getLogger("factory")


class Edition(NamedTuple):
    """The puzzles that a book had before. Each row also has `replaces`."""

    rows: Sequence[Row] = ()
    positions: Mapping[str, int] = {}  # from 0, for the ids that should keep their numbers


def choose_chapters(supply: Supply, design: Design, earlier: Edition) -> list[Chapter]:
    """The sections of a book. New puzzles run from the easiest to the hardest."""
    if design.sections:
        sections = scaled(design.sections, design.count)
    else:
        sections = _default_sections(supply, design, passing(earlier.rows, design.filters))
    ends = list(accumulate(section.count for section in sections))
    spans = list(map(range, [0, *ends], ends))
    kept = [passing(earlier.rows, section.filters) for section in sections]
    in_place = [
        [row for row in rows if earlier.positions.get(row["id"], -1) in span]
        for rows, span in zip(kept, spans, strict=True)
    ]
    most = ends[-1] + len(earlier.rows)
    new = [list(islice(supply.rows(section.filters), most)) for section in sections]
    chosen = list(zip(sections, _share_out(sections, in_place, kept, new), strict=True))
    if lacks := [
        Lack(one.filters, one.count, len(rows)) for one, rows in chosen if len(rows) < one.count
    ]:
        raise supply.shortfall(lacks)
    arranged = [
        (section, _arranged(rows, span, earlier.positions, design.sort))
        for (section, rows), span in zip(chosen, spans, strict=True)
    ]
    return in_chapters(arranged, design.first_number)


def series_of(design: Design) -> str:
    """What the volumes that are to have one mix of levels have in common."""
    is_named = design.volume or "title" in design.model_fields_set  # a sequel may come later
    name = design.series or (design.title if is_named else "")
    return name and " ".join([name, *design.filters.flags()])


def apportion(
    count: int, weights: Sequence[int], limits: Sequence[int], kept: Sequence[int] = ()
) -> list[int]:
    """Share `count` in proportion to the weights, one at a time, giving none past its limit.

    What each has `kept` is given out before anything else.
    """
    turns = heapq.merge(
        *(
            [(taken >= held, taken / weight, index) for taken in range(limit)]
            for index, (weight, limit, held) in enumerate(
                zip(weights, limits, kept or [0] * len(weights), strict=True)
            )
        )
    )
    shares = Counter(index for *_, index in islice(turns, count))
    return [shares[index] for index in range(len(weights))]


def scaled(sections: Sequence[Section], count: int | None) -> list[Section]:
    """A design's sections, stretched or shrunk to the book's count if it has one."""
    if count is None:
        return list(sections)
    weights = [section.count for section in sections]
    return _with_counts(sections, apportion(count, weights, [count] * len(weights)))


def default_section(design: Design, kind: Variant, level: str, count: int) -> Section:
    own = {"size": kind.size, "variant": kind.name, "level": level, "count": count}
    return Section.parse(design.inherited() | own)


def _default_sections(supply: Supply, design: Design, earlier: list[Row]) -> list[Section]:
    """One for each kind and level, as equal as the stock allows.

    A series' first volume leaves enough of each for those to come, and they then copy its mix.
    """
    count, kept = design.count or design.usual_count, Counter(map(group_of, earlier))
    whole, stock = supply.whole_stock(design.filters) | kept, supply.stock(design.filters) + kept
    is_volume = bool(design.series or design.volume)
    mix = _mix_of_series(supply, design) if is_volume else Counter()
    if not mix and supply.grows:
        mix = Counter(_groups_to_make(design, whole))
    if not (mix or stock.total() >= (design.count or 1)):
        raise supply.shortfall([Lack(design.filters, count, stock.total())])
    groups = sorted({*(mix or whole), *kept}, key=lambda one: (kind_order(one[0]), rank(one[1])))
    sections = [default_section(design, *group, count) for group in groups]
    weights = [mix[group] or 1 for group in groups]
    first = [kept[group] for group in groups] if _has_all_it_names(design, kept, groups) else []

    def shares(most: Counter[Group]) -> list[int]:
        return apportion(count, weights, [min(most[group], count) for group in groups], first)

    if mix:
        return _with_counts(sections, shares(Counter(dict.fromkeys(mix, count)) | kept))
    if is_volume:
        return _with_counts(sections, shares(_for_one_volume(stock, count) | kept))
    triples = zip(sections, shares(whole), shares(stock), strict=True)
    if lacks := [Lack(one.filters, usual, now) for one, usual, now in triples if now < usual]:
        headline = "is running out, so this book has another mix of levels than usual"
        _log.warning("%s", supply.shortfall(lacks, headline))
    return _with_counts(sections, shares(stock))


def _for_one_volume(stock: Counter[Group], count: int) -> Counter[Group]:
    """The stock divided among as many volumes of one mix as it can fill, up to a few."""
    for volumes in range(_VOLUMES_AHEAD, 1, -1):
        share = Counter({group: number // volumes for group, number in stock.items()})
        if share.total() >= count:
            return share
    return stock


def _mix_of_series(supply: Supply, design: Design) -> Counter[Group]:
    """How many of each kind and level the first other volume has."""
    series = series_of(design)
    volumes = (one for one in supply.others if one.series == series)
    ids = next((one.places.values() for one in volumes), ())
    return Counter(map(group_of, supply.find(ids).values()))


def _groups_to_make(design: Design, present: Iterable[Group]) -> set[Group]:
    """The kinds and levels that are asked for, or else that are there. It may be none."""
    groups = set(present)
    sizes, names = design.size or [CLASSIC.size], design.variant or [CLASSIC.name]
    kinds = {kind for kind, _ in groups}
    if not kinds or design.size or design.variant:
        kinds |= {Variant.of(size, name) for size, name in product(sizes, names)}
    is_plain = not groups and not design.filters.given().keys() - {"size", "variant", "symmetry"}
    levels = design.level or (_DEFAULT_LEVELS if is_plain and kinds == {CLASSIC} else ())
    return groups | set(product(kinds, levels))


def _has_all_it_names(design: Design, kept: Iterable[Group], groups: Iterable[Group]) -> bool:
    """If not, the flags have changed, and the earlier puzzles must make room."""

    def traits(some: Iterable[Group]) -> set[object]:
        return {trait for kind, level in some for trait in (kind.size, kind.name, level)}

    return traits(groups) & {*design.size, *design.variant, *design.level} <= traits(kept)


def _with_counts(sections: Iterable[Section], counts: list[int]) -> list[Section]:
    pairs = zip(sections, counts, strict=True)
    return [section.model_copy(update={"count": count}) for section, count in pairs if count]


def _share_out(sections: list[Section], *choices: list[list[Row]]) -> list[list[Row]]:
    """Fill the sections from their first choices, then from their second, and so on.

    No puzzle is printed twice. Where sections overlap, the one with least to spare is first.
    """
    chosen: list[list[Row]] = [[] for _ in sections]
    taken: set[str] = set()
    spare = [
        sum(len(pools[at]) for pools in choices) - one.count for at, one in enumerate(sections)
    ]
    for pools, index in product(choices, sorted(range(len(sections)), key=spare.__getitem__)):
        for row in pools[index]:
            if row["id"] not in taken and len(chosen[index]) < sections[index].count:
                chosen[index].append(row)
                taken.add(row["id"])
    return chosen


def _arranged(rows: list[Row], span: range, positions: Mapping[str, int], sort: str) -> list[Entry]:
    """A section's puzzles: each where it stood if it can be, and the rest in order of hardness."""
    entries = [Entry.of(row)._replace(replaces=row.get("replaces", ())) for row in rows]
    staying = {positions[one.id]: one for one in entries if positions.get(one.id, -1) in span}
    moving = (one for one in entries if positions.get(one.id, -1) not in span)
    rest = iter(sorted(moving, key=lambda entry: entry.place_in_ramp(sort)))
    return [staying.get(position) or next(rest) for position in span]
