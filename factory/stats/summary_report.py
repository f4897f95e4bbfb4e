"""The report and the JSON that `stats` gives for one or more datasets."""

from collections.abc import Mapping, Sequence
from itertools import product, starmap
from typing import Any, NamedTuple

from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import CLASSIC, Variant
from factory.stats import published
from factory.stats.measures import correlation, json_keys, mean, shares
from factory.stats.origins import Origin
from factory.stats.report import (
    MISSING,
    Bar,
    Frequencies,
    Histogram,
    Histograms,
    Report,
    Scatter,
    Section,
    Table,
    percent,
    with_margin,
)
from factory.stats.sample import Sample
from factory.stats.summary import Summary
from factory.words import counted

Samples = Mapping[str, Sample]  # by label

_COUNTS = ("count", "beyond_ladder")  # all that can be said of several kinds together
_MOST_CORRELATIONS = 24
_MOST_CLUE_ROWS = 40  # a longer table leaves out the counts that no puzzle has


class _Part(NamedTuple):
    """One symmetry of one kind in one dataset."""

    kind: Variant
    sample: Sample
    origins: Mapping[Origin, Sample]


Parts = Mapping[str, _Part]  # by label


def summary_report(summaries: Sequence[Summary]) -> Report:
    kinds = sorted({kind for summary in summaries for kind in summary.kinds()})
    parts = {}
    for kind, summary in product(kinds, summaries):
        names = [summary.name] * (len(summaries) > 1) + [str(kind)] * (kinds != [CLASSIC])
        for symmetry, sample in summary.symmetries(kind).items():
            parts[": ".join([*names, symmetry])] = _Part(
                kind, sample, summary.origins(kind, symmetry)
            )
    samples = {label: part.sample for label, part in parts.items()}
    sections = [_overview(summaries, samples)]
    if samples:
        for kind in kinds:
            alike = {label: part.sample for label, part in parts.items() if part.kind == kind}
            which = f" ({kind})" * (len(kinds) > 1)
            sections.append(_counts("clue", {k: it.clues() for k, it in alike.items()}, which))
            if any(map(_has_constraints, alike.values())):
                drawn = {label: sample.constraints() for label, sample in alike.items()}
                sections.append(_counts("constraint", drawn, which))
        sections.extend(_top_down(summary) for summary in summaries if summary.top_down)
        sections.extend(part(samples) for part in (_levels, _clues_by_level, _ratings, _techniques))
        sections.append(_clues_against_rating(parts))
    title = f"Statistics of {', '.join(summary.name for summary in summaries)}"
    return Report(title, sections, _json(summaries, kinds))


def _overview(summaries: Sequence[Summary], samples: Samples) -> Section:
    remarks = []
    for summary in summaries:
        count = counted(summary.count, "puzzle") if summary.count else "no puzzles"
        notes = summary.notes or ["No filter or quota shaped its figures."] * bool(summary.count)
        remarks += [f"{summary.name} holds {count}.", *notes]
    if not samples:
        return Section("Overview", remarks)
    are_drawn = any(map(_has_constraints, samples.values()))
    rows = [
        [
            label,
            f"{sample.count:,}",
            with_margin(mean(sample.clues())),
            str(min(sample.clues())),
            str(max(sample.clues())),
            *[with_margin(mean(sample.constraints()))] * are_drawn,
            with_margin(mean(sample.ratings())),
        ]
        for label, sample in samples.items()
    ]
    header = ["group", "puzzles", "mean clues", "fewest", "most"]
    header += ["mean constraints"] * are_drawn + ["mean rating"]
    remarks.append("Each mean has its 95% interval.")
    return Section("Overview", remarks, Table(header, rows))


def _has_constraints(sample: Sample) -> bool:
    return any(sample.constraints())


def histogram(label: str, counts: Mapping[Any, int]) -> Histogram:
    return Histogram(label, shares(counts), mean(counts), puzzles=sum(counts.values()))


def _share_table(heading: str, names: Sequence[Any], columns: Mapping[str, Mapping]) -> Table:
    """A row for each name, with a bar for its share in each column."""
    rows: list[list[str | Bar]] = []
    for name in names:
        row_shares = [column.get(name, 0.0) for column in columns.values()]
        rows.append([str(name), *(Bar(percent(share), share) for share in row_shares)])
    return Table([heading, *columns], rows)


def _counts(what: str, counts: Mapping[str, Mapping[int, int]], kind: str) -> Section:
    """How many clues, or constraints, the puzzles of each group have."""
    panels = list(starmap(histogram, counts.items()))
    seen = sorted({number for group in counts.values() for number in group})
    span, title = range(seen[0], seen[-1] + 1), f"{what.capitalize()} counts"
    columns = {panel.label: panel.shares for panel in panels}
    return Section(
        f"{title}{kind}",
        table=_share_table(f"{what}s", span if len(span) <= _MOST_CLUE_ROWS else seen, columns),
        charts=[Histograms(f"{title} by symmetry{kind}", f"{what}s", panels)],
    )


def _top_down(summary: Summary) -> Section:
    ours, theirs = shares(summary.top_down), published.TOP_DOWN
    mean_clues = mean(summary.top_down)
    rows = [
        [str(clues), percent(ours.get(clues, 0), decimals=2), theirs.as_printed(clues)]
        for clues in sorted({*ours, *theirs.shares})
    ]
    rows.append(["mean", with_margin(mean_clues), f"{theirs.mean_clues}"])
    remark = (
        f"{summary.name} has {counted(sum(summary.top_down.values()), 'puzzle')} made with no"
        " symmetry and no filter: one random removal pass each, as in the published top-down"
        f" table ({theirs.source}). Such a pass favours few clues; the mean of all minimal"
        f" puzzles, which `census` estimates, is {published.ALL_MINIMAL.mean_clues}."
    )
    panel = histogram(summary.name, summary.top_down)._replace(published=theirs.shares)
    return Section(
        "Beside the published top-down table",
        [remark],
        Table(["clues", summary.name, "published"], rows),
        [Histograms("One removal pass with no symmetry", "clues", [panel])],
    )


def _levels(samples: Samples) -> Section:
    columns = {label: shares(sample.levels()) for label, sample in samples.items()}
    return Section("Levels", table=_share_table("level", list(LEVELS), columns))


def _clues_by_level(samples: Samples) -> Section:
    rows = [
        [level, *(with_margin(mean(sample.clues(level))) for sample in samples.values())]
        for level in Sample.pooled(samples.values()).levels()
    ]
    charts = [
        Histograms(
            f"Clue counts by level ({label})",
            "clues",
            [histogram(level, sample.clues(level)) for level in sample.levels()],
        )
        for label, sample in samples.items()
    ]
    return Section("Mean clues by level", table=Table(["level", *samples], rows), charts=charts)


def _ratings(samples: Samples) -> Section:
    rows, panels = [], []
    for label, sample in samples.items():
        ratings = sample.ratings()
        marks = [min(ratings), _median(ratings), max(ratings)] if ratings else [MISSING] * 3
        rows.append([label, *map(str, marks), f"{sample.beyond_ladder():,}"])
        if ratings:
            panels.append(histogram(label, ratings))
    remarks = []
    if any(sample.beyond_ladder() for sample in samples.values()):
        remarks.append(
            "Puzzles beyond the ladder have no rating, so no figure of ratings has them."
        )
    return Section(
        "Ratings",
        remarks,
        Table(["group", "lowest", "median", "highest", "beyond the ladder"], rows),
        [Histograms("Ratings", "rating", panels, step=0.1)] if panels else [],
    )


def _median(ratings: Mapping[float, int]) -> float:
    """The lower median of ratings that come in rising order."""
    left = sum(ratings.values()) / 2
    return next(rating for rating, count in ratings.items() if (left := left - count) <= 0)


def _techniques(samples: Samples) -> Section:
    series = {
        label: {name: count / sample.count for name, count in sample.techniques.items()}
        for label, sample in samples.items()
    }
    names = list(Sample.pooled(samples.values()).techniques_in_order())
    if not names:
        return Section("Techniques", ["No puzzle here has a technique on record."])
    return Section(
        "Techniques",
        ["The share of puzzles with each technique on their solve path, from the easiest."],
        _share_table("technique", names, series),
        [Frequencies("How often each technique is used", names, series)],
    )


def _clues_against_rating(parts: Parts) -> Section:
    """A correlation across unlike groups would show how they differ, and not what holds in any."""
    groups = {
        label if len(part.origins) == 1 else f"{label}, {origin}": sample
        for label, part in parts.items()
        for origin, sample in part.origins.items()
    }
    largest = sorted(groups, key=lambda label: -groups[label].count)[:_MOST_CORRELATIONS]
    remarks = ["Pearson's correlation. Near 0, the number of clues says little about difficulty."]
    if len(groups) > len(parts):
        remarks.append("Orders with different filters are kept apart, as pooling would mislead.")
    if len(groups) > len(largest):
        remarks.append(f"These are the {len(largest)} largest of {len(groups):,} groups.")
    rows, charts = [], []
    for label, sample in groups.items():
        if label not in largest:
            continue
        pairs = sample.clues_and_ratings()
        link = correlation(pairs)
        value = f"{link.value:+.2f}" if link else MISSING
        interval = (
            "{:+.3f} to {:+.3f}".format(*link.interval) if link and link.interval else MISSING
        )
        rows.append([label, f"{sum(pairs.values()):,}", value, interval])
        if link:  # or else the clues or the ratings are all alike, and there is nothing to see
            means = {n: found for n in sample.clues() if (found := mean(sample.ratings(n)))}
            charts.append(Scatter(f"Clues against rating ({label})", pairs, means, link))
    table = Table(["group", "puzzles", "correlation", "95% interval"], rows)
    return Section("Clues against rating", remarks, table, charts)


def _json(summaries: Sequence[Summary], kinds: Sequence[Variant]) -> dict[str, Any]:
    """The figures of all the puzzles, then of each dataset, each kind and each symmetry."""
    together = {kind: Sample.pooled(one.sample(kind) for one in summaries) for kind in kinds}
    return {
        **_unless_mixed(together),
        "datasets": list(map(_dataset, summaries)),
        "kinds": {str(kind): _kind(kind, sample) for kind, sample in together.items()},
    }


def _dataset(summary: Summary) -> dict[str, Any]:
    samples = {kind: summary.sample(kind) for kind in summary.kinds()}
    kinds = {
        str(kind): _kind(kind, sample)
        | {"symmetries": {name: _figures(one) for name, one in summary.symmetries(kind).items()}}
        for kind, sample in samples.items()
    }
    symmetries = [figures["symmetries"] for figures in kinds.values()] or [{}]
    return {
        "name": summary.name,
        **_unless_mixed(samples),
        "notes": summary.notes,
        "symmetries": symmetries[0] if len(symmetries) == 1 else None,
        "top_down": _clue_figures(summary.top_down),
        "kinds": kinds,
        "steered": summary.steered,
    }


def _kind(kind: Variant, sample: Sample) -> dict[str, Any]:
    return {"size": kind.size, "variant": kind.name, **_figures(sample)}


def _unless_mixed(samples: dict[Variant, Sample]) -> dict[str, Any]:
    figures = _figures(Sample.pooled(samples.values()))
    if len(samples) > 1:
        return {key: value if key in _COUNTS else None for key, value in figures.items()}
    return figures


def _clue_figures(clues: dict[int, int]) -> dict[str, Any]:
    return {"count": sum(clues.values()), **json_keys("mean_clues", mean(clues)), "clues": clues}


def _figures(sample: Sample) -> dict[str, Any]:
    return {
        **_clue_figures(sample.clues()),
        **json_keys("mean_constraints", mean(sample.constraints())),
        "constraints": sample.constraints(),
        "levels": sample.levels(),
        **json_keys("mean_rating", mean(sample.ratings())),
        "ratings": sample.ratings(),
        "beyond_ladder": sample.beyond_ladder(),
        "techniques": sample.techniques_in_order(),
        **json_keys("correlation", correlation(sample.clues_and_ratings())),
    }
