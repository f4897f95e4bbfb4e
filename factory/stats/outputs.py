"""The files that `stats` and `census` can write beside their text: a page, and figures."""

from pathlib import Path
from typing import NamedTuple

from factory.files import FilePath, path_of
from factory.guard import check_folder, check_output
from factory.stats.report import Report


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
            from factory.stats.figures import write_figures

            write_figures(report, self.figures)
