"""The files of one order, as a run adds to them.

Every file but the last holds `ROWS_PER_PART` rows. Saving writes the last one again, longer, and
renames it over its earlier self. So there are no small files to merge, no moment at which a row is
in two files or in none, and the layout does not depend on when a run saved or stopped.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from factory.dataset.footer import IMPORTS, Footer
from factory.dataset.parts import Part, read_part, write_part
from factory.dataset.receipts import leave_receipt
from factory.dataset.schema import SCHEMA

ROWS_PER_PART = 50_000


class Change(NamedTuple):
    """What a part's file is to become."""

    footer: Footer
    earlier: Part | None
    rows: tuple[pa.RecordBatch, ...]  # after those of the earlier file


def write_changes(changes: Sequence[Change], folder: Path) -> None:
    """Write the parts of one series in order, so that a kill leaves no gap among them."""
    for footer, earlier, rows in changes:
        table = pa.Table.from_batches([*(read_part(earlier) if earlier else ()), *rows], SCHEMA)
        write_part(folder, footer, table)
    leave_receipt(folder / changes[-1].footer.file_name)


def _progress(footer: Footer) -> tuple[int, ...]:
    return footer.rows, footer.full, footer.next_batch, footer.dry_since


class Series:
    """An order's parts. Rows go to the first that is not full, which may be one that was lost.

    `heading` is the footer of an empty first part: what is true of the order now.
    """

    def __init__(self, heading: Footer, parts: Iterable[Part]) -> None:
        self.order = heading.order
        self._heading = heading
        self._saved = {part.footer.part: part for part in parts}
        self._footers = {number: part.footer for number, part in self._saved.items()}
        self._unsaved: dict[int, list[pa.RecordBatch]] = {}
        self.rows = sum(footer.rows for footer in self._footers.values())
        self._last = max(self._saved, default=0)  # of the parts that it was opened with
        self._open = -1
        self._open_next()

    @property
    def footer(self) -> Footer:
        """The footer of the part that takes the next row, unsaved rows included."""
        return self._footers[self._open]

    @property
    def unsaved(self) -> list[pa.RecordBatch]:
        return [rows for number in sorted(self._unsaved) for rows in self._unsaved[number]]

    @property
    def lost_rows(self) -> int:
        """How many rows are missing before the last part."""
        earlier = map(self._footers.get, range(self._open, self._last))
        return sum(
            ROWS_PER_PART - (footer.rows if footer else 0)
            for footer in earlier
            if not (footer and footer.full)
        )

    def add(self, rows: pa.RecordBatch) -> None:
        while rows.num_rows:
            room = max(ROWS_PER_PART - self.footer.rows, 0)
            taken, rows = rows.slice(0, room), rows.slice(min(room, rows.num_rows))
            self._unsaved.setdefault(self._open, []).append(taken)
            self.rows += taken.num_rows
            self.note(rows=self.footer.rows + taken.num_rows, full=taken.num_rows == room)
            if self.footer.series == IMPORTS:
                sources = (*self.footer.sources, *taken["order"].to_pylist())
                self.note(sources=tuple(dict.fromkeys(sources)))
            if self.footer.full:
                self._open_next()

    def note(self, **changes: Any) -> None:
        """Change the open part's footer."""
        self._footers[self._open] = self.footer.model_copy(update=changes)
        self._unsaved.setdefault(self._open, [])

    def changes(self) -> list[Change]:
        """The parts that differ from their files, in order, as they stand now."""
        news = {key: getattr(self._heading, key) for key in ("engine", "seed", "order")}
        return [
            Change(self._footers[number].model_copy(update=news), self._saved.get(number), (*rows,))
            for number, rows in sorted(self._unsaved.items())
            if self._footers[number].rows or not number  # a later part waits for its first row
        ]

    def mark_saved(self, changes: Iterable[Change], folder: Path) -> None:
        """Forget what has been written. Rows that were added meanwhile stay unsaved."""
        for footer, _, rows in changes:
            self._saved[footer.part] = Part(folder / footer.file_name, footer)
            del self._unsaved[footer.part][: len(rows)]
            if _progress(self._footers[footer.part]) == _progress(footer):
                del self._unsaved[footer.part]

    def _open_next(self) -> None:
        self._open += 1
        while self._open in self._footers and self.footer.full:
            self._open += 1
        if self._open not in self._footers:
            before = self._footers.get(self._open - 1, self._heading)
            self._footers[self._open] = self._heading
            self.note(part=self._open, next_batch=before.next_batch, dry_since=before.dry_since)
