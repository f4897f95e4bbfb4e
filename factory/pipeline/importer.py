"""`import`: grade other people's puzzles, in workers, into a dataset."""

import itertools
import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from factory.dataset.columns import KIND_COLUMNS
from factory.dataset.publications import RECORD_NAME, merge_publications
from factory.dataset.schema import to_array, to_rows
from factory.dataset.seen import Seen, keys_of
from factory.dataset.store import Store, open_store
from factory.errors import FactoryError
from factory.files import FilePath, path_of
from factory.pipeline.inspection import Consignment, Graded, grade_imports
from factory.pipeline.sources import Given, Source, sources_of
from factory.puzzle.puzzle import Puzzle
from factory.reading.chunks import Chunks
from factory.reading.reader import read_records
from factory.reading.record import Record
from factory.workers.interrupts import Interrupts
from factory.workers.pool import in_order, local_pool
from factory.workers.progress import Gauge, showing

_TASK_SECONDS = 0.5  # a puzzle takes from microseconds to seconds, so tasks are sized as they go
_MOST_RECORDS = 1000
_REPEATS_NAMED = 20
_CAUSES = {
    -1: "the puzzle is undecided after a long search; --effort full lifts the limit",
    0: "the puzzle has no solution",
    2: "the puzzle has several solutions",
}

_log = logging.getLogger("factory")


@dataclass
class Tally:
    added: int = 0
    unsound: int = 0
    repeated: int = 0
    rows: int = 0  # in the dataset, at the end
    interrupted: bool = False


class Terms(NamedTuple):
    size: int | None = None  # for records that give none, like `variant`
    variant: str | None = None
    effort: str = "normal"
    keep_orders: bool = False  # whether a record's own `order` beats the name of its file


def import_puzzles(
    puzzles: Given,
    out: FilePath,
    *,
    size: int | None = None,
    variant: str | None = None,
    effort: str = "normal",
    keep_orders: bool = False,
    workers: int | None = None,
) -> Tally:
    """Grade files, datasets, DataFrames or puzzles into the dataset `out`, as `import` does.

    What is dropped is named in a warning. On Ctrl-C the finished rows are saved before
    KeyboardInterrupt is raised.
    """
    sources, terms = sources_of("puzzles", puzzles), Terms(size, variant, effort, keep_orders)
    tally = import_with_warnings(sources, path_of("out", out), workers, terms)
    if tally.interrupted:
        raise KeyboardInterrupt
    return tally


def import_with_warnings(
    sources: Sequence[Source], folder: Path, workers: int | None, terms: Terms
) -> Tally:
    """Import, and name each unsound puzzle and the first few repeats."""
    repeats = itertools.count()

    def drop(record: Record, cause: str) -> None:
        _log.warning("%s: dropped: %s", record.place, cause)

    def repeat(record: Record) -> None:
        if (before := next(repeats)) < _REPEATS_NAMED:
            drop(record, "it is equivalent to a puzzle already there")
        elif before == _REPEATS_NAMED:
            _log.warning("Further repeats are only counted.")

    return add_puzzles(
        sources, folder, workers=workers, on_unsound=drop, on_repeat=repeat, terms=terms
    )


def add_puzzles(
    sources: Sequence[Source],
    folder: Path,
    *,
    workers: int | None,
    on_unsound: Callable[[Record, str], object],
    on_repeat: Callable[[Record], object],
    terms: Terms = Terms(),  # noqa: B008 (it cannot be changed)
) -> Tally:
    """Add each puzzle that has one solution and is not, in any disguise, there already."""
    with Interrupts() as interrupts, ExitStack() as stack:
        pool = local_pool(workers)
        with interrupts.at_once():
            tried = [_tried(one, terms) for one in sources if not _is_record(one)]
            records = Chunks(chain.from_iterable(tried))
            store = stack.enter_context(open_store(folder))
            named = [os.fspath(one) for one in sources if isinstance(one, str | Path)]
            merge_publications(named, folder)  # first, so that no row arrives free
            intake = _Intake(store, terms, on_unsound, on_repeat)
        stack.enter_context(closing(pool))
        refresh = stack.enter_context(showing(intake.gauges))

        def tick() -> None:
            interrupts.check()
            store.save_if_due()
            refresh()

        try:
            tasks = intake.tasks(records, interrupts)
            for _, graded in in_order(pool, grade_imports, tasks, tick=tick):
                intake.take(graded)
        except KeyboardInterrupt:
            intake.tally.interrupted = True
    intake.tally.rows = store.count
    if records.failure:
        kept = f"; the {intake.tally.added:,} puzzles before that were added"
        raise FactoryError(f"{records.failure}{kept if intake.tally.added else ''}")
    return intake.tally


def _is_record(source: Source) -> bool:
    return isinstance(source, str | Path) and Path(source).name == RECORD_NAME


def _tried(source: Source, terms: Terms) -> Iterable[Record]:
    """A source's records. The first is read now, so that an unusable file changes nothing."""
    records = read_records(source, terms.size, terms.variant)
    first = list(islice(records, 1))
    # A puzzle is too long a name for pathlib.
    if isinstance(source, str | Path) and os.path.isfile(source):  # noqa: PTH113
        return _reread(source, terms)  # rather than hold a thousand files open
    return chain(first, records)


def _reread(source: Source, terms: Terms) -> Iterator[Record]:
    yield from read_records(source, terms.size, terms.variant)


class _Intake:
    """Cuts records into tasks, and sorts each into added, unsound or repeated, in their order."""

    def __init__(
        self,
        store: Store,
        terms: Terms,
        on_unsound: Callable[[Record, str], object],
        on_repeat: Callable[[Record], object],
    ) -> None:
        self.tally = Tally()
        self._store = store
        self._terms = terms
        self._on_unsound = on_unsound
        self._on_repeat = on_repeat
        self._series = store.take_imports()
        # Puzzles that are there cell for cell skip the workers, so that a resumed import is quick.
        self._stored = Seen()
        for rows in store.stored(["puzzle", *KIND_COLUMNS]):
            self._stored.add(keys_of(_row_texts(rows)))
        self._task_size = 4
        self._waiting: deque[list[tuple[Record, bool]]] = deque()

    def tasks(self, records: Chunks[Record], interrupts: Interrupts) -> Iterator[Consignment]:
        while True:
            with interrupts.at_once():  # standard input may keep us waiting
                chunk = records.take(self._task_size)
            if not chunk:
                return
            new = self._stored.lacks(keys_of([_text(record.puzzle) for record in chunk]))
            marked = [
                (record, not record.reason and is_new)
                for record, is_new in zip(chunk, new.tolist(), strict=True)
            ]
            self._waiting.append(marked)
            going = [record for record, sent in marked if sent]
            puzzles = [record.puzzle for record in going if record.puzzle]
            yield Consignment(puzzles, list(map(self._order_of, going)), self._terms.effort)

    def take(self, graded: Graded) -> None:
        marked = self._waiting.popleft()
        rows = to_rows(graded.rows)
        admitted = self._store.admit(rows)
        self._series.add(admitted)
        self.tally.added += admitted.num_rows
        added = set(_row_texts(admitted))
        counts = iter(graded.solutions)
        for record, sent in marked:
            count = next(counts) if sent else 1
            if record.reason or count != 1:
                self.tally.unsound += 1
                self._on_unsound(record, record.reason or _CAUSES[count])
            elif (text := _text(record.puzzle)) in added:
                added.remove(text)
            else:
                self.tally.repeated += 1
                self._on_repeat(record)
        fitting = _TASK_SECONDS * len(marked) / max(graded.seconds, 0.001)
        self._task_size = max(1, min(int(fitting), 2 * self._task_size, _MOST_RECORDS))

    def _order_of(self, record: Record) -> str:
        return (self._terms.keep_orders and record.order) or _name(record.source)

    def gauges(self) -> list[Gauge]:
        tally = self.tally
        read = tally.added + tally.unsound + tally.repeated
        return [Gauge("import", read, None, read, f"{tally.added:,} added")]


def _text(puzzle: Puzzle | None) -> str:
    """All that tells a puzzle from another, as `_row_texts` has it."""
    if puzzle is None:
        return ""
    layout = (puzzle.regions, puzzle.cages, puzzle.constraints) if any(puzzle.layout) else ()
    return "".join(filter(None, (puzzle.clues, puzzle.variant.name, *layout)))


def _row_texts(rows: pa.RecordBatch) -> list[str]:
    parts = (rows[name] for name in ("puzzle", "variant", "regions", "cages", "constraints"))
    return pc.binary_join_element_wise(
        *parts, to_array([""])[0], null_handling="replace"
    ).to_pylist()


@lru_cache(maxsize=1)
def _name(source: str) -> str:
    """A file's name without its folder, and without bytes that are not text."""
    return (Path(source).name or source).encode(errors="replace").decode()
