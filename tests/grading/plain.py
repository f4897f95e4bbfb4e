"""Slow and obvious pencil marks and patterns, for any kind. Nothing here knows the solution."""

from itertools import combinations, product

from factory import explain
from factory.grading.wording.houses import peers
from factory.puzzle.puzzle import Puzzle


class Board(dict):
    """From each open cell to its set of candidates. Houses are in the order box, row, column."""

    def __init__(self, puzzle):
        puzzle = Puzzle(puzzle) if isinstance(puzzle, str) else puzzle
        self.digits = range(1, puzzle.variant.size + 1)
        self.houses = [house.cells for house in puzzle.houses]
        self.parallels = [
            [house.cells for house in puzzle.houses if (house.kind, house.grid) == family]
            for family in product(("row", "column"), puzzle.variant.grids)
        ]
        cells = range(puzzle.variant.cells)
        self.houses_of = [[house for house in self.houses if cell in house] for cell in cells]
        self.peers = [set().union(*self.houses_of[cell]) - {cell} for cell in cells]
        self.cages = puzzle.layout.cages
        for cage in self.cages:
            for cell in cage.cells:
                self.peers[cell] |= {*cage.cells} - {cell}
        if puzzle.variant.is_modern:
            self.peers = [{*peers(puzzle, cell)} for cell in cells]
        self.update({cell: set(self.digits) for cell in cells})
        for cell, clue in enumerate(puzzle.clues):
            if clue != ".":
                self.apply(cell, int(clue, 36), placed=True)

    def apply(self, cell, digit, placed):
        if placed:
            assert digit in self.pop(cell)
        for other in self.peers[cell] if placed else [cell]:
            self.get(other, set()).discard(digit)

    def places(self, house, digit):
        return [cell for cell in house if digit in self.get(cell, ())]

    def seeing(self, cells, digit):
        """The places of a digit that see all the cells."""
        return self.places(set.intersection(*(self.peers[cell] for cell in cells)), digit)


def replay(puzzle, every_step=False):
    """Each step of the explained path, with the board that it starts from."""
    board = Board(puzzle)
    for step in explain(puzzle, every_step=every_step):
        yield step, board
        assert all(digit in board[cell] for cell, digit, _ in step.facts.effects)
        for effect in step.facts.effects:
            board.apply(*effect)


def hidden_singles(board):
    found = ((board.places(house, d), d) for house, d in product(board.houses, board.digits))
    return {(cells[0], digit) for cells, digit in found if len(cells) == 1}


def has_intersection(board):
    found = ((board.places(house, d), d) for house, d in product(board.houses, board.digits))
    return any(board.seeing(cells, digit) for cells, digit in found if 2 <= len(cells) <= 6)


def has_subset_or_fish(board, size):
    """Whether `size` members of some family share `size` values that another member has too."""
    families = [[board.get(cell, ()) for cell in house] for house in board.houses]
    families += [[board.places(house, digit) for digit in board.digits] for house in board.houses]
    for lines, digit in product(board.parallels, board.digits):
        families.append([[*map(line.index, board.places(line, digit))] for line in lines])
    for family in families:
        members = [set(member) for member in family if member]
        for chosen in combinations([member for member in members if len(member) <= size], size):
            values = set().union(*chosen)
            if len(values) == size and sum(bool(member & values) for member in members) > size:
                return True
    return False


def has_wing(board, size):
    for pivot in (cell for cell in board if len(board[cell]) == size):
        pincers = [cell for cell in board.peers[pivot] if len(board.get(cell, ())) == 2]
        for one, other in combinations(pincers, 2):
            shared, either = board[one] & board[other], board[one] | board[other]
            fits = len(shared) == 1 and board[pivot] == (either if size == 3 else either - shared)
            if fits and board.seeing([one, other, pivot][:size], *shared):
                return True
    return False


def has_loop(board):
    """Whether a unique loop with one roof, or with two that share one extra, removes anything."""
    paths = [[cell] for cell in board if len(board[cell]) == 2]
    for path in paths:
        pair = board[path[0]]
        roofs = [cell for cell in path if board[cell] != pair]
        even, odd = ([*(h for cell in path[at::2] for h in board.houses_of[cell])] for at in (0, 1))
        if len(roofs) > 2 or len({*even}) < len(even) or len({*odd}) < len(odd):
            continue
        if len(path) > 3 and {*even} == {*odd} and path[0] in board.peers[path[-1]]:
            extras = set().union(*(board[roof] for roof in roofs)) - pair
            if len(roofs) == 1 or (len(extras) == 1 and board.seeing(roofs, *extras)):
                return True
        onward = board.peers[path[-1]] - {*path}
        paths += [[*path, cell] for cell in onward if pair <= board.get(cell, set())]
    return False


def has_grave(board):
    """Whether the board is one candidate away from a bivalue universal grave."""
    crowded = [cell for cell in board if len(board[cell]) != 2]
    if len(crowded) != 1 or len(board[crowded[0]]) != 3:
        return False
    return any(
        all(
            len(board.places(house, digit)) - (crowded[0] in house and digit == extra) in (0, 2)
            for house, digit in product(board.houses, board.digits)
        )
        for extra in board[crowded[0]]
    )


def has_aligned_pair(board):
    for one, other in product(board, repeat=2):
        common = board.peers[one] & board.peers[other]
        excluders = [board[cell] for cell in common if len(board.get(cell, ())) == 2]
        if one != other and len(excluders) > 1:
            for digit in board[one]:
                partners = board[other] - ({digit} if other in board.peers[one] else set())
                if all({digit, partner} in excluders for partner in partners):
                    return True
    return False
