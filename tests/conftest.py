"""Fixtures that any test may use."""

import shutil

import pytest

from factory.pipeline.generate import generate
from factory.puzzle.scale import LEVELS
from factory.workers.pool import Inline

PUZZLES_A_LEVEL = 40


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    """A folder with 40 half-turn puzzles of each level. It is shared, so copy it to change it."""
    home = tmp_path_factory.mktemp("shared")
    orders = [f'[[order]]\nlevel = "{level}"\ncount = {PUZZLES_A_LEVEL}\n' for level in LEVELS]
    recipe = home / "levels.toml"
    recipe.write_text("\n".join(["seed = 1", *orders]), encoding="utf-8")
    return generate(recipe, out=home / "levels", progress=False).folder


@pytest.fixture
def data(dataset, tmp_path):
    """A copy of `dataset` that has published nothing."""
    return shutil.copytree(dataset, tmp_path / "data", ignore=shutil.ignore_patterns("_pub*"))


@pytest.fixture
def inline(monkeypatch):
    """Workers' tasks are done in this process, to spare a test the start of its workers."""

    def pool(workers):
        inline = Inline()
        inline.size = workers or 1
        return inline

    for module in ("generate", "importer", "verify"):
        monkeypatch.setattr(f"factory.pipeline.{module}.local_pool", pool)
