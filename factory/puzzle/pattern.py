"""A picture drawn by the places of the clues, and the pictures that come with the product."""

from typing import NamedTuple

from factory.puzzle.variant import BLANK, Cells, Variant

MARK = "x"


class Pattern(NamedTuple):
    name: str
    marks: str  # one character a cell: a mark where there is a clue, or a blank

    @property
    def cells(self) -> Cells:
        return tuple(cell for cell, mark in enumerate(self.marks) if mark != BLANK)

    def fault(self, variant: Variant) -> str | None:
        """Why no puzzle of this kind can have the pattern, where that is proven."""
        if len(self.marks) != variant.cells:
            return f"has {len(self.marks)} cells, and a {variant} puzzle has {variant.cells}"
        if variant.has_cages:
            return f"is made of clues, and a {variant.name} is made of cages"
        if len(variant.grids) > 1:
            return f"could let one grid of a {variant.name} be solved by itself"
        if not variant.fewest_clues <= len(self.cells) < variant.cells:
            counts = f"{variant.fewest_clues} to {variant.cells - 1}"
            return f"has {len(self.cells)} clues, and a {variant} puzzle has from {counts}"
        return None if variant.rules else self._empty_twins(variant)

    def _empty_twins(self, variant: Variant) -> str | None:
        """Two empty lines through the same boxes could change places in any solution."""
        for axis, (lines, depth) in enumerate(
            zip(("rows", "columns"), variant.box_shape, strict=True)
        ):
            used = {variant.places[cell][axis] for cell in self.cells}
            for first in range(0, variant.size, depth):
                empty = [line + 1 for line in range(first, first + depth) if line not in used]
                if len(empty) > 1:
                    return (
                        f"leaves {lines} {empty[0]} and {empty[1]} empty; they could change"
                        " places, so there would be several solutions"
                    )
        return None


_GALLERY = """
    heart      star       tree       diamond    ring       flower
    .xx...xx.  ....x....  ....x....  ....x....  ..xxxxx..  ...xxx...
    xxxx.xxxx  ...xxx...  ...xxx...  ...xxx...  .xx...xx.  .x.x.x.x.
    x..xxx..x  xxxx.xxxx  ..xx.xx..  ..xx.xx..  xx.....xx  ..x.x.x..
    x...x...x  .x.....x.  ...x.x...  .xx...xx.  x...x...x  xx.....xx
    xx.....xx  ..x.x.x..  ..xx.xx..  xx..x..xx  x..x.x..x  x.x.x.x.x
    .xx...xx.  ..x...x..  .xx...xx.  .xx...xx.  x...x...x  xx.....xx
    ..xx.xx..  .x..x..x.  xx.....xx  ..xx.xx..  xx.....xx  ..x.x.x..
    ...xxx...  .xxx.xxx.  xxxxxxxxx  ...xxx...  .xx...xx.  .x.x.x.x.
    ....x....  xx.....xx  ...xxx...  ....x....  ..xxxxx..  ...xxx...
"""
PATTERNS = {
    name: Pattern(name, "".join(rows))
    for name, *rows in zip(*map(str.split, _GALLERY.strip().splitlines()), strict=True)
}
