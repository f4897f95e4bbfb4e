import csv
import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import factory
from factory.errors import FactoryError
from factory.puzzle.scale import LEVELS
from factory.puzzle.variant import Variant
from factory.stats.census import Census, Request, run_census
from factory.stats.census_report import census_report
from factory.stats.page import write_page
from factory.stats.replicate import Replicate, Task, run_replicate
from factory.stats.tally import Tally
from factory.stats.text import to_text
from factory.workers.pool import Inline

COMMAND = [sys.executable, "-m", "factory", "census", "--workers", "1"]


@pytest.fixture
def inline(monkeypatch):
    monkeypatch.setattr("factory.stats.census.local_pool", lambda workers: Inline())


def tally_of(replicates):
    tally = Tally()
    for replicate in replicates:
        tally.add(replicate)
    return tally


def invented_replicates(generator, count):
    """Noise around 1e21 grids that each have 1e15 puzzles of 25 clues and 3e15 of 27.

    The first are easy. Of the second, a third are rated 7.2 and the rest are beyond the ladder.
    """
    for grids in generator.gamma(9, 1e21 / 9, count):
        puzzles = np.zeros(39)
        puzzles[[25, 27]] = grids * generator.gamma(4, 1 / 4, 2) * [1e15, 3e15]
        yield Replicate(
            grids, puzzles, {1.2: puzzles[25], 7.2: puzzles[27] / 3, None: puzzles[27] * 2 / 3}
        )


def test_standard_errors_match_the_spread_of_the_estimates():
    generator = np.random.default_rng(1)
    tallies = [tally_of(invented_replicates(generator, 60)) for _ in range(200)]
    for figure, truth in [
        (Tally.mean_clues, 26.5),
        (Tally.puzzles_per_grid, 4e15),
        (Tally.grids, 1e21),
        (lambda tally: tally.clue_shares()[25], 0.25),
        (Tally.mean_rating, 4.2),
        (lambda tally: tally.level_shares()["extreme"], 0.5),
    ]:
        misses = np.array([(found.value - truth) / found.stderr for found in map(figure, tallies)])
        assert abs(misses.mean()) < 0.25
        assert misses.std() == pytest.approx(1, abs=0.15)


def test_a_short_census_is_near_the_published_figures(inline):
    found = factory.take_census(replicates=30, seed=1, ratings=True)
    assert found["mean_clues"] == pytest.approx(26.577, abs=0.15)
    assert found["mean_clues_stderr"] < 0.15
    assert found["puzzles_per_grid"] == pytest.approx(4.67e15, rel=0.12)
    assert found["mean_rating"] == pytest.approx(4.730, abs=3 * found["mean_rating_stderr"])
    assert found["mean_rating_stderr"] < 0.2  # one pass of thinning gives 3.8
    assert list(found["levels"]) == list(LEVELS)
    assert found["levels"]["master"] == pytest.approx(0.409, abs=0.08)
    for shares in ("clues", "levels"):
        assert sum(found[shares].values()) == pytest.approx(1)


def test_a_4x4_census_meets_the_exact_counts(inline, tmp_path):
    found = factory.take_census(size=4, replicates=60, seed=1, figures=tmp_path)
    for name, exact in [("grids", 288), ("puzzles", 85_632)]:
        assert found[name] == pytest.approx(exact, abs=3 * found[f"{name}_stderr"])
        assert found[f"{name}_stderr"] < exact / 100
    exact = {4: 25_728 / 85_632, 5: 58_368 / 85_632, 6: 1_536 / 85_632}
    assert list(found["clues"]) == list(exact)
    with (tmp_path / "census-of-clue-counts.csv").open(encoding="utf-8") as file:
        plotted = list(csv.DictReader(file))
    for (clues, share), row in zip(found["clues"].items(), plotted, strict=True):
        error = found["clues_stderr"][clues]
        assert share == pytest.approx(exact[clues], abs=3 * error)
        assert (float(row["share"]), float(row["published"])) == (share, exact[clues])
        assert float(row["margin"]) == pytest.approx(2 * error, rel=0.01)


def test_a_4x4_x_census_meets_a_count_by_brute_force():
    variant = Variant.of(4, "x")
    grids = [()]
    for cell in range(16):
        peers = {peer for house in variant.houses() if cell in house.cells for peer in house.cells}
        grids = [
            (*grid, digit)
            for grid in grids
            for digit in {1, 2, 3, 4} - {grid[peer] for peer in peers if peer < cell}
        ]
    sets, exact = np.arange(1 << 16), np.zeros(17)
    for grid in np.array(grids):
        differences = (np.array(grids) != grid) @ (1 << np.arange(16))
        unique = np.all([sets & cells != 0 for cells in differences if cells], axis=0)
        spare = [(sets >> cell & 1 == 1) & unique[sets ^ 1 << cell] for cell in range(16)]
        exact += np.bincount(np.bitwise_count(sets[unique & ~np.any(spare, axis=0)]), minlength=17)
    tally = tally_of(run_replicate(Task(1, number, variant)) for number in range(40))
    assert tally.puzzles().value == pytest.approx(exact.sum(), abs=3 * tally.puzzles().stderr)
    assert list(tally.clue_shares()) == np.flatnonzero(exact).tolist()
    for clues, share in tally.clue_shares().items():
        assert share.value == pytest.approx(exact[clues] / exact.sum(), abs=3 * share.stderr)


def test_the_result_depends_only_on_the_seed_and_the_number_of_replicates():
    tally = run_census(Request(5, seconds=0.001), workers=2).tally
    alone = tally_of(run_replicate(Task(5, number)) for number in range(10))
    assert (tally.replicates, tally.mean_clues()) == (10, alone.mean_clues())
    assert run_replicate(Task(6, 0)).grids != run_replicate(Task(5, 0)).grids


def test_the_json_has_the_warnings_of_the_text():
    tally = tally_of(invented_replicates(np.random.default_rng(2), 20))
    census = Census(Request(1, ratings=True, replicates=50), 1.0, tally, interrupted=False)
    late, few, beyond = warnings = census_report(census).data["warnings"]
    assert ("before 50" in late, "too small" in few, "beyond the ladder" in beyond) == (True,) * 3
    assert all(text in " ".join(to_text(census_report(census)).split()) for text in warnings)


def test_a_census_that_met_nothing_has_no_figures():
    census = Census(Request(1, ratings=True), 1.0, tally_of([Replicate(0, np.zeros(9), {})]), False)
    assert census_report(census).data["mean_clues"] is None
    assert "give it more time" in " ".join(to_text(census_report(census)).split())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"size": 12}, "no census of 12x12 classic"),
        ({"variant": "jigsaw"}, "no census of 9x9 jigsaw"),
        ({"variant": "samurai"}, "no census"),
        ({"variant": "anti-knight"}, "no census"),
        ({"size": 6, "variant": "windoku"}, "no size 6"),
        ({"replicates": 0}, "replicates"),
        ({"replicates": 10**30}, "replicates"),
        ({"seed": 1.5}, "seed"),
        ({"format": "csv"}, "format"),
        ({"figures": __file__}, "it is a file"),
    ],
)
def test_what_cannot_be_counted_is_refused(flags, cause):
    with pytest.raises(FactoryError, match=cause):
        factory.take_census(**flags)


def test_one_replicate_is_reported_without_errors(tmp_path):
    census = Census(Request(1), 0.1, tally_of([run_replicate(Task(1, 0))]), interrupted=True)
    assert census_report(census).data["mean_clues_stderr"] is None
    write_page(census_report(census), tmp_path / "census.html")
    page = (tmp_path / "census.html").read_text(encoding="utf-8")
    assert "interrupted" in page
    assert "give it more time" in page


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_reports_what_was_found():
    arguments = [*COMMAND, "--time", "1h", "--format", "json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, **pipes) as process:
        try:
            assert any("mean clues" in line for line in process.stderr), "it showed no progress"
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(output)
    assert (process.returncode, found["interrupted"]) == (130, True)
    assert found["mean_clues"] == pytest.approx(sum(int(n) * s for n, s in found["clues"].items()))
    assert 0 < found["puzzles_per_grid_stderr"] < found["puzzles_per_grid"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--time", "soon"], "not a length of time"), (["--html", "."], "folder")],
)
def test_bad_arguments_are_refused_before_the_work(arguments, cause):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
