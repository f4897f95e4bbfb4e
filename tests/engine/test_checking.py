"""`check` equals brute force at 4x4, whatever the rules."""

import random
from collections import Counter
from itertools import combinations, permutations, product

import pytest

from factory import Puzzle, check, count_solutions
from factory.puzzle.variant import Variant

SQUARES = [
    "".join(map("".join, rows))
    for rows in product(permutations("1234"), repeat=3)
    if all(len({*column}) == 3 for column in zip(*rows, strict=True))
    for rows in [(*rows, [str(10 - sum(map(int, it))) for it in zip(*rows, strict=True)])]
]
NAMES = list(Variant.of(4).board().cell_named)
CAGES = (
    "3=r1c1+r1c2 7=r1c3+r1c4 9=r2c1+r2c2+r3c1 3=r2c3+r2c4 8=r3c2+r4c1+r4c2 10=r3c3+r3c4+r4c3+r4c4"
)
DOTS = "white r1c1 r1c2; white r1c2 r1c3; white r1c3 r1c4; white r2c1 r2c2; white r2c3 r2c4"
DOTS += "; black r1c2 r2c2; black r1c4 r2c4; white r2c1 r3c1; white r3c1 r3c2; white r3c3 r3c4"
DOTS += "; black r3c1 r4c1; black r3c3 r4c3; white r4c1 r4c2; white r4c2 r4c3; white r4c3 r4c4"
DOTS += "; white r2c4 r3c4"
MIXED = "thermo r1c1 r1c2 r1c3; arrow r2c2 r2c1 r1c1; even r4c4; v r1c2 r1c3; cage 6 r3c1 r4c1"
MIXED += "; renban r2c4 r3c4; sandwich 5 r4c1 r4c2 r4c3 r4c4; greater r2c1 r3c1"
KINDS = {
    "classic": {},
    "x": {"variant": "x"},
    "jigsaw": {"regions": "1112132233243444"},
    "anti-knight": {"variant": "anti-knight"},
    "killer": {"cages": CAGES},
    "mixed": {"constraints": MIXED},
    "kropki": {"variant": "kropki", "constraints": DOTS},
}


def random_puzzle(kind, chance):
    """Part of a grid that mostly meets the rules, with now and then a digit changed."""
    if kind == "mixed":
        whole = Puzzle("." * 16, constraints="; ".join(chance.sample(MIXED.split("; "), 3)))
    else:
        whole = Puzzle("." * 16, **KINDS[kind])
    grid = chance.choice(Truth(whole).solutions() or SQUARES)
    share = chance.choice([0.1, 0.3, 0.5])
    clues = (digit if chance.random() < 0.9 else chance.choice("1234") for digit in grid)
    kept = "".join(clue if chance.random() < share else "." for clue in clues)
    return Puzzle(kept, whole.variant, whole.layout)


class Truth:
    """For each grid with sound houses and neighbours, the named items that it breaks."""

    def __init__(self, puzzle):
        board, rules = puzzle.board, puzzle.variant.bans
        total = {rule: ban.unless for rule, ban in rules.items() if ban.unless}
        self.broken = {}
        for grid in SQUARES:
            if all(len({grid[cell] for cell in house.cells}) == 4 for house in puzzle.houses):
                breaches = puzzle.breaches(grid)
                if not any(it.kind in rules and it.kind not in total for it in breaches):
                    wrong = zip(NAMES, puzzle.clues, grid, strict=True)
                    names = {name for name, clue, digit in wrong if clue not in (".", digit)}
                    names |= {it.text(board) for it in breaches if it.kind not in total}
                    names |= {
                        rule
                        for rule, words in total.items()
                        if any(it.kind in (rule, *words) for it in breaches)
                    }
                    self.broken[grid] = names

    def solutions(self, but=None):
        return [grid for grid, names in self.broken.items() if names <= {but}]

    def clash(self, items):
        return all(names.intersection(items) for names in self.broken.values())


@pytest.mark.parametrize("kind", KINDS)
def test_check_equals_brute_force(kind):
    chance, seen = random.Random(kind), Counter()
    for _ in range(30):
        puzzle = random_puzzle(kind, chance)
        found, truth = check(puzzle), Truth(puzzle)
        solutions = truth.solutions()
        assert found.status == ["unsolvable", "unique", "multiple"][min(len(solutions), 2)]
        seen[found.status] += 1
        givens = [name for name, clue in zip(NAMES, puzzle.clues, strict=True) if clue != "."]
        if found.status == "unique":
            drawn = [it.text(puzzle.board) for it in puzzle.layout.constraints]
            items = givens + drawn * (kind != "kropki")  # a bare edge would say something new
            assert found.spare == [item for item in items if truth.solutions(item) == solutions]
            assert found.solution == solutions[0]
        elif found.status == "multiple":
            columns = zip(NAMES, zip(*solutions, strict=True), strict=True)
            assert found.candidates == {name: sorted({*map(int, it)}) for name, it in columns}
            offered = [{*map("=".join, zip(NAMES, grid, strict=True))} for grid in solutions]
            assert sum({*found.add} <= it for it in offered) == 1
            for rest in combinations(found.add, len(found.add) - 1):
                assert sum({*rest} <= it for it in offered) > 1
        else:
            assert truth.clash(found.conflict)
            items = givens + [it.text(puzzle.board) for it in puzzle.layout.drawn]
            smaller = combinations(
                found.conflict if kind == "kropki" else items, len(found.conflict) - 1
            )
            assert not any(map(truth.clash, smaller))
    assert seen["unique"] and seen["unsolvable"] and (seen["multiple"] or kind == "kropki")


def test_an_empty_grid_is_mended():
    found = check("." * 81)
    assert all(digits == [*range(1, 10)] for digits in found.candidates.values())
    added = dict(given.split("=") for given in found.add)
    assert count_solutions("".join(added.get(name, ".") for name in found.candidates)) == 1


def test_rules_that_no_grid_meets_have_an_empty_conflict():
    found = check(Puzzle("1" + "." * 15, "x+anti-knight"))
    assert (found.status, found.conflict) == ("unsolvable", [])


def test_a_clash_is_found_among_constraints_that_are_slow_to_meet_on_a_bare_board():
    clues = "..16...5....1...7...2...6....5.....................1....3...5..82...6....9...42.."
    diagonals = [  # the sum, the first cell, and the step to the next
        *[(10, 1, 6, 1, 1), (12, 2, 1, -1, 1), (16, 9, 3, -1, -1), (18, 6, 1, -1, 1)],
        *[(18, 9, 4, -1, -1), (22, 5, 1, -1, 1), (24, 5, 9, 1, -1), (25, 9, 6, -1, -1)],
        *[(26, 6, 9, 1, -1), (38, 3, 9, 1, -1), (39, 9, 1, -1, 1), (39, 9, 9, -1, -1)],
        *[(40, 1, 4, 1, 1), (41, 2, 9, 1, -1), (44, 7, 1, -1, 1), (53, 9, 8, -1, -1)],
    ]
    constraints = []
    for total, row, column, down, across in diagonals:
        places = [(row + at * down, column + at * across) for at in range(9)]
        cells = [f"r{row}c{column}" for row, column in places if 0 < row < 10 and 0 < column < 10]
        constraints.append(f"little-killer {total} {' '.join(cells)}")
    found = check(Puzzle(clues, constraints="; ".join(constraints)))
    assert found.conflict == ["r8c1", "r8c2", "r9c2", "little-killer 16 r9c3 r8c2 r7c1"]
