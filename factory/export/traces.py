"""`explain_all`: the steps of many puzzles as one table, in memory or streamed to a file."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import pyarrow as pa

from factory.errors import FactoryError
from factory.export.tables import write_jsonl, write_parquet
from factory.files import FilePath, path_of, replacing
from factory.guard import check_output
from factory.pipeline.answers import explain_records, fault_line, in_chunks
from factory.pipeline.sources import Given
from factory.puzzle.step import FIELDS
from factory.reading.reader import read_records
from factory.reading.record import Record

if TYPE_CHECKING:
    import pandas as pd

_CANDIDATE = [("cell", pa.string()), ("digit", pa.int8())]
_CLAIM = pa.struct([*_CANDIDATE, ("on", pa.bool_())])
SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "puzzle": pa.string(),  # as `str(Puzzle)` has it, with its kind
        "step": pa.int32(),  # from 1
        "technique": pa.string(),
        "rating": pa.float64(),
        "effect": pa.string(),
        "text": pa.string(),
        "placements": pa.list_(pa.struct(_CANDIDATE)),
        "removals": pa.list_(pa.struct(_CANDIDATE)),
        "cells": pa.list_(pa.string()),
        "houses": pa.list_(pa.string()),
        "links": pa.list_(pa.struct([("from", _CLAIM), ("to", _CLAIM), ("strong", pa.bool_())])),
    }
)
_WRITERS = {"parquet": write_parquet, "jsonl": write_jsonl}
_ROWS_IN_A_GROUP = 50_000  # a Parquet writer keeps a note of each group until it closes

_log = logging.getLogger("factory")


@dataclass
class Traced:
    """What was written."""

    puzzles: int = 0
    steps: int = 0
    unsound: int = 0  # puzzles without exactly one solution, which have no steps


@overload
def explain_all(puzzles: Given, *, out: None = None, **options: Any) -> "pd.DataFrame": ...
@overload
def explain_all(puzzles: Given, *, out: FilePath, **options: Any) -> Traced: ...
def explain_all(  # type: ignore[misc]
    puzzles: Given,
    *,
    out: FilePath | None = None,
    size: int | None = None,
    variant: str | None = None,
    language: str = "en",
    effort: str = "normal",
    every_step: bool = False,
    workers: int | None = None,
) -> "pd.DataFrame | Traced":
    """A row for each step of each puzzle in a list, a table, a file or a dataset.

    With `out`, a `.parquet` or `.jsonl` file, the rows go there in flat memory. A puzzle without
    exactly one solution is named in a warning, and has no rows.
    """
    records, tally = read_records(puzzles, size, variant), Traced()
    task = partial(_trace, language=language, effort=effort, every_step=every_step)
    with closing(in_chunks(task, records, workers)) as chunks:
        batches = _gathered(chunks, tally)
        if out is None:
            return pa.Table.from_batches(batches, SCHEMA).to_pandas()
        inputs = [path_of("puzzles", puzzles)] if isinstance(puzzles, str | Path) else []
        _write(batches, path_of("out", out), inputs)
    return tally


def _trace(records: Sequence[Record], **options: Any) -> tuple[pa.RecordBatch, int, list[str]]:
    """The rows of some records, how many they were, and the faults among them."""
    columns: dict[str, list[Any]] = {name: [] for name in SCHEMA.names}
    faults = []
    for answer, record in zip(explain_records(records, **options), records, strict=True):
        path = answer.get("path", ())
        faults += [fault_line(answer)] if "reason" in answer else []
        columns["id"] += [answer.get("id")] * len(path)
        columns["puzzle"] += [str(record.puzzle)] * len(path)
        columns["step"] += range(1, len(path) + 1)
        for name in FIELDS:
            columns[name] += [getattr(step, name) for step in path]
    return pa.RecordBatch.from_pydict(columns, SCHEMA), len(records), faults


def _gathered(
    chunks: Iterable[tuple[pa.RecordBatch, int, list[str]]], tally: Traced
) -> Iterator[pa.RecordBatch]:
    """The rows in large batches, of which there is at least one."""
    waiting: list[pa.RecordBatch] = []
    for rows, records, faults in chunks:
        for fault in faults:
            _log.warning("%s", fault)
        tally.puzzles += records - len(faults)
        tally.steps += len(rows)
        tally.unsound += len(faults)
        waiting.append(rows)
        if sum(map(len, waiting)) >= _ROWS_IN_A_GROUP:
            yield from _joined(waiting)
            waiting.clear()
    yield from _joined(waiting) or [pa.RecordBatch.from_pylist([], SCHEMA)]


def _joined(batches: list[pa.RecordBatch]) -> list[pa.RecordBatch]:
    return pa.Table.from_batches(batches, SCHEMA).combine_chunks().to_batches()


def _write(batches: Iterable[pa.RecordBatch], out: Path, inputs: list[Path]) -> None:
    if (name := out.suffix.lower().removeprefix(".")) not in _WRITERS:
        raise FactoryError(f"out must name a .parquet or .jsonl file, not {out}")
    check_output(out, name, inputs)
    with replacing(out) as draft, draft.open("wb") as file:
        _WRITERS[name](batches, file)
