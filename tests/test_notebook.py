"""DataFrames and lists go wherever a dataset does, and every command has its function."""

import json

import pandas as pd
import pytest

import factory
from factory import FactoryError, Puzzle
from factory.export import traces
from factory.pipeline import answers
from factory.puzzle.symmetry import has_symmetry, orbits

LOOSE = "." * 81


@pytest.fixture(scope="module")
def hard(dataset):
    return factory.load(dataset, level="hard")


def lines(path):
    return path.read_text("utf-8").splitlines()


def test_a_frame_exports_as_its_dataset_does(dataset, tmp_path):
    for source, name in [(dataset, "folder.csv"), (factory.load(dataset), "frame.csv")]:
        factory.export_puzzles(source, tmp_path / name, level="hard", sort="-minutes")
    assert lines(tmp_path / "frame.csv") == lines(tmp_path / "folder.csv")


@pytest.mark.parametrize(
    "form",
    [
        lambda frame: list(frame.puzzle),
        lambda frame: frame.puzzle,
        lambda frame: map(Puzzle, frame.puzzle),
        lambda frame: frame[["puzzle"]],
        factory.grade_all,
    ],
)
def test_bare_puzzles_are_graded(hard, tmp_path, form):
    factory.export_puzzles(form(hard[:5]), tmp_path / "out.parquet")
    columns = ["id", "puzzle", "solution", "rating", "minutes"]
    assert pd.read_parquet(tmp_path / "out.parquet")[columns].equals(hard[:5][columns])


def test_columns_that_no_longer_belong_to_their_puzzles_are_worked_out_again(hard, tmp_path):
    edited = hard[:5].assign(puzzle=[factory.disguise(it, seed=1) for it in hard.puzzle[:5]])
    factory.export_puzzles(edited, tmp_path / "out.parquet")
    written = pd.read_parquet(tmp_path / "out.parquet")
    assert list(written.solution) == list(map(factory.solve, edited.puzzle))


def test_exclude_takes_frames_puzzles_and_files_together(hard, tmp_path):
    factory.export_puzzles(hard[:2], tmp_path / "old.sdm")
    exclude = [tmp_path / "old.sdm", hard[2:4], factory.disguise(hard.puzzle[4])]
    for given, kept in [
        (exclude, hard[5:]),
        (hard[:9], hard[9:]),
        (hard.puzzle[0], hard[1:]),
        (hard.iloc[0], hard[1:]),
    ]:
        factory.export_puzzles(hard, tmp_path / "new.sdm", exclude=given)
        assert factory.read_puzzles(tmp_path / "new.sdm") == list(kept.puzzle)


def test_a_frame_and_a_list_are_summarised_as_their_dataset_is(dataset, hard):
    whole = factory.summarise(dataset, level="hard")
    for source in (hard, list(hard.puzzle)):
        assert factory.summarise(source)["mean_clues"] == whole["mean_clues"]
    assert "the DataFrame 2" in factory.summarise(hard, hard[:9], format="text")


def test_publications_from_a_list_print_no_puzzle_twice(hard, tmp_path):
    puzzles = [hard.puzzle[0], factory.disguise(hard.puzzle[0]), *hard.puzzle[1:3]]
    book = factory.make_book(puzzles, out=tmp_path / "book.pdf", count=3)
    factory.make_dailies(puzzles, tmp_path / "days", start="2027-01-04", days=3, format="json")
    factory.make_site(puzzles, out=tmp_path / "site", workers=1)
    for listing in (book.puzzle_list, *tmp_path.glob("*/*.csv")):
        assert sorted(pd.read_csv(listing).id) == sorted(hard.id[:3])
    with pytest.raises(FactoryError, match=r"the list has too few puzzles\n[^\n]*$"):
        factory.make_book(puzzles, out=tmp_path / "more.pdf", count=4)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda it: factory.export_puzzles([it.puzzle[0], LOOSE], "x.csv"), "puzzle 2: several"),
        (lambda it: factory.export_puzzles(it, "x.csv", unused=True), "no record"),
        (lambda it: factory.export_puzzles(it, "x.csv", order="soft"), "unknown order"),
        (lambda it: factory.make_book(it, out="x.pdf", top_up=True), "top_up"),
        (lambda it: factory.explain_all(it, out="x.csv"), r"\.parquet or \.jsonl"),
        (lambda it: factory.explain_all(it, language="xx"), "language"),
        (lambda it: factory.minimise(it.puzzle[0], symmetry="dihedral"), "do not have"),
    ],
)
def test_what_a_frame_cannot_do_is_refused(hard, tmp_path, monkeypatch, call, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FactoryError, match=cause):
        call(hard)
    assert not [*tmp_path.iterdir()]


def test_import_and_verify(hard, tmp_path, inline, caplog):
    tally = factory.import_puzzles([hard[:3], hard.puzzle[0], LOOSE], tmp_path / "data")
    assert (tally.added, tally.repeated, tally.unsound, tally.rows) == (3, 1, 1, 3)
    assert "dropped: the puzzle has several solutions" in caplog.text
    verdict = factory.verify(str(tmp_path / "data"))
    assert (verdict.rows, verdict.faults) == (3, 0)


@pytest.mark.parametrize("kind", [{}, {"size": 6, "variant": "x"}])
@pytest.mark.parametrize("symmetry", ["rotate180", "mirror"])
def test_minimise_keeps_a_symmetry(kind, symmetry):
    grid = Puzzle(factory.make(1, seed=1, **kind).solution[0], **kind)
    thin = factory.minimise(grid, seed=1, symmetry=symmetry)
    assert has_symmetry(thin.clues, symmetry, thin.variant) and factory.solve(thin) == grid.clues
    for orbit in orbits(symmetry, thin.variant):
        less = "".join("." if cell in orbit else clue for cell, clue in enumerate(thin.clues))
        assert less == thin.clues or factory.count_solutions(Puzzle(less, **kind)) == 2


def test_explain_all_has_a_row_for_each_step_of_explain(dataset, caplog):
    some = factory.load(dataset)[::30]
    frame = factory.explain_all([*some.puzzle[:2], LOOSE, *some.puzzle[2:]], language="de")
    assert "line 3: multiple" in caplog.text
    assert list(frame.id.unique()) == list(some.id)
    expected = [
        {"puzzle": puzzle, "step": number, **step.as_json()}
        for puzzle in some.puzzle
        for number, step in enumerate(factory.explain(puzzle, language="de"), 1)
    ]
    assert json.loads(frame.drop(columns="id").to_json(orient="records")) == expected


def test_traces_from_workers_stream_to_a_file_in_order(hard, tmp_path, monkeypatch):
    frame = factory.explain_all(hard, workers=1)
    assert factory.explain_all(hard, out=tmp_path / "steps.jsonl").steps == len(frame)
    assert [json.loads(line)["text"] for line in lines(tmp_path / "steps.jsonl")] == [*frame.text]
    monkeypatch.setattr(answers, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(traces, "_ROWS_IN_A_GROUP", 500)
    written = factory.explain_all(hard, out=tmp_path / "steps.parquet", workers=2)
    assert (written.puzzles, written.steps, written.unsound) == (len(hard), len(frame), 0)
    assert pd.read_parquet(tmp_path / "steps.parquet").to_json() == frame.to_json()


def test_no_steps_make_an_empty_table(tmp_path):
    factory.explain_all([LOOSE], out=tmp_path / "none.parquet")
    for frame in (pd.read_parquet(tmp_path / "none.parquet"), factory.explain_all([])):
        assert (len(frame), list(frame)) == (0, traces.SCHEMA.names)
