"""The puzzles that one publication may take from a dataset, and the recording of those it took."""

import logging
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from factory.dataset.publications import (
    Publication,
    Publications,
    locked_publications,
    save_publications,
)
from factory.dataset.reader import Dataset
from factory.dataset.schema import SCHEMA
from factory.dataset.select import select
from factory.dataset.store import open_store
from factory.errors import FactoryError
from factory.files import real_path
from factory.pipeline.exclusion import excluded_ids
from factory.pipeline.generate import generate
from factory.pipeline.report import give_up_text
from factory.pipeline.sources import InMemory, Source
from factory.publishing.lists import Row, output_of
from factory.publishing.shortfall import Lack, Shortfall, advice, order_for, shown, totals
from factory.puzzle.filters import Filters
from factory.puzzle.variant import Variant
from factory.words import counted

Group = tuple[Variant, str]  # a kind and a level
Choice = TypeVar("Choice")

GROUP_COLUMNS = ["size", "variant", "level"]
_ROWS_AT_ONCE = 256
_MOST_TOP_UPS = 4  # where sections overlap, one may take what was made for another

_log = logging.getLogger("factory")


@contextmanager
def supplying(
    folder: Path | InMemory | None,
    out: Path,
    kind: str,
    *,
    exclude: Sequence[Source] = (),
    reuse: bool = False,
    fresh: bool = False,
    top_up: bool = False,
) -> Iterator["Supply"]:
    """The supply for the publication at `out`. No other can be made until the block ends.

    With `top_up`, what is short is generated: into `folder`, or without one for this use alone.
    """
    excluded, own = excluded_ids(exclude), Publication(path=str(real_path(out)), kind=kind)
    if isinstance(folder, InMemory):
        if top_up:
            raise FactoryError(f"top_up: give a dataset's folder or none, not {folder.folder}")
        yield Supply(folder.without_repeats(), None, None, own, excluded, fresh)
        return
    with ExitStack() as stack:
        is_new = top_up and not (folder and any(folder.glob("*.parquet")))
        dataset = Dataset(folder) if folder and not is_new else None
        record: Publications | None = None
        if folder and not reuse:
            if is_new:
                with open_store(folder):  # which refuses what must not become a dataset
                    pass
            if not os.access(folder, os.W_OK):
                raise FactoryError(
                    f"{folder} is read-only, so it cannot record what is published. Use a copy of"
                    " it, or add --reuse, which may take puzzles that were published before"
                )
            record = stack.enter_context(locked_publications(folder))
        if top_up and not folder:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()), "puzzles")
        yield Supply(dataset, folder if top_up else None, record, own, excluded, fresh)


class Supply:
    """A dataset as one publication sees it: without what others hold and what is excluded."""

    def __init__(
        self,
        dataset: Dataset | None,
        growing: Path | None,
        record: Publications | None,
        own: Publication,
        excluded: Collection[str] = (),
        fresh: bool = False,
    ) -> None:
        self.dataset, self.excluded, self.fresh = dataset, set(excluded), fresh
        self.grows, self._growing, self._record = bool(growing), growing, record
        self.own = (record or {}).get(own.path, own).model_copy(update={"kind": own.kind})
        self.is_known = own.path in (record or {})
        if fresh:
            self.retire(self.own.spare)

    @property
    def others(self) -> list[Publication]:
        return [one for one in (self._record or {}).values() if one.path != self.own.path]

    def recognise(self, ids: Collection[str], listing: Path) -> dict[str, Publication]:
        """Take a list for this publication's, though it may have been moved or copied.

        Returns those of its puzzles that are another publication's instead, each with that one.
        """
        named = (self._record or {}).get(str(real_path(output_of(listing))))
        twin = named or next((one for one in self.others if {*ids} <= one.held), None)
        if twin and twin.held and not self.is_known:
            if self._record and not Path(twin.path).exists():
                del self._record[twin.path]
                self.own = twin.model_copy(update={"path": self.own.path})
            else:
                _log.info("This is another edition of %s, with its puzzles.", shown(twin.path))
        strange = {*ids} - self.own.held - (twin.held if twin else set())
        return {name: one for one in self.others for name in strange & one.held}

    def retire(self, ids: Iterable[str]) -> None:
        """Keep these reserved for this publication, but never give them to it."""
        retired = dict.fromkeys([*self.own.retired, *ids])
        spare = tuple(name for name in self.own.spare if name not in retired)
        self.own = self.own.model_copy(update={"retired": tuple(retired), "spare": spare})

    def find(self, ids: Iterable[str]) -> dict[str, Row]:
        """The dataset's rows for those of the ids that it has."""
        return find_rows(self.dataset, ids) if self.dataset else {}

    def rows(self, filters: Filters) -> Iterator[Row]:
        """What may fill a new place: first the puzzles that it once dropped, then free ones.

        The dataset is read only as far as the caller goes.
        """
        yield from passing(self._spare(), filters)
        for batch in self._free(None, filters):
            for start in range(0, batch.num_rows, _ROWS_AT_ONCE):
                yield from batch.slice(start, _ROWS_AT_ONCE).to_pylist()

    def stock(self, filters: Filters) -> Counter[Group]:
        """How many `rows` there are of each kind and level."""
        spare = Counter(map(group_of, passing(self._spare(), filters)))
        return spare + count_groups(self._free(["id", *GROUP_COLUMNS], filters))

    def whole_stock(self, filters: Filters) -> Counter[Group]:
        """The same, as if nothing were published or excluded."""
        return count_groups(self.dataset.batches(GROUP_COLUMNS, filters) if self.dataset else ())

    def shortfall(self, lacks: Sequence[Lack], headline: str = "has too few puzzles") -> Shortfall:
        if not self.dataset:
            advised = "name the dataset to take more from, or add --top-up to make them"
            return Shortfall("\n  ".join([f"too few puzzles; {advised}", *map(str, lacks)]), lacks)
        headline += " after --exclude" * bool(self.excluded)
        if isinstance(self.dataset, InMemory):
            lines = [f"{self.dataset.folder} {headline}", *map(str, lacks)]
            return Shortfall("\n  ".join(lines), lacks)
        fitting = {
            name
            for lack in (lacks if self._record else ())
            for batch in self.dataset.batches(["id"], lack.filters)
            for name in _among(batch, self._withheld())["id"].to_pylist()
        }
        holders = Counter({one.path: len(fitting & one.held) for one in self.others})
        holders[self.own.path] = len(fitting.intersection(self.own.retired))
        advised = advice(self.dataset, lacks, +holders, self.own.kind == "book")
        return Shortfall(f"{self.dataset.folder} {headline}\n{advised}", lacks)

    def topping_up(self, choose: Callable[[], Choice]) -> Choice:
        """Make a choice and, if this supply may grow, generate whatever the choice lacks."""
        for _ in range(_MOST_TOP_UPS if self._growing else 0):
            try:
                return choose()
            except Shortfall as shortfall:
                self._generate(totals(shortfall.lacks))
        return choose()

    def record(
        self,
        places: Mapping[str, str],
        replaces: Mapping[str, tuple[str, ...]] | None = None,
        series: str = "",
    ) -> None:
        """Record the id at each number or date. Call it before any file appears.

        A kill can then leave a puzzle reserved and not printed, but never printed and free.
        """
        if self._record is None or self.dataset is None:
            return
        self.retire(name for names in (replaces or {}).values() for name in names)
        printed = set(places.values())
        retired = tuple(name for name in self.own.retired if name not in printed)
        dropped = dict.fromkeys([*self.own.places.values(), *self.own.spare])
        taken = printed.union(retired)
        news = {"places": dict(places), "replaces": dict(replaces or {}), "series": series}
        news |= {"retired": retired, "spare": tuple(name for name in dropped if name not in taken)}
        self._record[self.own.path] = self.own = self.own.model_copy(update=news)
        save_publications(self.dataset.folder, self._record)

    def _withheld(self) -> set[str]:
        return self.excluded.union(self.own.held, *(one.held for one in self.others))

    def _spare(self) -> list[Row]:
        barred = self.excluded.union(*(one.held for one in self.others if self.own.spare))
        stored = self.find(name for name in self.own.spare if name not in barred)
        return [stored[name] for name in self.own.spare if name in stored]

    def _free(self, columns: Sequence[str] | None, filters: Filters) -> Iterator[pa.RecordBatch]:
        withheld = pa.array(self._withheld(), pa.string())
        for batch in self.dataset.batches(columns, filters) if self.dataset else ():
            yield batch.filter(pc.invert(pc.is_in(batch["id"], withheld)))

    def _generate(self, short: Counter[Filters]) -> None:
        assert self._growing
        _log.info("Making %s.", counted(short.total(), "puzzle"))
        orders = [order_for(self.dataset, *pair) for pair in short.items()]
        recipe = {"order": [filters.given() | {"count": count} for filters, count in orders]}
        for order in generate(recipe, out=self._growing).orders:
            if not order.met:
                found = f"found only {order.rows:,} of {order.count:,} puzzles for '{order.name}'"
                raise FactoryError(f"{found}: {give_up_text(order)}")
        self.dataset = Dataset(self._growing)


def group_of(row: Row) -> Group:
    return Variant.of(row["size"], row["variant"]), row["level"]


def count_groups(batches: Iterable[pa.RecordBatch]) -> Counter[Group]:
    counts: Counter[Group] = Counter()
    for batch in batches:
        for row in (
            pa.table(batch).group_by(GROUP_COLUMNS).aggregate([([], "count_all")]).to_pylist()
        ):
            counts[group_of(row)] += row["count_all"]
    return counts


def find_rows(dataset: Dataset, ids: Iterable[str]) -> dict[str, Row]:
    """The rows of those of the ids that a dataset has. It is read only as far as the last."""
    wanted, found = set(ids), dict[str, Row]()
    for batch in dataset.batches() if wanted else ():
        found |= {row["id"]: row for row in _among(batch, wanted).to_pylist()}
        if len(found) == len(wanted):
            break
    return found


def passing(rows: Sequence[Row], filters: Filters) -> list[Row]:
    """Those of some rows that pass the filters."""
    ids = set(select(pa.RecordBatch.from_pylist(rows, SCHEMA), filters)["id"].to_pylist())
    return [row for row in rows if row["id"] in ids]


def _among(batch: pa.RecordBatch, ids: Collection[str]) -> pa.RecordBatch:
    return batch.filter(pc.is_in(batch["id"], pa.array(ids, pa.string())))
