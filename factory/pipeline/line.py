"""One order in a run: its next batch, what it keeps, and when it is done or hopeless."""

import math
from collections.abc import Mapping

from factory.dataset.schema import to_rows
from factory.dataset.select import select
from factory.dataset.series import Series
from factory.dataset.stock import Stock
from factory.pipeline.batch import Batch, Job, Output
from factory.pipeline.order import Order
from factory.pipeline.preparation import Outlook
from factory.pipeline.recipe import DEFAULT_PATIENCE
from factory.pipeline.report import OrderReport
from factory.puzzle.wish import Wish

_FIRST_ATTEMPTS = 32  # batches double from here, so that a small order is soon done
_MOST_ATTEMPTS = 2000  # a batch should stay short, yet be worth what it costs the parent
_GROWING_BATCHES = (_MOST_ATTEMPTS // _FIRST_ATTEMPTS).bit_length()
_MOST_JOBS = 64  # in one batch; further wishes have their turn in the next
_SMALL = 6  # at this size, orders often find the same puzzles
_USUAL_GAPS = 20  # a dry spell this many times the usual one is no longer bad luck


class Line:
    """The production line of one order."""

    def __init__(self, order: Order, series: Series, stock: Stock) -> None:
        assert series.order is not None and stock.seed is not None
        self.order = order.resuming(series.order)
        self.wishes = self.order.wishes()
        self._series = series
        self._stock = stock
        self._seed = stock.seed
        self._full_jobs: list[Job] = []
        self._patience = order.patience
        self._why_dry: str | None = None
        self._issued = 0
        self._taken = 0
        self._made = 0
        self._attempts = 0

    def set_pace(self, outlooks: Mapping[Wish, Outlook], timed: bool) -> None:
        """Size the batches, and the patience, by what the engine says of each wish."""
        hopes = {wish: outlooks[wish] for wish in self.wishes if not outlooks[wish].impossible}
        self._full_jobs = [Job(wish, min(hopes[wish].attempts, _MOST_ATTEMPTS)) for wish in hopes]
        limits = [outlook.patience for outlook in hopes.values() if outlook.patience]
        if len(limits) == len(hopes):
            self._why_dry = "; ".join(dict.fromkeys(cause for _, cause in limits))
            pairs = zip(limits, self._full_jobs, strict=True)
            slowest = max(most / job.attempts for (most, _), job in pairs)
            usual: int | None = math.ceil(slowest * len(hopes)) + _GROWING_BATCHES
        else:
            # Whoever gives a deep search all night means it to go on all night.
            usual = None if self.deep and timed else DEFAULT_PATIENCE
        self._patience = self.order.patience or usual

    @property
    def deep(self) -> bool:
        """Whether one attempt can take seconds, and so finds what quicker orders do not."""
        is_small = any(wish.variant.size <= _SMALL for wish in self.wishes)
        return any(job.attempts == 1 for job in self._full_jobs) and not is_small

    @property
    def lacking(self) -> int | None:
        """How many more rows the order needs; None if it has no count."""
        if self.order.count is None:
            return None
        return max(self.order.count - self._series.rows, self._series.lost_rows)

    @property
    def active(self) -> bool:
        return self.lacking != 0 and not self._hopeless()

    @property
    def place(self) -> int:
        """The order's number in the dataset."""
        return self._series.footer.series

    @property
    def next_number(self) -> int:
        """The number of the batch that `issue` will give."""
        return max(self._issued, self._series.footer.next_batch)

    def batches_needed(self) -> float:
        """Guess how many more batches the order needs, hopefully until some have come back."""
        if self.lacking is None:
            return math.inf
        hoped = sum(job.attempts for job in self._jobs(self.next_number))
        usual = max(self._made, 0.5) / self._taken if self._taken else hoped
        return math.ceil(self.lacking / usual)

    def issue(self) -> Batch:
        number = self.next_number
        self._issued = number + 1
        return Batch(self._seed, self.order.name, number, self._jobs(number))

    def wants(self, batch: Batch) -> bool:
        return self.active and batch.number == self._series.footer.next_batch

    def take(self, batch: Batch, output: Output) -> None:
        """Keep the rows of a batch that are new and needed.

        A batch that may have more to give is done again later, when the rows that it has already
        given drop out as duplicates.
        """
        series, rows = self._series, select(to_rows(output.rows), self.order, self.order.pattern)
        kept = self._stock.admit(rows, self.lacking)
        if kept.num_rows:
            series.note(dry_since=batch.number + 1)
            series.add(kept)
        spent = self.lacking != 0 or kept.num_rows == rows.num_rows
        # Once a lost part is full again, the series is far ahead of this batch.
        if spent and series.footer.next_batch == batch.number:
            series.note(next_batch=batch.number + 1)
        self._taken += 1
        self._made += kept.num_rows
        self._attempts += round(output.attempts * (1 if spent else kept.num_rows / rows.num_rows))

    def report(self) -> OrderReport:
        gave_up = self.lacking != 0 and self._hopeless()
        return OrderReport(
            name=self.order.name,
            count=self.order.count,
            rows=self._series.rows,
            made=self._made,
            attempts=self._attempts,
            gave_up_after=self._dry_spell() if gave_up else None,
            reason=self._why_dry if gave_up else None,
        )

    def _jobs(self, number: int) -> tuple[Job, ...]:
        """The jobs of a batch, among whose wishes its time is shared evenly."""
        full = self._full_jobs
        width = min(len(full), _MOST_JOBS)
        most = _FIRST_ATTEMPTS << min(number, _GROWING_BATCHES)
        turns = (full[(number * width + turn) % len(full)] for turn in range(width))
        return tuple(Job(wish, min(most, max(1, attempts // width))) for wish, attempts in turns)

    def _dry_spell(self) -> int:
        return self._series.footer.next_batch - self._series.footer.dry_since

    def _hopeless(self) -> bool:
        if self._patience is None:
            return False
        usual_gap = self._series.footer.dry_since / max(self._series.rows, 1)
        # Where the engine expects hardly any, a lucky find or two earn little more time.
        gaps = min(_USUAL_GAPS, self._series.rows) if self._why_dry else _USUAL_GAPS
        return self._dry_spell() >= max(self._patience, gaps * usual_gap)
