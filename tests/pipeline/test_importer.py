import shutil

import pytest

from factory.dataset.reader import Dataset, load
from factory.errors import FactoryError
from factory.pipeline import importer
from factory.pipeline.generate import generate
from factory.pipeline.verify import verify
from factory.puzzle.puzzle import Puzzle
from factory.reading.record import Record
from tests.dataset.tampering import rows_of

pytestmark = pytest.mark.usefixtures("inline")

RELABEL = str.maketrans("123456789", "234567891")


@pytest.fixture
def puzzles(dataset):
    return load(dataset)["puzzle"].tolist()


def bring(folder, lines, name="brought.txt"):
    """The tally, and the line and cause of each record that was dropped."""
    source, dropped = folder.with_name(name), []
    source.write_text("\n".join(lines), encoding="utf-8")
    tally = importer.add_puzzles(
        [str(source)],
        folder,
        workers=2,
        on_unsound=lambda record, cause: dropped.append((record.line, cause)),
        on_repeat=lambda record: dropped.append((record.line, "repeat")),
    )
    return tally, dropped


def test_imported_rows_are_graded_as_made_ones_are(dataset, puzzles, tmp_path):
    tally, dropped = bring(tmp_path / "out", puzzles)
    assert (tally.added, tally.rows, dropped) == (240, 240, [])
    own = ["symmetry", "order", "batch"]
    assert load(tmp_path / "out").drop(columns=own).equals(load(dataset).drop(columns=own))
    assert Dataset(tmp_path / "out").orders == {"brought.txt": None}
    assert verify(tmp_path / "out").faults == 0


def test_each_dropped_record_is_reported_in_order(puzzles, tmp_path):
    first, second = puzzles[:2]
    no_solution = "12345678." + "." * 8 + "9" + "." * 63
    several = "1" + "." * 80
    lines = [first, first, several, second[:80], first.translate(RELABEL), no_solution, second]
    tally, dropped = bring(tmp_path / "out", lines)
    assert (tally.added, tally.unsound, tally.repeated) == (2, 3, 2)
    words = ["repeat", "several solutions", "80 cells", "repeat", "no solution"]
    assert [line for line, _ in dropped] == [2, 3, 4, 5, 6]
    assert all(word in cause for word, (_, cause) in zip(words, dropped, strict=True))
    assert load(tmp_path / "out")["puzzle"].tolist() == [first, second]


def test_what_a_dataset_holds_is_not_added_again(dataset, puzzles, tmp_path):
    folder = shutil.copytree(dataset, tmp_path / "out")
    tally, _ = bring(folder, [*puzzles[:9], puzzles[9].translate(RELABEL)])
    assert (tally.added, tally.repeated, tally.rows) == (0, 10, 240)


def test_a_second_import_and_a_run_can_follow(puzzles, tmp_path):
    folder = tmp_path / "out"
    bring(folder, puzzles[:3], "one.txt")
    generate(out=folder, count=2, seed=8)
    bring(folder, puzzles[:5], "two.txt")
    assert load(folder)["order"].tolist() == ["one.txt"] * 3 + ["two.txt"] * 2 + ["any"] * 2
    assert generate(out=folder, count=2).seed == 8


def test_an_unusable_file_changes_nothing(puzzles, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7")
    for bad in ("scan.pdf", "absent.txt"):
        sources = [puzzles[0], str(tmp_path / bad)]
        with pytest.raises(FactoryError, match=bad):
            importer.add_puzzles(
                sources, tmp_path / "out", workers=1, on_unsound=print, on_repeat=print
            )
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("trouble", [FactoryError("it breaks off"), KeyboardInterrupt()])
def test_an_import_that_is_cut_short_goes_on(puzzles, tmp_path, monkeypatch, trouble):
    def read_some(source, size, variant):
        for line, puzzle in enumerate(puzzles[:150], 1):
            yield Record(source, line, Puzzle(puzzle), None)
        raise trouble

    with monkeypatch.context() as patch:
        patch.setattr(importer, "read_records", read_some)
        if isinstance(trouble, FactoryError):
            with pytest.raises(FactoryError, match="the 150 puzzles before that were added"):
                bring(tmp_path / "cut", puzzles)
        else:
            assert bring(tmp_path / "cut", puzzles)[0].interrupted
    assert bring(tmp_path / "cut", puzzles)[0].rows == 240
    bring(tmp_path / "whole", puzzles)
    assert rows_of(tmp_path / "cut") == rows_of(tmp_path / "whole")
