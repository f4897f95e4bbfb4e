import re
import shutil

import pandas as pd
import pytest

from factory.dataset.reader import Dataset, load
from factory.engine import ENGINE_VERSION
from factory.errors import FactoryError
from factory.grading import GRADER_VERSION
from factory.pipeline.generate import generate
from factory.puzzle.filters import Filters
from factory.puzzle.scale import LEVELS, TECHNIQUES
from tests.dataset.tampering import files_of, flip_bit, footer_of, rewrite, rows_of


@pytest.fixture
def copy(dataset, tmp_path):
    return shutil.copytree(dataset, tmp_path / "copy")


def above_singles(row):
    return [name for name in row["techniques"] if TECHNIQUES[name].lowest > 2.3]


def test_pandas_reads_the_same_rows_in_the_same_order(dataset):
    ours = load(dataset)
    assert list(ours["level"].cat.categories) == list(LEVELS)
    assert ours["level"].is_monotonic_increasing
    assert ours.astype({"level": str}).equals(pd.read_parquet(dataset))
    assert len(ours) == Dataset(dataset).count == 240


def test_every_footer_holds_the_versions_its_own_order_and_the_seed(dataset):
    for path, level in zip(files_of(dataset), LEVELS, strict=True):
        footer = footer_of(path)
        assert (footer["format"], footer["seed"]) == (3, 1)
        assert (footer["grader"], footer["engine"]) == (GRADER_VERSION, ENGINE_VERSION)
        assert footer["order"]["name"] == level
        assert footer["order"]["method"] == ("steer" if level == "hard" else "sample")


def test_orders_have_their_effective_filters(dataset):
    easy = Filters(level="easy", clues=(32, 40), symmetry="rotate180")
    assert Dataset(dataset).orders["easy"] == easy


@pytest.mark.parametrize(
    ("filters", "test"),
    [
        ({"level": "hard"}, lambda row: row["level"] == "hard"),
        ({"rating": "2.3-4.2"}, lambda row: 2.3 <= (row["rating"] or 0) <= 4.2),
        ({"clues": 28}, lambda row: row["clues"] == 28),
        ({"technique": "pointing"}, lambda row: "pointing" in row["techniques"]),
        ({"level": ["easy", "master"]}, lambda row: row["level"] in ("easy", "master")),
        ({"clues": "-25, 38+"}, lambda row: not 25 < row["clues"] < 38),
        ({"technique": "pointing,bug"}, lambda row: {"pointing", "bug"} <= {*row["techniques"]}),
        ({"hardest": "bug,xy-wing"}, lambda row: row["hardest"] in ("bug", "xy-wing")),
        ({"only": "xy-wing,pointing"}, lambda row: above_singles(row) == ["pointing", "xy-wing"]),
        ({"pearl": (1.5, None)}, lambda row: row["pearl"] >= 1.5),
        ({"diamond": 1.2}, lambda row: row["diamond"] == 1.2),
        ({"without": "pointing,bug"}, lambda row: not {"pointing", "bug"} & {*row["techniques"]}),
        (
            {"without": "uniqueness"},
            lambda row: not re.search("unique|bug", str(row["techniques"])),
        ),
        ({"without": "chains"}, lambda row: not re.search("chain|cycle|nishio", str(row))),
        ({"depth": "10-12"}, lambda row: 10 <= row["depth"] <= 12),
        ({"minutes": (5, 7.5)}, lambda row: 5 <= row["minutes"] <= 7.5),
        ({"minimal": True}, lambda row: row["minimal"]),
        ({"order": ["hard", "easy"]}, lambda row: row["order"] in ("easy", "hard")),
        ({"symmetry": "rotate180", "clues": (30, 33)}, lambda row: 30 <= row["clues"] <= 33),
    ],
)
def test_filters_select_what_a_plain_test_does(dataset, filters, test):
    expected = [row["id"] for row in rows_of(dataset) if test(row)]
    assert expected
    assert load(dataset, ["id"], **filters)["id"].tolist() == expected


def test_an_empty_selection_keeps_its_columns(dataset):
    frame = load(dataset, ["level", "id"], symmetry="mirror")
    assert (len(frame), list(frame)) == (0, ["level", "id"])


def test_a_null_rating_is_in_no_range(copy):
    path = files_of(copy)[0]
    rewrite(path, [row | {"rating": None, "techniques": []} for row in rows_of(path)])
    assert load(copy, level="easy", rating="0-99").empty
    assert load(copy, level="easy", technique="hidden-single").empty


def test_misspelt_columns_and_filters_are_named(dataset):
    with pytest.raises(FactoryError, match="column 'ratings'; did you mean 'rating'"):
        load(dataset, ["ratings"])
    with pytest.raises(FactoryError, match="key 'levl'; did you mean 'level'"):
        load(dataset, levl="easy")
    with pytest.raises(FactoryError, match="order 'hrad'; did you mean 'hard'"):
        load(dataset, order="hrad")


def test_what_is_not_a_dataset_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file", tmp_path / "absent"):
        with pytest.raises(FactoryError, match="is not a dataset"):
            Dataset(path)


def test_a_changed_bit_anywhere_in_a_file_is_noticed(copy):
    path = files_of(copy)[2]
    for other in set(copy.iterdir()) - {path}:
        other.unlink()
    size = path.stat().st_size
    for place in [*range(0, size, 101), *range(size - 100, size)]:
        flip_bit(path, place)
        with pytest.raises(FactoryError, match=path.name):
            Dataset(copy)
        flip_bit(path, place)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        lambda path: path.write_bytes(b""),
        lambda path: path.unlink(),
        lambda path: pd.read_parquet(path).to_parquet(path),
        lambda path: rewrite(path, series=99),
        lambda path: shutil.copy(path, path.with_name("copy.parquet")),
    ],
)
def test_a_spoilt_or_lost_file_is_named(copy, spoil):
    path = files_of(copy)[-1]
    spoil(path)
    with pytest.raises(FactoryError, match=path.name):
        Dataset(copy)


def test_the_advice_for_a_lone_damaged_file_makes_the_same_puzzles(tmp_path, inline):
    rows = rows_of(generate(out=tmp_path, count=3).folder)
    (path,) = files_of(tmp_path)
    path.write_bytes(b"")
    with pytest.raises(FactoryError, match=r"delete it and repeat .* --seed \d+$") as advice:
        Dataset(tmp_path)
    path.unlink()
    generate(out=tmp_path, count=3, seed=int(str(advice.value).split()[-1]))
    assert rows_of(tmp_path) == rows


def test_a_newer_format_is_refused(copy):
    rewrite(files_of(copy)[0], format=4, order="whatever it has become")
    with pytest.raises(FactoryError, match=r"format 4.*upgrade"):
        Dataset(copy)


def test_a_later_graders_technique_is_not_called_damage(copy):
    order = footer_of(files_of(copy)[0])["order"] | {"filters": {"technique": "yet-to-come"}}
    rewrite(files_of(copy)[0], grader=GRADER_VERSION + 1, order=order)
    with pytest.raises(FactoryError, match="later grader understands; upgrade"):
        Dataset(copy)
