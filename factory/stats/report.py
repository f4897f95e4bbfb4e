"""A report as plain data, which the terminal and the HTML page each show in their own way."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from factory.stats.measures import Estimate

MISSING = "-"


class Bar(NamedTuple):
    """A table cell with a bar; the bars of a table share one scale."""

    text: str
    size: float


class Table(NamedTuple):
    """The first column labels the rows, and the others hold figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Bar]]

    def longest_bar(self) -> float:
        sizes = (cell.size for row in self.rows for cell in row if isinstance(cell, Bar))
        return max(sizes, default=0.0)


class Histogram(NamedTuple):
    label: str
    shares: Mapping[Any, float]  # by clue count or by rating
    mean: Estimate | None
    published: Mapping[Any, float] | None = None
    margins: Mapping[Any, float] | None = None  # of the shares, where they are estimates
    puzzles: int | None = None  # in all, where they were counted


class Histograms(NamedTuple):
    """A chart of histograms one above another, on the same scales."""

    title: str
    axis: str
    panels: Sequence[Histogram]
    step: float = 1  # the distance between neighbouring values


class Frequencies(NamedTuple):
    """A chart of named shares that span several powers of ten, for one or more series."""

    title: str
    names: Sequence[str]
    series: Mapping[str, Mapping[str, float]]


class Scatter(NamedTuple):
    """A chart of clue counts against ratings, with the mean rating at each clue count."""

    title: str
    counts: Mapping[tuple[int, float], int]
    means: Mapping[int, Estimate]
    correlation: Estimate


Chart = Histograms | Frequencies | Scatter


class Section(NamedTuple):
    title: str
    remarks: Sequence[str] = ()
    table: Table | None = None
    charts: Sequence[Chart] = ()  # the text leaves these out


class Report(NamedTuple):
    title: str
    sections: Sequence[Section]
    data: dict[str, Any]  # the same for programs, as JSON


def slugs(titles: Iterable[str]) -> Iterator[str]:
    """A different name for each title, fit for a file or an anchor."""
    seen: Counter[str] = Counter()
    for title in titles:
        slug = "-".join(re.findall(r"[^\W_]+", title.casefold()))
        slug = slug.encode()[:200].decode(errors="ignore")
        seen[slug] += 1
        yield slug if seen[slug] == 1 else f"{slug}_{seen[slug]}"


def percent(share: float, decimals: int = 1) -> str:
    """A share in percent, with more decimals if it needs them to show two figures."""
    if share == 0:
        return MISSING
    decimals = max(decimals, 1 - math.floor(math.log10(100 * share)))
    return f"{100 * share:.{decimals}f}%"


def with_margin(estimate: Estimate | None, decimals: int = 2) -> str:
    """A mean and half the width of its 95% interval, such as `24.38 ± 0.02`."""
    if estimate is None:
        return MISSING
    if (margin := estimate.margin) is None:
        return f"{estimate.value:.{decimals}f}"
    if margin > 0:  # a margin must never round to nothing
        decimals = max(decimals, min(4, -math.floor(math.log10(margin))))
    return f"{estimate.value:.{decimals}f} ± {margin:.{decimals}f}"
