"""A plain check of a path, which knows no technique: each effect must follow from what is named."""

import re
from functools import partial
from itertools import product

from factory.puzzle.constraints import banned_pairs
from factory.puzzle.rules import type_of
from factory.puzzle.rules.parts import Pair
from factory.puzzle.scale import CONSTRAINT_TECHNIQUES
from tests.grading.plain import Board

EQUATION = re.compile(r"((?:r\d+c\d+ [+-] )*r\d+c\d+) = (?:\d+ - \d+ = )?(\d+)")
SWAPPABLE = re.compile(r"If (.*?) held only (\w) and (\w)")


def first_unsound(puzzle, path):
    """The first step that does not follow on the board that those before it leave, or None."""
    board, filled = Board(puzzle), {}
    filled.update((cell, int(clue, 36)) for cell, clue in enumerate(puzzle.clues) if clue != ".")
    for step in path:
        facts = step.facts
        if not all(digit in board[cell] for cell, digit, _ in facts.effects):
            return step
        if not step.links and step.technique != "bug" and not _follows(step, board, filled):
            return step
        for cell, digit, on in facts.effects:
            board.apply(cell, digit, on)
            filled.update({cell: digit} if on else {})
    return None


def _follows(step, board, filled):
    """Whether each effect is true in every way to fill the cells and houses that the step names."""
    facts = step.facts
    digits = {*facts.digits, *(digit for _, digit, on in facts.effects if on)}
    digits |= {
        int(digit)
        for digit in re.findall(r"(?:place left for|further place in|other is) (\d)", step.text)
    }
    houses = [house.cells for house in facts.houses if house in facts.before.puzzle.houses]
    cells = [cell for cell in facts.cells if cell in board]
    if facts.before.puzzle.variant.is_modern and step.technique == "innie-outie":
        names = EQUATION.findall(step.text)[-1][0].split()
        cells = [cell for cell in cells if facts.before.puzzle.variant.cell_name(cell) in names]
    demands = [[(cell, digit) for digit in board[cell]] for cell in cells]
    for house, digit in product(houses, digits):
        if digit not in map(filled.get, house):
            demands.append([(cell, digit) for cell in board.places(house, digit)])
    tests = list(_tests(step, filled))
    for cell, digit, on in facts.effects:
        opposite = [(cell, other) for other in board[cell] if (other == digit) != on]
        if _can_meet([opposite, *demands], tests, board, {}):
            return False
    return True


def _tests(step, filled):
    """Pairs of some open cells, and a test of their digits."""
    puzzle = step.facts.before.puzzle
    cell_named = {puzzle.variant.cell_name(cell): cell for cell in range(puzzle.variant.cells)}
    for cage in puzzle.layout.cages:
        rest = cage.total - sum(filled.get(cell, 0) for cell in cage.cells)
        cells = [cell for cell in cage.cells if cell not in filled]
        if cells and {*cells} <= {*step.facts.cells}:
            yield cells, lambda digits, rest=rest: sum(digits) == rest
    if puzzle.variant.is_modern:
        yield from _laws(step, filled)
    equations = EQUATION.findall(step.text) if step.technique not in CONSTRAINT_TECHNIQUES else []
    for side, total in equations:
        signs, names = zip(*re.findall(r"([+-]) (\w+)", f"+ {side}"), strict=True)
        yield [cell_named[name] for name in names], _making(signs, int(total))
    for names, *pair in SWAPPABLE.findall(step.text):
        loop = [cell_named[name] for name in re.findall(r"r\d+c\d+", names)]
        yield loop, lambda digits, pair=pair: not {*digits} <= {int(it, 36) for it in pair}


def _laws(step, filled):
    """The plain meanings of the constraints that a step names, and of bans between its cells."""
    puzzle, cells = step.facts.before.puzzle, {*step.facts.cells}
    for drawn in puzzle.layout.drawn:
        if (drawn.kind, drawn.cells) in [(it.kind, it.cells) for it in step.facts.houses]:
            holds = partial(type_of(drawn.kind).holds, constraint=drawn, board=puzzle.board)
            yield _with_filled(drawn.cells, holds, filled)
            for part in type_of(drawn.kind).lower(drawn, puzzle.board):
                if isinstance(part, Pair):  # a step may name only two cells of a line
                    yield _with_filled(part.cells, lambda two, it=part: it.test(*two), filled)
    for ban in puzzle.variant.bans.values():
        for pair in banned_pairs(puzzle.variant, ban, puzzle.layout.constraints):
            if cells.issuperset(pair):
                yield _with_filled(pair, lambda digits, ban=ban: ban.test(*digits), filled)


def _with_filled(cells, holds, filled):
    opened = [cell for cell in cells if cell not in filled]
    return opened, lambda digits: holds(
        [*map((filled | dict(zip(opened, digits, strict=True))).get, cells)]
    )


def _making(signs, total):
    return lambda digits: total == sum(int(f"{s}{d}") for s, d in zip(signs, digits, strict=True))


def _can_meet(demands, tests, board, chosen):
    """Whether one candidate of each demand can be true, with no clash and no test failed."""
    for cells, test in tests:
        if all(cell in chosen for cell in cells) and not test([chosen[cell] for cell in cells]):
            return False
    if not demands:
        return True
    return any(
        _can_meet(demands[1:], tests, board, chosen | {cell: digit})
        for cell, digit in demands[0]
        if chosen.get(cell, digit) == digit
        and all(chosen[peer] != digit for peer in board.peers[cell] & chosen.keys())
    )


def ways_to_fill(step, cells):
    """The digits that some cells can have together, by their candidates and the step's rules."""
    puzzle, entries, candidates = step.facts.before
    grids = (enumerate(grid) for grid in (puzzle.clues, entries))
    filled = {cell: int(symbol) for grid in grids for cell, symbol in grid if symbol != "."}
    board, tests = Board(puzzle), list(_laws(step, filled))
    return {
        way
        for way in product(*(candidates[cell] for cell in cells))
        if _can_meet([[it] for it in zip(cells, way, strict=True)], tests, board, {})
    }
