"""`generate` and `make`: from a recipe or a few filters to a dataset, or to a DataFrame."""

import math
from collections.abc import Mapping, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from factory.errors import FactoryError
from factory.files import FilePath, path_of
from factory.pipeline.preparation import Preparation
from factory.pipeline.recipe import FLAG_KEYS, Recipe, Source, make_recipe
from factory.pipeline.report import Report, give_up_text
from factory.settings import parse_duration
from factory.workers.interrupts import Interrupts
from factory.workers.pool import Inline, Pool, local_pool

if TYPE_CHECKING:
    import pandas as pd

Names = str | Sequence[str] | None
Ranges = (
    str | float | Sequence[Any] | None
)  # `3.2`, `"3-5"`, `"9+"`, `(9, None)`, or a list of such


def generate(
    recipe: FilePath | Mapping[str, Any] | None = None,
    *,
    out: FilePath | None = None,
    count: int | None = None,
    level: Names = None,
    rating: Ranges = None,
    clues: Ranges = None,
    symmetry: Names = None,
    technique: Names = None,
    size: int | Sequence[int] | None = None,
    variant: Names = None,
    hardest: Names = None,
    only: Names = None,
    pearl: Ranges = None,
    diamond: Ranges = None,
    without: Names = None,
    depth: Ranges = None,
    minutes: Ranges = None,
    minimal: bool | None = None,
    pattern: FilePath | None = None,
    method: str | None = None,
    seed: int | None = None,
    patience: int | None = None,
    workers: int | None = None,
    time: str | float | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> Report:
    """Make puzzles into the dataset `out`, or go on with it. The arguments are the command's.

    `recipe` is a TOML file, a dict like one, or a dict with the keys of one order. `time` is
    seconds, or text such as `"8h"`.

    An order that is left unfilled is no error: see the report's `complete`. On Ctrl-C the finished
    rows are saved before KeyboardInterrupt is raised.
    """
    order = {key: value for key, value in locals().items() if key in FLAG_KEYS}
    report = fill_orders(
        recipe, out, order, workers=workers, time=time, cluster=cluster, progress=progress
    )
    if report.interrupted:
        raise KeyboardInterrupt
    return report


def make(
    count: int, *, workers: int | None = None, progress: bool = False, **order: Any
) -> "pd.DataFrame":
    """So many fresh puzzles, with a dataset's columns. Nothing is written to disk.

    `order` is as for `generate`, and with a `seed` gives the same rows. The work is done in this
    process, unless you ask for `workers`. An order that cannot be filled is a FactoryError.
    """
    from factory.dataset.reader import to_frame
    from factory.dataset.stock import Stock
    from factory.pipeline.run import Plan, run

    recipe, stock = make_recipe(None, order | {"count": count}, timed=False), Stock()
    with closing(Inline() if workers is None else local_pool(workers)) as pool:
        plan = Plan(recipe, nullcontext(stock), monotonic(), math.inf, progress)
        report = run(plan, pool, _prepare(recipe, pool), Interrupts())
    if report.interrupted:
        raise KeyboardInterrupt
    if not report.complete:
        found = f"found only {report.rows:,} of {report.orders[0].count:,} puzzles"
        raise FactoryError(f"{found}: {give_up_text(report.orders[0], 'patience={}')}")
    return to_frame(stock.unsaved())


def fill_orders(
    source: FilePath | Mapping[str, Any] | None,
    out: FilePath | None,
    flags: Mapping[str, Any],
    *,
    workers: int | None,
    time: str | float | None,
    cluster: str | None,
    progress: bool = True,
) -> Report:
    """`generate`, except that an interrupted run also returns its report."""
    started = monotonic()
    deadline = math.inf if time is None else started + parse_duration(time)
    table: Source = (
        source if source is None or isinstance(source, Mapping) else path_of("recipe", source)
    )
    recipe = make_recipe(table, flags, timed=time is not None)
    default_folder = Path("data", table.stem if isinstance(table, Path) else "puzzles")
    folder = default_folder if out is None else path_of("out", out)
    with Interrupts() as interrupts:
        with interrupts.at_once():
            pool = _open_pool(workers, cluster)
        with closing(pool):
            preparation = _prepare(recipe, pool)

            # Only now, so that Arrow loads while the workers start.
            from factory.dataset.store import open_store
            from factory.pipeline.run import Plan, run

            plan = Plan(recipe, open_store(folder), started, deadline, progress)
            return run(plan, pool, preparation, interrupts)


def _prepare(recipe: Recipe, pool: Pool) -> Preparation:
    return Preparation(pool, (wish for order in recipe.orders for wish in order.wishes()))


def _open_pool(workers: int | None, cluster: str | None) -> Pool:
    if cluster is None:
        return local_pool(workers)
    if workers is not None:
        raise FactoryError("workers: a run on a cluster uses all of the cluster's workers")
    from factory.workers.cluster import Cluster

    versions = {
        "engine": "factory.engine:ENGINE_VERSION",
        "grader": "factory.grading:GRADER_VERSION",
    }
    return Cluster(cluster, versions)
