"""The files that `stats` and `census` can write beside their text: a page, and figures."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from factory.files import FilePath, path_of, replacing
from factory.guard import check_folder, check_output
from factory.stats.report import Chart, Frequencies, Histograms, Report, slugs
from factory.words import counted


class Outputs(NamedTuple):
    html: Path | None
    figures: Path | None

    @classmethod
    def checked(cls, html: FilePath | None, figures: FilePath | None) -> "Outputs":
        """Refuse now, and not after a long census, a place where they cannot or must not go."""
        outputs = cls(
            None if html is None else path_of("html", html),
            None if figures is None else path_of("figures", figures),
        )
        if outputs.html:
            check_output(outputs.html, "html")
        if outputs.figures:
            check_folder(outputs.figures)
        return outputs

    def write(self, report: Report) -> None:
        """matplotlib is slow to import, so only those who want charts wait for it."""
        if self.html:
            from factory.stats.page import write_page

            write_page(report, self.html)
        if self.figures:
            _write_figures(report, self.figures)


def _write_figures(report: Report, folder: Path) -> None:
    """Each chart as SVG and PDF, and its numbers as CSV."""
    from factory.stats.charts import render

    charts = [chart for section in report.sections for chart in section.charts]
    for name, chart in zip(slugs(chart.title for chart in charts), charts, strict=True):
        for ending, content in (render(chart, "svg", "pdf") | {"csv": _to_csv(chart)}).items():
            with replacing(folder / f"{name}.{ending}", durable=False) as draft:
                draft.write_bytes(content)
    wrote = counted(len(charts), "chart")
    logging.getLogger("factory").info("Wrote %s to %s, as SVG, PDF and CSV.", wrote, folder)


def _to_csv(chart: Chart) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_rows(chart))
    return text.getvalue().encode()


def _rows(chart: Chart) -> Iterator[list[object]]:
    """A margin is half the width of a 95% interval."""
    if isinstance(chart, Histograms):
        yield ["series", chart.axis, "share", "margin", "puzzles", "published"]
        for panel in chart.panels:
            margins, known = panel.margins or {}, panel.published or {}
            for value in sorted({*panel.shares, *known}):
                share = panel.shares.get(value, 0.0)
                count = panel.puzzles and round(share * panel.puzzles)
                label = _as_text(panel.label)
                yield [label, value, share, margins.get(value), count, known.get(value)]
    elif isinstance(chart, Frequencies):
        yield ["series", "technique", "share"]
        for label, shares in chart.series.items():
            yield from ([_as_text(label), name, shares.get(name, 0.0)] for name in chart.names)
    else:
        yield ["clues", "rating", "puzzles", "mean_rating", "mean_rating_margin"]
        for (clues, rating), count in sorted(chart.counts.items()):
            yield [clues, rating, count, chart.means[clues].value, chart.means[clues].margin]


def _as_text(label: str) -> str:
    """So that a spreadsheet does not take a dataset's name for a formula."""
    return re.sub(r"^(?=\s*[-=+@])", "'", label)
