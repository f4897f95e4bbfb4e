"""The rows of a dataset that are to be written, as batches or one by one as puzzles."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from factory.dataset.columns import KIND_COLUMNS
from factory.dataset.publications import read_publications
from factory.dataset.reader import Dataset
from factory.dataset.schema import to_array
from factory.errors import FactoryError
from factory.export.sorting import SortKey, sorted_batches
from factory.pipeline.sources import Given, Source, dataset_of, opened
from factory.puzzle.filters import Filters
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import Variant

Row = dict[str, Any]
Batches = Iterable[pa.RecordBatch]

ENTRY_COLUMNS = ("id", "puzzle", "level", *KIND_COLUMNS)


class Entry(NamedTuple):
    number: int  # from 1
    id: str
    level: str
    puzzle: Puzzle
    solution: str | None  # if it was asked for


class Selection(NamedTuple):
    """The first `most` rows that pass the filters and are not excluded, in the keys' order."""

    dataset: Dataset
    filters: Filters
    excluded: Set[str]
    most: int
    keys: Sequence[SortKey] = ()

    @classmethod
    def of(
        cls,
        folder: Given,
        filters: Filters,
        lists: Sequence[Source],
        count: int | None = None,
        unused: bool = False,
        keys: Sequence[SortKey] = (),
    ) -> "Selection":
        given = dataset_of("folder", folder)
        dataset = opened(given)
        excluded: Set[str] = set()
        if lists:  # only this needs the solver, which is slow to load
            from factory.pipeline.exclusion import excluded_ids

            excluded = excluded_ids(lists)
        if unused and not isinstance(given, Path):
            raise FactoryError(f"unused: {dataset.folder} has no record of what is published")
        for publication in read_publications(dataset.folder).values() if unused else ():
            excluded |= publication.held
        return cls(dataset, filters, excluded, min(count or dataset.count, dataset.count), keys)

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """No batch is empty."""
        if self.keys:
            yield from sorted_batches(self._passing, columns, self.keys, self.most)
            return
        left = self.most
        for batch in self._passing(columns):
            yield batch.slice(0, left)
            if (left := left - len(batch)) <= 0:
                return

    def _passing(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        columns = list(dict.fromkeys(columns))
        for batch in self.dataset.batches(
            [*columns, "id"] if self.excluded else columns, self.filters
        ):
            if self.excluded:
                kept = [one not in self.excluded for one in batch["id"].to_pylist()]
                batch = batch.filter(to_array(kept, "bool")).select(columns)
            if batch:
                yield batch

    def kinds(self) -> dict[Variant, int]:
        """How many rows there are of each kind."""
        found = Counter[tuple[int, str]]()
        for batch in self.batches(["size", "variant"]):
            found.update(zip(*batch.to_pydict().values(), strict=True))
        return {Variant.of(*kind): count for kind, count in found.items()}


def rows_of(batches: Batches) -> Iterator[Row]:
    for batch in batches:
        names = batch.schema.names
        for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            yield dict(zip(names, values, strict=True))


def entries_of(batches: Batches) -> Iterator[Entry]:
    """The batches have ENTRY_COLUMNS, and perhaps `solution`."""
    for number, row in enumerate(rows_of(batches), start=1):
        puzzle = Puzzle.of(row["puzzle"], *(row[name] for name in KIND_COLUMNS))
        yield Entry(number, row["id"], row["level"], puzzle, row.get("solution"))
