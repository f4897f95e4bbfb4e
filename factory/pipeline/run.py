"""The run loop: hand out batches, take their rows in turn, save, and stop in time."""

import logging
import math
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import NamedTuple

from factory.dataset.stock import Stock
from factory.errors import FactoryError
from factory.pipeline.batch import make_batch
from factory.pipeline.line import Line
from factory.pipeline.order import Order
from factory.pipeline.preparation import Check, Preparation
from factory.pipeline.recipe import Recipe
from factory.pipeline.report import OrderReport, Report, yield_text
from factory.pipeline.schedule import batches, batches_needed, into_lanes
from factory.workers.interrupts import Interrupts
from factory.workers.pool import Pool, in_order
from factory.workers.progress import Gauge, showing

log = logging.getLogger("factory")


class Plan(NamedTuple):
    recipe: Recipe
    stock: AbstractContextManager[Stock]  # opened once the orders are known to be possible
    started: float  # on the monotonic clock, like the deadline
    deadline: float
    progress: bool


class _TimeIsUpError(Exception):
    pass


def run(plan: Plan, pool: Pool, preparation: Preparation, interrupts: Interrupts) -> Report:
    def check() -> None:
        interrupts.check()
        if time.monotonic() >= plan.deadline:
            raise _TimeIsUpError

    with ExitStack() as stack:
        with interrupts.at_once():
            with suppress(_TimeIsUpError):
                _refuse_impossible(plan.recipe.orders, preparation, check)
            stock = stack.enter_context(plan.stock)
            lines = _open_lines(plan.recipe, stock)
        stack.callback(pool.close)  # before the last save, which then has the cores to itself
        interrupted = False
        try:
            with suppress(_TimeIsUpError):
                if unfilled := [line for line in lines if line.lacking != 0]:
                    _get_ready(unfilled, preparation, check, timed=plan.deadline < math.inf)
                    _produce(plan, lines, stock, pool, check)
        except KeyboardInterrupt:
            interrupted = True
    assert stock.seed is not None
    seconds = time.monotonic() - plan.started
    orders = tuple(line.report() for line in lines)
    return Report(stock.folder, stock.seed, stock.count, seconds, orders, interrupted)


def _refuse_impossible(orders: Sequence[Order], preparation: Preparation, check: Check) -> None:
    """Refuse an order that cannot be met in any of its ways; warn of one that can in some."""
    outlooks = preparation.outlooks([], check)
    for order in orders:
        causes = [outlooks[wish].impossible for wish in order.wishes()]
        if all(causes):
            raise FactoryError(f"order '{order.name}' cannot be filled: {causes[0]}")
        for cause in dict.fromkeys(filter(None, causes)):
            log.warning("Part of order '%s' cannot be made: %s.", order.name, cause)
    preparation.warm_engine(wish for wish, one in outlooks.items() if not one.impossible)


def _open_lines(recipe: Recipe, stock: Stock) -> list[Line]:
    stored = [order.stored(stock.orders.get(order.name)) for order in recipe.orders]
    series = stock.take_orders(stored, recipe.seed)
    return [Line(*pair, stock) for pair in zip(recipe.orders, series, strict=True)]


def _get_ready(lines: list[Line], preparation: Preparation, check: Check, timed: bool) -> None:
    check()
    outlooks = preparation.outlooks((wish for line in lines for wish in line.wishes), check)
    for line in lines:
        line.set_pace(outlooks, timed)
    preparation.finish(check)


def _produce(plan: Plan, lines: list[Line], stock: Stock, pool: Pool, check: Check) -> None:
    def gauges() -> list[Gauge]:
        return [_gauge(line.report(), line.active) for line in lines]

    def tick() -> None:
        check()
        stock.save_if_due()
        refresh()

    lanes = into_lanes(lines)
    line_of = {line.order.name: line for line in lines}
    lane_of = {line.order.name: lane for lane in lanes for line in lane.lines}
    with showing(gauges, plan.deadline, plan.progress) as refresh:
        for batch, output in in_order(
            pool,
            make_batch,
            batches(lanes),
            tick=tick,
            wanted=lambda batch: line_of[batch.order].wants(batch),
            lane=lambda batch: lane_of[batch.order],
            needed=lambda: batches_needed(lanes, 2 * pool.size),
        ):
            line = line_of[batch.order]
            line.take(batch, output)
            lane_of[batch.order].record(output.seconds)
            if spell := line.report().gave_up_after:
                log.warning("Giving up on '%s': %s batches found nothing.", batch.order, spell)


def _gauge(order: OrderReport, active: bool) -> Gauge:
    note = f"yield {yield_text(order)}" if order.attempts else ""
    if order.gave_up_after:
        note = "gave up"
    return Gauge(order.name, order.rows, order.count, order.made, note, active)
