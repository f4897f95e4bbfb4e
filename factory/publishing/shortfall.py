"""Saying how many puzzles a publication lacks, who holds the rest, and what will make more."""

import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from factory.dataset.reader import Dataset
from factory.errors import FactoryError
from factory.pipeline.recipe import make_recipe
from factory.puzzle.filters import Filters
from factory.puzzle.scale import TECHNIQUES
from factory.puzzle.variant import CLASSIC

_MOST_HOLDERS = 8


class Lack(NamedTuple):
    filters: Filters
    wanted: int
    found: int

    def __str__(self) -> str:
        kind = ", ".join(" ".join(pair) for pair in self.filters.words().items()) or "any level"
        return f"{kind}: {self.wanted} wanted, {self.found} found, {self.wanted - self.found} short"


class Shortfall(FactoryError):
    """Too few puzzles. A caller that may make more finds in `lacks` what to make."""

    def __init__(self, message: str, lacks: Sequence[Lack]) -> None:
        super().__init__(message)
        self.lacks = lacks

    def __reduce__(self) -> tuple[type, tuple[str, Sequence[Lack]]]:
        return Shortfall, (str(self), self.lacks)


def advice(dataset: Dataset, lacks: Sequence[Lack], holders: Counter[str], can_top_up: bool) -> str:
    """`holders` counts, for each publication, the puzzles that would have done."""
    lines = [f"  {lack}" for lack in lacks]
    if holders:
        named = [f"{shown(path)} ({count:,})" for path, count in holders.most_common(_MOST_HOLDERS)]
        named += [f"{len(holders) - len(named)} more"] * (len(holders) > len(named))
        latest = shown(list(holders)[-1])
        lines.append(f"Publications hold others like them: {', '.join(named)}.")
        lines.append("If one is only a draft, free its puzzles, as in:")
        lines.append(_typed("used", str(dataset.folder), "--release", latest))
    lines.append(f"To make more, {'add --top-up or ' * can_top_up}run:")
    for filters, short in totals(lacks).items():
        try:
            filters, count = order_for(dataset, filters, short)
            flags = ["--out", str(dataset.folder), *filters.flags(), "--count", str(count)]
            lines.append(_typed("generate", *flags))
        except FactoryError as error:
            lines.append(f"  (no one command can: {error})")
    return "\n".join(lines)


def totals(lacks: Sequence[Lack]) -> Counter[Filters]:
    short: Counter[Filters] = Counter()
    for filters, wanted, found in lacks:
        short[filters] += wanted - found
    return short


def order_for(dataset: Dataset | None, filters: Filters, short: int) -> tuple[Filters, int]:
    """The filters and the count with which `generate` adds so many.

    It extends an order of the same name, so the count includes what is there.
    """
    if filters.order:
        name = filters.words()["order"]
        raise FactoryError(f"run the recipe of the order {name}, with {short} more in its count")
    if filters.size == (CLASSIC.size,) and filters.variant == (CLASSIC.name,):
        filters = filters.model_copy(update={"size": (), "variant": ()})  # an order's default
    if dataset is None:
        return filters, short
    order = make_recipe(None, filters.given(), timed=False).orders[0].stored()
    if dataset.orders.get(order.name, order.filters) != order.filters:
        # The name is taken by other filters. Spelling out the rating gives another name.
        lowest, highest = filters.rating_bounds()
        top = max(technique.highest for technique in TECHNIQUES.values())
        filters = Filters.parse(filters.given() | {"rating": f"{lowest}-{min(highest, top)}"})
        order = make_recipe(None, filters.given(), timed=False).orders[0].stored()
    made = sum(batch[0].to_pylist().count(order.name) for batch in dataset.batches(["order"]))
    return filters, made + short


def shown(path: str) -> str:
    """A publication's path, from the current folder if it is under that."""
    return str(Path(path).relative_to(Path.cwd())) if Path.cwd() in Path(path).parents else path


def _typed(*words: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"  {join(['sudoku-factory', *words])}"
