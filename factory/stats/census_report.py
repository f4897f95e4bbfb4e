"""The report and the JSON that `census` gives."""

import math
from collections.abc import Mapping
from typing import Any

from factory.puzzle.variant import CLASSIC
from factory.stats import published
from factory.stats.census import Census
from factory.stats.measures import Estimate, json_keys
from factory.stats.report import (
    MISSING,
    Bar,
    Histogram,
    Histograms,
    Report,
    Section,
    Table,
    percent,
)
from factory.words import counted, duration_text

_SOUND_REPLICATES = 200  # with fewer, the rare large puzzles may not have shown in the errors
_LARGEST_PLAIN = 1e6  # a larger number is written with a power of ten


def census_report(census: Census) -> Report:
    kind, sections = census.request.variant, [_totals(census)]
    if census.tally.clue_shares():
        sections.append(_clue_counts(census))
    if census.tally.level_shares():
        sections.append(_levels(census))
    title = f"Census of all minimal {'' if kind == CLASSIC else f'{kind} '}puzzles"
    return Report(title, sections, _json(census))


def _warnings(census: Census) -> list[str]:
    tally, warnings = census.tally, []
    if census.interrupted:
        warnings.append("The run was interrupted; this is what it had found.")
    elif not census.complete:
        warnings.append(f"The time was up before {census.request.replicates:,} replicates.")
    if tally.replicates < _SOUND_REPLICATES:
        warnings.append(
            f"With fewer than {_SOUND_REPLICATES} replicates the standard errors tend to be too"
            " small; give it more time."
        )
    if beyond := tally.beyond_ladder():
        warnings.append(
            f"{percent(beyond.value)} of the puzzles are beyond the ladder. They count as extreme,"
            " but have no rating, so the mean rating is too low."
        )
    return warnings


def _totals(census: Census) -> Section:
    tally, known = census.tally, published.census_of(census.request.variant)
    remark = (
        f"From {counted(tally.replicates, 'independent replicate')} in"
        f" {duration_text(census.seconds)}, with seed {census.request.seed}."
    )
    if known.source:
        remark += f" The published figures ({known.source}) play no part in the estimate."
    figures = {
        "mean clues": (tally.mean_clues(), known.mean_clues),
        "mean rating": (tally.mean_rating(), None),
        "puzzles a grid": (tally.puzzles_per_grid(), known.puzzles_per_grid),
        "grids": (tally.grids(), known.grids),
        "puzzles": (tally.puzzles(), known.puzzles),
    }
    rows = [_total(name, ours, theirs) for name, (ours, theirs) in figures.items() if ours]
    table = _table(["", "estimate", "standard error", "published"], rows)
    return Section("Totals", [remark, *_warnings(census)], table if rows else None)


def _total(name: str, estimate: Estimate, known: float | None) -> list[str | Bar]:
    """A row whose figures all have the same power of ten."""
    power = math.floor(math.log10(estimate.value)) * (estimate.value >= _LARGEST_PLAIN)
    ending = f"e{power}" if power else ""
    decimals = 3 if power else 4 if estimate.value < 100 else 1

    def written(value: float | None, form: str) -> str:
        return MISSING if value is None else f"{value / 10**power:{form}}{ending}"

    ours = (written(value, f".{decimals}f") for value in (estimate.value, estimate.stderr))
    return [name, *ours, written(known, "g")]


def _table(header: list[str], rows: list[list[str | Bar]]) -> Table:
    """Without the last column, of published figures, where there are none."""
    if all(row[-1] == MISSING for row in rows):
        return Table(header[:-1], [row[:-1] for row in rows])
    return Table(header, rows)


def _share_row(name: object, share: Estimate) -> list[str | Bar]:
    error = percent(share.stderr or 0, decimals=2)
    return [str(name), Bar(percent(share.value, decimals=2), share.value), error]


def _histogram(shares: Mapping[Any, Estimate], mean: Estimate | None) -> Histogram:
    margins = {value: share.margin for value, share in shares.items() if share.margin}
    return Histogram("all minimal puzzles", _values(shares), mean, margins=margins)


def _clue_counts(census: Census) -> Section:
    shares, known = census.tally.clue_shares(), published.census_of(census.request.variant)
    rows = [
        [*_share_row(clues, shares.get(clues, Estimate(0.0))), known.as_printed(clues)]
        for clues in sorted({*shares, *known.shares})
    ]
    panel = _histogram(shares, census.tally.mean_clues())._replace(published=known.shares)
    return Section(
        "Shares by clue count",
        ["A share that is little more than its standard error rests on a few puzzles."],
        table=_table(["clues", "share", "standard error", "published"], rows),
        charts=[Histograms("Census of clue counts", "clues", [panel])],
    )


def _levels(census: Census) -> Section:
    tally = census.tally
    rows = [_share_row(level, share) for level, share in tally.level_shares().items()]
    panel = _histogram(tally.rating_shares(), tally.mean_rating())
    return Section(
        "Shares by level",
        table=Table(["level", "share", "standard error"], rows),
        charts=[Histograms("Census of ratings", "rating", [panel], 0.1)] if panel.shares else [],
    )


def _json(census: Census) -> dict[str, Any]:
    request, tally = census.request, census.tally
    known = published.census_of(request.variant)
    data = {
        **json_keys("mean_clues", tally.mean_clues()),
        **json_keys("puzzles_per_grid", tally.puzzles_per_grid()),
        **json_keys("grids", tally.grids()),
        **_share_keys("clues", tally.clue_shares()),
        "seed": request.seed,
        "replicates": tally.replicates,
        "seconds": round(census.seconds, 1),
        "interrupted": census.interrupted,
        "published": {
            "mean_clues": known.mean_clues,
            "puzzles_per_grid": known.puzzles_per_grid,
            "grids": known.grids,
            "clues": dict(known.shares),
            "puzzles": known.puzzles,
        },
        "size": request.variant.size,
        "variant": request.variant.name,
        **json_keys("puzzles", tally.puzzles()),
        "warnings": _warnings(census),
    }
    if request.ratings:
        data |= json_keys("mean_rating", tally.mean_rating())
        data |= _share_keys("levels", tally.level_shares())
        data |= _share_keys("ratings", tally.rating_shares())
        data |= json_keys("beyond_ladder", tally.beyond_ladder() or Estimate(0.0))
    return data


def _values(shares: Mapping[Any, Estimate]) -> dict[Any, float]:
    return {value: share.value for value, share in shares.items()}


def _share_keys(name: str, shares: Mapping[Any, Estimate]) -> dict[str, Any]:
    errors = {value: share.stderr for value, share in shares.items()}
    return {name: _values(shares), f"{name}_stderr": errors}
