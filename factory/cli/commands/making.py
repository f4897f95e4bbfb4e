"""The commands that fill a dataset and check it: `generate`, `import` and `verify`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from factory.cli import options
from factory.puzzle.pattern import PATTERNS
from factory.words import counted


@options.with_filters(leave_out=("order",))
def generate(
    recipe: Annotated[
        Path | None,
        typer.Argument(metavar="[RECIPE.toml]", help="A list of orders; flags override it."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The dataset; by default data/RECIPE or data/puzzles."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", help="Puzzles in each order; 1,000 unless --time is given."),
    ] = None,
    *,
    filters: dict[str, Any],
    pattern: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help=f"Clues in this shape: {', '.join(PATTERNS)}, or your own."
        ),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="sample or steer; by default, rare puzzles are steered."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same puzzles.")
    ] = None,
    workers: options.Workers = None,
    time: Annotated[
        str | None, typer.Option(metavar="8h", help="Stop after this long, such as 90s or 1h30m.")
    ] = None,
    patience: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Give up on an order when N batches in a row find nothing (500)."
        ),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Make graded puzzles into a dataset.

    Stop it at any time: the same command goes on from where it was. A larger count extends an
    order, and other filters add a new one.
    """
    from factory.cli.run_summary import generate_summary
    from factory.pipeline.generate import fill_orders

    flags = filters | options.given(
        count=count, seed=seed, patience=patience, pattern=pattern, method=method
    )
    report = fill_orders(recipe, out, flags, workers=workers, time=time, cluster=cluster)
    print(generate_summary(report))
    if report.interrupted:
        raise typer.Exit(130)
    if not report.complete:
        raise typer.Exit(1)


def import_(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Files, - for standard input, or puzzles."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A dataset, new or existing.")],
    workers: options.Workers = None,
    size: options.Size = None,
    variant: options.Variant = None,
    effort: options.Effort = "normal",
    keep_orders: Annotated[
        bool,
        typer.Option(
            "--keep-orders", help="Keep each row's order, rather than name it after its file."
        ),
    ] = False,
) -> None:
    """Grade other people's puzzles into a dataset.

    A puzzle is dropped if it has not exactly one solution, or if the dataset holds it already,
    however disguised. Stop it at any time: the same command adds the rest.
    """
    from factory.cli.run_summary import import_summary
    from factory.pipeline.importer import Terms, import_with_warnings

    tally = import_with_warnings(inputs, out, workers, Terms(size, variant, effort, keep_orders))
    print(import_summary(tally, out))
    if tally.interrupted:
        raise typer.Exit(130)
    if tally.unsound:
        raise typer.Exit(1)


def verify(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A dataset.")],
    workers: options.Workers = None,
) -> None:
    """Check every file and every puzzle of a dataset afresh.

    Each puzzle is solved and graded again, and must match its row and its order, with no repeats.
    """
    from factory.pipeline.verify import verify as verify_dataset

    verdict = verify_dataset(folder, workers)
    for fault in verdict.named:
        print(fault)
    checked = f"{counted(verdict.rows, 'puzzle')} in {counted(verdict.files, 'file')}"
    if not verdict.faults:
        print(f"{folder} is sound: {checked} checked.")
        return
    hidden = verdict.faults - len(verdict.named)
    more = f", {hidden:,} of them not shown" if hidden else ""
    print(f"{folder} has {counted(verdict.faults, 'fault')}{more}: {checked} checked.")
    raise typer.Exit(1)
