"""A figure as SVG for a page, whose script adds the player's digits between the layers."""

import re
from collections.abc import Iterable
from typing import Any

from factory.drawing.figure import Figure
from factory.drawing.ink import BLACK, WHITE, Ink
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
    return (
        f'<svg viewBox="0 0 {side} {side}" aria-hidden="true">{_themed(pen.tints())}'
        f'<g id="under"></g>{_themed(pen.board())}<g id="arrows"></g>'
        f'{_themed(pen.digits())}<g id="written"></g><g id="over"></g></svg>'
    )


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
    measures = _pen(figure).measures
    marks = (measures.mark_offset(digit) for digit in range(1, figure.grid.size + 1))
    spots = [
        (measures.cell / 2, measures.drop + BASELINE * measures.digit),
        *((x, y + BASELINE * measures.mark) for x, y in marks),
    ]
    sizes = {key: round(getattr(measures, key), 3) for key in ("origin", "cell", "digit", "mark")}
    return sizes | {"side": _side(figure), "spots": [(round(x, 1), round(y, 1)) for x, y in spots]}


def _side(figure: Figure) -> int:
    return max(_LEAST_SIDE, _LEAST_CELL * figure.grid.side)


def _pen(figure: Figure) -> Pen:
    return Pen(figure, _side(figure), _STYLE)


def _themed(inks: Iterable[Ink]) -> str:
    return _COLOUR.sub(lambda colour: f"var(--{_THEMED[colour[0]]})", "".join(elements(inks)))
