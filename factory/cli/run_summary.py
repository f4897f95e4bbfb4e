"""What `generate` and `import` say when they end."""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from factory.pipeline.report import OrderReport, Report, give_up_text, yield_text
from factory.words import counted, duration_text

if TYPE_CHECKING:
    from factory.pipeline.importer import Tally

_MOST_LISTED = 40  # orders
_INTERRUPTED = "Interrupted, and saved. The same command goes on from here."


def generate_summary(report: Report) -> str:
    paragraphs = [_headline(report), _table(report.orders), *_unmet(report)]
    if report.rows and not report.interrupted:
        paragraphs.append(_next_steps(report.folder))
    return "\n\n".join(paragraphs)


def import_summary(tally: "Tally", folder: Path) -> str:
    paragraphs = [
        f"Added {counted(tally.added, 'puzzle')}; dropped {tally.unsound:,} as unsound and"
        f" {tally.repeated:,} as already there. {folder} holds {counted(tally.rows, 'puzzle')}."
    ]
    if tally.interrupted:
        paragraphs.append(_INTERRUPTED)
    elif tally.rows:
        paragraphs.append(_next_steps(folder))
    return "\n\n".join(paragraphs)


def _headline(report: Report) -> str:
    holds = f"{report.folder} holds {counted(report.rows, 'puzzle')} (seed {report.seed})."
    if report.complete and not report.made:
        return f"Nothing new to make. {holds}"
    return f"Made {counted(report.made, 'puzzle')} in {duration_text(report.seconds)}. {holds}"


def _table(orders: tuple[OrderReport, ...]) -> str:
    rows = [("order", "puzzles", "wanted", "new", "yield")]
    for order in _shortened(orders):
        wanted = f"{order.count:,}" if order.count else "-"
        share = yield_text(order) if order.attempts else "-"
        rows.append((order.name, f"{order.rows:,}", wanted, f"{order.made:,}", share))
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join(["", name.ljust(first), *map(str.rjust, figures, widths)])
        for name, *figures in rows
    )


def _shortened(orders: tuple[OrderReport, ...]) -> tuple[OrderReport, ...]:
    """Of very many orders, only the first few that are unfilled keep a line to themselves."""
    if len(orders) <= _MOST_LISTED:
        return orders
    unfilled = [order for order in orders if not order.met][:_MOST_LISTED]
    total = OrderReport(
        name=f"all {len(orders):,} orders",
        count=sum(order.count or 0 for order in orders),
        rows=sum(order.rows for order in orders),
        made=sum(order.made for order in orders),
        attempts=sum(order.attempts for order in orders),
        gave_up_after=None,
    )
    return (*unfilled, total)


def _unmet(report: Report) -> list[str]:
    given_up = [order for order in report.orders if order.gave_up_after]
    notes = [f"Gave up on '{one.name}': {give_up_text(one)}" for one in given_up[:_MOST_LISTED]]
    if len(given_up) > _MOST_LISTED:
        notes.append(f"Gave up on {counted(len(given_up) - _MOST_LISTED, 'more order')}.")
    if report.interrupted:
        notes.append(_INTERRUPTED)
    elif any(not order.met and not order.gave_up_after for order in report.orders):
        notes.append("Time ran out before every order was filled. The same command goes on.")
    return notes


def _next_steps(folder: Path) -> str:
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    commands = (["stats"], ["book", "--out", "book.pdf"], ["export", "--out", "puzzles.xlsx"])
    lines = [quote(["sudoku-factory", name, str(folder), *rest]) for name, *rest in commands]
    return "\n  ".join(["Try next:", *lines])
