"""Constraints that would be drawn on one spot, such as a dot and a V, are set apart.

A *picture* is the glyphs of one constraint. Lengths are in cells.
"""

from collections.abc import Iterator, Sequence

from factory.puzzle.rules.board import Point
from factory.puzzle.rules.glyphs import WHITE, Disc, Glyph, Head, Label, Stroke, shifted

Picture = tuple[Glyph, ...]

_ALONG_EDGE, _OUTWARD = 0.38, 0.72  # from one mark, or one outside number, to the next
_INNER = 0.56  # the width of a disc that lies on another shape


def set_apart(pictures: Sequence[Picture], side: int) -> Iterator[Glyph]:
    """All their glyphs, on a board of so many rows."""
    edges: dict[Point, list[Picture]] = {}
    margin: dict[Point, list[Picture]] = {}
    for picture in pictures:
        first, last = picture[0], picture[-1]
        if isinstance(first, Disc) and sum(at % 1 for at in first.centre) == 0.5:
            edges.setdefault(first.centre, []).append(picture)
        elif isinstance(last, Label) and not all(0 <= at < side for at in last.centre):
            margin.setdefault((last.centre[0] // 1, last.centre[1] // 1), []).append(picture)
        elif isinstance(first, Disc) and first is last and _merges(first, pictures):
            inner = first._replace(width=_INNER)
            yield from (inner, inner._replace(fill=None, ring=WHITE))
        else:
            yield from picture
    for (row, column), some in edges.items():
        along = (2 * (row % 1), 2 * (column % 1))
        pitch = min(_ALONG_EDGE, 0.9 / len(some))
        for at, picture in enumerate(some):
            yield from _moved(picture, along, pitch * (at - (len(some) - 1) / 2))
    for (row, column), some in margin.items():
        yield from _in_margin(some, ((row >= side) - (row < 0), (column >= side) - (column < 0)))


def _merges(disc: Disc, pictures: Sequence[Picture]) -> bool:
    """Whether a stroke of its own grey runs into it, so that it would pass for a bulb."""
    strokes = (one for picture in pictures for one in picture if isinstance(one, Stroke))
    return any(disc.centre in one.points and one.grey == disc.fill for one in strokes)


def _in_margin(pictures: list[Picture], outward: Point) -> Iterator[Glyph]:
    """Arrows stay, with their numbers side by side. A plain number goes behind them."""
    pointing = [one for one in pictures if len(one) > 1]
    for *arrow, label in pointing:
        heads = [one for one in arrow if isinstance(one, Head)] if len(pointing) > 1 else []
        aside = shifted(heads[0].direction, outward, 1.4) if heads else (0, 0)
        yield from (*arrow, *_moved((label,), aside, 0.36))
    plain = (one for one in pictures if len(one) == 1)
    for rank, picture in enumerate(plain, bool(pointing)):
        yield from _moved(picture, outward, rank * (_OUTWARD + 0.2 * len(pointing)))


def _moved(picture: Picture, way: Point, far: float) -> Iterator[Glyph]:
    for glyph in picture:
        if isinstance(glyph, Head):
            yield glyph._replace(tip=shifted(glyph.tip, way, far))
        elif isinstance(glyph, Disc | Label):
            yield glyph._replace(centre=shifted(glyph.centre, way, far))
        else:
            yield glyph
