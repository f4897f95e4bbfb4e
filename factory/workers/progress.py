"""Showing a run's progress: bars on a terminal, and elsewhere a plain line now and then."""

import logging
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from factory.words import duration_text

_REDRAW_SECONDS = 0.25
_FIRST_LINE_SECONDS = 5.0  # the wait doubles after each line
_LONGEST_SILENCE = 300.0
_WIDEST_NAME = 18  # so that the figures fit in 80 columns
_MOST_GAUGES = 16  # more would not fit on a screen, and are shown as their sum


class Gauge(NamedTuple):
    """One thing being counted."""

    name: str
    done: int
    total: int | None
    made: int  # in this run
    note: str
    running: bool = True


Gauges = Callable[[], Sequence[Gauge]]


@contextmanager
def showing(
    gauges: Gauges, deadline: float = math.inf, visible: bool = True
) -> Iterator[Callable[[], None]]:
    """Yield a function to call often, which reads and shows the gauges when that is due."""
    with ExitStack() as stack:
        if not visible or sys.stderr is None:
            yield lambda: None
        elif sys.stderr.isatty():
            yield _Bars(gauges, deadline, stack).refresh
        else:
            yield _Lines(gauges, deadline).refresh


def _sum_of(gauges: Sequence[Gauge]) -> Gauge:
    totals = [gauge.total or 0 for gauge in gauges]
    running = sum(gauge.running for gauge in gauges)
    return Gauge(
        f"all {len(gauges):,}",
        done=sum(min(gauge.done, gauge.total or gauge.done) for gauge in gauges),
        total=sum(totals) if all(totals) else None,
        made=sum(gauge.made for gauge in gauges),
        note=f"{running:,} still running",
        running=running > 0,
    )


class _Display:
    def __init__(self, gauges: Gauges, deadline: float) -> None:
        self._read = gauges
        self._deadline = deadline
        self._started = time.monotonic()

    def _gauges(self) -> Sequence[Gauge]:
        gauges = self._read()
        return gauges if len(gauges) <= _MOST_GAUGES else [_sum_of(gauges)]

    def _figures(self, gauge: Gauge) -> str:
        """A gauge in words, such as `120/500, 35/s, 11s left, yield 9%`."""
        now = time.monotonic()
        figures = [f"{gauge.done:,}/{gauge.total:,}" if gauge.total else f"{gauge.done:,}"]
        left = self._deadline - now
        if gauge.running and gauge.made:
            rate = gauge.made / max(now - self._started, 0.001)
            figures.append(f"{rate:,.0f}/s" if rate >= 2 else f"{3600 * rate:,.0f}/h")
            if gauge.total:
                left = min(left, (gauge.total - gauge.done) / rate)
        if gauge.running and left < math.inf:
            figures.append(f"{duration_text(max(left, 0))} left")
        return ", ".join(filter(None, [*figures, gauge.note]))


class _Lines(_Display):
    def __init__(self, gauges: Gauges, deadline: float) -> None:
        super().__init__(gauges, deadline)
        self._due = _FIRST_LINE_SECONDS

    def refresh(self) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed >= self._due:
            self._due = elapsed + min(elapsed, _LONGEST_SILENCE)
            states = [f"{gauge.name}: {self._figures(gauge)}" for gauge in self._gauges()]
            with suppress(OSError):  # a log that cannot be written is no reason to stop
                print(f"[{duration_text(elapsed)}]", " | ".join(states), file=sys.stderr)


class _Bars(_Display):
    def __init__(self, gauges: Gauges, deadline: float, stack: ExitStack) -> None:
        from tqdm import tqdm
        from tqdm.contrib.logging import logging_redirect_tqdm

        super().__init__(gauges, deadline)
        self._due = 0.0
        stack.enter_context(logging_redirect_tqdm([logging.getLogger("factory")]))
        width = min(max(len(gauge.name) for gauge in self._gauges()), _WIDEST_NAME)
        self._bars: list[Any] = []
        for gauge in self._gauges():
            bar = tqdm(
                desc=f"{gauge.name:{width}.{width}}",
                total=gauge.total,
                unit="",  # carries our own figures
                bar_format="{desc} |{bar:10}| {unit}" if gauge.total else "{desc} {unit}",
                dynamic_ncols=True,
                leave=False,
            )
            self._bars.append(stack.enter_context(bar))

    def refresh(self) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _REDRAW_SECONDS
            for bar, gauge in zip(self._bars, self._gauges(), strict=True):
                bar.n, bar.unit = min(gauge.done, gauge.total or 0), self._figures(gauge)
                bar.refresh()
