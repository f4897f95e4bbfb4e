"""`stats` and `census` for Python. Each imports its work when called, as only one needs Numba."""

from typing import TYPE_CHECKING, Any, Literal

from factory.errors import FactoryError, unknown
from factory.files import FilePath
from factory.puzzle.variant import CLASSIC
from factory.stats.outputs import Outputs
from factory.stats.text import to_text

if TYPE_CHECKING:
    from factory.pipeline.sources import Given

Format = Literal["json", "text"]


def summarise(
    *folders: "Given",
    format: Format = "json",
    html: FilePath | None = None,
    figures: FilePath | None = None,
    **filters: Any,
) -> Any:
    """What `stats` finds in one or more datasets: its JSON as a dict, or with "text" its report.

    `summarise("data/starter", level="hard", html="hard.html")["mean_clues"]`
    """
    from factory.pipeline.sources import dataset_of, sources_of
    from factory.puzzle.filters import Filters
    from factory.stats.summary import summarise_all
    from factory.stats.summary_report import summary_report

    _check_format(format)
    outputs = Outputs.checked(html, figures)
    sources = [source for given in folders for source in sources_of("folder", given)]
    if not sources:
        raise FactoryError("name at least one dataset")
    wanted = Filters.parse(filters)
    summaries = summarise_all([dataset_of("folder", source) for source in sources], wanted)
    report = summary_report(summaries)
    outputs.write(report)
    return to_text(report) if format == "text" else report.data


def take_census(
    *,
    time: str | float | None = None,
    replicates: int | None = None,
    seed: int | None = None,
    size: int = CLASSIC.size,
    variant: str = CLASSIC.name,
    ratings: bool = False,
    workers: int | None = None,
    format: Format = "json",
    html: FilePath | None = None,
    figures: FilePath | None = None,
    progress: bool = True,
) -> Any:
    """What `census` finds: its JSON as a dict, or with "text" its report.

    `time` is seconds, or text such as `"2m"`. Ctrl-C ends the census early, and it then returns
    what it has found, marked as `interrupted`.
    """
    from factory.stats.census import Request, run_census
    from factory.stats.census_report import census_report

    _check_format(format)
    outputs = Outputs.checked(html, figures)
    request = Request.of(
        time=time, replicates=replicates, seed=seed, size=size, variant=variant, ratings=ratings
    )
    census = run_census(request, workers, progress)
    report = census_report(census)
    outputs.write(report)
    return to_text(report) if format == "text" else report.data


def _check_format(name: str) -> None:
    if name not in ("json", "text"):
        raise FactoryError(unknown("format", name, ["json", "text"]))
