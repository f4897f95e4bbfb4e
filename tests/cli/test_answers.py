"""`solve`, `grade`, `explain` and `export`, as a user runs them."""

import csv
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import factory
from factory.cli import answer_steps
from factory.cli.app import app
from factory.dataset.columns import PUZZLE_COLUMNS
from factory.dataset.reader import Dataset
from factory.errors import FactoryError
from factory.pipeline import answers
from factory.reading.reader import read_puzzles, read_records
from tests.grading.kinds import KINDS, puzzles_of
from tests.reading.written import SOLUTION, P, Q, R

ROOT = Path(__file__).parents[2]
UNSOUND = ROOT / "tests/reading/samples/unsound.tsv"


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("command", ["solve", "grade", "explain"])
def test_unsound_puzzles_get_a_status_and_a_reason(command):
    with UNSOUND.open(encoding="utf-8") as file:
        expected = [(row["puzzle"], row["status"]) for row in csv.DictReader(file, delimiter="\t")]
    result = run(command, UNSOUND, "--format", "jsonl")
    found = objects(result)
    assert result.exit_code == 1
    assert [(one["puzzle"], one["status"]) for one in found] == expected
    assert [one["line"] for one in found] == [2, 3, 4, 5, 6]
    assert not any(one.keys() & {"solution", "rating", "path"} for one in found)
    assert found[0]["differences"] == ["r8c6", "r8c7", "r9c6", "r9c7"]
    assert len(set(found[0]["solutions"])) == 2
    assert found[-1]["reason"] == "5 twice in row 1: r1c1 and r1c5"
    assert "unsound.tsv, line 6: invalid: 5 twice" in run(command, UNSOUND).stdout


def test_solve_takes_arguments_and_standard_input():
    result = run("solve", P, "-", "--format", "csv", input=f"{Q}\n{R}\n")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert result.exit_code == 0
    assert {row["puzzle"]: row["solution"] for row in rows} == SOLUTION


@pytest.mark.parametrize("puzzles", [[P], [P, Q]])
@pytest.mark.parametrize("form", ["text", "csv", "jsonl"])
@pytest.mark.parametrize("command", ["solve", "grade"])
def test_output_reads_back(tmp_path, command, form, puzzles):
    (tmp_path / "out").write_text(run(command, *puzzles, "--format", form).stdout, encoding="utf-8")
    assert read_puzzles(tmp_path / "out") == puzzles


def test_grade_gives_the_columns_of_the_dataset(dataset):
    stored = Dataset(dataset).table().drop_columns(["order", "batch", "symmetry"]).to_pylist()
    graded = objects(run("grade", dataset, "--format", "jsonl", "--workers", 1))
    assert [{key: one[key] for key in stored[0]} for one in graded] == stored


def test_workers_keep_the_order_and_finish_what_came_before_a_break(tmp_path, monkeypatch):
    path = tmp_path / "cut.gz"
    path.write_bytes(gzip.compress(f"{P}\n{Q[:80]}\n{R}\n".encode() * 10)[:-4])
    monkeypatch.setattr(answers, "_SECONDS_ALONE", 0)
    found = []
    with pytest.raises(FactoryError, match="damaged gzip"):
        found.extend(answers.grade_records(read_records(path), workers=2))
    assert [one.get("rating") for one in found] == [2.0, None, 1.2] * 10


def test_explain_folds_singles_unless_asked():
    (answer,) = objects(run("explain", Q, "--format", "jsonl"))
    folded, full = run("explain", Q).stdout, run("explain", Q, "--singles").stdout
    assert answer["solved"]
    assert [*answer["path"][0]][:4] == ["technique", "rating", "effect", "text"]
    assert all(step["effect"] in folded for step in answer["path"])
    assert "1-6. 6 singles" in folded and "7. direct-hidden-pair (2.0)" in folded
    assert all(f"\n{at}. {step['technique']}" in full for at, step in enumerate(answer["path"], 1))


def test_explain_says_when_the_ladder_ends():
    (answer,) = answers.solve_records(read_records(P))
    answer.update(solved=False, path=[])
    assert "beyond the ladder" in list(answer_steps.paths(iter([answer]), singles=False))[-1]


def test_export_reports_a_shortfall(dataset, tmp_path):
    out = tmp_path / "a.sdm"
    assert run("export", dataset, "--out", out, "--clues", 80).exit_code == 1
    assert not out.exists()
    assert run("export", dataset, "--out", out, "--level", "easy", "--count", 41).exit_code == 1
    assert len(read_puzzles(out)) == 40
    piped = run("export", dataset, "--out", "-", "--format", "sdm", "--level", "easy")
    assert (piped.exit_code, piped.stdout) == (0, out.read_text(encoding="utf-8"))


def test_a_closed_pipe_is_no_error(tmp_path):
    (tmp_path / "many").write_text(f"{P}\n" * 20_000, encoding="utf-8")
    command = [sys.executable, "-m", "factory", "solve", tmp_path / "many"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        job.stdout.readline()
        job.stdout.close()
        assert b"Error" not in job.stderr.read()
    assert job.returncode == 0


@pytest.mark.parametrize(
    ("command", "unused"), [("solve", ["factory.grading.grader"]), ("grade", [])]
)
def test_one_puzzle_loads_nothing_heavy(command, unused):
    script = (
        "import sys; from factory.cli.app import app\n"
        f"app({[command, P]}, standalone_mode=False)\n"
        f"print(sys.modules.keys() & {['pandas', 'pyarrow', 'openpyxl', *unused]})"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert output.endswith("set()\n")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A file of several kinds, and its puzzles."""
    puzzles = [puzzles_of(kind)[0] for kind in KINDS]
    puzzles.insert(2, factory.Puzzle(P))
    path = tmp_path_factory.mktemp("mixed") / "mixed.txt"
    path.write_text("".join(f"{puzzle}\n" for puzzle in puzzles), encoding="utf-8")
    return path, puzzles


def test_a_file_of_mixed_kinds_is_answered_in_order_and_the_commands_agree(mixed):
    path, puzzles = mixed
    solved, graded, explained = (
        objects(run(command, path, "--format", "jsonl"))
        for command in ("solve", "grade", "explain")
    )
    assert [answers.puzzle_of(one) for one in solved] == puzzles
    for puzzle, solution, grade, steps in zip(puzzles, solved, graded, explained, strict=True):
        digits = [{solution["solution"][cell] for cell in house.cells} for house in puzzle.houses]
        assert digits == [{*puzzle.variant.symbols}] * len(digits)
        assert grade.items() >= solution.items()
        assert steps["path"] == [step.as_json() for step in factory.explain(puzzle)]
        assert all(steps[key] == grade[key] for key in ("id", "rating", "level", "variant"))


@pytest.mark.parametrize("form", ["text", "csv", "jsonl"])
@pytest.mark.parametrize("command", ["solve", "grade"])
def test_output_of_every_kind_reads_back(mixed, tmp_path, command, form):
    path, puzzles = mixed
    for source, expected in [(path, puzzles), *((puzzle, [puzzle]) for puzzle in puzzles)]:
        (tmp_path / "out").write_text(run(command, source, "--format", form).stdout, "utf-8")
        assert [record.puzzle for record in read_records(tmp_path / "out")] == expected


def test_flags_give_the_kind_of_records_that_name_none():
    clues = puzzles_of("6 x")[0].clues
    assert objects(run("solve", clues, "--format", "jsonl"))[0]["status"] == "multiple"
    (answer,) = objects(run("solve", clues, "--size", 6, "--variant", "x", "--format", "jsonl"))
    assert (answer["status"], answer["size"], answer["variant"]) == ("unique", 6, "x")


def test_csv_has_the_datasets_columns_in_their_order():
    header = run("grade", P, "--format", "csv").stdout.splitlines()[0].split(",")
    rest = [name for name in PUZZLE_COLUMNS if name != "puzzle"]
    assert header == ["line", "puzzle", "status", *rest, "reason", "source"]
