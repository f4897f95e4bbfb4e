"""X-wing, swordfish and jellyfish.

If a digit's places in n rows all lie in n columns, those rows supply the digit to every one of
the columns, so it goes from the columns' other cells. The same holds with the two exchanged.
"""

from factory.compiled.bits import lowest
from factory.compiled.jit import kernel
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import COLUMN, ROW
from factory.grading.board.hint import Hint, conclude, remove_digits
from factory.grading.board.marks import Marks
from factory.grading.patterns.slack import Scope
from factory.grading.patterns.subsets import next_tight_set, union


@kernel
def find_fish(marks: Marks, hint: Hint, technique: int, size: int, scope: Scope) -> None:
    """Within one grid, columns are tried as the base before rows."""
    geo = geometry_of(marks)
    for grid in range(geo.grids):
        for family in (COLUMN, ROW):
            first = geo.first_line[grid, family]
            if _try_lines(marks, hint, technique, size, first, scope.digits[grid]):
                return


@kernel
def _try_lines(
    marks: Marks, hint: Hint, technique: int, size: int, first: int, digits: int
) -> bool:
    """The lowest mask of lines wins. The pattern is their first house, the cover, and the base."""
    geo = geometry_of(marks)
    best = geo.all_digits
    while digits:
        digit = lowest(digits)
        digits &= digits - 1
        unplaced = 0
        for line in range(geo.size):
            hint.masks[line] = marks.places[first + line, digit]
            unplaced += hint.masks[line] != 0
        if unplaced < 2 * size:
            continue  # the other lines would be a smaller fish
        base = next_tight_set(marks, hint, size, 0)
        while 0 < base < best:
            cover = union(hint, base)
            others = geo.all_digits & ~base
            while others:
                line = lowest(others)
                others &= others - 1
                remove_digits(marks, hint, first + line, hint.masks[line] & cover, 1 << digit)
            hint.other = base
            if conclude(hint, technique, first, cover, 1 << digit):
                best = base
            base = next_tight_set(marks, hint, size, base)
    return best != geo.all_digits
