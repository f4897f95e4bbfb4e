"""What a file of a dataset says about itself: its order, and where a run goes on from."""

import re
from typing import Any

from pydantic import BaseModel

from factory.dataset.columns import FORMAT_VERSION
from factory.puzzle.filters import Filters
from factory.puzzle.pattern import Pattern
from factory.puzzle.wish import Method, distance_to_walk

IMPORTS = 0  # the number of the series that holds imported rows; orders count from 1


class StoredOrder(BaseModel, frozen=True):
    name: str
    count: int | None
    filters: Filters
    method: Method
    pattern: Pattern | None = None

    def words(self) -> dict[str, str]:
        """All that must not change once the order has a file."""
        drawn = {"pattern": self.pattern.marks} if self.pattern else {}
        return self.filters.words() | drawn | {"method": self.method}


class Footer(BaseModel, frozen=True):
    """All that a run needs in order to go on from the end of this file."""

    format: int
    grader: int
    engine: int
    seed: int | None
    order: StoredOrder | None  # None for imported rows
    series: int  # the order's place in the dataset, or IMPORTS
    part: int  # this file's place in the series
    rows: int
    full: bool = False  # it takes no more rows; the next part does
    next_batch: int = 0  # the first batch that may have more rows to give
    dry_since: int = 0  # the batch after the last that gave a row
    sources: tuple[str, ...] = ()  # the values of `order` in imported rows
    old_rows: int = 0  # so many at the start come from format 1, and have no pearl or diamond

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Footer":
        """Read the JSON of any format up to this one."""
        if stored["format"] == 1:
            stored = _from_format_1(stored)
        elif stored["format"] == 2 and stored["order"] and stored["order"]["method"] == "descend":
            stored["order"]["method"] = "steer"  # toward few clues alone
        return cls.model_validate(stored)

    @property
    def is_current(self) -> bool:
        return self.format == FORMAT_VERSION

    @property
    def orders(self) -> dict[str, Filters | None]:
        """What the file's column `order` may hold, with the filters; None for imported rows."""
        return {self.order.name: self.order.filters} if self.order else dict.fromkeys(self.sources)

    @property
    def file_name(self) -> str:
        name = self.order.name if self.order else "imported"
        return f"{series_name(self.series, name)}.{self.part:05}.parquet"


def series_name(number: int, order: str) -> str:
    """How the names of an order's files begin."""
    return "-".join([f"{number:03}", *re.findall(r"[a-z0-9]+", order.lower())])[:60]


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Convert a footer that has every order of its dataset, and no methods."""
    order = None
    if stored["series"] != IMPORTS:
        order = stored["recipe"][stored["series"] - 1]
        filters = {key: value for key, value in order["filters"].items() if value is not None}
        walks = distance_to_walk(filters.get("symmetry", "none"), filters.get("clues"))
        order = order | {"filters": filters, "method": "steer" if walks else "sample"}
    return stored | {"order": order, "old_rows": stored["rows"]}
