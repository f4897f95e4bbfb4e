"""`verify`: check every file and every row of a dataset afresh, in workers."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from factory.dataset.folder import loss_message, survey_dataset
from factory.dataset.footer import StoredOrder
from factory.dataset.packing import pack_rows
from factory.dataset.parts import Part, read_part
from factory.dataset.publications import read_publications
from factory.dataset.schema import to_rows
from factory.dataset.seen import Seen, keys_of
from factory.dataset.select import verdicts
from factory.errors import FactoryError
from factory.files import FilePath, path_of
from factory.grading import GRADER_VERSION
from factory.pipeline.inspection import Sample, check_sample
from factory.pipeline.order import in_full
from factory.puzzle.variant import CLASSIC
from factory.workers.pool import in_order, local_pool
from factory.workers.progress import Gauge, showing

if TYPE_CHECKING:
    from factory.pipeline.checks import Findings

_ROWS_PER_TASK = 500
_MOST_NAMED_IN_A_FILE = 20

log = logging.getLogger("factory")


@dataclass
class Verdict:
    files: int
    rows: int = 0  # checked
    faults: int = 0
    named: list[str] = field(default_factory=list)  # every bad file, and the first bad rows of each

    def add(self, fault: str, named: bool = True) -> None:
        self.faults += 1
        if named:
            self.named.append(fault)


def verify(folder: FilePath, workers: int | None = None) -> Verdict:
    """Check every file and every puzzle of a dataset afresh. It is sound if `faults` is 0."""
    folder = path_of("folder", folder)
    parts, damaged, lost = survey_dataset(folder)
    total = sum(part.footer.rows for part in parts)
    verdict = Verdict(files=len(parts) + len(damaged))
    for fault in [*damaged, *map(loss_message, lost)]:
        verdict.add(fault)
    try:
        read_publications(folder)
    except FactoryError as error:
        verdict.add(str(error))
    if any(part.footer.grader != GRADER_VERSION for part in parts):
        log.warning("Grades from another version of the grader are not checked.")

    def gauges() -> list[Gauge]:
        return [Gauge("verify", verdict.rows, total, verdict.rows, "")]

    ids = Seen()
    order_in = {path: footer.order for path, footer in parts}
    faults_in: Counter[Path] = Counter()
    with closing(local_pool(workers)) as pool, showing(gauges) as refresh:
        for sample, found in in_order(pool, check_sample, _samples(parts, verdict), tick=refresh):
            unmet = _unmet(sample, order_in[sample.path])
            for place, text in sorted(found.faults + unmet + _repeats(found, ids)):
                faults_in[sample.path] += 1
                named = faults_in[sample.path] <= _MOST_NAMED_IN_A_FILE
                verdict.add(f"{sample.path}: row {sample.first_row + place}: {text}", named)
            verdict.rows += len(sample.columns["id"])
    return verdict


def _samples(parts: list[Part], verdict: Verdict) -> Iterator[Sample]:
    for part in parts:
        footer, done = part.footer, 0
        orders, regrade = frozenset(footer.orders), footer.grader == GRADER_VERSION
        try:
            for rows in read_part(part):
                while rows.num_rows:
                    some = rows.slice(0, _rows_in_a_task(rows))
                    old, made = footer.old_rows - done, bool(footer.order)
                    yield Sample(part.path, done + 1, some.to_pydict(), orders, made, old, regrade)
                    rows, done = rows.slice(some.num_rows), done + some.num_rows
        except FactoryError as error:
            verdict.add(str(error))


def _rows_in_a_task(rows: pa.RecordBatch) -> int:
    """How many rows make a task, the work for each growing as the square of its cells."""
    cells = max(len(rows["puzzle"][0].as_py() or ""), CLASSIC.cells)
    return max(1, _ROWS_PER_TASK * CLASSIC.cells**2 // cells**2)


def _unmet(sample: Sample, order: StoredOrder | None) -> list[tuple[int, str]]:
    if order is None:
        return []
    filters, rows = in_full(order.filters), to_rows(pack_rows(sample.columns))
    words = order.words() | filters.words()
    return [
        (place, f"the puzzle does not meet its order's {key} {words[key]}")
        for key, passed in verdicts(rows, filters, order.pattern).items()
        for place in (~passed).nonzero()[0].tolist()
    ]


def _repeats(found: "Findings", ids: Seen) -> list[tuple[int, str]]:
    keys = keys_of(list(found.ids.values()))
    new = ids.are_new(keys)
    ids.add(keys[new])
    return [
        (place, f"the puzzle is a duplicate: an earlier row has the same id, {true_id}")
        for (place, true_id), is_new in zip(found.ids.items(), new, strict=True)
        if not is_new
    ]
