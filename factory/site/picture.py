"""A figure as SVG for a page, whose script adds the player's digits between the layers."""

import math
import re
from collections.abc import Iterable
from typing import Any

from factory.drawing.figure import Figure
from factory.drawing.ink import BLACK, WHITE, Disc, Ink, Words
from factory.drawing.sketch import Pen
from factory.drawing.style import Style
from factory.drawing.svg import BASELINE, elements

_LEAST_SIDE, _LEAST_CELL = 400, 28  # pixels, as on a phone; lines and type are sized for that
_STYLE = Style(colour=True)
_PALETTE = _STYLE.palette([])
_THEMED = {  # the variables of site.css, which differ between light and dark
    BLACK: "ink",
    WHITE: "paper",
    _PALETTE.mark: "faint",
    _PALETTE.accent: "accent",
    _PALETTE.error: "error",
    **dict(zip(_PALETTE.tints, ("shaded", "lit", "highlighted"), strict=True)),
}
_COLOUR = re.compile("|".join(_THEMED))


def board_svg(figure: Figure) -> str:
    """The puzzle, with empty groups between its layers for the script to fill."""
    pen, side = _pen(figure), _side(figure)
    layers = {
        "tints": _themed(pen.tints()),
        "underlay": _themed(pen.underlay()),
        "under": "",
        "ruling": _themed(pen.board()),
        "overlay": _overlay(list(pen.overlay())),
        "arrows": "",
        "givens": _themed(pen.digits()),
        "written": "",
        "over": "",
    }
    groups = "".join(f'<g id="{name}">{layer}</g>' for name, layer in layers.items())
    return f'<svg viewBox="0 0 {side} {side}" aria-hidden="true">{groups}</svg>'


def step_svg(figure: Figure) -> dict[str, str]:
    """What a step's diagram puts in those groups: all but the board and the plain digits."""
    pen = _pen(figure._replace(shaded=()))
    return {
        "under": _themed(pen.tints()),
        "arrows": _themed(pen.arrows()),
        "over": _themed(pen.emphases()),
    }


def script_measures(figure: Figure) -> dict[str, Any]:
    """`Measures` of types.d.ts."""
    pen = _pen(figure)
    measures, rooms = pen.measures, list(dict.fromkeys(pen.rooms))

    def written(x: float, y: float, size: float) -> list[float]:
        return [round(length, 1) for length in (x, y + BASELINE * size, size)]

    entry = written(measures.cell / 2, measures.drop, measures.digit)
    digits = range(1, figure.grid.size + 1)
    return {
        "side": _side(figure),
        "origin": round(measures.origin, 3),
        "cell": round(measures.cell, 3),
        "rooms": [
            [entry, *(written(*it.spot(digit), it.mark) for digit in digits)] for it in rooms
        ],
        "roomOf": [rooms.index(room) for room in pen.rooms],
    }


def _overlay(inks: list[Ink]) -> str:
    """A ringed disc and what is written on it are not themed: a black dot is black in the dark."""
    discs = [ink for ink in inks if isinstance(ink, Disc) and ink.colour]

    def is_fixed(ink: Ink) -> bool:
        if not isinstance(ink, Disc | Words):
            return False
        return any(math.hypot(ink.x - disc.x, ink.y - disc.y) < disc.radius for disc in discs)

    return "".join("".join(elements([ink])) if is_fixed(ink) else _themed([ink]) for ink in inks)


def _side(figure: Figure) -> int:
    return max(_LEAST_SIDE, _LEAST_CELL * figure.grid.side)


def _pen(figure: Figure) -> Pen:
    return Pen(figure, _side(figure), _STYLE)


def _themed(inks: Iterable[Ink]) -> str:
    return _COLOUR.sub(lambda colour: f"var(--{_THEMED[colour[0]]})", "".join(elements(inks)))
