"""What a wish means for a puzzle with cages or modern rules, and when it cannot be met."""

from factory.engine.aiming import ceiling_of
from factory.puzzle.rules import RULES
from factory.puzzle.rules.rule import Labels
from factory.puzzle.scale import LEVELS, TECHNIQUES
from factory.puzzle.symmetry import possible_clue_counts
from factory.puzzle.variant import Variant
from factory.puzzle.wish import Wish

EASY, MEDIUM, HARD, _, MASTER, _ = (level.highest for level in LEVELS.values())
LAST_SUM = TECHNIQUES["innie-outie"].highest  # past it come uniqueness, quads and chains


def clue_range(wish: Wish) -> tuple[int, int]:
    """Unless it is asked, a killer has none from `hard` up, and at `medium` a few at most."""
    variant, ceiling = wish.variant, wish.ratings[1]
    if wish.pattern:
        return len(wish.pattern), len(wish.pattern)
    if wish.clues:
        return wish.clues
    if not variant.has_cages:
        return 0, variant.cells - 2 * variant.size
    if wish.minimal or ceiling > MEDIUM:
        return 0, 0
    return 0, variant.cells - 1 if ceiling <= EASY else variant.cells // 8


def spare_clues(wish: Wish) -> range:
    """How many clues a draft may start with beyond those that it needs, to set the levels apart."""
    cells, ceiling = wish.variant.cells, wish.ratings[1]
    if wish.minimal or floor_of(wish) > MEDIUM:
        return range(1)
    if ceiling <= EASY:
        return range(cells // 8, cells // 6 + 1)
    return range(cells // 20, cells // 10 + 1) if ceiling <= MEDIUM else range(cells // 6)


def is_sparse(wish: Wish) -> bool:
    """Whether constraints must do nearly all the work of the clues, which takes a long walk."""
    has_few = clue_range(wish)[1] < wish.variant.cells // 6 or wish.pattern
    return bool(has_few and wish.variant.is_modern and not wish.variant.has_cages)


def floor_of(wish: Wish) -> float:
    """The least rating that can meet it."""
    needed = (TECHNIQUES[name].lowest for name in wish.techniques + wish.only)
    return max([wish.ratings[0], *needed])


def ceilings(wish: Wish) -> list[float]:
    """The highest rating that each walk allows, for drafts that the last left unfinished.

    Under the modern rules chains are slow to find. So they are kept for wishes that ask for them,
    and for drafts that will not do with so few clues otherwise.
    """
    floor, ceiling = floor_of(wish), ceiling_of(wish)
    if not wish.variant.is_modern or ceiling <= LAST_SUM:
        return [ceiling]
    if is_sparse(wish):
        return [LAST_SUM, ceiling]
    return [LAST_SUM if floor <= HARD and not wish.minimal else ceiling]


def why_impossible(wish: Wish) -> str | None:
    (fewest, most), variant = clue_range(wish), wish.variant
    for rule in variant.rules:
        for other in (it for it in RULES[rule].hides if it in variant.rules):
            return f"the marks of {rule} and {other} could not be told apart on paper; choose one"
    if most < (needed := _givens_needed(variant)):
        return f"some digits could always change places in a {variant} puzzle" + (
            f" with fewer than {needed} givens" if needed > 1 else " with no given"
        )
    if not any(fewest <= count <= most for count in possible_clue_counts(wish.symmetry, variant)):
        return f"the givens keep the symmetry, and {wish.symmetry} cannot have that many"
    return None


def _givens_needed(variant: Variant) -> int:
    """What a rule asks for, unless another tells digits apart too."""
    rules = (RULES[name] for name in variant.rules)
    minding = [it for it in rules if it.labels < Labels.FREE and (it.types or it.ban)]
    return minding[0].givens(variant.size) if len(minding) == 1 and not variant.has_cages else 0


def why_unlikely(wish: Wish) -> str | None:
    """Few givens seldom make a puzzle easy, and those that do are seldom all needed."""
    variant = wish.variant
    if variant.size > 6 and wish.ratings[1] <= EASY:
        if wish.minimal:
            return f"an easy {variant} puzzle is hardly ever minimal"
        if clue_range(wish)[1] < variant.size // 2:
            return f"a {variant} puzzle is hardly ever easy with so few givens"
    return f"such a {variant} puzzle seldom has so few givens" if is_sparse(wish) else None
