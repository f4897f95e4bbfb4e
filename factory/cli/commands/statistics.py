"""The commands that count: `stats` and `census`."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from factory.cli import options
from factory.puzzle.variant import CLASSIC
from factory.stats.outputs import Outputs
from factory.stats.report import Report
from factory.stats.text import to_text


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="For people, or for programs.")
]
HtmlOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write a page of charts.")
]
FiguresOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Also write each chart as SVG, PDF and CSV.")
]


def _show(report: Report, form: Format, outputs: Outputs) -> None:
    try:
        if form is Format.JSON:
            print(json.dumps(report.data, indent=2, allow_nan=False), flush=True)
        else:
            print(to_text(report, sys.stdout.encoding or "ascii"), flush=True)
    except OSError:  # a reader that closes the pipe early still gets the files
        outputs.write(report)
        raise
    outputs.write(report)


@options.with_filters()
def stats(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="One or more datasets.")],
    form: FormatOption = Format.TEXT,
    html: HtmlOption = None,
    figures: FiguresOption = None,
    *,
    filters: dict[str, Any],
) -> None:
    """Summarise a dataset, or compare several.

    It shows clue counts, levels, ratings and techniques, for each kind and symmetry apart.
    """
    from factory.puzzle.filters import Filters
    from factory.stats.summary import summarise_all
    from factory.stats.summary_report import summary_report

    outputs = Outputs.checked(html, figures)
    summaries = summarise_all(folders, Filters.parse(filters))
    _show(summary_report(summaries), form, outputs)


def census(
    size: Annotated[int, typer.Option(metavar="N", help="4, 6, 8 or 9.")] = CLASSIC.size,
    variant: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="classic; or x, windoku and disjoint, alone or joined by +."
        ),
    ] = CLASSIC.name,
    ratings: Annotated[
        bool, typer.Option("--ratings", help="Also estimate their ratings and levels.")
    ] = False,
    time: Annotated[
        str | None,
        typer.Option(metavar="2m", help="Four times as long halves the errors. By default 2m."),
    ] = None,
    replicates: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Stop after so many; with --seed, the result is repeatable."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same replicates.")
    ] = None,
    workers: options.Workers = None,
    form: FormatOption = Format.TEXT,
    html: HtmlOption = None,
    figures: FiguresOption = None,
) -> None:
    """Estimate the clue counts and ratings of all minimal puzzles.

    No generator's output shows them, because thinning favours few clues. Ctrl-C stops the census
    early, and reports what it has found.
    """
    from factory.stats.census import Request, run_census
    from factory.stats.census_report import census_report

    outputs = Outputs.checked(html, figures)
    request = Request.of(
        time=time, replicates=replicates, seed=seed, size=size, variant=variant, ratings=ratings
    )
    census = run_census(request, workers)
    _show(census_report(census), form, outputs)
    if census.interrupted:
        raise typer.Exit(130)
    if not census.complete:
        raise typer.Exit(1)
