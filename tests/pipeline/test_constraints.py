"""The column `constraints` through `generate`, `import` and `verify`."""

import re
import shutil

import pytest

from factory.dataset.reader import load
from factory.pipeline.generate import generate
from factory.pipeline.importer import import_puzzles
from factory.pipeline.verify import verify
from factory.puzzle.rules import type_of
from tests.dataset.tampering import files_of, rewrite, rows_of

pytestmark = pytest.mark.usefixtures("inline")


@pytest.fixture(scope="module")
def thermos(tmp_path_factory):
    """Puzzles that differ in nothing but their constraints."""
    order = {"size": 4, "variant": "thermo", "clues": 0, "count": 6, "seed": 1}
    return generate(order, out=tmp_path_factory.mktemp("thermos"), workers=1).folder


def test_import_tells_puzzles_apart_by_their_constraints(thermos, tmp_path):
    made = load(thermos)
    assert (made["puzzle"].nunique(), made["constraints"].nunique()) == (1, 6)
    assert import_puzzles(made[:2], tmp_path).added == 2
    tally = import_puzzles(thermos, tmp_path)
    assert (tally.added, tally.repeated) == (4, 2)
    own = ["symmetry", "order", "batch"]
    assert load(tmp_path).drop(columns=own).equals(made.drop(columns=own))
    assert verify(tmp_path).faults == 0


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        (None, "malformed|several"),
        ("thermo r1c1 r3c3", "malformed"),
        ("thermo r1c1 r1c2", "several"),
    ],
)
def test_wrong_constraints_are_found(thermos, tmp_path, constraints, message):
    (path,) = files_of(shutil.copytree(thermos, tmp_path / "copy"))
    first, *others = rows_of(path)
    rewrite(path, [first | {"constraints": constraints}, *others])
    (fault,) = verify(path.parent).named
    assert re.search(f": row 1: .*({message})", fault)


def test_solutions_are_held_against_the_plain_rule(thermos, monkeypatch):
    assert verify(thermos).faults == 0
    monkeypatch.setattr(type(type_of("thermo")), "holds", lambda *arguments: False)
    assert "row 1: the solution breaks thermo r" in verify(thermos).named[0]
