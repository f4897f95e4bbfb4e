import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest

from factory.book.build import build_book
from factory.book.design_file import load_design
from factory.dataset.parts import open_part, write_part
from factory.dataset.reader import Dataset
from factory.dataset.schema import SCHEMA
from factory.pipeline.generate import generate
from tests.book.readback import read_list, read_pages
from tests.book.rules import check_book

STOCK = {"easy": 160, "medium": 40, "hard": 12}


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    home = tmp_path_factory.mktemp("stock")
    recipe = home / "recipe.toml"
    orders = (f'[[order]]\nlevel = "{level}"\ncount = {count}\n' for level, count in STOCK.items())
    recipe.write_text("".join(orders), encoding="utf-8")
    generate(recipe, out=home / "data", seed=5, workers=1, progress=False)
    return home / "data"


@pytest.fixture(scope="session")
def rows(dataset):
    """The dataset's rows, by puzzle."""
    return {row["puzzle"]: row for row in Dataset(dataset).table().to_pylist()}


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    """A dataset of several kinds."""
    kinds = [{"size": 4}, {"size": 6}, {}, {"size": 12}]
    kinds += [{"variant": name} for name in ("x", "jigsaw", "samurai")]
    recipe = {"order": [kind | {"level": "easy", "count": 3} for kind in kinds]}
    folder = tmp_path_factory.mktemp("mixed") / "data"
    return generate(recipe, out=folder, seed=5, workers=1, progress=False).folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "book.pdf"


@pytest.fixture
def make(dataset, out):
    """Make a book of six puzzles, unless the settings say otherwise. Nothing is recorded."""

    def make(folder=dataset, exclude=(), listed=None, swap=(), **settings):
        design = load_design(
            settings if listed or "section" in settings else {"count": 6} | settings, {}
        )
        build_book(folder, design, out, exclude, listed, swap, reuse=True)
        return design

    return make


@pytest.fixture
def checked(make, out):
    """Make a book, hold it to every rule, and return its pages."""
    return lambda **settings: check_book(out, make(**settings))


@pytest.fixture
def listed(out):
    """The rows of the latest book's list."""
    return lambda: read_list(out.with_suffix(".puzzles.csv"))


@pytest.fixture
def cover(out):
    """The latest book's cover."""
    return lambda: read_pages(out.with_suffix(".cover.pdf"))[0]


@pytest.fixture
def altered(dataset, tmp_path):
    """A copy of the dataset with some columns of the first hard row changed."""

    def altered(**columns):
        folder = Path(shutil.copytree(dataset, tmp_path / "altered"))
        (path,) = folder.glob("*hard*.parquet")
        first, *others = Dataset(folder).table().to_pylist()[-STOCK["hard"] :]
        table = pa.Table.from_pylist([first | columns, *others], SCHEMA)
        write_part(folder, open_part(path).footer, table)
        return folder

    return altered


@pytest.fixture
def run():
    """Run the command line."""

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "factory", *map(str, arguments)],
            cwd=Path(__file__).parents[2],
            capture_output=True,
            encoding="utf-8",
        )

    return run
