"""`export`: a dataset's rows, chosen by filters, in a file or in one file a puzzle."""

import itertools
import logging
import numbers
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from factory.errors import FactoryError
from factory.export.formats import FORMATS, check_fit, columns_for, format_for, tell_unseen_rules
from factory.export.numbered import write_set
from factory.export.selection import Selection, entries_of
from factory.export.sorting import read_keys
from factory.files import FilePath, path_of, replacing
from factory.guard import check_output
from factory.pipeline.sources import Given, paths_among, sources_of
from factory.puzzle.filters import Filters
from factory.words import counted

STANDARD_OUTPUT = Path("-")

_log = logging.getLogger("factory")


class Exported(NamedTuple):
    puzzles: int
    first: Path  # the file, or the first of many
    last: Path


def export_puzzles(
    folder: Given,
    out: FilePath,
    *,
    format: str | None = None,
    count: int | None = None,
    answers: bool | None = None,
    exclude: Given | None = None,
    unused: bool = False,
    sort: str | Sequence[str] | None = None,
    **filters: Any,
) -> Exported:
    """Write the first `count` puzzles that pass the filters and are in no file of `exclude`.

    `unused` also leaves out what the dataset has published, and `sort="level,-minutes"` sets the
    order in which they come.
    The ending of `out` gives the format, unless `format` does. With too few puzzles there is a
    warning, and with none nothing is written: `export_puzzles("data/starter", "hard.xlsx",
    level="hard").puzzles` says how many there were.
    """
    out, lists = path_of("out", out), sources_of("exclude", exclude)
    name = format_for(out, format)
    columns = columns_for(name, answers)
    if count is not None and not (isinstance(count, numbers.Integral) and count > 0):
        raise FactoryError(f"count: give a whole number from 1 up, not {count!r}")
    wanted = Filters.parse(filters)
    _check_destination(out, name, paths_among(lists))
    selection = Selection.of(folder, wanted, lists, count, unused, read_keys(sort))
    kinds = {} if FORMATS[name].holds_all else selection.kinds()
    check_fit(name, kinds)
    done = _write(selection, columns, out, name)
    if FORMATS[name].is_picture:
        tell_unseen_rules(kinds)
    if done.puzzles < (count or 1):
        held = f"only {counted(done.puzzles, 'puzzle')}" if done.puzzles else "no puzzle"
        held += " like that" * bool(wanted.given()) + " besides the excluded" * bool(lists)
        held += " still unused" * unused
        outcome = f"{count:,} were asked for" if count and done.puzzles else "nothing was written"
        _log.warning("%s has %s; %s.", selection.dataset.folder, held, outcome)
    return done


def _check_destination(out: Path, name: str, lists: list[Path]) -> None:
    if out == STANDARD_OUTPUT:
        if not FORMATS[name].is_text:
            raise FactoryError(f"the format {name} cannot go to standard output; name a file")
    elif FORMATS[name].write:  # a set of files is checked as it is written
        check_output(out, name, lists)


def _write(selection: Selection, columns: list[str], out: Path, name: str) -> Exported:
    rows = 0

    def counting() -> Iterator[pa.RecordBatch]:
        nonlocal rows
        for batch in selection.batches(columns):
            rows += len(batch)
            yield batch

    rest = counting()
    if (first := next(rest, None)) is None:
        return Exported(0, out, out)
    batches, kind = itertools.chain([first], rest), FORMATS[name]
    if kind.files:
        ends = write_set(map(kind.files, entries_of(batches)), out, name, selection.most)
        return Exported(rows, *ends)
    assert kind.write
    title = selection.dataset.folder.resolve().name if out == STANDARD_OUTPUT else out.stem
    write = partial(kind.write, name=title) if kind.titled else kind.write
    if out == STANDARD_OUTPUT:
        write(batches, sys.stdout.buffer)
    else:
        with replacing(out) as draft, draft.open("wb") as file:
            write(batches, file)
    return Exported(rows, out, out)
