"""What a dataset holds, counted in one streaming pass over the few columns that matter."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from factory.dataset.reader import Dataset
from factory.errors import FactoryError, unknown
from factory.files import real_path
from factory.pipeline.sources import InMemory, opened
from factory.puzzle.filters import Filters
from factory.puzzle.symmetry import SYMMETRIES
from factory.puzzle.variant import CLASSIC, Variant
from factory.stats.origins import Origin, notes_on, origin_of, shaping
from factory.stats.sample import Profile, Sample

_GROUP = ["order", "size", "variant", "symmetry"]
_ROWS_AT_ONCE = 500  # small orders are counted together, since each count has a fixed cost


class Group(NamedTuple):
    """Puzzles that were all drawn in the same way."""

    kind: Variant
    symmetry: str
    origin: Origin


@dataclass(frozen=True)
class Summary:
    name: str
    groups: dict[Group, Sample]
    top_down: dict[int, int]  # clue counts of the classic puzzles from one plain removal pass
    notes: list[str]  # what shaped the sample; empty if nothing did

    @property
    def count(self) -> int:
        return sum(sample.count for sample in self.groups.values())

    @property
    def steered(self) -> int:
        return sum(sample.count for group, sample in self.groups.items() if group.origin.steered)

    def kinds(self) -> list[Variant]:
        return sorted({group.kind for group in self.groups})

    def sample(self, kind: Variant) -> Sample:
        return Sample.pooled(self.symmetries(kind).values())

    def symmetries(self, kind: Variant) -> dict[str, Sample]:
        parts = {symmetry: self.origins(kind, symmetry) for symmetry in SYMMETRIES}
        return {symmetry: Sample.pooled(part.values()) for symmetry, part in parts.items() if part}

    def origins(self, kind: Variant, symmetry: str) -> dict[Origin, Sample]:
        return {
            group.origin: sample
            for group, sample in self.groups.items()
            if (group.kind, group.symmetry) == (kind, symmetry)
        }


def summarise_all(
    sources: Sequence[Path | InMemory], filters: Filters | None = None
) -> list[Summary]:
    """A summary of each dataset, named by its folder, or if two are alike by its path or place."""
    distinct = {real_path(it) if isinstance(it, Path) else it: it for it in sources}
    datasets = list(map(opened, distinct.values()))
    names = [real_path(dataset.folder).name for dataset in datasets]
    if len(set(names)) < len(names):
        names = [
            f"{it.folder} {place}" if isinstance(it, InMemory) else str(it.folder)
            for place, it in enumerate(datasets, 1)
        ]
    orders = dict.fromkeys(order for dataset in datasets for order in dataset.orders)
    for order in filters.order if filters else ():
        if order not in orders:
            raise FactoryError(unknown("order", order, orders))
    return [
        summary_of(dataset, os.fsencode(name).decode(errors="replace"), filters)
        for dataset, name in zip(datasets, names, strict=True)
    ]


def summary_of(dataset: Dataset, name: str, filters: Filters | None = None) -> Summary:
    filters = filters or Filters()
    origins = {order: origin_of(dataset, order) for order in dataset.orders}
    groups: defaultdict[Group, Sample] = defaultdict(Sample)
    met: dict[str, Origin] = {}

    def sample_of(order: str, size: int, variant: str, symmetry: str) -> Sample:
        met[order] = origins[order]
        return groups[Group(Variant.of(size, variant), symmetry, origins[order])]

    for rows in _tables(dataset, filters):
        keys = _with_constraints_counted(rows).select([*_GROUP, *Profile._fields])
        for *group, level, clues, constraints, rating, count in _count_rows(keys):
            sample_of(*group).profiles[Profile(level, clues, constraints, rating)] += count
        for *group, technique, count in _count_rows(_technique_uses(rows)):
            sample_of(*group).techniques[technique] += count

    plain = groups.get(Group(CLASSIC, "none", Origin()))
    top_down = plain.clues() if plain and not shaping(filters) else {}
    mixed = len(groups) > len({(group.kind, group.symmetry) for group in groups})
    notes = notes_on(met, filters, mixed)
    return Summary(name, dict(groups), top_down, notes)


def _tables(dataset: Dataset, filters: Filters) -> Iterator[pa.Table]:
    """An order that is asked for may belong to another of the datasets."""
    own = tuple(order for order in filters.order if order in dataset.orders)
    if filters.order and not own:
        return
    columns, waiting, rows = [*_GROUP, *Profile._fields, "cages", "techniques"], [], 0
    for batch in dataset.batches(columns, filters.model_copy(update={"order": own})):
        waiting.append(batch)
        rows += batch.num_rows
        if rows >= _ROWS_AT_ONCE:
            yield pa.Table.from_batches(waiting).combine_chunks()
            waiting, rows = [], 0
    if waiting:
        yield pa.Table.from_batches(waiting).combine_chunks()


def _with_constraints_counted(rows: pa.Table) -> pa.Table:
    """With the number of constraints and cages in place of the constraints' text."""
    constraints = pc.add(pc.count_substring(rows["constraints"], ";"), 1).fill_null(0)
    counts = pc.add(constraints, pc.count_substring(rows["cages"], "=").fill_null(0))
    return rows.drop_columns("constraints").append_column("constraints", counts)


def _count_rows(rows: pa.Table) -> Iterator[tuple[Any, ...]]:
    """Each different row, followed by the number of times that it occurs."""
    counts = rows.group_by(rows.column_names, use_threads=False).aggregate([([], "count_all")])
    return zip(*counts.select([*rows.column_names, "count_all"]).to_pydict().values(), strict=True)


def _technique_uses(rows: pa.Table) -> pa.Table:
    """The columns of a group and of technique, with a row for each technique of each puzzle."""
    uses = rows.select(_GROUP).take(pc.list_parent_indices(rows["techniques"]))
    return uses.append_column("technique", pc.list_flatten(rows["techniques"]))
