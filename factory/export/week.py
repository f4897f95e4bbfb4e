"""Which level each day of the week has, and so which puzzle each new day takes."""

import logging
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate, islice

from factory.errors import FactoryError, unknown
from factory.publishing.lists import Row
from factory.publishing.shortfall import Lack
from factory.publishing.supply import Supply, group_of
from factory.puzzle.filters import Filters
from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import CLASSIC, Variant
from factory.words import counted

DAY_OFF = "-"

_DAYS_A_WEEK = 7

_log = logging.getLogger("factory")


def read_week(week: str | Sequence[str], filters: Filters) -> list[str]:
    """A level or DAY_OFF for each day from Monday."""
    text = week if isinstance(week, str) else ",".join(str(day or DAY_OFF) for day in week)
    levels = re.findall(r"[^\s,]+", re.sub("[\N{EN DASH}\N{EM DASH}]", DAY_OFF, text.lower()))
    for level in (level for level in levels if level != DAY_OFF):
        if level not in LEVELS:
            raise FactoryError(f"--week: {unknown('level', level, [*LEVELS, DAY_OFF])}")
        if filters.level and level not in filters.level:
            raise FactoryError(f"--week has {level}, which --level leaves out")
    if len(levels) != _DAYS_A_WEEK or set(levels) == {DAY_OFF}:
        raise FactoryError(
            f"--week: give {_DAYS_A_WEEK} levels, for Monday to Sunday, with {DAY_OFF} for a day"
            " off (for the same level every day, use --level)"
        )
    return levels


def at_level(filters: Filters, level: str) -> Filters:
    return filters.model_copy(update={"level": (level,)})


def of_one_kind(supply: Supply, filters: Filters, latest: Row | None) -> Filters:
    """Narrow filters that list no more than one kind to one, so that each day fits the slot.

    It is the kind of the `latest` day, or else classic 9x9, or else the commonest.
    """
    kinds = Counter[Variant]()
    for (kind, _), count in supply.whole_stock(filters).items():
        kinds[kind] += count
    if len(kinds) < 2 or len(filters.size) > 1 or len(filters.variant) > 1 or filters.order:
        return filters
    before = latest and group_of(latest)[0]
    kind = max(kinds, key=lambda one: (one == before, one == CLASSIC, kinds[one]))
    _log.info("Taking %s puzzles; --size and --variant choose others.", kind)
    return filters.model_copy(update={"size": (kind.size,), "variant": (kind.name,)})


def choose_days(
    supply: Supply, filters: Filters, dates: Sequence[date], week: Sequence[str] | None
) -> list[Row]:
    """For each date the next free puzzle of its weekday's level."""
    levels = [week[day.weekday()] for day in dates] if week else _rising(supply, filters, dates)
    queues: dict[str, Iterator[Row]] = {}
    lacks = []
    for level, count in Counter(levels).items():
        rows = list(islice(supply.rows(at_level(filters, level)), count))
        lacks += [Lack(at_level(filters, level), count, len(rows))] * (len(rows) < count)
        queues[level] = iter(rows)
    if lacks:
        raise supply.shortfall(lacks, f"has too few puzzles for {counted(len(dates), 'day')}")
    return [next(queues[level]) for level in levels]


def _rising(supply: Supply, filters: Filters, dates: Sequence[date]) -> list[str]:
    """Levels that rise from Monday to Sunday, each on as many days as its share of the dataset.

    Once a level runs out, the nearest that is left stands in for it.
    """
    whole, left = Counter[str](), Counter[str]()
    for counts, groups in ((whole, supply.whole_stock(filters)), (left, supply.stock(filters))):
        for (_, level), count in groups.items():
            counts[level] += count
    if left.total() < len(dates):
        headline = f"has too few puzzles for {counted(len(dates), 'day')}"
        raise supply.shortfall([Lack(filters, len(dates), left.total())], headline)
    names = list(LEVELS)
    ends = list(accumulate(whole[name] for name in names))
    levels = []
    for day in dates:
        aim = bisect(ends, (day.weekday() + 0.5) / _DAYS_A_WEEK * whole.total())
        level = min((name for name in names if left[name]), key=lambda x: abs(names.index(x) - aim))
        left[level] -= 1
        levels.append(level)
    return levels
