"""A sketch as SVG, whose digits stay text."""

from collections.abc import Iterable, Iterator
from html import escape

from factory.drawing.ink import Disc, Ink, Lines, Path, Polygons, Sketch, Words

BASELINE = 0.355  # under the middle of a capital, as a share of the type's size


def as_svg(sketch: Sketch) -> str:
    side, inches = _number(sketch.side), _number(sketch.side / 72)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{inches}in" height="{inches}in"'
        f' viewBox="0 0 {side} {side}" font-family="Helvetica, Arial, sans-serif"'
        ' text-anchor="middle">',
        f'<rect width="{side}" height="{side}" fill="white"/>',
        *elements(sketch.inks),
    ]
    return "\n".join([*parts, "</svg>", ""])


def elements(inks: Iterable[Ink]) -> Iterator[str]:
    return (element for ink in inks for element in _elements(ink))


def _elements(ink: Ink) -> Iterator[str]:
    match ink:
        case Lines(paths, colour, weight, dash, is_round):
            ends = 'stroke-linecap="square"'
            if is_round:
                ends = 'stroke-linecap="round" stroke-linejoin="round"'
            elif dash:
                ends = f'stroke-dasharray="{" ".join(map(_number, dash))}"'
            yield f'<path d="{"".join(map(_moves, paths))}" {_paint(None, colour, weight)} {ends}/>'
        case Polygons(paths, fill, colour, weight):
            moves = "".join(f"{_moves(path)}Z" for path in paths)
            yield f'<path d="{moves}" {_paint(fill, colour, weight)} stroke-linejoin="round"/>'
        case Disc(x, y, radius, fill, colour, weight):
            place = f'cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"'
            yield f"<circle {place} {_paint(fill, colour, weight)}/>"
        case Words(_, y, _, size, colour, bold):
            face = f'font-size="{_number(size)}" fill="{colour}"' + bold * ' font-weight="bold"'
            baseline = _number(y + BASELINE * size)
            for x, word in ink.placed():
                yield f'<text x="{_number(x)}" y="{baseline}" {face}>{escape(word)}</text>'
        case _:
            raise TypeError(f"SVG cannot draw {ink}")


def _paint(fill: str | None, colour: str | None, weight: float) -> str:
    stroke = f' stroke="{colour}" stroke-width="{_number(weight)}"' if colour else ""
    return f'fill="{fill or "none"}"{stroke}'


def _moves(path: Path) -> str:
    return "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in path)


def _number(value: float) -> str:
    return f"{round(value, 2):g}"
