"""What commit 991816f gave, held through the public interface alone. These values never change."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import factory
from factory.grading import GRADER_VERSION

HERE = Path(__file__).parent
GRADES = ["rating", "level", "hardest", "techniques", "steps", "depth", "minutes"]
COLUMNS = ["id", "puzzle", "solution", "clues", "symmetry", "minimal", *GRADES, "order", "batch"]

BY_GRADER_VERSION = {
    1: {"grades": "e12283ffc8aa1605", "steps": "0fa0b432ab1ea5ed", "words": "782689adda8fe90a"}
}


def digest(values):
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def digest_of(frame, columns):
    return digest(frame[columns].to_json(orient="values"))


def run(*words):
    command = [sys.executable, "-m", "factory", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """3,000 minimal puzzles."""
    out = tmp_path_factory.mktemp("pinned") / "sample"
    return factory.load(
        factory.generate(out=out, count=3000, symmetry="none", seed=11, progress=False)
    )


@pytest.fixture
def format_1(tmp_path):
    """The orders of `orders.toml` with five rows each, and three imported rows."""
    return Path(shutil.copytree(HERE / "format-1", tmp_path / "format-1"))


def test_grades(sample):
    assert digest_of(sample, ["puzzle", *GRADES]) == BY_GRADER_VERSION[GRADER_VERSION]["grades"]


def test_steps(sample):
    paths = [factory.explain(puzzle) for puzzle in sample.puzzle]
    pinned = BY_GRADER_VERSION[GRADER_VERSION]
    assert (
        digest([[(s.technique, s.rating, s.effect) for s in path] for path in paths])
        == pinned["steps"]
    )
    assert digest([[step.text for step in path] for path in paths]) == pinned["words"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ({}, "51e5fd3b27ea805f"),
        ({"level": "easy"}, "d02e10cb23a9c9e1"),
        ({"level": "hard", "symmetry": "mirror"}, "4fe54b01dbdd3186"),
        ({"level": "extreme", "symmetry": "none"}, "902233b9e46b6c3e"),
        ({"clues": "28-30", "symmetry": "dihedral"}, "303d154cc2028d50"),
        ({"clues": "19-20", "symmetry": "none"}, "69c78937cf137f81"),
        ({"level": "medium", "clues": 23}, "8e5aa2c1f9ef663e"),
    ],
)
def test_seeded_rows(order, expected, tmp_path):
    report = factory.generate(out=tmp_path / "rows", count=30, seed=5, progress=False, **order)
    assert digest_of(factory.load(report), COLUMNS) == expected


def test_format_1_is_read_verified_and_printed_unchanged(format_1, tmp_path):
    before = contents(format_1)
    assert digest_of(factory.load(format_1), COLUMNS) == "7cb26bbe52bfce3b"
    assert "is sound: 28 puzzles" in run("verify", format_1)
    run("book", format_1, "--out", tmp_path / "book.pdf", "--count", 12)
    assert len(PdfReader(tmp_path / "book.pdf").pages) > 3
    listed = factory.read_puzzles(tmp_path / "book.puzzles.csv")
    assert digest(listed) == "e3cd2c8d4087ace7"
    assert contents(format_1) == before


def test_format_1_is_resumed(format_1):
    factory.generate(HERE / "orders.toml", out=format_1, count=12, progress=False)
    assert digest_of(factory.load(format_1), COLUMNS) == "87a6ae42fa2708fb"
    assert "is sound: 63 puzzles" in run("verify", format_1)
