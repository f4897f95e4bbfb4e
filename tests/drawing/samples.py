"""A puzzle of any kind to draw or to write. Its clues do not clash; it may have many solutions."""

import random

from factory.puzzle.layout import groups
from factory.puzzle.puzzle import Puzzle
from factory.puzzle.variant import Variant

KINDS = [
    *((size, "classic") for size in (4, 6, 9, 12, 16, 25)),
    *((9, name) for name in ("x", "windoku", "jigsaw", "killer", "samurai")),
    (6, "x+jigsaw+killer"),
]


def sample(size, name, seed=0):
    """The puzzle, and a grid in which at least its rows and columns are sound."""
    chance, variant = random.Random(seed), Variant.of(size, name)
    height, width = variant.box_shape
    digits = [(row * width + row // height + column) % size for row, column in variant.places]
    solution = "".join(variant.symbols[digit] for digit in digits)
    regions = cages = None
    if "jigsaw" in name:  # rows, of which the first two have changed a part
        regions = [row for row, _ in variant.places]
        for column in range(size // 2):
            regions[size - 1 - column], regions[size + column] = 1, 0
    if "killer" in name:
        cages = [
            (cage, sum(digits[at] + 1 for at in cage)) for cage in _cages(variant, digits, chance)
        ]
    bare = Puzzle("." * variant.cells, name, size=size, regions=regions, cages=cages)
    clues, houses = list(bare.clues), bare.houses
    for cell in chance.sample(range(variant.cells), variant.cells // 2):
        seen = {clues[peer] for house in houses if cell in house.cells for peer in house.cells}
        if solution[cell] not in seen:
            clues[cell] = solution[cell]
    return Puzzle("".join(clues), variant, bare.layout), solution


def _cages(variant, digits, chance):
    owners = {}
    for start in range(variant.cells):
        cage = [] if start in owners else [start]
        owners.setdefault(start, start)
        for _ in range(chance.randrange(8) if cage else 0):
            near = chance.choice(variant.neighbours(chance.choice(cage)))
            if near not in owners and digits[near] not in [digits[cell] for cell in cage]:
                owners[near] = start
                cage.append(near)
    return groups(owners[cell] for cell in range(variant.cells))


# The first rows of the sample's 9x9 grid are 123456789, 456789123, 789123456 and 234567891.
_ROW_3, _COLUMN_9 = (
    " ".join(form.format(at) for at in range(1, 10)) for form in ("r3c{}", "r{}c9")
)
MODERN = {
    "thermo": "thermo r1c1 r1c2 r2c3 r3c3; thermo r1c1 r2c1",
    "arrow": "arrow r2c2 r1c2 r1c3; arrow r2c2 r1c1 r2c1; arrow r2c4 r1c3 r1c4",
    "kropki-pairs": "white r1c1 r1c2; black r1c3 r2c3; white r2c2 r2c3",
    "xv-pairs": "v r1c1 r2c1; x r2c6 r2c7",
    "greater-than": "greater r2c2 r1c2; greater r2c2 r2c1; greater r2c3 r2c2; greater r3c2 r2c2",
    "even-odd": "even r1c2; odd r2c2",
    "whisper": "whisper r2c5 r3c5 r2c6 r2c7",
    "renban": "renban r1c3 r1c4 r2c3 r2c2",
    "palindrome": "palindrome r2c2 r3c3 r4c4",
    "between": "between r1c1 r1c2 r2c2 r3c3",
    "region-sum": "region-sum r2c3 r3c4 r3c5 r3c6",
    "cages": "cage 12 r1c1 r1c2 r2c1 r2c2; cage r3c3 r3c4",
    "quadruple": "quadruple 1245 r1c1 r1c2 r2c1 r2c2; quadruple 69 r2c2 r2c3 r3c2 r3c3",
    "sandwich": f"sandwich 0 {_ROW_3}; sandwich 9 {_COLUMN_9}",
    "skyscraper": f"skyscraper 3 {_ROW_3}",
    "x-sum": f"x-sum 34 {_ROW_3}",
    "little-killer": "little-killer 15 r1c3 r2c2 r3c1; little-killer 11 r2c9 r1c8",
}


def modern(*rules):
    """A 9x9 with no clues and a few constraints of some rules, and a grid that meets them."""
    constraints = "; ".join(MODERN[rule] for rule in rules)
    return Puzzle("." * 81, "+".join(rules), constraints=constraints), sample(9, "classic")[1]
