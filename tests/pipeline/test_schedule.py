"""The run loop, on batches drawn from so few puzzles that duplicates are everywhere."""

import random
import shutil
import threading
from collections import Counter
from concurrent.futures import Future

import pytest

from factory.cli.run_summary import generate_summary
from factory.dataset import series, store
from factory.dataset.packing import pack_rows
from factory.dataset.reader import Dataset
from factory.engine.making import Patience
from factory.errors import FactoryError
from factory.pipeline import generate as generating
from factory.pipeline import preparation, run
from factory.pipeline.batch import Output
from factory.pipeline.generate import generate
from factory.pipeline.preparation import Outlook
from factory.pipeline.recipe import DEFAULT_PATIENCE
from factory.workers.pool import Inline
from tests.dataset.tampering import files_of, rows_of

TWO_ORDERS = '{name = "a", count = 70}, {name = "b", count = 90}'


class Bench:
    """Stands in for the workers. Order `never` finds nothing, and 18 clues are slow."""

    def __init__(self, stock, home):
        self.stock = stock
        self.home = home
        self.batches = Counter()
        self.interrupt_after = None
        self.timing = random.Random(0)  # goes on from run to run, so no two are timed alike

    def make_batch(self, batch):
        self.batches[batch.order] += 1
        if self.batches.total() == self.interrupt_after:
            raise KeyboardInterrupt
        chance = random.Random(repr(batch[:3]))
        places = chance.choices(
            range(240), k=chance.randrange(1, 4 if batch.order == "rare" else 12)
        )
        if batch.order == "never" or (batch.order == "rare" and batch.number % 4):
            places = []
        columns = {name: [values[at] for at in places] for name, values in self.stock.items()}
        count = len(places)
        rows = columns | {"order": [batch.order] * count, "batch": [batch.number] * count}
        ((_, attempts),) = batch.jobs
        seconds = 8.0 if attempts == 1 else self.timing.uniform(0.05, 0.15)
        return Output(pack_rows(rows), attempts, seconds)

    def run(self, name, orders=TWO_ORDERS, **options):
        self.batches.clear()
        recipe = self.home / "recipe.toml"
        recipe.write_text(f"seed = 3\norder = [{orders}]", encoding="utf-8")
        return generate(recipe, out=self.home / name, progress=False, **options)


@pytest.fixture
def bench(dataset, tmp_path, monkeypatch, inline):
    def study(wishes):
        return {wish: Outlook(1 if wish.clues == (18, 18) else 100) for wish in wishes}

    bench = Bench(Dataset(dataset).table().to_pydict(), tmp_path)
    monkeypatch.setattr(run, "make_batch", bench.make_batch)
    monkeypatch.setattr(preparation, "study", study)
    monkeypatch.setattr(preparation, "warm_engine", lambda wishes: None)
    monkeypatch.setattr(preparation, "warm_grader", lambda ceilings: None)
    monkeypatch.setattr(series, "ROWS_PER_PART", 20)
    return bench


def test_orders_are_filled_exactly_with_no_repeats(bench):
    rows = rows_of(bench.run("calm").folder)
    assert [row["order"] for row in rows] == ["a"] * 70 + ["b"] * 90
    assert len({row["id"] for row in rows}) == 160


def test_rows_do_not_depend_on_workers(bench):
    assert rows_of(bench.run("one", workers=1).folder) == rows_of(bench.run("9", workers=9).folder)


def test_rows_do_not_depend_on_interruptions(bench):
    expected = rows_of(bench.run("calm").folder)
    bench.interrupt_after = 20
    with pytest.raises(KeyboardInterrupt):
        bench.run("broken")
    assert 0 < len(rows_of(bench.home / "broken")) < 160
    bench.interrupt_after = None
    assert rows_of(bench.run("broken").folder) == expected


def test_rows_do_not_depend_on_which_write_was_the_last(bench, monkeypatch):
    """A crash can fall between the files of one save, and leave the orders out of step."""
    crashes = []

    def write_and_copy(folder, *arguments):
        part = write_part(folder, *arguments)
        crashes.append(shutil.copytree(folder, bench.home / f"crash-{len(crashes)}"))
        return part

    write_part = series.write_part
    with monkeypatch.context() as patch:
        patch.setattr(series, "write_part", write_and_copy)
        patch.setattr(store, "_SAVING_THREADS", 1)
        patch.setattr(store, "ROWS_PER_PART", 25)  # and so a save every 50 rows
        expected = rows_of(bench.run("calm").folder)
    assert len(crashes) > 10
    for folder in crashes:
        assert rows_of(bench.run(folder.name).folder) == expected


def test_extending_an_order_gives_the_rows_of_a_single_run(bench):
    for count in (1, 2, 19, 20, 21, 40, 100):
        report = bench.run("steps", '{name = "a"}', count=count)
    assert (report.made, report.rows) == (60, 100)
    assert rows_of(report.folder) == rows_of(bench.run("once", '{name = "a"}', count=100).folder)


def test_a_smaller_count_and_a_new_order_remove_nothing(bench):
    before = rows_of(bench.run("out").folder)
    report = bench.run("out", '{name = "c", count = 5}, {name = "a", count = 1}')
    assert (report.made, report.complete) == (5, True)
    assert rows_of(report.folder)[:160] == before


@pytest.mark.parametrize("lost", [[0], [1, 2], [0, 2, 5], [3], [8], [0, 1, 2, 3]])
def test_lost_files_are_noticed_and_made_again(bench, lost):
    folder = bench.run("out").folder
    expected, paths = rows_of(folder), files_of(folder)
    for place in lost:
        paths[place].unlink()
    with pytest.raises(FactoryError, match=f"{paths[lost[0]].name} is missing"):
        Dataset(folder)
    bench.run("out")
    assert Dataset(folder).table().to_pylist() == expected


def test_a_file_that_is_half_made_again_is_still_named(bench):
    folder = bench.run("out").folder
    files_of(folder)[1].unlink()
    bench.interrupt_after = 3
    with pytest.raises(KeyboardInterrupt):
        bench.run("out")
    with pytest.raises(FactoryError, match=r"00001\.parquet is incomplete"):
        Dataset(folder)


def test_a_hopeless_order_is_given_up_and_the_rest_are_kept(bench):
    orders = '{name = "never", count = 5}, {name = "a", count = 30}'
    report = bench.run("out", orders)
    outcomes = [(order.rows, order.gave_up_after) for order in report.orders]
    assert outcomes == [(0, DEFAULT_PATIENCE), (30, None)]
    assert not report.complete
    assert bench.run("out", orders).orders[0].gave_up_after == DEFAULT_PATIENCE
    assert not bench.batches
    assert bench.run("out", orders, patience=600).orders[0].gave_up_after == 600
    assert bench.batches["never"] < 200


def test_an_order_that_joins_late_does_not_starve_the_others(bench):
    old = '{name = "a", patience = 9999}'
    bench.interrupt_after = 240
    with pytest.raises(KeyboardInterrupt):
        bench.run("out", old)
    with pytest.raises(KeyboardInterrupt):
        bench.run("out", old + ', {name = "never", patience = 9999}')
    assert bench.batches["a"] > 50


def test_an_order_that_has_found_some_gets_many_times_its_usual_gap(bench):
    report = bench.run("out", '{name = "rare", count = 30, patience = 3}')
    assert report.complete


def test_one_lucky_find_does_not_prolong_an_order_that_is_known_to_run_dry(bench, monkeypatch):
    def study(wishes):
        return dict.fromkeys(wishes, Outlook(100, patience=Patience(2000, "hardly any")))

    def lucky_once(batch):
        return bench.make_batch(batch if batch.number == 20 else batch._replace(order="never"))

    monkeypatch.setattr(preparation, "study", study)
    monkeypatch.setattr(run, "make_batch", lucky_once)
    (order,) = bench.run("out", '{name = "rare", count = 30}').orders
    assert order.rows > 0
    assert order.gave_up_after < 30


def test_a_deep_search_gets_an_even_share_of_the_time(bench):
    bench.interrupt_after = 400
    with pytest.raises(KeyboardInterrupt):
        bench.run("out", '{name = "never", clues = 18}, {name = "a"}')
    assert 4 <= bench.batches["never"] <= 6  # at 8 s each, beside 40 s of the other's


def test_time_stops_a_run_and_a_deep_search_uses_all_of_it(bench, monkeypatch):
    monkeypatch.setattr(run.time, "monotonic", lambda: bench.batches.total())
    monkeypatch.setattr(generating, "monotonic", lambda: 0)
    report = bench.run("out", '{name = "never", clues = 18}', time=2 * DEFAULT_PATIENCE)
    assert (report.orders[0].gave_up_after, report.complete) == (None, False)
    assert report.orders[0].attempts > DEFAULT_PATIENCE


def test_a_file_is_no_larger_for_the_other_orders_of_its_dataset(bench):
    orders = [f'{{name = "day {day:03}", count = 1}}' for day in range(120)]
    few, many = (bench.run(str(size), ", ".join(orders[:size])) for size in (1, 120))
    assert files_of(few.folder)[0].read_bytes() == files_of(many.folder)[0].read_bytes()
    assert "all 120 orders" in generate_summary(many)
    assert len(generate_summary(many).splitlines()) < 20


def test_a_small_order_asks_few_batches_of_many_workers(bench, monkeypatch):
    asked = []

    def submit(pool, function, task):
        asked.append(function)
        future = Future()
        threading.Timer(
            0.01, lambda: future.cancelled() or future.set_result(function(task))
        ).start()
        return future

    monkeypatch.setattr(Inline, "submit", submit)
    assert bench.run("out", '{name = "a", count = 1}', workers=10).complete
    assert asked.count(bench.make_batch) <= 2
