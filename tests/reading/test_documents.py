"""JSON, ipuz and XML."""

import json

import pytest

from factory.errors import FactoryError
from tests.reading.written import SOLUTION, P, Q, R, grid, numbers, rows, zeros

S, T = SOLUTION[P], SOLUTION[Q]
IPUZ = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1"]}
BOARDS = {
    "text": lambda puzzle: puzzle,
    "zeros": zeros,
    "strings": rows,
    "empty strings": lambda puzzle: rows(puzzle, ""),
    "integers": numbers,
    "nulls": lambda puzzle: numbers(puzzle, None),
    "floats": lambda puzzle: [[float(cell) for cell in row] for row in numbers(puzzle)],
    "flat": lambda puzzle: [cell for row in numbers(puzzle) for cell in row],
    "rows": grid,
    "lines": lambda puzzle: "\n".join(grid(puzzle)),
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("style", BOARDS)
def test_boards_alone_in_lists_and_in_objects(read, style, indent):
    first, second, solution = (BOARDS[style](cells) for cells in (P, Q, S))
    item = {"id": 1, "solution": solution, "value": first, "times": [3, 4, 5]}
    if not isinstance(first, str):
        assert read(json.dumps(first, indent=indent)) == [P]
    for document in (
        [first, second],
        [item, {"puzzle": second, "board": first}],
        {"name": "Set 123456789 of 2024", "newboard": {"grids": [item, {"value": second}]}},
        {"easy": first, "hard": second},
        {"puzzle": {"0": first, "1": second}, "solution": {"0": solution}},
    ):
        assert read(json.dumps(document, indent=indent)) == [P, Q]


@pytest.mark.parametrize("style", BOARDS)
def test_json_lines(read, style):
    boards = [BOARDS[style](puzzle) for puzzle in (P, Q)]
    assert read([json.dumps({"Quiz": board}) for board in boards]) == [P, Q]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('{"puzzle": "..9', "not valid JSON"),
        ('{"id": 2}', "no puzzle in this object"),
        (json.dumps({"puzzle": None, "solution": S}), "nothing in place of a puzzle"),
        (json.dumps({"puzzle": "123", "solution": S}), "3 cells"),
        (json.dumps({"puzzle": R[:80]}), "80 cells"),
        (json.dumps({"puzzle": 7e80}), "a number that a spreadsheet has rounded"),
        (json.dumps({"solution": SOLUTION[R]}), "a solution, with no puzzle"),
        (json.dumps({"puzzle": numbers(R)[:8]}), "8 rows of 9 cells"),
        (json.dumps({"puzzle": [[1, 0, 0, 4]] * 4}), "1 twice in column 1"),
        (json.dumps({"puzzle": [[16, 0] * 8] * 16}), "G twice in row 1"),
        (json.dumps({"puzzle": [[1] * 8, *numbers(R)[1:]]}), "row 1 has 8 cells, not 9"),
        (json.dumps({"puzzle": [[10] * 9, *numbers(R)[1:]]}), "'10' at r1c1"),
        (json.dumps({"puzzle": [[True] * 9, *numbers(R)[1:]]}), "'True' at r1c1"),
    ],
)
@pytest.mark.parametrize("at", [0, 1])
def test_a_bad_json_line_stands_alone(read, line, fault, at):
    lines = [json.dumps({"puzzle": puzzle}) for puzzle in (P, Q)]
    lines.insert(at, line)
    found = read(lines)
    assert found.pop(at).startswith(f"{at + 1}: {fault}")
    assert found == [P, Q]


@pytest.mark.parametrize("bad", [R[:80], "oops", "", "12345", None])
@pytest.mark.parametrize("at", [0, 1])
def test_a_bad_item_is_named(read, bad, at):
    items = [P, Q]
    items.insert(at, bad)
    for document in (items, {"puzzles": items}):
        found = read(json.dumps(document))
        assert found.pop(at).startswith(f"1: item {at + 1}: ")
        assert found == [P, Q]


def test_a_long_list_is_read_in_pieces_with_true_lines(read):
    found = read(json.dumps([*[numbers(P), numbers(Q)] * 500, R[:80]], indent=0))
    assert found == [*[P, Q] * 500, "101002: item 1001: 80 cells, where a puzzle has 81"]


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{json.dumps({'board': numbers(P)}, indent=1)}\n```",
        f"// today's\n{json.dumps(numbers(P), indent=1)}",
        json.dumps(numbers(P), indent=1).replace("]\n]", "],\n]"),
        f'{{"puzzle": "{P}",}}',
        f"ipuz({json.dumps(IPUZ | {'puzzle': numbers(P)})})",
        json.dumps(IPUZ | {"puzzle": rows(P, "#"), "empty": "#", "solution": numbers(S)}),
        json.dumps(IPUZ | {"puzzle": [[{"cell": cell} for cell in row] for row in numbers(P)]}),
    ],
)
def test_wrapped_documents_and_ipuz(read, text):
    assert read(text) == [P]


def test_broken_json_names_its_line(read):
    with pytest.raises(FactoryError, match="input, line 3: not valid JSON"):
        read(f'[\n{{"puzzle": "{P}"}},\n{{"puzzle" "{Q}"}}\n]')


def test_opensudoku_reads_games_only(read):
    lines = [
        '\n<?xml version="1.0" encoding="UTF-16"?>',
        f"<opensudoku version='2'><description>{zeros(R)}</description>",
        f'<!-- <game data="{zeros(R)}"/> --><folder name="é">',
        f'<game state="1" data="{zeros(P)}"/>',
        '<game data="123"/>',
        f"<game data='{zeros(Q)}'></game></folder></opensudoku>",
    ]
    assert read(lines) == [P, "6: item 2: 3 cells, where a puzzle has 81", Q]


def test_other_xml(read):
    assert read(f'<set><a solution="{S}" givens="{P}"/><b>{Q}</b><c>{T}</c></set>') == [P, Q]


def test_xml_with_an_element_for_each_row(read):
    assert read(f"<s>{''.join(f'<row>{row}</row>' for row in grid(P))}</s>") == [P]


def test_short_numbers_in_a_document_are_no_boards(read):
    assert read(json.dumps({"id": "123456789", "at": "12:30:45", "cells": P})) == [P]


def test_xml_entities_are_not_expanded(read):
    with pytest.raises(FactoryError, match="entities are not expanded"):
        read(f'<!DOCTYPE a [<!ENTITY p "{zeros(P)}">]><opensudoku><game data="&p;"/></opensudoku>')
