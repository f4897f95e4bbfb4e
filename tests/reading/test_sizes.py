"""Every size, in every way of writing, and how a file's size and rules are settled."""

import json
import string

import pandas as pd
import pytest

from factory.errors import FactoryError
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import Variant
from factory.reading.reader import read_puzzles
from factory.reading.record import parse_puzzle
from tests.reading.kinds import (
    CAGES,
    DIAGONAL,
    GRIDS,
    JIGSAW,
    KILLER,
    SAMURAI,
    WINDOKU,
    puzzle_of,
    rows_of,
    solution_of,
)
from tests.reading.test_tables import parquet, workbook
from tests.reading.written import P, Q, grid

NUMBERS = range(1, 26)
FOUR, SIX, SIXTEEN = (puzzle_of(Variant.of(size)) for size in (4, 6, 16))
MIXED = [Puzzle(P), SIX, DIAGONAL, JIGSAW, WINDOKU, KILLER, SIXTEEN, puzzle_of(SAMURAI)]


def joined(separator, **style):
    def write(clues, kind):
        return [separator.join(map(str, row)) for row in rows_of(clues, kind, **style)]

    return write


def framed(clues, kind, blank="."):
    height, width = kind.box_shape
    lines = []
    for at, row in enumerate(rows_of(clues, kind, blank, symbols=NUMBERS)):
        boxes = [row[start : start + width] for start in range(0, kind.side, width)]
        line = f"| {' | '.join(' '.join(f'{cell:>2}' for cell in box) for box in boxes)} |"
        lines += [line] if at % height else ["+" + "-" * (len(line) - 2) + "+", line]
    return [*lines, lines[0]]


def html(clues, kind):
    rows = rows_of(clues, kind, "&nbsp;", symbols=NUMBERS)
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return ["<table>", *(f"<tr>{row}</tr>" for row in cells), "</table>"]


WAYS = {
    "a line": lambda clues, kind: [clues],
    "a line with zeros": lambda clues, kind: [f"7,{clues.replace('.', '0').lower()},easy"],
    "a whole square on a line": lambda clues, kind: ["".join(joined("", gap=".")(clues, kind))],
    "numbers on a line": lambda clues, kind: [
        ",".join(joined(",", blank=0, gap=0, symbols=NUMBERS)(clues, kind))
    ],
    "rows": joined(""),
    "spaced rows": joined(" ", blank="0"),
    "numbers": joined(" ", symbols=NUMBERS, gap="."),
    "empty fields": joined(";", blank="", gap="", symbols=NUMBERS),
    "framed": framed,
    "framed with spaces": lambda clues, kind: framed(clues, kind, " "),
    "html": html,
}


@pytest.mark.parametrize("kind", GRIDS, ids=str)
@pytest.mark.parametrize("way", WAYS)
def test_every_size_in_text(read, way, kind):
    puzzles = [puzzle_of(kind, seed) for seed in (1, 2)]
    boards = [puzzles[0].clues, solution_of(kind, 1), puzzles[1].clues]
    lines = [line for clues in boards for line in ["Next one", *WAYS[way](clues, kind)]]
    assert read(lines) == list(map(str, puzzles))
    assert read(lines, size=kind.size, variant=kind.name) == list(map(str, puzzles))


@pytest.mark.parametrize("kind", GRIDS, ids=str)
def test_every_size_as_a_value(read, kind):
    puzzle = puzzle_of(kind)
    numbers = rows_of(puzzle.clues, kind, 0, None, NUMBERS)
    flat = [cell for row in numbers for cell in row]
    for value in (puzzle.clues, numbers, flat, joined("")(puzzle.clues, kind)):
        assert parse_puzzle(value) == puzzle
        assert read(json.dumps([value, value])) == [str(puzzle)] * 2
        assert read(json.dumps({"day": 1, "cells": value})) == [str(puzzle)]
    assert read(json.dumps(numbers, indent=1)) == [str(puzzle)]


def test_sizes_in_a_workbook(read):
    for kind in (Variant.of(8), SAMURAI):
        puzzle = puzzle_of(kind)
        assert read(workbook(rows_of(puzzle.clues, kind, None, None, NUMBERS))) == [str(puzzle)]


def test_sixteen_lines_of_sixteen(read):
    small = [puzzle_of(FOUR.variant, seed) for seed in range(16)]
    assert read([puzzle.clues for puzzle in small]) == list(map(str, small))
    assert read(json.dumps([puzzle.clues for puzzle in small])) == list(map(str, small))


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("symbols", [string.hexdigits[:16], string.ascii_uppercase, range(16)])
def test_other_symbols_at_16x16(read, symbols, separator):
    write = joined(separator or " " * isinstance(symbols, range), symbols=symbols)
    lines = [
        *write(SIXTEEN.clues, SIXTEEN.variant),
        "",
        *write(solution_of(SIXTEEN.variant), SIXTEEN.variant),
    ]
    assert read(lines) == [str(SIXTEEN)]


def test_two_dashes_are_one_blank_among_numbers_of_two_digits(read):
    write = joined(" ", blank="--", symbols=[f"{number:02}" for number in NUMBERS])
    assert read(write(SIXTEEN.clues, SIXTEEN.variant)) == [str(SIXTEEN)]


@pytest.mark.parametrize("separator", ["", " "])
def test_a_samurai_with_its_gaps_blacked_out(read, separator):
    samurai = puzzle_of(SAMURAI)
    assert read(joined(separator, gap="#")(samurai.clues, SAMURAI)) == [str(samurai)]


@pytest.mark.parametrize("base", [0, 1])
def test_regions_as_lists_of_rows_and_columns(read, base):
    regions = [
        [[at // 4 + base, at % 4 + base] for at, it in enumerate(JIGSAW.regions) if it == label]
        for label in "4321"
    ]
    assert read(json.dumps({"puzzle": JIGSAW.clues, "regions": regions})) == [str(JIGSAW)]


def test_a_zero_that_is_neither_blank_nor_symbol_is_named(read):
    (fault,) = read([SIXTEEN.clues.replace(".", "0", 1)])
    assert fault.startswith("1: both 0 and G among other blanks")


def table():
    rows = [{"puzzle": puzzle.clues, **puzzle.kind_columns()} for puzzle in MIXED]
    return pd.DataFrame(rows)


@pytest.mark.parametrize(
    "write",
    [
        lambda: list(map(str, MIXED)),
        lambda: table().to_csv(),
        lambda: table().rename(columns=str.upper).to_csv(sep=";", index=False),
        lambda: table().to_json(orient="records"),
        lambda: table().to_json(orient="records", lines=True),
        lambda: table().to_xml(parser="etree"),
        lambda: table().to_html(na_rep=""),
        lambda: parquet(**table()),
        lambda: workbook([list(table()), *table().fillna("").to_numpy().tolist()]),
    ],
)
def test_records_name_their_kinds(read, write):
    assert read(write()) == list(map(str, MIXED))


def test_what_a_record_says_outweighs_the_flags(read):
    assert read(table().to_csv(), size=6, variant="x") == list(map(str, MIXED))
    assert read([DIAGONAL.clues], variant="X") == [str(DIAGONAL)]
    assert read(["cells,variant", f"{DIAGONAL.clues},x"]) == [str(DIAGONAL)]
    assert read(json.dumps({"variant": "diagonal", "puzzles": [DIAGONAL.clues]})) == [str(DIAGONAL)]


def test_a_caption_speaks_until_the_next_title(read):
    rows = joined(" ")
    lines = ["size=4 variant=killer", f"cages={CAGES[:23]}", CAGES[24:]]
    lines += [*rows(KILLER.clues, KILLER.variant), "Answer", "1234", "3412", "2143", "4321"]
    lines += ["Puzzle 2", *grid(P), "# size=100 variant=b", Q]
    assert read(lines) == [str(KILLER), P, Q]


@pytest.mark.parametrize(
    "cages",
    [
        CAGES.split(),
        [{"sum": cage.total, "cells": cage.cells} for cage in KILLER.layout.cages],
        [[cage.total, [divmod(at, 4) for at in cage.cells]] for cage in KILLER.layout.cages],
    ],
)
def test_a_killer_needs_only_its_cages(read, cages):
    assert read(json.dumps({"cages": cages})) == [str(KILLER)]
    assert read(["id;cages", f"1;{CAGES}"]) == read([f"{KILLER.clues} {CAGES}"]) == [str(KILLER)]
    assert read(["puzzle,cages", f",{CAGES}", f"0,{CAGES}"]) == [str(KILLER)] * 2


def test_a_hash_or_a_date_in_a_classic_file_is_no_puzzle(read):
    small = "1200000040000002"
    assert read(["id,puzzle", f"{small},{P}", f"{'ab12' * 16},{Q}"]) == [P, Q]
    assert read([json.dumps({"id": small, "cells": P})]) == [P]
    fault, puzzle = read([small, "Next", P])
    assert puzzle == P and "where 9x9 is expected; give --size 4" in fault


def test_sizes_may_differ_in_a_document_but_are_not_guessed_in_a_text(read):
    lines = [FOUR.clues, SIX.clues]
    assert read(json.dumps(lines)) == [str(FOUR), str(SIX)]
    assert ["give --size" in fault for fault in read(lines)] == [True, True]
    for content in (lines, json.dumps(lines)):
        fault, puzzle = read(content, size=6)
        assert "where 6x6 is expected" in fault and puzzle == str(SIX)


@pytest.mark.parametrize(
    ("record", "fault"),
    [
        ({"puzzle": "7" + SIX.clues[1:]}, "'7' at r1c1 is too large for 6x6"),
        ({"puzzle": SIX.clues[1:], "size": 6}, "35 cells, where a puzzle of 6x6 has 36"),
        ({"puzzle": SIX.clues, "variant": "windoku"}, "windoku has no size 6"),
        ({"puzzle": P, "variant": "zipper"}, "unknown variant 'zipper'"),
        ({"puzzle": P, "variant": "thermo"}, "the rule thermo needs its constraints"),
        ({"puzzle": P, "variant": "jigsaw"}, "a jigsaw puzzle needs its regions"),
        ({"puzzle": "." * 16, "regions": "1111122233334444"}, "r1c1 has 5 cells, not 4"),
        ({"puzzle": "." * 16, "regions": "1221122133334444"}, "r1c1 is in pieces"),
        ({"puzzle": "." * 16, "cages": f"9{CAGES[1:]}"}, "cage 9=r1c1+r1c2 has an impossible sum"),
        ({"puzzle": "4" + "." * 15, "cages": CAGES}, "cage 3=r1c1+r1c2 cannot make its sum"),
        ({"puzzle": "1" + "." * 14 + "1", "variant": "x"}, "1 twice in diagonal 2: r1c1 and r4c4"),
        ({"puzzle": ".1..1" + "." * 11, "regions": JIGSAW.regions}, "1 twice in region 1"),
    ],
)
def test_a_bad_record_names_its_cause(read, record, fault):
    for content in (json.dumps(record), pd.DataFrame([record]).to_csv(index=False)):
        (found,) = read(content)
        assert fault in found


def test_a_number_too_large_in_a_grid_is_placed(read):
    rows = rows_of(SIXTEEN.clues, SIXTEEN.variant, symbols=NUMBERS)
    rows[2][4] = 17
    (fault,) = read([" ".join(map(str, row)) for row in rows])
    assert fault == "1: row 3 (line 3) has '17', which is too large for 16x16, in cell 5 (r3c5)"


def test_a_kind_that_does_not_exist_is_refused_at_the_call():
    with pytest.raises(FactoryError, match="windoku has no size 6"):
        read_puzzles([P], size=6, variant="windoku")


def test_only_a_classic_puzzle_is_a_string():
    for source in (MIXED, table(), map(str, MIXED)):
        assert read_puzzles(source) == [P, *MIXED[1:]]
    assert [read_puzzles(str(puzzle))[0] for puzzle in MIXED] == [P, *MIXED[1:]]
    assert read_puzzles(FOUR.clues) + read_puzzles(SIXTEEN.clues) == [FOUR, SIXTEEN]
    assert parse_puzzle(table().iloc[3]) == JIGSAW
