"""`check`, as a setter runs it."""

import json

import pytest

import factory
from factory.engine import solving
from tests.cli.test_answers import objects, run

SOUND = "..95....1.8.....2...349.56...2.7......8...1......4.3...34.652...1.....7.5....26.."
LOOSE, CLASHING = SOUND[:-4] + "....", "9" + SOUND[1:]
THERMO = {"puzzle": "4" + "." * 15, "constraints": "thermo r1c1 r1c2; even r4c4"}


def test_each_status_has_its_own_keys():
    result = run("check", SOUND, LOOSE, CLASHING, SOUND[:-1], "--format", "jsonl")
    one, several, none, broken = objects(result)
    assert result.exit_code == 1
    assert (one["status"], one["spare"]) == ("unique", ["r3c3", "r5c3", "r7c5", "r9c7"])
    assert (several["status"], several["candidates"]["r1c3"]) == ("multiple", [9])
    assert several["add"] == factory.check(LOOSE).add != []
    assert (none["status"], none["conflict"]) == ("unsolvable", ["r1c1", "r1c3"])
    assert broken["status"] == "invalid"
    keys = {"spare", "add", "conflict"}
    assert [len(keys & it.keys()) for it in (one, several, none, broken)] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("puzzle", "status", "words"),
    [
        (SOUND, 0, "together:\n  r3c3=3 r5c3=8 r7c5=6 r9c7=6\n"),
        (LOOSE, 1, "To leave one solution, add r"),
        (json.dumps(THERMO), 1, "the rest can:\n  r1c1=4\n  thermo r1c1 r1c2\n"),
    ],
)
def test_in_words_and_as_a_picture(puzzle, status, words, tmp_path):
    result = run("check", "-", "--out", tmp_path / "check.svg", input=puzzle)
    assert (result.exit_code, words in result.stdout) == (status, True)
    assert (tmp_path / "check.svg").read_text("utf-8").startswith("<svg")


@pytest.mark.parametrize("command", ["solve", "grade", "explain", "hint", "check"])
def test_records_carry_their_constraints(command):
    puzzle = THERMO | {"puzzle": "12.4.4.2214.4.2.", "constraints": "thermo r1c1 r1c2 r1c3"}
    (answer,) = objects(run(command, "-", "--format", "jsonl", input=json.dumps(puzzle)))
    assert (answer["status"], answer["constraints"]) == ("unique", puzzle["constraints"])
    assert "######" in run(command, "-", input=json.dumps(puzzle)).stdout  # the thermometer


@pytest.mark.parametrize("command", ["solve", "grade", "explain", "hint", "check"])
def test_a_search_past_its_budget_is_undecided_and_the_rest_go_on(command, monkeypatch):
    monkeypatch.setitem(solving._BUDGETS, "normal", 1)
    lines = f"{'.' * 81} variant=x\n{SOUND}\n"
    result = run(command, "-", "--format", "jsonl", input=lines)
    assert (result.exit_code, [it["status"] for it in objects(result)]) == (
        1,
        ["undecided", "unique"],
    )
    assert "line 1: undecided: " in run(command, "-", input=lines).stdout
    full = run(command, "-", "--format", "jsonl", "--effort", "full", input=lines)
    assert objects(full)[0]["status"] == "multiple"


@pytest.mark.parametrize("call", [factory.solve, factory.count_solutions, factory.check])
def test_in_python_it_is_an_error(call, monkeypatch):
    monkeypatch.setitem(solving._BUDGETS, "normal", 1)
    with pytest.raises(factory.FactoryError, match="undecided"):
        call(factory.Puzzle("." * 81, "x"))
