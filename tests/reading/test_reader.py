"""Sources, encodings, limits, and bytes of any kind."""

import gzip
import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.reading import limits
from factory.reading.board import Board
from factory.reading.clashes import find_clash
from factory.reading.reader import read_puzzles, read_records
from factory.reading.record import Record, parse_puzzle, to_records
from tests.reading.test_tables import parquet, workbook
from tests.reading.written import P, Q, grid, numbers, rows, zeros

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())]
SAMPLES += [workbook(numbers(P)), parquet(puzzle=[P])]
FULL_WIDTH = str.maketrans("0123456789", "".join(map(chr, range(0xFF10, 0xFF1A))))
SEEDED = settings(
    derandomize=True, deadline=None, max_examples=400, suppress_health_check=list(HealthCheck)
)


@pytest.mark.parametrize(
    "argument",
    [P, zeros(P), "\n".join(grid(P)), json.dumps(rows(P)), f"https://example.org/?bd={zeros(P)}"],
)
def test_a_puzzle_in_place_of_a_file(argument):
    assert list(read_records(argument)) == [Record("argument", 1, Puzzle(P), None)]


@pytest.mark.parametrize("name", ["missing.txt", "2024-03-09_12-00-00.txt", "../../../../../../a"])
def test_a_missing_file_is_refused_at_once(name):
    with pytest.raises(FactoryError, match="no such file"):
        read_records(name)


def test_a_terminal_is_read_to_its_first_end(monkeypatch, caplog):
    class Keyboard(io.BytesIO):
        def isatty(self):
            return True

        def read(self, size=-1):
            assert self.tell() == 0, "this read would wait for a second Ctrl-D"
            return super().read(size)

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Keyboard(f"{P}\n".encode())))
    with caplog.at_level("INFO", "factory"):
        assert read_puzzles("-") == [P]
    assert "Type or paste puzzles" in caplog.text


def test_a_path_may_start_at_home(monkeypatch, tmp_path):
    (tmp_path / "mine.txt").write_text(P, encoding="utf-8")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert read_puzzles("~/mine.txt") == [P]


def test_a_data_frame_is_a_puzzle():
    assert parse_puzzle(pd.DataFrame(numbers(P, None))) == Puzzle(P)


def test_read_puzzles_names_the_first_bad_record(tmp_path):
    path = tmp_path / "two.txt"
    path.write_text(f"{P}\n{Q[:80]}\n", encoding="utf-8")
    with pytest.raises(FactoryError, match=r"two\.txt, line 2: 80 cells"):
        read_puzzles(path)


@pytest.mark.parametrize(
    "puzzle",
    [P, f" {zeros(P)}\n", rows(P), numbers(P, None), np.array(numbers(P)), "\n".join(grid(P))],
)
def test_parse_puzzle(puzzle):
    assert parse_puzzle(puzzle) == Puzzle(P)


@pytest.mark.parametrize("puzzle", ["", P[:80], f"{P}\n{Q}", None, 7, [], numbers(P)[:8], {}, b""])
def test_parse_puzzle_refuses_what_is_not_one(puzzle):
    with pytest.raises(FactoryError, match="not a puzzle: "):
        parse_puzzle(puzzle)


def test_the_quick_test_for_clashes_agrees_with_the_plain_one():
    changed = [P[:cell] + digit + P[cell + 1 :] for cell in range(81) for digit in "123456789"]
    records = to_records("", [Board(1, puzzle) for puzzle in changed])
    assert [record.reason for record in records] == [find_clash(Puzzle(it)) for it in changed]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp932", "gbk", "euc-kr"])
def test_full_width_digits(read, encoding):
    assert read(zeros(P).translate(FULL_WIDTH).encode(encoding)) == [P]


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "cp932"])
def test_a_code_page_in_comments(read, encoding):
    assert read(f"# Café Судоку 表\n{P} é表\n{Q}".encode(encoding, "ignore")) == [P, Q]


def packed_workbook():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20_000_000)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "no puzzle found"),
        (lambda: "puzzle,solution\n", "no puzzle found"),
        (lambda: b"%PDF-1.7", "a PDF"),
        (lambda: bytes(range(256)), "not text"),
        (lambda: gzip.compress(P.encode())[:-9], "a damaged gzip file"),
        (lambda: "\n" + "1" * (limits.LINE_CHARACTERS + 1), "line 2: longer than the limit"),
        (lambda: "[" * 100_000, "nested more than 32 deep"),
        (lambda: '{"a":' * 40 + "1" + "}" * 40, "nested more than 32 deep"),
        (lambda: '{"seed": ' + "7" * 5000 + "}", "line 1: a number past the limit of 2,000 digits"),
        (lambda: "<a>" * 40, "nested more than 32 deep"),
        (lambda: "<a b='" + "1" * 2_000_000, "longer than the limit"),
        (lambda: gzip.compress(b"\n" * 20_000_000), "more than 500 times its size"),
        (packed_workbook, "more than 500 times its size"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(FactoryError, match=f"input.*{cause}"):
        read(content())


def test_a_json_value_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "VALUE_CHARACTERS", 100_000)
    assert len(read(json.dumps([P] * 5000))) == 5000
    with pytest.raises(FactoryError, match="one value runs past the limit"):
        read(json.dumps({"puzzles": [P] * 5000}))


def test_records_before_a_break_are_still_given(tmp_path):
    path = tmp_path / "broken.txt"
    path.write_text(f"{P}\n{'1' * 2_000_000}", encoding="utf-8")
    records = read_records(path)
    assert next(records).puzzle.clues == P
    with pytest.raises(FactoryError):
        next(records)


PIECES = [*'0123456789.-*x|+,;\t\n "[]{}:#<>=eE', "\n\n", "null", "puzzle", "\0", "٣", "²", P]


@st.composite
def damaged_files(draw):
    data = bytearray(SAMPLES[draw(st.integers(0, len(SAMPLES) - 1))])
    patches = st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3)
    for _ in range(draw(st.integers(1, 6))):
        at, patch = draw(st.integers(0, len(data))), draw(patches)
        data[at : at + draw(st.sampled_from([0, len(patch), 20]))] = patch
    return bytes(data)


JSON = st.recursive(
    st.sampled_from([None, True, 0, 5, 1e80, float("nan"), "", ".", "\ud800", P, P[:9], [5] * 9]),
    lambda values: (
        st.lists(values, max_size=10)
        | st.dictionaries(st.sampled_from(["puzzle", "solution", "kind", "a"]), values)
    ),
    max_leaves=16,
)


@SEEDED
@given(
    st.binary()
    | damaged_files()
    | st.lists(st.sampled_from(PIECES), max_size=200).map("".join)
    | JSON.map(json.dumps)
)
def test_no_bytes_crash_the_reader(read, content):
    with suppress(FactoryError):
        for found in read(content):
            assert ": " in found or not find_clash(parse_puzzle(found))
