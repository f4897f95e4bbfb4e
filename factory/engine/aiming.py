"""Thinning toward a wish, for the kinds that the general engine makes.

Outside the classic 9x9 a minimal puzzle is a poor default: most are trivial on small grids, and
extreme or out of reach on others. So a grid is first thinned as far as the engine's own logic can
follow without passing the wish's ceiling. While it is still not what was wished for, it then loses
one more orbit at a time, and gets each back if the grader finds the result too hard.
"""

import math

import numpy as np

from factory.compiled.records import Ints
from factory.compiled.rng import Stream, new_stream
from factory.engine.general import thin
from factory.engine.general.fill import random_grids
from factory.engine.general.rivals import are_minimal, find_rivals
from factory.engine.general.search import WORK_A_CALL
from factory.engine.made import Made
from factory.engine.needs import need_their_rules, rules_to_prove
from factory.engine.overlaps import loosen_grids
from factory.grading.grader import Grade, grade_all
from factory.puzzle.scale import LEVELS, TECHNIQUES
from factory.puzzle.stack import Digits, Puzzles
from factory.puzzle.symmetry import possible_clue_counts
from factory.puzzle.variant import CLASSIC, SIZES, Variant
from factory.puzzle.wish import Wish

# The highest rating that a puzzle can have if each logic solves it.
_RATINGS = {
    thin.BOX_SINGLES: LEVELS["easy"].highest,
    thin.HIDDEN_SINGLES: TECHNIQUES["hidden-single"].highest,
    thin.ALL_SINGLES: TECHNIQUES["naked-single"].highest,
    thin.LOCKED_CANDIDATES: TECHNIQUES["generalized-intersection"].highest,
    thin.PAIRS: TECHNIQUES["hidden-pair"].highest,
}
_PLAIN_ATTEMPTS_A_BATCH = 600  # at 9x9
_WORK_A_CELL = 400  # for one rival, under a ceiling: about a hundred guesses


def takes(wish: Wish) -> bool:
    return True


def make(stream: Stream, attempts: int, wish: Wish) -> Made:
    puzzles, solutions = _fresh_grids(stream, attempts, wish)
    fewest = wish.clues[0] if wish.clues else 0
    thinner = thin.Thinner(stream, puzzles, solutions, wish.symmetry, fewest)
    thinner.thin(_logic(wish), _aims(stream, len(puzzles), wish))
    made = Made(puzzles, solutions, [None] * len(puzzles))
    if wish.minimal:
        thinner.drop_all()
        _grade(made, np.flatnonzero(are_minimal(puzzles, solutions)), wish)
    elif ceiling_of(wish) == math.inf:
        _press_on(made, thinner, wish)
    else:
        _press_on_under_a_ceiling(made, thinner, wish)
    return made


def warm_up(wish: Wish) -> tuple[Puzzles, Digits]:
    """Run each kernel that `make` may need. All kinds share them, so the smallest will do."""
    stream, smallest = new_stream("warm-up"), Wish(Variant.of(min(SIZES)))
    puzzles, solutions = _fresh_grids(stream, 1, smallest)
    thinner = thin.Thinner(stream, puzzles, solutions, smallest.symmetry)
    thinner.thin(thin.BOX_SINGLES, _aims(stream, 1, smallest))
    thinner.drop_all()
    if len(wish.variant.grids) > 1 or rules_to_prove(wish.variant):
        find_rivals(puzzles, solutions, 1, WORK_A_CALL)
    return puzzles, solutions


def attempts_per_batch(wish: Wish) -> int:
    """From a rough fit of an attempt's cost to the cells, the rules and the rating."""
    variant, area = wish.variant, wish.variant.cells / CLASSIC.cells
    rating = wish.ratings[1] if wish.minimal else wish.ratings[0]
    levels_up = sum(rating > level.highest for level in list(LEVELS.values())[1:])
    thinning = area**2 * min(1 + area, 3) ** levels_up * (4 if wish.minimal or wish.clues else 1)
    filling = 1.5 * area**2 * 6 ** (len(variant.rules) - 1) if variant.has_regions else 0
    return max(1, round(_PLAIN_ATTEMPTS_A_BATCH / (0.1 + thinning + filling)))


def ceiling_of(wish: Wish) -> float:
    """A technique is most often on the path when nothing harder is."""
    floor, ceiling = wish.ratings
    hardest = max((TECHNIQUES[name].highest for name in wish.techniques), default=math.inf)
    return min(ceiling, hardest) if hardest >= floor and not wish.minimal else ceiling


def _fresh_grids(stream: Stream, attempts: int, wish: Wish) -> tuple[Puzzles, Digits]:
    puzzles = random_grids(stream, attempts, wish.variant)
    solutions = puzzles.clues.copy()
    if len(wish.variant.grids) == 1:
        return puzzles, solutions
    loosen_grids(wish.variant, puzzles.clues, wish.symmetry)
    is_sound = find_rivals(puzzles, solutions, 1, WORK_A_CALL)[0] == 0
    is_sound &= _counts(puzzles.clues) >= (wish.clues[0] if wish.clues else 0)
    return puzzles[is_sound], solutions[is_sound]


def _logic(wish: Wish) -> int:
    ceiling = ceiling_of(wish)
    if wish.only:
        ceiling = min(ceiling, _RATINGS[thin.ALL_SINGLES])
    return max((logic for logic in _RATINGS if _RATINGS[logic] <= ceiling), default=thin.NO_LOGIC)


def _aims(stream: Stream, count: int, wish: Wish) -> Ints:
    """The numbers of clues at which to stop, spread evenly over the range."""
    cells, (floor, ceiling) = wish.variant.cells, wish.ratings
    if wish.minimal or (floor > LEVELS["easy"].highest and not wish.clues):
        return np.zeros(count, np.int64)
    usual = cells * 2 // 5 if ceiling <= LEVELS["easy"].highest else 0, cells // 2
    lowest, highest = wish.clues or usual
    counts = sorted(possible_clue_counts(wish.symmetry, wish.variant))
    aims = np.tile([aim for aim in counts if lowest <= aim <= highest], (count, 1))
    thin.shuffle_rows(stream, aims)
    return aims[:, 0].copy()


def _press_on(made: Made, thinner: thin.Thinner, wish: Wish) -> None:
    """Grade the puzzles, and thin further those that fall short, all in step."""
    rows = np.arange(len(made.grades))
    while len(rows := _grade(made, rows, wish)):
        rows = thinner.drop_another(rows, WORK_A_CALL // 10)


def _press_on_under_a_ceiling(made: Made, thinner: thin.Thinner, wish: Wish) -> None:
    """A rival that takes long to rule out marks a puzzle as too hard, so searches are short."""
    (puzzles, solutions, grades), ceiling = made, ceiling_of(wish)
    rows = _grade(made, np.arange(len(grades)), wish)
    if _logic_suffices(wish):  # then a fresh grid is the better bet
        rows = rows[_counts(puzzles.clues[rows]) > _most_clues(wish)]
    while len(rows):
        before = puzzles.clues.copy()
        rows = thinner.drop_another(rows, _WORK_A_CELL * wish.variant.cells)
        found = grade_all(puzzles[rows], solutions[rows], highest=ceiling)
        for row, grade, count in zip(rows, found, _counts(puzzles.clues[rows]), strict=True):
            if grade is None or not _is_allowed(grade, wish):
                puzzles.clues[row] = before[row]
            elif count <= _most_clues(wish) and is_wanted(grade, wish):
                grades[row] = (
                    grade if need_their_rules(puzzles[[row]], solutions[[row]])[0] else None
                )
        rows = _ungraded(grades, rows)


def _logic_suffices(wish: Wish) -> bool:
    """Whether the wish takes in a fair share of the ratings that the engine's logic leads to."""
    names_a_technique = wish.techniques or wish.hardest or wish.only
    return not names_a_technique and wish.ratings[0] < _RATINGS.get(_logic(wish), 0.0) - 0.5


def _grade(made: Made, rows: Ints, wish: Wish) -> Ints:
    """Record the grades of those rows that are as wished, and return the others."""
    thin_enough = rows[_counts(made.puzzles.clues[rows]) <= _most_clues(wish)]
    thin_enough = thin_enough[
        need_their_rules(made.puzzles[thin_enough], made.solutions[thin_enough])
    ]
    puzzles, solutions = made.puzzles[thin_enough], made.solutions[thin_enough]
    found = grade_all(puzzles, solutions, lowest=wish.ratings[0], highest=ceiling_of(wish))
    for row, grade in zip(thin_enough.tolist(), found, strict=True):
        if grade and is_wanted(grade, wish):
            made.grades[row] = grade
    return _ungraded(made.grades, rows)


def _most_clues(wish: Wish) -> int:
    """Even the plainest steps, which fill a house's last cell, can make up two blanks a row."""
    return wish.clues[1] if wish.clues else wish.variant.cells - 2 * wish.variant.size


def _is_allowed(grade: Grade, wish: Wish) -> bool:
    if not wish.only:
        return True
    others = set(grade.techniques).difference(wish.only)
    return all(TECHNIQUES[name].lowest <= _RATINGS[thin.ALL_SINGLES] for name in others)


def is_wanted(grade: Grade, wish: Wish) -> bool:
    if not _is_allowed(grade, wish) or (wish.hardest and grade.hardest not in wish.hardest):
        return False
    is_hard_enough = grade.rating is None or grade.rating >= wish.ratings[0]
    return is_hard_enough and all(name in grade.techniques for name in wish.techniques + wish.only)


def _counts(clues: Digits) -> Ints:
    return np.count_nonzero(clues, axis=1)


def _ungraded(grades: list[Grade | None], rows: Ints) -> Ints:
    return rows[np.array([grades[row] is None for row in rows.tolist()], np.bool_)]
