"""The recipe and script behind docs/clue-counts.md."""

import json
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from factory.dataset.reader import load
from factory.pipeline.generate import generate
from factory.puzzle.symmetry import SYMMETRIES
from factory.stats.census import Census, Request
from factory.stats.census_report import census_report
from factory.stats.replicate import Task, run_replicate
from factory.stats.tally import Tally
from scripts.clue_counts import naive_clues

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def symmetries(tmp_path_factory):
    out = tmp_path_factory.mktemp("clue-counts") / "symmetries"
    recipe = ROOT / "configs" / "symmetries.toml"
    return generate(recipe, out=out, count=50, workers=1, progress=False).folder


def test_the_naive_rule_stalls_near_43_clues(symmetries):
    generator = random.Random(0)
    clues = [naive_clues(grid, generator) for grid in load(symmetries).solution]
    assert sum(clues) / len(clues) == pytest.approx(43, abs=1)


def test_the_script_makes_the_tables_and_the_charts_of_the_page(symmetries, tmp_path):
    tally = Tally()
    for number in range(2):
        tally.add(run_replicate(Task(1, number)))
    census = tmp_path / "census.json"
    census.write_text(
        json.dumps(census_report(Census(Request(1), 1, tally, False)).data), encoding="utf-8"
    )
    command = [sys.executable, "-m", "scripts.clue_counts", symmetries, census, tmp_path]
    tables = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    assert all(f"| `{symmetry}` |".encode() in tables for symmetry in SYMMETRIES)
    page = (ROOT / "docs" / "clue-counts.md").read_text(encoding="utf-8")
    charts = list(tmp_path.glob("*.svg"))
    assert len(charts) == 2
    for chart in charts:
        assert f"images/{chart.name}" in page
        assert "mean 2" in " ".join(ElementTree.parse(chart).getroot().itertext())
