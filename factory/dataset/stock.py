"""The rows that a run has gathered, order by order and without repeats."""

import secrets
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from factory.dataset.columns import FORMAT_VERSION
from factory.dataset.footer import Footer, StoredOrder
from factory.dataset.schema import SCHEMA, to_array
from factory.dataset.seen import Seen, keys_of
from factory.dataset.series import Series
from factory.engine import ENGINE_VERSION
from factory.grading import GRADER_VERSION


class Stock:
    """Gathered rows, in memory. A `Store` is one that lives in a folder."""

    def __init__(self) -> None:
        self.folder = Path()
        self.seed: int | None = None
        self.count = 0
        self.orders: dict[str, StoredOrder] = {}  # those that it had when it was opened
        self._series: list[Series] = []
        self._ids = Seen()

    def take_orders(self, orders: Sequence[StoredOrder], seed: int | None) -> list[Series]:
        """The series of each order."""
        self._settle_seed(seed)
        self._series = [Series(self._heading(*entry), []) for entry in enumerate(orders, 1)]
        return self._series

    def admit(self, rows: pa.RecordBatch, most: int | None = None) -> pa.RecordBatch:
        """The first `most` rows whose ids are new. The caller must add them to a series."""
        keys = keys_of(rows["id"].to_pylist())
        new = self._ids.are_new(keys)
        if most is not None:
            new &= np.cumsum(new) <= min(most, len(new))
        self._ids.add(keys[new])
        admitted = rows if new.all() else rows.filter(to_array(new, "bool"))
        self.count += admitted.num_rows
        return admitted

    def save_if_due(self) -> None:
        """Do nothing, since there is nowhere to save to."""

    def unsaved(self) -> pa.Table:
        return pa.Table.from_batches((rows for one in self._series for rows in one.unsaved), SCHEMA)

    def _settle_seed(self, seed: int | None) -> None:
        if self.seed is None:
            self.seed = secrets.randbits(48) if seed is None else seed

    def _heading(self, number: int, order: StoredOrder | None) -> Footer:
        """The footer of a series' first file, while that is empty."""
        return Footer(
            format=FORMAT_VERSION,
            grader=GRADER_VERSION,
            engine=ENGINE_VERSION,
            seed=self.seed,
            order=order,
            series=number,
            part=0,
            rows=0,
        )
