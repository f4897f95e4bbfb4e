"""Random puzzles of the modern rules, drawn without the maker, so with shapes that it avoids."""

from itertools import product

from factory import Puzzle
from factory.errors import FactoryError
from factory.puzzle.rules import RULES
from factory.puzzle.rules.rule import Constraint
from factory.puzzle.variant import Variant

MODERN = [name for name, rule in RULES.items() if rule.types or rule.ban]
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def random_cells(board, chance):
    """A walk that may meet itself, a line to the edge, or the cells round a corner."""
    row, column = place = chance.choice(board.places)
    shape = chance.randrange(4)
    if shape == 0:
        return board.ray(board.cell_at[place], chance.choice(STEPS))
    places = [place]
    if shape == 1:
        places += [(row, column + 1), (row + 1, column), (row + 1, column + 1)]
    else:
        for down, across in chance.choices(STEPS, k=chance.randrange(6)):
            places.append((places[-1][0] + down, places[-1][1] + across))
    return tuple(board.cell_at[place] for place in places if place in board.cell_at)


def random_constraint(kind, board, grid, chance, is_true=True):
    """One that the grid meets, or else any; or None if many tries find none."""
    for _ in range(300):
        cells = random_cells(board, chance)
        digits = [grid[cell] for cell in cells]
        if kind.word == "sandwich" and len(cells) < board.size:
            continue
        number = kind.number_for(digits)
        if kind.word in ("cage", "quadruple") and chance.random() < 0.4:
            number = int(str(number)[::2]) if kind.word == "quadruple" else None
        drawn = Constraint(kind.word, number, cells)
        if not kind.fault(drawn, board) and (not is_true or kind.holds(digits, drawn, board)):
            return drawn
    return None


def all_marks(variant, board, grid):
    """Those that a rule which gives them all would put on this grid."""
    marks = [
        Constraint(word, None, pair)
        for ban in variant.bans.values()
        for word, pair in product(ban.unless, board.pairs(ban.steps))
    ]
    return [it for it in marks if variant.types[it.kind].test(*(grid[at] for at in it.cells))]


def random_puzzle(size, rules, grid, chance, count, regions=None):
    """With no givens, and about `count` constraints of each type; None if the rules cannot mix."""
    try:
        variant = Variant.of(size, "+".join(rules))
        board = Puzzle("." * size**2, variant.plain.name, regions=regions).board
        drawn = [
            random_constraint(kind, board, grid, chance, chance.random() < 0.97)
            for kind in variant.types.values()
            for _ in range(count)
        ]
        drawn += all_marks(variant, board, grid) * (chance.random() < 0.9)
        text = "; ".join(it.text(board) for it in drawn if it)
        return Puzzle("." * size**2, variant.name, regions=regions, constraints=text)
    except FactoryError:
        return None
