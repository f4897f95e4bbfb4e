"""Sizes and variants through `generate`, `import`, `verify` and `load`, in one dataset."""

import shutil

import pytest

from factory.dataset.reader import Dataset, load
from factory.errors import FactoryError
from factory.pipeline.generate import generate
from factory.pipeline.importer import Terms, add_puzzles
from factory.pipeline.verify import verify
from tests.dataset.tampering import files_of, rewrite, rows_of

pytestmark = pytest.mark.usefixtures("inline")

RECIPE = {
    "seed": 2,
    "size": 6,
    "order": [
        {"level": "easy"},
        {"variant": "jigsaw", "symmetry": "none"},
        {"size": 9, "level": "easy"},
        {"size": [4, 9], "variant": ["x", "windoku"], "level": "easy", "name": "mixed"},
    ],
}


@pytest.fixture(scope="module")
def variety(tmp_path_factory):
    out = tmp_path_factory.mktemp("kinds") / "variety"
    return generate(RECIPE, out=out, count=6, workers=1, progress=False).folder


def bring(source, out, **terms):
    def refuse(record, cause="repeat"):
        raise AssertionError(f"{record.place}: {cause}")

    return add_puzzles(
        [str(source)], out, workers=1, on_unsound=refuse, on_repeat=id, terms=Terms(**terms)
    )


def test_each_order_has_its_kind(variety):
    kinds = load(variety).groupby(["order", "size", "variant"]).size().to_dict()
    assert kinds == {
        ("6x6 easy", 6, "classic"): 6,
        ("6x6 jigsaw symmetry none", 6, "jigsaw"): 6,
        ("easy", 9, "classic"): 6,
        ("mixed", 4, "x"): 2,
        ("mixed", 9, "x"): 2,
        ("mixed", 9, "windoku"): 2,
    }
    assert load(variety, variant="jigsaw")["regions"].str.len().tolist() == [36] * 6
    assert load(variety, size=9, variant="classic")["clues"].between(32, 40).all()
    assert verify(variety).faults == 0


def test_going_on_gives_the_rows_of_a_single_run(variety, tmp_path):
    for count in (1, 4, 6):
        generate(RECIPE, out=tmp_path, count=count)
    assert rows_of(tmp_path) == rows_of(variety)


def test_a_dataset_is_imported_with_its_kinds_and_if_asked_its_orders(variety, tmp_path):
    assert bring(variety, tmp_path / "kept", keep_orders=True).added == 24
    own = ["symmetry", "batch"]
    assert load(tmp_path / "kept").drop(columns=own).equals(load(variety).drop(columns=own))
    assert verify(tmp_path / "kept").faults == 0
    assert bring(variety, tmp_path / "kept").repeated == 24
    bring(variety, tmp_path / "renamed")
    assert list(Dataset(tmp_path / "renamed").orders) == ["variety"]


def test_import_takes_the_kind_from_its_flags(variety, tmp_path):
    made = load(variety, size=9, variant="x")
    (tmp_path / "x.txt").write_text("\n".join(made["puzzle"]), encoding="utf-8")
    bring(tmp_path / "x.txt", tmp_path / "out", variant="x")
    assert load(tmp_path / "out")["id"].tolist() == made["id"].tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": 9}, "malformed: 36 cells"),
        ({"size": None}, "size is None, but should be 6"),
        ({"variant": "classic"}, "has no regions"),
        ({"regions": "123456" * 5 + "654321"}, "is in pieces"),
        ({"diamond": 9.0}, "diamond is 9.0"),
    ],
)
def test_a_wrong_kind_is_found(variety, tmp_path, change, message):
    jigsaws = files_of(shutil.copytree(variety, tmp_path / "copy"))[1]
    rows = rows_of(jigsaws)
    rewrite(jigsaws, [rows[0] | change, *rows[1:]])
    assert any(": row 1: " in fault and message in fault for fault in verify(jigsaws.parent).named)


def test_an_order_that_is_proven_impossible_is_refused_with_nothing_made(tmp_path):
    with pytest.raises(FactoryError, match="'4x4 hard' cannot be filled: no 4x4 classic puzzle"):
        generate(out=tmp_path / "out", size=4, level="hard")
    assert not any(tmp_path.iterdir())


def test_an_order_goes_on_with_what_is_possible_and_says_so(tmp_path, caplog):
    report = generate(out=tmp_path, size=4, level=["easy", "hard"], count=2)
    assert (report.complete, "Part of order '4x4 easy, hard'" in caplog.text) == (True, True)


def test_small_grids_run_dry_and_say_why(tmp_path):
    (order,) = generate(out=tmp_path, size=4, symmetry="none", minimal=True, seed=1).orders
    assert (order.rows, order.gave_up_after < 100) == (36, True)
    assert "there are few 4x4" in order.reason


def test_a_small_grid_does_not_run_dry_for_a_symmetry_that_nobody_asked_for(tmp_path):
    assert generate(out=tmp_path, size=4, level="easy", count=300, seed=1).complete


def test_a_hard_order_with_many_clues_ends_with_its_reason(tmp_path):
    with pytest.raises(FactoryError, match=r"with 78 clues or more .* rated 1\.0, which is easy"):
        generate(out=tmp_path, level="extreme", clues=78)
    assert generate(out=tmp_path, clues=78, count=3).complete
    assert set(load(tmp_path)["rating"]) == {1.0}
    (order,) = generate(out=tmp_path, level="extreme", clues=70, patience=2).orders
    assert "of 70 clues are hardly ever that hard" in order.reason


def test_a_whole_pass_with_no_symmetry_is_minimal_unchecked_and_a_part_of_one_is_not(tmp_path):
    orders = [{}, {"clues": "24-30"}]
    generate({"symmetry": "none", "order": orders, "seed": 1}, out=tmp_path, count=50)
    assert load(tmp_path).groupby("order")["minimal"].all().tolist() == [False, True]
    assert verify(tmp_path).faults == 0
