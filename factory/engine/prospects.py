"""What is known of a wish before any work: that it cannot be met, or that it may soon run dry."""

from typing import NamedTuple

from factory.engine.general.fill import has_no_grids, undrawn
from factory.engine.setting import wishes as setting
from factory.engine.solving import LARGEST_MINIMAL
from factory.engine.steering import steer
from factory.puzzle.scale import LEVELS, TECHNIQUES, level_of
from factory.puzzle.variant import CLASSIC, Variant
from factory.puzzle.wish import Wish

# Found by trying every puzzle of the kind, which the tests do again.
HIGHEST_RATINGS = {Variant.of(4): 1.2, Variant.of(4, "x"): 1.5}
MOST_MINIMAL_CLUES = {Variant.of(4): 6, Variant.of(4, "x"): 4}

# The best that anyone is known to have found. Nothing proves that they cannot be beaten.
_RECORD_FEWEST_CLUES = {Variant.of(name="x"): 12, Variant.of(name="windoku"): 11}
_RECORD_MINIMAL_CLUES, _RECORD_RATING = 40, 11.9  # of classic puzzles

_LARGE = 256  # cells; from here an attempt in vain is slow
_SPARSE, _SPARSE_OVERLAPPING = 0.45, 0.22  # shares of the cells
_DENSE = 0.6  # a share of the cells at which singles nearly always do
_LAST_CELL = TECHNIQUES["hidden-single"].lowest  # the rating of a house's last open cell
_LONG_WALKS = 10  # each takes seconds, where any other attempt takes a millisecond or so


class Patience(NamedTuple):
    """An order should end, for this reason, once so many attempts in a row gave no new puzzle."""

    attempts: int
    reason: str


def why_impossible(wish: Wish) -> str | None:
    variant = wish.variant
    if has_no_grids(variant):
        return f"no full grid keeps all the rules of {undrawn(variant)}"
    blanks = variant.cells - (wish.clues or (0,))[0]
    if blanks < 4 and wish.ratings[0] > _LAST_CELL:  # it takes four for two in each of their lines
        return (
            f"with {variant.cells - blanks} clues or more some row or column always has a lone"
            f" blank, so the puzzle is rated {_LAST_CELL}, which is {level_of(_LAST_CELL)}"
        )
    if variant.has_cages or variant.is_modern:
        return setting.why_impossible(wish)
    highest = HIGHEST_RATINGS.get(variant)
    if highest and wish.ratings[0] > highest:
        return f"no {variant} puzzle is rated above {highest}, which is {level_of(highest)}"
    most = MOST_MINIMAL_CLUES.get(variant)
    if most and wish.minimal and wish.clues and wish.clues[0] > most:
        return f"no minimal {variant} puzzle has more than {most} clues"
    if wish.minimal and variant.size > LARGEST_MINIMAL:
        return f"proving a {variant} puzzle minimal takes too long a search"
    return None


def patience(wish: Wish) -> Patience | None:
    """None if nothing is known that should make an order give up sooner than usual."""
    variant = wish.variant
    if variant.size <= 6 and wish.steered and steer.attempts_per_batch(wish) == 1:
        return Patience(_LONG_WALKS, f"hardly any {variant} puzzles are like that")
    if record := _record_to_beat(wish):
        return Patience(_LONG_WALKS if wish.steered else 10_000, f"no {variant} puzzle {record}")
    if (variant.has_cages or variant.is_modern) and (doubt := setting.why_unlikely(wish)):
        return Patience(30 if setting.is_sparse(wish) and variant.size > 6 else 100, doubt)
    if variant.size <= 6 and wish.ratings[0] > LEVELS["medium"].highest:
        # An attempt at a killer is a whole walk, and the harder the wish the longer.
        for_killer = 100 if wish.ratings[0] > LEVELS["hard"].highest else 2000
        attempts = for_killer if variant.has_cages or variant.is_modern else 50_000
        return Patience(attempts, f"hardly any {variant} puzzles are that hard")
    fewest = (wish.clues or (0,))[0]
    if fewest > _DENSE * variant.cells and wish.ratings[0] > LEVELS["medium"].highest:
        is_walked = wish.steered and steer.attempts_per_batch(wish) == 1
        attempts = _LARGE**2 * 15_000 // variant.cells**2
        if is_walked or variant.has_cages or variant.is_modern:
            attempts = 10 * _LONG_WALKS
        return Patience(attempts, f"{variant} puzzles of {fewest} clues are hardly ever that hard")
    if variant.is_modern and len(variant.rules) > 1:
        return Patience(1000, f"such a {variant} puzzle seldom keeps and needs all its rules")
    if variant.size == 4:
        advice = "; symmetry none or a wider range of clues allows more"
        few = f"there are few {variant} puzzles, once equivalents count as one"
        return Patience(10_000, few + advice * (wish.symmetry != "none"))
    if variant.cells < _LARGE:
        return None
    if wish.minimal and wish.symmetry != "none":
        return Patience(100, f"a symmetric {variant} puzzle is hardly ever minimal")
    sparse = _SPARSE_OVERLAPPING if len(variant.grids) > 1 else _SPARSE
    if wish.clues and wish.clues[1] < sparse * variant.cells:
        attempts = _LARGE**2 * 500 // variant.cells**2
        return Patience(attempts, f"a {variant} grid seldom thins down to {wish.clues[1]} clues")
    return None


def _record_to_beat(wish: Wish) -> str | None:
    fewest, most = wish.clues or (0, wish.variant.cells)
    if most < (record := _RECORD_FEWEST_CLUES.get(wish.variant, 0)):
        return f"is known with fewer than {record} clues"
    if wish.variant == CLASSIC and wish.minimal and fewest > _RECORD_MINIMAL_CLUES:
        return f"is known to be minimal with more than {_RECORD_MINIMAL_CLUES} clues"
    if wish.variant == CLASSIC and wish.ratings[0] > _RECORD_RATING:
        return f"is known to rate above {_RECORD_RATING}"
    return None
