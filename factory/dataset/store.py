"""A dataset that is open for writing, by one run at a time."""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import filelock
import pyarrow as pa

from factory.dataset.folder import loss_message, strangers, survey
from factory.dataset.footer import IMPORTS, StoredOrder, series_name
from factory.dataset.migration import migrate
from factory.dataset.parts import read_part
from factory.dataset.publications import migrate_publications
from factory.dataset.receipts import migrate_receipts, receipts, record_seed, recorded_seed
from factory.dataset.seen import keys_of
from factory.dataset.series import ROWS_PER_PART, Change, Series, write_changes
from factory.dataset.stock import Stock
from factory.errors import FactoryError
from factory.files import DRAFT_SUFFIX, remove_abandoned_drafts
from factory.grading import GRADER_VERSION
from factory.guard import refuse_inside_dataset

SAVE_SECONDS = 15.0

_LOCK_NAME = ".lock"
_SAVING_THREADS = 3
_PATIENCE_WITH_READERS = 1.0  # seconds

log = logging.getLogger("factory")


@contextmanager
def open_store(folder: Path) -> Iterator["Store"]:
    """Lock a dataset, new or existing. Whatever ends the block, what was added is saved."""
    with ExitStack() as stack:
        try:
            _check_is_ours(folder)
            folder.mkdir(parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK):
                raise FactoryError(f"out: cannot write to {folder}: Permission denied")
            stack.enter_context(filelock.FileLock(folder / _LOCK_NAME, timeout=0))
        except filelock.Timeout:
            raise FactoryError(f"another run is writing to {folder}; let it end first") from None
        except OSError as error:
            raise FactoryError(f"out: cannot write to {folder}: {error.strerror}") from error
        store = Store(folder)
        try:
            yield store
        finally:
            store.save()


def _check_is_ours(folder: Path) -> None:
    if not folder.exists():
        refuse_inside_dataset(folder)
    if folder.exists() and not folder.is_dir():
        raise FactoryError(f"out: {folder} is a file, and a dataset is a folder")
    if folder.exists() and (others := strangers(folder)):
        listed = ", ".join(others[:3]) + (", ..." if len(others) > 3 else "")
        if not receipts(folder) and not survey(folder).parts:
            raise FactoryError(
                f"out: {folder} is not a dataset and holds other files ({listed});"
                " choose a new or empty folder"
            )
        log.warning("%s also holds %s; pandas reads a folder of Parquet only.", folder, listed)


class Store(Stock):
    """A locked dataset, from `open_store`. `take_orders` or `take_imports` first touches it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._parts, faults, self._lost = survey(folder)
        if faults:
            raise FactoryError("\n".join(faults))
        footers = [part.footer for part in self._parts]
        seeds = (footer.seed for footer in footers if footer.seed is not None)
        self.seed = next(seeds, recorded_seed(folder) if footers else None)
        self.orders = {footer.order.name: footer.order for footer in footers if footer.order}
        self._numbers = {footer.order.name: footer.series for footer in footers if footer.order}
        self._check_is_one_dataset()
        self.count = self._count_saved = sum(footer.rows for footer in footers)
        self._saved_at = time.monotonic()
        self._saving: list[tuple[Series, list[Change], Future[None]]] = []

    def take_orders(self, orders: Sequence[StoredOrder], seed: int | None) -> list[Series]:
        """The series of each order, new or stored. With no seed, take the stored one or draw."""
        if seed is not None and self.seed not in (None, seed):
            raise FactoryError(
                f"seed: {self.folder} was made with seed {self.seed}, not {seed};"
                " leave the seed out to go on, or choose another folder"
            )
        for order in orders:
            self._check_unchanged(self.orders.get(order.name, order), order)
        self._settle_seed(seed)
        self._tidy()
        opening = f"Going on from {self.count:,} puzzles in" if self.count else "Writing to"
        log.info("%s %s, with seed %s.", opening, self.folder, self.seed)
        return self._begin(dict(zip(self._series_numbers(orders), orders, strict=True)))

    def take_imports(self) -> Series:
        self._tidy()
        return self._begin({IMPORTS: None})[0]

    def stored(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """The rows that the dataset had when it was opened."""
        for part in self._parts:
            yield from read_part(part, columns)

    def save_if_due(self) -> None:
        """Now and then begin a save, which goes on in the background."""
        is_behind = self.count - self._count_saved >= 2 * ROWS_PER_PART
        try:
            if is_behind or all(written.done() for *_, written in self._saving[-1:]):
                self._finish_saving()
        except FactoryError as error:
            if not _held_by_reader(error):
                raise
            log.warning("%s; trying again later.", error)
        if not self._saving and (is_behind or time.monotonic() - self._saved_at >= SAVE_SECONDS):
            self._begin_saving()

    def save(self) -> None:
        """Save everything, and wait for it."""
        with suppress(FactoryError):  # what failed is still unsaved, and is tried again
            self._finish_saving()
        give_up = time.monotonic() + _PATIENCE_WITH_READERS
        while True:
            try:
                self._begin_saving()
                return self._finish_saving()
            except FactoryError as error:
                if not _held_by_reader(error) or time.monotonic() > give_up:
                    raise FactoryError(
                        f"{error}. What was saved before is safe: put this right, and the same"
                        " command goes on from there"
                    ) from error
            time.sleep(0.1)

    def _begin_saving(self) -> None:
        """Write the orders side by side, so that Ctrl-C is quick with many large ones."""
        self._saved_at, self._count_saved = time.monotonic(), self.count
        threads = ThreadPoolExecutor(_SAVING_THREADS)
        for series in self._series:
            if changes := series.changes():
                written = threads.submit(write_changes, changes, self.folder)
                self._saving.append((series, changes, written))
        threads.shutdown(wait=False)

    def _finish_saving(self) -> None:
        wait([written for *_, written in self._saving])
        saving, self._saving = self._saving, []
        for series, changes, written in saving:
            written.result()
            series.mark_saved(changes, self.folder)

    def _tidy(self) -> None:
        remove_abandoned_drafts(self.folder)
        leftovers = list(self.folder.glob(f".[0-9]*{DRAFT_SUFFIX}"))  # only a run writes these
        if not self._parts:  # the files were deleted, so this is a fresh start
            leftovers, self._lost = leftovers + receipts(self.folder), []
        for path in leftovers:
            with suppress(OSError):
                path.unlink()

    def _series_numbers(self, orders: Sequence[StoredOrder]) -> Iterator[int]:
        """Number the orders: each as before, even if its files are all lost.

        A new one has the lowest that is free, which is the one that it had if a run was killed
        before it saved them all.
        """
        held = set(self._numbers.values())
        stems = (path.name.partition(".")[0] for path in self._lost)
        lost = {
            int(stem.partition("-")[0]): stem
            for stem in stems
            if stem.partition("-")[0].isdecimal()
        }
        vacant = {number: stem for number, stem in lost.items() if number not in held}
        free = (number for number in count(1) if number not in held and number not in lost)
        for name in (order.name for order in orders):
            own = (number for number in vacant if vacant[number] == series_name(number, name))
            number = self._numbers.get(name) or next(own, None) or next(free)
            vacant.pop(number, None)
            yield number

    def _begin(self, orders: Mapping[int, StoredOrder | None]) -> list[Series]:
        self._parts = migrate(self._parts)
        migrate_publications(self.folder)
        migrate_receipts(self.folder)
        if self.seed is not None:
            record_seed(self.folder, self.seed)
        for rows in self.stored(["id"]):
            self._ids.add(keys_of(rows["id"].to_pylist()))
        parts = defaultdict(list)
        for part in self._parts:
            parts[part.footer.series].append(part)
        self._series = [Series(self._heading(*entry), parts[entry[0]]) for entry in orders.items()]
        ours = {series.footer.file_name.partition(".")[0] for series in self._series}
        for path in self._lost:
            again = path.name.partition(".")[0] in ours
            log.warning("%s.", f"{path} was lost; making it again" if again else loss_message(path))
        self.save()
        return self._series

    def _check_is_one_dataset(self) -> None:
        names = {number: name for name, number in self._numbers.items()}
        for path, footer in self._parts:
            if footer.grader != GRADER_VERSION:
                raise FactoryError(
                    f"{path} was made by grader version {footer.grader}, and this release has"
                    f" version {GRADER_VERSION}. The dataset can be read, but not added to: choose"
                    " another folder"
                )
            alike = footer.order is None or (
                names.get(footer.series) == footer.order.name
                and footer.order.words() == self.orders[footer.order.name].words()
            )
            if not alike or footer.seed not in (None, self.seed):
                raise FactoryError(
                    f"{self.folder} mixes the files of two datasets, such as {path.name};"
                    " it can be read, but not added to"
                )

    def _check_unchanged(self, stored: StoredOrder, order: StoredOrder) -> None:
        before, now = stored.words(), order.words()
        changes = [
            f"{key} was {before.get(key, 'not set')} and is now {now.get(key, 'not set')}"
            for key in before | now
            if before.get(key) != now.get(key)
        ]
        if changes:
            raise FactoryError(
                f"order '{order.name}' differs from the one in {self.folder}: {'; '.join(changes)}."
                " Give the changed order a new name, or choose another folder"
            )


def _held_by_reader(error: FactoryError) -> bool:
    """Whether Windows refused to replace a file because another program has it open."""
    return os.name == "nt" and isinstance(error.__cause__, PermissionError)
