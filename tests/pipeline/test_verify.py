import shutil

import pytest

from factory.grading.ladder import WORK_FOR
from factory.pipeline.importer import Terms, add_puzzles
from factory.pipeline.verify import verify
from tests.dataset.tampering import files_of, flip_bit, footer_of, rewrite, rows_of
from tests.grading.examples import EXAMPLES, NESTED

pytestmark = pytest.mark.usefixtures("inline")


@pytest.fixture
def hard(dataset, tmp_path):
    """The file of hard puzzles, in a copy of the dataset."""
    return files_of(shutil.copytree(dataset, tmp_path / "copy"))[2]


def transposed(board):
    return "".join(board[column::9] for column in range(9))


def with_one_more_clue(row):
    cell = row["puzzle"].index(".")
    return row["puzzle"][:cell] + row["solution"][cell] + row["puzzle"][cell + 1 :]


def test_a_sound_dataset_passes(dataset):
    verdict = verify(dataset)
    assert (verdict.rows, verdict.files, verdict.faults) == (240, 6, 0)


@pytest.mark.parametrize(
    ("column", "spoil", "message"),
    [
        ("puzzle", lambda row: None, "malformed: 0 cells"),
        ("puzzle", lambda row: row["puzzle"][:80], "80 cells"),
        ("puzzle", lambda row: "." * 72 + row["solution"][72:], "several solutions"),
        ("puzzle", lambda row: "11" + row["puzzle"][2:], "no solution"),
        ("puzzle", with_one_more_clue, "do not have the symmetry rotate180"),
        ("solution", lambda row: transposed(row["solution"]), "solution is"),
        ("id", lambda row: "s0", "id is 's0'"),
        ("clues", lambda row: row["clues"] + 1, "clues is"),
        ("symmetry", lambda row: "mirror", "do not have the symmetry mirror"),
        ("minimal", lambda row: not row["minimal"], "minimal is"),
        ("rating", lambda row: None, "rating is None"),
        ("level", lambda row: "easy", "level is 'easy', but should be 'hard'"),
        ("hardest", lambda row: "bug", "hardest is"),
        ("techniques", lambda row: row["techniques"][:-1], "techniques is"),
        ("steps", lambda row: 1, "steps is"),
        ("depth", lambda row: 0, "depth is"),
        ("minutes", lambda row: 0.0, "minutes is"),
        ("order", lambda row: "easy", "order is 'easy'"),
        ("batch", lambda row: None, "batch is"),
    ],
)
def test_a_wrong_value_is_named_with_its_file_and_row(hard, column, spoil, message):
    rows = rows_of(hard)
    rows[6][column] = spoil(rows[6])
    rewrite(hard, rows)
    named = verify(hard.parent).named
    assert all(fault.startswith(f"{hard}: row 7: ") for fault in named)
    assert any(message in fault for fault in named)


def test_a_disguised_duplicate_is_found_whatever_id_it_claims(hard):
    rows = rows_of(hard)
    boards = {name: transposed(rows[0][name]) for name in ("puzzle", "solution")}
    rewrite(hard, [*rows, rows[0] | boards | {"id": "s0"}])
    assert any("row 41: the puzzle is a duplicate" in fault for fault in verify(hard.parent).named)


@pytest.mark.parametrize(
    "filters", [{"level": "easy"}, {"rating": [5, 6]}, {"clues": [60, 70]}, {"technique": "bug"}]
)
def test_a_row_must_meet_its_order(hard, filters):
    rewrite(hard, order=footer_of(hard)["order"] | {"filters": filters})
    verdict = verify(hard.parent)
    assert (verdict.faults, len(verdict.named)) == (40, 20)
    assert f"its order's {next(iter(filters))}" in verdict.named[0]


def test_bad_files_are_named_and_the_rest_still_checked(hard):
    lost = files_of(hard.parent)[0]
    lost.unlink()
    flip_bit(hard, 200)
    verdict = verify(hard.parent)
    assert verdict.rows == 160
    assert [fault.split(" is ")[0] for fault in verdict.named] == [str(hard), str(lost)]


def test_another_graders_grades_are_left_alone(hard, caplog):
    rewrite(hard, [row | {"steps": 1} for row in rows_of(hard)], grader=0)
    assert verify(hard.parent).faults == 0
    assert "another version of the grader" in caplog.text


def test_a_row_that_needed_full_effort_is_given_it_again(tmp_path, monkeypatch):
    monkeypatch.setitem(WORK_FOR, "normal", 100)
    terms = Terms(effort="full")
    add_puzzles([NESTED], tmp_path, workers=1, on_unsound=print, on_repeat=print, terms=terms)
    assert rows_of(tmp_path)[0]["hardest"] == "nested-chain"
    assert verify(tmp_path).faults == 0


def test_a_row_from_before_nested_chains_is_sound_but_no_other_may_go_unrated(tmp_path):
    unrated = {"hardest": "beyond-ladder", "level": "extreme"}
    unrated |= dict.fromkeys(["rating", "depth", "minutes", "pearl", "diamond"])
    as_released = {"techniques": ["claiming", "dynamic-plus-chain"], "steps": 13}
    sources = [NESTED, EXAMPLES["x-wing"][0]]
    add_puzzles(sources, tmp_path, workers=1, on_unsound=print, on_repeat=print)
    (path,) = files_of(tmp_path)
    rewrite(path, [row | unrated | as_released for row in rows_of(path)], old_rows=2)
    assert {fault.split(": ")[1] for fault in verify(tmp_path).named} == {"row 2"}
