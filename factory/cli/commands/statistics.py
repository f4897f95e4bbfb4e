"""The commands that count: `stats` and `census`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from factory.cli import options
from factory.cli.report_display import FiguresOption, Format, FormatOption, HtmlOption, show
from factory.puzzle.variant import CLASSIC
from factory.stats.outputs import Outputs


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
    from factory.stats.summary_json import summary_json
    from factory.stats.summary_report import summary_report

    outputs = Outputs.checked(html, figures)
    summaries = summarise_all(folders, Filters.parse(filters))
    show(summary_report(summaries), summary_json(summaries), form, outputs)


def census(
    size: Annotated[int, typer.Option(metavar="N", help="4, 6, 8 or 9.")] = CLASSIC.size,
    variant: Annotated[
        str, typer.Option(metavar="NAME", help="classic, x, windoku or x+windoku.")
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
    from factory.stats.census_report import census_json, census_report

    outputs = Outputs.checked(html, figures)
    request = Request.of(
        time=time, replicates=replicates, seed=seed, size=size, variant=variant, ratings=ratings
    )
    census = run_census(request, workers)
    show(census_report(census), census_json(census), form, outputs)
    if census.interrupted:
        raise typer.Exit(130)
    if not census.complete:
        raise typer.Exit(1)
